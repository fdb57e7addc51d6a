import { attempt, ExpressionError } from '../expression/error.ts';
import type { Expression } from '../expression/expression.ts';
import type { Scope } from '../expression/scope.ts';
import { resourceKey } from '../operation/action.ts';
import type { Denial } from '../operation/reason.ts';
import { type JsonObject, parseJson } from '../value/json.ts';

/** One entry of the config's `history`, compiled for one tool. */
export interface Tally {
  readonly name: string;
  readonly withinMs: number;
  /** Whether this tool's operations add to it, or only consult it. */
  readonly counts: boolean;
  readonly per: Expression | undefined;
  readonly sum: Expression | undefined;
}

/** Where one operation stands in one tally. */
export interface Entry {
  readonly name: string;
  readonly withinMs: number;
  /** A digest, and the same whatever the letter case. */
  readonly key: string;
  /** In decimal digits, so that Postgres adds it exactly. Absent where the operation only consults. */
  readonly amount: string | undefined;
}

function entryIn({ name, withinMs, counts, per, sum }: Tally, scope: Scope): Entry {
  const key = per ? per.evaluate(scope) : '';
  if (typeof key === 'object') throw new ExpressionError('Its `per` gives neither text nor a number.');
  const amount = sum ? sum.evaluate(scope) : 1;
  // A negative amount would buy room under a limit.
  if ((typeof amount !== 'number' && typeof amount !== 'bigint') || amount < 0) {
    throw new ExpressionError('Its `sum` gives no number of zero or more.');
  }
  return {
    name,
    withinMs,
    key: resourceKey(String(key).trim()),
    amount: counts ? String(amount) : undefined,
  };
}

export function entriesFor(tallies: readonly Tally[], scope: Scope): Entry[] | Denial {
  const entries: Entry[] = [];
  for (const tally of tallies) {
    const entry = attempt(() => entryIn(tally, scope));
    if (entry instanceof ExpressionError)
      return { code: 'rule_error', rule: `history.${tally.name}`, message: entry.message };
    entries.push(entry);
  }
  return entries;
}

/** The `history` of an operation that is the first of its kind. */
export function historyOfOne(entries: readonly Entry[]): JsonObject {
  return Object.fromEntries(
    entries.map(({ name, amount }) => [
      name,
      { total: parseJson(amount ?? '0'), count: amount === undefined ? 0 : 1, people: [] },
    ]),
  );
}
