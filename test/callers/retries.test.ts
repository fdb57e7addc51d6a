import { expect, test } from '@jest/globals';
import { DAY } from '../../src/core/value/duration.ts';
import { recover } from '../clock/office.ts';
import { openWithCallers, REMINDER } from '../support/callers.ts';
import { account } from '../support/company.ts';

test('a retry without a key learns that the outcome is unknown, though its tool has since been taken away', async () => {
  const company = await openWithCallers();
  const { id } = (await company.deploys.ask(REMINDER)).body;
  company.mailer.dropNextReply();
  await company.presses('lena', 'Approve', await company.cardOf(id));
  await company.slack.waitForCard('It was applied', { channel: 'C0OPS' });

  await company.restart((config) => (config.policy.at(-1).tools = ['get_resource']));
  expect((await company.deploys.ask(REMINDER)).body).toMatchObject({
    id,
    outcome: 'unknown',
    joined: 'equal',
  });
  expect((await company.support.ask(REMINDER)).status).toBe(403);
  expect((await company.deploys.ask(REMINDER, 'a new key')).status).toBe(403);
});

/** A request that was open at a rollback, and is then rejected on the card that says that it may have run. */
async function rejectedInDoubt(key?: string) {
  const company = await openWithCallers();
  const { id } = (await company.deploys.ask(REMINDER, key)).body;
  await company.cardOf(id);
  await recover(company);
  const card = await company.slack.waitForMessage(
    ({ text, buttons }) => text.includes('may have run') && buttons.some(({ label }) => label === 'Reject'),
    { channel: 'C0APPROVALS' },
  );
  await company.presses('lena', 'Reject', card);
  await company.slack.submit(await company.slack.waitForModal(account('lena')), { note: 'It went out.' });
  expect(await company.deploys.ended(id)).toMatchObject({ state: 'REJECTED', outcome: 'unknown' });
  await company.settles();
  return { company, id };
}

test('for a week, a retry without a key joins a request that has ended and may have run', async () => {
  const { company, id } = await rejectedInDoubt();
  expect((await company.deploys.ask(REMINDER)).body).toMatchObject({
    id,
    outcome: 'unknown',
    joined: 'equal',
  });
  await company.passTime(8 * DAY);
  expect((await company.deploys.ask(REMINDER)).body).toMatchObject({ state: 'VALIDATING' });
});

test('an erasure does not turn “unknown” into “refused”', async () => {
  const { company, id } = await rejectedInDoubt('k');
  expect(await company.cli('erase', 'caller:deploys', '--yes')).toMatchObject({ code: 0 });
  expect((await company.deploys.ask(REMINDER, 'k')).body).toMatchObject({
    id,
    input: {},
    outcome: 'unknown',
  });
});
