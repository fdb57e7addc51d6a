import { DIRECT } from '../../operation/need.ts';
import { isJsonObject, type Json } from '../../value/json.ts';
import { visible } from '../../value/visible-text.ts';

const TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });
const EXACT_TIME = new Intl.DateTimeFormat('en-GB', {
  dateStyle: 'medium',
  timeStyle: 'medium',
  timeZone: 'UTC',
});
const EITHER = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const ALL = new Intl.ListFormat('en-GB', { type: 'conjunction' });

/** A value as a person would write it down, whole. */
export function valueInWords(value: Json | undefined): string {
  if (value === null || value === undefined) return '(none)';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'string') return value.trim() === '' ? '(blank)' : visible(value);
  if (Array.isArray(value)) return listed(value.map((item) => `• ${indented(valueInWords(item))}`));
  if (!isJsonObject(value)) return String(value);
  return listed(
    Object.entries(value).map(([key, item]) => `${labelInWords([key])}: ${indented(valueInWords(item))}`),
  );
}

function listed(lines: readonly string[]): string {
  return lines.length === 0 ? '(empty)' : lines.join('\n');
}

function indented(text: string): string {
  return text.replaceAll('\n', '\n   ');
}

/** `billingAddress`, `post_code` becomes "Billing address › post code". */
export function labelInWords(path: readonly string[]): string {
  const words = path
    .map((key) =>
      key
        .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (letter) => ` ${letter.toLowerCase()}`)
        .replaceAll('_', ' '),
    )
    .join(' › ')
    .trim();
  return visible(words.charAt(0).toUpperCase() + words.slice(1)) || 'Value';
}

export function timeInWords(ms: number): string {
  return `${TIME.format(ms)} UTC`;
}

export function exactTimeInWords(ms: number): string {
  return `${EXACT_TIME.format(ms)} UTC`;
}

export function either(items: readonly string[]): string {
  return EITHER.format(items);
}

export function all(items: readonly string[]): string {
  return ALL.format(items);
}

export function rulesInWords(rules: readonly string[]): string {
  return `${rules.length > 1 ? 'rules' : 'rule'} ${all(rules)}`;
}

export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** For remarks and titles in lists. Never for anything that will be sent. */
export function clipped(text: string, characters: number): string {
  return text.length <= characters
    ? text
    : `${text.slice(0, characters - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function sentence(text: string): string {
  return /[.!?…]["”]?$/.test(text) ? text : `${text}.`;
}

/** Where votes are cast, when that is not the request's thread. */
export function channelsInWords(channels: readonly string[]): string {
  return either(
    (channels.length > 0 ? channels : [DIRECT]).map((name) =>
      name === DIRECT ? 'a direct message to each approver' : `#${name}`,
    ),
  );
}
