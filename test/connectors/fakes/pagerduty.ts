import { type Call, FakeVendor, type Reply, type Routes } from './fake-vendor.ts';

const APP = {
  subdomain: 'acme',
  from: 'omar@acme.example',
  clientId: 'app-1',
  clientSecret: 'a secret of the scoped app',
};
const SCOPE =
  'as_account-us.acme oncalls.read users.read schedules.read schedules.write services.read services.write';
const SITE = 'https://pagerduty.acme.example';

interface Account {
  users: any[];
  schedules: any[];
  services: any[];
  /** Times are in milliseconds. */
  overrides: { id: string; schedule: any; user: any; start: number; end: number }[];
  windows: { id: string; services: any[]; description: string | null; start: number; end: number }[];
  onCalls: { policy: string; level: number; user: any; schedule?: any }[];
}

const error = (status: number, message: string): Reply => [status, { error: { code: 2001, message } }];
/** PagerDuty answers in the account's zone, to the second, so a time never comes back as it was sent. */
const local = (ms: number) => `${new Date(ms - 5 * 3_600_000).toISOString().slice(0, 19)}-05:00`;
const reference = ({ id, type, name, html_url }) => ({
  id,
  type: `${type}_reference`,
  summary: name,
  html_url,
});
const rangeOf = (query: URLSearchParams) =>
  ['since', 'until'].map((name) => Date.parse(query.get(name)!)) as [number, number];
const shownOverride = ({ id, user, start, end }) => ({
  id,
  start: local(start),
  end: local(end),
  user: reference(user),
});
const shownWindow = ({ id, services, description, start, end }) => ({
  id,
  type: 'maintenance_window',
  description,
  start_time: local(start),
  end_time: local(end),
  services: services.map(reference),
});

function paged(name: string, items: any[], query: URLSearchParams): Reply {
  const [offset, limit] = [Number(query.get('offset') ?? 0), Math.min(Number(query.get('limit') ?? 25), 100)];
  const words = query.get('query')?.toLowerCase();
  const fitting = items.filter(
    (item) => !words || `${item.name} ${item.email ?? ''}`.toLowerCase().includes(words),
  );
  const more = offset + limit < fitting.length;
  return [200, { [name]: fitting.slice(offset, offset + limit), limit, offset, total: null, more }];
}

function isAmong(query: URLSearchParams, name: string, id?: string) {
  return !query.has(name) || query.getAll(name).includes(id!);
}

function withRecord(kind: keyof Account, handle: (record, call: Call<Account>) => Reply) {
  return (call: Call<Account>) => {
    const record = call.state[kind].find(({ id }) => id === call.keys[0]);
    return record ? handle(record, call) : error(404, 'Not Found');
  };
}

/** Who is on call between two times: the newest override wins, and otherwise the schedule's one regular. */
function finalShifts({ id, regular }, { overrides }: Account, [since, until]: [number, number]) {
  const own = overrides.filter(({ schedule }) => schedule.id === id);
  const edges = own.flatMap(({ start, end }) => [start, end]).filter((at) => at > since && at < until);
  const starts = [...new Set([since, ...edges])].toSorted((one, other) => one - other);
  return starts.map((at, index) => ({
    start: local(at),
    end: local(starts[index + 1] ?? until),
    user: reference(own.findLast(({ start, end }) => start <= at && at < end)?.user ?? regular),
  }));
}

/** PagerDuty's REST API, version 2. */
export class FakePagerDuty extends FakeVendor<Account> {
  readonly state: Account = {
    users: [],
    schedules: [],
    services: [],
    overrides: [],
    windows: [],
    onCalls: [],
  };
  protected readonly tokenPath = '/oauth/token';
  protected readonly basePath = '';
  /** How far its clock is ahead. */
  skippedMs = 0;
  /** Answers a new override as one of PagerDuty's guides shows it, with an object in place of the list. */
  wrapsOverrides = false;
  #ids = 100_000;

  /** The connector's settings, with every address on loopback. */
  get settings() {
    return { ...APP, url: this.url, tokenUrl: this.url + this.tokenPath };
  }

  #now = () => Math.floor((Date.now() + this.skippedMs) / 1000) * 1000;

  add(kind: keyof Account, fields: object) {
    const id = `P${(this.#ids += 1)}`;
    const record: any = { id, type: kind.slice(0, -1), html_url: `${SITE}/${kind}/${id}`, ...fields };
    this.state[kind].push(record);
    return record;
  }

  protected maySignIn(form: URLSearchParams) {
    const given = ['grant_type', 'client_id', 'client_secret', 'scope'].map((name) => form.get(name));
    return given.join() === ['client_credentials', APP.clientId, APP.clientSecret, SCOPE].join();
  }

