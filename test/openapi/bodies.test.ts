import { describe, expect, test } from '@jest/globals';
import { inEnglish } from '../../src/core/language/translate.ts';
import { ANSWER, json, record, shop, taking, text, toolOf } from './shop.ts';

const integer = { type: 'integer' };
const list = (items) => ({ type: 'array', items });
const answering = (schema, more = {}) => ({ responses: { 200: json(schema) }, ...more });
const changing = (method: string, body, shown = body, more = {}) =>
  shop({ '/things/{id}': { get: answering(shown), [method]: taking(body, more) } });

/** Imports the one write, and takes a request as far as it goes against a target that holds `before`. */
async function tried(description, given, before) {
  let held = before;
  const made = await toolOf(description, () => (held === null ? [404, {}] : [200, held]));
  const { tool } = made;
  const { input } = tool.validate({ ...(tool.inputs[0]?.name === 'id' && { id: '7' }), ...given }) as any;
  const scope = { input, ...(await tool.read({ input })) };
  const refusal = tool.failedCheck(scope);
  return {
    ...made,
    comments: made.yaml.replaceAll(/\n *#/g, ''),
    refusal: refusal && inEnglish(refusal),
    rendered: tool.render(scope) as any,
    isDone: async (after) => {
      held = after;
      return (await tool.verify.look(scope)).kind === 'seen';
    },
  };
}

describe('a body keeps', () => {
  test('a nested record, without the parts that could not be read back, which it names', async () => {
    const address = { city: text, lines: list(record({ text })) };
    const body = record({
      name: text,
      address: record({ ...address, hint: text, id: { ...text, readOnly: true } }),
    });
    const sent = { city: 'Kiel', lines: [{ text: 'Kai 1' }] };
    const old = { name: 'a', address: { city: 'Bonn', lines: [] } };
    const { rendered, isDone, comments } = await tried(
      changing('patch', body, record({ name: text, address: record(address) })),
      { address: sent },
      old,
    );
    expect(rendered.write.body).toEqual({ address: sent });
    expect(await isDone({ address: { ...sent, zip: '24103' } })).toBe(true);
    expect(await isDone({ address: { ...sent, lines: [] } })).toBe(false);
    expect(comments).toMatch(/Read-only, and left out: address.id\..*so left out: address.hint\./);
  });

  test('an untyped value and a record without listed fields, as JSON', async () => {
    const description = changing('patch', record({ value: {}, labels: { type: 'object' } }));
    const { rendered, isDone } = await tried(
      description,
      { value: '[1, null]', labels: '{“a b”: true}' },
      {},
    );
    expect(rendered.write.body).toEqual({ value: [1, null], labels: { 'a b': true } });
    expect(await isDone(rendered.write.body)).toBe(true);
    expect(await isDone({ value: [1, null] })).toBe(false);
  });

  test.each([
    ['{a: 1}', /must be JSON/],
    [String.raw`"\u202e"`, /could not see/],
    [String.raw`{"\u202e": 1}`, /could not see/],
    ['['.repeat(40) + ']'.repeat(40), /32 levels/],
  ])('out the JSON text %s', async (value, cause) => {
    expect((await tried(changing('patch', record({ value: {} })), { value }, {})).refusal).toMatch(cause);
  });

  test('a JSON Patch, whose steps are read back', async () => {
    const description = changing(
      'patch',
      list(record({ op: text, path: text, value: {} })),
      record({ a: {} }),
    );
    const steps = [
      { op: 'test', path: '/n', value: 1 },
      { op: 'replace', path: '/a~1b/0', value: { c: 2 } },
      { op: 'add', path: '/tags/-', value: 'new' },
      { op: 'remove', path: '/note' },
    ];
    const old = { n: 1, 'a/b': [{ c: 1 }], tags: ['old'], note: 'x' };
    const { rendered, isDone, refusal } = await tried(description, { body: JSON.stringify(steps) }, old);
    expect([refusal, rendered.write.body]).toEqual([undefined, steps]);
    const patched = { n: 2, 'a/b': [{ c: 2 }], tags: ['old', 'new'] };
    expect(await isDone(patched)).toBe(true);
    for (const name of ['a/b', 'tags', 'note'])
      expect(await isDone({ ...patched, [name]: old[name] })).toBe(false);
    const move = '[{"op": "move", "from": "/n", "path": "/m"}]';
    expect((await tried(description, { body: move }, old)).refusal).toMatch(/Only add, replace/);
  });

  test('a field that is both required and read-only, which is sent as it was read', async () => {
    const body = record({ serial: { ...text, readOnly: true }, name: text }, 'serial');
    const { rendered } = await tried(changing('patch', body), { name: 'b' }, { serial: 'S1', name: 'a' });
    expect(rendered.write.body).toEqual({ serial: 'S1', name: 'b' });
  });

  test('the fields of every alternative', async () => {
    const kinds = ['card', 'bank'].map((kind) =>
      record({ kind: { const: kind }, [kind]: text }, 'kind', kind),
    );
    const { tool } = await toolOf(changing('patch', { oneOf: kinds }));
    expect(tool.inputs.slice(1)).toMatchObject([
      { name: 'kind', optional: false, schema: { enum: ['card', 'bank'] } },
      { name: 'card', optional: true },
      { name: 'bank', optional: true },
    ]);
  });
});

test('a PUT sends the other fields as they were read, and its card names those that it cannot', async () => {
  const body = record({ name: text, note: text, owner: integer, unset: text, password: text, hint: text });
  const shown = record({
    name: text,
    note: text,
    owner: record({ id: integer }),
    unset: text,
    password: text,
  });
  const old = { name: 'a', note: 'kept', owner: { id: 3 }, unset: null, password: '***' };
  const { rendered } = await tried(changing('put', body, shown), { name: 'b' }, old);
  expect(rendered.write.body).toEqual({ name: 'b', note: 'kept', owner: 3 });
  expect(rendered.rows).toMatchObject([
    { label: 'Name', from: 'a', to: 'b' },
    { label: 'May be cleared unless it is sent', to: 'password, hint' },
  ]);
});

describe('the read-back', () => {
  test('is found beside required headers and a required query, and sends them', async () => {
    const parameters = [
      {
        name: 'Accept',
        in: 'header',
        required: true,
        schema: { enum: ['text/xml', 'application/vnd.a+json'] },
      },
      { name: 'Content-Type', in: 'header', required: true, schema: text },
      { name: 'region', in: 'query', required: true, schema: text },
    ];
    const paths = { '/things/{id}': { parameters, get: ANSWER, patch: taking(record({ note: text })) } };
    const { tool, requests, isDone } = await tried(shop(paths), { region: 'eu', note: 'b' }, { note: 'a' });
    expect(tool.inputs.map(({ name }) => name)).toEqual(['id', 'region', 'note']);
    expect(await isDone({ note: 'b' })).toBe(true);
    expect(requests[0]).toMatchObject({
      url: '/v2/things/7?region=eu',
      headers: { accept: 'application/vnd.a+json', 'content-type': 'application/json' },
    });
  });

  test('looks inside envelopes, under other spellings, and at lists in any order', async () => {
    const body = record({ thing: record({ FriendlyName: text, tag_ids: list(integer) }) });
    const shown = record({ data: record({ friendly_name: text, tags: list(record({ id: integer })) }) });
    const { rendered, isDone } = await tried(
      changing('patch', body, shown),
      { FriendlyName: 'b', tag_ids: [1, 2] },
      {},
    );
    expect(rendered.write.body).toEqual({ thing: { FriendlyName: 'b', tag_ids: [1, 2] } });
    expect(await isDone({ data: { friendly_name: 'b', tags: [{ id: 2 }, { id: 1 }] } })).toBe(true);
    expect(await isDone({ data: { friendly_name: 'b', tags: [{ id: 2 }, { id: 2 }] } })).toBe(false);
  });

  test('takes a version that has moved on, which alone is no change', async () => {
    const description = changing('put', record({ version: integer, name: text }, 'version', 'name'));
    const old = { version: 1, name: 'a' };
    const { isDone } = await tried(description, { version: 1, name: 'b' }, old);
    expect([await isDone({ version: 2, name: 'b' }), await isDone({ version: 2, name: 'a' })]).toEqual([
      true,
      false,
    ]);
    expect((await tried(description, { version: 5, name: 'a' }, old)).refusal).toMatch(
      /Nothing would change/,
    );
  });

  test('takes a record that is marked as deleted for gone', async () => {
    const paths = {
      '/things/{id}': { get: answering(record({ deleted: { type: 'boolean' } })), delete: ANSWER },
    };
    const { isDone } = await tried(shop(paths), {}, {});
    expect([await isDone({ deleted: true }), await isDone({ deleted: false })]).toEqual([true, false]);
    expect((await tried(shop(paths), {}, { deleted: true })).refusal).toBe('It does not exist.');
  });
});

test('a type in capitals is read, and an unknown one counts as none', async () => {
  const { tool } = await toolOf(
    changing('patch', record({ count: { type: 'Integer ' }, kind: { type: 'any' } })),
  );
  expect(tool.inputs.slice(1)).toMatchObject([
    { type: 'integer' },
    { schema: { description: 'Written as JSON.' } },
  ]);
});
