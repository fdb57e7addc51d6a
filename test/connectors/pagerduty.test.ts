import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { HOUR } from '../../src/core/value/duration.ts';
import { type Company, idOf } from '../support/company.ts';
import { until } from '../support/until.ts';
import { FakePagerDuty } from './fakes/pagerduty.ts';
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

const NOW = Math.floor(Date.now() / 1000) * 1000;
const inHours = (hours: number) => new Date(NOW + hours * HOUR).toISOString().replace('.000', '');

async function startPagerDuty() {
  const fake = await new FakePagerDuty().start();
  const [_lookAlike, mia, ben, omar] = ['Jemia', 'Mia', 'Ben', 'Omar'].map((name) =>
    fake.add('users', { name, email: `${name.toLowerCase()}@acme.example` }),
  );
  const schedule = fake.add('schedules', { name: 'Primary', regular: ben });
  const service = fake.add('services', {
    name: 'Checkout',
    status: 'active',
    escalation_policy: { id: 'PSHOP' },
  });
  const override = (from = 24) =>
    `pagerduty_add_override schedule=${schedule.id} who=mia from=${inHours(from)} until=${inHours(30)}`;
  const maintenance = `pagerduty_start_maintenance service=${service.id} length=2h reason=Upgrade`;
  return { fake, mia, ben, omar, schedule, service, override, maintenance };
}

async function open(change?: (config: any) => void) {
  const pagerDuty = await startPagerDuty();
  return { ...pagerDuty, company: await openWithStarter('pagerduty', pagerDuty.fake, change) };
}

const dmOf = (person: string) => `D0${person.toUpperCase()}`;
const cardFor = ({ slack }: Company, person: string) =>
  slack.waitForCard('Approve', { channel: dmOf(person) });

const REJECTED = [{ status: 400, errors: ['User is not allowed to be on call'] }];
const TOMORROW = { start: NOW + 24 * HOUR, end: NOW + 30 * HOUR };
const INPUTS = {
  add_override: ({ schedule }) => ({
    schedule: schedule.id,
    who: MIA,
    from: inHours(24),
    until: inHours(30),
  }),
  remove_override: ({ fake, schedule, mia }) => ({
    schedule: schedule.id,
    override: fake.add('overrides', { schedule, user: mia, ...TOMORROW }).id,
    until: inHours(30),
  }),
  start_maintenance: ({ service }) => ({
    service: service.id,
    length: 'PT2H',
    reason: 'Upgrade',
    from: inHours(1),
  }),
  end_maintenance: ({ fake, service }) => ({
    id: fake.add('windows', { services: [service], description: 'Upgrade', ...TOMORROW }).id,
  }),
};

for (const [tool, inputFor] of Object.entries(INPUTS)) {
  const start = async () => {
    const pagerDuty = await startPagerDuty();
    return { fake: pagerDuty.fake, input: inputFor(pagerDuty) };
  };
  describeConformance('pagerduty', tool, start, tool === 'add_override' ? [201, REJECTED] : undefined);
}

test('an override shows whom it replaces, is not stacked, and is undone', async () => {
  const { company, fake, mia, schedule, override } = await open();
  const card = await carriedOut(company, override(), 'Mia has the override in Primary.');
  expect(card.text).toMatch(/On call.*Ben.*Mia/);
  expect(JSON.stringify(card)).toContain(schedule.html_url);
  expect(fake.state.overrides).toMatchObject([{ user: mia, ...TOMORROW }]);
  expect(await answerTo(company, override())).toContain('already so');

  await undone(company, card);
  expect(fake.state.overrides).toEqual([]);
});

test('an override that has begun is made from now, and its undo shortens it', async () => {
  const { company, fake, override } = await open();
  const card = await carriedOut(company, override(-1));
  await undone(company, card);
  expect(fake.writes.map(({ reply }) => reply!.status)).toEqual([201, 200]);
  expect(fake.state.overrides[0]!.end).toBeLessThan(NOW + HOUR);
});

test('a rejection inside a 201 is Failed, with PagerDuty’s words', async () => {
  const { company, fake, override } = await open();
  fake.nextWrite = [201, REJECTED];
  const card = await carriedOut(company, override(), 'User is not allowed to be on call');
  expect(await company.stateOf(card)).toBe('FAILED');
});

