// Tells from a bearer token who is calling. It is asked on every request, so lapsed rights count at once.
import { decodeJwt, type JWTPayload } from 'jose';
import { unmetPin } from '../../config/caller-oidc.ts';
import type { AgentOAuth } from '../../config/callers.ts';
import type { ListedCaller } from '../../core/value/caller.ts';
import { digestOfText } from '../../core/value/digest.ts';
import { asText, type Json } from '../../core/value/json.ts';
import type { Gateway } from '../../gateway/index.ts';
import { listedCaller, startersOf } from '../../identity/callers.ts';
import { AGENT_TOKEN_PREFIX, holderOfAgentToken } from '../../service/agent-tokens.ts';
import type { CallingRequester } from '../../service/caller-requests.ts';
import { personWith, verifiedEmail } from '../console/session.ts';
import { Problem } from './problem.ts';
import { verifiedClaims } from './signed-tokens.ts';

/** Of a client's id, where it stands in for a name on cards. */
const CLIENT_CHARACTERS = 100;

type Admission = Promise<CallingRequester | Problem>;

const invalid = (detail: string): Problem => new Problem(401, 'invalid_token', detail);

const NO_RIGHTS = {
  unlisted: 'This caller is not in the config.',
  suspended: 'This caller is suspended. Ask ops.',
  owner_gone: 'This caller’s owner has left or is suspended. An administrator can name another owner.',
};

async function admitListed(
  gateway: Gateway,
  proof: Pick<ListedCaller, 'key' | 'claims' | 'startedBy'>,
): Admission {
  const found = await listedCaller(gateway, proof);
  return typeof found === 'string' ? new Problem(403, found, NO_RIGHTS[found]) : (found as CallingRequester);
}

/** Issuers differ in whether they write ids and flags as text. */
function claimsAsText(payload: JWTPayload): Record<string, string> {
  return Object.fromEntries(
    Object.entries(payload).flatMap(([claim, value]) =>
      typeof value === 'object' ? [] : [[claim, asText(value as Json)]],
    ),
  );
}

async function admitPipeline(gateway: Gateway, token: string, keys: readonly string[]): Admission {
  const matches = [];
  let whyNot = '';
  for (const key of keys) {
    const oidc = gateway.config.callers.get(key)?.oidc;
    if (!oidc) continue;
    const payload = await verifiedClaims(token, { ...oidc, audiences: [oidc.audience] }, gateway.db.now());
    if (typeof payload === 'string') return invalid(payload);
    const claims = claimsAsText(payload);
    const unmet = unmetPin(oidc, claims);
    if (unmet)
      whyNot ||= `The token matches no caller: its \`${unmet}\` claim is not one that the config pins.`;
    else matches.push({ key, oidc, claims });
  }
  const [match, another] = matches;
  if (!match) return invalid(whyNot);
  if (another)
    return invalid(
      `The token matches both \`${match.key}\` and \`${another.key}\`. Give each caller its own audience.`,
    );
  const { key, oidc, claims } = match;
  const kept = [...new Set([...oidc.kept, ...Object.keys(oidc.pins)])].filter((claim) =>
    Object.hasOwn(claims, claim),
  );
  return admitListed(gateway, {
    key,
    claims: Object.fromEntries(kept.map((claim) => [claim, claims[claim] ?? ''])),
    startedBy: await startersOf(gateway, key, claims),
  });
}

async function admitAgent(gateway: Gateway, token: string, oauth: AgentOAuth): Admission {
  const payload = await verifiedClaims(token, oauth, gateway.db.now());
  if (typeof payload === 'string') return invalid(payload);
  const claims = claimsAsText(payload);
  // RFC 9068 has `client_id`, Okta `cid`, and Entra ID `azp` or `appid`.
  const client = claims.client_id ?? claims.cid ?? claims.azp ?? claims.appid ?? '';
  const names = new Map(Object.entries(oauth.clients));
  if (names.size > 0 && !names.has(client))
    return new Problem(403, 'unknown_client', 'This program is not one of `personalAgents.oauth.clients`.');

  const { emailClaim } = oauth;
  const email = verifiedEmail(emailClaim ? { email: claims[emailClaim], email_verified: true } : payload);
  if (!email?.includes('@'))
    return invalid(
      'The token has no verified email address. An administrator can name the claim that has it, as `personalAgents.oauth.emailClaim`.',
    );
  const known = await gateway.directory.whoIs(email);
  const person = known && (await personWith(gateway, known.id, email));
  if (!person)
    return new Problem(403, 'no_rights', `${email} has no rights in Countersign. Ask an administrator.`);
  const name = names.get(client) ?? (client.slice(0, CLIENT_CHARACTERS) || 'OAuth');
  return { ...person, caller: { kind: 'personal', name } };
}

function unverifiedClaims(token: string): JWTPayload | undefined {
  try {
    return decodeJwt(token);
  } catch {
    return undefined;
  }
}

/** The unverified issuer and audience only choose which entries of the config the token is then checked against. */
async function admitSigned(gateway: Gateway, token: string, { iss, aud }: JWTPayload): Admission {
  const { callers, personalAgents } = gateway.config;
  const audiences = [aud].flat();
  const ofIssuer = [...callers].filter(([, { oidc }]) => oidc && oidc.issuer === iss);
  const keys = ofIssuer.filter(([, { oidc }]) => audiences.includes(oidc?.audience)).map(([key]) => key);
  if (keys.length > 0) return admitPipeline(gateway, token, keys);
  const oauth = personalAgents?.oauth;
  if (oauth && oauth.issuer === iss) return admitAgent(gateway, token, oauth);
  return invalid(
    ofIssuer.length > 0
      ? 'The token was made for another audience. Ask for one with the `audience` that the config has.'
      : 'The token comes from an issuer that the config does not name.',
  );
}

/** Throws if the directory or a token's issuer cannot be asked, so nobody gets in on a guess. */
export async function admit(gateway: Gateway, authorization: string | undefined): Admission {
  const token = /^bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
  if (!token)
    return new Problem(401, 'no_token', 'Send your token in the header: Authorization: Bearer TOKEN');
  const { callers, personalAgents } = gateway.config;
  // Digests are compared, so the time that a comparison takes says nothing of a token.
  const digest = digestOfText(token);
  for (const [key, entry] of callers)
    if (entry.token && digestOfText(entry.token) === digest)
      return admitListed(gateway, { key, claims: {}, startedBy: [] });
  if (personalAgents && token.startsWith(AGENT_TOKEN_PREFIX))
    return (
      (await holderOfAgentToken(gateway, token)) ??
      invalid('This token has expired or was revoked. Make a new one in the console, under Agents.')
    );
  const claims = unverifiedClaims(token);
  return claims ? admitSigned(gateway, token, claims) : invalid('Countersign does not know this token.');
}
