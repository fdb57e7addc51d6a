import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { COMMAND, type Contender, enter } from '../contender.ts';
import { round } from '../load.ts';
import { type Postgres, scratchFolder } from '../postgres.ts';
import type { Figure, Scenario } from '../scenario.ts';
import { residentMb } from '../usage.ts';

const OPERATIONS = 1_000_000;
/** Keeps each transaction's share of the log small. */
const CASES_PER_STATEMENT = 20_000;
const SAMPLE_EVERY_MS = 100;

/** Appends a real case's events and texts to new cases, through the product's own function, so that they verify. */
async function grow(postgres: Postgres, from: number, to: number): Promise<void> {
  for (let first = from + 1; first <= to; first += CASES_PER_STATEMENT) {
    await postgres.sql(
      `with real as materialized (
         select tenant,
           (select jsonb_agg(body order by seq) from countersign.events where case_id = id) as events,
           (select jsonb_agg(t) from countersign.texts t where case_id = id) as texts
         from countersign.cases limit 1)
       select count(countersign.append_events(tenant, 'case_' || lpad(n::text, 16, '0'), events, texts))
       from real, generate_series($1::integer, $2::integer) n`,
      first,
      Math.min(first + CASES_PER_STATEMENT - 1, to),
    );
  }
  await postgres.sql('vacuum analyze');
}

/** Standard error is the benchmark's own, so on a terminal the command's progress bar shows. */
async function measured({ env, file }: Contender, output: string, ...args: string[]) {
  const handle = await open(output, 'w');
  const started = performance.now();
  const child = spawn(process.execPath, [COMMAND, '--config', file, 'audit', ...args], {
    env,
    stdio: ['ignore', handle.fd, 'inherit'],
  });
  let peakMb = 0;
  const sampler = setInterval(() => (peakMb = Math.max(peakMb, residentMb(child.pid!))), SAMPLE_EVERY_MS);
  const [code] = await once(child, 'exit');
  clearInterval(sampler);
  await handle.close();
  if (code !== 0) throw new Error(`audit ${args.join(' ')} failed.`);
  return { seconds: (performance.now() - started) / 1000, peakMb };
}

async function eachCommand(bot: Contender, folder: string) {
  const [output, exported] = [join(folder, 'output'), join(folder, 'export.jsonl')];
  await measured(bot, output, 'key');
  const key = await readFile(output, 'utf8');
  await measured(bot, output, 'checkpoint');
  return {
    'audit verify': await measured(bot, output, 'verify'),
    'audit export': await measured(bot, exported, 'export'),
    'audit export as CSV': await measured(bot, output, 'export', '--format', 'csv'),
    'audit verify of the export': await measured(bot, output, 'verify', exported, '--public-key', key),
  };
}

export const audit: Scenario = {
  method: (run) =>
    `one real operation's events, chained anew for ${run.sized(OPERATIONS)} cases and sealed; each command once at a fifth of that and once in full`,
  async measure(run) {
    const bot = await enter('postgres');
    await round(bot, 1);
    await bot.stop();
    const folder = await scratchFolder();
    const [fifth, all] = [run.sized(OPERATIONS / 5), run.sized(OPERATIONS)];
    await grow(bot.postgres, 1, fifth);
    const small = await eachCommand(bot, folder);
    await grow(bot.postgres, fifth, all);
    const large = await eachCommand(bot, folder);
    const [{ events }] = await bot.postgres.sql('select count(*) as events from countersign.events');

    return Object.entries(large).flatMap(([command, { seconds, peakMb }]): Figure[] => {
      const before = small[command as keyof typeof small].peakMb;
      return [
        { measure: `${command}, ${all} operations`, value: seconds, unit: 's', detail: `${events} events` },
        {
          measure: `${command}, peak memory`,
          value: peakMb / before,
          unit: '× a fifth',
          goal: { atMost: 1.25 },
          detail: `${Math.round(peakMb)} MB; ${Math.round(before)} MB at ${fifth}`,
        },
      ];
    });
  },
};
