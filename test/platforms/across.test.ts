import { expect, test } from '@jest/globals';
import { DEACTIVATE } from '../support/company.ts';
import { openCompanyWithTeams, type TeamsCompany } from '../support/teams/company.ts';
import { entraId, teamsChannel } from '../support/teams/fake-teams.ts';

const APPROVALS = { slack: { channel: 'C0APPROVALS' }, teams: { channel: teamsChannel('approvals') } };

/** Mia could approve, were it not her request. */
function needing(count: number) {
  return (config: any) => {
    config.people.mia.groups.push('sre');
    config.policy.find(({ name }: any) => name === 'sre-signs').approval = {
      from: ['sre'],
      count,
      in: 'approvals',
    };
  };
}

function ballots({ slack, teams }: TeamsCompany) {
  return Promise.all([
    slack.waitForCard('Approve', APPROVALS.slack),
    teams.waitForCard('Approve', APPROVALS.teams),
  ]);
}

test('asked in Teams, approved by one person in Slack and another in Teams, it runs once and every copy says so', async () => {
  const company = await openCompanyWithTeams({ config: needing(2) });
  const { inTeams, inventory } = company;
  const asked = await inTeams.asks('mia', DEACTIVATE);
  const [inSlack, ballot] = await ballots(company);

  expect(await company.isTold('mia', 'Approve', inSlack)).toMatch(/your own request/);
  await company.presses('noah', 'Approve', inSlack);
  await inTeams.shows(ballot, 'Noah');
  expect(await inTeams.isTold('noah', 'Approve', ballot)).toMatch(/already/);
  await company.settles();
  expect(await company.states()).toEqual(['AWAITING_APPROVAL']);

  await inTeams.presses('lena', 'Approve', ballot);
  await Promise.all([
    company.shows(inSlack, 'Completed'),
    inTeams.shows(ballot, 'Completed'),
    inTeams.shows(asked, 'Completed'),
  ]);
  expect((await inTeams.note(asked, 'Completed')).notified).toEqual([entraId('mia')]);
  await company.settles();

  expect(inventory.received).toHaveLength(1);
  for (const copy of [inSlack, ballot, asked]) {
    expect(copy.text).toMatch(/Noah[^]*Lena/);
    expect(copy.buttons).toEqual([]);
  }
  const votes = (await company.events()).filter(({ type }) => type === 'approval');
  expect(votes.map(({ details }) => [details.person, details.platform])).toEqual([
    ['noah', 'slack'],
    ['lena', 'teams'],
  ]);
});

test('asked in Slack, the requester cannot approve from Teams', async () => {
  const company = await openCompanyWithTeams({ config: needing(1) });
  await company.asks('mia', DEACTIVATE);
  const [, ballot] = await ballots(company);

  expect(await company.inTeams.isTold('mia', 'Approve', ballot)).toMatch(/your own request/);
  await company.settles();
  expect(await company.states()).toEqual(['AWAITING_APPROVAL']);
});
