import { createPostgresBackend, type Job, Queue, Worker, type WorkerOptions } from 'bullmq';
import type { Work } from '../src/store/database.ts';
import type { Environment } from '../src/store/environment.ts';
import type { Log } from '../src/telemetry/log.ts';
import { Complaint } from '../src/value/complaint.ts';
import { SECOND } from '../src/value/duration.ts';

/** BullMQ on Redis or on Postgres. Nothing outside this file knows which. */
export interface Backend {
  /** Adds one job. */
  add(works: Work[]): Promise<unknown>;
  /** Starts taking jobs, and returns what stops that. */
  work(handle: (job: Job<Work[]>) => Promise<void>): () => Promise<void>;
  close(): Promise<void>;
}

/** Postgres knows what is due, so a finished job is worth nothing. */
const FORGET = { removeOnComplete: true, removeOnFail: true };
/** The lanes set the real limits; this only has to be above their sum. */
const WORKER: Pick<WorkerOptions, 'concurrency' | 'maxStalledCount'> = {
  concurrency: 2048,
  maxStalledCount: 0,
};
const REDIS_READY_MS = 2 * SECOND;
const JOB_NAME = 'wake';
/** The sweeper does the queue's work meanwhile, so there is no hurry. */
const RECONNECT_MS = SECOND;
const SCHEMA = 'countersign_jobs';

async function onRedis(
  url: string,
  name: string,
  onError: (error: Error) => void,
  log: Log,
): Promise<Backend> {
  const { Redis } = await import('ioredis');
  const retryStrategy = (tries: number): number => Math.min(tries * 100, 2 * SECOND);
  // Jobs are not buffered while Redis is away: the sweeper finds their work.
  const adding = new Redis(url, {
    lazyConnect: true,
    enableOfflineQueue: false,
    commandTimeout: REDIS_READY_MS,
    connectTimeout: REDIS_READY_MS,
    retryStrategy,
  });
  adding.on('error', onError);
  try {
    await adding.connect();
    const policy = /maxmemory_policy:(\S+)/.exec(await adding.info('memory'))?.[1];
    if (policy && policy !== 'noeviction') {
      log.warn(
        `Redis may evict jobs under maxmemory-policy ${policy}, which delays work. Set it to noeviction.`,
      );
    }
  } catch {
    log.warn(
      'Redis does not answer. Work goes on from Postgres, a few seconds late, until it does. Check REDIS_URL.',
    );
  }

  const options = { prefix: 'countersign', skipVersionCheck: true };
  const queue = new Queue<Work[]>(name, {
    ...options,
    connection: adding,
    defaultJobOptions: FORGET,
    skipWaitingForReady: true,
    streams: { events: { maxLen: 100 } },
  });
  queue.on('error', onError);
  return {
    add: (works) => queue.add(JOB_NAME, works),
    work(handle) {
      const connection = new Redis(url, { maxRetriesPerRequest: null, retryStrategy });
      connection.on('error', onError);
      const worker = new Worker<Work[]>(name, handle, { ...options, ...WORKER, connection }).on(
        'error',
        onError,
      );
      return () => worker.close(true).finally(() => connection.disconnect());
    },
    close: () => queue.close().finally(() => adding.disconnect()),
  };
}

interface IdleWorker {
  on(event: 'error', listener: (error: Error) => void): unknown;
  waitUntilReady(): Promise<unknown>;
  run(): Promise<unknown>;
  close(force: boolean): Promise<void>;
}

/**
 * BullMQ's Postgres worker keeps the failure of its first connection, and if run after one, spins on it without ever
 * yielding: no sweep, no signal, no log. So a worker runs only once connected, and is replaced until one is.
 */
function runOnceConnected(create: () => IdleWorker, onError: (error: Error) => void): () => Promise<void> {
  let stopped = false;
  let worker: IdleWorker;
  const connect = async (): Promise<void> => {
    worker = create();
    worker.on('error', onError);
    try {
      await worker.waitUntilReady();
      await worker.run();
    } catch (error) {
      onError(error as Error);
      await worker.close(true).catch(onError);
      setTimeout(() => stopped || void connect(), RECONNECT_MS).unref();
    }
  };
  void connect();
  return () => {
    stopped = true;
    return worker.close(true);
  };
}

async function onPostgres(url: string, name: string, onError: (error: Error) => void): Promise<Backend> {
  const connection = { connectionString: url, schema: SCHEMA, application_name: 'countersign jobs' };
  const queue = new Queue(
    name,
    { connection: { ...connection, max: 2, migrate: true }, defaultJobOptions: FORGET },
    createPostgresBackend,
  );
  queue.on('error', onError);
  await queue.waitUntilReady().catch(async (error: Error) => {
    await queue.close().catch(onError);
    throw new Complaint(
      `The job queue cannot use Postgres: ${error.message}. It needs a connection that passes no pooler such as PgBouncer: set QUEUE_DATABASE_URL to one, or set REDIS_URL.`,
    );
  });
  return {
    add: (works) => queue.add(JOB_NAME, works),
    work(handle) {
      const options = { ...WORKER, autorun: false, connection: { ...connection, max: 4 } };
      return runOnceConnected(() => new Worker(name, handle, options, createPostgresBackend), onError);
    },
    close: () => queue.close(),
  };
}

export function openBackend(
  { redisUrl, databaseUrl, queueDatabaseUrl = databaseUrl }: Environment,
  name: string,
  onError: (error: Error) => void,
  log: Log,
): Promise<Backend> {
  return redisUrl ? onRedis(redisUrl, name, onError, log) : onPostgres(queueDatabaseUrl, name, onError);
}
