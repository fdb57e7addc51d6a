import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { DAY, HOUR, MINUTE } from '../../src/core/value/duration.ts';
import { rowsIn } from '../console/audit-office.ts';
import { cardFor } from '../evidence/books.ts';
import { later } from '../reconcile/ops.ts';
import { idOf } from '../support/company.ts';
import { decrypted, encryptionEnds, rawDump } from '../support/encryption.ts';
import { until } from '../support/until.ts';
import { DUMPS, openStoredCompany, postgres } from './stored.ts';

async function openDump(name: string) {
  const stored = JSON.parse(gunzipSync(await readFile(join(DUMPS, name))).toString());
  const { company, inventory, erp, mailer } = await openStoredCompany(stored.snapshots);
  const dump = join(company.folder, 'dump.sql');
  await Promise.all([writeFile(company.file, stored.config), writeFile(dump, stored.sql)]);
  await company.sql('drop schema countersign cascade');
  await postgres('psql', '--no-psqlrc', '--set=ON_ERROR_STOP=1', `--file=${dump}`, company.env.DATABASE_URL!);
  // As if the upgrade had taken a minute.
  await company.passTime(stored.now + MINUTE - Date.now());
  return { stored, company, inventory, erp, mailer };
}

test.each(readdirSync(DUMPS))(
  'the database of %s opens, and each of its operations ends with one write or none',
  async (name) => {
    const { stored, company, inventory, erp, mailer } = await openDump(name);
    expect(new Set(await company.states())).toEqual(
      new Set(
        'VALIDATING AWAITING_APPROVAL APPROVED EXECUTING VERIFYING RECONCILIATION_REQUIRED COMPLETED FAILED REJECTED CANCELLED EXPIRED'.split(
          ' ',
        ),
      ),
    );

    await company.cli('migrate');
    await company.cli('recover', '--nothing-lost');
    const hashes = 'select operation_id, revision, hash from countersign.actions order by 1, 2';
    const [before, hashed] = [await rawDump(company.env), await company.sql(hashes)];
    await company.start();
    await encryptionEnds(company.env);
    const after = await rawDump(company.env);
    const readable = await decrypted(company.env, after);
    for (const value of ['DE-EXECUTING', 'Birkholm', 'INV-7', 'kim@corp.example']) {
      const holding = [before, after, readable].map((dump) => dump.includes(value));
      expect([value, ...holding]).toEqual([value, true, false, true]);
    }
    expect(await company.sql(hashes)).toEqual(expect.arrayContaining(hashed));

    await company.presses('noah', 'Approve', stored.card);
    await company.presses(
      'noah',
      'Approve',
      await company.slack.waitForMessage(
        (one) => one.buttons.length > 0 && idOf(one) === stored.ids.validating,
      ),
    );
    const settled = await company.cli(
      'operations',
      'resolve',
      stored.ids.unknown,
      'applied',
      '--as',
      'omar',
      '--note',
      'It is in the outbox.',
    );
    expect(settled.stdout).toContain('Completed');
    const open = async () =>
      (await company.sql('select id from countersign.operations where due_at is not null')).map(
        ({ id }) => id,
      );
    await until('only the plan is left', async () => (await open()).join() === stored.ids.plan);
    await later(company, 2 * HOUR);
    await until('the plan has ended', async () => (await open()).length === 0);

    expect(
      (await company.states()).filter((state): state is string => state !== 'COMPLETED').toSorted(),
    ).toEqual(['CANCELLED', 'EXPIRED', 'FAILED', 'REJECTED']);
    expect(inventory.ledger.map(({ id }) => id).toSorted()).toEqual([
      'approved',
      'awaiting',
      'completed',
      'validating',
      'verifying',
    ]);
    expect(erp.records.all().map(({ taxId }) => taxId)).toEqual(['DE-PLAN', 'DE-EXECUTING']);
    expect(mailer.ledger).toHaveLength(2);
    expect((await company.cli('audit', 'verify')).code).toBe(0);
  },
);

