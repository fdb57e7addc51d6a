import { expect, test } from '@jest/globals';
import { afterTest, type Company, openCompany } from '../support/company.ts';
import { pool } from '../support/pooler.ts';
import { describeWithProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';
import type { SlackMessage } from '../support/slack/fake-slack.ts';
import { until } from '../support/until.ts';

type Process = Awaited<ReturnType<Company['spawn']>>;

async function companyOnRedis() {
  const redis = await startRedis();
  afterTest(() => redis.stop());
  return openCompany({ start: false, env: { REDIS_URL: redis.url } });
}

/** Staff behind a load balancer. Their tool has no means of reconciling, so a write cut short would stay unknown. */
function staffOf(company: Company, webs: Process[]) {
  const { slack } = company;
  const cards: SlackMessage[] = [];
  let [turn, invoices] = [0, 0];
  const next = () => ({ to: webs[turn++ % webs.length]!.url });
  return {
    cards,
    async ask() {
      const said = await company.says(
        'mia',
        `run send_reminder to=kim@corp.example invoice=INV-${++invoices}`,
        next(),
      );
      if (said.status !== 200)
        await until('a retry is acknowledged', async () => (await said.retry(next())).status === 200);
      const card = await slack.waitForCard('Approve', said);
      cards.push(card);
      return card;
    },
    /** Twice at once, so that two processes race. */
    async approve(card: SlackMessage) {
      await until('a press is acknowledged', async () => {
        const acks = await Promise.all([1, 2].map(() => slack.click('U0LENA', card, 'Approve', next())));
        return acks.some(({ status }) => status === 200);
      });
      await company.shows(card, 'Completed');
    },
  };
}

async function expectEachOnce(company: Company, cards: SlackMessage[], processes: Process[]) {
  const invoices = company.mailer.received.map(({ body }: any) => body.invoice);
  expect([invoices.length, new Set(invoices).size]).toEqual([cards.length, cards.length]);
  expect(await company.states()).toEqual(cards.map(() => 'COMPLETED'));
  expect(processes.flatMap(({ log }) => log).filter((line) => /"level":("error"|50)/.test(line))).toEqual([]);
  expect(await company.cli('audit', 'verify')).toMatchObject({ code: 0 });
}

describeWithProgram('redis-server', 'several processes on one Postgres and Redis', () => {
  test('a rolling restart under load loses nothing, repeats nothing and keeps open cards valid', async () => {
    const company = await companyOnRedis();
    const first = await Promise.all(
      (['web', 'web', 'worker', 'worker'] as const).map((role) => company.spawn(role)),
    );
    const webs = first.slice(0, 2);
    const staff = staffOf(company, webs);
    const pending = await Promise.all([1, 2, 3].map(() => staff.ask()));

    const load = { on: true };
    const working = Promise.all(
      [1, 2, 3].map(async () => {
        while (load.on) await staff.approve(await staff.ask());
      }),
    );
    const all = [...first];
    const rolling = async () => {
      for (const [at, old] of first.entries()) {
        const fresh = await company.spawn(at < 2 ? 'web' : 'worker');
        all.push(fresh);
        if (at < 2) webs[at] = fresh;
        expect(await old.stop()).toBe(0);
        const asked = staff.cards.length;
        await until('work goes on', () => staff.cards.length > asked + 3);
      }
    };
    await Promise.all([working, rolling().finally(() => (load.on = false))]);
    await Promise.all(pending.map((card) => staff.approve(card)));

    await expectEachOnce(company, staff.cards, all);
  }, 180_000);

  describeWithProgram('pgbouncer', 'behind PgBouncer in transaction mode', (pgbouncer) => {
    test('they migrate and work through two server connections, with no direct one', async () => {
      const company = await companyOnRedis();
      await pool(pgbouncer, company);
      const all = await Promise.all(
        (['web', 'worker', 'worker'] as const).map((role) => company.spawn(role)),
      );
      const staff = staffOf(company, all.slice(0, 1));
      await Promise.all(Array.from({ length: 12 }, async () => staff.approve(await staff.ask())));

      await expectEachOnce(company, staff.cards, all);
    }, 120_000);
  });
});
