import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Whether a set-up command worked. It writes to standard error, since `npm pack` answers on standard output. */
export function succeeds([program, ...args], folder = '.') {
  return spawnSync(program, args, { cwd: join(ROOT, folder), stdio: ['inherit', 2, 2] }).status === 0;
}

/** Runs Node on `args` in our place: it gets our signals, and we end as it does. */
export async function handOver(args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  const [code, signal] = await once(child, 'exit');
  process.exit(code ?? 128 + constants.signals[signal]);
}
