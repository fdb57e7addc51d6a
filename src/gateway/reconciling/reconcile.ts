import { givenUpAt, isClean, mayHaveTakenEffect, withOutcome } from '../../core/operation/attempt.ts';
import { isLookOnly, quietAt, wasTaken } from '../../core/operation/evidence.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { EndReason } from '../../core/operation/reason.ts';
import { backOff } from '../../core/value/duration.ts';
import type { WriteTool } from '../../tools/tool.ts';
import type { ClaimedOperation } from '../claimed-operation.ts';
import { ALERT_WITHIN_MS, LONGEST_LOOK_MS, LOOKS_BEFORE_ALERT } from '../limits.ts';
import type { OperationChange } from '../operation-change.ts';
import { mayStartOver, startOver } from '../rollback/suspects.ts';
import { keptResult } from '../sending/kept-replies.ts';
import { isRefusalInDoubt } from '../sending/refusal.ts';
import { afterWithoutSecret, noteReport } from '../sending/report.ts';
import { send } from '../sending/send.ts';
import { awaitResult, conclude, isConclusive } from '../sending/verify.ts';
import { storedTool } from '../stored-tool.ts';
import { laterTurn, notePause } from '../waiting.ts';
import { alertOps } from './alert.ts';
import { foundInstead } from './differences.ts';
import { look, type Look, looksSoFar, noteLook, wasAbsentBefore } from './look.ts';
import { isProvenAbsent, keyedResend, type Resend, secondAttempt, settlesAt } from './resend.ts';
import { watchAfterSettling } from './watch-settled.ts';

/** When ops hears at the latest, whatever is still being tried. */
function alertDueAt(operation: Operation): number {
  const { attempts } = operation;
  const first = attempts.find(mayHaveTakenEffect) ?? (isLookOnly(operation) ? undefined : attempts.at(-1));
  return (first ? givenUpAt(first) : quietAt(operation)) + ALERT_WITHIN_MS;
}

/** Whether Countersign has done what it can soon do alone. */
function needsOps(operation: Operation, tool: WriteTool | undefined, { startedAt, finding }: Look): boolean {
  const nothingToTry =
    (finding.receipt ?? finding.marker ?? finding.state) === undefined && tool?.keyWindowMs === undefined;
  if (operation.alert !== null || nothingToTry || wasTaken(operation)) return true;
  const settlesSoon = (settlesAt(operation, tool) ?? Infinity) < alertDueAt(operation);
  return !settlesSoon && startedAt >= quietAt(operation) && looksSoFar(operation) >= LOOKS_BEFORE_ALERT;
}

/** Backs off, but looks again as soon as a look could prove more than this one did. */
function nextLookAt(
  { operation, now }: OperationChange,
  tool: WriteTool | undefined,
  { startedAt }: Look,
): number {
  const moments = [quietAt(operation), settlesAt(operation, tool), alertDueAt(operation)];
  const next = Math.min(
    now + backOff(looksSoFar(operation) - 1, LONGEST_LOOK_MS),
    ...moments.map((moment) => (moment !== undefined && moment > startedAt ? moment : Infinity)),
  );
  return Math.max(next, operation.progress.pausedUntil ?? 0);
}

function isPaused({ operation, now }: OperationChange): boolean {
  return (operation.progress.pausedUntil ?? 0) > now;
}

/** The target's own words, where it gave any. */
function absence({ attempts }: Operation): EndReason {
  const refusal = withOutcome(attempts, 'refused').at(-1)?.outcome?.fault;
  return refusal && isClean(attempts)
    ? { code: 'target_refused', message: refusal.message }
    : { code: 'proven_absent' };
}

/** Lets go until `dueAt`. Ops is told now if that would be too late. */
async function lookAgainAt(
  claimed: ClaimedOperation,
  change: OperationChange,
  dueAt: number,
  tellOps = false,
): Promise<void> {
  change.set({ dueAt }).note({ nextLookAt: dueAt });
  if (tellOps || dueAt > alertDueAt(change.operation)) await alertOps(claimed.gateway, change);
  return claimed.finish(change);
}

