import type { AskStep, CallStep, PlanStep } from '../../config/plan.ts';
import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import { reaches } from '../../core/expression/references.ts';
import { sealedOf } from '../../core/operation/operation.ts';
import { waits } from '../../core/operation/plan.ts';
import type { Json, JsonObject } from '../../core/value/json.ts';
import { presentRequester } from '../../identity/callers.ts';
import { messageAt } from '../../messages/recipe.ts';
import { detailsNote, notDerived } from '../../messages/wording/plans.ts';
import { isToolFailure, type ReadTool, type WriteTool } from '../../tools/tool.ts';
import { LONGEST_RETRY_MS } from '../limits.ts';
import { askDirectory } from '../preparing/assess.ts';
import { findPeople } from '../preparing/person-inputs.ts';
import { lastAttemptAt, missedWindow } from '../schedule.ts';
import { baselineOf } from './baseline.ts';
import { writersFor } from './earlier-writes.ts';
import { fail, idOf, launch } from './launch.ts';
import { WAVE_ITEMS } from './limits.ts';
import { toolAndTargetDigestOf } from './plan-preview.ts';
import { fixList } from './read-list.ts';
import type { PlacedItem, RunningPlan } from './running-plan.ts';
import { discreetInputOf } from './sensitive-inputs.ts';
import { sourcesOfStep } from './sources.ts';
import { readStep } from './step.ts';

function awaitInput(runningPlan: RunningPlan, placed: PlacedItem, { form, withinMs }: AskStep): void {
  const { change, plan } = runningPlan;
  runningPlan.mark(placed, { status: 'open' });
  runningPlan.set({ askingUntil: change.now + withinMs });
  const note = detailsNote(plan, runningPlan.stepAt(placed.step).planned.title, form.inputs);
  change.messages.push(messageAt(plan.proposal.place, note));
  change.record('input_asked', { step: form.name });
}

/** Returns false if the target or the directory gave no answer, and it must be tried again. */
type Start = (placed: PlacedItem, input: JsonObject, item: Json) => Promise<boolean>;

function checking(runningPlan: RunningPlan, { check }: CallStep, tool: ReadTool): Start {
  const { gateway, change, plan, compiled } = runningPlan;
  return async (placed, input) => {
    const { planned } = runningPlan.stepAt(placed.step);
    const asked = await askDirectory(gateway, presentRequester(gateway, plan.proposal));
    if (asked.kind === 'not-yet') return false;
    if (!asked.answer) {
      fail(runningPlan, placed, { code: 'requester_gone' });
      return true;
    }
    // A check that has been reconfigured is not the one that the approvers relied on, so what follows gets its own cards.
    if (toolAndTargetDigestOf(tool) !== planned.means) runningPlan.uncoverRest();
    const reader = { compiled, tool, check, person: asked.answer };
    const checked = await readStep(gateway, change, reader, input, runningPlan.scope);
    if ('result' in checked) {
      runningPlan.mark(placed, { status: 'done', reason: undefined });
      runningPlan.keep(planned.id, checked);
    } else if (checked.passing) {
      runningPlan.mark(placed, { reason: checked.reason });
      return false;
    } else fail(runningPlan, placed, checked.reason);
    return true;
  };
}

