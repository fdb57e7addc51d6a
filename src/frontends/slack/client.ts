import { type FetchFunction, type Logger, LogLevel, type WebClientOptions } from '@slack/web-api';
import { exchangeForSdk } from '../../core/value/http-exchange.ts';
import { outbound } from '../../core/value/outbound.ts';
import { configuredProxies } from '../../core/value/proxy-variables.ts';
import { CALL_LIMIT_MS } from '../../messages/messaging.ts';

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

/** The longest reply lists every user group with its members, at some 15 bytes each. */
const REPLY_BYTES = 64 * 1024 * 1024;

const leanFetch: FetchFunction = async (url, sent = {}) => {
  const { status, headers, text } = await exchangeForSdk(
    outbound,
    String(url),
    { headers: sent.headers ?? {}, body: sent.body as string },
    { ms: CALL_LIMIT_MS, bytes: REPLY_BYTES },
  );
  return {
    ok: status >= 200 && status < 300,
    status,
    statusText: '',
    url: String(url),
    headers: { get: (name) => headers[name.toLowerCase()] ?? null, entries: () => Object.entries(headers) },
    text: async () => text,
    json: async () => JSON.parse(text) as unknown,
    arrayBuffer: () => new Response(text).arrayBuffer(),
  };
};

/**
 * The dispatcher for the Socket Mode websocket. Without a proxy the SDK keeps its own dispatcher, with which it can
 * cut a stalled socket at once.
 */
export function socketDispatcher(): typeof outbound | undefined {
  return configuredProxies().https && outbound;
}

export function clientOptions(apiUrl: string): WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    fetch: leanFetch,
    logger: silence,
    // By default the SDK posts again after a lost reply, and one 429 stalls every channel.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    // Time spent in the SDK's queue would not count towards the time limit.
    maxRequestConcurrency: Infinity,
  };
}
