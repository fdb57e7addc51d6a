import type { Difference } from '../../core/expression/comparisons.ts';
import { isSensitive, type Operation } from '../../core/operation/operation.ts';
import type { FoundInstead } from '../../core/operation/progress.ts';
import { asText, canonicalJson, type Json } from '../../core/value/json.ts';
import { MASK } from '../../tools/sensitive/inputs.ts';
import { folded } from '../../tools/sensitive/redactor.ts';
import { redactorOf, sensitiveNamesOf } from '../../tools/sensitive/values.ts';
import type { ReadBackResult, ToolFailure, WriteTool } from '../../tools/tool.ts';
import { scopeAfter } from '../scope.ts';

/** What fits an alert card beside its other evidence. */
const MOST_SHOWN = 5;
const VALUE_CHARACTERS = 160;
/** Of a long text, so much is shown before the first character that differs. */
const LEADING_CHARACTERS = 40;

/**
 * The value found in a sensitive field is one that nobody gave, so no search for known values would mask it. Both sides
 * are therefore masked unless they are plainly about something else.
 */
function mayBeSensitive(operation: Operation, { path, expected, madeFrom }: Difference): boolean {
  if (!isSensitive(operation)) return false;
  const names = sensitiveNamesOf(operation);
  return (
    madeFrom.some(([first, name]) => first !== 'input' || name === undefined || names.includes(name)) ||
    path.some((field) => names.map(folded).includes(folded(field))) ||
    canonicalJson(redactorOf(operation).json(expected)) !== canonicalJson(expected)
  );
}

/** Both values as short texts. Long ones are cut around the place at which they part. */
function excerpts(values: readonly Json[]): (string | null)[] {
  const texts = values.map((value) => (value === null ? null : Array.from(asText(value))));
  const [one, other] = texts;
  const parting = one?.findIndex((character, at) => character !== other?.[at]) ?? 0;
  const isLong = texts.some((text) => text !== null && text.length > VALUE_CHARACTERS);
  const start = isLong ? Math.max(0, (parting < 0 ? (one?.length ?? 0) : parting) - LEADING_CHARACTERS) : 0;
  const end = start + VALUE_CHARACTERS;
  return texts.map(
    (text) =>
      text && `${start > 0 ? '…' : ''}${text.slice(start, end).join('')}${text.length > end ? '…' : ''}`,
  );
}

/** What ops is shown of a read-back that does not match. It is masked before it is stored. */
export function foundInstead(
  operation: Operation,
  tool: WriteTool,
  { kind, after, onlyAsStored }: Exclude<ReadBackResult, ToolFailure>,
): FoundInstead[] | undefined {
  if (kind !== 'not-seen' && !onlyAsStored) return undefined;
  const redactor = redactorOf(operation);
  const differences = tool.verify.differences({ ...scopeAfter(operation), after });
  const shown = differences.slice(0, MOST_SHOWN).map((difference) => {
    // The target may repeat a secret that this write minted, and that was lost with its reply.
    const isHidden = tool.reveal !== undefined || mayBeSensitive(operation, difference);
    const [expected = null, found = null] = isHidden
      ? [MASK, MASK]
      : excerpts([difference.expected, redactor.json(difference.found)]);
    return { path: difference.path, expected, found, wasSent: difference.wasSent };
  });
  return shown.length > 0 ? shown : undefined;
}
