import { clipped } from '../../core/language/text.ts';
import { visibleLine } from '../../core/value/visible-text.ts';

/** Enough for a sentence. A description's prose goes to the model with every request, so it is kept short. */
const SENTENCE_CHARACTERS = 200;
/** Nothing later can be part of the first sentence, and the patterns below need not run over pages of text. */
const SEARCHED_CHARACTERS = 2000;

export function snakeCase(words: string): string {
  return words
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, '_')
    .replaceAll(/[^A-Za-z\d]+/g, '_')
    .replaceAll(/^_|_$/g, '')
    .toLowerCase();
}

/** The same for every spelling of a name, such as `FriendlyName` and `friendly_name`. */
export function plainName(name: string): string {
  return name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');
}

/** One plain line from Markdown or HTML. */
export function firstSentence(prose: string): string {
  const [paragraph = ''] = prose
    .slice(0, SEARCHED_CHARACTERS)
    .trim()
    .split(/\r?\n\s*\n/);
  const plain = visibleLine(
    paragraph
      .replaceAll(/<\/?(?:p|a|code|strong|em|b|i|br)\b[^>]*>/g, '')
      .replaceAll(/\[([^\]]*)\]\([^)]*\)/g, '$1'),
  );
  const [sentence = ''] = plain.split(/(?<=[a-z\d`)]{2}\.) (?=[A-Z])/);
  return clipped(sentence, SENTENCE_CHARACTERS);
}

/** Whether a field of this name commonly holds a credential. */
export function namesSecret(name: string): boolean {
  return /(?:^|_)(?:password|passphrase|secret|(?<!page_|next_)token|authorization|(?:api|private|access)_?key)(?:_|$)/.test(
    snakeCase(name),
  );
}
