import { expect, test } from '@jest/globals';
import { openOffice } from '../plans/office.ts';
import { calls } from '../support/model.ts';
import { withRules } from './office.ts';

const ONBOARD = calls([
  'onboard_supplier',
  { name: 'Nordholz', taxId: 'DE123456789', email: 'kim@nordholz.example' },
]);

test('a waiting plan goes back whole when a rule of its steps’ topic changes', async () => {
  const office = await withRules(await openOffice());
  const id = await office.knows('New suppliers get 30 days.', []);
  office.model.script(ONBOARD);
  await office.says('mia', 'onboard Nordholz');
  const first = await office.nextCard('Onboard');
  expect(first.text).toContain('New suppliers get 30 days.');

  await office.manages('lena', { verb: 'correct', id, fact: 'New suppliers get 14 days.' });
  const second = await office.nextCard('Onboard');
  expect(second.text).toContain('Corrected since: New suppliers get 14 days.');
  await office.shows(first, 'Replaced');
  await office.presses('lena', 'Approve', second);
  await office.shows(second, 'Waiting for details');
  expect(office.erp.records.all()).toHaveLength(1);
});

test('in a running plan, a step that its approval covered gets a card of its own', async () => {
  const office = await withRules(await openOffice());
  const id = await office.knows('Nordholz gets 30 days.');
  office.model.script(ONBOARD);
  const plan = await office.approved('onboard Nordholz');
  await office.shows(plan, 'Waiting for details');
  await office.manages('lena', { verb: 'delete', id });
  await office.givesDetails(plan);
  await office.twoApprove('bank details');

  const terms = await office.nextCard('payment terms');
  expect(terms.text).toMatch(/business rule[^]*Deleted since: Nordholz gets 30 days./);
  expect(office.erp.records.all()[0]).not.toHaveProperty('paymentDays', 30);
  await office.presses('lena', 'Approve', terms);
  await office.shows(plan, 'Every step is done');
});
