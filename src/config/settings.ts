import { z } from 'zod';
import { LANGUAGES } from '../core/language/languages.ts';
import { HOUR, type Rate } from '../core/value/duration.ts';
import { isTimeZone } from '../core/value/local-time.ts';
import { name, names, optional, rate, text, wholeNumber } from './fields.ts';

const DEFAULT_PORT = 3000;

/** One every 12 seconds for a whole hour, which nobody types. */
export const DEFAULT_REQUEST_LIMIT: Rate = { most: 300, periodMs: HOUR };

const block = z.unknown().optional();

/** Only the names of the sections, without the platforms': each is checked apart, so that a mistake in one hides none in another. */
export const outline = z.strictObject({
  format: z.literal([1, '1'], 'This version reads only `format: 1`. Put that line at the top.'),
  tenant: name,
  include: block,
  server: block,
  model: block,

  console: block,
  channels: block,
  people: block,
  groups: block,
  callers: block,
  personalAgents: block,
  timeZone: block,
  language: block,
  requestLimit: block,
  reconciliation: block,
  targets: block,
  tools: block,
  plans: block,
  policy: block,
  history: block,
  freezes: block,
  businessRules: block,
  audit: block,
  retention: block,
  prune: block,
});

export const server = z
  .strictObject({ port: optional(wholeNumber(0, 65_535)), host: optional(text) })
  .transform(({ port, host }) => ({ port: port ?? DEFAULT_PORT, host }));

export const reconciliation = z.strictObject({ channel: name, resolvers: names });

export const requestLimit = rate(
  'This is how many requests one person may make per second, minute or hour. Write it as 20/m or 300/h.',
);

export const language = z.enum(LANGUAGES);

export const timeZone = text.refine(
  isTimeZone,
  'This is not a time zone. Write its name, such as Europe/Berlin or America/New_York.',
);
