// Every button that Countersign takes: who may press it, when it is offered, and what it does.
import { phrase, type Text } from '../core/language/text.ts';
import {
  isSensitive,
  isUnsettled,
  openQuestion,
  type Operation,
  sealedOf,
  unexplainedRejection,
} from '../core/operation/operation.ts';
import { followerOf, isPlan, type PlanChoice, planChoices } from '../core/operation/plan-state.ts';
import { canMove } from '../core/operation/states.ts';
import type { Person } from '../core/value/person.ts';
import {
  answerQuestion,
  approve,
  askAgainAsNew,
  askQuestion,
  cancel,
  cancelPlan,
  checkAgain,
  DECIDED,
  edit,
  type Gateway,
  givePlanDetails,
  giveReason,
  isRequesterOrOps,
  leavePlan,
  offersUndo,
  type Press,
  type PressCheck,
  type PressHandler,
  type PressResult,
  refusalUnlessOps,
  refusedPress,
  reject,
  retryPlan,
  reveal,
  review,
  settleAsApplied,
  settleAsNotApplied,
  showCardPrivately,
  showNextUnknown,
  undo,
  undoPlan,
  whyCardIsClosed,
  whyNotActAsApprover,
  whyNotApprove,
  whyNotReview,
} from '../gateway/index.ts';
import type { Button } from '../messages/card.ts';
import type { CardKind } from '../messages/recipe.ts';
import type { PressRefusal } from '../messages/wording/press-refusals.ts';
import { asksForPasskey } from '../policy/vote-conditions.ts';
import { pressIssueAgentToken, pressRevokeAgentToken } from './agent-token-buttons.ts';
import { pressEndDeputyship, pressNameDeputy } from './deputy-buttons.ts';
import { openForm, submitForm } from './form-buttons.ts';
import { pressRemovePasskey } from './passkey-buttons.ts';
import { changeRule, decideRuleProposal, showRuleProposal } from './rule-buttons.ts';
import { pressResume, pressStop } from './stop-switch.ts';

interface ButtonRule {
  /** What a press carries to name its button. Cards that are already posted carry it too, so it never changes. */
  readonly verb: string;
  /** Set for a button that works in one kind of front end only. */
  readonly onlyIn?: 'chat' | 'console';
  /** Set for the few that a caller may press, on its own operations. None of them approves, rejects, edits or settles. */
  readonly forCallers?: true;
}

/** A button about one operation. Its press is committed with the operation's next version, or not at all. */
export interface OperationButton extends ButtonRule {
  readonly label: Text;
  readonly style?: Button['style'];
  /** For a verb with several rows: the first that applies is used. */
  readonly appliesTo?: (operation: Operation) => boolean;
  /** `voting` cards take votes, and `own` cards are in the requester's conversation. Without it, no card of the operation has the button. */
  readonly shownOn?: 'voting' | 'own' | 'voting and own' | 'alert';
  readonly isOffered: (operation: Operation, card: CardKind) => boolean;
  readonly whoMay: PressCheck;
  /** The console shows a button to whoever may press it, unless this says otherwise. */
  readonly shownInConsoleTo?: PressCheck | 'nobody';
  readonly onPress: PressHandler;
}

/** A button about something else. The message that carries it decides when it is offered. */
export interface OtherButton extends ButtonRule {
  readonly whoMay?: (gateway: Gateway, person: Person) => PressRefusal | undefined;
  readonly onPress: (gateway: Gateway, press: Press) => PressResult | Promise<PressResult>;
}

const anyone: PressCheck = () => undefined;

const ops: PressCheck = (gateway, _change, { person }) => refusalUnlessOps(gateway, person, 'not_a_resolver');

function requester(code: 'not_yours_to_answer' | 'not_yours_to_repeat' | 'not_yours_to_see'): PressCheck {
  return (_gateway, { operation }, { person }) =>
    person.id === operation.proposal.requester.id ? undefined : { code };
}

function requesterOrOps(code: 'not_yours_to_cancel' | 'not_yours_to_steer'): PressCheck {
  return (gateway, { operation }, { person }) =>
    isRequesterOrOps(gateway, operation, person) ? undefined : { code };
}

function approver(move: 'approve' | 'reject'): PressCheck {
  return (gateway, change, press) => whyNotActAsApprover(gateway, change, press, move);
}

const requesterOrApprover: PressCheck = (gateway, change, press) =>
  press.person.id === change.operation.proposal.requester.id
    ? whyCardIsClosed(change, press, 'approve')
    : whyNotActAsApprover(gateway, change, press, 'approve');

const whoeverRejected: PressCheck = (_gateway, { operation }, { person }) =>
  unexplainedRejection(operation)?.by.id === person.id ? undefined : { code: 'not_yours_to_explain' };

