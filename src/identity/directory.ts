import { LRUCache } from 'lru-cache';
import type { Config } from '../config/config.ts';
import { within } from '../core/value/deadline.ts';
import { isTimeZone } from '../core/value/local-time.ts';
import type { Mention } from '../core/value/mention.ts';
import { personLabel } from '../core/value/person-input.ts';
import {
  accountNames,
  belongsTo,
  type NoRights,
  type Person,
  type PlatformName,
} from '../core/value/person.ts';
import type { MessageAuthor } from '../messages/message-parts.ts';
import { Undelivered } from '../messages/messaging.ts';
import { isAlias } from '../store/aliases.ts';
import { type Deputies, NO_DEPUTIES } from './deputies.ts';
import type { DirectoryCache } from './directory-cache.ts';
import { type GroupMembers, readGroupMembers, withGroups } from './groups.ts';
import { type Membership, readMembership } from './membership.ts';
import { distinctName, markedName, safeName } from './names.ts';
import type { PlatformAccount, PlatformDirectory } from './platform-directory.ts';

export interface Sender {
  readonly platform: PlatformName;
  readonly account: string;
  readonly outsider: boolean;
}

type Accounts = Person['accounts'];

/** In people over all the sets of groups that are remembered: about 20 MB. */
const MOST_IN_ROSTERS = 100_000;
/** A message is named before it is stored, and Slack waits only 3 s for that. */
const NAMING_MS = 1500;
/** Entra comes first, since people may be able to edit their own Slack profile. */
const MANAGER_SOURCES: readonly PlatformName[] = ['teams', 'slack'];

/**
 * Who is who, now. A person who is not in the config has the id `slack:ACCOUNT` or, with several platforms, an
 * alias for their email address. Every method that decides on rights throws if a platform cannot be asked, so nobody
 * gets in on a guess.
 */
export class Directory {
  /** The config's people by `platform:account` and by email address. */
  private readonly listed = new Map<string, Person>();
  /** What `members` found, which holds for as long as the platforms' answers are the same ones. */
  private readonly rosters = new LRUCache<
    string,
    { rolls: readonly GroupMembers[]; members: readonly Person[] }
  >({
    maxSize: MOST_IN_ROSTERS,
    sizeCalculation: ({ members }) => members.length + 1,
  });

  constructor(
    private readonly config: Pick<Config, 'people' | 'groups' | 'channels' | 'admitsUnlisted'>,
    private readonly platforms: ReadonlyMap<PlatformName, PlatformDirectory>,
    private readonly lookups: DirectoryCache,
    private readonly suspended: ReadonlySet<string>,
    readonly deputies: Deputies = NO_DEPUTIES,
  ) {
    for (const person of config.people.values()) {
      for (const key of [...accountNames(person.accounts), person.email?.toLowerCase()])
        if (key) this.listed.set(key, person);
    }
  }

  async identify({ platform, account, outsider }: Sender): Promise<Person | NoRights> {
    if (outsider) return 'outsider';
    if (platform === 'none') return (await this.person(account)) ?? 'unknown';
    const known = this.listed.get(`${platform}:${account}`) ?? (await this.lookUp(platform, account));
    return typeof known === 'string' ? known : this.admit(known);
  }

  /** Nothing, if the person has no rights now, or the id has come to mean somebody else. */
  async person(id: string): Promise<Person | undefined> {
    const known = await this.whoIs(id);
    return known?.id === id ? this.admitted(known) : undefined;
  }

  /** The person whom an id or an email address stands for, as they are now. Nothing, if they have no rights. */
  async personNamed(name: string): Promise<Person | undefined> {
    return this.admitted(await this.whoIs(name.trim()));
  }

  /** The person with their attributes and their manager, whom the config names or else a platform. */
  async withDetails(person: Person): Promise<Person> {
    const manager = person.manager === undefined ? await this.managerOnPlatforms(person) : person.manager;
    return { ...person, manager, attributes: person.attributes ?? {} };
  }

