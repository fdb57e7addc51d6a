import { z } from 'zod';
import type { ConfigPath } from '../core/value/config-path.ts';
import { digestOfText } from '../core/value/digest.ts';
import { SECOND } from '../core/value/duration.ts';
import { isJsonObject, type JsonObject } from '../core/value/json.ts';
import { nearest, suggestion } from '../core/value/nearest.ts';
import type { Adapter } from '../tools/adapter.ts';
import { duration } from '../tools/duration-schema.ts';
import { type Modules, namesModule } from '../tools/extension/modules.ts';
import { adapterOf } from '../tools/extension/target.ts';
import type { NamedTarget } from '../tools/tool.ts';
import type { ConnectorTargets } from './connectors/index.ts';
import { optional, rate, text, wholeNumber } from './fields.ts';
import type { DeclaredEntries, MistakeList } from './mistake-list.ts';

/** By the name that a target gives as its `adapter`. Only those that a target names are loaded. */
export type Adapters = Readonly<Record<string, () => Promise<Adapter>>>;

const DEFAULT_TIMEOUT_MS = 10 * SECOND;
const DEFAULT_CONCURRENCY = 64;
/** In operations at once. Each holds a socket, and a process commonly may open about ten times this many. */
const MOST_CONCURRENCY = 4096;

const spacing = rate(
  'A rate is a number of operations per second, minute or hour. Write it as 5/s, 100/m or 500/h.',
  // Rounded up, so that the limit is never exceeded.
).transform(({ most, periodMs }) => Math.ceil(periodMs / most));

export const generic = z.looseObject({
  adapter: text,
  timeout: optional(duration),
  concurrency: optional(wholeNumber(1, MOST_CONCURRENCY)),
  rateLimit: optional(spacing),
});
const GENERIC_KEYS = Object.keys(generic.shape);

/** What a target's `adapter` or `connector` can name. */
export interface TargetSources {
  readonly adapters: Adapters;
  readonly modules: Modules;
  readonly connectors: ConnectorTargets;
  /** The folder from which a target's paths start. */
  readonly folderOf: (target: string) => string;
}

export async function openTargets(
  entries: ReadonlyMap<string, unknown>,
  { adapters, modules, connectors, folderOf }: TargetSources,
  mistakeList: MistakeList,
): Promise<DeclaredEntries<NamedTarget>> {
  const named = new Set(
    [...entries].map(
      ([name, entry]) => (isJsonObject(entry) && entry.adapter) || connectors.get(name)?.adapter,
    ),
  );
  const loaded = new Map<string, Adapter>();
  for (const [kind, load] of Object.entries(adapters)) if (named.has(kind)) loaded.set(kind, await load());

  const open = (name: string, entry: unknown, configPath: ConfigPath): NamedTarget => {
    const { adapter: kind, timeout, concurrency, rateLimit, ...rest } = configPath.parse(generic, entry);
    const adapter =
      (namesModule(kind) ? adapterOf(modules.adapter(kind, configPath.at('adapter'))) : loaded.get(kind)) ??
      configPath
        .at('adapter')
        .fail(
          `There is no adapter \`${kind}\`. ${suggestion(kind, Object.keys(adapters), 'Choose another.')}`,
        );
    const timeoutMs = timeout ?? DEFAULT_TIMEOUT_MS;
    const connection = adapter.open(withoutSlips(rest as JsonObject, configPath, mistakeList), {
      configPath,
      timeoutMs,
      folder: folderOf(name),
    });
    return {
      name,
      addressDigest: digestOfText(connection.address),
      timeoutMs,
      concurrency: concurrency ?? DEFAULT_CONCURRENCY,
      spacingMs: rateLimit,
      connection,
    };
  };

  return mistakeList.each('targets', entries, (name, entry, configPath) => {
    if (!connectors.has(name)) return open(name, entry, configPath);
    const connector = connectors.get(name);
    if (!connector) return undefined;
    // A stand-in has an adapter of its own, and takes only the connector's tools.
    const { target, secrets } =
      isJsonObject(entry) && 'adapter' in entry ? { target: entry, secrets: [] } : connector.withSecrets();
    const opened = connector.tracing(() => open(name, target, configPath));
    return { ...opened, connection: connector.around(opened.connection, secrets) };
  });
}

/**
 * A target's settings without any misspelt generic key, which is reported here. The adapter would refuse it too, but
 * does not know which key was meant.
 */
function withoutSlips(settings: JsonObject, configPath: ConfigPath, mistakeList: MistakeList): JsonObject {
  return Object.fromEntries(
    Object.entries(settings).filter(([key]) => {
      const meant = nearest(key, GENERIC_KEYS);
      if (meant !== undefined)
        mistakeList.add(configPath.at(key), `There is no key \`${key}\` here. Did you mean \`${meant}\`?`);
      return meant === undefined;
    }),
  );
}
