import { describe, expect, test } from '@jest/globals';
import { HOUR, MINUTE } from '../../src/core/value/duration.ts';
import { allThatLeft } from '../adapters/shipped.ts';
import { describeWithShared } from '../support/shared.ts';
import { until } from '../support/until.ts';
import { differencesFrom } from './described.ts';
import { OWNER_TOKEN } from './fakes/emulated-vendor.ts';
import { FakeOkta, GROUPS, oktaError } from './fakes/okta.ts';
import {
  answerTo,
  carriedOut,
  describeConformance,
  MIA,
  openWithStarter,
  pickerOf,
  showsInTime,
  undone,
} from './starter-company.ts';

const JOIN = `okta_add_group_member who=Mia group=${GROUPS.vpn}`;
const SUSPEND = 'okta_suspend_user who=Mia';
const RESET = 'okta_reset_factors who=Mia';

async function open(change?: (config: any) => void) {
  const okta = await new FakeOkta().start();
  return { okta, company: await openWithStarter('okta', okta, change) };
}

for (const [tool, input] of Object.entries({
  add_group_member: { who: MIA, group: GROUPS.vpn },
  remove_group_member: { who: MIA, group: GROUPS.wiki },
  suspend_user: { who: MIA },
  unsuspend_user: { who: { ...MIA, attributes: { okta: 'ben@acme.example' } } },
  reset_factors: { who: MIA },
}))
  describeConformance('okta', tool, async () => ({ fake: await new FakeOkta().start(), input }));

test('with an API token, the jobs that emulate has run against emulate alone', async () => {
  const okta = await new FakeOkta().start();
  const settings = { url: okta.emulatorUrl, token: OWNER_TOKEN };
  const company = await openWithStarter('okta', { settings });
  expect(await answerTo(company, 'okta_find_people q=Mia')).toContain('mia@acme.example');
  const card = await carriedOut(company, JOIN);
  expect(await okta.groupsOf()).toContain(GROUPS.vpn);
  await undone(company, card);
  expect(await okta.groupsOf()).not.toContain(GROUPS.vpn);
  await carriedOut(company, SUSPEND);
  expect(await okta.statusOf()).toBe('SUSPENDED');
  expect(okta.calls).toEqual([]);
});

test('doctor proves the credentials, and no key or token is kept or shown', async () => {
  const { okta, company } = await open();
  const card = await carriedOut(company, JOIN);
  const left = await allThatLeft(company, card);
  for (const secret of [JSON.parse(okta.settings.privateKey).d, 'bound-to-', 'eyJhbGci'])
    expect(left).not.toContain(secret);
  expect((await company.cli('doctor')).stdout).toMatch(/ok +target okta/);
  expect(okta.calls.map(({ url }) => url)).toEqual(
    expect.arrayContaining(['/api/v1/users?limit=1', '/api/v1/groups?limit=1']),
  );
});

describe('groups', () => {
  test('are picked by name, and joined for some hours', async () => {
    const { okta, company } = await open();
    const search = await pickerOf(company, 'okta_join_group_for');
    expect(JSON.stringify(await search('group', 'VPN'))).toMatch(/VPN users.*00gVpn|00gVpn.*VPN users/);
    const plan = await company.approved(`run okta_join_group_for group=${GROUPS.vpn} hours=2`);
    await until('Mia has joined', async () => (await okta.groupsOf()).includes(GROUPS.vpn));
    await company.settles();
    await company.passTime(2 * HOUR + MINUTE);
    await company.shows(plan, 'Every step is done');
    expect(await okta.groupsOf()).not.toContain(GROUPS.vpn);
  });

  test('a membership on a later page counts, and an imported group is refused', async () => {
    const { okta, company } = await open();
    await okta.emulate(`PUT /api/v1/groups/${GROUPS.vpn}/users/00uMia`);
    expect(await answerTo(company, JOIN)).toContain('already so');
    expect(await answerTo(company, `okta_list_groups_of who=Mia`)).toMatch(/Wiki editors.*VPN users/s);
    expect(await answerTo(company, `okta_add_group_member who=Mia group=${GROUPS.imported}`)).toContain(
      'built in or imported',
    );
    expect(okta.writes).toEqual([]);
  });

  test('a removal that a group rule overrides is not Completed', async () => {
    const { okta, company } = await open();
    okta.nextWrite = [204];
    const card = await company.approved(`run okta_remove_group_member who=Mia group=${GROUPS.wiki}`);
    await showsInTime(company, card, 'unknown');
    await company.slack.waitForMessage(({ text }) => text.includes('a group rule may keep them there'));
  });

  test('somebody whom Okta does not know is not "already removed"', async () => {
    const { company } = await open();
    const remove = (who) => answerTo(company, `okta_remove_group_member who=${who} group=${GROUPS.vpn}`);
    expect(await remove('Omar')).toContain('Not found: user');
    expect(await remove('Vic')).toContain('No email address is known');
  });
});

