import { z } from 'zod';
import type { Language } from '../core/language/languages.ts';
import { DIRECT } from '../core/operation/need.ts';
import { ConfigPath } from '../core/value/config-path.ts';
import { suggestion } from '../core/value/nearest.ts';
import { EVERYONE, type Person, PLATFORMS } from '../core/value/person.ts';
import { name, optional, text } from './fields.ts';
import { type DeclaredEntries, type MistakeList, validEntries } from './mistake-list.ts';
import { idKeys, type PlatformConfig } from './platforms.ts';
import { language } from './settings.ts';

type Accounts = Person['accounts'];

const speaker = z.object({ language: optional(language) });
const personDetails = z.strictObject({
  name: optional(text),
  email: optional(z.email({ pattern: z.regexes.unicodeEmail })),
  groups: z.array(name).default([]),
  manager: optional(text),
  attributes: optional(
    z.record(
      z.string(),
      z.union([z.string(), z.int(), z.bigint()], 'An attribute is text. Put it in quotes.').transform(String),
    ),
  ),
  language: optional(language),
});

interface DirectorySchemas {
  readonly person: z.ZodType<z.infer<typeof personDetails>>;
  readonly channel: z.ZodType<object>;
  readonly group: z.ZodType<object>;
}

/** The entries under `people`, `channels` and `groups`, each with a key for its id on each platform. */
export function directorySchemas(platforms: readonly PlatformConfig[]): DirectorySchemas {
  return {
    person: z.strictObject({ ...personDetails.shape, ...idKeys(platforms, 'account') }),
    channel: z.strictObject({ ...idKeys(platforms, 'channel'), ...speaker.shape }),
    group: z.strictObject({ ...idKeys(platforms, 'group') }),
  };
}

/**
 * The language of the company, and of each person and channel that has its own. Mistakes in the entries are the
 * directory's to report.
 */
export function readLanguages(
  company: Language,
  sections: Record<'people' | 'channels', ReadonlyMap<string, unknown>>,
): Languages {
  const named = (entries: ReadonlyMap<string, unknown>): Map<string, Language> =>
    new Map(
      [...entries].flatMap(([key, entry]) => {
        const own = speaker.safeParse(entry).data?.language;
        return own ? [[key, own] as const] : [];
      }),
    );
  const [people, channels] = [named(sections.people), named(sections.channels)];
  return { company, people, channels, inUse: new Set([company, ...people.values(), ...channels.values()]) };
}

/** The people, groups and channels that rules refer to. */
export class ConfigDirectory {
  readonly people: ReadonlyMap<string, Person>;
  readonly channels: DeclaredEntries<Accounts>;
  /** Undefined while someone's entry has a mistake, since that person may be the one whom a group lacks. */
  readonly members: ReadonlyMap<string, readonly Person[]> | undefined;

  /** Those whose members come from the platforms' directories. */
  readonly groups: DeclaredEntries<Accounts>;
  /** True once anything has named a group whose members `people` need not list. */
  admitsUnlisted = false;
  /** The groups of `callers`. An `allow` rule may name one that has no person in it. */
  readonly callerGroups = new Set<string>();

  constructor(
    { people, channels, groups }: Record<'people' | 'channels' | 'groups', ReadonlyMap<string, unknown>>,
    platforms: readonly PlatformConfig[],
    private readonly mistakeList: MistakeList,
  ) {
    const schemas = directorySchemas(platforms);
    const declared = mistakeList.each('people', people, (id, entry, configPath) =>
      personFrom(id, configPath.parse(schemas.person, entry)),
    );
    this.people = withManagersById(validEntries(declared), declared, mistakeList);
    this.members = this.people.size === declared.size ? membersOf(this.people) : undefined;
    this.channels = mistakeList.each('channels', channels, (key, entry, configPath) => {
      if (key === DIRECT)
        configPath.fail(
          `\`in: ${DIRECT}\` means direct messages, so no channel can have this name. Rename it.`,
        );
      return accountsOf(configPath.parse(schemas.channel, entry));
    });
    this.groups = mistakeList.each('groups', groups, (key, entry, configPath) =>
      readGroup(key, configPath.parse(schemas.group, entry), configPath),
    );
    this.#checkAccounts();
  }

