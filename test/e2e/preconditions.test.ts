import { expect, test } from '@jest/globals';
import type { Resource } from '../../src/devtools/demo/samples/inventory.ts';
import { readOperation } from '../../src/store/operations.ts';
import { DEACTIVATE, idOf, openCompany } from '../support/company.ts';
import { openDatabase } from '../support/encryption.ts';

/** The record is edited from outside between card and click. */
async function approvedAfter(edit: Partial<Resource>, change?: (tool: any) => unknown) {
  const company = await openCompany({ config: (config) => change?.(config.tools.set_resource_status) });
  const card = await company.asks('mia', DEACTIVATE);
  company.inventory.records.edit('res_184', edit);
  await company.presses('noah', 'Approve', card);
  return { company, card, sent: company.inventory.received };
}

test('a relied-on value that changed shows both versions on a new card, and the old one is void', async () => {
  const { company, card, sent } = await approvedAfter({ owner: 'payments' });
  const next = await company.note(card, 'Changed since the last card');
  expect(next.text).toMatch(/Owner:?\s+platform\s+→\s+payments/);
  await company.shows(card, 'Replaced');
  expect(await company.isTold('noah', 'Approve', card)).toContain('out of date');
  expect(sent).toEqual([]);
  await company.presses('noah', 'Approve', next);
  await company.shows(next, 'Completed');
  expect(sent).toMatchObject([{ ifMatch: '"v2"' }]);
});

test('where only another field moved, it goes on with the version just read', async () => {
  const { company, card, sent } = await approvedAfter({ name: 'Renamed' });
  await company.shows(card, 'Completed');
  expect(sent).toMatchObject([{ ifMatch: '"v2"' }]);
  expect(await company.events()).toContainEqual(expect.objectContaining({ type: 'other_fields_moved' }));
});

test.each(['etag', 'none'])(
  'without reliesOn and with condition %s, any change sends it back',
  async (condition) => {
    const { company, card, sent } = await approvedAfter({ internalNote: 'Code 9999' }, (tool) => {
      delete tool.reliesOn;
      tool.write.condition = condition;
    });
    const next = await company.note(card, 'since the last card: Internal note.');
    expect(next.text).not.toContain('9999');
    expect(sent).toEqual([]);
  },
);

test('with `condition: version`, the slot is filled from the fresh read', async () => {
  const { company, card, sent } = await approvedAfter({ internalNote: 'r2' }, (tool) => {
    tool.version = 'current.internalNote';
    Object.assign(tool.write, {
      condition: 'version',
      body: { ...tool.write.body, revision: '{{ version }}' },
    });
  });
  await company.shows(card, 'Completed');
  expect(sent.map(({ body }) => body)).toEqual([{ status: 'inactive', revision: 'r2' }]);
});

test('a value read into the write is relied on, and both its versions are shown', async () => {
  const { company, card, sent } = await approvedAfter(
    { name: 'Renamed' },
    (tool) => (tool.write.body.name = '{{ current.name }}'),
  );
  const next = await company.note(card, 'needs a new approval');
  expect(next.text).toMatch(/Name:?\s+Reporting server\s+→\s+Renamed/);
  expect(sent).toEqual([]);
});

test('a record that has come under a stricter rule needs that rule’s votes', async () => {
  const { company, sent } = await approvedAfter({ tier: 'critical' });
  expect((await company.slack.waitForCard('Approve', { channel: 'C0APPROVALS' })).text).toContain(
    '2 people from sre',
  );
  expect(sent).toEqual([]);
});

test('a change between the last read and the write is caught by the target, and checked again', async () => {
  const company = await openCompany();
  const gate = company.inventory.writes.holdNext();
  const card = await company.approved(DEACTIVATE);
  await gate.arrived;
  company.inventory.records.edit('res_184', { owner: 'payments' });
  gate.release();
  await company.note(card, 'Changed since the last card');
  expect(company.inventory.ledger).toEqual([]);
});

test('each attempt keeps the facts that it was sent on, and stores them only where its action has others', async () => {
  const company = await openCompany();
  const gate = company.inventory.writes.holdNext();
  const first = await company.approved(DEACTIVATE);
  await gate.arrived;
  company.inventory.records.edit('res_184', { owner: 'payments' });
  gate.release();
  const second = await company.note(first, 'Changed since the last card');
  company.inventory.records.edit('res_184', { name: 'Renamed' });
  await company.presses('noah', 'Approve', second);
  await company.shows(second, 'Completed');

  const db = await openDatabase(company.env);
  const { attempts, sealed } = (await readOperation(db, idOf(first)).finally(() => db.close()))!;
  expect([attempts[0]!.sending.facts, sealed!.facts, attempts[1]!.sending.facts]).toMatchObject([
    { current: { owner: 'platform', name: 'Reporting server' } },
    { current: { owner: 'payments', name: 'Reporting server' } },
    { current: { owner: 'payments', name: 'Renamed' } },
  ]);
  const stored = await company.sql('select sending from countersign.attempts order by number');
  const haveFacts = stored.map(({ sending }) =>
    db.cipher.decrypt('attempts.sending', sending).includes('"facts"'),
  );
  expect(haveFacts).toEqual([false, true]);
});

test('a target that is down at first holds the request until it is back, or for a day', async () => {
  const company = await openCompany();
  await Promise.all([company.inventory.stop(), company.erp.stop()]);
  const waiting = await company.asks('mia', DEACTIVATE);
  const doomed = await company.asks('mia', 'run create_supplier name=A taxId=B');
  expect(waiting.text).toMatch(/Not ready for approval yet[^]*no need to ask again/);
  await company.inventory.start();
  await company.passTime(60_000);
  await company.slack.waitForCard('Approve', { thread: waiting.thread! });
  await company.passTime(25 * 3_600_000);
  await company.note(doomed, /Expired: .*\n.*nobody was asked to approve it/);
});
