// Checks our requests and a fake's replies against the vendor's own description of its API, so that a fake cannot
// simply agree with us. The descriptions are read in place: call this only inside `describeWithShared`.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { sharedFile } from '../support/shared.ts';

const FILES = {
  github: 'github.json',
  okta: 'okta.json',
  jira: 'jira.json',
  google: 'google-directory.discovery.json',
};

/** One call as a server saw it. `url` is the path with its query. Bodies are parsed JSON, or undefined if empty. */
export interface Exchange {
  method: string;
  url: string;
  body?: unknown;
  reply?: { status: number; body?: unknown };
}

/**
 * How the calls differ from the vendor's description, as sentences; none if they agree. The descriptions are trimmed,
 * so a call that they lack is a difference unless `undescribed` matches its `METHOD /path`. They also list few errors,
 * so an error status that they lack passes.
 */
export function differencesFrom(
  vendor: keyof typeof FILES,
  exchanges: Exchange[],
  undescribed: RegExp[] = [],
) {
  const description = load(vendor);
  const checked = exchanges.filter(
    ({ method, url }) => !undescribed.some((call) => call.test(`${method} ${url.split('?')[0]}`)),
  );
  if (checked.length === 0) return ['no call was checked'];
  const found = checked.flatMap((exchange) =>
    differences(description, exchange).map(
      (difference) => `${exchange.method} ${exchange.url}: ${difference}`,
    ),
  );
  return [...new Set(found)];
}

const loaded = new Map<string, any>();

function load(vendor: keyof typeof FILES) {
  if (!loaded.has(vendor)) {
    const document = JSON.parse(readFileSync(sharedFile(`data/connectors/${FILES[vendor]}`), 'utf8'));
    loaded.set(vendor, document.discoveryVersion ? fromDiscovery(document) : document);
  }
  return loaded.get(vendor);
}

/** A Google discovery document as OpenAPI. Google refuses fields that it does not list, so its records are closed. */
function fromDiscovery(document) {
  const schemaOf = ({ $ref, type, properties, items, additionalProperties, enum: values, readOnly }: any) => {
    if ($ref) return { $ref: `#/components/schemas/${$ref}` };
    if (type === 'any') return {};
    if (type === 'array') return { type, readOnly, items: schemaOf(items) };
    if (type !== 'object') return { type, readOnly, enum: values };
    return {
      type,
      properties: mapValues(properties ?? {}, schemaOf),
      additionalProperties: additionalProperties ? schemaOf(additionalProperties) : false,
    };
  };
  const json = (schema) => ({ content: { 'application/json': { schema: schemaOf(schema) } } });
  const paths = {};
  for (const method of Object.values<any>(document.resources).flatMap(({ methods }) =>
    Object.values<any>(methods),
  )) {
    (paths[`/${method.path}`] ??= {})[method.httpMethod.toLowerCase()] = {
      parameters: Object.entries<any>({ ...document.parameters, ...method.parameters }).map(
        ([name, parameter]) => ({
          name,
          in: parameter.location,
          required: parameter.required,
          schema: schemaOf(parameter),
        }),
      ),
      requestBody: method.request && { required: true, ...json(method.request) },
      responses: method.response ? { 200: json(method.response) } : { 200: {}, 204: {} },
    };
  }
  return { paths, components: { schemas: mapValues(document.schemas, schemaOf) } };
}

function mapValues(record, change) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

function follow(description, node) {
  if (!node?.$ref) return node;
  const keys = node.$ref.split('/').slice(1);
  return follow(
    description,
    keys.reduce((parent, key) => parent[key], description),
  );
}

