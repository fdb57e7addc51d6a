import { PictureReader } from '../../../agent/documents/picture-reader.ts';
import { unreachable } from '../../../agent/failure.ts';
import type { Agent } from '../../../agent/turn-contract.ts';
import type { RequestOutcome } from '../request-outcome.ts';
import type { TokenBudget } from './token-budget.ts';

/**
 * Reads a request's pictures on the requester's budget. The audit record gets token counts and outcome codes, never
 * a picture's content.
 */
export function pictureReaderFor(
  outcome: RequestOutcome,
  agent: Agent,
  tokenBudget: TokenBudget,
): PictureReader {
  const { model } = outcome.gateway.config;
  if (model?.pictures === false) return new PictureReader();
  return new PictureReader(async (jpeg) => {
    const result = await agent.transcribe(jpeg, tokenBudget);
    const { tokens } = result;
    const ending = result.kind === 'failed' ? result.failure : 'read';
    outcome.record({ type: 'picture', details: { model: model?.name, tokens, outcome: ending } });
    // Tokens that other turns have only reserved are soon free again, so that is reported as a passing failure.
    const isSpent = tokenBudget.refusal === 'person' || tokenBudget.refusal === 'tenant';
    return ending === 'over_budget' && !isSpent
      ? { ...unreachable('The budget is in use.'), tokens }
      : result;
  });
}
