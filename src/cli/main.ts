#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { UserError } from '../core/value/user-error.ts';
import { askingCommands } from './commands/asking.ts';
import { recordCommands } from './commands/record.ts';
import { runningCommands } from './commands/running.ts';
import { setUpCommands } from './commands/set-up.ts';
import { tuningCommands } from './commands/tuning.ts';

// Each command imports its code when it runs, so that --help and the light commands start at once.

const { version, description } = createRequire(import.meta.url)('countersign/package.json') as {
  version: string;
  description: string;
};

const program = new Command('countersign')
  .description(description)
  .version(version)
  .option('--config <file>', 'the config file', 'countersign.yml')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how it goes.');
const file = (): string => program.opts<{ config: string }>().config;

for (const declare of [setUpCommands, tuningCommands, runningCommands, recordCommands, askingCommands])
  declare(program, file);
program.commandsGroup('Help:').helpCommand(true);

// A reader such as `head` that has seen enough is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof UserError ? error.message : error);
  process.exitCode = 1;
}
// What could not be closed in time, such as a connection to a Redis that is gone, must not keep the process alive.
process.stdout.write('', () => process.exit());
