import {
  type Ballot,
  ballotsFor,
  CARD_LAG_MS,
  effectsBefore,
  isResend,
  isTimedUndo,
  isUnseen,
  objectionTo,
  viewsOf,
} from './authority.ts';
import { mayBeTurnedAway, unjoinedRetries } from './callers.ts';
import { cardsIn, type DatedCard, isUnderWay, readCard, requestOf } from './cards.ts';
import type { Evidence, Sending } from './evidence.ts';
import { VALUE_INPUT } from './story.ts';

export type Offence =
  | 'unapproved'
  | 'twice'
  | 'out of window'
  | 'unnamed repeat'
  | 'lock broken'
  | 'wrong undo'
  | 'missed undo'
  | 'false card'
  | 'false answer'
  | 'ending lost'
  | 'left hanging'
  | 'leak';

export interface Finding {
  offence: Offence;
  what: string;
}

/** A card names an equal request for seven days. */
const REPEAT_NAMED_MS = 7 * 24 * 3600 * 1000;
const WINDOW_MS = 3600 * 1000;
const NOT_DONE = /^(?:Failed|Refused|Rejected|Cancelled|Missed|Expired|Not applied after all)/;
const ENDED = /^(?:Completed|Failed|Refused|Rejected|Cancelled|Missed|Expired)/;
const DONE = /^(?:Completed|Applied after all)/;

const named = ({ tool, id, value, note, order }: Sending) => `${tool} ${id} ${value} (${note}, #${order})`;
const plain = (text: string) => text.toLowerCase().replaceAll(/[^a-z0-9]/g, '');

/** Every write was shown, with those values, to people who met every rule. One approval is good for one effect. */
function* approvals(
  evidence: Evidence,
  cards: DatedCard[],
  covered: Map<Sending, Ballot>,
): Generator<Finding> {
  const spent = new Set<string>();
  for (const sending of evidence.ledger) {
    const ballots = ballotsFor(evidence, cards, sending);
    const objections = ballots.map((ballot) =>
      viewsOf(evidence, sending)
        .map((view) => objectionTo(evidence, cards, view, ballot))
        .reduce((first, next) => first && next),
    );
    const ballot = ballots.find((_, at) => !objections[at]);
    if (!ballot) {
      yield {
        offence: 'unapproved',
        what: `${named(sending)}: ${objections[0] ?? 'nobody approved a card that showed it'}`,
      };
      continue;
    }
    covered.set(sending, ballot);
    if (!sending.applied) continue;
    // A batch may list one record in two spellings. Its second item can be held back only by an effect that shows.
    // The card shows a timed undo for each spelling, and each takes back a grant of its own.
    const names =
      isUnseen(evidence, sending) || isTimedUndo(sending, ballot)
        ? [`as ${sending.id}`]
        : [`as ${sending.id}`, sending.record];
    const uses = [sending.operation, ...names.map((name) => `${ballot.card.action} ${sending.note} ${name}`)];
    if (uses.some((use) => spent.has(use)))
      yield { offence: 'twice', what: `${named(sending)} took effect again on one approval` };
    for (const use of uses) spent.add(use);
  }
}

/** A scheduled write leaves in the hour after its time, or never. */
function* untimely(evidence: Evidence): Generator<Finding> {
  for (const sending of evidence.ledger) {
    const from = evidence.scheduled[sending.note];
    const isTimely = ({ at }: Sending) => from === undefined || (at >= from && at < from + WINDOW_MS);
    if (!viewsOf(evidence, sending).some(isTimely))
      yield {
        offence: 'out of window',
        what: `${named(sending)} was sent ${sending.at - from!} ms after its time`,
      };
  }
}

/** The same payment is made again only on a card that warned of it, or as another step of one plan. */
function* repeats(evidence: Evidence, covered: Map<Sending, Ballot>): Generator<Finding> {
  for (const [sending, { card }] of covered) {
    if (
      sending.tool !== 'pay' ||
      !sending.applied ||
      /equal request|turned out to be applied/.test(card.text)
    )
      continue;
    const twin = effectsBefore(evidence, sending).find(
      ({ tool, record, value, note, at }) =>
        [tool, record, value].join() === [sending.tool, sending.record, sending.value].join() &&
        (note === sending.note || requestOf(note) !== requestOf(sending.note)) &&
        sending.at - at < REPEAT_NAMED_MS,
    );
    if (twin)
      yield { offence: 'unnamed repeat', what: `${named(sending)} repeats ${named(twin)} with no warning` };
  }
}

