import { execFileSync } from 'node:child_process';
import { constants, verify } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { HOUR } from '../../src/core/value/duration.ts';
import { describeWithProgram } from '../support/program.ts';
import { until } from '../support/until.ts';
import { FakeEntra, graphError } from './fakes/entra.ts';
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

async function startEntra({ isMember = false, user = {}, kind = {} } = {}) {
  const fake = await new FakeEntra().start();
  const mia = fake.addUser('mia@acme.example', 'Mia', {
    userPrincipalName: 'm.sommer@acme.example',
    ...user,
  });
  const group = fake.addGroup('Deploys', { members: isMember ? [mia.id] : [], ...kind });
  const [add, remove] = ['add', 'remove'].map(
    (verb) => `entra_${verb}_group_member who=mia group=${group.id}`,
  ) as [string, string];
  return { fake, mia, group, add, remove };
}

async function open(options?: Parameters<typeof startEntra>[0]) {
  const entra = await startEntra(options);
  return { ...entra, company: await openWithStarter('entra', entra.fake) };
}

for (const [tool, options] of [
  ['add_group_member', {}],
  ['remove_group_member', { isMember: true }],
  ['disable_user', {}],
  ['enable_user', { user: { accountEnabled: false } }],
  ['sign_out_user', {}],
] as const) {
  const start = async () => {
    const { fake, group } = await startEntra(options);
    return { fake, input: { who: MIA, ...(tool.includes('group') && { group: group.id }) } };
  };
  describeConformance('entra', tool, start, tool === 'sign_out_user' ? [200, { value: false }] : undefined);
}

test('a removal deletes the reference, and not the user', async () => {
  const { company, fake, group, mia, remove } = await open({ isMember: true });
  const card = await carriedOut(company, remove);
  for (const shown of ['Remove Mia from the Entra group Deploys', 'm.sommer@acme.example'])
    expect(card.text).toContain(shown);
  expect(JSON.stringify(card)).toContain(`/Members/groupId/${group.id}`);
  expect(fake.writes).toMatchObject([
    { method: 'DELETE', url: `/v1.0/groups/${group.id}/members/${mia.id}/$ref` },
  ]);
  expect([group.members, fake.state.users]).toEqual([[], [mia]]);

  await undone(company, card);
  expect(group.members).toEqual([mia.id]);
});

test('no id can cut /$ref off the address', async () => {
  const { company, fake, group, mia, remove } = await open();
  const { id } = mia;
  group.members.push((mia.id = `${id}?`));
  await carriedOut(company, remove);
  expect(fake.writes[0]!.url).toBe(`/v1.0/groups/${group.id}/members/${id}%3F/$ref`);
  expect(await answerTo(company, `${remove}/members/${id}#`)).toContain('`group`');
  expect([fake.writes.length, fake.state.users.length]).toEqual([1, 1]);
});

test('a temporary membership ends by itself', async () => {
  const { company, group, mia } = await open();
  await carriedOut(company, `entra_join_group_for who=mia group=${group.id} hours=2`, 'Deploys');
  await until('Mia is a member', () => group.members.includes(mia.id));
  await company.settles();
  await company.passTime(2 * HOUR);
  await until('Mia is no member', () => group.members.length === 0);
});

test('a member on a later page is found, and a group that could outgrow the pages takes no more', async () => {
  const { company, group, add, remove } = await open({ isMember: true });
  group.members.unshift(...Array.from({ length: 1500 }, (_, at) => `other-${at}`));
  expect(await answerTo(company, add)).toContain('already so');
  await carriedOut(company, remove);
  expect(group.members).toHaveLength(1500);

  group.members = Array.from({ length: 19_000 }, (_, at) => `other-${at}`);
  expect(await answerTo(company, add)).toContain('too many members');
});

test('a stale replica delays Completed, and causes no second write', async () => {
  const { company, fake, add } = await open();
  fake.nextWrite = () => fake.lag();
  const card = await company.approved(`run ${add}`);
  await until('it was read back', () => fake.writes[0] && fake.calls.at(-1)!.method === 'GET');
  await company.passTime(120_000);
  await company.settles();
  expect(card.text).not.toMatch(/Completed|unknown/);
  fake.catchUp();
  await showsInTime(company, card, 'Completed');
  expect(fake.writes).toHaveLength(1);
});

test('the 400 for somebody who has just been added is not reported as a failure', async () => {
  const { company, fake, group, mia, add } = await open();
  fake.nextWrite = () => group.members.push(mia.id);
  await carriedOut(company, add, 'author not proven');
  expect(fake.writes).toMatchObject([{ reply: { status: 400 } }]);
});

test('a timed undo asks first if its grant was refused, since the membership may be a lasting one', async () => {
  const { company, fake, group, mia } = await open();
  fake.nextWrite = () => group.members.push(mia.id);
  const plan = await carriedOut(company, `entra_join_group_for who=mia group=${group.id} hours=2`, 'Deploys');
  await showsInTime(company, plan, 'is in Deploys');
  await company.settles();
  await company.passTime(2 * HOUR);
  await company.slack.waitForMessage(({ text }) => text.includes('takes back only what the plan did'));
  expect(group.members).toEqual([mia.id]);
});

