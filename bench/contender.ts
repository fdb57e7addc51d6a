import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import type { PostgresSettings } from '../src/runtime/embedded-postgres/cluster.ts';
import { startNode } from '../test/support/command.ts';
import { startRedis } from '../test/support/redis.ts';
import { afterScenario } from './cleanup.ts';
import { versions } from './machine.ts';
import { Office } from './office.ts';
import { type Postgres, scratchFolder, startPostgres } from './postgres.ts';

/** From the checkout's root, where `npm run` starts us. */
export const COMMAND = 'dist/src/cli/main.js';
const PEER = 'bench/dbos/dist/bench/dbos/main.js';

/** Countersign on either queue, or the peer. */
export type Engine = 'redis' | 'postgres' | 'dbos';

export interface Options {
  /** Changes the parsed countersign.yml before it is written out. */
  readonly config?: (config: any) => void;
  readonly env?: Readonly<Record<string, string>>;
  readonly nodeFlags?: readonly string[];
  readonly postgres?: PostgresSettings;
}

/** A running bot with its own servers and its own office. */
export interface Contender {
  readonly engine: Engine;
  readonly office: Office;
  readonly postgres: Postgres;
  /** With `file`, all that another command needs to work on the same data. */
  readonly env: Readonly<Record<string, string>>;
  readonly file: string;
  url(): string;
  /** The processes whose CPU and memory count, by name. */
  pids(): Record<string, number>;
  start(): Promise<void>;
  stop(): Promise<unknown>;
}

const unchecked: Office[] = [];

/** The runner calls this after every scenario, so that none can forget it. */
export function expectEachWrittenOnce(): void {
  for (const office of unchecked.splice(0)) office.expectEachWrittenOnce();
}

async function writeConfig(change: Options['config']): Promise<string> {
  const config = parse(await readFile('bench/countersign.yml', 'utf8'));
  change?.(config);
  const file = join(await scratchFolder(), 'countersign.yml');
  await writeFile(file, stringify(config, { aliasDuplicateObjects: false }));
  return file;
}

async function openRedis(): ReturnType<typeof startRedis> {
  const redis = await startRedis().catch((cause: unknown) => {
    throw new Error('Redis did not start. Install redis-server, and put it on PATH.', { cause });
  });
  afterScenario(() => redis.stop());
  versions['Redis'] ??= /v=(\S+)/.exec(execFileSync('redis-server', ['--version']).toString())![1]!;
  return redis;
}

export async function enter(engine: Engine, options: Options = {}): Promise<Contender> {
  const office = await Office.open();
  unchecked.push(office);
  const postgres = await startPostgres(options.postgres);
  const redis = engine === 'redis' ? await openRedis() : undefined;
  const file = await writeConfig(options.config);
  const env = {
    ...office.env,
    ...options.env,
    ...(redis && { REDIS_URL: redis.url }),
    DATABASE_URL: postgres.url,
    COUNTERSIGN_KEY: 'a key for the benchmark, of 32 characters or more',
  };
  const program = engine === 'dbos' ? [PEER] : [COMMAND, 'start', '--config', file];

  let bot: Awaited<ReturnType<typeof startNode>>;
  async function start(): Promise<void> {
    const started = await startNode([...(options.nodeFlags ?? []), ...program], env);
    afterScenario(async () => {
      await started.kill();
      for (const line of started.log)
        if (!line.includes('"level":30') && !line.includes('"ready"')) console.error(`${engine}: ${line}`);
    });
    office.slack.deliverTo(started.url);
    bot = started;
  }
  await start();

  return {
    engine,
    office,
    postgres,
    env,
    file,
    url: () => bot.url,
    pids: () => ({ bot: bot.pid, Postgres: postgres.pid, ...(redis && { Redis: redis.pid() }) }),
    start,
    stop: () => bot.stop(),
  };
}
