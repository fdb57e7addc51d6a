import type { CaseEvent } from '../core/operation/event.ts';
import { newId } from '../core/value/id.ts';
import { parseOwn } from '../core/value/json.ts';
import type { Place } from '../core/value/person.ts';
import type { Database, Work } from './database.ts';
import type { ExtractKey } from './documents.ts';
import { eventRows } from './events.ts';

/** For one round. The rest waits for the next. */
const MOST_ERASED_AT_ONCE = 100;

/** Once this returns, no turn that has the message in view can commit or call a model again. */
export async function forgetMessage(
  db: Database,
  { place, key, addressed }: { place: Place; key: string; addressed: boolean },
): Promise<void> {
  const { platform, channel, thread = '', direct } = place;
  const message = {
    platform,
    channel,
    thread,
    direct,
    key,
    addressed,
    id: newId('req'),
    newCaseId: newId('case'),
  };
  const rows = await db.query<{ work: Work }>(
    'select countersign.forget_message($1, $2) as work',
    JSON.stringify(message),
  );
  for (const { work } of rows) db.wake(work);
}

/** A request whose message was deleted, and which has not been erased yet. */
export interface DeletedRequest {
  readonly caseId: string;
  readonly key: string;
  readonly id: string;
  readonly receivedAt: number;
  /** Its own id, and those of its follow-ups. */
  readonly requests: readonly string[];
  /** The requests whose turns read it as part of the thread. Then it was no request, and its words were never stored. */
  readonly readBy: readonly string[];
  /** Those of its files that were read. */
  readonly files: readonly ExtractKey[];
}

export function readDeletedRequests(db: Database): Promise<DeletedRequest[]> {
  return db.query(
    `select case_id as "caseId", key, id, countersign.to_ms(received_at)::float8 as "receivedAt",
       id || array(select id from countersign.requests where case_id = r.case_id and origin = r.key) as requests,
       array(select json_build_object('digest', digest, 'extractor', extractor) from countersign.documents
         where case_id = r.case_id and digest is not null and coalesce(thread_key = r.key, request_id = r.id)) as files,
       array(select countersign.request_in(body) from countersign.events where case_id = r.case_id
         and kind = 'thread' and strpos(body, to_json(r.key)::text) > 0) as "readBy"
     from countersign.requests r where tenant = $1 and erasure_due limit $2`,
    MOST_ERASED_AT_ONCE,
  );
}

/** What a person or the bot said in a case, or what a turn made of it. */
export interface ConversationEvent {
  readonly type: 'request' | 'answer' | 'private_answer' | 'documents' | 'turn';
  readonly request: string;
  /** What a turn took its request for. */
  readonly command: string | null;
  /** Null where the event has no text, or no longer. */
  readonly digest: string | null;
  /** Its text, as JSON where that is not words. */
  readonly words: string;
}

/** The case's conversation from this request on. */
export async function readConversationSince(
  db: Database,
  { caseId, receivedAt }: DeletedRequest,
): Promise<ConversationEvent[]> {
  const rows = await db.query<Omit<ConversationEvent, 'words'> & { content: string | null }>(
    `select b ->> 'type' as type, b ->> 'request' as request, b #>> '{details,command}' as command, digest, content
     from countersign.events e cross join lateral countersign.readable(body) b
       left join countersign.texts t on t.case_id = e.case_id and digest = b ->> 'text'
     where e.tenant = $1 and e.case_id = $2 and at >= countersign.from_ms($3)
       and b ->> 'type' in ('request', 'answer', 'private_answer', 'documents', 'turn') order by seq`,
    caseId,
    receivedAt,
  );
  return rows.map(({ content, ...event }) => {
    const json = content === null ? '""' : db.cipher.decrypt('texts.content', content);
    const text = parseOwn<unknown>(json);
    return { ...event, words: typeof text === 'string' ? text : json };
  });
}

/** Appends the events and, unless the request is `kept`, erases it with the texts that have these digests. */
export async function eraseRequest(
  db: Database,
  { caseId, key, id, requests }: DeletedRequest,
  erasure: { kept: boolean; digests: readonly string[]; events: readonly CaseEvent[]; blank: string },
): Promise<void> {
  const argument = { ...erasure, key, id, requests, ...eventRows(db, erasure.events) };
  await db.query('select countersign.erase_request($1, $2, $3)', caseId, JSON.stringify(argument));
}
