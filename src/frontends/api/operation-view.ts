// An operation as its caller sees it. Like the model in chat, it gets the title and status, and none of the card's rows.
import { schemaOfInputs } from '../../agent/offer.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { mayHaveRunUnrecorded } from '../../core/operation/evidence.ts';
import { newRecordId, openQuestion, type Operation, standingUndo } from '../../core/operation/operation.ts';
import { countLeftOut, type PlanItemState } from '../../core/operation/plan.ts';
import { isFailure } from '../../core/operation/reason.ts';
import { isFinal } from '../../core/operation/states.ts';
import { type OperationTask, opsTask, requesterTask } from '../../core/operation/task.ts';
import { withPeopleNamed } from '../../core/value/person-input.ts';
import { openAsk } from '../../gateway/index.ts';
import { titleOf } from '../../messages/notes.ts';
import { statusInWords, statusOf } from '../../messages/wording/status.ts';
import { maskedOperation } from '../../tools/sensitive/masked.ts';
import type { OperationView } from './schemas.ts';

const NEXT_BY_OUTCOME = {
  pending: 'It is not done yet. Do not ask again: wait, and check its status.',
  completed: 'Nothing more is needed.',
  refused: 'It was not carried out. Ask again only if you have dealt with the reason.',
  failed: 'It did not succeed. Read the status for what still stands before you ask again.',
  unknown:
    'Outcome unknown: do not ask again, and do not make the change another way. It may have been applied. Check its status later.',
};

const NEXT_AFTER_UNDO = 'It was made, and has been undone since. If you need it again, ask with a new key.';

const NEXT_BY_TASK: Partial<Record<string, string>> = {
  answer: 'An approver has asked a question. Answer it, and then go on waiting.',
  details: 'The plan is waiting for details. Give them in an answer, and then go on waiting.',
  stopped_plan:
    'The plan has stopped part of the way. Do not ask again: a person can have it go on or undo it from its card. Cancel it to leave things as they are.',
};

/** Whether a plan has done all its steps, and stays open only for a timed undo. */
function isInEffect({ state, sealed, progress: { run } }: Operation): boolean {
  const steps = sealed?.action.outline?.steps ?? [];
  return (
    state === 'EXECUTING' &&
    run !== undefined &&
    run.at >= steps.length &&
    run.stoppedAt === undefined &&
    !run.withdrawnBy
  );
}

function itemsOf({ progress }: Operation): PlanItemState[] {
  return progress.run?.entries.flat() ?? [];
}

/** Whether Undo or a timed undo has taken back some of what it wrote. */
function wasUndone(operation: Operation): boolean {
  return (
    standingUndo(operation)?.outcome === 'done' ||
    itemsOf(operation).some(({ status }) => status === 'undone')
  );
}

function outcomeOf(operation: Operation): OperationView['outcome'] {
  const { state, sealed, progress } = operation;
  if (statusOf(operation).tone === 'unknown') return 'unknown';
  if (state === 'COMPLETED' || isInEffect(operation))
    return progress.run && countLeftOut(sealed?.action.outline?.steps ?? [], progress.run) > 0
      ? 'failed'
      : 'completed';
  if (!isFinal(state)) return 'pending';
  if (mayHaveRunUnrecorded(operation)) return 'unknown';
  return (state === 'FAILED' && isFailure(progress.reason)) || wasUndone(operation) ? 'failed' : 'refused';
}

/** The first open question on the operation's card or on that of one of its steps, with the id of whichever has it. */
export function questionForCaller(
  operation: Operation,
): { by: string; text: string; on: string } | undefined {
  const step = itemsOf(operation).find(({ question }) => question);
  const question = step?.question ?? openQuestion(operation);
  return question && { by: question.by.name, text: question.text, on: step?.operation?.id ?? operation.id };
}

/** What the operation waits for from its caller, if anything. */
export function callerTask(operation: Operation): OperationTask | undefined {
  return questionForCaller(operation) ? 'answer' : requesterTask(operation);
}

function nextFor(operation: Operation, outcome: OperationView['outcome']): string {
  if (outcome === 'completed' && wasUndone(operation)) return NEXT_AFTER_UNDO;
  return (outcome === 'pending' && NEXT_BY_TASK[callerTask(operation) ?? '']) || NEXT_BY_OUTCOME[outcome];
}

export function isOver(operation: Operation): boolean {
  return isFinal(operation.state) || isInEffect(operation);
}

/**
 * Whether waiting alone will not end it soon: it waits for its caller, or its outcome is unknown and for ops to settle.
 * Countersign settles most unknown outcomes by itself in moments, and those do not count.
 */
export function needsAttention(operation: Operation): boolean {
  return (
    callerTask(operation) !== undefined ||
    (opsTask(operation) !== undefined && operation.alert !== null) ||
    (operation.state === 'EXECUTING' &&
      itemsOf(operation).some((step) => step.operation?.state === 'RECONCILIATION_REQUIRED'))
  );
}

export function viewOf(whole: Operation, now: number): OperationView {
  const operation = maskedOperation(whole);
  const { id, state, tool, proposal, progress, sealed } = operation;
  const outcome = outcomeOf(whole);
  const question = questionForCaller(operation);
  const form = openAsk(whole, now)?.form;
  const editors = sealed?.action.editors ?? [];
  return {
    id,
    state,
    outcome,
    tool,
    title: inEnglish(titleOf(whole)),
    input: withPeopleNamed(sealed?.action.input ?? proposal.input),
    status: inEnglish(statusInWords(operation)),
    next: nextFor(whole, outcome),
    needsAttention: needsAttention(whole),
    question: question && { by: question.by, text: question.text },
    detailsWanted: form && schemaOfInputs(form),
    editedBy: editors.length > 0 ? editors.map(({ name }) => name) : undefined,
    recordId: sealed?.action.shown.masked ? undefined : newRecordId(operation),
    link: progress.report?.link,
  };
}
