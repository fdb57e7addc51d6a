import { type Approval, whyApprovalIsVoid } from '../../core/operation/approval.ts';
import { approvalLifetimeMs, type Need, type Seats } from '../../core/operation/need.ts';
import { type Operation, sealedOf } from '../../core/operation/operation.ts';
import type { Progress } from '../../core/operation/progress.ts';
import { canonicalJson } from '../../core/value/json.ts';
import { keysOf } from '../../core/value/keys.ts';
import type { Person } from '../../core/value/person.ts';
import {
  type ActionAuthors,
  authorsOf,
  escalated,
  listedApprovers,
  mayVote,
  type Voter,
} from '../../policy/approvers.ts';
import { emptySeatsOfAll, shortfall } from '../../policy/quorum.ts';
import { openNeeds, stagesAfterVotes } from '../../policy/stages.ts';
import { unmetCondition } from '../../policy/vote-conditions.ts';
import type { Gateway } from '../gateway.ts';
import { asVoterOf, withDeputies } from './deputy-votes.ts';
import { hasValidAssertion } from './step-up.ts';

/** An approval that still stands, with its giver as they are now. If it has an assertion, that has been checked. */
export interface LiveVote {
  readonly approval: Approval;
  readonly voter: Voter;
}

/** What a card asked for, and from when until when it waited. */
export interface CardWait {
  readonly needs: readonly Need[];
  readonly from: number;
  readonly until: number;
}

/** A rule escalates only by the time for which the card waited for that rule's own approvers. */
function escalatedAsAsked(needs: readonly Need[], asked: CardWait, now: number): Need[] {
  const approversIn = ({ rule, seats }: Need): string => canonicalJson([rule, seats]);
  return needs.flatMap((need) =>
    need.escalation && asked.needs.some((shown) => approversIn(shown) === approversIn(need))
      ? escalated([need], Math.min(asked.until, now) - asked.from)
      : need,
  );
}

/** Everyone who may approve, with their deputies. */
export async function approversOf(
  gateway: Gateway,
  needs: readonly Need[],
  authors: ActionAuthors,
): Promise<Person[]> {
  return withDeputies(gateway, await approversInOwnRight(gateway, needs, authors), needs, authors);
}

/**
 * Those whom the needs themselves ask for. Accounts are looked up only until a quorum is sure, which spares the platform's
 * rate limit in a large group, and still leaves out whoever would make an impossible quorum look possible.
 */
async function approversInOwnRight(
  { directory }: Gateway,
  needs: readonly Need[],
  authors: ActionAuthors,
): Promise<Person[]> {
  const mayApprove = (person: Person): boolean => needs.some((need) => mayVote(need, person, authors));
  const listed = await listedApprovers(directory, needs, authors);
  const standing: Person[] = [];
  const isNew = ({ accounts }: Person): boolean =>
    !standing.some((other) =>
      Object.values(other.accounts).some((account) => Object.values(accounts).includes(account)),
    );
  for (const [index, member] of listed.entries()) {
    const person = await directory.standingOf(member);
    if (person && mayApprove(person) && isNew(person)) standing.push(person);
    if (shortfall(needs, standing, authors).length === 0)
      return [...standing, ...listed.slice(index + 1).filter(isNew)];
  }
  return standing;
}

/** The approvals that are genuine, unexpired and for this action, from people who still have rights. */
export async function liveVotes(gateway: Gateway, operation: Operation): Promise<LiveVote[]> {
  const { hash, action } = sealedOf(operation);
  // An action with its approvals could be copied whole onto another row.
  if (action.operation !== operation.id || action.tenant !== gateway.db.tenant) return [];
  // Rights and the ban on approving one's own request go by the proposal, which no approval signs.
  if (action.requester !== operation.proposal.requester.id) return [];
  if (canonicalJson([action.caller]) !== canonicalJson([operation.proposal.caller])) return [];
  return standingVotes(gateway, operation.approvals, hash);
}

export async function standingVotes(
  gateway: Gateway,
  approvals: readonly Approval[],
  hash: string,
): Promise<LiveVote[]> {
  const votes: LiveVote[] = [];
  for (const approval of approvals) {
    const whyNot = whyApprovalIsVoid(approval, hash, keysOf(gateway), gateway.db.now());
    if (whyNot && whyNot !== 'approval_expired') {
      gateway.log.error({ action: hash, whyNot }, 'a stored approval is not genuine');
    }
    const voter = whyNot ? undefined : await gateway.directory.person(approval.person);
    if (voter && (!approval.assertion || (await hasValidAssertion(gateway, approval))))
      votes.push({ approval, voter: asVoterOf(approval, voter) });
  }
  return votes;
}

/** The seats that these votes leave empty. */
export function stillWanted(
  operation: Operation,
  needs: readonly Need[],
  votes: readonly LiveVote[],
): Seats[] {
  return emptySeatsOfAll(
    needs,
    votes.map(({ voter }) => voter),
    authorsOf(operation),
  );
}

/** How far these votes have brought a card: the stages that are open, and the seats that are empty in them. */
export function votingProgress(
  operation: Operation,
  needs: readonly Need[],
  votes: readonly LiveVote[],
): { stages: Progress['stages']; missing: Seats[] } {
  const voters = votes.map(({ voter }) => voter);
  const stages = stagesAfterVotes(needs, operation.progress.stages, voters, authorsOf(operation));
  return { stages, missing: stillWanted(operation, openNeeds(needs, stages), votes) };
}

/** Until when the votes meet these needs, under the needs' own conditions and expiry. Nothing, if they do not now. */
export function metUntil(
  operation: Operation,
  needs: readonly Need[],
  votes: readonly LiveVote[],
  asked: CardWait,
  now: number,
): number | undefined {
  const expiry = approvalLifetimeMs(needs);
  const lapse = ({ approval }: LiveVote): number => Math.min(approval.expiresAt, approval.givenAt + expiry);
  const counting = votes.filter((vote) => lapse(vote) > now && !unmetCondition(vote.approval, needs));
  return stillWanted(operation, escalatedAsAsked(needs, asked, now), counting).length === 0
    ? Math.min(...counting.map(lapse))
    : undefined;
}
