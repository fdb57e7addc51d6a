// What counts as a change of a tool. An approval is bound to the tool's version.
import { digestOf } from '../core/value/digest.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';

/** A key of the definition of a connector's tool. It is stored, so that a stored definition gives the same version. */
export const FROM_CONNECTOR = '@connector';

/** The keys of a tool, of an input and of a `require` check that are only read by people and the model. */
const WORDING = {
  tool: ['description', 'title', 'show', 'link', 'done', 'failed', 'runbook'],
  input: ['description', 'title', 'examples', 'options'],
  check: ['otherwise'],
};

function without(keys: readonly string[], value: Json | undefined): JsonObject {
  const entries = Object.entries(isJsonObject(value) ? value : {});
  return Object.fromEntries(entries.filter(([key]) => !keys.includes(key)));
}

/** A digest of all that decides what a tool takes, checks and sends. */
export function behaviourOf(definition: JsonObject): string {
  const { input, require } = definition;
  const inputs = Object.entries(isJsonObject(input) ? input : {});
  return digestOf({
    ...without(WORDING.tool, definition),
    input: Object.fromEntries(inputs.map(([name, schema]) => [name, without(WORDING.input, schema)])),
    require: Array.isArray(require) ? require.map((check) => without(WORDING.check, check)) : [],
  });
}

/**
 * The version of a connector's tool leaves out its wording, which an upgrade can change. That is safe because an
 * action holds the card that was approved, and is checked against the write, input and facts before it is sent.
 */
export function versionOf(definition: JsonObject): string {
  return FROM_CONNECTOR in definition ? behaviourOf(definition) : digestOf(definition);
}
