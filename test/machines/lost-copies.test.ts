import { expect, test } from '@jest/globals';
import { type Company, openCompany, REMIND } from '../support/company.ts';
import { openCompanyWithTeams } from '../support/teams/company.ts';
import { until } from '../support/until.ts';

/** A card whose posting landed and seemed to fail, and the copy that was posted for it. */
async function twoCopies(company: Company) {
  company.slack.failNext('chat.postMessage', 'drop-reply');
  const lost = await company.asks('mia', REMIND);
  const known = await company.slack.waitForMessage((message) => message !== lost, { thread: lost.thread });
  return { lost, known };
}

test('a copy whose posting seemed to fail shows the outcome of its own button', async () => {
  const company = await openCompany();
  const { lost, known } = await twoCopies(company);
  await company.presses('lena', 'Approve', lost);

  await company.shows(lost, 'Completed');
  await company.shows(known, 'Completed');
  expect(company.mailer.received).toHaveLength(1);
});

test('a press that comes too late still brings that copy up to date', async () => {
  const company = await openCompany();
  const { lost, known } = await twoCopies(company);
  await company.presses('lena', 'Approve', known);
  await company.shows(known, 'Completed');
  await company.presses('lena', 'Approve', lost);

  await company.shows(lost, 'Completed');
  expect(lost.buttons).toEqual([]);
  expect(company.mailer.received).toHaveLength(1);
});

test('a copy that is pressed before the next try is not posted again', async () => {
  const company = await openCompany();
  company.slack.failNext('chat.postMessage', 'drop-reply');
  company.slack.failNext('chat.postMessage', { retryAfter: 600 });
  const card = await company.approved(REMIND);
  await company.reaches(card, 'COMPLETED');
  company.slack.heal();
  await company.passTime(620_000);

  await company.shows(card, 'Completed');
  expect(
    company.slack.messages.filter(({ text }) => text.includes('INV-7') && text.includes('Lena')),
  ).toEqual([card]);
});

test('a message in another place is not made a copy by naming the operation', async () => {
  const company = await openCompany();
  const card = await company.asks('mia', REMIND);
  await company.presses('ben', 'Approve', { ...card, channel: 'C0OTHER', ts: '1.000001' });
  await company.settles();
  expect(await company.sql('select ref from countersign.messages')).toEqual([{ ref: card.ts }]);
});

test('in Teams, a press while the second copy is on its way leaves neither behind', async () => {
  const company = await openCompanyWithTeams({ slack: false });
  const { teams, inTeams } = company;
  let release: (() => void) | undefined;
  teams.failNext('post', 'lose-reply');
  teams.failNext('post', () => new Promise<void>((resolve) => (release = resolve)));
  const lost = await inTeams.asks('mia', REMIND);
  await until('the second copy is on its way', () => Boolean(release));
  await inTeams.presses('lena', 'Approve', lost);
  await inTeams.note(lost, 'Completed');
  release!();

  const second = await teams.waitForMessage(
    (message) => message !== lost && message.history.length > 0,
    lost,
  );
  await inTeams.shows(second, 'Completed');
  await inTeams.shows(lost, 'Completed');
});
