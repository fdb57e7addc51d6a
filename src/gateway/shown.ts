import { labelInWords } from '../cards/wording/values.ts';
import { VERSION_SLOT } from '../expression/scope.ts';
import type { Row, Shown } from '../operation/action.ts';
import type { Facts } from '../operation/attempt.ts';
import type { Rendered, WriteTool } from '../tools/tool.ts';
import { isJsonObject, type Json, type JsonObject } from '../value/json.ts';

const MASK = '••••••';

export function hasSensitiveInput(tool: WriteTool): boolean {
  return tool.inputs.some(({ sensitive }) => sensitive);
}

export function maskedInput(tool: WriteTool, input: JsonObject): JsonObject {
  const hidden = tool.inputs.filter(({ name, sensitive }) => sensitive && input[name] !== undefined);
  return { ...input, ...Object.fromEntries(hidden.map(({ name }) => [name, MASK])) };
}

function valueAt(record: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce(
    (value, key) => (isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    record,
  );
}

/** What the card will show: the tool's own rows, or else each field of the write beside the same field of the record. */
export function shownOf(tool: WriteTool, rendered: Rendered, input: JsonObject, { current }: Facts): Shown {
  const { call, fields } = tool.describe(rendered.write);
  const sent: Row[] = fields
    .filter(({ value }) => value !== VERSION_SLOT)
    .map(({ path, value }) => ({
      label: labelInWords(path),
      from: rendered.rows || path.length === 0 ? undefined : valueAt(current, path),
      to: value,
    }));
  return {
    title: rendered.title,
    rows: rendered.rows ?? sent,
    fields: rendered.rows ? sent : [],
    call,
    link: rendered.link,
    undoable: tool.undoable,
    enforced: tool.condition !== 'none',
    masked: hasSensitiveInput(tool) ? maskedView(tool, maskedInput(tool, input)) : undefined,
  };
}

/** Made from the masked input alone, since the record holds the sensitive value's predecessor. */
function maskedView(tool: WriteTool, input: JsonObject): NonNullable<Shown['masked']> {
  const rows = Object.entries(input).map(([name, value]) => ({
    label: labelInWords([name]),
    to: value ?? null,
  }));
  return { title: tool.title({ input }), rows };
}
