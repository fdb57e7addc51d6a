import pg from 'pg';
import type { Log } from '../telemetry/log.ts';
import type { Observer } from '../telemetry/steps.ts';
import { Complaint } from '../value/complaint.ts';
import { SECOND } from '../value/duration.ts';
import { Batcher } from './batcher.ts';

export const CONNECT_LIMIT_MS = 5 * SECOND;
/** No statement of ours takes this long, so a connection that does is dead. */
const QUERY_LIMIT_MS = 15 * SECOND;
/** Two for the batches, and a few for the rare queries. */
const CONNECTIONS = 5;

/** A row that needs work. A job carries no more than this of each, and the worker reloads the rest. */
export interface Work {
  readonly kind: 'turn' | 'operation' | 'message';
  readonly id: string;
  readonly caseId: string | null;
  readonly target: string | null;
  readonly dueAt: number;
}

/** One call of a function that `countersign.run` knows. */
interface Command {
  readonly do: string;
  readonly caseId?: string | null;
  readonly [argument: string]: unknown;
}

interface Queued {
  readonly order: string;
  readonly command: Command;
}

interface Reply {
  readonly due?: readonly Work[];
}

export function cannotConnect(error: Error & { code?: string }): never {
  throw new Complaint(
    `Cannot connect to Postgres: ${error.message || error.code}. Check DATABASE_URL, and that the server is running.`,
  );
}

/** Classes 22, 23, 40 and P0: bad data, a constraint, a deadlock or a trigger. The server has rolled back. */
function wasRolledBack(error: unknown): boolean {
  return error instanceof pg.DatabaseError && /^(22|23|40|P0)/.test(error.code ?? '');
}

/** One tenant's view of Postgres. */
export class Database {
  /** Told of whatever a commit has made due. */
  wake: (work: Work) => void = () => undefined;
  /** Told of each commit that was made. Empty unless steps are logged or traced. */
  observers: readonly Observer[] = [];

  private readonly pool: pg.Pool;
  /** Acknowledgements wait on these, so they do not queue behind the workers' commits. */
  private readonly inbound = new Batcher<Queued, Reply>((batch) => this.runBatch(batch), wasRolledBack);
  private readonly general = new Batcher<Queued, Reply>((batch) => this.runBatch(batch), wasRolledBack);
  private clockOffset = Date.now() - performance.now();

  constructor(
    url: string,
    readonly tenant: string,
    log: Log,
  ) {
    this.pool = new pg.Pool({
      connectionString: url,
      max: CONNECTIONS,
      connectionTimeoutMillis: CONNECT_LIMIT_MS,
      query_timeout: QUERY_LIMIT_MS,
      keepAlive: true,
      application_name: 'countersign',
    });
    this.pool.on('error', (err) => log.warn({ err }, 'an idle database connection broke'));
  }

  /** The database's time. It is set when a reply arrives, so it may lag a little and is never ahead. */
  now(): number {
    return Math.floor(performance.now() + this.clockOffset);
  }

  setClock(databaseNow: number): void {
    this.clockOffset = databaseNow - 1 - performance.now();
  }

  /** `$1` is always the tenant. */
  async query<Row extends object>(text: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.pool.query<Row>(text, [this.tenant, ...values])).rows;
  }

  /** Shares a commit with whatever else is waiting. If it throws, the command may or may not have been committed. */
  async run<Result extends object>(command: Command): Promise<Result> {
    return (await this.general.add({ order: command.caseId ?? '', command })) as Result;
  }

  /** As `run`, for a command whose case is not known yet, and is named by its thread. */
  async runInbound(thread: string, command: Command): Promise<void> {
    await this.inbound.add({ order: thread, command });
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async runBatch(batch: Queued[]): Promise<Reply[]> {
    const sorted = batch
      .map((queued, index) => ({ ...queued, index }))
      .sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order));
    const rows = await this.query<{ run: { now: number; results: Reply[] } }>(
      'select countersign.run($1, $2)',
      JSON.stringify(sorted.map(({ command }) => command)),
    );
    const { now, results } = only(rows).run;
    this.setClock(now);

    const replies: Reply[] = [];
    sorted.forEach(({ index }, position) => (replies[index] = results[position] ?? {}));
    for (const work of results.flatMap(({ due }) => due ?? [])) this.wake(work);
    return replies;
  }
}

/** The row of a statement that always returns one. */
export function only<Row>([row]: readonly Row[]): Row {
  if (row === undefined) throw new Error('the statement returned no row');
  return row;
}
