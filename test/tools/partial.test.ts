import { expect, test } from '@jest/globals';
import { scope, serve, writeTool } from '../adapters/loopback.ts';

const errors = [{ message: 'Timed out' }];
const FIRST_PAGE = { request: 'GET /members', pages: 'first' };

async function verifyOn(body: object, verify: object) {
  const { url } = await serve(() => [200, body]);
  return writeTool(url, { verify: { read: FIRST_PAGE, ...verify } }).verify;
}

test.each([
  [{ that: 'after.data.user == null' }, { data: { user: null }, errors }, 'unreadable'],
  [{ that: 'after.data.user == null' }, { data: { user: null } }, 'seen'],
  [{ that: '!("kim" in after.names)' }, { names: ['lena'], has_more: true }, 'unreadable'],
  [{ that: '"lena" in after.names' }, { names: ['lena'], has_more: true }, 'seen'],
  [{ that: 'after.done', failed: 'size(after.jobs) == 0' }, { jobs: [], errors }, 'unreadable'],
  [{ that: 'after.done', failed: 'after.state == "failed"' }, { state: 'failed', errors }, 'failure-seen'],
])('%j on the reply %j is %s', async (declared, body, kind) => {
  const verify = await verifyOn(body, declared);
  expect((await verify.look(scope)).kind).toBe(kind);
});

test('part of a list does not show that the result was absent before the write', async () => {
  const verify = await verifyOn({ names: ['lena'], has_more: true }, { that: '"kim" in after.names' });
  expect((await verify.before(scope)).that).toBeUndefined();
});

test.each([
  ['read', (read) => ({ read })],
  ['related', (read) => ({ read: 'GET /whole', related: { members: read } })],
])('errors in a write’s %s are a fault, unless they are declared to be data', async (_, declare) => {
  const { url } = await serve(({ url: path }) => [200, path === '/whole' ? {} : { names: [], errors }]);
  const readWith = (keys) => writeTool(url, declare({ request: 'GET /members', ...keys })).read(scope);
  expect(await readWith({})).toMatchObject({
    failure: { code: 'partial_reply', message: expect.stringContaining('errorsAreData') },
  });
  expect(await readWith({ errorsAreData: true })).toHaveProperty('current');
});

test.each([
  [{ missing: [404] }, { related: { member: null } }],
  [{ missing: [410] }, { failure: { code: 'http_404' } }],
  [{}, { failure: { code: 'http_404' } }],
])('a related read with %j that is answered 404 gives %j', async (keys, facts) => {
  const { url } = await serve(({ url: path }) => [path === '/member' ? 404 : 200, {}]);
  const related = { member: { request: 'GET /member', ...keys } };
  expect(await writeTool(url, { related, missing: [404] }).read(scope)).toMatchObject(facts);
});
