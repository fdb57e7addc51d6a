import {
  all,
  clipped,
  concat,
  joined,
  phrase,
  sentence,
  spanInWords,
  type Text,
} from '../../core/language/text.ts';
import type { Operation } from '../../core/operation/operation.ts';
import {
  isExpected,
  isNeedless,
  type PlanItemState,
  type PlannedItem,
  type PlannedStep,
} from '../../core/operation/plan.ts';
import type { Reason } from '../../core/operation/reason.ts';
import type { Place } from '../../core/value/person.ts';
import type { InputBox } from '../../tools/input-form.ts';
import { publicTitle } from '../../tools/sensitive/masked.ts';
import type { InputField } from '../../tools/tool.ts';
import type { ButtonHandle, Form, Note } from '../card.ts';
import { inputFields } from './forms.ts';
import { needsMention } from './mentions.ts';
import { reasonInWords } from './reasons.ts';
import { labelInWords, titleInWords, windowInWords } from './values.ts';

/** A list in a status line names this many, and counts the rest. The checklist has them all. */
const MOST_NAMED = 5;
const NAME_CHARACTERS = 100;

/** The labels of two rows that a plan's action holds. They are hashed in English, and translated on the card. */
export const NOT_YET = 'Not possible yet';
export const SENT_AS = 'Sent as';
/** The label of an item's window. No field's label starts in lower case, so none can pose as it. */
export const WHEN = 'window';

/** The first few titles in quotation marks, and how many more there are. */
export function someOf(titles: readonly Text[]): Text {
  const named = titles
    .slice(0, MOST_NAMED)
    .map((title) => concat`“${clipped(titleInWords(title), NAME_CHARACTERS)}”`);
  return all(
    titles.length > MOST_NAMED
      ? [...named, phrase('value.more', { count: titles.length - MOST_NAMED })]
      : named,
  );
}

export function undoWords(title: Text, id: string): Text {
  return phrase('plan.undo_words', { title, id });
}

export function undoTitle(title: Text): Text {
  return phrase('plan.undo_title', { title });
}

export function stepWords(position: number, steps: number, title: Text, id: string): Text {
  return phrase('plan.step_words', { position: position + 1, steps, title, id });
}

export function batchTitle(tool: string, items: number): Text {
  const label = labelInWords([tool]);
  return items === 1
    ? phrase('plan.batch_title_one', { label })
    : phrase('plan.batch_title', { label, items });
}

export function askTitle(fields: readonly InputField[]): Text {
  const names = fields.map(({ name }) => name);
  const last = names.pop() ?? '';
  return names.length > 0
    ? phrase('plan.ask_title_several', { names: names.join(', '), last })
    : phrase('plan.ask_title', { name: last });
}

/** Stands for a value that an earlier step will give. It goes through the tool's templates, so it is a string. */
export function referenceInWords(path: string, position: number): string {
  return path ? `‹${path} from step ${position + 1}›` : `‹the result from step ${position + 1}›`;
}

const REFERENCE = /(‹[^‹›]* from step \d+›)/;

/** A value's text, with each of `referenceInWords`'s marks as a phrase. */
export function withReferences(text: string): Text {
  const parts = text.split(REFERENCE).map((part, at) => {
    if (at % 2 === 0) return part;
    const [path = '', step = ''] = part.slice(1, -1).split(' from step ');
    return path === 'the result'
      ? phrase('plan.result_from_step', { step })
      : phrase('plan.value_from_step', { path, step });
  });
  return joined(parts, '');
}

export function badLength(items: number, most: number): Text {
  return items === 0 ? phrase('plan.batch_empty') : phrase('plan.batch_too_long', { most, items });
}

export function badWait(given: string): Text {
  return phrase('plan.bad_wait', { given });
}

export function notDerived(cause: string): Text {
  return phrase('plan.values_not_derived', { cause });
}

export function echoedInto(input: string): Text {
  return phrase('plan.repeats_sensitive_value', { input });
}