function waitsForVotes({ state }: Operation): boolean {
  return canMove(state, 'approve');
}

/**
 * Whether a card's Approve button can cast the vote. A vote that needs a passkey is cast in the console, to which the
 * card links.
 */
function takesVoteByButton(operation: Operation): boolean {
  return waitsForVotes(operation) && !asksForPasskey(sealedOf(operation).action.needs);
}

function isMasked(operation: Operation, card: CardKind): boolean {
  return isSensitive(operation) && card !== 'one-approver';
}

/**
 * Offers a button while the operation can still make this move. An approved operation that is about to run has no use
 * for buttons. One that has to wait has.
 */
function canStill(move: 'reject' | 'cancel'): OperationButton['isOffered'] {
  return ({ state, progress }) =>
    canMove(state, move) && (state !== 'APPROVED' || progress.reason !== undefined);
}

/** A button for a plan that has begun. It is for the requester or ops, and works exactly while it is offered. */
function planControl(
  choice: PlanChoice,
  onPress: PressHandler,
): Pick<OperationButton, 'appliesTo' | 'shownOn' | 'isOffered' | 'whoMay' | 'onPress'> {
  const isOffered = (plan: Operation): boolean => planChoices(plan)[choice];
  return {
    appliesTo: isPlan,
    shownOn: 'voting and own',
    isOffered,
    whoMay: requesterOrOps('not_yours_to_steer'),
    onPress(gateway, change, press) {
      const { operation } = change;
      if (press.hash !== undefined && press.hash !== operation.sealed?.hash)
        return refusedPress({ code: 'stale_hash' });
      return isOffered(operation)
        ? onPress(gateway, change, press)
        : refusedPress({ code: 'too_late', operation });
    },
  };
}

/** In the order in which cards show them. */
export const OPERATION_BUTTONS: readonly OperationButton[] = [
  {
    verb: 'review',
    label: phrase('card.review_and_approve'),
    style: 'primary',
    shownOn: 'voting',
    isOffered: (operation, card) => takesVoteByButton(operation) && isMasked(operation, card),
    whoMay: whyNotReview,
    onPress: review,
  },
  {
    verb: 'approve',
    label: phrase('card.approve'),
    style: 'primary',
    shownOn: 'voting',
    isOffered: (operation, card) => takesVoteByButton(operation) && !isMasked(operation, card),
    whoMay: whyNotApprove,
    onPress: approve,
  },
  {
    verb: 'reject',
    label: phrase('card.reject'),
    style: 'danger',
    shownOn: 'voting',
    isOffered: canStill('reject'),
    whoMay: approver('reject'),
    onPress: reject,
  },
  {
    verb: 'explain',
    label: phrase('card.give_a_reason'),
    shownOn: 'voting',
    isOffered: (operation) => unexplainedRejection(operation) !== undefined,
    whoMay: whoeverRejected,
    // The console asks for the reason right after the rejection.
    shownInConsoleTo: 'nobody',
    onPress: giveReason,
  },
  {
    verb: 'question',
    label: phrase('card.ask_a_question'),
    onlyIn: 'chat',
    shownOn: 'voting',
    isOffered: waitsForVotes,
    whoMay: approver('approve'),
    onPress: askQuestion,
  },
  {
    verb: 'edit',
    label: phrase('card.edit'),
    onlyIn: 'chat',
    shownOn: 'voting',
    isOffered: (operation) =>
      waitsForVotes(operation) &&
      !operation.proposal.step &&
      Object.keys(sealedOf(operation).action.input).length > 0,
    whoMay: requesterOrApprover,
    onPress: edit,
  },
  {
    verb: 'answer',
    forCallers: true,
    label: phrase('card.answer'),
    shownOn: 'own',
    isOffered: (operation) => openQuestion(operation) !== undefined,
    whoMay: requester('not_yours_to_answer'),
    onPress: answerQuestion,
  },
  {
    verb: 'cancel',
    forCallers: true,
    label: phrase('card.cancel'),
    appliesTo: ({ progress }) => !progress.run,
    shownOn: 'own',
    isOffered: canStill('cancel'),
    whoMay: requesterOrOps('not_yours_to_cancel'),
    onPress: cancel,
  },
  {
    verb: 'again',
    label: phrase('card.ask_again'),
    shownOn: 'own',
    isOffered: (operation) =>
      operation.state === 'EXPIRED' && !operation.progress.askedAgain && !followerOf(operation),
    whoMay: requester('not_yours_to_repeat'),
    onPress: askAgainAsNew,
  },
  {
    verb: 'reveal',
    label: phrase('reveal.button'),
    style: 'primary',
    onlyIn: 'chat',
    shownOn: 'own',
    isOffered: ({ state, progress }) => state === 'COMPLETED' && progress.secret?.encrypted !== undefined,
    whoMay: requester('not_yours_to_see'),
    onPress: reveal,
  },
  {
    verb: 'undo',
    label: phrase('card.undo'),
    appliesTo: (operation) => !isPlan(operation),
    shownOn: 'voting and own',
    isOffered: offersUndo,
    // It is a new request in the presser's name, so the policy decides.
    whoMay: anyone,
    shownInConsoleTo: requesterOrOps('not_yours_to_steer'),
    onPress: undo,
  },
  {
    verb: 'provide',
    forCallers: true,
    label: phrase('plan.give_the_details'),
    style: 'primary',
    ...planControl('giveDetails', givePlanDetails),
  },
  {
    verb: 'continue',
    label: phrase('plan.try_again'),
    style: 'primary',
    ...planControl('tryAgain', retryPlan),
  },
  { verb: 'undo', label: phrase('card.undo'), ...planControl('undo', undoPlan) },
  { verb: 'leave', label: phrase('plan.leave_as_it_is'), ...planControl('leave', leavePlan) },
  {
    // A typed `cancel` of a plan that has stopped leaves it as it is.
    verb: 'cancel',
    forCallers: true,
    label: phrase('card.cancel'),
    ...planControl('leave', leavePlan),
    appliesTo: ({ progress }) => progress.run?.stoppedAt !== undefined,
    shownOn: undefined,
  },
  { verb: 'cancel', forCallers: true, label: phrase('card.cancel'), ...planControl('cancel', cancelPlan) },
  {
    verb: 'show',
    label: phrase('list.show_the_card'),
    onlyIn: 'chat',
    isOffered: waitsForVotes,
    // The press looks up the person's direct conversation, and checks that they can act on the card there.
    whoMay: anyone,
    onPress: showCardPrivately,
  },
  {
    verb: 'check',
    label: phrase('alert.check_again'),
    style: 'primary',
    shownOn: 'alert',
    isOffered: isUnsettled,
    whoMay: ops,
    onPress: checkAgain,
  },
  {
    verb: 'applied',
    label: phrase('alert.it_was_applied'),
    shownOn: 'alert',
    isOffered: isUnsettled,
    whoMay: ops,
    onPress: settleAsApplied,
  },
  {
    verb: 'not-applied',
    label: phrase('alert.it_was_not_applied'),
    style: 'danger',
    shownOn: 'alert',
    isOffered: isUnsettled,
    whoMay: ops,
    onPress: settleAsNotApplied,
  },
];

