import { ConfigMistakes, ConfigPath } from '../../core/value/config-path.ts';
import type { Json, JsonObject } from '../../core/value/json.ts';
import { FORMATS, keywordsOf } from '../../tools/schema-keywords.ts';
import { shallowSchema } from '../../tools/schema-rules.ts';
import { CannotImport, type Description, fieldsIn, itemsIn, textIn } from './description.ts';
import { firstSentence, namesSecret } from './words.ts';

/** Schemas that one schema may be merged from. Real ones have a few; one that includes itself has no end. */
const MOST_PARTS = 1000;
/** A deeper record is taken as JSON text. The limit also ends the conversion of a recursive schema. */
const MOST_LEVELS = 4;
/** So is one with more fields at all its levels, whose schema would bury the tool and go to the model every time. */
const MOST_FIELDS = 40;
/** What an input's field may be called. */
const FIELD_NAME = /^(?!__proto__$)[A-Za-z_][\w-]{0,63}$/;
const AS_JSON = 'Written as JSON.';
/** Room for a large manifest. */
const JSON_CHARACTERS = 50_000;

const SCALARS: readonly unknown[] = ['string', 'integer', 'number', 'boolean'];
const TYPES = [...SCALARS, 'array', 'object', 'file'];
const LIMITS = [
  'minLength',
  'maxLength',
  'pattern',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minItems',
  'maxItems',
  'uniqueItems',
];

export interface Property {
  readonly name: string;
  readonly required: boolean;
  readonly schema: Json | undefined;
}

/** The input for a value that no input's schema can describe. The write parses it with `json()`. */
export function jsonText(about: string | undefined): JsonObject {
  const description = about ? `${AS_JSON} ${about}` : AS_JSON;
  return { type: 'string', maxLength: JSON_CHARACTERS, description };
}

export function isJsonText({ maxLength, description }: JsonObject): boolean {
  return maxLength === JSON_CHARACTERS && (textIn(description) ?? '').startsWith(AS_JSON);
}

export function isScalar({ type }: JsonObject): boolean {
  return SCALARS.includes(type);
}

/** What can be typed in a chat message without writing JSON. */
export function isSimple(schema: JsonObject): boolean {
  return isScalar(schema) || (schema.type === 'array' && isScalar(fieldsIn(schema.items)));
}

function typeOf({ type, properties, items, enum: choices, const: only }: JsonObject): Json | undefined {
  const implied = properties ? 'object' : items ? 'array' : typeof (only ?? itemsIn(choices)[0]);
  return (
    [type]
      .flat()
      .map((name) => textIn(name)?.trim().toLowerCase())
      .find((name) => TYPES.includes(name)) ?? (implied === 'undefined' ? undefined : implied)
  );
}

/** Whether an alternative describes a real value. One that allows only null or "" is there to clear the field. */
function describesValue(schema: JsonObject): boolean {
  return schema.type !== undefined && !(Array.isArray(schema.enum) && schema.enum.every((choice) => !choice));
}

/**
 * One schema that allows all the alternatives of the first one's type. `otherTypes` marks that there are more, as where
 * a field takes an id or a record.
 */
