import { randomUUID } from 'node:crypto';
import { type JWTHeaderParameters, type JWTPayload, SignJWT } from 'jose';
import { SECOND } from '../../src/core/value/duration.ts';
import type { PrivateKey } from './private-key.ts';

/** A server whose clock is behind ours would refuse a JWT that was issued just now. */
const BACKDATED_SECONDS = 60;
/** With the backdating, five minutes in all: the shortest life that the vendors advise. */
const LIFE_SECONDS = 240;

/** A short-lived JWT that proves to a token endpoint who holds the key. */
export function signAssertion(
  { key, algorithm, keyId }: PrivateKey,
  claims: Readonly<Record<string, string | undefined>>,
  header: Readonly<Record<string, string | undefined>> = {},
): Promise<string> {
  const now = Math.floor(Date.now() / SECOND);
  return new SignJWT(claims as JWTPayload)
    .setProtectedHeader({
      alg: algorithm,
      typ: 'JWT',
      ...header,
      kid: header.kid ?? keyId,
    } as JWTHeaderParameters)
    .setIssuedAt(now - BACKDATED_SECONDS)
    .setExpirationTime(now + LIFE_SECONDS)
    .setJti(randomUUID())
    .sign(key);
}
