import { describe, expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import type { ReadTool } from '../../src/tools/tool.ts';
import { send, serve } from '../adapters/loopback.ts';
import { runCommand } from '../support/command.ts';
import { english } from '../support/english.ts';
import { imported, saved } from './importing.ts';
import { ANSWER, json, ORDER, record, shop, taking, text, toolOf } from './shop.ts';

describe('verify', () => {
  test('an update compares each field that was given, and offers none that it could not see', async () => {
    const patch = taking(record({ status: text, note: text, notify: { type: 'boolean' } }));
    const { tool, yaml } = await toolOf(shop({ '/orders/{id}': { patch } }), () => [
      200,
      { status: 'held', note: 'a' },
    ]);
    const look = async (input) => (await tool.verify.look({ input: { id: 7, ...input } })).kind;
    expect(await look({ status: 'held' })).toBe('seen');
    expect(await look({ status: 'held', note: 'b' })).toBe('not-seen');
    expect(tool.inputs.map(({ name }) => name)).toEqual(['id', 'status', 'note']);
    expect(yaml).toContain('left out: notify');
    expect(tool.failedCheck({ input: { id: 7 }, current: {} })).toMatch(/Say what is to be changed/);
  });

  test('a create is read at the id in its reply', async () => {
    const post = taking({ allOf: [ORDER, { required: ['id', 'status'] }] });
    const { tool, requests } = await toolOf(shop({ '/orders': { post } }), () => [200, { status: 'new' }]);
    expect(await tool.verify.look({ input: { status: 'new' }, result: { id: 9 } })).toMatchObject({
      kind: 'seen',
    });
    expect(requests).toMatchObject([{ url: '/v2/orders/9' }]);
    expect(tool.inputs.map(({ name, sensitive }) => name + (sensitive ? '!' : ''))).toEqual([
      'id',
      'status',
      'note',
      'api_token!',
      'parent!',
    ]);
  });

  test('a delete needs the record to be there first, and gone afterwards', async () => {
    const { tool } = await toolOf(shop({ '/orders/{id}': { delete: ANSWER } }), ({ url }) => [
      url.endsWith('1') ? 404 : 200,
      {},
    ]);
    expect(tool.failedCheck({ input: { id: 1 }, current: null })).toBe('It does not exist.');
    expect(await tool.verify.look({ input: { id: 1 } })).toMatchObject({ kind: 'seen' });
    expect(await tool.verify.look({ input: { id: 2 } })).toMatchObject({ kind: 'not-seen' });
  });

  test.each([
    ['an action', { '/orders/{id}/ship': { post: ANSWER } }, /no GET/],
    [
      'a POST to a record',
      { '/orders/{id}': { post: taking(record({ note: text })) } },
      /more than set fields/,
    ],
    [
      'a field that never shows',
      { '/orders/{id}': { patch: taking(record({ status: text, at: text }, 'at')) } },
      /not show at/,
    ],
    [
      'a reply that calls its key otherwise',
      { '/orders': { post: taking(ORDER, { responses: { 201: json(record({ number: text })) } }) } },
      /is called id/,
    ],
  ])('is not guessed for %s: the tool refuses, and could never say "done"', async (_name, paths, why) => {
    const { tool, yaml, unfinished } = await toolOf(shop(paths), () => [200, { TODO: true, status: 'x' }]);
    const scope = { input: { id: 1, status: 'x' }, current: {}, result: { id: 1, TODO: 1 } };
    expect(unfinished).toBe(true);
    expect(yaml.replaceAll(/\n *#/g, '')).toMatch(why);
    expect(tool.failedCheck(scope)).toMatch(/not finished/);
    expect(await tool.verify.look(scope)).toMatchObject({ kind: 'not-seen' });
  });
});

test('a listed If-Match is used, and a listed idempotency key is only mentioned', async () => {
  const parameters = ['If-Match', 'X-Idempotency-Key'].map((name) => ({ name, in: 'header', schema: text }));
  const { tool, yaml } = await toolOf(
    shop({ '/orders/{id}': { patch: taking(record({ status: text }), { parameters }) } }),
  );
  expect(tool).toMatchObject({ condition: 'etag', keyWindowMs: undefined });
  expect(yaml.replaceAll(/\n *#/g, '')).toContain('header: X-Idempotency-Key');
});

test('a read shows plain fields, and none that sounds secret', async () => {
  const { tool } = await toolOf(shop({}));
  const order = { id: 1, status: 'held', api_token: 't', undocumented: 1 };
  expect((tool as unknown as ReadTool).expose(order)).toEqual({ id: 1, status: 'held' });
});

test('Swagger 2: a form, a joined list, a header and names that no expression could use', async () => {
  const parameters = [
    { name: 'order-id', in: 'path', required: true, type: 'string' },
    { name: 'in', in: 'query', required: true, type: 'array', items: { type: 'integer' } },
    { name: 'X-Reason', in: 'header', required: true, type: 'string' },
    { name: 'Order_ID', in: 'formdata', required: true, type: 'number', minimum: 0, exclusiveMinimum: true },
  ];
  const { tool, requests } = await toolOf({
    swagger: '2.0',
    basePath: '/v1',
    paths: { '/orders/{order-id}/pay': { post: { parameters } } },
  });
  const input = { order_id: 'a b', value_in: [1, 2], X_Reason: 'late', Order_ID_2: 1.5 };
  expect(english(tool.validate({ ...input, Order_ID_2: 0 }))).toMatchObject({
    problems: [expect.stringContaining('above 0')],
  });
  await send(tool, input);
  expect(requests).toMatchObject([
    { url: '/v1/orders/a%20b/pay?in=1%2C2', body: 'Order_ID=1.5', headers: { 'x-reason': 'late' } },
  ]);
});

test("a description's prose stays text", async () => {
  const summary = 'Costs ${API_TOKEN} #1 {{ x }}\u202E';
  const post = { summary, operationId: 'a\ntargets: {}', ...taking(record({ 'b\nc: d': record({}) })) };
  const { tool } = await toolOf(shop({ '/orders': { post } }));
  expect(tool.description).toBe('Costs ${API_TOKEN} #1 {{ x }}[U+202E]');
});

test.each([
  ['an upload', { requestBody: { content: { 'multipart/form-data': {} } } }, /multipart\/form-data/],
  ['a lost reference', taking({ $ref: '#/components/schemas/Gone' }), /Gone leads nowhere/],
  ['a reference to itself', taking({ $ref: '#/components/schemas/Loop' }), /leads nowhere/],
  ['a schema that includes itself', taking({ $ref: '#/components/schemas/Whole' }), /includes itself/],
  [
    'a key in the query',
    { parameters: [{ name: 'api_key', in: 'query', required: true }] },
    /credential `api_key`/,
  ],
  [
    'a parameter in no known place',
    { parameters: [{ name: 'force', in: 'qeury' }] },
    /parameter force needs/,
  ],
  ['another server', { servers: [{ url: 'https://uploads.example' }] }, /server of its own/],
])('%s gives a cause, and the other tools are still written', async (_name, post, cause) => {
  const schemas = {
    Loop: { $ref: '#/components/schemas/Loop' },
    Whole: { allOf: [{ $ref: '#/components/schemas/Whole' }, { $ref: '#/components/schemas/Whole' }] },
  };
  const { refused, tools } = await imported(saved(shop({ '/orders': { post } }, schemas)));
  expect(refused).toEqual([{ asked: 'post_orders', cause: expect.stringMatching(cause) }]);
  expect(tools).toMatchObject([{ name: 'get_order' }]);
});

test('nothing is fetched, and no other file is opened', async () => {
  const { url, requests } = await serve(() => [200, record({ status: text })]);
  const paths = {
    '/a': { post: taking({ $ref: `${url}/order.json` }) },
    '/b': { post: taking({ $ref: saved(record({ status: text }), 'order.json') }) },
  };
  const { refused } = await imported(saved(shop(paths)));
  expect(refused.map(({ cause }) => cause)).toEqual(
    Array(2).fill(expect.stringContaining('to another file')),
  );
  await expect(imported(`${url}/openapi.json`)).rejects.toThrow(/Nothing is fetched/);
  expect(requests).toEqual([]);
});

test('JSON and YAML, however they are saved, give the same tools', async () => {
  const description = shop({ '/orders/{id}': { patch: taking(record({ status: { enum: ['no', 'on'] } })) } });
  const { yaml } = await imported(saved(description));
  expect(parse(yaml).tools.patch_orders_id.input.status.enum).toEqual(['no', 'on']);
  for (const content of [stringify(description), JSON.stringify(description, null, '\t')]) {
    expect((await imported(saved(`\uFEFF${content.replaceAll('\n', '\r\n')}`))).yaml).toBe(yaml);
  }
});

test.each([
  ['', /no OpenAPI 3 or Swagger 2/],
  ['```yaml\nopenapi: 3.0.0\n```', /Markdown code fence/],
  ['<html>Sign in</html>', /no OpenAPI 3 or Swagger 2/],
  ['{"swaggerVersion": "1.2"}', /no OpenAPI 3 or Swagger 2/],
  ['{\n"openapi": "3.0.0",\n"paths": {', /neither JSON nor YAML.*\(3:\d+\)/],
  [Buffer.from('\uFEFFopenapi: 3.0.0', 'utf16le'), /not UTF-8/],
])('the file %j is refused with its cause', async (content, message) => {
  await expect(imported(saved(content))).rejects.toThrow(message);
});

test('the command lists operations, takes any of their names, and fails for one that it does not know', async () => {
  const file = saved(shop({ '/orders/{id}': { delete: ANSWER } }));
  const listed = await runCommand(['import', 'openapi', file]);
  expect(listed.stdout).toBe(
    'get_order  GET /orders/{id}  Get an order\ndelete_orders_id  DELETE /orders/{id}\n',
  );

  const run = await runCommand([
    'import',
    'openapi',
    file,
    '--operations',
    'GETORDER,delete /orders/{id}',
    'get_ordr',
  ]);
  expect(Object.keys(parse(run.stdout).tools)).toEqual(['get_order', 'delete_orders_id']);
  expect(parse(run.stdout).targets.shop.baseUrl).toBe('${SHOP_URL}/v2');
  expect(run).toMatchObject({
    code: 1,
    stderr: 'No tool for get_ordr: There is no such operation. Did you mean get_order?\n',
  });
});

describe('records that refer to each other', () => {
  const links = Array.from({ length: 60 }, (_, at) => `link${at}`);
  const linked = (to: string) =>
    Object.fromEntries(links.map((name) => [name, { $ref: `#/components/schemas/${to}` }]));
  const creating = (schemas) =>
    saved(shop({ '/nodes': { post: taking({ $ref: '#/components/schemas/Node' }) } }, schemas));

  const AS_JSON = { type: 'string', description: 'Written as JSON.' };

  test('are taken as JSON where they are optional', async () => {
    const { yaml } = await imported(creating({ Node: record({ name: text, ...linked('Node') }) }));
    expect(parse(yaml).tools.post_nodes.input).toMatchObject({
      name: text,
      link59: { ...AS_JSON, optional: true },
    });
  });

  test('are taken as JSON where their required fields multiply', async () => {
    const requiring = (to: string) => record(linked(to), ...links);
    const { yaml } = await imported(
      creating({ Node: requiring('A'), A: requiring('B'), B: requiring('C'), C: record({ name: text }) }),
    );
    expect(parse(yaml).tools.post_nodes.input.link59).toMatchObject(AS_JSON);
  });
});

test('a field is required if any part of an allOf says so', async () => {
  const body = { ...record({ status: text, note: text }, 'note'), allOf: [{ required: ['status'] }] };
  const { yaml } = await imported(saved(shop({ '/orders': { post: taking(body) } })));
  expect(parse(yaml).tools.post_orders.input).toEqual({ status: text, note: text });
});
