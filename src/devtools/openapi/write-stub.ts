import type { JsonObject } from '../../core/value/json.ts';
import { labelInWords } from '../../messages/wording/values.ts';
import { type Body, bodyStub, type Sent } from './body.ts';
import { bodyOf, type EndpointParameter, FORM, parametersOf } from './contract.ts';
import { type Description, fieldsIn } from './description.ts';
import type { Endpoint } from './endpoints.ts';
import { Inputs, placeholdersIn } from './inputs.ts';
import { effectOf, type Proof, proofOf } from './proof.ts';
import { createdKey, endsInKey, isKeyedByName, type ReadBack, readBackOf, readOf } from './read-back.ts';
import { isJsonText, isSimple, simpleInput, unlessUnfit } from './schema.ts';
import { fieldAt, itemOf, recordIn, type Shown, shownIn } from './shown.ts';
import type { Stub } from './stub.ts';
import { plainName } from './words.ts';

const UNFINISHED = {
  that: 'false',
  otherwise: 'This tool is not finished. An administrator must say in its `verify` how the result is seen.',
};

/** Such as "Edit an issue: {{ input.repo }}/{{ input.index }}". */
function titleOf({ summary }: Endpoint, inPath: readonly string[]): string | undefined {
  if (summary === '' || summary.includes('{{')) return undefined;
  const record = inPath.map((expression) => `{{ ${expression} }}`).join('/');
  return summary.replace(/\.$/, '') + (record && `: ${record}`);
}

/** A card with `show` rows gives old values only there. A row whose input is not given is left out. */
function rowOf({ name, value, shown }: Sent): JsonObject {
  // A nested record may hold secrets beside the fields that are sent.
  const from =
    shown && isSimple(shown.input) && !isJsonText(shown.input) && !shown.itemKey
      ? `{{ ${fieldAt('current', shown.path, '')} }}`
      : undefined;
  return { label: labelInWords([name]), from, to: `{{ ${value} }}` };
}

/** The query parameters that are values of the write, and not part of the address which its read has too. */
function queryValues(
  description: Description,
  parameters: readonly EndpointParameter[],
  back: ReadBack | undefined,
): (EndpointParameter & { shown: Shown | undefined })[] {
  const ofRead = (back && unlessUnfit(() => parametersOf(description, back.endpoint))) ?? [];
  const values = parameters.filter(
    ({ name, place }) => place === 'query' && !ofRead.some((other) => other.name === name && other.required),
  );
  const answer = back?.list ? itemOf(description, back.list.schema) : (back?.schema ?? {});
  const record = recordIn(
    description,
    answer,
    values.map(({ name }) => name),
  );
  return values.map((parameter) => {
    const input = simpleInput(description, parameter.schema);
    return { ...parameter, shown: input && shownIn(description, record, parameter.name, input) };
  });
}

/** The field with which an update renames its record, and so moves it to another address. */
function renaming(description: Description, endpoint: Endpoint, sent: readonly Sent[]): Sent | undefined {
  if (!endsInKey(endpoint.path) || !isKeyedByName(description, endpoint)) return undefined;
  const names = ['name', plainName(placeholdersIn(endpoint.path).at(-1) ?? '')];
  return sent.find(
    ({ name, shown }) =>
      shown?.input.type === 'string' && names.includes(plainName(name).replace(/^new/, '')),
  );
}

