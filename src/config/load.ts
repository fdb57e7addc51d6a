import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { ConfigPath } from '../core/value/config-path.ts';
import { newToken } from '../core/value/id.ts';
import { isJsonObject, type JsonObject } from '../core/value/json.ts';
import { wallClock } from '../core/value/local-time.ts';
import { createPolicy } from '../policy/engine.ts';
import { Modules } from '../tools/extension/modules.ts';
import type { Tool } from '../tools/tool.ts';
import { AbsentSecrets } from './absent-secrets.ts';
import { auditSettings, pruneSettings, retentionSettings } from './audit.ts';
import { personalAgentsEntry, personalAgentSettings, readCallers } from './callers.ts';
import { ConfigFiles } from './config-files.ts';
import type { Config } from './config.ts';
import { readConnectorTargets, tracedToConnector } from './connectors/index.ts';
import { checkConsole, consoleSettings, type ConsoleSettings } from './console.ts';
import { digestOfConfig } from './digest.ts';
import { ConfigDirectory, readLanguages } from './directory.ts';
import { readFreezes } from './freezes.ts';
import { readHistory } from './history.ts';
import { checkInputOptions } from './input-options.ts';
import { type DeclaredEntries, MistakeList, validEntries } from './mistake-list.ts';
import { modelSettings } from './model.ts';
import { readPlans } from './plans.ts';
import { type PlatformConfig, platformSchemas } from './platforms.ts';
import { RuleReader } from './rules.ts';
import { credentialsOf, toolsWithSecrets } from './secrets.ts';
import * as settings from './settings.ts';
import { checkStrayTemplates } from './stray-templates.ts';
import { type Adapters, openTargets } from './targets.ts';
import { compileTools } from './tools.ts';
import { readTopics } from './topics.ts';
import type { EnvironmentVariables } from './variables.ts';

export { ConfigError } from './error.ts';

const ROOT = new ConfigPath();
const entries = z.record(z.string(), z.unknown());

export interface LoadOptions {
  readonly env: EnvironmentVariables;
  readonly adapters: Adapters;
  readonly platforms: readonly PlatformConfig[];
  /** Sections that the caller has no use for, so that their variables need not be set. */
  readonly ignored?: readonly string[];
  /** Other settings for a target that the caller will not reach, so that its variables need not be set. */
  readonly standIn?: (target: string, settings: JsonObject) => JsonObject | undefined;
  /** Passes over credentials that are not at hand. The config is then fit only to be described. */
  readonly withoutSecrets?: {
    /** Settings for a target that cannot be opened without its credentials, and the adapters for those. */
    readonly standInFor: (settings: JsonObject) => JsonObject;
    readonly adapters: Adapters;
    readonly onUnset: (variables: readonly string[]) => void;
  };
  /** Stands where the file has no `console` section. */
  readonly defaultConsole?: ConsoleSettings;
}

