import { expect, test } from '@jest/globals';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { DEPLOYS_TOKEN, OFF, openWithCallers, REMINDER, SUPPORT_TOKEN } from '../support/callers.ts';
import { account, afterTest, type Company } from '../support/company.ts';
import { until } from '../support/until.ts';

const VERSIONS = { '2025-11-25': {}, '2026-07-28': { versionNegotiation: { mode: { pin: '2026-07-28' } } } };

async function connect(company: Company, options: object, token = DEPLOYS_TOKEN) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', company.url()), { requestInit }));
  afterTest(() => client.close());
  const call = async (name: string, given: object) => {
    const result: any = await client.callTool({ name, arguments: { ...given } });
    return { ...result.structuredContent, text: result.content[0].text, isError: result.isError };
  };
  return { client, call };
}

test.each(Object.entries(VERSIONS))(
  'in %s, an agent reads, asks, answers a question and sees the result',
  async (version, options) => {
    const company = await openWithCallers();
    const { client, call } = await connect(company, options);
    expect(client.getNegotiatedProtocolVersion()).toBe(version);
    const { tools } = await client.listTools();
    expect(tools.map(({ name, annotations }) => `${name} ${annotations!.readOnlyHint}`)).toEqual([
      'get_resource true',
      'set_resource_status false',
      'send_reminder false',
      'countersign_status true',
      'countersign_answer false',
      'countersign_cancel false',
    ]);
    expect((await call('get_resource', { id: 'res_184' })).data).toMatchObject({ status: 'active' });
    await expect(call('create_supplier', {})).rejects.toThrow('no tool create_supplier');
    expect(await call(OFF.tool, { id: 'res_184' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('status'),
    });

    const asked = await call(OFF.tool, { ...OFF.input, requestReason: 'It is unused.', requestKey: null });
    expect(asked).toMatchObject({ state: 'AWAITING_APPROVAL', isError: false });
    expect(await call(OFF.tool, OFF.input)).toMatchObject({
      id: asked.id,
      text: expect.stringContaining('Nothing new was asked for'),
    });
    const card = await company.cardOf(asked.id);
    const waiting = call('countersign_status', { id: asked.id });
    await company.presses('lena', 'Ask a question', card);
    await company.slack.submit(await company.slack.waitForModal(account('lena')), { note: 'Who uses it?' });
    expect((await waiting).text).toMatch(/Lena asks: Who uses it\?[^]*countersign_answer/);
    await call('countersign_answer', { id: asked.id, answer: 'Nobody.' });
    await company.shows(card, 'Nobody.');
    await company.presses('lena', 'Approve', card);
    expect(await call('countersign_status', { id: asked.id })).toMatchObject({
      outcome: 'completed',
      isError: false,
    });
    expect(company.inventory.ledger).toHaveLength(1);

    const other = await connect(company, options, SUPPORT_TOKEN);
    expect((await other.call('countersign_status', { id: asked.id })).text).toContain(
      'no operation with this id',
    );
    await expect(connect(company, options, 'wrong')).rejects.toThrow();
  },
);

test('a refusal, a cancellation and an unknown outcome are told in words', async () => {
  const company = await openWithCallers();
  const { call } = await connect(company, {});
  expect(await call(OFF.tool, { id: 'res_184', status: 'active' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('That is its status already.'),
  });
  const { id: open } = await call(OFF.tool, OFF.input);
  expect(await call('countersign_cancel', { id: open })).toMatchObject({
    state: 'CANCELLED',
    isError: false,
  });

  const { id } = await call(REMINDER.tool, REMINDER.input);
  company.mailer.dropNextReply();
  await company.presses('lena', 'Approve', await company.cardOf(id));
  expect(await call('countersign_status', { id })).toMatchObject({
    isError: true,
    text: expect.stringContaining('Outcome unknown: do not ask again'),
  });
});

test('a client that declares tasks gets one, the same one when it asks twice, and nobody else can poll it', async () => {
  const company = await openWithCallers();
  const [tasks, othersTasks] = [new TasksClientExtension(), new TasksClientExtension()];
  await connect(company, { ...VERSIONS['2026-07-28'], extensions: [tasks] });
  await connect(company, { ...VERSIONS['2026-07-28'], extensions: [othersTasks] }, SUPPORT_TOKEN);
  const start = async ({ tool, input }: any) =>
    ((await tasks.callTool({ name: tool, arguments: input })) as any).task;
  const { taskId, status } = await start(OFF);
  expect([status, (await start(OFF)).taskId]).toEqual(['working', taskId]);
  await expect(othersTasks.get(taskId)).rejects.toThrow(/not found/i);
  await expect(othersTasks.cancel(taskId)).rejects.toThrow(/not found/i);

  await company.presses('lena', 'Reject', await company.cardOf(taskId));
  await until('the task has ended', async () => (await tasks.get(taskId)).status !== 'working');
  expect(await tasks.get(taskId)).toMatchObject({ status: 'completed', result: { isError: true } });

  const second = await start(REMINDER);
  await tasks.cancel(second.taskId);
  expect((await tasks.get(second.taskId)).status).toBe('cancelled');
});
