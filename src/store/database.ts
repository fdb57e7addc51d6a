import pg from 'pg';
import type { Log } from '../core/telemetry/log.ts';
import type { CommitObserver } from '../core/telemetry/steps.ts';
import { MINUTE, SECOND } from '../core/value/duration.ts';
import { UserError } from '../core/value/user-error.ts';
import type { WrappedKey } from '../tools/sensitive/data-keys.ts';
import { ColumnCipher } from '../tools/sensitive/encryption.ts';
import { Batcher } from './batcher.ts';
import { Batch, type BatchCommand, orderedRowOf } from './commands.ts';
import { LockWaits } from './lock-waits.ts';
import { metLock, runStatement } from './statement.ts';
import { tlsAdvice } from './tls.ts';

export const CONNECT_LIMIT_MS = 5 * SECOND;
/** No statement of ours takes this long, so a connection that does is dead. */
const QUERY_LIMIT_MS = 15 * SECOND;
/** Longer than a batch holds its locks, and all that a lock of somebody else's costs the work beside it. */
const LOCK_WAIT_MS = 250;
/** For a statement that has met a lock before, and that others like it queue behind. */
const REPEATED_LOCK_WAIT_MS = 10;
/** Two for the batches, one for what has met a lock, and a few for the rare queries. */
const CONNECTIONS = 6;
/** A new connection has to plan every statement anew. This stays below the time after which common gateways drop a silent one. */
const IDLE_CONNECTION_MS = 3 * MINUTE;

/** A row that needs work. A job carries no more than this of each, and the worker reloads the rest. */
export interface Work {
  readonly kind: 'turn' | 'command' | 'operation' | 'message';
  readonly id: string;
  readonly caseId: string | null;
  /** Work of one kind has a lane for each: an operation's target, or `switch` for a command that is one. */
  readonly target: string | null;
  readonly dueAt: number;
}

interface Answer {
  readonly subject: string;
}

interface BatchRow {
  readonly run: { readonly now: number; readonly results: (Answer | Work)[][] };
  readonly commits: number;
}

const RUN_GUARDED =
  'select run, countersign.count_commit($1, $3, $4, $5, $6)::float8 as commits from countersign.run($1, $2) run';

export function cannotConnect(error: NodeJS.ErrnoException): never {
  const fix = tlsAdvice(error, 'DATABASE_URL') ?? 'Check DATABASE_URL, and that the server is running.';
  throw new UserError(`Cannot connect to Postgres: ${error.message || error.code}. ${fix}`);
}

/** Classes 22, 23, 40 and P0: bad data, a constraint, a deadlock or a trigger. The server has rolled back. */
function wasRolledBack(error: unknown): boolean {
  return error instanceof pg.DatabaseError && /^(22|23|40|P0)/.test(error.code ?? '');
}

/** Makes commits conditional on the database not having gone back in time. */
export interface CommitGuard {
  readonly rolledBackAt: number;
  /** `send` runs a batch under the condition. `commits` says whether it has anything that must not be lost. */
  guarded<Row extends { commits: number }>(
    commits: boolean,
    send: (condition: unknown[]) => Promise<Row>,
  ): Promise<Row>;
  follow(mark: string): Promise<void>;
  /** Returns once batches may run again. */
  settle(): Promise<void>;
  counted(change: () => Promise<boolean>): Promise<boolean>;
}

/** One tenant's view of Postgres. */
export class Database {
  /** Told of whatever a commit has made due. */
  wake: (work: Work) => void = () => undefined;
  /** Told of each commit that was made. Empty unless steps are logged or traced. */
  observers: readonly CommitObserver[] = [];

  /** It has no keys until `loadDataKeys` or `rewrapDataKeys` has run. */
  cipher: ColumnCipher;
  /** The data keys as `rewrapDataKeys` stored them, to be put back after a rollback. */
  wrappedKeys: readonly WrappedKey[] = [];

  /** When Postgres last refused a statement of this process for lack of space. */
  outOfSpaceAt = -Infinity;

  /** Absent for the commands that decide nothing. */
  guard: CommitGuard | undefined;

  private readonly pool: pg.Pool;
  private readonly lockWaits = new LockWaits();
  /** Acknowledgements wait on these, so they do not queue behind the workers' commits. */
  private readonly inbound = new Batcher((calls: BatchCommand[][]) => this.runBatch(calls), wasRolledBack);
  private readonly general = new Batcher((calls: BatchCommand[][]) => this.runBatch(calls), wasRolledBack);

  private clockOffset = Date.now() - performance.now();

  constructor(
    url: string,
    readonly tenant: string,
    log: Log,
  ) {
    this.cipher = new ColumnCipher(tenant);
    this.pool = new pg.Pool({
      connectionString: url,
      max: CONNECTIONS,
      connectionTimeoutMillis: CONNECT_LIMIT_MS,
      query_timeout: QUERY_LIMIT_MS,
      idleTimeoutMillis: IDLE_CONNECTION_MS,
      keepAlive: true,
      application_name: 'countersign',
    });
    this.pool.on('error', (err) => log.warn({ err }, 'an idle database connection broke'));
    // One that breaks while in use also fails its statement, which is where that is reported.
    this.pool.on('connect', (client) => client.on('error', () => undefined));
  }

