import { inEnglish } from '../core/language/translate.ts';
import type { CaseEvent } from '../core/operation/event.ts';
import type { Operation } from '../core/operation/operation.ts';
import { ERASED } from '../messages/wording/audit.ts';
import type { Database } from '../store/database.ts';
import {
  type ConversationEvent,
  type DeletedRequest,
  eraseRequest,
  readConversationSince,
  readDeletedRequests,
} from '../store/deleted.ts';
import { readExtract } from '../store/documents.ts';
import { eachOperation } from '../store/operations.ts';
import { textsIn } from '../tools/sensitive/inputs.ts';
import { erasureEvent } from './erasure-event.ts';
import { signerOf } from './signing.ts';

/** In characters. A shorter value or number could appear in two texts by chance, so it does not count as a quotation. */
const SHORTEST_VALUE = 3;
/** The same for a word without digits. */
const SHORTEST_WORD = 6;
/** The commands by which a message gives an answer or a value to an existing operation. */
const COMMANDS_FOR_OPERATIONS = ['answer', 'provide'];
/** The events that record an answer of the bot. */
const BOT_ANSWER_EVENTS = ['answer', 'private_answer'];

/** Whether the operation came of the request, or later took a file or a value that its own request does not give. */
function restsOn({ requestId, proposal }: Operation, deleted: DeletedRequest, words: string): boolean {
  if (deleted.requests.includes(requestId)) return true;
  if (proposal.documents?.some(({ digest }) => deleted.files.some((file) => file.digest === digest)))
    return true;
  const [said, own] = [words.toLowerCase(), inEnglish(proposal.words).toLowerCase()];
  return textsIn(proposal.input)
    .map((value) => value.toLowerCase())
    .some((value) => value.length >= SHORTEST_VALUE && said.includes(value) && !own.includes(value));
}

async function isNeeded(
  db: Database,
  deleted: DeletedRequest,
  own: readonly ConversationEvent[],
  words: string,
): Promise<boolean> {
  if (own.some(({ command }) => COMMANDS_FOR_OPERATIONS.includes(command ?? ''))) return true;
  for await (const operation of eachOperation(db, { caseId: deleted.caseId })) {
    const mayHaveSeenIt = operation.createdAt >= deleted.receivedAt || operation.requestId === deleted.id;
    if (mayHaveSeenIt && restsOn(operation, deleted, words)) return true;
  }
  return false;
}

function distinctiveWords(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => word.length >= (/\d/.test(word) ? SHORTEST_VALUE : SHORTEST_WORD));
}

/** The bot's answers to other requests that repeat a word which nobody has written again since. */
function answersQuoting(said: string, others: readonly ConversationEvent[]): ConversationEvent[] {
  const quoted = new Set(distinctiveWords(said));
  const answers: ConversationEvent[] = [];
  for (const event of others) {
    const words = distinctiveWords(event.words);
    if (event.type === 'request') for (const word of words) quoted.delete(word);
    else if (event.type !== 'documents' && words.some((word) => quoted.has(word))) answers.push(event);
  }
  return answers;
}

/**
 * What later turns recorded of the message: the answers that quote it or its files, and the lists that name its files.
 * A message that the model only read in the thread was never stored, so every answer of a turn that read it counts.
 */
function laterTraces(
  deleted: DeletedRequest,
  said: string,
  others: readonly ConversationEvent[],
): ConversationEvent[] {
  const answers = others.filter(
    ({ type, request }) => BOT_ANSWER_EVENTS.includes(type) && deleted.readBy.includes(request),
  );
  const lists = others.filter(
    (event) => event.type === 'documents' && deleted.files.some(({ digest }) => event.words.includes(digest)),
  );
  return [...new Set([...answers, ...answersQuoting(said, others), ...lists])];
}

/**
 * Erases each request whose message was deleted in the chat, unless an operation rests on it. The reads that it led to stay
 * on the record, so that nobody can hide what they looked at. Each request is one commit, so it is safe to run again.
 */
export async function eraseDeletedMessages(db: Database, key: string): Promise<void> {
  for (const deleted of await readDeletedRequests(db)) {
    const conversation = await readConversationSince(db, deleted);
    const own = conversation.filter(({ request }) => deleted.requests.includes(request));
    const others = conversation.filter((event) => !own.includes(event));
    const extracts = await Promise.all(deleted.files.map((file) => readExtract(db, deleted.caseId, file)));
    const words = [
      own.find(({ type }) => type === 'request')?.words,
      ...extracts.map((one) => one?.text),
    ].join('\n');
    const kept = await isNeeded(db, deleted, own, words);
    const digests = kept
      ? []
      : [...own, ...laterTraces(deleted, words, others)].flatMap(({ digest }) => digest ?? []);

    const events: CaseEvent[] = [{ type: 'message_deleted', request: deleted.id, details: { kept } }];
    if (digests.length > 0)
      events.push(
        erasureEvent(signerOf(key, db.tenant), deleted.caseId, { reason: 'deleted', texts: digests }),
      );
    await eraseRequest(db, deleted, { kept, digests, events, blank: ERASED });
  }
}
