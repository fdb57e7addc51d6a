import type { Database } from './database.ts';

/** Stores a console session, and clears away the sessions that have run out. */
export async function addSession(db: Database, id: string, person: string, expiresAt: number): Promise<void> {
  await db.query(
    `with cleared as (delete from countersign.sessions where tenant = $1 and expires_at <= countersign.now())
     insert into countersign.sessions (id, tenant, person, expires_at) values ($2, $1, $3, countersign.from_ms($4))`,
    id,
    person,
    expiresAt,
  );
}

export async function hasSession(db: Database, id: string): Promise<boolean> {
  return (await db.query('select from countersign.sessions where tenant = $1 and id = $2', id)).length > 0;
}

export async function endSession(db: Database, id: string): Promise<void> {
  await db.query('delete from countersign.sessions where tenant = $1 and id = $2', id);
}

/** A token for a person's own agent. It is stored as a session, so it ends as one does, and on a suspension. */
export interface AgentToken {
  readonly id: string;
  readonly person: string;
  readonly name: string;
  readonly createdAt: number;
  readonly expiresAt: number;
}

export async function addAgentToken(db: Database, token: AgentToken): Promise<void> {
  await db.query(
    `insert into countersign.sessions (tenant, id, person, agent_name, created_at, expires_at)
     values ($1, $2, $3, $4, countersign.from_ms($5), countersign.from_ms($6))`,
    token.id,
    token.person,
    token.name,
    token.createdAt,
    token.expiresAt,
  );
}

const UNEXPIRED_AGENT_TOKENS = `select id, person, agent_name as name, countersign.to_ms(created_at)::float8 as "createdAt",
    countersign.to_ms(expires_at)::float8 as "expiresAt"
  from countersign.sessions where tenant = $1 and agent_name is not null and expires_at > countersign.now()`;

export async function readAgentToken(db: Database, id: string): Promise<AgentToken | undefined> {
  return (await db.query<AgentToken>(`${UNEXPIRED_AGENT_TOKENS} and id = $2`, id))[0];
}

/** One person's, or everybody's. The newest come first. */
export function listAgentTokens(
  db: Database,
  person: string | undefined,
  limit: number,
): Promise<AgentToken[]> {
  return db.query<AgentToken>(
    `${UNEXPIRED_AGENT_TOKENS} and ($2::text is null or person = $2) order by created_at desc limit $3`,
    person,
    limit,
  );
}
