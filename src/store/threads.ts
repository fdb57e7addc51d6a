import type { Place } from '../core/value/person.ts';
import type { Database } from './database.ts';

export interface LastAnswer {
  readonly caseId: string;
  /** Empty if there is none yet, or if the case forgot it. */
  readonly answer: string;
}

/** What the bot answered to this account's latest request in the thread. Nothing, if the account has made none there. */
export async function lastAnswerTo(
  db: Database,
  { platform, channel, thread = '' }: Place,
  account: string,
): Promise<LastAnswer | undefined> {
  const [row] = await db.query<{ caseId: string; answer: string | null }>(
    `select k.id as "caseId", answer from countersign.cases k join countersign.requests on case_id = k.id
     where (k.tenant, platform, channel, thread) = ($1, $2, $3, $4) and account = $5 order by arrival desc limit 1`,
    platform,
    channel,
    thread,
    account,
  );
  return (
    row && {
      caseId: row.caseId,
      answer: row.answer === null ? '' : db.cipher.decryptJson('requests.answer', row.answer),
    }
  );
}

/** Those of these messages that were filed as requests in the case's conversation, whatever became of them, even pruning. */
export async function requestsAmong(
  db: Database,
  caseId: string,
  keys: readonly string[],
): Promise<Set<string>> {
  const rows = await db.query<{ key: string }>(
    `select key from countersign.requests where tenant = $1 and case_id = $2 and key = any($3)
     union select key from countersign.cases, unnest($3::text[]) key
     where id = $2 and exists (select from countersign.pruned_requests
       where digest = countersign.request_digest(countersign.conversation_name($1, platform, channel, thread, direct), key))`,
    caseId,
    keys,
  );
  return new Set(rows.map(({ key }) => key));
}