function writing(runningPlan: RunningPlan, step: CallStep, tool: WriteTool): Start {
  let writersOf: ReturnType<typeof writersFor> | undefined;
  async function baselineFor(placed: PlacedItem, given: JsonObject): ReturnType<typeof baselineOf> {
    const { cover, digest: surveyed } = runningPlan.steps[placed.step]?.items[placed.item] ?? {};
    if (cover !== 'follows') return undefined;
    const validated = tool.validate(given);
    if ('problems' in validated) return undefined;
    const resource = tool.resource(validated.input);
    if (isToolFailure(resource)) return undefined;
    writersOf ??= writersFor(runningPlan, step, tool);
    const scope = { ...runningPlan.scope, ...validated, operation: { id: idOf(runningPlan, placed) } };
    return baselineOf(runningPlan.gateway, tool, scope, { surveyed, written: writersOf(resource) });
  }
  return async (placed, input, item) => {
    const sources = sourcesOfStep(sealedOf(runningPlan.plan).action.sources, step, tool, { item, input });
    const { gateway, plan } = runningPlan;
    // Whoever the plan's card showed stays as they were, so that the step's own check notices what has changed since.
    const options = { me: plan.proposal.requester, found: 'keep' } as const;
    const found = await askDirectory(gateway, findPeople(gateway, tool, input, options));
    if (found.kind === 'not-yet') return false;
    const withPeople = 'input' in found.answer ? found.answer.input : input;
    const baseline = await baselineFor(placed, withPeople);
    if (isToolFailure(baseline))
      runningPlan.mark(placed, { reason: { code: 'unavailable', message: baseline.failure.message } });
    else launch(runningPlan, placed, tool.name, input, baseline, sources, withPeople);
    return !isToolFailure(baseline);
  };
}

/** Whether the item's `when` holds. If not, the item is skipped, or failed if the condition cannot be evaluated. */
function meetsCondition(
  runningPlan: RunningPlan,
  placed: PlacedItem,
  { id, when }: PlanStep,
  item: Json = null,
): boolean {
  const holds = valueOrError(() => when?.condition.evaluate({ ...runningPlan.scope, item }) ?? true);
  if (holds instanceof ExpressionError)
    fail(runningPlan, placed, { code: 'check_failed', message: notDerived(holds.message) });
  else if (!holds) {
    runningPlan.skip(placed, { code: 'condition_not_met' });
    runningPlan.change.record('step_skipped', { step: id, item: placed.item });
  }
  return holds === true;
}

async function call(
  runningPlan: RunningPlan,
  wave: readonly PlacedItem[],
  step: CallStep & PlanStep,
): Promise<boolean> {
  const { gateway, scope, compiled, steps } = runningPlan;
  const tool = gateway.config.tools.get(step.tool);
  if (!tool || tool.kind !== steps.find(({ id }) => id === step.id)?.kind) {
    for (const placed of wave) fail(runningPlan, placed, { code: 'tool_removed' });
    return true;
  }
  const start = tool.kind === 'read' ? checking(runningPlan, step, tool) : writing(runningPlan, step, tool);
  const items = runningPlan.itemsOf(step);
  for (const placed of wave) {
    const item = items[placed.item];
    // A list from a read was filtered when it was fixed.
    if (step.listedBy.length === 0 && !meetsCondition(runningPlan, placed, step, item)) continue;
    const input = discreetInputOf(compiled, tool, step, scope, item);
    if (input instanceof ExpressionError)
      fail(runningPlan, placed, { code: 'check_failed', message: notDerived(input.message) });
    else if (!(await start(placed, input, item ?? null))) return false;
  }
  return true;
}

/**
 * Makes the reads behind a step's list and its `when` again if the plan has waited or stopped since, so that both are
 * those of today. A `when` keeps a read from before the plan's own write to that target, since it asks how things were.
 * Returns when to go on, if the step cannot begin now.
 */
async function readAgain(runningPlan: RunningPlan, at: number, step: PlanStep): Promise<number | undefined> {
  const { compiled, steps, change } = runningPlan;
  const isRetry = runningPlan.run.entries[at]?.some(({ tries }) => tries);
  const lists = step.kind === 'call' ? step.listedBy : [];
  for (const [from, read] of compiled.steps.slice(0, at).entries()) {
    if (read.kind !== 'call' || steps[from]?.kind !== 'read') continue;
    const isOverwritten = steps
      .slice(from, at)
      .some(({ kind, target }) => kind === 'write' && target === steps[from]?.target);
    const decides = reaches(step.when?.paths ?? [], ['steps', read.id]) && !isOverwritten;
    if (!decides && !lists.includes(read.id)) continue;
    const isOld = isRetry || steps.slice(from + 1, at + 1).some(waits);
    const placed = runningPlan.where('done', 'todo').filter((each) => each.step === from);
    if (isOld && !(await call(runningPlan, placed, read))) return change.now + LONGEST_RETRY_MS;
    if (runningPlan.where('failed').some((each) => each.step === from)) return Infinity;
  }
  return undefined;
}

