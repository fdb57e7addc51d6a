import type { CallStep, CompiledPlan, PlanStep } from '../../config/plan.ts';
import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import { reaches } from '../../core/expression/references.ts';
import type { Scope } from '../../core/expression/scope.ts';
import { phrase } from '../../core/language/text.ts';
import { inEnglish } from '../../core/language/translate.ts';
import type { Repeat } from '../../core/operation/action.ts';
import type { Fault } from '../../core/operation/attempt.ts';
import type { Need } from '../../core/operation/need.ts';
import type { ApprovalCover, PlannedItem } from '../../core/operation/plan.ts';
import type { Reason, ValueRow } from '../../core/operation/reason.ts';
import { plainName, withOwnId } from '../../core/operation/record.ts';
import type { SendingWindow } from '../../core/operation/window.ts';
import { flagsOf, type ValueSource } from '../../core/sources/origin.ts';
import { digestOf } from '../../core/value/digest.ts';
import { canonicalJson, type Json, type JsonObject } from '../../core/value/json.ts';
import type { Person } from '../../core/value/person.ts';
import { NOT_YET, undoTitle } from '../../messages/wording/plans.ts';
import { reasonInWords } from '../../messages/wording/reasons.ts';
import { circumstances } from '../../policy/circumstances.ts';
import { hasSensitiveInput, sensitiveTexts } from '../../tools/sensitive/inputs.ts';
import { isToolFailure, type Tool, type WriteTool } from '../../tools/tool.ts';
import { laterChangeBefore } from '../authority/grant.ts';
import { actionContentDigest } from '../authority/mandate.ts';
import type { Gateway } from '../gateway.ts';
import type { OperationChange } from '../operation-change.ts';
import { askDirectory, assess } from '../preparing/assess.ts';
import type { Assessor } from '../preparing/assessor.ts';
import { findPeople } from '../preparing/person-inputs.ts';
import { equalRequests } from '../preparing/repeats.ts';
import { inputRows, maskedView, provisionalTitle, recordName, shownOf } from '../preparing/shown.ts';
import { requesterScope } from '../scope.ts';
import { readsOthers, relianceOn } from './baseline.ts';
import { stepId } from './compiled-plan.ts';
import { predictedNeeds, predictedPolicyRefusal, whyExceptIsUnpredictable } from './predictions.ts';
import { ingredientRows, placeholder, undoTemplateRows, windowRow, writeRows } from './rows.ts';
import { discreetInputOf } from './sensitive-inputs.ts';
import { sourcesOfStep } from './sources.ts';
import { stepOperation } from './step.ts';

/** What is known when one step of a plan is looked at. */
export interface StepContext {
  /** Its running totals are those that the plan foresees. */
  readonly gateway: Gateway & Assessor;
  readonly change: OperationChange;
  readonly compiled: CompiledPlan;
  readonly person: Person;
  readonly at: number;
  readonly scope: Scope;
  /** Of the plan's input. */
  readonly sources: readonly ValueSource[] | undefined;
  /** It uses a value that the plan's approvers will not have seen. */
  readonly unseen: boolean;
  /** From the step's own `at`. */
  readonly window: SendingWindow | undefined;
  /** It waits until then, for its own window or an earlier step's. Rules on time are judged for that. */
  readonly notBefore: number;
  /** The resources that earlier steps write to, by target. */
  readonly written: ReadonlyMap<string, ReadonlySet<string>>;
}

export interface PreviewedItem {
  readonly item: PlannedItem;
  readonly needs: readonly Need[];
  /** What the tool's own expressions can see already. */
  readonly scope: Scope;
  /** The inputs that `scope` may lack only because they are not known yet. */
  readonly unknown?: readonly string[];
  /** Why no card can be drawn for the plan. */
  readonly refusal?: Reason | undefined;
  /** A digest of the record as it was read, if that shows which record it is. */
  readonly record?: string | undefined;
  readonly repeats?: readonly Repeat[] | undefined;
}

interface Sketch {
  readonly known: JsonObject;
  readonly whole: boolean;
  /** `known`, and a name for each value that is not. */
  readonly shown: JsonObject;
  readonly more: readonly ValueRow[];
  readonly sources?: readonly ValueSource[] | undefined;
}