export function coverInWords(steps: readonly PlannedStep[], expiresMs: number): Text {
  const timed = steps.some(({ kind }) => kind === 'undo') ? phrase('plan.covers_timed_undo') : '';
  return phrase('plan.covers', { duration: spanInWords(expiresMs), timed });
}

/** What an approver should know of a step before it runs. `waitedMs` adds up the plan's fixed waits until it starts. */
export function stepTerms(
  { kind, undoable, afterMs, items, window, list, when }: PlannedStep,
  undoes: boolean,
  { waitedMs, expiresMs }: { readonly waitedMs: number; readonly expiresMs: number },
): Text[] {
  if (!list && items.every(({ skipped }) => skipped)) return [];
  if (kind === 'undo') return [phrase('plan.step_timed_undo', { duration: spanInWords(afterMs) })];
  const own = kind === 'write' && items.some((item) => item.cover === 'own' && isExpected(item));
  const late = kind === 'write' && !own && waitedMs >= expiresMs;
  return [
    window !== undefined && concat`${phrase('card.scheduled_for')}: ${windowInWords(window)}`,
    afterMs > 0 && phrase('plan.step_waits', { duration: spanInWords(afterMs) }),
    when !== undefined && phrase('plan.step_when', { when }),
    list !== undefined && phrase(list === 'read' ? 'plan.list_read' : 'plan.list_unread'),
    kind === 'ask' && phrase('plan.step_asks'),
    kind === 'read' && phrase('plan.step_checks'),
    own && phrase('plan.step_own_card'),
    late &&
      phrase('plan.step_outlasts_approval', { waits: spanInWords(waitedMs), lasts: spanInWords(expiresMs) }),
    kind === 'write' && !undoable && !undoes && phrase('plan.step_cannot_be_undone'),
  ].filter((term) => term !== false);
}

function openInWords({ operation, reason }: PlanItemState): Text {
  if (operation?.state === 'RECONCILIATION_REQUIRED') return phrase('plan.item_unknown');
  if (operation?.state === 'AWAITING_APPROVAL') return phrase('plan.item_awaiting_approval');
  return reason ? phrase('plan.item_waiting') : phrase('plan.item_running');
}

function doneInWords({ notInPlace, ownCard, operation }: PlanItemState): Text {
  if (notInPlace) return concat`✓ ${phrase('plan.done_not_in_place')}`;
  return ownCard
    ? phrase('plan.item_done_on_own_card', { id: operation?.id ?? '' })
    : phrase('plan.item_done');
}

function needlessInWords(reason: Reason, target: string): Text {
  return reason.code === 'already_done' && !reason.timedUndo
    ? phrase('plan.item_already_done')
    : concat`${phrase('plan.item_not_needed')}: ${reasonInWords(reason, target)}`;
}

/** Where an item stands, and why. Nothing before its plan has begun. */
export function entryInWords(
  step: PlannedStep,
  item: Pick<PlannedItem, 'skipped' | 'notNeeded' | 'masked'>,
  entry: PlanItemState | undefined,
): Text | undefined {
  const reason = item.skipped ?? entry?.reason;
  const status = item.skipped ? 'skipped' : entry?.status;
  if (item.notNeeded && (status ?? 'todo') === 'todo')
    return concat`${needlessInWords(item.notNeeded, step.target)} ${phrase('plan.item_checked_again')}`;
  if (reason && status === 'skipped' && isNeedless(reason)) return needlessInWords(reason, step.target);
  if (status === undefined) return undefined;
  const label = {
    todo: phrase('plan.item_not_started'),
    open: step.kind === 'ask' ? phrase('plan.item_awaiting_details') : openInWords(entry ?? { status }),
    done: doneInWords(entry ?? { status }),
    failed: phrase('plan.item_failed'),
    skipped: phrase('plan.item_skipped'),
    undone: phrase('plan.item_undone'),
  }[status];
  const details = [
    entry?.report?.text && sentence(entry.report.text),
    reason && reasonInWords(reason, step.target, item.masked !== undefined),
  ];
  return details.some(Boolean) ? concat`${label}: ${joined(details, ' ')}` : label;
}

