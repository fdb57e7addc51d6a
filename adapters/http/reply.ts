import { concat, phrase, type Text } from '../../src/core/language/text.ts';
import type { HttpReply } from '../../src/core/value/http-exchange.ts';
import { isJsonObject, type Json, parseJson } from '../../src/core/value/json.ts';
import type { Fault } from '../../src/tools/adapter.ts';
import { isRateLimit, retryAfterOf } from './rate-limit.ts';

/** Where APIs put their words about an error, the most telling first. */
const ERROR_FIELDS = [
  'error_description',
  'detail',
  'message',
  'error',
  'errors',
  'errorMessages',
  'errorSummary',
  'title',
];
/** As deep as `errors[0].message` and OData's `error.message.value` lie. */
const ERROR_LEVELS = 3;

export function isSuccess({ status }: HttpReply): boolean {
  return status >= 200 && status < 300;
}

export function isPassing(reply: HttpReply): boolean {
  return reply.status === 408 || reply.status >= 500 || isRateLimit(reply);
}

/** Null for an empty body, undefined for one that is not JSON. */
export function jsonOf({ text }: HttpReply): Json | undefined {
  if (text.trim() === '') return null;
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** Whether a body says that something failed, whatever its status says. */
export function reportsErrors(body: Json): boolean {
  if (!isJsonObject(body)) return false;
  const { ok, success, errors } = body;
  return (
    ok === false || success === false || (typeof errors === 'object' && Object.keys(errors ?? {}).length > 0)
  );
}

function errorTextIn(value: Json | undefined, level = 0): string | undefined {
  if (typeof value === 'string') return value.trim() || undefined;
  if (level >= ERROR_LEVELS || typeof value !== 'object' || value === null) return undefined;
  const candidates = Array.isArray(value)
    ? [value[0]]
    : [...ERROR_FIELDS.map((field) => value[field]), value.value];
  return candidates.map((candidate) => errorTextIn(candidate, level + 1)).find(Boolean);
}

function answered({ status }: HttpReply): Text {
  if (status === 401) return phrase('target.unauthorized');
  return status >= 300 && status < 400
    ? phrase('target.redirected', { status })
    : phrase('target.answered', { status });
}

/**
 * The fault that an error reply stands for. `sentence` goes without its full stop: the target's own error text follows
 * it, where there is one.
 */
export function faultOf(reply: HttpReply, code = `http_${reply.status}`, sentence = answered(reply)): Fault {
  const isMarkup = reply.text.trimStart().startsWith('<');
  const json = jsonOf(reply);
  const words = isMarkup ? undefined : errorTextIn(json === undefined ? reply.text : json);
  return {
    code,
    message: words ? concat`${sentence}: ${words}` : concat`${sentence}.`,
    retryAfterMs: retryAfterOf(reply),
  };
}

export function notJson(reply: HttpReply): Fault {
  const type =
    reply.headers['content-encoding'] ?? reply.headers['content-type'] ?? phrase('target.no_stated_type');
  return {
    code: 'not_json',
    message: phrase('target.not_json', { status: reply.status, type }),
    retryAfterMs: retryAfterOf(reply),
  };
}
