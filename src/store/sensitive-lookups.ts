import type { Operation } from '../core/operation/operation.ts';
import { PLANS } from '../core/operation/plan.ts';
import type { Database } from './database.ts';
import { queryOperations } from './operations.ts';

/** As many as a turn of the model has in view. */
const LATEST_RELATIVES = 20;

/** The case's latest other operations, and those of the same request however old. A plan stands for its steps. */
export function readRelatives(db: Database, { id, caseId, requestId }: Operation): Promise<Operation[]> {
  return queryOperations(
    db,
    `with others as not materialized (
       select id, request_id from countersign.operations
       where tenant = $1 and case_id = $2 and id <> $3 and (plan_id is null or target = $5))
     select countersign.operation_json(o) as operation from countersign.operations o where id = any(array(
       (select id from others order by id desc limit $6) union select id from others where request_id = $4))`,
    caseId,
    id,
    requestId,
    PLANS,
    LATEST_RELATIVES,
  );
}

/** The requests whose words may hold a sensitive value that no operation has, as when it was mistyped. */
export async function readSensitiveRequests(
  db: Database,
  onlyCases?: readonly string[],
): Promise<Set<string>> {
  const rows = await db.query<{ request: string }>(
    `select countersign.request_in(body) as request from countersign.events
     where tenant = $1 and ($2::text[] is null or case_id = any($2))
       and (kind = 'sensitive_request' or kind = 'turn' and body::jsonb #>> '{details,command}' = 'provide')`,
    onlyCases,
  );
  return new Set(rows.map(({ request }) => request));
}
