import { type FetchFunction, type Logger, LogLevel, type WebClientOptions } from '@slack/web-api';
import { request } from 'undici';
import { CALL_LIMIT_MS } from '../../cards/platform.ts';

const nothing = (): void => {};

/** The SDKs' own log lines quote payloads. Their failures reach us as errors, and are logged from there. */
export const silence: Logger = {
  debug: nothing,
  info: nothing,
  warn: nothing,
  error: nothing,
  setLevel: nothing,
  setName: nothing,
  getLevel: () => LogLevel.ERROR,
};

/** As much of `fetch` as the SDK uses, without the web streams on which `fetch` spends most of its time. */
const leanFetch: FetchFunction = async (url, { headers, body, signal } = {}) => {
  const response = await request(url, { method: 'POST', headers, body: body as string, signal });
  const text = await response.body.text();
  return {
    ok: response.statusCode === 200,
    status: response.statusCode,
    statusText: '',
    url: String(url),
    headers: {
      get: (name) => response.headers[name]?.toString() ?? null,
      entries: () => Object.entries(response.headers).map(([name, value]) => [name, String(value)]),
    },
    text: async () => text,
    json: async (): Promise<unknown> => JSON.parse(text),
    arrayBuffer: () => new Response(text).arrayBuffer(),
  };
};

export function clientOptions(apiUrl: string): WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    fetch: leanFetch,
    logger: silence,
    timeout: CALL_LIMIT_MS,
    // By default the SDK posts again after a lost reply, and one 429 stalls every channel.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    // Time spent in the SDK's queue would not count towards the timeout.
    maxRequestConcurrency: Infinity,
  };
}
