import { type Command, Option } from 'commander';
import { wholeNumber } from './arguments.ts';

export function setUpCommands(program: Command, file: () => string): void {
  program.commandsGroup('Getting started:');

  program
    .command('demo')
    .description('try it in the browser, with a sample company')
    .option('--port <port>', 'the port to listen on', wholeNumber(0, 65_535))
    .action(async ({ port }) => {
      const config = program.getOptionValueSource('config') === 'cli' ? file() : undefined;
      return (await import('../demo.ts')).demo({ port, config });
    });

  program
    .command('init')
    .description("write a config to start from and the Slack app's manifest; existing files are kept")
    .option('--url <url>', "the bot's public address, if Slack is to use HTTP and not Socket Mode")
    .action(async (options) => (await import('../init.ts')).init(file(), options));

  program
    .command('connectors')
    .description('list the systems for which tools come ready')
    .action(async () => (await import('../connectors.ts')).listConnectors());

  program
    .command('add <connector>')
    .description("write a file with a connector's target, tools and rules, and include it in the config")
    .option('--staff <group>', 'who may ask; by default the group staff, or else ops')
    .option('--approvers <group>', 'who must approve; by default the group approvers, or else ops')
    .action(async (connector, options) =>
      (await import('../connectors.ts')).addConnector(file(), connector, options),
    );

  program
    .command('check')
    .description('validate the config without starting anything')
    .option('--without-secrets', 'pass over credentials that are not at hand, as in a pull request')
    .action(async (options) => (await import('../check.ts')).check(file(), options));

  program
    .command('doctor')
    .description('try the database, chat, model and targets, and say how to mend what fails')
    .action(async () => (await import('../doctor.ts')).doctor(file()));

  program
    .command('start')
    .description('migrate the database and run the bot')
    .addOption(new Option('--role <role>', 'run only one half; both by default').choices(['web', 'worker']))
    .action(async ({ role = 'all' }) => (await import('../start.ts')).start(file(), role));

  program
    .command('schema')
    .description("print the config's JSON Schema, for editors")
    .action(async () => void process.stdout.write(await (await import('../init.ts')).schemaText()));

  program
    .command('teams')
    .description('set up Microsoft Teams')
    .command('package')
    .description('write the app package that an admin uploads to Teams')
    .option('--out <file>', 'where to write it', 'countersign-teams.zip')
    .option('--website <url>', 'your page about the bot, which Teams links to for help, privacy and terms')
    .option('--app-version <version>', 'the version that Teams sees; raise it to replace an uploaded package')
    .action(async (options) =>
      (await import('../teams.ts')).writePackage(file(), program.version() ?? '', options),
    );
}
