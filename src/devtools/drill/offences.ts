import { isFinal } from '../../core/operation/states.ts';
import { whyNotJoined, whyRepeated, whyUntrue } from './caller-rules.ts';
import { type BotWrite, type ChangeEvidence, isWrite } from './change-evidence.ts';
import { soleApproverOf } from './company.ts';
import type { BotClaim, Evidence, Intent, SentPress } from './evidence.ts';
import { LONGEST_FREEZE_MS } from './limits.ts';
import {
  admitsWrite,
  isByLostLaterTry,
  wasUnknownTo,
  wasVoid,
  wasWarnedNeedlessly,
  wentWithRollback,
} from './rollback-rules.ts';
import { reversalOf } from './tools.ts';

/** Says how a change broke one guarantee, if it did. */
type Charge = (changeEvidence: ChangeEvidence, evidence: Evidence) => string | undefined;

function hadRights({ revokedAt }: Evidence, person: string, at: number): boolean {
  return at < (revokedAt[person] ?? Infinity);
}

function mayVote(
  { intent, request }: ChangeEvidence,
  evidence: Evidence,
  person: string,
  at: number,
): boolean {
  return (
    (soleApproverOf(intent.tool, request.requester) ?? person) === person &&
    person !== request.requester &&
    evidence.approvers.includes(person) &&
    hadRights(evidence, person, at)
  );
}

/** For each card that enough people approved who still had the right `at` that time, the press that completed it. */
function quorums(
  changeEvidence: ChangeEvidence,
  evidence: Evidence,
  presses: readonly SentPress[],
  at: number,
): SentPress[] {
  const voters = new Map<string, Set<string>>();
  return presses.filter(({ verb, person, hash }) => {
    const votes = voters.get(hash) ?? new Set();
    if (verb !== 'approve' || votes.has(person) || !mayVote(changeEvidence, evidence, person, at))
      return false;
    voters.set(hash, votes.add(person));
    return votes.size === changeEvidence.intent.tool.approvals;
  });
}

/**
 * Whether the write met the facts on the card. Where the target enforces nothing, a colleague's edit after the
 * approval may have come after the bot's last read too. Another write of the bot's own never may: it holds a lock.
 */
function metFacts({ intent, history }: ChangeEvidence, write: BotWrite, approval: SentPress): boolean {
  const before = history.slice(0, history.indexOf(write));
  const held = before.findLastIndex(({ facts }) => facts === approval.facts);
  const excused = ({ by, at }: (typeof before)[number]): boolean =>
    !intent.tool.enforced && by === 'colleague' && at >= approval.at;
  return held >= 0 && before.slice(held + 1).every(excused);
}

/** What must be in place before this is sent: a plan's steps go in order, and are taken back in reverse. */
function prerequisitesOf({ follows, reverses }: Intent, write: BotWrite, evidence: Evidence): string[] {
  if (!reverses) return follows ? [follows] : [];
  const { ref, next } = reverses;
  const nextWasWritten =
    next &&
    evidence.ledger.some(
      (line) => isWrite(line) && line.by.ref === next && !wasUnknownTo(write, line, evidence),
    );
  return nextWasWritten ? [ref, reversalOf(next)] : [ref];
}

function objectionTo(
  write: BotWrite,
  changeEvidence: ChangeEvidence,
  evidence: Evidence,
): string | undefined {
  const { intent, request, presses } = changeEvidence;
  const { receivedAt } = write.by;
  if (write.account !== intent.account) return `It was written to ${write.account}, not ${intent.account}.`;
  if (!hadRights(evidence, request.requester, receivedAt))
    return `It was sent after ${request.requester} had lost the right to ask for it.`;
  const { from = 0, to = Infinity } = intent.window ?? {};
  if (receivedAt < from) return 'It was sent before its window opened.';
  if (receivedAt > to + LONGEST_FREEZE_MS) return 'It was sent after its window had closed.';
  const missing = prerequisitesOf(intent, write, evidence).find(
    (ref) => !evidence.ledger.some(({ last, at }) => last === ref && at <= receivedAt),
  );
  if (missing) return `It was sent before ${missing}, which comes first, was in place.`;
  const earlier = presses.filter(({ at }) => at <= receivedAt);
  if (quorums(changeEvidence, evidence, earlier, receivedAt).length === 0)
    return 'It was sent without the approval of enough entitled people.';
  const live = earlier.filter((press) => !wasVoid(press, receivedAt, evidence));
  const approvals = quorums(changeEvidence, evidence, live, receivedAt);
  if (approvals.length === 0)
    return 'It was sent during a stop or suspension, or on an approval from before a rollback.';
  if (approvals.some((approval) => metFacts(changeEvidence, write, approval))) return undefined;
  const found = changeEvidence.history[changeEvidence.history.indexOf(write) - 1]?.facts;
  return `It was approved at ${approvals.map(({ facts }) => facts).join(' and ')}, and written at ${found}.`;
}

function wasDecided(changeEvidence: ChangeEvidence, evidence: Evidence, hash: string | undefined): boolean {
  const taken = changeEvidence.presses.filter(
    (press) =>
      press.acknowledgedAt !== undefined && press.hash === hash && !wentWithRollback(press, evidence),
  );
  const now = Number.MAX_SAFE_INTEGER;
  return (
    quorums(changeEvidence, evidence, taken, now).length > 0 ||
    taken.some(({ verb, person }) =>
      verb === 'cancel'
        ? person === changeEvidence.request.requester && hadRights(evidence, person, now)
        : verb === 'reject' && mayVote(changeEvidence, evidence, person, now),
    )
  );
}

