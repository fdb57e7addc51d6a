import { unseal } from '../core/operation/action.ts';
import type { Approval, EarlierApproval } from '../core/operation/approval.ts';
import { type Attempt, type KeptFacts, NOTHING_KEPT, type Sending } from '../core/operation/attempt.ts';
import { isErased, type Operation } from '../core/operation/operation.ts';
import { PLANS } from '../core/operation/plan.ts';
import type { State } from '../core/operation/states.ts';
import { defineCommand } from './commands.ts';
import { type Database, only } from './database.ts';
import type { Lease } from './leases.ts';

interface AttemptRow extends Omit<Attempt, 'sending' | 'outcome'> {
  readonly sending: string;
  readonly reply: string | null;
  /** The facts of its action, where that is no longer the operation's latest. */
  readonly earlierFacts: string | null;
}

/** What `countersign.operation_json` returns. */
export interface OperationRow extends Omit<
  Operation,
  'proposal' | 'progress' | 'sealed' | 'approvals' | 'earlierApprovals' | 'attempts'
> {
  readonly proposal: string;
  readonly progress: string;
  readonly action: { readonly canonical: string; readonly facts: string; readonly hash: string } | null;
  readonly approvals: Approval[] | null;
  readonly earlierApprovals: EarlierApproval[] | null;
  readonly attempts: AttemptRow[] | null;
}

export function toOperation(
  { cipher }: Database,
  { action, approvals, earlierApprovals, attempts, ...row }: OperationRow,
): Operation {
  const progress = cipher.decryptJson<Operation['progress']>('operations.progress', row.progress);
  // The text that was hashed is gone. An open operation never gets a stored hash, which anyone could have written.
  const kept = action && isErased({ state: row.state, progress }) ? { hash: action.hash } : undefined;
  const sealed = action
    ? {
        facts: cipher.decryptJson<KeptFacts>('actions.facts', action.facts),
        ...unseal(cipher.decrypt('actions.canonical', action.canonical)),
        ...kept,
      }
    : undefined;
  return {
    sealed,
    approvals: (approvals ?? []).sort((a, b) => a.givenAt - b.givenAt),
    earlierApprovals: earlierApprovals ?? undefined,
    attempts: (attempts ?? [])
      .sort((a, b) => a.number - b.number)
      .map(({ sending, reply, earlierFacts, ...attempt }) => ({
        sending: {
          // Those of its action, unless it has its own.
          facts: earlierFacts
            ? cipher.decryptJson('actions.facts', earlierFacts)
            : (sealed?.facts ?? NOTHING_KEPT),
          ...cipher.decryptJson<Omit<Sending, 'facts'>>('attempts.sending', sending),
        },
        outcome: reply === null ? undefined : cipher.decryptJson('attempts.reply', reply),
        ...attempt,
      })),
    ...row,
    proposal: cipher.decryptJson('proposals.proposal', row.proposal),
    progress,
  };
}

/** Runs a statement that selects `countersign.operation_json(…) as operation`, and returns the operations. */
export async function queryOperations(
  db: Database,
  text: string,
  ...values: unknown[]
): Promise<Operation[]> {
  const rows = await db.query<{ operation: OperationRow }>(text, ...values);
  return rows.map(({ operation }) => toOperation(db, operation));
}

const readCommand = defineCommand<object, { operation: OperationRow }>('read_operation');

export async function readOperation(db: Database, id: string): Promise<Operation | undefined> {
  const [row] = await db.run(readCommand({ subject: id }, {}));
  return row && toOperation(db, row.operation);
}

/** The other operation that has an approved one's resource. */
export interface RecordLockHolder {
  readonly id: string;
  readonly unknown: boolean;
}

/** Another operation that took effect on an approved one's record, and when. */
export interface AppliedOperation {
  readonly id: string;
  readonly at: number;
}

