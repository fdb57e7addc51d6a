import { z } from 'zod';
import { standInAdapters, standInFor } from '../../adapters/stand-ins.ts';
import type { Config } from '../config/config.ts';
import { name, text } from '../config/fields.ts';
import { moment } from '../config/freezes.ts';
import { loadConfig } from '../config/load.ts';
import { DIRECT } from '../core/operation/need.ts';
import { flagsOf, SOURCE_FLAGS } from '../core/sources/origin.ts';
import { callerKeyIn } from '../core/value/caller.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import { wallClock } from '../core/value/local-time.ts';
import { suggestion } from '../core/value/nearest.ts';
import {
  EVERYONE,
  NOWHERE,
  type Person,
  type Place,
  type PlatformName,
  PLATFORMS,
} from '../core/value/person.ts';
import { offlineAssessor, type Situation } from '../gateway/index.ts';
import { listedCaller, startersOf } from '../identity/callers.ts';
import { withGroups } from '../identity/groups.ts';
import { BUILT_IN, CHAT_SECTIONS } from '../runtime/built-in.ts';
import type { Tool } from '../tools/tool.ts';

export const NOT_FOR_REHEARSALS = [...CHAT_SECTIONS, 'model', 'server', 'console'];

/** The config with no need of any token, but for those of the targets that are to be read. */
export function loadPolicy(file: string, reached: readonly string[] = []): Promise<Config> {
  return loadConfig(file, {
    env: process.env,
    ...BUILT_IN,
    adapters: standInAdapters,
    ignored: NOT_FOR_REHEARSALS,
    standIn: (target, settings) => (reached.includes(target) ? undefined : standInFor(settings)),
  });
}

export const fields = z.custom<JsonObject>(
  isJsonObject,
  'This must be a block of names, each with its value.',
);
const SOURCES_FIX = `Name one or more of: ${SOURCE_FLAGS.join(', ')}.`;
const amount = z.union([z.number(), z.bigint()], 'This must be a number.');

/** The keys of a test case, and the options of `policy explain`. */
export const circumstanceKeys = {
  groups: z.array(name).optional(),
  manager: text.optional(),
  claims: z.record(z.string(), z.coerce.string()).optional(),
  current: z.custom<Json>().optional(),
  related: fields.optional(),
  channel: text.optional(),
  plan: text.optional(),
  platform: z.enum(PLATFORMS).optional(),
  time: moment('00:00').optional(),
  sources: z
    .preprocess(
      (value) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value),
      z.array(z.enum(SOURCE_FLAGS, SOURCES_FIX), SOURCES_FIX),
    )
    .optional(),
  history: z
    .record(
      z.string(),
      z.strictObject({
        total: amount.optional(),
        count: z.int().optional(),
        people: z.array(text).optional(),
      }),
    )
    .optional(),
};
type Given = z.output<z.ZodObject<typeof circumstanceKeys>>;

/** The name as the config spells it. */
function spelled(
  typed: string,
  known: Iterable<string>,
  what: string,
  site: ConfigPath,
  fix: string,
): string {
  const names = [...known];
  return (
    names.find((each) => each === typed) ??
    names.find((each) => each.toLowerCase() === typed.toLowerCase()) ??
    site.fail(`There is no ${what} \`${typed}\`. ${suggestion(typed, names, fix)}`)
  );
}

export function toolCalled({ tools }: Config, typed: string, site: ConfigPath): Tool {
  return tools.get(spelled(typed, tools.keys(), 'tool', site, 'Add it to the config.')) as Tool;
}

