import { expect, test } from '@jest/globals';
import { DAY } from '../../src/core/value/duration.ts';
import { CREATE, officeWith, ONBOARD, openOffice, switching } from '../plans/office.ts';
import { openOffice as withRules } from '../rules/office.ts';
import { OFF, openWithCallers } from '../support/callers.ts';
import { DEACTIVATE, idOf, openCompany } from '../support/company.ts';
import { scratchDatabase, query } from '../support/database.ts';
import { says } from '../support/model.ts';
import { caseCount, completes, prune, reminder, withOldCases } from './pruning.ts';
import { dumpOf, recordOf } from './record.ts';

/** These name a case or an operation, and stay. */
const KEPT = {
  seals: 'the checkpoints are checked against them',
  unsealed: 'the next checkpoint empties it',
  uncounted: 'the next roll-up empties it',
  caller_keys: 'a key must never be usable again',
  pruned_periods: 'it says how far pruning has reached',
};

test('every table with rows of a case is pruned, or is listed as kept', async () => {
  const database = await scratchDatabase();
  const [{ source, tables, cascading }] = await query(
    database.url,
    `select (select prosrc from pg_proc where proname = 'prune_cases') as source, array(
       select distinct table_name::text from information_schema.columns join information_schema.tables using (table_schema, table_name)
       where table_schema = 'countersign' and table_type = 'BASE TABLE' and (
         column_name ~ '(^|_)(case|operation|request|rule|plan|message)(_id)?$' or table_name in (
           select replace(conrelid::regclass::text, 'countersign.', '') from pg_constraint where contype = 'f'))) as tables,
       array(select relname::text from pg_constraint join pg_class c on c.oid = conrelid where confdeltype = 'c'
         and confrelid in ('countersign.cases'::regclass, 'countersign.operations'::regclass)) as cascading`,
  ).finally(() => database.drop());
  expect(tables).toEqual(expect.arrayContaining(['events', 'attempts', 'business_rule_versions', 'seals']));
  const missed = tables.filter(
    (name: string) =>
      !(name in KEPT) &&
      !cascading.includes(name) &&
      !new RegExp(`delete from countersign\\.${name}\\b`).test(source),
  );
  expect({ 'add these to prune_cases': missed }).toEqual({ 'add these to prune_cases': [] });
});

test('a running total and the warning of a repeat keep a change for as long as they count it', async () => {
  const { company } = await withOldCases(1, {
    config: (config) => (config.history = { reminders: { tools: ['send_reminder'], within: '60d' } }),
  });
  expect((await prune(company, '--yes')).stdout).toMatch(/Pruned 0[^]*Kept 1 old case: .* running total/);
  await company.passTime(30 * DAY);
  await completes(company, await company.approved(DEACTIVATE, 'noah'));
  await company.passTime(2 * DAY);
  expect((await company.cli('prune', '--after', '1d', '--yes')).stdout).toMatch(
    /Pruned 1[^]*Kept 1 old case: .* equal request/,
  );
  expect(await company.states()).toEqual(['COMPLETED']);
});

test('an open request keeps its case, and the equal change that it will be compared with', async () => {
  const company = await openCompany({
    config: (config) => (config.policy.at(-1).approval = { from: ['finance'], expires: '60d' }),
  });
  const open = await company.asks('ben', reminder(1));
  await completes(company, await company.approved(reminder(1)));
  await completes(company, await company.approved(reminder(2)));
  await company.passTime(31 * DAY);
  await company.settles();
  const { stdout } = await prune(company, '--yes');
  expect(stdout).toMatch(/Pruned 1 case[^]*will be compared/);
  await company.presses('lena', 'Approve', open);
  await company.note(open, 'has turned out to be applied');
  expect(company.mailer.ledger).toHaveLength(2);
});

test('an Undo button keeps its change, and the later change that it would override, until it is erased', async () => {
  const company = await openCompany({
    config({ tools, policy }) {
      tools.force_status = structuredClone(tools.set_resource_status);
      tools.set_resource_status.undo = {
        tool: 'set_resource_status',
        with: { id: '{{ input.id }}', status: '{{ current.status }}' },
      };
      for (const rule of policy.slice(0, 2)) rule.tools.push('force_status');
    },
  });
  const card = await completes(company, await company.approved(DEACTIVATE, 'noah'));
  await completes(company, await company.approved('run force_status id=res_184 status=active', 'noah'));
  await company.passTime(31 * DAY);
  expect((await prune(company, '--yes')).stdout).toMatch(/Pruned 0[^]*Kept 2 old cases: an Undo button/);
  await company.cli('erase', '--operation', idOf(card), '--yes');
  expect((await prune(company, '--yes')).stdout).toContain('Pruned 2 cases');
});

