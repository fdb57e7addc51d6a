import type { CaseEvent } from '../core/operation/event.ts';
import { digestOfText } from '../core/value/digest.ts';
import { newToken } from '../core/value/id.ts';
import { canonicalJson } from '../core/value/json.ts';
import { type Database, only } from './database.ts';
import { pages } from './pages.ts';

export interface StoredText {
  readonly digest: string;
  readonly salt: string;
  readonly content: string;
}

export function textDigest(salt: string, content: string): string {
  return digestOfText(salt + content);
}

/** Events apart from their personal text, as `countersign.extend_chains` takes them. */
export interface EventRows {
  readonly events: string[];
  readonly texts: StoredText[];
}
export function eventRows(
  { tenant, cipher }: Pick<Database, 'tenant' | 'cipher'>,
  events: readonly CaseEvent[],
): EventRows {
  const texts: StoredText[] = [];
  const bodies = events.map(({ text, ...event }) => {
    if (text === undefined) return canonicalJson({ tenant, ...event });
    const [salt, content] = [newToken(), canonicalJson(text)];
    const digest = textDigest(salt, content);
    texts.push({
      digest,
      salt: cipher.encrypt('texts.salt', salt),
      content: cipher.encrypt('texts.content', content),
    });
    return canonicalJson({ tenant, text: digest, ...event });
  });
  return { events: bodies, texts };
}

export interface StoredEvent {
  readonly caseId: string;
  readonly seq: number;
  readonly at: number;
  readonly body: string;
  readonly hash: string;
  /** Null where the event has no personal text, or no longer. */
  readonly text: StoredText | null;
}

/** Narrows a case to one operation's own events, and those of the request that it came from. */
interface About {
  readonly id: string;
  readonly requestId: string;
}

function withDecryptedText({ cipher }: Database, event: StoredEvent): StoredEvent {
  if (!event.text) return event;
  const salt = cipher.decryptUnlessDamaged('texts.salt', event.text.salt);
  const content = cipher.decryptUnlessDamaged('texts.content', event.text.content);
  return { ...event, text: { ...event.text, salt, content } };
}

/** The tenant's events or one case's, by case and in order. Texts are read only where they are wanted. */
export function readEventPages(
  db: Database,
  withText: boolean,
  onlyCase?: string,
  about?: About,
): AsyncGenerator<StoredEvent[]> {
  return pages<StoredEvent>(async (last, limit) => {
    const events = await db.query<StoredEvent>(
      `select case_id as "caseId", seq, countersign.to_ms(at)::float8 as at, body, hash,
         case when $6 and strpos(body, '"text":"') > 0 then (
           select json_build_object('digest', digest, 'salt', salt, 'content', content) from countersign.texts t
           where t.case_id = e.case_id and digest = substring(body from '"text":"([0-9a-f]{64})","type"')) end as text
       from countersign.events e
       where tenant = $1 and (case_id, seq) > ($2, $3::bigint) and ($4::text is null or case_id = $4)
         and ($7::text is null or coalesce(countersign.operation_in(body) = $7, countersign.request_in(body) = $8))
       order by case_id, seq limit $5`,
      last?.caseId ?? onlyCase ?? '',
      last?.seq ?? Number.MIN_SAFE_INTEGER,
      onlyCase,
      limit,
      withText,
      about?.id,
      about?.requestId,
    );
    return events.map((event) => withDecryptedText(db, event));
  });
}

export async function* readEvents(
  db: Database,
  onlyCase?: string,
  about?: About,
): AsyncGenerator<StoredEvent> {
  for await (const page of readEventPages(db, true, onlyCase, about)) yield* page;
}

/** The events of one chain that placed or lifted a hold, newest first. Suspensions are left out unless they are wanted. */
export async function readHoldEvents(
  db: Database,
  caseId: string,
  { before, limit, withSuspensions }: { before: number | undefined; limit: number; withSuspensions: boolean },
): Promise<StoredEvent[]> {
  const events = await db.query<StoredEvent>(
    `select case_id as "caseId", seq, countersign.to_ms(at)::float8 as at, body, hash, (
         select json_build_object('digest', digest, 'salt', salt, 'content', content) from countersign.texts t
         where t.case_id = e.case_id and digest = substring(body from '"text":"([0-9a-f]{64})","type"')) as text
     from countersign.events e
     where tenant = $1 and case_id = $2 and kind in ('hold_placed', 'hold_lifted') and ($3::bigint is null or seq < $3)
       and ($4 or strpos(body, '"kind":"person"') = 0)
     order by seq desc limit $5`,
    caseId,
    before,
    withSuspensions,
    limit,
  );
  return events.map((event) => withDecryptedText(db, event));
}

/** The planner's figure, which is good enough for a progress bar and costs no scan. */
export async function estimateEvents(db: Database): Promise<number> {
  const rows = await db.query<{ 'QUERY PLAN': [{ Plan: { 'Plan Rows': number } }] }>(
    'explain (format json) select from countersign.events where tenant = $1',
  );
  return only(rows)['QUERY PLAN'][0].Plan['Plan Rows'];
}
