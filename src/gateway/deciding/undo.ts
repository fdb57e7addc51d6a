import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import { phrase } from '../../core/language/text.ts';
import {
  isErased,
  type Operation,
  sealedOf,
  standingUndo,
  wasAlreadyDone,
} from '../../core/operation/operation.ts';
import type { Reversal } from '../../core/operation/plan.ts';
import { undoWords } from '../../messages/wording/plans.ts';
import { readOperation } from '../../store/operations.ts';
import { hiddenTexts } from '../../tools/sensitive/inputs.ts';
import { publicTitle } from '../../tools/sensitive/masked.ts';
import { inputRepeatingSecret } from '../../tools/sensitive/repeated-secrets.ts';
import type { Gateway } from '../gateway.ts';
import { beginValidation, newOperation, type OperationRequest } from '../preparing/new-operation.ts';
import { scopeAfter } from '../scope.ts';
import { storedTool } from '../stored-tool.ts';
import { noteUndo, undoOutcomeOf } from '../undo-history.ts';
import { accountAt, type Press, type PressHandler, refusedPress, whoAndWhere } from './press.ts';

/**
 * What reverses a completed operation, by its tool as it was approved. Nothing, if that cannot be worked out, or
 * would show a sensitive input that the target has repeated.
 */
export async function reversalOf(gateway: Gateway, operation: Operation): Promise<Reversal | undefined> {
  const tool = await storedTool(gateway, operation);
  if (!tool?.undo) return undefined;
  const { undo } = tool;
  const [scope, { after }] = [scopeAfter(operation), operation.progress];
  const reverse = gateway.config.tools.get(undo.tool);
  const answers = { result: scope.result, after };
  if (reverse && inputRepeatingSecret(hiddenTexts(tool, scope.input), answers, undo.pickings, reverse))
    return undefined;
  const input = valueOrError(() => undo.input.render({ ...scope, ...(after !== undefined && { after }) }));
  return input instanceof ExpressionError ? undefined : { tool: undo.tool, input };
}

/** The request that a press of Undo stands for. It belongs to the thread of what it undoes or, without one, to the press's. */
export function undoRequest(
  operation: Operation,
  { person, place: pressedAt }: Press,
): OperationRequest['request'] {
  const asked = operation.proposal.place;
  const place = asked.platform === 'none' ? (pressedAt ?? asked) : asked;
  return {
    id: operation.requestId,
    caseId: operation.caseId,
    place,
    account: accountAt(person, place) ?? operation.proposal.account,
    text: undoWords(publicTitle(operation), operation.id),
  };
}

/**
 * Whether an operation can be undone by itself. A step is undone with its plan, and an outcome that the target has
 * contradicted is for ops.
 */
function isUndoable(operation: Operation): boolean {
  const { state, proposal, progress } = operation;
  return state === 'COMPLETED' && !wasAlreadyDone(operation) && !proposal.step && !progress.contradiction;
}

/** Whether its card has an Undo button. A plan's is among its `planChoices`. */
export function offersUndo(operation: Operation): boolean {
  return isUndoable(operation) && sealedOf(operation).action.shown.undoable && !standingUndo(operation);
}

/** Asks for the reverse in the presser's name. It is checked and approved like any other request. */
export const undo: PressHandler = async (gateway, change, press) => {
  const { operation, now } = change;
  const { person } = press;
  if (!isUndoable(operation)) return refusedPress({ code: 'too_late', operation });
  if (isErased(operation)) return refusedPress({ code: 'cannot_undo' });
  const { undoneBy } = operation.progress;
  const earlier = undoneBy === undefined ? undefined : await readOperation(gateway.db, undoneBy);
  if (earlier && undoOutcomeOf(earlier) !== 'not-done')
    return refusedPress({ code: 'already_undoing', operation: earlier });

  const reversal = await reversalOf(gateway, operation);
  const tool = reversal && gateway.config.tools.get(reversal.tool);
  if (!reversal || tool?.kind !== 'write') return refusedPress({ code: 'cannot_undo' });
  const policyRefusal = gateway.config.policy.refusalBeforeRead(tool, person);
  if (policyRefusal) return refusedPress({ code: 'not_allowed', policyRefusal });

  const wish = { request: undoRequest(operation, press), requester: person, tool, input: reversal.input };
  const asked = beginValidation(newOperation({ ...wish, undoes: operation.id }, now), now);
  noteUndo(change, asked.operation)
    .along(asked)
    .note({ undoneBy: asked.operation.id })
    .record('undo_asked', { ...whoAndWhere(press), by: asked.operation.id });
  return { kind: 'decided', text: phrase('plan.undo_asked') };
};
