import { SECOND } from '../../core/value/duration.ts';
import type { Evidence } from './evidence.ts';
import { FaultInjector } from './fault-injector.ts';
import { STALLED_AFTER_MS } from './limits.ts';
import { Ops } from './ops.ts';
import { Rollbacks } from './rollback.ts';
import type { DrillScript } from './script.ts';
import type { DrillSetUp } from './set-up.ts';
import { Staff } from './staff.ts';

/** Forty requests a second, which two cores manage while they also restart processes. */
const ASK_EVERY_MS = 25;
/**
 * Requests that await their card or a decision. On a slower machine asking waits for the bot, and so do the faults.
 * Otherwise retried presses would swamp it, and kills would find no write in flight.
 */
const MOST_UNDECIDED = 60;
/** Requests go on this far past a fault that is still due, so that it has work to land on. */
const REQUESTS_AHEAD = 10;
const WATCH_EVERY_MS = SECOND / 2;

export interface DrillProgress {
  readonly asked: number;
  readonly writes: number;
  readonly kills: number;
  /** What the bot still has to finish. Absent until the script is through. */
  readonly unfinished: number | undefined;
}

export interface DrillOutcome {
  readonly evidence: Evidence;
  /** It was ended for lack of progress. */
  readonly stalled: boolean;
}

async function play(
  stage: DrillSetUp,
  { scriptedRequests, scriptedFaults }: DrillScript,
  staff: Staff,
  faultInjector: FaultInjector,
): Promise<void> {
  const { run, random, processes } = stage;
  await run.until(() => processes.every(({ working }) => working));
  let dealt = 0;
  const asking = async (): Promise<void> => {
    for (const scriptedRequest of scriptedRequests) {
      await run.until(
        () =>
          staff.unanswered + staff.deciding < MOST_UNDECIDED &&
          staff.asked <
            Math.max(
              (scriptedFaults[dealt]?.after ?? Infinity) + REQUESTS_AHEAD,
              faultInjector.rollbacks.askUntil,
            ),
      );
      run.beside(staff.ask(scriptedRequest));
      await run.pause(ASK_EVERY_MS);
    }
  };
  const dealing = async (): Promise<void> => {
    for (const scriptedFault of scriptedFaults) {
      await run.until(() => staff.asked >= scriptedFault.after);
      await faultInjector.deal(scriptedFault, random.for('blow', dealt));
      dealt++;
    }
  };
  const tasks = [asking(), dealing()];
  // Both are waited for when the run ends, or a fault could start a server after the clean-up.
  for (const task of tasks) run.beside(task);
  await Promise.all(tasks);
}

/** Runs the bot through the script until nothing more can happen, stops it, and gathers the evidence. */
export async function perform(
  stage: DrillSetUp,
  script: DrillScript,
  show: (progress: DrillProgress) => void,
): Promise<DrillOutcome> {
  const { run, company, targets, postgres, processes } = stage;
  const [staff, ops] = [new Staff(stage), new Ops(stage)];
  const faultInjector = new FaultInjector(stage, new Rollbacks(stage, staff, ops));
  const { approvers } = company;
  let [played, stalled] = [false, false];

  const watch = async (): Promise<void> => {
    let [last, movedAt, quietRounds] = ['', performance.now(), 0];
    // Twice, since work can pass from the bot to a person and back between two questions.
    while (quietRounds < 2 && !stalled) {
      await run.pause(WATCH_EVERY_MS);
      // A connection that was open across a restart of Postgres fails once.
      const unfinished = played ? await postgres.unfinished().catch(() => undefined) : undefined;
      const progress = {
        asked: staff.asked,
        writes: targets.applied.size,
        kills: run.tally['kills'] ?? 0,
        unfinished,
      };
      show(progress);
      if (JSON.stringify(progress) !== last) [last, movedAt] = [JSON.stringify(progress), performance.now()];
      stalled = performance.now() - movedAt > STALLED_AFTER_MS;
      const idle = unfinished === 0 && staff.deciding === 0 && staff.unanswered === 0 && !staff.callersAsking;
      const nothingCanLand = Date.now() > targets.busyUntil && !processes.some(({ frozen }) => frozen);
      quietRounds = idle && nothingCanLand ? quietRounds + 1 : 0;
    }
  };

  for (const one of processes) run.beside(one.keepRunning());
  run.beside(ops.watch());
  run.beside(play(stage, script, staff, faultInjector).then(() => (played = true)));
  await watch().catch((error: unknown) => run.end(error));
  run.end();
  for (const one of processes) one.end('SIGKILL');
  await run.tasksStopped();
  if (run.failure) throw run.failure;

  const evidence = {
    requests: staff.requests(),
    presses: staff.presses,
    approvers,
    revokedAt: faultInjector.revokedAt,
    ledger: targets.ledger,
    beforeOps: ops.openRefs,
    rollbacks: postgres.lost,
    restarts: postgres.restarts,
    notices: ops.notices,
    holds: faultInjector.rollbacks.holds,
    claims: await postgres.claims(stage.key),
  };
  return { evidence, stalled };
}
