import PQueue from 'p-queue';
import type { CallStep, CompiledPlan, PlanStep } from '../../config/plan.ts';
import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import type { Scope } from '../../core/expression/scope.ts';
import { type Text, phrase } from '../../core/language/text.ts';
import type { Repeat } from '../../core/operation/action.ts';
import type { Fault } from '../../core/operation/attempt.ts';
import { mayHaveRunUnrecorded } from '../../core/operation/evidence.ts';
import type { Need } from '../../core/operation/need.ts';
import { type Operation, sourcesOf } from '../../core/operation/operation.ts';
import {
  isExpected,
  isNeedless,
  type PlannedItem,
  type PlannedStep,
  PLANS,
} from '../../core/operation/plan.ts';
import type { Halt, Reason, Refusal } from '../../core/operation/reason.ts';
import type { SendingWindow } from '../../core/operation/window.ts';
import type { Json, JsonObject } from '../../core/value/json.ts';
import { beneficiariesIn } from '../../core/value/person-input.ts';
import type { Person } from '../../core/value/person.ts';
import * as words from '../../messages/wording/plans.ts';
import { labelInWords } from '../../messages/wording/values.ts';
import { type ActionAuthors, authorsOf, barring } from '../../policy/approvers.ts';
import { duration } from '../../tools/duration-schema.ts';
import { maskedInput } from '../../tools/sensitive/inputs.ts';
import { isToolFailure, type ReadTool, type Tool, type WriteTool } from '../../tools/tool.ts';
import { toolAndTargetDigest } from '../authority/mandate.ts';
import type { Gateway } from '../gateway.ts';
import { freezeOf, haltOf } from '../holds.ts';
import type { OperationChange } from '../operation-change.ts';
import { type Assessor, assessorOf } from '../preparing/assessor.ts';
import { inputRows } from '../preparing/shown.ts';
import { detailsOf, requesterScope } from '../scope.ts';
import { itemsOf, scopeOf } from './compiled-plan.ts';
import { MOST_ITEMS } from './limits.ts';
import { predictedNeeds, predictedTotals } from './predictions.ts';
import { listedItems } from './read-list.ts';
import { shareRows } from './rows.ts';
import { withStartApprovers, withStepApprovers } from './step-approvers.ts';
import {
  dependsOnSteps,
  foreseenCondition,
  type PreviewedItem,
  previewUndo,
  previewWrite,
  sketch,
  type StepContext,
  withoutRepeats,
} from './step-preview.ts';
import { readStep } from './step.ts';

/** Why a plan cannot be put to its approvers: for good, or not yet. */
export type PlanNotReady = { readonly refusal: Refusal } | { readonly fault: Fault };

type Surveyed = Omit<PlannedStep, 'id' | 'afterMs'> | PlanNotReady;

export function toolAndTargetDigestOf({ name, version, target }: Tool): string {
  return toolAndTargetDigest(name, version, target.addressDigest);
}

/** One look at every step of a plan, as far as each can be known before any has run. It writes to no target. */
export class PlanPreview {
  readonly needs: Need[] = [];
  /** Those of `needs` that the timed undos call for. */
  readonly undoNeeds: Need[] = [];
  /** The other requests that are equal to a step. */
  readonly repeats: Repeat[] = [];
  /** The results of the reads that could be made already. */
  private values: JsonObject = {};
  /** Those of the reads that a batch takes its list from, and that are made ahead of their time only to show its items. */
  private lists: JsonObject = {};
  /** The steps whose values no approver of the plan will have agreed to. */
  private readonly unseen = new Set<string>();
  private readonly written = new Map<string, Set<string>>();
  private readonly foreseen = new Map<number, readonly PreviewedItem[]>();
  /** The window of the step that is being looked at, and the earliest time at which that step can start. */
  private window: SendingWindow | undefined;
  private notBefore = 0;
  private readonly assessor: Gateway & Assessor;

  constructor(
    private readonly gateway: Gateway,
    private readonly change: OperationChange,
    private readonly compiled: CompiledPlan,
    private readonly input: JsonObject,
    private readonly person: Person,
    private readonly authors: ActionAuthors = authorsOf(change.operation),
  ) {
    this.assessor = {
      ...assessorOf(gateway),
      ...gateway,
      tally: predictedTotals(gateway, change.operation.id),
    };
  }

