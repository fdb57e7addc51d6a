import { expect, test } from '@jest/globals';
import { Redis } from 'ioredis';
import { privatePostgres, query, scratchDatabase } from '../support/database.ts';
import { describeWithProgram } from '../support/program.ts';
import { startRedis } from '../support/redis.ts';

const TABLES = "SELECT tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')";

test('scratch databases are migrated and do not see each other', async () => {
  const [one, other, empty] = await Promise.all([
    scratchDatabase(),
    scratchDatabase(),
    scratchDatabase({ empty: true }),
  ]);
  await query(one.url, 'CREATE TABLE mine ()');

  expect(await query(other.url, TABLES)).not.toEqual([]);
  expect(await query(other.url, TABLES)).not.toContainEqual({ tablename: 'mine' });
  expect(await query(empty.url, TABLES)).toEqual([]);

  await Promise.all([one.drop(), other.drop(), empty.drop()]);
  await expect(query(one.url, 'SELECT')).rejects.toThrow('does not exist');
});

test('a private Postgres goes away and comes back with its data', async () => {
  const postgres = await privatePostgres();
  try {
    await query(postgres.url, 'CREATE TABLE kept ()');
    await postgres.stop();
    await expect(query(postgres.url, 'SELECT')).rejects.toThrow('ECONNREFUSED');
    await postgres.start();
    expect(await query(postgres.url, TABLES)).toEqual([{ tablename: 'kept' }]);
  } finally {
    await postgres.close();
  }
});

describeWithProgram('redis-server', 'a private Redis', () => {
  test('forgets everything when flushed or restarted', async () => {
    const server = await startRedis();
    const redis = new Redis(server.url).on('error', () => {});
    try {
      await redis.incr('count');
      await server.flush();
      expect(await redis.incr('count')).toBe(1);
      await server.stop();
      await server.start();
      expect(await redis.incr('count')).toBe(1);
    } finally {
      redis.disconnect();
      await server.stop();
    }
  });
});
