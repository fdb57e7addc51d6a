import { enter } from '../contender.ts';
import { race, raceMethod, round, shares, total } from '../load.ts';
import type { Scenario } from '../scenario.ts';
import { multiply } from '../seed.ts';

const OPERATIONS = 1_000_000;
const ORIGINALS = 100;

export const stored: Scenario = {
  method: (run) => `on Redis; ${run.sized(ORIGINALS)} real operations, copied; ${raceMethod(run)}`,
  async measure(run) {
    const seeded = await enter('redis');
    await round(seeded, run.sized(ORIGINALS));
    await seeded.stop();
    const count = await multiply(seeded.postgres, run.sized(OPERATIONS));
    const [{ size }] = await seeded.postgres.sql(
      'select pg_size_pretty(pg_database_size(current_database())) as size',
    );
    await seeded.start();

    const { full, empty } = await race(run, { full: seeded, empty: await enter('redis') });
    return [
      {
        measure: `operations a second, ${count} stored`,
        value: full.perSecond / empty.perSecond,
        unit: '× empty',
        goal: { atLeast: 0.9 },
        detail: `${full.rates} on ${size}; empty ${empty.rates}`,
      },
      {
        measure: `CPU per operation, ${count} stored`,
        value: total(full.cpu) / total(empty.cpu),
        unit: '× empty',
        detail: `${shares(full.cpu)} ms; empty: ${shares(empty.cpu)} ms`,
      },
    ];
  },
};
