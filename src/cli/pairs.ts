import { inEnglish } from '../core/language/translate.ts';
import type { JsonObject } from '../core/value/json.ts';
import { UserError } from '../core/value/user-error.ts';
import type { Tool } from '../tools/tool.ts';
import { typedInput, usage } from '../tools/typed-input.ts';

/**
 * A tool's input from `name=value` arguments. The shell has already taken the quotes off, so a value is all that
 * follows the first equals sign.
 */
export function typedPairs(
  tool: Pick<Tool, 'name' | 'inputs'>,
  pairs: readonly string[],
  timeZone?: string,
): ReturnType<typeof typedInput> {
  const values = new Map<string, string>();
  const problems: string[] = [];
  for (const pair of pairs) {
    const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined)
      problems.push(`"${pair}" is not name=value. Put quotes around a value with spaces.`);
    else if (values.has(name)) problems.push(`${name} is given twice. Give it once.`);
    else values.set(name, value);
  }
  const clock = timeZone === undefined ? undefined : { timeZone, now: Date.now() };
  return problems.length > 0 ? { problems } : typedInput(tool, Object.fromEntries(values), clock);
}

/** The same, validated. A mistake is thrown with the way to write the command. */
export function inputOf(tool: Tool, pairs: readonly string[], command: string, timeZone: string): JsonObject {
  const typed = typedPairs(tool, pairs, timeZone);
  const checked = 'input' in typed ? tool.validate(typed.input) : typed;
  if ('input' in checked) return checked.input;
  throw new UserError(
    [...checked.problems.map(inEnglish), `It goes like this: ${usage(tool).replace('run', command)}`].join(
      '\n',
    ),
  );
}
