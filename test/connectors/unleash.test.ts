import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { HOUR } from '../../src/core/value/duration.ts';
import { connectorSystem } from '../../src/devtools/conformance/index.ts';
import { freePort } from '../../src/runtime/embedded-postgres/port.ts';
import { starterVariables } from '../install/first-approval.ts';
import { runCommand, startProcess } from '../support/command.ts';
import { account, afterTest, openCompany } from '../support/company.ts';
import { query, scratchDatabase } from '../support/database.ts';
import { describeWithProgram } from '../support/program.ts';
import { startService } from '../support/service.ts';
import { until } from '../support/until.ts';
import { describeConformance, openStarter, relayTo } from './starter.ts';

const ADMIN = '*:*.made-up-admin-token';
const SDK_TOKEN = 'default:development.made-up-sdk-token';
const FLAGS = 'projects/default/features';

describeWithProgram('unleash-server', 'the Unleash connector', (program) => {
  let [url, token, flags] = ['', '', 0];
  let stop: () => Promise<void>;
  let database: Awaited<ReturnType<typeof scratchDatabase>>;

  async function call(request: string, body?: object, headers: object = { authorization: ADMIN }) {
    const [method, path] = request.split(' ') as [string, string];
    const response = await fetch(url + (path.startsWith('/') ? path : `/api/admin/${path}`), {
      method,
      headers: { 'content-type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`Unleash answered ${request} with ${await response.text()}`);
    return response;
  }
  const unleash = async (...args: Parameters<typeof call>) =>
    JSON.parse((await (await call(...args)).text()) || '{}');

  /** The personal token of a new user with the root role Viewer. */
  async function viewerToken(username: string, projectRole?: string) {
    const password = 'A made-up passw0rd!';
    const { id } = await unleash('POST user-admin', {
      username,
      password,
      rootRole: 'Viewer',
      sendEmail: false,
    });
    if (projectRole) {
      // The open-source server has no API for this.
      await query(
        database.url,
        `insert into role_user (role_id, user_id, project) select id, $1, 'default' from roles where name = $2`,
        [id, projectRole],
      );
    }
    const login = await call('POST /auth/simple/login', { username, password }, {});
    // The headers arrive before Unleash has stored the sign-in, and the end of the body after it.
    await login.text();
    const [cookie] = login.headers.getSetCookie()[0]!.split(';');
    const expiresAt = new Date(Date.now() + HOUR).toISOString();
    return (await unleash('POST user/tokens', { description: 'Countersign', expiresAt }, { cookie })).secret;
  }

  async function newFlag() {
    const name = `checkout-${++flags}`;
    await unleash(`POST ${FLAGS}`, { name });
    const production = `${FLAGS}/${name}/environments/production`;
    return {
      name,
      on: `run unleash_switch_flag flag=${name} environment=production state=on`,
      isOn: async () => (await unleash(`GET ${production}`)).enabled,
      rollOut: (rollout: string, more = {}) =>
        unleash(`POST ${production}/strategies`, {
          name: 'flexibleRollout',
          parameters: { rollout, stickiness: 'default', groupId: name },
          ...more,
        }),
      switches: async () =>
        (await unleash(`GET events/${name}`)).events.filter(({ type }) =>
          /environment-(en|dis)abled/.test(type),
        ).length,
    };
  }

  const open = (env = {}) => openStarter('unleash', { UNLEASH_URL: url, UNLEASH_TOKEN: token, ...env });

  beforeAll(async () => {
    const port = await freePort();
    [url, database] = [`http://127.0.0.1:${port}`, await scratchDatabase({ empty: true })];
    stop = await startService(process.execPath, [program], `${url}/health`, {
      env: {
        TZ: 'UTC',
        HTTP_HOST: '127.0.0.1',
        HTTP_PORT: String(port),
        DATABASE_URL: database.url,
        DATABASE_SSL: 'false',
        CHECK_VERSION: 'false',
        SEND_TELEMETRY: 'false',
        INIT_ADMIN_API_TOKENS: ADMIN,
        INIT_CLIENT_API_TOKENS: SDK_TOKEN,
      },
    });
    token = await viewerToken('countersign', 'Member');
  }, 120_000);
  afterAll(async () => {
    await stop?.();
    await database?.drop();
  });

  describeConformance(
    'switch_flag',
    () => url,
    async (relayed) => {
      const flag = await newFlag();
      return {
        ...(await connectorSystem('unleash', { url: relayed, token }, 'switch_flag')),
        input: { flag: flag.name, environment: 'production', state: 'on' },
        effects: flag.switches,
      };
    },
  );

  test('the card says who gets the feature, a changed rollout needs a new approval, and Undo switches back', async () => {
    const [company, flag] = [await open(), await newFlag()];
    await flag.rollOut('100', { disabled: true });
    const card = await company.asks('mia', flag.on);
    expect(card.text).toContain('Everybody, since it has no active strategy');

    await flag.rollOut('25', { constraints: [{ contextName: 'appName', operator: 'IN', values: ['shop'] }] });
    await company.presses('noah', 'Approve', card);
    const second = await company.slack.waitForMessage(({ text }) =>
      text.includes('25% of users, within its constraints'),
    );
    expect(await flag.isOn()).toBe(false);
    await company.presses('noah', 'Approve', second);
    await company.shows(second, `${flag.name} is on in production.`);
    expect(JSON.stringify(second)).toContain(`${url}/projects/default/features/${flag.name}`);
    expect(await flag.isOn()).toBe(true);
    expect((await company.asks('mia', flag.on)).text).toContain('already so');

    await company.presses('mia', 'Undo', second);
    const undo = await company.slack.waitForMessage(
      ({ text, buttons }) => text.includes(' off in') && buttons.length > 0,
    );
    await company.presses('noah', 'Approve', undo);
    await company.shows(undo, 'Completed');
    expect([await flag.isOn(), await flag.switches()]).toEqual([false, 2]);
  });

  test('a flag goes back by itself after the approved hours', async () => {
    const [company, flag] = [await open(), await newFlag()];
    const card = await company.approved(`${flag.on.replace('_flag', '_flag_for')} hours=2`);
    await until('it is on', flag.isOn);
    await company.settles();
    await company.passTime(2 * HOUR);
    await company.shows(card, 'Completed');
    expect([await flag.isOn(), await flag.switches()]).toEqual([false, 2]);
  });

  test('a switch whose reply is lost is sent once, and seen in place', async () => {
    const [relay, flag] = [await relayTo(url), await newFlag()];
    const company = await open({ UNLEASH_URL: relay.url });
    relay.onNextWrite('lose the reply');
    const card = await company.approved(flag.on);
    await until('it has been sent', () => relay.writes.length);
    await company.settles();
    await company.passTime(60_000);
    await company.shows(card, 'author not proven');
    expect(relay.writes).toHaveLength(1);
  });

  test('flags can be searched, and a wrong name or missing right changes nothing', async () => {
    const flag = await newFlag();
    const company = await open({ UNLEASH_TOKEN: await viewerToken('onlooker') });
    const found = await company.asks('mia', `run unleash_find_flags query=${flag.name}`);
    expect(found.text).toContain(flag.name);
    expect(found.text).not.toContain('checkout-1\n');
    expect((await company.asks('mia', 'run unleash_find_flags')).text).toContain('checkout-1');
    expect((await company.asks('mia', flag.on.replace('production', 'prod'))).text).toContain('called prod.');
    const card = await company.approved(flag.on);
    await company.shows(card, 'Failed');
    expect(await flag.isOn()).toBe(false);
  });

  test('a new user goes from add to a first approved switch', async () => {
    const [company, flag] = [await openCompany({ start: false }), await newFlag()];
    await company.sql('drop schema countersign cascade');
    const file = join(company.folder, 'new/countersign.yml');
    const env = { ...starterVariables(company), UNLEASH_URL: `${url}/`, UNLEASH_TOKEN: token };
    const cli = (...args: string[]) => runCommand(['--config', file, ...args], env);
    await cli('init');
    await appendFile(file, 'server: { host: 127.0.0.1, port: 0 }\n');
    const [, form] = /@Countersign (.*)/.exec((await cli('add', 'unleash')).stdout)!;
    expect((await cli('doctor')).stdout).toMatch(/target unleash +It answers, and lets the bot in/);
    afterTest((await startProcess(['--config', file], env)).kill);
    await company.presses('mia', 'Fill in a form', await company.asks('mia', form!));
    const modal = await company.slack.waitForModal(account('mia'));
    const [found] = await company.slack.search(modal, 'flag', flag.name);
    expect(await company.slack.search(modal, 'environment', 'prod')).toMatchObject([{ value: 'production' }]);
    await company.slack.submit(modal, { flag: found!.value, environment: 'production', state: 'on' });
    const card = await company.slack.waitForCard('Approve');
    await company.presses('noah', 'Approve', card);
    await company.shows(card, 'Completed');
    expect(await flag.isOn()).toBe(true);
  });

  test("doctor refuses an SDK's token and address, and an unknown project", async () => {
    const company = await open();
    await company.stop();
    const doctor = async (env = {}) =>
      (await runCommand(['--config', company.file, 'doctor'], { ...company.env, ...env })).stdout;
    expect(await doctor({ UNLEASH_TOKEN: SDK_TOKEN })).toMatch(
      /FAIL +target unleash .*must be a personal one/,
    );
    expect(await doctor({ UNLEASH_URL: `${url}/api/` })).toContain('without the /api that SDKs add');
    const added = join(company.folder, 'unleash.yml');
    await writeFile(added, (await readFile(added, 'utf8')).replace('# project: default', 'project: shop'));
    expect(await doctor()).toMatch(/FAIL +target unleash .*404/);
  });
});
