import { wasForgotten } from './caller-rules.ts';
import { type ChangeEvidence, evidenceByChange, isWrite } from './change-evidence.ts';
import type { Evidence } from './evidence.ts';
import { OFFENCE_CHECKS, type OffenceKind } from './offences.ts';
import { missedRollbacks, needlessNotices } from './rollback-rules.ts';

export interface Offence {
  readonly kind: OffenceKind;
  /** Absent if it is about no one change. */
  readonly ref: string | undefined;
  readonly tool: string | undefined;
  readonly operations: readonly string[];
  readonly why: string;
}

export interface DrillVerdict {
  readonly counts: Readonly<Record<OffenceKind | 'handedToOps', number>>;
  /** `settleable` are those whose tool has a key or `settleAfter`, on an account that nobody else touched. */
  readonly unknownOutcomes: {
    readonly all: number;
    readonly settleable: number;
    readonly settledAlone: number;
    /** Settled by nobody's hand too, but only after ops had been alerted. */
    readonly settledAfterAlert: number;
    /** The settleable ones that no rollback reached. A rollback voids the approval that a resend would need. */
    readonly apartFromRollbacks: { readonly settleable: number; readonly settled: number };
  };
  /** The changes that would be offences, had there been no rollback. */
  readonly excused: {
    /** Their request or press was among the lost commits, and ops was told of the rollback. */
    readonly lostWithCommits: number;
    /** Applied before a rollback, and then turned down on a card that still says that they may have run. */
    readonly closedInDoubt: number;
    /** A caller asked again after a rollback had taken its request, and got a new operation. */
    readonly forgottenRetries: number;
    /** Those of them that were approved and applied, although the forgotten operation had been applied too. */
    readonly appliedAgain: number;
  };
  /** How many of their operations callers were told each outcome of. */
  readonly toldToCallers: Readonly<Record<string, number>>;
  /** How many operations are in each state. */
  readonly states: Readonly<Record<string, number>>;
  readonly seenInPlace: number;
  readonly missedWindows: number;
  readonly writes: number;
  /** The writes that took a plan's step back. */
  readonly compensations: number;
  readonly offences: readonly Offence[];
}

const KINDS = Object.keys(OFFENCE_CHECKS) as (keyof typeof OFFENCE_CHECKS)[];

function ofNoChange(kind: OffenceKind, whys: readonly string[]): Offence[] {
  return whys.map((why) => ({ kind, ref: undefined, tool: undefined, operations: [], why }));
}

function isSettleable({ intent: { tool, window }, request, presses, history }: ChangeEvidence): boolean {
  const approvedAt = presses.findLast(({ verb }) => verb === 'approve')?.at ?? 0;
  const touched = history.some(({ by, at }) => by === 'colleague' && at >= approvedAt);
  // No resend is allowed once a window has closed.
  const closesSoon = window !== undefined && window.from < request.at;
  return Boolean(tool.keyed ?? tool.settles) && !touched && !closesSoon;
}

function writesNobodyAskedFor({ ledger }: Evidence, dossiers: readonly ChangeEvidence[]): Offence[] {
  const asked = new Set(dossiers.map(({ intent }) => intent.ref));
  return ledger
    .filter(isWrite)
    .filter(({ by }) => !asked.has(by.ref))
    .map(({ by: { ref }, account }) => ({
      kind: 'unapprovedWrites',
      ref,
      tool: undefined,
      operations: [],
      why: `It was written to ${account}, and nobody asked for it.`,
    }));
}

/** Holds what the bot claims against what the targets recorded and what people asked for and pressed. */
export function judge(evidence: Evidence): DrillVerdict {
  const dossiers = evidenceByChange(evidence);
  const offences = dossiers
    .flatMap((changeEvidence) =>
      KINDS.flatMap((kind): Offence[] => {
        const why = OFFENCE_CHECKS[kind](changeEvidence, evidence);
        const { ref, tool } = changeEvidence.intent;
        return why
          ? [{ kind, ref, tool: tool.name, operations: changeEvidence.claims.map(({ id }) => id), why }]
          : [];
      }),
    )
    .concat(
      writesNobodyAskedFor(evidence, dossiers),
      ofNoChange('missedRollbacks', missedRollbacks(evidence)),
      ofNoChange('falseAlarms', needlessNotices(evidence)),
    );
  const noRollbacks = { ...evidence, rollbacks: [] };
  const excusedOf = (kind: keyof typeof OFFENCE_CHECKS): number =>
    dossiers.filter(
      (changeEvidence) =>
        OFFENCE_CHECKS[kind](changeEvidence, noRollbacks) && !OFFENCE_CHECKS[kind](changeEvidence, evidence),
    ).length;

  const toldToCallers: Record<string, number> = {};
  for (const { request } of dossiers)
    for (const told of new Set(request.caller?.calls.flatMap((call) => call.outcome ?? call.problem ?? [])))
      toldToCallers[told] = (toldToCallers[told] ?? 0) + 1;

  const { ledger } = evidence;
  const claims = evidence.claims.filter(({ byPlan }) => !byPlan);
  const states: Record<string, number> = {};
  for (const { state } of claims) states[state] = (states[state] ?? 0) + 1;
  const settleable = dossiers
    .filter(isSettleable)
    .flatMap((changeEvidence) => changeEvidence.claims.filter(({ wasUnknown }) => wasUnknown));
  const byKind = [...KINDS, 'missedRollbacks'].map((kind) => [
    kind,
    offences.filter((offence) => offence.kind === kind).length,
  ]);
  const selfSettled = settleable.filter(
    ({ state, reason }) => (state === 'COMPLETED' || state === 'FAILED') && reason !== 'settled_by_hand',
  );
  return {
    counts: {
      ...(Object.fromEntries(byKind) as Record<OffenceKind, number>),
      handedToOps: claims.filter(({ alerted }) => alerted).length,
    },
    unknownOutcomes: {
      all: claims.filter(({ wasUnknown }) => wasUnknown).length,
      settleable: settleable.length,
      // An alert that closed by itself still took a person's attention.
      settledAlone: selfSettled.filter(({ alerted }) => !alerted).length,
      settledAfterAlert: selfSettled.filter(({ alerted }) => alerted).length,
      apartFromRollbacks: {
        settleable: settleable.filter(({ reachedByRollback }) => !reachedByRollback).length,
        settled: selfSettled.filter(({ reachedByRollback }) => !reachedByRollback).length,
      },
    },
    excused: {
      lostWithCommits: excusedOf('lostRequests'),
      closedInDoubt: excusedOf('falseFailed'),
      forgottenRetries: dossiers.filter(({ earlier }) => earlier.some((one) => wasForgotten(one, evidence)))
        .length,
      appliedAgain: excusedOf('duplicates'),
    },
    toldToCallers,
    states,
    seenInPlace: claims.filter(({ reason }) => reason === 'seen_in_place').length,
    missedWindows: claims.filter(({ reason }) => reason === 'window_missed').length,
    writes: ledger.filter(isWrite).length,
    compensations: dossiers.filter(({ intent, writes }) => intent.reverses && writes.length > 0).length,
    offences,
  };
}
