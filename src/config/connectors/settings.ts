// What a connector asks of the config that names it, and the values that the config gives.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { ConfigPath } from '../../core/value/config-path.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { gather } from '../../tools/gather.ts';
import { httpUrl, text, wholeNumber } from '../fields.ts';

/** A `${NAME}` whose variable is not set. The loader has reported it already, unless this command needs no credentials. */
const UNFILLED = /\$\{\w+\}/;

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'u'));
  } catch {
    return false;
  }
}

export const settingName = z
  .string()
  .regex(
    /^[A-Za-z]\w*$/,
    'A setting is used as `settings.NAME`, so its name may have only letters, digits and `_`.',
  );

export const settingEntry = z.strictObject({
  description: text,
  type: z.enum(['string', 'url', 'integer', 'boolean']).default('string'),
  pattern: text.refine(isPattern, 'This is not a regular expression. Check its brackets.').optional(),
  default: z.union([z.string(), z.number(), z.boolean()]).optional(),
  optional: z.boolean().default(false),
  secret: z.boolean().default(false),
});

export type Setting = z.output<typeof settingEntry>;

/** By name. An optional setting that is not given is null. */
export type SettingValues = Readonly<Record<string, string | number | boolean | null>>;

const digitsAsText = z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), text);

/** Each also takes text, because that is how the environment delivers a value. */
const TYPES: Record<Setting['type'], z.ZodType<string | number | boolean>> = {
  string: digitsAsText,
  url: httpUrl.transform((url) => url.replace(/\/+$/, '')),
  integer: wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  boolean: z.preprocess(
    (value) => (value === 'true' || value === 'false' ? value === 'true' : value),
    z.boolean(),
  ),
};

const inFile = z.strictObject({ file: text });

function textOfFile(path: string, configPath: ConfigPath): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return configPath.fail(`${path} cannot be read (${code}). Check the path and its rights.`);
  }
}

/** The checked values of these settings. `entry` is the config's target, and a secret's file is found from `folder`. */
export function settingValues(
  settings: readonly (readonly [string, Setting])[],
  entry: JsonObject,
  folder: string,
  configPath: ConfigPath,
): SettingValues {
  const valueOf = (name: string, setting: Setting): SettingValues[string] => {
    const at: ConfigPath = configPath.at(name);
    // Empty text counts as left out, so that `${NAME:-}` makes a setting depend on the environment.
    let given = (entry[name] === '' ? undefined : entry[name]) ?? setting.default;
    if (given === undefined)
      return setting.optional ? null : at.fail(`\`${name}\` is missing. Add it: ${setting.description}`);
    if (typeof given === 'string' && UNFILLED.test(given)) return given;
    if (setting.secret && typeof given === 'object')
      given = textOfFile(resolve(folder, at.parse(inFile, given).file), at);
    const value = at.parse(TYPES[setting.type], given);
    if (setting.pattern !== undefined && !new RegExp(setting.pattern, 'u').test(String(value)))
      at.fail(
        `\`${name}\` has the wrong form. It takes: ${setting.description} Its pattern is ${setting.pattern}`,
      );
    if (!setting.secret && String(value).includes('{{'))
      at.fail('No template is filled in here. Write it without {{ }}.');
    return value;
  };
  // Every setting is checked, so that all their mistakes are reported together.
  return Object.fromEntries(
    gather(
      settings.map(
        ([name, setting]) =>
          () =>
            [name, valueOf(name, setting)] as const,
      ),
    ),
  );
}
