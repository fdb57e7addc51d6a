// Who may approve an action. Nothing else reads the groups and people in a need's seats to decide that.
import type { Action } from '../core/operation/action.ts';
import type { Need, Seats } from '../core/operation/need.ts';
import type { Operation } from '../core/operation/operation.ts';
import type { Editor } from '../core/operation/reason.ts';
import { canMove } from '../core/operation/states.ts';
import { type Caller, isBehind, peopleBehind } from '../core/value/caller.ts';
import { accountNames, belongsTo, type Person } from '../core/value/person.ts';

export interface Voter {
  readonly id: string;
  readonly email?: string | null;
  readonly groups: readonly string[];
  readonly accounts?: Person['accounts'] | undefined;
  readonly standsInFor?: readonly Voter[] | undefined;
}

/** The people who wrote an action. Their own vote counts only under a rule with `requester: true`. */
export interface ActionAuthors {
  readonly requester: string;
  /** Their ids, and the accounts that they edited from. */
  readonly editors: readonly string[];
  /** The people behind a listed caller may never approve. */
  readonly caller?: Caller | undefined;
}

export function authorsOf(
  { proposal, sealed }: Operation,
  editors: readonly Editor[] = sealed?.action.editors ?? [],
): ActionAuthors {
  return {
    requester: proposal.requester.id,
    editors: editors.flatMap(({ id, account }) => [id, account]),
    caller: proposal.caller,
  };
}

/**
 * Whether the person has edited the action. It goes by account too, since a person's id changes when the config comes
 * to list or renames them.
 */
export function isEditor({ id, accounts = {} }: Omit<Voter, 'groups'>, { editors }: ActionAuthors): boolean {
  return editors.some((editor) => editor === id || Object.values(accounts).includes(editor));
}

/** Whether the rule refuses this person's vote, whatever seat they could fill. */
export function isBarred(need: Need, voter: Omit<Voter, 'groups'>, authors: ActionAuthors): boolean {
  const { id, email, accounts = {} } = voter;
  // `except` may come from a target's record, which names people by email address, or from a history, which uses accounts.
  const isVoter = (name: string): boolean =>
    [id, email, ...accountNames(accounts)].some((own) => own?.toLowerCase() === name.trim().toLowerCase());
  if (need.except?.some(isVoter) || isBehind(authors.caller, voter)) return true;
  return !takesAuthorsVotes(need, authors.caller) && (id === authors.requester || isEditor(voter, authors));
}

/** `requester: true` is meant for people who ask for themselves, so it covers a caller's request only if it says so. */
export function takesAuthorsVotes(need: Need, caller: Caller | undefined): boolean {
  return need.requesterMayApprove && (caller === undefined || need.coversAgents === true);
}

/** The need with these people barred. Only a rule that takes the requester's own vote takes it on a request for themselves. */
export function barring(need: Need, beneficiaries: readonly string[], requester: string | undefined): Need {
  const barred = beneficiaries.filter((id) => id !== requester);
  return barred.length === 0 ? need : { ...need, except: [...new Set([...(need.except ?? []), ...barred])] };
}

export function canFill(seats: Seats, voter: Voter): boolean {
  return belongsTo(voter, seats.from) || (seats.people ?? []).some(({ id }) => id === voter.id);
}

/** Whether one of the needs asks by name for this person, or for somebody whose deputy they are. */
export function isAskedByName(
  needs: readonly Need[],
  { id, standsInFor = [] }: Pick<Voter, 'id' | 'standsInFor'>,
): boolean {
  return (
    needs.some(({ seats }) => seats.some(({ people = [] }) => people.some((each) => each.id === id))) ||
    standsInFor.some((absent) =>
      isAskedByName(
        needs.filter(({ noDeputies }) => !noDeputies),
        { id: absent.id },
      ),
    )
  );
}

/** Whether the need takes a deputy's vote for this absent person: it asks for that person by name, and bars neither. */
export function mayVoteFor(need: Need, deputy: Voter, absent: Voter, authors: ActionAuthors): boolean {
  return (
    !need.noDeputies &&
    isAskedByName([need], { id: absent.id }) &&
    ![deputy, absent].some((person) => isBarred(need, person, authors))
  );
}

export function mayVote(need: Need, voter: Voter, authors: ActionAuthors): boolean {
  return (
    (!isBarred(need, voter, authors) && need.seats.some((seats) => canFill(seats, voter))) ||
    (voter.standsInFor ?? []).some((absent) => mayVoteFor(need, voter, absent, authors))
  );
}

/** The voter, no longer standing in for those who have a vote of their own among these. So the two fill one seat. */
export function besideVotesOf<Who extends Voter>(voter: Who, hasVoted: (id: string) => boolean): Who {
  return voter.standsInFor
    ? { ...voter, standsInFor: voter.standsInFor.filter(({ id }) => !hasVoted(id)) }
    : voter;
}

export function groupsOf(needs: readonly Need[]): string[] {
  return [...new Set(needs.flatMap(({ seats }) => seats.flatMap(({ from }) => from)))];
}

