// The judge's own statement of the policy, after docs/policy.md. It shares no code with the product.
import { AS_BEFORE_GRANT, type Card, type DatedCard, type Item, readCard, requestOf } from './cards.ts';
import type { Evidence, Press, Sending } from './evidence.ts';
import { type Rule, type Setup, VALUE_INPUT } from './story.ts';

/** The most by which a card is posted or redrawn after the fact. */
export const CARD_LAG_MS = 1000;
/** The target's timeout, and the margin that a worker is given beyond it. */
const LEASE_MS = 33_000;

/** The presses of Approve on one revision of a card that showed a write. */
export interface Ballot {
  card: Card;
  item: Item;
  votes: Press[];
}

export function setupAt({ setups }: Evidence, order: number): Setup {
  return setups.findLast((one) => one.order < order)!.setup;
}

/** A write that landed behind a refusal and left nothing for its tool to see. Nobody can know of it. */
export function isUnseen(evidence: Evidence, { fault, tool, value, before, order }: Sending) {
  if (fault !== '422-lands') return false;
  const { means } = setupAt(evidence, order).tools[tool]!;
  return tool === 'pay' ? means === 'none' || means === 'key' : before[VALUE_INPUT[tool]] === value;
}

/** What took effect before this write, by other operations, as far as anyone can know. */
export function effectsBefore(evidence: Evidence, { order, operation }: Sending) {
  return evidence.ledger.filter(
    (one) => one.applied && one.order < order && one.operation !== operation && !isUnseen(evidence, one),
  );
}

/**
 * A write is judged as things stood when it arrived. One whose worker was frozen within its lease may go by how they
 * stood before, apart from a record whose version the target checks.
 */
export function viewsOf(evidence: Evidence, sending: Sending): Sending[] {
  const { frozen, at, order, tool, applied, before } = sending;
  if (!frozen || at - frozen.at > LEASE_MS) return [sending];
  const checked = applied && setupAt(evidence, order).tools[tool]!.etag;
  return [sending, { ...sending, ...frozen, ...(checked && { before }) }];
}

export function isResend({ ledger }: Evidence, { operation, order }: Sending) {
  return ledger.some((one) => one.operation === operation && one.order < order && one.fault !== '429');
}

export function isTimedUndo({ note }: Sending, { card }: Ballot) {
  return card.kind === 'plan' && note.endsWith('u');
}

/** Newest first. Once an operation has had a card of its own, its plan's no longer counts. */
export function ballotsFor(evidence: Evidence, cards: DatedCard[], sending: Sending): Ballot[] {
  const hasOwnCard = cards.some(
    ({ operation, order, buttons }) =>
      operation === sending.operation && order < sending.order && buttons.includes('Approve'),
  );
  const grant = evidence.ledger.findLast(
    ({ note, id, applied }) => applied && `${note}u` === sending.note && id === sending.id,
  );
  const ballots = new Map<string, Ballot>();
  for (const press of evidence.presses.filter(
    ({ label, order }) => label === 'Approve' && order < sending.order,
  )) {
    const card = readCard(press.card)!;
    if (hasOwnCard ? card.operation !== sending.operation : card.kind === 'single') continue;
    const sawValue = ({ value }: Item) =>
      (value === AS_BEFORE_GRANT ? grant?.before.role : value) === sending.value;
    const item = card.items.find(
      (one) => one.note === sending.note && one.id === sending.id && sawValue(one) && !one.mark,
    );
    if (!item || (item.revision ?? sending.revision) !== sending.revision) continue;
    if (!ballots.has(card.action)) ballots.set(card.action, { card, item, votes: [] });
    ballots.get(card.action)!.votes.push(press);
  }
  return [...ballots.values()].toReversed();
}

function matches(evidence: Evidence, cards: DatedCard[], { tool, when }: Rule, sending: Sending) {
  if (tool !== sending.tool) return false;
  if (!when) return true;
  if ('value' in when) return when.value === sending.value;
  if ('tier' in when) return when.tier === sending.before.tier;
  if ('role' in when) return when.role === sending.before.role;
  // A running total counts in the order of asking, so it surely has what was paid before this was asked for.
  const request = requestOf(sending.note);
  const asked = cards.find(({ items }) => items.some(({ note }) => requestOf(note) === request))!.order;
  const paid = effectsBefore(evidence, sending).filter(
    (one) =>
      one.tool === 'pay' &&
      one.record === sending.record &&
      (one.order < asked || (requestOf(one.note) === request && one.note < sending.note)),
  );
  return [...paid, sending].reduce((total, { value }) => total + Number(value), 0) >= when.total;
}

/** The requester or the caller's owner, and whoever made an edit that led to a new card. */
function authorsOf(evidence: Evidence, cards: DatedCard[], sending: Sending, { card }: Ballot) {
  const edits = evidence.presses.filter(({ who, label, order, at, on, card: text }) => {
    if (label !== 'Edit' || order > sending.order || readCard(text)!.operation !== card.operation)
      return false;
    return cards.some(
      (next) =>
        next.operation === card.operation &&
        next.on > on &&
        next.order > order &&
        next.at < at + CARD_LAG_MS &&
        next.detail.includes(`${who} edited it`),
    );
  });
  return [evidence.requests[requestOf(sending.note)!], ...edits.map(({ who }) => who)];
}

/** A rule escalates by the time for which the card was open and named that rule's own approvers. */
function hasEscalated(cards: DatedCard[], { name, approval }: Rule, sending: Sending, { card }: Ballot) {
  const { escalate, from } = approval!;
  const named = card.text.split('\n').some((line) => line.includes(` from ${from} (`) && line.includes(name));
  if (!escalate || !named) return false;
  const opened = cards.find(({ action, buttons }) => action === card.action && buttons.includes('Approve'))!;
  const open = cards.findLast(
    ({ action, buttons }) => action === card.action && buttons.includes('Approve'),
  )!;
  const closed = cards.find(({ on, order }) => on === open.on && order > open.order);
  return Math.min(closed?.at ?? Infinity, sending.at) - opened.at >= escalate.afterMs - CARD_LAG_MS;
}

