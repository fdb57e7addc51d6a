import type { ConfigPath } from '../value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../value/json.ts';
import { valueOrError, ExpressionError, quoted } from './error.ts';
import { compileExpression, type Expression, usesOf } from './expression.ts';
import { type Scope, VERSION_SLOT, type Vocabulary } from './scope.ts';
import { SLOT_FORM } from './time-slots.ts';

export interface Template<Value = Json | undefined> {
  readonly uses: ReadonlySet<string>;
  /** Throws an ExpressionError. Undefined means that it rests on an optional input which was not given. */
  render(scope: Scope): Value;
}

/** Literal text, or what stood between `{{` and `}}`. */
export type TemplatePart = string | Expression;

/** Makes a value safe for the text around it, or throws an ExpressionError. */
export type Escape = (text: string, expression: Expression) => string;

const VERSION: Expression = {
  source: 'version',
  uses: new Set(['version']),
  footprint: [],
  evaluate: () => VERSION_SLOT,
};
const STRINGS_AND_BRACES = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}]/gs;

/** Where the `}}` is that ends an expression, passing over those in its own strings and maps. */
function endOfExpression(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(STRINGS_AND_BRACES)) {
    if (depth === 0 && text.startsWith('}}', index)) return index;
    if (token === '{') depth += 1;
    if (token === '}') depth -= 1;
  }
  return undefined;
}

export function parseTemplate(
  source: string,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let rest = source;
  for (let start = rest.indexOf('{{'); start >= 0; start = rest.indexOf('{{')) {
    const tail = rest.slice(start + 2);
    const end =
      endOfExpression(tail) ?? configPath.fail(`A {{ in ${quoted(source)} is never closed. End it with }}.`);
    const inner = tail.slice(0, end).trim();
    const isSlot = inner === 'version' && vocabulary.names.includes('version');
    parts.push(rest.slice(0, start), isSlot ? VERSION : compileExpression(inner, vocabulary, configPath));
    rest = tail.slice(end + 2);
  }
  return [...parts, rest].filter((part) => part !== '');
}

export function textOf(value: Json, source: string): string {
  if (typeof value !== 'object') return String(value);
  if (value === null && /(^|\.orValue\()(requester|input\.\w+)\.email\)?$/.test(source)) {
    throw new ExpressionError(
      `No email address is known for ${quoted(source)}. If it is a person's, add \`email\` to their entry under \`people\`.`,
    );
  }
  const kind = value === null ? 'null' : 'a list or a record';
  throw new ExpressionError(`${quoted(source)} is ${kind}, where text or a number is needed.`);
}

/** The parts as one text. */
export function joinParts(
  parts: readonly TemplatePart[],
  configPath: ConfigPath,
  escape: Escape = (text) => text,
): Template<string> {
  if (parts.includes(VERSION)) {
    configPath.fail(
      '{{ version }} is filled in after approval, so it must be a whole field, query value or header.',
    );
  }
  if (parts.some((part) => typeof part !== 'string' && part.isTimeSlot)) configPath.fail(SLOT_FORM);
  return {
    uses: usesOf(parts.filter((part) => typeof part !== 'string')),
    render: (scope) =>
      parts
        .map((part) =>
          typeof part === 'string' ? part : escape(textOf(part.evaluate(scope), part.source), part),
        )
        .join(''),
  };
}

/** The parts as one value: an expression that stands alone keeps its type. */
export function valueOfParts(
  parts: readonly TemplatePart[],
  vocabulary: Vocabulary,
  configPath: ConfigPath,
  escape?: Escape,
): Template {
  const [only] = parts;
  const template: Template =
    parts.length === 1 && typeof only === 'object'
      ? { uses: only.uses, render: (scope) => only.evaluate(scope) }
      : joinParts(parts, configPath, escape);
  return {
    uses: template.uses,
    render(scope) {
      const value = valueOrError(() => template.render(scope));
      if (!(value instanceof ExpressionError)) return value;
      if (value.absentInput !== undefined && vocabulary.inputs?.[value.absentInput]?.optional)
        return undefined;
      throw value;
    },
  };
}

export function compileText(
  source: string,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): Template<string> {
  return joinParts(parseTemplate(source, vocabulary, configPath), configPath);
}

export function compileFields(
  declared: JsonObject,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): Template<JsonObject> {
  const fields = Object.entries(declared).map(([key, value]) => {
    if (/^\{|\{\{/.test(key)) {
      configPath
        .at(key)
        .fail('A key cannot be a template. If this is a value that starts with {{, put it in quotes.');
    }
    return { key, template: compileTemplate(value ?? null, vocabulary, configPath.at(key)) };
  });
  return {
    uses: usesOf(fields.map(({ template }) => template)),
    render: (scope) =>
      Object.fromEntries(
        fields
          .map(({ key, template }) => [key, template.render(scope)] as const)
          .filter(([, value]) => value !== undefined),
      ),
  };
}

/** Any JSON whose strings may hold `{{ }}`. A field or item whose optional input is absent is left out. */
export function compileTemplate(declared: Json, vocabulary: Vocabulary, configPath: ConfigPath): Template {
  if (typeof declared === 'string')
    return valueOfParts(parseTemplate(declared, vocabulary, configPath), vocabulary, configPath);
  if (isJsonObject(declared)) return compileFields(declared, vocabulary, configPath);
  if (!Array.isArray(declared)) return { uses: new Set(), render: () => declared };
  const items = declared.map((item, index) => compileTemplate(item, vocabulary, configPath.at(index)));
  return {
    uses: usesOf(items),
    render: (scope) => items.map((item) => item.render(scope)).filter((value) => value !== undefined),
  };
}
