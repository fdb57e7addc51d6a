import type { Note } from '../cards/card.ts';
import { posting } from '../cards/picture.ts';
import { titleAt } from '../cards/wording/plan-status.ts';
import { blockedUndoNote, entryInWords, NO_REVERSAL } from '../cards/wording/plans.ts';
import { opsPlaces } from '../gateway/gateway.ts';
import { REMIND_EVERY_MS } from '../gateway/limits.ts';
import { publicTitle } from '../operation/operation.ts';
import { fail, launch } from './launch.ts';
import type { Ledger, Placed } from './ledger.ts';
import { BLOCKED_AFTER_MS } from './limits.ts';

/**
 * Starts the timed undos that are due. They count from the step that they undo and wait for no other, so a plan that
 * has stopped half-way still takes back what it granted.
 */
export function startTimedUndos(ledger: Ledger): void {
  const { run, change } = ledger;
  let undoAt = Infinity;
  for (const placed of ledger.where('todo')) {
    const { step, planned } = ledger.stepAt(placed.step);
    const done = step.kind === 'undo' ? run.entries[step.of]?.[placed.item] : undefined;
    if (done?.status !== 'done') continue;
    const dueAt = run.withdrawnBy ? 0 : (done.doneAt ?? 0) + planned.afterMs;
    if (dueAt > change.now) undoAt = Math.min(undoAt, dueAt);
    else if (done.undo) launch(ledger, placed, done.undo.tool, done.undo.input);
    else fail(ledger, placed, { code: 'check_failed', message: NO_REVERSAL });
  }
  ledger.set({ undoAt: undoAt < Infinity ? undoAt : undefined });
}

/** From when an item counts as blocked: at once if that is somebody's doing, else once a passing fault has lasted. */
function blockedFrom({ entry: { status, operation, reason, blockedAt } }: Placed): number {
  const decided =
    reason?.code === 'stopped' || reason?.code === 'frozen' || operation?.state === 'AWAITING_APPROVAL';
  return status === 'failed' || decided ? 0 : (blockedAt ?? Infinity) + BLOCKED_AFTER_MS;
}

/** Tells ops of blocked timed undos, again if it gets worse, and reminds. Returns when to look again. */
export function alertIfBlocked(ledger: Ledger): number {
  const { gateway, change, plan, steps, run } = ledger;
  const timed = ledger.where('open', 'failed').filter((placed) => ledger.isTimed(placed));
  const blocked = timed.filter((placed) => blockedFrom(placed) <= change.now);
  const soon = Math.min(...timed.map(blockedFrom).filter((at) => at > change.now));
  const [first] = blocked;
  if (!first) {
    ledger.set({ alerted: undefined });
    return soon;
  }
  const weight = blocked.length + blocked.filter(({ entry }) => entry.status === 'failed').length;
  const { at = -Infinity, weight: told = 0 } = run.alerted ?? {};
  if (weight <= told && change.now < at + REMIND_EVERY_MS) return Math.min(soon, at + REMIND_EVERY_MS);

  const { planned } = ledger.stepAt(first.step);
  const item = planned.items[first.item];
  const titles = blocked.map((each) => titleAt(steps, run, each.step, each.item));
  const note = (): Note =>
    blockedUndoNote(
      plan,
      publicTitle(plan),
      titles,
      (item && entryInWords(planned, item, first.entry)) ?? '',
    );
  change.messages.push(...opsPlaces(gateway).map((place) => posting(place, note)));
  change.record('alert', { as: 'timed_undo', blocked: blocked.length });
  ledger.set({ alerted: { at: change.now, weight } });
  return Math.min(soon, change.now + REMIND_EVERY_MS);
}
