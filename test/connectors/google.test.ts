import { expect, test } from '@jest/globals';
import { HOUR } from '../../src/core/value/duration.ts';
import { describeWithShared } from '../support/shared.ts';
import { until } from '../support/until.ts';
import { differencesFrom } from './described.ts';
import { FakeGoogle, googleError } from './fakes/google.ts';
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

const GROUP = 'deploys@acme.example';
const ADD = `google_add_group_member who=mia group=${GROUP}`;
const REMOVE = `google_remove_group_member who=mia group=${GROUP}`;
const BY_ADMIN = { suspended: true, suspensionReason: 'ADMIN' };

async function startGoogle({ role = undefined as string | undefined, fields = {} } = {}) {
  const fake = await new FakeGoogle().start();
  const mia = fake.addUser('mia@acme.example', 'Mia O’Neil', fields);
  return { fake, mia, group: fake.addGroup(GROUP, 'Deploys', role ? { [mia.id]: role } : {}) };
}

async function open(options?: Parameters<typeof startGoogle>[0]) {
  const google = await startGoogle(options);
  return { ...google, company: await openWithStarter('google', google.fake) };
}

for (const [tool, options, input] of [
  ['add_group_member', {}, { group: GROUP }],
  ['remove_group_member', { role: 'MEMBER' }, { group: GROUP }],
  ['suspend_user', {}, {}],
  ['restore_user', { fields: BY_ADMIN }, {}],
] as const)
  describeConformance('google', tool, async () => ({
    ...(await startGoogle(options)),
    input: { who: MIA, ...input },
  }));

test('a member is removed, and the undo gives the same role back', async () => {
  const { company, group, mia } = await open({ role: 'MANAGER' });
  const card = await carriedOut(company, REMOVE);
  for (const shown of ['Remove Mia from the Google group Deploys', 'MANAGER', 'no longer a direct member'])
    expect(card.text).toContain(shown);
  expect(JSON.stringify(card)).toContain(`https://admin.google.com/ac/groups/${group.id}/members`);
  expect(group.members).toEqual({});

  await undone(company, card);
  expect(group.members).toEqual({ [mia.id]: 'MANAGER' });
});

test('a temporary membership ends by itself', async () => {
  const { company, group, mia } = await open();
  await carriedOut(company, `google_join_group_for who=mia group=${GROUP} hours=2`, 'Deploys');
  await until('Mia is a member', () => group.members[mia.id]);
  await company.settles();
  await company.passTime(2 * HOUR);
  await until('Mia is no member', () => !group.members[mia.id]);
});

test('a member is neither added again nor given another role', async () => {
  const { company, fake } = await open({ role: 'OWNER' });
  expect(await answerTo(company, `${ADD} role=OWNER`)).toContain('already so');
  expect(await answerTo(company, ADD)).toContain('Mia is in this group already, as OWNER');
  expect(fake.writes).toEqual([]);
});

test('a 409 for a member with another role is not taken for success', async () => {
  const { company, fake, group, mia } = await open();
  fake.nextWrite = () => (group.members[mia.id] = 'OWNER');
  const card = await carriedOut(company, ADD, 'in this group already, as OWNER');
  expect(await company.stateOf(card)).toBe('FAILED');
  expect(fake.writes).toHaveLength(1);
});

test('a member of a nested group is no direct member', async () => {
  const { company, fake, group, mia } = await open();
  group.members[fake.addGroup('sre@acme.example', 'SRE', { [mia.id]: 'MEMBER' }).id] = 'MEMBER';
  await carriedOut(company, ADD);
  expect(group.members[mia.id]).toBe('MEMBER');
});

test('a misspelt group or an unknown person is an error, and not "already removed"', async () => {
  const { company } = await open({ role: 'MEMBER' });
  expect(await answerTo(company, REMOVE.replace('deploys', 'deplos'))).toContain('Not Found: groupKey');
  expect(await answerTo(company, REMOVE.replace('mia', 'ben'))).toContain('Not Found: userKey');
  expect(await answerTo(company, 'google_suspend_user who=ben')).toContain(
    'has no account for ben@acme.example',
  );
  expect(await answerTo(company, 'google_suspend_user who=vic')).toContain('No email address is known');
});

