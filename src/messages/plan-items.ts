import { isMoney } from '../core/expression/money.ts';
import {
  amountsInWords,
  clipped,
  concat,
  indented,
  joined,
  phrase,
  type Text,
} from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import { shortHash } from '../core/operation/action.ts';
import { type Operation, sealedOf } from '../core/operation/operation.ts';
import {
  isExpected,
  type PlanItemState,
  type PlannedItem,
  type PlannedStep,
} from '../core/operation/plan.ts';
import type { LaterChange, ValueRow } from '../core/operation/reason.ts';
import { maskedOperation, publicTitle } from '../tools/sensitive/masked.ts';
import type { Audience, Card } from './card.ts';
import { entryInWords, NOT_YET, SENT_AS, WHEN, withReferences } from './wording/plans.ts';
import { titleInWords, valueInWords, withRecord } from './wording/values.ts';

/** With its frame, and every item's result added, a page stays within what Slack and Teams take. */
const PAGE = { characters: 6000, items: 35 };
/** A batch up to this size is listed on the plan's own card. */
const INLINE = { characters: 1500, items: 8 };
/** What a reason gets at the least. A page's items at this length each are within what a card may grow by. */
const RESULT_CHARACTERS = 80;
/** The part of a page's growth that is for the reasons why its items have failed or wait. */
const PAGE_REASONS_CHARACTERS = 2000;

/** Items `from` up to `to` of one step. */
export interface PlanPage {
  readonly step: number;
  readonly from: number;
  readonly to: number;
  readonly number: number;
  readonly of: number;
}

function cellInWords(value: ValueRow['from']): Text {
  const text = valueInWords(value);
  if (typeof text !== 'string') return text;
  return isMoney(text) ? amountsInWords(text) : withReferences(text);
}

function labelOf({ label }: ValueRow): Text {
  if (label === WHEN) return phrase('card.scheduled_for');
  if (label === SENT_AS) return phrase('card.sent_as');
  return label === NOT_YET ? phrase('plan.not_possible_yet') : label;
}

/**
 * One row of a plan's item, as a line of text. A value's further lines are indented, so that they cannot pass for rows
 * or items of their own.
 */
export function rowInWords(row: ValueRow): Text {
  const before = row.from === undefined ? '' : concat`${row.fromText ?? cellInWords(row.from)} → `;
  return indented(concat`${labelOf(row)}: ${before}${row.text ?? cellInWords(row.to)}`, '  │ ');
}

/** Warns that an undo also takes back a later change. */
export function laterChangeInWords({ by, found }: LaterChange): Text {
  return joined(
    [
      by === undefined ? phrase('card.overrides_outside_change') : phrase('card.overrides_request', { by }),
      found.length > 0 && phrase('card.record_had', { found: joined(found.map(rowInWords), ' · ') }),
    ],
    ' ',
  );
}

type ShownItem = Pick<PlannedItem, 'title' | 'record' | 'rows'>;

export function itemFor(item: PlannedItem, audience: Audience): ShownItem {
  return audience === 'one-approver' && item.cover !== 'own' ? item : (item.masked ?? item);
}

export function itemWarning({ overrides }: PlannedItem): Text | undefined {
  return overrides && concat`⚠ ${laterChangeInWords(overrides)}`;
}

function itemLine(item: PlannedItem, shown: ShownItem = item): Text {
  return joined([titleInWords(withRecord(shown)), ...shown.rows.map(rowInWords), itemWarning(item)], ' · ');
}

function sizeOf(text: Text | undefined): number {
  return text === undefined ? 0 : JSON.stringify(inEnglish(text)).length;
}

/** With the whole reason why the item is left out, if it is. */
function itemSize(step: PlannedStep, item: PlannedItem): number {
  return sizeOf(itemLine(item)) + sizeOf(entryInWords(step, item, undefined));
}

/** A batch that version 0.1.0 listed on the card has no pages, so this must go on giving the same answer for it. */
function fitsOnCard({ batch, items }: PlannedStep): boolean {
  if (!batch || items.length > INLINE.items) return !batch;
  const sizes = items.map((item) => sizeOf(itemLine(item)) + (isExpected(item) ? 0 : RESULT_CHARACTERS));
  return sizes.reduce((sum, size) => sum + size, 0) <= INLINE.characters;
}

