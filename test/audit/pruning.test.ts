import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import pg from 'pg';
import { DAY } from '../../src/core/value/duration.ts';
import { openAuditOffice, rowsIn } from '../console/audit-office.ts';
import { IBAN } from '../plans/office.ts';
import { backUp } from '../reconcile/servers.ts';
import { COMMAND } from '../support/command.ts';
import { afterTest, type Company, idOf, openCompany } from '../support/company.ts';
import { says } from '../support/model.ts';
import { until } from '../support/until.ts';
import { caseCount, completes, prune, reminder, withOldCases } from './pruning.ts';

const verify = (company: Company, ...more: string[]) => company.cli('audit', 'verify', ...more);

/** Holds every pruning in the middle of its batch, with its locks taken and its events removed. */
async function pauseInBatch(company: Company) {
  const holder = new pg.Client(company.env.DATABASE_URL).on('error', () => {});
  await holder.connect();
  afterTest(() => holder.end());
  await holder.query('select pg_advisory_lock(1)');
  await company.sql(`create function public.pause() returns trigger language plpgsql set lock_timeout = 0
      as $$ begin perform pg_advisory_xact_lock_shared(1); return old; end $$;
    create trigger pause before delete on countersign.operations for each row execute function public.pause()`);
  const waiting = async (text: string) =>
    company.sql(
      `select pid from pg_stat_activity where datname = current_database() and wait_event = 'advisory' and strpos(query, $1) > 0`,
      text,
    );
  return {
    waitsIn: (text: string) => until(`${text} waits`, async () => (await waiting(text))[0]?.pid),
    release: () => holder.query('select pg_advisory_unlock(1)'),
  };
}

test('a dry run changes nothing, a real one removes the old case, and an old mark still verifies', async () => {
  const { company, cards } = await withOldCases(1);
  const young = await completes(company, await company.approved(reminder(9)));
  const mark = (await company.cli('audit', 'checkpoint')).stdout.trim();

  expect((await prune(company)).stdout).toMatch(
    /^Would prune 1 case, with 1 operation[^]*Nothing was changed/,
  );
  expect(await caseCount(company)).toBe(2);
  expect(await prune(company, '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Pruned 1 case/),
  });
  expect([await company.stateOf(cards[0]!), await company.stateOf(young)]).toEqual([undefined, 'COMPLETED']);
  expect(await company.everyRow()).not.toContain('INV-0');
  expect(await verify(company, '--checkpoint', mark)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('in its place: 1 case, with 1 operation'),
  });

  const [file, exported] = [join(company.folder, 'record.jsonl'), await company.cli('audit', 'export')];
  await writeFile(file, exported.stdout);
  const key = (await company.cli('audit', 'key')).stdout;
  expect((await verify(company, file, '--public-key', key, '--checkpoint', mark)).code).toBe(0);
  expect(exported.stdout).toContain(idOf(cards[0]!));

  const report = async (...args: string[]) => rowsIn((await company.cli('audit', 'report', ...args)).stdout);
  expect(await report()).toMatchObject([
    { Change: expect.stringContaining('may have been pruned') },
    { Operation: idOf(young) },
  ]);
  expect(await report(idOf(cards[0]!))).toMatchObject([{ Change: expect.stringContaining('pruned') }]);
  expect(await report(idOf(young))).toHaveLength(1);
  const later = new Date(Date.now() + 2 * DAY).toISOString().slice(0, 10);
  expect(await report('--decided', '--from', later)).toMatchObject([{ Operation: idOf(young) }]);
});

test('nothing is pruned by default, and workers prune and export once the config says so', async () => {
  const { company } = await withOldCases(2, {
    config: (config) => (config.retention = { operations: '30d' }),
  });
  await until(
    'both are erased',
    async () => (await company.events()).filter(({ type }) => type === 'erased').length >= 2,
  );
  expect(await caseCount(company)).toBe(2);
  await company.restart((config) => (config.prune = { after: '30d', exportTo: 'pruned' }));
  await until('both are pruned', async () => (await caseCount(company)) === 0);
  expect(await readdir(join(company.folder, 'pruned'))).toHaveLength(1);
  expect((await verify(company)).code).toBe(0);
});

