import type { Json, JsonObject } from '../../core/value/json.ts';
import { answerOf, type EndpointResponse, fieldsOf, parametersOf } from './contract.ts';
import { type Description, fieldsIn, textIn } from './description.ts';
import type { Endpoint } from './endpoints.ts';
import { filledPath, type Inputs, placeholdersIn } from './inputs.ts';
import { unlessUnfit } from './schema.ts';
import { fieldAt, listIn, type Located, recordIn } from './shown.ts';
import { plainName, snakeCase } from './words.ts';

/** A GET that shows what a write did. */
export interface ReadBack extends EndpointResponse {
  readonly endpoint: Endpoint;
  /** It reads the write's own path, the record that the write adds below that, or the list above it. */
  readonly of: 'same' | 'created' | 'parent';
  /** Set where it answers with a list, and not with one record. */
  readonly list: Located | undefined;
}

const KEY_AT_END = /\}'?\)?(?:\.json)?\/?(?:#.*)?$/;

function shapeOf(path: string): string {
  return path.replaceAll(/'?\{[^{}]+\}'?/g, '{}').replace(/(?:\.json|\/)$/, '');
}

/** Whether the path names one record, and not a collection or an action. */
export function endsInKey(path: string): boolean {
  return KEY_AT_END.test(path);
}

/** By the shape of their paths, so that a description with thousands of writes is not searched for each. */
const readsByShape = new WeakMap<readonly Endpoint[], Map<string, Endpoint>>();

export function readBackOf(
  description: Description,
  endpoints: readonly Endpoint[],
  write: Endpoint,
): ReadBack | undefined {
  const reads =
    readsByShape.get(endpoints) ??
    new Map(endpoints.filter(({ method }) => method === 'GET').map((each) => [shapeOf(each.path), each]));
  readsByShape.set(endpoints, reads);
  const shape = shapeOf(write.path);
  const isKeyed = endsInKey(write.path);
  const places = [
    ['created', write.method === 'POST' && !isKeyed && `${shape}/{}`],
    ['same', shape],
    ['parent', write.method === 'DELETE' && isKeyed && shape.replace(/\/[^/]*$/, '')],
  ] as const;
  for (const [of, wanted] of places) {
    const endpoint = wanted ? (reads.get(wanted) ?? reads.get(wanted.replace(/#.*/, ''))) : undefined;
    if (!endpoint || endpoint.elsewhere) continue;
    const answer = answerOf(description, endpoint);
    const list = endsInKey(endpoint.path) ? undefined : listIn(description, answer.schema);
    if (of !== 'parent' || list) return { ...answer, endpoint, of, list };
  }
  return undefined;
}

/** Whether the description says that the path's last key is a name, and so changes with the record's name. */
export function isKeyedByName(description: Description, endpoint: Endpoint): boolean {
  const key = placeholdersIn(endpoint.path).at(-1) ?? '';
  const declared = unlessUnfit(() => parametersOf(description, endpoint))?.find(({ name }) => name === key);
  const words = `${snakeCase(key).replaceAll('_', ' ')} ${textIn(fieldsIn(declared?.schema).description) ?? ''}`;
  return /name\b/i.test(words) && !/\b(?:s?id|uuid|identifier)\b/i.test(words);
}

/** The field of a record that the last key of this endpoint's path stands for, such as `id` for `{order_id}`. */
export function keyFieldIn(
  description: Description,
  record: JsonObject,
  endpoint: Endpoint,
): string | undefined {
  const key = placeholdersIn(endpoint.path).at(-1) ?? '';
  const [ending] = /(?:uuid|id|number|name|key|slug|index)$/i.exec(key) ?? [];
  const guesses = [
    key,
    snakeCase(key).split('_').at(-1) ?? '',
    ...(isKeyedByName(description, endpoint)
      ? ['name', 'login']
      : ending
        ? [ending.replace(/index/i, 'number')]
        : ['id', 'name']),
  ];
  const fields = [...fieldsOf(description, record).keys()];
  const [named] = guesses.flatMap((guess) => fields.filter((name) => plainName(name) === plainName(guess)));
  return named ?? (key === 'name' ? fields.findLast((name) => snakeCase(name).endsWith('_name')) : undefined);
}

/** The expression for the new record's key in the reply to a write, if that has one. */
export function createdKey(
  description: Description,
  write: Endpoint,
  { endpoint }: ReadBack,
): string | undefined {
  const names = ['id', ...placeholdersIn(endpoint.path).slice(-1)];
  const { path, schema } = recordIn(description, answerOf(description, write).schema, names);
  const field = keyFieldIn(description, schema, endpoint);
  return field && fieldAt('result', [...path, field], '');
}

/** The read as a tool declares it. `keys` are the expressions for the placeholders of its path. */
export function readOf(
  description: Description,
  { endpoint, format }: ReadBack,
  inputs: Inputs,
  keys: readonly string[],
): Json {
  const { query, headers } = inputs.queryAndHeaders(parametersOf(description, endpoint));
  const request = `GET ${filledPath(endpoint.path, (_name, index) => keys[index] ?? 'result.TODO')}${query}`;
  const more = {
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(format !== 'json' && { format: 'text' }),
  };
  return Object.keys(more).length > 0 ? { request, ...more } : request;
}