  /** Whether any statement of this process is waiting for a lock. */
  get waitsForLock(): boolean {
    return this.lockWaits.size > 0;
  }

  /** Resolves when every request that this process has received is stored. */
  requestsStored(): Promise<void> {
    return this.inbound.idle();
  }

  /** The database's time. It is set when a reply arrives, so it may lag a little and is never ahead. */
  now(): number {
    return Math.floor(performance.now() + this.clockOffset);
  }

  setClock(databaseNow: number): void {
    this.clockOffset = databaseNow - 1 - performance.now();
  }

  /** Whatever was asked for before this time may have run or been withdrawn in commits that are lost. */
  get rolledBackAt(): number {
    return this.guard?.rolledBackAt ?? 0;
  }

  /** Makes a change outside a batch whose loss must be noticed. It must be safe to repeat, and say if it changed anything. */
  counted(change: () => Promise<boolean>): Promise<boolean> {
    return this.guard ? this.guard.counted(change) : change();
  }

  /** `$1` is always the tenant. */
  query<Row extends object>(text: string, ...values: unknown[]): Promise<Row[]> {
    return this.send<Row>(text, values, LOCK_WAIT_MS).catch((error: unknown) => {
      if (!metLock(error)) throw error;
      return this.lockWaits.add(() => this.send<Row>(text, values, REPEATED_LOCK_WAIT_MS), {
        limitMs: QUERY_LIMIT_MS,
      });
    });
  }

  /**
   * Runs the commands in one commit, which they share with whatever else is waiting, and returns their rows. If it
   * throws, they may or may not have been committed. When the shared commit meets a lock, each caller's commands run
   * alone, and those that need the lock wait for as long as it lasts.
   */
  run<Row extends object>(...commands: BatchCommand<Row>[]): Promise<Row[]> {
    return this.runOnce<Row>(commands).catch(async (error: unknown) => {
      // `countersign.count_commit` has undone them, since the database may have gone back in time.
      if (!this.guard || !(error instanceof pg.DatabaseError) || error.code !== 'CS001') throw error;
      await this.guard.settle();
      return this.run<Row>(...commands);
    });
  }

  private runOnce<Row extends object>(commands: BatchCommand[]): Promise<Row[]> {
    const [first] = commands;
    if (this.waitsForLock && this.lockWaits.has(orderedRowOf(commands))) {
      // The row's lease may have run out meanwhile, but its holder has a result to record first.
      return first?.do.startsWith('claim_') ? Promise.resolve([]) : this.runAlone(commands);
    }
    return (first?.do === 'receive' ? this.inbound : this.general).add(commands).catch((error: unknown) => {
      if (!metLock(error)) throw error;
      return this.runAlone(commands);
    }) as Promise<Row[]>;
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async send<Row extends object>(
    text: string,
    values: unknown[],
    lockWaitMs: number,
  ): Promise<Row[]> {
    try {
      return await runStatement<Row>(this.pool, text, [this.tenant, ...values], lockWaitMs);
    } catch (error) {
      if (error instanceof pg.DatabaseError && error.code === '53100') this.outOfSpaceAt = this.now();
      throw error;
    }
  }

  private async runAlone<Row extends object>(commands: BatchCommand[]): Promise<Row[]> {
    const alone = (): Promise<object[][]> => this.runBatch([commands], REPEATED_LOCK_WAIT_MS);
    return only(await this.lockWaits.add(alone, { row: orderedRowOf(commands) })) as Row[];
  }

  private async runBatch(calls: BatchCommand[][], lockWaitMs: number = LOCK_WAIT_MS): Promise<object[][]> {
    const batch = new Batch(calls);
    const send = async (text: string, condition: unknown[] = []): Promise<BatchRow> =>
      only(await this.send<BatchRow>(text, [JSON.stringify(batch), ...condition], lockWaitMs));
    const kinds = batch.groups.map((group) => group.do);
    // A request is filed on any database, so that it is acknowledged in time. Nothing comes of it without a commit.
    const { run } = await (this.guard && !kinds.includes('receive')
      ? this.guard.guarded(kinds.includes('commit') || kinds.includes('submit'), (condition) =>
          send(RUN_GUARDED, condition),
        )
      : send('select countersign.run($1, $2)'));
    const { now, results } = run;
    this.setClock(now);

    const answers = calls.map((): object[] => []);
    batch.groups.forEach((group, index) => {
      for (const row of results[index] ?? []) {
        if ('subject' in row) answers[batch.callerOf(group, row.subject) ?? -1]?.push(row);
        else this.wake(row);
      }
    });
    return answers;
  }
}

/** The row of a statement that always returns one. */
export function only<Row>([row]: readonly Row[]): Row {
  if (row === undefined) throw new Error('the statement returned no row');
  return row;
}
