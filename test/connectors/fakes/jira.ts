import { type Call, FakeVendor, type Reply, type Routes, unquoted } from './fake-vendor.ts';

const APP = { cloudId: 'cloud-1', clientId: 'client-1', clientSecret: 'a secret of the service account' };
const TYPES = [
  { id: '10001', name: 'Task', subtask: false },
  { id: '10002', name: 'Bug', subtask: false },
  { id: '10003', name: 'Subtask', subtask: true },
];
const PROJECTS = [
  { id: '10000', key: 'OPS', name: 'Operations', projectTypeKey: 'software' },
  { id: '10100', key: 'HELP', name: 'Help desk', projectTypeKey: 'service_desk' },
];
export const STATUSES = {
  toDo: { id: '1', name: 'To Do' },
  inProgress: { id: '3', name: 'In Progress' },
  done: { id: '6', name: 'Done' },
};
/** The last is global: it is offered in every status, its own too. */
const TRANSITIONS = [
  { id: '11', name: 'Start', from: '1', to: STATUSES.inProgress },
  { id: '21', name: 'Finish', from: '3', to: STATUSES.done },
  { id: '31', name: 'Put back', to: STATUSES.toDo },
];
/** Below what is asked for, as Jira's may be. */
const PAGE_SIZE = 50;

interface Site {
  issues: any[];
}

export const jiraError = (status: number, message: string): Reply => [
  status,
  { errorMessages: [message], errors: {} },
];
const now = () => new Date().toISOString().replace('Z', '+0000');
const offered = ({ fields }) =>
  TRANSITIONS.filter(({ from = fields.status.id }) => from === fields.status.id);

export const adf = (text: string) => ({
  type: 'doc',
  version: 1,
  content: [{ type: 'paragraph', content: [{ type: 'text', text }] }],
});

/** Jira refuses plain text, and a text node that is empty. */
function isAdf(document) {
  const isText = ({ type, text }) => type === 'text' && typeof text === 'string' && text !== '';
  return (
    document?.type === 'doc' &&
    document.version === 1 &&
    document.content.every(({ type, content }) => type === 'paragraph' && content.every(isText))
  );
}

/** Only the fields that were asked for. A search without `fields` gives ids alone. */
function shown({ id, key, fields }, query: URLSearchParams) {
  const names = query.get('fields')?.split(',');
  return names ? { id, key, fields: Object.fromEntries(names.map((name) => [name, fields[name]])) } : { id };
}

/** The test that a JQL query of one clause stands for. Undefined if it is anything else. */
function jqlTest(jql: string) {
  const [, field, literal = ''] =
    /^(key =|labels =|summary ~|updated >=) (.*) ORDER BY \w+ (?:ASC|DESC)$/.exec(jql) ?? [];
  if (field === 'updated >=' && literal === '-30d') return () => true;
  const text = unquoted(literal);
  if (text === undefined) return undefined;
  if (field === 'key =') return (issue) => issue.key === text;
  if (field === 'labels =') return (issue) => issue.fields.labels?.includes(text);
  const [, phrase] = /^"([^"\\]*)"$/.exec(text) ?? [];
  return phrase === undefined
    ? undefined
    : (issue) => issue.fields.summary.toLowerCase().includes(phrase.toLowerCase());
}

function paged(items: unknown[], query: URLSearchParams) {
  const startAt = Number(query.get('startAt') ?? 0);
  return {
    startAt,
    maxResults: PAGE_SIZE,
    total: items.length,
    page: items.slice(startAt, startAt + PAGE_SIZE),
  };
}

function withIssue(handle: (issue, call: Call<Site>) => Reply) {
  return (call: Call<Site>) => {
    const issue = call.state.issues.find(({ id, key }) => [id, key].includes(call.keys[0]));
    return issue
      ? handle(issue, call)
      : jiraError(404, 'Issue does not exist or you do not have permission to see it.');
  };
}

function withComment(handle: (comment, issue) => Reply) {
  return withIssue((issue, { keys }) => {
    const comment = issue.comments.find(({ id }) => id === keys[1]);
    return comment ? handle(comment, issue) : jiraError(404, 'Can not find a comment for the id.');
  });
}

/** Jira Cloud, with the software project OPS and the service desk HELP. */
export class FakeJira extends FakeVendor<Site> {
  readonly state: Site = { issues: [] };
  protected readonly tokenPath = '/oauth/token';
  protected override readonly gatewayPath = `/ex/jira/${APP.cloudId}`;
  protected readonly basePath = '/rest/api/3';
  /** Searches find nothing, as when the index lags or the caller counts as anonymous. */
  searchesAreEmpty = false;
  keepsHistoryMetadata = true;
  ignoresCommentProperties = false;
  #ids = 20_000;

