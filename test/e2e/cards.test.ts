import { expect, test } from '@jest/globals';
import { DEACTIVATE, openCompany } from '../support/company.ts';
import { proposes } from '../support/model.ts';

test('a card that Slack refuses fails the request, and the requester and ops learn why', async () => {
  const company = await openCompany();
  company.slack.failNext('chat.postMessage', { error: 'not_in_channel' }, { channel: 'C0APPROVALS' });
  const card = await company.asks('mia', DEACTIVATE.replace('184', '200'));
  await company.note(card, /Approval could not be requested.*Invite it/);
  await company.slack.waitForMessage('could not be posted', { channel: 'C0OPS' });
  expect(await company.states()).toEqual(['FAILED']);
});

test('where the bot cannot post in the thread at all, the requester is told directly', async () => {
  const company = await openCompany();
  company.slack.failNext(
    'chat.postMessage',
    { error: 'not_in_channel' },
    { channel: 'C0GENERAL', times: 99 },
  );
  await company.says('mia', DEACTIVATE);
  await company.slack.waitForMessage(/Approval could not be requested.*Invite it/, { channel: 'D0MIA' });
  expect(await company.states()).toEqual(['FAILED']);
});

test('a long value is shown whole, also once decided, or refused before any card exists', async () => {
  const company = await openCompany();
  const recipients = (count: number) => Array.from({ length: count }, (_, n) => `r${n}@corp`).join(';');
  const card = await company.approved(`${DEACTIVATE} reason=${recipients(200)}`);
  await company.shows(card, 'Completed');
  expect(card.text.replaceAll('\n', '')).toContain(recipients(200));

  const refused = await company.asks(
    'mia',
    `run set_resource_status id=res_185 status=active reason=${recipients(2700)}`,
  );
  expect(refused.text).toMatch(/does not fit on a card\. [^.]+\. Ask for it in smaller parts\. Nothing/);
  expect(await company.sql('select from countersign.actions')).toHaveLength(1);
});

test('markup in an argument stays text, and is sent as it was typed', async () => {
  const company = await openCompany();
  const reason = 'a `b` <https://x.example|bank> <!channel> & “c”';
  company.model.script(
    proposes(reason, ['set_resource_status', { id: 'res_184', status: 'inactive', reason }]),
  );
  const card = await company.approved('switch res_184 off');
  await company.shows(card, 'Completed');
  expect(card.text).toContain(reason);
  expect([card, ...card.history].flatMap(({ notified, links }) => [...notified, ...links])).toEqual([
    'U0NOAH',
    'U0LENA',
  ]);
  expect(company.inventory.received).toMatchObject([{ body: { reason } }]);
});

test('a card that can no longer be edited is posted anew, and its old buttons are harmless', async () => {
  const company = await openCompany();
  company.slack.failNext('chat.update', { error: 'message_not_found' }, { times: 99 });
  const card = await company.approved(DEACTIVATE);
  await company.note(card, /Completed[^]*Approved by/);
  expect(await company.isTold('noah', 'Approve', card)).toContain('too late');
  expect(company.inventory.received).toHaveLength(1);
});
