import type { Caller } from './caller.ts';

export const PLATFORMS = ['slack', 'teams', 'web'] as const;
/** `none` is for a request that was not made in chat. Its sender's account is their id. */
export type PlatformName = (typeof PLATFORMS)[number] | 'none';

/** What is known of a person beside who they are and what they may do. */
export interface PersonDetails {
  /** An id or an email address. Null if they have none, and absent until `Directory.withDetails` has asked. */
  readonly manager?: string | null | undefined;
  /** From the config, such as their name on GitHub. */
  readonly attributes?: Readonly<Record<string, string>> | undefined;
}

/** One human, whichever account they use. As a requester, a listed caller has this shape too. */
export interface Person extends PersonDetails {
  readonly id: string;
  readonly name: string;
  readonly email: string | null;
  readonly groups: readonly string[];
  readonly accounts: Readonly<Partial<Record<PlatformName, string>>>;
  /** Those whose deputy they are at this moment. These have rights, and stand in for nobody here. */
  readonly standsInFor?: readonly Person[] | undefined;
  /** Set where a program is asking, with a token. It can then do only what a requester can. */
  readonly caller?: Caller | undefined;
}

/** Somewhere to post: a channel or direct conversation, and perhaps one thread in it. */
export interface Place {
  readonly platform: PlatformName;
  readonly channel: string;
  readonly thread?: string | undefined;
  /** Only one person can read it. */
  readonly direct?: true | undefined;
  /** That person's account, where it is known. It decides the language. */
  readonly account?: string | undefined;
}

/**
 * The place of a request that was not made in chat. What would be posted there is left out. Such a place may have a key
 * of the config's `channels` as its `channel`, which then gets the cards.
 */
export const NOWHERE: Place = { platform: 'none', channel: '' };

/** The group of all full members of the workspace or tenant. */
export const EVERYONE = 'everyone';

/** Each as `platform:account`. */
export function accountNames(accounts: Person['accounts']): string[] {
  return Object.entries(accounts).map(([platform, account]) => `${platform}:${account}`);
}

export function belongsTo(person: Pick<Person, 'groups'>, groups: readonly string[]): boolean {
  return person.groups.some((group) => groups.includes(group));
}

/** What a platform says an account is. */
export type Standing = 'member' | 'guest' | 'outsider' | 'bot' | 'deactivated' | 'unknown';

/** Why an account has no rights. */
export type NoRights = Exclude<Standing, 'member'> | 'unlisted' | 'untied' | 'suspended';
