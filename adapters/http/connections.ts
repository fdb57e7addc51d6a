import { type ConnectionOptions, createSecureContext, rootCertificates } from 'node:tls';
import { Agent, type Dispatcher } from 'undici';
import { phrase } from '../../src/core/language/text.ts';
import { SECOND } from '../../src/core/value/duration.ts';
import {
  type BrokenExchange,
  exchange,
  type HttpBudget,
  type HttpCall,
  type HttpReply,
} from '../../src/core/value/http-exchange.ts';
import { connector, ProxyError } from '../../src/core/value/outbound.ts';
import type { Fault } from '../../src/tools/adapter.ts';
import { DEFAULT_MAX_REPLY_BYTES, replyTooLarge, turnOfReply } from '../reply-size.ts';
import type { HttpTargetSettings } from './settings.ts';

/**
 * A request written to a socket that the server is just closing has an unknown outcome. Common servers close
 * an idle one after two seconds at the soonest, so ours goes first, whatever the server announces.
 */
const IDLE_SOCKET_MS = SECOND;

const UNDECODABLE: Fault = {
  code: 'undecodable',
  message: phrase('target.undecodable'),
};

export interface HttpConnectionSettings extends Pick<
  HttpTargetSettings,
  'ca' | 'proxy' | 'clientCertificate'
> {
  readonly maxReplyBytes?: number;
  /** For the target alone, never for the proxy. */
  readonly tls?: Pick<ConnectionOptions, 'secureContext' | 'servername'>;
}

export interface NoReply {
  readonly fault: Fault;
  /** False only where no byte of the request was written. */
  readonly started: boolean;
  readonly passing: boolean;
}

function dispatcherFor(settings: HttpConnectionSettings, timeoutMs: number): Dispatcher {
  const { ca, proxy, clientCertificate } = settings;
  const authorities = ca ? { ca: [...rootCertificates, ca] } : {};
  const trusted = ca ? { secureContext: createSecureContext(authorities) } : {};
  const identified = clientCertificate && {
    secureContext: createSecureContext({
      ...authorities,
      cert: clientCertificate.certificate,
      key: clientCertificate.privateKey.key.export({ format: 'pem', type: 'pkcs8' }),
    }),
  };
  const tls = { ...trusted, ...identified, ...settings.tls };
  return new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    keepAliveTimeout: IDLE_SOCKET_MS,
    keepAliveMaxTimeout: IDLE_SOCKET_MS,
    // Targets are mostly inside the company's network, so only the target's own `proxy` counts, not HTTPS_PROXY.
    connect: connector({ timeoutMs, proxyFor: () => proxy, tls, proxyTls: trusted }),
  });
}

function networkFault(error: NodeJS.ErrnoException, started: boolean): Fault {
  const code = error.code ?? 'network';
  const cause = error.message || code;
  if (started) return { code, message: phrase('target.connection_broke', { cause }) };
  if (error instanceof ProxyError)
    return { code, message: phrase('target.unreachable', { cause: code, fix: ` ${cause}` }) };
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER')
    return {
      code,
      message: 'The target does not speak TLS at this port. Check the scheme and port of its address.',
    };
  const fix = /CERT|UNABLE_TO_VERIFY/.test(code)
    ? ' If it has a private certificate authority, set its `ca`.'
    : '';
  return { code, message: phrase('target.unreachable', { cause, fix }) };
}

/** The connections to one target. */
export class HttpConnections {
  #dispatcher: Dispatcher | undefined;

  constructor(
    private readonly settings: HttpConnectionSettings,
    private readonly timeoutMs: number,
  ) {}

  budget(): HttpBudget {
    return {
      deadline: performance.now() + this.timeoutMs,
      bytes: this.settings.maxReplyBytes ?? DEFAULT_MAX_REPLY_BYTES,
    };
  }

  async exchange(call: HttpCall, budget: HttpBudget): Promise<HttpReply | NoReply> {
    this.#dispatcher ??= dispatcherFor(this.settings, this.timeoutMs);
    const reply = await exchange(this.#dispatcher, call, budget);
    if ('status' in reply) {
      const arrivedAt = performance.now();
      await turnOfReply(reply.text.length);
      // That wait is not the target's, so its later pages keep their time.
      budget.deadline += performance.now() - arrivedAt;
      return reply;
    }
    return {
      fault: this.#faultOf(reply),
      started: reply.started,
      passing: reply.cause !== 'too_large' && reply.cause !== 'undecodable',
    };
  }

  #faultOf({ cause, started }: BrokenExchange): Fault {
    if (cause === 'too_large') return replyTooLarge(this.settings.maxReplyBytes);
    if (cause === 'undecodable') return UNDECODABLE;
    if (cause !== 'timeout') return networkFault(cause, started);
    const what = started ? phrase('target.timeout_answering') : phrase('target.timeout_connecting');
    return { code: 'timeout', message: phrase('target.timeout', { what, seconds: this.timeoutMs / SECOND }) };
  }

  async close(): Promise<void> {
    await this.#dispatcher?.destroy();
  }
}