test('a membership is Completed only once the lagging read shows it', async () => {
  const { company, fake } = await open();
  fake.nextWrite = () => fake.lag();
  const card = await company.approved(`run ${ADD}`);
  await until('it was read back', () => fake.writes[0] && fake.calls.at(-1)!.reply!.status === 404);
  expect(card.text).not.toContain('Completed');
  fake.catchUp();
  await showsInTime(company, card, 'Completed');
  expect(fake.writes).toHaveLength(1);
});

test('a rate limit by 403 is waited out, and a lost reply is not sent again', async () => {
  const { company, fake, mia } = await open();
  fake.nextWrite = googleError(403, 'userRateLimitExceeded', 'Quota exceeded.');
  await showsInTime(company, await company.approved(`run ${ADD}`), 'Completed');
  expect(fake.writes.map(({ reply }) => reply!.status)).toEqual([403, 200]);

  fake.nextWrite = 'lose the reply';
  const card = await carriedOut(company, 'google_suspend_user who=mia', 'Mia');
  await showsInTime(company, card, 'author not proven');
  expect([mia.suspended, fake.writes.length]).toEqual([true, 3]);
});

test('an account is suspended and restored, and keeps its other fields', async () => {
  const { company, fake, mia } = await open();
  const card = await carriedOut(company, 'google_suspend_user who=mia', 'mia@acme.example is suspended.');
  expect(mia).toMatchObject(BY_ADMIN);
  expect(await answerTo(company, 'google_suspend_user who=mia')).toContain('already so');
  await undone(company, card);
  expect(fake.writes.map(({ body }) => body)).toEqual([{ suspended: true }, { suspended: false }]);
});

test('a suspension by Google itself is neither claimed nor lifted', async () => {
  const { company, fake, mia } = await open();
  const byGoogle = { suspended: true, suspensionReason: 'ABUSE' };
  fake.nextWrite = () => Object.assign(mia, byGoogle);
  const card = await carriedOut(company, 'google_suspend_user who=mia', 'Mia');
  await showsInTime(company, card, 'unknown');

  fake.addUser('ben@acme.example', 'Ben', byGoogle);
  for (const tool of ['suspend_user', 'restore_user'])
    expect(await answerTo(company, `google_${tool} who=ben`)).toContain(
      'Google itself has suspended this account (ABUSE)',
    );
  expect(fake.writes).toHaveLength(1);
});

test('the account that Countersign acts as is not suspended, under an alias either', async () => {
  const { company, fake } = await open();
  fake.state.users[0].aliases = ['omar@acme.example'];
  expect(await answerTo(company, 'google_suspend_user who=omar')).toContain(
    'Countersign acts as this account',
  );
});

test('what people type into a search stays text', async () => {
  const { company, fake } = await open();
  fake.addUser('pat@acme.example', "Pat O'Neil");
  expect(await answerTo(company, `google_find_people q="O'Neil"`)).toContain('pat@acme.example');
  for (const q of ["x' isAdmin=true '", "x\\\\' isAdmin=true"]) {
    expect(await answerTo(company, `google_find_people q="${q}"`)).not.toContain('@acme.example');
    expect(fake.calls.at(-1)!.reply!.status).toBe(200);
  }

  const pick = await pickerOf(company, 'google_add_group_member');
  for (const typed of ['', 'dep'])
    expect(await pick('group', typed)).toEqual([{ label: `Deploys · ${GROUP}`, value: GROUP }]);
  for (const typed of ['nothing', 'd* name:x']) expect(await pick('group', typed)).toEqual([]);
});

test('doctor signs in and reads, and names what is lacking', async () => {
  const { company, fake } = await open();
  expect((await company.cli('doctor')).stdout).toMatch(/target google +It answers/);
  fake.nextRead = googleError(403, 'forbidden', 'Not Authorized to access this resource/api');
  expect((await company.cli('doctor')).stdout).toMatch(/FAIL +target google .*let `admin` read users/);
});

describeWithShared('Google’s discovery document', () => {
  test('agrees with the requests and with the fake', async () => {
    const { company, fake } = await open();
    for (const command of [ADD, 'google_suspend_user who=mia'])
      await undone(company, await carriedOut(company, command));
    expect(fake.writes).toHaveLength(4);
    expect(differencesFrom('google', fake.calls, [/^GET .*\/groups\/[^/]+$/])).toEqual([]);
  });
});
