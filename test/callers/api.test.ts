import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from '@jest/globals';
import { apiAt, DEPLOYS_TOKEN, OFF, openWithCallers, REMINDER } from '../support/callers.ts';
import { account, DEACTIVATE, idOf, openCompany } from '../support/company.ts';

test('a caller asks, somebody other than its owner approves, and it writes once', async () => {
  const company = await openWithCallers();
  const asked = await company.deploys.ask({ ...OFF, reason: 'Release 4.2 <!channel>' }, 'run-1');
  expect(asked).toMatchObject({ status: 202, body: { state: 'VALIDATING', outcome: 'pending' } });
  const card = await company.cardOf(asked.body.id);
  expect(card.text).toContain('Deploy pipeline, a program that Noah is responsible for');
  expect(card.text).toContain('Not known. If it was you');
  expect(card.text).toContain('Release 4.2 <!channel>');

  const waiting = company.deploys.ended(asked.body.id);
  expect(await company.isTold('noah', 'Approve', card)).toContain('You own or started the program');
  expect(company.inventory.ledger).toEqual([]);
  await company.presses('lena', 'Approve', card);
  expect(await waiting).toMatchObject({ state: 'COMPLETED', outcome: 'completed', input: OFF.input });
  await company.shows(card, 'Completed');

  expect((await company.deploys.ask(OFF, 'run-1')).body).toMatchObject({ id: asked.body.id, joined: 'key' });
  await company.settles();
  expect(company.inventory.ledger).toHaveLength(1);
  expect(company.logs.filter(({ level }) => level >= 40)).toEqual([]);
  expect(await company.everyRow()).not.toContain(DEPLOYS_TOKEN);
  expect(await company.cli('audit', 'verify')).toMatchObject({ code: 0 });
});

