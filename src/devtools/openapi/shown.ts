// Where a record that is read back shows the fields of a write, and how each is compared.
import type { JsonObject } from '../../core/value/json.ts';
import { fieldsOf } from './contract.ts';
import { type Description, fieldsIn } from './description.ts';
import { isPlainName } from './inputs.ts';
import { flat, isJsonText, isScalar, unlessUnfit } from './schema.ts';
import { namesSecret, plainName, snakeCase } from './words.ts';

/** An envelope has little beside the record, such as links and paging. */
const ENVELOPE_FIELDS = 6;
/** The fields by which a write names another record, the likeliest first. */
const NAMING = ['value', 'id', 'login', 'username', 'name', 'key', 'slug'];
/** A write sends the old value of these, and gives them a new one. */
const CHANGED_BY_WRITING =
  /^(?:etag|sha|revision|(?:lock|resource)_version|(?:last_)?(?:updated|modified)(?:_at|_on)?)$/;

export interface Shown {
  /** From the top of what is read. */
  readonly path: readonly string[];
  /** Set where a list of names is sent, and a list of records is shown. */
  readonly itemKey?: string | undefined;
  /** Set on a field that the write itself may change, such as a version. */
  readonly moves?: boolean | undefined;
  /** The input without the optional parts that the record lacks, and the names of those. */
  readonly input: JsonObject;
  readonly without: readonly string[];
}

/** A schema, and where it lies in what is read. */
export interface Located {
  readonly path: readonly string[];
  readonly schema: JsonObject;
}

export function itemOf(description: Description, schema: JsonObject): JsonObject {
  return schema.type === 'array' ? (unlessUnfit(() => flat(description, schema.items)) ?? {}) : schema;
}

/** Such as `after.?owner.?id`, which is empty and no error where a field is absent. */
export function fieldAt(record: string, path: readonly string[], mark: '?' | '' = '?'): string {
  const step = (name: string): string =>
    isPlainName(name) ? `.${mark}${name}` : `[${mark}${JSON.stringify(name)}]`;
  return record + path.map(step).join('');
}

/** The answer itself or the record in its envelope, whichever has more of these fields. */
export function recordIn(description: Description, answer: JsonObject, names: readonly string[]): Located {
  const within = ({ path, schema }: Located): Located[] => {
    const fields = fieldsOf(description, schema);
    const isEnvelope =
      path.length < 2 && fields.size <= ENVELOPE_FIELDS && !(path.length === 0 && fields.has('id'));
    const inner = [...(isEnvelope ? fields : [])].filter(([, field]) => field.properties);
    return [
      { path, schema },
      ...inner.flatMap(([name, field]) => within({ path: [...path, name], schema: field })),
    ];
  };
  const wanted = new Set(names.map(plainName));
  const score = ({ schema }: Located): number =>
    Object.keys(fieldsIn(schema.properties)).filter((name) => wanted.has(plainName(name))).length;
  return within({ path: [], schema: answer }).reduce((best, next) =>
    score(next) > score(best) ? next : best,
  );
}

/** The list that an answer consists of, bare or beside its paging. */
export function listIn(description: Description, answer: JsonObject): Located | undefined {
  if (answer.type === 'array') return { path: [], schema: answer };
  const fields = [...fieldsOf(description, answer)];
  const isPaging = ([name, { type }]: [string, JsonObject]): boolean =>
    type === 'array' ||
    /count|total|size|page|next|prev|link|meta|cursor|limit|offset|start|end|more|last|result|ur[il]|self|object|kind|version|query|success/i.test(
      name,
    );
  const [list, ...others] = fields.filter(
    ([name, { type }]) => type === 'array' && !/link|error/i.test(name),
  );
  return list && others.length === 0 && fields.every(isPaging)
    ? { path: [list[0]], schema: list[1] }
    : undefined;
}

function isSecret(name: string, { type }: JsonObject): boolean {
  return namesSecret(name) && type === 'string';
}

function isChangedByWriting(name: string, { type }: JsonObject): boolean {
  return CHANGED_BY_WRITING.test(snakeCase(name)) || (name === 'version' && type === 'integer');
}

