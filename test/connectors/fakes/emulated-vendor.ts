import { createEmulator } from 'emulate';
import { freePort } from '../../../src/runtime/embedded-postgres/port.ts';
import { serve } from '../../adapters/loopback.ts';
import { afterTest } from '../../support/company.ts';
import type { Exchange } from '../described.ts';
import type { FakeVendor, Reply } from './fake-vendor.ts';

export interface Request {
  method: string;
  url: string;
  headers: Record<string, string>;
  text: string;
}

/** By `METHOD /path/:name`. A route that gives nothing leaves the call to `emulate`. */
export type Overrides = Record<
  string,
  (call: {
    keys: string[];
    query: URLSearchParams;
    body: any;
  }) => Reply | undefined | Promise<Reply | undefined>
>;

/** The test's own token at `emulate`. */
export const OWNER_TOKEN = 'the-token-of-the-owner';

/** `emulate` behind a server that adds what it lacks, records the calls, and has the faults of a `FakeVendor`. */
export abstract class EmulatedVendor {
  url = '';
  emulatorUrl = '';
  /** Every call to the API. Only the replies that are ours are kept, since `emulate`'s leave fields out. */
  readonly calls: Exchange[] = [];
  /** The writes that were answered with a success. */
  effects = 0;
  nextWrite: FakeVendor<unknown>['nextWrite'];
  readonly #lastReplies = new Map<string, Reply>();
  #lags = false;

  protected abstract readonly overrides: Overrides;
  /** The reply to a call that is part of signing in, or that is not signed in. */
  protected abstract signIn(request: Request): Promise<Reply | undefined>;
  /** The `Authorization` with which a call goes on to `emulate`. */
  protected abstract authorizationFor(request: Request): string;

  /** Listens on loopback until the test ends. */
  protected async listen(
    service: 'github' | 'okta',
    seed: object,
    tokens: Record<string, { login: string }>,
  ) {
    ({ url: this.url } = await serve((request, response) => {
      void this.#answer({ ...request, text: request.body }, response);
    }));
    const port = await freePort();
    const emulator = await createEmulator({
      service,
      port,
      baseUrl: this.url,
      seed: { tokens, [service]: seed },
    });
    afterTest(() => emulator.close());
    this.emulatorUrl = `http://127.0.0.1:${port}`;
  }

  get writes() {
    return this.calls.filter(({ method }) => method !== 'GET');
  }

  /** From now on, a read that was made before gets the same reply again. */
  lag() {
    this.#lags = true;
  }

  catchUp() {
    this.#lags = false;
  }

  /** Calls `emulate` itself, as its owner unless another is named. */
  async emulate(
    line: string,
    body?: unknown,
    authorization = `Bearer ${OWNER_TOKEN}`,
  ): Promise<[number, any, any]> {
    const [method, path] = line.split(' ');
    const reply = await fetch(this.emulatorUrl + path, {
      method,
      headers: { authorization, 'content-type': 'application/json' },
      ...(body !== undefined && { body: JSON.stringify(body) }),
    });
    const text = await reply.text();
    const link = reply.headers.get('link');
    return [reply.status, text === '' ? undefined : JSON.parse(text), link ? { link } : {}];
  }

  async #answer(request: Request, response) {
    const send = ([status, body, headers]: Reply) =>
      response.writeHead(status, headers).end(body === undefined ? '' : JSON.stringify(body));
    const signingIn = await this.signIn(request);
    if (signingIn) return send(signingIn);
    if (request.method === 'GET') {
      const reply = (this.#lags && this.#lastReplies.get(request.url)) || (await this.#route(request));
      this.#lastReplies.set(request.url, structuredClone(reply));
      return send(reply);
    }
    const fault = this.nextWrite;
    this.nextWrite = undefined;
    if (fault === 'lose the request') return response.destroy();
    if (fault === 'hold the request') return undefined;
    if (Array.isArray(fault)) return send(fault);
    if (typeof fault === 'function') await fault();
    const reply = await this.#route(request);
    if (reply[0] < 300) this.effects += 1;
    if (fault === 'lose the reply') return response.destroy();
    return fault === 'hold the reply' ? undefined : send(reply);
  }

  async #route(request: Request): Promise<Reply> {
    const { method, url, text } = request;
    const { pathname, searchParams: query } = new URL(url, this.url);
    const body = text === '' ? undefined : JSON.parse(text);
    let own: Reply | undefined;
    for (const [route, handle] of Object.entries(this.overrides)) {
      const keys = new RegExp(`^${route.replaceAll(/:\w+/g, '([^/]+)')}$`).exec(`${method} ${pathname}`);
      if (keys) own = await handle({ keys: keys.slice(1).map(decodeURIComponent), query, body });
    }
    this.calls.push({ method, url, body, reply: own && { status: own[0], body: structuredClone(own[1]) } });
    return own ?? this.emulate(`${method} ${url}`, body, this.authorizationFor(request));
  }
}
