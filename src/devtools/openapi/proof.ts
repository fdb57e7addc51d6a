import type { Body, Sent } from './body.ts';
import { fieldsOf } from './contract.ts';
import { type Description, fieldsIn } from './description.ts';
import type { Endpoint } from './endpoints.ts';
import { placeholdersIn } from './inputs.ts';
import { endsInKey, keyFieldIn, type ReadBack } from './read-back.ts';
import { isScalar } from './schema.ts';
import { comparison, fieldAt, itemOf, type Located } from './shown.ts';
import { namesSecret, plainName, snakeCase } from './words.ts';

interface Check {
  readonly that: string;
  readonly otherwise: string;
}

/** What shows that a write is done, or why that does not follow from the description. */
export type Proof =
  | {
      readonly that: string;
      /** They include that `that` does not hold yet, so that a write which is ignored cannot pass for done. */
      readonly require: readonly Check[];
      /** Set where the rest of what is read has no bearing on the write. */
      readonly reliesOn?: string;
      /** Whether the record may be absent, before or after. */
      readonly mayBeMissing?: boolean;
    }
  | {
      readonly unknown: string;
      /** The part of the condition that is known. */
      readonly start?: string;
    };

export type Effect = 'creates' | 'adds' | 'updates' | 'removes' | 'unknown';

const NO_CHANGE = 'Nothing would change. Say what is to be changed.';
const NOT_THERE = 'It does not exist.';
const ALREADY_THERE = 'It is already there.';
const NOTHING_SHOWN = { unknown: 'no field that is sent comes back under the same name' };

/** A field with such a name says something of the write, and is no part of the record. */
const ABOUT_THE_WRITE =
  /^(?:(?:commit_)?message|reason|comment|sha|etag|version|revision|idempotency_key|request_id)$/;

function saysThat({ name, summary }: Endpoint, verbs: string): boolean {
  return new RegExp(`(?:^|_)(?:${verbs})s?(?:_|$)`).test(snakeCase(`${name} ${summary}`));
}

/** What a write does to that which is read back. `adds` puts something at an address that is known beforehand. */
export function effectOf(write: Endpoint, back: ReadBack | undefined, takesValues: boolean): Effect {
  if (!back) return 'unknown';
  if (write.method === 'DELETE') return 'removes';
  if (back.of === 'created') return 'creates';
  if (write.method === 'PATCH') return 'updates';
  if (write.method === 'PUT') return back.list || (takesValues && !back.isEmpty) ? 'updates' : 'adds';
  if (!back.list && saysThat(write, 'update|edit|modify|modifie|set|change')) return 'updates';
  return saysThat(write, 'add|create') && (back.list || endsInKey(write.path)) ? 'adds' : 'unknown';
}

/** Holds if `record` shows every value that was given. A version may instead have moved on from that in `before`. */
function showsAll(record: string, sent: readonly Sent[], before?: string): string {
  return sent
    .flatMap(({ input, value, required, shown }) => {
      if (!shown) return [];
      const ways = [
        ...(required ? [] : [`!has(${input})`]),
        comparison(record, shown, value),
        ...(shown.moves && before
          ? [`!shows(${fieldAt(record, shown.path)}, ${fieldAt(before, shown.path)})`]
          : []),
      ];
      return ways.length > 1 ? `(${ways.join(' || ')})` : ways;
    })
    .join(record === 'item' ? ' && ' : ' &&\n');
}

function changesSomething(sent: readonly Sent[]): Check {
  const changes = sent.flatMap(({ input, value, required, shown }) =>
    shown && !shown.moves
      ? [`${required ? '' : `has(${input}) && `}!${comparison('current', shown, value)}`]
      : [],
  );
  return { that: changes.join(' ||\n'), otherwise: NO_CHANGE };
}

function patchProof({ value }: Sent): Proof {
  const holds = (record: string): string =>
    `${value}.all(step, step.op == "test" || shows(pointer(${record}, step.path), step.?value))`;
  const known = `${value}.all(step, step.op in ["add", "replace", "remove", "test"])`;
  return {
    that: holds('after'),
    require: [
      { that: known, otherwise: 'Only add, replace, remove and test can be read back.' },
      { that: `!${holds('current')}`, otherwise: NO_CHANGE },
    ],
  };
}

/** Some targets write an empty list as null. */
function itemsOf(record: string, { path }: Located): string {
  return `(shows(${fieldAt(record, path)}, []) ? [] : ${fieldAt(record, path, '')})`;
}