/** The groups and the people who can fill these seats, by the names that a card shows. */
export function approverNames(seats: readonly Seats[]): string[] {
  return [...new Set(seats.flatMap(({ from, people = [] }) => [...from, ...people.map(({ name }) => name)]))];
}

/** The same as keys, for comparing and for the database's index. No group's name begins with `@`. */
export function approverKeys({ from, people = [] }: Omit<Seats, 'count'>): string[] {
  return [...from, ...people.map(({ id }) => `@${id}`)];
}

/** Every key under which seats can ask for this person. */
export function keysOfApprover(person: Person): string[] {
  return approverKeys({ from: person.groups, people: [person, ...(person.standsInFor ?? [])] });
}

/** The needs as they stand once a card has waited this long. */
export function escalated(needs: readonly Need[], waitedMs: number): Need[] {
  return needs.map((need) => {
    const { escalation } = need;
    if (!escalation || waitedMs < escalation.afterMs) return need;
    const widened = (seats: Seats): Seats => ({
      ...seats,
      from: [...new Set([...seats.from, ...escalation.to])],
    });
    return { ...need, seats: need.seats.map(widened) };
  });
}

/** The action's needs, as escalation has widened them by this time. */
export function needsAt(action: Action, now: number): Need[] {
  return escalated(action.needs, now - action.askedAt);
}

/** When a card that is no longer open was last waiting for a vote. */
export function waitedUntil({ sealed, progress, approvals }: Operation): number {
  const moments = approvals.map(({ givenAt }) => givenAt);
  return Math.max(sealed?.action.askedAt ?? 0, progress.nudgedAt ?? 0, ...moments);
}

/** Whether the operation's rules take, or took, this person's vote. Only such people see its sensitive inputs. */
export function isApprover(operation: Operation, person: Person, now: number): boolean {
  const { sealed, state, approvals, progress } = operation;
  if (!sealed) return false;
  // An escalation that was due after the card had closed gives nobody a right.
  const until = state === 'AWAITING_APPROVAL' ? now : waitedUntil(operation);
  // A deputy sees what they can decide and what they have decided, and not the absent person's past.
  if (approvals.some((approval) => approval.person === person.id && approval.standsInFor)) return true;
  if (
    progress.reason?.code === 'rejected' &&
    progress.reason.standsInFor &&
    progress.reason.by.id === person.id
  )
    return true;
  const voter = canMove(state, 'reject') ? person : { ...person, standsInFor: [] };
  return needsAt(sealed.action, until).some((need) => mayVote(need, voter, authorsOf(operation, [])));
}

/** What the database indexes a waiting operation by: the keys that it wants a vote from, and the people whom no rule wants. */
export function waitingIndexOf(operation: Operation): { wanted?: string[]; notWanted?: string[] } {
  const { state, sealed, progress, approvals } = operation;
  if (state !== 'AWAITING_APPROVAL' || !sealed) return {};
  const { needs, requester, editors, caller } = sealed.action;
  const named = [
    requester,
    ...[...editors, ...peopleBehind(caller)].map(({ id }) => id),
    ...needs.flatMap(({ except = [] }) => except),
  ];
  return {
    wanted: [...new Set(progress.missing?.flatMap(approverKeys))].toSorted(),
    notWanted: [
      ...approvals.map(({ person }) => person),
      ...named.filter((id) => needs.every((need) => isBarred(need, { id }, authorsOf(operation)))),
    ],
  };
}

/** For an operation that the index has found: whether a rule with an empty seat would take this person's vote. */
export function waitsFor(operation: Operation, person: Person, now: number): boolean {
  const { sealed, progress } = operation;
  const { missing = [], deadline = 0 } = progress;
  if (!sealed || deadline <= now) return false;
  const voter = besideVotesOf(person, (id) => operation.approvals.some((approval) => approval.person === id));
  const isEmpty = (seats: Seats): boolean =>
    missing.some((empty) => approverKeys(empty).every((key) => approverKeys(seats).includes(key)));
  return needsAt(sealed.action, now).some((need) =>
    mayVote({ ...need, seats: need.seats.filter(isEmpty) }, voter, authorsOf(operation)),
  );
}

/** The part of the directory that finds approvers. */
export interface ApproverDirectory {
  members(groups: readonly string[]): Promise<readonly Person[]>;
  whoIs(name: string): Promise<Person | undefined>;
}

/** Everyone whom the needs ask for and do not bar. Whether they still have rights is not looked up. */
export async function listedApprovers(
  directory: ApproverDirectory,
  needs: readonly Need[],
  authors: ActionAuthors,
): Promise<Person[]> {
  const members = await directory.members(groupsOf(needs));
  const ids = new Set(
    needs.flatMap(({ seats }) => seats.flatMap(({ people = [] }) => people.map(({ id }) => id))),
  );
  const others = [...ids].filter((id) => !members.some((member) => member.id === id));
  const named = await Promise.all(others.map((id) => directory.whoIs(id)));
  return [...members, ...named.filter((person) => person !== undefined)].filter((person) =>
    needs.some((need) => mayVote(need, person, authors)),
  );
}