test('groups that Graph cannot change or show are refused before anybody is asked', async () => {
  const { company, fake, mia } = await open();
  for (const [kind, reason] of [
    [{ groupTypes: ['DynamicMembership'] }, 'A rule decides'],
    [{ onPremisesSyncEnabled: true }, 'synced from Active Directory'],
    [{ mailEnabled: true }, 'managed by Exchange'],
    [{ groupTypes: ['Unified'], mailEnabled: true, visibility: 'HiddenMembership' }, 'hides its members'],
  ] as const) {
    const { id } = fake.addGroup('Other', { members: [mia.id], ...kind });
    expect(await answerTo(company, `entra_remove_group_member who=mia group=${id}`)).toContain(reason);
  }
});

test('an address must fit exactly one account', async () => {
  const { company, fake, remove } = await open({ isMember: true });
  fake.addUser(null as any, 'A room without mail', { userPrincipalName: 'room@acme.example' });
  expect(await answerTo(company, 'entra_disable_user who=vic')).toContain('No email address is known');
  expect(await answerTo(company, remove.replace('mia', 'ben'))).toContain(
    'Entra has 0 accounts for ben@acme.example',
  );
  fake.addUser('mia@acme.example', 'A guest', { userType: 'Guest' });
  expect(await answerTo(company, 'entra_disable_user who=mia')).toContain('Entra has 2 accounts');
});

test('an account is disabled through a rate limit and enabled again, unless it is synced', async () => {
  const { company, fake, mia } = await open();
  const [status, body] = graphError(429, 'TooManyRequests', 'Please retry again later.');
  fake.nextWrite = [status, body, { 'retry-after': '2.128' }];
  const card = await carriedOut(company, 'entra_disable_user who=mia', 'Mia');
  await showsInTime(company, card, 'm.sommer@acme.example is disabled.');
  expect(mia.accountEnabled).toBe(false);
  await undone(company, card);
  expect(mia.accountEnabled).toBe(true);

  mia.onPremisesSyncEnabled = true;
  expect(await answerTo(company, 'entra_disable_user who=mia')).toContain('synced from Active Directory');
});

test('a sign-out whose reply is lost is not repeated, and one for an external user is refused', async () => {
  const { company, fake } = await open({ user: { signInSessionsValidFromDateTime: null } });
  fake.nextWrite = 'lose the reply';
  await showsInTime(
    company,
    await carriedOut(company, 'entra_sign_out_user who=mia', 'Mia'),
    'author not proven',
  );
  expect(fake.writes).toHaveLength(1);

  fake.addUser('ben@acme.example', 'Ben', { userPrincipalName: 'ben_other.example#EXT#@acme.example' });
  expect(await answerTo(company, 'entra_sign_out_user who=ben')).toContain('external user');
});

test('a sign-out that does not move the time on is not Completed', async () => {
  const { company, fake } = await open();
  fake.nextWrite = [200, { value: true }];
  await showsInTime(company, await carriedOut(company, 'entra_sign_out_user who=mia', 'Mia'), 'unknown');
});

test('what people type into a search stays text', async () => {
  const { company, fake, group } = await open();
  fake.addUser('pat@acme.example', "O'Neil, Pat");
  expect(await answerTo(company, `entra_find_people q="O'Neil"`)).toContain('pat@acme.example');
  expect(await answerTo(company, `entra_find_people q="x') or startswith(mail,'"`)).not.toContain(
    '@acme.example',
  );
  expect(fake.calls.at(-1)!.reply!.status).toBe(200);

  const pick = await pickerOf(company, 'entra_add_group_member');
  for (const typed of ['', 'dep'])
    expect(await pick('group', typed)).toEqual([{ label: 'Deploys', value: group.id }]);
  expect(await pick('group', "x') or startswith(displayName,'&$top=1")).toEqual([]);
});

test('doctor signs in and reads, and names the permission that is lacking', async () => {
  const { company, fake } = await open();
  expect((await company.cli('doctor')).stdout).toMatch(/target entra +It answers/);
  fake.nextRead = graphError(403, 'Authorization_RequestDenied', 'Insufficient privileges.');
  expect((await company.cli('doctor')).stdout).toMatch(/FAIL +target entra .*User\.Read\.All/);
});

describeWithProgram('openssl', 'an app with a certificate', (openssl) => {
  test('signs in without a secret', async () => {
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=app -keyout -'.split(' ');
    const [privateKey, certificate = ''] = execFileSync(openssl, request, {
      encoding: 'utf8',
      stdio: 'pipe',
    }).split(/(?=-----BEGIN CERTIFICATE)/);
    const { fake, mia } = await startEntra();
    fake.acceptsAssertion = (jwt) => {
      const [signed = '', signature = ''] = jwt.split(/\.(?=[^.]*$)/);
      const key = { key: certificate, padding: constants.RSA_PKCS1_PSS_PADDING };
      return verify('sha256', Buffer.from(signed), key, Buffer.from(signature, 'base64url'));
    };
    const company = await openWithStarter('entra', fake, ({ targets }) =>
      Object.assign(targets.entra, { clientSecret: undefined, certificate, privateKey }),
    );
    await carriedOut(company, 'entra_disable_user who=mia');
    expect(mia.accountEnabled).toBe(false);
  });
});