/** A step's input, as far as it can be worked out before any step has run. */
export function sketch(
  { scope, compiled, sources }: StepContext,
  step: CallStep,
  tool: Tool,
  item: Json,
): Sketch | { reason: Reason } {
  const { fields } = step;
  const pending = compiled.steps.filter(({ id }) => scope.steps?.[id] === undefined);
  const later = fields.filter(({ paths }) => pending.some(({ id }) => reaches(paths, ['steps', id])));
  const known = discreetInputOf(
    compiled,
    tool,
    { ...step, fields: fields.filter((field) => !later.includes(field)) },
    scope,
    item,
  );
  if (known instanceof ExpressionError) return { reason: { code: 'check_failed', message: known.message } };
  return {
    known,
    whole: later.length === 0,
    shown: {
      ...Object.fromEntries(later.map((field) => [field.name, placeholder(field, compiled)])),
      ...known,
    },
    more: ingredientRows(later, compiled, scope.input, item),
    sources: sourcesOfStep(sources, step, tool, { item, input: known }),
  };
}

/** What a step's `when` comes to for an item. Nothing, if it rests on a step that has yet to run. */
export function foreseenCondition(
  { scope, compiled }: Pick<StepContext, 'scope' | 'compiled'>,
  { when }: PlanStep,
  item: Json,
): boolean | ExpressionError | undefined {
  if (!when) return true;
  const isOpen = compiled.steps.some(
    ({ id }) => scope.steps?.[id] === undefined && reaches(when.paths, ['steps', id]),
  );
  return isOpen ? undefined : valueOrError(() => when.condition.evaluate({ ...scope, item }));
}

/** Whether earlier steps decide a step's `when`, so that it may come out otherwise than on the card. */
export function dependsOnSteps({ when }: PlanStep): boolean {
  return reaches(when?.paths ?? [], ['steps']);
}

function unread(
  { gateway, change, person, notBefore }: StepContext,
  input: JsonObject,
  sources: Sketch['sources'],
): Scope {
  const { place, risk } = change.operation.proposal;
  return {
    input,
    ...requesterScope(person),
    risk: { flagged: risk !== undefined },
    sources: flagsOf(sources),
    ...circumstances(gateway.config, place, Math.max(change.now, notBefore), change.operation.tool),
  };
}

/** An item that is shown by its input, since its record cannot be read yet or will have changed. */
function outlined(
  stepContext: StepContext,
  tool: WriteTool,
  { known, whole, shown, more, sources }: Sketch,
  cover: ApprovalCover,
): PreviewedItem {
  const validated = whole ? tool.validate(known) : undefined;
  const input = validated && 'input' in validated ? validated.input : undefined;
  const unknown = input ? [] : tool.inputs.flatMap(({ name }) => (Object.hasOwn(known, name) ? [] : name));
  // Once its plan has begun, a timed undo asks for no further votes. So any rule that might match at any time is asked now.
  const lasting = cover === 'lasting';
  const { time, sentAt, ...timeless } = unread(stepContext, input ?? known, sources);
  const scope = lasting || !time ? timeless : { ...timeless, time, sentAt };
  const needs =
    cover === 'own' ? [] : predictedNeeds(stepContext.gateway, tool.name, scope, lasting, unknown);
  const masked = hasSensitiveInput(tool) ? maskedView(tool, shown) : undefined;
  const item = { title: tool.title({ input: shown }), rows: [...inputRows(shown), ...more], masked };
  return { item: { ...item, cover: needs.length > 0 ? cover : 'own' }, needs, scope, unknown };
}

function leftOut(tool: WriteTool, input: JsonObject, skipped: Reason): PreviewedItem {
  const title = provisionalTitle(tool, input);
  const masked = hasSensitiveInput(tool) ? { title, rows: [] } : undefined;
  return { item: { title, rows: [], masked, cover: 'own', skipped }, needs: [], scope: { input } };
}

/** An item with nothing to do at present. If that has changed when its time comes, it gets a card of its own. */
function notNeeded(stepContext: StepContext, tool: WriteTool, sketched: Sketch, why: Reason): PreviewedItem {
  const foreseen = outlined(stepContext, tool, sketched, 'own');
  return { ...foreseen, item: { ...foreseen.item, notNeeded: why } };
}

