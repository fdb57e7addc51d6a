import { translate } from '../../core/language/translate.ts';
import { SECOND } from '../../core/value/duration.ts';
import { type Gateway, localeAt } from '../../gateway/index.ts';
import { Undelivered, type WorkingSign } from '../../messages/messaging.ts';
import { messageAt } from '../../messages/recipe.ts';
import { workingNote, workingStatus } from '../../messages/wording/replies.ts';
import { addWorkingNote, readWaiting, type WaitingRequest } from '../../store/waiting.ts';

/** An answer that comes sooner than this gets no sign, and so costs no call to a platform. */
const QUICK_ANSWER_MS = SECOND / 2;
/** With the time above and the call itself, the sign shows within a second. */
export const UPDATE_SIGNS_EVERY_MS = 200;
/** Slack allows 600 status calls a minute. It also keeps a backlog from using up Teams' 50 calls a second. */
const MOST_CALLS_PER_SECOND = 10;

interface Watch {
  readonly since: number;
  /** The request that has a sign. `sign` is absent where a note stands for it. */
  shown?: { readonly key: string; sign: WorkingSign | undefined; renewAt: number } | undefined;
  /** Whether a call for this case is under way. One at a time, so that a sign is never hidden before it is shown. */
  calling: boolean;
}

/**
 * Shows that the bot is working wherever somebody waits for the model, also while their request waits for a free slot or
 * for another try. A crash leaves nothing behind: a platform's own sign lapses, and a note is removed from stored state.
 */
export class WorkingSigns {
  /** By case, oldest first. */
  private readonly watches = new Map<string, Watch>();
  private calls = { second: 0, count: 0 };

  constructor(private readonly gateway: () => Gateway) {}

  /** A turn of this case is due. */
  watch(caseId: string): void {
    if (!this.watches.has(caseId)) this.watches.set(caseId, { since: performance.now(), calling: false });
  }

  /** A turn of this case has ended its request. If that was quick, nothing need be asked or shown. */
  answered(caseId: string): void {
    const watch = this.watches.get(caseId);
    if (watch && !watch.shown && !watch.calling) this.watches.delete(caseId);
  }

  /** Brings the signs up to date. It does not wait for the platforms. */
  async updateAll(): Promise<void> {
    const slow = [...this.watches].filter(
      ([, { since, calling }]) => !calling && performance.now() - since >= QUICK_ANSWER_MS,
    );
    if (slow.length === 0) return;
    const { db, log } = this.gateway();
    const rows = await readWaiting(
      db,
      slow.map(([caseId]) => caseId),
    );
    const waiting = new Map(rows.map((row) => [row.caseId, row]));
    // Newest first: where the calls do not suffice for all, it can still be in time for those.
    for (const [caseId, watch] of slow.reverse()) {
      if (this.watches.get(caseId) !== watch) continue;
      watch.calling = true;
      void this.update(caseId, watch, waiting.get(caseId))
        .catch((err: unknown) => log.warn({ err, case: caseId }, 'could not show that the bot is working'))
        .finally(() => (watch.calling = false));
    }
  }

  private async update(caseId: string, watch: Watch, waiting: WaitingRequest | undefined): Promise<void> {
    const { shown } = watch;
    if (!waiting) this.watches.delete(caseId);
    if (shown && shown.key !== waiting?.key) {
      watch.shown = undefined;
      return shown.sign?.hide?.();
    }
    if (waiting && performance.now() >= (shown?.renewAt ?? 0) && this.mayCall())
      await this.show(watch, waiting);
  }

  private async show(watch: Watch, waiting: WaitingRequest): Promise<void> {
    const gateway = this.gateway();
    const { place, key, messageKey } = waiting;
    const platform = gateway.messageSender.platforms.get(place.platform);
    const sign = platform?.workingSign?.(place, messageKey);
    const shown = (watch.shown = {
      key,
      sign,
      renewAt: performance.now() + (sign?.renewEveryMs ?? Infinity),
    });
    try {
      if (sign) return await sign.show(translate(workingStatus(), await localeAt(gateway, place)));
    } catch (error) {
      if (!(error instanceof Undelivered) || error.passing) throw error;
      Object.assign(shown, { sign: undefined, renewAt: Infinity });
    }
    if (platform?.remove) await addWorkingNote(gateway.db, waiting, messageAt(place, workingNote()));
  }

  private mayCall(): boolean {
    const second = Math.floor(performance.now() / SECOND);
    if (second !== this.calls.second) this.calls = { second, count: 0 };
    return this.calls.count++ < MOST_CALLS_PER_SECOND;
  }
}
