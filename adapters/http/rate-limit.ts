import { MINUTE, SECOND } from '../../src/core/value/duration.ts';
import type { HttpReply } from '../../src/core/value/http-exchange.ts';

/** Google's reasons for a 403 that passes, and GitHub's words for a limit that may come with no header. */
const SLOW_DOWN =
  /"reason"\s*:\s*"((user)?RateLimit|quota)Exceeded"|"message"\s*:\s*"[^"]{0,40}secondary rate limit/i;
/** GitHub asks for this wait where its reply names none. */
const UNSTATED_WAIT_MS = MINUTE;
/** GitHub's and Jira's, Okta's, and PagerDuty's. Each comes with ordinary replies too. */
const RESET_HEADERS = ['x-ratelimit-reset', 'x-rate-limit-reset', 'ratelimit-reset'];
/** A larger number of seconds is a time since 1970, not a wait. */
const LONGEST_WAIT_SECONDS = 1e9;

/** Whether the reply says "slow down". */
export function isRateLimit({ status, headers, text }: HttpReply): boolean {
  if (status !== 403) return status === 429;
  return 'retry-after' in headers || headers['x-ratelimit-remaining'] === '0' || SLOW_DOWN.test(text);
}

/** The time at the server when it replied, where it says so, since our clock may differ. */
export function serverTimeOf({ headers }: HttpReply): number {
  return Date.parse(headers.date ?? '') || Date.now();
}

/** The wait that a header gives in seconds, as seconds since 1970, or as a date. */
function waitIn(reply: HttpReply, header: string): number | undefined {
  const given = reply.headers[header]?.trim() ?? '';
  const seconds = /^\d{1,10}(\.\d+)?$/.test(given) ? Number(given) : Number.NaN;
  if (seconds < LONGEST_WAIT_SECONDS) return Math.ceil(seconds * SECOND);
  // Date.parse alone would take "-1" for a year.
  const until = /GMT$|^\d{4}-\d\d-\d\dT/.test(given) ? Date.parse(given) : seconds * SECOND;
  return Number.isNaN(until) ? undefined : Math.max(0, until - serverTimeOf(reply));
}

/** How long the reply asks us to wait, in milliseconds. */
export function retryAfterOf(reply: HttpReply): number | undefined {
  const stated = waitIn(reply, 'retry-after');
  if (stated !== undefined || !isRateLimit(reply)) return stated;
  // A reset time is that of the quota, so it does not apply while some of the quota is left.
  const untilReset = RESET_HEADERS.filter(
    (name) => !Number(reply.headers[name.replace('reset', 'remaining')]),
  )
    .map((name) => waitIn(reply, name))
    .find((wait) => wait !== undefined);
  return untilReset ?? (SLOW_DOWN.test(reply.text) ? UNSTATED_WAIT_MS : undefined);
}
