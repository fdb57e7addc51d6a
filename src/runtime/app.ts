import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { RequestHandler } from 'express';
import { openEncryption } from '../../jobs/encryption.ts';
import { startHeartbeat } from '../../jobs/heartbeat.ts';
import { openQueue } from '../../jobs/queue.ts';
import { keepRecord } from '../../jobs/record-keeping.ts';
import { sweep } from '../../jobs/sweeper.ts';
import { type Pause, periodicTasks } from '../../jobs/timer.ts';
import { openWitnesses } from '../../jobs/witnesses.ts';
import { startWorker } from '../../jobs/worker.ts';
import { agentFor } from '../agent/agent.ts';
import type { Agent } from '../agent/turn-contract.ts';
import type { Config } from '../config/config.ts';
import { type ConfigWatch, POLL_EVERY_MS } from '../config/watch.ts';
import type { Log } from '../core/telemetry/log.ts';
import { type CommitObserver, stepLogger } from '../core/telemetry/steps.ts';
import { SECOND } from '../core/value/duration.ts';
import { watchProxyFailures } from '../core/value/outbound.ts';
import { configuredProxies } from '../core/value/proxy-variables.ts';
import { UserError } from '../core/value/user-error.ts';
import { apiRoute } from '../frontends/api/mount.ts';
import type { ChatConnection } from '../frontends/chat/connection.ts';
import { createInbox } from '../frontends/chat/create-inbox.ts';
import { consoleRoute } from '../frontends/console/mount.ts';
import type { Authentication } from '../frontends/console/viewer.ts';
import {
  ConfigFallback,
  connectGateway,
  resealPasskeys,
  ROLL_CALL_EVERY_MS,
  RollbackGuard,
} from '../gateway/index.ts';
import { ANNOUNCE_DEPUTIES_EVERY_MS, announceBegunDeputies } from '../service/deputies.ts';
import { buttonsOn } from '../service/offered-buttons.ts';
import { Database } from '../store/database.ts';
import { rollUp } from '../store/figures.ts';
import { migrate } from '../store/migrate.ts';
import { commitCheck } from '../store/readiness.ts';
import { connectChatPlatforms, noChatPlatform } from './built-in.ts';
import type { Environment } from './environment.ts';
import { createHttpServer, listen } from './http-server.ts';
import { metricsRoute } from './metrics-route.ts';
import { Reloader } from './reload.ts';

/** For writes in flight. With the rest of stopping it stays under the 30 s after which orchestrators kill. */
const FINISH_WITHIN_MS = 20 * SECOND;
/** For whatever is safe to abandon: a turn, a connection to a server that may be gone. */
const GRACE_MS = SECOND;
/** How far the overview and the metrics may lag. */
const ROLL_UP_EVERY_MS = 5 * SECOND;

export type Role = 'web' | 'worker' | 'all';

export interface AppOptions {
  readonly config: Config;
  /** Without it, the config stays as it is. */
  readonly watch?: ConfigWatch | undefined;
  readonly environment: Environment;
  readonly log: Log;
  readonly role: Role;
  /** In place of the platforms that the config names. */
  readonly connections?: readonly ChatConnection[] | undefined;
  /** Runs before every route. */
  readonly guard?: RequestHandler | undefined;
  /** Makes spans of each commit. */
  readonly trace?: CommitObserver | undefined;
  /** In place of the console's sign-in. */
  readonly authentication?: Authentication | undefined;
  readonly metricsToken?: string | undefined;
  /** In place of the process's timers between the runs of each periodic task. */
  readonly pause?: Pause | undefined;
}

export interface App {
  /** Empty for a worker whose port is taken. */
  readonly url: string;
  /** Finishes what is in flight, or leaves it to others, within a deadline. */
  stop(): Promise<void>;
}

async function atMost(ms: number, tasks: (Promise<unknown> | undefined)[]): Promise<void> {
  const timer = new AbortController();
  await Promise.race([
    Promise.allSettled(tasks.filter((task) => task !== undefined)),
    sleep(ms, undefined, timer).catch(() => undefined),
  ]);
  timer.abort();
}

