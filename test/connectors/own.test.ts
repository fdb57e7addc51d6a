import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { stringify } from 'yaml';
import { loadConfig } from '../../src/config/load.ts';
import { HOUR } from '../../src/core/value/duration.ts';
import { BUILT_IN } from '../../src/runtime/built-in.ts';
import { serve } from '../adapters/loopback.ts';
import { openCompany } from '../support/company.ts';
import { until } from '../support/until.ts';

const TOKEN = 'made-up-door-token';
const OPEN = 'run unlock door=front';

const doors = () => ({
  title: 'Doors',
  description: 'Unlock a door.',
  settings: {
    url: { description: 'Its address.', type: 'url' },
    site: { description: 'The building.' },
    floor: { description: 'The only floor.', type: 'integer', optional: true },
    token: { description: 'A token.', secret: true, optional: true },
    user: { description: 'A name.', optional: true },
    password: { description: 'Its password.', secret: true, optional: true },
  },
  target: {
    adapter: 'http',
    baseUrl: '{{ settings.url }}/api',
    auth: [
      { basic: { username: '{{ settings.user }}', password: '{{ settings.password }}' } },
      { header: { name: 'Authorization', value: 'Key {{ settings.token }}' } },
    ],
  },
  doctor: [
    { read: 'GET /{{ settings.site }}/front', that: 'current.floor == 1', otherwise: 'Renew the key.' },
  ],
  tools: {
    unlock: {
      description: 'Unlock a door of {{ settings.site }}.',
      title: 'Unlock {{ input.door }}',
      input: { door: { type: 'string' } },
      resource: 'doors/{{ input.door }}',
      read: 'GET /{{ settings.site }}/{{ input.door }}',
      require: [
        { that: 'settings.floor == null || current.floor == settings.floor', otherwise: 'Wrong floor.' },
      ],
      write: {
        request: 'PUT /{{ settings.site }}/{{ input.door }}',
        body: { open: true },
        condition: 'none',
      },
      verify: { that: 'after.open' },
    } as any,
  },
});

/** A company with a connector of its own beside its config. */
async function openOffice({ settings = {}, start = true } = {}) {
  const writes: { url: string; body: string }[] = [];
  const door = { floor: 1 };
  const server = await serve(({ method, url, headers, body }) => {
    if (headers.authorization !== `Key ${TOKEN}`) return [401, { message: `Not ${headers.authorization}` }];
    if (method === 'PUT') writes.push({ url, body });
    return [200, { ...door, open: writes.length > 0 }];
  });
  const company = await openCompany({
    start: false,
    config(config) {
      const own = { url: `${server.url}/`, site: 'Main "A" & B', token: TOKEN, ...settings };
      config.targets = { doors: { connector: './connectors/doors', ...own } };
      config.tools = { unlock: { target: 'doors', use: 'unlock' } };
      const step = { id: 'open', tool: 'unlock', with: { door: 'front' }, after: '1h' };
      config.plans = { unlock_later: { description: 'Unlock it in an hour.', steps: [step] } };
      config.policy = [
        { name: 'ask', tools: ['unlock'], allow: ['staff'] },
        { name: 'approve', tools: ['unlock'], approval: { from: ['ops'] } },
      ];
    },
  });
  const folder = join(company.folder, 'connectors/doors');
  await mkdir(folder, { recursive: true });
  const publish = async (change = (_connector: ReturnType<typeof doors>): unknown => 0) => {
    const connector = doors();
    change(connector);
    await writeFile(join(folder, 'connector.yml'), stringify(connector));
  };
  await publish();
  const bot = start ? await company.spawn() : undefined;
  const mistakes = () =>
    loadConfig(company.file, { env: company.env, ...BUILT_IN }).then(
      () => 'none',
      (error) => error.message.replaceAll(company.folder, ''),
    );
  const upgrade = async (change: Parameters<typeof publish>[0]) => {
    const reloads = () => bot!.log.filter((line) => line.includes('was reloaded')).length;
    const before = reloads();
    await publish(change);
    await until('the connector is reloaded', () => reloads() > before);
  };
  return Object.assign(company, { door, writes, publish, upgrade, mistakes });
}

test('a setting is encoded like any value, and the secret reaches only the target', async () => {
  const office = await openOffice();
  const card = await office.approved(OPEN, 'omar');
  await office.shows(card, 'Completed');
  expect(office.writes).toEqual([{ url: '/api/Main%20%22A%22%20%26%20B/front', body: '{"open":true}' }]);
  expect(await office.everyRow()).not.toContain(TOKEN);
});

test('a condition sees a setting from the environment with its type', async () => {
  const office = await openOffice({ settings: { floor: '${FLOOR:-2}' } });
  expect((await office.asks('mia', OPEN)).text).toContain('Wrong floor.');
});

test.each<[string, (connector: any) => unknown]>([
  ['write', ({ tools }) => (tools.unlock.write.body.alarm = false)],
  ['check', ({ tools }) => (tools.unlock.require[0].that = 'true')],
  ['address', ({ target }) => (target.baseUrl += '/v2')],
])(
  'a reload notices a connector with another %s, and an open card does not cover it',
  async (_what, change) => {
    const office = await openOffice();
    const card = await office.asks('mia', OPEN);
    await office.upgrade(change);
    await office.presses('omar', 'Approve', card);
    await office.slack.waitForMessage((message) => message !== card && message.buttons.length > 0);
    expect(office.writes).toEqual([]);
  },
);

