import { isMoney } from '../../expression/money.ts';
import { wholeNumbers } from '../../language/formats.ts';
import { reader } from '../../language/reader.ts';
import { retoldTitle } from '../../language/translate.ts';
import { visible } from '../../value/visible-text.ts';

const AMOUNT = /(?<=^|[\s(“„])(-?)(\d{1,3}(?:,\d{3}){0,10})(?:\.(\d{2,4}))? ([A-Z]{3})(?![\p{L}\p{N}])/gu;

/**
 * Amounts are stored and hashed as `money()` writes them. Only what it could have written, to the digit, is put
 * the reader's way: "1,250 EUR" is somebody's own text, and may mean either.
 */
export function amountsInWords(text: string): string {
  if (reader().language === 'en') return text;
  return text.replace(AMOUNT, (written, sign: string, whole: string, fraction = '', code: string) => {
    if (!isMoney(written)) return written;
    const grouped = wholeNumbers().format(BigInt(whole.replaceAll(',', '')));
    // Without decimals after it, a point would look like a decimal one.
    if (fraction === '') return `${sign}${grouped.replaceAll('.', '\u00a0')} ${code}`;
    return `${sign}${grouped},${fraction} ${code}`;
  });
}

export function titleInWords(title: string): string {
  return amountsInWords(retoldTitle(visible(title)));
}
