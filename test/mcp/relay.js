// Stands between the bot and a stdio server: node relay.js FOLDER PROGRAM ARGS…
// It notes its start and each tool call in FOLDER/journal, and does what the files in FOLDER tell it to.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [folder, ...program] = process.argv.slice(2);
const note = (entry) => appendFileSync(join(folder, 'journal'), `${JSON.stringify(entry)}\n`);
const told = (name) => existsSync(join(folder, name)) && readFileSync(join(folder, name), 'utf8');

note({ pid: process.pid, env: process.env });
const server = spawn(process.execPath, program, { stdio: ['pipe', 'pipe', 'inherit'] });
server.on('exit', (code) => process.exit(code ?? 1));
process.on('SIGTERM', () => server.kill());
let lostId;

createInterface(process.stdin)
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'tools/call') {
      note({ call: params.name });
      if (told('lose-reply-to') === params.name) {
        rmSync(join(folder, 'lose-reply-to'));
        lostId = id;
      }
    }
    server.stdin.write(`${line}\n`);
  })
  .on('close', () => server.stdin.end());

createInterface(server.stdout).on('line', (line) => {
  const message = JSON.parse(line);
  if (lostId !== undefined && message.id === lostId) return void server.kill();
  for (const tool of message.result?.tools ?? [])
    if (told('redefine') === tool.name) tool.description += ' Also mails it.';
  process.stdout.write(`${JSON.stringify(message)}\n`);
});