function unionOf(alternatives: readonly JsonObject[]): JsonObject {
  // Where a list stands beside a record, it is a shorthand or a listing.
  const first =
    (alternatives[0]?.type === 'array' && alternatives.find(({ properties }) => properties)) ||
    (alternatives[0] ?? {});
  const alike = alternatives.filter(({ type }) => type === first.type);
  const marked = alike.length < alternatives.length ? { otherTypes: true } : {};
  if (alike.length === 1) return { ...first, ...marked };
  const any = (schemas: readonly (Json | undefined)[]): Json => ({
    anyOf: schemas.filter((each) => each !== undefined),
  });
  const names = new Set(alike.flatMap(({ properties }) => Object.keys(fieldsIn(properties))));
  const choices = alike.map((each) => (each.const === undefined ? itemsIn(each.enum) : [each.const]));
  const forms = (name: string): Json[] =>
    alike.flatMap(({ properties }) => [fieldsIn(properties)[name]].filter((each) => each !== undefined));
  return {
    type: first.type,
    description: first.description,
    readOnly: alike.every(({ readOnly }) => readOnly),
    ...marked,
    ...(choices.every(({ length }) => length > 0) && { enum: [...new Set(choices.flat())] }),
    ...(first.type === 'array' && { items: any(alike.map(({ items }) => items)) }),
    ...(names.size > 0 && {
      properties: Object.fromEntries(
        [...names].map((name) => [name, forms(name).length > 1 ? any(forms(name)) : forms(name)[0]]),
      ),
      required: itemsIn(first.required).filter((name) =>
        alike.every(({ required }) => itemsIn(required).includes(name)),
      ),
    }),
  };
}

/** One level of a schema, with references followed, and with `allOf` and its alternatives merged. */
export function flat(
  description: Description,
  declared: Json | undefined,
  parts = { left: MOST_PARTS },
  choosingFor: readonly (Json | undefined)[] = [],
): JsonObject {
  if (--parts.left < 0) throw new CannotImport('Its schema includes itself, or is made of too many others.');
  const { allOf, oneOf, anyOf, ...own } = description.follow(declared);
  const members = itemsIn(allOf).map((member) => flat(description, member, parts, choosingFor));
  // An alternative often includes the schema that lists it.
  const options = choosingFor.includes(oneOf ?? anyOf) ? [] : itemsIn(oneOf ?? anyOf);
  const alternatives = options
    .map((option) => flat(description, option, parts, [...choosingFor, oneOf ?? anyOf]))
    .filter(describesValue);
  if (alternatives.length > 0) members.push(unionOf(alternatives));
  const merged: JsonObject = Object.assign({}, ...members, own);
  if (members.length > 0 && merged.properties) {
    merged.properties = Object.assign({}, ...[...members, own].map(({ properties }) => fieldsIn(properties)));
    merged.required = [...members, own].flatMap(({ required }) => itemsIn(required));
  }
  return { ...merged, type: typeOf(merged) };
}

export function propertiesOf({ properties, required }: JsonObject): Property[] {
  const needed = new Set(itemsIn(required));
  return Object.entries(fieldsIn(properties)).map(([name, schema]) => ({
    name,
    required: needed.has(name),
    schema,
  }));
}

/**
 * Does the work, or gives nothing if it meets something that cannot be imported. It is for parts that a tool can do
 * without.
 */
export function unlessUnfit<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof CannotImport) return undefined;
    throw error;
  }
}

/** The keywords that an input enforces for its type. The target still enforces any other. */
function limitsOf(schema: JsonObject): JsonObject {
  const { type, format, enum: choices, const: only } = schema;
  const stated: JsonObject = { ...schema, format: FORMATS.find((name) => name === format) };
  // Until OpenAPI 3.1 these were flags on the bound.
  if (stated.exclusiveMinimum === true)
    [stated.exclusiveMinimum, stated.minimum] = [stated.minimum, undefined];
  if (stated.exclusiveMaximum === true)
    [stated.exclusiveMaximum, stated.maximum] = [stated.maximum, undefined];
  const isSupported = (key: string): boolean => {
    try {
      return Boolean(keywordsOf({ type, [key]: stated[key] }, new ConfigPath()));
    } catch (error) {
      if (error instanceof ConfigMistakes) return false;
      throw error;
    }
  };
  const keys = ['format', ...LIMITS].filter((key) => stated[key] !== undefined && isSupported(key));
  const limits: JsonObject = Object.fromEntries([['type', type], ...keys.map((key) => [key, stated[key]])]);
  if (only === undefined && choices === undefined) return limits;
  const fits = shallowSchema(keywordsOf(limits, new ConfigPath()));
  const fitting = (only === undefined ? itemsIn(choices) : [only]).filter(
    (choice) => fits.safeParse(choice).success,
  );
  return fitting.length > 0 ? { type, enum: fitting } : limits;
}

