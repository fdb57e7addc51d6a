import { unescape } from 'node:querystring';
import { ExpressionError, quoted } from '../../src/core/expression/error.ts';
import { usesOf } from '../../src/core/expression/expression.ts';
import { VERSION_SLOT } from '../../src/core/expression/scope.ts';
import {
  type Escape,
  joinParts,
  parseTemplate,
  type Template,
  type TemplatePart,
  textOf,
  valueOfParts,
} from '../../src/core/expression/template.ts';
import type { ConfigPath } from '../../src/core/value/config-path.ts';
import type { Json } from '../../src/core/value/json.ts';
import type { CallContext } from '../../src/tools/adapter.ts';

/** A name and its value, neither encoded. Null is a name that has no `=`. */
export type QueryParameter = [name: string, value: Json];

export interface RequestLine extends Template<{ path: string; query: QueryParameter[] }> {
  readonly method: string;
}

/** Cuts at the first separator in the literal text. One inside an expression is not seen. */
function cut(
  parts: readonly TemplatePart[],
  separator: string,
): [TemplatePart[], TemplatePart[] | undefined] {
  for (const [index, part] of parts.entries()) {
    const at = typeof part === 'string' ? part.indexOf(separator) : -1;
    if (typeof part !== 'string' || at < 0) continue;
    const before = [...parts.slice(0, index), part.slice(0, at)];
    const after = [part.slice(at + 1), ...parts.slice(index + 1)];
    return [before.filter(Boolean), after.filter(Boolean)];
  }
  return [[...parts], undefined];
}

function split(parts: readonly TemplatePart[], separator: string): TemplatePart[][] {
  const [first, rest] = cut(parts, separator);
  return rest ? [first, ...split(rest, separator)] : [first];
}

function mapLiterals(parts: readonly TemplatePart[], change: (text: string) => string): TemplatePart[] {
  return parts.map((part) => (typeof part === 'string' ? change(part) : part));
}

function refuseQuotedTemplates(parts: readonly TemplatePart[], configPath: ConfigPath): void {
  let before = '';
  for (const part of parts) {
    if (typeof part === 'string') before += part;
    else if (/['"]/.test(before.replaceAll(/'[^']*'|"[^"]*"/g, ''))) {
      configPath.fail(
        `${quoted(part.source)} stands inside quotes, where a quote in its value would change the query. ` +
          `Remove the quotes; for OData, write {{ odata(${part.source}) }}, and for JQL {{ quote(${part.source}) }}.`,
      );
    }
  }
}

/** In OData, a value outside quotes is read as part of the query, so it must be one word: a number, date or id. */
const inOData: Escape = (text, { source }) => {
  if (source.startsWith('odata(') || /^[\w.:+-]+$/.test(text)) return text;
  throw new ExpressionError(`${quoted(source)} is more than one word, so it must be written with odata().`);
};

/** Encodes any text: unlike encodeURIComponent alone, it does not throw on half a surrogate pair. */
export function encoded(text: string): string {
  return encodeURIComponent(Buffer.from(text).toString());
}

function compileSegment(
  parts: readonly TemplatePart[],
  encodedSlashes: boolean,
  configPath: ConfigPath,
): Template<string> {
  refuseQuotedTemplates(mapLiterals(parts, unescape), configPath);
  const isODataKey = parts.some((part) => typeof part === 'string' && part.includes('('));
  const literal = mapLiterals(parts, (text) => encodeURI(text).replaceAll(/%25(?=[\dA-F]{2})/gi, '%'));
  return joinParts(literal, configPath, (text, part) => {
    // Many servers and proxies decode %2F before they route, so encoding alone does not keep a slash in its place.
    const pieces = text.split(/[/\\]/);
    if (pieces.length > 1 && !encodedSlashes) {
      throw new ExpressionError(`${quoted(part.source)} holds a slash, so it cannot be part of an address.`);
    }
    if (pieces.some((piece) => /^\.{0,2}$/.test(piece.trim()))) {
      throw new ExpressionError(
        `${quoted(part.source)} is empty, "." or "..", so it cannot be part of an address.`,
      );
    }
    return encoded(isODataKey ? inOData(text, part) : text);
  });
}

function compileParameter(
  parts: readonly TemplatePart[],
  { vocabulary, configPath }: CallContext,
): Template<QueryParameter[]> {
  const [nameParts, valueParts] = cut(parts, '=').map(
    (half) => half && mapLiterals(half, (text) => unescape(text.replaceAll('+', ' '))),
  );
  const [name, ...more] = nameParts ?? [];
  if (typeof name !== 'string' || more.length > 0) {
    return configPath.fail('The name of a query parameter must be plain text. Write name={{ value }}.');
  }
  if (valueParts === undefined) return { uses: new Set(), render: () => [[name, null]] };
  refuseQuotedTemplates(valueParts, configPath);
  const template = valueOfParts(valueParts, vocabulary, configPath, name === '$filter' ? inOData : undefined);
  return {
    uses: template.uses,
    render(scope) {
      const value = template.render(scope);
      if (value === undefined) return [];
      if (value === VERSION_SLOT) return [[name, value]];
      const values = Array.isArray(value) ? value : [value];
      // Leaving the parameter out would turn "none of them" into "all of them".
      if (values.length === 0)
        throw new ExpressionError(`${quoted(name)} is an empty list, which a query cannot say.`);
      return values.map((item) => [name, textOf(item, name)]);
    },
  };
}

/** Compiles `GET /orders/{{ input.id }}?expand=lines`. The shape is fixed here, before any value is known. */
export function compileRequestLine(
  source: string,
  encodedSlashes: boolean,
  context: CallContext,
): RequestLine {
  const { vocabulary, configPath } = context;
  const [, method, address] = /^([A-Za-z]+)\s+(\/.*)$/s.exec(source.trim()) ?? [];
  if (method === undefined || address === undefined) {
    return configPath.fail(
      "Write a method and a path that starts with /, such as GET /orders/{{ input.id }}. The host is the target's `baseUrl`.",
    );
  }
  const parts = parseTemplate(address, vocabulary, configPath);
  if (cut(parts, '#')[1]) configPath.fail('What follows a # is never sent. Remove it, or write it as %23.');
  const [pathParts, queryParts = []] = cut(parts, '?');
  const segments = split(pathParts, '/').map((segment) =>
    compileSegment(segment, encodedSlashes, configPath),
  );
  const parameters = split(queryParts, '&')
    .filter((parameter) => parameter.length > 0)
    .map((parameter) => compileParameter(parameter, context));
  return {
    method: method.toUpperCase(),
    uses: usesOf([...segments, ...parameters]),
    render: (scope) => ({
      path: segments.map((segment) => segment.render(scope)).join('/'),
      query: parameters.flatMap((parameter) => parameter.render(scope)),
    }),
  };
}

export function queryText(query: readonly QueryParameter[]): string {
  return query
    .map(
      ([name, value]) =>
        encoded(name).replace(/^%24/, '$') + (value === null ? '' : `=${encoded(textOf(value, name))}`),
    )
    .join('&');
}
