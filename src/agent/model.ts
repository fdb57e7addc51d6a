import { APIConnectionTimeoutError, APIError, OpenAI, type ClientOptions } from 'openai';
import { Agent, request } from 'undici';
import type { ModelSettings } from '../config/config.ts';
import { SECOND } from '../value/duration.ts';
import { connectionFailure, serverFailure, unreachable } from './failure.ts';
import { REPLY_BYTES } from './limits.ts';
import { NOT_A_COMPLETION, readCompletion, type Completion } from './reply.ts';

export type Model = (
  messages: OpenAI.ChatCompletionMessageParam[],
  tools: OpenAI.ChatCompletionTool[],
) => Promise<Completion>;

const HEADERS_READ = ['content-type', 'retry-after', 'retry-after-ms'];

/** One call is one request. Whether and when to ask again is the job's to decide. */
export function connectModel(settings: ModelSettings): Model {
  const client = new OpenAI({
    baseURL: settings.baseUrl,
    // The SDK insists on a key, but only the transport's headers are sent.
    apiKey: 'unused',
    fetch: transport(settings.apiKey),
    timeout: settings.timeoutMs,
    maxRetries: 0,
    logLevel: 'off',
  });
  return async (messages, tools) => {
    try {
      const body = { model: settings.name, messages, ...(tools.length > 0 && { tools }) };
      return readCompletion(await client.chat.completions.create(body), settings.apiKey);
    } catch (error) {
      if (error instanceof APIConnectionTimeoutError) {
        return unreachable(`The model server did not answer within ${settings.timeoutMs / SECOND} s.`);
      }
      if ((error as Error).name === 'SyntaxError') return NOT_A_COMPLETION;
      if (!(error instanceof APIError)) throw error;
      if (error.status === undefined) return connectionFailure((error.cause as Error).message);
      return serverFailure(error.status, error.error, settings.apiKey, error.headers);
    }
  };
}

/**
 * Takes about a third of the CPU of Node's fetch. It reads the whole body before it returns, because the SDK's
 * timeout ends there; and it sets its own headers, because the SDK adds some from the environment.
 */
function transport(apiKey: string): ClientOptions['fetch'] {
  const dispatcher = new Agent({ maxResponseSize: REPLY_BYTES, headersTimeout: 0, bodyTimeout: 0 });
  const headers = {
    accept: 'application/json',
    authorization: `Bearer ${apiKey}`,
    'content-type': 'application/json',
    'user-agent': 'countersign',
  };
  return async (url, init) => {
    const sent = { method: 'POST', body: init?.body as string, signal: init?.signal, headers, dispatcher };
    try {
      const reply = await request(url as string, sent);
      const text = await reply.body.text();
      return new Response(text || null, {
        status: reply.statusCode,
        headers: HEADERS_READ.map((name): [string, string] => [name, String(reply.headers[name] ?? '')]),
      });
    } catch (error) {
      // The SDK tells a timeout by its message, and may copy an error without its code.
      throw new Error(
        init?.signal?.aborted ? 'timed out' : ((error as { code?: string }).code ?? 'no reply'),
      );
    }
  };
}
