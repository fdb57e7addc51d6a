import type { ToolOrPlan } from '../config/config.ts';
import type { Text } from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import { isJsonObject, type Json, type JsonObject, parseJson } from '../core/value/json.ts';
import { withPeopleNamed } from '../core/value/person-input.ts';
import { mistypedIbans } from '../tools/text-formats.ts';
import { type BuiltInToolUse, checkBuiltInCall } from './built-in-tools.ts';
import type { ToolCall } from './conversation.ts';
import type { OpenDocument } from './documents/sections.ts';
import { type ListReference, type ListRefusal, type TakenList, takeList } from './documents/table-list.ts';
import { DEEPEST_ARGUMENTS } from './limits.ts';
import { offerOf } from './offer.ts';
import { isRequired } from './strict-schema.ts';
import type { TableTool } from './table-tools.ts';
import type { TurnOffer } from './turn-offer.ts';

export interface ValidCall {
  readonly call: ToolCall;
  readonly tool: ToolOrPlan;
  readonly input: JsonObject;
  /** Set where code took one of the inputs from a table. */
  readonly list?: TakenList | undefined;
}

/** A proposal whose list could not be taken from its table. */
export interface RefusedListCall extends ListRefusal {
  readonly call: ToolCall;
}

export interface BuiltInCall {
  readonly call: ToolCall;
  readonly use: BuiltInToolUse;
}

export interface BadCall {
  /** Fit to be sent back: a server refuses a history that holds an impossible name or broken JSON. */
  readonly call: ToolCall;
  readonly failure: 'unknown_tool' | 'malformed';
  /** For the model. */
  readonly error: string;
}

const NOT_ASCII = /[\u0080-\uffff]/;
const WRAPPED_ID = /^(?:[“”„‘’‚«»]\s*([!-~]+)\s*[“”‘’«»]|([!-~]+))$/;

export function checkCall(
  call: ToolCall,
  tools: readonly ToolOrPlan[],
  {
    builtIns = [],
    tableTools = [],
    documents = [],
  }: Partial<Pick<TurnOffer, 'builtIns' | 'tableTools' | 'documents'>> = {},
): ValidCall | BuiltInCall | RefusedListCall | BadCall {
  const isCalled = (name: string): boolean => name === call.name;
  const tool =
    tools.find(({ name }) => isCalled(name)) ??
    builtIns.find(isCalled) ??
    tableTools.find(({ declaration }) => isCalled(declaration.name));
  if (!tool) {
    const name = /^[\w-]{1,64}$/.test(call.name) ? call.name : 'unknown';
    const error = `No tool is called ${JSON.stringify(call.name.slice(0, 80))}. Use only the exact names offered.`;
    return { call: emptied(call, name), failure: 'unknown_tool', error };
  }
  const given = parseArguments(call.arguments);
  if (!given) {
    const error = `The arguments were not one valid JSON object of at most ${DEEPEST_ARGUMENTS} levels.`;
    return { call: emptied(call, call.name), failure: 'malformed', error };
  }
  if (typeof tool === 'string') {
    const use = checkBuiltInCall(tool, given);
    return typeof use === 'string' ? malformed(call, [use]) : { call, use };
  }
  return 'reference' in tool
    ? checkTableCall(call, tool, tidyObject(given, tool.schema), documents)
    : checkInput(call, tool, tidyObject(given, offerOf(tool).schema));
}

function malformed(call: ToolCall, problems: readonly Text[]): BadCall {
  return { call, failure: 'malformed', error: problems.map(inEnglish).join(' ') };
}

function checkInput(
  call: ToolCall,
  tool: ToolOrPlan,
  given: JsonObject,
  list?: TakenList,
): ValidCall | BadCall {
  // Who somebody is comes from the directory. A model only names them.
  const checked = tool.validate(withPeopleNamed(given));
  if ('problems' in checked) return malformed(call, checked.problems);
  const mistyped = mistypedIbans(tool.inputs, checked.input);
  return mistyped.length > 0 ? malformed(call, mistyped) : { call, tool, input: checked.input, list };
}

function checkTableCall(
  call: ToolCall,
  { tool, list: field, reference }: TableTool,
  given: JsonObject,
  documents: readonly OpenDocument[],
): ValidCall | RefusedListCall | BadCall {
  const checked = reference.validate({ [field.name]: given[field.name] });
  if ('problems' in checked) return malformed(call, checked.problems);
  const list = takeList(documents, field, checked.input[field.name] as ListReference);
  if (typeof list === 'string') return malformed(call, [list]);
  return 'refusal' in list
    ? { call, ...list }
    : checkInput(call, tool, { ...given, [field.name]: list.items }, list);
}

function emptied(call: ToolCall, name: string): ToolCall {
  return { ...call, name, arguments: '{}' };
}

function parseArguments(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text);
    return isJsonObject(value) && isWithin(DEEPEST_ARGUMENTS, value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isWithin(levels: number, value: Json | undefined): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isWithin(levels - 1, inner));
}

/**
 * A model's arguments without the fields that it left empty. In strict mode null stands for a field left out, and so
 * does an optional object that holds nothing else.
 */
function tidyObject(object: JsonObject, schema: JsonObject): JsonObject {
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  const kept: [string, Json][] = [];
  for (const [name, given = null] of Object.entries(object)) {
    const value = tidy(given, properties[name]);
    const isUnset = !isRequired(schema, name) && hasFields(given) && !hasFields(value);
    if (value !== null && !isUnset) kept.push([name, value]);
  }
  return Object.fromEntries(kept);
}

function hasFields(value: Json): boolean {
  return isJsonObject(value) && Object.keys(value).length > 0;
}

function tidy(value: Json, declared: Json | undefined): Json {
  const schema = isJsonObject(declared) ? declared : {};
  if (typeof value === 'string') return Array.isArray(schema.enum) ? value : bareId(value);
  if (Array.isArray(value)) return value.map((item) => tidy(item, schema.items));
  return isJsonObject(value) ? tidyObject(value, schema) : value;
}

/** One ASCII word loses the curly quotes and invisible characters that it was copied with. Prose is left alone. */
function bareId(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  const [, quoted, bare] = WRAPPED_ID.exec(text.replace(/\p{Cf}/gu, '').trim()) ?? [];
  return quoted ?? bare ?? text;
}