  /** Whether `people` lists all the members of each group, and each has some. */
  checkGroups(groups: readonly string[], configPath: ConfigPath, others?: ReadonlySet<string>): boolean {
    const { members } = this;
    if (!members) return false;
    for (const [at, group] of groups.entries()) {
      this.admitsUnlisted ||= this.#isOpen(group);
      if (members.has(group) || this.#isOpen(group) || others?.has(group)) continue;
      const known = [...members.keys(), ...this.groups.keys(), ...(others ?? []), EVERYONE];
      const fix = suggestion(
        group,
        known,
        "Add it to someone's `groups` under `people`, or declare it under `groups`.",
      );
      this.mistakeList.add(configPath.at(at), `Nobody is in the group \`${group}\`. ${fix}`);
    }
    return groups.every((group) => members.has(group) && !this.#isOpen(group));
  }

  #isOpen(group: string): boolean {
    return group === EVERYONE || this.groups.has(group);
  }

  checkChannel(channel: string, configPath: ConfigPath, others: readonly string[] = []): void {
    const accounts = this.channels.get(channel);
    if (!this.channels.has(channel)) {
      const fix = suggestion(channel, [...this.channels.keys(), ...others], 'Declare it under `channels`.');
      this.mistakeList.add(configPath, `There is no channel \`${channel}\`. ${fix}`);
    } else if (accounts && Object.keys(accounts).length === 0) {
      this.mistakeList.add(
        configPath,
        `The channel \`${channel}\` has no id on any platform, so no card can reach it. Give it a \`slack\`, \`teams\` or \`web\` id under \`channels\`.`,
      );
    }
  }

  #checkAccounts(): void {
    const owners = new Map<string, string>();
    for (const { id, accounts, email } of this.people.values()) {
      for (const [key, account] of Object.entries({ ...accounts, ...(email && { email }) })) {
        const identity = `${key} ${account.toLowerCase()}`;
        const owner = owners.get(identity);
        if (owner === undefined) owners.set(identity, id);
        else {
          this.mistakeList.add(
            new ConfigPath(['people', id, key]),
            `\`${owner}\` has the same \`${key}\`, so one human could vote as two people. Correct it, or merge the two entries.`,
          );
        }
      }
    }
  }
}

function personFrom(id: string, person: z.infer<typeof personDetails>): Person {
  return {
    id,
    name: person.name ?? id,
    email: person.email ?? null,
    groups: [...new Set(person.groups)],
    accounts: accountsOf(person),
    ...(person.manager !== undefined && { manager: person.manager }),
    ...(person.attributes && { attributes: person.attributes }),
  };
}

/** Names each manager by their id. One whom `people` does not list keeps their address, which a directory can look up. */
function withManagersById(
  people: ReadonlyMap<string, Person>,
  declared: DeclaredEntries<Person>,
  mistakeList: MistakeList,
): Map<string, Person> {
  const byEmail = new Map([...people.values()].map(({ id, email }) => [email?.toLowerCase(), id]));
  return new Map(
    [...people].map(([id, person]) => {
      if (!person.manager) return [id, person];
      const manager = declared.has(person.manager)
        ? person.manager
        : (byEmail.get(person.manager.toLowerCase()) ?? person.manager);
      const configPath = new ConfigPath(['people', id, 'manager']);
      if (manager === id)
        mistakeList.add(configPath, 'Nobody is their own manager. Name somebody else, or remove the key.');
      else if (!declared.has(manager) && !manager.includes('@')) {
        const fix = suggestion(manager, declared.keys(), 'Give a key of `people`, or an email address.');
        mistakeList.add(configPath, `There is no person \`${manager}\`. ${fix}`);
      }
      return [id, { ...person, manager }];
    }),
  );
}

function readGroup(key: string, entry: object, configPath: ConfigPath): Accounts {
  if (key === EVERYONE)
    configPath.fail(`\`${EVERYONE}\` is built in: it means every full member. Remove it here.`);
  const sources = accountsOf(entry);
  if (Object.keys(sources).length === 0)
    configPath.fail('Give the id of a Slack user group as `slack`, or of an Entra group as `teams`.');
  return sources;
}

function accountsOf(entry: object): Accounts {
  const isId = ([key, id]: [string, unknown]): boolean =>
    id !== undefined && PLATFORMS.some((name) => name === key);
  return Object.fromEntries(Object.entries(entry).filter(isId));
}

function membersOf(people: ReadonlyMap<string, Person>): Map<string, Person[]> {
  const members = new Map<string, Person[]>();
  for (const person of people.values()) {
    for (const group of person.groups) {
      if (!members.has(group)) members.set(group, []);
      members.get(group)?.push(person);
    }
  }
  return members;
}

export interface Languages {
  readonly company: Language;
  /** Only those who name a language, by their keys in the config. */
  readonly people: ReadonlyMap<string, Language>;
  readonly channels: ReadonlyMap<string, Language>;
  readonly inUse: ReadonlySet<Language>;
}
