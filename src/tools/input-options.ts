// An input's `options`: the read tool that feeds its searchable list in a form.
import { z } from 'zod';
import { digestOf } from '../core/value/digest.ts';
import { asText, isJsonObject, type Json } from '../core/value/json.ts';
import { visibleLine } from '../core/value/visible-text.ts';

function fieldPath(fix: string): z.ZodString {
  return z.string({ error: fix }).regex(/^[^.[\]{}]+(?:\.[^.[\]{}]+)*$/, fix);
}

const LABEL = '`label` names the field that people read, such as name, or lists several.';

export const optionsEntry = z.strictObject(
  {
    tool: z.string({ error: '`options` needs `tool`: the name of a tool that reads the list.' }),
    search: z
      .string({ error: '`search` names the input of that tool which takes what is typed.' })
      .optional(),
    items: fieldPath('`items` names the field that holds the list, such as data.items.').optional(),
    value: fieldPath('`value` names the field of an item that becomes the input, such as id.').optional(),
    label: z.union([fieldPath(LABEL), z.array(fieldPath(LABEL)).min(1)], { error: LABEL }).optional(),
  },
  { error: 'Write it like { tool: find_customers, search: q, items: items, value: id, label: name }.' },
);

export type InputOptions = z.output<typeof optionsEntry>;

/** One entry of a searchable list. */
export interface ListedOption {
  readonly value: string;
  readonly label: string;
}

/** What a form calls the list. It is short enough for any platform, and is the same after a reload. */
export function optionsKey(options: InputOptions): string {
  return digestOf(options).slice(0, 16);
}

export function fieldAt(value: Json | undefined, path: string | undefined): Json | undefined {
  return (path?.split('.') ?? []).reduce(
    (inner, key) => (isJsonObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    value,
  );
}

function textAt(item: Json, path: string | undefined): string[] {
  const value = fieldAt(item, path) ?? '';
  return typeof value === 'object' || value === '' ? [] : [asText(value)];
}

/** The entries in what the read exposes, each value once. Nothing, if there is no fitting list at `items`. */
export function optionsIn(
  data: Json,
  { items, value, label = value }: InputOptions,
): ListedOption[] | undefined {
  // Some APIs, such as Google's, leave an empty list out. Nothing is then exposed at all.
  if (isJsonObject(data) && Object.keys(data).length === 0) return [];
  const list = fieldAt(data, items);
  if (!Array.isArray(list)) return undefined;
  if (value === undefined && list.some(isJsonObject)) return undefined;
  const entries = list.flatMap((item) =>
    textAt(item, value).map((text) => {
      const words = [label].flat().flatMap((path) => textAt(item, path));
      return [text, { value: text, label: visibleLine(words.join(' · ')).trim() || text }] as const;
    }),
  );
  return [...new Map(entries).values()];
}