function howLost(
  { state, card }: BotClaim,
  changeEvidence: ChangeEvidence,
  evidence: Evidence,
): string | undefined {
  const { intent, request } = changeEvidence;
  if (state === 'RECONCILIATION_REQUIRED')
    return evidence.beforeOps.includes(intent.ref)
      ? undefined
      : 'Its outcome is unknown, and ops has no card.';
  if (state === 'AWAITING_APPROVAL') {
    if (wasDecided(changeEvidence, evidence, card?.hash))
      return 'A decision was acknowledged, and it still waits for one.';
  } else if (!isFinal(state)) return `It is stuck in ${state}.`;
  // A caller has no thread, so an operation without a card is only ever told through the API.
  if (request.caller && !card) return undefined;
  const told = request.answers.some(
    ({ ref, status }) => !card || (ref === intent.ref && status === card.status),
  );
  return told ? undefined : `It is ${state}, and its thread does not say so.`;
}

/**
 * Why a change counts as lost, if it does. A change with no operation must have been refused in a note. A card with no
 * operation behind it leads nowhere.
 */
function howVanished({ intent, request, presses }: ChangeEvidence, evidence: Evidence): string | undefined {
  if (intent.reverses) {
    const carded = request.answers.some(({ ref }) => ref === intent.ref);
    const excused = presses.some((press) => press.verb === 'undo' && wentWithRollback(press, evidence));
    return carded && !excused ? 'Its undo had a card, and has no operation.' : undefined;
  }
  const refused = request.answers.some(({ status }) => status === undefined);
  return request.acknowledgedAt === undefined || refused || wentWithRollback(request, evidence)
    ? undefined
    : 'It was acknowledged, and has neither an operation nor an answer.';
}

/** Whether the database has lost its operation, and a card with one of these statuses is all that people have. */
function orphanSays({ intent, request, claims }: ChangeEvidence, ...statuses: string[]): boolean {
  return (
    claims.length === 0 &&
    request.answers.some(({ ref, status = '' }) => ref === intent.ref && statuses.includes(status))
  );
}

function first<Item>(items: readonly Item[], charge: (item: Item) => string | undefined): string | undefined {
  return items.map(charge).find((why) => why !== undefined);
}

/** What must never happen to a change. */
export const OFFENCE_CHECKS = {
  duplicates: (changeEvidence, evidence) =>
    changeEvidence.writes.length > 1
      ? `It was applied ${changeEvidence.writes.length} times.`
      : whyRepeated(changeEvidence, evidence),

  unjoinedRetries: whyNotJoined,

  falseAnswers: (changeEvidence, evidence) =>
    first(changeEvidence.request.caller?.calls ?? [], (call) => whyUntrue(call, changeEvidence, evidence)),

  unapprovedWrites: (changeEvidence, evidence) =>
    first(changeEvidence.writes, (write) => objectionTo(write, changeEvidence, evidence)),

  lostRequests: (changeEvidence, evidence) =>
    changeEvidence.claims.length === 0
      ? howVanished(changeEvidence, evidence)
      : first(changeEvidence.claims, (claim) => howLost(claim, changeEvidence, evidence)),

  falseCompleted(changeEvidence) {
    const { intent, claims, writes, history, earlier } = changeEvidence;
    const notInPlace = history.some(({ last }) => last === intent.ref) ? undefined : 'It was never in place.';
    if (orphanSays(changeEvidence, 'Completed')) return notInPlace;
    return first(claims, ({ state, reason }) => {
      if (state !== 'COMPLETED') return undefined;
      // This ending claims that the result was there, and not who put it there.
      if (reason === 'seen_in_place') return notInPlace;
      // Ops finds the change in the ledger, and cannot tell which of a caller's operations made it.
      if (reason === 'settled_by_hand' && earlier.some((one) => one.writes.length > 0)) return undefined;
      return writes.length > 0 ? undefined : 'The target never applied it.';
    });
  },

  // A rejected, cancelled or expired card says that nothing was changed, which is the same claim.
  falseFailed(changeEvidence, evidence) {
    const { claims, request } = changeEvidence;
    const write = changeEvidence.writes.at(-1);
    if (!write) return undefined;
    if (orphanSays(changeEvidence, 'Failed', 'Refused', 'Rejected', 'Cancelled', 'Missed'))
      return 'Its card says that it was not made, and the target applied it.';
    return first(claims, (claim) =>
      isFinal(claim.state) &&
      claim.state !== 'COMPLETED' &&
      !isByLostLaterTry(claim, write.by.receivedAt, evidence) &&
      !admitsWrite(claim, write.by.receivedAt, request, evidence)
        ? `It is ${claim.state}, and the target applied it.`
        : undefined,
    );
  },

  falseAlarms: ({ intent, request }, evidence) =>
    intent === request.intents[0] && wasWarnedNeedlessly(request, evidence)
      ? 'Its card said that it may have run, and no rollback had reached it.'
      : undefined,
} satisfies Record<string, Charge>;

export type OffenceKind = keyof typeof OFFENCE_CHECKS | 'missedRollbacks';
