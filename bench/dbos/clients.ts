import { request } from 'undici';
import { connectModel } from '../../src/agent/model.ts';
import { MINUTE } from '../../src/value/duration.ts';

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Start the peer with: npm run bench`);
  return value;
}

/** Countersign's own OpenAI client, so that its leaner transport is no advantage. */
export const model = connectModel({
  name: 'scripted',
  baseUrl: setting('OPENAI_BASE_URL'),
  apiKey: setting('OPENAI_API_KEY'),
  timeoutMs: MINUTE,
  budget: { perPerson: Infinity, perTenant: Infinity },
});

export interface Resource {
  readonly name: string;
  readonly status: string;
  readonly owner: string;
  readonly etag: string;
}

const resources = `${setting('INVENTORY_URL')}/resources`;
const authorization = `Bearer ${setting('INVENTORY_TOKEN')}`;

/** Through undici, as Countersign's HTTP adapter goes. */
export async function callInventory(
  id: string,
  write?: { headers: object; body: object },
): Promise<Resource> {
  const reply = await request(`${resources}/${encodeURIComponent(id)}`, {
    method: write ? 'PATCH' : 'GET',
    headers: { authorization, ...(write && { 'content-type': 'application/json', ...write.headers }) },
    body: write && JSON.stringify(write.body),
  });
  const { name, status, owner } = (await reply.body.json()) as Resource;
  if (reply.statusCode !== 200) throw new Error(`The inventory answered ${reply.statusCode} for ${id}.`);
  return { name, status, owner, etag: String(reply.headers['etag']) };
}
