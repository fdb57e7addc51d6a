import { HOUR } from '../core/value/duration.ts';
import type { StoredEvent } from '../store/events.ts';
import { Chain, type ChainBreak, isOfType } from './chain.ts';
import { CheckpointChecker, type CheckpointFlaw, type TrustedKeysAndMarks } from './checkpoint-checker.ts';
import { archiveStatement, withSeal } from './checkpoint.ts';
import type { RecordEntry } from './entries.ts';
import { isSignedBy } from './signing.ts';

/** More would be read by nobody, and would let a ruined record fill the memory. */
const MOST_FINDINGS_KEPT = 100;
/** An event bears the time at which its statement began, and none runs for anywhere near this long. */
const LATEST_COMMIT_MS = HOUR;

/** All but the first two can only befall an export. */
export type RecordFinding =
  | ChainBreak
  | CheckpointFlaw
  | { readonly what: 'disordered'; readonly caseId: string }
  | { readonly what: 'unfinished' | 'archive_altered' }
  | { readonly what: 'unknown_archiver'; readonly key: string };

export interface VerificationResult {
  cases: number;
  events: number;
  /** Events that are newer than the last checkpoint. */
  unsealed: number;
  /** Texts that an export has left out as sensitive. */
  withheld: number;
  /** The cases that were pruned, and the time of the latest event that went with them. */
  readonly pruned: { cases: number; operations: number; lastAt: number };
  /** Whether it is the export of a pruning, which has a signature in place of checkpoints. */
  isArchive: boolean;
  last: CheckpointChecker['last'];
  /** When `countersign recover` last ran. */
  restoredAt: number | undefined;
  readonly findings: RecordFinding[];
  /** Including those that were not kept. */
  found: number;
}

class Verifier {
  readonly audit: VerificationResult = {
    cases: 0,
    events: 0,
    unsealed: 0,
    withheld: 0,
    pruned: { cases: 0, operations: 0, lastAt: 0 },
    isArchive: false,
    last: undefined,
    restoredAt: undefined,
    findings: [],
    found: 0,
  };
  private readonly succession: CheckpointChecker;
  private start = { tenant: '', withText: false };
  private chain: Chain | undefined;
  private oldestUnsealed: StoredEvent | undefined;
  /** The first erasure or pruning under each key. Which keys count is known only once the checkpoints have been read. */
  private readonly signers = new Map<string, ChainBreak>();
  /** The digest of the heads of the chains so far. */
  private heads = '';
  private archive: Extract<RecordEntry, { kind: 'archive' }> | undefined;
  private finished = false;

  constructor(private readonly trust: TrustedKeysAndMarks) {
    this.succession = new CheckpointChecker(trust, (flaw) => this.report(flaw));
  }

  take(entry: RecordEntry): void {
    this.finished = entry.kind === 'end';
    switch (entry.kind) {
      case 'start':
        this.start = entry;
        break;
      case 'event':
        this.chainOf(entry.caseId).add(entry, entry.withheld);
        this.audit.events++;
        if (entry.withheld) this.audit.withheld++;
        if (isOfType(entry, 'restored')) this.audit.restoredAt = entry.at;
        break;
      case 'seal':
        this.chainOf(entry.caseId).seal(entry);
        this.succession.addSeal(entry);
        break;
      case 'checkpoint':
        this.succession.add(entry, this.start.tenant);
        break;
      case 'archive':
        this.archive = entry;
        this.audit.isArchive = true;
        break;
      case 'end':
    }
  }

  end(): VerificationResult {
    const { succession, audit } = this;
    this.endChain();
    if (!this.finished) this.report({ what: 'unfinished' });
    succession.end();
    // Whoever signed an archive has checked the keys in it against the record.
    if (this.archive) this.checkArchive(this.archive);
    else for (const [key, finding] of this.signers) if (!succession.keys.has(key)) this.report(finding);
    const oldest = this.oldestUnsealed;
    if (oldest && oldest.at < succession.completeAt - LATEST_COMMIT_MS)
      this.report({ what: 'never_sealed', caseId: oldest.caseId, seq: oldest.seq });
    return { ...audit, last: succession.last };
  }

  private checkArchive({ key, signature }: { key: string; signature: string }): void {
    if (!isSignedBy(key, archiveStatement(this.start, this.heads), signature))
      this.report({ what: 'archive_altered' });
    else if (!this.trust.publicKeys.includes(key)) this.report({ what: 'unknown_archiver', key });
  }

  private chainOf(caseId: string): Chain {
    if (this.chain?.caseId === caseId) return this.chain;
    this.endChain();
    // A case that came twice could show one history to this check and another to a reader.
    if (this.chain && caseId < this.chain.caseId) this.report({ what: 'disordered', caseId });
    this.audit.cases++;
    this.chain = new Chain(caseId, this.start.withText, (key, seq) => {
      if (!this.signers.has(key)) this.signers.set(key, { what: 'unknown_eraser', caseId, seq });
    });
    return this.chain;
  }

  private endChain(): void {
    if (!this.chain) return;
    const { caseId, head, pruning, unsealed, firstUnsealed } = this.chain;
    this.heads = withSeal(this.heads, head);
    if (pruning) {
      const { key, events, operations, lastAt } = pruning;
      const { pruned } = this.audit;
      pruned.cases++;
      pruned.operations += operations.length;
      pruned.lastAt = Math.max(pruned.lastAt, lastAt);
      if (!this.signers.has(key)) this.signers.set(key, { what: 'unknown_pruner', caseId, seq: events + 1 });
    }
    const broken = this.chain.end();
    if (broken) this.report(broken);
    this.audit.unsealed += unsealed;
    if (firstUnsealed && firstUnsealed.at < (this.oldestUnsealed?.at ?? Infinity))
      this.oldestUnsealed = firstUnsealed;
  }

  private report(finding: RecordFinding): void {
    if (this.audit.found++ < MOST_FINDINGS_KEPT) this.audit.findings.push(finding);
  }
}

/** One pass, in which no event is held. Personal text that was erased on the record breaks nothing. */
export async function verifyRecord(
  pages: AsyncIterable<readonly RecordEntry[]>,
  trust: TrustedKeysAndMarks,
): Promise<VerificationResult> {
  const verifier = new Verifier(trust);
  for await (const page of pages) for (const entry of page) verifier.take(entry);
  return verifier.end();
}
