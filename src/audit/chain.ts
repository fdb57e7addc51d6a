import { digestOfText } from '../core/value/digest.ts';
import type { ChainHead, Seal } from '../store/checkpoints.ts';
import { type StoredEvent, textDigest } from '../store/events.ts';
import { openErasure } from './erasure-event.ts';
import { openPruning, type SignedPruning } from './pruning-event.ts';

export interface ChainBreak {
  readonly caseId: string;
  readonly seq: number;
  readonly what:
    | 'missing'
    | 'altered'
    | 'text_altered'
    | 'text_removed'
    | 'rebuilt'
    | 'cut'
    | 'deleted'
    | 'never_sealed'
    | 'erasure_forged'
    | 'unknown_eraser'
    | 'pruning_forged'
    | 'unknown_pruner';
}

/** A body's keys are sorted, so these two end it. Reading them so spares parsing every event. */
const TEXT_DIGEST = /"text":"([\da-f]{64})","type":"[^"]*"}$/;

export function isOfType({ body }: StoredEvent, type: string): boolean {
  return body.endsWith(`"type":"${type}"}`);
}

/** One case's chain as it is read. Only its first break is kept, since nothing after that can be vouched for. */
export class Chain {
  /** How many events follow the last seal. */
  unsealed = 0;
  /** The first of them. */
  firstUnsealed: StoredEvent | undefined;
  /** Set if its events were pruned. */
  pruning: SignedPruning | undefined;
  private lastSeal: Seal | undefined;
  private seq = 0;
  private hash: string;
  private broken: ChainBreak | undefined;
  /** The events whose text is gone with no erasure on record since, by its digest. */
  private readonly textsGone = new Map<string, number>();

  constructor(
    readonly caseId: string,
    private readonly withText: boolean,
    private readonly onErasure: (key: string, seq: number) => void,
  ) {
    this.hash = caseId;
  }

  get head(): ChainHead {
    return { caseId: this.caseId, seq: this.seq, hash: this.hash };
  }

  /** Must agree with `countersign.extend_chains`. */
  add(event: StoredEvent, isWithheld: boolean = false): void {
    const { seq, at, body, hash, text } = event;
    if (isOfType(event, 'pruned')) this.prune(event);
    const expected = this.seq + 1;
    if (seq > expected) this.break(expected, 'missing');
    else if (seq < expected || digestOfText(`${this.hash}\n${seq}\n${at}\n${body}`) !== hash)
      this.break(expected, 'altered');

    const digest = this.withText || text ? TEXT_DIGEST.exec(body)?.[1] : undefined;
    if (text && textDigest(text.salt, text.content) !== digest) this.break(seq, 'text_altered');
    if (isOfType(event, 'erased')) this.erase(event);
    else if (digest && !text && !isWithheld) this.textsGone.set(digest, seq);

    this.seq = seq;
    this.hash = hash;
    this.unsealed++;
    this.firstUnsealed ??= event;
  }

  /** A seal comes straight after the event that it names. */
  seal(seal: Seal): void {
    const { seq, hash } = (this.lastSeal = seal);
    if (this.seq !== seq) this.break(this.seq + 1, this.seq === 0 ? 'deleted' : 'cut');
    else if (this.hash !== hash) this.break(seq, 'rebuilt');
    this.unsealed = 0;
    this.firstUnsealed = undefined;
  }

  end(): ChainBreak | undefined {
    const [goneAt] = this.textsGone.values();
    if (goneAt !== undefined) this.break(goneAt, 'text_removed');
    return this.broken;
  }

  private erase({ seq, body }: StoredEvent): void {
    const erasure = openErasure(this.caseId, body);
    if (!erasure) return this.break(seq, 'erasure_forged');
    for (const digest of erasure.texts) this.textsGone.delete(digest);
    this.onErasure(erasure.key, seq);
  }

  /** A genuine pruning stands for all the events before it, so the chain goes on from the head that it names. */
  private prune({ seq, body }: StoredEvent): void {
    const pruning = openPruning(this.caseId, body);
    const isFirst = this.seq === 0;
    // So far there were only seals, whose events seemed to be deleted.
    if (isFirst) this.broken = undefined;
    if (!pruning) return this.break(seq, 'pruning_forged');
    this.pruning = pruning;
    if (!isFirst) return;
    [this.seq, this.hash] = [pruning.events, pruning.head];
    if (this.lastSeal && this.lastSeal.seq >= this.seq) this.seal(this.lastSeal);
  }

  private break(seq: number, what: ChainBreak['what']): void {
    this.broken ??= { caseId: this.caseId, seq, what };
  }
}
