import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

type Answer = [status: number, body?: object, headers?: Record<string, string>];
type Columns = Record<string, unknown>;

const COLUMNS = ['accountid', 'name', 'accountnumber', 'creditonhold', 'telephone1', 'description'];
const ACCOUNTS = /^\/api\/data\/v9\.2\/accounts(?:\(([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\))?$/i;
const LITERAL = "'((?:[^']|'')*)'";

const failure = (status: number, message: string): Answer => [status, { error: { code: '0x0', message } }];

/**
 * The accounts table of the Dataverse Web API, as Microsoft documents it: weak tags that If-Match accepts, a PATCH
 * that upserts unless a condition forbids it, no idempotency keys, and tokens by client credentials.
 */
export async function startDataverse() {
  const client = { id: randomUUID(), secret: 'made-up~client.secret_3' };
  const tokens = new Set<string>();
  const rows = new Map<string, { version: number; columns: Columns }>();
  /** As its audit log would list them. */
  const changes: { id: string; kind: 'create' | 'update'; columns: Columns }[] = [];
  let version = 1000;
  let throttled = 0;

  function put(id: string, columns: Columns) {
    const blank = { ...Object.fromEntries(COLUMNS.map((name) => [name, null])), creditonhold: false };
    rows.set(id, {
      version: ++version,
      columns: { ...(rows.get(id)?.columns ?? blank), ...columns, accountid: id },
    });
    return id;
  }

  function issue(form: URLSearchParams): Answer {
    if (form.get('grant_type') !== 'client_credentials') return [400, { error: 'unsupported_grant_type' }];
    if (form.get('client_id') !== client.id || form.get('client_secret') !== client.secret)
      return [401, { error: 'invalid_client', error_description: 'Invalid client secret provided.' }];
    if (!form.get('scope')?.endsWith('/.default')) return [400, { error: 'invalid_scope' }];
    const token = `made-up-token-${randomUUID()}`;
    tokens.add(token);
    return [200, { token_type: 'Bearer', expires_in: 3599, access_token: token }];
  }

  function get(id: string | undefined, query: URLSearchParams): Answer {
    const selected = ['accountid', ...(query.get('$select')?.split(',') ?? COLUMNS)];
    const unknown = selected.find((name) => !COLUMNS.includes(name));
    if (unknown) return failure(400, `Could not find a property named '${unknown}'.`);
    const view = ({ version, columns }: { version: number; columns: Columns }) => ({
      '@odata.etag': `W/"${version}"`,
      ...Object.fromEntries(selected.map((name) => [name, columns[name]])),
    });
    if (id)
      return rows.has(id)
        ? [200, view(rows.get(id)!)]
        : failure(404, `account With Id = ${id} Does Not Exist`);

    const filter = query.get('$filter') ?? '';
    const equals = new RegExp(`^(\\w+) eq ${LITERAL}$`).exec(filter);
    const [, column, literal] =
      equals ?? new RegExp(`^contains\\((\\w+), ?${LITERAL}\\)$`).exec(filter) ?? [];
    if (!column || !COLUMNS.includes(column)) return failure(400, `Syntax error in '${filter}'.`);
    const sought = literal!.replaceAll("''", "'").toLowerCase();
    const matching = [...rows.values()].filter(({ columns }) => {
      const value = ((columns[column] ?? '') as string).toLowerCase();
      return equals ? value === sought : value.includes(sought);
    });
    return [200, { value: matching.slice(0, Number(query.get('$top') ?? Infinity)).map(view) }];
  }

  function patch(id: string, columns: Columns, { headers }: IncomingMessage): Answer {
    const [row, ifMatch] = [rows.get(id), headers['if-match']];
    if (throttled-- > 0)
      return [429, failure(429, 'Number of requests exceeded the limit.')[1], { 'retry-after': '1' }];
    const unknown = Object.keys(columns).find((name) => !COLUMNS.includes(name));
    if (unknown) return failure(400, `Invalid property '${unknown}' was found in entity 'account'.`);
    if (ifMatch && !row) return failure(404, `account With Id = ${id} Does Not Exist`);
    if (row && headers['if-none-match'] === '*')
      return failure(412, 'A record with matching key values already exists.');
    if (row && ifMatch && ifMatch !== '*' && ifMatch !== `W/"${row.version}"`)
      return failure(
        412,
        "The version of the existing record doesn't match the RowVersion property provided.",
      );
    changes.push({ id: put(id, columns), kind: row ? 'update' : 'create', columns });
    return [204];
  }

  function answer(request: IncomingMessage, body: string): Answer {
    const { pathname, searchParams } = new URL(request.url!, 'http://127.0.0.1');
    if (request.method === 'POST' && pathname.endsWith('/oauth2/v2.0/token'))
      return issue(new URLSearchParams(body));
    if (!tokens.has(request.headers.authorization?.replace('Bearer ', '') ?? '')) return [401];
    const match = ACCOUNTS.exec(pathname);
    if (!match) return failure(404, 'Resource not found for the segment.');
    const id = match[1]?.toLowerCase();
    if (request.method === 'GET') return get(id, searchParams);
    return request.method === 'PATCH' && id
      ? patch(id, JSON.parse(body), request)
      : failure(405, 'Not supported.');
  }

  const server = createServer((request, response) => {
    void text(request).then((sent) => {
      const [status, body, headers] = answer(request, sent);
      response.writeHead(status, { 'odata-version': '4.0', ...headers }).end(body && JSON.stringify(body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    tokenUrl: `${url}/tenant/oauth2/v2.0/token`,
    client,
    tokens,
    changes,
    accounts: () => [...rows.values()].map(({ columns }) => columns),
    /** Somebody else's change, which `changes` does not list. Returns the id. */
    put: (columns: Columns, id: string = randomUUID()) => put(id, columns),
    throttleNextWrite: () => void (throttled = 1),
    stop() {
      server.close().closeAllConnections();
    },
  };
}
