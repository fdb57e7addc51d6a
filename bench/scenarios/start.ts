import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { COMMAND, enter } from '../contender.ts';
import { repeat } from '../load.ts';
import type { Scenario } from '../scenario.ts';
import { median, timeMs } from '../statistics.ts';

const REPEATS = 5;

export const start: Scenario = {
  method: () => `on Redis, with the database migrated; one start to warm up, then the median of ${REPEATS}`,
  async measure() {
    const contender = await enter('redis');
    const starts = await repeat(REPEATS, 1, async () => {
      await contender.stop();
      return timeMs(() => contender.start());
    });
    await contender.office.operate();
    const helps = await repeat(REPEATS, 1, () =>
      timeMs(() => promisify(execFile)(process.execPath, [COMMAND, '--help'])),
    );
    return [
      { measure: 'countersign --help', value: median(helps), unit: 'ms', goal: { atMost: 200 } },
      { measure: 'start to ready', value: median(starts), unit: 'ms', goal: { atMost: 2000 } },
    ];
  },
};
