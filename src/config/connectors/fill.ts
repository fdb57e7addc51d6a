// Puts the values of a connector's settings into its target and its tools. A tool is then an ordinary one, so it is
// hashed and stored with those values, and a changed setting is a changed tool.
import type { ConfigPath, KeyPath } from '../../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../../core/value/json.ts';
import { suggestion } from '../../core/value/nearest.ts';
import type { SettingValues } from './settings.ts';

const TEMPLATE = /\{\{\s*settings\.(\w+)\s*\}\}/g;
const WHOLE_TEMPLATE = new RegExp(`^${TEMPLATE.source}$`);
/** Text in quotes is matched first, so that a name within it stays as it is. */
const QUOTED_OR_NAME = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w./?-])settings\.(\w+)/g;
const ANY_TEMPLATE = /\{\{(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^"'])*?\}\}/g;

/** The places in a tool, or in a read for `doctor`, that hold text without templates. */
const PLAIN_TEXT = /^(?:description|runbook|otherwise|input\..*|show\.\d+\.label|reveal\.label)$/;
/** Those that hold an expression without braces. */
const EXPRESSION =
  /^(?:that|alreadyDone|version|reliesOn\.\d+|require\.\d+\.that|verify\.(?:that|failed)|reconcile\.(?:applied|result)|write\.(?:accepted|refused|conflict|notSent)|.*\b(?:follow|pages\.(?!items|param)\w+))$/;

/** The settings that the templates in this value name. */
export function settingsNamedIn(value: Json | undefined): string[] {
  return [...new Set([...JSON.stringify(value ?? null).matchAll(TEMPLATE)].map(([, name = '']) => name))];
}

function mapTexts(
  value: Json | undefined,
  change: (text: string, path: KeyPath) => Json | undefined,
  path: KeyPath = [],
): Json | undefined {
  if (typeof value === 'string') return change(value, path);
  if (Array.isArray(value))
    return value
      .map((item, at) => mapTexts(item, change, [...path, at]))
      .filter((item) => item !== undefined);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, mapTexts(item, change, [...path, key])]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined)) as JsonObject;
}

function valueOf(name: string, values: SettingValues, configPath: ConfigPath): SettingValues[string] {
  if (Object.hasOwn(values, name)) return values[name] ?? null;
  const fix = suggestion(name, Object.keys(values), 'Declare it under `settings`.');
  return configPath.fail(
    `There is no setting \`${name}\`, or it is a secret, which only \`target\` may use. ${fix}`,
  );
}

/** The text with its settings as they are. Nothing, if one of them is not given. */
function filledText(text: string, values: SettingValues, configPath: ConfigPath): Json | undefined {
  const used = settingsNamedIn(text).map((name) => valueOf(name, values, configPath));
  if (used.includes(null)) return undefined;
  return WHOLE_TEMPLATE.test(text)
    ? used[0]
    : text.replaceAll(TEMPLATE, (_, name: string) => `${values[name]}`);
}

export function filledTarget(target: JsonObject, values: SettingValues, configPath: ConfigPath): JsonObject {
  return mapTexts(target, (text, path) => filledText(text, values, configPath.at(...path))) as JsonObject;
}

/** In an expression a setting becomes a constant, so that it is encoded for its place like any other value. */
export function filledTool(tool: JsonObject, values: SettingValues, configPath: ConfigPath): JsonObject {
  return mapTexts(tool, (text, path) => {
    const [at, place] = [configPath.at(...path), path.join('.')];
    const withConstants = (expression: string): string =>
      expression.replaceAll(QUOTED_OR_NAME, (quoted, name?: string) => {
        if (name === undefined) return quoted;
        // Without `dyn`, the type checker would refuse to compare an optional setting with null.
        return `dyn(${JSON.stringify(valueOf(name, values, at))})`;
      });
    if (PLAIN_TEXT.test(place) || WHOLE_TEMPLATE.test(text)) return filledText(text, values, at);
    return EXPRESSION.test(place) ? withConstants(text) : text.replaceAll(ANY_TEMPLATE, withConstants);
  }) as JsonObject;
}
