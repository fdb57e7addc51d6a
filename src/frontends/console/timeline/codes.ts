// The codes that events hold, in words. Each table is typed by its codes, so a new code does not compile without words.
import type { TurnFailure, TurnOutcome } from '../../../agent/turn-contract.ts';
import { inEnglish } from '../../../core/language/translate.ts';
import type { Contradiction } from '../../../core/operation/progress.ts';
import type { Reason } from '../../../core/operation/reason.ts';
import type { Json } from '../../../core/value/json.ts';
import type { PlatformName } from '../../../core/value/person.ts';
import { type PressRefusal, pressRefusalInWords } from '../../../messages/wording/press-refusals.ts';
import { reasonInWords } from '../../../messages/wording/reasons.ts';

/** The codes whose words in chat need more than the code, which is all that an event keeps. */
type WithDetails<Each extends { code: string }> = Each extends unknown
  ? keyof Each extends 'code'
    ? never
    : Each['code']
  : never;

/** Nothing for a code that is not in the table, as one that a newer release has recorded. */
export function lookUp<Words>(
  table: Readonly<Record<string, Words>>,
  code: Json | undefined,
): Words | undefined {
  return typeof code === 'string' && Object.hasOwn(table, code) ? table[code] : undefined;
}

const REASONS: Record<WithDetails<Reason>, string> = {
  already_done: 'It was already so, and nothing was changed',
  not_allowed: 'No rule allowed this person to ask for it',
  not_allowed_here: 'No rule allowed it in this case',
  not_for_agents: 'No rule covered a request from an agent or a pipeline',
  denied: 'A rule forbade it',
  directory_refused: 'The directory refused to answer',
  rule_error: 'A rule could not be worked out',
  stopped: 'A stop was in force',
  frozen: 'A change freeze was in force',
  unreachable: 'No card could reach the approvers',
  invalid_input: 'A value was not valid',
  check_failed: 'A check failed',
  unreadable: 'The record could not be read',
  too_large: 'It did not fit on a card',
  undeliverable: 'Its card could not be posted',
  no_quorum: 'There were not enough people who could approve it',
  grant_changed: 'The record had been changed since the change that was to be undone',
  window_passed: 'The time that was asked for had passed',
  window_missed: 'It could not be sent within its window',
  window_too_late: 'An approval would not have lasted until the time that was asked for',
  scheduled: 'It was scheduled for later',
  step_refused: 'One of its steps was refused',
  facts_changed: 'The record had changed since it was shown',
  edited: 'It was edited',
  twin_applied: 'An equal request had been carried out meanwhile',
  unavailable: 'A system that it needed did not answer',
  later_grant: 'A later change to the same record had to be undone first',
  resource_held: 'Another change to the same record had not ended',
  unclear_reply: 'No clear answer came back',
  refusal_in_doubt: 'The target refused it, but may have applied it all the same',
  erased: 'Its details have been erased',
  rejected: 'It was turned down',
  cancelled: 'It was withdrawn',
  settled_by_hand: 'Settled by hand, not confirmed by Countersign',
  target_refused: 'The target did not take it',
};

/** A reason of which only the code is known. */
export function reasonCodeInWords(code: Json | undefined, target: string): string | undefined {
  if (code === undefined) return undefined;
  return lookUp(REASONS, code) ?? inEnglish(reasonInWords({ code } as Reason, target));
}

const PRESS_REFUSALS: Record<WithDetails<PressRefusal>, string> = {
  no_rights: 'The account has no rights in Countersign',
  not_a_resolver: 'They may not settle unknown outcomes',
  not_yours_to_stop: 'They may not stop or resume changes',
  not_an_approver: 'No rule takes their vote',
  not_asked: 'They were not among those asked',
  not_your_turn: 'An earlier approval was still missing',
  wrong_place: 'It can be decided only in the channel that its rule names',
  possible_double: 'They may be the same person as somebody who asked or approved',
  business_rule: 'The business rule could not be changed',
  unknown_tool: 'There is no such tool',
  excepted: 'A rule bars them from deciding it',
  invalid_form: 'A value in the form was not valid',
  too_late: 'It came too late',
  already_undoing: 'An undo had been asked for already',
  not_allowed: 'No rule allows them to ask for that',
  too_early: 'The request could still have been on its way',
  note_too_long: 'The note was too long',
  no_quorum: 'There were not enough people who could approve it',
  edit_lacks_approvers: 'After their edit, there would not have been enough people who could approve it',
  details_lack_approvers:
    'With details from them, there would not have been enough people who could approve it',
};

export function pressRefusalCodeInWords(code: Json | undefined): string {
  return (
    lookUp(PRESS_REFUSALS, code) ??
    `They were told: “${inEnglish(pressRefusalInWords({ code } as PressRefusal))}”`
  );
}

export const TURN_OUTCOMES: Record<TurnFailure | Exclude<TurnOutcome['kind'], 'failed'>, string> = {
  proposed: 'proposed a change',
  answered: 'answered',
  unreachable: 'could not be reached',
  rejected: 'did not take the request',
  filtered: 'was stopped by its provider’s filter',
  refused: 'declined to answer',
  cannot_see: 'cannot read pictures',
  cut_off: 'was cut off',
  context_cut: 'did not get the whole conversation',
  empty: 'gave an empty answer',
  malformed: 'gave an answer that could not be read',
  unknown_tool: 'asked for a tool that does not exist',
  too_many_steps: 'took too many steps',
  too_many_tokens: 'used too many tokens',
  over_budget: 'had no budget left',
  too_many_writes: 'proposed too many changes',
};

export const CONTRADICTIONS: Record<Contradiction, string> = {
  applied_after_all: 'found that it was applied after all',
  never_applied: 'found that it was not applied after all',
  applied_twice: 'found that it was applied twice',
};

export const PLACES: Record<PlatformName | 'console' | 'api' | 'cli' | 'rollback', string> = {
  slack: 'in Slack',
  teams: 'in Teams',
  web: 'in the chat',
  none: 'outside chat',
  api: 'through the API',
  console: 'in the console',
  cli: 'on the command line',
  rollback: 'again, after a rollback of the database had lost that',
};
