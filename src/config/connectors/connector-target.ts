import { ConfigMistakes, ConfigPath, type KeyPath, type Mistake } from '../../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../../core/value/json.ts';
import { nearest } from '../../core/value/nearest.ts';
import type { Target } from '../../tools/adapter.ts';
import { FROM_CONNECTOR } from '../../tools/version.ts';
import type { Connector } from './connector.ts';
import { compileDoctorReads } from './doctor-reads.ts';
import { filledTarget, filledTool, settingsNamedIn } from './fill.ts';
import { type Setting, type SettingValues, settingValues } from './settings.ts';

/** The first key of a path into a connector's file. The second is the file. */
export const IN_CONNECTOR = '(connector)';

const LIST = new Intl.ListFormat('en');

/** A target of the config that names a connector. Its methods throw ConfigMistakes. */
export class ConnectorTarget {
  readonly tools: Readonly<Record<string, JsonObject>>;
  /** The keys that the config gives for the adapter. They replace the connector's. */
  readonly #overrides: JsonObject;
  /** The settings that are no secret. The others may lie in files, and are read only for a target that is opened. */
  readonly #values: SettingValues;
  readonly #inFile: ConfigPath;

  constructor(
    private readonly connector: Connector,
    private readonly entry: JsonObject,
    private readonly folder: string,
    private readonly configPath: ConfigPath,
  ) {
    const names = Object.keys(connector.settings);
    this.#inFile = new ConfigPath([IN_CONNECTOR, connector.document.file]);
    this.#overrides = Object.fromEntries(
      Object.entries(entry).filter(([key]) => key !== 'connector' && !names.includes(key)),
    );
    if ('adapter' in entry) configPath.at('adapter').fail('A connector brings its adapter. Remove this.');
    const lacking = names.filter((name) => !(name in entry));
    for (const key of Object.keys(this.#overrides)) {
      const meant = key in connector.target ? undefined : nearest(key, lacking);
      if (meant) configPath.at(key).fail(`There is no setting \`${key}\`. Did you mean \`${meant}\`?`);
    }
    this.#values = settingValues(this.#settings(false), entry, folder, configPath);
    this.tools = Object.fromEntries(
      Object.entries(connector.tools).map(([name, tool]) => [
        name,
        { ...filledTool(tool, this.#values, this.#inFile.at('tools', name)), [FROM_CONNECTOR]: true },
      ]),
    );
  }

  get adapter(): string {
    return this.connector.target.adapter as string;
  }

  /** The target as it would be written without a connector, but with no credential. */
  withoutSecrets(): JsonObject {
    const none = Object.fromEntries(this.#settings(true).map(([name]) => [name, null]));
    const { auth: _auth, ...target } = this.connector.target;
    return this.#filled(target, none);
  }

  /** The target as it would be written without a connector, and the values of its secret settings. */
  withSecrets(): { target: JsonObject; secrets: string[] } {
    const hasOwnAuth = 'auth' in this.#overrides;
    const settings = this.#settings(true).map(
      ([name, setting]) => [name, { ...setting, optional: setting.optional || hasOwnAuth }] as const,
    );
    const secrets = settingValues(settings, this.entry, this.folder, this.configPath);
    const { auth: _auth, ...target } = this.connector.target;
    const auth = hasOwnAuth ? undefined : this.#auth({ ...this.#values, ...secrets });
    return {
      target: this.#filled({ ...target, ...(auth && { auth }) }, secrets),
      secrets: Object.values(secrets).filter((value) => typeof value === 'string'),
    };
  }

  /** The adapter's target with the connector's tools, and its reads for `doctor`. */
  around(connection: Target, secrets: readonly string[]): Target {
    const target: Target = {
      ...connection,
      readyTools: { ...connection.readyTools, ...this.tools },
      secrets: () => [...connection.secrets(), ...secrets],
    };
    const at = this.#inFile.at('doctor');
    const reads = this.connector.doctor.map((read, index) => filledTool(read, this.#values, at.at(index)));
    return reads.length === 0 ? target : { ...target, probe: compileDoctorReads(reads, target, at) };
  }

  /** Runs a step on the written-out target, and moves its mistakes to the setting or the file that they come from. */
  tracing<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof ConfigMistakes)) throw error;
      throw new ConfigMistakes(error.mistakes.map((mistake) => this.#traced(mistake)));
    }
  }

  /** Where a part of one of its tools is written. */
  pathInTool(tool: string, path: KeyPath): KeyPath {
    return this.#inFile.at('tools', tool, ...path).path;
  }

  #traced({ path, message }: Mistake): Mistake {
    const within = path.slice(this.configPath.path.length);
    const [key = ''] = within;
    if (key in this.#overrides) return { path, message };
    const writtenIn = (value: Json | undefined, keys: KeyPath): Json | undefined => {
      const [first, ...rest] = keys;
      if (Array.isArray(value)) return value.map((each) => writtenIn(each, keys) ?? null);
      return first !== undefined && isJsonObject(value) ? writtenIn(value[first], rest) : value;
    };
    const setting = settingsNamedIn(writtenIn(this.connector.target, within)).find(
      (name) => name in this.entry,
    );
    return {
      path: (setting ? this.configPath.at(setting) : this.#inFile.at('target', ...within)).path,
      message,
    };
  }

  #settings(areSecret: boolean): [string, Setting][] {
    return Object.entries(this.connector.settings).filter(([, { secret }]) => secret === areSecret);
  }

  #filled(target: JsonObject, secrets: SettingValues): JsonObject {
    const own = filledTarget(target, { ...this.#values, ...secrets }, this.#inFile.at('target'));
    const { headers } = this.#overrides;
    const both = isJsonObject(own.headers) &&
      isJsonObject(headers) && { headers: { ...own.headers, ...headers } };
    return { ...own, ...this.#overrides, ...both };
  }

  /** The first way of signing in whose settings are all given. Nothing, if that is an empty one. */
  #auth(values: SettingValues): JsonObject | undefined {
    const ways = [this.connector.target.auth ?? {}].flat();
    const isGiven = (name: string): boolean => values[name] !== null;
    // Half a login is a mistake, and must not pass for none.
    const isBegun = settingsNamedIn(ways).some((name) => name in this.entry && isGiven(name));
    const possible = ways.filter((way) => !isBegun || settingsNamedIn(way).length > 0);
    const chosen = possible.find((way) => settingsNamedIn(way).every(isGiven));
    if (chosen === undefined) {
      const wanted = possible.map((way) =>
        LIST.format(settingsNamedIn(way).flatMap((name) => (isGiven(name) ? [] : `\`${name}\``))),
      );
      this.configPath.fail(`This target has no credentials. Add ${wanted.join(', or else ')}.`);
    }
    if (!isJsonObject(chosen))
      return this.#inFile.at('target', 'auth').fail('`auth` is a block, or a list of blocks to choose from.');
    return Object.keys(chosen).length > 0 ? chosen : undefined;
  }
}
