import { type Call, FakeVendor, type Reply, type Routes } from './fake-vendor.ts';

const APP = {
  tenantId: 'acme.onmicrosoft.com',
  clientId: 'app-1',
  clientSecret: 'a secret of the Entra app',
};
/** What Graph gives of a user without `$select`. */
const USUAL_FIELDS = 'id,displayName,surname,jobTitle,mail,userPrincipalName';
const TEXT = "'((?:[^']|'')*)'";
const CLAUSE = new RegExp(`(?:(\\w+) eq ${TEXT}|startswith\\((\\w+),${TEXT}\\))(?: or |$)`, 'gy');

interface Directory {
  users: any[];
  groups: any[];
}

export function graphError(status: number, code: string, message: string): Reply {
  return [status, { error: { code, message } }];
}

const NOT_FOUND = graphError(404, 'Request_ResourceNotFound', 'Resource does not exist.');
const badRequest = (message: string) => graphError(400, 'Request_BadRequest', message);

function selected(record, query: URLSearchParams) {
  const fields = (query.get('$select') ?? USUAL_FIELDS).split(',');
  return Object.fromEntries(fields.map((field) => [field, record[field] ?? null]));
}

/** The records that fit a `$filter` of clauses joined by `or`. Undefined if it is anything else. */
function filtered(records: any[], filter: string | null) {
  if (filter === null) return records;
  const clauses = [...filter.matchAll(CLAUSE)];
  if (clauses.map(([whole]) => whole).join('') !== filter) return undefined;
  return records.filter((record) =>
    clauses.some(([, equal, whole, starting, start]) => {
      const value = record[(equal ?? starting)!]?.toLowerCase();
      const text = (whole ?? start)!.replaceAll("''", "'").toLowerCase();
      return equal ? value === text : value?.startsWith(text);
    }),
  );
}

function withRecord(kind: keyof Directory, handle: (record, call: Call<Directory>) => Reply) {
  return (call: Call<Directory>) => {
    const record = call.state[kind].find(({ id }) => id === call.keys[0]);
    return record ? handle(record, call) : NOT_FOUND;
  };
}

/** Microsoft Graph's users and groups, for an app that has been given too much: it may delete users. */
export class FakeEntra extends FakeVendor<Directory> {
  readonly state: Directory = { users: [], groups: [] };
  protected readonly tokenPath = `/${APP.tenantId}/oauth2/v2.0/token`;
  protected readonly basePath = '/v1.0';
  /** Stands in for the check of a certificate's signature. */
  acceptsAssertion: (jwt: string) => boolean = () => false;
  #ids = 0;

  /** The connector's settings, with every address that is called on loopback. */
  get settings() {
    return { ...APP, url: this.url, loginUrl: this.url };
  }

  #newId() {
    return `00000000-0000-4000-8000-${String((this.#ids += 1)).padStart(12, '0')}`;
  }

  addUser(mail: string, displayName: string, fields: object = {}) {
    const user: any = { id: this.#newId(), mail, displayName, userPrincipalName: mail, userType: 'Member' };
    Object.assign(
      user,
      { accountEnabled: true, signInSessionsValidFromDateTime: '2020-01-01T00:00:00Z' },
      fields,
    );
    this.state.users.push(user);
    return user;
  }

  addGroup(displayName: string, fields: object = {}) {
    const group: any = {
      id: this.#newId(),
      displayName,
      groupTypes: [],
      mailEnabled: false,
      members: [],
      ...fields,
    };
    this.state.groups.push(group);
    return group;
  }

  protected maySignIn(form: URLSearchParams) {
    return (
      form.get('grant_type') === 'client_credentials' &&
      form.get('client_id') === APP.clientId &&
      form.get('scope') === `${this.url}/.default` &&
      (form.get('client_secret') === APP.clientSecret ||
        this.acceptsAssertion(form.get('client_assertion') ?? ''))
    );
  }

  #page(path: string, records: any[], query: URLSearchParams): Reply {
    const fitting = filtered(records, query.get('$filter'));
    if (!fitting) return badRequest('Invalid filter clause.');
    const start = Number(query.get('$skiptoken') ?? 0);
    const end = start + Math.min(Number(query.get('$top') ?? 100), 999);
    const value = fitting.slice(start, end).map((record) => selected(record, query));
    query.set('$skiptoken', String(end));
    const next = end < fitting.length ? `${this.url}/v1.0${path}?${query}` : undefined;
    return [
      200,
      { '@odata.context': `${this.url}/v1.0/$metadata#directoryObjects`, '@odata.nextLink': next, value },
    ];
  }

  protected readonly routes: Routes<Directory> = {
    'GET /users': ({ state, query }) => this.#page('/users', state.users, query),
    'GET /groups': ({ state, query }) => this.#page('/groups', state.groups, query),
    'GET /users/:id': withRecord('users', (user, { query }) => [200, selected(user, query)]),
    'GET /groups/:id': withRecord('groups', (group, { query }) => [200, selected(group, query)]),
    'PATCH /users/:id': withRecord('users', (user, { body }) => (Object.assign(user, body), [204])),
    'POST /users/:id/revokeSignInSessions': withRecord('users', (user) => {
      user.signInSessionsValidFromDateTime = new Date().toISOString().replace(/\.\d+/, '');
      return [200, { '@odata.context': `${this.url}/v1.0/$metadata#Edm.Boolean`, value: true }];
    }),
    'GET /groups/:id/members': withRecord('groups', ({ id, members, visibility }, { query }) => {
      const shown = visibility === 'HiddenMembership' ? [] : members.map((member) => ({ id: member }));
      return this.#page(`/groups/${id}/members`, shown, query);
    }),
    'POST /groups/:id/members/$ref': withRecord('groups', ({ members }, { state, body }) => {
      const user = state.users.find(
        ({ id }) => body['@odata.id'] === `${this.url}/v1.0/directoryObjects/${id}`,
      );
      if (!user) return NOT_FOUND;
      if (members.includes(user.id)) return badRequest('One or more added object references already exist.');
      members.push(user.id);
      return [204];
    }),
    'DELETE /groups/:id/members/:member/$ref': withRecord('groups', ({ members }, { keys: [, member] }) => {
      if (!members.includes(member)) return NOT_FOUND;
      members.splice(members.indexOf(member), 1);
      return [204];
    }),
    'DELETE /groups/:id/members/:member': withRecord('groups', (group, { state, keys: [, member] }) => {
      group.members = group.members.filter((id) => id !== member);
      state.users = state.users.filter(({ id }) => id !== member);
      return [204];
    }),
  };
}