export function tallyInWords(step: PlannedStep, entries: readonly PlanItemState[] | undefined): Text {
  const words = {
    done: phrase('plan.count_done'),
    undone: phrase('plan.count_undone'),
    open: phrase('plan.count_open'),
    failed: phrase('plan.count_failed'),
    todo: phrase('plan.count_todo'),
    needless: phrase('plan.count_needless'),
    skipped: phrase('plan.count_skipped'),
  };
  const statuses = (entries ?? step.items).map((_, at) => {
    const [item, entry] = [step.items[at], entries?.[at]];
    const status = item?.skipped ? 'skipped' : (entry?.status ?? 'todo');
    const why = status === 'todo' ? item?.notNeeded : (item?.skipped ?? entry?.reason);
    return status !== 'done' && isNeedless(why) ? 'needless' : status;
  });
  if (statuses.length === 0) return step.list === 'read' ? phrase('plan.list_empty') : '';
  return joined(
    Object.entries(words)
      .map(([status, word]) => [statuses.filter((each) => each === status).length, word] as const)
      .flatMap(([count, word]) => (count > 0 ? concat`${count} ${word}` : [])),
    ', ',
  );
}

/** Names the items that turned up after the approval, which the card's own list lacks. */
export function laterItemsInWords(
  step: PlannedStep,
  entries: readonly PlanItemState[] = [],
): Text | undefined {
  const titles = entries
    .slice(step.items.length)
    .flatMap(({ title, operation }) => (operation && title) ?? []);
  return titles.length > 0 ? phrase('plan.later_items', { titles: someOf(titles) }) : undefined;
}

export function pagesInWords(pages: number): Text {
  return phrase('plan.items_on_pages', { pages: phrase('count.pages', { count: pages }) });
}

export function inputForm(handle: ButtonHandle, title: Text, boxes: readonly InputBox[]): Form {
  return {
    ...handle,
    title: phrase('plan.give_the_details'),
    intro: phrase('plan.details_form_intro', { title: titleInWords(title) }),
    fields: inputFields(boxes),
    submit: phrase('form.send'),
  };
}

export function howToAnswer(fields: readonly InputField[], place: Place): Text {
  const values = fields.map(({ name }) => `${name}=…`).join(' ');
  const typed = needsMention(place)
    ? phrase('plan.answer_by_mention', { values })
    : phrase('plan.answer_by_reply', { values });
  return fields.some(({ sensitive }) => sensitive)
    ? phrase('plan.how_to_give_sensitive_details', { typed })
    : phrase('plan.how_to_give_details', { typed });
}

export function detailsNote(plan: Operation, step: Text, fields: readonly InputField[]): Note {
  return {
    kind: 'note',
    text: phrase('plan.details_note', {
      title: titleInWords(publicTitle(plan)),
      step: sentence(titleInWords(step)),
      howToAnswer: howToAnswer(fields, plan.proposal.place),
    }),
    footnote: plan.id,
    notify: [plan.proposal.account],
  };
}

export function blockedUndoNote(plan: Operation, title: Text, blocked: readonly Text[], why: Text): Note {
  return {
    kind: 'note',
    text: phrase('timed_undo.blocked', {
      titles: someOf(blocked),
      title: titleInWords(title),
      why,
      requester: plan.proposal.requester.name,
    }),
    footnote: plan.id,
  };
}

export function restoredRunbook(unsure: readonly Text[], timed: readonly Text[]): Text {
  return joined(
    [
      phrase('plan.restored'),
      unsure.length > 0 && phrase('plan.restored_steps', { titles: someOf(unsure) }),
      timed.length > 0 && phrase('plan.restored_timed_undo', { titles: someOf(timed) }),
    ].filter(Boolean),
    '\n',
  );
}