  /** Whom an id, an email address or `platform:account` stands for, whatever their rights. */
  async whoIs(name: string): Promise<Person | undefined> {
    const listed =
      this.config.people.get(name) ?? this.listed.get(name) ?? this.listed.get(name.toLowerCase());
    if (listed) return listed;
    if (isAlias(name)) {
      const email = await this.lookups.addressOf(name);
      return email === undefined ? undefined : this.whoIs(email);
    }
    for (const platform of this.platforms.values()) {
      const prefix = `${platform.name}:`;
      let account = name.startsWith(prefix) ? name.slice(prefix.length) : undefined;
      if (!account && name.includes('@')) account = await this.lookups.find(platform, name.toLowerCase());
      if (account === undefined) continue;
      const found = this.listed.get(prefix + account) ?? (await this.lookUp(platform.name, account));
      if (typeof found === 'object') return found;
    }
    return undefined;
  }

  /**
   * Who may be in any of the groups, for telling them and for seeing whether a quorum is possible. No account is looked
   * up, so somebody may be here twice or without rights. Of `everyone` it has only those whom the config lists.
   */
  async members(groups: readonly string[]): Promise<readonly Person[]> {
    const wanted = new Map([...this.config.groups].filter(([group]) => groups.includes(group)));
    const rolls = await readGroupMembers(wanted, this.platforms.values(), this.lookups);
    const key = groups.join(' ');
    const known = this.rosters.get(key);
    if (known?.rolls.every(({ accounts }, at) => accounts === rolls[at]?.accounts)) return known.members;

    const people = new Map(this.config.people);
    for (const { platform, accounts } of rolls) {
      for (const account of accounts) {
        const id = `${platform}:${account}`;
        if (!this.listed.has(id))
          people.set(id, { id, name: account, email: null, groups: [], accounts: { [platform]: account } });
      }
    }
    const members = [...people.values()]
      .map((person) => withGroups(person, rolls))
      .filter((person) => belongsTo(person, groups));
    this.rosters.set(key, { rolls, members });
    return members;
  }

  /** One of `members` as they really are, if they have rights. */
  async standingOf({ id }: Person): Promise<Person | undefined> {
    return this.admitted(await this.whoIs(id));
  }

  membership(person: Person, channels: readonly string[]): Promise<Membership> {
    const withIds = channels.map((name) => [name, this.config.channels.get(name)] as const);
    return readMembership(person, withIds, [...this.platforms.values()], this.lookups);
  }

  /**
   * The first of these others who could be this same human, under an address that the other platform does not know.
   * Two people are told apart by an account each on one platform, or by an entry each in the config.
   */
  async possibleDouble(person: Person, others: readonly string[]): Promise<Person | undefined> {
    if ([...this.platforms.keys()].every((name) => person.accounts[name] !== undefined)) return undefined;
    for (const name of others) {
      const known = await this.whoIs(name);
      if (!known || known.id === person.id) continue;
      if ([person, known].every(({ id }) => this.config.people.has(id))) continue;
      const { accounts } = (await this.admitted(known)) ?? known;
      if (!Object.keys(accounts).some((platform) => platform in person.accounts)) return known;
    }
    return undefined;
  }

  /** Asks no platform, and so knows only the accounts that the config names. */
  listedAs(platform: PlatformName, account: string): Person | undefined {
    return this.listed.get(`${platform}:${account}`);
  }

  /** The sender with the groups that the config itself gives them, unless they are suspended. Asks no platform. */
  asConfigured({ platform, account, outsider }: Sender): Person | undefined {
    const person = outsider ? undefined : this.listedAs(platform, account);
    return person && !this.isSuspended(person) ? withGroups(person, []) : undefined;
  }

  /** As `listedAs`, for `platform:account`. */
  listedUnder(account: string): Person | undefined {
    return this.listed.get(account);
  }

  nameOf(platform: PlatformName, account: string): string {
    return this.listedAs(platform, account)?.name ?? account;
  }

