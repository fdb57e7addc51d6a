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
    function turnMs(thread: string): Promise<number> {
      const text = `remark ${String(++said).padStart(6, '0')}`;
      // The stand-in looks through the whole thread as it begins to wait, which is not the bot's time.
      const answered = slack.waitForMessage(`Noted: ${text}`, { thread });
      return timeMs(() => Promise.all([slack.mention('U0MIA', text, { thread }), answered]));
    }
    async function threadOf(count: number) {
      const { thread } = await slack.mention('U0MIA', 'the first remark');
      for (let done = 1; done < count; done++) await turnMs(thread);
      return { thread, times: [] as number[], characters: 0 };
    }

    const [long, short] = [await threadOf(sized(LONG)), await threadOf(SHORT)];
    for (let round = 0; round < TURNS; round++) {
      for (const each of [short, long]) {
        each.times.push(await turnMs(each.thread));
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
