import type { Approval } from '../core/operation/approval.ts';
import type { Attempt, OutcomeKind, WriteOutcome } from '../core/operation/attempt.ts';
import { type Citation, standing } from '../core/operation/business-rule.ts';
import { isLookOnly } from '../core/operation/evidence.ts';
import { type FollowUpCause, followUpCauseOf, MOST_FOLLOW_UPS } from '../core/operation/follow-up.ts';
import { type Operation, sealedOf } from '../core/operation/operation.ts';
import { followerOf } from '../core/operation/plan-state.ts';
import { awaitedBy } from '../core/operation/plan.ts';
import { type RecordKeys, recordKeysOf } from '../core/operation/record.ts';
import { upcomingWindow } from '../core/operation/scheduling.ts';
import { isUnderWay } from '../core/operation/states.ts';
import { newId } from '../core/value/id.ts';
import { storedJson } from '../core/value/json.ts';
import { waitingIndexOf } from '../policy/approvers.ts';
import type { Database } from './database.ts';
import type { Lease } from './leases.ts';
import { changedWords } from './search-words.ts';

export interface AttemptReply {
  readonly attempt: number;
  readonly outcome: WriteOutcome;
}

/** One operation's next version. It is written only if the stored one is still `before`. */
export interface OperationWrite {
  readonly before: Operation;
  readonly after: Operation;
  /** The worker's lease, which must still stand. Anyone else's commit ends whatever lease there is. */
  readonly lease?: Lease | undefined;
  /** The worker goes on to the next step under the same lease. */
  readonly goesOn?: boolean | undefined;
  /** The commit is refused from this time on. */
  readonly validUntil?: number | undefined;
  readonly approval?: Approval | undefined;
  readonly attempt?:
    (Pick<Attempt, 'number' | 'key' | 'sending'> & { readonly sendWithinMs: number }) | undefined;
  readonly reply?: AttemptReply | undefined;
  /** How long its cards may wait before they are redrawn. Absent if they need not be. */
  readonly redrawWithinMs?: number | undefined;
}

export interface ReplyRow {
  readonly number: number;
  readonly outcome: OutcomeKind;
  readonly text: string;
}

/** What ties a plan and its steps together. */
interface PlanRow {
  readonly partOf: string | undefined;
  readonly awaits: ReturnType<typeof awaitedBy> | undefined;
  readonly withdrawn: true | undefined;
}

/** An operation's next version as the SQL function `write_operations` and its neighbours read it. A part that is absent stays as it is stored. */
export interface OperationWriteRow
  extends
    Pick<
      Operation,
      'id' | 'caseId' | 'target' | 'state' | 'resourceKey' | 'dueAt' | 'doubtedAt' | 'heldUpAt' | 'alert'
    >,
    Pick<OperationWrite, 'validUntil' | 'approval'> {
  /** The version that must still be stored. */
  readonly version: number;
  readonly revision: number | undefined;
  readonly progress: string;
  readonly keys: RecordKeys | undefined;
  readonly words: string | undefined;
  /** Who approves or rejects it with this change, and when. */
  readonly decision: { by: string; at: number } | undefined;
  /** The hash of the plan's action, where this change lets a step rest on its approvals. */
  readonly underPlan: string | undefined;
  readonly scheduledFor: number | undefined;
  readonly holdsResource: boolean;
  readonly lookOnly: boolean;
  readonly wanted: string[] | undefined;
  readonly notWanted: string[] | undefined;
  /** Set when the operation is stored for the first time. */
  readonly first: { requestId: string; tool: string; requester: string; proposal: string } | undefined;
  readonly lease: string | undefined;
  readonly keepLeaseMs: number | undefined;
  readonly action: { hash: string; canonical: string; facts: string } | undefined;
  /** The business rules that must still be as they were cited. */
  readonly cites: Pick<Citation, 'id' | 'edition'>[] | undefined;
  readonly followUp: (FollowUpCause & { id: string; origin: string | undefined; most: number }) | undefined;
  readonly attempt: { number: number; key: string; sending: string; sendWithinMs: number } | undefined;
  readonly reply: ReplyRow | undefined;
  readonly plan: PlanRow | undefined;
  /** In how many milliseconds its cards are to be redrawn. */
  readonly redraw: number | undefined;
  readonly wake: true | undefined;
  readonly freedResource: string | undefined;
}

export function replyRow({ cipher }: Database, { attempt, outcome }: AttemptReply): ReplyRow {
  return { number: attempt, outcome: outcome.kind, text: cipher.encryptJson('attempts.reply', outcome) };
}