/** The person or, for `caller:NAME`, the listed caller that an argument names. */
export async function requesterCalled(
  config: Config,
  typed: string,
  given: Given,
  site: ConfigPath,
): Promise<Person> {
  const typedKey = callerKeyIn(typed);
  if (typedKey === undefined) return personCalled(config, typed, given.groups, site);
  const key = spelled(typedKey, config.callers.keys(), 'caller', site.at('as'), 'Add it under `callers`.');
  const pins = Object.entries(config.callers.get(key)?.oidc?.pins ?? {});
  const claims = {
    ...Object.fromEntries(pins.map(([claim, [first = '']]) => [claim, first])),
    ...given.claims,
  };
  const lookup = offlineAssessor(config);
  const found = await listedCaller(lookup, { key, claims, startedBy: await startersOf(lookup, key, claims) });
  return typeof found === 'string'
    ? site.at('claims').fail(`With these claims, a token would not be let in as \`${key}\`.`)
    : found;
}

/**
 * The person that an argument names. No directory is asked, so `groups` stands for what one would say, and makes up a
 * person whom the config lacks.
 */
function personCalled(config: Config, typed: string, groups: Given['groups'], site: ConfigPath): Person {
  const { people } = config;
  const declared = new Set([
    EVERYONE,
    ...config.groups.keys(),
    ...[...people.values()].flatMap((one) => one.groups),
  ]);
  const more = (groups ?? []).map((group, at) =>
    spelled(group, declared, 'group', site.at('groups', at), 'Add it to the config.'),
  );
  const listed = [...people.values()].find(({ id, email }) =>
    [id, email].some((own) => own?.toLowerCase() === typed.toLowerCase()),
  );
  const person = people.get(typed) ?? listed;
  if (!person && !groups) {
    const fix = suggestion(typed, people.keys(), 'Name somebody in `people`.');
    site
      .at('as')
      .fail(`There is no person \`${typed}\`. ${fix} For one who is not listed, give their groups too.`);
  }
  const own = person ?? {
    id: typed,
    name: typed,
    email: typed.includes('@') ? typed : null,
    groups: [],
    accounts: {},
  };
  return withGroups({ ...own, groups: [...own.groups, ...more] }, []);
}

function placeOf({ channels }: Config, { channel, platform }: Given, site: ConfigPath): Place {
  const usual = platform ?? 'slack';
  if (channel === undefined) return { platform: usual, channel: '' };
  const key = spelled(
    channel.replace(/^#/, ''),
    [...channels.keys(), DIRECT],
    'channel',
    site,
    'Leave it out for any other.',
  );
  if (key === DIRECT) return { platform: usual, channel: '', direct: true };
  const ids = channels.get(key) ?? {};
  const on = platform ?? (Object.keys(ids)[0] as PlatformName | undefined) ?? usual;
  return {
    platform: on,
    channel: ids[on] ?? site.fail(`\`${key}\` has no \`${on}\` id. Name another channel or platform.`),
  };
}

export function situationOf(
  config: Config,
  request: Pick<Situation, 'person' | 'tool' | 'input'>,
  given: Given,
  site: ConfigPath,
): Situation {
  const tallies = config.history.get(request.tool.name)?.map((tally) => tally.name) ?? [];
  const history = Object.entries(given.history ?? {}).map(([key, value]) => [
    spelled(
      key,
      tallies,
      `history for ${request.tool.name} called`,
      site.at('history', key),
      'Leave it out.',
    ),
    value,
  ]);
  return {
    ...request,
    person: {
      ...request.person,
      manager: given.manager ?? request.person.manager ?? null,
      attributes: request.person.attributes ?? {},
    },
    current: given.current,
    related: given.related,
    place: request.person.caller ? NOWHERE : placeOf(config, given, site.at('channel')),
    plan: given.plan && spelled(given.plan, config.plans.keys(), 'plan', site.at('plan'), 'Leave it out.'),
    // It is the company's time already, and only needs its weekday.
    time: given.time === undefined ? undefined : wallClock('UTC')(Date.parse(`${given.time}Z`)),
    history: Object.fromEntries(history),
    sources: { ...flagsOf(), ...Object.fromEntries((given.sources ?? []).map((flag) => [flag, true])) },
  };
}
