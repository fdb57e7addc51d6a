// The official MCP clients each ask, lose the server while they wait, ask again under the same key, and get one write.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { freePort } from '../../src/runtime/embedded-postgres/port.ts';
import { DEPLOYS_TOKEN, openWithCallers, REMINDER } from '../support/callers.ts';
import { afterTest } from '../support/company.ts';
import { INSTALL_MS, installPythonPackages, OUTSIDE } from '../support/outside.ts';
import { describeWithProgram } from '../support/program.ts';
import { until } from '../support/until.ts';

type Report = (event: { asked?: string; version?: string; broken?: string; outcome?: string }) => void;

// The mailer takes no key and no condition, so it would apply a second write.
const CALL = { name: REMINDER.tool, arguments: { ...REMINDER.input, requestKey: 'remind-kim' } };
const MODERN = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

async function getsOneWriteAcrossKill(
  version: string,
  startClient: (url: string, report: Report) => unknown,
) {
  const company = await openWithCallers({ start: false, env: { PORT: String(await freePort()) } });
  const server = await company.spawn();
  const events: Parameters<Report>[0][] = [];
  const reported = (field: string, count = 1) =>
    until(
      `the client has reported "${field}"`,
      () => events.filter((event) => field in event)[count - 1],
    ).catch((cause) => Promise.reject(new Error(JSON.stringify(events), { cause })));
  startClient(`${server.url}/mcp`, (event) => events.push(event));

  const { asked: id } = await reported('asked');
  const card = await company.cardOf(id!);
  // The client's own wait began earlier, so it is at the server by the time that this one ends.
  expect((await company.deploys.call(`/operations/${id}?wait=1`)).body.outcome).toBe('pending');
  expect(events).toEqual([{ asked: id, version }]);
  await server.kill();
  await reported('broken');

  await company.spawn();
  expect(await reported('asked', 2)).toEqual({ asked: id, version });
  expect(company.mailer.received).toEqual([]);
  await company.presses('lena', 'Approve', card);
  expect(await reported('outcome')).toEqual({ outcome: 'completed' });
  expect(company.mailer.received).toMatchObject([{ method: 'POST', body: REMINDER.input }]);
  expect(await company.states()).toEqual(['COMPLETED']);
}

async function waitByStatus(client: Client, asked: (id: string) => void) {
  let view: any = (await client.callTool(CALL)).structuredContent;
  asked(view.id);
  while (view.outcome === 'pending')
    view = (await client.callTool({ name: 'countersign_status', arguments: { id: view.id } }))
      .structuredContent;
  return view.outcome;
}

async function waitByTask(tasks: TasksClientExtension, asked: (id: string) => void) {
  const { task }: any = await tasks.callTool(CALL);
  asked(task.taskId);
  const { result }: any = await tasks.waitFor(task.taskId);
  return result.structuredContent.outcome;
}

test.each([
  ['2025-11-25', 'the status tool', {}],
  ['2026-07-28', 'the status tool', MODERN],
  ['2026-07-28', 'a task', MODERN],
])('the TypeScript client in %s, waiting with %s', (version, means, options) =>
  getsOneWriteAcrossKill(version, async (url, report) => {
    let isOver = false;
    afterTest(() => (isOver = true));
    while (!isOver) {
      const tasks = means === 'a task' ? new TasksClientExtension() : undefined;
      const client = new Client({ name: 'test', version: '1' }, { ...options, extensions: tasks && [tasks] });
      const asked = (id: string) => report({ asked: id, version: client.getNegotiatedProtocolVersion() });
      try {
        const requestInit = { headers: { authorization: `Bearer ${DEPLOYS_TOKEN}` } };
        await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
        return report({ outcome: await (tasks ? waitByTask(tasks, asked) : waitByStatus(client, asked)) });
      } catch (error) {
        report({ broken: String(error) });
        await sleep(500);
      } finally {
        await client.close();
      }
    }
  }),
);

describeWithProgram('python3', 'the Python client', (systemPython) => {
  let python: string;
  beforeAll(async () => void (python = await installPythonPackages(systemPython)), INSTALL_MS);

  test.each([
    ['2025-11-25', 'legacy'],
    ['2026-07-28', 'auto'],
  ])('in %s, waiting with the status tool', (version, mode) =>
    getsOneWriteAcrossKill(version, (url, report) => {
      const args = [join(OUTSIDE, 'mcp_client.py'), url, mode, CALL.name, JSON.stringify(CALL.arguments)];
      const child = spawn(python, args, {
        env: { TOKEN: DEPLOYS_TOKEN },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      afterTest(() => child.kill());
      createInterface(child.stdout).on('line', (line) => report(JSON.parse(line)));
    }),
  );
});
