import { expect, test } from '@jest/globals';
import { serve, UNUSED, writeTool } from '../adapters/loopback.ts';
import { caseOf, openSite } from '../console/site.ts';
import { idOf, openCompany } from '../support/company.ts';
import { alertFor, ends, everShown, settles } from './ops.ts';

const SET = 'run set_code code=" ab12 "';
const capitals = (text: string) => text.trim().toUpperCase();

/** A record whose target stores what `store` makes of a code, and a config with a tool for it. */
async function registry(store: (sent: string, old: string) => string, verify = {}, code = {}) {
  const record = { code: 'OLD77', owner: 'kim' };
  const { url, requests } = await serve(({ method, body }) => {
    if (method === 'PATCH') record.code = store(JSON.parse(body).code, record.code);
    return [200, record];
  });
  function config(config) {
    config.targets.registry = { adapter: 'http', baseUrl: url };
    config.tools.set_code = {
      description: 'Set the code.',
      target: 'registry',
      input: { code: { type: 'string', ...code } },
      resource: 'record',
      read: 'GET /record',
      write: { request: 'PATCH /record', body: { code: '{{ input.code }}' }, condition: 'none' },
      verify: { that: 'after.code == input.code && after.owner == ("k" + "im").trim()', ...verify },
    };
    config.policy.push(
      { name: 'ask', tools: ['set_code'], allow: ['staff'] },
      { name: 'sign', tools: ['set_code'], approval: { from: ['sre'], in: 'approvals' } },
    );
  }
  return { record, config, writes: () => requests.filter(({ method }) => method === 'PATCH') };
}

async function approved(company, text = SET) {
  const card = await company.asks('mia', text);
  const asked = await company.slack.waitForMessage(
    (message) => message.channel === 'C0APPROVALS' && message.text.includes(idOf(card)),
  );
  await company.approves('lena', asked);
  return card;
}

const DECLARED = { storedAs: { code: ['trimmed', 'upper'] } };

test('ops sees what was sent and what was found, in chat and in the console, until it is erased', async () => {
  const { config } = await registry(() => 'OTHER99');
  const site = await openSite(config);
  const card = await approved(site);
  const alert = await alertFor(site, card);
  expect(alert.text).toContain('code: sent “ ab12 ”, found “OTHER99”');
  expect(alert.text).not.toContain('owner');
  const omar = await site.signedIn('omar');
  expect(JSON.stringify(await omar.opens(caseOf(card)))).toContain('found “OTHER99”');

  await settles(site, 'omar', 'It was applied', alert);
  await ends(site, card, 'Completed');
  await site.settles();
  expect(JSON.stringify(await site.sql('select progress from countersign.operations'))).not.toContain(
    'OTHER99',
  );
  expect(await site.everyRow()).toContain('OTHER99');
  expect(await site.cli('erase', '--mentioning', 'OTHER99', '--yes')).toMatchObject({ code: 0 });
  expect(await site.everyRow()).not.toContain('OTHER99');
});

test('neither value of a sensitive input is shown, and the one found is not stored', async () => {
  const { config } = await registry(() => 'OTHER99', {}, { sensitive: true });
  const company = await openCompany({ config });
  const alert = await alertFor(company, await approved(company));
  expect(alert.text).toContain('code: sent “••••••”, found “••••••”');
  expect(everShown(alert) + (await company.everyRow())).not.toContain('OTHER99');
});

test('a declared normalisation completes, and the write keeps the value as it was given', async () => {
  const { config, writes } = await registry(capitals, DECLARED);
  const company = await openCompany({ config });
  await ends(company, await approved(company), 'Completed');
  expect(writes()).toMatchObject([{ body: '{"code":" ab12 "}' }]);
});

test('a declared normalisation does not complete an update that was ignored', async () => {
  const { config } = await registry((_sent, old) => old, DECLARED);
  const company = await openCompany({ config });
  const card = await approved(company);
  expect((await alertFor(company, card)).text).toContain('code: expected “AB12”, found “OLD77”');
  expect(everShown(card)).not.toContain('Completed');
});

