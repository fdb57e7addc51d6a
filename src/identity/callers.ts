// Callers as requesters. They are found only by these functions, so no rule or input can name one as a person.
import { unmetPin } from '../config/caller-oidc.ts';
import type { Config } from '../config/config.ts';
import type { Proposal } from '../core/operation/operation.ts';
import { type ListedCaller, type PersonBehindCaller, requesterIdOf } from '../core/value/caller.ts';
import type { Person } from '../core/value/person.ts';
import type { Directory } from './directory.ts';

interface Lookup {
  readonly config: Pick<Config, 'callers' | 'personalAgents' | 'people'>;
  readonly directory: Directory;
}

function behindCaller({ id, name, email }: Person): PersonBehindCaller {
  return { id, name, email };
}

/**
 * A listed caller as a requester, or why it has no rights. Its owner can use its credentials, so it has rights only
 * while they do. Throws if the directory cannot be asked.
 */
export async function listedCaller(
  { config, directory }: Lookup,
  { key, claims, startedBy }: Pick<ListedCaller, 'key' | 'claims' | 'startedBy'>,
): Promise<Person | 'unlisted' | 'suspended' | 'owner_gone'> {
  const entry = config.callers.get(key);
  if (!entry || (entry.oidc && unmetPin(entry.oidc, claims))) return 'unlisted';
  const { name, groups } = entry;
  const requester = { id: requesterIdOf(key), name, email: null, groups, accounts: {} };
  if (directory.isSuspended(requester)) return 'suspended';
  const owner = await directory.person(entry.owner);
  if (!owner) return 'owner_gone';
  return {
    ...requester,
    caller: { kind: 'listed', key, name, owner: behindCaller(owner), claims, startedBy },
  };
}

/** Everyone whom a token's claims may name as having started the run. A wrong match only bars one more person. */
export async function startersOf(
  { config, directory }: Lookup,
  key: string,
  claims: Readonly<Record<string, string>>,
): Promise<PersonBehindCaller[]> {
  const { starterAttributes = {}, starterEmailClaim = '' } = config.callers.get(key)?.oidc ?? {};
  const byAttribute = [...config.people.values()].filter(({ attributes = {} }) =>
    Object.entries(starterAttributes).some(
      ([claim, attribute]) =>
        claims[claim] && claims[claim].toLowerCase() === attributes[attribute]?.toLowerCase(),
    ),
  );
  const email = claims[starterEmailClaim];
  const byEmail = email?.includes('@') ? await directory.whoIs(email) : undefined;
  return [...new Set(byEmail ? [...byAttribute, byEmail] : byAttribute)].map(behindCaller);
}

/** Whoever made a proposal, with the rights that they have now. Nothing, if they have none. */
export async function presentRequester(
  lookup: Lookup,
  { requester, caller }: { readonly requester: { readonly id: string } } & Pick<Proposal, 'caller'>,
): Promise<Person | undefined> {
  if (caller?.kind === 'listed') {
    const found = await listedCaller(lookup, caller);
    return typeof found === 'string' ? undefined : found;
  }
  const person = await lookup.directory.person(requester.id);
  if (!person || !caller) return person;
  return lookup.config.personalAgents && { ...person, caller };
}
