import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { HOUR } from '../../src/core/value/duration.ts';
import { restoreDataKeys } from '../../src/store/data-keys.ts';
import { unwrapAll } from '../../src/tools/sensitive/data-keys.ts';
import { ColumnCipher } from '../../src/tools/sensitive/encryption.ts';
import { recordOf } from '../audit/record.ts';
import { openOffice } from '../plans/office.ts';
import { postgres } from '../release/stored.ts';
import { withRules } from '../rules/office.ts';
import { type Company, idOf, openCompany } from '../support/company.ts';
import { decrypted, decryptInPlace, encryptionEnds, rawDump } from '../support/encryption.ts';
import { says } from '../support/model.ts';
import { until } from '../support/until.ts';

const VALUE = 'DE811907980';
const SPELLINGS = /811[ .-]?907[ .-]?980/;
const ADD = `run create_supplier name=Nordholz taxId=${VALUE}`;
const REMIND = `run send_reminder to=kim@corp.example invoice=${VALUE}`;
const NEW_KEY = 'the next key, again of 32 characters or more';

/** The ids of the data keys under which any value is stored. */
async function keyIdsIn({ env }: Company) {
  return [...new Set((await rawDump(env, '--data-only')).match(/(?<=enc:)[\da-f]{8}(?=:)/g))];
}

async function wrappedKeys(company: Company) {
  return JSON.parse((await company.sql('select wrapped from countersign.data_keys'))[0].wrapped);
}

function setKeys({ env }: Company, key: string, second?: string, retired?: string) {
  Object.assign(env, {
    COUNTERSIGN_KEY: key,
    COUNTERSIGN_SECOND_KEY: second,
    COUNTERSIGN_RETIRED_KEY: retired,
  });
}

/** Returns a function that reads the write-ahead log from now on. */
async function recordLog(company: Company) {
  // Tests share the server, and each dropped database makes a checkpoint. The slot keeps the log from being removed.
  await company.sql('select pg_create_physical_replication_slot(current_database(), true, true)');
  const [{ lsn }] = await company.sql('select pg_current_wal_lsn() as lsn');
  return async () => {
    const [{ log }] = await company.sql(
      `select string_agg(encode(pg_read_binary_file('pg_wal/' || name, from_byte, to_byte - from_byte), 'escape'), '') as log
     from pg_ls_waldir(), pg_walfile_name_offset($1) first, pg_walfile_name_offset(pg_current_wal_flush_lsn()) last,
       lateral (select case name when first.file_name then first.file_offset else 0 end as from_byte,
         case name when last.file_name then last.file_offset else size end as to_byte) bytes
     where name between first.file_name and last.file_name`,
      lsn,
    );
    return log;
  };
}

test('no dump and no write-ahead log holds a value, wherever it was written, and erasure finds each place', async () => {
  const company = await withRules(await openCompany());
  const logged = await recordLog(company);
  // Nothing marks it as sensitive yet. A later config may.
  const card = await company.approved(ADD);
  await company.shows(card, 'Completed');
  company.model.script(says(`I have noted ${VALUE}.`), says('Read.'));
  await company.asks('mia', 'Their number is DE 811 907 980.');
  await company.asks('ben', 'read this', {
    files: [{ name: `${VALUE}.txt`, content: Buffer.from(`Tax id ${VALUE}`) }],
  });
  const rule = await company.knows(`${VALUE} pays late.`, [VALUE]);
  await company.cli('stop', 'tool', 'send_reminder', '--as', 'omar', '--note', `not to ${VALUE}`);
  await company.slack.waitForMessage(VALUE, { channel: 'C0OPS' });
  await company.settles();

  const dump = await rawDump(company.env);
  expect(dump).not.toMatch(SPELLINGS);
  expect((await decrypted(company.env, dump)).split(SPELLINGS).length).toBeGreaterThan(15);
  const log = await logged();
  expect([log.includes(idOf(card)), SPELLINGS.test(log)]).toEqual([true, false]);

  const erased = await company.cli('erase', '--mentioning', VALUE, 'DE 811 907 980', '--yes');
  expect(erased.stdout).toContain(`Kept the wording of business rule ${rule}`);
  const left = await decrypted(company.env, await rawDump(company.env));
  expect(left.match(new RegExp(`.{0,12}${SPELLINGS.source}.{0,12}`, 'g'))?.join()).toMatch(
    /^[^\n]*pays late/,
  );
  expect(left.split(SPELLINGS)).toHaveLength(3);
  expect(await recordOf(company).findings()).toEqual([]);
});