/** For a write that adds items to a list or removes them. `has` gives the condition that a list has them. */
function listProof(
  effect: Effect,
  list: Located,
  has: (items: string, quantifier: 'all' | 'exists') => string,
): Proof {
  const [before, after] = [itemsOf('current', list), itemsOf('after', list)];
  const [that, check] =
    effect === 'removes'
      ? [`!${has(after, 'exists')}`, { that: has(before, 'exists'), otherwise: NOT_THERE }]
      : [has(after, 'all'), { that: `!${has(before, 'all')}`, otherwise: ALREADY_THERE }];
  return { that, require: [check], reliesOn: check.that };
}

function namedItemsProof(effect: Effect, list: Located, sent: readonly Sent[]): Proof {
  const shown = sent.filter((field) => field.shown);
  const [several, ...others] = shown.filter(
    (field) => field.shown?.input.type === 'array' && field.shown.path === list.path,
  );
  if (several && others.length === 0) {
    const found = fieldAt('item', several.shown?.itemKey ? [several.shown.itemKey] : []);
    return listProof(
      effect,
      list,
      (items, quantifier) =>
        `${several.value}.${quantifier}(sent, ${items}.exists(item, shows(${found}, sent)))`,
    );
  }
  if (shown.length === 0 || several) return NOTHING_SHOWN;
  return listProof(effect, list, (items) => `${items}.exists(item, ${showsAll('item', shown)})`);
}

function removalProof(
  description: Description,
  write: Endpoint,
  back: ReadBack,
  sent: readonly Sent[],
  key: string | undefined,
): Proof {
  const { list } = back;
  if (!list) {
    if (!endsInKey(write.path) && sent.length > 0)
      return { unknown: 'the path may still answer once this is done' };
    // Some targets keep a deleted record, and mark it.
    const marks = [...fieldsOf(description, back.schema)].filter(
      ([name, { type }]) => /^(?:is_?)?deleted$/i.test(name) && type === 'boolean',
    );
    const isGone = (record: string): string =>
      [`${record} == null`, ...marks.map(([name]) => `shows(${fieldAt(record, [name])}, true)`)].join(' || ');
    const isThere = marks.length > 0 ? `!(${isGone('current')})` : 'current != null';
    return { that: isGone('after'), require: [{ that: isThere, otherwise: NOT_THERE }], mayBeMissing: true };
  }
  if (back.of === 'parent') {
    const item = itemOf(description, list.schema);
    const field = keyFieldIn(description, item, write);
    if (!field && !isScalar(item))
      return { unknown: `no field of the list's items is called ${placeholdersIn(write.path).at(-1)}` };
    return listProof(
      'removes',
      list,
      (items) => `${items}.exists(item, shows(${fieldAt('item', field ? [field] : [])}, ${key}))`,
    );
  }
  if (sent.length > 0) return namedItemsProof('removes', list, sent);
  const isEmpty = (record: string): string => `shows(${fieldAt(record, list.path)}, [])`;
  return {
    that: isEmpty('after'),
    require: [{ that: `!${isEmpty('current')}`, otherwise: 'There is nothing to remove.' }],
  };
}

/** `key` is the expression for the last placeholder of the write's path. */
export function proofOf(
  description: Description,
  write: Endpoint,
  back: ReadBack,
  effect: Effect,
  { sent, isPatch }: Body,
  key: string | undefined,
): Proof {
  const that = showsAll('after', sent, effect === 'updates' ? 'current' : undefined);
  const added = {
    that: ['after != null', that].filter(Boolean).join(' &&\n'),
    require: [{ that: 'current == null', otherwise: ALREADY_THERE }],
    mayBeMissing: true,
  };
  switch (effect) {
    case 'unknown':
      return { unknown: 'a POST may do more than set fields' };
    case 'removes':
      return removalProof(description, write, back, sent, key);
    case 'creates':
      return { that: that || 'after != null', require: [] };
    case 'adds':
      return back.list ? namedItemsProof(effect, back.list, sent) : added;
    case 'updates': {
      if (isPatch && sent[0]?.shown) return patchProof(sent[0]);
      const mayCreate =
        write.method === 'PUT' &&
        ('201' in fieldsIn(write.declared.responses) || saysThat(write, 'create|add|assign|set|upsert'));
      if (sent.every(({ shown }) => !shown || shown.moves))
        return mayCreate && endsInKey(write.path) ? added : NOTHING_SHOWN;
      // A required field may be the whole point of the write. A secret is never shown, and a key is checked by the read.
      const keys = placeholdersIn(write.path).map(plainName);
      const unseen = sent
        .filter(({ required, shown }) => required && !shown)
        .map(({ name }) => name)
        .filter(
          (name) =>
            !namesSecret(name) && !ABOUT_THE_WRITE.test(snakeCase(name)) && !keys.includes(plainName(name)),
        );
      if (unseen.length > 0) return { unknown: `the record does not show ${unseen.join(', ')}`, start: that };
      return {
        that,
        require: [changesSomething(sent)],
        mayBeMissing: mayCreate,
      };
    }
  }
}
