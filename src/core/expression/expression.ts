import { type ASTNode, EvaluationError, ParseError, type ParseResult } from '@marcbachmann/cel-js';
import type { ConfigPath } from '../value/config-path.ts';
import type { Json } from '../value/json.ts';
import { suggestion } from '../value/nearest.ts';
import { PERSON_FIELDS } from '../value/person-input.ts';
import { fieldsToCel, fromCel, toCel } from './cel-value.ts';
import { checkerFor, fieldsOf, running } from './environment.ts';
import { ExpressionError, quoted } from './error.ts';
import { fieldsReached, footprintOf } from './footprint.ts';
import { type Path, pathsIn, type Reference, referenceAt, referencesIn } from './references.ts';
import type { Scope, Vocabulary } from './scope.ts';
import { hasFixedOffset, SLOT_FORM } from './time-slots.ts';
import { widenTimeCalls } from './time.ts';

export interface Expression<Value extends Json = Json> {
  readonly source: string;
  /** The names of the scope that it reads. */
  readonly uses: ReadonlySet<string>;
  /** The parts of the scope on which its value depends. */
  readonly footprint: readonly Path[];
  /** Its value is filled in when the write is sent. */
  readonly isTimeSlot?: boolean | undefined;
  /** Throws an ExpressionError. */
  evaluate(scope: Scope): Value;
}

export type Condition = Expression<boolean>;

/** By the library's error code. Its own messages are not used, because some of them quote data. */
const FAILURES: Readonly<Record<string, string>> = {
  no_such_key: 'is missing',
  index_out_of_bounds: 'is missing',
  unknown_variable: 'is not known at this step',
  no_such_overload: 'met a value of the wrong type',
  no_matching_overload: 'met a value of the wrong type',
  division_by_zero: 'divides by zero',
  modulo_by_zero: 'divides by zero',
  invalid_timestamp: 'is no date and time with an offset',
  numeric_overflow: 'gives a number that is too large',
};

function parse(source: string, configPath: ConfigPath): ParseResult {
  try {
    return running.parse(source);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    let fix = 'Compare with ==, join with && or ||, and put text in quotes.';
    if (source.trimStart().startsWith('{{')) fix = 'Write it without {{ }} here.';
    if (/[‘’“”]/.test(source)) fix = 'Use straight quotes instead of curly ones.';
    return configPath.fail(`${quoted(source)} is not a valid expression (${error.summary}). ${fix}`);
  }
}

function checkReference({ name, field }: Reference, vocabulary: Vocabulary, configPath: ConfigPath): void {
  if (name === 'version' && vocabulary.names.includes(name)) {
    configPath.fail('`version` is filled in after approval, so it must stand alone: "{{ version }}".');
  }
  if (name === 'now' && vocabulary.names.includes('sentAt'))
    configPath.fail('There is no `now`, since a change is sent later than it is asked for. Use `sentAt`.');
  if (!vocabulary.names.some((known) => known === name)) {
    // CEL has names of its own, such as `string` and `cel`.
    if (running.hasVariable(name)) return;
    configPath.fail(
      `\`${name}\` is not available here. Use one of: ${vocabulary.names.join(', ')}. Text goes in quotes.`,
    );
  }
  const fields = fieldsOf(name, vocabulary);
  if (field !== undefined && fields && !Object.hasOwn(fields, field)) {
    configPath.fail(
      `There is no \`${name}.${field}\`. ${suggestion(field, Object.keys(fields), 'Declare it, or use another.')}`,
    );
  }
}

function checkPersonField(
  [name, input = '', field]: Path,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): void {
  const isOfPerson = name === 'input' && vocabulary.inputs?.[input]?.type === 'person';
  if (isOfPerson && field !== undefined && !PERSON_FIELDS.includes(field))
    configPath.fail(`A person has no \`${field}\`. Use one of: ${PERSON_FIELDS.join(', ')}.`);
}