  async steps(): Promise<PlannedStep[] | PlanNotReady> {
    const steps: PlannedStep[] = [];
    for (const [at, step] of this.compiled.steps.entries()) {
      const wait = valueOrError(() => step.after?.render(this.scope()));
      const afterMs = wait === undefined ? 0 : duration.safeParse(wait).data;
      if (afterMs === undefined) {
        const message = wait instanceof ExpressionError ? wait.message : words.badWait(wait ?? '');
        return refused(step.title ?? labelInWords([step.id]), PLANS, { code: 'check_failed', message });
      }
      const window =
        step.kind === 'call' ? step.schedule?.(this.scope(), this.gateway.config.timeZone) : undefined;
      const name = step.title ?? labelInWords([step.id]);
      if (isToolFailure(window))
        return refused(name, PLANS, { code: 'check_failed', message: window.failure.message });
      if (this.notBefore > 0 && step.kind !== 'undo') this.notBefore += afterMs;
      if (window && window.until <= this.notBefore)
        return refused(name, PLANS, { code: 'check_failed', message: phrase('plan.window_out_of_order') });
      const earliest = this.notBefore;
      this.window = window;
      this.notBefore = Math.max(this.notBefore, window?.from ?? 0);
      const surveyed = await this.step(step, at);
      if (!('items' in surveyed)) return surveyed;
      const when = dependsOnSteps(step) ? step.when?.condition.source : undefined;
      // Nothing waits for the time of a step that is left out.
      const own = surveyed.list || surveyed.items.some(({ skipped }) => !skipped) ? window : undefined;
      steps.push({ ...surveyed, id: step.id, afterMs, window: own, when });
      this.notBefore = Math.max(
        earliest,
        own?.from ?? 0,
        ...surveyed.items.map((item) => item.window?.from ?? 0),
      );
    }
    return steps;
  }

  private scope(): Scope {
    return scopeOf(this.change.operation, this.input, this.values, detailsOf(this.person));
  }

  private async step(step: PlanStep, at: number): Promise<Surveyed> {
    if (step.kind === 'ask' || step.uses.some((id) => this.unseen.has(id))) this.unseen.add(step.id);
    if (step.kind === 'ask') {
      const title = step.title ?? words.askTitle(step.form.inputs);
      const item = this.ifWanted(step, { title, rows: [], cover: 'own' });
      return { ...alone(item), kind: 'ask', target: PLANS, undoable: true };
    }
    const call = step.kind === 'undo' ? this.compiled.steps[step.of] : step;
    const { tools, policy } = this.gateway.config;
    const called = call?.kind === 'call' ? tools.get(call.tool) : undefined;
    const tool =
      step.kind === 'undo' && called?.kind === 'write' ? tools.get(called.undo?.tool ?? '') : called;
    if (!called || !tool) return { refusal: { code: 'tool_removed' } };
    // What starts over after a rollback is no new request, so a halt holds it later and does not turn it away.
    const isNew = !mayHaveRunUnrecorded(this.change.operation);
    const refusal =
      policy.refusalBeforeRead(tool, this.person) ??
      (isNew && step.kind === 'call' && tool.kind === 'write'
        ? haltOfStep(this.gateway, this.change.operation, tool, Math.max(this.change.now, this.notBefore))
        : undefined);
    if (refusal) return { refusal };

    const stepContext = this.stepContext(step, at);
    if (tool.kind === 'read')
      return step.kind === 'call'
        ? this.read(step, tool, stepContext)
        : { refusal: { code: 'tool_removed' } };
    const foreseen =
      step.kind === 'call'
        ? await this.write(step, tool, stepContext)
        : (this.foreseen.get(step.of) ?? []).map((done) => previewUndo(stepContext, called, tool, done));
    if (!Array.isArray(foreseen)) return foreseen;
    const items = foreseen.map((each) => ({ ...each, needs: this.barringBeneficiaries(each.needs) }));
    const named = await withStepApprovers(this.gateway, tool.name, items, this.authors, {
      asked: this.needs,
      undone: step.kind === 'undo' ? this.foreseen.get(step.of) : undefined,
    });
    return Array.isArray(named) ? this.gather(step, at, tool, named) : named;
  }

  /** Whoever benefits from the plan approves none of its steps. */
  private barringBeneficiaries(needs: readonly Need[]): Need[] {
    return needs.map((need) => barring(need, beneficiariesIn(this.input), this.person.id));
  }

