import type { Agent, CaseView, Desk } from '../agent/desk.ts';
import { titleOf } from '../cards/notes.ts';
import { reasonInWords } from '../cards/wording/reasons.ts';
import * as replies from '../cards/wording/replies.ts';
import { formButton, formOffer, heldBack } from '../cards/wording/request-form.ts';
import { statusInWords, statusOf } from '../cards/wording/status.ts';
import { clipped, valueInWords } from '../cards/wording/values.ts';
import { propose } from '../gateway/prepare.ts';
import { read } from '../gateway/read.ts';
import type { Operation } from '../operation/operation.ts';
import { canMove } from '../operation/states.ts';
import { readConversation } from '../store/cases.ts';
import { listOperations } from '../store/operations.ts';
import { backOff, MINUTE } from '../value/duration.ts';
import { canonicalJson, type JsonObject } from '../value/json.ts';
import type { Person } from '../value/person.ts';
import { visible } from '../value/visible-text.ts';
import { Confidences } from './confidences.ts';
import type { Reply } from './reply.ts';

const EXCHANGES_IN_VIEW = 20;
const OPERATIONS_IN_VIEW = 20;
/** Rides out a blip, and still answers within a few seconds when the model's server is dead. */
const MODEL_TRIES = 3;
/** Nobody waits longer than this for a chat answer, whatever the server asks. */
const LONGEST_MODEL_WAIT_MS = MINUTE / 2;
const ANSWER_CHARACTERS = 8000;
const STATUSES_UNDER_ANSWER = 3;

async function viewOf(
  { gateway, request, shelf }: Reply,
  person: Person,
  operations: readonly Operation[],
): Promise<CaseView> {
  const exchanges = request.hasHistory
    ? await readConversation(gateway.db, request.caseId, EXCHANGES_IN_VIEW)
    : [];
  return {
    history: exchanges.flatMap(({ account, text, answer }) => [
      { from: 'person' as const, name: gateway.directory.nameOf(request.place.platform, account), text },
      ...(answer ? [{ from: 'bot' as const, text: answer }] : []),
    ]),
    operations: operations.map((operation) => ({
      id: operation.id,
      tool: operation.tool,
      title: titleOf(operation),
      status: statusInWords(operation),
    })),
    documents: shelf.views,
    request: { name: person.name, text: request.text },
    now: new Date(gateway.db.now()),
  };
}

/** A model tends to repeat its last call. What is still waiting needs no second card, and a mere remark revives no rejection. */
function twinOf(
  { request }: Reply,
  operations: readonly Operation[],
  tool: string,
  input: JsonObject,
): Operation | undefined {
  const wanted = canonicalJson(input);
  return operations.findLast(
    (operation) =>
      operation.tool === tool &&
      canonicalJson(operation.proposal.input) === wanted &&
      (canMove(operation.state, 'cancel') ||
        (!request.addressed && operation.state !== 'FAILED' && operation.state !== 'EXPIRED')),
  );
}

function deskFor(
  reply: Reply,
  person: Person,
  operations: readonly Operation[],
  confidences: Confidences,
): Desk {
  const { gateway, request } = reply;
  return {
    tools: reply.toolsFor(person),
    async read(tool, input) {
      const { reading, event } = await read(gateway, request.place, person, tool, input);
      reply.record(event);
      if (tool.private) confidences.add('data' in reading ? reading.data : undefined);
      return 'data' in reading
        ? { data: reading.data }
        : { refusal: reasonInWords(reading.reason, tool.target.name) };
    },
    async propose(tool, input, reason) {
      const repeated = confidences.repeatedIn(tool, input);
      if (repeated.length > 0)
        return reply.confide({ ...formOffer(tool), text: heldBack(tool, repeated, valueInWords(input)) });
      const modelReason = confidences.any ? undefined : reason;
      const twin = twinOf(reply, operations, tool.name, input);
      if (twin) return reply.say(replies.alreadyAsked(twin));
      const documents = reply.shelf.sources;
      reply.proposed.push(
        await propose(gateway, { request, requester: person, tool, input, modelReason, documents }),
      );
    },
  };
}

/** The model's prose may claim anything, so the true status, by code, stands under it. */
function footnoteTo(operations: readonly Operation[]): string {
  const statuses = operations
    .slice(-STATUSES_UNDER_ANSWER)
    .map((operation) => `${titleOf(operation)}: ${statusOf(operation).label}`);
  return [replies.NOTHING_PROPOSED, ...statuses].join('\n');
}

/** One turn of the model, on a context rebuilt from the case. */
export async function consult(reply: Reply, person: Person, agent: Agent): Promise<void> {
  const {
    gateway: { db },
    request,
  } = reply;
  const operations = request.hasHistory
    ? (await listOperations(db, { caseId: request.caseId, limit: OPERATIONS_IN_VIEW })).reverse()
    : [];
  const confidences = new Confidences(request.text);
  const outcome = await agent.turn(
    await viewOf(reply, person, operations),
    deskFor(reply, person, operations, confidences),
  );
  const details = {
    ...outcome.record,
    person: person.id,
    outcome: outcome.kind === 'failed' ? outcome.failure : outcome.kind,
  };
  reply.record({ type: 'turn', details });

  if (outcome.kind === 'answered') {
    const [text, footnote] = [clipped(visible(outcome.text), ANSWER_CHARACTERS), footnoteTo(operations)];
    if (confidences.any) await reply.confide({ kind: 'note', text, footnote });
    else reply.say(text, footnote);
  }
  if (outcome.kind !== 'failed') return;
  const wait = Math.max(outcome.retryAfterMs ?? 0, backOff(request.tries, LONGEST_MODEL_WAIT_MS));
  if (outcome.passing && request.tries + 1 < MODEL_TRIES && wait <= LONGEST_MODEL_WAIT_MS)
    reply.retryAt = db.now() + wait;
  // A refusal or an error from the model's server may quote what the model was shown.
  else
    reply.offer(
      replies.modelFailure(outcome.failure, confidences.any ? undefined : outcome.detail),
      formButton(),
    );
}
