import { unescape } from 'node:querystring';
import { digestOf } from '../../src/core/value/digest.ts';
import type { HttpBudget, HttpCall, HttpReply } from '../../src/core/value/http-exchange.ts';
import { type AccessToken, TokenCache } from '../../src/core/value/token-cache.ts';
import { HttpConnections, type NoReply } from './connections.ts';
import { type HeaderValues, looksLikeSecretHeader, lowerCased } from './headers.ts';
import { DpopKey } from './dpop.ts';
import { requestInstallationToken } from './github-app.ts';
import { basic, requestClientToken, requestJwtBearerToken } from './oauth.ts';
import type { HttpTargetSettings } from './settings.ts';

const DEFAULT_HEADERS = {
  accept: 'application/json, */*;q=0.1',
  'accept-encoding': 'identity',
  'user-agent': 'countersign',
};

function credentialHeaders({ auth }: HttpTargetSettings): HeaderValues {
  if (auth?.bearer) return { authorization: `Bearer ${auth.bearer}` };
  if (auth?.basic) return { authorization: basic(auth.basic.username, auth.basic.password) };
  return auth?.header ? { [auth.header.name.toLowerCase()]: auth.header.value } : {};
}

function secretsOf({ auth, headers, proxy, clientCertificate }: HttpTargetSettings): string[] {
  const inHeaders = [
    ...Object.entries(headers)
      .filter(([name]) => looksLikeSecretHeader(name))
      .map(([, value]) => value),
    auth?.header?.value,
  ];
  const cookies =
    (auth?.header?.name.toLowerCase() === 'cookie' ? auth.header.value : lowerCased(headers).cookie) ?? '';
  return [
    auth?.bearer,
    // Some APIs take their key as the user name, with no password.
    auth?.basic && (auth.basic.password || auth.basic.username),
    auth?.basic && `${auth.basic.username}:${auth.basic.password}`,
    auth?.oauth2?.clientSecret,
    auth?.oauth2?.clientSecret &&
      `${encodeURIComponent(auth.oauth2.clientId)}:${encodeURIComponent(auth.oauth2.clientSecret)}`,
    ...[auth?.oauth2, auth?.jwtBearer, auth?.githubApp, clientCertificate].flatMap(
      (holder) => holder?.privateKey?.secrets ?? [],
    ),
    proxy && unescape(proxy.password),
    // With and without a leading scheme, as in "token abc123".
    ...inHeaders.flatMap((value) => [value, value?.replace(/^[A-Za-z]+ +/, '')]),
    // A target echoes a cookie by itself. Short ones, such as a language, are no credentials and occur in records.
    ...(cookies.match(/(?<==)[^;\s]{16,}/g) ?? []),
  ].filter((secret): secret is string => Boolean(secret));
}

/** Calls one target as the bot: its address, its standing headers and its credentials. */
export class HttpTargetClient {
  readonly wire: HttpConnections;
  /** The path of `baseUrl`, without a closing slash. */
  readonly basePath: string;
  readonly address: string;
  readonly #standing: HeaderValues;
  readonly #credentials: HeaderValues;
  readonly #secrets: readonly string[];
  readonly #tokens: TokenCache<HttpBudget, NoReply> | undefined;
  readonly #dpop: DpopKey | undefined;

  constructor(
    readonly settings: HttpTargetSettings,
    timeoutMs: number,
  ) {
    const { baseUrl, auth } = settings;
    const headers = lowerCased(settings.headers);
    this.wire = new HttpConnections(settings, timeoutMs);
    // `${URL}/api` has two slashes when the variable was copied from a browser.
    this.basePath = baseUrl.pathname.replaceAll(/\/+/g, '/').replace(/\/$/, '');
    // A standing header can pick the account or tenant, so changing one makes it another system.
    const selecting = Object.entries(headers).filter(([name]) => !looksLikeSecretHeader(name));
    this.address =
      baseUrl.origin +
      this.basePath +
      (selecting.length > 0 ? `#${digestOf(Object.fromEntries(selecting))}` : '');
    this.#standing = { ...DEFAULT_HEADERS, ...headers };
    this.#credentials = credentialHeaders(settings);
    this.#secrets = secretsOf(settings);
    this.#dpop = auth?.oauth2?.dpop ? new DpopKey() : undefined;
    const request = this.#tokenRequest();
    // The token's reply does not use up the bytes that the call's own reply may have.
    this.#tokens = request && new TokenCache((budget: HttpBudget) => request({ ...budget }));
  }

  #tokenRequest(): ((budget: HttpBudget) => Promise<AccessToken | NoReply>) | undefined {
    const { oauth2, jwtBearer, githubApp } = this.settings.auth ?? {};
    if (oauth2) return (budget) => requestClientToken(oauth2, this.#dpop, this.wire, budget);
    if (jwtBearer) return (budget) => requestJwtBearerToken(jwtBearer, this.wire, budget);
    const api = { origin: this.settings.baseUrl.origin, path: this.basePath, headers: this.#standing };
    return githubApp && ((budget) => requestInstallationToken(githubApp, api, this.wire, budget));
  }

  secrets(): readonly string[] {
    return this.#tokens ? [...this.#secrets, ...this.#tokens.issued] : this.#secrets;
  }

  isCredential(header: string): boolean {
    return /^(authorization|cookie)$/i.test(header) || Object.hasOwn(this.#credentials, header.toLowerCase());
  }

  /** The call as text, in the form of HTTP/1.1, with its credentials left out. */
  transcribe({ method, path, headers, body }: Omit<HttpCall, 'origin'>): string {
    const secret = [
      ...Object.keys(this.#standing).filter(looksLikeSecretHeader),
      ...Object.keys(this.#credentials),
      ...(this.#tokens ? ['authorization'] : []),
    ];
    const shown = {
      ...this.#standing,
      ...Object.fromEntries(secret.map((name) => [name, '[secret]'])),
      ...headers,
    };
    return [
      `${method} ${this.settings.baseUrl.origin}${path}`,
      ...Object.entries(shown).map(([name, value]) => `${name}: ${value}`),
      ...(body === undefined ? [] : ['', body]),
    ].join('\n');
  }

  /** For a call that changes nothing. A token can be revoked before its time, so a 401 earns one more try. */
  async ask(call: Omit<HttpCall, 'origin'>, budget: HttpBudget): Promise<HttpReply | NoReply> {
    const reply = await this.call(call, budget);
    return this.#tokens && 'status' in reply && reply.status === 401 ? this.call(call, budget) : reply;
  }

  async call(call: Omit<HttpCall, 'origin'>, budget: HttpBudget): Promise<HttpReply | NoReply> {
    const token = await this.#tokens?.current(budget);
    if (typeof token === 'object') return token;
    const headers: Record<string, string> = Object.assign(
      { ...this.#standing, ...call.headers },
      this.#credentials,
    );
    if (token) headers.authorization = `Bearer ${token}`;
    const whole = { ...call, origin: this.settings.baseUrl.origin, headers, charset: this.settings.charset };
    const reply = this.#dpop?.bindsTokens
      ? await this.#dpop.exchange(this.wire, whole, budget, token)
      : await this.wire.exchange(whole, budget);
    if (token && 'status' in reply && reply.status === 401) this.#tokens?.forget(token);
    return reply;
  }
}
