import { isMoney } from '../expression/money.ts';

/** A number such as 1,125, which means 1125 in one language and 1.125 in another. */
export const THOUSANDS_OR_DECIMALS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

const AMOUNT = /(?<=^|[\s(“„])(-?)(\d{1,3}(?:,\d{3}){0,10})(?:\.(\d{2,4}))? ([A-Z]{3})(?![\p{L}\p{N}])/gu;

/** How times, numbers and lists are written for one reader. `Intl` formatters are slow to make, so keep this. */
export class Formats {
  readonly decimalMark: string;
  readonly #wholeNumbers: Intl.NumberFormat;
  readonly #lists: Record<'list_and' | 'list_or', Intl.ListFormat>;
  readonly #times: Record<'time' | 'exact_time' | 'zone', Intl.DateTimeFormat>;

  constructor(
    tag: string,
    private readonly timeZone: string,
  ) {
    this.#wholeNumbers = new Intl.NumberFormat(tag);
    this.decimalMark =
      this.#wholeNumbers.formatToParts(0.5).find(({ type }) => type === 'decimal')?.value ?? '.';
    this.#lists = {
      list_and: new Intl.ListFormat(tag, { type: 'conjunction' }),
      list_or: new Intl.ListFormat(tag, { type: 'disjunction' }),
    };
    this.#times = {
      time: new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'short', timeZone }),
      exact_time: new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'medium', timeZone }),
      zone: new Intl.DateTimeFormat(tag, { timeZoneName: 'short', timeZone }),
    };
  }

  list(kind: 'list_and' | 'list_or', items: readonly string[]): string {
    return this.#lists[kind].format(items);
  }

  time(kind: 'time' | 'exact_time', ms: number): string {
    const zone =
      this.timeZone === 'UTC'
        ? this.timeZone
        : this.#times.zone.formatToParts(ms).find(({ type }) => type === 'timeZoneName')?.value;
    return `${this.#times[kind].format(ms)} ${zone}`;
  }

  groupedNumber(digits: string): string {
    return this.#wholeNumbers.format(Number(digits));
  }

  /** With a decimal comma, 1.234 becomes 1,2340, which nobody can misread as 1234. */
  number(digits: string): string {
    if (this.decimalMark === '.') return digits;
    return digits.replace('.', this.decimalMark) + (THOUSANDS_OR_DECIMALS.test(digits) ? '0' : '');
  }

  /** Rewrites only what `money()` could have written, to the digit. "1,250 EUR" is somebody's own text, and may mean either. */
  amounts(text: string): string {
    if (this.decimalMark === '.') return text;
    return text.replace(AMOUNT, (written, sign: string, whole: string, fraction = '', currency: string) => {
      if (!isMoney(written)) return written;
      const grouped = this.#wholeNumbers.format(BigInt(whole.replaceAll(',', '')));
      // Without decimals after it, a point would look like a decimal one.
      if (fraction === '') return `${sign}${grouped.replaceAll('.', '\u00a0')} ${currency}`;
      return `${sign}${grouped}${this.decimalMark}${fraction} ${currency}`;
    });
  }
}
