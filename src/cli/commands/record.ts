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
}
