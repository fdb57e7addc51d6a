import type { Plan } from '../../config/plan.ts';
import type { Text } from '../../core/language/text.ts';
import type { Advice, Operation, Proposal } from '../../core/operation/operation.ts';
import type { SourceDocument } from '../../core/value/document.ts';
import { newId } from '../../core/value/id.ts';
import type { JsonObject } from '../../core/value/json.ts';
import type { Person } from '../../core/value/person.ts';
import type { StoredRequest } from '../../store/cases.ts';
import { hasSensitiveInput, sensitiveNames } from '../../tools/sensitive/inputs.ts';
import type { WriteTool } from '../../tools/tool.ts';
import { PREPARE_WITHIN_MS } from '../limits.ts';
import { OperationChange } from '../operation-change.ts';
import { provisionalTitle } from './shown.ts';

export interface OperationRequest {
  readonly request: Pick<StoredRequest, 'id' | 'caseId' | 'account' | 'place'> & {
    readonly text: Text;
    readonly receivedAt?: number;
  };
  readonly requester: Person;
  readonly tool: WriteTool | Plan;
  readonly input: JsonObject;
  readonly modelReason?: string | undefined;
  readonly undoes?: string | undefined;
  readonly advice?: Advice | undefined;
  readonly documents?: readonly SourceDocument[] | undefined;
}

export function newOperation(
  { request, requester, tool, input, modelReason, documents, advice, undoes }: OperationRequest,
  now: number,
): Operation {
  const proposal: Proposal = {
    ...advice,
    requester: { id: requester.id, name: requester.name },
    email: requester.email,
    groups: requester.groups,
    caller: requester.caller,
    account: request.account,
    place: request.place,
    words: request.text,
    modelReason,
    documents: documents?.length ? documents : undefined,
    input,
    sensitive: hasSensitiveInput(tool),
    sensitiveInputs: hasSensitiveInput(tool) ? sensitiveNames(tool) : undefined,
    title: provisionalTitle(tool, input),
    undoes,
    plan: tool.kind === 'plan' ? {} : undefined,
  };
  return {
    id: newId('op'),
    caseId: request.caseId,
    requestId: request.id,
    tool: tool.name,
    target: tool.target.name,
    state: 'CREATED',
    version: 0,
    createdAt: now,
    proposal,
    progress: { deadline: now + PREPARE_WITHIN_MS },
    sealed: undefined,
    approvals: [],
    attempts: [],
    resourceKey: null,
    dueAt: now,
    doubtedAt: null,
    heldUpAt: null,
    alert: null,
  };
}

/** The first change of a new operation. Committed as it is, it leaves the checks to a worker. */
export function beginValidation(operation: Operation, now: number, toolVersion?: string): OperationChange {
  const { tool, proposal } = operation;
  return new OperationChange(operation, now).move('validate', undefined, {
    tool,
    toolVersion,
    requester: proposal.requester.id,
    plan: proposal.step?.plan,
  });
}
