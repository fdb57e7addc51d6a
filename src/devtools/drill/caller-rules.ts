// What the judge asks of the bot when a caller asks, retries and waits.
import type { ChangeEvidence } from './change-evidence.ts';
import type { ApiCall, Evidence } from './evidence.ts';
import { wentWithRollback } from './rollback-rules.ts';

/** Whether the database has lost this operation, and with it the caller's key, in a rollback that ops was told of. */
export function wasForgotten({ claims, request }: ChangeEvidence, evidence: Evidence): boolean {
  return claims.length === 0 && wentWithRollback(request, evidence);
}

/** The earlier operations for the same request that the bot must still know of. */
function remembered({ earlier }: ChangeEvidence, evidence: Evidence): ChangeEvidence[] {
  return earlier.filter((one) => !wasForgotten(one, evidence));
}

/** A key gives one operation. Without a key, a second is made only once the first has ended. */
export function whyNotJoined(changeEvidence: ChangeEvidence, evidence: Evidence): string | undefined {
  const { request, claims } = changeEvidence;
  const others = remembered(changeEvidence, evidence);
  if (request.caller?.key !== undefined)
    return others.length > 0 ? `Its key already stood for ${others[0]?.operation}.` : undefined;
  const madeAt = claims[0]?.open?.from ?? Infinity;
  const open = others.find((one) => madeAt < (one.claims[0]?.open?.to ?? 0));
  return open && `It was made while ${open.operation}, an equal request, was open.`;
}

/** Approvers reject a card that names an equal request as carried out, so a retry is never written twice. */
export function whyRepeated(changeEvidence: ChangeEvidence, evidence: Evidence): string | undefined {
  const applied = remembered(changeEvidence, evidence).find(({ writes }) => writes.length > 0);
  return applied && changeEvidence.writes.length > 0
    ? `It was applied, and so was ${applied.operation}, which it is a retry of.`
    : undefined;
}

/** What is untrue in one answer to the caller, if anything is. */
export function whyUntrue(
  { kind, at, answeredAt = Infinity, outcome, problem }: ApiCall,
  changeEvidence: ChangeEvidence,
  evidence: Evidence,
): string | undefined {
  const { intent, history, writes } = changeEvidence;
  if (problem === 'unknown_operation')
    return wasForgotten(changeEvidence, evidence) ? undefined : 'Its caller was told that it does not exist.';
  // A withdrawal can come too late. Nothing else that the drill's callers send deserves a refusal.
  if (problem) return kind === 'cancel' ? undefined : `Its caller was refused with ${problem}.`;
  if (outcome === 'completed')
    return history.some((line) => line.last === intent.ref && line.at <= answeredAt)
      ? undefined
      : 'Its caller was told “completed” before it was in place.';
  if (outcome !== 'refused' && outcome !== 'failed') return undefined;
  // An ending that a rollback took was true when it was told. The operation then needs a new approval.
  const wasLostBefore = (receivedAt: number): boolean => {
    const rollbacks = evidence.rollbacks.filter(({ to }) => to < receivedAt);
    return (
      answeredAt < receivedAt &&
      wentWithRollback({ at, acknowledgedAt: answeredAt }, { ...evidence, rollbacks })
    );
  };
  return writes.every(({ by }) => wasLostBefore(by.receivedAt))
    ? undefined
    : `Its caller was told “${outcome}”, and the target applied it.`;
}
