import { expect, test } from '@jest/globals';
import { openCompany } from '../support/company.ts';
import { calls } from '../support/model.ts';
import { note, SWITCH_OFF } from './script.ts';

const RISK = note({ risk: 'The sender is new. <!channel>' });
const tools = ['set_resource_status'];

test('a flag is shown, and calls up the rules that ask for more', async () => {
  const company = await openCompany({
    config: (config) =>
      config.policy.push({ name: 'flagged', tools, when: 'risk.flagged', approval: { from: ['ops'] } }),
  });
  company.model.script(calls(SWITCH_OFF), calls(RISK), calls(SWITCH_OFF, note({})));
  expect((await company.asks('ben', 'switch res_184 off')).text).not.toMatch(/flagged/);

  const card = await company.approved('switch res_184 off', 'noah');
  expect(card.text).toContain('flagged a risk (not checked): The sender is new. <!channel>');
  await company.shows(card, 'Still needs 1 person from ops');
  await company.presses('omar', 'Approve', card);
  await company.shows(card, 'Completed');
});

test.each([
  ['waives no approval', { approval: { from: ['ops'] } }, '1 person from ops'],
  ['lifts no denial', { deny: 'Not today.' }, 'Not today.'],
])('a flag %s, even where a rule is written so', async (_what, effect, shown) => {
  const company = await openCompany({
    config: (config) => config.policy.push({ name: 'perverse', tools, when: '!risk.flagged', ...effect }),
  });
  company.model.script(calls(SWITCH_OFF, RISK));
  expect((await company.asks('mia', 'switch res_184 off')).text).toContain(shown);
});

test('an allow rule cannot name the flag', async () => {
  const config = (config: any) =>
    config.policy.push({ name: 'door', tools, when: 'risk.flagged', allow: ['visitors'] });
  await expect(openCompany({ config })).rejects.toThrow(/`risk`/);
});
