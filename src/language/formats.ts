import { reader } from './reader.ts';

const LOCALES = { en: 'en-GB', de: 'de-DE' };

/** An `Intl` formatter is slow to make, so each reader's is made once, when first needed. */
export function perReader<Format>(make: (locale: string, timeZone: string) => Format): () => Format {
  const made = new Map<string, Format>();
  return () => {
    const { language, timeZone } = reader();
    const key = language + timeZone;
    const format = made.get(key) ?? make(LOCALES[language], timeZone);
    made.set(key, format);
    return format;
  };
}

export const wholeNumbers = perReader((locale) => new Intl.NumberFormat(locale));

/** A thousand and more in one language, and a little over one in the other. */
export const THOUSANDS_OR_DECIMALS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Never grouped, since it may be an id, and never rounded. In German 1.234 becomes 1,2340, which is no thousand to anyone. */
export function numberInWords(value: number): string {
  const digits = String(value);
  if (reader().language === 'en') return digits;
  return digits.replace('.', ',') + (THOUSANDS_OR_DECIMALS.test(digits) ? '0' : '');
}
