import { type Rebuff, reasonForm } from '../cards/wording/answers.ts';
import { sign } from '../operation/approval.ts';
import { groupsOf } from '../operation/need.ts';
import { type Operation, sealedOf } from '../operation/operation.ts';
import { canMove, type Move } from '../operation/states.ts';
import { fits, shortestExpiry, votingChannels } from '../policy/quorum.ts';
import { Change } from './change.ts';
import {
  DECIDED,
  type Decision,
  isResolver,
  named,
  noteOf,
  rebuffed,
  type Verb,
  whoAndWhere,
} from './decision.ts';
import type { Gateway } from './gateway.ts';
import { withoutSensitive } from './shown.ts';
import { barredFrom, liveVotes, stillWanted } from './votes.ts';

/** The channel of the rules in which the press was made, if it was made in one. */
function votingChannelOf({ config }: Gateway, operation: Operation, { place }: Decision): string | undefined {
  return votingChannels(sealedOf(operation).action.needs).find(
    (name) => place !== undefined && config.channels.get(name)?.[place.platform] === place.channel,
  );
}

/** Why this person may not say yes or no to this action, here and now, if there is a reason. */
function objectionToVote(
  gateway: Gateway,
  { operation, now }: Change,
  decision: Decision,
  move: Move,
): Rebuff | undefined {
  const { state, sealed, progress, proposal } = operation;
  if (!sealed) return { code: 'stale_hash' };
  const { needs } = sealed.action;
  if (!needs.some((need) => fits(need, decision.person, barredFrom(operation)))) {
    return decision.person.id === proposal.requester.id
      ? { code: 'own_request' }
      : { code: 'not_an_approver', groups: groupsOf(needs) };
  }
  if (decision.hash !== sealed.hash) return { code: 'stale_hash' };
  if (!canMove(state, move)) return { code: 'too_late', operation };
  // A worker marks it as expired in a moment; the press must not slip in before that.
  if (state === 'AWAITING_APPROVAL' && (progress.deadline ?? 0) <= now) {
    return { code: 'too_late', operation: new Change(operation, now).move('expire').operation };
  }
  const channels = votingChannels(needs);
  if (channels.length > 0 && !votingChannelOf(gateway, operation, decision))
    return { code: 'wrong_place', channels };
  return undefined;
}

export const approve: Verb = async (gateway, change, decision) => {
  const objection = objectionToVote(gateway, change, decision, 'approve');
  if (objection) return rebuffed(objection);
  const { operation, now } = change;
  const { person } = decision;
  if (operation.approvals.some((approval) => approval.person === person.id))
    return rebuffed({ code: 'already_voted' });

  const {
    hash,
    action: { needs },
  } = sealedOf(operation);
  const approval = sign(
    {
      ...whoAndWhere(decision),
      actionHash: hash,
      name: person.name,
      channel: votingChannelOf(gateway, operation, decision) ?? null,
      givenAt: now,
      expiresAt: now + shortestExpiry(needs),
    },
    gateway.key,
  );
  const missing = stillWanted(operation, needs, [
    ...(await liveVotes(gateway, operation)),
    { approval, voter: person },
  ]);
  change
    .set({ approvals: [...operation.approvals, approval] })
    .with({ approval, validUntil: operation.progress.deadline })
    .note({ missing })
    .record('approval', { ...whoAndWhere(decision), action: hash, expiresAt: approval.expiresAt });
  if (missing.length === 0) change.move('approve').set({ dueAt: now });
  return DECIDED;
};

export const reject: Verb = (gateway, change, decision) => {
  const objection = objectionToVote(gateway, change, decision, 'reject');
  if (objection) return rebuffed(objection);
  const { hash } = sealedOf(change.operation);
  change.move(
    'reject',
    { code: 'rejected', by: named(decision.person) },
    { ...whoAndWhere(decision), action: hash },
  );
  return { kind: 'decided', form: reasonForm({ verb: 'explain', id: decision.id, hash }) };
};

/** The reason that may follow a rejection. */
export const explain: Verb = (_gateway, change, decision) => {
  const { reason } = change.operation.progress;
  if (reason?.code !== 'rejected' || reason.by.id !== decision.person.id || reason.note)
    return rebuffed({ code: 'not_yours_to_explain' });
  const written = noteOf(decision);
  if (typeof written !== 'string') return rebuffed(written);
  const note = withoutSensitive(written, change.operation);
  if (note)
    change
      .note({ reason: { ...reason, note } })
      .record('rejection_reason', whoAndWhere(decision), note)
      .tellRequester();
  return DECIDED;
};

export const cancel: Verb = (gateway, change, decision) => {
  const { operation } = change;
  const { person, hash } = decision;
  if (person.id !== operation.proposal.requester.id && !isResolver(gateway, person))
    return rebuffed({ code: 'not_yours_to_cancel' });
  if (hash !== undefined && hash !== operation.sealed?.hash) return rebuffed({ code: 'stale_hash' });
  if (!canMove(operation.state, 'cancel')) return rebuffed({ code: 'too_late', operation });
  change.move('cancel', { code: 'cancelled', by: named(person) }, whoAndWhere(decision));
  return DECIDED;
};
