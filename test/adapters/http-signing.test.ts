import { execFileSync } from 'node:child_process';
import { createHash, createPublicKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { createEmulator } from 'emulate';
import { calculateJwkThumbprint, decodeJwt, decodeProtectedHeader, EmbeddedJWK, jwtVerify } from 'jose';
import Provider from 'oidc-provider';
import { freePort } from '../../src/runtime/embedded-postgres/port.ts';
import { Shelf } from '../console/provider.ts';
import { english } from '../support/english.ts';
import { describeWithProgram } from '../support/program.ts';
import { listen, readTool, scope, send, serve, target, UNUSED, writeTool } from './loopback.ts';

const rsa = () => generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
const pemOf = (key, type = 'pkcs8', more = {}) => key.export({ format: 'pem', type, ...more });
const KEY = rsa();
const OTHER_KEY = rsa();
const EC_KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
const JWK = JSON.stringify({ ...KEY.export({ format: 'jwk' }), kid: 'k1' });

/** `oidc-provider` with one client, which signs in with this key. */
async function startIssuer(key, { dpop = false } = {}) {
  const server = createServer();
  const issuer = `http://127.0.0.1:${await listen(server)}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'bot',
        token_endpoint_auth_method: 'private_key_jwt',
        jwks: { keys: [{ ...createPublicKey(key).export({ format: 'jwk' }), kid: 'k1' }] },
        grant_types: ['client_credentials'],
        response_types: [],
        redirect_uris: [],
        ...(dpop && { dpop_bound_access_tokens: true }),
      },
    ],
    adapter: Shelf as any,
    jwks: { keys: [OTHER_KEY.export({ format: 'jwk' })] },
    cookies: { keys: ['for tests'] },
    scopes: ['write'],
    ttl: { ClientCredentials: 600 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      dPoP: { enabled: dpop, nonceSecret: Buffer.alloc(32, 1), requireNonce: () => true },
    },
  });
  const assertions: string[] = [];
  provider.on('grant.success', ({ oidc }: any) => assertions.push(oidc.params.client_assertion));
  const answer = provider.callback();
  server.on('request', (request, response) => void answer(request, response));
  const api = await serve(() => [200, {}]);
  return {
    api,
    assertions,
    settings: (more) => ({
      baseUrl: api.url,
      auth: { oauth2: { tokenUrl: `${issuer}/token`, clientId: 'bot', scope: 'write', ...more } },
    }),
    /** What the issuer knows of the token that the API was last given. */
    grant: () => provider.ClientCredentials.find(api.requests.at(-1)!.headers.authorization.split(' ')[1]),
  };
}

describe('private_key_jwt, at oidc-provider', () => {
  test.each([
    ['PKCS#8', KEY, pemOf(KEY)],
    ['PKCS#1', KEY, pemOf(KEY, 'pkcs1')],
    ['PEM on one line', KEY, pemOf(KEY).replaceAll('\n', '\\n')],
    ['PEM from Windows', KEY, pemOf(KEY).replaceAll('\n', '\r\n')],
    ['a JWK', KEY, JWK],
    ['P-256', EC_KEY, pemOf(EC_KEY, 'sec1')],
  ])('a key as %s earns a token', async (_name, key, privateKey) => {
    const issuer = await startIssuer(key);
    expect(await send(writeTool(issuer.settings({ privateKey })))).toMatchObject({ kind: 'accepted' });
    expect(await issuer.grant()).toMatchObject({ clientId: 'bot', scope: 'write' });
  });

  test.each([[{ privateKey: pemOf(OTHER_KEY) }], [{ privateKey: JWK, keyId: 'k2' }]])(
    'with another key or key id, the write is not sent (%#)',
    async (given) => {
      const issuer = await startIssuer(KEY);
      expect(await send(writeTool(issuer.settings(given)))).toMatchObject({
        kind: 'not-sent',
        fault: { code: 'token_401' },
      });
      expect(issuer.api.requests).toEqual([]);
    },
  );

  test('with DPoP, the nonce is taken up and each call proves the key that the token is bound to', async () => {
    const issuer = await startIssuer(KEY, { dpop: true });
    expect(await send(writeTool(issuer.settings({ privateKey: JWK })))).toMatchObject({ kind: 'not-sent' });
    const settings = issuer.settings({ privateKey: JWK, dpop: true });
    await readTool(settings, { read: 'GET /things?id={{ input.id }}' }).read(scope);
    const { authorization, dpop } = issuer.api.requests[0]!.headers;
    const { payload, protectedHeader } = await jwtVerify(dpop, EmbeddedJWK, { typ: 'dpop+jwt' });
    expect(authorization).toMatch(/^DPoP /);
    expect(payload).toMatchObject({
      htm: 'GET',
      htu: `${issuer.api.url}/things`,
      ath: createHash('sha256').update(authorization.slice(5)).digest('base64url'),
    });
    expect(await issuer.grant()).toMatchObject({ jkt: await calculateJwkThumbprint(protectedHeader.jwk!) });
  });

  test('an issuer without DPoP gives a bearer token, which is used as one', async () => {
    const issuer = await startIssuer(KEY);
    await send(writeTool(issuer.settings({ privateKey: JWK, dpop: true })));
    expect(issuer.api.requests[0]!.headers.authorization).toMatch(/^Bearer /);
  });
});

describe('the JWT bearer grant', () => {
  const privateKey = JSON.stringify({
    type: 'service_account',
    private_key_id: 'k7',
    private_key: pemOf(KEY),
    client_email: 'bot@project.example',
  });
  const settings = (baseUrl, issuer) => ({
    baseUrl,
    auth: {
      jwtBearer: { tokenUrl: `${issuer.url}/token`, privateKey, subject: 'admin@acme.example', scope: 'a b' },
    },
  });

  test("signs as a service account's file says, for the subject", async () => {
    const issuer = await serve(() => [200, { access_token: 'made-up-token', expires_in: 3599 }]);
    const api = await serve(({ headers }) => [200, { echo: headers.authorization, key: pemOf(KEY) }]);
    expect(await readTool(settings(api.url, issuer)).read(scope)).toMatchObject({
      current: { echo: 'Bearer [secret]', key: '[secret]' },
    });
    const form = new URLSearchParams(issuer.requests[0]!.body);
    expect(form.get('grant_type')).toBe('urn:ietf:params:oauth:grant-type:jwt-bearer');
    expect(
      await jwtVerify(form.get('assertion')!, createPublicKey(KEY), {
        issuer: 'bot@project.example',
        subject: 'admin@acme.example',
        audience: `${issuer.url}/token`,
        maxTokenAge: '1h',
      }),
    ).toMatchObject({ payload: { scope: 'a b' }, protectedHeader: { alg: 'RS256', kid: 'k7' } });
  });

  test('an error that quotes the assertion does not give it away', async () => {
    const issuer = await serve(({ body }) => [
      400,
      { error: `Bad ${new URLSearchParams(body).get('assertion')}` },
    ]);
    expect(english((await send(writeTool(settings(UNUSED, issuer)))).fault?.message)).toBe(
      'No access token came from `tokenUrl`, which answered 400: Bad [secret]',
    );
  });
});

describe('a GitHub App, at emulate', () => {
  let github;
  beforeAll(async () => {
    const seed = {
      orgs: [{ login: 'acme' }, { login: 'other' }],
      repos: [{ owner: 'acme', name: 'shop', private: true }],
      apps: [
        {
          app_id: 12,
          slug: 'countersign',
          name: 'Countersign',
          private_key: pemOf(KEY, 'pkcs1'),
          permissions: { metadata: 'read', contents: 'read' },
          installations: [{ installation_id: 34, account: 'acme' }],
        },
      ],
    };
    const port = await freePort();
    github = await createEmulator({
      service: 'github',
      port,
      baseUrl: `http://127.0.0.1:${port}`,
      seed: { github: seed },
    });
  });
  afterAll(() => github.close());

  const readRepository = (app) =>
    readTool(
      { baseUrl: github.url, auth: { githubApp: { appId: 12, privateKey: pemOf(KEY, 'pkcs1'), ...app } } },
      { read: 'GET /repos/acme/{{ input.id }}', expose: ['name'] },
    ).read({ input: { id: 'shop' } });

  test.each([{ org: 'acme' }, { installationId: 34 }])('reads a private repository with %j', async (app) => {
    expect(await readRepository(app)).toMatchObject({ current: { name: 'shop' } });
  });

  test.each([
    [/answered 404.*is installed/, { org: 'other' }],
    [/answered 401.*Check `appId`/, { installationId: 34, privateKey: pemOf(OTHER_KEY) }],
  ])('says %s', async (message, app) => {
    expect(english(await readRepository(app)).failure.message).toMatch(message);
  });

  test("keeps its token although GitHub's clock differs, and signs within GitHub's limits", async () => {
    const { url, requests } = await serve(() => [
      201,
      { token: 'made-up-token', expires_at: '2020-01-01T13:00:00Z' },
      { date: 'Wed, 01 Jan 2020 12:00:00 GMT' },
    ]);
    const auth = { githubApp: { appId: 12, privateKey: JWK, installationId: 34 } };
    const tool = writeTool({ baseUrl: `${url}/api/v3`, auth });
    await send(tool);
    await send(tool);
    expect(requests.map((request) => request.url)).toEqual([
      '/api/v3/app/installations/34/access_tokens',
      '/api/v3/things/1',
      '/api/v3/things/1',
    ]);
    const { iat, exp } = decodeJwt(requests[0]!.headers.authorization.slice(7));
    expect(iat).toBeLessThan(Date.now() / 1000 - 30);
    expect(exp! - iat!).toBeLessThanOrEqual(600);
  });
});