  /** Deletes what is still to come, and ends what is running. */
  #end(records: any[], record): 'deleted' | 'shortened' | 'over' {
    if (record.end <= this.#now()) return 'over';
    if (record.start > this.#now()) return (records.splice(records.indexOf(record), 1), 'deleted');
    return ((record.end = this.#now()), 'shortened');
  }

  protected readonly routes: Routes<Account> = {
    'GET /users': ({ state, query }) => paged('users', state.users, query),
    'GET /services': ({ state, query }) => paged('services', state.services, query),
    'GET /services/:id': withRecord('services', (service) => [200, { service }]),
    'GET /schedules': ({ state, query }) =>
      paged(
        'schedules',
        state.schedules.filter(({ type }) => type === 'schedule'),
        query,
      ),
    'GET /schedules/:id': withRecord('schedules', (record, { state, query }) => {
      const { regular, ...schedule } = record;
      if (schedule.type !== 'schedule') return [200, { schedule }];
      const shifts = query.has('since') ? finalShifts(record, state, rangeOf(query)) : [];
      const final_schedule = { name: 'Final Schedule', rendered_schedule_entries: shifts };
      return [200, { schedule: { ...schedule, users: [reference(regular)], final_schedule } }];
    }),
    'GET /oncalls': ({ state, query, headers }) => {
      if (headers.accept !== 'application/vnd.pagerduty+json;version=2')
        return error(400, 'Invalid Accept header');
      const rows = state.onCalls
        .filter(({ policy }) => isAmong(query, 'escalation_policy_ids[]', policy))
        .filter(({ schedule }) => isAmong(query, 'schedule_ids[]', schedule?.id))
        .map(({ policy, level, user, schedule }) => ({
          escalation_policy: { id: policy, summary: `Policy ${policy}` },
          escalation_level: level,
          schedule: schedule ? reference(schedule) : null,
          user: query.getAll('include[]').includes('users') ? user : reference(user),
          start: null,
          end: null,
        }));
      return paged('oncalls', rows, query);
    },
    'GET /schedules/:id/overrides': withRecord('schedules', ({ id }, { state, query }) => {
      const [since, until] = rangeOf(query);
      if (!(since < until)) return error(400, 'Invalid Input Provided');
      const cut = (one) => ({ ...one, start: Math.max(one.start, since), end: Math.min(one.end, until) });
      const overrides = state.overrides
        .filter(({ schedule, start, end }) => schedule.id === id && start < until && end > since)
        .map((one) => shownOverride(query.get('overflow') === 'true' ? one : cut(one)));
      return [200, { overrides, total: overrides.length }];
    }),
    'POST /schedules/:id/overrides': withRecord('schedules', (schedule, { state, body }) => {
      const results = body.overrides.map((asked) => {
        const user = state.users.find(({ id }) => id === asked.user.id);
        if (!user) return { status: 400, errors: ['User not found'], override: asked };
        const [start, end] = [Math.max(Date.parse(asked.start), this.#now()), Date.parse(asked.end)];
        if (end <= start)
          return { status: 400, errors: ['Override must end after its start'], override: asked };
        return {
          status: 201,
          override: shownOverride(this.add('overrides', { schedule, user, start, end })),
        };
      });
      return [201, this.wrapsOverrides ? { overrides: results.map(({ override }) => override) } : results];
    }),
    'DELETE /schedules/:id/overrides/:override': ({ state, keys }) => {
      const override = state.overrides.find(({ id }) => id === keys[1]);
      if (!override) return error(404, 'Not Found');
      const ending = this.#end(state.overrides, override);
      if (ending === 'over') return error(400, 'Past overrides cannot be deleted');
      return ending === 'deleted' ? [204] : [200, { override: shownOverride(override) }];
    },
    'GET /maintenance_windows': ({ state, query }) => {
      const windows = state.windows
        .filter(({ services }) => services.some(({ id }) => isAmong(query, 'service_ids[]', id)))
        .filter(({ end }) => query.get('filter') !== 'open' || end > this.#now());
      return paged('maintenance_windows', windows.map(shownWindow), query);
    },
    'GET /maintenance_windows/:id': withRecord('windows', (window) => [
      200,
      { maintenance_window: shownWindow(window) },
    ]),
    'POST /maintenance_windows': ({ state, headers, body: { maintenance_window: asked } }) => {
      if (!state.users.some(({ email }) => email === headers.from))
        return error(400, 'Requester User Not Found');
      const window = this.add('windows', {
        services: state.services.filter(({ id }) => asked.services.some((one) => one.id === id)),
        description: asked.description,
        start: Math.max(Date.parse(asked.start_time), this.#now()),
        end: Date.parse(asked.end_time),
      });
      return [201, { maintenance_window: shownWindow(window) }];
    },
    'DELETE /maintenance_windows/:id': withRecord('windows', (window, { state }) =>
      this.#end(state.windows, window) === 'over'
        ? error(405, 'The maintenance window has already ended')
        : [204],
    ),
  };
}