const opsMayStop: OtherButton['whoMay'] = (gateway, person) =>
  refusalUnlessOps(gateway, person, 'not_yours_to_stop');

/** Where a row has no `whoMay`, the policy or the business rule's topic decides in the press. */
export const OTHER_BUTTONS: readonly OtherButton[] = [
  // Closes a form that only shows something.
  { verb: 'dismiss', onPress: () => DECIDED },
  { verb: 'form', onlyIn: 'chat', onPress: openForm },
  { verb: 'request', onlyIn: 'chat', onPress: submitForm },
  {
    verb: 'unfold',
    onlyIn: 'chat',
    whoMay: (gateway, person) => refusalUnlessOps(gateway, person, 'not_a_resolver'),
    onPress: showNextUnknown,
  },
  { verb: 'stop', onlyIn: 'console', whoMay: opsMayStop, onPress: pressStop },
  { verb: 'resume', whoMay: opsMayStop, onPress: pressResume },
  { verb: 'deputy', onlyIn: 'chat', onPress: pressNameDeputy },
  { verb: 'end-deputy', onlyIn: 'chat', onPress: pressEndDeputyship },
  { verb: 'show-rule', onlyIn: 'chat', onPress: showRuleProposal },
  { verb: 'confirm-rule', onlyIn: 'chat', onPress: decideRuleProposal(true) },
  { verb: 'decline-rule', onlyIn: 'chat', onPress: decideRuleProposal(false) },
  { verb: 'correct-rule', onlyIn: 'console', onPress: changeRule('correct') },
  { verb: 'renew-rule', onlyIn: 'console', onPress: changeRule('renew') },
  { verb: 'delete-rule', onlyIn: 'console', onPress: changeRule('delete') },
  { verb: 'remove-passkey', onlyIn: 'console', onPress: pressRemovePasskey },
  { verb: 'issue-agent-token', onlyIn: 'console', onPress: pressIssueAgentToken },
  { verb: 'revoke-agent-token', onlyIn: 'console', onPress: pressRevokeAgentToken },
];
