// An operation as its caller sees it. Like the model in chat, a caller gets no field of the record that was read.
import { schemaOfInputs } from '../../agent/offer.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { mayHaveRunUnrecorded } from '../../core/operation/evidence.ts';
import { newRecordId, openQuestion, type Operation } from '../../core/operation/operation.ts';
import { isFailure } from '../../core/operation/reason.ts';
import { isFinal } from '../../core/operation/states.ts';
import { opsTask, requesterTask } from '../../core/operation/task.ts';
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
    run?.undoAt !== undefined &&
    run.at >= steps.length &&
    run.stoppedAt === undefined
  );
}

function outcomeOf(operation: Operation): OperationView['outcome'] {
  const { state, progress } = operation;
  if (statusOf(operation).tone === 'unknown') return 'unknown';
  if (state === 'COMPLETED' || isInEffect(operation)) return 'completed';
  if (!isFinal(state)) return 'pending';
  if (mayHaveRunUnrecorded(operation)) return 'unknown';
  return state === 'FAILED' && isFailure(progress.reason) ? 'failed' : 'refused';
}

export function isOver(operation: Operation): boolean {
  return isFinal(operation.state) || isInEffect(operation);
}

/** Countersign settles most unknown outcomes by itself in moments. One that ops has been told of may take hours. */
export function needsAttention(operation: Operation): boolean {
  const steps = operation.progress.run?.entries.flat() ?? [];
  return (
    requesterTask(operation) !== undefined ||
    (opsTask(operation) !== undefined && operation.alert !== null) ||
    (operation.state === 'EXECUTING' &&
      steps.some((step) => step.operation?.state === 'RECONCILIATION_REQUIRED'))
  );
}

export function viewOf(whole: Operation, now: number): OperationView {
  const operation = maskedOperation(whole);
  const { id, state, tool, proposal, progress, sealed } = operation;
  const outcome = outcomeOf(whole);
  const question = openQuestion(operation);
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
    next: (outcome === 'pending' && NEXT_BY_TASK[requesterTask(whole) ?? '']) || NEXT_BY_OUTCOME[outcome],
    needsAttention: needsAttention(whole),
    question: question && { by: question.by.name, text: question.text },
    detailsWanted: form && schemaOfInputs(form),
    editedBy: editors.length > 0 ? editors.map(({ name }) => name) : undefined,
    recordId: sealed?.action.shown.masked ? undefined : newRecordId(operation),
    link: progress.report?.link,
  };
}
