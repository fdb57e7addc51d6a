import { Environment } from '@marcbachmann/cel-js';
import { LRUCache } from 'lru-cache';
import { digestOfText } from '../value/digest.ts';
import { fromCel } from './cel-value.ts';
import { ExpressionError } from './error.ts';
import { json, pointer } from './json-functions.ts';
import { minor, money } from './money.ts';
import type { InputType, Vocabulary } from './scope.ts';
import { mismatches } from './shows.ts';
import { TIMESTAMP, withTimeFunctions } from './time.ts';

type Fields = Readonly<Record<string, string>>;

/** A `number` is left open, so that it can be compared with 20 as well as with 19.99. */
const CEL_TYPES: Record<InputType, string> = {
  string: 'string',
  integer: 'int',
  number: 'dyn',
  boolean: 'bool',
  array: 'list',
  object: 'map',
  person: 'map',
};

const FIXED_FIELDS: Readonly<Record<string, Fields>> = {
  requester: { id: 'string', email: 'dyn', groups: 'list<string>', manager: 'dyn', attributes: 'map' },
  caller: { kind: 'string', id: 'string', startedBy: 'list<string>', claims: 'map' },
  operation: { id: 'string' },
  risk: { flagged: 'bool' },
  sources: { file: 'bool', other: 'bool', missing: 'bool' },
  channel: { id: 'string', name: 'string', platform: 'string', direct: 'bool' },
  time: { date: 'string', clock: 'string', hour: 'int', weekday: 'string' },
  response: { status: 'int', headers: 'map', body: 'dyn' },
};

const PLAIN_TYPES: Fields = { sentAt: TIMESTAMP, plan: 'string' };

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
};

function odata(value: unknown): string {
  if (typeof value === 'string') return `'${value.replaceAll("'", "''")}'`;
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean')
    return String(value);
  if (value === null) return 'null';
  throw new ExpressionError('odata() takes text, a number, true, false or null.');
}

/** A record from texts such as `size=large`. A name may come only once, so that one entry cannot replace another. */
function keyValues(entries: readonly unknown[]): Map<string, string> {
  const record = new Map<string, string>();
  for (const entry of entries) {
    const [name, value] = typeof entry === 'string' ? entry.split(/=(.*)/s) : [];
    if (!name || value === undefined) throw new ExpressionError('keyValues() takes a list of NAME=VALUE.');
    if (record.has(name)) throw new ExpressionError('A name is given twice in a list of NAME=VALUE.');
    record.set(name, value);
  }
  return record;
}

/** A text in single quotes with backslash escapes, as JQL and Google's search queries read it. */
function quote(text: string): string {
  return `'${text.replaceAll(/['\\]/g, '\\$&').replaceAll(/[\n\r\t]/g, ' ')}'`;
}

/** Version 8 of RFC 9562, from SHA-256: the same text always gives the same id. */
function uuid(text: string): string {
  return digestOfText(text).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function shows(anyOrder: boolean): (found: unknown, sent: unknown) => boolean {
  return (found, sent) =>
    mismatches(fromCel(found, 'shows()'), fromCel(sent, 'shows()'), anyOrder).length === 0;
}

const language = withTimeFunctions(
  new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true }),
)
  .registerFunction('keyValues(list): map<string, string>', keyValues)
  .registerFunction('minor(dyn, string): int', minor)
  .registerFunction('money(int, string): string', money)
  .registerFunction('odata(dyn): string', odata)
  .registerFunction('quote(string): string', quote)
  .registerFunction('shows(dyn, dyn): bool', shows(false))
  .registerFunction('showsInAnyOrder(dyn, dyn): bool', shows(true))
  .registerFunction('json(string): dyn', json)
  .registerFunction('pointer(dyn, string): dyn', pointer)
  .registerFunction('uuid(string): string', uuid);

// JSON does not tell 20 from 20.0, so without these a sum would work on some records and fail on others.
for (const [sign, apply] of Object.entries(ARITHMETIC)) {
  const mixed = (left: unknown, right: unknown): number => apply(Number(left), Number(right));
  language.registerOperator(`int ${sign} double: double`, mixed);
  language.registerOperator(`double ${sign} int: double`, mixed);
}

// The library indexes its operators and functions at their first use. A clone shares an index that exists by then,
// and otherwise builds its own, of 40 kB.
language.check('size("") == 0');

/** Evaluates without declared types: the checks were made at compile time, and cost nothing after it. */
export const running = language.clone({ unlistedVariablesAreDyn: true });

/** The fields of a name in scope with their CEL types, where they are known. */
export function fieldsOf(name: string, vocabulary: Vocabulary): Fields | undefined {
  const { inputs } = vocabulary;
  if (name === 'related' || name === 'history' || name === 'steps') {
    const keys = vocabulary[name];
    return keys && Object.fromEntries(keys.map((key) => [key, 'dyn']));
  }
  if (name !== 'input') return FIXED_FIELDS[name];
  return (
    inputs && Object.fromEntries(Object.entries(inputs).map(([key, { type }]) => [key, CEL_TYPES[type]]))
  );
}

/** More than one tool needs. */
const MOST_CHECKERS = 16;
const checkers = new LRUCache<string, Environment>({ max: MOST_CHECKERS });

/** Knows the types of these names. Making one takes 60 kB, so expressions whose names have the same types share it. */
export function checkerFor(names: readonly string[], vocabulary: Vocabulary): Environment {
  const typed = [...new Set(names)].flatMap((name) => {
    const [schema, type] = [fieldsOf(name, vocabulary), PLAIN_TYPES[name]];
    return schema ? { name, schema } : type ? { name, type } : [];
  });
  const key = JSON.stringify(typed);
  let checker = checkers.get(key);
  if (checker) return checker;
  checker = running.clone();
  for (const variable of typed) checker.registerVariable(variable);
  checkers.set(key, checker);
  return checker;
}
