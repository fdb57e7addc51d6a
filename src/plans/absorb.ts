import { ExpressionError } from '../expression/error.ts';
import { Change } from '../gateway/change.ts';
import { isAttested } from '../gateway/mandate.ts';
import { scopeAfter } from '../gateway/scope.ts';
import { reversalOf } from '../gateway/undo.ts';
import { isClean } from '../operation/attempt.ts';
import { type Operation, publicTitle } from '../operation/operation.ts';
import { canMove, isFinal } from '../operation/states.ts';
import { readOperation } from '../store/operations.ts';
import { isTrouble } from '../tools/tool.ts';
import { idOf } from './launch.ts';
import type { Ledger, Placed } from './ledger.ts';
import { BASELINE_WITHIN_MS } from './limits.ts';
import { reliesOnOwnRecord } from './provenance.ts';
import { inputOf, itemsOf } from './script.ts';
import { baselineOf } from './step.ts';

async function complete(ledger: Ledger, placed: Placed, operation: Operation): Promise<void> {
  const { gateway, change } = ledger;
  const { step } = ledger.stepAt(placed.step);
  if (!isAttested(gateway, operation)) ledger.distrust();
  if (step.kind === 'undo') {
    ledger.mark({ ...placed, step: step.of }, { status: 'undone' });
    return ledger.mark(placed, { status: 'done' });
  }
  ledger.mark(placed, {
    status: 'done',
    doneAt: operation.progress.completedAt ?? change.now,
    undo: await reversalOf(gateway, operation),
  });
  if (operation.sealed) ledger.keep(step.id, { result: scopeAfter(operation).result });
}

/**
 * Notes the relied-on facts of later steps as these completed ones have left them. Facts that were noted before are
 * noted anew only if nobody else had changed them, so that an outsider's change never passes for the plan's own.
 */
async function noteBaselines(ledger: Ledger, completed: readonly Operation[]): Promise<void> {
  const { scope, gateway } = ledger;
  const byResource = new Map(
    completed.map((each) => [`${each.target} ${each.sealed?.action.resource}`, each]),
  );
  const late = completed.some(
    ({ progress }) => ledger.change.now - (progress.completedAt ?? 0) > BASELINE_WITHIN_MS,
  );
  const lists = ledger.script.steps.map((step) => step.kind === 'call' && itemsOf(step, scope));
  for (const placed of ledger.where('todo')) {
    const { step, planned } = ledger.stepAt(placed.step);
    const [tool, list] = [step.kind === 'call' && gateway.config.tools.get(step.tool), lists[placed.step]];
    if (step.kind !== 'call' || !tool || tool.kind !== 'write' || !Array.isArray(list)) continue;
    if (planned.items[placed.item]?.cover !== 'follows') continue;
    const given = inputOf(step.fields, scope, list[placed.item]);
    const validated = given instanceof ExpressionError ? undefined : tool.validate(given);
    if (!validated || 'problems' in validated) continue;

    const own = {
      input: validated.input,
      ...(scope.requester && { requester: scope.requester }),
      operation: { id: idOf(ledger, placed) },
    };
    const resource = tool.resource(validated.input);
    const writer = isTrouble(resource) ? undefined : byResource.get(`${tool.target.name} ${resource}`);
    const before = writer?.attempts.at(-1)?.sending.facts;
    const { baseline } = placed.entry;
    const due =
      baseline === undefined
        ? writer !== undefined ||
          (completed.some((each) =>
            ledger.run.entries.some(
              (row, at) =>
                step.uses.includes(ledger.steps[at]?.id ?? '') && row[0]?.operation?.id === each.id,
            ),
          ) &&
            !isTrouble(resource) &&
            reliesOnOwnRecord(ledger, { step, tool, resource }))
        : before !== undefined && (await baselineOf(tool, own, before)) === baseline;
    if (!due) continue;
    const fresh = late ? undefined : await baselineOf(tool, own);
    // A later step's reading could not tell who changed what in between, so this one gets its own card.
    ledger.mark(placed, fresh === undefined || isTrouble(fresh) ? { spent: true } : { baseline: fresh });
  }
}

function follow(ledger: Ledger, placed: Placed, operation: Operation): void {
  const { id, version, state, sealed, attempts, progress } = operation;
  const hadCard = sealed !== undefined && sealed.action.underPlan === undefined;
  const waits = state === 'AWAITING_APPROVAL' || progress.reason !== undefined;
  ledger.mark(placed, {
    operation: { id, version, state },
    reason: state === 'AWAITING_APPROVAL' ? undefined : progress.reason,
    blockedAt: waits ? (placed.entry.blockedAt ?? ledger.change.now) : undefined,
    spent:
      placed.entry.spent ??
      (hadCard || !isClean(attempts) || (isFinal(state) && state !== 'FAILED' && state !== 'EXPIRED')
        ? true
        : undefined),
    title:
      sealed && ledger.steps[placed.step]?.items[placed.item]?.cover !== 'exact'
        ? publicTitle(operation)
        : undefined,
  });
}

/** Brings the ledger up to date with the steps that are under way, and withdraws the unsent ones of a cancelled plan. */
export async function absorbSteps(ledger: Ledger): Promise<void> {
  const { gateway, change, run } = ledger;
  const open = ledger.where('open').filter(({ entry }) => entry.operation);
  const operations = await Promise.all(
    open.map(({ entry }) => readOperation(gateway.db, entry.operation?.id ?? '')),
  );
  const completed: Operation[] = [];
  for (const [at, placed] of open.entries()) {
    let operation = operations[at];
    if (!operation) throw new Error(`a step of ${ledger.plan.id} is missing`);
    const calledOff = run.withdrawnBy && !ledger.isTimed(placed);
    if (run.withdrawnBy && calledOff && canMove(operation.state, 'cancel')) {
      const cancelled = new Change(operation, change.now).move('cancel', {
        code: 'cancelled',
        by: run.withdrawnBy,
      });
      change.along(cancelled);
      operation = cancelled.operation;
    }
    follow(ledger, placed, operation);
    if (operation.state === 'COMPLETED') {
      await complete(ledger, placed, operation);
      completed.push(operation);
    } else if (isFinal(operation.state)) {
      const unsent = calledOff && operation.attempts.length === 0;
      ledger.mark(placed, unsent ? { status: 'todo', reason: undefined } : { status: 'failed' });
    }
  }
  if (completed.length > 0) await noteBaselines(ledger, completed);
}

/** Marks what the plan that undoes this one has taken back so far. */
export async function absorbUndoing(ledger: Ledger): Promise<void> {
  const { undoing } = ledger.run;
  const other = undoing && (await readOperation(ledger.gateway.db, undoing.id));
  if (!other) return;
  for (const [at, { step, items }] of (other.proposal.plan?.undoes?.steps ?? []).entries()) {
    for (const [position, { item }] of items.entries()) {
      if (other.progress.run?.entries[at]?.[position]?.status !== 'done') continue;
      ledger.mark({ step, item }, { status: 'undone' });
      ledger.set({ reversed: true });
    }
  }
  ledger.set({ undoing: isFinal(other.state) ? undefined : { id: other.id, version: other.version } });
}
