import type { CallStep } from '../config/plan.ts';
import { ExpressionError } from '../expression/error.ts';
import type { WriteTool } from '../tools/tool.ts';
import { canonicalJson, isJsonObject, type Json } from '../value/json.ts';
import type { Ledger, Placed } from './ledger.ts';
import { inputOf, itemsOf } from './script.ts';

const PLAIN_NAME = /\{\{\s*(\w+)\.([\w.]+)\s*\}\}/g;

/** A read as text, with each plain name put in the plan's terms. */
function spelled(read: Json, rename: (root: string, path: string) => Json | undefined): string {
  return canonicalJson(read).replaceAll(PLAIN_NAME, (whole, root: string, path: string) => {
    const renamed = rename(root, path);
    return typeof renamed === 'string' ? renamed.replaceAll(PLAIN_NAME, '{{$1.$2}}') : whole;
  });
}

function fieldOf({ fields }: CallStep, name: string): Json | undefined {
  return fields.find((field) => field.name === name)?.declared;
}

/** Whether the later step reads the very record that the earlier one's `verify` finds by its result. */
function readsWhatWasMade(
  later: CallStep,
  { definition: { read } }: WriteTool,
  earlier: CallStep & { id: string },
  { definition: { verify } }: WriteTool,
): boolean {
  const readBack = isJsonObject(verify) ? verify.read : undefined;
  if (read === undefined || readBack === undefined) return false;
  const result = `{{steps.${earlier.id}.result.`;
  const made = spelled(readBack, (root, path) =>
    root === 'result' ? `${result}${path}}}` : root === 'input' ? fieldOf(earlier, path) : undefined,
  );
  const wanted = spelled(read, (root, path) => (root === 'input' ? fieldOf(later, path) : undefined));
  return made.includes(result) && made === wanted;
}

function hasWritten(ledger: Ledger, { step: at, item }: Placed, wanted: Wanted): boolean {
  const { step } = ledger.stepAt(at);
  const tool = step.kind === 'call' ? ledger.gateway.config.tools.get(step.tool) : undefined;
  if (step.kind !== 'call' || tool?.kind !== 'write' || tool.target.name !== wanted.tool.target.name)
    return false;
  if (readsWhatWasMade(wanted.step, wanted.tool, step, tool)) return true;
  const { scope } = ledger;
  const items = itemsOf(step, scope);
  const input = inputOf(step.fields, scope, Array.isArray(items) ? items[item] : undefined);
  return !(input instanceof ExpressionError) && tool.resource(input) === wanted.resource;
}

interface Wanted {
  readonly step: CallStep;
  readonly tool: WriteTool;
  readonly resource: string;
}

/**
 * Whether all that a step relies on is the plan's own doing. An id in a result does not show that: it may as well
 * name a parent or an owner, which was there before and which no approver has seen.
 */
export function reliesOnOwnRecord(ledger: Ledger, wanted: Wanted): boolean {
  return (
    wanted.tool.definition.read === undefined ||
    ledger.where('done').some((done) => hasWritten(ledger, done, wanted))
  );
}
