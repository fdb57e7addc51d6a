// Finds the operations that may wait for a requester or for ops. Their progress is encrypted, so these go by the events.
import type { Operation } from '../core/operation/operation.ts';
import { PLANS } from '../core/operation/plan.ts';
import type { Database } from './database.ts';
import { queryOperations } from './operations.ts';

/** The person's open operations that have been asked a question, have asked for details or have stopped. Oldest first. */
export function listNeedingRequester(db: Database, person: string, limit: number): Promise<Operation[]> {
  return queryOperations(
    db,
    `with open as materialized (
       select id, case_id from countersign.operations
       where tenant = $1 and requester = $2 and not countersign.has_ended(state)
         and (state = 'AWAITING_APPROVAL' or state = 'EXECUTING' and target = $4))
     select countersign.operation_json(o) as operation from countersign.operations o where id = any(array(
       select id from open intersect select countersign.operation_in(body) from countersign.events
       where case_id = any(array(select distinct case_id from open)) and kind in ('question', 'input_asked', 'plan_stopped')
       order by id limit $3))
     order by id`,
    person,
    limit,
    PLANS,
  );
}

/** The unknown outcomes, and the running plans of which ops has been alerted. Oldest first. */
export function listNeedingOps(db: Database, limit: number): Promise<Operation[]> {
  return queryOperations(
    db,
    `select countersign.operation_json(o) as operation from countersign.operations o where id = any(array(
       (select id from countersign.operations where tenant = $1 and doubted_at is not null order by id limit $2)
       union
       (select id from countersign.operations plan
        where tenant = $1 and due_at is not null and state = 'EXECUTING' and target = $3 and exists (
          select from countersign.events
          where case_id = plan.case_id and kind = 'alert' and countersign.operation_in(body) = plan.id)
        order by id limit $2)))
     order by id`,
    limit,
    PLANS,
  );
}
