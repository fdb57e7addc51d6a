import type { ToolOrPlan } from '../config/config.ts';
import { asText, canonicalJson, type JsonObject } from '../core/value/json.ts';
import type { InputField } from '../tools/tool.ts';
import type { ToolDeclaration } from './conversation.ts';
import { strictSchema } from './strict-schema.ts';

export interface OfferedTool {
  /** The tool's inputs as one plain JSON Schema. */
  readonly schema: JsonObject;
  readonly declaration: ToolDeclaration;
  readonly characters: number;
}

const KIND_NOTES = {
  read: '(Read: changes nothing.)',
  write: '(Write: proposes a change for approval.)',
  plan: '(Plan: proposes all its steps for approval. Code runs them, and asks for later details itself.)',
};
const offers = new WeakMap<ToolOrPlan, OfferedTool>();

export function declare(name: string, description: string, schema: JsonObject): ToolDeclaration {
  const strict = strictSchema(schema);
  // The SDK cannot serialise a bigint, which a bound in a schema may be.
  const parameters = strict ?? (JSON.parse(canonicalJson(schema)) as JsonObject);
  return { name, description, strict: strict !== undefined, parameters };
}

const PERSON_NOTE =
  'A person, exactly as the request names them, with any address in brackets. "me" is the requester.';

function schemaOf({ schema, clearable, person }: InputField): JsonObject {
  if (person) return { ...schema, description: `${asText(schema.description ?? '')} ${PERSON_NOTE}`.trim() };
  if (!clearable) return schema;
  return { anyOf: [schema, { type: 'string', enum: [''], description: 'Only to clear the value.' }] };
}

export function schemaOfInputs({ inputs }: Pick<ToolOrPlan, 'inputs'>): JsonObject {
  return {
    type: 'object',
    properties: Object.fromEntries(inputs.map((field) => [field.name, schemaOf(field)])),
    required: inputs.filter((field) => !field.optional).map((field) => field.name),
    additionalProperties: false,
  };
}

/** A tool as the model is told of it. */
export function offerOf(tool: ToolOrPlan): OfferedTool {
  const known = offers.get(tool);
  if (known) return known;

  const schema = schemaOfInputs(tool);
  const declaration = declare(tool.name, `${tool.description} ${KIND_NOTES[tool.kind]}`, schema);
  const offer: OfferedTool = { schema, declaration, characters: JSON.stringify(declaration).length };
  offers.set(tool, offer);
  return offer;
}
