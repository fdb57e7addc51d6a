import { expect, test } from '@jest/globals';
import type { Database } from '../../src/store/database.ts';
import { listAwaiting, listRequestedBy } from '../../src/store/lists.ts';
import { afterTest } from '../support/company.ts';
import { query, scratchDatabase } from '../support/database.ts';

/** Ten times as many have ended. */
const AWAITING = Number(process.env.AWAITING ?? 3000);
/** Far fewer than any scan takes. It counts those of loading the listed operations too. */
const MOST_PAGES = 1000;

test('a list reads a few pages, however many operations there are', async () => {
  const database = await scratchDatabase();
  const { url } = database;
  afterTest(() => database.drop());
  await query(
    url,
    `set session_replication_role = replica;
     insert into countersign.operations (
       id, tenant, case_id, request_id, requester, tool, target, state, version, revision, progress, due_at, wanted, not_wanted)
     select 'op_' || lpad(n::text, 16, '0'), 't', 'case', 'req', requester, 'tool', 'target',
       case when open then 'AWAITING_APPROVAL' else 'COMPLETED' end, 1, 1, repeat('x', 400), case when open then now() end,
       case when open then array[case when n % 2000 = 0 then 'legal' else 'finance' end] end, case when open then array[requester] end
     from generate_series(1, ${11 * AWAITING}) n,
       lateral (select n > ${10 * AWAITING} as open, case when n < 5 then 'rare' when n % 2 = 0 then 'busy' else 'p' || n % 300 end as requester) row;
     analyze countersign.operations`,
  );
  const plans: any[] = [];
  const db = {
    async query(text, ...values) {
      const [row] = await query(url, `explain (analyze, buffers, format json) ${text}`, ['t', ...values]);
      plans.push(row['QUERY PLAN'][0]);
      return [];
    },
  } as unknown as Database;
  for (const person of ['busy', 'rare', 'nobody']) await listRequestedBy(db, person, 11);
  for (const groups of [['finance', 'legal'], ['legal'], ['staff']])
    await listAwaiting(db, { id: 'busy', name: '', email: null, accounts: {}, groups }, 40);

  const pages = plans.map(({ Plan }) => Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks']);
  if (process.env.AWAITING) console.log({ pages, ms: plans.map((plan) => plan['Execution Time']) });
  expect(plans.map(({ Plan }) => Plan['Actual Rows'])).toEqual([11, 4, 0, 40, 0, 0]);
  expect(pages.filter((count) => count > MOST_PAGES)).toEqual([]);
}, 180_000);