test('a value that the record already holds in its stored spelling is refused', async () => {
  const { config, record, writes } = await registry((_sent, old) => old, DECLARED);
  record.code = 'AB12';
  const company = await openCompany({ config });
  await company.shows(await company.asks('mia', SET), 'so no change could be seen');
  expect(writes()).toEqual([]);
});

test('where only the read of verify shows that spelling, the outcome is unknown', async () => {
  const { config, record } = await registry((_sent, old) => old, { ...DECLARED, read: 'GET /copy' });
  record.code = 'AB12';
  const company = await openCompany({ config });
  const card = await approved(company);
  expect((await alertFor(company, card)).text).toContain('code: sent “ ab12 ”, found “AB12”');
  expect(everShown(card)).not.toContain('Completed');
});

test.each(['AB12', 'ab12'])('after a lost reply, a write is found under the spelling %s', async (id) => {
  const { url } = await serve((request) => [200, request.url!.endsWith(id) ? [{ id }] : []]);
  const tool = writeTool(url, {
    verify: { that: 'after.id == input.id', storedAs: { id: 'upper' } },
    reconcile: {
      read: 'GET /things?id={{ input.id }}',
      applied: 'found.exists(one, one.id == input.id)',
      result: 'found.filter(one, one.id == input.id)[0]',
      settleAfter: '1m',
    },
  });
  expect(await tool.reconcile!.look({ input: { id: 'ab12' } })).toMatchObject({ kind: 'found' });
});

test('the stored spelling is no failure', async () => {
  const { url } = await serve(() => [200, { id: 'AB12' }]);
  const verify = { that: 'after.id == input.id', failed: 'after.id != input.id', storedAs: { id: 'upper' } };
  const sighting = await writeTool(url, { verify }).verify.look({ input: { id: 'ab12' } });
  expect(sighting).toMatchObject({ kind: 'seen' });
});

test.each([
  [{ di: 'upper' }, /no input `di`.*Known here: id/],
  [{ id: 'capitals' }, /Choose among upper, lower/],
  [{ id: 'sorted' }, /Only a list/],
])('storedAs %j is a mistake', (storedAs, message) => {
  expect(() => writeTool(UNUSED, { verify: { that: 'after.id == input.id', storedAs } })).toThrow(message);
});

test.each([
  [{ a: { b: 1, more: 2 } }, { a: { b: 1 } }, []],
  [{ a: [{ b: 'x', key: 'k' }] }, { a: [{ b: 'y' }] }, [['a.1.b', 'x']]],
  [{ a: [{ b: 'x', key: 'k' }] }, { a: [{ b: 'x' }, { b: 'y' }] }, [['a', [{ b: 'x' }]]]],
  [
    { a: [1, 2] },
    { a: [2, 1] },
    [
      ['a.1', 1],
      ['a.2', 2],
    ],
  ],
  [{ a: '5', b: '2027-01-04T12:00:00Z' }, { a: 5, b: '2027-01-04T13:00:00+01:00' }, []],
  [{ b: null }, { a: '', b: [] }, []],
  [
    { a: 'old' },
    { a: '', b: false },
    [
      ['a', 'old'],
      ['b', null],
    ],
  ],
  [{ a: { key: 'k' } }, { a: 'x' }, [['a', {}]]],
])('shows(%j, %j) differs at %j', async (after, sent, places) => {
  const { url } = await serve(() => [200, after]);
  const { verify } = writeTool(url, { verify: { that: `shows(after, ${JSON.stringify(sent)})` } });
  const input = { id: '1' };
  expect((await verify.look({ input })).kind).toBe(places.length === 0 ? 'seen' : 'not-seen');
  expect(verify.differences({ input, after }).map(({ path, found }) => [path.join('.'), found])).toEqual(
    places,
  );
});
