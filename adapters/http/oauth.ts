import { createHash, X509Certificate } from 'node:crypto';
import { z } from 'zod';
import { MINUTE, SECOND } from '../../src/core/value/duration.ts';
import type { HttpBudget, HttpCall } from '../../src/core/value/http-exchange.ts';
import type { AccessToken } from '../../src/core/value/token-cache.ts';
import { signAssertion } from './assertion.ts';
import type { HttpConnections, NoReply } from './connections.ts';
import type { DpopKey } from './dpop.ts';
import { HEADER_VALUE } from './headers.ts';
import type { HttpAuth } from './settings.ts';
import { readTokenReply } from './token-reply.ts';

type Client = NonNullable<HttpAuth['oauth2']>;
type Form = Readonly<Record<string, string | undefined>>;

/** For a server that does not say how long its token lasts. */
const ASSUMED_LIFE_MS = 5 * MINUTE;
const ISSUER = '`tokenUrl`';

const grant = z.object({
  access_token: z.string().min(1).regex(HEADER_VALUE),
  token_type: z.string().optional().catch(undefined),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
});

export function basic(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

function tokenCall(tokenUrl: URL, form: Form, authorization?: string): HttpCall {
  return {
    origin: tokenUrl.origin,
    method: 'POST',
    path: tokenUrl.pathname + tokenUrl.search,
    headers: {
      accept: 'application/json',
      'accept-encoding': 'identity',
      'content-type': 'application/x-www-form-urlencoded',
      ...(authorization && { authorization }),
    },
    body: new URLSearchParams(
      Object.entries(form).filter((field): field is [string, string] => field[1] !== undefined),
    ).toString(),
  };
}

function accessTokenOf({ access_token, expires_in }: z.output<typeof grant>, askedAt: number): AccessToken {
  return { token: access_token, expiresAt: askedAt + (expires_in ? expires_in * SECOND : ASSUMED_LIFE_MS) };
}

/** The JWT of `private_key_jwt`, for a client that has a key. */
async function clientAssertion(client: Client): Promise<string | undefined> {
  const { tokenUrl, clientId, privateKey, keyId, certificate } = client;
  if (privateKey === undefined) return undefined;
  // Entra finds the key by its certificate's thumbprint, and asks for PS256 with it.
  const forCertificate = certificate && {
    'x5t#S256': createHash('sha256').update(new X509Certificate(certificate).raw).digest('base64url'),
    alg: privateKey.algorithm.replace('RS', 'PS'),
  };
  const claims = { iss: clientId, sub: clientId, aud: tokenUrl.href };
  return signAssertion(privateKey, claims, { kid: keyId, ...forCertificate });
}

function clientCall(client: Client, assertion: string | undefined): HttpCall {
  const { tokenUrl, clientId, clientSecret, clientAuth, scope, audience, resource } = client;
  const form = { grant_type: 'client_credentials', scope, audience, resource };
  if (clientSecret !== undefined && clientAuth === 'basic') {
    // RFC 6749 has both halves encoded before they are joined.
    return tokenCall(tokenUrl, form, basic(encodeURIComponent(clientId), encodeURIComponent(clientSecret)));
  }
  return tokenCall(tokenUrl, {
    ...form,
    client_id: clientId,
    client_secret: clientSecret,
    client_assertion_type: assertion && 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: assertion,
  });
}

/** Asks for a token with OAuth 2 client credentials. */
export async function requestClientToken(
  client: Client,
  dpop: DpopKey | undefined,
  wire: HttpConnections,
  budget: HttpBudget,
  mayRepeat = true,
): Promise<AccessToken | NoReply> {
  const askedAt = Date.now();
  const assertion = await clientAssertion(client);
  const call = clientCall(client, assertion);
  const reply = await (dpop ? dpop.exchange(wire, call, budget) : wire.exchange(call, budget));
  // The issuer has now given its nonce. It takes each assertion only once, so the whole request is made anew.
  if (dpop && mayRepeat && 'status' in reply && reply.status === 400 && reply.text.includes('use_dpop_nonce'))
    return requestClientToken(client, dpop, wire, budget, false);
  const granted = readTokenReply(reply, grant, { issuer: ISSUER, assertion });
  if ('fault' in granted) return granted;
  if (dpop) dpop.bindsTokens = granted.token_type?.toLowerCase() === 'dpop';
  return accessTokenOf(granted, askedAt);
}

/** Asks for a token with the JWT bearer grant of RFC 7523, as a Google service account does. */
export async function requestJwtBearerToken(
  { tokenUrl, privateKey, keyId, issuer, subject, audience, scope }: NonNullable<HttpAuth['jwtBearer']>,
  wire: HttpConnections,
  budget: HttpBudget,
): Promise<AccessToken | NoReply> {
  const askedAt = Date.now();
  const claims = { iss: issuer ?? privateKey.account, sub: subject, aud: audience ?? tokenUrl.href, scope };
  const assertion = await signAssertion(privateKey, claims, { kid: keyId });
  const call = tokenCall(tokenUrl, { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion });
  const granted = readTokenReply(await wire.exchange(call, budget), grant, { issuer: ISSUER, assertion });
  return 'fault' in granted ? granted : accessTokenOf(granted, askedAt);
}
