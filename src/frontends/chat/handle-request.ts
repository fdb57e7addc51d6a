import type { Agent } from '../../agent/turn-contract.ts';
import { type Text, phrase } from '../../core/language/text.ts';
import { translate } from '../../core/language/translate.ts';
import { backOff, SECOND } from '../../core/value/duration.ts';
import { commitAndDeliver, type Gateway, isOps, localeAt } from '../../gateway/index.ts';
import type { Button } from '../../messages/card.ts';
import { localeOfPlace } from '../../messages/locales.ts';
import { Undelivered } from '../../messages/messaging.ts';
import { answerAt, messageAt } from '../../messages/recipe.ts';
import { stopIsDelayed } from '../../messages/wording/holds.ts';
import { pressRefusalInWords } from '../../messages/wording/press-refusals.ts';
import { tooLong } from '../../messages/wording/replies.ts';
import { formButton } from '../../messages/wording/request-form.ts';
import { claimTurn, type StoredRequest } from '../../store/cases.ts';
import type { Work } from '../../store/database.ts';
import { Lease } from '../../store/leases.ts';
import { maskedEvents, maskedMessages } from '../../tools/sensitive/masked.ts';
import { openDocuments } from './attachments.ts';
import { parseCommand } from './commands/parse.ts';
import { runCommand, runSubmission } from './commands/run-command.ts';
import { identifyForStop } from './commands/stop.ts';
import { concealInReply } from './masked-outcome.ts';
import { askModel } from './model/ask-model.ts';
import { pictureReaderFor } from './model/pictures.ts';
import { ADVANCE_TOKENS, TokenBudget } from './model/token-budget.ts';
import { refuseOverLimit } from './over-limit.ts';
import { hasAttachment, takeAsReply } from './replies.ts';
import { RequestOutcome } from './request-outcome.ts';

/** It is renewed while the model thinks, so it only bounds how long a dead worker's turn waits. */
const TURN_LEASE_MS = 6 * SECOND;
/** What Slack lets a person send in one message. A longer request is refused whole, because its end may change its meaning. */
const REQUEST_CHARACTERS = 40_000;
/** With back-off, several minutes of a directory that does not answer. Then the person is told. */
const TURN_TRIES = 12;
const LONGEST_TURN_WAIT_MS = 30 * SECOND;
/** A stop is tried until it is placed, and this often, so that it acts as soon as the directory answers again. */
const STOP_RETRY_MS = SECOND;

interface Adviser {
  readonly agent: Agent;
  readonly tokenBudget: TokenBudget;
}

function isStop({ lane, text }: StoredRequest): boolean {
  const command = lane === 'switch' ? parseCommand(text) : undefined;
  return command?.name === 'switch' && command.switching.stop;
}

/** Returns whether later turns may see the request. */
async function answer(outcome: RequestOutcome, adviser: Adviser | undefined): Promise<boolean> {
  const { gateway, request } = outcome;
  const decline = (why: string, text: Text, button?: Button): false => {
    outcome.record({ type: 'turn', details: { outcome: why } });
    // A remark in a thread that was not meant for the bot gets no lecture.
    if (request.addressed) outcome.notes.push({ kind: 'note', text, buttons: button && [button] });
    return false;
  };

  if (request.overLimit) {
    await refuseOverLimit(outcome, request.overLimit);
    return false;
  }

  const sender = { ...request, platform: request.place.platform };
  const person = await (isStop(request)
    ? identifyForStop(gateway, sender)
    : gateway.directory.identify(sender));
  if (typeof person === 'string')
    return decline(person, pressRefusalInWords({ code: 'no_rights', why: person }));
  if (request.text.length > REQUEST_CHARACTERS) return decline('too_long', tooLong(REQUEST_CHARACTERS));

  // A follow-up repeats the words of its request, which are no command and answer no question now.
  const typed = request.followUp ? undefined : parseCommand(request.text);
  if (request.lane !== 'turn' && !typed && !request.wish) {
    // It resembles the stop switch. Whoever could have meant that is told first, and then it is plain language.
    if (isOps(gateway, person)) outcome.say(phrase('stop.near_miss'));
    outcome.passOn = true;
    return false;
  }
  if (adviser)
    outcome.pictureReader = pictureReaderFor(outcome, adviser.agent, adviser.tokenBudget.of(person));
  // A message without words asks for help, unless it brings a file.
  const mayUseFiles = adviser && !request.wish && (!typed || request.text === '');
  if (mayUseFiles && !(await openDocuments(outcome))) return true;
  const leavesFiles = !adviser && (await hasAttachment(outcome));
  const command = outcome.turnDocuments.brought || (leavesFiles && request.text === '') ? undefined : typed;
  if (leavesFiles && command) outcome.say(phrase('reply.no_model_for_files'));
  if (request.wish) await runSubmission(outcome, person, request.wish);
  else if (command) await runCommand(outcome, person, command);
  else if (!request.followUp && (await takeAsReply(outcome, person))) return !outcome.forgettable;
  else if (adviser) await askModel(outcome, person, adviser.agent, adviser.tokenBudget);
  else
    return decline(
      'no_model',
      phrase(leavesFiles ? 'reply.no_model_for_files' : 'reply.no_model'),
      formButton(),
    );
  return !outcome.forgettable;
}

