// Who did what, for each kind of event. The tables are typed by kind, so a new event does not compile without words.
import { all, sentence } from '../../../core/language/text.ts';
import { inEnglish } from '../../../core/language/translate.ts';
import { shortHash } from '../../../core/operation/action.ts';
import type { OutcomeKind } from '../../../core/operation/attempt.ts';
import type { EventKind } from '../../../core/operation/event.ts';
import { peopleNamedIn } from '../../../core/operation/need.ts';
import type { Operation } from '../../../core/operation/operation.ts';
import { isPlan } from '../../../core/operation/plan-state.ts';
import type { LookFinding } from '../../../core/operation/progress.ts';
import type { Move } from '../../../core/operation/states.ts';
import type { Json, JsonObject } from '../../../core/value/json.ts';
import { findingInWords } from '../../../messages/alert-card.ts';
import type { Tone } from '../../../messages/card.ts';
import { counted, labelInWords } from '../../../messages/wording/values.ts';
import { OPERATION_BUTTONS } from '../../../service/buttons.ts';
import { textsIn } from '../../../tools/sensitive/inputs.ts';
import { spanInWords } from '../spans.ts';
import { CONTRADICTIONS, lookUp, PLACES, pressRefusalCodeInWords, TURN_OUTCOMES } from './codes.ts';

export const COUNTERSIGN = 'Countersign';

/** An event as a sentence, whose subject is whoever did it. */
export interface EventSentence {
  readonly by: string;
  readonly did: string;
  readonly tone: Tone;
  readonly detail?: string | undefined;
  readonly quote?: string | undefined;
}

/** An event of an operation, with its names looked up and its text masked. */
export interface ReadEvent {
  readonly operation: Operation;
  readonly details: JsonObject;
  /** The person whom the event names. */
  readonly who: string;
  /** Its personal text as a quotation, unless that is erased or masked. */
  readonly quote: string | undefined;
  /** Its reason, in words. */
  readonly why: string | undefined;
  /** The names of those whose approval of its plan covered the operation. */
  readonly planApprovers: readonly string[];
}

/** Returns nothing for an event that the timeline leaves out. */
type SentenceOf = (event: ReadEvent) => EventSentence | undefined;
type DetailOf = (event: ReadEvent) => (string | false | undefined)[];

const word = (value: Json | undefined): string => textsIn(value).join(' ');
const list = (names: readonly string[]): string => inEnglish(all(names));
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const sentences = (parts: ReturnType<DetailOf>): string | undefined =>
  parts.flatMap((part) => (part ? sentence(part) : [])).join(' ') || undefined;

/** What was done, and where if the event says so. */
export function withPlace(did: string, { platform }: JsonObject): string {
  return [did, lookUp(PLACES, platform)].filter(Boolean).join(' ');
}

function took({ details: { ms } }: ReadEvent): string | false {
  return typeof ms === 'number' && `It took ${spanInWords(ms)}`;
}

function rulesIn({ details: { rules } }: ReadEvent): string | false {
  const names = textsIn(rules);
  return names.length > 0 && `${names.length > 1 ? 'Rules' : 'Rule'} ${list(names)}`;
}

function standingIn({ sealed }: Operation, { standsInFor }: JsonObject): string | false {
  const names = peopleNamedIn(sealed?.action.needs ?? [], textsIn(standsInFor)).map(({ name }) => name);
  return names.length > 0 && `Standing in for ${list(names)}`;
}

function stepIn({ operation, details }: ReadEvent): string | false {
  const at = operation.sealed?.action.outline?.steps.findIndex(({ id }) => id === details.step) ?? -1;
  return at >= 0 && `Step ${at + 1}`;
}

const finding = (found: LookFinding): string => capitalised(inEnglish(findingInWords(found)));
const reason: DetailOf = ({ why }) => [why];
const leftOut: SentenceOf = () => undefined;

function byCountersign(did: string, tone: Tone, detailOf: DetailOf = reason): SentenceOf {
  return (event) => ({ by: COUNTERSIGN, did, tone, detail: sentences(detailOf(event)) });
}

function byPerson(did: string, tone: Tone, detailOf: DetailOf = reason): SentenceOf {
  return (event) => ({
    by: event.who,
    did: withPlace(did, event.details),
    tone,
    detail: sentences(detailOf(event)),
    quote: event.quote,
  });
}

const newAction: DetailOf = ({ why, details }) => [why, `Action ${shortHash(word(details.action))}`];
const attempt: DetailOf = ({ details }) => [
  details.attempt !== undefined && `Attempt ${word(details.attempt)}`,
];