function plainly(error: unknown, source: string): ExpressionError {
  if (error instanceof ExpressionError) return error;
  if (!(error instanceof EvaluationError))
    return new ExpressionError(`${quoted(source)} cannot be worked out.`);
  const node = error.node as ASTNode | undefined;
  const part = node ? source.slice(node.start, node.end) : source;
  const [, attribute] = /^input\.\w+\.attributes\.(\w+)$/.exec(part) ?? [];
  if (attribute && error.code === 'no_such_key') {
    return new ExpressionError(
      `${quoted(part)} is missing. If that is a person, add \`${attribute}\` to their \`attributes\` under \`people\`.`,
    );
  }
  const missing = node && error.code === 'no_such_key' ? referenceAt(node) : undefined;
  return new ExpressionError(
    `${quoted(part)} ${FAILURES[error.code] ?? 'cannot be worked out'}.`,
    missing?.name === 'input' ? missing.field : undefined,
  );
}

/** An input declared as a `number` stays a fraction when it happens to be whole, so that 5 / 2 is 2.5. */
function withFractions(scope: Scope, fields: readonly string[]): Map<string, unknown> {
  const input = new Map(toCel(scope.input) as Map<string, unknown>);
  for (const field of fields) if (input.has(field)) input.set(field, scope.input[field]);
  return input;
}

function compile(
  source: string,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): Expression & { readonly type: string } {
  const run = parse(source, configPath);
  const references = referencesIn(run.ast);
  for (const reference of references) checkReference(reference, vocabulary, configPath);
  for (const path of pathsIn(run.ast)) checkPersonField(path, vocabulary, configPath);
  const names = vocabulary.names.filter((known) => references.some(({ name }) => name === known));
  const { type, error } = checkerFor(names, vocabulary).check(source);
  if (type === undefined) {
    configPath.fail(
      `The types or functions in ${quoted(source)} do not fit (${error?.summary}). ` +
        'Check the spelling, or convert a value with string(), int() or double().',
    );
  }
  if (vocabulary.hasTimeSlots && !hasFixedOffset(run.ast)) configPath.fail(SLOT_FORM);
  widenTimeCalls(run.ast);
  vocabulary.picked?.push(...pathsIn(run.ast));
  const footprint = footprintOf(run.ast);
  vocabulary.footprint?.push(...footprint);
  const ofRecord = fieldsReached(footprint, 'current');
  const fractions = references.flatMap(({ name, field = '' }) =>
    name === 'input' && vocabulary.inputs?.[field]?.type === 'number' ? [field] : [],
  );
  return {
    source,
    type,
    uses: new Set(names),
    footprint,
    isTimeSlot: vocabulary.hasTimeSlots && names.includes('sentAt'),
    evaluate(scope) {
      // An absent value is an everyday failure, and its two stack traces would cost more than all the rest.
      const { stackTraceLimit } = Error;
      Error.stackTraceLimit = 0;
      try {
        const context: Record<string, unknown> = {};
        for (const name of names)
          context[name] =
            ofRecord && name === 'current'
              ? fieldsToCel(scope.current, ofRecord)
              : toCel(scope[name as keyof Scope]);
        if (typeof context.sentAt === 'string') context.sentAt = new Date(context.sentAt);
        if (fractions.length > 0) context.input = withFractions(scope, fractions);
        return fromCel(run(context), source);
      } catch (thrown) {
        throw plainly(thrown, source);
      } finally {
        Error.stackTraceLimit = stackTraceLimit;
      }
    },
  };
}

export function compileExpression(
  source: string,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): Expression {
  return compile(source, vocabulary, configPath);
}

export function compileCondition(source: string, vocabulary: Vocabulary, configPath: ConfigPath): Condition {
  const expression = compile(source, vocabulary, configPath);
  if (expression.type !== 'bool' && expression.type !== 'dyn') {
    configPath.fail(
      `${quoted(source)} is never true or false: its type is ${expression.type}. Compare it with something.`,
    );
  }
  return {
    source,
    uses: expression.uses,
    footprint: expression.footprint,
    evaluate(scope) {
      const value = expression.evaluate(scope);
      if (typeof value === 'boolean') return value;
      throw new ExpressionError(`${quoted(source)} is neither true nor false.`);
    },
  };
}

/** Every name that any of these uses. */
export function usesOf(parts: readonly ({ readonly uses: ReadonlySet<string> } | undefined)[]): Set<string> {
  return new Set(parts.flatMap((part) => [...(part?.uses ?? [])]));
}
