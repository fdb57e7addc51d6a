import type { Text } from '../../core/language/text.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { isPolicyRefusal, type Refusal } from '../../core/operation/reason.ts';
import { SECOND } from '../../core/value/duration.ts';
import { type PressRefusal, pressRefusalInWords } from '../../messages/wording/press-refusals.ts';
import { reasonInWords } from '../../messages/wording/reasons.ts';
import type { CallerRefusal } from '../../service/caller-requests.ts';
import { hasSensitiveInput } from '../../tools/sensitive/inputs.ts';

/** Why a caller's request was refused or not finished. The HTTP API sends it as RFC 9457 describes, and MCP as a tool's error. */
export class Problem {
  readonly detail: string;

  constructor(
    readonly status: number,
    readonly code: string,
    detail: Text,
    readonly retryAfterSeconds?: number,
  ) {
    this.detail = inEnglish(detail);
  }
}

export const NO_SUCH_OPERATION = new Problem(
  404,
  'unknown_operation',
  'You have no operation with this id. If you had one, do not ask again: have a person check whether the change was made.',
);

export const OTHER_STARTER = new Problem(
  403,
  'other_starter',
  'Somebody else started the run that asked for this plan, so whoever started this run could approve their own details. Give them on the plan’s card, or from a run that the first person starts.',
);

export const LAGGING = new Problem(
  503,
  'lagging',
  'Countersign is changing to a new configuration. Try again in a moment.',
  1,
);

export const UNAVAILABLE = new Problem(
  503,
  'unavailable',
  'Countersign could not finish that, and the cause is in its log. A request for a change may have been stored. Send it again with the same key.',
  1,
);

function readProblem({ reason, passing, tool }: Extract<CallerRefusal, { code: 'read_refused' }>): Problem {
  const words = reasonInWords(reason, tool.target.name, hasSensitiveInput(tool));
  if (isPolicyRefusal(reason as Refusal)) return new Problem(403, reason.code, words);
  return new Problem(passing ? 502 : 422, reason.code, words);
}

export function problemOf(refusal: CallerRefusal, now: number): Problem {
  const { code } = refusal;
  switch (refusal.code) {
    case 'tool_not_offered':
      return new Problem(
        403,
        code,
        `There is no tool \`${refusal.tool}\` that you may use. List your tools to see which you have.`,
      );
    case 'not_a_write':
      return new Problem(422, code, `\`${refusal.tool}\` only reads. Send it to /api/v1/reads.`);
    case 'not_a_read':
      return new Problem(422, code, `\`${refusal.tool}\` changes something. Send it to /api/v1/operations.`);
    case 'invalid_input':
      return new Problem(422, code, reasonInWords(refusal, ''));
    case 'key_reused':
      return new Problem(
        422,
        code,
        `This key already stands for ${refusal.id}, which has another tool or other values. Nothing new was asked for. Use a new key for a new change.`,
      );
    case 'key_pruned':
      return new Problem(
        410,
        code,
        `This key was used for ${refusal.id}, which has ended and has since been pruned. Nothing new was asked for.`,
      );
    case 'over_limit': {
      const seconds = Math.max(1, Math.ceil((refusal.until - now) / SECOND));
      return new Problem(429, code, `You have made too many requests. Try again in ${seconds} s.`, seconds);
    }
    case 'read_refused':
      return readProblem(refusal);
  }
}

const INVALID_ANSWERS: readonly PressRefusal['code'][] = ['invalid_form', 'text_needed', 'note_too_long'];

export function problemOfPress(refusal: PressRefusal): Problem {
  const { code } = refusal;
  if (code === 'unknown_operation') return NO_SUCH_OPERATION;
  if (code === 'lagging') return LAGGING;
  if (code === 'unknown_button')
    return new Problem(409, 'no_details_wanted', 'This operation is not waiting for details.');
  return new Problem(INVALID_ANSWERS.includes(code) ? 422 : 409, code, pressRefusalInWords(refusal));
}