describeWithProgram('openssl', 'certificates', (openssl) => {
  let folder;
  const pair = (name) => ({ certificate: { file: `${name}.crt` }, privateKey: { file: `${name}.key` } });
  const file = (name) => readFileSync(join(folder, name), 'utf8');
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'countersign-tls-'));
    for (const name of ['server', 'bot']) {
      const command = `req -x509 -newkey rsa:2048 -nodes -keyout ${name}.key -out ${name}.crt -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
      execFileSync(openssl, command.split(' '), { cwd: folder, stdio: 'ignore' });
    }
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('only a client certificate admits the call', async () => {
    const tls = { key: file('server.key'), cert: file('server.crt'), ca: file('bot.crt'), requestCert: true };
    const { port, requests } = await serve(
      (_request, response) => [200, { name: response.socket.getPeerCertificate().subject.CN }],
      (listener) => createHttpsServer(tls, listener),
    );
    const settings = { baseUrl: `https://127.0.0.1:${port}`, folder, ca: { file: 'server.crt' } };
    expect(await readTool(settings).read(scope)).toHaveProperty('failure');
    expect(requests).toEqual([]);
    expect(await readTool({ ...settings, clientCertificate: pair('bot') }).read(scope)).toMatchObject({
      current: { name: 'bot' },
    });
  });

  test("an assertion names its certificate as Entra's docs ask", async () => {
    const issuer = await startIssuer(file('bot.key'));
    await send(writeTool({ ...issuer.settings(pair('bot')), folder }));
    const thumbprint = new X509Certificate(file('bot.crt')).fingerprint256.replaceAll(':', '');
    expect(decodeProtectedHeader(issuer.assertions[0]!)).toEqual({
      alg: 'PS256',
      typ: 'JWT',
      'x5t#S256': Buffer.from(thumbprint, 'hex').toString('base64url'),
    });
  });

  test.each([
    ['https://127.0.0.1', { ...pair('bot'), privateKey: { file: 'server.key' } }, /belong together/],
    ['https://127.0.0.1', { ...pair('bot'), certificate: 'bot.crt' }, /\{ file: PATH \}/],
    [UNUSED, pair('bot'), /https:/],
  ])('%s with %j is a config mistake', (baseUrl, clientCertificate, message) => {
    expect(() => target({ baseUrl, folder, clientCertificate })).toThrow(message);
  });
});

