import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { afterTest, type CompanyOptions, openCompany } from './company.ts';

export const DEPLOYS_TOKEN = 'deploys-0123456789abcdef0123456789';
export const SUPPORT_TOKEN = 'support-0123456789abcdef0123456789';
export const OFF = { tool: 'set_resource_status', input: { id: 'res_184', status: 'inactive' } };
export const REMINDER = { tool: 'send_reminder', input: { to: 'kim@corp.example', invoice: 'INV-7' } };

/** Two callers: `deploys`, which Noah owns, and `support`, which Ben owns. */
export function withCallers(config: any) {
  const common = { groups: ['ci'], channel: 'approvals' };
  config.callers = {
    deploys: { name: 'Deploy pipeline', owner: 'noah', token: DEPLOYS_TOKEN, ...common },
    support: { name: 'Support agent', owner: 'ben', token: SUPPORT_TOKEN, ...common },
  };
  config.policy.push({
    name: 'ci-asks',
    tools: ['get_resource', 'set_resource_status', 'send_reminder'],
    allow: ['ci'],
  });
}

export function apiAt(url: () => string, token: string) {
  const call = async (path: string, body?: unknown, headers: Record<string, string> = {}) => {
    const response = await fetch(`${url()}/api/v1${path}`, {
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      ...(body !== undefined && {
        method: 'POST',
        body: typeof body === 'string' ? body : JSON.stringify(body),
      }),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : undefined,
    };
  };
  return {
    call,
    ask: (request: object, key?: string) =>
      call('/operations', request, key ? { 'idempotency-key': key } : {}),
    /** The operation, once it has ended. */
    ended: async (id: string) => (await call(`/operations/${id}?wait=30`)).body,
  };
}

export async function openWithCallers(options: CompanyOptions = {}) {
  const company = await openCompany({
    ...options,
    config(config) {
      withCallers(config);
      options.config?.(config);
    },
  });
  return Object.assign(company, {
    deploys: apiAt(company.url, DEPLOYS_TOKEN),
    support: apiAt(company.url, SUPPORT_TOKEN),
    as: (token: string) => apiAt(company.url, token),
    cardOf: (id: string, channel = 'C0APPROVALS') =>
      company.slack.waitForMessage(({ text, buttons }) => text.includes(id) && buttons.length > 0, {
        channel,
      }),
  });
}

/** An OpenID issuer on loopback that signs whatever claims a test gives it, as GitHub's or a cluster's would. */
export async function startIssuer() {
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const keys = { keys: [{ ...(await exportJWK(publicKey)), kid: 'one', alg: 'RS256' }] };
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url!);
    const body = {
      '/.well-known/openid-configuration': { issuer: url, jwks_uri: `${url}/keys` },
      '/keys': keys,
    }[request.url!];
    response
      .writeHead(body ? 200 : 404, { 'content-type': 'application/json' })
      .end(JSON.stringify(body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url: string = `http://127.0.0.1:${(server.address() as any).port}`;
  const stop = () => server.close().closeAllConnections();
  afterTest(stop);
  const sign = (claims: object, key = privateKey) =>
    new SignJWT({ iss: url, exp: Math.floor(Date.now() / 1000) + 300, ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: 'one' })
      .sign(key);
  return { url, keys, asked, sign, stop };
}
