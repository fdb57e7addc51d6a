import type { State } from '../operation/states.ts';
import { parseOwn } from '../value/json.ts';
import { type Database, only } from './database.ts';

/** Counting stops here, so that it takes no longer in a case that has run for years. */
const MOST_COUNTED = 1000;

export interface Exchange {
  readonly account: string;
  /** Absent on a follow-up, which nobody typed. */
  readonly text: string | undefined;
  readonly answer: string | undefined;
}

/** The latest requests that were taken up and hold all the words, each with the bot's answer, oldest first. */
export async function readConversation(
  db: Database,
  caseId: string,
  limit: number,
  words: readonly string[] = [],
): Promise<Exchange[]> {
  const rows = await db.query<{ account: string; content: string | null; answer: string }>(
    'select * from countersign.conversation($1, $2, $3, $4)',
    caseId,
    limit,
    words,
  );
  return rows.reverse().map(({ account, content, answer }) => ({
    account,
    text: content === null ? undefined : parseOwn(content),
    answer: parseOwn<string>(answer) || undefined,
  }));
}

/** Counts and nothing else, so it holds no value that could be copied into an action. */
export interface CaseSummary {
  readonly requests: number;
  readonly operations: Readonly<Partial<Record<State, number>>>;
  readonly countedUpTo: number;
}

export async function countCase(db: Database, caseId: string): Promise<CaseSummary> {
  return only(
    await db.query<CaseSummary>(
      `select $3::integer as "countedUpTo",
         (select count(*)::integer from (
            select from countersign.requests where tenant = $1 and case_id = $2 and answer is not null limit $3) r) as requests,
         (select coalesce(json_object_agg(state, count), '{}') from (
            select state, count(*) from (
              select state from countersign.operations where tenant = $1 and case_id = $2 order by id desc limit $3) o
            group by state) counted) as operations`,
      caseId,
      MOST_COUNTED,
    ),
  );
}
