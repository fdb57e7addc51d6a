import { expect, test } from '@jest/globals';
import { HOUR } from '../../src/core/value/duration.ts';
import { CREATE, IBAN, openOffice, REFUSED, switching } from '../plans/office.ts';
import { apiAt, DEPLOYS_TOKEN, startIssuer } from '../support/callers.ts';
import { account } from '../support/company.ts';
import { until } from '../support/until.ts';

const SUPPLIER = { name: 'Nordholz', taxId: 'DE123456789', email: 'kim@nordholz.example' };

async function open(steps?: object[], change?: (config: any) => void) {
  const office = await openOffice({
    config(config) {
      config.callers = {
        deploys: { owner: 'noah', groups: ['staff'], channel: 'approvals', token: DEPLOYS_TOKEN },
      };
      config.people.noah.groups.push('finance');
      config.policy = config.policy.filter(({ name }: any) => name !== 'two-for-critical-resources');
      if (steps) config.plans.move = { description: 'Moves.', steps };
      change?.(config);
    },
  });
  const api = apiAt(office.url, DEPLOYS_TOKEN);
  const seen = (id: string, holds: (view: any) => unknown) =>
    until('the caller sees it', async () => {
      const { body } = await api.call(`/operations/${id}`);
      return holds(body) && body;
    });
  return { ...office, ...api, seen };
}

test('a caller gives a plan its details, and its owner may approve neither the plan nor a later step', async () => {
  const office = await open();
  const { id } = (await office.ask({ tool: 'onboard_supplier', input: SUPPLIER })).body;
  const plan = await office.nextCard('Onboard');
  expect((await office.call(`/operations/${id}/answer`, { details: { iban: IBAN } })).status).toBe(409);
  expect(await office.isTold('noah', 'Approve', plan)).toContain('You own or started');
  await office.presses('lena', 'Approve', plan);
  expect((await office.seen(id, (view) => view.detailsWanted)).detailsWanted.required).toEqual(['iban']);
  expect((await office.call(`/operations/${id}/answer`, { details: { iban: 'DE00' } })).status).toBe(422);
  const answered = await office.call(`/operations/${id}/answer`, { details: { iban: IBAN } });

  const step = await office.nextCard('bank');
  expect(step.text).toContain('deploys, a program that Noah is responsible for');
  expect(await office.isTold('noah', 'Review and approve', step)).toContain('You own or started');
  for (const person of ['lena', 'omar']) await office.approves(person, step);
  const ended = await office.ended(id);
  expect(ended.outcome).toBe('completed');
  expect(answered.text + JSON.stringify(ended)).not.toContain(IBAN);
});

test('a plan that stops is not called failed while a person can still have it go on', async () => {
  const office = await open([switching('first', 'res_184'), CREATE]);
  const { id } = (await office.ask({ tool: 'move', input: {} })).body;
  office.erp.writes.next(REFUSED);
  await office.presses('lena', 'Approve', await office.nextCard(''));
  expect(await office.seen(id, (view) => view.needsAttention)).toMatchObject({
    outcome: 'pending',
    next: expect.stringContaining('Do not ask again'),
  });
  expect((await office.call(`/operations/${id}/cancel`, '')).status).toBe(200);
  expect((await office.ended(id)).outcome).not.toMatch(/pending|completed/);
});

test('a temporary change counts as completed once it is in effect, and is undone though its caller is suspended', async () => {
  const office = await open([switching('grant', 'res_184'), { id: 'back', undo: 'grant', after: '1h' }]);
  const { id } = (await office.ask({ tool: 'move', input: {} })).body;
  await office.presses('lena', 'Approve', await office.nextCard(''));
  expect(await office.ended(id)).toMatchObject({ state: 'EXECUTING', outcome: 'completed' });
  await office.cli('people', 'suspend', 'caller:deploys');
  await office.passTime(HOUR);
  await until('it is undone', () => office.inventory.ledger.length === 2);
});

test('a person’s undo of a caller’s change is their own request, in the channel where they pressed', async () => {
  const office = await open();
  await office.ask({ tool: 'set_resource_status', input: switching('', 'res_184').with });
  const card = await office.nextCard('');
  await office.presses('lena', 'Approve', card);
  await office.shows(card, 'Completed');
  await office.presses('mia', 'Undo', card);
  const undo = await office.nextCard('');
  expect(undo.text).not.toContain('a program');
  await office.presses('noah', 'Approve', undo);
  await office.shows(card, 'Undone');
});

