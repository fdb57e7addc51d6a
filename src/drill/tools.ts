import { SETTLE_AFTER_MS } from './limits.ts';

/** A write tool with a sample target of its own, under the same name. */
export interface DrillTool {
  readonly name: string;
  /** It sends an idempotency key, which its target honours. */
  readonly keyed?: true;
  /** It sends If-Match, so the target itself refuses a write on changed facts. */
  readonly enforced?: true;
  readonly marker?: true;
  readonly settles?: true;
  /** Its `verify` needs no reply. */
  readonly readsBack?: true;
  readonly approvals: number;
}

/** One for each means of reconciling, and one with none. */
export const TOOLS: readonly DrillTool[] = [
  // With no condition, only the key stands between a resend and a duplicate.
  { name: 'key', keyed: true, approvals: 2 },
  { name: 'key_and_etag', keyed: true, enforced: true, readsBack: true, approvals: 1 },
  { name: 'marker', marker: true, approvals: 1 },
  { name: 'settle_after', marker: true, settles: true, approvals: 1 },
  { name: 'read_back', readsBack: true, approvals: 1 },
  { name: 'no_means', approvals: 1 },
];

/** What an approval rests on, as a card's title shows it. */
export function factsOf({ owner, last }: { owner: string; last: string }): string {
  return `${owner}/${last}`;
}

export interface Posting {
  readonly ref: string;
  readonly facts: string;
}

/** The changes that a text names, each with the facts that it shows. */
export function postingsIn(text: string): Posting[] {
  const titles = text.matchAll(/Post (\w+) to \w+ at (\w+\/\w+)/g);
  return [...new Map([...titles].map(([, ref = '', facts = '']) => [ref, { ref, facts }])).values()];
}

/** The tool as the config declares it. */
export function definitionOf({ name, keyed, enforced, marker, settles, readsBack }: DrillTool): object {
  const read = 'GET /accounts/{{ input.account }}';
  const ours = 'found.postings.filter(posting, posting.marker == operation.id)';
  const facts = factsOf({ owner: '{{ current.owner }}', last: '{{ current.last }}' });
  return {
    description: 'Makes a posting to an account.',
    title: `Post {{ input.ref }} to {{ input.account }} at ${facts}`,
    target: name,
    input: { account: { type: 'string' }, ref: { type: 'string' } },
    resource: 'accounts/{{ input.account }}',
    read,
    reliesOn: ['current.owner', 'current.last'],
    write: {
      request: 'POST /accounts/{{ input.account }}',
      body: { ref: '{{ input.ref }}', marker: marker && '{{ operation.id }}' },
      condition: enforced ? 'etag' : 'none',
      idempotency: keyed && { header: 'Idempotency-Key', window: '24h' },
    },
    verify: {
      that: readsBack ? 'after.last == input.ref' : 'after.postings.exists(posting, posting.id == result.id)',
      within: `${SETTLE_AFTER_MS}ms`,
    },
    reconcile: marker && {
      read,
      applied: `size(${ours}) > 0`,
      result: `${ours}[0]`,
      settleAfter: settles && `${SETTLE_AFTER_MS}ms`,
    },
  };
}

export function planOf({ name }: DrillTool): string {
  return `${name}_twice`;
}

/** Each tool's plan: one posting, and when that is done another, to a second account. */
export function planDefinitionOf({ name }: DrillTool): object {
  const text = { type: 'string' };
  return {
    description: 'Makes two postings, one after the other.',
    title: 'Plan {{ input.ref }}',
    input: { account: text, ref: text, nextAccount: text, nextRef: text },
    steps: [
      { id: 'first', tool: name, with: { account: '{{ input.account }}', ref: '{{ input.ref }}' } },
      { id: 'next', tool: name, with: { account: '{{ input.nextAccount }}', ref: '{{ input.nextRef }}' } },
    ],
  };
}