test('no dump and no write-ahead log holds a value that a plan takes from the config, also after its undo', async () => {
  const office = await openOffice({
    config: ({ plans }: any) => {
      const create = { id: 'create', tool: 'create_supplier', with: { name: 'Nordholz', taxId: VALUE } };
      const terms = { id: '{{ steps.create.result.id }}', days: 14 };
      plans.add = {
        description: 'Adds.',
        steps: [create, { id: 'terms', tool: 'set_payment_terms', with: terms }],
      };
    },
  });
  const logged = await recordLog(office);
  const plan = await office.approved('run add');
  await office.shows(plan, 'Every step is done');
  await office.presses('mia', 'Undo', plan);
  await office.presses('lena', 'Approve', await office.nextCard('Undo'));
  await office.shows(plan, 'The undo was carried out.');

  const dump = await rawDump(office.env);
  expect(await decrypted(office.env, dump)).toMatch(SPELLINGS);
  expect(dump).not.toMatch(SPELLINGS);
  const log = await logged();
  expect([log.includes(idOf(plan)), SPELLINGS.test(log)]).toEqual([true, false]);
});

test('a value that is moved to another column or tenant, or altered, is not read', async () => {
  const company = await openCompany();
  await company.asks('mia', ADD);
  await company.stop();
  const keys = unwrapAll(await wrappedKeys(company), { key: company.env.COUNTERSIGN_KEY! }, 'testing');
  const [{ proposal }] = await company.sql('select proposal from countersign.proposals');
  expect(new ColumnCipher('testing', keys).decrypt('proposals.proposal', proposal)).toContain(VALUE);
  expect(() => new ColumnCipher('testing', keys).decrypt('requests.answer', proposal)).toThrow('altered');
  expect(() => new ColumnCipher('other', keys).decrypt('proposals.proposal', proposal)).toThrow('altered');

  const record = recordOf(company);
  await record.tamper(`update texts set content = overlay(content placing 'AAAAAAAA' from 30)`);
  expect(await record.findings()).toContainEqual(expect.objectContaining({ what: 'text_altered' }));
});

test('with a wrong key nothing starts or changes, and a command that needs the data says why', async () => {
  const company = await openCompany();
  const card = await company.asks('mia', REMIND);
  await company.settles();
  await company.stop();
  const rows = async () =>
    (await rawDump(company.env, '--data-only', '--schema=countersign')).replaceAll(
      /^\\(un)?restrict .*/gm,
      '',
    );
  const [before, key] = [await rows(), company.env.COUNTERSIGN_KEY!];

  setKeys(company, NEW_KEY);
  await expect(company.start()).rejects.toThrow(/another COUNTERSIGN_KEY.*COUNTERSIGN_RETIRED_KEY/);
  const refused = { code: 1, stderr: expect.stringContaining('encrypted under another COUNTERSIGN_KEY') };
  expect(await company.cli('operations', 'show', idOf(card))).toMatchObject(refused);
  expect(await company.cli('audit', 'verify')).toMatchObject(refused);
  expect(await company.cli('recover')).toMatchObject(refused);
  expect(await company.cli('audit', 'export')).toMatchObject({ code: 0 });
  expect(await rows()).toBe(before);

  setKeys(company, key);
  await company.start();
  await company.presses('lena', 'Approve', card);
  await company.shows(card, 'Completed');
});

test("processes read each other's data at every step of a change of key, after which the old key opens nothing", async () => {
  const company = await openCompany({ start: false });
  const old = company.env.COUNTERSIGN_KEY!;
  let [web, worker] = [await company.start('web'), await company.start('worker')];
  const waiting = await company.asks('mia', REMIND);
  const earlier = await keyIdsIn(company);

  const steps: [string, string?][] = [[old, NEW_KEY], [NEW_KEY, old], [NEW_KEY]];
  for (const [step, keys] of steps.entries()) {
    setKeys(company, ...keys);
    await web.stop();
    web = await company.start('web');
    await company.shows(await company.approved(`${ADD}${step}`), 'Completed');
    await worker.stop();
    worker = await company.start('worker');
  }
  await company.presses('lena', 'Approve', waiting);
  await company.shows(waiting, 'Completed');

  await encryptionEnds(company.env);
  expect((await keyIdsIn(company)).filter((id) => earlier.includes(id))).toEqual([]);
  expect(unwrapAll(await wrappedKeys(company), { key: old }, 'testing')).toBeUndefined();
  expect(await recordOf(company).findings()).toEqual([]);
});

