import {
  readCheckpointPages,
  readLastCheckpoint,
  readSealPages,
  type Seal,
  type SignedCheckpoint,
} from '../store/checkpoints.ts';
import type { Database } from '../store/database.ts';
import { readEventPages, type StoredEvent } from '../store/events.ts';
import { isOfType } from './chain.ts';

/** Bounds the memory of a reading. A longer case that is pruned just as it is read seems broken, until the next reading. */
const MOST_EVENTS_HELD = 20_000;

export interface EventEntry extends StoredEvent {
  readonly kind: 'event';
  /** Marks a text that an export leaves out because it holds a sensitive value. */
  readonly withheld?: true | undefined;
}

/**
 * The record as one stream, from the database or from an export: the start, each case's events with its seals among
 * them, the checkpoints, and the end. An archive has one signature in place of seals and checkpoints.
 */
export type RecordEntry =
  | { readonly kind: 'start'; readonly format: 1; readonly tenant: string; readonly withText: boolean }
  | EventEntry
  | ({ readonly kind: 'seal' } & Seal)
  | ({ readonly kind: 'checkpoint' } & SignedCheckpoint)
  | { readonly kind: 'archive'; readonly key: string; readonly signature: string }
  | { readonly kind: 'end' };

function comesBefore(seal: Seal, { caseId, seq }: StoredEvent): boolean {
  return seal.caseId === caseId ? seal.seq < seq : seal.caseId < caseId;
}

/** Holds each page's last case back until its end is read, and drops those events if it was pruned in between. */
async function* withWholeCases(pages: AsyncIterable<StoredEvent[]>): AsyncGenerator<StoredEvent[]> {
  let held: StoredEvent[] = [];
  for await (const page of pages) {
    const [first] = page;
    const wasPruned = first && first.caseId === held[0]?.caseId && isOfType(first, 'pruned');
    const events = wasPruned ? page : held.concat(page);
    const lastCase = events.findIndex(({ caseId }) => caseId === events.at(-1)?.caseId);
    const ready = events.length - lastCase > MOST_EVENTS_HELD ? events.length : lastCase;
    held = events.slice(ready);
    yield events.slice(0, ready);
  }
  yield held;
}

/**
 * The record, a page at a time, while the bot goes on writing. It needs no snapshot: the last checkpoint is fixed
 * first, all that it covers is committed, and whatever comes later reads as not yet sealed.
 */
export async function* readEntries(db: Database, withText: boolean): AsyncGenerator<RecordEntry[]> {
  const upTo = (await readLastCheckpoint(db))?.number ?? 0;
  yield [{ kind: 'start', format: 1, tenant: db.tenant, withText }];

  const sealPages = readSealPages(db, upTo);
  const nextSeals = async (): Promise<Seal[]> => ((await sealPages.next()).value ?? []).reverse();
  /** The next one last. */
  let seals = await nextSeals();
  for await (const events of withWholeCases(readEventPages(db, withText))) {
    let entries: RecordEntry[] = [];
    for (const event of events) {
      for (let seal = seals.at(-1); seal && comesBefore(seal, event); seal = seals.at(-1)) {
        entries.push({ kind: 'seal', ...seal });
        seals.pop();
        if (seals.length > 0) continue;
        yield entries;
        [entries, seals] = [[], await nextSeals()];
      }
      entries.push({ kind: 'event', ...event });
    }
    yield entries;
  }
  for (; seals.length > 0; seals = await nextSeals())
    yield seals.reverse().map((seal) => ({ kind: 'seal', ...seal }));

  for await (const page of readCheckpointPages(db, upTo))
    yield page.map((checkpoint) => ({ kind: 'checkpoint', ...checkpoint }));
  yield [{ kind: 'end' }];
}
