import type { Seal } from '../store/checkpoints.ts';
import { type StoredEvent, textDigest } from '../store/events.ts';
import { digestOfText } from '../value/digest.ts';

export interface Break {
  readonly caseId: string;
  readonly seq: number;
  readonly what:
    'missing' | 'altered' | 'text_altered' | 'text_removed' | 'rebuilt' | 'cut' | 'deleted' | 'never_sealed';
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
  private seq = 0;
  private hash: string;
  private broken: Break | undefined;
  /** The first event whose text is gone, with no erasure on record since. */
  private textGoneAt: number | undefined;

  constructor(
    readonly caseId: string,
    private readonly withText: boolean,
  ) {
    this.hash = caseId;
  }

  /** Must agree with `countersign.append_events`. */
  add(event: StoredEvent): void {
    const { seq, at, body, hash, text } = event;
    const expected = this.seq + 1;
    if (seq > expected) this.break(expected, 'missing');
    else if (seq < expected || digestOfText(`${this.hash}\n${seq}\n${at}\n${body}`) !== hash)
      this.break(expected, 'altered');

    const digest = this.withText || text ? TEXT_DIGEST.exec(body)?.[1] : undefined;
    if (text && textDigest(text.salt, text.content) !== digest) this.break(seq, 'text_altered');
    if (isOfType(event, 'erased')) this.textGoneAt = undefined;
    else if (digest && !text) this.textGoneAt ??= seq;

    this.seq = seq;
    this.hash = hash;
    this.unsealed++;
    this.firstUnsealed ??= event;
  }

  /** A seal comes straight after the event that it names. */
  seal({ seq, hash }: Seal): void {
    if (this.seq !== seq) this.break(this.seq + 1, this.seq === 0 ? 'deleted' : 'cut');
    else if (this.hash !== hash) this.break(seq, 'rebuilt');
    this.unsealed = 0;
    this.firstUnsealed = undefined;
  }

  end(): Break | undefined {
    if (this.textGoneAt !== undefined) this.break(this.textGoneAt, 'text_removed');
    return this.broken;
  }

  private break(seq: number, what: Break['what']): void {
    this.broken ??= { caseId: this.caseId, seq, what };
  }
}
