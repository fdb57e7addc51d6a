import type { Operation } from '../operation/operation.ts';
import type { Database, Work } from '../store/database.ts';
import { Lease } from '../store/leases.ts';
import { claimMessage, type Delivery, settleMessage, type StoredMessage } from '../store/messages.ts';
import type { Log } from '../telemetry/log.ts';
import { digestOfText } from '../value/digest.ts';
import { backOff, MINUTE, SECOND } from '../value/duration.ts';
import { parseOwn } from '../value/json.ts';
import type { PlatformName } from '../value/person.ts';
import type { Message } from './card.ts';
import { draw, type Picture } from './picture.ts';
import { CALL_LIMIT_MS, type Platform, Undelivered } from './platform.ts';

/** Longer than a call, so that two deliverers never draw one card at once. */
export const DELIVERY_LEASE_MS = CALL_LIMIT_MS + 2 * SECOND;
const LONGEST_WAIT_MS = 2 * MINUTE;

export interface Parcel {
  readonly message: StoredMessage;
  readonly picture: Picture;
  readonly operation: Operation | undefined;
}

/** Says what becomes of a message that its platform will not take. It may be called again for the same message. */
export type WhenRefused = (parcel: Parcel, refusal: Undelivered) => Promise<'drop' | 'keep-trying'>;

/** Brings what the platforms show up to date with stored state. It has its own retries, and never runs an action. */
export class Courier {
  whenRefused: WhenRefused = () => Promise.resolve('keep-trying');
  private readonly underWay = new Set<Promise<void>>();

  constructor(
    private readonly db: Database,
    readonly platforms: ReadonlyMap<PlatformName, Platform>,
    private readonly log: Log,
  ) {}

  async deliver(work: Work): Promise<void> {
    const lease = new Lease(this.db, work, DELIVERY_LEASE_MS);
    const claimed = await claimMessage(this.db, lease);
    if (claimed) await lease.keptDuring(() => this.send(claimed.message, claimed.operation, lease));
  }

  /**
   * Delivers messages that a commit has just leased to this process, beside the committer's own work. If the
   * process dies first, the leases run out and they are delivered like any others.
   */
  carry(messages: readonly StoredMessage[], operations: readonly Operation[], token: string): void {
    // Posts to one place keep their order; nothing else waits for anything.
    const lastAt = new Map<string, Promise<void>>();
    for (const message of messages) {
      const lease = new Lease(this.db, { ...message, kind: 'message' }, DELIVERY_LEASE_MS, token);
      const operation = operations.find(({ id }) => id === message.operationId);
      const queue = message.ref ?? `${message.place.channel} ${message.place.thread}`;
      const previous = lastAt.get(queue);
      const delivery = lease
        .keptDuring(async () => {
          await previous;
          await this.send(message, operation, lease);
        })
        .catch((err: unknown) => this.log.warn({ err, message: message.id }, 'a delivery was left for later'))
        .finally(() => this.underWay.delete(delivery));
      lastAt.set(queue, delivery);
      this.underWay.add(delivery);
    }
  }

  async idle(): Promise<void> {
    while (this.underWay.size > 0) await Promise.all(this.underWay);
  }

  private async send(message: StoredMessage, operation: Operation | undefined, lease: Lease): Promise<void> {
    const picture = parseOwn<Picture>(message.body);
    const drawn = draw(picture, operation);
    const digest = digestOfText(JSON.stringify(drawn));
    const delivery: Delivery =
      digest === message.drawnDigest
        ? { digest }
        : await this.show(message, drawn).then(
            (ref) => ({ ref, digest }),
            (error: unknown) => this.failed({ message, picture, operation }, error),
          );
    await settleMessage(this.db, lease, delivery);
  }

  private async show({ place, ref }: StoredMessage, drawn: Message): Promise<string> {
    const platform = this.platforms.get(place.platform);
    if (!platform) throw new Undelivered('no_platform', `The config has no ${place.platform} block.`, false);
    if (ref === null) return platform.post(place, drawn);
    try {
      await platform.update(place, ref, drawn);
      return ref;
    } catch (error) {
      // The card was deleted or may no longer be edited. A second one is harmless, and a stale one misleads.
      if (error instanceof Undelivered && !error.passing) return platform.post(place, drawn);
      throw error;
    }
  }

  private async failed(parcel: Parcel, error: unknown): Promise<Delivery> {
    const { id, tries } = parcel.message;
    const refusal = error instanceof Undelivered ? error : new Undelivered('unexpected', String(error), true);
    this.log.warn(
      { message: id, code: refusal.code, why: refusal.message, tries },
      'a message was not delivered',
    );
    if (!refusal.passing && (await this.whenRefused(parcel, refusal)) === 'drop')
      return { error: refusal.code };
    const wait = Math.max(refusal.retryAfterMs ?? 0, backOff(tries, LONGEST_WAIT_MS));
    return { error: refusal.code, retryAt: this.db.now() + wait };
  }
}