const client = { tokenUrl: UNUSED, clientId: 'bot' };
const app = { appId: 1, org: 'acme' };
const locked = { cipher: 'aes-256-cbc', passphrase: 'made up' };
test.each([
  [/\{ file: PATH \}/, { githubApp: { ...app, privateKey: 'github.pem' } }],
  [/not a private key/, { githubApp: { ...app, privateKey: JWK.slice(0, -9) } }],
  [/not a private key/, { githubApp: { ...app, privateKey: pemOf(createPublicKey(KEY), 'spki') } }],
  [/passphrase/, { githubApp: { ...app, privateKey: pemOf(KEY, 'pkcs8', locked) } }],
  [/passphrase/, { githubApp: { ...app, privateKey: pemOf(KEY, 'pkcs1', locked) } }],
  [/only RSA/, { githubApp: { ...app, privateKey: pemOf(EC_KEY) } }],
  [/needs `org`/, { githubApp: { appId: 1, privateKey: JWK } }],
  [
    /2048 bits/,
    {
      oauth2: {
        ...client,
        privateKey: pemOf(generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey),
      },
    },
  ],
  [/not both/, { oauth2: { ...client, privateKey: JWK, clientSecret: 'made up' } }],
  [/needs `clientSecret` or `privateKey`/, { oauth2: client }],
  [/needs `issuer`/, { jwtBearer: { tokenUrl: UNUSED, privateKey: JWK } }],
])('a mistake says %s, and quotes no key', (message, auth) => {
  const open = () => target({ baseUrl: UNUSED, auth });
  expect(open).toThrow(message);
  expect(open).not.toThrow(/[\w+/-]{40}/);
});
