import { attempt, ExpressionError } from '../expression/error.ts';
import type { CallStep, Script } from '../config/plan.ts';
import type { Scope } from '../expression/scope.ts';
import { preconditionOf } from '../gateway/assess.ts';
import type { Change } from '../gateway/change.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { newOperation } from '../gateway/prepare.ts';
import { read } from '../gateway/read.ts';
import { withFacts } from '../gateway/scope.ts';
import { maskedInput, struckOf } from '../gateway/shown.ts';
import type { Facts } from '../operation/attempt.ts';
import type { Citation } from '../operation/business-rule.ts';
import type { Operation } from '../operation/operation.ts';
import type { Reason } from '../operation/reason.ts';
import { isTrouble, type ReadTool, type Trouble, type WriteTool } from '../tools/tool.ts';
import { digestOf } from '../value/digest.ts';
import type { Json, JsonObject } from '../value/json.ts';
import type { Person } from '../value/person.ts';

/** A step as an ordinary operation, in the name and the thread of its plan. */
export function stepOperation(
  plan: Operation,
  id: string,
  tool: WriteTool,
  input: JsonObject,
  words: string,
  now: number,
  citations?: readonly Citation[],
): Operation {
  const { requester, email, groups, account, place, risk, documents } = plan.proposal;
  const request = { id: plan.requestId, caseId: plan.caseId, account, place, text: words };
  const wish = {
    request,
    requester: { ...requester, email, groups, accounts: {} },
    tool,
    input,
    documents,
    advice: { risk, citations },
  };
  return { ...newOperation(wish, now), id };
}

/** The digest of what a write would rely on, on these facts or on a fresh read. */
export async function baselineOf(tool: WriteTool, scope: Scope, known?: Facts): Promise<string | Trouble> {
  const facts = known ?? (await tool.read(scope));
  if (isTrouble(facts)) return facts;
  const rendered = tool.render(withFacts(scope, facts));
  return isTrouble(rendered) ? rendered : digestOf(preconditionOf(rendered, facts));
}

export type Checked = { readonly result: Json } | { readonly reason: Reason; readonly passing?: boolean };

interface Reader {
  readonly script: Script;
  readonly tool: ReadTool;
  readonly check: CallStep['check'];
  readonly person: Person;
}

/** A read on the requester's rights, which goes into the record and must meet the step's `that`. */
export async function readStep(
  gateway: Gateway,
  change: Change,
  { script, tool, check, person }: Reader,
  input: JsonObject,
  scope: Scope,
): Promise<Checked> {
  const { reading, event } = await read(gateway, change.operation.proposal.place, person, tool, input);
  change.record(event.type, event.details, maskedInput(tool, input));
  // The reason is shown in the thread, and a target or `otherwise` may repeat what was looked up.
  const struck = (text: string): string => struckOf(struckOf(text, tool, input), script, scope.input ?? {});
  if (!('data' in reading)) {
    const { reason } = reading;
    return reason.code === 'unreadable'
      ? { ...reading, reason: { ...reason, message: struck(reason.message) } }
      : reading;
  }
  const found = { ...scope, result: reading.data };
  const message = attempt(() =>
    !check || check.that.evaluate(found) ? undefined : check.otherwise.render(found),
  );
  if (message === undefined) return { result: reading.data };
  return {
    reason: {
      code: 'check_failed',
      message: struck(message instanceof ExpressionError ? message.message : message),
    },
  };
}
