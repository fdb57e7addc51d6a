import { inEnglish } from '../../core/language/translate.ts';
import { mayHaveRunUnrecorded } from '../../core/operation/evidence.ts';
import type { Operation } from '../../core/operation/operation.ts';
import { hasOwnCard, isPlan } from '../../core/operation/plan-state.ts';
import { isFinal, type State } from '../../core/operation/states.ts';
import { statusOf } from '../../messages/wording/status.ts';
import type { BotClaim } from './evidence.ts';
import { reversalOf } from './tools.ts';

/** When an operation last came into each state that it has been in. */
export type StatesReached = Readonly<Partial<Record<State, number>>>;

function claimOf(operation: Operation, reached: StatesReached = {}): BotClaim {
  const { id, state, proposal, progress, sealed, alert } = operation;

  return {
    id,
    ref: proposal.input['ref'] as string,
    state,
    reason: progress.reason?.code,
    card:
      // After a rollback, an action may be made only to be looked for. Nobody is then asked for a vote.
      sealed && hasOwnCard(operation) && reached.AWAITING_APPROVAL !== undefined && progress.missing
        ? { hash: sealed.hash, status: inEnglish(statusOf(operation).label) }
        : undefined,
    open: {
      from: operation.createdAt,
      to: (isFinal(state) && reached[state]) || Number.MAX_SAFE_INTEGER,
    },
    wasUnknown: !isPlan(operation) && reached.RECONCILIATION_REQUIRED !== undefined,
    stepEndedAt: proposal.step && isFinal(state) ? reached[state] : undefined,
    alerted: alert !== null,
    reachedByRollback: mayHaveRunUnrecorded(operation),
  };
}

/** The ref of each of a plan's steps. */
function refsOf({ proposal: { plan, input } }: Operation): string[] {
  const undone = plan?.undoes?.steps.flatMap(({ items }) => items.map((item) => item.input['ref']));
  const steps = Object.keys(input).filter((field) => field.startsWith('ref'));
  return (undone ?? steps.sort().map((field) => input[field])) as string[];
}

/** What a plan's card says of each of its changes. While a step or an undo is really under way, that speaks for it. */
function checklistOf(
  plan: Operation,
  reached: StatesReached | undefined,
  open: ReadonlySet<string>,
): BotClaim[] {
  const own = { ...claimOf(plan, reached), byPlan: true } as const;
  const { run } = plan.progress;
  const entries = run?.entries.flat() ?? [];
  const awaited = [run?.undoing, ...entries.map(({ status, operation }) => status === 'open' && operation)];
  const waits = awaited.some((operation) => operation && open.has(operation.id));
  const refs = refsOf(plan);
  const undoes = plan.proposal.plan?.undoes !== undefined;
  const titled = refs.at(undoes ? -1 : 0);
  return refs.flatMap((ref, at): BotClaim[] => {
    const { status, reason } = entries[at] ?? {};
    const claim = { ...own, ref, card: ref === titled && !waits ? own.card : undefined };
    if ((status !== 'done' && status !== 'undone') || !(waits || isFinal(plan.state)))
      return waits ? [] : [claim];
    const done = { ...claim, state: 'COMPLETED', reason: reason?.code } as const;
    const reversal = { ...own, ref: reversalOf(ref), card: undefined };
    // "Undone" says that the reversal is in place, and "left standing" that it was never made.
    if (status === 'undone') return [done, { ...reversal, state: 'COMPLETED', reason: 'seen_in_place' }];
    return undoes || waits ? [done] : [done, { ...reversal, state: 'FAILED' }];
  });
}

/**
 * What the bot claims about each change. `operations` are newest first. A step that was tried again, or an undo that
 * was asked for again, is judged by its last try, and by the count of writes.
 */
export function claimsOf(
  operations: readonly Operation[],
  reached: ReadonlyMap<string, StatesReached>,
): BotClaim[] {
  const open = new Set(operations.filter(({ state }) => !isFinal(state)).map(({ id }) => id));
  const tried = new Set<string>();
  return operations.flatMap((operation) => {
    const { step, plan } = operation.proposal;
    const claims = isPlan(operation)
      ? checklistOf(operation, reached.get(operation.id), open)
      : [claimOf(operation, reached.get(operation.id))];
    if (!step && !plan?.undoes) return claims;
    const keyOf = (ref: string): string => `${step ? 'step' : 'undo'} ${ref}`;
    const latest = claims.filter(
      ({ ref, state }) => !tried.has(keyOf(ref)) || !isFinal(state) || state === 'COMPLETED',
    );
    for (const ref of step ? claims.map((claim) => claim.ref) : refsOf(operation)) tried.add(keyOf(ref));
    // The steps of an undo that ops settled as a whole went with a rollback, and were later tries all the same.
    if (!step && operation.progress.reason?.code === 'settled_by_hand')
      for (const ref of refsOf(operation)) tried.add(`step ${ref}`);
    return latest;
  });
}
