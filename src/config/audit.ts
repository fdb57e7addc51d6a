import { resolve } from 'node:path';
import { z } from 'zod';
import { DAY, MINUTE } from '../core/value/duration.ts';
import { duration } from '../tools/duration-schema.ts';
import type { AuditSettings, PruneSettings, Retention } from './config.ts';
import { name, optional, text } from './fields.ts';

const DEFAULT_SEAL_WITHIN_MS = 5 * MINUTE;
/** Often enough to bound what can be cut unnoticed, and seldom enough that nobody mutes the channel. */
const DEFAULT_POST_EVERY_MS = DAY;

const durationOrNever = z.preprocess(
  (value) => (typeof value === 'string' && /^\s*never\s*$/i.test(value) ? null : value),
  duration.nullable(),
);

export function auditSettings(folder: string): z.ZodType<AuditSettings> {
  return z
    .strictObject({
      sealWithin: optional(duration),
      postEvery: optional(durationOrNever),
      channel: optional(name),
      file: optional(text),
    })
    .transform(
      ({ sealWithin = DEFAULT_SEAL_WITHIN_MS, postEvery = DEFAULT_POST_EVERY_MS, channel, file }) => ({
        sealWithinMs: sealWithin,
        postEveryMs: postEvery ?? undefined,
        channel,
        file: file && resolve(folder, file),
      }),
    );
}

/** Erasing and pruning cannot be undone, and `6m` is more likely meant as months than as minutes. */
export const period = duration.refine(
  (ms) => ms >= DAY,
  'This is less than a day (`m` means minutes). Write the period in days, such as 180d.',
);

export const retentionSettings: z.ZodType<Retention> = z
  .strictObject({ conversations: optional(period), operations: optional(period) })
  .transform(({ conversations, operations }) => ({
    conversationsMs: conversations ?? operations,
    operationsMs: operations,
  }));

export function pruneSettings(folder: string): z.ZodType<PruneSettings> {
  return z
    .strictObject({ after: period, exportTo: optional(text), withText: optional(z.boolean()) })
    .refine(({ exportTo, withText }) => exportTo !== undefined || !withText, {
      path: ['withText'],
      error: 'Nothing is exported. Add `exportTo` with a folder, or remove this.',
    })
    .transform(({ after, exportTo, withText = false }) => ({
      afterMs: after,
      archive: exportTo === undefined ? undefined : { folder: resolve(folder, exportTo), withText },
    }));
}
