#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from 'commander';
import { STATES } from '../operation/states.ts';
import { Complaint } from '../value/complaint.ts';

// Each command imports its code when it runs, so that --help and the light commands start at once.

const { version, description } = createRequire(import.meta.url)('countersign/package.json') as {
  version: string;
  description: string;
};

/** A limited list is held in memory. With --json and no limit, any number are streamed. */
const MOST_LISTED = 10_000;
/** A drill keeps everything in memory for its judge, at a few kilobytes an operation. */
const MOST_DRILLED = 100_000;

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function price(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number with a decimal point and no currency, such as 0.40.');
}

function state(text: string): string {
  const found = STATES.find((name) => name === text.toUpperCase().replaceAll('-', '_'));
  if (!found) throw new InvalidArgumentError(`It must be one of ${STATES.join(', ')}.`);
  return found;
}

function signed(command: Command): Command {
  return command.option('--as <person>', 'your id, for the record').option('--note <text>', 'why');
}

const program = new Command('countersign')
  .description(description)
  .version(version)
  .option('--config <file>', 'the config file', 'countersign.yml')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how it goes.');
const file = (): string => program.opts<{ config: string }>().config;

program
  .command('start')
  .description('migrate the database and run the bot')
  .addOption(new Option('--role <role>', 'run only one half; both by default').choices(['web', 'worker']))
  .action(async ({ role = 'all' }) => (await import('./start.ts')).start(file(), role));

program
  .command('demo')
  .description('try it in the browser, with a sample company')
  .option('--port <port>', 'the port to listen on', wholeNumber(0, 65_535))
  .action(async ({ port }) => {
    const config = program.getOptionValueSource('config') === 'cli' ? file() : undefined;
    return (await import('./demo.ts')).demo({ port, config });
  });

program
  .command('drill')
  .description('run the bot on scratch systems under injected faults, and judge what it did')
  .option('--operations <count>', 'how many changes to ask for', wholeNumber(1, MOST_DRILLED), 200)
  .option(
    '--kills <count>',
    'how many processes to kill (default: one for 20 operations)',
    wholeNumber(0, MOST_DRILLED),
  )
  .option(
    '--seed <number>',
    'chooses the requests and the faults (default: random)',
    wholeNumber(0, Number.MAX_SAFE_INTEGER),
  )
  .addOption(
    new Option('--queue <queue>', 'default: redis if redis-server is on PATH').choices(['redis', 'postgres']),
  )
  .option('--json', 'print the result as a JSON object')
  .action(async (options) => (await import('./drill.ts')).drill(options));

program
  .command('init')
  .description("write a config to start from and the Slack app's manifest; existing files are kept")
  .option('--url <url>', "the bot's public address, if Slack is to use HTTP and not Socket Mode")
  .action(async (options) => (await import('./init.ts')).init(file(), options));

program
  .command('schema')
  .description("print the config's JSON Schema, for editors")
  .action(async () => void process.stdout.write(await (await import('./init.ts')).schemaText()));

program
  .command('doctor')
  .description('try the database, chat, model and targets, and say how to mend what fails')
  .action(async () => (await import('./doctor.ts')).doctor(file()));

program
  .command('check')
  .description('validate the config without starting anything')
  .action(async () => (await import('./check.ts')).check(file()));

program
  .command('try <tool> [values...]')
  .description('read the target and show the card and the request for name=value …, without sending it')
  .option('--as <person>', 'who asks; by default the first in the config who may')
  .action(async (tool, values, options) => (await import('./try.ts')).tryTool(file(), tool, values, options));

const policy = program.command('policy').description('see and test what the rules decide');
policy
  .command('explain <tool> [values...]')
  .description('show the decision on a request with name=value …, rule by rule')
  .requiredOption('--as <person>', 'who asks: an id or email address')
  .option('--groups <names>', 'the groups that a directory would give them, with commas between')
  .option('--current <record>', 'JSON, YAML or @FILE, in place of reading the target')
  .option('--related <records>', 'the same for the related records, by name')
  .option('--channel <name>', "one of the config's channels, or dm")
  .option('--platform <name>', 'slack, teams or web')
  .option('--time <moment>', 'such as "2027-01-31 18:00", in the config\'s timeZone (default: now)')
  .option('--history <totals>', 'such as "{ refunds: { total: 1200 } }", with this request counted')
  .action(async (tool, values, options) =>
    (await import('./policy.ts')).explainPolicy(file(), tool, values, options),
  );
