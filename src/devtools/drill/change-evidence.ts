import type { BotClaim, Evidence, Intent, LedgerLine, SentPress, SentRequest } from './evidence.ts';

/** A line that the bot wrote. */
export type BotWrite = LedgerLine & { readonly by: Exclude<LedgerLine['by'], string> };

/** All the evidence on one change that was asked for. Where a caller asked, it is on one of the operations that it got. */
export interface ChangeEvidence {
  readonly intent: Intent;
  readonly request: SentRequest;
  /** Oldest first. */
  readonly presses: readonly SentPress[];
  /** Its account's lines, whoever wrote them. */
  readonly history: readonly LedgerLine[];
  /** The writes that carry its ref, on any account. */
  readonly writes: readonly BotWrite[];
  readonly claims: readonly BotClaim[];
  /** Set where a caller asked. */
  readonly operation?: string | undefined;
  /** The operations that the caller got for the same request before this one. */
  readonly earlier: readonly ChangeEvidence[];
}

export function isWrite(line: LedgerLine): line is BotWrite {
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

/**
 * Parts a caller's change by operation, so that each must stand on its own approvals. A write names no operation, and
 * is counted to the latest that anybody had approved by then.
 */
function byOperation(whole: ChangeEvidence): ChangeEvidence[] {
  const { request, presses, writes, claims } = whole;
  const { caller } = request;
  if (!caller) return [whole];
  const sightings = [
    ...[...caller.calls, ...presses].map((one) => ({
      operation: one.operation,
      at: ('answeredAt' in one ? one.answeredAt : undefined) ?? one.at,
    })),
    ...claims.map(({ id, open }) => ({ operation: id, at: open?.from ?? Infinity })),
  ];
  const ids = [...new Set(sightings.sort((a, b) => a.at - b.at).flatMap(({ operation }) => operation ?? []))];
  const writerOf = ({ by }: BotWrite): string | undefined =>
    ids.findLast((id) =>
      presses.some(
        ({ operation, verb, at }) => operation === id && verb === 'approve' && at <= by.receivedAt,
      ),
    ) ?? ids[0];

  const parts: ChangeEvidence[] = [];
  for (const id of ids) {
    const calls = caller.calls.filter(({ operation = id }) => operation === id);
    const answers = request.answers.filter(({ operation }) => operation === id);
    parts.push({
      ...whole,
      operation: id,
      earlier: [...parts],
      request: {
        ...request,
        caller: { ...caller, calls },
        // Any call that went unanswered may be the one that made it.
        at: Math.min(...calls.map(({ at }) => at)),
        acknowledgedAt: calls.find(({ outcome }) => outcome !== undefined)?.answeredAt,
        answers,
        warnedAt: answers.flatMap(({ warnedAt }) => warnedAt ?? []),
      },
      presses: presses.filter(({ operation }) => operation === id),
      writes: writes.filter((write) => writerOf(write) === id),
      claims: claims.filter((claim) => claim.id === id),
    });
  }
  return parts.length > 0 ? parts : [whole];
}

export function evidenceByChange({ requests, presses, ledger, claims }: Evidence): ChangeEvidence[] {
  const pressesOn = groupBy(presses, ({ ref }) => ref);
  const historyOf = groupBy(ledger, ({ account }) => account);
  const writesOf = groupBy(ledger.filter(isWrite), ({ by }) => by.ref);
  const claimsOn = groupBy(claims, ({ ref }) => ref);
  return requests.flatMap((request) =>
    request.intents.flatMap((intent) =>
      byOperation({
        intent,
        request,
        presses: pressesOn(intent.ref).sort((a, b) => a.at - b.at),
        history: historyOf(intent.account),
        writes: writesOf(intent.ref),
        claims: claimsOn(intent.ref),
        earlier: [],
      }),
    ),
  );
}
