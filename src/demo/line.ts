import { SECOND } from '../value/duration.ts';
import type { Call } from './samples/call.ts';
import type { Fault } from './samples/fault.ts';
import type { CallView } from './wire.ts';

/** Long enough for a person to see an unknown outcome, and below the timeouts in company.yml. */
const SLOW_AFTER_LOSS_MS = 3 * SECOND;
/** Enough for a lost write and the calls that settle it. */
const CALLS_SHOWN = 4;

/** The network between Countersign and one sample: it can be watched, and made to lose a reply. */
export class Line {
  losesNextReply = false;
  latest: readonly CallView[] = [];
  #slowUntil = 0;

  carry({ method, path, query }: Call): Fault | undefined {
    const replyLost = this.losesNextReply && method !== 'GET';
    const search = new URLSearchParams(query).toString();
    const request = `${method} ${path}${search && `?${search}`}`;
    this.latest = [...this.latest, { request, replyLost }].slice(-CALLS_SHOWN);

    if (replyLost) {
      this.losesNextReply = false;
      this.#slowUntil = performance.now() + SLOW_AFTER_LOSS_MS;
      return { kind: 'drop-reply' };
    }
    const wait = this.#slowUntil - performance.now();
    return wait > 0 ? { kind: 'hold-before', wait } : undefined;
  }
}