test('a message that is delivered again, and a press on an old card, do nothing after pruning', async () => {
  const company = await openCompany();
  const said = await company.says('mia', reminder(1));
  const direct = await company.slack.dm('U0MIA', 'help');
  const card = await company.slack.waitForCard('Approve', { thread: said.thread });
  const asItWas = structuredClone(card);
  await company.presses('lena', 'Approve', card);
  await completes(company, card);
  await company.passTime(31 * DAY);
  expect((await prune(company, '--yes')).stdout).toContain('Pruned 2 cases');

  expect(await Promise.all([said.retry(), said.twin(), direct.retry()])).toMatchObject(
    [200, 200, 200].map((status) => ({ status })),
  );
  expect(await company.isTold('lena', 'Approve', asItWas)).toContain('may have been pruned');
  expect(await caseCount(company)).toBe(0);
  expect(company.mailer.ledger).toHaveLength(1);
  expect((await company.asks('mia', reminder(2), { thread: said.thread })).text).toContain('INV-2');
});

test('a message that arrives while its case is being pruned begins a new case', async () => {
  const { company, cards } = await withOldCases(1);
  const pause = await pauseInBatch(company);
  const pruning = prune(company, '--yes');
  await pause.waitsIn('prune_cases');
  const asking = company.asks('mia', reminder(5), { thread: cards[0]!.thread });
  await pause.waitsIn('countersign.run');
  expect((await company.asks('ben', reminder(6))).text).toContain('INV-6');
  await pause.release();

  expect((await pruning).stdout).toContain('Pruned 1 case');
  expect((await asking).text).toContain('INV-5');
  expect((await verify(company)).code).toBe(0);
});

test('a pruning that dies in a batch removes nothing of it, and a second process passes over what the first has', async () => {
  const { company } = await withOldCases(3);
  const folder = join(company.folder, 'pruned');
  const pause = await pauseInBatch(company);
  const args = [COMMAND, '--config', company.file, 'prune', '--after', '30d', '--export-to', folder, '--yes'];
  const child = spawn(process.execPath, args, { env: company.env });
  const backend = await pause.waitsIn('prune_cases');
  expect(await readdir(folder)).toEqual([expect.stringMatching(/\.jsonl$/)]);
  expect((await prune(company, '--yes')).stdout).toMatch(/Pruned 0 cases[^]*Kept 3 old cases: it was in use/);

  child.kill('SIGKILL');
  await Promise.all([once(child, 'exit'), company.sql('select pg_terminate_backend($1, 5000)', backend)]);
  await pause.release();
  expect(await company.states()).toHaveLength(3);
  expect(await verify(company)).toMatchObject({ code: 0, stdout: expect.not.stringContaining('Pruned') });

  const both = await Promise.all([prune(company, '--yes'), prune(company, '--yes')]);
  expect(both.reduce((sum, { stdout }) => sum + Number(/Pruned (\d+)/.exec(stdout)![1]), 0)).toBe(3);
  expect((await verify(company)).stdout).toContain('3 cases, with 3 operations');
});

test('the export verifies by itself, shows what was taken out of it, and must succeed before anything goes', async () => {
  const { company } = await withOldCases(2);
  expect(await prune(company, '--export-to', company.file, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Cannot export'),
  });
  expect(await caseCount(company)).toBe(2);

  const folder = join(company.folder, 'pruned', '2027');
  await prune(company, '--export-to', folder, '--with-text', '--yes');
  const file = join(folder, (await readdir(folder))[0]!);
  const [whole, key] = [await readFile(file, 'utf8'), (await company.cli('audit', 'key')).stdout];
  const check = async (text: string, publicKey = key) => {
    await writeFile(file, text);
    return verify(company, file, '--public-key', publicKey);
  };
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect(await check(whole)).toMatchObject({ code: 0, stdout: expect.stringContaining('in 2 cases') });
  expect((await check(whole.replaceAll('INV-0', 'INV-8'))).stderr).toContain('text that was altered');
  const withoutOne = whole.replaceAll(new RegExp(`.*${/case_\w+/.exec(whole)![0]}.*\n`, 'g'), '');
  expect((await check(withoutOne)).stderr).toContain('not the cases that were signed');
  expect((await check(whole.replace(/.*"archive".*\n/, ''))).stderr).toContain(
    'anyone could have written it',
  );
  expect((await check(whole, `ed25519:${'0'.repeat(64)}`)).stderr).toContain('signed by another key');
});

