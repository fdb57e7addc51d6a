import { generateKeyPairSync } from 'node:crypto';
import { EmulatedVendor, type Overrides, OWNER_TOKEN, type Request } from './emulated-vendor.ts';
import type { Reply } from './fake-vendor.ts';

const privateKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
  format: 'pem',
  type: 'pkcs1',
});
const ROLES = ['read', 'triage', 'write', 'maintain', 'admin'];
const ROLE_OF_PERMISSION = { pull: 'read', push: 'write' };
const LEGACY_ROLE = { triage: 'read', maintain: 'write' };
const NOT_FOUND: Reply = [404, { message: 'Not Found' }];
const CREATED_AT = '2027-01-04T09:00:00Z';
const SHOP = '/repos/acme/shop';

const SEED = {
  users: ['owner', 'mia-s', 'rita', 'guest'].map((login) => ({ login })),
  orgs: [
    { login: 'acme', members: [{ login: 'owner', role: 'admin' }, { login: 'mia-s' }, { login: 'rita' }] },
  ],
  repos: [
    { owner: 'acme', name: 'shop' },
    { owner: 'acme', name: 'docs', private: true },
  ],
  apps: [
    {
      app_id: 12,
      slug: 'countersign',
      name: 'Countersign',
      private_key: privateKey,
      permissions: { metadata: 'read', members: 'write', contents: 'write', pull_requests: 'read' },
      installations: [{ installation_id: 34, account: 'acme' }],
    },
  ],
};

/**
 * `emulate`'s GitHub, which keeps the App, the teams, the commits and the pull requests. This adds invitations, child
 * teams, repository roles, workflows and GitHub's own statuses for a merge.
 */
export class FakeGitHub extends EmulatedVendor {
  /** Roles in `shop` by login: those given to the person, and those that a team gives. */
  readonly direct: Record<string, string> = {};
  readonly throughTeams: Record<string, string> = {};
  /** Who is in a child team of `platform`, and who has only been invited to it. */
  readonly inChildTeam = new Set<string>();
  /** Makes the team's list of members lag. */
  listsNoMembers = false;
  readonly invited = new Set<string>();
  readonly invitedToShop = new Set<string>();
  readonly runs: any[] = [];
  /** How a new run ends. Null leaves it running. */
  conclusion: string | null = 'success';
  workflowState = 'active';
  /** Why `shop` takes no merge through this API, as with a merge queue. */
  mergeRefusal?: string;
  #token?: string;
  #changes = 0;

  async start() {
    const tokens = { [OWNER_TOKEN]: { login: 'owner' }, rita: { login: 'rita' }, guest: { login: 'guest' } };
    await this.listen('github', SEED, tokens);
    await this.emulate('POST /orgs/acme/teams', { name: 'Platform' });
    return this;
  }

  /** The connector's settings, with every address on loopback. */
  get settings() {
    return { url: this.url, org: 'acme', appId: 12, privateKey };
  }

  async get(path: string) {
    const [status, body] = await this.emulate(`GET ${path}`);
    return status === 200 ? body : undefined;
  }

  async teamRoleOf(login: string) {
    return (await this.get(`/orgs/acme/teams/platform/memberships/${login}`))?.role;
  }

  async joinTeam(login: string, role = 'member') {
    await this.emulate(`PUT /orgs/acme/teams/platform/memberships/${login}`, { role });
  }

  /** Adds a commit to a branch of `shop`. */
  async push(branch: string) {
    const change = { branch, message: 'Change a price\n\nIt was too low.', content: btoa('9.99') };
    await this.emulate(`PUT ${SHOP}/contents/price-${(this.#changes += 1)}.txt`, change);
  }

  /** Opens shop#1, and gives its address. */
  async openPullRequest(more = {}) {
    const { object } = await this.get(`${SHOP}/git/ref/heads/main`);
    await this.emulate(`POST ${SHOP}/git/refs`, { ref: 'refs/heads/prices', sha: object.sha });
    await this.push('prices');
    const pull = { title: 'Raise the prices', head: 'prices', base: 'main', ...more };
    return (await this.emulate(`POST ${SHOP}/pulls`, pull))[1].html_url;
  }

