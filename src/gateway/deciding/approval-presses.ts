import { phrase } from '../../core/language/text.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { sign } from '../../core/operation/approval.ts';
import { approvalLifetimeMs } from '../../core/operation/need.ts';
import { isErased, isSensitive, sealedOf, unexplainedRejection } from '../../core/operation/operation.ts';
import { followerOf, isPlan } from '../../core/operation/plan-state.ts';
import { canMove } from '../../core/operation/states.ts';
import { reasonForm } from '../../messages/wording/press-refusals.ts';
import { authorsOf, needsAt } from '../../policy/approvers.ts';
import { unmetCondition } from '../../policy/vote-conditions.ts';
import { receiveRequest } from '../../store/cases.ts';
import { lacksPages } from '../../store/plans.ts';
import { redactorOf } from '../../tools/sensitive/values.ts';
import { asVoterOf, votesFor } from '../authority/deputy-votes.ts';
import { passkeyName } from '../authority/passkeys.ts';
import { hasValidAssertion } from '../authority/step-up.ts';
import { liveVotes, votingProgress } from '../authority/votes.ts';
import { votingChannelOf, whyPossiblySamePerson } from './approver-checks.ts';
import {
  accountAt,
  DECIDED,
  isOps,
  named,
  noteOf,
  type PressHandler,
  refusedPress,
  whoAndWhere,
} from './press.ts';
import { review } from './private-view-presses.ts';

export const approve: PressHandler = async (gateway, change, press) => {
  const { operation, now } = change;
  const { person, place } = press;
  // Only the console, a direct message and the review form show a sensitive value whole.
  if (isSensitive(operation) && place && !place.direct && !press.values)
    return review(gateway, change, press);
  const double = await whyPossiblySamePerson(gateway, operation, press);
  if (double) return refusedPress(double);

  const { hash, action } = sealedOf(operation);
  const needs = needsAt(action, now);
  const { assertion } = press;
  const absent = votesFor(operation, person).map(({ id }) => id);
  const standsInFor = absent.length > 0 ? absent : undefined;

  if (assertion && !(await hasValidAssertion(gateway, { person: person.id, actionHash: hash, assertion })))
    return refusedPress({ code: 'passkey_refused' });
  const approval = sign(
    {
      ...whoAndWhere(press),
      actionHash: hash,
      name: person.name,
      channel: votingChannelOf(gateway, operation, press) ?? null,
      assertion,
      standsInFor,
      givenAt: now,
      expiresAt: now + approvalLifetimeMs(needs),
    },
    gateway.key,
  );
  const unmet = unmetCondition(approval, needs);
  if (unmet) return refusedPress({ code: unmet.refusal });
  if (place && isPlan(operation) && (await lacksPages(gateway.db, operation, action.revision, place)))
    return refusedPress({ code: 'pages_missing' });

  // A stage that is still closed follows an open one with an empty seat, so `missing` is empty only if all are met.
  const { missing, stages } = votingProgress(operation, needs, [
    ...(await liveVotes(gateway, operation)),
    { approval, voter: asVoterOf(approval, person) },
  ]);
  change
    .set({ approvals: [...operation.approvals, approval] })
    .with({ approval, validUntil: operation.progress.deadline })
    .note({ missing, stages })
    .record('approval', {
      ...whoAndWhere(press),
      action: hash,
      expiresAt: approval.expiresAt,
      approval: missing.length === 0 ? 'complete' : 'partial',
      standsInFor,
      passkey: assertion && passkeyName(assertion.passkey),
    });
  if (missing.length === 0) change.move('approve').set({ dueAt: now });
  else if (stages?.untold.length) change.set({ dueAt: now });
  return DECIDED;
};

export const reject: PressHandler = (_gateway, change, press) => {
  const { hash } = sealedOf(change.operation);
  const absent = votesFor(change.operation, press.person, authorsOf(change.operation, []));
  const standsInFor = absent.length > 0 ? absent.map(named) : undefined;
  change.move(
    'reject',
    { code: 'rejected', by: named(press.person), ...(standsInFor && { standsInFor }) },
    {
      ...whoAndWhere(press),
      standsInFor: standsInFor?.map(({ id }) => id),
      action: hash,
      approval: 'rejected',
    },
  );
  return { kind: 'decided', form: reasonForm({ verb: 'explain', id: press.id, hash }) };
};

/** The reason that may follow a rejection, at once or later from the card's button. */
export const giveReason: PressHandler = (_gateway, change, press) => {
  const reason = unexplainedRejection(change.operation);
  if (!press.values) {
    const { hash } = sealedOf(change.operation);
    return { kind: 'asks', form: reasonForm({ verb: 'explain', id: press.id, hash }) };
  }
  const written = noteOf(press);
  if (typeof written !== 'string') return refusedPress(written);
  const note = redactorOf(change.operation).text(written);
  if (reason && note)
    change
      .note({ reason: { ...reason, note } })
      .record('rejection_reason', whoAndWhere(press), note)
      .tellRequester();
  return DECIDED;
};

export const cancel: PressHandler = (gateway, change, press) => {
  const { operation } = change;
  const { person, hash } = press;

  if (operation.proposal.step?.lasting && !isOps(gateway, person))
    return refusedPress({ code: 'timed_undo_stays' });
  if (hash !== undefined && hash !== operation.sealed?.hash) return refusedPress({ code: 'stale_hash' });
  if (!canMove(operation.state, 'cancel')) return refusedPress({ code: 'too_late', operation });
  change.move('cancel', { code: 'cancelled', by: named(person) }, whoAndWhere(press));
  return DECIDED;
};

/** Files the same tool and input as a new request, which is checked and approved from the start. Its key makes a second press a repeat. */
export const askAgainAsNew: PressHandler = async (gateway, change, press) => {
  const { id, state, tool, proposal } = change.operation;

  if (
    (state !== 'EXPIRED' && state !== 'REJECTED') ||
    followerOf(change.operation) ||
    isErased(change.operation)
  )
    return refusedPress({ code: 'too_late', operation: change.operation });
  const { place, words, input } = proposal;
  // The proposal of an undo can have the account of whoever asked for what it undoes.
  const account = accountAt(press.person, place);
  if (account === undefined) return refusedPress({ code: 'not_yours_to_repeat' });
  await receiveRequest(gateway.db, {
    place,
    account,
    text: inEnglish(words),
    key: `again ${id}`,
    outsider: false,
    addressed: true,
    wish: { tool, input, repeats: id },
  });
  change.note({ askedAgain: true }).record('asked_again', whoAndWhere(press));
  if (change.operation.sealed?.action.editors.length)
    return { kind: 'decided', text: phrase('repeat.asked_again_unedited') };
  return { kind: 'decided', text: phrase('press.asked_again') };
};