  /**
   * What to call a message's author. Anyone can choose a profile's name, so the config's comes first, and any other
   * is marked where it could pass for a colleague's. If the platform does not answer, the name is marked as unverified.
   */
  async nameOfAuthor(
    name: PlatformName,
    author: MessageAuthor,
    mayLookUp = true,
    withAddress = false,
  ): Promise<string> {
    const { account, isApp } = author;
    if (isApp || account === undefined) return markedName(author, isApp ? 'bot' : 'unknown');
    const listed = this.listedAs(name, account);
    if (listed) return distinctName(listed, this.config.people.values());

    const platform = this.platforms.get(name);
    const details =
      mayLookUp && platform ? await ifInTime(this.lookups.account(platform, account)) : undefined;
    if (details?.standing !== 'member')
      return markedName(author, details?.standing ?? 'unknown', details?.name);
    const email = details.email?.toLowerCase() ?? null;
    const byEmail = this.listed.get(email ?? '');
    const person =
      byEmail && byEmail.accounts[name] === undefined
        ? byEmail
        : { id: `${name}:${account}`, name: safeName(details.name) || `@${account}`, email };
    // A person input finds only the config's people by name.
    return withAddress && !this.config.people.has(person.id)
      ? personLabel(person)
      : distinctName(person, this.config.people.values());
  }

  /** A group or channel has the name that the sender saw, which no other can have. Failing that, the config's or its id. */
  async nameOfMention(
    name: PlatformName,
    mention: Mention,
    mayLookUp: boolean,
    withAddress: boolean,
  ): Promise<string> {
    const { kind, id, label } = mention;
    if (kind === 'person') return this.nameOfAuthor(name, { account: id, label }, mayLookUp, withAddress);
    const platform = this.platforms.get(name);
    const shown =
      label || (mayLookUp && platform && (await ifInTime(this.lookups.labelOf(platform, mention))));
    const inConfig = [...this.config[kind === 'group' ? 'groups' : 'channels']].find(
      ([, ids]) => ids[name] === id,
    );
    return `${kind === 'group' ? '@' : '#'}${shown || (inConfig?.[0] ?? id)}`;
  }

  /** The time zone in an account's profile. It was fetched when the account was identified. */
  async timeZoneOf(name: PlatformName, account: string): Promise<string | undefined> {
    const platform = this.platforms.get(name);
    if (platform?.timeZoneOf) return platform.timeZoneOf(account);
    const zone = platform && (await this.lookups.account(platform, account)).timeZone;
    // A platform may know a zone that is newer than this Node.js.
    return zone && isTimeZone(zone) ? zone : undefined;
  }

  private async managerOnPlatforms({ accounts }: Person): Promise<string | null> {
    for (const name of MANAGER_SOURCES) {
      const [platform, account] = [this.platforms.get(name), accounts[name]];
      const manager = platform && account && (await this.lookups.managerOf(platform, account));
      // A manager who has left is still the answer, so that a less trusted source cannot put another in their place.
      if (manager) return (await this.whoIs(`${name}:${manager}`))?.id ?? null;
    }
    return null;
  }

  /** The person behind an account that the config does not name. */
  private async lookUp(name: PlatformName, account: string): Promise<Person | NoRights> {
    const platform = this.platforms.get(name);
    if (!platform) return 'unlisted';
    const details = await this.lookups.account(platform, account);
    if (details.standing !== 'member') return details.standing;

    const own = details.email?.toLowerCase() ?? null;
    const accounts = await this.withTwins({ [name]: account }, own);
    // Whichever account they come from, the same address must stand for them.
    const [twofold] = await this.logins(accounts ?? {});
    const email = twofold?.email ?? own;
    const listed = [own ?? '', email ?? '', twofold?.login ?? '', ...accountNames(accounts ?? {})]
      .map((key) => this.listed.get(key))
      .find(Boolean);
    // The config names another account of theirs here, and it has the last word.
    if (listed) return listed.accounts[name] === undefined ? listed : 'untied';
    if (!this.config.admitsUnlisted) return 'unlisted';
    // Without a tie, one human could ask from this account and approve from another.
    const id =
      this.platforms.size === 1 ? `${name}:${account}` : email && (await this.lookups.aliasFor(email));
    return id && accounts ? { id, name: details.name ?? email ?? id, email, groups: [], accounts } : 'untied';
  }