/** The part of an input that a field of this schema shows. Nothing, if it lacks a required part. */
function shownPart(
  description: Description,
  input: JsonObject,
  field: JsonObject,
): Omit<Shown, 'path'> | undefined {
  const whole = { input, without: [] };
  if (field.type === undefined || isJsonText(input)) return whole;
  if (isScalar(input)) return isScalar(field) ? whole : undefined;
  if (field.type !== input.type) return undefined;
  if (input.type === 'array') {
    const item = shownPart(description, fieldsIn(input.items), itemOf(description, field));
    return item && { ...item, input: { ...input, items: item.input } };
  }
  if (!field.properties) return whole;
  const fields = fieldsOf(description, field);
  const properties: JsonObject = {};
  const without: string[] = [];
  for (const [name, declared] of Object.entries(fieldsIn(input.properties))) {
    const [inner, shown] = [fieldsIn(declared), fields.get(name)];
    const part =
      shown && !isSecret(name, inner) && !isChangedByWriting(name, inner)
        ? shownPart(description, inner, shown)
        : undefined;
    if (!part && !inner.optional) return undefined;
    if (part) properties[name] = part.input;
    without.push(...(part?.without.map((below) => `${name}.${below}`) ?? [name]));
  }
  return Object.keys(properties).length > 0 ? { input: { ...input, properties }, without } : undefined;
}

/** How the field at this place shows an input. Where an id or a name is sent, it may show the whole record. */
export function shownAt(
  description: Description,
  { path, schema }: Located,
  name: string,
  input: JsonObject,
): Shown | undefined {
  const part = shownPart(description, input, schema);
  if (part) return { path, ...part };
  const isList = input.type === 'array';
  const sent = isList ? fieldsIn(input.items) : input;
  if (!isScalar(sent) || isList !== (schema.type === 'array')) return undefined;
  const fields = fieldsOf(description, itemOf(description, schema));
  // `emails` names each item by its `email`, and `badge_slugs` by its `slug`.
  const ownWord = snakeCase(name).replace(/^.*_/, '').replace(/s$/, '');
  const key = [ownWord, ...NAMING].find((each) => fields.get(each)?.type === sent.type);
  if (key === undefined) return undefined;
  return { ...(isList ? { path, itemKey: key } : { path: [...path, key] }), input, without: [] };
}

/**
 * Finds a sent field in a record: by its name in any spelling, `owner_id` as `owner`, `new_name` as `name`, and
 * `value` as `data`.
 */
export function shownIn(
  description: Description,
  { path, schema }: Located,
  name: string,
  input: JsonObject,
): Shown | undefined {
  if (isSecret(name, input)) return undefined;
  const fields = [...fieldsOf(description, schema)];
  const words = snakeCase(name);
  const spellings = [
    name,
    words.replace(/_id(s?)$/, '$1'),
    words.replace(/^new_/, ''),
    words.replace(/^value$/, 'data'),
  ];
  const [found] = [
    ...fields.filter(([own]) => own === name),
    ...spellings.flatMap((spelling) => fields.filter(([own]) => plainName(own) === plainName(spelling))),
  ];
  if (!found) return undefined;
  const [own, field] = found;
  // Beside `owner_id`, a plain `owner` is more likely a name.
  const isOfId = plainName(own) !== plainName(name) && /_ids?$/.test(words);
  if (isOfId && isScalar(itemOf(description, field))) return undefined;
  const shown = shownAt(description, { path: [...path, own], schema: field }, name, input);
  return shown && { ...shown, moves: isChangedByWriting(name, input) };
}

/** The condition that `record` shows the value. Targets keep lists of plain values in an order of their own. */
export function comparison(record: string, { path, itemKey, input }: Shown, value: string): string {
  const isSet = input.type === 'array' && isScalar(fieldsIn(input.items));
  const sent = itemKey === undefined ? value : `${value}.map(item, {${JSON.stringify(itemKey)}: item})`;
  return `${isSet ? 'showsInAnyOrder' : 'shows'}(${fieldAt(record, path)}, ${sent})`;
}
