import { z } from 'zod';
import type { CaseEvent } from '../core/operation/event.ts';
import { canonicalJson } from '../core/value/json.ts';
import { parseOrNothing } from './checkpoint.ts';
import { isSignedBy, PUBLIC_KEY, type RecordSigner } from './signing.ts';

const signed = z.strictObject({
  /** How many events went, and the hash of the last. */
  events: z.int(),
  head: z.string(),
  /** The times of the first event, and of the last that was no erasure. */
  firstAt: z.int(),
  lastAt: z.int(),
  operations: z.array(z.string()).readonly(),
  key: z.string().regex(PUBLIC_KEY),
  signature: z.string(),
});
const event = z.object({ details: signed });

export type SignedPruning = z.infer<typeof signed>;
type Pruning = Omit<SignedPruning, 'key' | 'signature'>;

function statementOf(caseId: string, { events, head, firstAt, lastAt, operations }: Pruning): string {
  return canonicalJson(['pruned', caseId, events, head, firstAt, lastAt, operations]);
}

/** Takes the place of a case's chain. It is signed by itself, and accounts for that chain up to that head only. */
export function pruningEvent(signer: RecordSigner, caseId: string, pruning: Pruning): CaseEvent {
  const signature = signer.sign(statementOf(caseId, pruning));
  return { type: 'pruned', details: { ...pruning, key: signer.publicKey, signature } };
}

/** Parses a pruning event, if it is signed by the key that it names. The caller judges whose key that is. */
export function openPruning(caseId: string, body: string): SignedPruning | undefined {
  const pruning = event.safeParse(parseOrNothing(body)).data?.details;
  return pruning && isSignedBy(pruning.key, statementOf(caseId, pruning), pruning.signature)
    ? pruning
    : undefined;
}
