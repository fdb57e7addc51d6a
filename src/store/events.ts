import type { CaseEvent } from '../operation/event.ts';
import { digestOfText } from '../value/digest.ts';
import { newToken } from '../value/id.ts';
import { canonicalJson } from '../value/json.ts';
import type { Database } from './database.ts';

export interface StoredText {
  readonly digest: string;
  readonly salt: string;
  readonly content: string;
}

export function textDigest(salt: string, content: string): string {
  return digestOfText(salt + content);
}

/** Parts the events from their personal text, in the form that `countersign.append_events` takes. */
export function eventRows(
  tenant: string,
  events: readonly CaseEvent[],
): { events: string[]; texts: StoredText[] } {
  const texts: StoredText[] = [];
  const bodies = events.map(({ text, ...event }) => {
    if (text === undefined) return canonicalJson({ ...event, tenant });
    const [salt, content] = [newToken(), canonicalJson(text)];
    const digest = textDigest(salt, content);
    texts.push({ digest, salt, content });
    return canonicalJson({ ...event, tenant, text: digest });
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

const EVENTS_PER_PAGE = 2000;

/** The tenant's events or one case's, by case and in order, a page at a time. */
export async function* readEvents(db: Database, onlyCase?: string): AsyncGenerator<StoredEvent> {
  let last = { caseId: onlyCase ?? '', seq: 0 };
  for (;;) {
    const page = await db.query<StoredEvent>(
      `select case_id as "caseId", seq, countersign.to_ms(at)::float8 as at, body, hash,
         (select json_build_object('digest', digest, 'salt', salt, 'content', content) from countersign.texts t
          where t.case_id = e.case_id and digest = substring(body from '"text":"([0-9a-f]{64})","type"')) as text
       from countersign.events e
       where tenant = $1 and (case_id, seq) > ($2, $3) and ($4::text is null or case_id = $4)
       order by case_id, seq limit $5`,
      last.caseId,
      last.seq,
      onlyCase,
      EVENTS_PER_PAGE,
    );
    yield* page;
    const next = page[EVENTS_PER_PAGE - 1];
    if (!next) return;
    last = next;
  }
}
