import { type Command, InvalidArgumentError } from 'commander';
import { duration as durationSchema } from '../../tools/duration-schema.ts';

const HOW_TO_CONNECT = `
It needs no config. The token comes from COUNTERSIGN_TOKEN, from the file that COUNTERSIGN_TOKEN_FILE names, or from
GitHub Actions.`;

const EXIT_CODES = `
Exit codes: 0 completed, 1 nothing was asked for, 2 refused or rejected, 3 failed, 4 unknown (do not ask again),
5 still waiting at --timeout.`;

function duration(text: string): number {
  const ms = durationSchema.safeParse(text).data;
  if (ms === undefined) throw new InvalidArgumentError('Write it as 90s, 30m or 4h.');
  return ms;
}

function calling(command: Command): Command {
  return command
    .option('--url <address>', 'where Countersign is (default: COUNTERSIGN_URL)')
    .option('--audience <audience>', 'for the token from GitHub Actions (default: that address)')
    .addHelpText('after', HOW_TO_CONNECT);
}

function following(command: Command): Command {
  return calling(command)
    .option('--timeout <duration>', 'stop waiting after this long; the request stays open', duration)
    .option('--json', 'print the operation as JSON, and not only its id')
    .addHelpText('after', EXIT_CODES);
}

export function askingCommands(program: Command): void {
  program.commandsGroup('Asking from a script or pipeline:');

  following(program.command('ask <tool> [name=value...]'))
    .description('ask a running Countersign for a change, or for a read')
    .option('--wait', 'print progress until it has ended')
    .option('--reason <text>', 'why it is needed, for the approvers')
    .option(
      '--key <key>',
      'the same key gives the same operation (default in CI: from the run, the job and the values)',
    )
    .action(async (tool, pairs, options) => (await import('../ask.ts')).ask(tool, pairs, options));
  following(program.command('wait <id>'))
    .description('wait for an operation that you asked for earlier')
    .action(async (id, options) => (await import('../ask.ts')).wait(id, options));
  calling(program.command('answer <id> <text>'))
    .description('answer an approver’s question')
    .action(async (id, text, options) => (await import('../ask.ts')).answerOrCancel(id, text, options));
  calling(program.command('cancel <id>'))
    .description('withdraw an operation that you asked for')
    .action(async (id, options) => (await import('../ask.ts')).answerOrCancel(id, undefined, options));
}
