import type { Dispatcher } from 'undici';
import { charsetOf, decodeText } from './charset.ts';

export interface HttpCall {
  readonly origin: string;
  readonly method: string;
  /** Encoded, with its query. */
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | undefined;
  /** Of the reply, in place of the one that it declares. */
  readonly charset?: string | undefined;
}

/** What is left for one or more exchanges, over their whole replies. */
export interface HttpBudget {
  /** On the clock of `performance.now()`. */
  deadline: number;
  bytes: number;
}

export interface HttpReply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  /** Empty for an error whose body is not valid text. */
  readonly text: string;
}

export interface BrokenExchange {
  readonly cause: 'timeout' | 'too_large' | 'undecodable' | NodeJS.ErrnoException;
  /** False only where no byte of the request was written. */
  readonly started: boolean;
}

/**
 * One request and its whole reply: no redirect is followed and nothing is sent again. `fetch` could not say whether a
 * request has left, and its streams and signals cost more than all else in a call.
 */
export function exchange(
  dispatcher: Dispatcher,
  call: HttpCall,
  budget: HttpBudget,
): Promise<HttpReply | BrokenExchange> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const headers: Record<string, string> = {};
    let status = 0;
    let running: Dispatcher.DispatchController | undefined;
    let givenUp = false;

    const giveUp = (cause: BrokenExchange['cause']): void => {
      if (givenUp) return;
      givenUp = true;
      clearTimeout(timer);
      resolve({ cause, started: running !== undefined });
      running?.abort(new Error('given up'));
    };
    const timer = setTimeout(giveUp, Math.max(0, Math.ceil(budget.deadline - performance.now())), 'timeout');

    const { origin, method, path, body } = call;
    dispatcher.dispatch(
      { origin, method, path, headers: call.headers, body, idempotent: false },
      {
        // undici calls this with a connected socket, just before the first byte, and writes none after an
        // abort. So a request reported as not started can never leave later.
        onRequestStart(controller) {
          if (performance.now() >= budget.deadline) giveUp('timeout');
          if (givenUp) controller.abort(new Error('given up'));
          else running = controller;
        },
        onResponseStart(_controller, code, received) {
          // Hints may come before the reply itself.
          if (code < 200) return;
          status = code;
          for (const [name, value = ''] of Object.entries(received))
            headers[name] = Array.isArray(value) ? value.join(', ') : value;
        },
        onResponseData(_controller, chunk) {
          budget.bytes -= chunk.length;
          if (budget.bytes >= 0) chunks.push(chunk);
          else giveUp('too_large');
        },
        onResponseEnd() {
          clearTimeout(timer);
          const text = decodeText(Buffer.concat(chunks), call.charset ?? charsetOf(headers['content-type']));
          // An error's status holds without its words. A success without its data is no usable reply.
          if (text === undefined && status < 300) resolve({ cause: 'undecodable', started: true });
          else resolve({ status, headers, text: text ?? '' });
        },
        onResponseError: (_controller, error) => giveUp(error),
      },
    );
  });
}

/**
 * An SDK's call, by default a POST, with limits on time and size.
 * It throws with the cause as the message, since an SDK may tell a timeout by that, and copy an error without its code.
 */
export async function exchangeForSdk(
  dispatcher: Dispatcher,
  url: string,
  sent: Pick<HttpCall, 'headers' | 'body'> & Partial<Pick<HttpCall, 'method'>>,
  limits: { readonly ms: number; readonly bytes: number },
): Promise<HttpReply> {
  const { origin, pathname, search } = new URL(url);
  const reply = await exchange(
    dispatcher,
    {
      origin,
      method: sent.method ?? 'POST',
      path: pathname + search,
      headers: sent.headers,
      body: sent.body,
    },
    { deadline: performance.now() + limits.ms, bytes: limits.bytes },
  );
  if ('cause' in reply) {
    const { cause } = reply;
    throw new Error(typeof cause === 'string' ? cause : (cause.code ?? 'no reply'));
  }
  return reply;
}

/** The same for an SDK that needs a whole `Response`, whose streams are costly to make. */
export async function fetchFor(...call: Parameters<typeof exchangeForSdk>): Promise<Response> {
  const { status, headers, text } = await exchangeForSdk(...call);
  // A `Response` with a status such as 204 must have no body at all.
  return new Response(text === '' ? null : text, { status, headers });
}