policy
  .command('test [cases]')
  .description('run the cases in policy.test.yml beside the config, reading no target')
  .action(async (cases) => (await import('./policy.ts')).testPolicy(file(), cases));

program
  .command('eval [scenarios...]')
  .description('score the model on files of scenarios, or on the shipped ones; no write can be sent')
  .option('--only <text>', 'only the scenarios with this in their name')
  .option('--repeat <count>', 'run each scenario this many times', wholeNumber(1, 100), 1)
  .option('--concurrency <count>', 'how many scenarios run at once', wholeNumber(1, 64), 4)
  .option('--live', 'send the reads that a scenario does not answer to the real targets')
  .option('--input-price <price>', 'of a million input tokens', price)
  .option('--output-price <price>', 'of a million output tokens', price)
  .option('--min <percent>', 'exit with 1 if fewer scenarios pass', wholeNumber(0, 100), 100)
  .option('--json', 'print the report as a JSON object')
  .action(async (files, options) => {
    const isGiven = program.getOptionValueSource('config') === 'cli';
    return (await import('./eval.ts')).evaluate({ file: file(), isGiven }, files, options);
  });

program
  .command('import')
  .description('write tools from the description of an API')
  .command('openapi <file>')
  .description('print tool stubs from OpenAPI 3 or Swagger 2, in JSON or YAML')
  .option('--operations <names...>', 'the operations to make tools of; without it, they are listed')
  .option('--target <name>', "the target's name; by default from the API's title")
  .action(async (from, options) => (await import('./import.ts')).importOpenApi(from, options));

program
  .command('migrate')
  .description('bring the database up to date')
  .action(async () => (await import('./database.ts')).migrateDatabase());

program
  .command('recover')
  .description('after a database restore and before start: void open approvals and make open work look-only')
  .action(async () => (await import('./recover.ts')).recoverDatabase(file()));

const operations = program
  .command('operations')
  .description('look at operations, and settle unknown outcomes');
operations
  .command('list')
  .description('list operations, newest first')
  .option('--state <state>', 'only those in this state', state)
  .option(
    '--limit <count>',
    'at most this many (default: 50, or all with --json)',
    wholeNumber(1, MOST_LISTED),
  )
  .option('--json', 'print a JSON array')
  .action(async (options) => (await import('./operations.ts')).list(file(), options));
operations
  .command('show <id>')
  .description('show one operation with its approvals, attempts and events')
  .option('--json', 'print a JSON object')
  .action(async (id, options) => (await import('./operations.ts')).show(file(), id, options));
operations
  .command('resolve <id> <decision>')
  .description('settle an unknown outcome; the decision is check, applied or not-applied')
  .requiredOption('--as <person>', 'your id in the config; you must be one of reconciliation.resolvers')
  .option('--note <text>', 'what you checked and saw')
  .option('--evidence <code>', 'the evidence code that "operations show" printed')
  .action(async (id, decision, options) =>
    (await import('./resolve.ts')).resolve(file(), id, decision, options),
  );

program
  .command('teams')
  .description('set up Microsoft Teams')
  .command('package')
  .description('write the app package that an admin uploads to Teams')
  .option('--out <file>', 'where to write it', 'countersign-teams.zip')
  .option('--website <url>', 'your page about the bot, which Teams links to for help, privacy and terms')
  .action(async (options) => (await import('./teams.ts')).writePackage(file(), version, options));

