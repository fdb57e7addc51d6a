import type { Operation } from '../core/operation/operation.ts';
import { PLANS } from '../core/operation/plan.ts';
import type { Person } from '../core/value/person.ts';
import { keysOfApprover } from '../policy/approvers.ts';
import type { Database } from './database.ts';
import { queryOperations } from './operations.ts';

/** The open ones, then those that have ended, each newest first. A plan stands for its steps. */
export function listRequestedBy(
  db: Database,
  person: string,
  limit: number,
  onlyOpen: boolean = false,
): Promise<Operation[]> {
  return queryOperations(
    db,
    `select countersign.operation_json(o) as operation from countersign.operations o
     where tenant = $1 and requester = $2 and (plan_id is null or target = $4) and not ($5 and countersign.has_ended(state))
     order by countersign.has_ended(state), id desc limit $3`,
    person,
    limit,
    PLANS,
    onlyOpen,
  );
}

/**
 * Those that still want a vote from one of the person's groups, oldest first. A policy has only a few sets of groups,
 * so this steps through the sets in the index, and reads no more than the first rows of each.
 */
export function listAwaiting(
  db: Database,
  person: Person,
  limit: number,
  after: string = '',
): Promise<Operation[]> {
  return queryOperations(
    db,
    `with recursive sets (wanted) as (
       (select wanted from countersign.operations where tenant = $1 and wanted is not null order by wanted limit 1)
       union all
       select (select wanted from countersign.operations where tenant = $1 and wanted > sets.wanted order by wanted limit 1)
       from sets where wanted is not null)
     select countersign.operation_json(o) as operation from countersign.operations o where id = any(array(
       select id from sets, lateral (
         -- A range, since for an equal set the planner may walk every id in order instead.
         select id from countersign.operations
         where tenant = $1 and wanted >= sets.wanted and wanted <= sets.wanted and id > $5 and $2 <> all(not_wanted)
         order by wanted, id limit $4) oldest
       where sets.wanted && $3 order by id limit $4))
     order by id`,
    person.id,
    keysOfApprover(person),
    limit,
    after,
  );
}

/** Where a page of upcoming changes ended. */
export interface UpcomingPosition {
  readonly from: number;
  readonly id: string;
}

/** The approved changes that are scheduled, soonest first. With `person`, those which they asked for or approved. */
export function listScheduled(
  db: Database,
  person: string | undefined,
  limit: number,
  after: UpcomingPosition = { from: 0, id: '' },
): Promise<Operation[]> {
  return queryOperations(
    db,
    `select countersign.operation_json(o) as operation from countersign.operations o where id = any(array(
       select id from countersign.operations
       where tenant = $1 and scheduled_for is not null and (scheduled_for, id) > (countersign.from_ms($4), $5)
         and ($2::text is null or requester = $2 or $2 = any(deciders)) is true
       order by scheduled_for, id limit $3))
     order by scheduled_for, id`,
    person,
    limit,
    after.from,
    after.id,
  );
}
