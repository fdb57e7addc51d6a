import { describe, test } from '@jest/globals';
import { companyFor, GAPS, LEASES_MS, travel } from './gaps.ts';
import { behindRelay } from './relay.ts';

describe.each([
  ['a commit is lost', 'request'],
  ['a commit is applied and its reply lost', 'reply'],
] as const)('one write results when %s', (_, side) => {
  test.each(GAPS)('at $name', async ({ journey, at }) => {
    const company = await companyFor(journey);
    const { relay } = await behindRelay(company, () => company.start());
    const upset = relay.hold(side, ...at).then((held) => {
      held.cut();
      return company.passTime(LEASES_MS);
    });
    await travel(company, journey, upset);
  });
});