test('requests that race on two processes make one operation for each key, and one for no key', async () => {
  const company = await openWithCallers();
  const first = company.url();
  await company.start('web');
  const clients = [apiAt(() => first, DEPLOYS_TOKEN), company.deploys];
  const race = async (request: object, key?: string) => {
    const answers = await Promise.all(
      Array.from({ length: 12 }, (_, at) => clients[at % 2]!.ask(request, key)),
    );
    expect(answers.filter(({ body }) => body.joined === undefined)).toHaveLength(1);
    return new Set(answers.map(({ body }) => body.id)).size;
  };
  expect(await Promise.all([race(OFF, 'a'), race(OFF, 'b'), race(REMINDER)])).toEqual([1, 1, 1]);

  const mixed = await Promise.all(
    Array.from({ length: 8 }, (_, at) =>
      clients[at % 2]!.ask({ ...REMINDER, input: { to: 'x', invoice: `I${at}` } }, 'c'),
    ),
  );
  expect(mixed.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([202, ...Array(7).fill(422)]);
  expect(await company.states()).toHaveLength(4);
});

test('a key is the caller’s own, keeps its values, and outlasts a change of rights and an erasure', async () => {
  const company = await openWithCallers();
  const { id } = (await company.deploys.ask(OFF, 'k')).body;
  expect((await company.support.ask(OFF, 'k')).body.id).not.toBe(id);
  expect(await company.deploys.ask(REMINDER, 'k')).toMatchObject({
    status: 422,
    body: { code: 'key_reused' },
  });
  await company.presses('lena', 'Approve', await company.cardOf(id));
  await company.deploys.ended(id);
  await company.settles();

  await company.restart((config) => (config.policy.at(-1).tools = ['get_resource']));
  expect((await company.deploys.ask(OFF, 'k')).body).toMatchObject({ id, outcome: 'completed' });
  expect(await company.cli('erase', 'caller:deploys', '--yes')).toMatchObject({ code: 0 });
  expect((await company.deploys.ask(OFF, 'k')).body).toMatchObject({ id, outcome: 'completed', input: {} });
  expect((await company.deploys.call(`/operations/${id}`)).body).toMatchObject({ outcome: 'completed' });
  expect(await company.sql('select from countersign.caller_inputs where operation_id = $1', id)).toEqual([]);
});

test('without a key, an open or unknown request is joined, and a repeat of a finished one is named on its card', async () => {
  const company = await openWithCallers();
  const { id } = (await company.deploys.ask(REMINDER, 'with a key')).body;
  expect((await company.deploys.ask(REMINDER)).body).toMatchObject({ id, joined: 'equal' });
  company.mailer.dropNextReply();
  await company.presses('lena', 'Approve', await company.cardOf(id));
  const alert = await company.slack.waitForCard('It was applied', { channel: 'C0OPS' });
  expect((await company.deploys.ask(REMINDER)).body).toMatchObject({
    id,
    outcome: 'unknown',
    needsAttention: true,
    next: expect.stringContaining('do not ask again'),
  });
  await company.presses('omar', 'It was applied', alert);
  await company.slack.submit(await company.slack.waitForModal(account('omar')), {
    note: 'It is in the outbox.',
  });
  expect(await company.deploys.ended(id)).toMatchObject({ outcome: 'completed' });

  const again = (await company.deploys.ask(REMINDER)).body;
  expect(again.joined).toBeUndefined();
  expect((await company.cardOf(again.id)).text).toContain(id);
  expect(company.mailer.ledger).toHaveLength(1);
});

test('a question ends a wait and can be answered; an edit and a rejection’s reason reach the caller', async () => {
  const company = await openWithCallers({ config: (config) => config.people.omar.groups.push('finance') });
  const { slack, deploys } = company;
  const { id } = (await deploys.ask(REMINDER)).body;
  const card = await company.cardOf(id);
  const waiting = deploys.ended(id);
  await company.presses('lena', 'Ask a question', card);
  await slack.submit(await slack.waitForModal(account('lena')), { note: 'Is it overdue?' });
  expect(await waiting).toMatchObject({
    needsAttention: true,
    question: { by: 'Lena', text: 'Is it overdue?' },
  });
  expect(await company.support.call(`/operations/${id}/answer`, { answer: 'No' })).toMatchObject({
    status: 404,
  });
  expect(
    (await deploys.call(`/operations/${id}/answer`, { answer: 'By 30 days.' })).body.question,
  ).toBeUndefined();
  await company.shows(card, 'By 30 days.');
  expect((await deploys.call(`/operations/${id}/answer`, { answer: 'Again' })).status).toBe(409);

  await company.presses('lena', 'Edit', card);
  await slack.submit(await slack.waitForModal(account('lena')), { invoice: 'INV-8' });
  await company.shows(card, 'Replaced');
  expect((await deploys.call(`/operations/${id}`)).body).toMatchObject({
    editedBy: ['Lena'],
    input: { invoice: 'INV-8' },
  });
  await company.presses('omar', 'Reject', await company.cardOf(id));
  await slack.submit(await slack.waitForModal(account('omar')), { note: 'It was paid today.' });
  expect(await deploys.ended(id)).toMatchObject({
    outcome: 'refused',
    status: expect.stringContaining('It was paid today.'),
  });
});

test('a caller can cancel, twice too, but only its own and only before the write', async () => {
  const company = await openWithCallers();
  const { id } = (await company.deploys.ask(OFF)).body;
  const card = await company.cardOf(id);
  expect(card.text).not.toContain('The reason that');
  expect((await company.support.call(`/operations/${id}/cancel`, '')).status).toBe(404);
  for (const _ of [1, 2])
    expect(await company.deploys.call(`/operations/${id}/cancel`, '')).toMatchObject({
      status: 200,
      body: { state: 'CANCELLED' },
    });
  await company.shows(card, 'Cancelled');

  const second = (await company.deploys.ask(OFF)).body.id;
  await company.presses('lena', 'Approve', await company.cardOf(second));
  await company.deploys.ended(second);
  expect(await company.deploys.call(`/operations/${second}/cancel`, '')).toMatchObject({
    status: 409,
    body: { code: 'too_late' },
  });
});

test('a caller has only its own groups, tools, fields and operations, even in the group of ops', async () => {
  const company = await openWithCallers({
    config(config) {
      config.callers.deploys.groups.push('ops', 'sre');
      config.policy.push({ name: 'all-ask', tools: ['create_supplier'], allow: ['everyone'] });
    },
  });
  const { deploys } = company;
  const { tools } = (await deploys.call('/tools')).body;
  expect(tools.map(({ name }: any) => name)).toEqual([
    'get_resource',
    'set_resource_status',
    'send_reminder',
  ]);
  const forbidden = await deploys.ask({ tool: 'create_supplier', input: { name: 'N', taxId: 'DE1' } });
  expect(forbidden).toMatchObject({ status: 403, body: { code: 'tool_not_offered' } });
  const { data } = (await deploys.call('/reads', { tool: 'get_resource', input: { id: 'res_184' } })).body;
  expect(Object.keys(data).toSorted()).toEqual(['id', 'name', 'owner', 'status']);
  expect((await company.events()).filter(({ type }) => type === 'read')).toMatchObject([
    { details: { person: 'caller:deploys' } },
  ]);

  const id = idOf(await company.asks('mia', DEACTIVATE));
  expect((await deploys.call(`/operations/${id}`)).status).toBe(404);
  expect((await deploys.call(`/operations/${id}/cancel`, '')).status).toBe(404);
  expect((await deploys.call(`/operations/${id}/approve`, '')).body.code).toBe('no_such_route');
});

test('`requester: true` covers no caller unless it says so, and never lets the owner approve', async () => {
  const company = await openWithCallers({
    config: (config) => (config.policy[1].approval = { from: ['sre'], requester: true }),
  });
  const refused = await company.deploys.ended((await company.deploys.ask(OFF)).body.id);
  expect(refused).toMatchObject({
    outcome: 'refused',
    status: expect.stringContaining('does not cover an agent'),
  });

  await company.restart((config) => (config.policy[1].approval.agents = true));
  const card = await company.cardOf((await company.deploys.ask(OFF)).body.id);
  expect(await company.isTold('noah', 'Approve', card)).toContain('You own or started');
});

test.each([
  ['the caller is suspended', (company: any) => company.cli('people', 'suspend', 'caller:deploys'), 403],
  ['its owner is suspended', (company: any) => company.cli('people', 'suspend', 'noah'), 403],
  [
    'it leaves the config',
    (company: any) => company.restart((config: any) => delete config.callers.deploys),
    401,
  ],
])('nothing is written once %s', async (_what, takeRights, status) => {
  const company = await openWithCallers();
  const card = await company.cardOf((await company.deploys.ask(OFF)).body.id);
  await takeRights(company);
  expect((await company.deploys.call('/tools')).status).toBe(status);
  await company.presses('lena', 'Approve', card);
  await company.reaches(card, 'FAILED');
  expect(company.inventory.ledger).toEqual([]);
});

test('the stop switch and the request limit apply, and a retry does not count', async () => {
  const company = await openWithCallers({
    config: (config) => (config.callers.deploys.requestLimit = '2/h'),
  });
  await company.cli('stop', 'all');
  const { id } = (await company.deploys.ask(OFF, 'a')).body;
  expect(await company.deploys.ended(id)).toMatchObject({
    outcome: 'refused',
    status: expect.stringContaining('stopped'),
  });
  for (const _ of [1, 2, 3]) expect((await company.deploys.ask(OFF, 'a')).status).toBe(202);
  const read = () => company.deploys.call('/reads', { tool: 'get_resource', input: { id: 'res_184' } });
  expect((await read()).status).toBe(200);
  const over = await company.deploys.ask(OFF, 'b');
  expect([over.status, (await read()).status]).toEqual([429, 429]);
  expect(Number(over.headers.get('retry-after'))).toBeGreaterThan(3000);
  await company.passTime(3_600_000);
  expect((await company.deploys.ask(OFF, 'b')).body.joined).toBeUndefined();
});

test('bad input is refused with its cause as problem+json, and stores nothing', async () => {
  const company = await openWithCallers();
  const { call, ask } = company.deploys;
  const answers = await Promise.all([
    company.as('wrong').ask(OFF),
    call('/operations', OFF, { authorization: '' }),
    call('/operations', OFF, { origin: 'https://elsewhere.example' }),
    call('/operations', '{"tool": '),
    call('/operations', `{"tool":"a","input":{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}}`),
    ask({ ...OFF, reason: 'x'.repeat(2_000_000) }),
    ask({ ...OFF, requester: 'lena' }),
    ask(OFF, 'k'.repeat(300)),
    ask({ ...OFF, input: { id: 'res_184', status: 'gone' } }),
    ask({ tool: 'get_resource', input: { id: 'res_184' } }),
    call('/reads', OFF),
    call('/operations/op_%00'),
    call('/operations/%E0'),
    call('/operations/op_0000000000000000?wait=soon'),
  ]);
  expect(answers.map(({ status, body }) => `${status} ${body.code}`)).toEqual([
    '401 invalid_token',
    '401 no_token',
    '403 foreign_origin',
    '400 not_json',
    '400 too_deep',
    '413 too_large',
    '400 invalid_request',
    '400 invalid_request',
    '422 invalid_input',
    '422 not_a_write',
    '422 not_a_read',
    '404 unknown_operation',
    '400 invalid_request',
    '400 invalid_request',
  ]);
  for (const { headers } of answers)
    expect(headers.get('content-type')).toContain('application/problem+json');
  expect(answers[8]!.body.detail).toContain('status');
  expect(await company.sql('select from countersign.requests')).toEqual([]);
  expect(company.logs.filter(({ level }) => level >= 50)).toEqual([]);
});

test('an integer beyond 2^53 stays whole, and a sensitive value is masked in the answer and the reason', async () => {
  const company = await openWithCallers({
    config(config) {
      Object.assign(config.tools.send_reminder.input, {
        order: { type: 'integer' },
        to: { type: 'string', sensitive: true },
      });
      config.policy[4].approval.in = 'approvals';
    },
  });
  const body =
    '{"tool":"send_reminder","reason":"For kim@corp.example","input":{"to":"kim@corp.example","invoice":"I","order":9007199254740993}}';
  const asked = await company.deploys.call('/operations', body);
  const card = await company.cardOf(asked.body.id);
  const later = await company.deploys.call(`/operations/${asked.body.id}`);
  expect(asked.text).toContain('"order":9007199254740993');
  expect(asked.text + later.text + card.text).not.toContain('kim@corp.example');
  expect(await company.approves('lena', card)).toContain('9007199254740993');
});

test('a wait on one process ends when another has done the work, and when its own shuts down', async () => {
  const company = await openWithCallers({ start: false });
  await company.start('worker');
  const web = await company.start('web');
  const [done, open] = await Promise.all(
    [OFF, REMINDER].map(async (each) => (await company.deploys.ask(each)).body.id),
  );
  const waits = [done, open].map(company.deploys.ended);
  await company.presses('lena', 'Approve', await company.cardOf(done));
  expect(await waits[0]).toMatchObject({ state: 'COMPLETED' });
  await web.stop();
  expect(await waits[1]).toMatchObject({ outcome: 'pending' });
});

test('answers fit the OpenAPI description', async () => {
  const company = await openWithCallers();
  const description = await (await fetch(`${company.url()}/api/v1/openapi.json`)).json();
  const ajv = new Ajv2020({ strict: false }).addSchema(description as object, 'api');
  const fits = (path: string, method: string, status: string, type: string, value: unknown) => {
    const pointer = ['paths', `/api/v1${path}`, method, 'responses', status, 'content', type, 'schema'];
    return ajv.validate(
      `api#/${pointer.map((part) => encodeURIComponent(part.replaceAll('/', '~1'))).join('/')}`,
      value,
    );
  };
  const asked = (await company.deploys.ask(OFF)).body;
  expect(fits('/operations', 'post', '202', 'application/json', asked)).toBe(true);
  expect(fits('/operations', 'post', '202', 'application/json', { ...asked, outcome: 'fine' })).toBe(false);
  expect(fits('/tools', 'get', '200', 'application/json', (await company.deploys.call('/tools')).body)).toBe(
    true,
  );
  expect(
    fits('/operations', 'post', 'default', 'application/problem+json', (await company.deploys.ask({})).body),
  ).toBe(true);
});

test('without callers, the routes do not exist', async () => {
  const company = await openCompany();
  for (const path of [
    '/api/v1/tools',
    '/api/v1/openapi.json',
    '/mcp',
    '/.well-known/oauth-protected-resource',
  ])
    expect(await (await fetch(company.url() + path)).text()).toBe('There is nothing at this address.\n');
});
