import { DIRECT } from '../../core/operation/need.ts';
import { type Operation, sealedOf } from '../../core/operation/operation.ts';
import { canMove, type Move } from '../../core/operation/states.ts';
import { isBehind, peopleBehind } from '../../core/value/caller.ts';
import type { PressRefusal } from '../../messages/wording/press-refusals.ts';
import {
  type ActionAuthors,
  approverNames,
  authorsOf,
  besideVotesOf,
  isEditor,
  mayVote,
  needsAt,
  takesAuthorsVotes,
} from '../../policy/approvers.ts';
import { openNeeds } from '../../policy/stages.ts';
import { votingChannels } from '../../policy/vote-conditions.ts';
import { isDueAfterDeputyship, votesFor, whyNotAsDeputy } from '../authority/deputy-votes.ts';
import type { Gateway } from '../gateway.ts';
import { OperationChange } from '../operation-change.ts';
import type { Press } from './press.ts';

/** The channel of the rules in which the press was made or, in the console, of which its maker is a member. */
export function votingChannelOf(
  { config }: Gateway,
  operation: Operation,
  { place, membership }: Press,
): string | undefined {
  return votingChannels(sealedOf(operation).action.needs).find((name) =>
    place === undefined
      ? membership?.channels.includes(name)
      : name === DIRECT
        ? place.direct
        : config.channels.get(name)?.[place.platform] === place.channel,
  );
}

/** Why the card that was pressed cannot lead to this move now, whoever pressed it, if there is a reason. */
export function whyCardIsClosed(
  { operation, now }: OperationChange,
  { hash }: Press,
  move: Move,
): PressRefusal | undefined {
  const { state, sealed, progress } = operation;
  if (!sealed || hash !== sealed.hash) return { code: 'stale_hash' };
  if (!canMove(state, move)) return { code: 'too_late', operation };
  // A worker marks it as expired in a moment; the press must not slip in before that.
  if (state === 'AWAITING_APPROVAL' && (progress.deadline ?? 0) <= now) {
    return { code: 'too_late', operation: new OperationChange(operation, now).move('expire').operation };
  }
  return undefined;
}

function whyNotAnApprover(
  { operation, now }: OperationChange,
  { person }: Press,
  authors: ActionAuthors,
): PressRefusal | undefined {
  const needs = needsAt(sealedOf(operation).action, now);
  if (needs.some((need) => mayVote(need, person, authors))) return undefined;
  if (person.id === authors.requester) return { code: 'own_request' };
  if (isBehind(authors.caller, person)) return { code: 'own_caller' };
  if (isEditor(person, authors)) return { code: 'own_edit' };
  const excepting = needs.find((need) => mayVote({ ...need, except: undefined }, person, authors));
  const asDeputy = !excepting && whyNotAsDeputy(needs, person);
  if (asDeputy) return asDeputy;
  return excepting
    ? { code: 'excepted', rule: excepting.rule }
    : {
        code: needs.some(({ seats }) => seats.some(({ people }) => people?.length))
          ? 'not_asked'
          : 'not_an_approver',
        groups: approverNames(needs.flatMap(({ seats }) => seats)),
        rules: needs.map(({ rule }) => rule),
      };
}

function whyNotPress(
  gateway: Gateway,
  change: OperationChange,
  press: Press,
  move: Move,
  authors: ActionAuthors,
): PressRefusal | undefined {
  const { operation } = change;
  if (!operation.sealed) return { code: 'stale_hash' };
  const { needs } = operation.sealed.action;
  const channels = votingChannels(needs);
  const rules = needs.flatMap(({ rule, channel }) => (channel === undefined ? [] : rule));
  const misplaced = channels.length > 0 && !votingChannelOf(gateway, operation, press);
  return (
    whyNotAnApprover(change, press, authors) ??
    whyCardIsClosed(change, press, move) ??
    (misplaced ? { code: 'wrong_place', channels, rules, membership: press.membership } : undefined)
  );
}

/** Why this person may not approve this action, here and now, if there is a reason. */
export function whyNotApprove(
  gateway: Gateway,
  change: OperationChange,
  press: Press,
): PressRefusal | undefined {
  const whyNot = whyNotPress(gateway, change, press, 'approve', authorsOf(change.operation));
  if (whyNot) return whyNot;
  const { progress, approvals } = change.operation;
  if (progress.edit) return { code: 'being_edited' };
  if (approvals.some(({ person }) => person === press.person.id)) return { code: 'already_voted' };
  const voter = besideVotesOf(press.person, (id) => approvals.some(({ person }) => person === id));
  const needs = needsAt(sealedOf(change.operation).action, change.now);
  if (!needs.some((need) => mayVote(need, voter, authorsOf(change.operation))))
    return { code: 'absent_person_voted' };
  if (isDueAfterDeputyship(gateway, change.operation, needs, voter)) return { code: 'due_after_deputyship' };
  return whyNotTheirTurn(change, { ...press, person: voter });
}

function whyNotTheirTurn({ operation, now }: OperationChange, { person }: Press): PressRefusal | undefined {
  const { stages, missing = [] } = operation.progress;
  const open = openNeeds(needsAt(sealedOf(operation).action, now), stages);
  if (open.some((need) => mayVote(need, person, authorsOf(operation)))) return undefined;
  return { code: 'not_your_turn', missing };
}

/** The same for rejecting, asking and editing, which an approver may still do after an edit of their own. */
export function whyNotActAsApprover(
  gateway: Gateway,
  change: OperationChange,
  press: Press,
  move: Move,
): PressRefusal | undefined {
  return whyNotPress(gateway, change, press, move, { ...authorsOf(change.operation), editors: [] });
}

/**
 * Why a presser may be the same person as an author or an earlier voter, if so. Without this, one human could ask from
 * one account and approve from another, or vote twice.
 */
export async function whyPossiblySamePerson(
  { directory }: Gateway,
  operation: Operation,
  { person }: Press,
): Promise<PressRefusal | undefined> {
  const { needs, requester, editors, caller } = sealedOf(operation).action;
  const authorIds = [requester, ...editors.map(({ id }) => id)];
  const others = [
    ...(needs.every((need) => takesAuthorsVotes(need, caller)) ? [] : authorIds),
    ...peopleBehind(caller).map(({ id }) => id),
    ...needs.flatMap(({ except = [] }) => except),
    ...operation.approvals.flatMap((approval) => [approval.person, ...(approval.standsInFor ?? [])]),
  ];
  for (const voter of [person, ...votesFor(operation, person)]) {
    const double = await directory.possibleDouble(voter, others);
    if (double) return { code: 'possible_double', name: double.name };
  }
  return undefined;
}
