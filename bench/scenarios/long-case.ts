import { says } from '../../test/support/model.ts';
import { enter } from '../contender.ts';
import type { Scenario } from '../scenario.ts';
import { median, rounded, timeMs } from '../statistics.ts';

const [SHORT, LONG] = [20, 2000];
const TURNS = 30;

export const longCase: Scenario = {
  method: ({ sized }) =>
    `on Postgres alone; threads of ${SHORT} and ${sized(LONG)} answered messages; the median of ${TURNS} more in each, taken in turns`,
  async measure({ sized }) {
    const { slack, model } = (await enter('postgres')).office;
    let [said, characters] = [0, 0];
    model.always(({ text, messages, tools }) => {
      characters = JSON.stringify([messages, tools]).length;
      return says(`Noted: ${text}`);
    });
    async function turn(thread?: string): Promise<string> {
      const text = `remark ${String(++said).padStart(6, '0')}`;
      const where = { thread: (await slack.mention('U0MIA', text, { thread })).thread };
      await slack.waitForMessage(`Noted: ${text}`, where);
      return where.thread;
    }
    async function threadOf(count: number) {
      const thread = await turn();
      for (let done = 1; done < count; done++) await turn(thread);
      return { thread, times: [] as number[], characters: 0 };
    }

    const [long, short] = [await threadOf(sized(LONG)), await threadOf(SHORT)];
    for (let round = 0; round < TURNS; round++) {
      for (const each of [short, long]) {
        each.times.push(await timeMs(() => turn(each.thread)));
        each.characters = characters;
      }
    }
    const [longMs, shortMs] = [median(long.times), median(short.times)];
    const [after, unit] = [`after ${sized(LONG)} messages`, `× after ${SHORT}`];
    return [
      {
        measure: `size of the context ${after}`,
        value: long.characters / short.characters,
        unit,
        goal: { atMost: 1.01 },
        detail: `${long.characters} characters; ${short.characters} after ${SHORT}`,
      },
      {
        measure: `time of a turn ${after}`,
        value: longMs / shortMs,
        unit,
        goal: { atMost: 1.25 },
        detail: `${rounded(longMs)} ms; ${rounded(shortMs)} ms after ${SHORT}`,
      },
    ];
  },
};
