import { z } from 'zod';
import { failed, serverFailure, unreachable, type Failure } from './failure.ts';

// Loose, because some servers sign a call and want the signature back.
const toolCall = z.looseObject({
  id: z.string(),
  type: z.literal('function').default('function'),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z
    .object({
      content: z.string().nullish(),
      refusal: z.string().nullish(),
      tool_calls: z.array(toolCall).nullish(),
    })
    .nullish(),
});
const completion = z.object({
  error: z.unknown().optional(),
  choices: z.array(choice).nullish(),
  usage: z
    .object({
      total_tokens: z.int().nonnegative(),
      prompt_tokens: z.int().nonnegative().optional().catch(undefined),
    })
    .optional()
    .catch(undefined),
});

export type ToolCall = z.infer<typeof toolCall>;

export interface Reply {
  readonly kind: 'reply';
  readonly text: string;
  readonly calls: readonly ToolCall[];
}

/** `tokens` is absent where the server did not count them. */
export type Completion = (Reply | Failure) & {
  readonly tokens?: number | undefined;
  readonly inputTokens?: number | undefined;
};

/** What compatible servers call a natural end. After any other reason, valid JSON may still have lost a field. */
const FINISHED = /^(?:stop|tool_calls|function_call|tool_use|end_turn|stop_sequence|eos|eos_token|)$/i;

export const NOT_A_COMPLETION = failed(
  'malformed',
  "The model server's answer is not a chat completion. An administrator has to check model.baseUrl.",
);

export function readCompletion(body: unknown, apiKey: string): Completion {
  const { data } = completion.safeParse(body);
  if (data?.error) return serverFailure(200, data.error, apiKey);
  if (!data?.choices) return NOT_A_COMPLETION;
  return {
    ...readChoice(data.choices[0] ?? {}),
    tokens: data.usage?.total_tokens,
    inputTokens: data.usage?.prompt_tokens,
  };
}

function readChoice({ finish_reason: reason, message }: z.infer<typeof choice>): Reply | Failure {
  if (reason === 'content_filter')
    return failed('filtered', "The model server's content filter stopped the answer.");
  if (message?.refusal) return failed('refused', 'The model declined the request.');
  if (reason === 'error') return unreachable('The model server failed while answering.');
  if (!FINISHED.test(reason ?? ''))
    return failed('cut_off', "The model's answer was cut off. Ask for less at once.");

  const text = message?.content?.trim() ?? '';
  const calls = message?.tool_calls ?? [];
  if (text === '' && calls.length === 0) return failed('empty', "The model's answer was empty.");
  return { kind: 'reply', text, calls };
}
