// What the judge asks where a caller asked through the HTTP API.
import { setupAt } from './authority.ts';
import type { DatedCard } from './cards.ts';
import type { Answer, Evidence } from './evidence.ts';

const ENDED = ['COMPLETED', 'FAILED', 'REJECTED', 'CANCELLED', 'EXPIRED'];

/** Only while a rule denies the whole tool, and never a retry that has an operation to be told of. */
export function mayBeTurnedAway(evidence: Evidence, { note, order }: Answer) {
  const { key, tool } = evidence.callers[note]!;
  const last = evidence.answers.findLast((one) => one.note === note && one.operation && one.order < order);
  return (
    setupAt(evidence, order).rules.some((rule) => rule.tool === tool && !rule.approval && !rule.when) &&
    (!last || (!key && ENDED.includes(last.state!)))
  );
}

/** A key gives one operation. Without a key, a retry gets another only once the last has ended. */
export function* unjoinedRetries(
  { callers, answers, ledger, presses }: Evidence,
  cards: DatedCard[],
): Generator<{ offence: 'twice'; what: string }> {
  for (const [note, { key }] of Object.entries(callers)) {
    const told = answers.filter((one) => one.note === note && one.operation);
    if (key) {
      const own = cards.filter(({ items }) => items[0]?.note === note);
      const made = new Set(
        [...told, ...own, ...ledger.filter((one) => one.note === note)].map(({ operation }) => operation),
      );
      // That button is a person's own request, which the caller is never told of.
      const askedAgain = presses.filter(
        ({ label, on }) => label === 'Ask again' && own.some((card) => card.on === on),
      ).length;
      if (made.size > 1 + askedAgain || told.some(({ operation }) => operation !== told[0]!.operation))
        yield { offence: 'twice', what: `the key of ${note} made ${made.size} operations` };
      continue;
    }
    const states = new Map<string | undefined, string | undefined>();
    for (const { operation, state, order } of told) {
      const open = [...states].find(([, last]) => !ENDED.includes(last!));
      if (open && !states.has(operation))
        yield { offence: 'twice', what: `${note} made ${operation} (#${order}) while ${open[0]} was open` };
      states.set(operation, state);
    }
  }
}
