import { isClean } from '../../core/operation/attempt.ts';
import { completedAs, openQuestion, type Operation, wasAlreadyDone } from '../../core/operation/operation.ts';
import { hasOwnCard } from '../../core/operation/plan-state.ts';
import { canMove, isFinal } from '../../core/operation/states.ts';
import { digestOf } from '../../core/value/digest.ts';
import { readOperation } from '../../store/operations.ts';
import { publicRecordName, publicTitle } from '../../tools/sensitive/masked.ts';
import { isAttested } from '../authority/attestation.ts';
import { reversalOf } from '../deciding/undo.ts';
import { OperationChange } from '../operation-change.ts';
import { scopeAfter } from '../scope.ts';
import { noteUndo } from '../undo-history.ts';
import { checkUndoTemplate } from './as-shown.ts';
import type { PlacedItem, RunningPlan } from './running-plan.ts';

async function complete(runningPlan: RunningPlan, placed: PlacedItem, operation: Operation): Promise<void> {
  const { gateway, change } = runningPlan;
  const { step } = runningPlan.stepAt(placed.step);
  if (!isAttested(gateway, operation)) runningPlan.distrust();
  // Version 0.1.0 let a step be edited, and the steps after it were approved with its earlier values.
  if (operation.sealed && digestOf(operation.sealed.action.input) !== digestOf(operation.proposal.input))
    runningPlan.uncoverRest();
  if (step.kind === 'undo') {
    runningPlan.mark({ ...placed, step: step.of }, { status: 'undone' });
    return runningPlan.mark(placed, { status: 'done' });
  }
  // With no write there is nothing that stands, nothing to undo and no result.
  if (wasAlreadyDone(operation)) return runningPlan.skip(placed, operation.progress.reason);
  runningPlan.mark(placed, {
    status: 'done',
    doneAt: operation.progress.completedAt ?? change.now,
    undo: await reversalOf(gateway, operation),
  });
  await checkUndoTemplate(runningPlan, placed, operation);
  if (operation.sealed) runningPlan.keep(step.id, { result: scopeAfter(operation).result });
}

function follow(runningPlan: RunningPlan, placed: PlacedItem, operation: Operation): void {
  const { id, version, state, sealed, attempts, progress } = operation;
  const waits = state === 'AWAITING_APPROVAL' || progress.reason !== undefined;
  const shown = runningPlan.steps[placed.step]?.items[placed.item];
  const isRetitled = !shown || (sealed && (hasOwnCard(operation) || shown.cover !== 'exact'));
  runningPlan.mark(placed, {
    operation: { id, version, state },
    reason: state === 'AWAITING_APPROVAL' ? undefined : progress.reason,
    blockedAt: waits ? (placed.entry.blockedAt ?? runningPlan.change.now) : undefined,
    spent:
      placed.entry.spent ??
      (hasOwnCard(operation) ||
      !isClean(attempts) ||
      (isFinal(state) && state !== 'FAILED' && state !== 'EXPIRED')
        ? true
        : undefined),
    ownCard: hasOwnCard(operation) || undefined,
    question: openQuestion(operation),
    report: progress.report,
    title: isRetitled ? publicTitle(operation) : undefined,
    record: isRetitled ? publicRecordName(operation) : undefined,
  });
}

/** Brings the plan's run up to date with the steps that are under way, and withdraws the unsent ones of a cancelled plan. */
export async function updateFromSteps(runningPlan: RunningPlan): Promise<void> {
  const { gateway, change, run } = runningPlan;
  const open = runningPlan.where('open').filter(({ entry }) => entry.operation);
  const operations = await Promise.all(
    open.map(({ entry }) => readOperation(gateway.db, entry.operation?.id ?? '')),
  );
  for (const [at, placed] of open.entries()) {
    let operation = operations[at];
    if (!operation) throw new Error(`a step of ${runningPlan.plan.id} is missing`);
    const calledOff = runningPlan.isTimed(placed) ? undefined : run.withdrawnBy;
    if (calledOff && canMove(operation.state, 'cancel')) {
      const cancelled = new OperationChange(operation, change.now).move('cancel', {
        code: 'cancelled',
        by: calledOff,
      });
      change.along(cancelled);
      operation = cancelled.operation;
    }
    follow(runningPlan, placed, operation);
    if (operation.state === 'COMPLETED') await complete(runningPlan, placed, operation);
    else if (isFinal(operation.state)) {
      const unsent = calledOff && operation.attempts.length === 0;
      runningPlan.mark(placed, unsent ? { status: 'todo', reason: undefined } : { status: 'failed' });
    }
  }
}

/** Marks what the plan that undoes this one has taken back so far. */
export async function updateFromUndoPlan(runningPlan: RunningPlan): Promise<void> {
  const { undoing } = runningPlan.run;
  const other = undoing && (await readOperation(runningPlan.gateway.db, undoing.id));
  if (!other) return;
  noteUndo(runningPlan.change, other);
  // An undo can complete with no step on record: its result was in place, or ops settled it after a rollback.
  const isAllGone = wasAlreadyDone(other) || completedAs(other, 'settled_by_hand');
  for (const [at, { step, items }] of (other.proposal.plan?.undoes?.steps ?? []).entries()) {
    for (const [position, { item }] of items.entries()) {
      const entry = other.progress.run?.entries[at]?.[position];
      const isGone = entry?.status === 'done' || entry?.reason?.code === 'already_done';
      if (!isGone && !isAllGone) continue;
      runningPlan.mark({ step, item }, { status: 'undone' });
      runningPlan.set({ reversed: true });
    }
  }
  runningPlan.set({ undoing: isFinal(other.state) ? undefined : { id: other.id, version: other.version } });
}