for (const [name, what] of [
  ['stop', 'refuse new changes and hold approved ones'],
  ['resume', 'lift a stop'],
] as const) {
  signed(program.command(`${name} <all|target|tool> [name]`))
    .description(what)
    .action(async (kind, subject, options) =>
      (await import('./holds.ts')).stopOrResume(file(), name === 'stop', kind, subject, options),
    );
}
program
  .command('holds')
  .description('list what is stopped and who is suspended')
  .action(async () => (await import('./holds.ts')).listHolds(file()));

const people = program
  .command('people')
  .description("take a person's rights away at once, or give them back");
for (const [name, what] of [
  ['suspend', 'stop their pending requests and approvals'],
  ['restore', 'lift a suspension'],
] as const) {
  signed(people.command(`${name} <person>`))
    .description(what)
    .action(async (who, options) =>
      (await import('./holds.ts')).suspendOrRestore(file(), name === 'suspend', who, options),
    );
}

const rules = program.command('rules').description('list, correct and delete business rules');
rules
  .command('list [words...]')
  .description('list the rules in force, newest first, or those that hold the words')
  .option('--all', 'expired and deleted ones too')
  .option('--as <person>', 'only those that this person may see')
  .option('--json', 'print a JSON array')
  .action(async (words, options) => (await import('./rules.ts')).list(file(), words.join(' '), options));
rules
  .command('show <id>')
  .description('show one rule with its history')
  .option('--as <person>', 'only if this person may see it')
  .option('--json', 'print a JSON object')
  .action(async (id, options) => (await import('./rules.ts')).show(file(), id, options));
const changing = (usage: string, what: string): Command =>
  rules
    .command(usage)
    .description(what)
    .requiredOption('--as <person>', "your id in the config; you must be in the topic's confirm groups");
changing('correct <id> <fact>', 'reword a rule; operations that rest on it go back for approval')
  .option('--about <names...>', 'the names and ids that call it up, in place of those it has')
  .action(async (id, fact, { as, about }) =>
    (await import('./rules.ts')).change(file(), as, { verb: 'correct', id, fact, about }),
  );
changing('renew <id>', "confirm a rule anew, for its topic's full term").action(async (id, { as }) =>
  (await import('./rules.ts')).change(file(), as, { verb: 'renew', id }),
);
changing('delete <id>', 'withdraw a rule; operations that rest on it go back for approval').action(
  async (id, { as }) => (await import('./rules.ts')).change(file(), as, { verb: 'delete', id }),
);

const audit = program.command('audit').description('check and export the record');
audit
  .command('verify [export]')
  .description('check the record in the database, or an export of it')
  .option('--public-key <key...>', 'what "audit key" prints; an export needs it')
  .option('--checkpoint <mark|file...>', 'a mark from the ops channel, or the file of checkpoints')
  .action(async (from, options) => (await import('./audit.ts')).verify(file(), from, options));
audit
  .command('export')
  .description('print the whole record')
  .addOption(
    new Option('--format <format>', 'only jsonl can be verified').choices(['jsonl', 'csv']).default('jsonl'),
  )
  .option('--with-text', 'include messages, inputs and other personal text')
  .action(async (options) => (await import('./audit.ts')).exportRecord(file(), options));
audit
  .command('checkpoint')
  .description('seal the newest events now, and print the mark to keep')
  .action(async () => (await import('./audit.ts')).checkpoint(file()));
audit
  .command('key')
  .description('print the public key that checks the checkpoints')
  .action(async () => (await import('./audit.ts')).printKey(file()));

program
  .command('erase [person]')
  .description("erase the text of a person's conversations; give their id, email address or slack:ACCOUNT")
  .option('--mentioning <text...>', 'also, or only, conversations that hold this name, address or number')
  .option('--operation <id...>', 'also, or only, the conversations of these operations')
  .option('--yes', 'do it; without this, only show what would be erased')
  .action(async (who, options) => (await import('./erase.ts')).erase(file(), who, options));

// A reader such as `head` that has seen enough is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Complaint ? error.message : error);
  process.exitCode = 1;
}
// What could not be closed in time, such as a connection to a Redis that is gone, must not keep the process alive.
process.stdout.write('', () => process.exit());
