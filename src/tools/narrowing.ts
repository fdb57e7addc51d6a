import type { ConfigPath } from '../core/value/config-path.ts';
import { canonicalJson, isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { gather } from './gather.ts';

/** Keywords that let no further value in. A `default` is checked against the schema like any value. */
const FREE = new Set(['title', 'description', 'examples', 'default', 'options']);

function isNarrower(keyword: string, given: Json, own: Json | undefined): boolean {
  if (keyword === 'optional') return given === false || own === true;
  if (own === undefined || FREE.has(keyword) || canonicalJson(given) === canonicalJson(own)) return true;
  if (keyword === 'enum')
    return Array.isArray(given) && Array.isArray(own) && given.every((choice) => own.includes(choice));
  if (typeof given !== 'number' || typeof own !== 'number') return false;
  if (/^(max|exclusiveMax)/.test(keyword)) return given < own;
  return /^(min|exclusiveMin)/.test(keyword) && given > own;
}

function narrowed(own: JsonObject, given: Json | undefined, configPath: ConfigPath): JsonObject {
  if (!isJsonObject(given))
    configPath.fail('Give the keywords to add to this input, such as { enum: [a, b] }.');
  for (const [keyword, value = null] of Object.entries(given)) {
    if (isNarrower(keyword, value, own[keyword])) continue;
    configPath
      .at(keyword)
      .fail(
        `A ready tool's input can only be narrowed, and its \`${keyword}\` is ${canonicalJson(own[keyword] ?? false)}. Stay within that, or add a check under \`require\`.`,
      );
  }
  return { ...own, ...given };
}

/** A ready tool's inputs with a config's keywords added. Whatever they take, the ready tool takes as well. */
export function narrowedInputs(own: JsonObject, given: JsonObject, configPath: ConfigPath): JsonObject {
  const changed = gather(
    Object.entries(given).map(([name, keywords]) => () => {
      const schema = Object.hasOwn(own, name) ? own[name] : undefined;
      const at: ConfigPath = configPath.at(name);
      if (!isJsonObject(schema))
        at.fail(
          `This ready tool has no input \`${name}\`. ${suggestion(name, Object.keys(own), 'Remove it.')}`,
        );
      return [name, narrowed(schema, keywords, at)] as const;
    }),
  );
  return { ...own, ...Object.fromEntries(changed) };
}
