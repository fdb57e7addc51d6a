import { expect, test } from '@jest/globals';
import { describeWithShared } from '../support/shared.ts';
import { differencesFrom } from './described.ts';

const MEMBERSHIP = '/orgs/acme/teams/ops/memberships/ada';
const MEMBERS = '/admin/directory/v1/groups/ops%40acme.example/members';
const active = { url: 'https://github.example/m', role: 'member', state: 'active' };
const call = (line, body?, status?, replyBody?) => {
  const [method, url] = line.split(' ');
  return { method, url, body, reply: status && { status, body: replyBody } };
};

describeWithShared('checking calls against a description', () => {
  test.each<any>([
    ['github', call(`PUT ${MEMBERSHIP}`, { role: 'member' }, 200, active)],
    ['github', call(`GET ${MEMBERSHIP}`, undefined, 404, { message: 'Not Found' })],
    ['github', call('GET /orgs/acme/teams/ops/members?per_page=100', undefined, 200, [])],
    [
      'okta',
      call('GET /api/v1/users/00u1', undefined, 200, { id: '00u1', status: 'ACTIVE', activated: null }),
    ],
    ['okta', call('PUT /api/v1/groups/00g1/users/00u1', undefined, 204)],
    ['jira', call('GET /rest/api/3/search/jql?jql=a&fields=summary,status', undefined, 200, { issues: [] })],
    ['google', call(`POST ${MEMBERS}`, { email: 'ada@acme.example' }, 200, { id: '1', role: 'MEMBER' })],
    ['google', call(`DELETE ${MEMBERS}/1`, undefined, 204)],
  ])('a right call to %s passes (%#)', (vendor, exchange) => {
    expect(differencesFrom(vendor, [exchange])).toEqual([]);
  });

  test.each<any>([
    ['no such call', 'github', call(`POST ${MEMBERSHIP}`)],
    ['body/role must be equal to one of', 'github', call(`PUT ${MEMBERSHIP}`, { role: 'owner' })],
    ['body/rol is not a field', 'github', call(`PUT ${MEMBERSHIP}`, { rol: 'member' })],
    [
      "required property 'state'",
      'github',
      call(`GET ${MEMBERSHIP}`, undefined, 200, { ...active, state: undefined }),
    ],
    ['no reply has the status 201', 'github', call(`PUT ${MEMBERSHIP}`, {}, 201, active)],
    ['the reply has no body', 'github', call(`GET ${MEMBERSHIP}`, undefined, 200)],
    ['pull_number must be integer', 'github', call('GET /repos/acme/shop/pulls/seven')],
    [
      'reply/status must be equal',
      'okta',
      call('GET /api/v1/users/00u1', undefined, 200, { status: 'FROZEN' }),
    ],
    ['takes no body', 'okta', call('PUT /api/v1/groups/00g1/users/00u1', { id: 1 })],
    ['a 204 has no body', 'okta', call('PUT /api/v1/groups/00g1/users/00u1', undefined, 204, {})],
    ['no query parameter "startAt"', 'jira', call('GET /rest/api/3/search/jql?startAt=0')],
    ['the body is missing', 'jira', call('POST /rest/api/3/issue')],
    ['additional properties mail', 'google', call(`POST ${MEMBERS}`, { mail: 'ada@acme.example' })],
    ['body/isAdmin is read-only', 'google', call('PUT /admin/directory/v1/users/1', { isAdmin: true })],
    [
      'must be boolean',
      'google',
      call('GET /admin/directory/v1/users/1', undefined, 200, { suspended: 'true' }),
    ],
  ])('finds: %s', (difference, vendor, exchange) => {
    expect(differencesFrom(vendor, [exchange])).toEqual([expect.stringContaining(difference)]);
  });

  test('a call that the trimmed description lacks can be left out, but not every call', () => {
    const lacking = call('GET /orgs/acme/teams?per_page=1');
    expect(differencesFrom('github', [lacking, call(`GET ${MEMBERSHIP}`)], [/^GET .*\/teams$/])).toEqual([]);
    expect(differencesFrom('github', [lacking], [/^GET .*\/teams$/])).toEqual(['no call was checked']);
  });
});
