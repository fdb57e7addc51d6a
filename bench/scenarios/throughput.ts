import { type Engine, enter } from '../contender.ts';
import { race, raceMethod, shares, type Standing, total } from '../load.ts';
import type { Run, Scenario } from '../scenario.ts';

let standings: Record<Engine, Standing> | undefined;

/** One race gives the figures of all three scenarios here. */
async function raceOnce(run: Run): Promise<Record<Engine, Standing>> {
  return (standings ??= await race(run, {
    redis: await enter('redis'),
    postgres: await enter('postgres'),
    dbos: await enter('dbos'),
  }));
}

function rateOn(engine: Engine, where: string, atLeast: number): Scenario {
  return {
    method: raceMethod,
    async measure(run) {
      const { [engine]: ours, dbos } = await raceOnce(run);
      return [
        {
          measure: `operations a second, ${where}`,
          value: ours.perSecond / dbos.perSecond,
          unit: '× DBOS',
          goal: { atLeast },
          detail: `${ours.rates}; DBOS ${dbos.rates}`,
        },
      ];
    },
  };
}

export const redis = rateOn('redis', 'on Redis', 2.5);
export const postgres = rateOn('postgres', 'on Postgres alone', 1.5);

export const cpu: Scenario = {
  method: raceMethod,
  async measure(run) {
    const { redis, postgres, dbos } = await raceOnce(run);
    const cost = (of: string, { cpu }: Standing) => ({
      measure: `CPU per operation, ${of}`,
      value: total(cpu),
      unit: 'ms',
      detail: shares(cpu),
    });
    return [
      {
        measure: 'CPU per operation, on Redis',
        value: total(redis.cpu) / total(dbos.cpu),
        unit: '× DBOS',
        goal: { atMost: 0.4 },
      },
      cost('on Redis', redis),
      cost('on Postgres alone', postgres),
      cost('DBOS', dbos),
    ];
  },
};
