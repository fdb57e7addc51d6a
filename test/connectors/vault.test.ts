import { tmpdir } from 'node:os';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { connectorFile, readConnector } from '../../src/config/connectors/connector.ts';
import { connectorSystem } from '../../src/devtools/conformance/index.ts';
import { freePort } from '../../src/runtime/embedded-postgres/port.ts';
import { PLATFORMS } from '../recipes/recipe.ts';
import { account, idOf } from '../support/company.ts';
import { describeWithProgram } from '../support/program.ts';
import { startService } from '../support/service.ts';
import { describeConformance, openStarter, relayTo } from './starter.ts';

const ROOT = 'made-up-root-token';
const ASK = 'run vault_create_token role=deploy minutes=10 reason="Hotfix 12"';
const TOKEN = /hvs\.[\w-]{20,}/;

describeWithProgram('vault', 'the Vault connector', (program) => {
  let url: string;
  let stop: () => Promise<void>;
  let botToken: string;

  async function vault(request: string, body?: object, token = ROOT) {
    const [method, path] = request.split(' ');
    const headers = { 'x-vault-token': token };
    const response = await fetch(`${url}/v1/${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`Vault answered ${request} with ${await response.text()}`);
    return response.status === 204 ? undefined : ((await response.json()) as any);
  }
  const countTokens = async () => (await vault('GET auth/token/accessors?list=true')).data.keys.length;

  const open = (env = {}, platform?: (typeof PLATFORMS)[number]) =>
    openStarter('vault', { VAULT_ADDR: url, VAULT_COUNTERSIGN_TOKEN: botToken, ...env }, platform);

  beforeAll(async () => {
    const address = `127.0.0.1:${await freePort()}`;
    url = `http://${address}`;
    const flags = [
      '-dev',
      '-dev-no-store-token',
      `-dev-root-token-id=${ROOT}`,
      `-dev-listen-address=${address}`,
    ];
    stop = await startService(program, ['server', ...flags], `${url}/v1/sys/health`, {
      env: { CHECKPOINT_DISABLE: '1', HOME: tmpdir() },
    });
    // The policy that `add` prints, and no more.
    const { credentials } = await readConnector(connectorFile('vault', '.'));
    const policy = credentials!.match(/path ".*/g)!.join('\n');
    await vault('PUT sys/policies/acl/countersign', { policy });
    await vault('POST auth/token/roles/deploy', { allowed_policies: ['deploy'], orphan: true });
    botToken = (await vault('POST auth/token/create', { policies: ['countersign'] })).auth.client_token;
  });
  afterAll(() => stop?.());

  describeConformance(
    'create_token',
    () => url,
    async (relayed) => {
      const before = await countTokens();
      return {
        ...(await connectorSystem('vault', { url: relayed, token: botToken }, 'create_token')),
        input: { role: 'deploy', reason: 'Trying' },
        effects: async () => (await countTokens()) - before,
      };
    },
  );

  describeConformance(
    'revoke_token',
    () => url,
    async (relayed) => {
      const meta = { requester: 'mia', operation: 'op_1' };
      const { accessor } = (await vault('POST auth/token/create/deploy', { meta })).auth;
      const before = await countTokens();
      return {
        ...(await connectorSystem('vault', { url: relayed, token: botToken }, 'revoke_token')),
        input: { accessor },
        effects: async () => before - (await countTokens()),
      };
    },
    /revoke-accessor/,
  );

  test("a role's period does not prolong a token, and Undo revokes it", async () => {
    await vault('POST auth/token/roles/nightly', { allowed_policies: ['backup'], token_period: '24h' });
    const company = await open({ VAULT_COUNTERSIGN_TOKEN: ROOT });
    const before = await countTokens();
    const card = await company.approved(ASK.replace('deploy', 'nightly'));
    await company.shows(card, 'It lasts 10 minutes.');
    await company.presses('mia', 'Undo', card);
    const undo = await company.slack.waitForMessage(
      ({ text, buttons }) => text.includes('Revoke the nightly token of mia') && buttons.length > 0,
    );
    await company.presses('noah', 'Approve', undo);
    await company.shows(undo, 'The token no longer works.');
    expect(await countTokens()).toBe(before);
  });

  test("a role without policies, a role of batch tokens and somebody else's token are refused", async () => {
    await vault('POST auth/token/roles/open', {});
    await vault('POST auth/token/roles/batch', {
      allowed_policies: ['deploy'],
      token_type: 'batch',
      orphan: true,
      renewable: false,
    });
    const company = await open({ VAULT_COUNTERSIGN_TOKEN: ROOT });
    const answer = async (text: string) => (await company.asks('mia', text)).text;
    expect(await answer(ASK.replace('deploy', 'open'))).toContain('has no allowed_policies');
    expect(await answer(ASK.replace('deploy', 'batch'))).toContain('makes batch tokens');
    expect(await answer(ASK.replace('deploy', 'none'))).toContain('no token role none');
    const { accessor } = (await vault('GET auth/token/lookup-self', undefined, botToken)).data;
    expect(await answer(`run vault_revoke_token accessor=${accessor}`)).toContain('did not hand out');
  });

  test('the form lists the roles', async () => {
    const company = await open();
    const { slack } = company;
    const offer = await company.asks('mia', 'form vault_create_token');
    await company.presses('mia', offer.buttons[0]!.label, offer);
    const form = await slack.waitForModal(account('mia'));
    expect(await slack.search(form, 'role', 'dep')).toEqual([{ label: 'deploy', value: 'deploy' }]);
  });

  test('doctor says what a token lacks', async () => {
    const company = await open();
    expect((await company.cli('doctor')).stdout).toMatch(/target vault +It answers, and lets the bot in/);
    company.env.VAULT_COUNTERSIGN_TOKEN = (
      await vault('POST auth/token/create', { policies: ['default'] })
    ).auth.client_token;
    expect((await company.cli('doctor')).stdout).toMatch(/FAIL +target vault .*Allow it `update`/);
  });

  test.each(PLATFORMS)('on %s, only the requester sees the token, once, and it works', async (platform) => {
    const company = await open({}, platform);
    const { chat, slack } = company;
    const card = await chat.asks('mia', ASK);
    await chat.presses('noah', 'Approve', card);
    await chat.shows(card, 'The token has the policies default, deploy.');
    expect(await chat.isTold('noah', 'Show once', card)).toContain('Only the person who asked');

    await chat.presses('mia', 'Show once', card);
    let shown: string;
    if (platform === 'teams') shown = (await chat.presses('mia', 'Show it now', card)).view.text;
    else {
      const form = await slack.waitForModal(account('mia'));
      await slack.submit(form);
      shown = form.text;
    }
    const [token] = TOKEN.exec(shown)!;
    expect((await vault('GET auth/token/lookup-self', undefined, token)).data).toMatchObject({
      creation_ttl: 600,
      meta: { requester: 'mia', operation: idOf(card) },
    });
    if (platform === 'teams')
      expect((await chat.presses('mia', 'I have copied it', card)).view.text).not.toMatch(TOKEN);

    await chat.shows(card, 'Token: shown to Mia');
    expect(await chat.isTold('mia', 'Show once', card)).toContain('It was shown once');
    await company.settles();
    const told = JSON.stringify([company.logs, company[platform].messages]);
    expect(told + (await company.everyRow())).not.toMatch(TOKEN);
  });

  test('a token whose reply is lost is said to be, and no other is minted', async () => {
    const relay = await relayTo(url);
    relay.onNextWrite('lose the reply');
    const company = await open({ VAULT_ADDR: relay.url });
    const before = await countTokens();
    const card = await company.approved(ASK, 'noah');
    await company.shows(card, 'Token: if one was made, it was lost with the reply.');
    await company.presses('omar', 'Check again', await company.slack.waitForCard('Check again'));
    await company.settles();
    expect(await countTokens()).toBe(before + 1);
  });
});
