import { describe, expect, test } from '@jest/globals';
import { english } from '../support/english.ts';
import { readTool, scope, send, serve, UNUSED, writeTool } from './loopback.ts';

const date = 'Sat, 02 Jan 2027 08:00:00 GMT';
const IN_30_SECONDS = String(Date.parse(date) / 1000 + 30);
const google = (reason) => ({ error: { code: 403, errors: [{ domain: 'usageLimits', reason }] } });
const SECONDARY = { message: 'You have exceeded a secondary rate limit. Please wait a few minutes.' };
const quota = (left) => ({ 'x-ratelimit-remaining': left, 'x-ratelimit-reset': IN_30_SECONDS });

describe('"slow down"', () => {
  test.each([
    ["GitHub's quota", 403, {}, quota('0'), 30_000],
    ["GitHub's secondary limit", 403, SECONDARY, quota('4000'), 60_000],
    ["GitHub's secondary limit with a wait", 403, SECONDARY, { 'retry-after': '5' }, 5000],
    ["Google's reason", 403, google('userRateLimitExceeded'), {}, 60_000],
    ["Google's quota", 403, google('quotaExceeded'), {}, 60_000],
    ["Okta's reset", 429, {}, { 'x-rate-limit-reset': IN_30_SECONDS }, 30_000],
    ["PagerDuty's reset", 429, {}, { 'ratelimit-reset': '12' }, 12_000],
    ["Jira's reset", 429, {}, { 'x-ratelimit-reset': '2027-01-02T08:01Z' }, 60_000],
    ["Graph's fraction", 429, {}, { 'retry-after': '2.128' }, 2128],
  ])(
    '%s makes a read wait, and a write only if it was refused',
    async (_name, status, body, headers, retryAfterMs) => {
      const { url, requests } = await serve(() => [status, body, { date, ...headers }]);
      expect(await readTool(url).read(scope)).toMatchObject({ passing: true, failure: { retryAfterMs } });
      expect(await send(writeTool(url))).toMatchObject({
        kind: status === 403 ? 'not-sent' : 'unknown',
        fault: { retryAfterMs },
      });
      expect(requests).toHaveLength(2);
    },
  );

  test.each([
    [403, google('forbidden'), quota('12'), 'refused'],
    [502, SECONDARY, quota('0'), 'unknown'],
    [422, {}, { 'retry-after': 'soon', ...quota('0') }, 'refused'],
  ])('%i %j %j is no rate limit', async (status, body, headers, kind) => {
    const { url } = await serve(() => [status, body, { date, ...headers }]);
    expect(await send(writeTool(url))).toMatchObject({ kind, fault: { retryAfterMs: undefined } });
  });

  test.each([
    [{ refused: 'response.status in [403, 405]' }, 'not-sent'],
    [{ refused: 'response.status == 422' }, 'unknown'],
    [{ notSent: 'response.status == 429' }, 'refused'],
  ])('with the rule %j, a write that gets such a 403 is %s', async (write, kind) => {
    const { url } = await serve(() => [403, SECONDARY]);
    expect(await send(writeTool(url, { write }))).toMatchObject({ kind });
  });
});

describe('pages by offset', () => {
  const ALL = [1, 2, 3, 4, 5];
  /** Gives two at a time, however many are asked for. */
  const listing = (more = (next) => next < ALL.length) =>
    serve(({ url }) => {
      const from = Number(new URL(url, UNUSED).searchParams.get('offset'));
      return [200, { things: ALL.slice(from, from + 2), more: more(from + 2) }];
    });
  const read = (url, pages) =>
    readTool(url, { read: { request: 'GET /things?limit=100', pages } }).read(scope);
  const pages = { items: 'things', offset: 'offset', more: 'response.body.more' };

  test.each([
    [pages, [null, '2', '4']],
    [{ items: 'things', offset: 'offset' }, [null, '2', '4', '5']],
  ])('%j reads them all', async (declared, offsets) => {
    const { url, requests } = await listing();
    expect(await read(url, declared)).toMatchObject({ current: { things: ALL } });
    expect(requests.map((request) => new URL(request.url!, url).searchParams.get('offset'))).toEqual(offsets);
  });

  test('an empty page that promises more is not the end', async () => {
    const { url } = await listing(() => true);
    expect(english(await read(url, pages)).failure.message).toMatch(/is empty although/);
  });

  test('a server that ignores the parameter gives no list', async () => {
    const { url } = await listing();
    expect(await read(url, { ...pages, offset: 'skip' })).toMatchObject({
      failure: { code: 'too_many_pages' },
    });
  });

  test('`more` without a counter is a config mistake', () => {
    expect(() => read(UNUSED, { more: 'response.body.more' })).toThrow(/goes with/);
  });
});
