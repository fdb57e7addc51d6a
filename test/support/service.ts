import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { until } from './until.ts';

/** Starts a server program, and waits until `readyUrl` answers. Returns what ends it. */
export async function startService(
  program: string,
  args: string[],
  readyUrl: string,
  options: SpawnOptions = {},
) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  await once(child, 'spawn');
  const stop = async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  };
  try {
    await until(`${program} answers`, () => {
      if (child.exitCode !== null) throw new Error(`${program} ended before it was ready:\n${log}`);
      return fetch(readyUrl).then(
        ({ ok }) => ok,
        () => false,
      );
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}
