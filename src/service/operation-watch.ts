import type { Operation } from '../core/operation/operation.ts';
import type { Log } from '../core/telemetry/log.ts';
import { SECOND } from '../core/value/duration.ts';
import { idsChangedSince } from '../store/callers.ts';
import type { Database } from '../store/database.ts';
import { readOperations } from '../store/search.ts';

/** How late a waiter can learn of a change that another process has made. */
const POLL_EVERY_MS = SECOND / 4;

interface Waiter {
  /** Of the operation as the waiter has last seen it. */
  version: number;
  /** Nothing means that the operation is gone. */
  readonly see: (operation: Operation | undefined) => void;
}

/**
 * Lets many requests wait for their operations without a database connection each. It hears of this process's commits,
 * and asks in one statement which of the watched operations have changed, for as long as anybody waits.
 */
export class OperationWatch {
  private readonly waiters = new Map<string, Set<Waiter>>();
  private isPolling = false;

  constructor(
    private readonly db: Database,
    private readonly log: Log,
    stopping: AbortSignal,
  ) {
    db.observers = [...db.observers, ({ operations }) => operations.forEach(({ after }) => this.tell(after))];
    stopping.addEventListener('abort', () => this.releaseAll());
  }

  /**
   * The first later version of the operation for which `isEnough` holds. Nothing, if the time is up, the signal is aborted
   * or the operation is gone. Meanwhile only its id and version are kept.
   */
  until(
    { id, version }: Pick<Operation, 'id' | 'version'>,
    isEnough: (operation: Operation) => boolean,
    ms: number,
    signal: AbortSignal,
  ): Promise<Operation | undefined> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(undefined);
      const others = this.waiters.get(id) ?? new Set();
      const finish = (operation?: Operation): void => {
        clearTimeout(timer);
        if (others.delete(waiter) && others.size === 0) this.waiters.delete(id);
        resolve(operation);
      };
      const waiter: Waiter = {
        version,
        see(operation) {
          waiter.version = operation?.version ?? version;
          if (!operation || isEnough(operation)) finish(operation);
        },
      };
      const timer = setTimeout(finish, ms);
      signal.addEventListener('abort', () => finish());
      this.waiters.set(id, others.add(waiter));
      this.pollSoon();
    });
  }

  private tell(operation: Operation): void {
    for (const waiter of this.waiters.get(operation.id) ?? [])
      if (operation.version > waiter.version) waiter.see(operation);
  }

  private release(id: string): void {
    for (const waiter of this.waiters.get(id) ?? []) waiter.see(undefined);
  }

  private releaseAll(): void {
    for (const id of this.waiters.keys()) this.release(id);
  }

  private pollSoon(): void {
    if (this.isPolling || this.waiters.size === 0) return;
    this.isPolling = true;
    setTimeout(() => {
      void this.poll()
        .catch((err: unknown) => this.log.warn({ err }, 'waiting callers could not be brought up to date'))
        .finally(() => {
          this.isPolling = false;
          this.pollSoon();
        });
    }, POLL_EVERY_MS).unref();
  }

  private async poll(): Promise<void> {
    if (this.waiters.size === 0) return;
    const versions = [...this.waiters.values()].map((each) =>
      Math.min(...[...each].map(({ version }) => version)),
    );
    const changed = await idsChangedSince(this.db, [...this.waiters.keys()], versions);
    if (changed.length === 0) return;
    const found = new Map(
      (await readOperations(this.db, changed)).map((operation) => [operation.id, operation]),
    );
    for (const id of changed) {
      const operation = found.get(id);
      if (operation) this.tell(operation);
      else this.release(id);
    }
  }
}
