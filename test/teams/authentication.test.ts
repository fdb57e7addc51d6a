import { generateKeyPairSync } from 'node:crypto';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { SmallInbox } from '../slack/rig.ts';
import { type DeliveryOptions, entraId, type FakeTeams } from '../support/teams/fake-teams.ts';
import { GENERAL, MIA, NOAH, note, openDoor, startTeams, thread } from './rig.ts';

// The SDK prints each bad signature.
beforeEach(() => void jest.spyOn(console, 'error').mockImplementation(() => {}));
afterEach(() => void jest.restoreAllMocks());

const OTHER = entraId('another tenant');
const ownToken = ({ cloud }: FakeTeams, iss: string) => ({
  claims: { iss, tid: cloud.tenantId, ver: '1.0', appid: cloud.appId, serviceurl: undefined },
});

test.each<[string, number, (teams: FakeTeams) => DeliveryOptions]>([
  ['no token', 401, () => ({ authorization: '' })],
  ['a token that is none', 401, () => ({ authorization: 'Bearer a.b.c' })],
  ['another key', 401, () => ({ key: generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey })],
  ['an unknown key id', 401, () => ({ header: { kid: 'other' } })],
  ['a shared-secret signature', 401, () => ({ header: { alg: 'HS256' }, key: 'secret' })],
  ["another bot's token", 401, () => ({ claims: { aud: entraId('another app') } })],
  ['another issuer', 401, () => ({ claims: { iss: 'https://issuer.example' } })],
  ['an expired token', 401, () => ({ claims: { exp: Math.floor(Date.now() / 1000) - 3600 } })],
  ['a token that never expires', 401, () => ({ claims: { exp: undefined } })],
  ['a token without an address', 401, () => ({ claims: { serviceurl: undefined } })],
  [
    'an address that the token does not name',
    401,
    ({ cloud }) => ({ activity: { serviceUrl: `${cloud.url}/connector/other/` } }),
  ],
  [
    "a token from the bot's own secret",
    401,
    (teams) => ownToken(teams, `https://sts.windows.net/${teams.cloud.tenantId}/`),
  ],
  ['another channel than Teams', 400, () => ({ activity: { channelId: 'webchat' } })],
  ['another tenant', 403, () => ({ activity: { conversation: { id: GENERAL, tenantId: OTHER } } })],
  ['no tenant', 403, () => ({ activity: { conversation: { id: GENERAL }, channelData: {} } })],
])('%s gets %d, and leaves no trace', async (_, status, options) => {
  const { teams, inbox, postCard, process } = await openDoor();
  const card = await postCard();

  expect((await teams.mention(MIA, 'help', options(teams))).status).toBe(status);
  expect((await teams.click(NOAH, card, 'Approve', options(teams))).status).toBe(status);

  expect([...inbox.messages, ...inbox.presses]).toEqual([]);
  await process().platform.post(thread, note('later'));
  expect(teams.messages.at(-1)!.serviceUrl).toContain('/global/');
});

test('a sender from another tenant, or without an Entra id, is an outsider', async () => {
  const { teams, inbox } = await openDoor();
  await teams.mention(MIA, 'ours');
  await teams.mention(MIA, 'shared channel', { activity: { channelData: { tenant: { id: OTHER } } } });
  await teams.mention(MIA, 'federated', {
    activity: { from: { id: '29:x', aadObjectId: MIA, tenantId: OTHER } },
  });
  await teams.mention(MIA, 'anonymous', { activity: { from: { id: '29:x' } } });

  expect(inbox.messages.map(({ outsider }) => outsider)).toEqual([false, true, true, true]);
});

test("while Microsoft's keys cannot be had, nothing gets in, and it may come again", async () => {
  const { teams, inbox } = await openDoor();
  teams.failNext('keys', { status: 500 });

  const said = await teams.mention(MIA, 'help');
  expect([said.status, inbox.messages.length]).toEqual([503, 0]);
  expect([(await said.retry()).status, inbox.messages.length]).toEqual([200, 1]);
});

test('a body that is not an activity is refused, and stays out of the log', async () => {
  const { url, logged } = await openDoor();
  const send = async (body: string) =>
    (
      await fetch(`${url}/api/messages`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      })
    ).status;

  expect(await send('{"text": "private')).toBe(400);
  expect(await send('[]')).toBe(400);
  expect(await send(JSON.stringify({ text: 'x'.repeat(2 ** 20) }))).toBe(413);
  expect(logged.join()).not.toContain('private');
});

test('a wrong secret stops the start and names the setting; an outage does not', async () => {
  const { teams, process } = await startTeams();
  await expect(process({ appSecret: 'expired' }).open(new SmallInbox())).rejects.toThrow(
    /invalid_client.*teams\.appSecret/,
  );

  teams.failNext('token', { status: 503 });
  await expect(process().open(new SmallInbox())).resolves.toBeDefined();
});
