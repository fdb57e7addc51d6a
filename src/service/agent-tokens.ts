// Tokens with which a person's own agent asks in their name. A person makes and revokes them in the console.
import { recordForTenant } from '../audit/tenant-event.ts';
import { isSigned, signature } from '../core/operation/signature.ts';
import { newToken } from '../core/value/id.ts';
import { keysOf } from '../core/value/keys.ts';
import type { Person } from '../core/value/person.ts';
import type { Gateway } from '../gateway/index.ts';
import { addAgentToken, type AgentToken, endSession, readAgentToken } from '../store/sessions.ts';
import type { CallingRequester } from './caller-requests.ts';

/** Lets secret scanners, and Countersign itself, tell such a token from any other. */
export const AGENT_TOKEN_PREFIX = 'countersign_agent_';

/** The address is signed too, so the token stops working if its person's id comes to mean somebody else. */
function statementOf({ db }: Gateway, token: AgentToken, { email }: Person): [string, ...unknown[]] {
  const { id, person, name, createdAt, expiresAt } = token;
  return ['agent token', db.tenant, id, person, email, name, createdAt, expiresAt];
}

/** Returns the token's text. That is stored nowhere, and nobody can make it from the database alone. */
export async function issueAgentToken(
  gateway: Gateway,
  person: Person,
  name: string,
  lastsMs: number,
): Promise<string> {
  const { db } = gateway;
  const createdAt = db.now();
  const token = { id: newToken(), person: person.id, name, createdAt, expiresAt: createdAt + lastsMs };
  const details = { person: person.id, token: token.id, expiresAt: token.expiresAt };
  await recordForTenant(db, { type: 'agent_token_issued', details });
  await addAgentToken(db, token);
  return `${AGENT_TOKEN_PREFIX}${token.id}_${signature(gateway.key, statementOf(gateway, token, person))}`;
}

/** One from before a rollback counts no longer, since it may have been revoked in the commits that are lost. */
export function isInForce({ db }: Gateway, { createdAt }: AgentToken): boolean {
  return createdAt >= db.rolledBackAt;
}

/** The person whose token this is, if it is genuine and in force, and they have rights now. */
export async function holderOfAgentToken(
  gateway: Gateway,
  text: string,
): Promise<CallingRequester | undefined> {
  const [id = '', mac] = text.slice(AGENT_TOKEN_PREFIX.length).split('_');
  const token = await readAgentToken(gateway.db, id);
  const person = token && isInForce(gateway, token) && (await gateway.directory.person(token.person));
  return person && isSigned(keysOf(gateway), statementOf(gateway, token, person), mac)
    ? { ...person, caller: { kind: 'personal', name: token.name, token: token.id } }
    : undefined;
}

export async function revokeAgentToken({ db }: Gateway, token: AgentToken, by: Person): Promise<void> {
  await endSession(db, token.id);
  const details = { person: by.id, subject: token.person, token: token.id };
  await recordForTenant(db, { type: 'agent_token_revoked', details });
}
