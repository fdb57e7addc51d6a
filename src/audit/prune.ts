import type { ArchiveSettings } from '../config/config.ts';
import type { Keys } from '../core/value/keys.ts';
import type { Database } from '../store/database.ts';
import { readEventPages, type StoredEvent } from '../store/events.ts';
import { rollUp } from '../store/figures.ts';
import {
  type CaseToPrune,
  type OldCase,
  type PruningRefusal,
  type PruningTerms,
  readCheckpointKeys,
  readEachOperation,
  readOldCases,
  removeCases,
} from '../store/pruning.ts';
import { writeArchive } from './archive.ts';
import { Chain, isOfType } from './chain.ts';
import { CheckpointWriter } from './checkpoint-writer.ts';
import type { EventEntry } from './entries.ts';
import { pruningEvent } from './pruning-event.ts';
import { type RecordSigner, signerOf } from './signing.ts';
import { readWithholder, type Withholder } from './withheld.ts';

/** A message to one of these cases waits for their commit, which takes some tens of milliseconds. */
const CASES_PER_COMMIT = 25;
/** They are in memory together, and make one file of the export. */
const EVENTS_PER_ROUND = 10_000;
/** For each reason, this many of the cases that stay are named. */
const EXAMPLES_KEPT = 3;

/** `undo`: an Undo button rests on it. `damaged`: its chain does not verify. `unsealed`: no checkpoint covers it. */
export type ReasonToStay = PruningRefusal | 'undo' | 'damaged' | 'unsealed';

export interface PruningOrder {
  readonly terms: PruningTerms;
  /** The cases that must stay for a reason which Postgres cannot see. */
  readonly needed: ReadonlyMap<string, ReasonToStay>;
  readonly archive: ArchiveSettings | undefined;
  /** Only counts. */
  readonly isDryRun: boolean;
  readonly mustStop: () => boolean;
}

export interface PruningResult {
  cases: number;
  operations: number;
  events: number;
  files: number;
  /** The cases that were opened before the cutoff and stay. */
  readonly kept: Map<ReasonToStay, { count: number; readonly examples: string[] }>;
  /** Whether it ended early because another config came into force. */
  isOutdated: boolean;
}

interface CheckedCase extends OldCase {
  /** As they are exported. */
  readonly events: readonly EventEntry[];
}

class Pruner {
  readonly result: PruningResult = {
    cases: 0,
    operations: 0,
    events: 0,
    files: 0,
    kept: new Map(),
    isOutdated: false,
  };
  private readonly signer: RecordSigner;
  private checkpointKeys: Promise<string[]> | undefined;

  constructor(
    private readonly db: Database,
    { key }: Keys,
    private readonly order: PruningOrder,
  ) {
    this.signer = signerOf(key, db.tenant);
  }

  async run(): Promise<void> {
    let round: CheckedCase[] = [];
    let events = 0;
    for await (const page of readOldCases(this.db, this.order.terms)) {
      const withhold = await this.withholderFor(page);
      for (const old of page) {
        if (this.mustStop()) return;
        const checked = old.refusal ?? this.order.needed.get(old.id) ?? (await this.check(old, withhold));
        if (typeof checked === 'string') {
          this.keep(old.id, checked);
          continue;
        }
        round.push(checked);
        events += checked.events.length;
        if (events < EVENTS_PER_ROUND) continue;
        await this.remove(round);
        [round, events] = [[], 0];
      }
    }
    await this.remove(round);
  }

  private mustStop(): boolean {
    return this.result.isOutdated || this.order.mustStop();
  }

  /** Read before the events. Afterwards another process may have pruned the operations that tell what is sensitive. */
  private async withholderFor(page: readonly OldCase[]): Promise<Withholder> {
    const { db, order } = this;
    if (!order.archive?.withText || order.isDryRun) return (entry) => ({ ...entry, text: null });
    const going = page.filter(({ id, refusal }) => !refusal && !order.needed.has(id));
    const operations = readEachOperation(
      db,
      going.flatMap((old) => old.operations),
    );
    return readWithholder(
      db,
      operations,
      going.map(({ id }) => id),
    );
  }

