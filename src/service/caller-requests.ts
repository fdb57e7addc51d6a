// What a caller asks for: a write or a plan, which becomes an operation at once, or a read.
import type { ToolOrPlan } from '../config/config.ts';
import type { Text } from '../core/language/text.ts';
import type { CaseEvent } from '../core/operation/event.ts';
import { isErased, type Operation } from '../core/operation/operation.ts';
import type { Reason } from '../core/operation/reason.ts';
import type { Caller } from '../core/value/caller.ts';
import { newId } from '../core/value/id.ts';
import { canonicalJson, type Json, type JsonObject } from '../core/value/json.ts';
import { NOWHERE, type Person } from '../core/value/person.ts';
import {
  beginValidation,
  type Gateway,
  newOperation,
  type OperationRequest,
  read,
} from '../gateway/index.ts';
import { type CallerRequest, earlierOperationId, storeCallerRequest } from '../store/callers.ts';
import { commit } from '../store/commit.ts';
import { readOperation } from '../store/operations.ts';
import { isOfferedTo } from './tools.ts';

/** A listed caller, or a person whose own agent is asking. */
export type CallingRequester = Person & { readonly caller: Caller };

export interface CallerWish {
  readonly tool: string;
  readonly input: JsonObject;
  /** Why it asks. Approvers read this on the card. */
  readonly reason?: string | undefined;
  readonly key?: string | undefined;
}

export type CallerRefusal =
  /** The tool does not exist, or the caller may not have it. It is not told which. */
  | { readonly code: 'tool_not_offered' | 'not_a_write' | 'not_a_read'; readonly tool: string }
  | { readonly code: 'invalid_input'; readonly problems: readonly Text[] }
  | { readonly code: 'key_reused' | 'key_pruned'; readonly id: string }
  | { readonly code: 'over_limit'; readonly until: number }
  | {
      readonly code: 'read_refused';
      readonly reason: Reason;
      readonly passing: boolean;
      readonly tool: ToolOrPlan;
    };

export interface AskedOperation {
  readonly operation: Operation;
  /** Set where no new operation was made: the key was known, or an equal request was still open. */
  readonly joined?: 'key' | 'equal' | undefined;
}

type Refused = { readonly refusal: CallerRefusal };

function checkedTool(
  gateway: Gateway,
  person: Person,
  { tool: name, input }: CallerWish,
): ToolOrPlan | Refused {
  const tool = gateway.config.tools.get(name) ?? gateway.config.plans.get(name);
  if (!tool || !isOfferedTo(gateway, person, tool))
    return { refusal: { code: 'tool_not_offered', tool: name } };
  const validated = tool.validate(input);
  return 'problems' in validated ? { refusal: { code: 'invalid_input', ...validated } } : tool;
}

interface NewCallerRequest {
  readonly request: OperationRequest['request'];
  readonly counted: CallerRequest;
  readonly event: CaseEvent;
}

/** Each request is a case of its own. */
function newRequest(
  { config }: Gateway,
  { id: account, caller }: CallingRequester,
  text: string,
): NewCallerRequest {
  const entry = caller.kind === 'listed' ? config.callers.get(caller.key) : undefined;
  const id = newId('req');
  const place = { ...NOWHERE, channel: (entry ?? config.personalAgents)?.channel ?? '' };
  const details = {
    platform: 'api',
    account,
    caller: caller.kind,
    token: caller.kind === 'personal' ? caller.token : undefined,
  };
  return {
    request: { id, caseId: newId('case'), account, place, text },
    counted: { requestId: id, account, limit: entry?.requestLimit ?? config.requestLimit },
    event: { type: 'request', request: id, details, text },
  };
}

function asksFor({ tool, input }: Pick<CallerWish, 'tool' | 'input'>): string {
  return canonicalJson([tool, input]);
}

async function earlierOperation(
  { db }: Gateway,
  id: string,
  wish: CallerWish,
): Promise<AskedOperation | Refused> {
  const operation = await readOperation(db, id);
  if (!operation) return { refusal: { code: 'key_pruned', id } };
  const isSame = isErased(operation)
    ? operation.tool === wish.tool
    : asksFor({ tool: operation.tool, input: operation.proposal.input }) === asksFor(wish);
  if (!isSame) return { refusal: { code: 'key_reused', id } };
  return { operation, joined: wish.key === undefined ? 'equal' : 'key' };
}

/** Returns once the operation is committed. A worker then checks it like any other. */
export async function askAsCaller(
  gateway: Gateway,
  requester: CallingRequester,
  wish: CallerWish,
): Promise<AskedOperation | Refused> {
  const { db } = gateway;
  const { input, key, reason = '' } = wish;
  const tool = checkedTool(gateway, requester, wish);
  if ('refusal' in tool) {
    // A retry must learn what became of its first try, even if the config has changed in between.
    const earlier = await earlierOperationId(db, { account: requester.id, key, asksFor: asksFor(wish) });
    return earlier ? earlierOperation(gateway, earlier, wish) : tool;
  }
  if (tool.kind === 'read') return { refusal: { code: 'not_a_write', tool: tool.name } };

  const now = db.now();
  const { request, counted, event } = newRequest(gateway, requester, reason);
  const change = beginValidation(newOperation({ request, requester, tool, input }, now), now, tool.version);
  change.events.unshift(event);
  const notStored = await storeCallerRequest(
    db,
    { ...counted, key, asksFor: asksFor(wish) },
    change.toCommit(),
  );
  if (!notStored) return { operation: change.operation };
  return 'earlier' in notStored
    ? earlierOperation(gateway, notStored.earlier, wish)
    : { refusal: { code: 'over_limit', until: notStored.limitedUntil } };
}

/** The fields that the tool exposes. They are handed over only once the read is on the record. */
export async function readAsCaller(
  gateway: Gateway,
  requester: CallingRequester,
  wish: Pick<CallerWish, 'tool' | 'input'>,
): Promise<{ readonly data: Json } | Refused> {
  const { db } = gateway;
  const tool = checkedTool(gateway, requester, wish);
  if ('refusal' in tool) return tool;
  if (tool.kind !== 'read') return { refusal: { code: 'not_a_read', tool: tool.name } };

  const { request, counted, event } = newRequest(gateway, requester, tool.name);
  const record = { caseId: request.caseId, operations: [], messages: [] };
  const notStored = await storeCallerRequest(db, counted, { ...record, events: [event] });
  if (notStored && 'limitedUntil' in notStored)
    return { refusal: { code: 'over_limit', until: notStored.limitedUntil } };
  const { reading, event: done } = await read(gateway, request.place, requester, tool, wish.input);
  await commit(db, { ...record, events: [{ ...done, request: request.id }] });
  return 'data' in reading
    ? { data: reading.data }
    : { refusal: { code: 'read_refused', reason: reading.reason, passing: reading.passing ?? false, tool } };
}