test.each([
  ['has another shape', { wrapsOverrides: true }],
  ['is lost', { nextWrite: 'lose the reply' }],
])('an override whose reply %s is found, and can be undone', async (_how, fault) => {
  const { company, fake, override } = await open();
  Object.assign(fake, fault);
  const card = await carriedOut(company, override(), 'Primary');
  await showsInTime(company, card, 'Completed');
  expect(fake.state.overrides).toHaveLength(1);
  await undone(company, card);
  expect(fake.state.overrides).toEqual([]);
});

test('an older, equal override under a newer one is not taken for a lost request', async () => {
  const { company, fake, mia, omar, schedule, override } = await open();
  for (const user of [mia, omar]) fake.add('overrides', { schedule, user, ...TOMORROW });
  fake.nextWrite = 'lose the request';
  await showsInTime(company, await carriedOut(company, override(), 'Primary'), 'unknown');
  expect(fake.state.overrides).toHaveLength(2);
});

test.each([
  ['longer', { start: NOW, end: NOW + 48 * HOUR }],
  ['shorter', { ...TOMORROW, start: NOW + 29 * HOUR }],
])('a colleague’s %s override is not taken for a lost request', async (_length, times) => {
  const { company, fake, mia, schedule, override } = await open();
  fake.nextWrite = 'lose the request';
  const card = await carriedOut(company, override(), 'Primary');
  await until('it was sent', () => !fake.nextWrite);
  fake.add('overrides', { schedule, user: mia, ...times });
  await showsInTime(company, card, 'unknown');
  await company.passTime(HOUR);
  await company.settles();
  expect(card.text).not.toContain('Completed');
});

test('an override is refused for a shift-based schedule, a stranger, or a time that is over', async () => {
  const { company, fake, schedule, override } = await open();
  const { id } = fake.add('schedules', { name: 'Shifts', type: 'schedule_v3' });
  expect(await answerTo(company, override().replace(schedule.id, id))).toContain('shift-based');
  expect(await answerTo(company, override().replace('mia', 'lena'))).toContain(
    'no user with the address lena@acme.example',
  );
  expect(await answerTo(company, override(31))).toContain('must end after it starts');
});

test('maintenance is approved by the first level on call for that service, even on a later page', async () => {
  const { company, fake, mia, ben, omar, maintenance } = await open();
  fake.state.onCalls.push(
    { policy: 'POTHER', level: 1, user: mia },
    ...Array.from({ length: 120 }, () => ({ policy: 'PSHOP', level: 2, user: omar })),
    { policy: 'PSHOP', level: 1, user: ben },
  );
  await company.says('noah', `run ${maintenance}`);
  const card = await cardFor(company, 'ben');
  for (const shown of ['Put Checkout into maintenance', '2 hours after it is sent'])
    expect(card.text).toContain(shown);
  await company.settles();
  for (const person of ['omar', 'mia', 'lena']) expect(company.slack.messagesIn(dmOf(person))).toEqual([]);

  // The window counts from the approval, however long that takes.
  await company.passTime((fake.skippedMs = HOUR));
  await company.presses('ben', 'Approve', card);
  await company.shows(card, 'Completed');
  expect(fake.state.windows).toMatchObject([{ description: `Upgrade (${idOf(card)})` }]);
  expect(fake.state.windows[0]!.end).toBeGreaterThanOrEqual(NOW + 3 * HOUR);
});

test('with the page’s example, a tool of another target is approved by whoever is on call when it is sent', async () => {
  const page = readFileSync(new URL('../../connectors/pagerduty/README.md', import.meta.url), 'utf8');
  const example = parse(/```yaml\n(.*?)```/s.exec(page)![1]!);
  const { company, fake, ben, omar } = await open((config) => {
    const { targets, tools } = parse(
      readFileSync(new URL('../support/company.yml', import.meta.url), 'utf8'),
    );
    config.targets.inventory = targets.inventory;
    config.tools.restart_service = { ...tools.set_resource_status, ...example.tools.restart_service };
    config.policy.push({ name: 'restart', tools: ['restart_service'], allow: ['staff'] }, ...example.policy);
  });
  const shift = { policy: 'PT20YPA', level: 1, user: ben };
  fake.state.onCalls.push(shift);
  await company.says('noah', 'run restart_service id=res_184 status=inactive');
  const card = await cardFor(company, 'ben');
  shift.user = omar;
  await company.presses('ben', 'Approve', card);
  const next = await cardFor(company, 'omar');
  expect(company.inventory.received).toEqual([]);
  await company.presses('omar', 'Approve', next);
  await company.shows(next, 'Completed');
});