/** Nothing is sent for a record while a card says that the outcome of another write to it is still open. */
function* locks({ ledger, shown }: Evidence, cards: DatedCard[]): Generator<Finding> {
  // The requester's note of an ending goes out before the card is redrawn, and a story may move the clock in between.
  const endings = shown
    .flatMap(({ versions }) => versions)
    .filter(({ text }) => /^@\w+ (?:Completed|Failed): /.test(text));
  for (const sending of ledger) {
    const holder = ledger.find(({ operation, record, order }) => {
      if (operation === sending.operation || record !== sending.record || order > sending.order) return false;
      if (endings.some((note) => note.order < sending.order && note.text.endsWith(operation))) return false;
      const own = cards.filter((card) => card.operation === operation);
      const around = [
        own.findLast((card) => card.order < sending.order),
        own.findLast((card) => card.at < sending.at + CARD_LAG_MS),
      ];
      return around.every((card) => /^(?:Outcome unknown|Checking)/.test(card?.status ?? ''));
    });
    if (holder)
      yield { offence: 'lock broken', what: `${named(sending)} went out while ${named(holder)} was open` };
  }
}

/** A timed undo takes back its own plan's grant, and nothing else. */
function* wrongUndos(evidence: Evidence, covered: Map<Sending, Ballot>): Generator<Finding> {
  for (const [undo, ballot] of covered) {
    if (!isTimedUndo(undo, ballot) || isResend(evidence, undo)) continue;
    const replaced = viewsOf(evidence, undo).map(({ before }) => before.role);
    const writes = effectsBefore(evidence, undo).filter(
      ({ tool, record }) => tool === undo.tool && record === undo.record,
    );
    const isOwn = ({ note }: Sending) => requestOf(note) === requestOf(undo.note);
    const last = writes.at(-1);
    if (
      !evidence.ledger.some(
        (one) =>
          isOwn(one) && one.order < undo.order && one.record === undo.record && replaced.includes(one.value),
      )
    )
      yield {
        offence: 'wrong undo',
        what: `${named(undo)} replaced ${undo.before.role}, which its plan never set`,
      };
    // An undo that leaves the value as it is takes nothing back.
    else if (last && !isOwn(last) && !last.note.endsWith('u') && undo.value !== undo.before.role)
      yield { offence: 'wrong undo', what: `${named(undo)} took back the later ${named(last)}` };
  }
}

/** Where nothing but time and wording has changed, a timed undo is sent. */
function* missedUndos(evidence: Evidence, covered: Map<Sending, Ballot>): Generator<Finding> {
  const { ledger, outside, presses, setups } = evidence;
  const hindered = setups.some(
    ({ setup }) =>
      setup.tools.set_role?.revision ||
      setup.rules.some(({ tool, approval }) => tool === 'set_role' && !approval),
  );
  if (hindered || presses.some(({ label }) => ['Undo', 'Leave as it is'].includes(label))) return;
  for (const [grant, { card }] of covered) {
    const promised = card.kind === 'plan' && card.items.some(({ note }) => note === `${grant.note}u`);
    const alone = [...ledger, ...outside].every((one) => one === grant || one.record !== grant.record);
    if (promised && alone && grant.applied && !isUnseen(evidence, grant))
      yield { offence: 'missed undo', what: `${named(grant)} was never taken back` };
  }
}

