// "I am away until the 20th, Noah stands in", and the shorter commands for the same.
import type { DeputyArguments } from '../../../service/deputies.ts';

export type DeputyCommand =
  | { readonly verb: 'list' }
  | { readonly verb: 'end'; readonly person?: string | undefined }
  | ({ readonly verb: 'name' } & DeputyArguments);

/** Longer than any such sentence, and short enough for the patterns below to be quick. */
const MOST_CHARACTERS = 300;

/** A name of up to four words, an address or an account. */
const WHO = String.raw`@?[\p{L}\p{N}][^\s,;]*(?: [\p{L}(][^\s,;]*){0,3}?`;
const DEPUTY = `(?<deputy>${WHO})`;
const FOR = `(?: (?:for|für) (?<person>${WHO}))?`;
const PERIOD =
  '(?:(?:from|ab|von|vom) (?<from>.{1,40}?) (?:until|till|through|to|bis)|until|till|through|bis) (?<until>[^?]{1,40}?)';
const AWAY = `(?:i am|i['’]?m|i will be|i['’]ll be|(?<person>${WHO}) (?:is|will be)) (?:away|off|out(?: of(?: the)? office)?|ooo|on (?:holiday|vacation|leave))`;
const THEN = '(?:[,;.:]| [-–—]| and| und)(?: and| so)? ';
const STANDS_IN = '(?:stands in|is standing in|will stand in|covers|is covering|will cover)';
const ABWESEND = '(?:weg|abwesend|im urlaub|nicht da)';

function whole(...patterns: string[]): RegExp[] {
  return patterns.map((pattern) => new RegExp(`^(?:[/:] ?)?["“„]?${pattern}[.!]?["”“]?[.!]?$`, 'iu'));
}

const LIST = whole(
  '(?:(?:show|list) )?(?:my )?(?:deputy|deputies)\\??',
  'who (?:is my deputy|stands in for me)\\??',
  '(?:meine )?vertretung(?:en)?',
);
const END = whole(
  `(?:deputy|vertretung) (?:off|end|none|aus|beenden)${FOR}`,
  `(?:no|end|remove|revoke|cancel) (?:my |the )?deputy${FOR}`,
  "(?:i am|i['’]?m) back",
  'ich bin (?:wieder da|zurück)',
);
const NAME = whole(
  `(?:deputy|vertretung):? ${DEPUTY}${FOR},? ${PERIOD}`,
  `${AWAY} ${PERIOD}${THEN}${DEPUTY} (?:${STANDS_IN}(?: for (?:me|her|him|them))?|is (?:my|her|his|their) deputy)`,
  `${DEPUTY} ${STANDS_IN} for (?<person>${WHO}) ${PERIOD}`,
  `${DEPUTY} is my deputy ${PERIOD}`,
  `ich bin ${PERIOD} ${ABWESEND}${THEN}${DEPUTY} vertritt mich`,
  `ich bin ${ABWESEND} ${PERIOD}${THEN}${DEPUTY} vertritt mich`,
  `${DEPUTY} vertritt mich ${PERIOD}`,
);
/** It lacks its last day, which the answer asks for. */
const UNDATED = whole(
  // Only with a mention or an address, since "deputy director" may answer a question.
  `(?:deputy|vertretung):? (?<deputy>[^\\s@:]*[@:]\\S+)`,
  `(?:${AWAY}${THEN})?${DEPUTY} stands in(?: for me)?`,
);

function groupsOf(patterns: readonly RegExp[], text: string): Partial<Record<string, string>> | undefined {
  const found = patterns.map((pattern) => pattern.exec(text)).find(Boolean);
  return found ? { ...found.groups } : undefined;
}

/** Only a whole message counts, so that nobody names a deputy by quoting such a sentence. */
export function parseDeputyCommand(typed: string): DeputyCommand | undefined {
  if (typed.length > MOST_CHARACTERS) return undefined;
  const text = typed
    .replaceAll(/(?<![,;.:\s]) *\n/g, ', ')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(' ,', ',');
  if (groupsOf(LIST, text)) return { verb: 'list' };
  const ending = groupsOf(END, text);
  if (ending) return { verb: 'end', person: ending.person };
  const { person, deputy, from, until = '' } = groupsOf([...NAME, ...UNDATED], text) ?? {};
  return deputy === undefined ? undefined : { verb: 'name', person, deputy, from, until };
}
