import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runCommand } from '../support/command.ts';
import { type Company, openCompany } from '../support/company.ts';

const STATUS = ['explain', 'set_resource_status', 'id=res_200', 'status=inactive'];

const open = () =>
  openCompany({
    start: false,
    config(config) {
      config.timeZone = 'Europe/Berlin';
      config.groups = { auditors: { slack: 'S0AUDIT' } };
      config.freezes = [{ name: 'closing', from: '2020-12-24', until: '2020-12-31', targets: ['inventory'] }];
      config.history = { reminders: { tools: ['send_reminder'], per: 'input.to', within: '7d' } };
      config.policy.push(
        {
          name: 'pestering',
          tools: ['send_reminder'],
          when: 'history.reminders.count > 2',
          approval: { from: ['auditors'] },
        },
        {
          name: 'weekend',
          tools: ['create_supplier'],
          when: 'time.weekday == "sun" || channel.direct',
          deny: 'Not now.',
        },
      );
    },
  });

const policy = ({ file }: Company, args: string[], env = {}) =>
  runCommand(['--config', file, 'policy', ...args], env);

test('explain reads the record with that one target’s token, and agrees with the bot', async () => {
  const company = await open();
  const { INVENTORY_URL, INVENTORY_TOKEN, TARGET_TIMEOUT } = company.env;
  const { stdout, code } = await policy(company, [...STATUS, '--as', 'Mia'], {
    INVENTORY_URL,
    INVENTORY_TOKEN,
    TARGET_TIMEOUT,
  });
  expect(code).toBe(0);
  expect(stdout.slice(stdout.indexOf('Rules'))).toBe(`Rules
  legal-hold        does not match  deny, when current.owner == "legal"
  sre-signs         matches         approval by 1 person from sre
  staff-ask         matches         allow staff
  two-for-critical  matches         approval by 2 people from sre, when current.tier == "critical"

Freezes
  closing  not in force

Who could approve
  sre-signs         1 person from sre: noah and lena
  two-for-critical  2 people from sre: noah and lena

Needs approval, in #approvals, within 4 h.
`);

  company.slack.setGroup('S0AUDIT', []);
  await company.start();
  const refusal = (await company.asks('noah', 'run set_resource_status id=res_200 status=inactive')).text;
  const explained = await policy(company, [
    ...STATUS,
    '--as',
    'noah',
    '--current',
    '{ owner: x, tier: critical }',
  ]);
  expect(refusal).toContain(/Refused \(no_quorum\)\. (.*)/.exec(explained.stdout)![1]);
});

test('explain takes given facts with no variable set, and says what is wrong with them', async () => {
  const company = await open();
  const [frozen, directory, unread, mistyped] = await Promise.all([
    policy(company, [...STATUS, '--as', 'mia', '--current', '{"owner":"x"}', '--time', '2020-12-31 23:30']),
    policy(company, [
      'explain',
      'send_reminder',
      'to=a',
      'invoice=1',
      '--as',
      'kim@corp.example',
      '--groups',
      'staff',
      '--history',
      '{ reminders: { count: 3 } }',
    ]),
    policy(company, [...STATUS, '--as', 'mia']),
    policy(company, [...STATUS, '--as', 'mia', '--channel', 'aprovals']),
  ]);
  expect(frozen.stdout).toMatch(
    /two-for-critical +cannot be checked[^]*closing +in force[^]*Refused \(frozen\)/,
  );
  expect(directory.stdout).toMatch(
    /pestering +1 person from auditors: whoever the directory has in auditors/,
  );
  expect(unread).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/INVENTORY_URL is not set[^]*--current/),
  });
  expect(mistyped.stderr).toBe('--channel: There is no channel `aprovals`. Did you mean `approvals`?\n');
});

test('test runs the cases beside the config, shows each difference, and reads no target', async () => {
  const company = await open();
  const cases = join(company.folder, 'policy.test.yml');
  const supplier = 'as: mia, tool: create_supplier, input: { name: N, taxId: DE1 }';
  const passing = `cases:
  - { name: sunday, ${supplier}, time: 2027-01-03, expect: { outcome: refused, rules: [weekend] } }
  - { name: direct, ${supplier}, time: 2027-01-04, channel: dm, expect: refused }
  - { name: monday, ${supplier}, time: 2027-01-04, expect: { outcome: approval, approvers: [lena], in: thread } }
  - { name: a read, as: ben, tool: get_resource, input: { id: x }, expect: allowed }
`;
  await writeFile(cases, passing);
  expect(await policy(company, ['test'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('4 passed, 0 failed'),
  });

  await writeFile(
    cases,
    `${passing.replace('[lena]', '[omar]')}  - { name: no time, ${supplier}, expect: refused }\n`,
  );
  const { stdout, code } = await policy(company, ['test'], company.env);
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAIL {2}monday\n +approvers +expected omar +got lena\n/);
  expect(stdout).toMatch(/FAIL {2}no time\n.*got rule_error[^]*3 passed, 2 failed/);

  await writeFile(cases, passing.replace('as: ben', 'as: benn').replace('channel: dm', 'chanel: dm'));
  expect((await policy(company, ['test'])).stderr).toMatch(
    /:3:\d+: .*Did you mean `channel`[^]*:5:\d+: .*Did you mean `ben`/,
  );
});

test.each(readdirSync('examples').filter((file) => file.endsWith('.yml')))(
  'the policy of examples/%s loads without its targets’ variables',
  async (name) => {
    const inTools = { GITEA_ORG: 'acme', NOTICES_FOLDER: 'notices' };
    const { stderr } = await runCommand(['--config', join('examples', name), 'policy', 'test'], inTools);
    expect(stderr).toContain('There is no file examples/policy.test.yml');
  },
);