export function writeStub(
  description: Description,
  endpoints: readonly Endpoint[],
  endpoint: Endpoint,
): Omit<Stub, 'name'> & { inputs: Inputs } {
  const { method } = endpoint;
  const parameters = parametersOf(description, endpoint);
  const declaredBody = bodyOf(description, endpoint);
  const back = readBackOf(description, endpoints, endpoint);
  const inQuery = queryValues(description, parameters, back).filter(
    ({ required, shown }) => required || (shown && !declaredBody && (method !== 'DELETE' || back?.list)),
  );
  const effect = effectOf(endpoint, back, declaredBody !== undefined || inQuery.length > 0);

  const inputs = new Inputs(description);
  const path = inputs.path(endpoint.path, parameters);
  const { query, headers } = inputs.queryAndHeaders(parameters, ({ name }) =>
    inQuery.some((value) => value.name === name),
  );
  const context = { description, method, inputs, back, updates: effect === 'updates' };
  const body: Body = declaredBody ? bodyStub(context, declaredBody) : { keys: {}, sent: [] };
  const sent = [
    ...inQuery.flatMap(({ name, required, shown }): Sent[] => {
      const input = inputs.ofParameter.get(`query ${name}`);
      return input ? [{ name, input, value: input, required, shown }] : [];
    }),
    ...body.sent,
  ];

  const newKey = back?.of === 'created' ? createdKey(description, endpoint, back) : undefined;
  const readAt = (keys: readonly string[]): ReturnType<typeof readOf> | undefined =>
    back && unlessUnfit(() => readOf(description, back, inputs, keys));
  const read = readAt([...inputs.inPath, newKey ?? 'result.TODO']);
  function prove(): Proof {
    if (!back || !read) return { unknown: 'the description has no GET that is plainly for the same record' };
    if (effect === 'creates' && !newKey)
      return { unknown: `no field of the reply is called ${placeholdersIn(back.endpoint.path).at(-1)}` };
    return proofOf(description, endpoint, back, effect, { ...body, sent }, inputs.inPath.at(-1));
  }
  const proof = prove();
  const known = 'that' in proof ? proof : undefined;
  const ownRead = effect === 'creates' ? undefined : read;
  const missing = [404, ...('410' in fieldsIn(back?.endpoint.declared.responses) ? [410] : [])];
  const renamed = known && effect === 'updates' ? renaming(description, endpoint, sent) : undefined;
  const newName =
    renamed &&
    (renamed.required ? renamed.input : `has(${renamed.input}) ? ${renamed.input} : ${inputs.inPath.at(-1)}`);

  // A record that is missing would pass for one whose fields were cleared.
  const isThere = effect === 'updates' && (known?.mayBeMissing || newName) && 'after != null';
  const conditions =
    'that' in proof
      ? [!proof.that.startsWith('after != null') && isThere, proof.that]
      : ['false && after.TODO', proof.start];

  const header = (pattern: RegExp): string | undefined =>
    parameters.find(({ name, place }) => place === 'header' && pattern.test(name))?.name;
  const conditional =
    back?.of === 'same' && !back.list && effect !== 'adds' && header(/^if-match$/i) !== undefined;
  const mediaType = Object.keys(body.keys).length > 0 ? declaredBody?.mediaType : undefined;
  // A body's own type takes the place of one that the description lists as a parameter.
  const allHeaders = Object.entries(headers).filter(([name]) => !mediaType || !/^content-type$/i.test(name));
  if (mediaType && mediaType !== FORM && mediaType !== 'application/json')
    allHeaders.push(['Content-Type', mediaType]);
  const unchecked = effect === 'removes' ? [] : sent.filter(({ shown }) => !shown).map(({ name }) => name);
  const atRisk = body.atRisk?.join(', ').replaceAll('{{', '{ {');
  return {
    inputs,
    definition: {
      title: titleOf(endpoint, inputs.inPath),
      resource: path.slice(1) || 'all',
      read: ownRead,
      missing: known?.mayBeMissing ? missing : undefined,
      require:
        known?.require.length === 0
          ? undefined
          : (known?.require ?? [UNFINISHED]).map((check) => ({ ...check })),
      reliesOn: known?.reliesOn && [known.reliesOn],
      show: atRisk
        ? [...sent.map(rowOf), { label: 'May be cleared unless it is sent', to: atRisk }]
        : undefined,
      write: {
        request: `${method} ${path}${query}`,
        headers: allHeaders.length > 0 ? Object.fromEntries(allHeaders) : undefined,
        ...body.keys,
        condition: conditional ? 'etag' : 'none',
      },
      verify: {
        read: newName ? readAt(inputs.inPath.with(-1, newName)) : ownRead ? undefined : (read ?? 'GET /TODO'),
        missing: newName ? missing : undefined,
        that: conditions.filter(Boolean).join(' &&\n'),
      },
    },
    notes: {
      resource: ownRead
        ? undefined
        : 'Requests with the same text here wait for each other. Add what tells their records apart, such as a name.',
      read: known?.reliesOn
        ? undefined
        : 'Any change to this record, even in the order of a list, calls for a new approval, unless `reliesOn` lists the values that matter.',
      require: known
        ? undefined
        : 'Every request is refused until you have written `verify` and removed this.',
      show: 'A PUT may replace the whole record. Remove this if the target keeps the fields of the last row.',
      write: `Never sent again after a lost reply. If the target honours a key, add idempotency: { header: ${header(/idempoten/i) ?? 'NAME'}, window: 24h }, with the window from its documentation. If the write can carry operation.id, add \`reconcile\`.`,
      [`write.${Object.keys(body.keys)[0]}`]: body.resends
        ? 'Where `current` is named, a field that is not given is sent as it was read, and so stands on the card.'
        : undefined,
      'write.condition': conditional
        ? 'The description lists If-Match for this call.'
        : 'Use etag, version or absent if the target enforces one.',
      verify:
        'unknown' in proof
          ? `TODO: say what to read, and what holds there once this is done. That cannot be told, because ${proof.unknown}.`
          : `Drawn from the description. Check that it holds when the change is done, and not before.${unchecked.length > 0 ? ` Sent, but not compared, since the record does not show it as sent: ${unchecked.join(', ')}.` : ''}`,
    },
  };
}