/** Reads, checks and compiles a config. It connects to nothing. A ConfigError lists every mistake. */
export async function loadConfig(
  file: string,
  { env, adapters, platforms: known, ignored = [], standIn, withoutSecrets, defaultConsole }: LoadOptions,
): Promise<Config> {
  const files = await ConfigFiles.open(file, env);
  await files.readIncluded();
  const { root, documents } = files;
  for (const key of ignored) for (const document of documents) document.drop(key);
  const ofConnectors = new MistakeList();
  const connectors = await readConnectorTargets(files, ofConnectors);
  /** A target's settings as its adapter takes them. Nothing, if they have a mistake. */
  const writtenOut = (name: string, entry: unknown): JsonObject | undefined => {
    if (!connectors.has(name)) return isJsonObject(entry) ? entry : undefined;
    return ofConnectors.attempt(() => connectors.get(name)?.withoutSecrets());
  };
  for (const [name, entry] of standIn && isJsonObject(root.targets) ? Object.entries(root.targets) : []) {
    const own = writtenOut(name, entry);
    const other = own && standIn?.(name, own);
    if (other) files.replace('targets', name, other);
  }
  // A command that leaves out the server takes no calls, so it needs no caller's token.
  for (const [name, entry] of ignored.includes('server') && isJsonObject(root.callers)
    ? Object.entries(root.callers)
    : [])
    if (isJsonObject(entry) && 'token' in entry)
      files.replace('callers', name, { ...entry, token: newToken() });
  const absent =
    withoutSecrets &&
    new AbsentSecrets(files, ['targets', 'model', 'console', 'callers', ...known.map(({ name }) => name)]);
  const mistakeList = new MistakeList((path) => absent?.explains(path) ?? false);
  const section = <T>(key: string, schema: z.ZodType<T>, ifAbsent?: unknown): T | undefined => {
    const value = root[key] ?? ifAbsent;
    return value === undefined ? undefined : mistakeList.attempt(() => ROOT.at(key).parse(schema, value));
  };
  const named = (key: string): Map<string, unknown> => new Map(Object.entries(section(key, entries) ?? {}));

  const platformKeys = Object.keys(platformSchemas(known)).map((key) => [key, z.unknown().optional()]);
  const outline = mistakeList.attempt(() =>
    ROOT.parse(
      z.strictObject({ ...settings.outline.shape, ...(Object.fromEntries(platformKeys) as object) }),
      root,
    ),
  );
  const [people, channels, targetEntries, toolEntries] = [
    named('people'),
    named('channels'),
    named('targets'),
    named('tools'),
  ];
  const ruleEntries = section('policy', z.array(z.unknown())) ?? [];
  const freezeEntries = section('freezes', z.array(z.unknown())) ?? [];
  const [groups, historyEntries] = [named('groups'), named('history')];
  const topicEntries = named('businessRules');
  const planEntries = named('plans');
  const callerEntries = named('callers');
  // With a whole section misspelt or misshapen, every reference into it would be reported as well.
  if (mistakeList.mistakes.some(({ path }) => path[0] !== 'format' && path[0] !== 'tenant')) {
    files.assertSound(mistakeList.mistakes, []);
  }

  for (const mistake of ofConnectors.mistakes) mistakeList.add(mistake, mistake.message);

  const server = section('server', settings.server, {});
  const model = section('model', modelSettings);
  const platforms = new Map(
    known.flatMap((platform) => {
      const own = platform.section && section(platform.name, platform.section.schema);
      return own === undefined ? [] : [[platform, own] as const];
    }),
  );
  const site = root.console ? section('console', consoleSettings) : defaultConsole;
  const reconciliation = section('reconciliation', settings.reconciliation);
  const timeZone = section('timeZone', settings.timeZone) ?? 'UTC';
  const language = section('language', settings.language) ?? 'en';
  const requestLimit = section('requestLimit', settings.requestLimit) ?? settings.DEFAULT_REQUEST_LIMIT;
  const directory = new ConfigDirectory({ people, channels, groups }, known, mistakeList);
  const folder = dirname(resolve(file));
  const callers = readCallers(callerEntries, folder, directory, mistakeList);
  const agentsEntry = section('personalAgents', personalAgentsEntry);
  const personalAgents = agentsEntry && personalAgentSettings(agentsEntry, site, directory);
  if (agentsEntry && !site && !root.console && !ignored.includes('console'))
    mistakeList.add(
      ROOT.at('personalAgents'),
      'People sign in and make tokens in the console, which is off. Add a `console` section with `url` and `signIn`.',
    );
  const audit = section('audit', auditSettings(folder), {});
  const retention = section('retention', retentionSettings, {});
  const prune = root.prune ? section('prune', pruneSettings(folder)) : undefined;
  if (audit?.channel) directory.checkChannel(audit.channel, ROOT.at('audit', 'channel'));
  const references = [...targetEntries.values(), ...toolEntries.values()]
    .filter(isJsonObject)
    .map(({ adapter, code }) => adapter ?? code);
  const modules = await Modules.load(references, folder);
  const folderOf = (target: string): string => files.folderOf('targets', target);
  const sources = { adapters, modules, connectors, folderOf };
  const declaredTargets = new Map(await openTargets(targetEntries, sources, mistakeList));
  if (withoutSecrets && absent) {
    const standIns = [...targetEntries].flatMap(([name, entry]): [string, JsonObject][] => {
      const own = !declaredTargets.get(name) && absent.areNeededBy(name) && writtenOut(name, entry);
      return own ? [[name, withoutSecrets.standInFor(own)]] : [];
    });
    // A stand-in that fails leaves its tools unchecked, so none of its mistakes is passed over.
    const own = new MistakeList();
    for (const [name, target] of await openTargets(
      new Map(standIns),
      { ...sources, adapters: withoutSecrets.adapters },
      own,
    ))
      declaredTargets.set(name, target);
    mistakeList.mistakes.push(...own.mistakes);
    withoutSecrets.onUnset(absent.variables);
  }
  const targets = validEntries(declaredTargets);
  const secrets = credentialsOf(
    { model, platforms, console: site, targets, callers },
    env.COUNTERSIGN_KEY,
    env.COUNTERSIGN_SECOND_KEY,
    env.COUNTERSIGN_RETIRED_KEY,
  );

  try {
    const leaking = toolsWithSecrets(
      root,
      documents.flatMap(({ variables }) => variables),
      secrets,
      mistakeList,
    );
    const tools = await compileTools(toolEntries, declaredTargets, leaking, modules, mistakeList);
    const sound = mistakeList.mistakes.length;
    const history = readHistory(historyEntries, tools, mistakeList);
    // Every rule that names a broken entry would be reported as well.
    const readable = mistakeList.mistakes.length === sound ? ruleEntries : [];
    const { rules } = new RuleReader(readable, tools, history, directory, mistakeList);
    const freezes = readFreezes(
      freezeEntries,
      { tools, plans: planEntries, targets: declaredTargets },
      mistakeList,
    );
    const topics = readTopics(topicEntries, tools, directory, mistakeList);
    const plans = readPlans(planEntries, tools, declaredTargets, leaking, mistakeList);
    checkInputOptions(tools, plans, mistakeList);
    if (site || !(root.console || ignored.includes('console')))
      checkConsole(site, ruleEntries, rules, directory, mistakeList);
    if (reconciliation) {
      directory.checkChannel(reconciliation.channel, ROOT.at('reconciliation', 'channel'));
      directory.checkGroups(reconciliation.resolvers, ROOT.at('reconciliation', 'resolvers'));
    } else if (!root.reconciliation) checkNothingWrites(tools, mistakeList);

    checkStrayTemplates(root, mistakeList);
    files.assertSound(
      mistakeList.mistakes.map((mistake) => tracedToConnector(mistake, root, connectors)),
      secrets,
    );
    if (!outline || !server || !audit || !retention)
      throw new Error('A required section failed its check, yet no mistake was noted.');
    const config = {
      file,
      tenant: outline.tenant,
      server,
      model,
      platforms,
      console: site,
      channels: validEntries(directory.channels),
      people: directory.people,
      groups: validEntries(directory.groups),
      admitsUnlisted: directory.admitsUnlisted,
      callers,
      personalAgents,
      timeZone,
      languages: readLanguages(language, { people, channels }),
      clock: wallClock(timeZone),
      requestLimit,
      history,
      freezes,
      topics,
      reconciliation,
      audit,
      retention,
      prune,
      targets,
      tools: validEntries(tools),
      plans,
      policy: createPolicy(rules),
    };
    return { ...config, digest: digestOfConfig(config) };
  } catch (error) {
    await closeTargets({ targets });
    throw error;
  }
}

