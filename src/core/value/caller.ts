// A caller is a program that asks through the HTTP API or MCP: one that the config lists, or a person's own agent.

/** Somebody behind a listed caller's request, who may therefore not approve it. */
export interface PersonBehindCaller {
  readonly id: string;
  readonly name: string;
  readonly email: string | null;
}

/** An entry of `callers`. It is a requester of its own, with only the groups that the entry lists. */
export interface ListedCaller {
  readonly kind: 'listed';
  /** Its key in the config. */
  readonly key: string;
  readonly name: string;
  readonly owner: PersonBehindCaller;
  /** What its OIDC token said. Empty for a fixed token. */
  readonly claims: Readonly<Record<string, string>>;
  /** Whoever started the run. Empty if the claims lead to nobody. */
  readonly startedBy: readonly PersonBehindCaller[];
}

/** An agent that asks in a person's name, and with that person's groups. */
export interface PersonalAgent {
  readonly kind: 'personal';
  readonly name: string;
  /** The id of its token from the console. Absent if it signed in with OAuth. */
  readonly token?: string | undefined;
}

export type Caller = ListedCaller | PersonalAgent;

const PREFIX = 'caller:';

/** A listed caller's id as a requester. No person's id begins like it. */
export function requesterIdOf(key: string): string {
  return PREFIX + key;
}

export function callerKeyIn(requesterId: string): string | undefined {
  return requesterId.startsWith(PREFIX) ? requesterId.slice(PREFIX.length) : undefined;
}

export function peopleBehind(caller: Caller | undefined): readonly PersonBehindCaller[] {
  return caller?.kind === 'listed' ? [caller.owner, ...caller.startedBy] : [];
}

export function isBehind(
  caller: Caller | undefined,
  { id, email }: { readonly id: string; readonly email?: string | null },
): boolean {
  return peopleBehind(caller).some(
    (person) =>
      person.id === id || (person.email !== null && person.email.toLowerCase() === email?.toLowerCase()),
  );
}