  /** The connector's settings, with every address that is called on loopback. */
  get settings() {
    return { ...APP, site: 'https://jira.acme.example', url: this.url, tokenUrl: this.url + this.tokenPath };
  }

  addIssue(projectKey: string, summary: string, fields: object = {}) {
    const project = PROJECTS.find(({ key }) => key === projectKey);
    const issue: any = {
      id: String((this.#ids += 1)),
      key: `${projectKey}-${this.state.issues.length + 1}`,
      fields: { ...fields, summary, project, status: STATUSES.toDo },
      comments: [],
      changelog: [],
    };
    this.state.issues.push(issue);
    return issue;
  }

  addComment(issue, body: object, jsdPublic = true) {
    const comment = { id: String((this.#ids += 1)), body, jsdPublic, created: now(), updated: now() };
    issue.comments.push(comment);
    return comment;
  }

  protected maySignIn(form: URLSearchParams) {
    const given = ['grant_type', 'client_id', 'client_secret'].map((name) => form.get(name));
    return given.join() === ['client_credentials', APP.clientId, APP.clientSecret].join();
  }

  protected readonly routes: Routes<Site> = {
    'GET /issuetype': () => [200, TYPES],
    'GET /status': () => [200, Object.values(STATUSES)],
    'GET /project/search': ({ query }) => {
      const fits = ({ key, name }) =>
        `${key} ${name}`.toLowerCase().includes(query.get('query')?.toLowerCase() ?? '');
      const { page, ...position } = paged(this.searchesAreEmpty ? [] : PROJECTS.filter(fits), query);
      return [200, { ...position, isLast: true, values: page }];
    },
    'GET /project/:key': ({ keys: [key] }) => {
      const project = PROJECTS.find((one) => one.key === key);
      return project
        ? [200, { ...project, issueTypes: TYPES }]
        : jiraError(404, `No project could be found with key '${key}'.`);
    },
    'GET /search/jql': ({ state, query }) => {
      const fits = jqlTest(query.get('jql') ?? '');
      if (!fits) return jiraError(400, 'Error in the JQL Query.');
      const issues = this.searchesAreEmpty ? [] : state.issues.filter(fits);
      return [200, { isLast: true, issues: issues.map((issue) => shown(issue, query)) }];
    },
    'POST /issue': ({ body: { fields } }) => {
      const project = PROJECTS.find(({ id }) => id === fields.project.id);
      if (!project || !TYPES.some(({ id }) => id === fields.issuetype.id) || !isAdf(fields.description))
        return jiraError(400, 'INVALID_INPUT');
      const { id, key } = this.addIssue(project.key, fields.summary.trim(), fields);
      return [201, { id, key, self: `${this.url}/rest/api/3/issue/${id}` }];
    },
    'GET /issue/:key': withIssue((issue, { query }) => [200, shown(issue, query)]),
    'GET /issue/:key/comment': withIssue(({ comments }, { query }) => {
      const { page, ...position } = paged(
        query.get('orderBy') === '-created' ? comments.toReversed() : comments,
        query,
      );
      return [200, { ...position, comments: page }];
    }),
    'POST /issue/:key/comment': withIssue((issue, { body }) => {
      if (!isAdf(body.body)) return jiraError(400, 'INVALID_INPUT');
      const isInternal =
        issue.fields.project.projectTypeKey === 'service_desk' &&
        !this.ignoresCommentProperties &&
        body.properties?.some(({ key, value }) => key === 'sd.public.comment' && value.internal === true);
      return [201, this.addComment(issue, body.body, !isInternal)];
    }),
    'GET /issue/:key/comment/:id': withComment((comment) => [200, comment]),
    'DELETE /issue/:key/comment/:id': withComment((comment, { comments }) => {
      comments.splice(comments.indexOf(comment), 1);
      return [204];
    }),
    'GET /issue/:key/transitions': withIssue((issue) => [
      200,
      {
        expand: 'transitions',
        transitions: offered(issue).map(({ from, ...rest }) => ({ ...rest, isGlobal: !from })),
      },
    ]),
    'POST /issue/:key/transitions': withIssue((issue, { body }) => {
      const transition = offered(issue).find(({ id }) => id === body.transition.id);
      if (!transition)
        return jiraError(400, `Transition id '${body.transition.id}' is not valid for this issue.`);
      const items = [
        { field: 'status', from: issue.fields.status.id, to: transition.to.id, toString: transition.to.name },
      ];
      const history = this.keepsHistoryMetadata && { historyMetadata: body.historyMetadata };
      issue.changelog.push({ id: String((this.#ids += 1)), created: now(), items, ...history });
      issue.fields.status = transition.to;
      return [204];
    }),
    'GET /issue/:key/changelog': withIssue(({ changelog }, { query }) => {
      const { page, ...position } = paged(changelog, query);
      return [200, { ...position, isLast: position.startAt + page.length >= position.total, values: page }];
    }),
  };
}
