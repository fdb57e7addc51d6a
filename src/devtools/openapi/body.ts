import type { Json, JsonObject } from '../../core/value/json.ts';
import { type EndpointBody, FORM } from './contract.ts';
import { type Description, fieldsIn } from './description.ts';
import type { Inputs } from './inputs.ts';
import type { ReadBack } from './read-back.ts';
import {
  flat,
  holdsSecret,
  isJsonText,
  isSimple,
  jsonText,
  type Property,
  propertiesOf,
  unlessUnfit,
} from './schema.ts';
import { fieldAt, itemOf, recordIn, type Shown, shownAt, shownIn } from './shown.ts';

/** A value that a write sends. */
export interface Sent {
  readonly name: string;
  /** The expression for its input, and for the value that is made from that. */
  readonly input: string;
  readonly value: string;
  readonly required: boolean;
  readonly shown: Shown | undefined;
}

export interface Body {
  /** `body`, `form` or `text`, as a write declares it. */
  readonly keys: JsonObject;
  readonly sent: readonly Sent[];
  /** Whether what is sent is a JSON Patch. */
  readonly isPatch?: boolean;
  /** Whether some field is sent as it was read. */
  readonly resends?: boolean;
  /** The fields that a PUT may go without, and that the target may then clear. */
  readonly atRisk?: readonly string[];
}

/** What a body is made from. */
export interface BodyContext {
  readonly description: Description;
  readonly method: string;
  readonly inputs: Inputs;
  readonly back: ReadBack | undefined;
  /** Whether the write changes the fields of a record that is there. */
  readonly updates: boolean;
}

function add(inputs: Inputs, property: Property, schema: JsonObject, shown: Shown | undefined): Sent {
  const { name, required } = property;
  // Nobody is asked twice for an id that the path has too.
  const isInPath =
    required &&
    /id$/i.test(name) &&
    inputs.inPath.includes(`input.${name}`) &&
    inputs.schemas[name]?.type === schema.type;
  const input = isInPath ? `input.${name}` : inputs.add(property, schema);
  return { name, input, value: isJsonText(schema) ? `json(${input})` : input, required, shown };
}

function isJsonPatch(description: Description, { mediaType, schema }: EndpointBody): boolean {
  const { op, path } = fieldsIn(itemOf(description, schema).properties);
  return /json-patch/i.test(mediaType) || (schema.type === 'array' && op !== undefined && path !== undefined);
}

/** A body that is one value, such as a list, a text or a record without listed fields. */
function wholeBody(
  { description, inputs, back, updates }: BodyContext,
  body: EndpointBody,
  key: string,
): Body {
  const isPatch = isJsonPatch(description, body);
  const required = body.required || updates || body.schema.type === 'array' || key === 'text';
  const whole = { name: key, required, schema: key === 'text' ? { type: 'string' } : body.schema };
  const schema = isPatch
    ? jsonText('A JSON Patch, such as [{"op": "replace", "path": "/name", "value": "New"}].')
    : inputs.schemaOf(whole);
  const place = back?.of === 'same' ? (back.list ?? { path: [], schema: back.schema }) : undefined;
  const isComparable = place && !back?.isEmpty && back?.format === (key === 'text' ? 'text' : 'json');
  const shown = isComparable ? shownAt(description, place, key, schema) : undefined;
  inputs.leaveOut('unshown', ...(shown?.without ?? []));
  const sent = add(inputs, whole, shown?.input ?? schema, shown);
  return { keys: { [key]: `{{ ${sent.value} }}` }, sent: [sent], isPatch };
}

/** The body's fields, or those in its envelope, such as `{ order: { … } }`. */
function unwrapped(
  description: Description,
  schema: JsonObject,
): { envelope?: string; properties: Property[] } {
  const properties = propertiesOf(schema);
  const [only, ...others] = properties;
  const inner = only && others.length === 0 ? unlessUnfit(() => flat(description, only.schema)) : undefined;
  return only && inner?.properties
    ? { envelope: only.name, properties: propertiesOf(inner) }
    : { properties };
}

/** Sends what the record has unless a value is given. With neither, the absent input leaves the field out. */
function givenOrAsRead({ input, value }: Sent, { path, itemKey }: Shown): string {
  const asRead = fieldAt('current', path, '') + (itemKey ? `.map(item, item.${itemKey})` : '');
  return `has(${input}) || ${fieldAt('current', path)}.orValue(null) == null ? ${value} : ${asRead}`;
}

