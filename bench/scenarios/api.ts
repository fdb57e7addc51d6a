import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../src/core/value/duration.ts';
import { Pipeline } from '../callers.ts';
import type { Engine } from '../contender.ts';
import { IN_FLIGHT, race, raceMethod, repeat, type Runner, shares, type Standing, total } from '../load.ts';
import type { Figure, Scenario } from '../scenario.ts';
import { rounded } from '../statistics.ts';
import { residentMb } from '../usage.ts';

const WAITING = 1000;
/** V8 shrinks its heap some seconds after start-up, once. */
const SETTLING_MS = 30 * SECOND;
/** Below the longest wait, so that no caller is answered meanwhile. */
const WATCHED_MS = 40 * SECOND;
const SAMPLE_EVERY_MS = 250;

async function runnerOn(engine: Engine): Promise<Runner> {
  const pipeline = await Pipeline.enter(engine);
  return { pids: () => pipeline.contender.pids(), office: pipeline };
}

export const api: Scenario = {
  method: (run) => `each caller waits for the end in the request that asks; ${raceMethod(run)}`,
  async measure(run) {
    const { redis, postgres, dbos } = await race(run, {
      redis: await runnerOn('redis'),
      postgres: await runnerOn('postgres'),
      dbos: await runnerOn('dbos'),
    });
    const cost = ({ cpu }: Standing) => `${rounded(total(cpu))} ms (${shares(cpu)})`;
    return Object.entries({ 'on Redis': redis, 'on Postgres alone': postgres }).flatMap(
      ([where, ours]): Figure[] => [
        {
          measure: `operations a second through the HTTP API, ${where}`,
          value: ours.perSecond / dbos.perSecond,
          unit: '× DBOS',
          detail: `${ours.rates}; DBOS ${dbos.rates}`,
        },
        {
          measure: `CPU per operation through the HTTP API, ${where}`,
          value: total(ours.cpu) / total(dbos.cpu),
          unit: '× DBOS',
          detail: `${cost(ours)}; DBOS ${cost(dbos)}`,
        },
      ],
    );
  },
};

export const waitingCallers: Scenario = {
  method: ({ sized }) =>
    `on Redis; ${sized(WAITING)} real cards, a restart and ${sized(SETTLING_MS) / SECOND} s to settle; then each caller asks again at once, on its own connection, and waits; the most that the bot's resident memory grows in ${sized(WATCHED_MS) / SECOND} s, once`,
  async measure({ sized }) {
    const pipeline = await Pipeline.enter('redis');
    const { contender } = pipeline;
    const asked = await repeat(sized(WAITING), IN_FLIGHT, async () => {
      const id = contender.office.nextResource();
      const [card] = await Promise.all([pipeline.nextCardOf(id), pipeline.ask(id, 0)]);
      return { id, card };
    });
    // A heap that has grown under that load would have room to hide the callers in.
    await contender.stop();
    await contender.start();
    // The API's code is loaded by its first request, and is no part of what waiting costs.
    await pipeline.ask(asked[0]!.id, 0);
    await sleep(sized(SETTLING_MS));

    const { bot } = contender.pids() as { bot: number };
    const before = residentMb(bot);
    let [most, last, answered] = [before, before, 0];
    const waits = Promise.all(
      asked.map(async ({ id }) => {
        await pipeline.ask(id);
        answered++;
        await pipeline.askUntilCompleted(id);
      }),
    );
    for (const end = performance.now() + sized(WATCHED_MS); performance.now() < end;) {
      await Promise.race([waits, sleep(SAMPLE_EVERY_MS)]);
      last = residentMb(bot);
      most = Math.max(most, last);
    }
    if (answered > 0) throw new Error(`${answered} callers were answered while they should have waited.`);
    await Promise.all([waits, repeat(asked.length, IN_FLIGHT, (at) => pipeline.approve(asked[at]!.card))]);
    return [
      {
        measure: `${asked.length} waiting callers, added memory`,
        value: most - before,
        unit: 'MB',
        goal: { atMost: 50 },
        detail: `${rounded(before)} MB before, ${rounded(most)} at most, ${rounded(last)} at the end`,
      },
    ];
  },
};
