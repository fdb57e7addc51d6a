import { expect, test } from '@jest/globals';
import pg from 'pg';
import { afterTest, DEACTIVATE } from '../support/company.ts';
import { openCompanyWithTeams } from '../support/teams/company.ts';
import { teamsChannel } from '../support/teams/fake-teams.ts';
import { until } from '../support/until.ts';

const APPROVALS = teamsChannel('approvals');

async function openCompany() {
  const company = await openCompanyWithTeams({
    config: (config) => {
      config.policy.find(({ name }: any) => name === 'sre-signs').approval = {
        from: ['sre'],
        in: 'approvals',
      };
    },
  });
  const breakSlack = () =>
    company.slack.failNext(
      'chat.postMessage',
      { error: 'not_in_channel' },
      { channel: 'C0APPROVALS', times: Infinity },
    );
  return { ...company, breakSlack };
}

test("with the approvers' channel broken on both platforms at once, the operation fails", async () => {
  const company = await openCompany();
  company.breakSlack();
  company.teams.removeApp(APPROVALS);
  // Neither refusal can be settled until both have been judged, so each finds the other card still under way.
  const gate = new pg.Client(company.env.DATABASE_URL);
  await gate.connect();
  afterTest(() => gate.end());
  await gate.query(`select pg_advisory_lock(7);
    create function wait_at_gate() returns trigger language plpgsql
      as $$ begin perform pg_advisory_xact_lock_shared(7); return new; end $$;
    create trigger gate before insert on countersign.messages for each row
      when (new.body like '%could not be posted%') execute function wait_at_gate()`);

  await company.inTeams.says('mia', DEACTIVATE);
  await until(
    'both are refused',
    () => company.logs.filter(({ msg }) => msg === 'a message was not delivered').length >= 2,
  );
  await gate.query('select pg_advisory_unlock(7)');

  await company.teams.waitForMessage(
    (message) => message.thread && /Invite it there|Add it there/.test(message.text),
  );
  expect(await company.states()).toEqual(['FAILED']);
  await company.slack.waitForMessage('could not be posted', { channel: 'C0OPS' });
});

test('with it broken in Teams alone, ops hears and Slack decides', async () => {
  const company = await openCompany();
  company.teams.removeApp(APPROVALS);
  const asked = await company.inTeams.asks('mia', DEACTIVATE);
  await company.teams.waitForMessage('app is not in that team', { channel: teamsChannel('ops') });

  await company.presses(
    'noah',
    'Approve',
    await company.slack.waitForCard('Approve', { channel: 'C0APPROVALS' }),
  );
  await company.inTeams.shows(asked, 'Completed');
});

test('with it broken in Slack and slow in Teams, the card in Teams is waited for', async () => {
  const company = await openCompany();
  company.breakSlack();
  const opsHeard = () => company.slack.waitForMessage('could not be posted', { channel: 'C0OPS' });
  company.teams.failNext('post', () => opsHeard().then(() => ({ status: 503 })), { channel: APPROVALS });
  const asked = await company.asks('mia', DEACTIVATE);

  await company.inTeams.presses(
    'noah',
    'Approve',
    await company.teams.waitForCard('Approve', { channel: APPROVALS }),
  );
  await company.shows(asked, 'Completed');
});
