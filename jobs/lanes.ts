import type { Log } from '../src/core/telemetry/log.ts';
import type { Work } from '../src/store/database.ts';
import type { Requester } from '../src/store/requesters.ts';
import { Lane, type LaneSlot } from './lane.ts';

export interface JobHandler {
  /** Claims the row and does what is due. */
  handle(work: Work, slot: LaneSlot): Promise<void>;
  /** How many jobs of this kind and target may run at once. */
  mostAtOnce(work: Work): number;
  /** How many of those may be one person's. */
  mostPerPerson(work: Work): number;
  /** Nothing for work that needs no fair order, or whose requester cannot be read now. It never rejects. */
  requesterOf(work: Work): Promise<Requester | undefined> | undefined;
  /** Told of work that has to wait. */
  onQueued?(work: Work): void;
}

/**
 * A lane each for turns, commands, stop switches and messages, and one for each target and each plan, so that whatever
 * is slow holds up only its own work.
 */
export class Lanes {
  private readonly lanes = new Map<string, { kind: Work['kind']; lane: Lane }>();
  private readonly waiting = new Set<string>();
  private closed = false;

  constructor(
    private readonly handler: JobHandler,
    private readonly log: Log,
  ) {}

  /** Never rejects. It returns once the work has started or is in line. */
  async run(work: Work): Promise<void> {
    const key = `${work.kind} ${work.target} ${work.id}`;
    if (this.waiting.has(key)) return;
    this.waiting.add(key);
    const [width, share] = [this.handler.mostAtOnce(work), this.handler.mostPerPerson(work)];
    // Whose work it is takes a query, and matters only in a lane that one person could have filled.
    const requester =
      this.laneOf(work).load < Math.min(width, share) ? undefined : await this.handler.requesterOf(work);
    if (this.closed) return;

    const lane = this.laneOf(work, requester?.plan);
    lane.resize(width, share);
    const added = lane.add(requester?.person, async (slot) => {
      this.waiting.delete(key);
      try {
        await this.handler.handle(work, slot);
      } catch (err) {
        this.log.error(
          { err, kind: work.kind, id: work.id },
          'work was interrupted, and will be taken up again',
        );
      }
    });
    if (!added) this.waiting.delete(key);
    else if (this.waiting.has(key)) this.handler.onQueued?.(work);
  }

  /** Starts nothing more. */
  close(): void {
    this.closed = true;
    for (const { lane } of this.lanes.values()) lane.clear();
  }

  /** Resolves when the work that is running now has ended. */
  async idle(...kinds: Work['kind'][]): Promise<void> {
    await Promise.all(
      [...this.lanes.values()].filter(({ kind }) => kinds.includes(kind)).map(({ lane }) => lane.idle()),
    );
  }

  private laneOf({ kind, target }: Work, plan?: string | null): Lane {
    const name = `${kind} ${target} ${plan ?? ''}`;
    const entry = this.lanes.get(name) ?? { kind, lane: new Lane() };
    this.lanes.set(name, entry);
    return entry.lane;
  }
}
