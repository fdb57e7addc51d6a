import type { Advice, Operation, Proposal } from '../operation/operation.ts';
import type { Request } from '../store/cases.ts';
import type { WriteTool } from '../tools/tool.ts';
import type { Source } from '../value/document.ts';
import { newId } from '../value/id.ts';
import type { JsonObject } from '../value/json.ts';
import type { Person } from '../value/person.ts';
import { askForCandidate } from './ask.ts';
import { assess } from './assess.ts';
import { Change } from './change.ts';
import type { Gateway } from './gateway.ts';
import { haltOf } from './holds.ts';
import { PREPARE_WITHIN_MS } from './limits.ts';
import { hasSensitiveInput, provisionalTitle } from './shown.ts';
import { waitOut } from './waiting.ts';

export interface Wish {
  readonly request: Pick<Request, 'id' | 'caseId' | 'account' | 'place' | 'text'>;
  readonly requester: Person;
  readonly tool: WriteTool;
  readonly input: JsonObject;
  readonly modelReason?: string | undefined;
  readonly advice?: Advice | undefined;
  readonly documents?: readonly Source[] | undefined;
}

/** Takes an operation that is VALIDATING to its card, to a refusal, or to another try later. */
export async function check(gateway: Gateway, change: Change): Promise<Change> {
  const halt = haltOf(gateway, change.operation);
  if (halt) return change.refuse(halt);
  const assessed = await assess(gateway, change.operation);
  if (assessed.kind === 'no') return change.refuse(assessed.refusal);
  if (assessed.kind === 'not-yet') waitOut(change, assessed.fault);
  else await askForCandidate(gateway, change, assessed);
  const firstWait = change.operation.state === 'VALIDATING' && change.before.progress.reason === undefined;
  return firstWait ? change.tellRequester() : change;
}

export function newOperation(
  { request, requester, tool, input, modelReason, documents, advice }: Wish,
  now: number,
): Operation {
  const proposal: Proposal = {
    ...advice,
    requester: { id: requester.id, name: requester.name },
    email: requester.email,
    groups: requester.groups,
    account: request.account,
    place: request.place,
    words: request.text,
    modelReason,
    documents: documents?.length ? documents : undefined,
    input,
    sensitive: hasSensitiveInput(tool),
    title: provisionalTitle(tool, input),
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

/** Makes an operation and takes it as far as it can go. The caller commits it, with the turn that it came from. */
export async function propose(gateway: Gateway, wish: Wish): Promise<Change> {
  const { tool, requester } = wish;
  const now = gateway.db.now();
  const change = new Change(newOperation(wish, now), now).move('validate', undefined, {
    tool: tool.name,
    requester: requester.id,
  });
  // Only a stored operation can reserve its place in a running total, so a worker makes its checks a moment later.
  return gateway.config.history.has(tool.name) ? change : check(gateway, change);
}
