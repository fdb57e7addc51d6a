import { expect, test } from '@jest/globals';
import { auth } from '@modelcontextprotocol/client';
import { DAY } from '../../src/core/value/duration.ts';
import { buttonOf, emailOf, openSite, ORIGIN } from '../console/site.ts';
import { apiAt, OFF, startIssuer } from '../support/callers.ts';
import { DEACTIVATE, idOf } from '../support/company.ts';

async function open(change?: (config: any) => void) {
  const site = await openSite((config) => {
    config.personalAgents = { channel: 'approvals' };
    change?.(config);
  });
  return Object.assign(site, {
    as: (token: string) => apiAt(site.url, token),
    cardIn: (channel: string, id: string) =>
      site.slack.waitForMessage(({ text, buttons }) => text.includes(id) && buttons.length > 0, { channel }),
    async agentOf(person: string, values = { name: 'Claude Code', days: '7' }) {
      const visitor = await site.signedIn(person);
      const { form, text } = await visitor.presses((await visitor.opens('/agents')).issue, { values });
      const token = form?.fields[0].value;
      return { ...apiAt(site.url, token), token, visitor, text };
    },
  });
}

test('the card says which agent asked for whom, the person gets their own card, and somebody else approves', async () => {
  const site = await open();
  const agent = await site.agentOf('noah');
  const { id } = (await agent.ask(OFF)).body;
  const [card, own] = await Promise.all([site.cardIn('C0APPROVALS', id), site.cardIn('D0NOAH', id)]);
  expect(card.text).toContain('Claude Code, an agent acting for Noah');
  expect(own.buttons.map(({ label }) => label)).toEqual(['Cancel']);
  expect(await site.isTold('noah', 'Approve', card)).toMatch(/own request/i);
  await site.presses('lena', 'Approve', card);
  expect(await agent.ended(id)).toMatchObject({ outcome: 'completed' });
  expect(await site.everyRow()).not.toContain(agent.token.slice(-64));
  expect(JSON.stringify((await agent.visitor.opens(`/operations/${id}`)).timeline)).toContain(
    'Claude Code, an agent acting for Noah, asked through the API',
  );
});

test('a person confirms their agent’s request only under a rule that says so', async () => {
  const site = await open((config) => (config.policy[1].approval = { from: ['staff'], requester: true }));
  const agent = await site.agentOf('mia');
  expect(await agent.ended((await agent.ask(OFF)).body.id)).toMatchObject({ outcome: 'refused' });

  await site.restart((config) =>
    config.policy.push({ name: 'sre-too', tools: [OFF.tool], approval: { from: ['sre'] } }),
  );
  const mixed = (await agent.ask(OFF)).body.id;
  expect(await site.isTold('mia', 'Approve', await site.cardIn('C0APPROVALS', mixed))).toMatch(
    /own request/i,
  );
  await agent.call(`/operations/${mixed}/cancel`, '');

  await site.restart((config) => {
    config.policy.pop();
    config.policy[1].approval.agents = true;
  });
  const { id } = (await agent.ask(OFF)).body;
  const own = await site.cardIn('D0MIA', id);
  expect(site.inventory.ledger).toEqual([]);
  await site.presses('mia', 'Approve', own);
  expect(await agent.ended(id)).toMatchObject({ outcome: 'completed' });
  expect(site.slack.messages.filter(({ text }) => text.includes(id))).toHaveLength(1);
});

test('the agent of somebody in ops sees nothing but what their agents asked, and no private read', async () => {
  const site = await open((config) => (config.tools.get_resource.private = true));
  const agent = await site.agentOf('omar');
  for (const person of ['omar', 'mia']) {
    const id = idOf(await site.asks(person, DEACTIVATE));
    expect((await agent.call(`/operations/${id}`)).status).toBe(404);
    expect((await agent.call(`/operations/${id}/cancel`, '')).status).toBe(404);
  }
  expect((await agent.call('/reads', { tool: 'get_resource', input: { id: 'res_184' } })).status).toBe(403);
  const page = await fetch(`${site.url()}/console`, { headers: { authorization: `Bearer ${agent.token}` } });
  expect(page.status).toBe(401);
});

test('revoking a token withdraws what it asked for; only its person and ops may', async () => {
  const site = await open();
  const [agent, other] = [await site.agentOf('mia'), await site.agentOf('mia')];
  const [card, kept] = [
    await site.cardIn('C0APPROVALS', (await agent.ask(OFF, 'a')).body.id),
    await site.cardIn('C0APPROVALS', (await other.ask(OFF, 'b')).body.id),
  ];
  const revoke = buttonOf((await agent.visitor.opens('/agents')).groups[0].cards[1], 'Revoke');
  expect(await (await site.signedIn('ben')).presses(revoke, { values: {} })).toMatchObject({
    accepted: false,
  });
  expect(await (await site.signedIn('omar')).presses(revoke, { values: {} })).toMatchObject({
    accepted: true,
  });
  expect([(await agent.call('/tools')).status, (await other.call('/tools')).status]).toEqual([401, 200]);
  expect([await site.stateOf(card), await site.stateOf(kept)]).toEqual(['CANCELLED', 'AWAITING_APPROVAL']);
});

