import { type StoredEvent, textDigest } from '../store/events.ts';
import { digestOfText } from '../value/digest.ts';

export interface Break {
  readonly caseId: string;
  readonly seq: number;
  readonly what: 'missing' | 'altered' | 'text_altered';
}

export interface Audit {
  readonly cases: number;
  readonly events: number;
  /** The first in each broken case, since nothing after it can be vouched for. */
  readonly breaks: readonly Break[];
}

/** Must agree with `countersign.append_events`. A case's id stands before its first event. */
function faultIn(event: StoredEvent, previous: Pick<StoredEvent, 'seq' | 'hash'>): Break['what'] | undefined {
  const { seq, at, body, hash, text } = event;
  if (seq !== previous.seq + 1) return 'missing';
  if (digestOfText([previous.hash, seq, at, body].join('\n')) !== hash) return 'altered';
  if (text && textDigest(text.salt, text.content) !== text.digest) return 'text_altered';
  return undefined;
}

/** Takes events by case and in order. Personal text that has been removed breaks nothing. */
export async function verifyChains(events: AsyncIterable<StoredEvent>): Promise<Audit> {
  const audit = { cases: 0, events: 0, breaks: [] as Break[] };
  let previous: Pick<StoredEvent, 'caseId' | 'seq' | 'hash'> | undefined;
  for await (const event of events) {
    const { caseId } = event;
    if (previous?.caseId !== caseId) {
      previous = { caseId, seq: 0, hash: caseId };
      audit.cases++;
    }
    const what = audit.breaks.at(-1)?.caseId === caseId ? undefined : faultIn(event, previous);
    if (what) audit.breaks.push({ caseId, seq: previous.seq + 1, what });
    previous = event;
    audit.events++;
  }
  return audit;
}