const MOVES: Record<Move, SentenceOf> = {
  // Otherwise the request before it says who asked. An undo has no request of its own, so its words are Countersign's.
  validate(event) {
    if (event.details.plan !== undefined)
      return byCountersign('began this step of the plan', 'working')(event);
    const { requester, words } = event.operation.proposal;
    return typeof words === 'string'
      ? undefined
      : { by: requester.name, did: 'asked for this undo', tone: 'working' };
  },
  prepare: byCountersign('checked it, and prepared the action', 'closed', newAction),
  ask: byCountersign('asked for approval', 'waiting', (event) => [rulesIn(event)]),
  approve: byCountersign('found every rule met', 'good'),
  cover: ({ planApprovers }) => ({
    by: list(planApprovers) || 'The plan’s approvers',
    did: 'approved the plan, which covers this step',
    tone: 'good',
  }),
  refuse: byCountersign('refused it', 'bad'),
  cancel: (event) =>
    (event.details.person === undefined ? byCountersign : byPerson)(
      'cancelled it',
      'closed',
      ({ why, details }) => [details.reason !== 'cancelled' && why],
    )(event),
  expire: byCountersign('closed it as expired', 'closed'),
  reject: byPerson('rejected it', 'bad', ({ operation, details }) => [standingIn(operation, details)]),
  revise: byCountersign('sent it back for new approvals', 'waiting', newAction),
  execute: (event) =>
    byCountersign(
      `checked it again, and ${isPlan(event.operation) ? 'began' : 'sent'} it`,
      'working',
      attempt,
    )(event),
  // The reply before it, in the same commit, says the same.
  accept: leftOut,
  requeue: byCountersign('will try again, since nothing was changed', 'waiting'),
  decline: byCountersign('closed it as failed', 'bad'),
  doubt: byCountersign('could not tell the outcome', 'unknown'),
  confirm: byCountersign('closed it as completed', 'good'),
  disprove: byCountersign('closed it as failed', 'bad'),
  find: byCountersign('found that it was applied or is running', 'working'),
  resend: byCountersign('sent it again, which was safe', 'working', attempt),
  rule_out: byCountersign('closed it as failed', 'bad'),
  settle_applied: byPerson('settled it as applied', 'good'),
  settle_not_applied: byPerson('settled it as not applied', 'bad'),
  skip: byCountersign('found it already done, and sent nothing', 'good'),
  plan_done: byCountersign('closed it with every step done', 'good'),
  plan_failed: byCountersign('closed it with steps not done', 'bad', () => []),
  plan_cancelled: byCountersign('closed it as withdrawn, with nothing left standing', 'closed'),
  recover: byCountersign('put it in doubt after a restore', 'unknown'),
  start_over: byCountersign('did not find it, and checks it again', 'waiting'),
};

const REPLIES: Record<OutcomeKind, readonly [did: string, tone: Tone]> = {
  accepted: ['accepted it', 'good'],
  refused: ['did not take it', 'bad'],
  conflict: ['reported a conflict', 'waiting'],
  'not-sent': ['was not reached', 'waiting'],
  unknown: ['gave no clear answer', 'unknown'],
};

const reply: SentenceOf = (event) => {
  const { outcome, status, late } = event.details;
  const [did, tone] = lookUp(REPLIES, outcome) ?? REPLIES.unknown;
  const detail = [
    status !== undefined && `Status ${word(status)}`,
    took(event),
    late === true && 'The answer came late',
  ];
  return { by: `The system ${event.operation.target}`, did, tone, detail: sentences(detail) };
};

const turn: SentenceOf = (event) => {
  const { command, model, outcome } = event.details;
  if (command !== undefined) return byCountersign('took it as a command, without a model', 'closed')(event);
  const did = lookUp(TURN_OUTCOMES, outcome);
  if (did === undefined) return byCountersign('could not handle the request', 'closed')(event);
  return {
    by: 'The model',
    did,
    tone: 'closed',
    detail: sentences([model !== undefined && `Model ${word(model)}`]),
  };
};

const refusedPress: SentenceOf = ({ who, details }) => {
  const label = OPERATION_BUTTONS.findLast(({ verb }) => verb === details.verb)?.label;
  return {
    by: who,
    did: `${withPlace(`pressed ${label ? `“${inEnglish(label)}”` : 'a button'}`, details)}, which changed nothing`,
    tone: 'closed',
    detail: sentences([pressRefusalCodeInWords(details.reason)]),
  };
};

/** The events of the company as a whole, which are on no operation's timeline. */
type CompanyEventKind =
  | `${'hold' | 'deputy' | 'passkey' | 'config'}_${string}`
  | 'signed_in'
  | 'agent_token_issued'
  | 'agent_token_revoked'
  | 'rollback'
  | 'restored'
  | 'database_vouched_for'
  | 'checkpoint_lost'
  | 'erased'
  | 'pruned';