  /** Marks the item of a read or an `ask` whose `when` is known not to hold. */
  private ifWanted(step: PlanStep, item: PlannedItem): PlannedItem {
    const holds = foreseenCondition({ scope: this.scope(), compiled: this.compiled }, step, null);
    if (holds !== false) return item;
    return { ...item, [dependsOnSteps(step) ? 'notNeeded' : 'skipped']: { code: 'condition_not_met' } };
  }

  /** Whether each read that the step takes its list from has been made, or the input has ruled the step out. */
  private isListKnown(step: PlanStep & CallStep): boolean {
    const { when, listedBy } = step;
    const isRuledOut =
      when?.condition.uses.has('item') === false &&
      !dependsOnSteps(step) &&
      valueOrError(() => when.condition.evaluate(this.scope())) === false;
    return isRuledOut || listedBy.every((id) => (this.values[id] ?? this.lists[id]) !== undefined);
  }

  private stepContext(step: PlanStep, at: number): StepContext {
    const { assessor: gateway, change, compiled, person, written } = this;
    return {
      gateway,
      change,
      compiled,
      person,
      written,
      at,
      scope: this.scope(),
      sources: sourcesOf(change.operation, this.input),
      unseen: this.unseen.has(step.id),
      window: this.window,
      notBefore: this.notBefore,
    };
  }

  private async read(step: PlanStep & CallStep, tool: ReadTool, stepContext: StepContext): Promise<Surveyed> {
    const sketched = sketch(stepContext, step, tool, null);
    const title = step.title ?? labelInWords([tool.name]);
    const read = {
      kind: 'read',
      target: tool.target.name,
      means: toolAndTargetDigestOf(tool),
      undoable: true,
    } as const;
    const bare = this.ifWanted(step, { title, rows: [], cover: 'follows' });
    if (bare.skipped) return { ...alone(bare), ...read };
    if ('reason' in sketched) return refused(title, tool.target.name, sketched.reason);
    const holds = foreseenCondition(stepContext, step, null);
    const givesList = this.compiled.steps.some(
      (other) => other.kind === 'call' && other.listedBy.includes(step.id),
    );
    // After a write or a wait it may come out otherwise, so it is made only when its time comes.
    const isDue =
      holds === true &&
      this.written.size === 0 &&
      this.notBefore === 0 &&
      !this.compiled.steps.slice(0, stepContext.at + 1).some(({ after }) => after);
    if (sketched.whole && (isDue || (givesList && holds !== false))) {
      const reader = { compiled: this.compiled, tool, check: step.check, person: this.person };
      const checked = await readStep(this.gateway, this.change, reader, sketched.known, stepContext.scope);
      // A read ahead of its time may fail only because an earlier step has yet to run. Its list is then not shown.
      if ('result' in checked) {
        if (isDue) this.values = { ...this.values, [step.id]: checked };
        else this.lists = { ...this.lists, [step.id]: checked };
      } else if (checked.passing || (this.written.size === 0 && holds === true)) {
        const message = 'message' in checked.reason ? (checked.reason.message ?? '') : '';
        return checked.passing
          ? { fault: { code: 'unreadable', message } }
          : refused(title, tool.target.name, checked.reason);
      }
    }
    return { ...alone({ ...bare, rows: inputRows(maskedInput(tool, sketched.shown)) }), ...read };
  }

  /** The items to show of a write, each with its key if they come from a read. */
  private itemsToShow(step: PlanStep & CallStep, scope: Scope): [string | undefined, Json][] | Refusal {
    if (step.listedBy.length > 0) {
      if (!this.isListKnown(step)) return [];
      const withLists = { ...scope, steps: { ...this.lists, ...this.values } };
      const isDecided =
        foreseenCondition({ scope: withLists, compiled: this.compiled }, step, null) !== undefined;
      const listed = listedItems(step, withLists, isDecided);
      return listed instanceof Map ? [...listed] : listed;
    }
    const items = itemsOf(step, scope);
    if (!Array.isArray(items)) return { code: 'check_failed', message: phrase('plan.not_a_list') };
    if (items.length === 0 || items.length > MOST_ITEMS)
      return { code: 'check_failed', message: words.badLength(items.length, MOST_ITEMS) };
    return items.map((item) => [undefined, item]);
  }

