import type { Operation, Proposal } from '../operation/operation.ts';
import type { Request } from '../store/cases.ts';
import type { WriteTool } from '../tools/tool.ts';
import { newId } from '../value/id.ts';
import type { JsonObject } from '../value/json.ts';
import type { Person } from '../value/person.ts';
import { askForCandidate } from './ask.ts';
import { assess } from './assess.ts';
import { Change } from './change.ts';
import type { Gateway } from './gateway.ts';
import { PREPARE_WITHIN_MS } from './limits.ts';
import type { Pass } from './pass.ts';
import { hasSensitiveInput, provisionalTitle } from './shown.ts';
import { waitOut } from './waiting.ts';

export interface Wish {
  readonly request: Pick<Request, 'id' | 'caseId' | 'account' | 'place' | 'text'>;
  readonly requester: Person;
  readonly tool: WriteTool;
  readonly input: JsonObject;
  readonly modelReason?: string | undefined;
}

async function check(gateway: Gateway, change: Change): Promise<Change> {
  const assessed = await assess(gateway, change.operation);
  if (assessed.kind === 'not-yet') return waitOut(change, assessed.fault);
  if (assessed.kind === 'no') return change.refuse(assessed.refusal);
  return askForCandidate(gateway, change, assessed);
}

export function newOperation({ request, requester, tool, input, modelReason }: Wish, now: number): Operation {
  const proposal: Proposal = {
    requester: { id: requester.id, name: requester.name },
    email: requester.email,
    groups: requester.groups,
    account: request.account,
    place: request.place,
    words: request.text,
    modelReason,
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
  await check(gateway, change);
  return change.operation.state === 'VALIDATING' ? change.tellRequester() : change;
}

/** An operation without approval is due for one of two reasons: its target may be back, or its time is up. */
export async function prepareOrExpire(pass: Pass): Promise<void> {
  const change = pass.change();
  const {
    state,
    progress: { deadline = 0 },
  } = change.operation;
  if (deadline <= change.now) change.move('expire');
  else if (state === 'VALIDATING') await check(pass.gateway, change);
  else change.set({ dueAt: deadline });
  await pass.finish(change);
}