export interface OperationClaim {
  readonly operation: Operation;
  readonly holder: RecordLockHolder | null;
  /** Those since it was asked for of which it may be a duplicate. */
  readonly applied: readonly AppliedOperation[] | null;
}

const claimCommand = defineCommand<
  object,
  { claim: Omit<OperationClaim, 'operation'> & { operation: OperationRow } }
>('claim_operation');

/** Claims an operation for a worker. Returns nothing if it is not due or somebody else has it. */
export async function claimOperation(db: Database, lease: Lease): Promise<OperationClaim | undefined> {
  const [row] = await db.run(claimCommand(lease.subject, {}));
  return row && { ...row.claim, operation: toOperation(db, row.claim.operation) };
}

export interface OperationFilter {
  readonly caseId?: string | undefined;
  readonly states?: readonly State[] | undefined;
  readonly target?: string | undefined;
  readonly alert?: Operation['alert'] | undefined;
  /** Leaves out the steps of plans. */
  readonly requested?: true | undefined;
  /** For paging: only those older than this one. */
  readonly before?: string | undefined;
  readonly limit: number;
}

/** Newest first. */
export function listOperations(db: Database, filter: OperationFilter): Promise<Operation[]> {
  return queryOperations(
    db,
    `select countersign.operation_json(o) as operation from countersign.operations o where id = any(array(
       select id from countersign.operations
       where tenant = $1 and ($2::text is null or case_id = $2) and ($3::text[] is null or state = any($3))
         and ($4::text is null or target = $4) and ($5::text is null or alert = $5 and doubted_at is not null)
         and ($6::text is null or id < $6) and ($8::text is null or plan_id is null or target = $8)
       order by id desc limit $7))
     order by id desc`,
    filter.caseId,
    filter.states,
    filter.target,
    filter.alert,
    filter.before,
    filter.limit,
    filter.requested && PLANS,
  );
}

const OPERATIONS_PER_PAGE = 500;

export async function* eachOperation(
  db: Database,
  filter: Omit<OperationFilter, 'before' | 'limit'>,
): AsyncGenerator<Operation> {
  let before: string | undefined;
  do {
    const page = await listOperations(db, { ...filter, before, limit: OPERATIONS_PER_PAGE });
    yield* page;
    before = page[OPERATIONS_PER_PAGE - 1]?.id;
  } while (before);
}

/** Takes the target's next free turn under its rate limit, and returns how long it is until then. */
export async function takeRateTurn(db: Database, target: string, spacingMs: number): Promise<number> {
  const rows = await db.query<{ waitMs: number }>(
    `insert into countersign.target_turns as t (tenant, target, taken_until)
     values ($1, $2, countersign.in_ms($3))
     on conflict (tenant, target) do update
     set taken_until = greatest(t.taken_until, countersign.now()) + $3 * interval '1 ms'
     returning greatest(0, countersign.to_ms(taken_until) - countersign.to_ms(countersign.now()) - ceil($3)) as "waitMs"`,
    target,
    spacingMs,
  );
  return only(rows).waitMs;
}

/** Whether another operation on the same record has been sent since this one was asked for. */
export async function wasRepeated(db: Database, id: string): Promise<boolean> {
  const rows = await db.query(
    `select from countersign.operations this, unnest(array[false, true]) ended,
       countersign.on_record_of(this, ended, this.created_at) other
     where this.tenant = $1 and this.id = $2
       and exists (select from countersign.attempts where operation_id = other.id and recorded_at > this.created_at)
     limit 1`,
    id,
  );
  return rows.length > 0;
}

/** Marks an operation whose step failed before it could commit anything. The next move clears it. */
export async function markHeldUp(db: Database, id: string): Promise<void> {
  await db.query(
    `update countersign.operations set held_up_at = countersign.now()
     where tenant = $1 and id = $2 and held_up_at is null and state not in ('COMPLETED', 'FAILED')
       and due_at is not null`,
    id,
  );
}
