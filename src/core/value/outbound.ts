import type { Socket } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { Agent, buildConnector, Client, fetch } from 'undici';
import { SECOND } from './duration.ts';
import { proxyFor } from './proxy-variables.ts';

/** As in undici. */
const CONNECT_LIMIT_MS = 10 * SECOND;
/** Shorter than a call to a chat platform may take, so that a proxy that hangs is reported as the cause. */
const PROXY_LIMIT_MS = 4 * SECOND;

export interface ConnectorOptions {
  readonly timeoutMs: number;
  readonly proxyTimeoutMs?: number;
  /** The proxy for an address, or nothing for a direct connection. */
  readonly proxyFor: (address: URL) => URL | undefined;
  readonly tls?: Pick<ConnectionOptions, 'secureContext' | 'servername'>;
  readonly proxyTls?: Pick<ConnectionOptions, 'secureContext'>;
  readonly onProxyFailure?: (message: string) => void;
}

/** A proxy gave no tunnel. The message names the proxy by its origin, which holds no credentials. */
export class ProxyError extends Error {
  constructor(
    readonly code: string,
    proxy: URL,
    what: string,
  ) {
    super(`The proxy ${proxy.origin} ${what}`);
  }
}

function proxyAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const credentials = Buffer.from(`${decodeURIComponent(username)}:${decodeURIComponent(password)}`);
  return { 'proxy-authorization': `Basic ${credentials.toString('base64')}` };
}

async function openTunnel(proxy: URL, host: string, options: ConnectorOptions): Promise<Socket> {
  const { proxyTimeoutMs: timeoutMs = options.timeoutMs, proxyTls } = options;
  const client = new Client(proxy.origin, {
    connect: { timeout: timeoutMs, ...proxyTls },
    headersTimeout: timeoutMs,
  });
  const { statusCode, socket } = await client
    .connect({ path: host, headers: { host, ...proxyAuthorization(proxy) } })
    .catch(({ code = 'no reply' }: NodeJS.ErrnoException) => {
      throw new ProxyError(`PROXY_${code}`, proxy, `gave no connection to ${host} (${code}).`);
    })
    .finally(() => client.destroy());
  if (statusCode === 200) return socket as Socket;
  socket.on('error', () => undefined).destroy();
  const fix =
    statusCode === 407
      ? 'Check the user name and password in its address.'
      : 'Ask its administrator to allow that host.';
  throw new ProxyError(`PROXY_${statusCode}`, proxy, `refused to connect to ${host} (${statusCode}). ${fix}`);
}

/**
 * Opens connections for an undici dispatcher, directly or through a proxy. Plain HTTP goes through a CONNECT tunnel
 * too, so a proxy's refusal comes before the request is written and is never taken for the server's reply.
 */
export function connector(options: ConnectorOptions): buildConnector.connector {
  const connect = buildConnector({ timeout: options.timeoutMs, allowH2: false, ...options.tls });

  async function throughProxy(proxy: URL, address: URL, to: buildConnector.Options): Promise<Socket> {
    const isTls = address.protocol === 'https:';
    const host = `${address.hostname}:${address.port || (isTls ? 443 : 80)}`;
    try {
      const httpSocket = await openTunnel(proxy, host, options);
      if (!isTls) return httpSocket;
      return await new Promise((resolve, reject) =>
        connect({ ...to, httpSocket }, (error, socket) => (error ? reject(error) : resolve(socket))),
      );
    } catch (error) {
      options.onProxyFailure?.(
        error instanceof ProxyError
          ? error.message
          : `TLS to ${host} through the proxy ${proxy.origin} failed (${(error as NodeJS.ErrnoException).code}). If the proxy inspects TLS, set NODE_EXTRA_CA_CERTS to the file of its certificate authority.`,
      );
      throw error;
    }
  }

  return (to, done) => {
    const address = new URL(`${to.protocol}//${to.host}`);
    const proxy = options.proxyFor(address);
    if (!proxy) return connect(to, done);
    throughProxy(proxy, address, to).then(
      (socket) => done(null, socket),
      (error: Error) => done(error, null),
    );
  };
}

const listeners = new Set<(message: string) => void>();

/** Reports each of `outbound`'s failed connections through a proxy, since the SDKs drop the cause. Returns the way to stop. */
export function watchProxyFailures(listener: (message: string) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/**
 * The dispatcher for Slack, Teams, sign-in and the model. It follows HTTPS_PROXY, HTTP_PROXY and NO_PROXY. It limits
 * only the time to connect, so each caller sets a deadline for its whole call.
 */
export const outbound = new Agent({
  headersTimeout: 0,
  bodyTimeout: 0,
  connect: connector({
    timeoutMs: CONNECT_LIMIT_MS,
    proxyTimeoutMs: PROXY_LIMIT_MS,
    proxyFor,
    onProxyFailure: (message) => listeners.forEach((listener) => listener(message)),
  }),
});

/** `fetch` through `outbound`, for the libraries that take one. */
export function fetchOutbound(url: string, options?: object): Promise<Response> {
  return fetch(url, { ...options, dispatcher: outbound }) as Promise<Response>;
}
