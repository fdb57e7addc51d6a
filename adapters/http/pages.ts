import { unescape } from 'node:querystring';
import { z } from 'zod';
import { ExpressionError } from '../../src/core/expression/error.ts';
import { compileCondition, compileExpression } from '../../src/core/expression/expression.ts';
import { textOf } from '../../src/core/expression/template.ts';
import type { ConfigPath } from '../../src/core/value/config-path.ts';
import type { HttpReply } from '../../src/core/value/http-exchange.ts';
import { isJsonObject, type Json } from '../../src/core/value/json.ts';
import { type MorePagesSign, signsOfMorePages } from './more-pages.ts';
import { encoded } from './request-line.ts';

/** Two thousand records at the usual hundred a page, which still fits in one timeout. */
const DEFAULT_PAGE_LIMIT = 20;
const PARTIAL_CONTENT = 206;
const LINK = /<([^<>]*)>((?:[^<"]|"[^"]*")*)/g;
const REL = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]+))/i;

const pagesKeys = z
  .strictObject({
    items: z.string().min(1).optional(),
    next: z.string().optional(),
    cursor: z.string().optional(),
    param: z.string().min(1).optional(),
    number: z.string().min(1).optional(),
    offset: z.string().min(1).optional(),
    more: z.string().optional(),
    limit: z.int().min(1).default(DEFAULT_PAGE_LIMIT),
  })
  .refine(
    ({ cursor, param }) => (cursor === undefined) === (param === undefined),
    '`cursor` and `param` go together: where the cursor is read, and the query parameter that sends it.',
  )
  .refine(
    ({ cursor, next, number, offset }) => [cursor, next, number, offset].filter(Boolean).length <= 1,
    'Use only one of `next`, `cursor`, `number` and `offset`.',
  )
  .refine(
    ({ more, number, offset }) => more === undefined || (number ?? offset) !== undefined,
    '`more` goes with `number` or `offset`. A `cursor` or `next` ends the list by giving null.',
  );

export interface ReplyPage {
  readonly url: string;
  readonly reply: HttpReply;
  readonly body: Json;
}

export interface Paging {
  readonly limit: number;
  /** False where it only follows the Link header. */
  readonly namesNextPage: boolean;
  /** The address of the page after this one, perhaps relative. */
  next(page: ReplyPage): string | undefined;
  /** The last page's body, holding the items of them all. */
  merge(bodies: readonly Json[]): Json;
}

function nextLink({ headers }: HttpReply): string | undefined {
  for (const [, address, parameters = ''] of (headers.link ?? '').matchAll(LINK)) {
    const [, several, one] = REL.exec(parameters) ?? [];
    if ((several ?? one)?.toLowerCase().split(' ').includes('next')) return address;
  }
  return undefined;
}

/** What suggests that more follows this page. `paging` is the read's, after `followed` further pages. */
export function signsOfMore({ url, reply, body }: ReplyPage, paging?: Paging, followed = 0): MorePagesSign[] {
  if (nextLink(reply) !== undefined) return [{ key: 'link', path: [] }];
  const { headers } = reply;
  if (followed > 0) return signsOfMorePages({ body, headers, weakest: 'stated' });
  if (paging?.namesNextPage) return signsOfMorePages({ body, headers, weakest: 'implied' });
  const { pathname, searchParams } = new URL(url);
  // Where the Link header is followed, its absence says that even a full page is the last.
  const asked = [...searchParams].filter(([, value]) => !paging || !/^\d+$/.test(value));
  const signs = signsOfMorePages({
    body,
    headers,
    asked: Object.fromEntries(asked),
    segments: pathname
      .split('/')
      .filter(Boolean)
      .map((segment) => unescape(segment)),
    weakest: 'unexplained',
  });
  // PostgREST and others answer so for a part of a list.
  return reply.status === PARTIAL_CONTENT ? [...signs, { key: 'content-range', path: [] }] : signs;
}

function withItems(bodies: readonly (Json | undefined)[], path: readonly string[]): Json {
  const [key, ...rest] = path;
  if (key === undefined && bodies.every((body) => Array.isArray(body))) return bodies.flat();
  if (key !== undefined && bodies.every(isJsonObject)) {
    return {
      ...bodies.at(-1),
      [key]: withItems(
        bodies.map((body) => body[key]),
        rest,
      ),
    };
  }
  throw new ExpressionError(
    'A page has no list where one was expected. Set `pages.items` to the field that holds it.',
  );
}

function withParameter(url: URL, name: string, value: string): string {
  const others = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair !== '' && !new URLSearchParams(pair).has(name));
  return `?${[...others, `${encoded(name)}=${encoded(value)}`].join('&')}`;
}

function itemCount(body: Json, path: readonly string[]): number {
  const items = path.reduce<Json | undefined>(
    (value, key) => (isJsonObject(value) ? value[key] : null),
    body,
  );
  return Array.isArray(items) ? items.length : 0;
}

/** The address with a parameter raised by `step`. `first` is what the parameter means where it is left out. */
function advanced(url: string, name: string, first: number, step: number): string {
  const address = new URL(url);
  return withParameter(address, name, String(Number(address.searchParams.get(name) ?? first) + step));
}

/** How a read fetches its further pages, from the tool's `pages`. `all` follows the Link header. */
export function compilePaging(declared: Json, parent: ConfigPath): Paging {
  if (typeof declared !== 'object' && declared !== 'all') {
    parent.fail('`pages` takes `all`, `first`, `none`, or a block that says how the next page is reached.');
  }
  const { items, next, cursor, param, number, offset, more, limit } = parent.parse(
    pagesKeys,
    declared === 'all' ? {} : declared,
  );
  const path = items?.split('.') ?? [];
  const vocabulary = { names: ['response'] } as const;
  const source = next ?? cursor;
  const configPath = parent.at(next === undefined ? 'cursor' : 'next');
  const pointer = source === undefined ? undefined : compileExpression(source, vocabulary, configPath);
  const hasMore = more === undefined ? undefined : compileCondition(more, vocabulary, parent.at('more'));
  const counter = number ?? offset;
  return {
    limit,
    namesNextPage: (source ?? counter) !== undefined,
    merge: (bodies) => withItems(bodies, path),
    next({ url, reply, body }) {
      const scope = { input: {}, response: { status: reply.status, headers: reply.headers, body } };
      if (counter !== undefined) {
        const count = itemCount(body, path);
        // A server may give fewer than were asked for, so without `more` only an empty page is the end.
        if (!(hasMore?.evaluate(scope) ?? count > 0)) return undefined;
        if (number !== undefined) return advanced(url, number, 1, 1);
        if (count > 0) return advanced(url, counter, 0, count);
        throw new ExpressionError(
          'A page is empty although `pages.more` says that the list goes on. Check `pages.items`.',
        );
      }
      if (pointer === undefined) return nextLink(reply);
      const value = pointer.evaluate(scope);
      if (value === null || value === '') return undefined;
      const text = textOf(value, pointer.source);
      return param === undefined ? text : withParameter(new URL(url), param, text);
    },
  };
}
