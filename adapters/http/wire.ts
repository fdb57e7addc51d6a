import { type ConnectionOptions, createSecureContext, rootCertificates } from 'node:tls';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';
import type { Fault } from '../../src/tools/adapter.ts';
import { SECOND } from '../../src/value/duration.ts';
import type { Headers } from './headers.ts';
import type { Settings } from './settings.ts';

/**
 * A request written to a socket that the server is just closing has an unknown outcome. Common servers close
 * an idle one after two seconds at the soonest, so ours goes first, whatever the server announces.
 */
const IDLE_SOCKET_MS = SECOND;

export interface WireSettings extends Pick<Settings, 'ca' | 'proxy' | 'maxReplyBytes'> {
  /** For the target alone, never for the proxy. */
  readonly tls?: Pick<ConnectionOptions, 'secureContext' | 'servername'>;
}

export interface Call {
  readonly origin: string;
  readonly method: string;
  /** Encoded, with its query. */
  readonly path: string;
  readonly headers: Headers;
  readonly body?: string | undefined;
}

/** What is left for one read or write, over its token, its pages and its whole reply. */
export interface Budget {
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
  bytes: number;
}

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
}

export interface NoReply {
  readonly fault: Fault;
  /** False only where no byte of the request was written. */
  readonly started: boolean;
  readonly passing: boolean;
}

const utf8 = new TextDecoder();

function dispatcherFor({ ca, proxy, tls }: WireSettings, timeoutMs: number): Dispatcher {
  const connect = {
    timeout: timeoutMs,
    ...(ca && { secureContext: createSecureContext({ ca: [...rootCertificates, ca] }) }),
  };
  const options = {
    allowH2: false,
    headersTimeout: 0,
    bodyTimeout: 0,
    keepAliveTimeout: IDLE_SOCKET_MS,
    keepAliveMaxTimeout: IDLE_SOCKET_MS,
  };
  // Always a tunnel, so that a proxy's own refusal comes before the request and is never taken for the target's.
  return proxy
    ? new ProxyAgent({
        ...options,
        uri: proxy.href,
        proxyTunnel: true,
        requestTls: { ...connect, ...tls },
        proxyTls: connect,
      })
    : new Agent({ ...options, connect: { ...connect, ...tls } });
}

function networkFault(error: NodeJS.ErrnoException, started: boolean): Fault {
  const code = error.code ?? 'network';
  const cause = error.message || code;
  if (started) return { code, message: `The connection broke before the whole reply had come (${cause}).` };
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER')
    return {
      code,
      message: 'The target does not speak TLS at this port. Check the scheme and port of its address.',
    };
  const fix = /CERT|UNABLE_TO_VERIFY/.test(code)
    ? ' If it has a private certificate authority, set its `ca`.'
    : '';
  return { code, message: `The target could not be reached (${cause}).${fix}` };
}

/** One request, one reply: no redirect is followed and nothing is sent again. */
export class Wire {
  #dispatcher: Dispatcher | undefined;

  constructor(
    private readonly settings: WireSettings,
    private readonly timeoutMs: number,
  ) {}

  budget(): Budget {
    return { deadline: performance.now() + this.timeoutMs, bytes: this.settings.maxReplyBytes };
  }

  exchange(call: Call, budget: Budget): Promise<Reply | NoReply> {
    const dispatcher = (this.#dispatcher ??= dispatcherFor(this.settings, this.timeoutMs));
    return new Promise((resolve) => {
      const chunks: Buffer[] = [];
      let head = { status: 0, headers: {} };
      let running: Dispatcher.DispatchController | undefined;
      let givenUp = false;

      const giveUp = (fault: Fault, passing = true): void => {
        if (givenUp) return;
        givenUp = true;
        clearTimeout(timer);
        resolve({ fault, passing, started: running !== undefined });
        running?.abort(new Error(fault.code));
      };
      const timeOut = (): void => {
        const what = running ? 'did not finish answering' : 'could not be reached';
        giveUp({ code: 'timeout', message: `The target ${what} within ${this.timeoutMs / SECOND} s.` });
      };
      const timer = setTimeout(timeOut, Math.max(0, budget.deadline - performance.now()));

      dispatcher.dispatch(
        { ...call, idempotent: false },
        {
          // undici calls this with a connected socket, just before the first byte, and writes none after an
          // abort. So a request reported as not started can never leave later.
          onRequestStart(controller) {
            if (performance.now() >= budget.deadline) timeOut();
            if (givenUp) controller.abort(new Error('timeout'));
            else running = controller;
          },
          onResponseStart(_controller, status, headers) {
            const lines = Object.entries(headers).map(([name, value]) => [name, [value].flat().join(', ')]);
            head = { status, headers: Object.fromEntries(lines) as Headers };
          },
          onResponseData: (_controller, chunk) => {
            budget.bytes -= chunk.length;
            if (budget.bytes >= 0) return void chunks.push(chunk);
            const message = `The reply is over ${this.settings.maxReplyBytes} bytes. Ask for less, or raise the target's \`maxReplyBytes\`.`;
            giveUp({ code: 'reply_too_large', message }, false);
          },
          onResponseEnd() {
            clearTimeout(timer);
            resolve({ ...head, text: utf8.decode(Buffer.concat(chunks)) });
          },
          onResponseError: (_controller, error) => giveUp(networkFault(error, running !== undefined)),
        },
      );
    });
  }

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
  }
}