/** The record has seldom changed since the action was made, and then the action's facts stand for the attempt's. */
function attemptRow(
  { cipher }: Database,
  attempt: NonNullable<OperationWrite['attempt']>,
  operation: Operation,
): OperationWriteRow['attempt'] {
  const { facts, ...withoutFacts } = attempt.sending;
  const isUnchanged = storedJson(facts) === storedJson(sealedOf(operation).facts);
  const sending = cipher.encryptJson('attempts.sending', isUnchanged ? withoutFacts : attempt.sending);
  return { ...attempt, sending };
}

function wantsResource({ state }: Operation): boolean {
  return state === 'APPROVED' || isUnderWay(state);
}

/**
 * What a change to an operation writes about its plan. A step that goes on at once is news to its plan only when it
 * stops. A write follows its undo in the same way, but the undo is not stored as a part of it.
 */
function planRow({ before, after, goesOn }: OperationWrite): PlanRow | undefined {
  const { run, undos = [] } = after.progress;
  const follower = followerOf(after) ?? (before.version > 0 ? after.proposal.undoes : undefined);
  const partOf = goesOn ? undefined : follower;
  const undo = undos.find(({ outcome }) => outcome === 'open');
  if (partOf === undefined && !run && !undo) return undefined;
  return {
    partOf,
    awaits: run ? awaitedBy(run) : undo && { [undo.id]: undo.version },
    withdrawn: run?.withdrawnBy && true,
  };
}

function decisionIn({ before, after, approval }: OperationWrite, now: number): OperationWriteRow['decision'] {
  if (approval) return { by: approval.person, at: approval.givenAt };
  const { reason } = after.progress;
  return reason?.code === 'rejected' && before.state !== 'REJECTED'
    ? { by: reason.by.id, at: now }
    : undefined;
}

export function operationRow(db: Database, write: OperationWrite, now: number): OperationWriteRow {
  const { cipher } = db;
  const { before, after, lease, goesOn, attempt, reply } = write;
  const {
    id,
    requestId,
    tool,
    target,
    state,
    proposal,
    sealed,
    resourceKey,
    dueAt,
    doubtedAt,
    heldUpAt,
    alert,
  } = after;
  const { wanted, notWanted } = waitingIndexOf(after);
  const news = followUpCauseOf(before, after);
  const cited = attempt || sealed !== before.sealed ? standing(sealed?.action.citations) : [];
  return {
    id,
    caseId: after.caseId,
    target,
    state,
    resourceKey,
    // Also with an attempt, in case a process of the earlier release made the action.
    keys:
      sealed && (attempt || sealed !== before.sealed)
        ? recordKeysOf(sealed.action, sealed.facts.ownId)
        : undefined,
    dueAt,
    doubtedAt,
    heldUpAt,
    alert,
    words: changedWords(db, before, after),
    decision: decisionIn(write, now),
    underPlan: sealed === before.sealed ? undefined : sealed?.action.underPlan,
    version: before.version,
    revision: sealed?.action.revision,
    progress: cipher.encryptJson('operations.progress', after.progress),
    scheduledFor: upcomingWindow(after)?.from,
    holdsResource: isUnderWay(state),
    lookOnly: isLookOnly(after),
    wanted,
    notWanted,
    first:
      before.version === 0
        ? {
            requestId,
            tool,
            requester: proposal.requester.id,
            proposal: cipher.encryptJson('proposals.proposal', proposal),
          }
        : undefined,
    lease: lease?.token,
    keepLeaseMs: goesOn ? lease?.ms : undefined,
    validUntil: write.validUntil,
    action:
      sealed && sealed !== before.sealed
        ? {
            hash: sealed.hash,
            canonical: cipher.encrypt('actions.canonical', sealed.text, sealed.action),
            facts: cipher.encryptJson('actions.facts', sealed.facts),
          }
        : undefined,
    cites: cited.length > 0 ? cited.map((rule) => ({ id: rule.id, edition: rule.edition })) : undefined,
    followUp: news && { ...news, id: newId('req'), origin: proposal.hearBack?.origin, most: MOST_FOLLOW_UPS },
    approval: write.approval,
    attempt: attempt && attemptRow(db, attempt, after),
    reply: reply && replyRow(db, reply),
    plan: planRow(write),
    redraw: write.redrawWithinMs,
    wake: (!goesOn && dueAt !== null && dueAt <= now) || undefined,
    freedResource:
      wantsResource(before) && !wantsResource(after) ? (before.resourceKey ?? undefined) : undefined,
  };
}
