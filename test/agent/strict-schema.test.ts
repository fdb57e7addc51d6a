import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { strictSchema } from '../../src/agent/strict-schema.ts';
import { strictBreaches } from '../support/model-rules.ts';
import { describeWithShared, sharedFile } from '../support/shared.ts';

const objectOf = (field: any) => ({ type: 'object', properties: { field } });

test('an optional choice takes null and its values, and nothing else', () => {
  const accepts = new Ajv().compile(strictSchema(objectOf({ type: 'string', enum: ['a'] }))!);
  const verdicts = [{ field: null }, { field: 'a' }, { field: 'b' }, {}].map((value) => accepts(value));
  expect(verdicts).toEqual([true, true, false, false]);
});

test('rules that strict mode lacks are told in the description', () => {
  const field = { type: 'string', description: 'A link.', maxLength: 9, format: 'uri', pattern: '^(?!x)' };
  expect(strictSchema(objectOf(field))!.properties).toEqual({
    field: {
      type: ['string', 'null'],
      description: 'A link. (maxLength: 9) (format: "uri") (pattern: "^(?!x)")',
    },
  });
});

test.each<[string, object]>([
  ['a free-form object', { type: 'object' }],
  ['a map', { type: 'object', additionalProperties: { type: 'string' } }],
  ['a value of any type', {}],
  ['a list of anything', { type: 'array' }],
  ['allOf', { type: 'string', allOf: [{ minLength: 1 }] }],
  ['too many choices', { type: 'integer', enum: [...Array(1001).keys()] }],
  ['too many levels', [...Array(10)].reduce(objectOf, { type: 'string' })],
])('%s cannot be strict', (_, field) => {
  expect(strictSchema(objectOf(field))).toBeUndefined();
});

test("the scripted server's rules catch an unconverted schema", () => {
  expect(strictBreaches(objectOf({ type: 'string', default: 'x' }))).toHaveLength(3);
});

describeWithShared('published tool schemas', () => {
  test('each converts to strict mode and keeps its fields', () => {
    const schemas = readdirSync(sharedFile('data/tool-calls')).flatMap((file) => {
      const listed = JSON.parse(readFileSync(sharedFile(`data/tool-calls/${file}`), 'utf8'));
      return (listed.tools ?? listed).map((tool: any) => tool.inputSchema ?? tool.function.parameters);
    });
    expect(schemas).toHaveLength(52);
    for (const schema of schemas) {
      const strict = strictSchema(schema);
      expect(strictBreaches(strict)).toEqual([]);
      expect(strict!.required).toEqual(Object.keys(schema.properties));
    }
  });
});
