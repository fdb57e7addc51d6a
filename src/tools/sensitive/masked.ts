import { isPhrase, type Text } from '../../core/language/text.ts';
import type { Action } from '../../core/operation/action.ts';
import { NOTHING_KEPT } from '../../core/operation/attempt.ts';
import type { CaseEvent } from '../../core/operation/event.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Reason } from '../../core/operation/reason.ts';
import { isJsonObject, type Json } from '../../core/value/json.ts';
import { MASK, withMasks } from './inputs.ts';
import type { Redactor } from './redactor.ts';
import { redactorOf, sensitiveNamesOf } from './values.ts';

/** Fields that hold only what Countersign or the config wrote. Any other is redacted, so a new one is safe by default. */
const OWN_WORDS = new Set([
  'id',
  'code',
  'state',
  'status',
  'kind',
  'cover',
  'tone',
  'hash',
  'tool',
  'target',
  'rule',
  'account',
  'approveAt',
]);
const OWN_PARTS = new Set([
  'needs',
  'missing',
  'stages',
  'approvals',
  'place',
  'requester',
  'caller',
  'by',
  'buttons',
  'notify',
]);
/** Below these, the names of fields are a tool's or a target's, and say nothing about what they hold. */
const DATA = new Set([
  'input',
  'write',
  'from',
  'to',
  'values',
  'response',
  'result',
  'after',
  'current',
  'related',
  'receipt',
]);

/** A copy of one of Countersign's own structures, with the values masked in all that people, models and targets wrote. */
function redacted<Structure>(
  redactor: Redactor,
  structure: Structure,
  dataFields: ReadonlySet<string> = DATA,
): Structure {
  const copy = (value: unknown, name: string = ''): unknown => {
    if (value === undefined || OWN_PARTS.has(name)) return value;
    if (dataFields.has(name)) return redactor.json(value as Json);
    if (isPhrase(value)) return redactor.words(value);
    if (typeof value === 'string') return OWN_WORDS.has(name) ? value : redactor.text(value);
    if (Array.isArray(value)) return value.map((item) => copy(item));
    if (value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, copy(field, key)]));
  };
  return redactor.values.length === 0 ? structure : (copy(structure) as Structure);
}

/**
 * An action without the parts that were rendered from sensitive inputs. A template may have disguised a sensitive
 * input, so whatever was rendered from one is left out and not searched.
 */
function withoutRenderedParts(action: Action, names: readonly string[], redactor: Redactor): Action {
  const { shown, outline, input } = action;
  const steps = outline?.steps.map((step) => ({
    ...step,
    items: step.items.map((item) => (item.masked ? { ...item, ...item.masked, record: undefined } : item)),
  }));
  const listed = { ...action, outline: outline && steps && { ...outline, steps } };
  if (!shown.masked)
    return redactor.foundIn(shown.link ?? '').length > 0
      ? { ...listed, shown: { ...shown, link: undefined } }
      : listed;
  return {
    ...listed,
    input: withMasks(input, names),
    resource: MASK,
    write: {},
    precondition: { kind: 'values', values: {} },
    shown: {
      ...shown,
      ...shown.masked,
      record: undefined,
      fields: [],
      inputs: undefined,
      call: MASK,
      link: undefined,
      totals: undefined,
    },
  };
}

/** The operation as anyone may see it who is not approving it. It is for showing, never for deciding or storing. */
export function maskedOperation(operation: Operation): Operation {
  const { proposal, progress, sealed } = operation;
  const redactor = redactorOf(operation);
  if (redactor.values.length === 0 && !sealed?.action.shown.masked) return operation;
  const names = sensitiveNamesOf(operation);
  const { reason } = progress;
  const hasRenderedRows = sealed?.action.shown.masked && reason && 'rows' in reason;
  return redacted(redactor, {
    ...operation,
    proposal: { ...proposal, input: withMasks(proposal.input, names) },
    progress: {
      ...progress,
      reason: hasRenderedRows ? { ...reason, rows: [] } : reason,
      concealed: undefined,
    },
    sealed: sealed && {
      hash: sealed.hash,
      text: '',
      facts: NOTHING_KEPT,
      action: withoutRenderedParts(sealed.action, names, redactor),
    },
  });
}

/** Fit for any channel. */
export function publicTitle(operation: Operation): Text {
  const { shown } = operation.sealed?.action ?? {};
  return redactorOf(operation).words((shown?.masked ?? shown ?? operation.proposal).title);
}

/** Fit for any channel. A card that is masked names its record only by the input. */
export function publicRecordName(operation: Operation): string | undefined {
  const { record, masked } = operation.sealed?.action.shown ?? {};
  return record === undefined || masked ? undefined : redactorOf(operation).text(record);
}

/** Masks a reason before it is stored. Its rows stay whole, since they show an approver what has changed. */
export function maskedReason(operation: Operation, reason: Reason): Reason {
  return 'rows' in reason ? reason : redacted(redactorOf(operation), reason);
}

/**
 * Masks sensitive values in messages. All that is posted about an operation, or in answer to a request, passes through
 * here.
 */
export function maskedMessages<Messages>(redactor: Redactor, messages: Messages): Messages {
  return redacted(redactor.withoutShortValues(), messages, new Set());
}

/** The record's texts name no sensitive value, and no row that was rendered from one. The actions hold those. */
export function maskedEvents(redactor: Redactor, events: readonly CaseEvent[]): readonly CaseEvent[] {
  if (redactor.values.length === 0) return events;
  return events.map(({ text, ...event }) => {
    if (event.type !== 'transition') return { ...event, text: text && redactor.json(text as Json) };
    const reason = isJsonObject(text) && 'rows' in text ? { ...text, rows: [] } : text;
    return { ...event, text: redacted(redactor, reason) };
  });
}
