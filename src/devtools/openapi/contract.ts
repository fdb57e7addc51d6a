import type { Json, JsonObject } from '../../core/value/json.ts';
import { visibleLine } from '../../core/value/visible-text.ts';
import { CannotImport, type Description, fieldsIn, itemsIn, textIn } from './description.ts';
import type { Endpoint } from './endpoints.ts';
import { flat, propertiesOf, type Property, unlessUnfit } from './schema.ts';

export const FORM = 'application/x-www-form-urlencoded';
const JSON_TYPE = 'application/json';
const PLACES = ['path', 'query', 'header', 'cookie', 'body', 'formData'];
/** The most usable first. */
const SENDABLE = [
  /^application\/json\b/i,
  /\/merge-patch\+json\b/i,
  /\+json\b/i,
  /^\*\/\*$/,
  /urlencoded\b/i,
  /^text\/plain\b/i,
];

export interface EndpointParameter extends Property {
  readonly place: string;
  /** How a list is written: its name repeated, or joined by this text. Undefined for any other way. */
  readonly list: 'repeated' | ',' | undefined;
}

export interface EndpointBody {
  readonly mediaType: string;
  readonly required: boolean;
  readonly schema: JsonObject;
  /** The form fields whose lists are written `name[]`. */
  readonly bracketed: readonly string[];
}

/**
 * The parameter, if it says where in the request it goes. Guessing would put a value where the target does not look
 * for it.
 */
function withKnownPlace(parameter: JsonObject): JsonObject {
  const stated = textIn(parameter.in)?.trim().toLowerCase();
  const place = PLACES.find((name) => name.toLowerCase() === stated);
  if (place && textIn(parameter.name)) return { ...parameter, in: place };
  const name = visibleLine(textIn(parameter.name) ?? '(no name)');
  throw new CannotImport(
    `The parameter ${name} needs a \`name\`, and an \`in\` that is one of ${PLACES.join(', ')}. Correct the description.`,
  );
}

function declaredParameters(description: Description, { parameters }: Endpoint): JsonObject[] {
  const all = parameters.map((parameter) => withKnownPlace(description.follow(parameter)));
  return [...new Map(all.map((each) => [`${textIn(each.in)} ${textIn(each.name)}`, each])).values()];
}

function listStyle(
  { collectionFormat = 'csv', style = 'form', explode = true }: JsonObject,
  isSwagger: boolean,
): EndpointParameter['list'] {
  if (isSwagger)
    return collectionFormat === 'multi' ? 'repeated' : collectionFormat === 'csv' ? ',' : undefined;
  if (style !== 'form') return undefined;
  return explode ? 'repeated' : ',';
}

/** Those in the path, the query, headers and cookies, alike for both versions. */
export function parametersOf(description: Description, endpoint: Endpoint): EndpointParameter[] {
  return declaredParameters(description, endpoint)
    .filter((parameter) => parameter.in !== 'body' && parameter.in !== 'formData')
    .map((parameter) => {
      const schema = description.isSwagger ? parameter : fieldsIn(parameter.schema);
      return {
        name: textIn(parameter.name) ?? '',
        place: textIn(parameter.in) ?? '',
        required: parameter.required === true,
        schema: {
          example: parameter.example,
          ...schema,
          description: parameter.description ?? schema.description,
        },
        list: listStyle(parameter, description.isSwagger),
      };
    });
}

/** Swagger 2 tells of the body among the parameters. */
function swaggerRequestBody(description: Description, endpoint: Endpoint): JsonObject {
  const parameters = declaredParameters(description, endpoint);
  const stated = itemsIn(endpoint.declared.consumes ?? description.root.consumes).flatMap(
    (type) => textIn(type) ?? [],
  );
  const as = (types: readonly string[], schema: Json | undefined): JsonObject =>
    Object.fromEntries(types.map((type) => [type, { schema }]));
  const whole = parameters.find((parameter) => parameter.in === 'body');
  if (whole)
    return { required: whole.required, content: as(stated.length > 0 ? stated : [JSON_TYPE], whole.schema) };

  const fields = parameters.filter((parameter) => parameter.in === 'formData');
  if (fields.length === 0) return {};
  const required = fields.filter((field) => field.required).map(({ name }) => name ?? '');
  const properties = Object.fromEntries(fields.map((field) => [textIn(field.name), field]));
  const multipart = stated.filter((type) => type.startsWith('multipart/'));
  const types = multipart.length > 0 && !stated.includes(FORM) ? multipart : [FORM];
  return { required: required.length > 0, content: as(types, { type: 'object', properties, required }) };
}

export function bodyOf(description: Description, endpoint: Endpoint): EndpointBody | undefined {
  const { content, required } = description.isSwagger
    ? swaggerRequestBody(description, endpoint)
    : description.follow(endpoint.declared.requestBody);
  const types = Object.keys(fieldsIn(content));
  if (types.length === 0) return undefined;
  const [chosen] = SENDABLE.flatMap((pattern) => types.filter((type) => pattern.test(type)));
  if (chosen === undefined)
    throw new CannotImport(
      `Its body is ${visibleLine(types.join(' or '))}, and a tool sends JSON, a form or text.`,
    );
  const { schema, encoding } = fieldsIn(fieldsIn(content)[chosen]);
  return {
    mediaType: /urlencoded/i.test(chosen)
      ? FORM
      : /^(\*|application\/json\b)/i.test(chosen)
        ? JSON_TYPE
        : chosen,
    required: required === true,
    schema: flat(description, schema),
    bracketed: Object.entries(fieldsIn(encoding)).flatMap(([name, way]) =>
      fieldsIn(way).style === 'deepObject' ? [name] : [],
    ),
  };
}

export interface EndpointResponse {
  readonly format: 'json' | 'text' | 'other';
  /** Whether it has no content, and only its status tells something. */
  readonly isEmpty?: boolean;
  /** Empty where the description gives none. */
  readonly schema: JsonObject;
}

/** What it answers on success. */
export function answerOf(description: Description, { declared }: Endpoint): EndpointResponse {
  const responses = fieldsIn(declared.responses);
  const status = Object.keys(responses).find((code) => code.startsWith('2')) ?? 'default';
  if (status === '204') return { format: 'json', schema: {}, isEmpty: true };
  const response = unlessUnfit(() => description.follow(responses[status])) ?? {};
  const content = fieldsIn(response.content);
  const types = description.isSwagger
    ? itemsIn(declared.produces ?? description.root.produces).map(textIn)
    : Object.keys(content);
  const json = types.find((type) => /json\b|^\*\/\*$/i.test(type ?? ''));
  const schema =
    unlessUnfit(() => flat(description, response.schema ?? fieldsIn(content[json ?? '']).schema)) ?? {};
  if (schema.type === 'file' || schema.format === 'binary') return { format: 'other', schema: {} };
  if (json !== undefined || types.length === 0) return { format: 'json', schema };
  return { format: types.some((type) => /^text\/|xml\b/i.test(type ?? '')) ? 'text' : 'other', schema: {} };
}

/** The fields of a record by name, each with its schema flattened. One that cannot be read is left out. */
export function fieldsOf(description: Description, record: JsonObject): Map<string, JsonObject> {
  return new Map(
    propertiesOf(record).flatMap(({ name, schema }) => {
      const field = unlessUnfit(() => flat(description, schema));
      return field && !field.writeOnly ? [[name, field] as const] : [];
    }),
  );
}
