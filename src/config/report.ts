import { ConfigError } from './error.ts';
import { SHORTEST_SECRET } from './secrets.ts';
import type { Variable } from './variables.ts';

export interface LocatedMistake {
  readonly offset: number;
  readonly message: string;
}

interface Origin {
  readonly file: string;
  readonly source: string;
  readonly variables: readonly Variable[];
}

/** In characters. A longer line is cut to this around the mistake. */
const WIDEST_LINE = 160;
/** In characters. The most of a line that is searched to explain a syntax error, since a whole file may be one line. */
const LONGEST_SEARCHED = 2000;

/** Sections with no place for a credential. Any other may hold one, a misspelt section too. */
const SECTIONS_WITHOUT_SECRETS = new Set([
  'format',
  'tenant',
  'include',
  'server',
  'channels',
  'people',
  'reconciliation',
  'tools',
  'plans',
  'policy',
  'groups',
  'timeZone',
  'language',
  'requestLimit',
  'history',
  'freezes',
  'businessRules',
  'audit',
  'retention',
  'prune',
  'cases',
]);
const HARMLESS_LINE = /^\s*(?:adapter|timeout|concurrency|rateLimit|connections):[\w\s./]*$/;
/** What stands in for a credential whose variable is not set. */
const UNFILLED = /^\$\{\w+\}$/;
const NAMES_A_SECRET = /(?:token|secret|password|api.?key|bearer|authorization)\w*["']?\s*[:=]/i;
/**
 * Group 1 is what may be shown: a key that begins the line or follows `{`, a variable's name, or a brace. Any other
 * match is one character to hide.
 */
const SHOWN_OR_HIDDEN =
  /((?:^[\s-]*|\{ +)[A-Za-z_][A-Za-z_-]{0,22}\d?:(?=\s|$)|\$\{[A-Z_][A-Z\d_]*(?:\}|:-)| [{}](?= |$))|\S/g;

export function lineAt(source: string, offset: number): string {
  const start = offset === 0 ? 0 : source.lastIndexOf('\n', offset - 1) + 1;
  return source
    .slice(start, start + LONGEST_SEARCHED)
    .split('\n', 1)
    .join();
}

/** Each mistake with its place, source line and message, in the order of the file. */
export function reportMistakes(
  origin: Origin,
  mistakes: readonly LocatedMistake[],
  credentials: readonly string[],
): ConfigError {
  const secrets = credentials.filter((text) => text.length >= SHORTEST_SECRET && !UNFILLED.test(text));
  const lines = origin.source.split('\n');
  const hidden = hiddenTexts(origin.variables, secrets);
  const entries = new Set<string>();
  let [row, start, section] = [-1, 0, ''];
  let line = '';
  let concealed: string | undefined;
  for (const { offset, message } of mistakes.toSorted((a, b) => a.offset - b.offset)) {
    while (row < 0 || (offset > start + line.length && row + 1 < lines.length)) {
      start += row < 0 ? 0 : line.length + 1;
      line = lines[++row] ?? '';
      concealed = undefined;
      section = /^[^\s#-][^:]*/.exec(line)?.[0] ?? section;
    }
    const column = offset - start;
    const maskedMessage = hidden.reduce((text, [value, name]) => text.replaceAll(value, () => name), message);
    // Once for each line, since a generated file may have all its mistakes on one.
    concealed ??= conceal(line, section, secrets);
    const shown = excerpt(concealed, column, row + 1);
    entries.add(`${origin.file}:${row + 1}:${column + 1}: ${maskedMessage}\n${shown}`);
  }
  const count = entries.size === 1 ? 'a mistake' : `${entries.size} mistakes`;
  return new ConfigError([`${origin.file} has ${count}.`, ...entries].join('\n\n'));
}

/** The mistakes without the file's own lines, for a reader who may not see the file. */
export function withoutExcerpts({ message }: ConfigError): string {
  return message.replaceAll(/\n *\d* \| .*/g, '');
}

/** What a message must not repeat, longest first, each with what is said in its place. */
function hiddenTexts(variables: readonly Variable[], secrets: readonly string[]): [string, string][] {
  const texts = new Map([
    ...secrets.map((secret): [string, string] => [secret, '•••']),
    ...variables.map(({ name, value }): [string, string] => [value, `\${${name}}`]),
  ]);
  return [...texts]
    .filter(([text]) => text.length >= SHORTEST_SECRET)
    .toSorted(([a], [b]) => b.length - a.length);
}

/**
 * A line of the config with dots for whatever may be a secret. There is one dot for each character, so that columns
 * stay true.
 */
function conceal(line: string, section: string, secrets: readonly string[]): string {
  const isSafeToShow =
    HARMLESS_LINE.test(line) || (SECTIONS_WITHOUT_SECRETS.has(section) && !NAMES_A_SECRET.test(line));
  const shown = isSafeToShow
    ? line
    : line.replace(/ # .*/, '').replaceAll(SHOWN_OR_HIDDEN, (_, kept?: string) => kept ?? '•');
  return secrets.reduce((text, secret) => text.replaceAll(secret, '•'.repeat(secret.length)), shown);
}

function excerpt(line: string, column: number, row: number): string {
  const from = line.length > WIDEST_LINE ? Math.max(0, column - WIDEST_LINE / 2) : 0;
  const shown = line.slice(from, from + WIDEST_LINE).replaceAll(/\p{Cc}/gu, ' ');
  const gutter = String(row).padStart(5);
  return `${gutter} | ${shown}\n${' '.repeat(gutter.length)} | ${' '.repeat(column - from)}^`;
}
