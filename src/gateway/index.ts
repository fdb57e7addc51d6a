// All of the gateway that other layers may use. The linter refuses an import of any other of its files from outside.

export { advance } from './advance.ts';
export { lackBeforeAsking } from './authority/enough-approvers.ts';
export {
  CHALLENGE_LASTS_MS,
  enrol,
  isGenuine,
  MOST_PASSKEYS,
  newChallenge,
  passkeyName,
  passkeysOf,
  relyingParty,
  removePasskey,
  resealPasskeys,
} from './authority/passkeys.ts';
export { spendPasskeyChallenge } from './authority/step-up.ts';
export { ConfigFallback, ROLL_CALL_EVERY_MS } from './in-force/fallback.ts';
export { RulesInForceTracker } from './in-force/rules-in-force.ts';
export { connectGateway } from './connect.ts';
export { approve, askAgainAsNew, cancel, giveReason, reject } from './deciding/approval-presses.ts';
export { whyCardIsClosed, whyNotActAsApprover, whyNotApprove } from './deciding/approver-checks.ts';
export { commitPress, recordRefusedPress } from './deciding/commit-press.ts';
export { edit } from './deciding/edit.ts';
export {
  DECIDED,
  handleOf,
  isOps,
  isRequester,
  isRequesterOrOps,
  named,
  type Press,
  type PressCheck,
  type PressHandler,
  type PressResult,
  refusalUnlessOps,
  refusedPress,
  whoAndWhere,
} from './deciding/press.ts';
export { review, showCardPrivately, whyNotReview } from './deciding/private-view-presses.ts';
export { answerQuestion, askQuestion } from './deciding/question-presses.ts';
export { reveal } from './deciding/reveal-press.ts';
export {
  checkAgain,
  settleAsApplied,
  settleAsNotApplied,
  showNextUnknown,
} from './deciding/settling-presses.ts';
export { offersUndo, undo } from './deciding/undo.ts';
export { channelPlaces, commitAndDeliver, type Gateway, localeAt, opsPlaces } from './gateway.ts';
export { type HoldAuthor, setOrLiftHold, subjectsOf } from './holds.ts';
export { LEASE_MARGIN_MS, MOST_ASKED_DIRECTLY, MOST_MENTIONED, SEND_WITHIN_MS } from './limits.ts';
export { LockWatch } from './lock-watch.ts';
export { updateNotices } from './notices.ts';
export { stepsAfterLostReply } from './offline/after-lost-reply.ts';
export { explain, type Explanation, type RuleFinding, type Situation } from './offline/explanation.ts';
export { offlineAssessor, previewRequest } from './offline/request-preview.ts';
export { OperationChange } from './operation-change.ts';
export { compiledPlanOf } from './plans/compiled-plan.ts';
export { correctInput, earlierAsks } from './plans/corrected-input.ts';
export { openAsk, takeInput, whyNotGiveDetails } from './plans/input.ts';
export { cancelPlan, givePlanDetails, leavePlan, retryPlan, undoPlan } from './plans/presses.ts';
export { assess } from './preparing/assess.ts';
export { type Assessor } from './preparing/assessor.ts';
export { directCardPlaces, directPlaceOf, nameAt, unreachedMessages } from './preparing/card-places.ts';
export { beginValidation, newOperation, type OperationRequest } from './preparing/new-operation.ts';
export { propose } from './preparing/prepare.ts';
export { fillSlots, findSlots } from './preparing/version-slots.ts';
export { prune } from './prune.ts';
export { read, readAs } from './read.ts';
export { RollbackGuard } from './rollback/guard.ts';
export { requesterScope } from './scope.ts';
export { writerClock } from './writer-clock.ts';
export { accountOfPersonNamed, findPeople, withPeopleFound } from './preparing/person-inputs.ts';
export { inputFromForm } from './form-input.ts';
