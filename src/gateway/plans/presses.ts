import { phrase } from '../../core/language/text.ts';
import { sealedOf } from '../../core/operation/operation.ts';
import type { Reason } from '../../core/operation/reason.ts';
import { inputForm } from '../../messages/wording/plans.ts';
import { inputBoxes } from '../../tools/input-form.ts';
import { publicTitle } from '../../tools/sensitive/masked.ts';
import {
  DECIDED,
  isOps,
  named,
  type Press,
  type PressHandler,
  refusedPress,
  whoAndWhere,
} from '../deciding/press.ts';
import { undoRequest } from '../deciding/undo.ts';
import { beginValidation, newOperation } from '../preparing/new-operation.ts';
import { noteUndo } from '../undo-history.ts';
import { undoingPlan } from './compiled-plan.ts';
import { openAsk, takeInput, whyNotGiveDetails } from './input.ts';
import { RunningPlan } from './running-plan.ts';
import { contradictedIn, undoingOf } from './undo-plan.ts';

function onRunningPlan(
  handle: (runningPlan: RunningPlan, press: Press) => ReturnType<PressHandler>,
): PressHandler {
  return (gateway, change, press) => handle(new RunningPlan(gateway, change), press);
}

function withdraw(runningPlan: RunningPlan, { person }: Press): void {
  if (runningPlan.run.askingUntil !== undefined)
    runningPlan.mark({ step: runningPlan.run.at, item: 0 }, { status: 'todo' });
  runningPlan.set({ withdrawnBy: runningPlan.run.withdrawnBy ?? named(person), askingUntil: undefined });
}

export const givePlanDetails = onRunningPlan(async ({ gateway, change, plan, steps, run }, press) => {
  const step = openAsk(plan, change.now);
  if (!step) return refusedPress({ code: 'too_late', operation: plan });
  const whyNot = await whyNotGiveDetails(gateway, plan, step, press.person);
  if (whyNot) return refusedPress(whyNot);
  if (!press.values) {
    const handle = { verb: 'provide', id: plan.id, hash: sealedOf(plan).hash };
    return { kind: 'asks', form: inputForm(handle, steps[run.at]?.title ?? '', inputBoxes(step.form)) };
  }
  const refusal = await takeInput(gateway, change, step, press.values, press);
  return refusal ? refusedPress(refusal) : { kind: 'decided', text: phrase('plan.input_taken') };
});

const AFTER_A_SENDING = new Set<Reason['code'] | undefined>([
  'target_refused',
  'proven_absent',
  'settled_by_hand',
]);

/** Tries the failed items again. Details that only they use are asked for again, since those may be what was wrong. */
export const retryPlan = onRunningPlan((runningPlan, press) => {
  const { compiled, run, change } = runningPlan;
  for (const placed of runningPlan.where('failed')) {
    if ((run.withdrawnBy ?? run.reversed) && !runningPlan.isTimed(placed)) continue;
    // A target may apply what it refuses, so a second sending needs a second approval. A timed undo keeps its own.
    const wasSent = AFTER_A_SENDING.has(placed.entry.reason?.code) && !runningPlan.isTimed(placed);
    runningPlan.tryAgain(placed, wasSent);
    for (const [at, { id, kind }] of compiled.steps.entries()) {
      if (kind !== 'ask' || !compiled.steps[placed.step]?.uses.includes(id)) continue;
      const past = runningPlan
        .where('done', 'skipped')
        .filter(({ entry }) => entry.status === 'done' || entry.reason);
      if (past.some(({ step }) => compiled.steps[step]?.uses.includes(id))) continue;
      runningPlan.mark({ step: at, item: 0 }, { status: 'todo' });
      runningPlan.set({ at: Math.min(at, runningPlan.run.at) });
    }
  }
  runningPlan.set({ stoppedAt: undefined, closed: undefined });
  runningPlan.save(change.now).record('plan_continued', whoAndWhere(press));
  return DECIDED;
});

export const undoPlan = onRunningPlan(async (runningPlan, press) => {
  const { gateway, plan, change } = runningPlan;
  const { person } = press;
  const contradicted = await contradictedIn(runningPlan);
  if (contradicted) return refusedPress({ code: 'too_late', operation: contradicted });
  const undoes = undoingOf(runningPlan);
  const policyRefusal = gateway.config.policy.refusalBeforeRead(
    { name: plan.tool, kind: 'plan', parts: undoes.steps.map(({ tool }) => ({ name: tool })) },
    person,
  );
  if (policyRefusal) return refusedPress({ code: 'not_allowed', policyRefusal });
  // Until something has been taken back the plan can still go on, unless a timed undo is brought forward now.
  if (runningPlan.run.undoAt !== undefined) withdraw(runningPlan, press);
  if (undoes.steps.length > 0) {
    const tool = undoingPlan(plan.tool, publicTitle(plan), undoes);
    const made = newOperation(
      { request: undoRequest(plan, press), requester: person, tool, input: {} },
      change.now,
    );
    const asked = beginValidation({ ...made, proposal: { ...made.proposal, plan: { undoes } } }, change.now);
    // An undo of this plan may have run in commits that are lost, so this one's card says that.
    change.along(asked.note({ rolledBackAt: plan.progress.rolledBackAt }));
    noteUndo(change, asked.operation);
    runningPlan.set({ undoing: { id: made.id, version: asked.operation.version } });
  }
  runningPlan
    .save(change.now)
    .record('undo_asked', { ...whoAndWhere(press), by: runningPlan.run.undoing?.id });
  return { kind: 'decided', text: runningPlan.run.undoing && phrase('plan.undo_asked') };
});

export const leavePlan = onRunningPlan((runningPlan, press) => {
  const blocked = runningPlan.where('failed').some((placed) => runningPlan.isTimed(placed));
  if (blocked && !isOps(runningPlan.gateway, press.person)) return refusedPress({ code: 'timed_undo_stays' });
  withdraw(runningPlan, press);
  runningPlan.set({ closed: true });
  runningPlan.save(runningPlan.change.now).record('plan_closed', whoAndWhere(press));
  return DECIDED;
});

export const cancelPlan = onRunningPlan((runningPlan, press) => {
  withdraw(runningPlan, press);
  runningPlan.save(runningPlan.change.now).record('plan_withdrawn', whoAndWhere(press));
  return { kind: 'decided', text: phrase('plan.cancelling') };
});
