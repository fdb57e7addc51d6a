import { labelInWords } from '../cards/wording/values.ts';
import type { Row, Substance } from '../operation/action.ts';
import type { Facts } from '../operation/attempt.ts';
import type { Revision } from '../operation/reason.ts';
import { canonicalJson, isJsonObject, type Json, type JsonObject } from '../value/json.ts';

/** Enough to tell an approver where to look. */
const MOST_FIELDS_NAMED = 20;

function changedKeys(before: Json | undefined, after: Json | undefined): string[] {
  const [was, is] = [before, after].map((value) => (isJsonObject(value) ? value : { record: value })) as [
    JsonObject,
    JsonObject,
  ];
  return [...new Set([...Object.keys(was), ...Object.keys(is)])].filter(
    (key) => canonicalJson(was[key] ?? null) !== canonicalJson(is[key] ?? null),
  );
}

/** The names of the record's fields, and of the related records, that differ between two reads. */
export function movedFields(before: Facts, after: Facts): string[] {
  return [...changedKeys(before.current, after.current), ...changedKeys(before.related, after.related)].slice(
    0,
    MOST_FIELDS_NAMED,
  );
}

/** Both versions of each relied-on value. Of anything else only the name, since no one chose to put it on a card. */
export function factsChanged(was: Substance, is: Substance, before: Facts, after: Facts): Revision {
  const [old, fresh] = [was.precondition, is.precondition];
  const rows: Row[] =
    old.kind === 'values' && fresh.kind === 'values'
      ? changedKeys(old.values, fresh.values).map((source) => ({
          label: /^[\w.]+$/.test(source) ? labelInWords(source.split('.').slice(1)) : source,
          from: old.values[source] ?? null,
          to: fresh.values[source] ?? null,
        }))
      : [];
  const fields = rows.length > 0 ? [] : movedFields(before, after).map((field) => labelInWords([field]));
  return { code: 'facts_changed', rows, fields };
}
