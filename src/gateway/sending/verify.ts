import { holdingSinceBefore, wasQueued } from '../../core/operation/evidence.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Keys } from '../../core/value/keys.ts';
import type { ReadBackResult, WriteTool } from '../../tools/tool.ts';
import type { ClaimedOperation } from '../claimed-operation.ts';
import type { OperationChange } from '../operation-change.ts';
import { noteSighting, stateOf } from '../reconciling/look.ts';
import { contradictionByReplies } from '../reconciling/watch-settled.ts';
import { scopeAfter } from '../scope.ts';
import { storedTool } from '../stored-tool.ts';
import { notePause, tryLater } from '../waiting.ts';
import { keptAfter } from './kept-replies.ts';
import { afterWithoutSecret, noteReport } from './report.ts';

/** Commits a change that has just entered VERIFYING, and starts the tool's `within`. */
export async function awaitResult(claimed: ClaimedOperation, change: OperationChange): Promise<void> {
  const tool = await storedTool(claimed.gateway, change.operation);
  return claimed.goOn(noteReport(change, tool).note({ deadline: change.now + (tool?.verify.withinMs ?? 0) }));
}

/**
 * Whether the sighting ends an operation that the target has taken. A result that was there before the write ends it
 * only once nothing else can follow: never if the target has merely queued the work or may have ignored a new spelling,
 * and not early if it can fail.
 */
export function isConclusive(
  operation: Operation,
  tool: WriteTool | undefined,
  sighting: ReadBackResult | undefined,
  at: number,
): boolean {
  if (sighting?.kind !== 'seen-before') return sighting?.kind === 'seen' || sighting?.kind === 'failure-seen';
  if (wasQueued(operation) || sighting.onlyAsStored) return false;
  return !tool?.verify.canFail || at >= (operation.progress.deadline ?? 0);
}

/** Ends a VERIFYING operation on a conclusive sighting. */
export function conclude(
  keys: Keys,
  change: OperationChange,
  tool: WriteTool | undefined,
  sighting: ReadBackResult | undefined,
): OperationChange {
  const after = afterWithoutSecret(keys, change, sighting && 'after' in sighting ? sighting.after : null);
  if (sighting?.kind === 'seen' || sighting?.kind === 'seen-before') {
    const { attempts, progress } = change.operation;
    const wasInPlace = sighting.kind === 'seen-before' && !attempts.at(-1)?.sending.unreadBefore;
    change
      .move('confirm', wasInPlace && !progress.found ? { code: 'in_place_before' } : undefined)
      .note({ after: keptAfter(tool, after), foundInstead: undefined });
  } else change.move('disprove', { code: 'failure_seen' });
  noteReport(change, tool, after);
  // A late reply that came while it was open has not been weighed yet.
  return contradictionByReplies(change.operation) ? change.set({ dueAt: change.now }) : change;
}

/** Reads the result back. A mismatch alone is never a failure: the result may only be late. */
export async function verify(claimed: ClaimedOperation): Promise<void> {
  const { gateway, operation } = claimed;
  const tool = await storedTool(gateway, operation);
  const startedAt = gateway.db.now();
  const sighting = await tool?.verify.look(scopeAfter(operation), holdingSinceBefore(operation));
  const change = noteSighting(claimed.change(), sighting);
  const fault = sighting?.kind === 'unreadable' ? sighting.failure : undefined;
  const { deadline = 0, tries } = operation.progress;

  const state = stateOf(sighting);
  const conclusive = isConclusive(operation, tool, sighting, startedAt);
  if (conclusive || tries === undefined)
    change.record('read_back', { result: state, error: fault?.code, ms: change.now - startedAt });
  if (conclusive) return claimed.finish(conclude(gateway, change, tool, sighting));
  if (startedAt >= deadline) {
    change.move('doubt', { code: state === 'as-before' ? 'as_before' : 'not_seen' }, { error: fault?.code });
    return claimed.goOn(notePause(change, fault));
  }
  const { dueAt } = tryLater(change, fault).operation;
  return claimed.finish(
    change.set({ dueAt: fault?.retryAfterMs ? dueAt : Math.min(dueAt ?? deadline, deadline) }),
  );
}