/** Builds and connects everything. */
export async function startApp(options: AppOptions): Promise<App> {
  const { config, environment, log, role, guard } = options;
  // A proxy variable that cannot be used stops the start, and not the first call.
  configuredProxies();
  const db = new Database(environment.databaseUrl, config.tenant, log);
  db.observers = [stepLogger(log), options.trace].filter((observer) => observer !== undefined);
  const connections = options.connections ?? (await connectChatPlatforms(config, db, log));
  if (connections.length === 0)
    throw new UserError(`Nobody could reach Countersign. ${noChatPlatform(config.file)}`);
  await migrate(environment.databaseUrl);

  const stopping = new AbortController();
  // Every periodic task listens to it, and Node.js would take more than ten for a leak.
  setMaxListeners(0, stopping.signal);
  const every = periodicTasks(stopping.signal, log, options.pause);
  /** What stopping does, in this order. Each part adds its own as it starts, so a failed start is undone too. */
  const quieten: (() => Promise<unknown>)[] = [];
  const finish: (() => Promise<unknown>)[] = [];
  const close: (() => Promise<unknown>)[] = [() => db.close()];
  const stop = async (): Promise<void> => {
    stopping.abort();
    await atMost(
      GRACE_MS,
      quieten.map((step) => step()),
    );
    await atMost(
      FINISH_WITHIN_MS,
      finish.map((step) => step()),
    );
    await atMost(
      GRACE_MS,
      close.map((step) => step()),
    );
  };

  const stopWatchingProxy = watchProxyFailures((message) => log.warn(message));
  close.push(async () => stopWatchingProxy());

  try {
    const encryptStoredValues = await openEncryption(db, environment, stopping.signal, log, every);
    const platforms = connections.map(({ platform }) => platform);
    const { gateway, rulesInForce } = await connectGateway({
      buttonsOn,
      db,
      config,
      key: environment.key,
      secondKey: environment.secondKey,
      platforms,
      log,
      stopping: stopping.signal,
    });
    close.push(() => rulesInForce.close());
    const rollbacks = new RollbackGuard(
      gateway,
      await openWitnesses(environment, rulesInForce.installation, log),
      true,
    );
    close[0] = () => rollbacks.close().finally(() => db.close());
    await rollbacks.open();
    const queue = await openQueue(environment, rulesInForce.installation, log);
    close.push(() => queue.close());
    db.wake = (work) => queue.wake(work);

    const opened = role === 'worker' ? [] : connections;
    close.push(() => Promise.all(connections.map((connection) => connection.close())));
    const routes: (RequestHandler | undefined)[] = [];
    for (const connection of opened) routes.push(await connection.open(createInbox(gateway)));
    const lags = (): boolean => rulesInForce.lag !== undefined;
    if (role !== 'worker')
      routes.push(
        consoleRoute({ gateway, lags, authentication: options.authentication }),
        apiRoute({ gateway, lags, using: (task) => rulesInForce.using(task) }),
      );
    const fallback = new ConfigFallback(rulesInForce, gateway);
    const whyNoCommit = commitCheck(db);
    const server = createHttpServer({
      routes: [guard, ...routes].filter((route) => route !== undefined),
      metrics: metricsRoute(db, () => rulesInForce.current.config, options.metricsToken),
      async faults() {
        const database =
          (await whyNoCommit()) ??
          (await rulesInForce.refresh().then(
            () => rulesInForce.lag,
            () => 'Postgres does not answer.',
          ));
        return [database, fallback.fault, ...opened.map((connection) => connection.fault())].filter(
          (fault) => fault !== undefined,
        );
      },
      log,
    });
    const url = await listen(server, config.server).catch((error: Error) => {
      // A worker serves only its health, and may share a machine and a config with a web process.
      if (role !== 'worker') throw error;
      log.warn(`${error.message} This worker runs without /healthz.`);
      return '';
    });
    quieten.push(promisify(server.close.bind(server)));
    quieten.push(async () => connections.forEach((connection) => connection.hangUp?.()));
    close.push(async () => server.closeAllConnections());

    // Only now that nothing can fail any more, or a botched start would stop the processes that are running well.
    await rulesInForce.publish();
    void every(ROLL_CALL_EVERY_MS, () => fallback.look());
    let beating = Promise.resolve();
    // After the last beat, whose answer to a roll call would take it back.
    quieten.push(() => beating.then(() => fallback.leave()));
    await resealPasskeys(gateway());
    await encryptStoredValues();
    if (options.watch) {
      const reloader = new Reloader(options.watch, rulesInForce, gateway);
      void every(POLL_EVERY_MS, () => reloader.poll());
    }
    if (role === 'web') beating = startHeartbeat(gateway, rulesInForce, every);
    else {
      void every(ROLL_UP_EVERY_MS, () => rollUp(db));
      const agent = (): Agent | undefined => agentFor(rulesInForce.current.config.model);
      const worker = startWorker({
        gateway,
        agent,
        lags,
        keepingTargetsOpen: (job) => rulesInForce.using(job),
        queue,
        every,
      });
      beating = startHeartbeat(gateway, rulesInForce, every, () => sweep(db, worker.lanes));
      keepRecord(gateway, lags, every);
      void every(ANNOUNCE_DEPUTIES_EVERY_MS, async () =>
        lags() ? undefined : announceBegunDeputies(gateway()),
      );
      quieten.push(
        () => worker.stopTakingJobs(),
        () => worker.lanes.idle('turn', 'command'),
      );
      finish.push(() => worker.lanes.idle('operation', 'message').then(() => gateway().messageSender.idle()));
    }
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
