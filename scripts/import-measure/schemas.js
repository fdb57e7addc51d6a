// Reads a description for the measurement. It shares no code with the importer, so that it cannot share its mistakes.

const SAMPLE_LEVELS = 4;

export const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
export const plain = (name) => name.toLowerCase().replaceAll(/[^a-z\d]/g, '');

export function schemasOf(root) {
  function follow(value, hops = 0) {
    if (typeof value?.$ref !== 'string' || hops > 20) return value ?? {};
    const { $ref, ...beside } = value;
    const keys = $ref
      .split('/')
      .slice(1)
      .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));
    return {
      ...follow(
        keys.reduce((node, key) => node?.[key], root),
        hops + 1,
      ),
      ...beside,
    };
  }

  /** With `allOf` merged, and the first of any alternatives. */
  function merged(declared, depth = 0) {
    const { allOf = [], oneOf, anyOf, ...own } = follow(declared);
    const first = own.properties
      ? []
      : (oneOf ?? anyOf ?? []).filter(({ type }) => type !== 'null').slice(0, 1);
    const parts = [...(depth > 8 ? [] : [...allOf, ...first]).map((part) => merged(part, depth + 1)), own];
    const schema = Object.assign({}, ...parts);
    const properties = Object.assign({}, ...parts.map((part) => part.properties));
    const hasFields = Object.keys(properties).length > 0;
    const implied = hasFields ? 'object' : schema.items ? 'array' : schema.enum ? 'string' : undefined;
    return {
      ...schema,
      type: [schema.type].flat().find((type) => type && type !== 'null') ?? implied,
      properties: hasFields ? properties : undefined,
      required: parts.flatMap(({ required }) => (Array.isArray(required) ? required : [])),
    };
  }

  /** A value from before the write. No input of the measurement equals one, unless the schema leaves no choice. */
  function oldValue(declared, level = 0) {
    const schema = merged(declared);
    if (schema.type === 'array') return level > SAMPLE_LEVELS ? [] : [oldValue(schema.items, level + 1)];
    if (schema.type !== 'object')
      return schema.enum?.[0] ?? { integer: 1, number: 1, boolean: false }[schema.type] ?? 'old';
    const fields = Object.entries(level > SAMPLE_LEVELS ? {} : (schema.properties ?? {}));
    return Object.fromEntries(
      fields
        .filter(
          ([name, field]) =>
            !merged(field).writeOnly && !/^(errors?|next|.*(cursor|next_?page.*))$/i.test(name),
        )
        .map(([name, field]) => [name, oldValue(field, level + 1)]),
    );
  }

  function parametersOf(item, operation) {
    return [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((each) => follow(each));
  }

  function contentOf(holder) {
    const { content = {}, schema } = follow(holder);
    const types = Object.keys(content);
    const type = types.find((name) => /json/.test(name)) ?? types[0];
    return { type, schema: schema ?? content[type]?.schema };
  }

  function bodyOf(item, operation) {
    const parameters = parametersOf(item, operation);
    const form = parameters.filter((each) => each.in === 'formData');
    if (form.length === 0)
      return merged(contentOf(operation.requestBody ?? parameters.find((each) => each.in === 'body')).schema);
    return merged({
      properties: Object.fromEntries(form.map((each) => [each.name, each])),
      required: form.filter(({ required }) => required).map(({ name }) => name),
    });
  }

  function answerOf({ responses = {} }) {
    const status = Object.keys(responses).find((code) => code.startsWith('2')) ?? 'default';
    const { type, schema } = contentOf(responses[status]);
    return { isEmpty: status === '204', isJson: !type || /json|\*/.test(type), schema: merged(schema) };
  }

  return { follow, merged, oldValue, parametersOf, bodyOf, answerOf };
}
