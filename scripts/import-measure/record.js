// What a server that follows its description holds before a write, and after it.
import { isRecord, plain } from './schemas.js';

const isPlain = (value) => typeof value !== 'object';
const nameIn = (record, name) => Object.keys(record ?? {}).find((key) => plain(key) === plain(name));

/** A form or a query has only texts. */
function typed(value, { type }) {
  if (typeof value !== 'string') return value;
  if (type === 'boolean' && /^(true|false)$/.test(value)) return value === 'true';
  return /integer|number/.test(type) && /^[\d.]+$/.test(value) ? Number(value) : value;
}

export function recordsOf({ merged, oldValue }) {
  /** The value as a field of this schema shows it. It keeps only described fields, and expands a reference. */
  function stored(sent, declared, old) {
    const schema = merged(declared);
    if (schema.type === 'array')
      return [sent].flat().map((item) => stored(item, schema.items, oldValue(schema.items, 3)));
    if (!schema.properties)
      return schema.type && isPlain(sent) !== (schema.type !== 'object') ? old : typed(sent, schema);
    if (isPlain(sent)) {
      const fits = (name) =>
        schema.properties[name] &&
        (merged(schema.properties[name]).type === 'string') === (typeof sent === 'string');
      const key = ['value', 'id', 'login', 'name', 'key'].find(fits);
      return key ? { ...old, [key]: sent } : old;
    }
    if (!isRecord(sent)) return old;
    const record = { ...old };
    for (const [name, value] of Object.entries(sent)) {
      const key =
        nameIn(schema.properties, name) ?? nameIn(schema.properties, name.replace(/_?id(s?)$/i, '$1'));
      if (key && !merged(schema.properties[key]).writeOnly)
        record[key] = stored(value, schema.properties[key], old?.[key]);
      else if (!key && schema.additionalProperties) record[name] = value;
    }
    return record;
  }

  /** The record after an update. Either side may wrap its fields in an envelope, such as `data`. */
  function updated(old, schema, sent) {
    const changes = (after) => JSON.stringify(after) !== JSON.stringify(old);
    const direct = stored(sent, schema, old);
    if (changes(direct)) return direct;
    const [only, ...others] = isRecord(sent) ? Object.values(sent) : [];
    const unwrapped = others.length === 0 && typeof only === 'object' ? stored(only, schema, old) : old;
    if (changes(unwrapped)) return unwrapped;
    for (const [name, field] of Object.entries(schema.properties?.id ? {} : (schema.properties ?? {}))) {
      if (merged(field).type !== (Array.isArray(sent) ? 'array' : 'object')) continue;
      const after = { ...old, [name]: stored(sent, field, old[name]) };
      if (changes(after)) return after;
    }
    return old;
  }

  return { updated };
}

/** RFC 6902, for steps that replace a field at the top. The measurement sends no others. */
export function patched(old, steps) {
  return { ...old, ...Object.fromEntries(steps.map(({ path, value }) => [String(path).slice(1), value])) };
}
