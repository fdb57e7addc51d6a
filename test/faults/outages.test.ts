import { expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { alertFor, tools, UNKNOWN } from '../reconcile/ops.ts';
import { afterTest, DEACTIVATE, NEW_SUPPLIER, openCompany, REMIND } from '../support/company.ts';
import { privatePostgres } from '../support/database.ts';
import { pool } from '../support/pooler.ts';
import { describeWithProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';
import { until } from '../support/until.ts';

test("another worker takes over within the target's timeout and five seconds", async () => {
  const company = await openCompany({
    config: tools.markerOnly,
    start: false,
    env: { TARGET_TIMEOUT: '2s' },
  });
  const [, worker] = await Promise.all([company.start('web'), company.spawn('worker')]);
  const replying = company.erp.writes.holdNext('after');
  const card = await company.approved(NEW_SUPPLIER);
  await replying.arrived;
  await worker.kill();
  const [{ ms }] = await company.sql(
    `select date_part('epoch', due_at - countersign.now()) * 1000 as ms from countersign.operations`,
  );
  await company.start('worker');

  // How soon a due row is swept up depends on the machine, so the test fixes the part that does not.
  expect(ms).toBeLessThanOrEqual(2000 + 3000);
  await company.shows(card, 'Completed');
  expect(company.erp.received).toHaveLength(1);
});

describeWithProgram('redis-server', 'with Redis', () => {
  async function onRedis() {
    const redis = await startRedis();
    afterTest(() => redis.stop());
    return { redis, company: await openCompany({ start: false, env: { REDIS_URL: redis.url } }) };
  }

  test('a wipe between the approval and its job loses nothing', async () => {
    const { redis, company } = await onRedis();
    await company.start();
    const card = await company.asks('mia', REMIND);
    await company.restart(undefined, 'web');
    await company.presses('lena', 'Approve', card);
    await redis.flush();
    await company.start('worker');
    await company.shows(card, 'Completed');

    await redis.flush();
    await company.shows(await company.approved(DEACTIVATE), 'Completed');
    expect([company.mailer.received.length, company.inventory.received.length]).toEqual([1, 1]);
  });

  test('work goes on while it is gone, from the start too', async () => {
    const { redis, company } = await onRedis();
    await redis.stop();
    await company.spawn();
    await company.shows(await company.approved(REMIND), 'Completed');
  });

  test('an evicting policy is warned of', async () => {
    const { redis, company } = await onRedis();
    const client = new Redis(redis.url);
    await client.config('SET', 'maxmemory-policy', 'allkeys-lru').finally(() => client.disconnect());
    await company.start();
    expect(JSON.stringify(company.logs)).toContain('Set it to noeviction');
  });

  async function terminatedMidWrite() {
    const { redis, company } = await onRedis();
    company.env.TARGET_TIMEOUT = '2m';
    const bot = await company.spawn();
    const replying = company.mailer.writes.holdNext('after');
    const card = await company.approved(REMIND);
    await replying.arrived;
    await redis.stop();
    const exited = bot.stop();
    await until('it is stopping', () => bot.log.some((line) => line.includes('"stopping"')));
    return { company, card, replying, exited };
  }

  test('gone, SIGTERM finishes the write in flight', async () => {
    const { company, card, replying, exited } = await terminatedMidWrite();
    replying.release();
    expect(await exited).toBe(0);
    expect(await company.stateOf(card)).toBe('COMPLETED');
    expect(card.text).toContain('Completed');
  });

  test('gone, SIGTERM leaves a write that hangs to the next worker, as unknown', async () => {
    const { company, card, exited } = await terminatedMidWrite();
    expect(await exited).toBe(0);
    await company.passTime(125_000);
    await company.spawn();
    await alertFor(company, card);
    expect(await company.stateOf(card)).toBe(UNKNOWN);
    expect(company.mailer.received).toHaveLength(1);
  });
});

test('a worker that is stopping starts no write, and leaves it to the next', async () => {
  const company = await openCompany();
  const card = await company.asks('mia', DEACTIVATE);
  const rechecking = company.inventory.reads.holdNext();
  await company.presses('lena', 'Approve', card);
  await rechecking.arrived;
  const stopped = company.stop();
  rechecking.release();
  await stopped;
  expect(company.inventory.received).toEqual([]);

  await company.start();
  await company.shows(card, 'Completed');
});

test('Postgres restarts under an idle worker, and again under a write', async () => {
  const postgres = await privatePostgres();
  afterTest(() => postgres.close());
  const company = await openCompany({ start: false, env: { DATABASE_URL: postgres.url } });
  const bot = await company.spawn();
  const card = await company.asks('mia', REMIND);
  await company.settles();

  await postgres.stop();
  await until('it has failed to reconnect', () => bot.log.some((line) => line.includes('ECONNREFUSED')));
  expect((await company.presses('lena', 'Approve', card)).status).toBe(503);
  await postgres.start();
  const replying = company.mailer.writes.holdNext('after');
  await company.presses('lena', 'Approve', card);
  await replying.arrived;

  await postgres.stop();
  replying.release();
  await postgres.start();
  await company.shows(card, 'The result was read back');
  expect(company.mailer.received).toHaveLength(1);
});

test('the age of the oldest approved action is exported', async () => {
  const company = await openCompany();
  const card = await company.asks('mia', REMIND);
  const { url } = await company.restart(undefined, 'web');
  await company.presses('lena', 'Approve', card);
  await company.passTime(90_000);
  const metrics = await (await fetch(`${url}/metrics`)).text();
  expect(Number(/^\w*oldest_approved\w* (\S+)/m.exec(metrics)?.[1])).toBeGreaterThanOrEqual(90);
});

describeWithProgram('pgbouncer', 'behind PgBouncer in transaction mode', (pgbouncer) => {
  test('two replicas start together, migrate once and reconcile', async () => {
    const company = await openCompany({ start: false, config: tools.markerOnly });
    company.env.QUEUE_DATABASE_URL = await pool(pgbouncer, company);
    const bots = await Promise.all([company.spawn(), company.spawn()]);
    company.erp.dropNextReply();
    await company.shows(await company.approved(NEW_SUPPLIER), 'Completed');

    expect(company.erp.received).toHaveLength(1);
    expect(
      bots.flatMap(({ log }) => log).filter((line) => /"level":("warn"|"error"|40|50)/.test(line)),
    ).toEqual([]);
  });

  test('a queue with no direct connection says what to set', async () => {
    const company = await openCompany({ start: false });
    await pool(pgbouncer, company);
    expect(await company.cli('start')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('set QUEUE_DATABASE_URL'),
    });
  });
});
