import { SECOND } from '../../core/value/duration.ts';
import { CALLERS, CALLERS_OWNER, REQUESTERS } from './company.ts';
import type { Intent } from './evidence.ts';
import { REQUESTS_AROUND_ROLLBACK, WINDOW_MS } from './limits.ts';
import type { SeededRandom } from './seeded-random.ts';
import { type DrillTool, PLAN_STEPS, planOf, TOOLS } from './tools.ts';

const KILLS_PER_FREEZE = 4;
const OPERATIONS_PER_REDIS_WIPE = 250;
/** Each of these two costs several start-ups or a crash recovery, so they are the rarest. */
const OPERATIONS_PER_POSTGRES_RESTART = 500;
const OPERATIONS_PER_REVOCATION = 1000;
/** For one failover and one restore. Each takes several seconds, and has every open card decided anew. */
const OPERATIONS_PER_TWO_ROLLBACKS = 2500;
/** How many requests a leaver makes or approves just before losing their rights. */
const LAST_ERRANDS = 4;
const PLAN_PERCENT = 10;
/** Often enough that a short drill is all but sure to take some plan back. */
const OPERATIONS_PER_REFUSED_PLAN = 30;
const SAME_ACCOUNT_PERCENT = 12;
const SCHEDULED_PERCENT = 15;
/** A scheduled change's window opens within this long or, as often, closes within it. Faults make it miss some. */
const SCHEDULED_WITHIN_MS = 6 * SECOND;
/** Of the single changes. */
const BY_CALLER_PERCENT = 30;
const WITH_KEY_PERCENT = 65;

export interface ScriptedCaller {
  readonly name: string;
  /** Each caller counts its own keys up, so the callers use the same keys for different changes. */
  readonly key: string | undefined;
}

/** One message to the bot, and the changes that it asks for. */
export interface ScriptedRequest {
  /** The person who asks, or who owns the caller that does. */
  readonly requester: string;
  readonly caller: ScriptedCaller | undefined;
  readonly text: string;
  readonly intents: readonly Intent[];
  /** Asks for it or approves it, and then loses the right to while it waits. */
  readonly leaver: string | undefined;
  /** If it is scheduled: how long after it is asked for its window opens. Below zero, that is open already. */
  readonly opensInMs: number | undefined;
}

/** The database goes back in time, and may lose a `stop all` or a suspension with its other commits. */
export interface ScriptedRollback {
  readonly kind: 'failover' | 'restore';
  readonly hold: 'stop' | 'suspension' | undefined;
}

/** A fault in the bot's own machinery, due once `after` requests have been made. */
export type ScriptedFault = { readonly after: number } & (
  | { readonly kind: 'kill' | 'freeze' | 'wipe-redis' | 'restart-postgres' }
  | { readonly kind: 'revoke'; readonly leaver: string; readonly scriptedRequests: number }
  | ScriptedRollback
);

export interface DrillScript {
  readonly scriptedRequests: readonly ScriptedRequest[];
  readonly scriptedFaults: readonly ScriptedFault[];
  readonly leavers: readonly string[];
}

function commandFor(tool: DrillTool, intents: readonly Intent[]): string {
  const single = intents.length === 1;
  const values = intents.map(({ account, ref }, at) =>
    single ? `account=${account} ref=${ref}` : `account${at + 1}=${account} ref${at + 1}=${ref}`,
  );
  return ['run', single ? tool.name : planOf(tool, intents.length), ...values].join(' ');
}

