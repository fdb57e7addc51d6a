import { redisUrlIn } from '../../store/environment.ts';
import { SECOND } from '../../value/duration.ts';
import { type Diagnosis, fail, ok, warn } from './finding.ts';

const ANSWER_WITHIN_MS = 5 * SECOND;

export async function redisDiagnosis(env: NodeJS.ProcessEnv): Promise<Diagnosis[]> {
  const url = redisUrlIn(env);
  if (!url) return [];
  const { Redis } = await import('ioredis');
  const redis = new Redis(url, {
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: ANSWER_WITHIN_MS,
    commandTimeout: ANSWER_WITHIN_MS,
  });
  // The failed call itself says only that the connection is closed.
  let cause: Error | undefined;
  redis.on('error', (error: Error) => (cause ??= error));
  try {
    await redis.connect();
    // Hosted servers forbid CONFIG GET, and INFO says it too.
    const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1];
    if (policy === 'noeviction') return [ok('It answers, and evicts nothing.')];
    const fix = 'Evicted jobs delay work. Set maxmemory-policy to noeviction.';
    return [
      policy ? fail(`Its policy is ${policy}. ${fix}`) : warn(`It does not tell its eviction policy. ${fix}`),
    ];
  } catch (error) {
    const { message, code } = (cause ?? error) as NodeJS.ErrnoException;
    return [fail(`Cannot use Redis: ${message || code}. Check REDIS_URL, and that the server is running.`)];
  } finally {
    redis.disconnect();
  }
}
