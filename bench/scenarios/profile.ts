import { type Engine, enter } from '../contender.ts';
import { IN_FLIGHT, round, shares, total, WARM_UP } from '../load.ts';
import type { Scenario } from '../scenario.ts';
import { rounded } from '../statistics.ts';

const OPERATIONS = 2000;
const STATEMENTS_SHOWN = 25;

export function profileOn(engine: Engine): Scenario {
  const name = `${engine}.cpuprofile`;
  return {
    method: ({ sized }) =>
      `${IN_FLIGHT} in flight; ${sized(WARM_UP)} operations to warm up, then ${sized(OPERATIONS)}; a statement's time includes those that it calls; Node's profile is in bench/dist/${name}`,
    async measure({ sized }) {
      const contender = await enter(engine, {
        nodeFlags: ['--cpu-prof', '--cpu-prof-dir=bench/dist', `--cpu-prof-name=${name}`],
        postgres: { shared_preload_libraries: 'pg_stat_statements', 'pg_stat_statements.track': 'all' },
      });
      const { postgres } = contender;
      await postgres.sql('create extension pg_stat_statements');
      await round(contender, sized(WARM_UP));
      await postgres.sql('select pg_stat_statements_reset()');
      const count = sized(OPERATIONS);
      const { cpu } = await round(contender, count);
      await contender.stop();
      const statements = await postgres.sql(
        `select left(regexp_replace(query, '\\s+', ' ', 'g'), 80) as text, total_exec_time as ms, calls
         from pg_stat_statements order by total_exec_time desc limit $1`,
        STATEMENTS_SHOWN,
      );
      return [
        { measure: 'CPU per operation, while profiled', value: total(cpu), unit: 'ms', detail: shares(cpu) },
        ...statements.map(({ text, ms, calls }) => ({
          measure: text,
          value: ms / count,
          unit: 'ms',
          detail: `${rounded(calls / count)} calls an operation`,
        })),
      ];
    },
  };
}