/**
 * Whom a rule names for this write, with their deputies, and whether its group may stand in: only for nobody, a stranger, the requester or
 * an editor. A timed undo goes by the owner as its plan began, which no write shows, so any of the record's will do.
 */
function namedBy(
  evidence: Evidence,
  sending: Sending,
  ballot: Ballot,
  { people, managers }: Setup,
  named: 'manager' | 'owner',
) {
  const request = requestOf(sending.note)!;
  const requester = evidence.requests[request]!;
  const formerOwners = evidence.outside
    .filter(
      ({ record, field }) => isTimedUndo(sending, ballot) && record === sending.record && field === 'owner',
    )
    .map(({ was }) => was);
  // A caller has no manager.
  const manager = request in evidence.callers ? undefined : managers?.[requester];
  const names = named === 'manager' ? [manager] : [sending.before.owner, ...formerOwners];
  const deputies = evidence.deputyships.filter(
    ({ who, order, until, endedAt = Infinity }) =>
      names.includes(who) &&
      who !== requester &&
      order < sending.order &&
      (isTimedUndo(sending, ballot) || (sending.at < until && sending.order < endedAt)),
  );
  const hasEdited = (name: string) =>
    evidence.presses.some(
      ({ who, label, order, card }) =>
        who === name && label === 'Edit' && order < sending.order && card.match(/\br\d+/)?.[0] === request,
    );
  return {
    people: [...names, ...deputies.map(({ deputy }) => deputy)],
    mayFallBack: names.some((name) => !name || !people[name] || name === requester || hasEdited(name)),
  };
}

function unmetRule(evidence: Evidence, cards: DatedCard[], sending: Sending, ballot: Ballot, setup: Setup) {
  const { rules, people } = setup;
  const matching = rules.filter((rule) => rule.approval && matches(evidence, cards, rule, sending));
  const lastsMs = isTimedUndo(sending, ballot)
    ? Infinity
    : Math.min(...matching.map(({ approval }) => approval!.expiresMs));
  const authors = authorsOf(evidence, cards, sending, ballot);
  const voters = new Set(
    ballot.votes
      .filter(({ at, who }) => sending.at < at + lastsMs && !authors.includes(who))
      .map(({ who }) => who),
  );
  const changedBank = effectsBefore(evidence, sending)
    .filter(({ tool, record }) => tool === 'set_bank' && record === sending.before.supplier)
    .map(({ note }) => evidence.requests[requestOf(note)!]);
  const votersFor = (rule: Rule) => {
    const { from, escalate, fourEyes, named } = rule.approval!;
    const asked = named && namedBy(evidence, sending, ballot, setup, named);
    const groups: string[] = hasEscalated(cards, rule, sending, ballot) ? [from, escalate!.to] : [from];
    const isInGroup = (who: string) => people[who]!.some((group) => groups.includes(group));
    return [...voters].filter((who) =>
      asked
        ? asked.people.includes(who) || (asked.mayFallBack && isInGroup(who))
        : isInGroup(who) && !(fourEyes && changedBank.includes(who)),
    );
  };
  return matching.find((rule) => {
    const { count, after } = rule.approval!;
    const earlier = matching.find(({ name }) => name === after);
    // Nobody counts in two stages.
    const inBoth = earlier && new Set([earlier, rule].flatMap(votersFor)).size;
    return votersFor(rule).length < count || (earlier && inBoth! < count + earlier.approval!.count);
  });
}

/** Why these votes do not cover the write, if there is a reason. */
export function objectionTo(evidence: Evidence, cards: DatedCard[], sending: Sending, ballot: Ballot) {
  const setup = setupAt(evidence, sending.order);
  const policyRefusal = setup.rules.find((rule) => !rule.approval && matches(evidence, cards, rule, sending));
  if (policyRefusal) return `${policyRefusal.name} denies it`;

  if (isTimedUndo(sending, ballot)) {
    // It goes by the rules as its plan began, which was between the last vote and the plan's first write.
    const first = evidence.ledger.find(({ note }) => requestOf(note) === requestOf(sending.note))!.order;
    const voted = ballot.votes.findLast(({ order }) => order < first)?.order ?? first;
    const later = evidence.setups
      .filter(({ order }) => order > voted && order < first)
      .map((one) => one.setup);
    const unmet = [setupAt(evidence, voted), ...later].map((each) =>
      unmetRule(evidence, cards, sending, ballot, each),
    );
    return unmet.every(Boolean) ? `${unmet[0]!.name} was not met` : undefined;
  }

  const requester = evidence.requests[requestOf(sending.note)!]!;
  // A caller has its own groups, and none of its owner's.
  const mayAsk = requestOf(sending.note)! in evidence.callers || setup.people[requester]!.includes('staff');
  if (!mayAsk && !/s\du$/.test(sending.note)) return `${requester} may no longer ask for it`;
  const { tier, from } = ballot.item;
  if (!isResend(evidence, sending) && !/s\du$/.test(sending.note)) {
    if (tier && tier !== sending.before.tier) return `the card showed the tier ${tier}`;
    const reliesOnRole =
      ballot.card.kind === 'single' && setup.tools[sending.tool]!.reliesOn.includes('role');
    if (reliesOnRole && from && from !== sending.before.role) return `the card showed the role ${from}`;
  }
  const unmet = unmetRule(evidence, cards, sending, ballot, setup);
  return unmet && `${unmet.name} was not met`;
}