test('what was erased and pruned under one key verifies under the next, and other tenants are left alone', async () => {
  const { company, cards } = await withOldCases(1);
  await company.restart((config) => (config.tenant = 'other'));
  const others = await completes(company, await company.approved(reminder(3)));
  await company.restart((config) => (config.tenant = 'testing'));
  const erased = await completes(company, await company.approved(reminder(4)));
  await company.cli('erase', '--operation', idOf(erased), '--yes');
  expect((await prune(company, '--yes')).stdout).toContain('Pruned 1 case');

  const { env } = company;
  await company.stop();
  [env.COUNTERSIGN_SECOND_KEY, env.COUNTERSIGN_KEY] = [
    env.COUNTERSIGN_KEY,
    'the next key, also of 32 characters or more',
  ];
  await company.start();
  await company.passTime(31 * DAY);
  expect((await prune(company, '--yes')).stdout).toContain('Pruned 1 case');
  delete env.COUNTERSIGN_SECOND_KEY;
  expect(await verify(company)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('2 cases, with 2 op'),
  });
  expect(await Promise.all([cards[0]!, erased, others].map(company.stateOf))).toEqual([
    undefined,
    undefined,
    'COMPLETED',
  ]);
});

test('a model that reads the thread later is not shown the pruned requests in it', async () => {
  const { company, cards } = await withOldCases(1);
  const { thread } = cards[0]!;
  await company.slack.reply('U0NOAH', 'A remark among colleagues', { thread });
  await prune(company, '--yes');
  company.model.script(says('Nothing.'));
  await company.asks('ben', 'what is this thread about?', { thread });
  const seen = JSON.stringify(company.model.requests);
  expect([seen.includes('among colleagues'), seen.includes('run send_reminder')]).toEqual([true, false]);
});

test('a restored backup brings pruned cases back whole, and they are pruned again into another file', async () => {
  const { company } = await withOldCases(1);
  const folder = join(company.folder, 'pruned');
  const restore = await backUp(company);
  await prune(company, '--export-to', folder, '--yes');
  await restore();
  await company.cli('recover');
  expect(await company.states()).toEqual(['COMPLETED']);
  expect((await prune(company, '--export-to', folder, '--yes')).stdout).toContain('Pruned 1 case');
  expect(await readdir(folder)).toHaveLength(2);
  expect((await verify(company)).code).toBe(0);
  expect(company.mailer.ledger).toHaveLength(1);
});

test('the console says that cases were pruned, and their export holds no sensitive value', async () => {
  const office = await openAuditOffice(({ tools }) => {
    for (const tool of Object.values<any>(tools)) delete tool.undo;
  });
  const { plan } = await office.onboarded();
  await office.settles();
  await office.passTime(400 * DAY);
  await office.settles();
  const folder = join(office.folder, 'pruned');
  expect((await prune(office, '--export-to', folder, '--with-text', '--yes')).stdout).toContain(
    'Pruned 1 case',
  );
  const exported = await readFile(join(folder, (await readdir(folder))[0]!), 'utf8');
  expect([exported.includes('Nordholz'), exported.includes(IBAN)]).toEqual([true, false]);

  const vic = await office.signedIn('vic');
  expect(await vic.opens('/search?resource=Nordholz')).toMatchObject({
    rows: [],
    warning: expect.stringContaining('pruned'),
  });
  expect((await vic.opens('/search?state=open')).warning).toBeUndefined();
  expect((await vic.page('/search.csv')).headers.get('content-disposition')).toContain('-incomplete.csv');
  expect(await (await vic.page(`/operations/${plan}/print`)).text()).toContain('may have been pruned');
});

test('bad options and settings say how to fix them', async () => {
  const company = await openCompany();
  const errors = await Promise.all(
    [[], ['--after', '6m'], ['--after', '90'], ['--after', '90d', '--with-text']].map(
      async (args) => (await company.cli('prune', ...args)).stderr,
    ),
  );
  expect(errors).toEqual(
    ['add --after', 'means minutes', 'and a unit', 'Add --export-to'].map((text) =>
      expect.stringContaining(text),
    ),
  );
  await company.configure((config) => (config.prune = { after: '90d', withText: true }));
  expect((await company.cli('check')).stderr).toContain('Add `exportTo`');
});
