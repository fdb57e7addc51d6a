import { DAY } from '../../src/core/value/duration.ts';
import { type Company, type CompanyOptions, openCompany } from '../support/company.ts';
import type { SlackMessage } from '../support/slack/fake-slack.ts';

export const prune = (company: Pick<Company, 'cli'>, ...more: string[]) =>
  company.cli('prune', '--after', '30d', ...more);

export async function caseCount(company: Pick<Company, 'sql'>): Promise<number> {
  return (await company.sql('select from countersign.cases')).length;
}

export async function completes(company: Pick<Company, 'shows' | 'settles'>, card: SlackMessage) {
  await company.shows(card, 'Completed');
  await company.settles();
  return card;
}

export const reminder = (invoice: number) => `run send_reminder to=kim@corp.example invoice=INV-${invoice}`;

/** A company in which these many reminders, each in a case of its own, were sent 31 days ago. */
export async function withOldCases(count: number, options?: CompanyOptions) {
  const company = await openCompany(options);
  const cards = await Promise.all(
    Array.from({ length: count }, async (_, at) => completes(company, await company.approved(reminder(at)))),
  );
  await company.passTime(31 * DAY);
  await company.settles();
  return { company, cards };
}
