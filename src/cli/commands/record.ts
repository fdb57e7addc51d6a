import { type Command, Option } from 'commander';

export function recordCommands(program: Command, file: () => string): void {
  program.commandsGroup('The record:');

  const audit = program.command('audit').description('check and export the record');
  audit
    .command('verify [export]')
    .description('check the record in the database, or an export of it')
    .option('--public-key <key...>', 'what "audit key" prints; an export needs it')
    .option('--checkpoint <mark|file...>', 'a mark from the ops channel, or the file of checkpoints')
    .action(async (from, options) => (await import('../audit.ts')).verify(file(), from, options));
  audit
    .command('export')
    .description('print the whole record')
    .addOption(
      new Option('--format <format>', 'only jsonl can be verified')
        .choices(['jsonl', 'csv'])
        .default('jsonl'),
    )
    .option('--with-text', 'include messages, inputs and other personal text')
    .action(async (options) => (await import('../audit.ts')).exportRecord(file(), options));
  audit
    .command('report [record...]')
    .description("print who approved what, and what was sent; give a record's name or any id")
    .option('--person <name>', 'asked for, approved or rejected by this person')
    .option('--tool <name>', 'of this tool or plan')
    .option('--state <state>', 'such as completed, rejected or open')
    .option('--from <day>', 'from this day on, in UTC, such as 2027-01-31')
    .option('--to <day>', 'up to and including this day')
    .option('--decided', 'the days are those of the last approval or the rejection, not of the request')
    .addOption(
      new Option('--format <format>', 'html is a printable page of one operation or case')
        .choices(['csv', 'html'])
        .default('csv'),
    )
    .option('--semicolons', 'for an Excel that has the comma as its decimal mark')
    .action(async (words, options) => (await import('../audit-report.ts')).report(file(), words, options));
  audit
    .command('checkpoint')
    .description('seal the newest events now, and print the mark to keep')
    .action(async () => (await import('../audit.ts')).checkpoint(file()));
  audit
    .command('key')
    .description('print the public key that checks the checkpoints')
    .action(async () => (await import('../audit.ts')).printKey(file()));

  program
    .command('erase [person]')
    .description("erase the text of a person's conversations; give their id, email address or slack:ACCOUNT")
    .option('--mentioning <text...>', 'also, or only, conversations that hold this name, address or number')
    .option('--operation <id...>', 'also, or only, the conversations of these operations')
    .option('--yes', 'do it; without this, only show what would be erased')
    .action(async (who, options) => (await import('../erase.ts')).erase(file(), who, options));

  program
    .command('prune')
    .description('remove old cases that have ended, and that nothing rests on')
    .option(
      '--after <period>',
      'how long a case must have been quiet, such as 400d; by default prune.after in the config',
    )
    .option('--export-to <folder>', 'first write their events to files in this folder')
    .option('--with-text', 'include messages, inputs and other personal text in those files')
    .option('--yes', 'do it; without this, only show what would go and why the rest stays')
    .action(async (options) => (await import('../prune.ts')).prune(file(), options));
}
