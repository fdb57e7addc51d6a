import { z } from 'zod';
import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { isJsonObject, type Json } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';

/** Applies the change to every text in a value. */
function ofTexts(change: (text: string) => string): (value: Json) => Json {
  const changed = (value: Json): Json => {
    if (typeof value === 'string') return change(value);
    if (Array.isArray(value)) return value.map(changed);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, changed(field ?? null)]));
  };
  return changed;
}

function ascending(one: Json, other: Json): number {
  const [first, second] = [one ?? '', other ?? ''];
  return Number(first > second) - Number(first < second);
}

/** A fixed list, because a free expression could ignore the input, and `verify` would no longer test what was sent. */
const NORMALISATIONS = {
  upper: ofTexts((text) => text.toUpperCase()),
  lower: ofTexts((text) => text.toLowerCase()),
  trimmed: ofTexts((text) => text.trim()),
  withoutSpaces: ofTexts((text) => text.replaceAll(/\s/g, '')),
  sorted: (value: Json): Json => (Array.isArray(value) ? value.toSorted(ascending) : value),
};
const NAMES = Object.keys(NORMALISATIONS) as (keyof typeof NORMALISATIONS)[];
const FIX = `Say how the target rewrites an input, such as { taxId: [trimmed, upper] }. Choose among ${NAMES.join(', ')}.`;

export const storedAsEntry = z.record(
  z.string(),
  z.preprocess((given) => [given].flat(), z.array(z.enum(NAMES, FIX)).min(1, FIX)),
  FIX,
);

/** As `withStoredInputs`, after checking the declaration against the tool's inputs. */
export function compileStoredAs(
  declared: z.output<typeof storedAsEntry>,
  { inputs = {} }: Vocabulary,
  configPath: ConfigPath,
): (scope: Scope) => Scope {
  for (const [name, steps] of Object.entries(declared)) {
    const type = Object.hasOwn(inputs, name) ? inputs[name]?.type : undefined;
    const at: ConfigPath = configPath.at(name);
    if (type === undefined)
      at.fail(
        `There is no input \`${name}\`. ${suggestion(name, Object.keys(inputs), 'Name an input here.')}`,
      );
    if (['integer', 'number', 'boolean'].includes(type)) at.fail(`\`${name}\` holds no text. Remove this.`);
    if (steps.includes('sorted') && type !== 'array') at.fail('Only a list can be `sorted`. Remove that.');
  }
  return withStoredInputs(declared);
}

/** Gives the scope with each input as the target will store it. */
export function withStoredInputs(declared: z.output<typeof storedAsEntry>): (scope: Scope) => Scope {
  return (scope) => {
    const input = { ...scope.input };
    for (const [name, steps] of Object.entries(declared))
      for (const step of steps)
        if (input[name] !== undefined) input[name] = NORMALISATIONS[step](input[name]);
    return { ...scope, input };
  };
}
