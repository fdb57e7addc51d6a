import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { request } from 'undici';
import { RunningDemo } from './running-demo.ts';

const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };

const demo = new RunningDemo();
let neighbour: Server;
let takenPort: number;
let connections = 0;

beforeAll(async () => {
  neighbour = createServer().on('connection', () => connections++);
  await once(neighbour.listen(0, '127.0.0.1'), 'listening');
  takenPort = (neighbour.address() as AddressInfo).port;
  await demo.start({
    PORT: String(takenPort),
    DATABASE_URL: `postgres://user@127.0.0.1:${takenPort}/company`,
    REDIS_URL: `redis://127.0.0.1:${takenPort}`,
  });
});

afterAll(async () => {
  await demo.remove();
  neighbour.close();
});

async function statusOf(path: string, headers: Record<string, string>, body?: object) {
  const response = await request(demo.url + path, {
    method: body ? 'POST' : 'GET',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: body && JSON.stringify(body),
    reset: true,
  });
  await response.body.dump();
  return response.statusCode;
}

test("it moves past a taken port, on loopback, and leaves the user's database and queue alone", () => {
  expect(new URL(demo.url).hostname).toBe('127.0.0.1');
  expect(Number(demo.port)).toBeGreaterThan(takenPort);
  expect(connections).toBe(0);
});

test.each(['evil.example', 'localhost.evil.example', '127.0.0.1.evil.example:3000'])(
  'the host %s is refused on every route',
  async (host) => {
    for (const path of ['/', '/chat/events', '/healthz', '/mcp', '/api/v1/tools'])
      expect(await statusOf(path, { ...demo.mcp.headers, host })).toBe(403);
  },
);

test.each(['https://evil.example', 'http://127.0.0.1:1', 'null'])(
  'the origin %s is refused',
  async (origin) => {
    const message = { id: crypto.randomUUID(), channel: 'requests', text: 'help' };
    expect(await statusOf('/chat/messages', { origin }, message)).toBe(403);
    expect(await statusOf('/demo/systems/erp/lose-next-reply', { origin }, { on: true })).toBe(403);
    expect(await statusOf('/mcp', { ...demo.mcp.headers, origin }, PING)).toBe(403);
    expect(await statusOf('/api/v1/tools', { ...demo.mcp.headers, origin })).toBe(403);
    expect(await statusOf('/chat/messages', { origin: demo.url }, message)).toBe(200);
  },
);

test('MCP and the HTTP API need the printed token, though the chat needs none', async () => {
  expect(await statusOf('/mcp', demo.mcp.headers, PING)).toBe(200);
  expect(await statusOf('/api/v1/tools', demo.mcp.headers)).toBe(200);
  expect(await statusOf('/mcp?as=ravi', {}, PING)).toBe(401);
  expect(await statusOf('/api/v1/tools?as=ravi', {})).toBe(401);
});

test('each demo makes its own token, and keeps it over a restart', async () => {
  const other = new RunningDemo();
  try {
    await other.start();
    const { headers } = other.mcp;
    expect(await statusOf('/api/v1/tools', headers)).toBe(401);
    await other.stop();
    await other.start();
    expect(other.mcp.headers).toEqual(headers);
  } finally {
    await other.remove();
  }
});

test('it answers as localhost too', async () => {
  const host = `localhost:${demo.port}`;
  expect(await statusOf('/', { host, origin: `http://${host}` })).toBe(200);
});

test('a second demo on the same folder is refused, and the first goes on', async () => {
  await expect(new RunningDemo(demo.stateDir).start()).rejects.toThrow('The demo is already running');
  expect(await statusOf('/readyz', {})).toBe(200);
});

test('a copy of the sample config has no model either while no key is set', async () => {
  const copied = new RunningDemo();
  const file = join(copied.stateDir, 'company.yml');
  copyFileSync('src/devtools/demo/company.yml', file);
  try {
    await copied.start({ OPENAI_BASE_URL: `http://127.0.0.1:${takenPort}/v1` }, '--config', file);
    expect(copied.output).toContain('It takes typed commands.');
  } finally {
    await copied.remove();
  }
});
