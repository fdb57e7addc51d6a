import { expect, test } from '@jest/globals';
import { HOUR } from '../../src/core/value/duration.ts';
import { CREATE, IBAN, openOffice, REFUSED, switching } from '../plans/office.ts';
import { apiAt, DEPLOYS_TOKEN } from '../support/callers.ts';
import { until } from '../support/until.ts';

const SUPPLIER = { name: 'Nordholz', taxId: 'DE123456789', email: 'kim@nordholz.example' };

async function open(steps?: object[]) {
  const office = await openOffice({
    config(config) {
      config.callers = {
        deploys: { owner: 'noah', groups: ['staff'], channel: 'approvals', token: DEPLOYS_TOKEN },
      };
      config.people.noah.groups.push('finance');
      config.policy = config.policy.filter(({ name }: any) => name !== 'two-for-critical-resources');
      if (steps) config.plans.move = { description: 'Moves.', steps };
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
