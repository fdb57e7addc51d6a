import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
const FORM = `<!doctype html><title>Provider</title><form method="post"><label>Email <input name="email"></label><button>Continue</button></form>`;

/** The library's own store in memory warns at every start. */
export class Shelf {
  readonly #kept = new Map<string, any>();
  upsert = (id: string, payload: object) => this.#kept.set(id, payload);
  find = (id: string) => this.#kept.get(id);
  findByUid = (uid: string) => [...this.#kept.values()].find((payload) => payload.uid === uid);
  consume = (id: string) => (this.#kept.get(id).consumed = true);
  destroy = (id: string) => this.#kept.delete(id);
  revokeByGrantId = () => {};
}

/** An OpenID provider on loopback that signs in whoever types an address. With `tls`, it speaks https. */
export async function startProvider(origin: string, tls?: { key: string; cert: string }) {
  const server = tls ? createTlsServer(tls) : createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const settings = {
    issuer: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    clientId: 'countersign',
    clientSecret: 'GOCSPX-the_secret',
  };
  const state = {
    settings,
    /** Takes the place of an account's usual claims. */
    claims: new Map<string, object>(),
    /** How long ago it says that a person typed their password. */
    loginAgeSeconds: 0,
    logins: 0,
    /** Behaves as Google does: it reads no percent-encoded Basic credentials, and cannot be asked for a new sign-in. */
    likeGoogle: false,
    refusedCredentials: 0,
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  const provider = new Provider(settings.issuer, {
    clients: [
      {
        client_id: settings.clientId,
        client_secret: settings.clientSecret,
        redirect_uris: [`${origin}/console/signed-in`],
      },
      {
        client_id: 'agent',
        token_endpoint_auth_method: 'none',
        redirect_uris: ['http://localhost:8787/callback'],
      },
    ],
    extraTokenClaims: (_context: unknown, { accountId }: any) => ({ email: accountId, email_verified: true }),
    adapter: Shelf as any,
    jwks: { keys: [KEY] },
    cookies: { keys: ['for tests'] },
    claims: { email: ['email', 'email_verified', 'xms_edov'] },
    pkce: { required: () => true },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    // The built-in pages would have the browser fetch fonts from outside.
    features: {
      devInteractions: { enabled: false },
      claimsParameter: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({ scope: 'countersign', accessTokenFormat: 'jwt' }),
      },
    },
    renderError: (context: any, out: object) => void (context.body = out),
    findAccount: (_context: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, ...(state.claims.get(sub) ?? { email: sub, email_verified: true }) }),
    }),
  });

  provider.use(async (context, next) => {
    if (!state.likeGoogle) return next();
    if (context.path === '/token' && atob(context.get('authorization').slice(6)).includes('%')) {
      state.refusedCredentials++;
      return void Object.assign(context, { status: 401, body: { error: 'invalid_client' } });
    }
    if (context.query.prompt === 'login') return void Object.assign(context, { status: 400 });
    const { max_age: _ignored, ...query } = context.query;
    context.query = query;
    await next();
    if (context.path.startsWith('/.well-known/'))
      context.body.prompt_values_supported = ['none', 'consent', 'select_account'];
  });

  const standard = provider.callback();
  server.on('request', (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return void standard(request, response);
    if (request.method === 'GET') return void response.setHeader('content-type', 'text/html').end(FORM);
    void text(request).then(async (body) => {
      const accountId = new URLSearchParams(body).get('email')!;
      const { params }: any = await provider.interactionDetails(request, response);
      const grant = new provider.Grant({ accountId, clientId: params.client_id });
      if (params.resource) grant.addResourceScope(params.resource, 'countersign');
      grant.addOIDCScope('openid email');
      state.logins++;
      await provider.interactionFinished(request, response, {
        login: { accountId, ts: Math.floor(Date.now() / 1000) - state.loginAgeSeconds },
        consent: { grantId: await grant.save() },
      });
    });
  });
  return state;
}
