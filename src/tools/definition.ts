import { z } from 'zod';
import { anyJson, block, needed } from '../core/value/declared.ts';
import { DAY, MINUTE, SECOND } from '../core/value/duration.ts';
import type { Json } from '../core/value/json.ts';
import { duration } from './duration-schema.ts';
import { storedAsEntry } from './stored-as.ts';

/** Long enough for a lagging replica or search index; a slow job declares its own. */
const DEFAULT_VERIFY_MS = 30 * SECOND;

/** Long enough to come back from a coffee. */
const DEFAULT_REVEAL_MS = 15 * MINUTE;
/** Fits a line of a card. */
const LABEL_CHARACTERS = 60;

function text(fix: string): z.ZodString {
  return z.string({ error: fix }).trim().min(1, fix);
}

const expression = text('An expression is needed here, such as current.status == "active".');
const missing = z.array(z.int().min(400).max(499), {
  error: 'List the statuses that mean absence, such as [404].',
});

const ANY_TOOL = {
  description: text(
    'A tool needs a `description`: one sentence that tells staff and the model what it does.',
  ),
  target: text('A tool needs a `target`: the name of one under `targets`.'),
  input: block.default({}),
  related: block.default({}),
  missing: missing.default([]),
  output: anyJson.optional(),
};

const EXPOSE =
  'A tool that only reads needs `expose`: the fields that the model may see, such as [id, name].';

export const readDefinition = z.strictObject({
  ...ANY_TOOL,
  read: needed('A tool needs a `read`, a `write`, or both.'),
  expose: z.array(text(EXPOSE), { error: EXPOSE }).min(1, EXPOSE),
  private: z.boolean('`private` takes true or false.').default(false),
});

const IDEMPOTENCY =
  'Say how the key is sent and how long it counts, such as { header: Idempotency-Key, window: 24h }.';

/** Loose, because the other keys are the adapter's to check. */
const write = z.looseObject(
  {
    condition: z.enum(['etag', 'version', 'absent', 'none'], {
      error: 'A write needs a `condition`: etag, version, absent, or none if the target enforces nothing.',
    }),
    idempotency: z.looseObject({ window: duration }, { error: IDEMPOTENCY }).optional(),
    accepted: expression.optional(),
    refused: expression.optional(),
    conflict: expression.optional(),
    notSent: expression.optional(),
  },
  { error: '`write` must be a block of keys, with the call and its `condition`.' },
);

const verify = z.strictObject({
  read: anyJson.optional(),
  missing: missing.optional(),
  that: text(
    '`verify` needs `that`: what holds once the write is done, such as after.status == input.status.',
  ),
  failed: expression.optional(),
  storedAs: storedAsEntry.default({}),
  within: duration.default(DEFAULT_VERIFY_MS),
});

const reconcile = z.strictObject({
  read: needed('`reconcile` needs a `read` that looks for this write at the target.'),
  missing: missing.optional(),
  applied: text(
    '`reconcile` needs `applied`: what shows that the write landed, such as size(found.items) > 0.',
  ),
  result: expression.default('found'),
  settleAfter: duration.optional(),
});

const requirement = z.strictObject({
  that: expression,
  otherwise: text('A check needs `otherwise`: what the requester is told when it does not hold.'),
});

const row = z.strictObject({
  label: text('A row needs a `label`.'),
  from: anyJson.optional(),
  to: needed('A row needs `to`: the value after the change.'),
});

const undo = z
  .strictObject({
    tool: text('`undo` needs `tool`: the name of the one that reverses this write.'),
    with: block.optional(),
    input: block.optional(),
  })
  .refine((given) => !(given.with && given.input), '`with` and `input` mean the same. Keep one of them.');

/** The keys with which a tool or a plan's step is scheduled. */
export const SCHEDULE_KEYS = {
  at: z.string('`at` is the time of sending, such as "{{ input.from }}".').trim().min(1).optional(),
  window: duration
    .refine((ms) => ms >= MINUTE, 'So short a window would be missed by any delay. Write 1m or more.')
    .optional(),
};

const REVEAL = 'Say what is shown, such as { label: Token, value: "{{ result.token }}" }.';

const reveal = z.strictObject(
  {
    label: text('`reveal` needs a `label`: what the secret is, such as Token.').max(LABEL_CHARACTERS),
    value: text('`reveal` needs a `value`, such as "{{ result.token }}".'),
    within: duration
      .refine((ms) => ms <= DAY, 'A secret is kept for a day at most. Give a shorter time, such as 15m.')
      .default(DEFAULT_REVEAL_MS),
  },
  { error: (issue) => (issue.code === 'invalid_type' ? REVEAL : undefined) },
);

export const writeDefinition = z.strictObject({
  ...ANY_TOOL,
  title: text('A title is text, such as "Refund {{ input.id }}".').optional(),
  resource: text('A write needs a `resource`: the record that it locks, such as orders/{{ input.id }}.'),
  read: anyJson.optional(),
  require: z.array(requirement, { error: 'List the checks, each with `that` and `otherwise`.' }).default([]),
  reliesOn: z
    .array(expression, { error: 'List the values that the approval rests on, such as [current.status].' })
    .min(1, 'An empty list would let any change pass. Name a value, or leave `reliesOn` out.')
    .optional(),
  version: expression.optional(),
  show: z.array(row, { error: 'List the rows, each with `label`, `from` and `to`.' }).min(1).optional(),
  link: text('A link is text, such as https://erp.example/orders/{{ input.id }}.').optional(),
  alreadyDone: expression.optional(),
  done: text('`done` is text, such as "Ticket {{ result.number }} is open".').optional(),
  failed: text('`failed` is text, such as "The build ended with {{ after.conclusion }}".').optional(),
  reveal: reveal.optional(),
  runbook: text('A runbook is text or a link for ops.').optional(),
  ...SCHEDULE_KEYS,
  write,
  verify: needed('A write needs `verify`, such as { that: after.status == input.status }.').pipe(
    verify as z.ZodType<z.output<typeof verify>, Json>,
  ),
  reconcile: reconcile.optional(),
  undo: undo.optional(),
});

export type ReadDefinition = z.output<typeof readDefinition>;
export type WriteDefinition = z.output<typeof writeDefinition>;
