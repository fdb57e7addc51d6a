import { isJsonObject, type Json } from '../value/json.ts';
import { Site, type KeyPath } from '../value/site.ts';
import type { Findings } from './findings.ts';
import type { Variable } from './variables.ts';

/** In characters. A shorter credential, such as `none`, also occurs by chance in ordinary text. */
export const SHORTEST_SECRET = 8;

const SECRET_VARIABLE = /(?:^|_)(?:TOKEN|SECRET|PASSWORD|(?:API|PRIVATE|COUNTERSIGN)_?KEY)$/i;
const FIX =
  "A tool's definition is stored in the database, and its requests are shown to approvers. Move it to the target's `auth`.";

/** Finds a credential in the tools, whether it was typed there or came from the environment. */
export function checkToolsForSecrets(
  tools: Json | undefined,
  variables: readonly (Variable & { readonly path: KeyPath })[],
  secrets: readonly string[],
  findings: Findings,
): void {
  const reported = new Set<string>();
  for (const { name, value, path } of variables) {
    if (path[0] !== 'tools' || !(SECRET_VARIABLE.test(name) || secrets.includes(value))) continue;
    findings.add(new Site(path), `${name} holds a credential. ${FIX}`);
    reported.add(path.join());
  }
  const telling = [...new Set(secrets)].filter((secret) => secret.length >= SHORTEST_SECRET);
  const search = (value: Json | undefined, site: Site): void => {
    if (Array.isArray(value)) value.forEach((item, at) => search(item, site.at(at)));
    else if (isJsonObject(value)) for (const [key, item] of Object.entries(value)) search(item, site.at(key));
    else if (telling.some((secret) => String(value).includes(secret)) && !reported.has(site.path.join())) {
      findings.add(site, `This contains one of the config's credentials. ${FIX}`);
    }
  };
  search(tools, new Site(['tools']));
}
