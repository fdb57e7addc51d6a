import { expect, test } from '@jest/globals';
import { OFF, openWithCallers } from '../support/callers.ts';

test('somebody who has become the owner while a request was open has no vote on it', async () => {
  const company = await openWithCallers({ config: (config) => config.people.omar.groups.push('sre') });
  const { id } = (await company.deploys.ask(OFF)).body;
  const first = await company.cardOf(id);
  await company.restart((config) => (config.callers.deploys.owner = 'lena'));
  await company.presses('lena', 'Approve', first);
  await company.settles();
  expect(company.inventory.ledger).toEqual([]);

  await company.shows(first, 'Replaced');
  await company.presses('omar', 'Approve', await company.cardOf(id));
  expect((await company.deploys.ended(id)).outcome).toBe('completed');
});

test('a history that is added later knows who was behind a caller’s earlier change', async () => {
  const company = await openWithCallers({ config: (config) => config.people.noah.groups.push('sre') });
  const { id } = (await company.deploys.ask(OFF)).body;
  await company.presses('lena', 'Approve', await company.cardOf(id));
  await company.deploys.ended(id);
  await company.restart((config) => {
    config.history = { switched: { tools: [OFF.tool], per: 'input.id', within: '7d' } };
    config.policy[1].approval.except = 'history.switched.people';
  });
  const back = (await company.support.ask({ ...OFF, input: { ...OFF.input, status: 'active' } })).body;
  await company.presses('noah', 'Approve', await company.cardOf(back.id));
  await company.settles();
  expect(company.inventory.ledger).toHaveLength(1);
});
