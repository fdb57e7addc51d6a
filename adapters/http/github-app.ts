import { z } from 'zod';
import type { HttpBudget, HttpCall } from '../../src/core/value/http-exchange.ts';
import type { AccessToken } from '../../src/core/value/token-cache.ts';
import { signAssertion } from './assertion.ts';
import type { HttpConnections, NoReply } from './connections.ts';
import { HEADER_VALUE } from './headers.ts';
import { serverTimeOf } from './rate-limit.ts';
import type { HttpAuth } from './settings.ts';
import { readTokenReply } from './token-reply.ts';

const installation = z.object({ id: z.int() });
const grant = z.object({ token: z.string().min(1).regex(HEADER_VALUE), expires_at: z.coerce.date() });

const FIXES = {
  401: "Check `appId`, that `privateKey` is one of the app's keys, and this machine's clock.",
  404: 'Check that the app is installed in that organization.',
};

/** Asks for the token of a GitHub App's installation. `api` has the path and the headers that all calls share. */
export async function requestInstallationToken(
  { appId, privateKey, org, installationId }: NonNullable<HttpAuth['githubApp']>,
  api: Pick<HttpCall, 'origin' | 'path' | 'headers'>,
  wire: HttpConnections,
  budget: HttpBudget,
): Promise<AccessToken | NoReply> {
  const assertion = await signAssertion(privateKey, { iss: appId });
  const asApp = { ...api, headers: { ...api.headers, authorization: `Bearer ${assertion}` } };
  const request = { issuer: 'GitHub', assertion, fixes: FIXES };
  let id = installationId;
  if (id === undefined) {
    // Looked up for each token, since installing the app again gives it a new id.
    const call = { ...asApp, method: 'GET', path: `${api.path}/orgs/${org}/installation` };
    const found = readTokenReply(await wire.exchange(call, budget), installation, request);
    if ('fault' in found) return found;
    id = String(found.id);
  }
  const askedAt = Date.now();
  const reply = await wire.exchange(
    { ...asApp, method: 'POST', path: `${api.path}/app/installations/${id}/access_tokens` },
    budget,
  );
  const granted = readTokenReply(reply, grant, request);
  if ('fault' in granted) return granted;
  const issuedAt = 'status' in reply ? serverTimeOf(reply) : askedAt;
  return { token: granted.token, expiresAt: askedAt + granted.expires_at.getTime() - issuedAt };
}