function repeatedItem(tool: WriteTool, input: JsonObject): PreviewedItem {
  return leftOut(tool, input, { code: 'check_failed', message: phrase('plan.repeated_item') });
}

/**
 * Leaves out each item that is on the record of an earlier one: it names it by the same inputs, or its read gave the
 * same record. Ids that only look alike prove nothing, and an item that is left out makes no other a repeat.
 */
export function withoutRepeats(tool: WriteTool, items: readonly PreviewedItem[]): PreviewedItem[] {
  const seen = new Set<string>();
  return items.map((foreseen) => {
    if (foreseen.item.skipped) return foreseen;
    const { input } = foreseen.scope;
    const isNamed = !isToolFailure(tool.resource(input));
    const naming = isNamed && canonicalJson(tool.namedBy.map((name) => input[name] ?? null));
    const keys = [naming, foreseen.record].filter((key) => typeof key === 'string');
    if (keys.some((key) => seen.has(key))) return repeatedItem(tool, input);
    for (const key of keys) seen.add(key);
    return foreseen;
  });
}

/** Checks one write as a request for it would be checked. `taken` holds the resources of the step's other items, and `given` their inputs. */
export async function previewWrite(
  stepContext: StepContext,
  step: CallStep & PlanStep,
  tool: WriteTool,
  { item, position, taken, given }: { item: Json; position: number; taken: Set<string>; given: Set<string> },
): Promise<PreviewedItem | { fault: Fault }> {
  const { gateway, change, compiled, at, person, window, notBefore } = stepContext;
  const written = sketch(stepContext, step, tool, item);
  const holds = step.listedBy.length > 0 || foreseenCondition(stepContext, step, item);
  const shownInput = 'reason' in written ? {} : written.known;
  if (holds instanceof ExpressionError)
    return leftOut(tool, shownInput, { code: 'check_failed', message: holds.message });
  if (holds === false) {
    const why = { code: 'condition_not_met' } as const;
    if (!dependsOnSteps(step)) return leftOut(tool, shownInput, why);
    const known = 'reason' in written ? { known: {}, shown: {}, whole: false, more: [] } : written;
    change.conceal(sensitiveTexts(tool, known.known));
    return notNeeded(stepContext, tool, known, why);
  }
  if ('reason' in written) return leftOut(tool, { item }, written.reason);
  const found = await askDirectory(
    gateway,
    findPeople(gateway, tool, written.known, { me: person, found: 'keep' }),
  );
  if (found.kind === 'not-yet') return found;
  if ('problems' in found.answer)
    return leftOut(tool, written.known, { code: 'invalid_input', ...found.answer });
  const sketched = { ...written, known: found.answer.input };
  const validated = sketched.whole ? tool.validate(sketched.known) : { input: sketched.known };
  if ('problems' in validated) return leftOut(tool, sketched.known, { code: 'invalid_input', ...validated });
  const { input } = validated;
  change.conceal(sensitiveTexts(tool, input));

  const resource = tool.resource(input);
  const earlier = stepContext.written.get(tool.target.name);
  if (!isToolFailure(resource)) {
    if (given.has(canonicalJson(input))) return repeatedItem(tool, input);
    given.add(canonicalJson(input));
    taken.add(resource);
  }
  if (stepContext.unseen) return outlined(stepContext, tool, sketched, 'own');
  const rewritten = !isToolFailure(resource) && earlier?.has(resource) === true;
  if (!sketched.whole) {
    // A record that exists already, and that the plan does not touch, has facts which no approver has seen.
    // Where a result will name the record, whose it is gets decided once that result is in.
    const mayBeOwn = isToolFailure(resource) || rewritten || tool.definition.read === undefined;
    return outlined(stepContext, tool, sketched, mayBeOwn && !readsOthers(tool) ? 'follows' : 'own');
  }

  const id = stepId(change.operation.id, compiled.steps.length, { step: at, item: position });
  const operation = stepOperation(
    change.operation,
    { id, step: at, item: position },
    tool,
    input,
    '',
    change.now,
    {
      sources: sketched.sources,
    },
  );
  const overrides = await laterChangeBefore(gateway, operation);
  if (isToolFailure(overrides)) return { fault: overrides.failure };
  if (rewritten) {
    const foreseen = outlined(stepContext, tool, sketched, 'follows');
    const scope = { input, ...requesterScope(person), operation: { id } };
    const facts = await tool.read(scope);
    if (isToolFailure(facts)) return facts.passing ? { fault: facts.failure } : foreseen;
    const target = { name: tool.target.name, address: tool.target.addressDigest };
    const action = { tool, target, resource, input, shown: { masked: foreseen.item.masked } };
    return {
      ...foreseen,
      item: {
        ...foreseen.item,
        record: recordName(facts.current, inEnglish(foreseen.item.title)),
        overrides,
        digest: relianceOn(tool, scope, facts),
      },
      repeats: await equalRequests(gateway.db, { id, action, ownId: facts.ownId }),
    };
  }

  const assessed = await assess(gateway, operation, {
    requester: person,
    stepWindow: window,
    notBefore,
    plan: compiled.name,
  });
  if (assessed.kind === 'not-yet') return assessed;
  if (assessed.kind === 'no') {
    const { code } = assessed.refusal;
    if (code === 'already_done') return notNeeded(stepContext, tool, sketched, assessed.refusal);
    // An earlier step at the same target may be what makes it possible, or `when` may yet skip it.
    const mayPass =
      (earlier !== undefined || holds === undefined) &&
      !step.forEach &&
      (code === 'unreadable' || code === 'check_failed');
    if (!mayPass) return leftOut(tool, input, assessed.refusal);
    const { refusal } = assessed;
    // It is hashed with the plan.
    const why = reasonInWords(refusal, tool.target.name, hasSensitiveInput(tool));
    return outlined(
      stepContext,
      tool,
      { ...sketched, more: [{ label: NOT_YET, to: null, text: why }] },
      'own',
    );
  }
  const { content, rendered, facts, needs, scope } = assessed;
  const shown = shownOf(tool, rendered, input, facts);
  const digest = actionContentDigest(id, content);
  const ownWindow = window ? undefined : content.window;
  return {
    item: {
      title: shown.title,
      record: shown.record,
      overrides,
      rows: [...writeRows(shown), ...(ownWindow ? [windowRow(ownWindow)] : [])],
      window: ownWindow,
      masked: shown.masked,
      cover: 'exact',
      digest,
    },
    needs,
    scope,
    // A target lists each record once, so two of its items are never one record under two names.
    record:
      step.listedBy.length > 0
        ? undefined
        : facts.ownId &&
          digestOf([facts.current, plainName(withOwnId(content.resource, input, facts.ownId))]),
    repeats: await equalRequests(gateway.db, { id, action: { ...content, shown }, ownId: facts.ownId }),
  };
}

