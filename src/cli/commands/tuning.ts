import { type Command, Option } from 'commander';
import { MOST_DRILLED, price, wholeNumber } from './arguments.ts';

export function tuningCommands(program: Command, file: () => string): void {
  program.commandsGroup('Tools, policy and proof:');

  program
    .command('try <tool> [values...]')
    .description('read the target and show the card and the request for name=value …, without sending it')
    .option('--as <person>', 'who asks; by default the first in the config who may')
    .action(async (tool, values, options) =>
      (await import('../try.ts')).tryTool(file(), tool, values, options),
    );

  program
    .command('import')
    .description('write tools from the description of an API')
    .command('openapi <file>')
    .description('print tool stubs from OpenAPI 3 or Swagger 2, in JSON or YAML')
    .option('--operations <names...>', 'the operations to make tools of; without it, they are listed')
    .option('--target <name>', "the target's name; by default from the API's title")
    .action(async (from, options) => (await import('../import.ts')).importOpenApi(from, options));

  const policy = program.command('policy').description('see and test what the rules decide');
  policy
    .command('explain <tool> [values...]')
    .description('show the decision on a request with name=value …, rule by rule')
    .requiredOption('--as <person>', 'who asks: an id, an email address or caller:NAME')
    .option('--claims <claims>', 'what a caller’s token says, such as "{ ref: refs/heads/main }"')
    .option('--groups <names>', 'the groups that a directory would give them, with commas between')
    .option('--manager <person>', 'the manager that a directory would give them: an id or email address')
    .option('--plan <name>', 'the plan that the tool is a step of')
    .option('--current <record>', 'JSON, YAML or @FILE, in place of reading the target')
    .option('--related <records>', 'the same for the related records, by name')
    .option('--channel <name>', "one of the config's channels, or dm")
    .option('--platform <name>', 'slack, teams or web')
    .option('--time <moment>', 'such as "2027-01-31 18:00", in the config\'s timeZone (default: now)')
    .option('--history <totals>', 'such as "{ refunds: { total: 1200 } }", with this request counted')
    .option(
      '--sources <names>',
      'where a model took values from: file, other or missing, with commas between',
    )
    .action(async (tool, values, options) =>
      (await import('../policy.ts')).explainPolicy(file(), tool, values, options),
    );
  policy
    .command('test [cases]')
    .description('run the cases in policy.test.yml beside the config, reading no target')
    .action(async (cases) => (await import('../policy.ts')).testPolicy(file(), cases));

  program
    .command('eval [scenarios...]')
    .description('score the model on files of scenarios, or on the shipped ones; no write can be sent')
    .option('--only <text>', 'only the scenarios with this in their name')
    .addOption(
      new Option(
        '--part <part>',
        'only every third scenario of each file (set-aside), or the others',
      ).choices(['tuning', 'set-aside']),
    )
    .option('--plain', 'run a plain tool-calling loop in place of the agent, to compare with')
    .option('--repeat <count>', 'run each scenario this many times', wholeNumber(1, 100), 1)
    .option('--concurrency <count>', 'how many scenarios run at once', wholeNumber(1, 64), 4)
    .option('--live', 'send the reads that a scenario does not answer to the real targets')
    .option('--input-price <price>', 'of a million input tokens', price)
    .option('--output-price <price>', 'of a million output tokens', price)
    .option('--min <percent>', 'exit with 1 if fewer scenarios pass', wholeNumber(0, 100), 100)
    .option('--json', 'print the report as a JSON object')
    .action(async (files, options) => {
      const isGiven = program.getOptionValueSource('config') === 'cli';
      return (await import('../eval.ts')).evaluate({ file: file(), isGiven }, files, options);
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
      new Option('--queue <queue>', 'default: redis if redis-server is on PATH').choices([
        'redis',
        'postgres',
      ]),
    )
    .option('--json', 'print the result as a JSON object')
    .action(async (options) => (await import('../drill.ts')).drill(options));
}