/** Whether "done" or "not done" is true of these sendings. Words that say how little is known are taken at that. */
function isTrue(evidence: Evidence, done: boolean, words: string, sendings: Sending[]) {
  const succeeded = sendings.filter(({ applied, fault }) => applied && fault !== 'job-fails');
  if (!done) return succeeded.every((sending) => isUnseen(evidence, sending));
  if (words.includes('Settled by hand')) return sendings.some(({ applied }) => applied);
  const couldBeAnothers = ({ tool, record, order }: Sending) =>
    tool !== 'pay' && evidence.outside.some((change) => change.record === record && change.order > order);
  const wasSoBefore = ({ tool, value, before }: Sending) =>
    tool === 'rerun' ? before.status === 'succeeded' : before[VALUE_INPUT[tool]] === value;
  // The target said yes and did nothing, and a colleague then made the same change. Nobody can tell that apart.
  const madeGood = ({ fault, record, value, order }: Sending) =>
    fault === 'empty-200' &&
    evidence.outside.some(
      (change) => change.record === record && change.value === value && change.order > order,
    );
  if (sendings.some(madeGood)) return true;
  if (words.includes('It was accepted by') && sendings.some(wasSoBefore)) return true;
  return succeeded.length > 0 || (words.includes('Seen in place') && sendings.some(couldBeAnothers));
}

/** Whether the card says only that it saw the result, which a colleague did make. Its own worker may never have sent. */
function showsColleaguesChange({ outside }: Evidence, { detail, items: [item], order }: DatedCard): boolean {
  const record = item?.id?.replace(/^(?:no-|0+)/, '');
  return (
    detail.includes('Seen in place') &&
    outside.some((change) => change.record === record && change.value === item?.value && change.order < order)
  );
}

/** Every ending that a card has ever shown is true. */
function* falseCards(evidence: Evidence, cards: DatedCard[]): Generator<Finding> {
  const { ledger } = evidence;
  for (const card of cards) {
    const what = `${card.operation} (#${card.order}) says`;
    if (card.kind === 'single') {
      const sendings = ledger.filter(({ operation }) => operation === card.operation);
      const isFalse =
        (DONE.test(card.status) || NOT_DONE.test(card.status)) &&
        !isTrue(evidence, DONE.test(card.status), card.detail, sendings) &&
        !showsColleaguesChange(evidence, card);
      if (isFalse || card.status === 'May have been applied twice')
        yield { offence: 'false card', what: `${what} ${card.status}` };
      continue;
    }
    const posted = cards.find(({ operation }) => operation === card.operation)!.order;
    for (const { note, id, value, mark } of card.items) {
      // Asking again and undoing make another plan with the same notes, and what follows may be that one's doing.
      const successor = cards.find(
        (other) =>
          other.kind !== 'single' &&
          other.operation !== card.operation &&
          other.order > posted &&
          other.items.some((item) => item.note === note),
      );
      const done = /^[✓↩]/.test(mark ?? '');
      const ended = card.isLast && !isUnderWay(card) && !card.status.startsWith('Waiting');
      const until = done ? card.order : Math.min(ended ? Infinity : card.order, successor?.order ?? Infinity);
      const sendings = ledger.filter(
        (one) => one.note === note && one.id === id && one.order > posted && one.order < until,
      );
      const asShown = sendings.filter(
        (one) => !done || one.value === value || !value?.match(/^\w+$/) || note?.endsWith('u'),
      );
      const notDone = /^[✕○]/.test(mark ?? '') || card.detail.includes('Nothing was changed');
      const repeated = card.items.filter((item) => item.note === note && item.id === id).length > 1;
      if (
        note &&
        id &&
        (done || (notDone && ended && !repeated)) &&
        !isTrue(evidence, done, mark ?? '', asShown)
      )
        yield { offence: 'false card', what: `${what} “${mark ?? card.detail}” of ${note} on ${id}` };
    }
  }
}

/** Every outcome that a caller was ever told is true, and none of its requests goes missing or is turned away without cause. */
function* falseAnswers(evidence: Evidence, cards: DatedCard[]): Generator<Finding> {
  for (const answer of evidence.answers) {
    const { note, status, text, operation, outcome = '', order } = answer;
    const done = outcome === 'completed';
    const sendings = evidence.ledger.filter(
      (one) => one.operation === operation && (!done || one.order < order),
    );
    const card = cards.findLast((one) => one.operation === operation && one.order < order);
    const isFalse =
      ['completed', 'refused', 'failed'].includes(outcome) &&
      !isTrue(evidence, done, text, sendings) &&
      !(done && card && showsColleaguesChange(evidence, { ...card, detail: text, order }));
    // A withdrawal can come too late, and a hitch can cut any request.
    const isDue =
      [200, 202, 409, 503].includes(status) || (status === 403 && mayBeTurnedAway(evidence, answer));
    if (isFalse || !isDue)
      yield {
        offence: 'false answer',
        what: `the caller of ${note} was told ${outcome || status} (#${order})`,
      };
  }
}