const SENTENCES: Record<Exclude<EventKind, CompanyEventKind>, SentenceOf> = {
  request: byPerson('asked', 'working'),
  turn,
  model_call: leftOut,
  // What the bot said may hold what was read for the requester alone.
  answer: leftOut,
  private_answer: leftOut,
  sensitive_request: leftOut,
  read: (event) =>
    byCountersign(
      `${event.details.allowed ? 'ran' : 'could not run'} the look-up “${labelInWords([word(event.details.tool)])}” for ${event.who}`,
      'closed',
      () => [event.why, rulesIn(event), took(event)],
    )(event),
  documents: byCountersign('read the attached files', 'closed'),
  picture: ({ details: { outcome } }) => ({
    by: 'The model',
    did: outcome === 'read' ? 'read a picture' : 'could not read a picture',
    tone: 'closed',
  }),
  thread: (event) =>
    byCountersign(
      `${event.details.error ? 'could not read' : 'read'} the thread’s earlier messages`,
      'closed',
    )(event),
  invalid_input: byCountersign('found a value that was not valid', 'bad'),
  message_deleted: () => ({ by: 'Somebody in the chat', did: 'deleted the message', tone: 'closed' }),

  transition: (event) => lookUp(MOVES, event.details.move)?.(event),
  policy: byCountersign('found that the policy allows it', 'good', (event) => [rulesIn(event)]),
  waiting: byCountersign('had to wait', 'waiting'),
  reminder: byCountersign('reminded the approvers', 'waiting'),
  escalation: byCountersign('asked more approvers', 'waiting', ({ details }) => [
    `From ${list(textsIn(details.to))}`,
  ]),
  next_stage: byCountersign('asked the next approvers', 'waiting', (event) => [rulesIn(event)]),
  other_fields_moved: byCountersign('saw other changes to the record', 'closed', ({ details }) => [
    `The approval did not rest on the ${counted(Number(details.count), 'field')} that had changed`,
  ]),
  attempt: byCountersign('sent it', 'working', attempt),
  reply,
  read_back: (event) => {
    const { result } = event.details;
    const found = { state: result, outOfReach: !result || undefined } as LookFinding;
    const tone = result === 'seen' ? 'good' : 'waiting';
    return byCountersign('read the result back', tone, () => [finding(found), took(event)])(event);
  },
  look: byCountersign('looked for the result', 'unknown', ({ details }) => [finding(details)]),
  alert: (event) =>
    byCountersign(event.details.as === 'reminder' ? 'reminded ops' : 'told ops', 'unknown')(event),
  contradiction: (event) =>
    byCountersign(
      lookUp(CONTRADICTIONS, event.details.contradiction) ?? 'found another outcome',
      'unknown',
    )(event),
  suspect: byCountersign('checks it again after a rollback of the database', 'unknown'),

  approval: byPerson('approved it', 'good', ({ operation, details }) => [
    standingIn(operation, details),
    details.passkey !== undefined && `With passkey ${word(details.passkey)}`,
  ]),
  rejection_reason: byPerson('gave a reason', 'closed'),
  question: byPerson('asked a question', 'waiting'),
  question_answered: byPerson('answered', 'waiting'),
  edit: byPerson('edited it', 'waiting'),
  edit_refused: (event) => byCountersign(`refused the edit by ${event.who}`, 'closed')(event),
  asked_again: byPerson('asked for it again', 'closed'),
  card_shown: byPerson('had the card shown to them', 'closed'),
  secret_shown: byPerson('was shown the secret', 'closed'),
  check_again: byPerson('had it checked again', 'unknown'),
  undo_asked: byPerson('asked for an undo', 'waiting'),
  refused_press: refusedPress,

  input_asked: byCountersign('asked for details', 'waiting', (event) => [stepIn(event)]),
  list_read: byCountersign('took the items from the list as it is now', 'working', (event) => [
    stepIn(event),
  ]),
  step_skipped: byCountersign('skipped a step whose condition does not hold', 'closed', (event) => [
    stepIn(event),
  ]),
  input_given: byPerson('gave the details', 'working', (event) => [stepIn(event)]),
  step_failed: byCountersign('could not do a step', 'bad', (event) => [stepIn(event), event.why]),
  plan_stopped: byCountersign('stopped the plan', 'bad'),
  plan_continued: byPerson('had the plan try again', 'working'),
  plan_closed: byPerson('left the plan as it is', 'closed'),
  plan_withdrawn: byPerson('cancelled the plan', 'closed'),
  plan_reconfigured: byCountersign('found that the plan had been reconfigured', 'waiting'),
  plan_untrusted: byCountersign(
    'could not verify the plan, so each further step needs its own approval',
    'waiting',
  ),

  rule_proposed: () => ({ by: 'The model', did: 'proposed a business rule', tone: 'closed' }),
  rule_declined: byPerson('declined a business rule', 'closed'),
  rule_outdated: byPerson('tried to confirm an outdated business rule', 'closed'),
  rule_confirmed: byPerson('confirmed a business rule', 'closed'),
  rule_corrected: byPerson('corrected a business rule', 'closed'),
  rule_renewed: byPerson('renewed a business rule', 'closed'),
  rule_deleted: byPerson('deleted a business rule', 'closed'),
};

export function sentenceOf(kind: string, event: ReadEvent): EventSentence | undefined {
  const unknown = byCountersign('recorded something that only a newer version can show', 'closed');
  return (lookUp(SENTENCES, kind) ?? unknown)(event);
}
