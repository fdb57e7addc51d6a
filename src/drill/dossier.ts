import type { Claim, Evidence, Intent, Line, Press, Request } from './evidence.ts';

/** A line that the bot wrote. */
export type Write = Line & { readonly by: Exclude<Line['by'], string> };

/** All the evidence on one change that was asked for. */
export interface Dossier {
  readonly intent: Intent;
  readonly request: Request;
  /** Oldest first. */
  readonly presses: readonly Press[];
  /** Its account's lines, whoever wrote them. */
  readonly history: readonly Line[];
  /** The writes that carry its ref, on any account. */
  readonly writes: readonly Write[];
  readonly claims: readonly Claim[];
}

export function isWrite(line: Line): line is Write {
  return typeof line.by !== 'string';
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): (key: string) => Item[] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return (key) => groups.get(key) ?? [];
}

export function dossiersOf({ requests, presses, ledger, claims }: Evidence): Dossier[] {
  const pressesOn = groupBy(presses, ({ ref }) => ref);
  const historyOf = groupBy(ledger, ({ account }) => account);
  const writesOf = groupBy(ledger.filter(isWrite), ({ by }) => by.ref);
  const claimsOn = groupBy(claims, ({ ref }) => ref);
  return requests.flatMap((request) =>
    request.intents.map((intent) => ({
      intent,
      request,
      presses: pressesOn(intent.ref).sort((a, b) => a.at - b.at),
      history: historyOf(intent.account),
      writes: writesOf(intent.ref),
      claims: claimsOn(intent.ref),
    })),
  );
}
