import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const COMMAND = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

type Variables = Record<string, string | undefined>;

/** Only the given variables reach it, so nothing of this machine's own can point it elsewhere. */
function launch(args: string[], env: Variables) {
  return spawn(process.execPath, args, { env: { PATH: process.env.PATH, ...env } });
}

/** Runs the built command to its end. */
export async function runCommand(args: string[], env: Variables = {}) {
  const child = launch([COMMAND, ...args], env);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}

/** `countersign start` as a process of its own, once it is ready. */
export function startProcess(args: string[], env: Variables) {
  return startNode([COMMAND, 'start', ...args], env);
}

/** Any Node program that logs its `url` as `countersign start` does, once it has. */
export async function startNode(args: string[], env: Variables) {
  const child = launch(args, env);
  const exited = once(child, 'exit');
  const log: string[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      log.push(line);
      if (line.includes('"msg":"ready"')) resolve(JSON.parse(line).url);
    });
    child.on('close', () => reject(new Error(`The process ended before it was ready:\n${log.join('\n')}`)));
  });
  const end = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    return (await exited)[0] as number | null;
  };
  return {
    url,
    log,
    pid: child.pid!,
    signal: (signal: NodeJS.Signals) => void child.kill(signal),
    kill: () => end('SIGKILL'),
    /** Returns the exit code. */
    stop: () => end('SIGTERM'),
  };
}
