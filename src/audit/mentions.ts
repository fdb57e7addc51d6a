/** Stored JSON writes a line break as `\n`, whose `n` must not count as part of the next word. */
const BEFORE_WORD = String.raw`(?:^|[^[:alnum:]]|\\[nrt])`;
const AFTER_WORD = '(?![[:alnum:]])';
/** Or `kim@corp.example` would be found in `jo.kim@corp.example` and `kim@corp.example.org`. */
const BEFORE_ADDRESS = String.raw`(?:^|[^[:alnum:]._+-]|\\[nrt])`;
const AFTER_ADDRESS = '(?![.-]?[[:alnum:]])';

function literal(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Both letter cases are spelt out, since a database in the C locale knows them only for ASCII. */
function loosely(text: string): string {
  return text.replaceAll(/\s+|./gsu, (part) => {
    if (/\s/.test(part)) return String.raw`(?:[\s\u00a0]|\\[nrt])+`;
    if (/['’]/.test(part)) return "['’]";
    const forms = [part, part.toLowerCase(), part.toUpperCase()].flatMap((form) => [
      form,
      form.normalize('NFD'),
    ]);
    return `(?:${[...new Set(forms)].map(literal).join('|')})`;
  });
}

/**
 * A Postgres regular expression for stored JSON that holds any of the texts as whole words, however it was typed.
 * A name of one word is too many people's, so it counts only where the bot itself wrote it down as who did something.
 */
export function patternFor(texts: readonly string[], names: readonly string[]): string | undefined {
  const isFull = (name: string): boolean => /\S\s+\S/.test(name);
  const patterns = [
    ...[...texts, ...names.filter(isFull)].map((given) => {
      const text = loosely(given.trim().normalize());
      return given.includes('@') ? BEFORE_ADDRESS + text + AFTER_ADDRESS : BEFORE_WORD + text + AFTER_WORD;
    }),
    ...names.filter((name) => !isFull(name)).map((name) => `"by":"${literal(name)}"`),
  ];
  return patterns.length > 0 ? patterns.join('|') : undefined;
}
