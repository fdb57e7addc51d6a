import { z } from 'zod';
import { digestOfText } from '../core/value/digest.ts';
import { canonicalJson } from '../core/value/json.ts';
import type { ChainHead, SignedCheckpoint } from '../store/checkpoints.ts';
import { isSignedBy, PUBLIC_KEY } from './signing.ts';

const checkpoint = z.object({
  tenant: z.string(),
  number: z.int(),
  at: z.int(),
  /** The digest of the checkpoint before it. Empty in the first. */
  previous: z.string(),
  /** Whether its maker knew the key of that one, and so stands for all that came before. */
  vouches: z.boolean(),
  /** The digest of its seals. */
  seals: z.string(),
  /** False if there was more to seal than one checkpoint takes. */
  complete: z.boolean(),
  key: z.string().regex(PUBLIC_KEY),
});

export type Checkpoint = z.infer<typeof checkpoint>;

/** What a person keeps of a checkpoint. It stands for the whole record up to there. */
export interface CheckpointMark {
  readonly number: number;
  readonly digest: string;
}

/**
 * Parses JSON, or gives undefined where the text is not JSON. What is checked here may have been damaged in any way.
 */
export function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Parses a checkpoint, if it is whole and signed by the key that it names. The caller judges whose key that is. */
export function openCheckpoint({ number, body, signature }: SignedCheckpoint): Checkpoint | undefined {
  const { data } = checkpoint.safeParse(parseOrNothing(body));
  return data?.number === number && isSignedBy(data.key, body, signature) ? data : undefined;
}

/**
 * Adds one seal to the digest of a checkpoint's seals. A checkpoint's seals are digested one at a time, so that a
 * reader need hold none of them. It starts from ''.
 */
export function withSeal(digest: string, { caseId, seq, hash }: ChainHead): string {
  return digestOfText(`${digest}\n${caseId}\n${seq}\n${hash}`);
}

/** What the signature of an archive is over. `heads` is the digest of its chains' heads, as `withSeal` makes it. */
export function archiveStatement(
  { tenant, withText }: { tenant: string; withText: boolean },
  heads: string,
): string {
  return canonicalJson(['archive', tenant, withText, heads]);
}

export function markOf({ number, body }: SignedCheckpoint): CheckpointMark {
  return { number, digest: digestOfText(body) };
}

export function markAsText({ number, digest }: CheckpointMark): string {
  return `${number}-${digest}`;
}

/**
 * Parses a mark as it is copied from a chat window: in any letter case, and with any quotes or full stops around it.
 */
export function parseMark(text: string): CheckpointMark | undefined {
  const [, number, digest] = /^\W*(\d{1,9})-([\da-f]{64})\W*$/.exec(text.toLowerCase()) ?? [];
  return digest === undefined ? undefined : { number: Number(number), digest };
}
