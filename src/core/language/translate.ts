import { IntlMessageFormat } from 'intl-messageformat';
import type { CatalogueCode } from './catalogue.ts';
import { Formats } from './formats.ts';
import { CATALOGUES, type Language, type Locale, NEUTRAL_LOCALE } from './languages.ts';
import { clipped, indented, isPhrase, phrase, sentence, type Text, type Translated } from './text.ts';

const formatsByReader = new Map<string, Formats>();
const parsedMessages = new Map<Language, Map<CatalogueCode, IntlMessageFormat>>();

function formatsFor({ language, timeZone }: Locale): Formats {
  const key = `${language} ${timeZone}`;
  const formats = formatsByReader.get(key) ?? new Formats(CATALOGUES[language].formats, timeZone);
  formatsByReader.set(key, formats);
  return formats;
}

function messageFor(language: Language, code: CatalogueCode): IntlMessageFormat {
  const parsed = parsedMessages.get(language) ?? new Map<CatalogueCode, IntlMessageFormat>();
  let message = parsed.get(code);
  if (message) return message;
  const { messages, formats } = CATALOGUES[language];
  // During an upgrade, a newer process may store a code that this one does not have.
  const source = messages[code] ?? messages['message.unknown'];
  message = new IntlMessageFormat(source, formats, {}, { ignoreTag: true });
  parsedMessages.set(language, parsed.set(code, message));
  return message;
}

/** Puts a text into the reader's words. A parameter is only ever inserted, so nobody's text is read as a message. */
export function translate(text: Text, locale: Locale): string {
  if (typeof text === 'string') return text;
  const inner = (part: Text): string => translate(part, locale);
  switch (text.code) {
    case 'joined':
      return text.params.items.map(inner).join(text.params.separator);
    case 'list_and':
    case 'list_or':
      return formatsFor(locale).list(text.code, text.params.items.map(inner));
    case 'time':
    case 'exact_time':
      return formatsFor(locale).time(text.code, text.params.ms);
    case 'number':
      return formatsFor(locale).number(text.params.digits);
    case 'grouped_number':
      return formatsFor(locale).groupedNumber(text.params.digits);
    case 'ambiguous_number': {
      const { digits } = text.params;
      return formatsFor(locale).decimalMark === '.'
        ? digits
        : inner(phrase('value.as_written', { value: digits }));
    }
    case 'amounts':
      return formatsFor(locale).amounts(inner(text.params.text));
    case 'sentence':
      return sentence(inner(text.params.text));
    case 'clipped':
      return clipped(inner(text.params.text), text.params.characters);
    case 'indented':
      return indented(inner(text.params.text), text.params.indent);
    default: {
      const params: Record<string, string | number> = {};
      for (const [name, param] of Object.entries(text.params))
        params[name] = typeof param === 'number' ? param : inner(param);
      return String(messageFor(locale.language, text.code).format(params));
    }
  }
}

export function inEnglish(text: Text): string {
  return translate(text, NEUTRAL_LOCALE);
}

/** Translates every phrase in a card, a form or the like, except in the fields that are named as data. */
export function translateAll<Structure>(
  structure: Structure,
  locale: Locale,
  dataFields: readonly string[] = [],
): Translated<Structure> {
  const translated = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(translated);
    if (isPhrase(value)) return translate(value, locale);
    const copy: Record<string, unknown> = { ...value };
    for (const key of Object.keys(copy)) if (!dataFields.includes(key)) copy[key] = translated(copy[key]);
    return copy;
  };
  return translated(structure) as Translated<Structure>;
}
