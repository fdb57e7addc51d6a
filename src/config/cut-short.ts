import { isMap, isSeq, parseDocument } from 'yaml';

/** YAML's own mark for the end of a document. */
const END_MARK = '...';

function lastLine(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.slice(trimmed.lastIndexOf('\n') + 1);
}

/** Rules and freezes go by their names, wherever they stand. */
function entriesOf(node: unknown): Map<unknown, unknown> {
  if (isMap(node)) return new Map(node.items.map(({ key, value }) => [String(key), value]));
  const items = isSeq(node) ? node.items : [];
  return new Map(items.map((item, at) => [(isMap(item) ? item.get('name') : undefined) ?? at, item]));
}

function losesLastEntry(before: unknown, after: unknown): boolean {
  // What ends with its own bracket is whole.
  if ((isMap(after) || isSeq(after)) && after.flow) return false;
  const last = [...entriesOf(before)].at(-1);
  if (!last) return false;
  const kept = entriesOf(after);
  return !kept.has(last[0]) || losesLastEntry(last[1], kept.get(last[0]));
}

/**
 * Whether a text lacks what the one before it ended with. Half a config can be sound, and lack only its last `deny`,
 * so nothing else would tell it from a whole one.
 */
export function looksCutShort(before: string, after: string): boolean {
  const [oldEnd, newEnd] = [lastLine(before), lastLine(after)];
  if (newEnd === END_MARK) return false;
  if (oldEnd === END_MARK) return true;
  if (!after.endsWith('\n') && newEnd !== oldEnd && oldEnd.startsWith(newEnd)) return true;
  const [earlier, later] = [before, after].map((text) => parseDocument(text, { uniqueKeys: false }).contents);
  return losesLastEntry(earlier, later);
}
