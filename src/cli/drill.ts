import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SECOND } from '../core/value/duration.ts';
import { UserError } from '../core/value/user-error.ts';
import { type DrillResult, type DrillSettings, runDrill } from '../devtools/drill/drill.ts';
import { STALLED_AFTER_MS } from '../devtools/drill/limits.ts';
import type { DrillProgress } from '../devtools/drill/perform.ts';
import { hasRedis } from '../devtools/drill/redis.ts';
import { table } from './output.ts';

const OPERATIONS_PER_KILL = 20;
const SEEDS = 1_000_000;
/** Where a line cannot be redrawn, as in a CI log. */
const LOG_PROGRESS_EVERY_MS = 10 * SECOND;
/** `--json` has them all. */
const OFFENCES_SHOWN = 20;
const CLEAR_LINE = '\r\x1b[K';

const LABELS: Record<keyof DrillResult['counts'], string> = {
  duplicates: 'Duplicates',
  unapprovedWrites: 'Unapproved writes',
  lostRequests: 'Lost requests',
  falseCompleted: 'False COMPLETED',
  falseFailed: 'False FAILED',
  unjoinedRetries: 'Retries that made a second operation',
  falseAnswers: 'False answers to callers',
  missedRollbacks: 'Missed rollbacks',
  falseAlarms: 'False alarms',
  handedToOps: 'Handed to ops',
};

type Options = Partial<DrillSettings> & { readonly operations: number; readonly json?: boolean };

function settingsOf(options: Options): DrillSettings {
  const {
    operations,
    kills = Math.ceil(operations / OPERATIONS_PER_KILL),
    seed = randomInt(SEEDS),
  } = options;
  if (kills > operations)
    throw new UserError(
      'More kills than operations would hit only idle processes. Lower --kills, or raise --operations.',
    );
  if (options.queue === 'redis' && !hasRedis())
    throw new UserError('--queue redis needs redis-server on PATH. Install it, or use --queue postgres.');
  return { seed, operations, kills, queue: options.queue ?? (hasRedis() ? 'redis' : 'postgres') };
}

function progressLine(settings: DrillSettings): (progress: DrillProgress) => void {
  let loggedAt = performance.now();
  return ({ asked, writes, kills, unfinished }) => {
    const settling = unfinished === undefined ? '' : `, ${unfinished} left to settle`;
    const line = `${asked}/${settings.operations} asked, ${writes} applied, ${kills}/${settings.kills} kills${settling}`;
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line);
    else if (performance.now() - loggedAt >= LOG_PROGRESS_EVERY_MS) {
      loggedAt = performance.now();
      console.error(line);
    }
  };
}

function counts(tally: Readonly<Record<string, number>>): string {
  return table(Object.entries(tally).map(([what, count]) => [`  ${what}`, String(count)]));
}

function failure({ offences, stalled, crashes, folder = '', ...result }: DrillResult): string[] {
  const rows = offences
    .slice(0, OFFENCES_SHOWN)
    .map(({ kind, ref = '', tool = '', operations, why }) => [
      LABELS[kind],
      ref,
      tool,
      operations.join(' '),
      why,
    ]);
  const more = offences.length - rows.length;
  return [
    table(rows) + (more > 0 ? `\nand ${more} more, which --json lists.` : ''),
    stalled ? `Nothing moved for ${STALLED_AFTER_MS / SECOND} s, so the drill was ended early.` : '',
    crashes > 0 ? `The bot's processes ended by themselves ${crashes} times. Their logs say why.` : '',
    `The drill FAILED. Its logs, evidence and database are kept in ${folder}. To look at an operation:

  DATABASE_URL= COUNTERSIGN_KEY=$(cat ${join(folder, 'key')}) COUNTERSIGN_STATE_DIR=${folder} \\
    countersign operations show ID --config ${join(folder, 'countersign.yml')}

To play the same script again:

  countersign drill --seed ${result.seed} --operations ${result.operations} --kills ${result.kills} --queue ${result.queue}`,
  ];
}

function inWords(result: DrillResult): string {
  const { all, settleable, settledAlone, settledAfterAlert, apartFromRollbacks } = result.unknownOutcomes;
  // Rounded down, so that one miss never reads as 100%.
  const share = (count: number, of: number = settleable): string =>
    of > 0 ? `${count} (${Math.floor((1000 * count) / of) / 10}%)` : '0';
  const verdict = Object.entries(LABELS).map(([kind, label]) => [
    label,
    result.counts[kind as keyof typeof LABELS],
  ]);
  return [
    `Injected\n${counts(result.faults)}`,
    `Operations\n${counts(result.states)}`,
    `Told to callers\n${counts(result.toldToCallers)}`,
    `Judged from the targets' ledgers, which hold ${result.writes} writes, ${result.compensations} of them compensations\n${counts(Object.fromEntries(verdict))}`,
    `Excused by a rollback\n${counts({
      'Lost with the commit of their request or press': result.excused.lostWithCommits,
      'Applied, and turned down on a card that says they may have run': result.excused.closedInDoubt,
      'Asked again by a caller whose request was lost': result.excused.forgottenRetries,
      'Of those, approved and applied a second time': result.excused.appliedAgain,
    })}`,
    `Unknown outcomes\n${table([
      ['  In all', String(all)],
      ['  Seen in place, author not proven', String(result.seenInPlace)],
      ['  With a key or settleAfter, and untouched by others', String(settleable)],
      ['  Of those, settled without a person', share(settledAlone + settledAfterAlert)],
      ['  Of those, settled with no alert to ops', share(settledAlone)],
      [
        '  With a key or settleAfter, untouched, and reached by no rollback',
        String(apartFromRollbacks.settleable),
      ],
      [
        '  Of those, settled without a person',
        share(apartFromRollbacks.settled, apartFromRollbacks.settleable),
      ],
    ])}`,
    ...(result.passed
      ? [`The drill passed, in ${result.seconds} s with seed ${result.seed}.`]
      : failure(result)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export async function drill(options: Options): Promise<void> {
  const settings = settingsOf(options);
  const { seed, operations, kills, queue } = settings;
  const interrupted = new AbortController();
  // The listeners stay, since a second Ctrl-C must not cut the clean-up short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => interrupted.abort(new UserError('The drill was stopped, and has cleaned up.')));

  if (!options.queue && queue === 'postgres')
    console.error('There is no redis-server on PATH, so the queue runs on Postgres and no Redis is wiped.');
  console.error(`Drill with seed ${seed}: ${operations} operations, ${kills} kills, queue on ${queue}.`);
  const result = await runDrill(settings, {
    command: fileURLToPath(new URL('main.js', import.meta.url)),
    signal: interrupted.signal,
    show: progressLine(settings),
  }).finally(() => process.stderr.isTTY && process.stderr.write(CLEAR_LINE));
  console.log(options.json ? JSON.stringify(result, undefined, 2) : `\n${inWords(result)}`);
  if (!result.passed) process.exitCode = 1;
}