function differences(description, { method, url, body, reply }: Exchange): string[] {
  const { pathname, searchParams } = new URL(url, 'http://localhost');
  const route = Object.entries<any>(description.paths)
    .map(([template, item]) => ({
      item,
      operation: item[method.toLowerCase()],
      match: new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(pathname),
    }))
    .find(({ operation, match }) => operation && match);
  if (!route) return ['the description has no such call'];
  const { item, operation, match } = route;
  const found: string[] = [];

  const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((one) =>
    follow(description, one),
  );
  for (const name of new Set(searchParams.keys())) {
    if (!parameters.some((one) => one.in === 'query' && one.name === name))
      found.push(`no query parameter "${name}"`);
  }
  for (const { name, in: place, required, schema } of parameters.filter((one) =>
    ['path', 'query'].includes(one.in),
  )) {
    const texts = place === 'path' ? [decodeURIComponent(match!.groups![name])] : searchParams.getAll(name);
    if (texts.length === 0 && required) found.push(`the parameter "${name}" is missing`);
    for (const text of texts) {
      // An address holds only text, which may stand for a number, a boolean or a list.
      const readings = [
        text,
        text.split(','),
        ...(/^(-?\d+|true|false)$/.test(text) ? [JSON.parse(text)] : []),
      ];
      const misfits = readings.map((reading) => misfitsOf(description, schema, reading, name));
      if (misfits.every((some) => some.length > 0)) found.push(...misfits.at(readings.length > 2 ? -1 : 0)!);
    }
  }

  const requestBody = follow(description, operation.requestBody);
  const requestSchema = requestBody?.content?.['application/json']?.schema;
  if (body === undefined) {
    if (requestBody?.required) found.push('the body is missing');
  } else if (!requestSchema) found.push('the call takes no body');
  else
    found.push(
      ...misfitsOf(description, requestSchema, body, 'body'),
      ...unwritable(description, requestSchema, body),
    );

  if (!reply) return found;
  const response = follow(description, operation.responses[reply.status]);
  const replySchema = response?.content?.['application/json']?.schema;
  if (reply.status >= 400 && (!replySchema || reply.body === undefined)) return found;
  if (!response) found.push(`no reply has the status ${reply.status}`);
  else if (replySchema && reply.body !== undefined)
    found.push(...misfitsOf(description, replySchema, reply.body, 'reply'));
  else if (replySchema?.$ref || replySchema?.type) found.push('the reply has no body');
  else if (!replySchema && reply.body !== undefined) found.push(`a ${reply.status} has no body`);
  return found;
}

/** The fields of a body that the description does not list or marks read-only. Most schemas would let a typo pass. */
function unwritable(description, schema, body) {
  const { properties, additionalProperties } = follow(description, schema);
  if (!properties || typeof body !== 'object' || body === null) return [];
  return Object.keys(body).flatMap((field) => {
    if (properties[field]?.readOnly) return [`body/${field} is read-only`];
    return field in properties || additionalProperties !== undefined ? [] : [`body/${field} is not a field`];
  });
}

const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false, unicodeRegExp: false });
const validators = new WeakMap();

function misfitsOf(description, schema, value, name: string): string[] {
  if (!validators.has(schema)) {
    const components = { schemas: mapValues(description.components.schemas, asJsonSchema) };
    validators.set(schema, ajv.compile({ allOf: [asJsonSchema(schema)], components }));
  }
  const validate = validators.get(schema);
  if (validate(value)) return [];
  return validate.errors.map(({ instancePath, message, params }) =>
    `${name}${instancePath} ${message} ${params.additionalProperty ?? ''}`.trim(),
  );
}

/** OpenAPI 3.0's `nullable` also stands beside `enum` and `allOf`, where Ajv does not take it. */
function asJsonSchema(node) {
  if (Array.isArray(node)) return node.map(asJsonSchema);
  if (typeof node !== 'object' || node === null) return node;
  const { nullable, ...rest } = node;
  // With a `discriminator`, one field picks the schema, and the others need not rule themselves out.
  const { oneOf, discriminator } = rest;
  const picked = oneOf &&
    discriminator?.mapping && {
      anyOf: Object.entries(discriminator.mapping).map(([value, $ref]) => ({
        $ref,
        required: [discriminator.propertyName],
        properties: { [discriminator.propertyName]: { const: value } },
      })),
    };
  const schema = picked ?? mapValues(rest, asJsonSchema);
  return nullable === true ? { if: { type: 'null' }, else: schema } : schema;
}
