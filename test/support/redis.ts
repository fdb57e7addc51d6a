import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { Redis } from 'ioredis';
import { freePort } from '../../src/store/embedded/port.ts';

function launch(port: number) {
  const args = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
    '--dbfilename',
    `unsaved-${port}`,
  ];
  const child = spawn('redis-server', args, { cwd: tmpdir(), stdio: ['ignore', 'pipe', 'ignore'] });
  let log = '';
  return new Promise<ChildProcess>((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      log += chunk;
      if (log.includes('Ready to accept connections')) resolve(child);
    });
    child.on('error', reject).on('close', () => reject(new Error(`Redis did not start:\n${log}`)));
  });
}

/** A Redis of the test's own. It saves nothing, so after `stop` and `start` it is empty, at the same URL. */
export async function startRedis() {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  let child = await launch(port);
  return {
    url,
    pid: () => child.pid!,
    async flush() {
      const redis = new Redis(url);
      await redis.flushall().finally(() => redis.disconnect());
    },
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'close');
    },
    async start() {
      child = await launch(port);
    },
  };
}