test('a process of step 1 that restarts during step 2 does not let the old key open the new data', async () => {
  const company = await openCompany();
  const old = company.env.COUNTERSIGN_KEY!;
  setKeys(company, NEW_KEY, old);
  await company.restart();
  setKeys(company, old, NEW_KEY);
  await company.restart();
  expect(unwrapAll(await wrappedKeys(company), { key: old }, 'testing')).toBeUndefined();
  setKeys(company, NEW_KEY);
  await company.restart();
  await company.shows(await company.approved(ADD), 'Completed');
});

test('after a leak the old key signs nothing and opens no later dump, and an earlier backup can be restored', async () => {
  const company = await openCompany();
  const leaked = company.env.COUNTERSIGN_KEY!;
  const card = await company.asks('mia', REMIND);
  await company.settles();
  await company.restart(undefined, 'web');
  await company.presses('lena', 'Approve', card);
  await company.reaches(card, 'APPROVED');
  await company.stop();
  const backup = join(company.folder, 'backup.sql');
  await writeFile(backup, await rawDump(company.env, '--schema=countersign'));
  const stolen = unwrapAll(await wrappedKeys(company), { key: leaked }, 'testing')!.map(({ id }) => id);

  setKeys(company, NEW_KEY, undefined, leaked);
  await company.start();
  await company.note(card, 'no longer meet the rules');
  expect(company.mailer.received).toEqual([]);
  await encryptionEnds(company.env);
  expect((await keyIdsIn(company)).filter((id) => stolen.includes(id))).toEqual([]);
  await company.stop();
  setKeys(company, leaked);
  await expect(company.start()).rejects.toThrow('another COUNTERSIGN_KEY');
  setKeys(company, NEW_KEY);
  expect((await company.cli('operations', 'show', idOf(card))).stdout).toContain(VALUE);

  await company.sql('drop schema countersign cascade');
  await postgres(
    'psql',
    '--no-psqlrc',
    '--set=ON_ERROR_STOP=1',
    `--file=${backup}`,
    company.env.DATABASE_URL!,
  );
  expect((await company.cli('recover')).stderr).toContain('COUNTERSIGN_RETIRED_KEY');
  setKeys(company, NEW_KEY, undefined, leaked);
  expect(await company.cli('recover')).toMatchObject({ code: 0 });
  await company.start();
  await company.stop();
  setKeys(company, NEW_KEY);
  expect((await company.cli('operations', 'show', idOf(card))).stdout).toContain(VALUE);
});

test('encrypting what is stored waits for a locked row, goes on after a stop, and looks again an hour later', async () => {
  const company = await openCompany();
  await company.shows(await company.approved(ADD), 'Completed');
  await company.stop();
  await decryptInPlace(company.env);
  await company.sql(`insert into countersign.texts
    select 'case_' || n, 'digest', 'testing', 'salt', '"${VALUE}"' from generate_series(1000, 1500) n`);
  await company.sql('delete from countersign.encryption_passes');
  const plain = async () =>
    (await company.sql(`select from countersign.texts where content = '"${VALUE}"'`)).length;

  await company.sql(`begin; select from countersign.texts where case_id = 'case_1300' for update`);
  const started = company.start('web');
  await until('it has come to that row', async () => (await plain()) < 300);
  await (await started).stop();
  await company.sql('commit');
  const [{ position }] = await company.sql('select position from countersign.encryption_passes');
  expect(JSON.parse(position)).toMatchObject({
    column: 'texts.content',
    after: [expect.stringMatching(/^case_1[12]/), 'digest'],
  });
  await Promise.all([company.start('web'), company.start('worker')]);
  await encryptionEnds(company.env);
  expect(await rawDump(company.env)).not.toMatch(SPELLINGS);

  // As a process of the earlier release would, which had not been stopped.
  await company.sql(
    `insert into countersign.texts values ('case_late', 'digest', 'testing', 'salt', '"${VALUE}"')`,
  );
  await company.passTime(HOUR);
  await company.restart();
  await until('that is encrypted too', async () => (await plain()) === 0);
});

test('a running process puts back a data key that the database has lost', async () => {
  const company = await openCompany();
  const card = await company.asks('mia', REMIND);
  const known = await wrappedKeys(company);
  await company.sql('delete from countersign.data_keys');
  await restoreDataKeys(recordOf(company).db, known);
  await company.restart();
  await company.presses('lena', 'Approve', card);
  await company.shows(card, 'Completed');
});