test('a question on a step’s own card reaches the caller, who answers it under the plan’s id', async () => {
  const office = await open();
  const { id } = (await office.ask({ tool: 'onboard_supplier', input: SUPPLIER })).body;
  await office.presses('lena', 'Approve', await office.nextCard('Onboard'));
  await office.seen(id, (view) => view.detailsWanted);
  await office.call(`/operations/${id}/answer`, { details: { iban: IBAN } });
  const step = await office.nextCard('bank');
  await office.presses('lena', 'Ask a question', step);
  await office.slack.submit(await office.slack.waitForModal(account('lena')), { note: 'Did you call them?' });
  expect(await office.seen(id, (view) => view.question)).toMatchObject({
    needsAttention: true,
    question: { by: 'Lena', text: 'Did you call them?' },
    next: expect.stringContaining('Answer it'),
  });
  const { body } = await office.call(`/operations/${id}/answer`, { answer: 'Yes, today.' });
  expect(body).toMatchObject({ id, needsAttention: false });
  await office.shows(step, 'Yes, today.');
});

test('a caller cannot open a step, whose input may come from a record, and learns that a change is undone', async () => {
  const office = await open([switching('grant', 'res_184'), { id: 'back', undo: 'grant', after: '1h' }]);
  const { id } = (await office.ask({ tool: 'move', input: {} }, 'k')).body;
  await office.presses('lena', 'Approve', await office.nextCard(''));
  await office.ended(id);
  await office.passTime(HOUR);
  await office.seen(id, (view) => view.state === 'COMPLETED');
  const steps = await office.sql('select id from countersign.operations where id <> $1', id);
  const answers = await Promise.all(steps.map((step) => office.call(`/operations/${step.id}`)));
  expect(answers.map(({ status }) => status)).toEqual([404, 404]);
  expect((await office.ask({ tool: 'move', input: {} }, 'k')).body.next).toContain('undone since');
});

test('a plan that is cancelled after it has written is not called refused', async () => {
  const office = await open([switching('grant', 'res_184'), { id: 'back', undo: 'grant', after: '1h' }]);
  const { id } = (await office.ask({ tool: 'move', input: {} })).body;
  await office.presses('lena', 'Approve', await office.nextCard(''));
  await office.ended(id);
  await office.call(`/operations/${id}/cancel`, '');
  expect((await office.seen(id, (view) => view.state === 'CANCELLED')).outcome).toBe('failed');
});

test('a batch with an item left out is not called completed', async () => {
  const office = await open();
  const input = { ids: ['res_184', 'res_none'], status: 'inactive', reason: 'Move' };
  const { id } = (await office.ask({ tool: 'set_many_statuses', input })).body;
  await office.presses('lena', 'Approve', await office.nextCard(''));
  expect(await office.ended(id)).toMatchObject({ state: 'COMPLETED', outcome: 'failed' });
  expect(office.inventory.ledger).toHaveLength(1);
});

test('ops confirms the start of a listed caller’s plan whose approvers are not known yet', async () => {
  const which = { id: 'which', ask: { id: { type: 'string' } }, within: '1d' };
  const office = await open([which, switching('off', '{{ steps.which.id }}')], (config) => {
    const rule = config.policy.find(({ name }: any) => name === 'sre-signs-off-resources');
    rule.approval = { people: 'current.owner', otherwise: ['ops'] };
  });
  const { id } = (await office.ask({ tool: 'move', input: {} })).body;
  await office.presses('omar', 'Approve', await office.nextCard('Move'));
  await office.seen(id, (view) => view.detailsWanted);
  await office.call(`/operations/${id}/answer`, { details: { id: 'res_184' } });
  await office.nextCard('inactive');
  expect(office.inventory.ledger).toEqual([]);
});

test('a run that somebody else started cannot give the details, since that person could then approve them', async () => {
  const issuer = await startIssuer();
  const claims = { repository_id: '74', event_name: 'push' };
  const office = await open(undefined, (config) => {
    delete config.callers.deploys.token;
    config.callers.deploys.oidc = { provider: 'github', issuer: issuer.url, audience: 'us', claims };
    for (const person of ['mia', 'lena']) config.people[person].attributes = { github: person };
  });
  const runOf = async (actor: string) =>
    apiAt(office.url, await issuer.sign({ ...claims, aud: 'us', actor }));
  const [first, other] = [await runOf('mia'), await runOf('lena')];
  const { id } = (await first.ask({ tool: 'onboard_supplier', input: SUPPLIER })).body;
  const plan = await office.nextCard('Onboard');
  await office.presses('lena', 'Approve', plan);
  await office.shows(plan, 'Waiting for details');
  const details = { details: { iban: IBAN } };
  expect((await other.call(`/operations/${id}/answer`, details)).body.code).toBe('other_starter');
  expect((await first.call(`/operations/${id}/answer`, details)).status).toBe(200);
});