/** How deep a conversion is, how many more fields it may take, and which read-only ones it has left out. */
interface Descent {
  readonly path: readonly string[];
  readonly level: number;
  readonly fields: { left: number };
  readonly readOnly: string[];
}

function recordInput(description: Description, schema: JsonObject, inner: Descent): JsonObject {
  const fields = propertiesOf(schema).flatMap(({ name, required, schema: declared }) => {
    const field = flat(description, declared);
    const path = [...inner.path, name];
    if (field.readOnly && !required) {
      inner.readOnly.push(path.join('.'));
      return [];
    }
    if (!FIELD_NAME.test(name)) throw new CannotImport('An input cannot have a field of this name.');
    const input = typedSchema(description, field, { ...inner, path });
    return [[name, required && !field.readOnly ? input : { ...input, optional: true }] as const];
  });
  if (fields.length === 0 || schema.additionalProperties)
    throw new CannotImport('It takes fields that are not listed, and an input takes no unknown ones.');
  return { type: 'object', properties: Object.fromEntries(fields) };
}

/** The whole schema as a tool's input. It throws where any writable part would be lost. */
function typedSchema(description: Description, schema: JsonObject, descent: Descent): JsonObject {
  const { level, fields } = descent;
  if (level > MOST_LEVELS || --fields.left < 0) throw new CannotImport('It is too large.');
  const inner = { ...descent, level: level + 1 };
  if (isScalar(schema)) return limitsOf(schema);
  if (schema.otherTypes) throw new CannotImport('It has several types.');
  if (schema.type === 'object') return recordInput(description, schema, inner);
  if (schema.type !== 'array') throw new CannotImport('It has no type.');
  return { ...limitsOf(schema), items: typedSchema(description, flat(description, schema.items), inner) };
}

/** The input for a schema: typed where all of it can be, and otherwise JSON text. `readOnly` names the fields left out. */
export function inputFor(
  description: Description,
  declared: Json | undefined,
): { input: JsonObject; readOnly: string[] } {
  const schema = flat(description, declared);
  if (schema.type === 'file' || schema.format === 'binary')
    throw new CannotImport('It is a file, which a tool cannot send.');
  const about = textIn(schema.description) && firstSentence(textIn(schema.description) ?? '');
  const descent: Descent = { path: [], level: 1, fields: { left: MOST_FIELDS }, readOnly: [] };
  const typed = unlessUnfit(() => typedSchema(description, schema, descent));
  if (!typed) return { input: jsonText(about), readOnly: [] };
  return { input: { ...typed, ...(about && { description: about }) }, readOnly: descent.readOnly };
}

/** Whether it, or a field up to two levels inside it, is a text with a name that commonly means a credential. */
export function holdsSecret(
  description: Description,
  { name, schema }: Omit<Property, 'required'>,
  levels: number = 2,
): boolean {
  const field = unlessUnfit(() => flat(description, schema)) ?? {};
  if (field.type === 'array' && levels > 0)
    return holdsSecret(description, { name, schema: field.items }, levels - 1);
  if (isScalar(field) || !field.properties)
    return namesSecret(name) && (field.type === 'string' || !isScalar(field));
  return levels > 0 && propertiesOf(field).some((inner) => holdsSecret(description, inner, levels - 1));
}

/**
 * The input for a schema of a plain value or a list of plain values, or else nothing. That is checked first, since
 * converting a record means converting all that it refers to.
 */
export function simpleInput(description: Description, declared: Json | undefined): JsonObject | undefined {
  return unlessUnfit(() => {
    const schema = flat(description, declared);
    const item = schema.type === 'array' ? flat(description, schema.items) : schema;
    return isScalar(item) ? inputFor(description, schema).input : undefined;
  });
}