/** The tenant's name alone, for commands that only read the database and so need no credentials set. */
export function readTenant(file: string, env: EnvironmentVariables): Promise<string> {
  return readAlone(file, env, 'tenant', settings.outline.shape.tenant);
}

export function readModel(file: string, env: EnvironmentVariables): Promise<Config['model']> {
  return readAlone(file, env, 'model', modelSettings.optional());
}

async function readAlone<T>(
  file: string,
  env: EnvironmentVariables,
  key: string,
  schema: z.ZodType<T>,
): Promise<T> {
  const { main: document, root } = await ConfigFiles.open(file, env);
  const mistakeList = new MistakeList();
  const value = mistakeList.attempt(() => ROOT.at(key).parse(schema, root[key]));
  const flaws = document.flaws.filter(({ path }) => path[0] === key);
  document.assertSound(mistakeList.mistakes, [], flaws);
  return value as T;
}

export async function closeTargets({ targets }: Pick<Config, 'targets'>): Promise<void> {
  await Promise.all([...targets.values()].map(({ connection }) => connection.close()));
}

function checkNothingWrites(tools: DeclaredEntries<Tool>, mistakeList: MistakeList): void {
  const writer = [...tools.values()].find((tool) => tool?.kind === 'write');
  if (!writer) return;
  mistakeList.add(
    ROOT.at('tools', writer.name),
    `\`${writer.name}\` writes, and nobody would be told when its outcome is unknown. Add a section \`reconciliation: { channel: CHANNEL, resolvers: [GROUP] }\`.`,
  );
}
