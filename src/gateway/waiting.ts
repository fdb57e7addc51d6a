import type { Fault } from '../operation/attempt.ts';
import type { Wait } from '../operation/reason.ts';
import { backOff } from '../value/duration.ts';
import type { Change } from './change.ts';
import { LONGEST_RETRY_AFTER_MS, LONGEST_RETRY_MS } from './limits.ts';

/** The wait that a target asked for, if it did. */
export function askedWait(fault: Fault | undefined): number {
  return Math.min(fault?.retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS);
}

/** Makes the operation due again after a wait that grows with each fruitless try. */
export function tryLater(change: Change, fault?: Fault): Change {
  const { tries = 0 } = change.before.progress;
  const wait = Math.max(askedWait(fault), backOff(tries, LONGEST_RETRY_MS));
  return change.note({ tries: tries + 1 }).set({ dueAt: change.now + wait });
}

/** "Not yet". The card says why, and the record says so once for each reason. */
export function wait(change: Change, reason: Wait, fault?: Fault): Change {
  if (change.operation.progress.reason?.code !== reason.code) {
    change.record('waiting', { reason: reason.code, error: fault?.code });
  }
  return tryLater(change, fault).note({ reason });
}

/** Waits out a passing fault. Ops hears of it if it lasts. */
export function waitOut(change: Change, fault: Fault): Change {
  change.set({ heldUpAt: change.before.heldUpAt ?? change.now });
  return wait(change, { code: 'unavailable', message: fault.message }, fault);
}