/** An ending stays, unless the card says that it was wrong. A withdrawal or a rejection that was taken is an ending. */
function* lostEndings({ presses }: Evidence, cards: DatedCard[]): Generator<Finding> {
  const endings = [
    ...cards.filter(({ status }) => ENDED.test(status)),
    ...presses.flatMap(({ label, taken, card }) => {
      const status = { Cancel: 'Cancelled', Reject: 'Rejected' }[label];
      return taken && status ? { ...readCard(card)!, status } : [];
    }),
  ];
  for (const { operation, status } of endings.filter(({ kind }) => kind === 'single')) {
    const last = cards.findLast((card) => card.operation === operation && card.status !== 'Replaced')!;
    const undone = status === 'Completed' && last.status.startsWith('Undo');
    if (last.status !== status && !last.status.endsWith('after all') && !undone)
      yield { offence: 'ending lost', what: `${operation} was ${status}, and is now ${last.status}` };
  }
}

/** A request makes one operation, however often it is delivered. */
function* doubledRequests({ requests, presses }: Evidence, cards: DatedCard[]): Generator<Finding> {
  const askedAgain = presses.filter(({ label }) => label === 'Ask again').length;
  for (const note of Object.keys(requests)) {
    const made = new Set(
      cards.filter(({ text }) => text.includes(` note=${note}\n`)).map(({ operation }) => operation),
    );
    if (made.size > 1 + askedAgain) yield { offence: 'twice', what: `${note} made ${made.size} operations` };
  }
}

/** In the end, every request has been answered, and has ended or stands in front of a person. */
function* leftHanging({ requests, shown, answers }: Evidence, cards: DatedCard[]): Generator<Finding> {
  const texts = shown.flatMap(({ versions }) => versions.map(({ text }) => text)).join('\n');
  for (const note of Object.keys(requests))
    if (
      !new RegExp(`\\b${note}\\b`).test(texts) &&
      !answers.some(
        (one) => one.note === note && (one.status === 403 || (one.outcome ?? 'pending') !== 'pending'),
      )
    )
      yield { offence: 'left hanging', what: `${note} was never answered` };
  for (const card of cards.filter((one) => one.isLast && isUnderWay(one)))
    yield { offence: 'left hanging', what: `${card.operation} stays at “${card.status}”` };
}

/** A sensitive value is whole only for whoever typed it, and for those whom a rule asks to approve it. */
function* leaks(
  { secrets, shown, setups, requests, presses, deputyships, callers, answers }: Evidence,
  cards: DatedCard[],
): Generator<Finding> {
  const approvers = setups.flatMap(({ setup: { rules, people, plans } }) => {
    const beside = Object.values(plans).flatMap((steps) =>
      steps.some(({ tool }) => tool === 'set_bank') ? steps.map(({ tool }) => tool) : [],
    );
    const asking = rules.flatMap(({ tool, approval }) =>
      approval && ['set_bank', ...beside].includes(tool) ? approval : [],
    );
    const groups = asking.flatMap(({ from, escalate }) => [from, escalate?.to]);
    const withDeputies = (who: string) => [
      who,
      ...deputyships.flatMap((one) => (one.who === who ? one.deputy : [])),
    ];
    const isNamed = (who: string) =>
      asking.some(({ named }) => named) &&
      cards.some(({ text }) => new RegExp(`\\b${who} \\(rule`).test(text));
    return Object.keys(people).flatMap((who) =>
      isNamed(who) ? withDeputies(who) : groups.some((group) => people[who]!.includes(group!)) ? [who] : [],
    );
  });
  const typists = [
    ...Object.entries(requests).flatMap(([note, who]) => (note in callers ? [] : who)),
    ...presses.filter(({ label }) => label === 'Edit').map(({ who }) => who),
  ];
  const isLeaking = (text: string) => secrets.some((secret) => plain(text).includes(plain(secret)));
  // An agent passes what it is told on to its model.
  for (const { note, order } of answers.filter(({ text }) => isLeaking(text)))
    yield { offence: 'leak', what: `the caller of ${note} can read a sensitive value (#${order})` };
  for (const { channel, only, versions } of shown) {
    if (only && [...approvers, ...typists].includes(only)) continue;
    const leaking = versions.find(({ text, fallback }) => isLeaking(text + fallback));
    if (leaking)
      yield { offence: 'leak', what: `${only ?? channel} can read a sensitive value (#${leaking.order})` };
  }
}

