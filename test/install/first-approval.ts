import { expect } from '@jest/globals';
import { account, type Company } from '../support/company.ts';

/** What `init` says to set, and the way to the company's Slack and database. */
export function starterVariables({ slack, env }: Company) {
  return {
    DATABASE_URL: env.DATABASE_URL,
    COUNTERSIGN_KEY: env.COUNTERSIGN_KEY,
    SLACK_API_URL: slack.apiUrl,
    SLACK_BOT_TOKEN: slack.botToken,
    SLACK_APP_TOKEN: slack.appToken,
    SLACK_CHANNEL: 'C0OPS',
    SLACK_REQUESTER: account('mia'),
    SLACK_APPROVER: account('noah'),
  };
}

/** The last step of docs/install.md, against a bot that runs the config from `init`. */
export async function firstApproval(company: Company) {
  const card = await company.asks('mia', 'run announce text="Hello, everyone"');
  expect(company.slack.messagesIn('C0OPS')).toEqual([]);
  await company.presses('noah', 'Approve', card);
  await company.shows(card, 'Completed');
  expect(company.slack.messagesIn('C0OPS').map(({ fallback }) => fallback)).toEqual(['Hello, everyone']);
}
