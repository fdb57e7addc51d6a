import { expect, test } from '@jest/globals';
import { afterTest, DEACTIVATE, idOf, openCompany, REMIND } from '../support/company.ts';
import { describeWithProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';

/** Alike in all but the tenant's name: database, key, queue, people, channels, and the names of tools and targets. */
async function twoTenants(REDIS_URL?: string) {
  const ours = await openCompany({ env: { REDIS_URL } });
  const theirs = await openCompany({
    env: { REDIS_URL, DATABASE_URL: ours.env.DATABASE_URL },
    config: (config) => (config.tenant = 'others'),
  });
  return { ours, theirs };
}

describeWithProgram('redis-server', 'on one Redis', () => {
  test('one message in one thread about one record is a separate operation for each tenant', async () => {
    const redis = await startRedis();
    afterTest(() => redis.stop());
    const { ours, theirs } = await twoTenants(redis.url);
    const same = { ts: '1700000000.000100' };
    const [ourCard, theirCard] = await Promise.all([
      ours.asks('mia', DEACTIVATE, same),
      theirs.asks('mia', DEACTIVATE, same),
    ]);

    await ours.presses('noah', 'Approve', ourCard);
    await ours.shows(ourCard, 'Completed');
    expect(await ours.stateOf(theirCard)).toBe('AWAITING_APPROVAL');
    expect(theirs.inventory.received).toEqual([]);
    await theirs.presses('noah', 'Approve', theirCard);
    await theirs.shows(theirCard, 'Completed');

    expect([ours, theirs].map(({ inventory }) => inventory.received.length)).toEqual([1, 1]);
    expect(ours.slack.messages.map(idOf)).not.toContain(idOf(theirCard));
    expect(theirs.slack.messages.map(idOf)).not.toContain(idOf(ourCard));
  });
});

test("in chat, another tenant's operation can be neither seen nor decided", async () => {
  const { ours, theirs } = await twoTenants();
  const card = await ours.asks('mia', REMIND);
  const events = await ours.events();
  const told = [await theirs.isTold('lena', 'Approve', card), await theirs.isTold('lena', 'Reject', card)];
  expect(await ours.events()).toEqual(events);
  for (const text of [`status ${idOf(card)}`, `cancel ${idOf(card)}`, 'status'])
    told.push((await theirs.asks('mia', text, { thread: card.thread })).text);
  told.push((await theirs.asks('lena', 'pending')).text);

  expect(told.join()).not.toContain('INV-7');
  expect(await ours.stateOf(card)).toBe('AWAITING_APPROVAL');
  expect([...ours.mailer.received, ...theirs.mailer.received]).toEqual([]);
});

test("on the command line, another tenant's work can be neither seen, settled nor stopped", async () => {
  const { ours, theirs } = await twoTenants();
  ours.mailer.dropNextReply();
  const card = await ours.approved(REMIND);
  await ours.reaches(card, 'RECONCILIATION_REQUIRED');
  const id = idOf(card);

  expect((await ours.cli('operations', 'list', '--json')).stdout).toContain(id);
  expect(JSON.parse((await theirs.cli('operations', 'list', '--json')).stdout)).toEqual([]);
  expect((await theirs.cli('audit', 'export', '--with-text')).stdout).not.toMatch(new RegExp(`${id}|INV-7`));
  for (const args of [
    ['show', id],
    ['resolve', id, 'applied', '--as', 'omar', '--note', 'Seen.'],
  ]) {
    const refused = { code: 1, stdout: '', stderr: expect.stringMatching(/no (such )?operation/i) };
    expect(await theirs.cli('operations', ...args)).toMatchObject(refused);
  }
  expect(await theirs.cli('stop', 'all', '--as', 'omar')).toMatchObject({ code: 0 });

  expect(await ours.stateOf(card)).toBe('RECONCILIATION_REQUIRED');
  await ours.shows(await ours.approved(DEACTIVATE), 'Completed');
});
