import { serve } from '../../adapters/loopback.ts';
import type { Exchange } from '../described.ts';

export type Reply = [status: number, body?: unknown, headers?: Record<string, string>];

export interface Call<State> {
  /** What the call sees and may change. While reads lag, a GET gets an older copy. */
  state: State;
  /** The values of the route's `:names`, in order. */
  keys: string[];
  query: URLSearchParams;
  headers: Record<string, string>;
  body: any;
}

export type Routes<State> = Record<string, (call: Call<State>) => Reply>;

/** What the fakes of vendors share: a token endpoint, routes over some state, a record of calls, and faults. */
export abstract class FakeVendor<State> {
  url = '';
  /** Every call to the API, with paths as in the vendor's description. */
  readonly calls: Exchange[] = [];
  /** The writes that were answered with a success. */
  effects = 0;
  /** Befalls the next write. A reply is sent in its place, and a function runs just before it. */
  nextWrite?:
    'lose the request' | 'lose the reply' | 'hold the request' | 'hold the reply' | Reply | (() => unknown);
  /** Sent in place of the next read's reply. */
  nextRead?: Reply;
  readonly #token = 'an-access-token-of-the-fake';
  #stale?: State;

  abstract readonly state: State;
  /** By `METHOD /path/:name`. */
  protected abstract readonly routes: Routes<State>;
  protected abstract readonly tokenPath: string;
  /** What stands before each route's path. */
  protected abstract readonly basePath: string;
  protected readonly gatewayPath: string = '';
  protected abstract maySignIn(form: URLSearchParams): boolean;

  /** Listens on loopback until the test ends. */
  async start() {
    ({ url: this.url } = await serve((request, response) => this.#answer(request, response)));
    return this;
  }

  get writes() {
    return this.calls.filter(({ method }) => method !== 'GET');
  }

  /** From now on, reads show things as they are now. */
  lag() {
    this.#stale = structuredClone(this.state);
  }

  catchUp() {
    this.#stale = undefined;
  }

  #answer({ method, url, headers, body: text }, response) {
    if (url === this.tokenPath) {
      return method === 'POST' && this.maySignIn(new URLSearchParams(text))
        ? [200, { access_token: this.#token, token_type: 'Bearer', expires_in: 3600 }]
        : [401, { error: 'invalid_client' }];
    }
    if (headers.authorization !== `Bearer ${this.#token}`) return [401];
    const isWrite = method !== 'GET';
    const fault = isWrite ? this.nextWrite : this.nextRead;
    this[isWrite ? 'nextWrite' : 'nextRead'] = undefined;
    if (fault === 'lose the request') return response.destroy();
    if (fault === 'hold the request') return undefined;
    if (typeof fault === 'function') fault();

    const body = text === '' ? undefined : JSON.parse(text);
    const state = (isWrite ? undefined : this.#stale) ?? this.state;
    const reply = Array.isArray(fault) ? fault : this.#route(method, url, { state, headers, body });
    const [status, replyBody] = reply;
    this.calls.push({
      method,
      url: url.slice(this.gatewayPath.length),
      body,
      reply: { status, body: replyBody },
    });
    if (isWrite && status < 300 && !Array.isArray(fault)) this.effects += 1;
    if (fault === 'lose the reply') return response.destroy();
    return fault === 'hold the reply' ? undefined : reply;
  }

  #route(method: string, url: string, call: Omit<Call<State>, 'keys' | 'query'>): Reply {
    const { pathname, searchParams: query } = new URL(url, this.url);
    for (const [route, handle] of Object.entries(this.routes)) {
      const pattern = route
        .replace(' ', ` ${this.gatewayPath}${this.basePath}`)
        .replaceAll(/[$.]/g, '\\$&')
        .replaceAll(/:\w+/g, '([^/]+)');
      const keys = new RegExp(`^${pattern}$`).exec(`${method} ${pathname}`)?.slice(1);
      if (keys) return handle({ ...call, query, keys: keys.map(decodeURIComponent) });
    }
    return [400, { message: `The fake has no ${method} ${pathname}.` }];
  }
}

/** Reads the whole of a query language's 'quoted text', with backslash escapes. Undefined if it is anything else. */
export function unquoted(literal: string) {
  return /^'((?:[^'\\]|\\.)*)'$/.exec(literal)?.[1]!.replaceAll(/\\(.)/g, '$1');
}
