/** One way to write a kind of value: gives the value in its plain form, if it is written in this way. */
type Notation = (value: string) => string | undefined;

export interface Kind {
  readonly code: 'number' | 'date';
  /** Two rivals, of which a table uses one. */
  readonly notations: readonly [Notation, Notation];
  /** Whether a value may just as well be an id, a phone number or an address, and so proves nothing. */
  mayBeName(value: string): boolean;
}

const UNIT = String.raw`(?:\p{Sc}|%|EUR|USD|GBP|CHF)`;

function numbersWith(decimal: string, group: string): Notation {
  const whole = String.raw`\d+|[1-9]\d{0,2}(?:[${group}'’\s]\d{3})+`;
  const form = new RegExp(
    String.raw`^([-+−]?)(${UNIT}\s?)?([-−]?)(${whole})(?:[${decimal}](\d+))?(\s?${UNIT})?$`,
    'u',
  );
  return (value) => {
    const [, sign = '', before = '', late = '', digits, fraction, after = ''] = form.exec(value) ?? [];
    if (digits === undefined) return undefined;
    const number = digits.replaceAll(/\D/g, '') + (fraction ? `.${fraction}` : '');
    return `${sign}${before}${late}${number}${after}`.replace('−', '-');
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
