import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { CheckpointWriter } from '../../src/audit/checkpoint-writer.ts';
import { createLog } from '../../src/core/telemetry/log.ts';
import { DAY } from '../../src/core/value/duration.ts';
import { Database } from '../../src/store/database.ts';
import { afterScenario } from '../cleanup.ts';
import { COMMAND, type Contender, enter } from '../contender.ts';
import { IN_FLIGHT, repeat } from '../load.ts';
import type { Scenario } from '../scenario.ts';

const WEEKS = 52;
const PER_WEEK = 100;
const PERIOD = '90d';
/** The bot commits once more after its last message, and no lease may be held when the clock leaps. */
const TRAILING_MS = 300;

async function command({ file, env }: Contender, ...args: string[]): Promise<void> {
  await promisify(execFile)(process.execPath, [COMMAND, '--config', file, ...args], { env });
}

/** The files of all Countersign's tables and indexes. */
async function bytesOf({ postgres }: Contender): Promise<number> {
  const [{ bytes }] = await postgres.sql(
    `select sum(pg_total_relation_size(oid))::float8 as bytes from pg_class
     where relnamespace = 'countersign'::regnamespace and relkind = 'r'`,
  );
  return bytes;
}

function setClock({ postgres }: Contender, weeks: number): Promise<unknown> {
  return postgres.sql(`create or replace function countersign.now() returns timestamptz language sql stable
    as $$ select statement_timestamp() + interval '${weeks * 7 * DAY} ms' $$`);
}

async function runYear(perWeek: number, prunes: boolean) {
  const bot = await enter('postgres');
  const db = new Database(bot.postgres.url, 'bench', createLog('warn'));
  afterScenario(() => db.close());
  const sealer = new CheckpointWriter(db, { key: bot.env['COUNTERSIGN_KEY']! });
  const empty = await bytesOf(bot);
  for (let week = 1; week <= WEEKS; week++) {
    const asked = await repeat(perWeek, IN_FLIGHT, () => bot.office.ask());
    await Promise.all(asked.map((one) => bot.office.cardOf(one)));
    await sealer.seal();
    await repeat(perWeek, IN_FLIGHT, (at) => bot.office.approve(asked[at]!));
    await sleep(TRAILING_MS);
    await sealer.seal();
    await setClock(bot, week);
    if (prunes) await command(bot, 'prune', '--after', PERIOD, '--yes');
    await bot.postgres.sql('vacuum analyze');
  }
  await command(bot, 'audit', 'verify');
  const [{ left }] = await bot.postgres.sql('select count(*)::integer as left from countersign.operations');
  await bot.stop();
  return { bot, empty, left, bytes: await bytesOf(bot) };
}

export const year: Scenario = {
  method: (run) =>
    `${WEEKS} weeks of ${run.sized(PER_WEEK)} real operations, each in a case of its own and sealed before and after its approval; each week the clock leaps and a plain VACUUM runs; once without pruning, and once with a weekly "prune --after ${PERIOD}"; then all is pruned, and VACUUM FULL shows what stays`,
  async measure(run) {
    const perWeek = run.sized(PER_WEEK);
    const all = WEEKS * perWeek;
    const whole = await runYear(perWeek, false);
    const { bot, empty, left, bytes } = await runYear(perWeek, true);
    await setClock(bot, 2 * WEEKS);
    await command(bot, 'prune', '--after', PERIOD, '--yes');
    await bot.postgres.sql('vacuum full');
    const [{ checkpoint }] = await bot.postgres.sql(
      'select avg(pg_column_size(c))::float8 as checkpoint from countersign.checkpoints c',
    );
    return [
      { measure: `a year of ${all} operations, unpruned`, value: whole.bytes / 1e6, unit: 'MB' },
      {
        measure: `the same, pruned after ${PERIOD}`,
        value: bytes / 1e6,
        unit: 'MB',
        detail: `${left} operations left`,
      },
      {
        measure: 'what stays of a pruned case',
        value: ((await bytesOf(bot)) - empty) / all / 1000,
        unit: 'kB',
      },
      { measure: "a checkpoint's row, which stays", value: checkpoint / 1000, unit: 'kB' },
    ];
  },
};
