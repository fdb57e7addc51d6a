import { once } from 'node:events';
import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import express from 'express';
import { pino } from 'pino';
import { loadConfig } from '../../src/config/load.ts';
import { platformSettingsOf } from '../../src/config/platforms.ts';
import { ConfigWatch } from '../../src/config/watch.ts';
import { apiRoute } from '../../src/frontends/api/mount.ts';
import { createInbox } from '../../src/frontends/chat/create-inbox.ts';
import { handleNextRequest } from '../../src/frontends/chat/handle-request.ts';
import { SLACK } from '../../src/frontends/slack/front-end.ts';
import { SlackPlatform } from '../../src/frontends/slack/platform.ts';
import { SlackReceiver } from '../../src/frontends/slack/receiver.ts';
import { advance } from '../../src/gateway/advance.ts';
import { connectGateway } from '../../src/gateway/connect.ts';
import { BUILT_IN } from '../../src/runtime/built-in.ts';
import { Reloader } from '../../src/runtime/reload.ts';
import { buttonsOn } from '../../src/service/offered-buttons.ts';
import type { BatchCommand } from '../../src/store/commands.ts';
import { Database, type Work } from '../../src/store/database.ts';
import { readDue } from '../../src/store/due.ts';
import { query, scratchDatabase } from '../support/database.ts';
import type { FakeSlack } from '../support/slack/fake-slack.ts';
import type { Hitch } from './story.ts';

/** Every story begins on this Monday morning. */
const STARTS_AT = Date.UTC(2027, 0, 4, 9);
const CUT = new Error('The connection to Postgres was cut.');
const SILENT = pino({ enabled: false });
const realNow = Date.now;

/**
 * A database that stories use one after another, each as a tenant of its own. Its clock stands still until a story
 * moves it, so no lease or approval runs out because the machine is busy. Only an attempt moves it, by a
 * microsecond, since on a real clock no two writes to one record have the same time.
 */
