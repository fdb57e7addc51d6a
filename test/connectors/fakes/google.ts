import { createVerify, generateKeyPairSync } from 'node:crypto';
import { type Call, FakeVendor, type Reply, type Routes, unquoted } from './fake-vendor.ts';

const ADMIN = 'admin@acme.example';
const ACCOUNT = 'countersign@acme.iam.gserviceaccount.com';
const SCOPES = ['user', 'group.member', 'group.readonly'].map(
  (scope) => `https://www.googleapis.com/auth/admin.directory.${scope}`,
);
const keys = generateKeyPairSync('rsa', { modulusLength: 2048 });

interface Directory {
  users: any[];
  /** `members` gives the role by the id of a user or of another group. */
  groups: { id: string; email: string; name: string; members: Record<string, string> }[];
}

export function googleError(code: number, reason: string, message: string): Reply {
  return [code, { error: { code, message, errors: [{ domain: 'global', reason, message }] } }];
}

const notFound = (key: string) => googleError(404, 'notFound', `Resource Not Found: ${key}`);
const find = (records: any[], key = '') =>
  records.find((one) =>
    [one.id, one.email, one.primaryEmail, ...(one.aliases ?? [])].includes(key.toLowerCase()),
  );
const shownGroup = ({ members: _members, ...group }) => ({ kind: 'admin#directory#group', ...group });
const shownMember = (user, role) => ({
  kind: 'admin#directory#member',
  id: user.id,
  email: user.primaryEmail,
  role,
  type: 'USER',
  status: user.suspended ? 'SUSPENDED' : 'ACTIVE',
});

/** Google leaves an empty list out. */
function listed(name: string, items: unknown[], query: URLSearchParams): Reply {
  if (query.get('customer') !== 'my_customer') return googleError(400, 'badRequest', 'Bad Request');
  const page = items.slice(0, Number(query.get('maxResults') ?? 100));
  const nextPageToken = page.length < items.length ? 'more' : undefined;
  return [
    200,
    { kind: `admin#directory#${name}`, etag: '"1"', [name]: page[0] ? page : undefined, nextPageToken },
  ];
}

function withUser(handle: (user, call: Call<Directory>) => Reply) {
  return (call: Call<Directory>) => {
    const user = find(call.state.users, call.keys[0]);
    return user ? handle(user, call) : notFound('userKey');
  };
}

function withGroup(handle: (group, user, call: Call<Directory>) => Reply) {
  return (call: Call<Directory>) => {
    const group = find(call.state.groups, call.keys[0]);
    const user = find(call.state.users, call.keys[1] ?? call.body?.email);
    return group ? handle(group, user, call) : notFound('groupKey');
  };
}

/** Google Workspace's Directory API. It begins with the administrator alone: use `addUser` and `addGroup`. */
export class FakeGoogle extends FakeVendor<Directory> {
  readonly state: Directory = { users: [], groups: [] };
  protected readonly tokenPath = '/token';
  protected readonly basePath = '/admin/directory/v1';

  constructor() {
    super();
    this.addUser(ADMIN, 'Admin', { isAdmin: true });
  }

  /** The connector's settings, with every address on loopback. */
  get settings() {
    const private_key = keys.privateKey.export({ type: 'pkcs8', format: 'pem' });
    const key = JSON.stringify({
      type: 'service_account',
      client_email: ACCOUNT,
      private_key_id: 'k1',
      private_key,
    });
    return { admin: ADMIN, key, url: this.url, tokenUrl: this.url + this.tokenPath };
  }

  /** Gives the record itself, which later writes change. */
  addUser(primaryEmail: string, fullName: string, fields: object = {}) {
    const id = `10000000000000000000${this.state.users.length}`;
    const user: any = { kind: 'admin#directory#user', id, etag: '"1"', primaryEmail, name: { fullName } };
    this.state.users.push(
      Object.assign(user, { isAdmin: false, suspended: false, orgUnitPath: '/' }, fields),
    );
    return user;
  }

  addGroup(email: string, name: string, members: Record<string, string> = {}) {
    const group = { id: `03x8tuzt${this.state.groups.length}`, email, name, members };
    this.state.groups.push(group);
    return group;
  }

  protected maySignIn(form: URLSearchParams) {
    const [header, payload = '', signature = ''] = (form.get('assertion') ?? '').split('.');
    if (
      !createVerify('RSA-SHA256')
        .update(`${header}.${payload}`)
        .verify(keys.publicKey, signature, 'base64url')
    )
      return false;
    const { iss, sub, aud, scope } = JSON.parse(Buffer.from(payload, 'base64url').toString());
    return (
      form.get('grant_type') === 'urn:ietf:params:oauth:grant-type:jwt-bearer' &&
      [iss, sub, aud, scope].join() === [ACCOUNT, ADMIN, this.url + this.tokenPath, SCOPES.join(' ')].join()
    );
  }

  protected readonly routes: Routes<Directory> = {
    'GET /users': ({ state, query }) => {
      const words = unquoted(query.get('query') ?? '')?.toLowerCase();
      if (words === undefined) return googleError(400, 'invalid', 'Invalid Input: query');
      const fits = (user) => `${user.name.fullName} ${user.primaryEmail}`.toLowerCase().includes(words);
      return listed('users', state.users.filter(fits), query);
    },
    'GET /users/:user': withUser((user) => [200, { ...user }]),
    'PUT /users/:user': withUser((user, { body }) => {
      Object.assign(user, body);
      user.suspensionReason = user.suspended ? (user.suspensionReason ?? 'ADMIN') : undefined;
      return [200, JSON.parse(JSON.stringify(user))];
    }),
    'GET /groups': ({ state, query }) => {
      const [, start] = /^email:([^\s'*]*)\*$/.exec(query.get('query') ?? 'email:*') ?? [];
      if (start === undefined) return googleError(400, 'invalid', 'Invalid Input: query');
      return listed(
        'groups',
        state.groups.filter(({ email }) => email.startsWith(start)).map(shownGroup),
        query,
      );
    },
    'GET /groups/:group': withGroup((group) => [200, shownGroup(group)]),
    'GET /groups/:group/members/:member': withGroup(({ members }, user) =>
      members[user?.id] ? [200, shownMember(user, members[user.id])] : notFound('memberKey'),
    ),
    'POST /groups/:group/members': withGroup(({ members }, user, { body }) => {
      if (!user) return notFound(body.email);
      if (members[user.id]) return googleError(409, 'duplicate', 'Member already exists.');
      return [200, shownMember(user, (members[user.id] = body.role ?? 'MEMBER'))];
    }),
    'DELETE /groups/:group/members/:member': withGroup(({ members }, user) => {
      if (!members[user?.id]) return notFound('memberKey');
      delete members[user.id];
      return [204];
    }),
  };
}
