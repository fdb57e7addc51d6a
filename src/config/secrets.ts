import { ConfigPath, type KeyPath } from '../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import type { Config } from './config.ts';
import type { MistakeList } from './mistake-list.ts';
import type { Variable } from './variables.ts';

/** In characters. A shorter credential, such as `none`, also occurs by chance in ordinary text. */
export const SHORTEST_SECRET = 8;

const SECRET_VARIABLE = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|(?:API|PRIVATE|COUNTERSIGN)_?KEY)$/i;
/** The sections whose definitions go into the database. */
const STORED = ['tools', 'plans'];
const FIX =
  "A tool's definition is stored in the database, and its requests are shown to approvers. Move it to the target's `auth`.";

export function credentialsOf(
  {
    model,
    platforms,
    console: site,
    targets,
    callers,
  }: Pick<Config, 'model' | 'platforms' | 'console' | 'targets' | 'callers'>,
  ...keys: (string | undefined)[]
): string[] {
  return [
    model?.apiKey,
    ...[...platforms].flatMap(([{ section }, settings]) => section?.secrets(settings) ?? []),
    site?.signIn?.clientSecret,
    ...[...callers.values()].map(({ token }) => token),
    ...keys,
    ...[...targets.values()].flatMap(({ connection }) => connection.secrets()),
  ].filter((secret) => secret !== undefined);
}

/** The tools and plans that hold a credential, whether it was typed there or came from the environment. */
export function toolsWithSecrets(
  root: JsonObject,
  variables: readonly (Variable & { readonly path: KeyPath })[],
  secrets: readonly string[],
  mistakeList: MistakeList,
): Set<unknown> {
  const reported = new Map<string, KeyPath>();
  const note = (site: ConfigPath, cause: string): void => {
    if (!reported.has(site.path.join())) mistakeList.add(site, `${cause} ${FIX}`);
    reported.set(site.path.join(), site.path);
  };
  for (const { name, value, path } of variables) {
    if (
      !STORED.some((section) => section === path[0]) ||
      !(SECRET_VARIABLE.test(name) || secrets.includes(value))
    )
      continue;
    note(new ConfigPath(path), `${name} holds a credential.`);
  }
  const telling = [...new Set(secrets)].filter((secret) => secret.length >= SHORTEST_SECRET);
  const search = (value: Json | undefined, site: ConfigPath): void => {
    if (Array.isArray(value)) value.forEach((item, at) => search(item, site.at(at)));
    else if (isJsonObject(value)) for (const [key, item] of Object.entries(value)) search(item, site.at(key));
    else if (telling.some((secret) => typeof value === 'string' && value.includes(secret))) {
      note(site, "This contains one of the config's credentials.");
    }
  };
  for (const section of STORED) search(root[section], new ConfigPath([section]));
  return new Set([...reported.values()].map((path) => path[1]));
}