test('a start that has passed is moved up, a lost reply makes one window, and the undo ends it', async () => {
  const { company, fake, maintenance } = await open();
  fake.nextWrite = 'lose the reply';
  const card = await carriedOut(company, `${maintenance} from=${inHours(-1)}`, 'Checkout');
  await showsInTime(company, card, 'Completed');
  const [window] = fake.state.windows;
  expect([fake.state.windows.length, window!.start >= NOW, window!.end]).toEqual([1, true, NOW + HOUR]);

  await undone(company, card);
  expect(window!.end).toBeLessThan(NOW + HOUR);
  expect(await answerTo(company, `pagerduty_end_maintenance id=${window!.id}`)).toContain('already so');
  expect(await answerTo(company, maintenance.replace('2h', '3d'))).toContain('24 hours at most');
});

test('a window that ends by itself just before the write is not reported as a failure', async () => {
  const { company, fake, service } = await open();
  const { id } = fake.add('windows', { services: [service], description: null, start: NOW, end: NOW + HOUR });
  fake.nextWrite = () => (fake.skippedMs = 2 * HOUR);
  await carriedOut(company, `pagerduty_end_maintenance id=${id}`, 'author not proven');
  expect(fake.writes).toMatchObject([{ reply: { status: 405 } }]);
});

test('a card gives times in words, to the second where that matters', async () => {
  const { company, fake, schedule, service } = await open();
  const [start, end] = ['2099-03-01T09:00:00+01:00', '2099-03-01T12:30:15Z'];
  const override = `pagerduty_add_override schedule=${schedule.id} who=mia from=${start} until=${end}`;
  expect(await answerTo(company, override)).toMatch(
    /From\W.*1 Mar 2099, 08:00 UTC.*1 Mar 2099, 12:30:15 UTC/s,
  );
  const { id } = fake.add('windows', {
    services: [service],
    description: '',
    start: NOW,
    end: Date.parse(end),
  });
  expect(await answerTo(company, `pagerduty_end_maintenance id=${id}`)).toMatch(/12:30:15 UTC.*now/);
});

test('a rate limit is waited out', async () => {
  const { company, fake, maintenance } = await open();
  fake.nextWrite = [429, undefined, { 'ratelimit-reset': '20' }];
  await showsInTime(company, await carriedOut(company, maintenance, 'Checkout'), 'Completed');
  expect(fake.state.windows).toHaveLength(1);
});

test('who is on call is told with the level, and records are picked from lists', async () => {
  const { company, fake, ben, schedule, service } = await open();
  fake.state.onCalls.push({ policy: 'PSHOP', level: 2, user: ben, schedule });
  for (const command of ['pagerduty_who_is_on_call', `pagerduty_who_is_on_call schedule=${schedule.id}`])
    expect(await answerTo(company, command)).toMatch(/(?=.*Ben)(?=.*level)/is);

  const { id } = fake.add('windows', { services: [service], description: 'Upgrade', ...TOMORROW });
  for (const [tool, input, typed, value] of [
    ['add_override', 'schedule', 'prim', schedule.id],
    ['start_maintenance', 'service', 'check', service.id],
    ['end_maintenance', 'id', 'upg', id],
  ])
    expect(await (await pickerOf(company, `pagerduty_${tool}`))(input, typed)).toMatchObject([{ value }]);
});

test('doctor notices a `from` that is no user', async () => {
  const { company, omar } = await open();
  expect((await company.cli('doctor')).stdout).toMatch(/target pagerduty +It answers/);
  omar.email = 'not.omar@acme.example';
  expect((await company.cli('doctor')).stdout).toMatch(/FAIL +target pagerduty .*set `from`/);
});