function fieldsBody(context: BodyContext, body: EndpointBody, key: string): Body {
  const { description, method, inputs, back, updates } = context;
  const { envelope, properties } = unwrapped(description, body.schema);
  const answer = back?.list && !updates ? itemOf(description, back.list.schema) : (back?.schema ?? {});
  // Where the description does not say what is read, the likeliest answer is the record as it is sent.
  const isUndescribed =
    updates &&
    back?.format === 'json' &&
    !answer.properties &&
    (answer.type ?? 'object') === 'object' &&
    !back.isEmpty;
  const record = recordIn(
    description,
    isUndescribed ? body.schema : answer,
    properties.map(({ name }) => name),
  );
  const offered = properties.flatMap((declared) => {
    const { readOnly } = unlessUnfit(() => flat(description, declared.schema)) ?? {};
    if (readOnly && !declared.required) return inputs.leaveOut('readOnly', declared.name);
    if (method === 'DELETE' && !declared.required && !back?.list)
      return inputs.leaveOut('unasked', declared.name);
    // By the standard a read-only field is required only in replies, but some targets want it back.
    const property = { ...declared, required: declared.required && !readOnly };
    const schema = declared.required
      ? inputs.schemaOf(property)
      : unlessUnfit(() => inputs.schemaOf(property));
    if (!schema) return inputs.leaveOut('unfit', declared.name);
    // A list that is all that is sent to a list stands for its items, whatever it is called.
    const isOfItems =
      back?.list &&
      schema.type === 'array' &&
      (properties.length === 1 || declared.name === back.list.path[0]);
    const shown =
      (isOfItems && back.list ? shownAt(description, back.list, declared.name, schema) : undefined) ??
      shownIn(description, record, declared.name, schema);
    // An optional field of a DELETE is offered only if it says which items of a list are meant.
    const isOfList = declared.name in fieldsIn(back?.schema.properties) && !isOfItems;
    if (method === 'DELETE' && !declared.required && (!shown || isOfList))
      return inputs.leaveOut('unasked', declared.name);
    return [{ property, schema, shown, isWantedBack: declared.required && !property.required }];
  });

  // An update whose result can be read back is offered only the optional fields that can be: any other would pass unseen.
  const onlyShown = updates && offered.some(({ shown }) => shown);
  const fields: Record<string, Json> = {};
  const atRisk: string[] = [];
  let resends = false;
  const sent = offered.flatMap(({ property, schema, shown: part, isWantedBack }): Sent[] => {
    const { name, required } = property;
    const shown = onlyShown || part?.without.length === 0 ? part : undefined;
    const without = shown?.without.map((below) => `${name}.${below}`) ?? [];
    inputs.leaveOut('unshown', ...without);
    // What is read of a secret is a mask, or must not be shown on a card.
    const asRead =
      !required && updates && (method === 'PUT' || isWantedBack) && !holdsSecret(description, property)
        ? shown
        : undefined;
    atRisk.push(...without, ...(required || asRead ? [] : [name]));
    if (onlyShown && !shown && !required && !isWantedBack) return inputs.leaveOut('unshown', name);
    const field = add(inputs, property, shown?.input ?? schema, shown);
    resends ||= asRead !== undefined;
    const isBracketed =
      schema.type === 'array' && isSimple(schema) && body.bracketed.includes(envelope ?? name);
    fields[isBracketed && !envelope ? `${name}[]` : name] =
      `{{ ${asRead ? givenOrAsRead(field, asRead) : field.value} }}`;
    return [field];
  });
  if (method === 'DELETE' && sent.length === 0) return { keys: {}, sent };
  return {
    keys: { [key]: envelope ? { [envelope]: fields } : fields },
    sent,
    resends,
    atRisk: method === 'PUT' && updates ? atRisk : [],
  };
}

/** Adds the inputs for a write's body, and tells where the read-back shows each. */
export function bodyStub(context: BodyContext, body: EndpointBody): Body {
  const { description, method, inputs, back } = context;
  const key = body.mediaType === FORM ? 'form' : body.mediaType.startsWith('text/') ? 'text' : 'body';
  const { type, properties, additionalProperties } = body.schema;
  if (key === 'text' || isJsonPatch(description, body)) return wholeBody(context, body, key);
  if (additionalProperties && properties)
    inputs.leaveOut('unfit', 'fields that the description does not list');
  if (body.schema.otherTypes) inputs.leaveOut('unfit', 'the other forms of the body');
  if (Object.keys(fieldsIn(properties)).length > 0 || key === 'form' || additionalProperties === false)
    return fieldsBody(context, body, key);
  if (method === 'DELETE' && !body.required && type !== 'array')
    return { keys: {}, sent: inputs.leaveOut('unasked', 'the body') };
  // A patch that lists no fields has those of the record that it changes.
  if (
    method === 'PATCH' &&
    (type ?? 'object') === 'object' &&
    !additionalProperties &&
    back?.schema.properties &&
    !back.list
  )
    return fieldsBody(context, { ...body, schema: { properties: back.schema.properties } }, key);
  return wholeBody(context, body, key);
}
