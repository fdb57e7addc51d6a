import { digestOf } from '../core/value/digest.ts';
import { canonicalJson } from '../core/value/json.ts';
import type { Config } from './config.ts';
import { decisiveParts } from './digest.ts';

/** One entry of a config, as digests. */
interface Entry {
  /** What may allow more or less when it changes. */
  readonly rest: string;
  /** Each of these allows something. */
  readonly grants?: readonly string[];
  /** Each of these forbids something. */
  readonly limits?: readonly string[];
}

/** Enough to compare two configs when only one of them is at hand. The keys are such as `tools.refund_order`. */
export type ConfigOutline = Readonly<Record<string, Entry>>;

export interface ConfigDifferences {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

/** 96 bits, which keeps the outline of a large config small. */
const DIGEST_CHARACTERS = 24;

const short = (value: unknown): string => digestOf([value]).slice(0, DIGEST_CHARACTERS);

function entries<Value>(
  section: string,
  values: Readonly<Record<string, Value>>,
  entryOf: (value: Value) => Entry = (value) => ({ rest: short(value) }),
): [string, Entry][] {
  return Object.entries(values).map(([name, value]) => [`${section}.${name}`, entryOf(value)]);
}

export function outlineOf(config: Config): ConfigOutline {
  const {
    people,
    groups,
    channels,
    topics,
    targets,
    plans,
    tools,
    freezes,
    callers = {},
    ...others
  } = decisiveParts(config);
  const conditions = [
    Object.values(tools).flatMap(({ rules }) =>
      rules.map(({ when, except, people: named }) => [when, except, named]),
    ),
    [...config.tools.values()].map(({ definition }) => definition),
    freezes.map(({ when }) => when),
    others.history,
  ];
  // Where a condition looks at somebody's groups, being in one may forbid as well as allow.
  const groupsMayLimit = /\bgroups\b/.test(canonicalJson(conditions));
  const membership = (rest: unknown, of: readonly unknown[]): Entry => ({
    rest: short(rest),
    grants: of.map(short),
    limits: groupsMayLimit ? of.map(short) : [],
  });
  return Object.fromEntries([
    ...entries('people', people, ({ groups: own, ...person }) => membership(person, own)),
    ...entries('groups', groups, (ids) => membership(null, [ids])),
    ...entries('callers', callers),
    ...entries('channels', channels),
    ...entries('businessRules', topics),
    ...entries('targets', targets),
    ...entries('plans', plans),
    ...entries('tools', tools, ({ version }) => ({ rest: short(version) })),
    ...entries('policy', tools, ({ rules }) => ({
      rest: short(rules.filter(({ kind }) => kind === 'approval')),
      grants: rules.filter(({ kind }) => kind === 'allow').map(short),
      limits: rules.filter(({ kind }) => kind === 'deny').map(short),
    })),
    ['freezes', { rest: '', limits: freezes.map(short) }],
    ...Object.entries(others).map(([name, value]): [string, Entry] => [name, { rest: short(value) }]),
  ]);
}

export function differences(before: ConfigOutline, after: ConfigOutline): ConfigDifferences {
  const onlyIn = (one: ConfigOutline, other: ConfigOutline): string[] =>
    Object.keys(one).filter((name) => !other[name] && !name.startsWith('policy.'));
  return {
    added: onlyIn(after, before),
    changed: Object.entries(after).flatMap(([name, entry]) =>
      before[name] && canonicalJson(before[name]) !== canonicalJson(entry) ? name : [],
    ),
    removed: onlyIn(before, after),
  };
}

/** The entries through which `mine` may allow something that `theirs` does not. When in doubt, an entry is among them. */
export function mayAllowMore(mine: ConfigOutline, theirs: ConfigOutline): string[] {
  const within = (some: readonly string[] = [], all: readonly string[] = []): boolean =>
    some.every((one) => all.includes(one));
  return Object.keys({ ...mine, ...theirs }).filter((name) => {
    const [own, other] = [mine[name], theirs[name]];
    // Without the tool, nothing is allowed that its rules would deny.
    if (!own) return !name.startsWith('policy.') && !within(other?.limits);
    return own.rest !== other?.rest || !within(own.grants, other.grants) || !within(other.limits, own.limits);
  });
}