/** The input of a write's undo, unless some of it cannot be known before that write has run. */
function undoInput({ undo }: WriteTool, { scope, unknown = [] }: PreviewedItem): JsonObject | undefined {
  const paths = undo?.pickings.flatMap((picking) => picking.paths) ?? [];
  // A write that is tried again has another id, and another time of sending.
  const later = [['operation'], ['sentAt'], ...unknown.map((name) => ['input', name])];
  if (later.some((path) => reaches(paths, path))) return undefined;
  const rendered = valueOrError(() => undo?.input.render(scope));
  return rendered instanceof ExpressionError ? undefined : rendered;
}

/** The timed undo of one write. What rests on that write's result is shown by its template. */
export function previewUndo(
  stepContext: StepContext,
  undone: Tool,
  tool: WriteTool,
  done: PreviewedItem,
): PreviewedItem {
  const title = undoTitle((done.item.masked ?? done.item).title);
  if (done.item.skipped) return { ...done, item: { ...done.item, title } };
  const known = undone.kind === 'write' ? undoInput(undone, done) : undefined;
  const more = known ? [] : undoTemplateRows(undone);
  const sketched = { known: known ?? {}, shown: known ?? {}, whole: known !== undefined, more };
  const foreseen = outlined(stepContext, tool, sketched, 'lasting');
  const refusal =
    whyExceptIsUnpredictable(stepContext.gateway, tool.name, foreseen) ??
    (known && predictedPolicyRefusal(stepContext.gateway, tool.name, foreseen.scope));
  const record = done.item.masked ? undefined : done.item.record;
  return {
    ...foreseen,
    item: { ...foreseen.item, title, record, notNeeded: done.item.notNeeded && { code: 'nothing_to_undo' } },
    refusal,
  };
}