describe('suspension', () => {
  test('is undone, and is already so for a suspended account', async () => {
    const { okta, company } = await open();
    const card = await carriedOut(company, SUSPEND, 'mia@acme.example is suspended in Okta.');
    expect(await answerTo(company, SUSPEND)).toContain('already so');
    await undone(company, card);
    expect(await okta.statusOf()).toBe('ACTIVE');
  });

  test("Okta's refusal of a locked-out account never passes for a suspension", async () => {
    const { okta, company } = await open();
    okta.nextWrite = () => (okta.status = 'LOCKED_OUT');
    await carriedOut(company, SUSPEND, 'Api validation failed: suspendUser');
    expect(await company.states()).toEqual(['FAILED']);
    expect(await answerTo(company, SUSPEND)).toContain('this one is LOCKED_OUT');
  });

  test('waits for the time that a rate limit names', async () => {
    const { okta, company } = await open();
    const [status, body] = oktaError(
      429,
      'E0000047',
      'API call exceeded rate limit due to too many requests.',
    );
    okta.nextWrite = [status, body, { 'x-rate-limit-reset': String(Math.floor(Date.now() / 1000) + 240) }];
    const card = await carriedOut(company, SUSPEND, 'exceeded rate limit');
    await company.passTime(2 * MINUTE);
    await company.settles();
    expect(okta.effects).toBe(0);
    await company.passTime(3 * MINUTE);
    await company.shows(card, 'Completed');
    expect(okta.effects).toBe(1);
  });
});

describe('a reset of factors', () => {
  test('is not sent again after a lost reply, and spares what was enrolled since', async () => {
    const { okta, company } = await open();
    okta.nextWrite = 'lose the reply';
    const card = await company.asks('noah', `run ${RESET}`);
    await company.presses('lena', 'Approve', card);
    await until('the factors are reset', () => okta.effects === 1);
    okta.factors.push({ id: 'opf2', factorType: 'push', provider: 'OKTA', status: 'ACTIVE' });
    await showsInTime(company, card, 'author not proven');
    expect(okta.factors.map(({ id }) => id)).toEqual(['emf1', 'opf2']);
  });

  test('needs a new approval if a factor was enrolled meanwhile', async () => {
    const { okta, company } = await open();
    const card = await company.asks('noah', `run ${RESET}`);
    okta.factors.push({ id: 'fwf1', factorType: 'webauthn', provider: 'FIDO', status: 'ACTIVE' });
    await company.presses('lena', 'Approve', card);
    await company.slack.waitForMessage(({ text }) => text.includes('push, email, webauthn'));
    expect(okta.writes).toEqual([]);
  });

  test('is refused where an empty list would prove nothing', async () => {
    const { okta, company } = await open();
    okta.factors = [];
    expect(await answerTo(company, RESET)).toContain('could not be confirmed');
  });
});

describeWithShared("Okta's description", () => {
  test("agrees with every write's calls, and with the fake's replies", async () => {
    const { okta, company } = await open();
    await okta.emulate(`DELETE /api/v1/groups/${GROUPS.wiki}/users/00uMia`);
    await undone(company, await carriedOut(company, JOIN));
    await undone(company, await carriedOut(company, SUSPEND));
    await carriedOut(company, RESET);
    expect(okta.writes).toHaveLength(5);
    // A next page's address is Okta's own, and the description does not list its parameter.
    const calls = okta.calls.map((call) => ({ ...call, url: call.url.replace(/\?after=.*/, '') }));
    expect(differencesFrom('okta', calls)).toEqual([]);
  });
});
