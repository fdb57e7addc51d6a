import { LRUCache } from 'lru-cache';
import type { Account, Platform } from '../cards/platform.ts';
import type { Config } from '../config/config.ts';
import { SECOND } from '../value/duration.ts';
import type { Person, PlatformName } from '../value/person.ts';

/** How long a deactivated account may go unnoticed. Shorter would meet the platforms' rate limits. */
const ACCOUNT_CACHE_MS = 30 * SECOND;
const MOST_CACHED_ACCOUNTS = 20_000;

/** Why an account has no rights. */
export type Stranger = Exclude<Account['standing'], 'member'> | 'unlisted';

export interface Sender {
  readonly platform: PlatformName;
  readonly account: string;
  readonly outsider: boolean;
}

/** Who is who, now. Every method throws if a platform cannot be asked, so nobody gets in on a guess. */
export class Directory {
  private readonly byAccount = new Map<string, Person>();
  private readonly accounts = new LRUCache<string, Account, () => Promise<Account>>({
    max: MOST_CACHED_ACCOUNTS,
    ttl: ACCOUNT_CACHE_MS,
    fetchMethod: (_key, _stale, { context }) => context(),
  });

  constructor(
    private readonly people: Config['people'],
    private readonly platforms: ReadonlyMap<PlatformName, Platform>,
  ) {
    for (const person of people.values()) {
      for (const [platform, account] of Object.entries(person.accounts)) {
        this.byAccount.set(`${platform} ${account}`, person);
      }
    }
  }

  async identify({ platform, account, outsider }: Sender): Promise<Person | Stranger> {
    if (outsider) return 'outsider';
    const person = this.byAccount.get(`${platform} ${account}`);
    return person ? ((await this.objectionTo(person)) ?? person) : 'unlisted';
  }

  /** Nothing, if the person no longer has any rights. */
  async person(id: string): Promise<Person | undefined> {
    const person = this.people.get(id);
    return person && !(await this.objectionTo(person)) ? person : undefined;
  }

  /** Everyone who is listed in any of the groups, whatever their accounts' standing. */
  members(groups: readonly string[]): Promise<Person[]> {
    return Promise.resolve([...this.people.values()].filter((person) => belongsTo(person, groups)));
  }

  nameOf(platform: PlatformName, account: string): string {
    return this.byAccount.get(`${platform} ${account}`)?.name ?? account;
  }

  /** One account in bad standing takes the person's rights away on every platform. */
  private async objectionTo(person: Person): Promise<Stranger | undefined> {
    for (const [name, platform] of this.platforms) {
      const id = person.accounts[name];
      if (id === undefined) continue;
      const { standing } = await this.accounts.forceFetch(`${name} ${id}`, {
        context: () => platform.account(id),
      });
      if (standing !== 'member') return standing;
    }
    return undefined;
  }
}

export function belongsTo(person: Person, groups: readonly string[]): boolean {
  return person.groups.some((group) => groups.includes(group));
}