export async function openStage() {
  const [database, folder] = await Promise.all([
    scratchDatabase(),
    mkdtemp(join(tmpdir(), 'countersign-story-')),
  ]);
  await query(
    database.url,
    `create table public.clock as select statement_timestamp() as at;
     create or replace function countersign.now() returns timestamptz language plpgsql stable
     as $$ begin return (select at from public.clock); end $$;
     create function public.tick() returns trigger language plpgsql
     as $$ begin update public.clock set at = at + interval '1 microsecond'; return null; end $$;
     create trigger tick after insert on countersign.attempts for each row execute function public.tick()`,
  );
  const shared = new Database(database.url, '', SILENT);
  return {
    url: database.url,
    file: join(folder, 'countersign.yml'),
    /** Stories share their connections, since a new one must plan every statement afresh. */
    pool: shared['pool'],
    async close() {
      await shared.close();
      await Promise.all([database.drop(), rm(folder, { recursive: true })]);
    },
  };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;

class StoryDatabase extends Database {
  time = STARTS_AT;
  hitch: Hitch | undefined;
  /** Told of a command that freezes, and of how to wake it. */
  onFreeze: (wake: () => void) => void = () => {};

  override now() {
    return this.time;
  }

  override async run<Row extends object>(...commands: BatchCommand[]) {
    const { hitch } = this;
    const send = () => super.run<Row>(...commands);
    // Cards are delivered beside the job, so counting those commands would make a story unrepeatable.
    if (!hitch || commands[0]!.do.endsWith('_message') || --hitch.at > 0) return send();
    this.hitch = undefined;
    const rows = hitch.applied ? await send() : undefined;
    if (hitch.kind === 'cut') throw CUT;
    await new Promise<void>((wake) => this.onFreeze(wake));
    return rows ?? send();
  }
}

let tenants = 0;

/**
 * The product from Slack's payloads and the HTTP API to the target's API, without its timers and its queue: it works only when `work` is
 * called, and has finished when that returns. Nothing in here reaches the judge.
 */
export async function startBot(
  stage: Stage,
  slack: FakeSlack,
  targetUrl: string,
  firstConfig: object,
  onFreeze: () => void,
) {
  const errors: string[] = [];
  // The product is right to log a fault that the story has injected.
  const log = pino(
    { level: 'error' },
    {
      write(line) {
        if (JSON.parse(line).err?.message !== CUT.message) errors.push(line);
      },
    },
  );
  const tenant = `story-${++tenants}`;
  const db = Object.assign(new StoryDatabase(stage.url, tenant, log) as object, {
    pool: stage.pool,
  }) as unknown as StoryDatabase;
  const setClock = (time: number) => {
    db.time = time;
    // By the wall clock, a worker that wakes knows how long it was frozen.
    Date.now = () => realNow() + time - STARTS_AT;
    return stage.pool.query({
      name: 'clock',
      text: 'update public.clock set at = $1',
      values: [new Date(time)],
    });
  };

  async function write(config: object) {
    const { botToken, signingSecret, apiUrl } = slack;
    const office = { adapter: 'http', baseUrl: targetUrl, notSent: [429], timeout: '30s' };
    const whole = { ...config, tenant, slack: { botToken, signingSecret, apiUrl }, targets: { office } };
    await writeFile(`${stage.file}.new`, JSON.stringify(whole));
    await rename(`${stage.file}.new`, stage.file);
  }

  await Promise.all([write(firstConfig), setClock(STARTS_AT)]);
  const load = (file: string) => loadConfig(file, { env: {}, ...BUILT_IN });
  const [watch, config] = [await ConfigWatch.begin(stage.file, load), await load(stage.file)];
  Object.defineProperty(watch, 'hasStoppedChanging', { value: true });
  const platform = new SlackPlatform(platformSettingsOf(config, SLACK)!);
  const stopping = new AbortController();
  const { gateway, rulesInForce } = await connectGateway({
    buttonsOn,
    db,
    config,
    log,
    key: 'a key for stories, of 32 characters or more',
    platforms: [platform],
    stopping: stopping.signal,
  });
  await rulesInForce.publish();
  const reloader = new Reloader(watch, rulesInForce, gateway);

  const installation = await platform.installation();
  const frozen: { wake: () => void; task: Promise<unknown> }[] = [];
  let lastJobs: Work[] = [];

  /** Waits until a job or a press has ended or frozen, and the cards that it has drawn are delivered. */
  async function follow(begin: () => Promise<unknown>) {
    const freezing = new Promise((resolve) => {
      db.onFreeze = (wake) => {
        onFreeze();
        resolve(frozen.push({ wake, task }));
      };
    });
    // Begun only now, and a tick later, since its very first command may freeze.
    const task = Promise.resolve().then(begin);
    await Promise.race([task.catch((error) => error === CUT || Promise.reject(error)), freezing]);
    await gateway().messageSender.idle();
  }

  slack.deliver = async (payload) => {
    // On a busy machine the reception gives up on an answer, and the commit goes on behind it.
    const inbox = createInbox(gateway);
    let committing: Promise<unknown> | undefined;
    const tracked: typeof inbox = {
      ...inbox,
      receive: (message) => (committing = inbox.receive(message)),
      press: (press) => (committing = inbox.press(press)),
    };
    const receiver = new SlackReceiver(tracked, platform, installation, SILENT);
    let ack = { status: 503, body: '' };
    await follow(() =>
      receiver.take(payload).then(async ({ status, body = '' }) => {
        await receiver.drained();
        await committing;
        ack = { status, body: typeof body === 'string' ? body : JSON.stringify(body) };
      }),
    );
    return ack;
  };

  const api = express()
    .use(apiRoute({ gateway, lags: () => false, using: (task) => rulesInForce.using(task) }))
    .listen(0, '127.0.0.1');
  await once(api, 'listening');

  function handle(work: Work) {
    if (work.kind === 'message') return gateway().messageSender.deliver(work);
    return work.kind === 'operation'
      ? advance(gateway(), work)
      : handleNextRequest(gateway(), undefined, work);
  }

  async function runJobs(jobs: Work[]) {
    for (const work of jobs) await follow(() => rulesInForce.using(() => handle(work)));
  }

  return {
    /** What the product logged as an error. */
    errors,
    now: () => db.time,
    setClock,
    follow,
    url: `http://127.0.0.1:${(api.address() as AddressInfo).port}`,
    expect: (hitch: Hitch | undefined) => void (db.hitch = hitch && { ...hitch }),

    /** Keeps the expected hitch for what comes after the task. */
    async withoutHitch(task: () => Promise<unknown>) {
      const { hitch } = db;
      db.hitch = undefined;
      await task();
      db.hitch = hitch;
    },

    async thaw() {
      const { wake, task } = frozen.shift()!;
      await follow(() => {
        wake();
        return task;
      });
    },

    /** Does what is due, one job after another. */
    async work() {
      const due = (await readDue(db)).toSorted((a, b) => a.dueAt - b.dueAt || a.id.localeCompare(b.id));
      if (due.some(({ kind }) => kind !== 'message')) lastJobs = due;
      await runJobs(due);
    },

    repeatJobs: () => runJobs(lastJobs),

    async nextDueAt(): Promise<number> {
      const { rows } = await stage.pool.query({
        name: 'next',
        text: `select least((select min(due_at) from countersign.cases where tenant = $1),
          (select min(due_at) from countersign.operations where tenant = $1),
          (select min(due_at) from countersign.messages where tenant = $1)) as at`,
        values: [tenant],
      });
      return rows[0].at?.getTime() ?? Infinity;
    },

    async reload(next: object) {
      const before = gateway().config;
      await write(next);
      // One look reads the file, and the next puts it in force.
      await reloader.poll();
      await reloader.poll();
      if (gateway().config === before) throw new Error(`The config was not reloaded.\n${errors.join('')}`);
    },

    async stop() {
      Date.now = realNow;
      stopping.abort();
      api.close().closeAllConnections();
      await gateway().messageSender.idle();
      await rulesInForce.close();
    },
  };
}

export type Bot = Awaited<ReturnType<typeof startBot>>;
