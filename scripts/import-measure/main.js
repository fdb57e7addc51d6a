// Measures how many imported updates and deletes have a working `verify`, as docs/reference/http.md defines it.
// Usage, after a build: node scripts/import-measure/main.js [--causes] DESCRIPTION.json...
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { http } from '../../dist/adapters/http/index.js';
import { ConfigPath } from '../../dist/src/core/value/config-path.js';
import { Description } from '../../dist/src/devtools/openapi/description.js';
import { endpointsOf } from '../../dist/src/devtools/openapi/endpoints.js';
import { importTools } from '../../dist/src/devtools/openapi/import.js';
import { compileTool } from '../../dist/src/tools/compile.js';
import { sampleOfPattern } from '../../dist/src/tools/pattern-words.js';
import { exampleOf } from '../../dist/src/tools/schema-rules.js';
import { patched, recordsOf } from './record.js';
import { isRecord, plain, schemasOf } from './schemas.js';

const shapeOf = (path) => path.replaceAll(/\{[^}]*\}/g, '{}').replace(/\/$/, '');
const endsInKey = (path) => /\}(\.json)?\/?$/.test(path);

let answer;
const server = createServer((request, response) => {
  void text(request).then((raw) => {
    const [status, body] = answer(request, raw);
    return response.writeHead(status, { etag: '"1"' }).end(body === undefined ? '' : JSON.stringify(body));
  });
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const connection = http.open(
  { baseUrl: `http://127.0.0.1:${server.address().port}` },
  { configPath: new ConfigPath(), timeoutMs: 60_000, folder: '.' },
);
const targets = new Map([['api', { name: 'api', timeoutMs: 60_000, connection }]]);

function formFields(encoded) {
  const fields = {};
  for (const [name, value] of new URLSearchParams(encoded)) {
    const keys = name.replace(/\[\]$/, '').replaceAll(']', '').split('[');
    const holder = keys
      .slice(0, -1)
      .reduce((node, key, at) => (node[key] ??= /^\d+$/.test(keys[at + 1]) ? [] : {}), fields);
    holder[keys.at(-1)] = value;
  }
  return fields;
}

/** A new value for a schema. Of records below `levels`, it fills in the required fields and one plain one. */
function newValue(schemas, declared, levels, depth = 0) {
  const schema = schemas.merged(declared);
  const { type, pattern, format, minimum = 0, maximum = Infinity } = schema;
  if (schema.enum) return schema.enum.findLast((choice) => choice !== null && choice !== '');
  if (type === 'boolean') return true;
  if (type === 'integer' || type === 'number') return Math.min(maximum, Math.max(minimum + 1, 7));
  if (type === 'array')
    return Array.from({ length: depth > 6 ? 0 : schema.minItems || 1 }, () =>
      newValue(schemas, schema.items, levels, depth + 1),
    );
  if (type !== 'object') {
    const example =
      (pattern ?? format) &&
      exampleOf(
        { type: 'string', pattern, format: format === 'date-time' || levels > 0 ? format : undefined },
        pattern && sampleOfPattern(pattern),
      );
    if (format === 'date-time') return '2030-01-02T03:04:05Z';
    return example || 'new'.padEnd(schema.minLength ?? 0, 'w').slice(0, schema.maxLength);
  }
  if (!schema.properties)
    return {
      key:
        isRecord(schema.additionalProperties) && depth < 6
          ? newValue(schemas, schema.additionalProperties, 0, depth + 1)
          : 'new',
    };
  const writable = Object.entries(depth > 6 ? {} : schema.properties).filter(
    ([, field]) => !schemas.merged(field).readOnly,
  );
  const one = writable.find(([, field]) => !/object|array/.test(schemas.merged(field).type)) ?? writable[0];
  return Object.fromEntries(
    writable
      .filter((entry) => levels > 0 || entry === one || schema.required.includes(entry[0]))
      .map(([name, field]) => [name, newValue(schemas, field, levels - 1, depth + 1)]),
  );
}

/** The schema that a body has for the field of this name, at the top or in an envelope. */
function fieldCalled(schemas, schema, name, level = 0) {
  const fields = Object.entries(schema.properties ?? {});
  const own = fields.find(([key]) => plain(key) === plain(name.replace(/_\d$/, '')))?.[1];
  if (own || level > 1) return own;
  return fields
    .map(([, field]) => fieldCalled(schemas, schemas.merged(field), name, level + 1))
    .find(Boolean);
}

/** Why the tool does not work, or nothing. `counts` receives how many of the body's fields it can send. */
async function faultOf(tool, schemas, { method, path, item, operation, readItem }, counts) {
  const read = schemas.answerOf(readItem.get);
  const body = schemas.bodyOf(item, operation);
  const old = read.isEmpty ? undefined : read.schema.type ? schemas.oldValue(read.schema) : { id: 1 };
  const steps = body.type === 'array' ? schemas.merged(body.items).properties : undefined;
  const isPatch =
    Boolean(steps?.op && steps.path) ||
    Object.keys(schemas.follow(operation.requestBody).content ?? {}).join() === 'application/json-patch+json';
  const step = {
    op: 'replace',
    path: `/${Object.keys(old ?? {}).findLast((key) => old[key] === 'old') ?? 'name'}`,
    value: 'new',
  };

  const everything = {};
  for (const { name, schema, optional } of tool.inputs) {
    const isJsonText = JSON.stringify(tool.definition.write).includes(`json(input.${name})`);
    const described = () =>
      newValue(schemas, fieldCalled(schemas, body.properties ? body : read.schema, name) ?? body, 0);
    const value = isJsonText
      ? JSON.stringify(isPatch ? [step] : described())
      : isPatch && schema.type === 'array'
        ? [step]
        : newValue(schemas, schema, 9);
    const isRefused = JSON.stringify(tool.validate({ [name]: value }).problems ?? '').includes(`\`${name}`);
    if (!(optional && isRefused)) everything[name] = value;
  }
  const { input } = tool.validate(everything);
  if (!input) return 'no valid input was found';

  const lacks = (parameters, { url, headers }) =>
    parameters.some(
      ({ name, required, in: place }) =>
        required &&
        (place === 'query'
          ? !new URL(url, 'http://x').searchParams.has(name)
          : place === 'header' &&
            !/auth|token|key|content-(type|length)/i.test(name) &&
            !headers[name.toLowerCase()]),
    );
  let state;
  let sent;
  answer = (request, raw) => {
    if (request.method === 'GET') {
      if (lacks(schemas.parametersOf(readItem, readItem.get), request)) return [400, {}];
      return state === null ? [404, {}] : state === undefined ? [204] : [200, read.isJson ? state : 'text'];
    }
    const given = /urlencoded/.test(request.headers['content-type'])
      ? formFields(raw)
      : /^[[{"\dtf]/.test(raw)
        ? JSON.parse(raw)
        : raw || undefined;
    const needed = body.required.filter(
      (name) => body.properties?.[name] && !schemas.merged(body.properties[name]).readOnly,
    );
    if (
      lacks(schemas.parametersOf(item, operation), request) ||
      needed.some((name) => given?.[name] === undefined)
    )
      return [400, {}];
    sent = given ?? formFields(request.url.split('?')[1]);
    return [200, {}];
  };
  async function sendWith(given) {
    const facts = await tool.read({ input: given });
    if (facts.failure) return 'the record cannot be read';
    const scope = { input: given, operation: { id: 'op_1' }, ...facts };
    if (tool.failedCheck(scope) !== undefined) return 'it refuses the request';
    const { write } = tool.render(scope);
    const before = await tool.verify.before(scope);
    const outcome =
      write &&
      (await tool.send(
        JSON.parse(JSON.stringify(write).replaceAll('{"slot":"version"}', '"1"')),
        'key',
        scope,
      ));
    if (outcome?.kind !== 'accepted') return 'its write is not valid';
    return async (after) => {
      state = after;
      return (await tool.verify.look({ ...scope, result: {} }, before)).kind;
    };
  }

  const takesNothing =
    !body.type && !schemas.parametersOf(item, operation).some((each) => each.in === 'query' && each.required);
  const listName =
    endsInKey(path) || old?.id !== undefined
      ? undefined
      : Object.keys(isRecord(old) ? old : {}).find((key) => isRecord(old[key]?.[0]));
  const isList =
    !endsInKey(path) &&
    (Array.isArray(old) ||
      (listName !== undefined &&
        Object.values(old).filter(isRecord).length < 3 &&
        Object.keys(old).length < 10));
  const adds = method === 'PUT' && !isList && (takesNothing || read.isEmpty);
  const { updated } = recordsOf(schemas);
  let before = adds ? null : old;
  let applied;
  if (method === 'DELETE' && isList) {
    // The list has one item that the request names, if it names any, and another that stays.
    const items = Array.isArray(old) ? old : old[listName];
    const itemSchema = schemas.merged(
      (Array.isArray(old) ? read.schema : schemas.merged(read.schema.properties[listName])).items,
    );
    const given = Object.entries(input).filter(([name]) => !path.includes(`{${name}}`));
    const naming = Object.fromEntries(
      given.map(([name, value]) =>
        Array.isArray(value) ? [name.replace(/s$/, ''), value[0]] : [name, value],
      ),
    );
    const listOf = (list) =>
      Array.isArray(old)
        ? list
        : {
            ...Object.fromEntries(
              Object.entries(old)
                .filter(([, value]) => Array.isArray(value))
                .map(([key]) => [key, []]),
            ),
            [listName]: list,
          };
    const named = isRecord(items[0])
      ? updated(items[0], itemSchema, naming)
      : (Object.values(naming).at(-1) ?? items[0]);
    [before, applied] =
      given.length === 0 ? [listOf(items), listOf([])] : [listOf([named, ...items]), listOf(items)];
  }

  state = before;
  const look = await sendWith(input);
  if (typeof look === 'string') return look;
  const after = (fields) => (isPatch ? patched(old, fields) : updated(old, read.schema, fields));
  if (method === 'DELETE') applied ??= null;
  else applied = adds ? old : after(sent);
  if (isDeepStrictEqual(applied, before)) return 'the GET does not show the write';
  if ((await look(applied)) !== 'seen') return 'false although the write was applied';
  if ((await look(before)).startsWith('seen')) return 'TRUE although the write was ignored';
  if (method === 'DELETE' || adds || !isRecord(sent)) return undefined;

  const whole = sent;
  for (const name of Object.keys(whole)) {
    const { [name]: _ignored, ...others } = whole;
    const partly = after(others);
    if (!isDeepStrictEqual(partly, applied) && (await look(partly)).startsWith('seen'))
      return `TRUE although one field was ignored: ${name}`;
  }
  const writable = Object.entries(body.properties ?? {})
    .filter(([, field]) => !schemas.merged(field).readOnly)
    .map(([name]) => name);
  counts.fields += writable.length;
  counts.sent += writable.filter((name) => name in whole).length;
  if (method !== 'PUT') return undefined;

  // A PUT replaces the record, so a request for one field must not leave out the plain ones that the record has.
  const optional = tool.inputs.filter((each) => each.optional).map(({ name }) => name);
  for (const one of optional) {
    state = old;
    const given = Object.entries(input).filter(([name]) => name === one || !optional.includes(name));
    if (typeof (await sendWith(Object.fromEntries(given))) === 'string') continue;
    const lost = writable.find(
      (name) =>
        typeof old?.[name] !== 'object' &&
        old?.[name] !== undefined &&
        !(name in sent) &&
        !/secret|password|token|key/i.test(name),
    );
    return lost && `it clears a field: ${lost}`;
  }
  return undefined;
}

const files = process.argv.slice(2).filter((word) => word !== '--causes');
const total = {
  name: 'all',
  counted: 0,
  working: 0,
  keyed: 0,
  keyedWorking: 0,
  wronglyTrue: 0,
  fields: 0,
  sent: 0,
  writes: 0,
  finished: 0,
};
const rows = [];
for (const file of files) {
  const root = JSON.parse(readFileSync(file, 'utf8'));
  const schemas = schemasOf(root);
  const description = await Description.read(file);
  const endpoints = endpointsOf(description);
  const row = { ...Object.fromEntries(Object.keys(total).map((key) => [key, 0])), name: basename(file) };
  const reads = new Map(
    Object.entries(root.paths)
      .filter(([, item]) => schemas.follow(item).get)
      .map(([path, item]) => [shapeOf(path), schemas.follow(item)]),
  );
  for (const { name, method, path } of endpoints.filter((each) =>
    /PUT|PATCH|POST|DELETE/.test(each.method),
  )) {
    const { yaml, tools, refused } = importTools(description, endpoints, {
      asked: [name],
      target: 'api',
      http,
    });
    const isFinished = tools[0]?.unfinished === false;
    row.writes += 1;
    row.finished += Number(isFinished);
    const item = schemas.follow(root.paths[path]);
    const operation = item[method.toLowerCase()];
    const readItem = reads.get(shapeOf(path));
    const words = `${operation.operationId} ${operation.summary} ${operation.description?.slice(0, 40)}`;
    if (!readItem || (method === 'POST' && !(endsInKey(path) && /update|edit|modif/i.test(words)))) continue;
    const tool = isFinished && compileTool(name, parse(yaml).tools[name], targets, new ConfigPath());
    const fault = tool
      ? await faultOf(tool, schemas, { method, path, item, operation, readItem }, row).catch(
          (error) => `error: ${error.message}`,
        )
      : (refused[0]?.cause ?? `unfinished: ${/because (.*?)\.\s/.exec(yaml.replaceAll(/\n *#/g, ''))?.[1]}`);
    row.counted += 1;
    row.keyed += Number(endsInKey(path));
    row.keyedWorking += Number(endsInKey(path) && fault === undefined);
    row.working += Number(fault === undefined);
    row.wronglyTrue += Number(fault?.startsWith('TRUE') ?? false);
    if (fault && process.argv.includes('--causes')) console.log(`${method} ${path}: ${fault}`);
  }
  rows.push(row);
  for (const key of Object.keys(total).slice(1)) total[key] += row[key];
}
console.table([...rows, total]);
await connection.close();
server.close();
