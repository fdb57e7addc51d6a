import type { Path } from '../core/expression/references.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { isJsonObject, type Json } from '../core/value/json.ts';

const EVERYTHING = '*';

/** Cuts the value down to these paths: it keeps what lies at or below them, and drops the rest. */
export function cut(value: Json | undefined, paths: readonly Path[]): Json | undefined {
  if (value === null || paths.some((path) => path.length === 0 || path[0] === EVERYTHING)) return value;
  if (Array.isArray(value)) return value.map((item) => cut(item, paths) ?? null);
  // Text where fields were expected is not one of the fields that may be seen.
  if (!isJsonObject(value)) return undefined;
  const keys = new Set(paths.map(([key = '']) => key).filter((key) => Object.hasOwn(value, key)));
  const under = (key: string): Path[] =>
    paths.filter(([first]) => first === key).map((path) => path.slice(1));
  return Object.fromEntries(
    [...keys]
      .map((key) => [key, cut(value[key], under(key))] as const)
      .filter(([, field]) => field !== undefined),
  );
}

/** All that these fields let through lies at or below these paths of `current`. */
export function exposedPaths(fields: readonly string[]): Path[] {
  return fields.map((field) => ['current', ...field.split('.').filter((name) => name !== EVERYTHING)]);
}

/** Keeps the named fields alone. A dotted path goes through lists: `items.name` is the name of every item. */
export function compileExpose(fields: readonly string[], configPath: ConfigPath): (current: Json) => Json {
  const paths = fields.map((field, index) => {
    if (/[[\]]|^\.|\.\.|\.$|\*./.test(field)) {
      configPath
        .at(index)
        .fail('Join field names with dots and nothing else, also through a list: items.name.');
    }
    return field.split('.');
  });
  return (current) => cut(current, paths) ?? null;
}
