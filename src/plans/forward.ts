import type { Note } from '../cards/card.ts';
import { posting } from '../cards/picture.ts';
import { detailsNote, notDerived } from '../cards/wording/plans.ts';
import type { AskStep, CallStep } from '../config/plan.ts';
import { ExpressionError } from '../expression/error.ts';
import { askDirectory } from '../gateway/assess.ts';
import { LONGEST_RETRY_MS } from '../gateway/limits.ts';
import type { JsonObject } from '../value/json.ts';
import { fail, launch } from './launch.ts';
import type { Ledger, Placed } from './ledger.ts';
import { WAVE_ITEMS } from './limits.ts';
import { inputOf, itemsOf } from './script.ts';
import { readStep } from './step.ts';
import { meansOf } from './survey.ts';

function awaitInput(ledger: Ledger, placed: Placed, { form, withinMs }: AskStep): void {
  const { change, plan } = ledger;
  ledger.mark(placed, { status: 'open' });
  ledger.set({ askingUntil: change.now + withinMs });
  const note = (): Note => detailsNote(plan, ledger.stepAt(placed.step).planned.title, form.inputs);
  change.messages.push(posting(plan.proposal.place, note));
  change.record('input_asked', { step: form.name });
}

/** Returns false if the target or the directory gave no answer, and it must be tried again. */
async function check(ledger: Ledger, placed: Placed, step: CallStep, input: JsonObject): Promise<boolean> {
  const { gateway, change, plan } = ledger;
  const { planned } = ledger.stepAt(placed.step);
  const tool = gateway.config.tools.get(step.tool);
  const asked = await askDirectory(gateway, gateway.directory.person(plan.proposal.requester.id));
  if (asked.kind === 'not-yet') return false;
  if (tool?.kind !== 'read' || !asked.answer) {
    fail(ledger, placed, { code: asked.answer ? 'tool_removed' : 'requester_gone' });
    return true;
  }
  // A check that has been reconfigured is not the one that the approvers relied on, so what follows gets its own cards.
  if (meansOf(tool) !== planned.means)
    for (const later of ledger.where('todo')) if (!ledger.isTimed(later)) ledger.mark(later, { spent: true });
  const checked = await readStep(
    gateway,
    change,
    { script: ledger.script, tool, check: step.check, person: asked.answer },
    input,
    ledger.scope,
  );
  if ('result' in checked) {
    ledger.mark(placed, { status: 'done', reason: undefined });
    ledger.keep(planned.id, checked);
  } else if (checked.passing) {
    ledger.mark(placed, { reason: checked.reason });
    return false;
  } else fail(ledger, placed, checked.reason);
  return true;
}

async function call(ledger: Ledger, wave: readonly Placed[], step: CallStep): Promise<boolean> {
  const { scope } = ledger;
  const items = itemsOf(step, scope);
  for (const placed of wave) {
    const input = inputOf(step.fields, scope, Array.isArray(items) ? items[placed.item] : undefined);
    if (input instanceof ExpressionError)
      fail(ledger, placed, { code: 'check_failed', message: notDerived(input.message) });
    else if (ledger.steps[placed.step]?.kind === 'read') return check(ledger, placed, step, input);
    else launch(ledger, placed, step.tool, input);
  }
  return true;
}

/** Takes the plan through its steps in order, until one has to be waited for. Returns when it next has work of its own. */
export async function goForward(ledger: Ledger): Promise<number> {
  const { now } = ledger.change;
  while (ledger.run.at < ledger.steps.length) {
    const { at, since, askingUntil = Infinity } = ledger.run;
    const { step, planned } = ledger.stepAt(at);
    const own =
      step.kind === 'undo'
        ? []
        : ledger.where('todo', 'open', 'failed').filter((placed) => placed.step === at);
    const todo = own.filter(({ entry }) => entry.status === 'todo');
    const open = own.find(({ entry }) => entry.status === 'open');

    if (open && askingUntil <= now) {
      ledger.set({ askingUntil: undefined });
      fail(ledger, open, { code: 'not_answered' });
    } else if (open) return askingUntil;
    else if (todo[0]) {
      if (since + planned.afterMs > now) return since + planned.afterMs;
      if (step.kind === 'ask') awaitInput(ledger, todo[0], step);
      if (step.kind === 'call' && !(await call(ledger, todo.slice(0, WAVE_ITEMS), step)))
        return now + LONGEST_RETRY_MS;
    } else if (own.length > 0) return Infinity;
    else ledger.set({ at: at + 1, since: now });
  }
  return Infinity;
}
