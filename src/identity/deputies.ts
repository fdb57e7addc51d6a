import type { Deputyship } from '../core/operation/deputy.ts';
import type { Database } from '../store/database.ts';

/** The genuine deputyships of one generation, as they stand at each moment. */
export class Deputies {
  constructor(
    private readonly named: readonly Deputyship[],
    private readonly clock: Pick<Database, 'now' | 'rolledBackAt'>,
  ) {}

  /** The deputyships that have begun or will begin. */
  standing(): Deputyship[] {
    return this.#unexpired().filter(({ namedAt }) => namedAt >= this.clock.rolledBackAt);
  }

  /**
   * The deputyships named before a rollback. They no longer count, since they may have been ended in the commits
   * that are lost.
   */
  lost(): Deputyship[] {
    return this.#unexpired().filter(({ namedAt }) => namedAt < this.clock.rolledBackAt);
  }

  /** The deputyships that have begun. */
  inForce(): Deputyship[] {
    return this.standing().filter(({ startsAt }) => startsAt === null || startsAt <= this.clock.now());
  }

  #unexpired(): Deputyship[] {
    return this.named.filter(({ endsAt }) => endsAt > this.clock.now());
  }
}

export const NO_DEPUTIES = new Deputies([], { now: () => 0, rolledBackAt: 0 });
