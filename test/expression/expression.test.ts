import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { ExpressionError } from '../../src/core/expression/error.ts';
import { compileCondition, compileExpression } from '../../src/core/expression/expression.ts';
import { VERSION_SLOT } from '../../src/core/expression/scope.ts';
import { compileTemplate } from '../../src/core/expression/template.ts';
import { ConfigPath } from '../../src/core/value/config-path.ts';

const site = new ConfigPath(['when']);
const vocabulary = {
  names: ['input', 'current', 'requester', 'version'],
  inputs: {
    id: { type: 'string', optional: false },
    count: { type: 'integer', optional: false },
    amount: { type: 'number', optional: true },
    note: { type: 'string', optional: true },
  },
} as const;

const value = (source, input = {}, current: any = {}) =>
  compileExpression(source, vocabulary, site).evaluate({ input, current });
const render = (declared, input = {}, current: any = {}) =>
  compileTemplate(declared, vocabulary, site).render({ input, current });

describe('expressions', () => {
  test.each([
    ['input.count + 1', { count: 2 }, 3],
    ['input.count + 1', { count: 9007199254740993n }, 9007199254740994n],
    ['input.amount > 100', { amount: 19.99 }, false],
    ['input.amount > 19', { amount: 20 }, true],
    ['input.amount == 20', { amount: 20 }, true],
    ['input.amount / 2', { amount: 5 }, 2.5],
    ['input.amount * 2', { amount: 1.25 }, 2.5],
    ['has(input.note)', {}, false],
    ['input.?note.orValue("none")', {}, 'none'],
    ['input', { id: 'a' }, { id: 'a' }],
    ['type(input.id) == string', { id: 'a' }, true],
    ['cel.bind(n, input.count, n * n)', { count: 3 }, 9],
    ['minor(input.amount, "EUR")', { amount: 19.99 }, 1999],
    ['minor(input.amount, "jpy")', { amount: 500 }, 500],
    ['minor("-0.050", "EUR")', {}, -5],
    ['minor("90071992547409.93", "EUR")', {}, 9007199254740993n],
    ['minor(1.005, "KWD")', {}, 1005],
    ['money(125000, "EUR")', {}, '1,250.00 EUR'],
    ['money(-5, "usd")', {}, '-0.05 USD'],
    ['money(500, "JPY")', {}, '500 JPY'],
    ['keyValues(["a=1", input.id])', { id: 'b=c=d' }, { a: '1', b: 'c=d' }],
    ['quote(input.id)', { id: "a\\' OR\nb" }, String.raw`'a\\\' OR b'`],
    ['odata(input.id)', { id: "O'Neil' or true" }, "'O''Neil'' or true'"],
  ])('%s', (source, input, expected) => {
    expect(value(source, input)).toEqual(expected);
  });

  test('every amount in cents comes back from minor() as written', () => {
    const expression = compileExpression('minor(input.amount, "EUR")', vocabulary, site);
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 1e14 }), (cents) => {
        const amount = Number(`${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, '0')}`);
        expect(expression.evaluate({ input: { amount } })).toBe(cents);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('records are equal whatever the order of their fields, and may have any field name', () => {
    const current = { a: { n: 1, s: 'x' }, b: { s: 'x', n: 1 }, constructor: 'Acme', gone: null };
    expect(
      value('current.a == current.b && current.constructor == "Acme" && current.gone == null', {}, current),
    ).toBe(true);
  });

  test('of a record, only the fields in use are converted, and those once', () => {
    let reads = 0;
    const counting = () => Object.defineProperty({}, 'n', { enumerable: true, get: () => ++reads });
    const current = { unused: counting(), used: counting() };
    expect([value('current.used.n', {}, current), value('current.used.n + 1', {}, current)]).toEqual([1, 2]);
    expect(reads).toBe(1);
  });

  test("`uses` leaves out a macro's own variable", () => {
    expect([...compileCondition('current.items.exists(input, input.n > 1)', vocabulary, site).uses]).toEqual([
      'current',
    ]);
  });

  test.each([
    ['after.status == "x"', /`after` is not available here. Use one of: input, current, requester/],
    ['input.cuont > 1', /no `input.cuont`. Did you mean `count`\?/],
    ['has(input.noet)', /Did you mean `note`\?/],
    ['requester.group == []', /Did you mean `groups`\?/],
    ['input.id > 3', /string > int/],
    ['input.count + 1', /never true or false/],
    ['current.a = 1', /not a valid expression/],
    ['current.a == “x”', /straight quotes/],
    ['{{ current.a }}', /without \{\{ \}\}/],
    ['version == 1', /must stand alone/],
  ])('%s is a config mistake', (source, message) => {
    expect(() => compileCondition(source, vocabulary, site)).toThrow(message);
  });

  test.each([
    ['current.owner == "x"', '`current.owner` is missing.'],
    ['current[input.id]', '`current[input.id]` is missing.'],
    ['current.list[3]', '`current.list[3]` is missing.'],
    ['current.name > 1', '`current.name > 1` met a value of the wrong type.'],
    [
      'duration(input.id) > duration("1s")',
      'duration() takes weeks, days, hours, minutes or seconds, such as "2h" or "PT2H". A month or a year has no fixed length.',
    ],
    ['current.name', '`current.name` is neither true nor false.'],
    ['minor(19.999, "EUR") > 0', 'The amount has more decimals than its currency, which has 2.'],
    ['minor(1, input.id) > 0', 'The currency is not an ISO 4217 code, such as EUR.'],
  ])('%s fails without quoting data', (source, message) => {
    const evaluate = () =>
      compileCondition(source, vocabulary, site).evaluate({
        input: { id: 'private' },
        current: { name: 'private', list: [] },
      });
    expect(evaluate).toThrow(ExpressionError);
    expect(evaluate).toThrow(new ExpressionError(message));
  });
});

describe('templates', () => {
  test('one that stands alone keeps its type, and one in text becomes text', () => {
    expect(
      render(
        { n: '{{ input.count }}', t: 'n={{ input.count }}', m: '{{ {"a": {"b": "}}"}} }}' },
        { count: 2 },
      ),
    ).toEqual({
      n: 2,
      t: 'n=2',
      m: { a: { b: '}}' } },
    });
  });

  test('a field whose optional input is absent is left out', () => {
    const declared = {
      note: '{{ input.note }}',
      cents: '{{ minor(input.amount, "EUR") }}',
      list: ['{{ input.note }}', 1],
      none: null,
    };
    expect(render(declared)).toStrictEqual({ list: [1], none: null });
  });

  test('a missing field of the record is an error, and is not left out', () => {
    expect(() => render({ owner: '{{ current.owner }}' })).toThrow('`current.owner` is missing.');
  });

  test('a value that looks like a template stays text', () => {
    expect(render('{{ input.id }}!', { id: '{{ current }}' })).toBe('{{ current }}!');
  });

  test('only {{ version }} is the slot', () => {
    const { slot, copy } = render({ slot: '{{version}}', copy: '{{ current }}' }, {}, VERSION_SLOT) as any;
    expect(slot).toBe(VERSION_SLOT);
    expect(copy).not.toBe(VERSION_SLOT);
    expect(() => render('v{{ version }}')).toThrow(/whole field/);
  });

  test('an open {{ is a mistake', () => {
    expect(() => render('{{ input.id }')).toThrow(/never closed/);
  });
});
