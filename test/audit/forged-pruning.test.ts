import { expect, test } from '@jest/globals';
import { readEntries } from '../../src/audit/entries.ts';
import { pruningEvent } from '../../src/audit/pruning-event.ts';
import { signerOf } from '../../src/audit/signing.ts';
import { DAY } from '../../src/core/value/duration.ts';
import { canonicalJson } from '../../src/core/value/json.ts';
import { openCompany } from '../support/company.ts';
import { caseCount, prune, withOldCases } from './pruning.ts';
import { recordOf } from './record.ts';

/** Cases `a` and `b` were sealed 31 days ago, and only `b` can be pruned. */
async function sealedCases(eventsInB = 3) {
  const company = await openCompany();
  await company.stop();
  const record = recordOf(company);
  await record.add('a', 'one', 'two');
  await record.add('b', ...Array.from({ length: eventsInB }, String));
  await company.sql(
    `insert into countersign.cases (id, tenant, platform, channel, thread) values ('b', 'testing', 'slack', 'C', '1')`,
  );
  await record.sealer().seal();
  await company.passTime(31 * DAY);
  return { company, record };
}

test('a deletion cannot be passed off as pruning without the key', async () => {
  const { company, record } = await sealedCases();
  await prune(company, '--yes');
  const [{ body: genuine }] = await company.sql(`select body from countersign.events where case_id = 'b'`);
  const [{ hash }] = await company.sql(`select hash from countersign.events where case_id = 'a' and seq = 2`);
  const signedWith = (key: string, head = hash) =>
    canonicalJson(
      pruningEvent(signerOf(key, 'testing'), 'a', { events: 2, head, firstAt: 0, lastAt: 0, operations: [] }),
    );
  const findingsWith = async (body: string) => {
    await record.tamper(`delete from events where case_id = 'a'; delete from texts where case_id = 'a';
      insert into events (case_id, seq, tenant, at, body, hash) values ('a', 3, 'testing', to_timestamp(4e9), '${body}',
        encode(sha256(convert_to(concat_ws(E'\\n', '${JSON.parse(body).details.head}', 3, 4000000000000, '${body}'), 'UTF8')), 'hex'))`);
    return (await record.findings()).map(({ what }) => what);
  };

  expect(await findingsWith(genuine)).toEqual(['pruning_forged']);
  expect(await findingsWith(signedWith('the key of somebody else'))).toEqual(['unknown_pruner']);
  expect(await findingsWith(signedWith(company.env.COUNTERSIGN_KEY!, 'another head'))).toEqual(['rebuilt']);
  expect(await findingsWith(signedWith(company.env.COUNTERSIGN_KEY!))).toEqual([]);
  await record.tamper(`delete from events where case_id = 'b'`);
  expect(await record.findings()).toMatchObject([{ caseId: 'b', what: 'deleted' }]);
});

test.each([
  ['an edited event', `update events set at = at - interval '1 day' where case_id = 'b'`],
  ['a removed text', `delete from texts where case_id = 'b'`],
  ['no events left', `delete from events where case_id = 'b'`],
])('a case with %s stays as evidence', async (_name, sql) => {
  const { company, record } = await sealedCases();
  await record.tamper(sql);
  expect(await prune(company, '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('does not verify'),
  });
  expect(await caseCount(company)).toBe(1);
  expect(await record.findings()).toHaveLength(1);
});

test('a case that is pruned between two pages of a reading verifies', async () => {
  const { company, record } = await sealedCases(2100);
  async function* interrupted() {
    for await (const page of readEntries(record.db, true)) {
      yield page;
      if (page.some((entry) => entry.kind === 'event' && entry.caseId === 'a')) await prune(company, '--yes');
    }
  }
  expect(await record.verify([], interrupted())).toMatchObject({ found: 0, pruned: { cases: 1 } });
});

test('ordinary deletes are still refused, and seals and checkpoints never go', async () => {
  const { company } = await withOldCases(1);
  await prune(company, '--yes');
  for (const table of ['events', 'actions', 'approvals', 'attempts', 'business_rule_versions'])
    await expect(company.sql(`delete from countersign.${table}`)).rejects.toThrow('part of the record');
  for (const table of ['seals', 'checkpoints', 'deputies']) {
    const asPruning = `select set_config('countersign.pruning', 'on', true); delete from countersign.${table}`;
    await expect(company.sql(asPruning)).rejects.toThrow('part of the record');
  }
});
