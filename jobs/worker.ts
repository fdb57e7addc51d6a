import type { Agent } from '../src/agent/turn-contract.ts';
import { within } from '../src/core/value/deadline.ts';
import { HOUR, type Rate, SECOND } from '../src/core/value/duration.ts';
import { handleNextRequest } from '../src/frontends/chat/handle-request.ts';
import { UPDATE_SIGNS_EVERY_MS, WorkingSigns } from '../src/frontends/chat/working-signs.ts';
import { advance, type Gateway } from '../src/gateway/index.ts';
import { Batcher } from '../src/store/batcher.ts';
import type { Work } from '../src/store/database.ts';
import { readRequesters } from '../src/store/requesters.ts';
import type { LaneSlot } from './lane.ts';
import { Lanes } from './lanes.ts';
import type { JobQueue } from './queue.ts';
import type { Every } from './timer.ts';

/** A turn mostly waits for the model, and a command for a target, so many of each fit in one process. */
const REQUESTS_AT_ONCE = 256;
const DELIVERIES_AT_ONCE = 64;
/** For each plan, and for a target that has left the config, whose operations only need ending. */
const OPERATIONS_AT_ONCE = 8;
/** How many turns one person may run at once. It is low, because a model's server does not share its queue fairly. */
const BASE_TURNS_PER_PERSON = 10;
/** A high `requestLimit` raises that number: one turn at once for every so many requests allowed in an hour. */
const HOURLY_REQUESTS_PER_TURN = 30;
/** The time that Slack allows for an acknowledgement. */
const LONGEST_WAIT_FOR_BURST_MS = 3 * SECOND;

function turnsPerPerson({ most, periodMs }: Rate): number {
  return Math.max(BASE_TURNS_PER_PERSON, (most * HOUR) / periodMs / HOURLY_REQUESTS_PER_TURN);
}

/** The agent, with turns that give up their slot when a target keeps them waiting. Waiting for the model keeps it. */
function freeingSlot(agent: Agent, slot: LaneSlot): Agent {
  return {
    ...agent,
    turn: (view, turnTools) =>
      agent.turn(view, {
        ...turnTools,
        read: (...call) => slot.freedIfSlow(turnTools.read(...call)),
        propose: (...call) => slot.freedIfSlow(turnTools.propose(...call)),
      }),
  };
}

export interface WorkerParts {
  readonly gateway: () => Gateway;
  readonly agent: () => Agent | undefined;
  /** Whether this process has an old config, and so must leave work to others. */
  readonly lags: () => boolean;
  /** Runs one job, whose targets stay open through a reload. */
  readonly keepingTargetsOpen: (job: () => Promise<void>) => Promise<void>;
  readonly queue: JobQueue;
  /** Repeats a task at an interval. */
  readonly every: Every;
}

export interface RunningWorker {
  readonly lanes: Lanes;
  stopTakingJobs(): Promise<void>;
}

/** Takes jobs until the gateway's `stopping` signal. */
export function startWorker({
  gateway,
  agent,
  lags,
  keepingTargetsOpen,
  queue,
  every,
}: WorkerParts): RunningWorker {
  const { db, log, stopping, messageSender } = gateway();
  // These show people in chat that the bot is working on their request.
  const signs = new WorkingSigns(gateway);
  void every(UPDATE_SIGNS_EVERY_MS, () => signs.updateAll());
  const showWorkingIfSlow = ({ kind, id }: Work): void => {
    if (kind === 'turn' && gateway().config.model) signs.watch(id);
  };
  const handlers: Record<Work['kind'], (work: Work, slot: LaneSlot) => Promise<void>> = {
    async turn(work, slot) {
      showWorkingIfSlow(work);
      // In a burst, the requests that have yet to be acknowledged come first.
      await within(LONGEST_WAIT_FOR_BURST_MS, db.requestsStored()).catch(() => undefined);
      const current = agent();
      if (await handleNextRequest(gateway(), current && freeingSlot(current, slot), work))
        signs.answered(work.id);
    },
    async command(work, slot) {
      await slot.freedIfSlow(handleNextRequest(gateway(), agent(), work));
    },
    operation: (work) => advance(gateway(), work),
    message: (work) => messageSender.deliver(work),
  };
  const requesters = new Batcher(
    (works: Work[]) => readRequesters(db, works),
    // A batch that fails is not tried again item by item.
    () => false,
  );
  const lanes = new Lanes(
    {
      handle: async (work, slot) =>
        lags() ? undefined : keepingTargetsOpen(() => handlers[work.kind](work, slot)),
      mostAtOnce({ kind, target }) {
        if (kind === 'operation')
          return gateway().config.targets.get(target ?? '')?.concurrency ?? OPERATIONS_AT_ONCE;
        return kind === 'message' ? DELIVERIES_AT_ONCE : REQUESTS_AT_ONCE;
      },
      mostPerPerson: ({ kind }) =>
        kind === 'turn' ? turnsPerPerson(gateway().config.requestLimit) : Infinity,
      // A command is quick or frees its slot, and the message sender orders messages fairly by itself.
      requesterOf: (work) =>
        work.kind === 'turn' || work.kind === 'operation'
          ? requesters.add(work).catch(() => undefined)
          : undefined,
      onQueued: showWorkingIfSlow,
    },
    log,
  );
  stopping.addEventListener('abort', () => lanes.close());
  return { lanes, stopTakingJobs: queue.work((work) => lanes.run(work)) };
}
