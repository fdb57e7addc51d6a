import type { Change } from './change.ts';
import { MASK } from './shown.ts';

/** The words of a request that holds a sensitive value are kept off the cards of the plain operations that it also led to. */
export function unquoted(proposed: readonly Change[]): readonly Change[] {
  if (!proposed.some(({ operation }) => operation.proposal.sensitive)) return proposed;
  for (const change of proposed) {
    const { proposal } = change.operation;
    if (!proposal.sensitive)
      change.operation = {
        ...change.operation,
        proposal: { ...proposal, words: MASK, modelReason: undefined },
      };
  }
  return proposed;
}