test('a timed undo keeps its plan and the later changes to its record, and still runs', async () => {
  const office = await officeWith(
    [switching('off', 'res_184'), { id: 'back', undo: 'off', after: '40d' }],
    ({ tools, policy }) => {
      tools.force_status = { ...structuredClone(tools.set_resource_status), undo: undefined };
      for (const rule of policy)
        if (rule.tools?.includes('set_resource_status')) rule.tools.push('force_status');
    },
  );
  const plan = await office.approved('run move', 'noah');
  await office.shows(plan, 'It is undone on');
  for (const change of ['id=res_184 status=active', 'id=res_184 status=inactive'])
    await completes(office, await office.approved(`run force_status ${change} reason=Test`, 'noah'));
  await office.passTime(31 * DAY);
  await office.settles();
  expect((await prune(office, '--yes')).stdout).toMatch(
    /Pruned 0[^]*still open[^]*Kept 2 old cases: open work will be compared/,
  );
  await office.passTime(10 * DAY);
  await office.slack.waitForMessage(
    (message) => message === plan && !message.text.includes('It is undone on'),
  );
  expect(office.inventory.ledger).toHaveLength(3);
});

test('a plan keeps the changes that a step still to come could repeat', async () => {
  const office = await officeWith(
    [{ ...CREATE, after: '40d' }],
    ({ tools }) => delete tools.create_supplier.undo,
  );
  const plan = await office.approved('run move');
  await office.reaches(plan, 'EXECUTING');
  await completes(office, await office.approved('run create_supplier name=Birkholm taxId=DE987654321'));
  await office.passTime(31 * DAY);
  await office.settles();
  expect((await prune(office, '--yes')).stdout).toMatch(
    /Pruned 0[^]*Kept 1 old case: open work will be compared/,
  );
});

test('a plan goes with all its steps, and only its seals and one event name it afterwards', async () => {
  const office = await openOffice();
  const plan = await office.approved(ONBOARD);
  await office.givesDetails(plan);
  await office.twoApprove('bank details');
  await office.shows(plan, 'Every step is done');
  await office.settles();
  await office.passTime(400 * DAY);
  await office.settles();
  const [{ id }] = await office.sql('select id from countersign.cases');
  expect((await prune(office, '--yes')).stdout).toMatch(/Pruned 0[^]*Undo button/);
  await office.cli('erase', '--operation', idOf(plan), '--yes');
  expect((await prune(office, '--yes')).stdout).toContain('Pruned 1 case');

  const naming: string[] = [];
  for (const { tablename } of await office.sql(
    `select tablename from pg_tables where schemaname = 'countersign'`,
  )) {
    const rows = await office.sql(
      `select from countersign.${tablename} t where t::text ~ $1`,
      `${id}|op_\\w{16}|req_\\w{16}`,
    );
    if (!(tablename in KEPT)) naming.push(...rows.map(() => tablename));
  }
  expect(naming).toEqual(['events']);
  expect(await recordOf(office).findings()).toEqual([]);
});

test('a business rule keeps its case until a whole period after it has expired', async () => {
  const office = await withRules();
  await office.knows('Kim Vogel gets 2% off.', ['Vogel']);
  await office.settles();
  for (const days of [31, 70]) {
    await office.passTime(days * DAY);
    expect((await prune(office, '--yes')).stdout).toMatch(/Pruned 0[^]*business rule/);
  }
  await office.passTime(30 * DAY);
  expect((await prune(office, '--yes')).stdout).toContain('Pruned 1 case');
  expect(await dumpOf(office)).not.toContain('Vogel');
});

test("a file's text goes with the last case that has it, and a case that has gone on stays", async () => {
  const company = await openCompany();
  company.model.script(says('Read.'), says('Read.'));
  const files = [{ name: 'note.txt', content: Buffer.from('PLANTED text') }];
  await company.asks('mia', 'read this', { files });
  const { thread } = await company.asks('ben', 'read this', { files });
  await company.settles();
  await company.passTime(31 * DAY);
  await company.asks('ben', 'help', { thread });
  await company.settles();
  expect((await prune(company, '--yes')).stdout).toMatch(
    /Pruned 1[^]*Kept 1 old case: something has happened/,
  );
  expect(await dumpOf(company)).toContain('PLANTED');
  await company.passTime(31 * DAY);
  await prune(company, '--yes');
  expect(await caseCount(company)).toBe(0);
  expect(await dumpOf(company)).not.toContain('PLANTED');
});

test("a caller's key outlives its pruned operation, and runs nothing again", async () => {
  const company = await openWithCallers();
  const card = await company.cardOf((await company.deploys.ask(OFF, 'run-1')).body.id);
  await company.presses('lena', 'Approve', card);
  await completes(company, card);
  await company.passTime(31 * DAY);
  expect((await prune(company, '--yes')).stdout).toContain('Pruned 1 case, with 1 operation');
  expect((await company.deploys.ask(OFF, 'run-1')).body).toMatchObject({ code: 'key_pruned' });
  expect(await company.states()).toEqual([]);
  expect(await recordOf(company).findings()).toEqual([]);
});