  /** Reads a case's chain, and verifies it. Pruning one that was tampered with would sign the evidence away. */
  private async check(old: OldCase, withhold: Withholder): Promise<CheckedCase | ReasonToStay> {
    const events: StoredEvent[] = [];
    for await (const page of readEventPages(this.db, true, old.id)) events.push(...page);
    // Another process has been faster.
    if (events.some((event) => isOfType(event, 'pruned'))) return 'busy';

    const erasers: string[] = [];
    const chain = new Chain(old.id, true, (key) => erasers.push(key));
    const seals = new Map(old.seals.map((seal) => [seal.seq, seal]));
    for (const event of events) {
      chain.add(event);
      const seal = seals.get(event.seq);
      if (seal) chain.seal(seal);
      seals.delete(event.seq);
    }
    if (seals.size > 0 || chain.end() || !(await this.areKnown(erasers)))
      return (await this.hasMoved(old.id, events)) ? 'busy' : 'damaged';
    // A real run begins with a checkpoint, which a dry run has not made.
    if (chain.unsealed > 0 && !this.order.isDryRun) return 'unsealed';
    return { ...old, events: events.map((event) => withhold({ kind: 'event', ...event })) };
  }

  /** A long chain is read in pages, between which an erasure or a pruning may have come. */
  private async hasMoved(id: string, events: readonly StoredEvent[]): Promise<boolean> {
    let head: string | undefined;
    for await (const page of readEventPages(this.db, false, id)) head = page.at(-1)?.hash;
    return head !== events.at(-1)?.hash;
  }

  /** As for `audit verify`, a key counts if a checkpoint names it. A checkpoint that does not belong is never pruned. */
  private async areKnown(keys: readonly string[]): Promise<boolean> {
    const others = keys.filter((key) => key !== this.signer.publicKey);
    if (others.length === 0) return true;
    const known = await (this.checkpointKeys ??= readCheckpointKeys(this.db));
    return others.every((key) => known.includes(key));
  }

  private async remove(round: readonly CheckedCase[]): Promise<void> {
    const { db, signer, result } = this;
    const { archive, isDryRun, terms } = this.order;
    const chains = round.map(({ events }) => events).filter((events) => events.length > 0);
    if (archive && !isDryRun && chains.length > 0) {
      await writeArchive(db.tenant, signer, archive, chains);
      result.files++;
    }
    for (let at = 0; at < round.length && !this.mustStop(); at += CASES_PER_COMMIT) {
      const batch = round.slice(at, at + CASES_PER_COMMIT);
      const refusals = isDryRun
        ? []
        : await removeCases(
            db,
            batch.map((one) => this.signed(one)),
            terms,
          );
      batch.forEach(({ id, operations, events }, index) => {
        const refusal = refusals[index];
        if (refusal === 'lagging') result.isOutdated = true;
        else if (refusal) this.keep(id, refusal);
        else {
          result.cases++;
          result.operations += operations.length;
          result.events += events.length;
        }
      });
    }
  }

  private signed({ id, operations, events }: CheckedCase): CaseToPrune {
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last) return { id };
    const { seq, hash } = last;
    const lastAt = (events.findLast((event) => !isOfType(event, 'erased')) ?? first).at;
    const event = pruningEvent(this.signer, id, {
      events: seq,
      head: hash,
      firstAt: first.at,
      lastAt,
      operations,
    });
    return { id, chain: { seq, hash, lastAt, event } };
  }

  private keep(id: string, reason: ReasonToStay): void {
    const kept = this.result.kept.get(reason) ?? { count: 0, examples: [] };
    if (kept.count++ < EXAMPLES_KEPT) kept.examples.push(id);
    this.result.kept.set(reason, kept);
  }
}

/** Removes the cases that nothing rests on. Each goes whole or not at all, so any number of processes may run this or die in it. */
export async function pruneCases(db: Database, keys: Keys, order: PruningOrder): Promise<PruningResult> {
  const sealer = new CheckpointWriter(db, keys);
  if (!order.isDryRun) {
    // The figures are made from the operations' rows. The checkpoint also makes the signing key known to the record.
    await rollUp(db);
    await sealer.seal();
  }
  const pruner = new Pruner(db, keys, order);
  await pruner.run();
  if (!order.isDryRun && pruner.result.cases > 0) await sealer.seal();
  return pruner.result;
}
