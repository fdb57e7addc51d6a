import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Reply } from './call.ts';

/** Keeps a call waiting until it is released, and tells when one has got that far. */
export class Gate {
  #arrive: (call: Call) => void = () => {};
  release: () => void = () => {};
  readonly arrived = new Promise<Call>((resolve) => (this.#arrive = resolve));
  readonly #released = new Promise<void>((resolve) => (this.release = resolve));

  pass(call: Call): Promise<void> {
    this.#arrive(call);
    return this.#released;
  }
}

/** Milliseconds, or a gate. */
export type Wait = number | Gate;

export function waitOut(wait: Wait, call: Call): Promise<void> {
  return wait instanceof Gate ? wait.pass(call) : sleep(wait, undefined, { ref: false });
}

export type Fault =
  /** Cuts the connection and applies nothing. */
  | { readonly kind: 'drop-request' }
  /** Applies, then cuts the connection. */
  | { readonly kind: 'drop-reply' }
  /** Gives this reply and applies nothing. */
  | ({ readonly kind: 'answer' } & Reply)
  /** Applies, then gives this reply in place of the true one. */
  | ({ readonly kind: 'answer-after' } & Reply)
  /** Cuts the connection at once, and applies after the wait. */
  | { readonly kind: 'apply-late'; readonly wait: Wait }
  /** Waits, then applies, even if the caller has gone meanwhile. */
  | { readonly kind: 'hold-before'; readonly wait: Wait }
  /** Applies, then waits before it replies. */
  | { readonly kind: 'hold-after'; readonly wait: Wait }
  /** Applies, but reads show the record as it was until the wait is over. */
  | { readonly kind: 'show-late'; readonly wait: Wait; readonly dropReply?: boolean };

/** What goes wrong with a sample's reads, or with its writes. */
export class Faults {
  /** One for each of the next calls, in order. */
  readonly queued: Fault[] = [];
  /** Asked about every call for which nothing is queued. */
  each: ((call: Call) => Fault | undefined) | undefined;

  next(...faults: Fault[]): void {
    this.queued.push(...faults);
  }

  holdNext(at: 'before' | 'after' = 'before'): Gate {
    const gate = new Gate();
    this.next({ kind: `hold-${at}`, wait: gate });
    return gate;
  }

  clear(): void {
    this.queued.length = 0;
    this.each = undefined;
  }

  take(call: Call): Fault | undefined {
    return this.queued.shift() ?? this.each?.(call);
  }
}