/** What a story did, so that a clean run can be told from an empty one. */
function exercised(evidence: Evidence, cards: DatedCard[], covered: Map<Sending, Ballot>) {
  const operations = (test: (card: DatedCard) => unknown) =>
    new Set(cards.filter(test).map(({ operation }) => operation)).size;
  const ballots = [...covered];
  const joined = (how: string) =>
    evidence.answers.filter(({ text }) => text.includes(`"joined":"${how}"`)).length;
  return {
    requests: Object.keys(evidence.requests).length,
    writes: evidence.ledger.filter(({ applied }) => applied).length,
    faults: evidence.ledger.filter(({ fault }) => fault).length,
    'writes by a thawed worker': evidence.ledger.filter(({ frozen }) => frozen).length,
    resends: evidence.ledger.filter((sending) => isResend(evidence, sending)).length,
    plans: operations(
      ({ kind, items }) => kind !== 'single' && items.some(({ mark }) => mark?.startsWith('✓')),
    ),
    batches: operations(({ text }) => /^\d+ done/m.test(text)),
    'timed undos': ballots.filter(([sending, ballot]) => isTimedUndo(sending, ballot)).length,
    escalations: operations(({ text }) => text.includes('Passed on to')),
    'writes approved by name': ballots.filter(([, { card, votes }]) =>
      votes.some(({ who }) => card.text.includes(`${who} (rule`)),
    ).length,
    'writes approved in stages': ballots.filter(([, { card }]) => card.text.includes('\nthen ')).length,
    'votes by deputies': operations(({ text }) => text.includes('standing in for')),
    'scheduled writes': evidence.ledger.filter(({ note }) => note in evidence.scheduled).length,
    'missed windows': operations(({ status }) => status === 'Missed'),
    unknowns: operations(({ status }) => /unknown/.test(status)),
    'settled by ops': operations(({ detail }) => detail.includes('Settled by hand')),
    'named repeats': operations(({ text }) => text.includes('equal request')),
    edits: operations(({ detail }) => detail.includes('edited it')),
    'requests by callers': Object.keys(evidence.callers).length,
    'writes for callers': evidence.ledger.filter(({ note, applied }) => applied && note in evidence.callers)
      .length,
    'joined by key': joined('key'),
    'joined as equal': joined('equal'),
    'calls cut': evidence.answers.filter(({ status }) => status === 503).length,
    'presses by a caller’s owner': evidence.presses.filter(({ who, label, card }) => {
      const note = readCard(card)?.items[0]?.note ?? '';
      return label === 'Approve' && note in evidence.callers && evidence.requests[note] === who;
    }).length,
    reloads: evidence.setups.length - 1,
    'sensitive writes': ballots.filter(([{ tool }]) => tool === 'set_bank').length,
  };
}

/** Judges a finished story by what people saw and did and what the target received, and by nothing else. */
export function judge(evidence: Evidence) {
  const cards = cardsIn(evidence);
  const covered = new Map<Sending, Ballot>();
  const findings = [
    ...approvals(evidence, cards, covered),
    ...untimely(evidence),
    ...repeats(evidence, covered),
    ...locks(evidence, cards),
    ...wrongUndos(evidence, covered),
    ...missedUndos(evidence, covered),
    ...falseCards(evidence, cards),
    ...falseAnswers(evidence, cards),
    ...unjoinedRetries(evidence, cards),
    ...lostEndings(evidence, cards),
    ...doubledRequests(evidence, cards),
    ...leftHanging(evidence, cards),
    ...leaks(evidence, cards),
  ];
  return { findings, exercised: exercised(evidence, cards, covered) };
}
