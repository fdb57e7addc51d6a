import { labelInWords } from '../cards/wording/values.ts';
import type { Action, Row } from '../operation/action.ts';
import type { Facts } from '../operation/attempt.ts';
import type { Revision } from '../operation/reason.ts';
import { canonicalJson, isJsonObject, type Json, type JsonObject } from '../value/json.ts';
import { sentRows } from './shown.ts';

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

type Compared = Pick<Action, 'precondition' | 'shown'>;

function reliedOnRows(old: JsonObject, fresh: JsonObject): Row[] {
  return changedKeys(old, fresh).map((source) => ({
    label: /^[\w.]+$/.test(source) ? labelInWords(source.split('.').slice(1)) : source,
    from: old[source] ?? null,
    to: fresh[source] ?? null,
  }));
}

/** A value that is read into the write is relied on as well. */
function writtenRows(was: Compared, is: Compared): Row[] {
  const [old, fresh] = [was, is].map(({ shown }) =>
    Object.fromEntries(sentRows(shown).map(({ label, to }) => [label, to])),
  );
  return changedKeys(old, fresh).map((label) => ({
    label,
    from: old?.[label] ?? null,
    to: fresh?.[label] ?? null,
  }));
}

/** Both versions of each relied-on value. Of anything else only the name, since no one chose to put it on a card. */
export function factsChanged(was: Compared, is: Compared, before: Facts, after: Facts): Revision {
  const [old, fresh] = [was.precondition, is.precondition];
  const reliedOn =
    old.kind === 'values' && fresh.kind === 'values' ? reliedOnRows(old.values, fresh.values) : [];
  const written = writtenRows(was, is).filter((row) => !reliedOn.some(({ label }) => label === row.label));
  const fields = reliedOn.length > 0 ? [] : movedFields(before, after).map((field) => labelInWords([field]));
  const rows = [...reliedOn, ...written];
  return {
    code: 'facts_changed',
    rows,
    fields: fields.filter((field) => !rows.some(({ label }) => label === field)),
  };
}

export function changedInputs(before: JsonObject, after: JsonObject): Row[] {
  return changedKeys(before, after).map((name) => ({
    label: labelInWords([name]),
    from: before[name] ?? null,
    to: after[name] ?? null,
  }));
}
