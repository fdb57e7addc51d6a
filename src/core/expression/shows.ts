import { isJsonObject, type Json } from '../value/json.ts';
import type { Path } from './references.ts';

/** One place at which a value that was read back differs from the expected one. */
export interface Mismatch {
  readonly path: Path;
  readonly expected: Json;
  readonly found: Json;
}

const MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)$/;

function isEmpty(value: Json): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** Targets write 5 as "5", and give a time in their own zone. */
function isSamePlainValue(found: Json, sent: Json): boolean {
  if (typeof found === 'object' || typeof sent === 'object') return false;
  const [one, other] = [String(found), String(sent)];
  return one === other || (MOMENT.test(one) && MOMENT.test(other) && Date.parse(one) === Date.parse(other));
}

/**
 * Where `found` does not show what was sent; the function `shows` holds if there is no such place. A record may have
 * more fields than were sent, and a list has the same items, in the same order unless `anyOrder` is set.
 */
export function mismatches(found: Json, sent: Json, anyOrder: boolean, path: Path = []): Mismatch[] {
  // A target may leave out a field that was cleared.
  if (isEmpty(sent)) return isEmpty(found) ? [] : [{ path, expected: sent, found }];
  if (isJsonObject(sent) && (found === null || isJsonObject(found))) {
    return Object.entries(sent).flatMap(([name, field = null]) =>
      mismatches((found && Object.hasOwn(found, name) ? found[name] : null) ?? null, field, anyOrder, [
        ...path,
        name,
      ]),
    );
  }
  if (Array.isArray(sent) && Array.isArray(found) && sent.length === found.length) {
    if (!anyOrder)
      return sent.flatMap((item, at) =>
        mismatches(found[at] ?? null, item, false, [...path, String(at + 1)]),
      );
    const unmatched = [...found];
    const isFound = (item: Json): boolean => {
      const at = unmatched.findIndex((other) => mismatches(other, item, true).length === 0);
      return at >= 0 && unmatched.splice(at, 1).length > 0;
    };
    if (sent.every(isFound)) return [];
  }
  return isSamePlainValue(found, sent) ? [] : [{ path, expected: sent, found }];
}