/**
 * The outcome of a request whose handling threw. Nothing of the broken reply is said or proposed. Its reads did
 * happen, so they stay on the record.
 */
function afterError({ gateway, request, events }: RequestOutcome, err: unknown): RequestOutcome {
  gateway.log.error({ err, request: request.id }, 'a request could not be handled');
  const outcome = new RequestOutcome(gateway, request);
  outcome.events.push(...events.filter(({ type }) => type === 'read'));
  const { place, account, lane, tries } = request;
  outcome.locale = localeOfPlace(gateway.config, place, gateway.directory.listedAs(place.platform, account));
  if (isStop(request)) {
    outcome.retryAt =
      gateway.db.now() + Math.max(STOP_RETRY_MS, (err instanceof Undelivered && err.retryAfterMs) || 0);
    if (tries === 0) outcome.privateMessages.push(messageAt(place, { kind: 'note', text: stopIsDelayed() }));
    // A resume gets no second try, which could lift a stop that was typed after it.
  } else if (lane !== 'switch' && tries + 1 < TURN_TRIES) {
    outcome.retryAt = gateway.db.now() + backOff(tries, LONGEST_TURN_WAIT_MS);
  } else {
    outcome.record({ type: 'turn', details: { outcome: 'error' } });
    outcome.say(lane === 'switch' ? phrase('stop.not_resumed') : phrase('reply.not_handled'));
  }
  return outcome;
}

/**
 * Handles a case's next turn or command. Its operations and its done mark are one commit, conditional on the lease,
 * so a request that is run again proposes nothing twice. Returns whether this call has ended a request.
 */
export async function handleNextRequest(
  gateway: Gateway,
  agent: Agent | undefined,
  work: Work,
): Promise<boolean> {
  const lease = new Lease(gateway.db, work, TURN_LEASE_MS);
  const budget = gateway.config.model?.budget;
  const advance = work.kind === 'turn' ? budget && { want: ADVANCE_TOKENS, ...budget } : undefined;
  const request = await claimTurn(gateway.db, lease, advance);
  if (!request) return false;
  const adviser = agent &&
    budget && { agent, tokenBudget: new TokenBudget(gateway.db, lease, budget, request) };

  let outcome = new RequestOutcome(gateway, request);
  let remembered = false;
  try {
    remembered = await lease.keptDuring(async () => {
      outcome.locale = await localeAt(gateway, request.place);
      return answer(outcome, adviser);
    });
  } catch (error) {
    outcome = afterError(outcome, error);
  }

  concealInReply(outcome);
  const { retryAt, passOn, redactor } = outcome;
  const ends = retryAt === undefined && !passOn;
  // The next try says it all again.
  const notes = retryAt === undefined ? maskedMessages(redactor, outcome.notes) : [];
  const said = notes.map(({ text }) => translate(text, outcome.locale)).join('\n');
  if (said) outcome.record({ type: 'answer', text: said });
  const proposed = outcome.proposed.map((change) => change.toCommit());
  const whyNot = await commitAndDeliver(gateway, {
    caseId: request.caseId,
    generation: outcome.generation,
    turn: {
      lease,
      requestKey: request.key,
      request: { id: request.id, receivedAt: request.receivedAt },
      retryAt,
      passOn,
      answer: remembered && ends ? said : undefined,
    },
    bill: advance && adviser?.tokenBudget.bill,
    rules: outcome.rules,
    operations: proposed.flatMap(({ operations }) => operations),
    events: [...maskedEvents(redactor, outcome.events), ...proposed.flatMap(({ events }) => events)],
    messages: [
      // Each names its request, so that it can be erased with that.
      ...[...outcome.privateMessages, ...notes.map((note) => answerAt(request.place, note))].map(
        (message) => ({
          ...message,
          body: { ...message.body, request: request.id },
        }),
      ),
      ...proposed.flatMap(({ messages }) => messages),
    ],
  });
  // Stale under a lease that still stands means that a business rule changed just before the commit.
  if (whyNot) await lease.release(whyNot === 'lagging' ? SECOND : 0);
  return ends && !whyNot;
}
