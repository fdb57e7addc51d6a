import { expect, test } from '@jest/globals';
import { resource } from '../../src/demo/samples/inventory.ts';
import { account } from '../support/company.ts';
import { IBAN, labelsOf, ONBOARD, openOffice, REFUSED } from './office.ts';

test('neither a plan’s editor nor the giver of its details can approve the step that has its own card', async () => {
  const office = await openOffice({
    config({ people }) {
      people.noah.groups.push('finance');
      people.ben.groups.push('finance');
    },
  });
  await office.says('mia', ONBOARD);
  await office.presses('lena', 'Edit', await office.nextCard('Onboard'));
  await office.slack.submit(await office.slack.waitForModal(account('lena')), { Days: '14' });
  const plan = await office.nextCard('Onboard');
  await office.presses('noah', 'Approve', plan);
  await office.note(plan, 'is waiting for details');
  await office.asks('omar', `iban=${IBAN}`, { thread: plan.thread });

  const bank = await office.nextCard('bank details');
  expect(await office.isTold('lena', 'Approve', bank)).toContain('You edited');
  expect(await office.isTold('omar', 'Approve', bank)).toContain('You edited');
  await office.presses('noah', 'Approve', bank);
  await office.presses('ben', 'Approve', bank);
  await office.shows(plan, 'Every step is done');
});

test('a check that fails does not repeat the sensitive answer that it looked up', async () => {
  const office = await openOffice({
    config({ plans, tools }) {
      tools.check_tax_id.input.taxId.sensitive = true;
      const steps = [
        {
          id: 'one',
          tool: 'set_resource_status',
          with: { id: 'res_184', status: 'inactive', reason: 'Move' },
        },
        { id: 'details', ask: { taxId: { type: 'string', sensitive: true } } },
        {
          id: 'tax',
          tool: 'check_tax_id',
          with: { taxId: '{{ steps.details.taxId }}' },
          that: '!result.registered',
          otherwise: '{{ result.taxId }} is taken.',
        },
      ];
      plans.move = { description: 'Moves.', steps };
    },
  });
  const plan = await office.approved('run move');
  await office.note(plan, 'is waiting for details');
  await office.slack.reply(account('mia'), 'taxId=DE123456789', plan);
  await office.shows(plan, 'is taken');
  await office.settles();
  const told = office.slack.messagesIn(plan.thread).map(({ text }) => text);
  expect(JSON.stringify([told, office.logs, await office.events()])).not.toContain('DE123456789');
});

test('a timed undo that fails after the requester left the plan as it is can still be tried again', async () => {
  const [grant, more] = ['res_184', 'res_186'].map((id) => ({
    tool: 'set_resource_status',
    with: { id, status: 'inactive', reason: 'Move' },
  }));
  const steps = [
    { id: 'grant', ...grant },
    { id: 'more', ...more },
    { id: 'back', undo: 'grant', after: '2h' },
  ];
  const office = await openOffice({
    config(own) {
      own.plans.move = { description: 'Moves.', steps };
      own.policy = own.policy.filter(({ name }) => name !== 'two-for-critical-resources');
    },
  });
  const { inventory } = office;
  inventory.records.put(resource('res_186'));
  inventory.writes.each = () => (inventory.ledger.length > 0 ? REFUSED : undefined);
  const plan = await office.approved('run move');
  await office.shows(plan, 'Stopped');
  await office.presses('mia', 'Leave as it is', plan);
  await office.slack.waitForMessage('A timed undo is blocked', { channel: 'C0OPS' });
  await office.settles();
  expect(labelsOf(plan)).toContain('Try again');

  inventory.writes.clear();
  await office.presses('omar', 'Try again', plan);
  await office.reaches(plan, 'FAILED');
  expect(inventory.records.get('res_184')?.status).toBe('active');
});