test('a token ends with its time and with a suspension, and cannot be lengthened in the database', async () => {
  const site = await open();
  expect((await site.agentOf('mia', { name: 'Long', days: '31' })).text).toContain('30');
  const [mias, bens, noahs] = [
    await site.agentOf('mia'),
    await site.agentOf('ben'),
    await site.agentOf('noah'),
  ];
  await site.cli('people', 'suspend', 'ben');
  await site.cli('people', 'restore', 'ben');
  await site.sql(
    `update countersign.sessions set expires_at = expires_at + interval '1 day' where person = 'noah'`,
  );
  expect(
    await Promise.all([mias, bens, noahs].map(async ({ call }) => (await call('/tools')).status)),
  ).toEqual([200, 401, 401]);
  await site.passTime(7 * DAY);
  expect((await mias.call('/tools')).status).toBe(401);
});

test('an OAuth token stands for the person whose verified address it has, if it was made for Countersign', async () => {
  const issuer = await startIssuer();
  const site = await open(
    (config) => (config.personalAgents.oauth = { issuer: issuer.url, clients: { c1: 'VS Code' } }),
  );
  const claims = { aud: `${ORIGIN}/mcp`, client_id: 'c1', email: emailOf('mia'), email_verified: true };
  const ask = async (other: object) => site.as(await issuer.sign({ ...claims, ...other })).ask(OFF);
  const refusals = await Promise.all(
    [
      { aud: 'countersign' },
      { email_verified: false },
      { client_id: 'constructor' },
      { email: 'who@corp.example' },
    ].map(ask),
  );
  expect(refusals.map(({ status }) => status)).toEqual([401, 401, 403, 403]);
  expect((await site.cardIn('C0APPROVALS', (await ask({})).body.id)).text).toContain(
    'VS Code, an agent acting for Mia',
  );

  await site.restart((config) => (config.personalAgents.oauth.emailClaim = 'upn'));
  expect((await ask({ email: undefined, upn: 'MIA@corp.example' })).body.joined).toBe('equal');
});

test('the official MCP client finds the company’s provider, signs in there, and gets a token that is accepted', async () => {
  const site = await open((config) => (config.personalAgents.oauth = { scopes: ['countersign'] }));
  const refused = await fetch(`${site.url()}/mcp`, { method: 'POST' });
  const resourceMetadataUrl = new URL(
    /resource_metadata="(.*?)"/.exec(refused.headers.get('www-authenticate')!)![1]!,
  );
  const kept: any = {};
  const client = {
    redirectUrl: 'http://localhost:8787/callback',
    clientMetadata: { redirect_uris: ['http://localhost:8787/callback'] },
    clientInformation: () => ({ client_id: 'agent' }),
    tokens: () => kept.tokens,
    saveTokens: (tokens: object) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier: string) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (state: object) => void (kept.discovery = state),
    redirectToAuthorization: (url: URL) => void (kept.url = url),
  };
  const options = {
    serverUrl: `${ORIGIN}/mcp`,
    resourceMetadataUrl,
    fetchFn: (url: string | URL, init?: RequestInit) => fetch(String(url).replace(ORIGIN, site.url()), init),
  };
  expect(await auth(client, options)).toBe('REDIRECT');
  const back = new URLSearchParams(
    await site.visitor().authorizes(kept.url, emailOf('mia'), 'http://localhost:8787'),
  );
  expect(
    await auth(client, { ...options, authorizationCode: back.get('code')!, iss: back.get('iss')! }),
  ).toBe('AUTHORIZED');

  const { id } = (await site.as(kept.tokens.access_token).ask(OFF)).body;
  expect((await site.cardIn('C0APPROVALS', id)).text).toContain('agent, an agent acting for Mia');
});

test('Ask again on an agent’s expired request is the person’s own, and they get their card for it', async () => {
  const site = await open();
  const agent = await site.agentOf('mia');
  const own = await site.cardIn('D0MIA', (await agent.ask(OFF)).body.id);
  await site.passTime(3 * DAY);
  await site.shows(own, 'Expired');
  await site.presses('mia', 'Ask again', own);
  const again = await site.slack.waitForCard('Cancel', { channel: 'D0MIA' });
  expect(again.text).not.toContain('an agent acting');
  expect((await agent.call(`/operations/${idOf(again)}`)).status).toBe(404);
});

test('whoever undoes an agent’s change in the console and asks again does so in their own name', async () => {
  const undo = { tool: OFF.tool, input: { id: '{{ input.id }}', status: '{{ current.status }}' } };
  const site = await open((config) => (config.tools[OFF.tool].undo = undo));
  const agent = await site.agentOf('mia');
  const { id } = (await agent.ask(OFF)).body;
  await site.presses('lena', 'Approve', await site.cardIn('C0APPROVALS', id));
  await agent.ended(id);
  const omar = await site.signedIn('omar');
  await omar.presses(buttonOf((await omar.opens(`/operations/${id}`)).cards[0], 'Undo'));
  await site.slack.waitForCard('Cancel', { channel: 'D0OMAR' });
  await site.passTime(3 * DAY);
  await site.presses('omar', 'Ask again', await site.slack.waitForCard('Ask again', { channel: 'D0OMAR' }));
  await site.settles();
  const rows = await site.sql('select requester from countersign.operations order by id');
  expect(rows.map(({ requester }) => requester)).toEqual(['mia', 'omar', 'omar']);
});
