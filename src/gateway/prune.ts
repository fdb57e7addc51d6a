import { pruneCases, type PruningOrder, type PruningResult, type ReasonToStay } from '../audit/prune.ts';
import type { PruneSettings } from '../config/config.ts';
import type { Operation } from '../core/operation/operation.ts';
import { isPlan, planChoices } from '../core/operation/plan-state.ts';
import { isFinal } from '../core/operation/states.ts';
import { readLatestProposals } from '../store/business-rules.ts';
import { casesChangingSameRecords, readEachOperation, readOldOperationIds } from '../store/pruning.ts';
import { offersUndo } from './deciding/undo.ts';
import type { Gateway } from './gateway.ts';
import { compiledPlanOf } from './plans/compiled-plan.ts';
import { RECENTLY_MS } from './preparing/repeats.ts';

/** The tools of the steps that an open plan may still start. A timed undo is not among them, since it runs whatever was done before. */
function toolsToCome(operation: Operation): string[] {
  if (!isPlan(operation) || !operation.sealed || isFinal(operation.state)) return [];
  const next = operation.progress.run?.at ?? 0;
  return compiledPlanOf(operation)
    .steps.slice(next)
    .flatMap((step) => (step.kind === 'call' ? step.tool : []));
}

/**
 * What open work, proposed business rules and Undo buttons rest on: their own cases, and the changes that they will be compared with. Whatever
 * is asked for after this has been read looks back only `RECENTLY_MS`, and Postgres keeps those changes anyway.
 */
async function neededCases(
  { db }: Gateway,
  cutoff: number,
  mustStop: () => boolean,
): Promise<Pick<PruningOrder, 'needed'> & { plannedTools: Record<string, number> }> {
  const needed = new Map<string, ReasonToStay>();
  const plannedTools = new Map<string, number>();
  for await (const page of readOldOperationIds(db, cutoff + RECENTLY_MS)) {
    const [open, undoable]: [string[], string[]] = [[], []];
    for await (const operation of readEachOperation(
      db,
      page.map(({ id }) => id),
    )) {
      if (operation.dueAt !== null) open.push(operation.id);
      if (isPlan(operation) ? planChoices(operation).undo : offersUndo(operation)) {
        undoable.push(operation.id);
        needed.set(operation.caseId, 'undo');
      }
      const since = operation.createdAt - RECENTLY_MS;
      for (const tool of toolsToCome(operation))
        plannedTools.set(tool, Math.min(since, plannedTools.get(tool) ?? since));
    }
    if (mustStop()) break;
    for (const id of await casesChangingSameRecords(db, undoable, 0)) needed.set(id, 'undo');
    for (const id of await casesChangingSameRecords(db, open, RECENTLY_MS)) needed.set(id, 'compared');
  }
  for (const { caseId, deadline } of await readLatestProposals(db, Number.MAX_SAFE_INTEGER))
    if (deadline > db.now()) needed.set(caseId, 'rule');
  return { needed, plannedTools: Object.fromEntries(plannedTools) };
}

/** Prunes the cases that have been quiet for the period. */
export async function prune(
  gateway: Gateway,
  { afterMs, archive }: PruneSettings,
  { isDryRun, mustStop }: Pick<PruningOrder, 'isDryRun' | 'mustStop'>,
): Promise<PruningResult> {
  const { db, config } = gateway;
  const cutoff = db.now() - afterMs;
  // A stop is final, since `needed` is incomplete after one.
  let hasStopped = false;
  const stops = (): boolean => (hasStopped ||= mustStop());
  const { needed, plannedTools } = await neededCases(gateway, cutoff, stops);
  const totals = Object.fromEntries(
    [...config.history.values()].flat().map(({ name, withinMs }) => [name, withinMs]),
  );
  const terms = { cutoff, recentlyMs: RECENTLY_MS, totals, plannedTools, configDigest: config.digest };
  return pruneCases(db, gateway, { terms, needed, archive, isDryRun, mustStop: stops });
}
