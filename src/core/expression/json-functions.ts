import { isJsonObject, type Json, parseJson } from '../value/json.ts';
import { hiddenCharacterIn } from '../value/visible-text.ts';
import { fromCel, toCel } from './cel-value.ts';
import { ExpressionError } from './error.ts';

/** Deeper than any real request, and far from the end of the stack. */
const MOST_LEVELS = 32;

/** An escape such as \u202E passes an input's own check for hidden characters. */
function checkVisible(value: Json | undefined, level: number): void {
  if (level > MOST_LEVELS)
    throw new ExpressionError(`JSON may be nested ${MOST_LEVELS} levels deep at most.`);
  if (typeof value === 'string' && hiddenCharacterIn(value))
    throw new ExpressionError('The JSON holds a character that an approver could not see. Remove it.');
  if (typeof value === 'object' && value !== null)
    for (const part of Object.entries(value).flat()) checkVisible(part, level + 1);
}

/** The value that a text of JSON stands for. It lets an input hold what no schema describes. */
export function json(text: string): unknown {
  let value: Json;
  try {
    // Where no straight quote is left, autocorrection has curled them all.
    value = parseJson(text.includes('"') ? text : text.replaceAll(/[“”„]/g, '"'));
  } catch {
    throw new ExpressionError(
      'A value that must be JSON is not. Write it like {"name": "value"}, [1, 2] or "text".',
    );
  }
  checkVisible(value, 1);
  return toCel(value);
}

/** The value at a JSON Pointer (RFC 6901), or null. `-` is a list's last item, which is where a patch appends. */
export function pointer(record: unknown, path: string): unknown {
  let value: Json | undefined = fromCel(record, 'pointer()');
  for (const escaped of path.split('/').slice(1)) {
    const key = escaped.replaceAll('~1', '/').replaceAll('~0', '~');
    if (Array.isArray(value))
      value = key === '-' ? value.at(-1) : /^\d+$/.test(key) ? value[Number(key)] : null;
    else value = isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : null;
  }
  return toCel(value ?? null);
}
