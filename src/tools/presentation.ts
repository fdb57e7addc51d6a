import { z } from 'zod';
import { valueOrError, ExpressionError } from '../core/expression/error.ts';
import { type Path, reaches } from '../core/expression/references.ts';
import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import {
  compileTemplate,
  compileText,
  joinParts,
  parseTemplate,
  type Template,
} from '../core/expression/template.ts';
import { renderWithTimeSlots, sentAtOf, timeSlotInWords } from '../core/expression/time-slots.ts';
import { clipped, exactTimeInWords, type Text, timeInWords } from '../core/language/text.ts';
import type { ValueRow } from '../core/operation/action.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { MINUTE } from '../core/value/duration.ts';
import type { Json } from '../core/value/json.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import type { WriteDefinition } from './definition.ts';
import { gather } from './gather.ts';
import { type CompileContext, widened } from './reading.ts';
import type { WriteTool } from './tool.ts';

/** Both come to a card after it was measured, so they must stay within what a card may grow by. */
const REPORT_CHARACTERS = { text: 300, link: 600 };

/** Renders a template that only helps the reader. Where it cannot be worked out, the card goes without it. */
function ifPossible<Value>(template: Template<Value> | undefined, scope: Scope): Value | undefined {
  const value = valueOrError(() => template?.render(scope));
  return value instanceof ExpressionError ? undefined : value;
}

export function compileTitle(
  name: string,
  title: string | undefined,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): (scope: Scope) => string {
  const template = title === undefined ? undefined : compileText(title, vocabulary, configPath);
  const inWords = name.replaceAll(/[_-]+/g, ' ').replace(/^./, (letter) => letter.toUpperCase());
  return (scope) => visibleLine(ifPossible(template, scope) ?? '') || inWords;
}

const timeWithZone = z.iso.datetime({ offset: true }).transform((text) => Date.parse(text));

function inWordsIfTime(value: Json | undefined): Text | undefined {
  const ms = timeWithZone.safeParse(value).data;
  if (ms === undefined) return undefined;
  return ms % MINUTE === 0 ? timeInWords(ms) : exactTimeInWords(ms);
}

export function compileRows(
  show: WriteDefinition['show'],
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): (scope: Scope) => ValueRow[] | undefined {
  if (show === undefined) return () => undefined;
  const timed: Vocabulary = { ...widened(vocabulary, 'sentAt'), hasTimeSlots: true };
  const rows = gather(
    show.map(({ label, from, to }, index) => () => ({
      label,
      from: from === undefined ? undefined : compileTemplate(from, vocabulary, configPath.at(index, 'from')),
      to: compileTemplate(to, timed, configPath.at(index, 'to')),
    })),
  );
  return (scope) =>
    rows.flatMap((row) => {
      const to = row.to.render({ ...scope, sentAt: sentAtOf(0) });
      if (to === undefined) return [];
      const from = ifPossible(row.from, scope);
      const shown = { label: row.label, from, fromText: inWordsIfTime(from), to, text: inWordsIfTime(to) };
      if (!row.to.uses.has('sentAt')) return shown;
      const { value, slots } = renderWithTimeSlots((each) => row.to.render(each) ?? null, scope);
      return { ...shown, to: value, text: timeSlotInWords(value, slots) };
    });
}

export function compileLink(
  link: string | undefined,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): (scope: Scope) => string | undefined {
  if (link === undefined) return () => undefined;
  const parts = parseTemplate(link, vocabulary, configPath);
  const [start] = parts;
  if (typeof start === 'string' ? !/^https?:\/\//i.test(start) : start?.uses.has('input')) {
    configPath.fail(
      'A link starts with https://, or with an address from the record, such as {{ current.url }}.',
    );
  }
  const template = joinParts(parts, configPath, (text, part) =>
    part === start ? text : encodeURIComponent(Buffer.from(text).toString()),
  );
  return (scope) => {
    const url = URL.parse(ifPossible(template, scope) ?? '');
    return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
  };
}

/** Compiles what a tool says of a write that was sent. */
export function compileReport(
  definition: WriteDefinition,
  { vocabulary: before, configPath }: CompileContext,
): WriteTool['report'] {
  const vocabulary = widened(before, 'result', 'after', 'sentAt');
  // One level deeper, under `verify`, the same key is a condition.
  if (/^[^{]*\bafter\.\w[^{]*$/.test(definition.failed ?? ''))
    configPath
      .at('failed')
      .fail(
        'This `failed` is text for the requester. Indent a condition under `verify`, or put {{ }} around a value.',
      );
  const ofLink: Path[] = [];
  const words = (key: 'done' | 'failed') => (): Template<string> | undefined =>
    definition[key] === undefined ? undefined : compileText(definition[key], vocabulary, configPath.at(key));
  const [done, failed, link] = gather([
    words('done'),
    words('failed'),
    () => compileLink(definition.link, { ...vocabulary, picked: ofLink }, configPath.at('link')),
  ]);
  const isLinkNew = reaches(ofLink, ['result']) || reaches(ofLink, ['after']);
  if (!done && !failed && !isLinkNew) return undefined;
  vocabulary.picked?.push(...ofLink);
  return (scope, ending) => {
    const text = visibleLine(ifPossible(ending && { done, failed }[ending], scope) ?? '');
    const url = isLinkNew ? link(scope) : undefined;
    return {
      text: clipped(text, REPORT_CHARACTERS.text) || undefined,
      link: url !== undefined && url.length <= REPORT_CHARACTERS.link ? url : undefined,
    };
  };
}