  /**
   * Adds the accounts that have this address on the other platforms, deactivated ones too, since they take the
   * person's rights away. Nothing, if a platform will not say.
   */
  private async withTwins(known: Accounts, email: string | null): Promise<Accounts | undefined> {
    const accounts = { ...known };
    try {
      for (const platform of this.platforms.values()) {
        if (email === null || accounts[platform.name] !== undefined) continue;
        let twin = await this.lookups.find(platform, email.toLowerCase());
        for (const { login } of await this.logins(accounts))
          twin ??= await this.lookups.find(platform, login);
        const standing = twin && (await this.lookups.account(platform, twin)).standing;
        if (twin && (standing === 'member' || standing === 'deactivated')) accounts[platform.name] = twin;
      }
    } catch (error) {
      if (error instanceof Undelivered && !error.passing) return undefined;
      throw error;
    }
    return accounts;
  }

  /** The accounts' sign-in names that differ from their email address, and are nobody else's. */
  private async logins(accounts: Accounts): Promise<{ login: string; email: string }[]> {
    const logins = [];
    for (const platform of this.platforms.values()) {
      const id = accounts[platform.name];
      const { login, email } = id === undefined ? {} : await this.lookups.account(platform, id);
      if (login && email && (await this.lookups.find(platform, login.toLowerCase())) === id)
        logins.push({ login: login.toLowerCase(), email: email.toLowerCase() });
    }
    return logins;
  }

  private detailsOf(accounts: Accounts): Promise<PlatformAccount[]> {
    return Promise.all(
      [...this.platforms.values()].flatMap((platform) => {
        const id = accounts[platform.name];
        return id === undefined ? [] : this.lookups.account(platform, id);
      }),
    );
  }

  isSuspended(person: Person): boolean {
    return this.suspended.size > 0 && namesOf(person).some((name) => this.suspended.has(name));
  }

  private async admitted(known: Person | undefined): Promise<Person | undefined> {
    const person = known && (await this.admit(known));
    return typeof person === 'object' ? person : undefined;
  }

  /** `admitAlone`, with those for whom they stand in. These are admitted alone, so a deputy's deputy gets nothing of theirs. */
  private async admit(known: Person): Promise<Person | NoRights> {
    const person = await this.admitAlone(known);
    if (typeof person === 'string') return person;
    const standsInFor: Person[] = [];
    for (const { person: id, deputy } of this.deputies.inForce()) {
      const absent = deputy === person.id ? await this.whoIs(id) : undefined;
      const admitted = absent?.id === id && (await this.admitAlone(absent));
      if (typeof admitted === 'object') standsInFor.push(admitted);
    }
    return standsInFor.length > 0 ? { ...person, standsInFor } : person;
  }

  /** The person with their accounts and groups as they are now. One account in bad standing takes all rights away. */
  private async admitAlone(person: Person): Promise<Person | NoRights> {
    if (this.isSuspended(person)) return 'suspended';
    const own = await this.detailsOf(person.accounts);
    const email = person.email ?? own.find((account) => account.email)?.email ?? null;
    const mayHaveTwins = own.length < this.platforms.size;
    const accounts = (mayHaveTwins && (await this.withTwins(person.accounts, email))) || person.accounts;
    for (const { standing } of mayHaveTwins ? await this.detailsOf(accounts) : own)
      if (standing !== 'member') return standing;
    const whole = { ...person, email, accounts };
    if (this.isSuspended(whole)) return 'suspended';
    const platforms = [...this.platforms.values()];
    if (platforms.length > 0 && platforms.every(({ name }) => accounts[name] === undefined)) return 'unknown';
    return withGroups(whole, await readGroupMembers(this.config.groups, platforms, this.lookups));
  }
}

function ifInTime<Answer>(lookUp: Promise<Answer>): Promise<Answer | undefined> {
  return within(NAMING_MS, lookUp).catch(() => undefined);
}

/** All that stands for this person. Only the id can change with the config. */
export function namesOf({ id, email, accounts }: Person): string[] {
  return [id, ...(email ? [email.toLowerCase()] : []), ...accountNames(accounts)];
}
