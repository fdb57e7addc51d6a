import type { CaseEvent } from '../core/operation/event.ts';
import type { Operation } from '../core/operation/operation.ts';
import type { Seal } from './checkpoints.ts';
import { type Database, only } from './database.ts';
import type { ErasureRefusal } from './erasure.ts';
import { eventRows } from './events.ts';
import { pages } from './pages.ts';
import { readOperations } from './search.ts';

/** Few enough that a worker's other work is served in between. */
const OPERATIONS_PER_READ = 100;

/** What Postgres judges a case by. */
export interface PruningTerms {
  /** A case stays if it has an event from this time on. */
  readonly cutoff: number;
  /** How long a change is named on the card of an equal request. */
  readonly recentlyMs: number;
  /** For each running total, how long a change counts in it. */
  readonly totals: Readonly<Record<string, number>>;
  /** For each tool that an open plan has yet to use, the time since which a change could make that step a repeat. */
  readonly plannedTools: Readonly<Record<string, number>>;
  /** Nothing is removed once another config is in force. */
  readonly configDigest: string;
}

/** `compared`: open work will be compared with one of its changes. `busy`: it is in use at this moment. */
export type PruningRefusal = ErasureRefusal | 'recent' | 'rule' | 'total' | 'repeat' | 'compared' | 'busy';

interface Aged {
  readonly id: string;
  /** Whether it was made before the cutoff. */
  readonly isOld: boolean;
}

/** Ids sort by age, so reading ends at the first page that has no old row. */
async function* oldRows<Row extends Aged>(all: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  for await (const page of all) {
    const old = page.filter(({ isOld }) => isOld);
    if (old.length === 0) return;
    yield old;
  }
}

export interface OldCase extends Aged {
  readonly refusal: PruningRefusal | null;
  readonly operations: readonly string[];
  readonly seals: readonly Seal[];
}

/** The cases that were opened before the cutoff, oldest first. */
export function readOldCases(db: Database, terms: PruningTerms): AsyncGenerator<OldCase[]> {
  return oldRows(
    pages<OldCase>((last, limit) =>
      db.query(
        `select id, "isOld", refusal,
           array(select id from countersign.operations where case_id = page.id and refusal is null order by id) as operations,
           array(select json_build_object('caseId', case_id, 'seq', seq, 'hash', hash, 'checkpoint', checkpoint)
             from countersign.seals where case_id = page.id and refusal is null order by seq) as seals
         from (
           select id, created_at < countersign.from_ms($4) as "isOld", countersign.objection_to_pruning(k, $5) as refusal
           from countersign.cases k where tenant = $1 and id > $2 order by id limit $3) page
         order by id`,
        last?.id ?? '',
        limit,
        terms.cutoff,
        JSON.stringify(terms),
      ),
    ),
  );
}

/** The operations that were asked for before this time, oldest first. */
export function readOldOperationIds(db: Database, before: number): AsyncGenerator<Aged[]> {
  return oldRows(
    pages<Aged>((last, limit) =>
      db.query(
        `select id, created_at < countersign.from_ms($4) as "isOld" from countersign.operations
         where tenant = $1 and id > $2 order by id limit $3`,
        last?.id ?? '',
        limit,
        before,
      ),
    ),
  );
}

export async function* readEachOperation(db: Database, ids: readonly string[]): AsyncGenerator<Operation> {
  for (let at = 0; at < ids.length; at += OPERATIONS_PER_READ)
    yield* await readOperations(db, ids.slice(at, at + OPERATIONS_PER_READ));
}

/**
 * The cases that have changed the records of these operations, or of their steps, since `marginMs` before they were
 * asked for. Operations that an earlier release ended long ago have only a `resource_key`.
 */
export async function casesChangingSameRecords(
  db: Database,
  ids: readonly string[],
  marginMs: number,
): Promise<string[]> {
  if (ids.length === 0) return [];
  const rows = await db.query<{ id: string }>(
    `with asked as materialized (select id, case_id, created_at from countersign.operations where id = any($2)),
     own as materialized (
       select record_key, alias_key, resource_key, asked.created_at - $3::float8 * interval '1 ms' as since
       from countersign.operations o cross join unnest(array[o.id, o.plan_id]) owner join asked on asked.id = owner
       where o.case_id = any(array(select distinct case_id from asked)))
     select other.case_id as id
     from (select key, min(since) as since from own, unnest(array[record_key, alias_key]) key group by key) keys,
       countersign.on_key(key, true, since) other
     where other.tenant = $1 and countersign.took_effect(state, progress)
     union
     select case_id from (select resource_key, min(since) as since from own group by resource_key) keys
       join countersign.operations using (resource_key)
     where tenant = $1 and state = 'COMPLETED' and updated_at >= since and countersign.took_effect(state, progress)`,
    ids,
    marginMs,
  );
  return rows.map(({ id }) => id);
}

/** The keys that the checkpoints name. */
export async function readCheckpointKeys(db: Database): Promise<string[]> {
  const rows = await db.query<{ key: string }>(
    `select distinct substring(body from '"key":"([^"]*)"') as key from countersign.checkpoints where tenant = $1`,
  );
  return rows.map(({ key }) => key);
}

export interface CaseToPrune {
  readonly id: string;
  /** The last event that was checked, and the event that takes the chain's place. Absent if the case has no events. */
  readonly chain?:
    | { readonly seq: number; readonly hash: string; readonly lastAt: number; readonly event: CaseEvent }
    | undefined;
}

/** Removes the cases in one commit, and returns for each why it stays, or null. */
export async function removeCases(
  db: Database,
  cases: readonly CaseToPrune[],
  terms: PruningTerms,
): Promise<(PruningRefusal | 'lagging' | null)[]> {
  const rows = cases.map(({ id, chain }) => {
    if (!chain) return { id };
    const { event, ...head } = chain;
    return { id, ...head, events: eventRows(db, [event]).events };
  });
  return only(
    await db.query<{ refusals: (PruningRefusal | 'lagging' | null)[] }>(
      'select countersign.prune_cases($1, $2, $3) as refusals',
      JSON.stringify(rows),
      JSON.stringify(terms),
    ),
  ).refusals;
}

/** How far pruning has reached. Nothing later has been removed. */
export interface PrunedPeriod {
  readonly lastOperation: string;
  readonly lastEventAt: number;
}

/** Nothing, if no operation has been pruned. */
export async function readPrunedPeriod(db: Database): Promise<PrunedPeriod | undefined> {
  const [period] = await db.query<PrunedPeriod>(
    `select last_operation as "lastOperation", countersign.to_ms(last_event_at)::float8 as "lastEventAt"
     from countersign.pruned_periods where tenant = $1`,
  );
  return period;
}
