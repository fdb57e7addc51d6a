import { setTimeout as sleep } from 'node:timers/promises';
import { enter } from '../contender.ts';
import { IN_FLIGHT, round } from '../load.ts';
import type { Postgres } from '../postgres.ts';
import type { Scenario } from '../scenario.ts';
import { rounded, sum } from '../statistics.ts';

const WARM_UP = 1000;
const OPERATIONS = 3000;
/** Leaves time for the last cards to be settled. */
const SETTLING_MS = 1000;

/** Each table's size with its indexes, and the position of the write-ahead log, in kB. */
async function sizes(postgres: Postgres): Promise<{ tables: Map<string, number>; log: number }> {
  await sleep(SETTLING_MS);
  const [{ log }] = await postgres.sql(`select (pg_current_wal_insert_lsn() - '0/0')::float8 / 1000 as log`);
  const tables = await postgres.sql(
    `select relname, pg_total_relation_size(relid)::float8 / 1000 as size from pg_stat_user_tables`,
  );
  return { tables: new Map(tables.map(({ relname, size }) => [relname, size])), log };
}

export const written: Scenario = {
  method: ({ sized }) =>
    `on Redis; ${IN_FLIGHT} in flight; what ${sized(OPERATIONS)} operations add after ${sized(WARM_UP)}; nothing is vacuumed by hand`,
  async measure({ sized }) {
    const contender = await enter('redis');
    await round(contender, sized(WARM_UP));
    const before = await sizes(contender.postgres);
    const count = sized(OPERATIONS);
    await round(contender, count);
    const after = await sizes(contender.postgres);
    const grown = [...after.tables]
      .map(([name, size]) => ({ name, size: (size - before.tables.get(name)!) / count }))
      .filter(({ size }) => size !== 0)
      .sort((a, b) => b.size - a.size);
    return [
      {
        measure: 'stored per finished operation, with indexes',
        value: sum(grown.map(({ size }) => size)),
        unit: 'kB',
        goal: { atMost: 6 },
        detail: grown.map(({ name, size }) => `${name} ${rounded(size)}`).join(', '),
      },
      {
        measure: 'write-ahead log per operation',
        value: (after.log - before.log) / count,
        unit: 'kB',
        goal: { atMost: 12 },
      },
    ];
  },
};
