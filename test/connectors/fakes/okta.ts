import { createHash, generateKeyPairSync } from 'node:crypto';
import { calculateJwkThumbprint, EmbeddedJWK, jwtVerify } from 'jose';
import { EmulatedVendor, type Overrides, OWNER_TOKEN, type Request } from './emulated-vendor.ts';
import type { Reply } from './fake-vendor.ts';

const keys = generateKeyPairSync('rsa', { modulusLength: 2048 });
const NONCE = 'a-nonce-of-the-fake';

export const GROUPS = { vpn: '00gVpn', wiki: '00gWiki', imported: '00gImported' };

const SEED = {
  users: [
    { okta_id: '00uMia', login: 'mia@acme.example', first_name: 'Mia', last_name: 'Sommer' },
    {
      okta_id: '00uBen',
      login: 'ben@acme.example',
      first_name: 'Ben',
      last_name: 'Ode',
      status: 'SUSPENDED',
    },
  ],
  groups: [
    { okta_id: GROUPS.vpn, name: 'VPN users', description: 'May use the VPN.' },
    { okta_id: GROUPS.wiki, name: 'Wiki editors', description: 'May edit the wiki.' },
  ],
};

export function oktaError(status: number, errorCode: string, errorSummary: string): Reply {
  return [status, { errorCode, errorSummary, errorLink: errorCode, errorId: 'oae1', errorCauses: [] }];
}

/** `emulate`'s Okta, with a service app that demands DPoP, the rules of suspension, an imported group, pages, and factors. */
export class FakeOkta extends EmulatedVendor {
  /** Mia's. */
  factors = [
    { id: 'opf1', factorType: 'push', provider: 'OKTA', status: 'ACTIVE' },
    { id: 'emf1', factorType: 'email', provider: 'OKTA', status: 'ACTIVE' },
  ];
  /** Takes the place of Mia's status, since `emulate` locks nobody out. */
  status?: string;
  readonly #usedIds = new Set<unknown>();

  async start() {
    await this.listen('okta', SEED, { [OWNER_TOKEN]: { login: 'admin@acme.example' } });
    await this.emulate(`PUT /api/v1/groups/${GROUPS.wiki}/users/00uMia`);
    return this;
  }

  /** The connector's settings, with every address on loopback. */
  get settings() {
    const privateKey = JSON.stringify({ ...keys.privateKey.export({ format: 'jwk' }), kid: 'k1' });
    return { url: this.url, clientId: '0oaBot', privateKey };
  }

  async statusOf(id = '00uMia') {
    return (await this.emulate(`GET /api/v1/users/${id}`))[1].status;
  }

  async groupsOf(id = '00uMia'): Promise<string[]> {
    return (await this.emulate(`GET /api/v1/users/${id}/groups`))[1].map((group) => group.id);
  }

  protected authorizationFor = () => `Bearer ${OWNER_TOKEN}`;

  /** Each JWT counts once. */
  #spend({ jti }: { jti?: string }) {
    if (!jti || this.#usedIds.has(jti)) throw new Error('The JWT was used before.');
    this.#usedIds.add(jti);
  }

  protected async signIn({ method, url, headers, text }: Request): Promise<Reply | undefined> {
    try {
      const { payload, protectedHeader } = await jwtVerify(headers.dpop!, EmbeddedJWK, { typ: 'dpop+jwt' });
      this.#spend(payload);
      if (payload.htm !== method || payload.htu !== this.url + url.split('?')[0])
        throw new Error('Another call.');
      const token = `bound-to-${await calculateJwkThumbprint(protectedHeader.jwk!)}`;
      if (url !== '/oauth2/v1/token') {
        const isBound = payload.ath === createHash('sha256').update(token).digest('base64url');
        if (isBound && headers.authorization === `DPoP ${token}`) return undefined;
        throw new Error('Another token.');
      }
      const assertion = new URLSearchParams(text).get('client_assertion')!;
      const expected = { issuer: '0oaBot', subject: '0oaBot', audience: this.url + url };
      this.#spend((await jwtVerify(assertion, keys.publicKey, expected)).payload);
      return payload.nonce === NONCE
        ? [200, { access_token: token, token_type: 'DPoP', expires_in: 3600 }]
        : [400, { error: 'use_dpop_nonce' }, { 'dpop-nonce': NONCE }];
    } catch (error) {
      return [401, { error: 'invalid_client', error_description: String(error) }];
    }
  }

  #lifecycle(step: string, from: string) {
    return async ({ keys: [id] }): Promise<Reply> => {
      if ((this.status ?? (await this.statusOf(id))) !== from)
        return oktaError(400, 'E0000001', `Api validation failed: ${step}User`);
      await this.emulate(`POST /api/v1/users/${id}/lifecycle/${step}`);
      return [200];
    };
  }

  protected readonly overrides: Overrides = {
    'GET /api/v1/users/:id': async ({ keys: [id] }) => {
      const [status, user] = await this.emulate(`GET /api/v1/users/${id}`);
      return status === 200 && this.status ? [200, { ...user, status: this.status }] : undefined;
    },
    [`GET /api/v1/groups/${GROUPS.imported}`]: () => [
      200,
      { id: GROUPS.imported, type: 'APP_GROUP', profile: { name: 'Domain users' } },
    ],
    // One to a page, so that a tool which read only the first would be found out.
    'GET /api/v1/users/:id/groups': async ({ keys: [id], query }) => {
      const [status, groups] = await this.emulate(`GET /api/v1/users/${id}/groups`);
      if (status !== 200) return undefined;
      const at = groups.findIndex((group) => group.id === query.get('after')) + 1;
      const link = `<${this.url}/api/v1/users/${id}/groups?after=${groups[at]?.id}>; rel="next"`;
      return [200, groups.slice(at, at + 1), at + 1 < groups.length ? { link } : undefined];
    },
    'POST /api/v1/users/:id/lifecycle/suspend': this.#lifecycle('suspend', 'ACTIVE'),
    'POST /api/v1/users/:id/lifecycle/unsuspend': this.#lifecycle('unsuspend', 'SUSPENDED'),
    'GET /api/v1/users/:id/factors': () => [200, this.factors],
    // The email factor enrols itself again.
    'POST /api/v1/users/:id/lifecycle/reset_factors': () => {
      this.factors = this.factors.filter(({ factorType }) => factorType === 'email');
      return [200];
    },
  };
}
