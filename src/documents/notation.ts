/** One way to write a kind of value: gives the value in its plain form, if it is written in this way. */
type Notation = (value: string) => string | undefined;

export interface Kind {
  readonly code: 'number' | 'date';
  /** Two rivals, of which a table uses one. */
  readonly notations: readonly [Notation, Notation];
  /** Whether a value may just as well be an id, a phone number or an address, and so proves nothing. */
  mayBeName(value: string): boolean;
}

const CURRENCY = String.raw`(?:\p{Sc}|EUR|USD|GBP|CHF)\s?`;
/** A word needs a space before it, or "12,5A" would stop being an id. */
const UNIT = String.raw`\s?[\p{Sc}%]|\s\p{L}[\p{L}./²³]{0,9}`;
/** Books put a loss in brackets, and some ERP systems put its sign last. Only amounts are written so. */
const NEGATIVE = /^\((\d.*[.,]\d+)\)$|^(\d.*[.,]\d+)-$/;

function numbersWith(decimal: string, group: string): Notation {
  const whole = String.raw`\d+|[1-9]\d{0,2}(?:[${group}'’\s]\d{3})+`;
  const form = new RegExp(
    String.raw`^([-+−]?(?:${CURRENCY}[-−]?)?)(${whole})(?:[${decimal}](?:(\d+)|[-–]))?(${UNIT})?$`,
    'u',
  );
  return (value) => {
    const [, before = '', digits, fraction, after = ''] = form.exec(value.replace(NEGATIVE, '-$1$2')) ?? [];
    if (digits === undefined) return undefined;
    const number = digits.replaceAll(/\D/g, '') + (fraction ? `.${fraction}` : '');
    return `${before.replace('−', '-')}${number}${after}`;
  };
}

function datesWith(order: 'day first' | 'month first'): Notation {
  // Nobody writes the month first between dots.
  const form = order === 'day first' ? /^(\d\d?)([./-])(\d\d?)\2(\d{4})$/ : /^(\d\d?)([/-])(\d\d?)\2(\d{4})$/;
  return (value) => {
    const [, first, , second = '', year] = form.exec(value) ?? [];
    if (first === undefined) return undefined;
    const [day, month] = order === 'day first' ? [first, second] : [second, first];
    const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    return new Date(date).getUTCDate() === Number(day) ? date : undefined;
  };
}

export const KINDS: readonly Kind[] = [
  {
    code: 'number',
    notations: [numbersWith('.', ','), numbersWith(',', '.')],
    mayBeName: (value) => /^\+?\d+(?:(?:\.\d{3}){2,}|(?:\s\d{3})*)$/.test(value),
  },
  { code: 'date', notations: [datesWith('day first'), datesWith('month first')], mayBeName: () => false },
];
