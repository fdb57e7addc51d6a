import type { JsonObject } from '../../core/value/json.ts';
import { answerOf, fieldsOf, parametersOf } from './contract.ts';
import { CannotImport, type Description } from './description.ts';
import type { Endpoint } from './endpoints.ts';
import { Inputs } from './inputs.ts';
import { isScalar } from './schema.ts';
import { itemOf } from './shown.ts';
import type { Stub } from './stub.ts';
import { namesSecret } from './words.ts';

/** Few enough to look through. Nested fields are offered only while there are fewer than the first number. */
const FIELDS = { enough: 6, most: 20, levels: 3 };
const NAMING = /^(?:id|number|name|login|title|state|status)$/;
const PAGE_PARAMETER = /page|cursor|offset|limit|starting_after|continue|skip|\$top/i;

/** The plain fields of the record, or of each in a list, those that name it first and switches last. */
function fieldsToExpose(description: Description, answer: JsonObject): string[] {
  const found: { path: string; worth: number }[] = [];
  let records = [{ prefix: '', schema: answer }];
  for (let level = 0; level < FIELDS.levels && found.length < FIELDS.enough; level++) {
    records = records.slice(0, FIELDS.most).flatMap(({ prefix, schema }) =>
      [...fieldsOf(description, itemOf(description, schema))].flatMap(([name, field]) => {
        if (namesSecret(name) || /[.[\]*]|_url$/.test(name)) return [];
        if (!isScalar(itemOf(description, field))) return [{ prefix: `${prefix}${name}.`, schema: field }];
        found.push({ path: prefix + name, worth: NAMING.test(name) ? 2 : field.type === 'boolean' ? 0 : 1 });
        return [];
      }),
    );
  }
  return found
    .toSorted((one, other) => other.worth - one.worth)
    .slice(0, FIELDS.most)
    .map(({ path }) => path);
}

export function readStub(
  description: Description,
  endpoint: Endpoint,
): Omit<Stub, 'name'> & { inputs: Inputs } {
  const { format, schema } = answerOf(description, endpoint);
  if (format === 'other') throw new CannotImport('It answers with a file, and a tool reads JSON or text.');
  const parameters = parametersOf(description, endpoint);
  const inputs = new Inputs(description);
  const path = inputs.path(endpoint.path, parameters);
  const { query, headers } = inputs.queryAndHeaders(parameters, () => true);
  const request = `GET ${path}${query}`;
  const paged = parameters.some(({ name, place }) => place === 'query' && PAGE_PARAMETER.test(name));
  const more = {
    ...(Object.keys(headers).length > 0 && { headers }),
    ...(format === 'text' && { format }),
    ...(paged && { pages: 'first' }),
  };

  const isWhole = format === 'text' || isScalar(itemOf(description, schema));
  const fields = isWhole ? ['*'] : fieldsToExpose(description, schema);
  return {
    inputs,
    definition: {
      read: Object.keys(more).length > 0 ? { request, ...more } : request,
      expose: fields.length > 0 ? fields : ['id', 'name'],
    },
    notes: {
      'read.pages': 'Only one page is read. Say how to reach the next, if the answer must be complete.',
      expose:
        fields.length > 0
          ? 'All that the model and the requester will see. Remove what they should not.'
          : 'TODO: the description names no fields that could be shown. List those that the model and the requester may see.',
    },
  };
}
