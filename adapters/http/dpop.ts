import { createHash, generateKeyPairSync, randomUUID } from 'node:crypto';
import { type JWK, SignJWT } from 'jose';
import type { HttpBudget, HttpCall, HttpReply } from '../../src/core/value/http-exchange.ts';
import type { HttpConnections, NoReply } from './connections.ts';

/** The key that one target's access tokens are bound to, as RFC 9449 describes. It never leaves this process. */
export class DpopKey {
  /** Whether the issuer bound its last token to this key. One that does not know DPoP gives a bearer token. */
  bindsTokens = false;
  readonly #pair = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  /** The issuer and the API each choose their own, even where they share an origin. */
  readonly #nonces: { issuer?: string; api?: string } = {};

  /** Makes a call once, with a proof of the key: to the API with `token`, or to the issuer without. */
  async exchange(
    wire: HttpConnections,
    call: HttpCall,
    budget: HttpBudget,
    token?: string,
  ): Promise<HttpReply | NoReply> {
    const server = token === undefined ? 'issuer' : 'api';
    const dpop = await new SignJWT({
      htm: call.method,
      htu: call.origin + call.path.replace(/\?.*/s, ''),
      nonce: this.#nonces[server],
      ath: token && createHash('sha256').update(token).digest('base64url'),
    })
      .setProtectedHeader({
        alg: 'ES256',
        typ: 'dpop+jwt',
        jwk: this.#pair.publicKey.export({ format: 'jwk' }) as JWK,
      })
      .setIssuedAt()
      .setJti(randomUUID())
      .sign(this.#pair.privateKey);
    const headers = { ...call.headers, dpop, ...(token && { authorization: `DPoP ${token}` }) };
    const reply = await wire.exchange({ ...call, headers }, budget);
    if ('status' in reply && reply.headers['dpop-nonce']) this.#nonces[server] = reply.headers['dpop-nonce'];
    return reply;
  }
}
