import type { CallStep, CompiledPlan } from '../../config/plan.ts';
import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import type { Scope } from '../../core/expression/scope.ts';
import type { Text } from '../../core/language/text.ts';
import type { Advice, Operation } from '../../core/operation/operation.ts';
import type { Reason } from '../../core/operation/reason.ts';
import type { Json, JsonObject } from '../../core/value/json.ts';
import type { Person } from '../../core/value/person.ts';
import { sensitiveNames, sensitiveTexts } from '../../tools/sensitive/inputs.ts';
import { Redactor } from '../../tools/sensitive/redactor.ts';
import { maskedScope } from '../../tools/sensitive/scope.ts';
import type { ReadTool, WriteTool } from '../../tools/tool.ts';
import type { Gateway } from '../gateway.ts';
import type { OperationChange } from '../operation-change.ts';
import { newOperation } from '../preparing/new-operation.ts';
import { read } from '../read.ts';
import type { Position } from './compiled-plan.ts';
import { hiddenIn } from './sensitive-inputs.ts';

/** A step as an ordinary operation, in the name and the thread of its plan. */
export function stepOperation(
  plan: Operation,
  { id, step, item }: Position & { readonly id: string },
  tool: WriteTool,
  input: JsonObject,
  words: Text,
  now: number,
  { citations, sources }: Pick<Advice, 'citations' | 'sources'>,
): Operation {
  const { requester, email, groups, caller, account, place, risk, documents } = plan.proposal;
  const request = { id: plan.requestId, caseId: plan.caseId, account, place, text: words };
  const operationRequest = {
    request,
    requester: { ...requester, email, groups, caller, accounts: {} },
    tool,
    input,
    documents,
    undoes: plan.proposal.plan?.undoes?.steps[step]?.items[item]?.undoes,
    advice: { risk, citations, sources },
  };
  return { ...newOperation(operationRequest, now), id };
}

export type ReadStepResult =
  { readonly result: Json } | { readonly reason: Reason; readonly passing?: boolean };

interface Reader {
  readonly compiled: CompiledPlan;
  readonly tool: ReadTool;
  readonly check: CallStep['check'];
  readonly person: Person;
}

/** A read on the requester's rights, which goes into the record and must meet the step's `that`. */
export async function readStep(
  gateway: Gateway,
  change: OperationChange,
  { compiled, tool, check, person }: Reader,
  input: JsonObject,
  scope: Scope,
): Promise<ReadStepResult> {
  const strict: ReadTool = { ...tool, read: (known, alsoUsed) => tool.readForWrite(known, alsoUsed) };
  const { reading, event } = await read(
    gateway,
    change.operation.proposal.place,
    person,
    strict,
    input,
    compiled.name,
  );
  change.record(event.type, event.details, event.text);
  // The reason is shown in the thread, and a target or `otherwise` may repeat what was looked up.
  const values = [...sensitiveTexts(tool, input), ...hiddenIn(compiled, scope)];
  const struck = (text: Text): Text => new Redactor(values).words(text);
  if (!('data' in reading)) {
    const { reason } = reading;
    return reason.code === 'unreadable'
      ? { ...reading, reason: { ...reason, message: struck(reason.message) } }
      : reading;
  }
  const found = { ...scope, result: reading.data };
  const message = valueOrError(() =>
    !check || check.that.evaluate(found)
      ? undefined
      : check.otherwise.render(maskedScope(found, sensitiveNames(compiled), values)),
  );
  if (message === undefined) return { result: reading.data };
  return {
    reason: {
      code: 'check_failed',
      message: struck(message instanceof ExpressionError ? message.message : message),
    },
  };
}
