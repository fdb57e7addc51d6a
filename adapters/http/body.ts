import {
  compileFields,
  compileTemplate,
  type Escape,
  joinParts,
  parseTemplate,
  type Template,
  textOf,
} from '../../src/expression/template.ts';
import type { CallContext } from '../../src/tools/adapter.ts';
import { canonicalJson, isJsonObject, type Json, type JsonObject } from '../../src/value/json.ts';
import { type Parameter, queryText } from './request-line.ts';

/** At most one of these is present. */
export type Body = { body?: Json; form?: JsonObject; text?: string };

interface TextFormat {
  readonly types: RegExp;
  readonly escape: Escape;
  readonly lineEnd?: string;
}

/** The text bodies in which a value can be kept from becoming structure. */
const TEXT_FORMATS: readonly TextFormat[] = [
  { types: /^text\/plain\b/i, escape: (text) => text },
  {
    types: /^text\/(calendar|vcard)\b/i,
    escape: (text) => text.replaceAll(/[\\;,]/g, '\\$&').replaceAll(/\r\n?|\n/g, '\\n'),
    lineEnd: '\r\n',
  },
  {
    types: /[/+](xml|html)\b/i,
    escape: (text) => text.replaceAll(/[<>&'"]/g, (sign) => `&#${sign.codePointAt(0)};`),
  },
];

function compileTextBody(
  source: string,
  contentType: string,
  { vocabulary, site }: CallContext,
): Template<string> {
  const parts = parseTemplate(source, vocabulary, site);
  // An expression that stands alone is the whole document, and has no surroundings to break out of.
  if (parts.length === 1 && typeof parts[0] === 'object') return joinParts(parts, site);
  const format = TEXT_FORMATS.find(({ types }) => types.test(contentType));
  if (format === undefined && parts.some((part) => typeof part === 'object')) {
    site.fail(
      `Values cannot be escaped for ${contentType}. Use \`body\` for JSON or \`form\` for a form; \`text\` takes plain text, XML, iCalendar and vCard.`,
    );
  }
  const lines = parts.map((part) =>
    typeof part === 'string' && format?.lineEnd ? part.replaceAll(/\r?\n/g, format.lineEnd) : part,
  );
  return joinParts(lines, site, format?.escape);
}

export function compileBody(
  { body, form, text }: Body,
  contentType: Json | undefined,
  context: CallContext,
): Template<Body> {
  const { vocabulary, site } = context;
  const under = (key: keyof Body, template: Template): Template<Body> => ({
    uses: template.uses,
    render(scope) {
      const value = template.render(scope);
      return value === undefined ? {} : { [key]: value };
    },
  });
  if ([body, form, text].filter((given) => given !== undefined).length > 1) {
    site.fail('A request has one of `body`, `form` and `text`. Remove the others.');
  }
  if (typeof body === 'string' && !/^\{\{.*\}\}$/s.test(body)) {
    site.at('body').fail('`body` is sent as JSON, so write it as keys and values. For text, use `text`.');
  }
  if (body !== undefined) return under('body', compileTemplate(body, vocabulary, site.at('body')));
  if (form !== undefined) return under('form', compileFields(form, vocabulary, site.at('form')));
  if (text === undefined) return { uses: new Set(), render: () => ({}) };
  if (typeof contentType !== 'string') {
    return site
      .at('text')
      .fail('A text body needs its type, such as headers: { Content-Type: text/calendar }.');
  }
  return under('text', compileTextBody(text, contentType, { vocabulary, site: site.at('text') }));
}

/** Nested fields are written `a[b]` and `a[0][b]`; a list of plain values repeats its name. */
function formParameters(name: string, value: Json | undefined): Parameter[] {
  if (value === undefined) return [];
  if (Array.isArray(value)) {
    return value.flatMap((item, index) =>
      formParameters(isJsonObject(item) ? `${name}[${index}]` : name, item),
    );
  }
  if (!isJsonObject(value)) return [[name, textOf(value ?? '', name)]];
  return Object.keys(value)
    .sort()
    .flatMap((key) => formParameters(name === '' ? key : `${name}[${key}]`, value[key]));
}

/** Keys are sorted, so that a write sent again from its stored form has the same bytes. */
export function encodeBody({ body, form, text }: Body): {
  readonly type?: string;
  readonly text?: string | undefined;
} {
  if (body !== undefined) return { type: 'application/json', text: canonicalJson(body) };
  if (form === undefined) return { text };
  return { type: 'application/x-www-form-urlencoded', text: queryText(formParameters('', form)) };
}