  private async write(
    step: PlanStep & CallStep,
    tool: WriteTool,
    stepContext: StepContext,
  ): Promise<PreviewedItem[] | PlanNotReady> {
    const items = this.itemsToShow(step, stepContext.scope);
    if (!Array.isArray(items)) return { refusal: items };
    const queue = new PQueue({ concurrency: tool.target.concurrency });
    const [taken, given] = [new Set<string>(), new Set<string>()];
    let fault: Fault | undefined;
    const previews = await queue.addAll(
      items.map(([, item], position) => async () => {
        // A target that is down is not asked another five hundred times.
        const preview = fault
          ? { fault }
          : await previewWrite(stepContext, step, tool, { item, position, taken, given });
        if ('fault' in preview) fault = preview.fault;
        return preview;
      }),
    );
    if (fault) return { fault };
    const target = tool.target.name;
    this.written.set(target, new Set([...(this.written.get(target) ?? []), ...taken]));
    return withoutRepeats(
      tool,
      previews.filter((preview) => 'item' in preview),
    ).map((preview, position) => ({ ...preview, item: { ...preview.item, key: items[position]?.[0] } }));
  }

  private gather(step: PlanStep, at: number, tool: WriteTool, foreseen: readonly PreviewedItem[]): Surveyed {
    const items = foreseen.map(({ item }) => item);
    const [first] = items;
    // A compensation does what it still can, and names the rest.
    const lenient = step.kind === 'undo' || this.change.operation.proposal.plan?.undoes !== undefined;
    const leftOut = items.find(({ skipped }) => skipped && !isNeedless(skipped));
    if (leftOut?.skipped && !lenient && items.every(({ skipped }) => skipped))
      return refused((leftOut.masked ?? leftOut).title, tool.target.name, leftOut.skipped);
    const barred = foreseen.find(({ refusal }) => refusal);
    if (barred?.refusal) return refused(barred.item.title, tool.target.name, barred.refusal);
    this.foreseen.set(at, foreseen);
    if (step.kind === 'call') this.repeats.push(...foreseen.flatMap(({ repeats }) => repeats ?? []));
    for (const { needs } of foreseen) this.needs.push(...needs);
    if (step.kind === 'undo') this.undoNeeds.push(...foreseen.flatMap(({ needs }) => needs));
    if (items.some(({ cover }) => cover === 'own')) this.unseen.add(step.id);

    const kind = step.kind === 'undo' ? 'undo' : 'write';
    const list: PlannedStep['list'] =
      step.kind === 'call' && step.listedBy.length > 0
        ? this.isListKnown(step)
          ? 'read'
          : 'unread'
        : undefined;
    const shape =
      first && items.length === 1 && !list
        ? alone(step.title && first.cover !== 'exact' ? { ...first, title: step.title } : first)
        : {
            ...shareRows(items),
            batch: true,
            list,
            title:
              step.title ??
              (list === 'unread'
                ? labelInWords([tool.name])
                : words.batchTitle(tool.name, items.filter(isExpected).length)),
          };
    return {
      ...shape,
      kind,
      target: tool.target.name,
      means: toolAndTargetDigestOf(tool),
      undoable: tool.undoable || kind === 'undo',
    };
  }

  /** For a plan whose every write gets its own card: starting it still takes whoever might approve those. */
  async fallbackNeeds(): Promise<Need[] | PlanNotReady> {
    const { gateway, change, person, authors } = this;
    const scope = { input: {}, ...requesterScope(person) };
    const all: Need[] = [];
    for (const step of this.compiled.steps) {
      if (step.kind !== 'call') continue;
      const needs = this.barringBeneficiaries(
        predictedNeeds(gateway, step.tool, { input: {}, caller: scope.caller }, true),
      );
      const { requester } = change.operation.proposal;
      const named = await withStartApprovers(gateway, step.tool, { needs, scope }, requester, authors);
      if (named.kind !== 'answer') return named;
      all.push(...named.answer);
    }
    return all;
  }
}

/** What holds a step's tool or its plan at the time when the step would be sent. */
function haltOfStep(gateway: Gateway, plan: Operation, { name, target }: Tool, at: number): Halt | undefined {
  return haltOf(gateway, { tool: name, target: target.name }, at) ?? freezeOf(gateway, plan, at);
}

function alone(item: PlannedItem): Pick<PlannedStep, 'title' | 'batch' | 'rows' | 'items'> {
  return { title: (item.masked ?? item).title, batch: false, rows: [], items: [item] };
}

function refused(step: Text, target: string, cause: Reason): PlanNotReady {
  return { refusal: { code: 'step_refused', step, target, cause } };
}