  async review(login: string, event = 'APPROVE') {
    await this.emulate(
      `POST ${SHOP}/pulls/1/reviews`,
      { event, body: 'Seen.', commit_id: await this.#head() },
      `Bearer ${login}`,
    );
  }

  protected authorizationFor = ({ headers }: Request) => headers.authorization!;

  protected async signIn({ method, url, headers }: Request): Promise<Reply | undefined> {
    if (!/\/installation$|^\/app\//.test(url))
      return headers.authorization === `Bearer ${this.#token}`
        ? undefined
        : [401, { message: 'Bad credentials' }];
    const reply = await this.emulate(`${method} ${url}`, undefined, headers.authorization);
    this.#token = reply[1].token ?? this.#token;
    return reply;
  }

  /** Of the pull request, which in `emulate` stays where it was opened. */
  #head = async () => (await this.get(`${SHOP}/git/ref/heads/prices`)).object.sha;

  #isMember = async (login: string) => Boolean(await this.get(`/orgs/acme/memberships/${login}`));

  /** With the highest role from any source. */
  async #collaborator(login: string) {
    const roles = [this.direct[login], this.throughTeams[login]];
    const role_name = ROLES.findLast((role) => roles.includes(role)) ?? roles.find(Boolean) ?? '';
    return { ...(await this.get(`/users/${login}`)), role_name };
  }

  #indirectMembership(login: string): Reply | undefined {
    const state = this.invited.has(login) ? 'pending' : this.inChildTeam.has(login) && 'active';
    return state ? [200, { url: `${this.url}/memberships/${login}`, role: 'member', state }] : undefined;
  }

  /** `emulate` leaves some of an organization's fields out of a repository's `owner`. */
  #shop = async () => ({ ...(await this.get(SHOP)), owner: await this.get('/users/owner') });

  async #invitation(login: string) {
    const url = `${this.url}/acme/shop/invitations`;
    const [repository, invitee] = [await this.#shop(), await this.get(`/users/${login}`)];
    const details = { permissions: 'write', created_at: CREATED_AT, url, html_url: url };
    return { id: 1, node_id: 'RI_1', repository, invitee, inviter: repository.owner, ...details };
  }

