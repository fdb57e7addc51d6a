import { expect, test } from '@jest/globals';
import { runCommand } from '../support/command.ts';
import { type Company, DEACTIVATE, openCompany } from '../support/company.ts';

/** With the targets' variables alone: no database, Slack or model. */
function tries({ file, env }: Company, words: string) {
  const targets = Object.entries(env).filter(([name]) => /^(INVENTORY|ERP|MAILER|TARGET)_/.test(name));
  return runCommand(['--config', file, 'try', ...words.split(' ')], Object.fromEntries(targets));
}

const STATUS = DEACTIVATE.replace('run ', '');

test('shows the card and the request that the real thing then has, and sends nothing', async () => {
  const company = await openCompany();
  const { stdout, code } = await tries(company, STATUS);
  expect(code).toBe(0);
  expect(company.inventory.received).toEqual([]);
  expect(await company.states()).toEqual([]);
  expect(stdout).toContain('Mia asked');
  expect(stdout).toContain('Status: active → inactive');
  expect(stdout).toContain(`PATCH ${company.inventory.url}/resources/res_184`);
  expect(stdout).toContain('authorization: [secret]');
  expect(stdout).toMatch(/idempotency-key: [\da-f]{32}/);
  expect(stdout).not.toContain(company.inventory.token);

  const card = await company.approved(DEACTIVATE);
  await company.shows(card, 'Completed');
  const [sent] = company.inventory.received;
  expect(stdout).toContain(`if-match: ${sent!.ifMatch}\n`);
  expect(JSON.parse(/^ +(\{.*\})$/m.exec(stdout)![1]!)).toEqual(sent!.body);
  expect(card.text).toContain(stdout.split('\n')[2]!.trim());
});

test('a read shows only what is exposed', async () => {
  const { stdout } = await tries(await openCompany({ start: false }), 'GET_RESOURCE id=res_184 --as Noah');
  expect(stdout).toMatch(/^Noah and the model would see:[^]*Reporting server/);
  expect(stdout).not.toContain('Rack access code');
});

test.each([
  [`${STATUS} --as vic`, /^Vic would be refused\. Only people in staff/],
  [STATUS.replace('inactive', 'active'), /^Mia would be refused\. .*already/],
  [`${STATUS} --as mai`, /no person `mai`/],
  ['set_resource_statu', /Did you mean `set_resource_status`/],
  [
    `${STATUS} please`,
    /"please" is not name=value.*\nIt goes like this: countersign try set_resource_status id=…/,
  ],
  ['set_resource_status id=res_184', /`status` is missing/],
  [STATUS.replace('184', '0'), /could not be read from inventory.*404.*\nThe address of inventory is http/],
])('%s fails with its cause', async (words, cause) => {
  expect(await tries(await openCompany({ start: false }), words)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
});

test('says when nobody else could approve, and when the target is down', async () => {
  const company = await openCompany({ start: false });
  const lena = await tries(company, 'create_supplier name=Nordholz taxId=DE123456789 --as lena');
  expect(lena.stderr).toMatch(/needs more .* from finance/);
  await company.inventory.stop();
  expect((await tries(company, STATUS)).stderr).toMatch(
    /would wait until inventory can be read.*ECONNREFUSED/,
  );
});
