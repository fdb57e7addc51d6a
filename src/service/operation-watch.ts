import type { Operation } from '../core/operation/operation.ts';
import type { Log } from '../core/telemetry/log.ts';
import { SECOND } from '../core/value/duration.ts';
import { readVersions } from '../store/callers.ts';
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
 * and asks for the versions of all watched operations in one statement, for as long as anybody waits.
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

  /** The operation once `isEnough` holds for it, or as it stands when the time is up or the signal is aborted. */
  until(
    start: Operation,
    isEnough: (operation: Operation) => boolean,
    ms: number,
    signal: AbortSignal,
  ): Promise<Operation> {
    if (ms <= 0 || signal.aborted || isEnough(start)) return Promise.resolve(start);
    const { id } = start;
    return new Promise((resolve) => {
      let latest = start;
      const others = this.waiters.get(id) ?? new Set();
      const finish = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', finish);
        if (others.delete(waiter) && others.size === 0) this.waiters.delete(id);
        resolve(latest);
      };
      const waiter: Waiter = {
        version: start.version,
        see(operation) {
          latest = operation ?? latest;
          waiter.version = latest.version;
          if (!operation || isEnough(operation)) finish();
        },
      };
      const timer = setTimeout(finish, ms);
      signal.addEventListener('abort', finish);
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
    const ids = [...this.waiters.keys()];
    if (ids.length === 0) return;
    const versions = await readVersions(this.db, ids);
    for (const id of ids) if (!versions.has(id)) this.release(id);
    const changed = ids.filter((id) =>
      [...(this.waiters.get(id) ?? [])].some(({ version }) => version < (versions.get(id) ?? 0)),
    );
    if (changed.length > 0)
      for (const operation of await readOperations(this.db, changed)) this.tell(operation);
  }
}