/** How long each item's result may be, so that those with a reason together take no more than `room`. */
export function resultLimit(entries: readonly PlanItemState[], room: number): number {
  const reasons = entries.filter(({ reason, report }) => (reason ?? report?.text) !== undefined).length;
  return Math.max(RESULT_CHARACTERS, Math.floor(room / Math.max(reasons, 1)));
}

/** Where an item stands. Why it is left out was known when the card was measured, so that is never shortened. */
export function resultInWords(
  step: PlannedStep,
  item: PlannedItem,
  entry: PlanItemState | undefined,
  limit: number,
): Text | undefined {
  const result = entryInWords(step, item, entry);
  return result && !item.skipped && !(item.notNeeded && (entry?.status ?? 'todo') === 'todo')
    ? clipped(result, limit)
    : result;
}

function rangesOf(step: PlannedStep): Pick<PlanPage, 'from' | 'to'>[] {
  if (fitsOnCard(step)) return [];
  const sizes = step.items.map((item) => itemSize(step, item));
  const ranges: { from: number; to: number; size: number }[] = [];
  for (const [at, size] of sizes.entries()) {
    const last = ranges.at(-1);
    if (last && at - last.from < PAGE.items && last.size + size <= PAGE.characters)
      Object.assign(last, { to: at + 1, size: last.size + size });
    else ranges.push({ from: at, to: at + 1, size });
  }
  return ranges.map(({ from, to }) => ({ from, to }));
}

/**
 * The pages on which a plan's items are listed. It rests on the hashed action alone, so a plan's pages never shift
 * while it runs.
 */
export function pagesOf(steps: readonly PlannedStep[]): PlanPage[] {
  return steps
    .flatMap((planned, step) => rangesOf(planned).map((range) => ({ step, ...range })))
    .map((page, at, { length }) => ({ ...page, number: at + 1, of: length }));
}

/** Each item whole, with its result once it has one. */
export function itemLines(
  step: PlannedStep,
  entries: readonly PlanItemState[] | undefined,
  audience: Audience,
  limit: number,
  { from, to }: Pick<PlanPage, 'from' | 'to'> = { from: 0, to: step.items.length },
): Text[] {
  return step.items.slice(from, to).map((item, offset) => {
    const entry = entries?.[from + offset];
    const result =
      entry?.status === 'todo' && !item.notNeeded ? undefined : resultInWords(step, item, entry, limit);
    const line = concat`${from + offset + 1}. ${itemLine(item, itemFor(item, audience))}`;
    return result ? concat`${line}\n    ${result}` : line;
  });
}

/** The items of one page. Their reasons also have whatever room the items themselves leave. */
function pageLines(
  step: PlannedStep,
  entries: readonly PlanItemState[],
  audience: Audience,
  page: PlanPage,
): Text[] {
  const taken = step.items.slice(page.from, page.to).reduce((sum, item) => sum + itemSize(step, item), 0);
  const room = PAGE.characters - taken + PAGE_REASONS_CHARACTERS;
  return itemLines(step, entries, audience, resultLimit(entries.slice(page.from, page.to), room), page);
}

export function pageCard(whole: Operation, audience: Audience, page: PlanPage): Card {
  const operation = audience === 'one-approver' ? whole : maskedOperation(whole);
  const { hash, action } = sealedOf(operation);
  const step = action.outline?.steps[page.step];
  const lines = step ? pageLines(step, operation.progress.run?.entries[page.step] ?? [], audience, page) : [];
  return {
    kind: 'card',
    title: titleInWords(publicTitle(operation)),
    status: { label: phrase('plan.page', { number: page.number, pages: page.of }), tone: 'closed' },
    sections: [
      {
        kind: 'quote',
        heading: phrase('plan.page_items', { step: page.step + 1, from: page.from + 1, to: page.to }),
        text: joined(lines, '\n'),
      },
    ],
    buttons: [],
    footnote: phrase('card.footnote', { id: operation.id, hash: shortHash(hash) }),
  };
}