async function resend(
  claimed: ClaimedOperation,
  change: OperationChange,
  { cleared, sending }: Resend,
): Promise<void> {
  const turnAt = await laterTurn(claimed);
  change.note({ turnAt });
  if (turnAt !== undefined) return lookAgainAt(claimed, change, turnAt);
  if (change.now >= alertDueAt(change.operation)) await alertOps(claimed.gateway, change);
  return send(claimed, change, cleared, sending);
}

/** Asks the target what happened to an unknown attempt. It is not a retry loop: it sends again only where that is safe. */
export async function reconcile(claimed: ClaimedOperation): Promise<void> {
  const { gateway, operation } = claimed;
  if (withOutcome(operation.attempts, 'accepted').length > 0 && !operation.progress.replyVerified) {
    return awaitResult(
      claimed,
      claimed.change().move('find', undefined, { evidence: 'late_reply' }).note({ replyVerified: true }),
    );
  }

  const tool = await storedTool(gateway, operation);
  const unlooked = claimed.change().note({ runbook: tool?.runbook });
  // Once ops has been told, it is due within a pause only because somebody asked for a look.
  if (isPaused(unlooked) && operation.alert === null)
    return lookAgainAt(claimed, unlooked, operation.progress.pausedUntil ?? 0);

  const seen = await look(tool, operation, gateway.db.now());
  const { search, sighting, startedAt } = seen;
  const change = notePause(noteLook(claimed.change(), seen), seen.fault).note({ runbook: tool?.runbook });
  if (tool && sighting && sighting.kind !== 'unreadable')
    change.note({ foundInstead: foundInstead(operation, tool, sighting) });

  if (tool && search?.kind === 'found') {
    change.note({ found: { result: keptResult(tool, operation, search.result) } });
    // An accepted write has had its `within`. Its marker is no reason to keep ops waiting for a second one.
    if (wasTaken(operation)) return claimed.goOn(change);
    return awaitResult(
      claimed,
      change.move('find', undefined, { evidence: seen.finding.marker ? 'marker' : 'receipt' }),
    );
  }
  if (wasTaken(operation) && isConclusive(operation, tool, sighting, startedAt))
    return claimed.finish(
      conclude(gateway, change.move('find', undefined, { evidence: 'state' }), tool, sighting),
    );

  const keyed = tool && !isPaused(change) ? await keyedResend(gateway, operation, tool) : undefined;
  if (keyed) return resend(claimed, change, keyed);

  if (mayStartOver(operation, seen)) {
    // A short `settleAfter` is waited out. After a longer one, the card's warning and a last look have to do.
    const settled = settlesAt(operation, tool) ?? Infinity;
    const readyAt = settled < alertDueAt(operation) ? settled : quietAt(operation);
    return startedAt < readyAt ? lookAgainAt(claimed, change, readyAt) : claimed.finish(startOver(change));
  }

  const absent = isProvenAbsent(operation, tool, seen) && !isRefusalInDoubt(gateway, operation, seen);
  if (absent) {
    const second = isPaused(change) ? 'not-yet' : await secondAttempt(gateway, operation);
    if (second === undefined)
      return claimed.finish(watchAfterSettling(change.move('rule_out', absence(operation))));
    if (second !== 'not-yet') return resend(claimed, change, second);
  } else if (
    tool &&
    sighting?.kind === 'seen' &&
    startedAt >= quietAt(operation) &&
    (await wasAbsentBefore(tool, operation))
  ) {
    change.move('find', undefined, { evidence: 'state' }).move('confirm', { code: 'seen_in_place' });
    return claimed.finish(noteReport(change, tool, afterWithoutSecret(gateway, change, sighting.after)));
  }

  return lookAgainAt(claimed, change, nextLookAt(change, tool, seen), needsOps(change.operation, tool, seen));
}
