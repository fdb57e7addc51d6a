import { setTimeout as sleep } from 'node:timers/promises';
import { enter } from '../contender.ts';
import { IN_FLIGHT, round } from '../load.ts';
import type { Postgres } from '../postgres.ts';
import type { Figure, Scenario } from '../scenario.ts';
import { rounded, sum } from '../statistics.ts';

const WARM_UP = 300;
const OPERATIONS = 1000;
/** Leaves time for the last cards to be settled. */
const SETTLING_MS = 1000;

/** In kB, by table. */
type Sizes = ReadonlyMap<string, number>;

async function tableSizes(postgres: Postgres): Promise<Sizes> {
  const tables = await postgres.sql(
    `select relname, pg_total_relation_size(relid)::float8 / 1000 as size from pg_stat_user_tables`,
  );
  return new Map(tables.map(({ relname, size }) => [relname, size]));
}

/** In kB. */
async function logPosition(postgres: Postgres): Promise<number> {
  const [{ log }] = await postgres.sql(`select (pg_current_wal_insert_lsn() - '0/0')::float8 / 1000 as log`);
  return log;
}

function growth(measure: string, before: Sizes, after: Sizes, operations: number): Figure {
  const grown = [...after]
    .map(([name, size]) => ({ name, size: (size - before.get(name)!) / operations }))
    .filter(({ size }) => size !== 0)
    .sort((a, b) => b.size - a.size);
  return {
    measure,
    value: sum(grown.map(({ size }) => size)),
    unit: 'kB',
    goal: { atMost: 6 },
    detail: grown.map(({ name, size }) => `${name} ${rounded(size)}`).join(', '),
  };
}

export const written: Scenario = {
  method: ({ sized }) =>
    `on Redis; ${IN_FLIGHT} in flight; what ${sized(OPERATIONS)} operations add after ${sized(WARM_UP)}, with indexes; then what all of them take after VACUUM FULL`,
  async measure({ sized }) {
    const contender = await enter('redis');
    const { postgres } = contender;
    const empty = await tableSizes(postgres);
    const after = async (operations: number) => {
      await round(contender, operations);
      await sleep(SETTLING_MS);
      return { tables: await tableSizes(postgres), log: await logPosition(postgres) };
    };
    const count = sized(OPERATIONS);
    const [warm, last] = [await after(sized(WARM_UP)), await after(count)];
    await contender.stop();
    await postgres.sql('vacuum full');
    return [
      growth('stored per operation, as the files grow', warm.tables, last.tables, count),
      growth('the same after VACUUM FULL', empty, await tableSizes(postgres), sized(WARM_UP) + count),
      {
        measure: 'write-ahead log per operation',
        value: (last.log - warm.log) / count,
        unit: 'kB',
        goal: { atMost: 12 },
      },
    ];
  },
};