const reword = ({ tools: { unlock } }: ReturnType<typeof doors>) => {
  Object.assign(unlock, { description: 'Open it.', title: 'Let people in by {{ input.door }}' });
  Object.assign(unlock, { show: [{ label: 'Floor', to: '{{ current.floor }}' }], done: 'It is open now.' });
  unlock.input.door.description = 'Which one.';
  unlock.require[0].otherwise = 'That is on another floor.';
};

test('new wording voids no approval: the old card sends the write, and later cards are reworded', async () => {
  const office = await openOffice();
  const card = await office.asks('mia', OPEN);
  await office.upgrade(reword);
  await office.presses('omar', 'Approve', card);
  await office.shows(card, 'Completed');
  expect(card.text).toContain('Unlock front');
  expect(office.writes).toHaveLength(1);
  expect((await office.asks('mia', 'run unlock door=back')).text).toContain('Let people in by back');
});

test('a plan that was approved before the new wording needs no further card', async () => {
  const office = await openOffice();
  const card = await office.asks('mia', 'run unlock_later');
  await office.presses('omar', 'Approve', card);
  await office.settles();
  await office.upgrade(reword);
  expect(office.writes).toEqual([]);
  await office.passTime(HOUR);
  await office.shows(card, 'Completed');
  expect(office.writes).toHaveLength(1);
});

test('new wording does not hide a changed record', async () => {
  const office = await openOffice();
  const card = await office.asks('mia', OPEN);
  await office.upgrade(reword);
  office.door.floor = 2;
  await office.presses('omar', 'Approve', card);
  await office.slack.waitForMessage((message) => message !== card && message.text.includes('Let people in'));
  expect(office.writes).toEqual([]);
});

test.each([
  [{ site: undefined }, /countersign.yml:\d+:\d+: `site` is missing. Add it: The building./],
  [{ site: undefined, stie: 'x' }, /There is no setting `stie`. Did you mean `site`\?/],
  [{ url: 'doors.example' }, /This is not a web address/],
  [{ url: 'http://127.0.0.1/?a=1' }, /ends with its path.*\n.* url: /],
  [{ token: undefined }, /no credentials. Add `user` and `password`, or else `token`./],
  [{ token: { file: 'key.txt' } }, /key.txt cannot be read \(ENOENT\)/],
  [{ token: undefined, auth: { bearer: 'another-made-up-token' }, timeout: '5s' }, /^none$/],
  [{ connector: 'unleesh' }, /There is no connector `unleesh`. Did you mean `unleash`\?/],
  [{ connector: './doors' }, /There is no \/doors\/connector.yml/],
  [{ adapter: 'http' }, /A connector brings its adapter/],
])('the settings %j', async (settings, expected) => {
  const office = await openOffice({ settings, start: false });
  expect(await office.mistakes()).toMatch(expected);
});

test('where signing in is optional, half a login is still a mistake', async () => {
  const office = await openOffice({ start: false, settings: { token: undefined } });
  await office.publish(({ target }) => (target.auth as object[]).push({}));
  expect(await office.mistakes()).toBe('none');
  await office.configure(({ targets }) => void (targets.doors.user = 'bot'));
  expect(await office.mistakes()).toContain('Add `password`, or else `token`.');
});

test('a mistake in a connector is shown at its own line', async () => {
  const office = await openOffice({ start: false });
  for (const [change, expected] of [
    [
      ({ tools }) => (tools.unlock.verify.that = 'aftr.open'),
      /connector.yml:\d+:\d+: .*aftr.*\n.*that: aftr/,
    ],
    [({ tools }) => (tools.unlock.write.body.key = '{{ settings.token }}'), /connector.yml:.*is a secret/],
    [({ target }) => (target.adapter = './doors.mjs'), /connector.yml:.*has no code of its own/],
    [({ target }) => (target.charset = 'klingon'), /connector.yml:.*not a known charset/],
  ] as [(connector: any) => unknown, RegExp][]) {
    await office.publish(change);
    expect(await office.mistakes()).toMatch(expected);
  }
});

test('doctor proves the credentials with the read, and check and policy need none', async () => {
  const office = await openOffice({ start: false, settings: { token: '${DOORS_TOKEN}' } });
  expect(await office.cli('check', '--without-secrets')).toMatchObject({ code: 0, stderr: '' });
  const explained = await office.cli(
    'policy',
    'explain',
    'unlock',
    'door=a',
    '--as',
    'mia',
    '--current',
    '{}',
  );
  expect(explained.stderr).toBe('');

  office.env.DOORS_TOKEN = 'a-wrong-made-up-token';
  const { stdout } = await office.cli('doctor');
  expect(stdout).toMatch(/FAIL +target doors .*401.*Renew the key\./i);
  expect(stdout).not.toContain(office.env.DOORS_TOKEN);
  office.env.DOORS_TOKEN = TOKEN;
  expect((await office.cli('doctor')).stdout).toMatch(/target doors +It answers, and lets the bot in/);
});
