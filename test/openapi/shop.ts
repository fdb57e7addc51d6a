import { expect } from '@jest/globals';
import type { WriteTool } from '../../src/tools/tool.ts';
import { serve } from '../adapters/loopback.ts';
import { imported, loaded, saved } from './importing.ts';

export const text = { type: 'string' };
export const json = (schema) => ({ content: { 'application/json': { schema } } });
export const record = (properties, ...required) => ({ type: 'object', properties, required });
export const ORDER = { $ref: '#/components/schemas/Order' };
export const ANSWER = { responses: { 200: json(ORDER) } };
export const taking = (schema, more = {}) => ({ requestBody: json(schema), ...ANSWER, ...more });

export function shop(paths, schemas = {}) {
  const Order = record({
    id: { type: 'integer', readOnly: true },
    status: text,
    note: text,
    api_token: text,
    parent: ORDER,
  });
  return {
    openapi: '3.0.3',
    info: { title: 'Shop API' },
    servers: [{ url: 'https://shop.example/v2/' }],
    components: { schemas: { Order, ...schemas } },
    paths: {
      ...paths,
      '/orders/{id}': {
        parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
        get: { operationId: 'getOrder', summary: 'Get an order', ...ANSWER },
        ...paths['/orders/{id}'],
      },
    },
  };
}

/** The tool for the one operation beside getOrder, on a server that answers as told. */
export async function toolOf(description, answer: Parameters<typeof serve>[0] = () => [200, {}]) {
  const { yaml, refused, tools } = await imported(saved(description));
  expect(refused).toEqual([]);
  const { name, unfinished } = tools.find((tool) => !tool.name.startsWith('get_')) ?? tools[0]!;
  const { url, requests } = await serve(answer);
  const tool = (await loaded(yaml, url)).tools.get(name) as WriteTool;
  return { tool, requests, yaml, unfinished };
}
