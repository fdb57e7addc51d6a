import { expect, test } from '@jest/globals';
import { DEACTIVATE, idOf, openCompany, REMIND } from '../support/company.ts';

test('events say which tool, rule, vote, call, error and retry decision led where', async () => {
  const company = await openCompany();
  company.inventory.writes.next({ kind: 'answer', status: 412, body: {} });
  const card = await company.asks('mia', DEACTIVATE);
  await company.presses('lena', 'Approve', card);
  await company.reaches(card, 'FAILED');
  await company.shows(await company.approved(DEACTIVATE), 'Completed');
  company.mailer.writes.next({ kind: 'answer', status: 500, body: {} });
  await company.reaches(await company.approved(REMIND), 'RECONCILIATION_REQUIRED');
  company.inventory.records.edit('res_184', { owner: 'legal', status: 'active' });
  const denied = await company.asks('mia', DEACTIVATE);

  const events = await company.events();
  const [toolVersion, ms] = [expect.any(String), expect.any(Number)];
  for (const [type, details] of [
    ['policy', { allowed: true, rules: expect.arrayContaining(['sre-signs']) }],
    ['approval', { person: 'lena', approval: 'complete' }],
    [
      'reply',
      { tool: 'set_resource_status', toolVersion, target: 'inventory', outcome: 'conflict', status: 412, ms },
    ],
    ['transition', { move: 'requeue', error: 'http_412', retry: 'later' }],
    ['transition', { move: 'doubt', error: 'http_500', retry: 'look_first' }],
    ['read_back', { result: 'seen', ms }],
  ] as const)
    expect(events).toContainEqual(
      expect.objectContaining({ type, details: expect.objectContaining(details) }),
    );
  expect(events.filter(({ operation }) => operation === idOf(denied))).toMatchObject([
    { details: { toolVersion } },
    { details: { allowed: false, rule: 'legal-hold' } },
  ]);
  expect(events.filter(({ request }) => !request)).toEqual([]);
});
