import { expect, test } from '@jest/globals';
import { DAY } from '../../src/core/value/duration.ts';
import { idsFrom } from '../../src/core/value/id.ts';
import { DEACTIVATE, idOf, NEW_SUPPLIER } from '../support/company.ts';
import { decryptInPlace } from '../support/encryption.ts';
import { openSite } from './site.ts';

const FIRST = Date.UTC(2026, 2, 1);

test('every mix of filters finds exactly what matches, page after page', async () => {
  const site = await openSite((config) => (config.people.ben.name = 'Bén Okoro'));
  const real = idOf(await site.asks('mia', DEACTIVATE));
  const stored = Array.from({ length: 120 }, (_, n) => ({
    id: `${idsFrom('op', FIRST + (n * DAY) / 10)}00000000`,
    day: Math.floor(n / 10) + 1,
    requester: ['mia', 'ben'][n % 2]!,
    tool: ['set_resource_status', 'create_supplier', 'a_removed_tool'][n % 3]!,
    state: ['FAILED', 'FAILED', 'CANCELLED', 'EXPIRED', 'VALIDATING'][n % 5]!,
  })).reverse();
  await decryptInPlace(site.env);
  await site.sql(
    `with proposed as (
       insert into countersign.proposals select s.id, tenant, replace(proposal, '"mia"', to_json(s.requester)::text)
       from countersign.proposals, json_to_recordset($1) as s (id text, requester text))
     insert into countersign.operations (id, tenant, case_id, request_id, requester, tool, target, state, version, progress, search_words, due_at)
     select s.id, tenant, case_id, request_id, s.requester, s.tool, target, s.state, 1, '{}', '',
       case when s.state = 'VALIDATING' then due_at end
     from countersign.operations, json_to_recordset($1) as s (id text, requester text, tool text, state text)`,
    JSON.stringify(stored),
  );
  const [omar, ben, noah] = [
    await site.signedIn('omar'),
    await site.signedIn('ben'),
    await site.signedIn('noah'),
  ];
  async function found(query: Record<string, string> | undefined, visitor = omar) {
    const ids: string[] = [];
    while (query) {
      const { rows, next } = await visitor.opens(`/search?${new URLSearchParams(query)}`);
      ids.push(...rows.map(({ id }: any) => id));
      query = next;
    }
    return ids;
  }

  for (const [person, requester] of [[''], ['ben OKORO', 'ben'], ['mia@corp.example', 'mia']]) {
    for (const tool of ['', 'a_removed_tool']) {
      for (const [state, stateName] of [
        [''],
        ['failed', 'FAILED'],
        ['open', 'VALIDATING'],
        ['rejected', 'REJECTED'],
      ]) {
        const matching = stored.filter(
          (row) =>
            row.day >= 2 &&
            row.day <= 11 &&
            row.requester === (requester ?? row.requester) &&
            row.tool === (tool || row.tool) &&
            row.state === (stateName ?? row.state),
        );
        expect(
          await found({ person: person!, tool, state: state!, from: '2026-03-02', to: '2026-03-11' }),
        ).toEqual(matching.map(({ id }) => id));
      }
    }
  }
  expect(await found({ resource: ' Resources/RES_184 ' })).toEqual([real]);
  expect(await found({ resource: 'resources/res_184', state: 'completed' })).toEqual([]);
  expect(await found({}, ben)).toEqual(
    stored.filter(({ requester }) => requester === 'ben').map(({ id }) => id),
  );
  expect(await found({ person: 'mia' }, ben)).toEqual([]);
  expect(await found({}, noah)).toEqual([real]);
  expect((await omar.opens('/search?from=2026-02-30')).empty).toBe('Write a date as 2027-01-31.');
  expect((await omar.opens('/search?from=2026-03-02&to=2026-03-01')).empty).toContain('before the first');
});

test('a person is found as an approver too, under the other filters and the rights of whoever searches', async () => {
  const site = await openSite();
  const [supplier, status] = [await site.approved(NEW_SUPPLIER), await site.approved(DEACTIVATE, 'noah')];
  await Promise.all([site.shows(supplier, 'Completed'), site.shows(status, 'Completed')]);
  const own = await site.asks('noah', DEACTIVATE.replace('inactive', 'active'));
  const [omar, ben] = [await site.signedIn('omar'), await site.signedIn('ben')];
  const found = async (query: string, visitor = omar) =>
    (await visitor.opens(`/search?${query}`)).rows.map(({ id }: any) => id);

  expect(await found('person=noah')).toEqual([idOf(own), idOf(status)]);
  expect(await found('person=lena&state=completed')).toEqual([idOf(supplier)]);
  expect(await found('person=lena&state=failed')).toEqual([]);
  expect(await found('person=lena&tool=set_resource_status')).toEqual([]);
  expect(await found('person=lena&to=2020-01-01')).toEqual([]);
  expect(await found('person=lena&resource=resources/res_184')).toEqual([]);
  expect(await found('person=noah&resource=resources/res_184&state=completed')).toEqual([idOf(status)]);
  expect(await found('person=lena', ben)).toEqual([]);
  expect(await found('person=lena', await site.signedIn('mia'))).toEqual([idOf(supplier)]);
});
