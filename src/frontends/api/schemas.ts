// What the HTTP API takes and answers. Its OpenAPI description, the MCP tools and `countersign ask` all use these.
import { z } from 'zod';
import { STATES } from '../../core/operation/states.ts';
import type { JsonObject } from '../../core/value/json.ts';

/** Below the 60 s after which MCP clients and common load balancers give up. */
export const LONGEST_WAIT_SECONDS = 55;
/** What a card can quote. */
const REASON_CHARACTERS = 2000;
const KEY_CHARACTERS = 255;

const values = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;
const toolName = z
  .string()
  .min(1)
  .max(200)
  .describe('The name of a tool or plan, as the list of tools has it.');

export const requestKey = z
  .string()
  .min(1)
  .max(KEY_CHARACTERS)
  .describe(
    'Your own name for this request. Send the same one when you retry, and you get the same operation. Use a new one for each change that you mean to make.',
  );

export const requestReason = z
  .string()
  .max(REASON_CHARACTERS)
  .describe('Why this is needed. Approvers read it on the card.');

/** A longer wait is cut short and not refused, since the caller has to ask again after any wait. */
export const waitSeconds = z.coerce
  .number<number>()
  .min(0)
  .describe(`How many seconds to wait for its end. The longest wait is ${LONGEST_WAIT_SECONDS}.`);

export const readRequest = z.strictObject({ tool: toolName, input: values.default({}) });

export const operationRequest = readRequest.extend({ reason: requestReason.optional() });

export const answerRequest = z.strictObject({
  answer: z.string().optional().describe('The answer to the approver’s `question`.'),
  details: values.optional().describe('The values that a plan waits for, as `detailsWanted` describes them.'),
});

export const operationView = z.object({
  id: z.string(),
  state: z.enum(STATES),
  outcome: z
    .enum(['pending', 'completed', 'refused', 'failed', 'unknown'])
    .describe(
      '`completed`: the result was read back. `refused`: nothing was changed. `failed`: it did not succeed, or a plan did only in part. `unknown`: it may have been applied, so do not ask again.',
    ),
  tool: z.string(),
  title: z.string(),
  input: values.describe('As it stands after any edit by an approver. Sensitive values are masked.'),
  status: z.string().describe('Where it stands and why, in words.'),
  next: z.string().describe('What the caller should do now.'),
  needsAttention: z.boolean().describe('Whether waiting alone will not bring it to an end soon.'),
  question: z
    .object({ by: z.string(), text: z.string() })
    .optional()
    .describe('An approver waits for an answer to this.'),
  detailsWanted: values.optional().describe('The JSON Schema of the values that a plan waits for.'),
  editedBy: z.array(z.string()).optional(),
  recordId: z.string().optional().describe('The id of the record that it made.'),
  link: z.string().optional().describe('The result, in the system that was changed.'),
  joined: z
    .enum(['key', 'equal'])
    .optional()
    .describe(
      'Set if no new operation was made: the key was known, or an equal request of yours was still open.',
    ),
});
export type OperationView = z.infer<typeof operationView>;

export const readView = z.object({ data: z.unknown().describe('The fields that the tool exposes.') });

export const toolsView = z.object({
  tools: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(['read', 'write', 'plan']),
      description: z.string(),
      inputSchema: values,
    }),
  ),
});
export type ToolView = z.infer<typeof toolsView>['tools'][number];

export const problemView = z.object({
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Names the cause, for programs.'),
  detail: z.string().describe('The cause and the fix, in words.'),
});
