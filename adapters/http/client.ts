import { unescape } from 'node:querystring';
import { digestOf } from '../../src/value/digest.ts';
import { type Headers, lowerCased, soundsSecret } from './headers.ts';
import { basic, Tokens } from './oauth.ts';
import type { Settings } from './settings.ts';
import { type Budget, type Call, type NoReply, type Reply, Wire } from './wire.ts';

const DEFAULT_HEADERS = {
  accept: 'application/json, */*;q=0.1',
  'accept-encoding': 'identity',
  'user-agent': 'countersign',
};

function credentialHeaders({ auth }: Settings): Headers {
  if (auth?.bearer) return { authorization: `Bearer ${auth.bearer}` };
  if (auth?.basic) return { authorization: basic(auth.basic.username, auth.basic.password) };
  return auth?.header ? { [auth.header.name.toLowerCase()]: auth.header.value } : {};
}

function secretsOf({ auth, headers, proxy }: Settings): string[] {
  const inHeaders = [
    ...Object.entries(headers)
      .filter(([name]) => soundsSecret(name))
      .map(([, value]) => value),
    auth?.header?.value,
  ];
  return [
    auth?.bearer,
    // Some APIs take their key as the user name, with no password.
    auth?.basic && (auth.basic.password || auth.basic.username),
    auth?.basic && `${auth.basic.username}:${auth.basic.password}`,
    auth?.oauth2?.clientSecret,
    auth?.oauth2 &&
      `${encodeURIComponent(auth.oauth2.clientId)}:${encodeURIComponent(auth.oauth2.clientSecret)}`,
    proxy && unescape(proxy.password),
    // With and without a leading scheme, as in "token abc123".
    ...inHeaders.flatMap((value) => [value, value?.replace(/^[A-Za-z]+ +/, '')]),
  ].filter((secret): secret is string => Boolean(secret));
}

/** Calls one target as the bot: its address, its standing headers and its credentials. */
export class Client {
  readonly wire: Wire;
  /** The path of `baseUrl`, without a closing slash. */
  readonly basePath: string;
  readonly address: string;
  readonly #standing: Headers;
  readonly #credentials: Headers;
  readonly #secrets: readonly string[];
  readonly #tokens: Tokens | undefined;

  constructor(
    readonly settings: Settings,
    timeoutMs: number,
  ) {
    const { baseUrl, auth } = settings;
    const headers = lowerCased(settings.headers);
    this.wire = new Wire(settings, timeoutMs);
    this.basePath = baseUrl.pathname.replace(/\/+$/, '');
    // A standing header can pick the account or tenant, so changing one makes it another system.
    const selecting = Object.entries(headers).filter(([name]) => !soundsSecret(name));
    this.address =
      baseUrl.origin +
      this.basePath +
      (selecting.length > 0 ? `#${digestOf(Object.fromEntries(selecting))}` : '');
    this.#standing = { ...DEFAULT_HEADERS, ...headers };
    this.#credentials = credentialHeaders(settings);
    this.#secrets = secretsOf(settings);
    this.#tokens = auth?.oauth2 && new Tokens(auth.oauth2, this.wire);
  }

  secrets(): readonly string[] {
    return this.#tokens ? [...this.#secrets, ...this.#tokens.issued] : this.#secrets;
  }

  isCredential(header: string): boolean {
    return /^(authorization|cookie)$/i.test(header) || Object.hasOwn(this.#credentials, header.toLowerCase());
  }

  async call(call: Omit<Call, 'origin'>, budget: Budget): Promise<Reply | NoReply> {
    const token = await this.#tokens?.current(budget);
    if (typeof token === 'object') return token;
    const headers = {
      ...this.#standing,
      ...call.headers,
      ...this.#credentials,
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const reply = await this.wire.exchange(
      { ...call, origin: this.settings.baseUrl.origin, headers },
      budget,
    );
    if (token && 'status' in reply && reply.status === 401) this.#tokens?.forget(token);
    return reply;
  }
}
