// Checks a JWT against its issuer's published keys.
import { readFile } from 'node:fs/promises';
import {
  createLocalJWKSet,
  createRemoteJWKSet,
  customFetch,
  errors,
  type JWTPayload,
  jwtVerify,
  type JWTVerifyGetKey,
} from 'jose';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type CallerOidc, signInAddress } from '../../config/caller-oidc.ts';
import { HOUR, SECOND } from '../../core/value/duration.ts';
import { fetchOutbound } from '../../core/value/outbound.ts';

const ISSUER_LIMIT_MS = 5 * SECOND;
/** How far an issuer's clock may differ from the database's. */
const CLOCK_TOLERANCE_SECONDS = 30;
const MOST_ISSUERS = 100;

export interface TrustedIssuer {
  readonly issuer: string;
  readonly audiences: readonly string[];
  readonly keys?: CallerOidc['keys'];
}

/** OpenID Connect and RFC 8414 put the same document at different addresses. */
async function discoverKeys(issuer: string): Promise<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, '');
  for (const url of [
    `${origin}${path}/.well-known/openid-configuration`,
    `${origin}/.well-known/oauth-authorization-server${path}`,
  ]) {
    const response = await fetchOutbound(url, {
      redirect: 'manual',
      signal: AbortSignal.timeout(ISSUER_LIMIT_MS),
    });
    if (response.ok) return z.object({ jwks_uri: signInAddress }).parse(await response.json()).jwks_uri;
    await response.body?.cancel();
  }
  throw new Error(`${issuer} has no discovery document`);
}

/** Only the config's issuers are ever asked, so a token cannot make Countersign fetch an address of its choice. */
const remoteKeys = new LRUCache<string, JWTVerifyGetKey, () => Promise<string> | string>({
  max: MOST_ISSUERS,
  ttl: HOUR,
  fetchMethod: async (_key, _stale, { context: address }) =>
    createRemoteJWKSet(new URL(await address()), {
      timeoutDuration: ISSUER_LIMIT_MS,
      [customFetch]: fetchOutbound,
    }),
});

async function keysOf({ issuer, keys }: TrustedIssuer): Promise<JWTVerifyGetKey> {
  if (keys && 'file' in keys) return createLocalJWKSet(JSON.parse(await readFile(keys.file, 'utf8')));
  return remoteKeys.forceFetch(keys?.url ?? issuer, { context: () => keys?.url ?? discoverKeys(issuer) });
}

/** For `doctor`. Throws unless the issuer's keys can be had. */
export async function fetchSigningKeys(trusted: TrustedIssuer): Promise<void> {
  const keys = await keysOf(trusted);
  if ('reload' in keys) await (keys as ReturnType<typeof createRemoteJWKSet>).reload();
}

const SIGNATURE_ERRORS = [
  errors.JWSSignatureVerificationFailed,
  errors.JWKSNoMatchingKey,
  errors.JWKSMultipleMatchingKeys,
  errors.JOSENotSupported,
  errors.JWSInvalid,
  errors.JWTInvalid,
];

/** The token's claims, or what is wrong with it. Throws if the issuer's keys cannot be had. */
export async function verifiedClaims(
  token: string,
  trusted: TrustedIssuer,
  now: number,
): Promise<JWTPayload | string> {
  try {
    const { payload } = await jwtVerify(token, await keysOf(trusted), {
      issuer: trusted.issuer,
      audience: [...trusted.audiences],
      requiredClaims: ['exp'],
      currentDate: new Date(now),
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
    });
    return payload;
  } catch (error) {
    if (error instanceof errors.JWTExpired) return 'The token has expired. Get a new one.';
    if (error instanceof errors.JWTClaimValidationFailed)
      return `The token’s \`${error.claim}\` claim is missing or not accepted.`;
    if (SIGNATURE_ERRORS.some((kind) => error instanceof kind))
      return 'The token is not signed by its issuer.';
    throw error;
  }
}
