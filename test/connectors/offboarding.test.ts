import { expect, test } from '@jest/globals';
import { MINUTE } from '../../src/core/value/duration.ts';
import { openShipped } from '../adapters/shipped.ts';
import { settles } from '../reconcile/ops.ts';
import { until } from '../support/until.ts';
import { FakeGitHub } from './fakes/github.ts';
import { FakeGoogle } from './fakes/google.ts';
import { FakeOkta, GROUPS } from './fakes/okta.ts';

/** Five workers are started one after another. */
const PATIENCE_MS = 300_000;
/** Longer than a dead worker's lease, and than the time in which its write could still arrive. */
const LEASE_OUTLASTED_MS = 11 * MINUTE;
const OFFBOARD = 'run offboard who=mia@acme.example';

/** examples/offboarding.yml with every address on loopback, and only its web process running. */
async function openOffboarding() {
  const [okta, github, google] = [
    await new FakeOkta().start(),
    await new FakeGitHub().start(),
    await new FakeGoogle().start(),
  ];
  const account = google.addUser('mia@acme.example', 'Mia Sommer');
  await github.joinTeam('mia-s');
  const company = await openShipped('offboarding.yml', {}, ({ targets }) => {
    for (const [name, { settings }] of Object.entries({ okta, github, google }))
      Object.assign(targets[name], settings);
  });
  const expectOffboarded = async (plan) => {
    await company.shows(plan, 'Every step is done');
    expect(await okta.statusOf()).toBe('SUSPENDED');
    expect(await okta.groupsOf()).not.toContain(GROUPS.wiki);
    expect(account.suspended).toBe(true);
    expect(await github.get('/orgs/acme/memberships/mia-s')).toBeUndefined();
    expect(await github.teamRoleOf('mia-s')).toBeUndefined();
    expect([okta, google, github].map(({ writes }) => writes.length)).toEqual([2, 1, 1]);
  };
  return { company, okta, github, google, expectOffboarded };
}

test('one approval offboards a person from Okta, Google and GitHub', async () => {
  const { company, expectOffboarded } = await openOffboarding();
  const plan = await company.asks('noah', OFFBOARD);
  await company.presses('lena', 'Approve', plan);
  await expectOffboarded(plan);
  await company.shows(await company.asks('noah', OFFBOARD), 'already so');
});

test(
  'a worker that is killed after each write has taken effect leaves each made once, on the one approval',
  async () => {
    const { company, okta, github, google, expectOffboarded } = await openOffboarding();
    await company.restart(undefined, 'web');
    let plan;
    for (const vendor of [okta, google, okta, github]) {
      const before = vendor.effects;
      vendor.nextWrite = 'hold the reply';
      const worker = await company.spawn('worker');
      if (!plan) await company.presses('lena', 'Approve', (plan = await company.asks('noah', OFFBOARD)));
      await until('the write has taken effect', () => vendor.effects > before);
      await worker.kill();
      await company.passTime(LEASE_OUTLASTED_MS);
    }
    await company.spawn('worker');
    await expectOffboarded(plan);
  },
  PATIENCE_MS,
);

// These vendors take no key, so nothing can prove that a write which was not seen will never arrive.
test(
  'a worker that is killed before each write takes effect leaves it to ops, and the plan goes on once that step is approved anew',
  async () => {
    const { company, okta, github, google, expectOffboarded } = await openOffboarding();
    const withButton = (label: string) => company.slack.waitForCard(label);
    await company.restart(undefined, 'web');
    let worker = await company.spawn('worker');
    let plan = await company.asks('noah', OFFBOARD);
    const vendors = [okta, google, okta, github];
    okta.nextWrite = 'hold the request';
    await company.presses('lena', 'Approve', plan);
    for (const [step, vendor] of vendors.entries()) {
      await until('the write has left', () => vendor.nextWrite === undefined);
      await worker.kill();
      await company.passTime(LEASE_OUTLASTED_MS);
      worker = await company.spawn('worker');
      const alert = await withButton('It was not applied');
      await company.settles();
      await company.passTime(MINUTE);
      await company.settles();
      expect(okta.effects + google.effects + github.effects).toBe(step);
      await settles(company, 'omar', 'It was not applied', alert);
      if (step === 0) {
        // A plan that has changed nothing yet ends, and is asked for again.
        await company.shows(plan, 'Nothing was changed');
        plan = await company.asks('noah', OFFBOARD);
      } else await company.presses('noah', 'Try again', await withButton('Try again'));
      if (vendors[step + 1]) vendors[step + 1]!.nextWrite = 'hold the request';
      await company.presses('lena', 'Approve', await withButton('Approve'));
    }
    await expectOffboarded(plan);
  },
  PATIENCE_MS,
);