  async #startRun({ ref, inputs }) {
    const id = 9000 + this.runs.length;
    const [{ sha, commit }] = await this.get(`${SHOP}/commits?sha=${ref}`);
    const repository = await this.#shop();
    const links = [
      '',
      'html_',
      'jobs_',
      'logs_',
      'check_suite_',
      'artifacts_',
      'cancel_',
      'rerun_',
      'workflow_',
    ];
    const run = {
      ...Object.fromEntries(links.map((name) => [`${name}url`, `${this.url}/acme/shop/actions/runs/${id}`])),
      id,
      node_id: `WFR_${id}`,
      workflow_id: 7,
      path: '.github/workflows/deploy.yml',
      run_number: this.runs.length + 1,
      event: 'workflow_dispatch',
      display_title: `Deploy ${inputs.countersign_operation}`,
      status: this.conclusion ? 'completed' : 'in_progress',
      conclusion: this.conclusion,
      head_branch: ref,
      head_sha: sha,
      head_commit: { id: sha, tree_id: commit.tree.sha, timestamp: CREATED_AT, ...commit },
      repository,
      head_repository: repository,
      pull_requests: [],
      created_at: CREATED_AT,
      updated_at: CREATED_AT,
    };
    this.runs.unshift(run);
    return run as any;
  }

  protected readonly overrides: Overrides = {
    'GET /orgs/acme/teams/platform/memberships/:login': async ({ keys: [login] }) =>
      (await this.teamRoleOf(login!)) ? undefined : this.#indirectMembership(login!),
    'PUT /orgs/acme/teams/platform/memberships/:login': async ({ keys: [login] }) => {
      if (await this.#isMember(login!)) return undefined;
      this.invited.add(login!);
      return this.#indirectMembership(login!);
    },
    'GET /orgs/acme/teams/platform/members': async () => {
      if (this.listsNoMembers) return [200, []];
      if (this.inChildTeam.size === 0) return undefined;
      const own = await this.get('/orgs/acme/teams/platform/members');
      const others = [...this.inChildTeam].filter((login) => !own.some((user) => user.login === login));
      const users = await Promise.all(others.map((login) => this.get(`/users/${login}`)));
      return [200, [...own, ...users.map((user) => ({ ...user, inherited: true }))]];
    },
    'DELETE /orgs/acme/memberships/:login': async ({ keys: [login] }) => {
      if (!(await this.#isMember(login!))) return NOT_FOUND;
      delete this.direct[login!];
      return this.emulate(`DELETE /orgs/acme/members/${login}`);
    },
    'GET /orgs/acme/outside_collaborators': async () => [
      200,
      this.direct.guest ? [await this.get('/users/guest')] : [],
    ],

    [`GET ${SHOP}/collaborators`]: async ({ query }) => {
      const others = query.get('affiliation') === 'direct' ? {} : this.throughTeams;
      const logins = Object.keys({ ...this.direct, ...others });
      return [200, await Promise.all(logins.map((login) => this.#collaborator(login)))];
    },
    [`GET ${SHOP}/collaborators/:login/permission`]: async ({ keys: [login] }) => {
      const user = await this.#collaborator(login!);
      const { role_name } = user;
      const legacy = ROLES.includes(role_name) ? (LEGACY_ROLE[role_name] ?? role_name) : 'read';
      return user.id ? [200, { permission: role_name ? legacy : 'none', role_name, user }] : NOT_FOUND;
    },
    [`PUT ${SHOP}/collaborators/:login`]: async ({ keys: [login], body: { permission } }) => {
      if (!(await this.#isMember(login!))) {
        this.invitedToShop.add(login!);
        return [201, await this.#invitation(login!)];
      }
      this.direct[login!] = ROLE_OF_PERMISSION[permission] ?? permission;
      return [204];
    },
    [`GET ${SHOP}/invitations`]: async () => [
      200,
      await Promise.all([...this.invitedToShop].map((login) => this.#invitation(login))),
    ],
    [`DELETE ${SHOP}/collaborators/:login`]: ({ keys: [login] }) => {
      delete this.direct[login!];
      return [204];
    },

    [`GET ${SHOP}/pulls/1`]: async () => {
      const [pull, sha] = [await this.get(`${SHOP}/pulls/1`), await this.#head()];
      return pull.head.sha === sha ? undefined : [200, { ...pull, head: { ...pull.head, sha } }];
    },
    [`PUT ${SHOP}/pulls/1/merge`]: async ({ body }) => {
      const { merged } = await this.get(`${SHOP}/pulls/1`);
      if (merged || this.mergeRefusal) return [405, { message: this.mergeRefusal ?? 'Not mergeable' }];
      return body.sha === (await this.#head()) ? undefined : [409, { message: 'Head branch was modified.' }];
    },

    [`GET ${SHOP}/actions/workflows/deploy.yml`]: () => {
      const url = `${this.url}/acme/shop/actions/workflows/deploy.yml`;
      const workflow = { id: 7, node_id: 'W_7', name: 'Deploy', path: '.github/workflows/deploy.yml' };
      const times = { created_at: CREATED_AT, updated_at: CREATED_AT };
      return [200, { ...workflow, ...times, state: this.workflowState, url, html_url: url, badge_url: url }];
    },
    [`POST ${SHOP}/actions/workflows/7/dispatches`]: async ({ body }) => {
      const { id, url, html_url } = await this.#startRun(body);
      return body.return_run_details ? [200, { workflow_run_id: id, run_url: url, html_url }] : [204];
    },
    [`GET ${SHOP}/actions/workflows/7/runs`]: () => [
      200,
      { total_count: this.runs.length, workflow_runs: this.runs },
    ],
    [`GET ${SHOP}/actions/runs/:id`]: ({ keys: [id] }) => {
      const run = this.runs.find((each) => String(each.id) === id);
      return run ? [200, run] : NOT_FOUND;
    },
  };
}