/** Fixes the list of a batch that takes it from reads. Returns when to go on, if the step cannot begin now. */
async function readList(
  runningPlan: RunningPlan,
  at: number,
  step: CallStep & PlanStep,
): Promise<number | undefined> {
  const hasFailed = (): boolean => runningPlan.where('failed').some((placed) => !runningPlan.isTimed(placed));
  const laterAt = hasFailed() ? Infinity : await readAgain(runningPlan, at, step);
  if (laterAt !== undefined) return laterAt;
  fixList(runningPlan, at, step);
  return hasFailed() ? Infinity : undefined;
}

/** Fails those of these items whose step's window has closed, unless they are being tried again. Returns whether any was. */
function failMissed(runningPlan: RunningPlan, todo: readonly PlacedItem[]): boolean {
  let hasFailed = false;
  for (const placed of todo) {
    const missed = missedWindow(runningPlan.steps[placed.step]?.window, runningPlan.change.now);
    if (!missed || placed.entry.tries) continue;
    fail(runningPlan, placed, missed);
    hasFailed = true;
  }
  return hasFailed;
}

/**
 * Tells of a missed window when it closes, even if the plan is still held up at an earlier step or by a read. Returns
 * when the next one closes.
 */
export function watchStepWindows(runningPlan: RunningPlan): number {
  failMissed(runningPlan, runningPlan.where('todo'));
  const untried = runningPlan.where('todo').filter(({ entry }) => !entry.tries);
  return Math.min(...untried.map(({ step }) => lastAttemptAt(runningPlan.steps[step]?.window)));
}

/** Takes the plan through its steps in order, until one has to be waited for. Returns when it next has work of its own. */
export async function startDueSteps(runningPlan: RunningPlan): Promise<number> {
  const { now } = runningPlan.change;
  while (runningPlan.run.at < runningPlan.steps.length) {
    const { at, since, askingUntil = Infinity } = runningPlan.run;
    const { step, planned } = runningPlan.stepAt(at);
    if (step.kind === 'call' && planned.list && !runningPlan.run.lists?.[step.id]) {
      const startsAt = Math.max(since + planned.afterMs, planned.window?.from ?? 0);
      const laterAt = startsAt > now ? startsAt : await readList(runningPlan, at, step);
      if (laterAt !== undefined) return laterAt;
    }
    const own =
      step.kind === 'undo'
        ? []
        : runningPlan.where('todo', 'open', 'failed').filter((placed) => placed.step === at);
    const todo = own.filter(({ entry }) => entry.status === 'todo');
    const open = own.find(({ entry }) => entry.status === 'open');

    if (open && askingUntil <= now) {
      runningPlan.set({ askingUntil: undefined });
      fail(runningPlan, open, { code: 'not_answered' });
    } else if (open) return askingUntil;
    else if (todo[0]) {
      if (since + planned.afterMs > now) return since + planned.afterMs;
      if (planned.window && planned.window.from > now) return planned.window.from;
      if (failMissed(runningPlan, todo)) continue;
      const laterAt = planned.list ? undefined : await readAgain(runningPlan, at, step);
      if (laterAt !== undefined) return laterAt;
      if (step.kind === 'ask' && meetsCondition(runningPlan, todo[0], step))
        awaitInput(runningPlan, todo[0], step);
      if (step.kind === 'call' && !(await call(runningPlan, todo.slice(0, WAVE_ITEMS), step)))
        return now + LONGEST_RETRY_MS;
    } else if (own.length > 0) return Infinity;
    else runningPlan.set({ at: at + 1, since: now });
  }
  return Infinity;
}