test('the operations of 0.1.0 are found by record and by who decided them', async () => {
  const { stored, company } = await openDump('0.1.0.json.gz');
  await company.cli('migrate');
  await company.cli('recover', '--nothing-lost');
  await company.start();
  const report = async (...args: string[]) => rowsIn((await company.cli('audit', 'report', ...args)).stdout);

  const step = (await report('Birkholm')).find(({ Tool }) => Tool === 'create_supplier');
  expect(step).toMatchObject({
    Plan: stored.ids.plan,
    'Approved by': 'Lena (with the plan)',
    'Request as sent': expect.stringContaining('DE-PLAN'),
  });
  expect(await report('--person', 'lena', '--decided', '--from', '2025-01-01')).toContainEqual(step);
  expect(await report('--person', 'noah', '--state', 'rejected')).toMatchObject([{ 'Rejected by': 'Noah' }]);
});

test.each(readdirSync(DUMPS))(
  'the ended cases of %s are exported and pruned, and its open work stays',
  async (name) => {
    const { company } = await openDump(name);
    await company.cli('migrate');
    await company.cli('recover', '--nothing-lost');
    await company.start();
    await company.settles();
    await company.stop();
    const open = 'select id from countersign.operations where due_at is not null order by id';
    const [before, mark] = [
      await company.sql(open),
      (await company.cli('audit', 'checkpoint')).stdout.trim(),
    ];
    await company.passTime(31 * DAY);

    const folder = join(company.folder, 'pruned');
    const pruned = await company.cli(
      'prune',
      '--after',
      '30d',
      '--export-to',
      folder,
      '--with-text',
      '--yes',
    );
    expect(pruned).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Pruned [1-9][^]*still open/) });
    expect(await company.states()).not.toContain('REJECTED');
    expect(await company.sql(open)).toEqual(before);
    expect((await company.cli('audit', 'verify', '--checkpoint', mark)).code).toBe(0);
    const [file, key] = [join(folder, readdirSync(folder)[0]!), (await company.cli('audit', 'key')).stdout];
    expect((await company.cli('audit', 'verify', file, '--public-key', key)).code).toBe(0);
  },
);

test('an unknown outcome and a running total of 0.1.0 reach other spellings, under a renamed target', async () => {
  const { stored, company, mailer } = await openDump('0.1.0.json.gz');
  // The dump has no running total, so its own function makes one, with the key as that release made it.
  const key = createHash('sha256').update('inv-7').digest('hex').slice(0, 32);
  await company.sql(
    `select countersign.tally('testing', $1, '{mia}', $2)`,
    stored.ids.unknown,
    JSON.stringify([{ name: 'reminders', key, amount: 40, withinMs: 24 * HOUR }]),
  );
  const config = parse(stored.config);
  config.history = { reminders: { tools: ['send_reminder'], per: 'input.invoice', within: '24h' } };
  config.policy.push({
    name: 'many',
    tools: ['send_reminder'],
    when: 'history.reminders.total == 41',
    approval: { from: ['sre'] },
  });
  config.targets.post = config.targets.mailer;
  delete config.targets.mailer;
  config.tools.send_reminder.target = 'post';
  await writeFile(company.file, stringify(config));
  await company.cli('migrate');
  await company.cli('recover', '--nothing-lost');
  await company.start();

  const card = await cardFor(company, 'run send_reminder to=kim@corp.example invoice=inv007');
  expect(card.text).toContain(`An equal request (${stored.ids.unknown}) was sent`);
  expect(card.text).toContain('from sre');
  await company.presses('lena', 'Approve', card);
  await company.presses('noah', 'Approve', card);
  await company.shows(card, `the same record (${stored.ids.unknown}) is unknown`);
  expect(mailer.ledger).toHaveLength(1);
});
