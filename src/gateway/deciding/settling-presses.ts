import { phrase } from '../../core/language/text.ts';
import { evidenceHash, quietAt } from '../../core/operation/evidence.ts';
import { type PressRefusal, settlementForm } from '../../messages/wording/press-refusals.ts';
import { listOperations } from '../../store/operations.ts';
import type { Gateway } from '../gateway.ts';
import type { OperationChange } from '../operation-change.ts';
import { postAlertCard } from '../reconciling/alert.ts';
import { watchAfterSettling } from '../reconciling/watch-settled.ts';
import { commitPress } from './commit-press.ts';
import {
  DECIDED,
  isRequester,
  named,
  noteOf,
  type Press,
  type PressHandler,
  type PressResult,
  refusedPress,
  whoAndWhere,
} from './press.ts';

function whyNotSettle({ operation }: OperationChange): PressRefusal | undefined {
  return operation.state === 'RECONCILIATION_REQUIRED' ? undefined : { code: 'too_late', operation };
}

export const checkAgain: PressHandler = (_gateway, change, press) => {
  const whyNot = whyNotSettle(change);
  if (whyNot) return refusedPress(whyNot);
  change.set({ dueAt: change.now }).record('check_again', whoAndWhere(press));
  return { kind: 'decided', text: phrase('press.checking_again') };
};

const giveOwnCard: PressHandler = async (gateway, change) => {
  const whyNot = whyNotSettle(change);
  if (whyNot) return refusedPress(whyNot);
  if (change.operation.alert !== 'card') (await postAlertCard(gateway, change)).set({ dueAt: change.now });
  return DECIDED;
};

/** Gives the latest unknown outcome of a summary a card of its own. The summary's button names their target. */
export async function showNextUnknown(gateway: Gateway, press: Press): Promise<PressResult> {
  const filter = {
    target: press.id,
    alert: 'summary',
    states: ['RECONCILIATION_REQUIRED'],
    limit: 1,
  } as const;
  const [next] = await listOperations(gateway.db, filter);
  if (!next) return refusedPress({ code: 'nothing_folded' });
  // Without `ref`, since the pressed summary is no copy of that operation's card.
  return commitPress(gateway, { ...press, id: next.id, ref: undefined }, giveOwnCard);
}

/** "Not applied" frees the resource and so invites a duplicate, which is why more is asked of it. */
function whyNotSettleAsNotApplied(
  { operation, now }: OperationChange,
  { person }: Press,
): PressRefusal | undefined {
  if (isRequester(operation, person)) return { code: 'own_outcome' };
  const until = quietAt(operation);
  return now < until ? { code: 'too_early', until } : undefined;
}

function settle(applied: boolean): PressHandler {
  return (_gateway, change, press) => {
    const whyNot = whyNotSettle(change) ?? (applied ? undefined : whyNotSettleAsNotApplied(change, press));
    if (whyNot) return refusedPress(whyNot);
    const hash = evidenceHash(change.operation);
    if (press.hash !== hash) return refusedPress({ code: 'evidence_changed' });
    if (!press.values)
      return { kind: 'asks', form: settlementForm({ verb: press.verb, id: press.id, hash }, applied) };
    const note = noteOf(press) || ({ code: 'note_needed' } as const);
    if (typeof note !== 'string') return refusedPress(note);

    const reason = { code: 'settled_by_hand', by: named(press.person), note } as const;
    change.move(applied ? 'settle_applied' : 'settle_not_applied', reason, {
      ...whoAndWhere(press),
      evidence: hash,
    });
    if (!applied) watchAfterSettling(change);
    return DECIDED;
  };
}

export const settleAsApplied = settle(true);
export const settleAsNotApplied = settle(false);