/** All that the drill will ask for and do to the bot. The same dice give the same script. */
export function writeScript(random: SeededRandom, operations: number, kills: number): DrillScript {
  /** One in each equal stretch, so that no part of the run is spared. */
  const moments = (count: number, within: number = operations): number[] =>
    Array.from({ length: count }, (_, index) =>
      Math.ceil(((index + (random.below(100) + 1) / 100) * within) / count),
    );
  const every = (spacing: number): number[] => moments(Math.ceil(operations / spacing));

  const revocations = every(OPERATIONS_PER_REVOCATION).map((after, index) => ({
    kind: 'revoke' as const,
    after,
    leaver: `leaver${index + 1}`,
    scriptedRequests: Math.min(after, LAST_ERRANDS),
  }));
  const { before, during, after: afterwards } = REQUESTS_AROUND_ROLLBACK;
  const firstKind = random.below(2);
  // Two kinds and three holds, both in turn, give every pairing in six rollbacks.
  const rewinds = moments(
    2 * Math.ceil(operations / OPERATIONS_PER_TWO_ROLLBACKS),
    Math.max(1, operations - 2 * (before + during + afterwards)),
  ).map((after, index): ScriptedFault => ({
    kind: (index + firstKind) % 2 === 0 ? 'failover' : 'restore',
    hold: (['stop', 'suspension', undefined] as const)[index % 3],
    after,
  }));
  const scriptedFaults: ScriptedFault[] = [
    ...moments(kills).map((after) => ({ kind: 'kill' as const, after })),
    ...moments(Math.ceil(kills / KILLS_PER_FREEZE)).map((after) => ({ kind: 'freeze' as const, after })),
    ...every(OPERATIONS_PER_REDIS_WIPE).map((after) => ({ kind: 'wipe-redis' as const, after })),
    ...every(OPERATIONS_PER_POSTGRES_RESTART).map((after) => ({ kind: 'restart-postgres' as const, after })),
    ...revocations,
    ...rewinds,
  ];

  const scriptedRequests: ScriptedRequest[] = [];
  const leaverAt = (index: number): string | undefined =>
    revocations.find(({ after, scriptedRequests }) => index < after && index >= after - scriptedRequests)
      ?.leaver;
  const refusedPlans = every(OPERATIONS_PER_REFUSED_PLAN);
  const stepsAt = (index: number): number => {
    const fits = (steps: number): boolean =>
      index + steps <= operations && !leaverAt(index) && !leaverAt(index + steps - 1);
    if ((refusedPlans[0] ?? Infinity) <= index && fits(PLAN_STEPS.refused)) {
      refusedPlans.shift();
      return PLAN_STEPS.refused;
    }
    return fits(PLAN_STEPS.sound) && random.percent(PLAN_PERCENT) ? PLAN_STEPS.sound : 1;
  };
  const keysUsed = new Map<string, number>();
  const callerFrom = (dice: SeededRandom): ScriptedCaller | undefined => {
    if (!dice.percent(BY_CALLER_PERCENT)) return undefined;
    const name = dice.pick(CALLERS);
    if (!dice.percent(WITH_KEY_PERCENT)) return { name, key: undefined };
    keysUsed.set(name, (keysUsed.get(name) ?? 0) + 1);
    return { name, key: `run-${keysUsed.get(name)}` };
  };
  for (let index = 0; index < operations; index += scriptedRequests.at(-1)?.intents.length ?? 1) {
    const leaver = leaverAt(index);
    const previous = scriptedRequests.at(-1);
    const rival =
      !leaver && !previous?.leaver && random.percent(SAME_ACCOUNT_PERCENT) && previous?.intents[0];
    const { tool, account } = rival || { tool: random.pick(TOOLS), account: `a${index + 1}` };
    const intents = Array.from({ length: stepsAt(index) }, (_, at) => ({
      ref: `r${index + at + 1}`,
      tool,
      account: at === 0 ? account : `a${index + at + 1}`,
      follows: at === 0 ? undefined : `r${index + at}`,
      refused: at + 1 === PLAN_STEPS.refused,
    }));
    const timing = random.for('schedule', index);
    const isScheduled = intents.length === 1 && !leaver && timing.percent(SCHEDULED_PERCENT);
    const person = leaver && index % 2 === 0 ? leaver : random.pick(REQUESTERS);
    const caller = intents.length === 1 && !leaver ? callerFrom(random.for('caller', index)) : undefined;
    scriptedRequests.push({
      requester: caller ? CALLERS_OWNER : person,
      caller,
      text: commandFor(tool, intents),
      intents,
      leaver,
      opensInMs: isScheduled
        ? SECOND + timing.below(SCHEDULED_WITHIN_MS) - timing.pick([0, WINDOW_MS])
        : undefined,
    });
  }
  return {
    scriptedRequests,
    scriptedFaults: scriptedFaults.sort((a, b) => a.after - b.after),
    leavers: revocations.map(({ leaver }) => leaver),
  };
}
