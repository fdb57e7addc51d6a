import { STATUS_CODES } from 'node:http';
import { type ErrorRequestHandler, type Request, type RequestHandler, type Response, Router } from 'express';
import PQueue from 'p-queue';
import { z } from 'zod';
import { canonicalJson } from '../../core/value/json.ts';
import type { Gateway } from '../../gateway/index.ts';
import { OperationWatch } from '../../service/operation-watch.ts';
import { Batcher } from '../../store/batcher.ts';
import { admit } from './authentication.ts';
import { readBody } from './body.ts';
import { CallerSession } from './caller-session.ts';
import { API_PATH, type Endpoint, ENDPOINTS, KEY_HEADER } from './endpoints.ts';
import { openApiDescription } from './openapi.ts';
import { LAGGING, Problem, UNAVAILABLE } from './problem.ts';

/** Enough for them to share their commits. */
const STORE_CALLS_AT_ONCE = 32;
const MCP_PATH = '/mcp';
const METADATA_PATH = '/.well-known/oauth-protected-resource';

export interface ApiParts {
  readonly gateway: () => Gateway;
  /** Whether this process's config, and so its view of anyone's rights, is out of date. */
  readonly lags: () => boolean;
  /** Keeps the config's targets open until the task ends. */
  readonly using: (task: () => Promise<void>) => Promise<void>;
}

/** Answers by itself, or returns the problem to answer with. */
type CallerHandler = (
  session: CallerSession,
  request: Request,
  response: Response,
) => Promise<Problem | undefined>;

function invalidRequest(error: z.ZodError): Problem {
  const issues = error.issues.map(({ path, message }) => `${path.join('.') || 'The body'}: ${message}.`);
  return new Problem(400, 'invalid_request', issues.join(' '));
}

function handlerOf(endpoint: Endpoint): CallerHandler {
  return async (session, request, response) => {
    const given = { ...request.query, ...request.params, [KEY_HEADER]: request.get(KEY_HEADER) };
    const parameters = endpoint.parameters.safeParse(given);
    if (parameters.error) return invalidRequest(parameters.error);
    const read = endpoint.body && (await readBody(request, response));
    if (read instanceof Problem) return read;
    const body = endpoint.body?.safeParse(read?.json);
    if (body?.error) return invalidRequest(body.error);
    const answer = await endpoint.handle(session, parameters.data, body?.data);
    if (answer instanceof Problem) return answer;
    response.status(endpoint.status).type('json').end(canonicalJson(answer));
    return undefined;
  };
}

/** RFC 9728, from which an MCP client learns where its user signs in. */
function resourceMetadata({ config }: Gateway): object | undefined {
  const oauth = config.personalAgents?.oauth;
  return (
    oauth && {
      resource: `${config.console?.origin}${MCP_PATH}`,
      resource_name: 'Countersign',
      authorization_servers: [oauth.issuer],
      scopes_supported: oauth.scopes.length > 0 ? oauth.scopes : undefined,
      bearer_methods_supported: ['header'],
    }
  );
}

function challenge({ config }: Gateway, { code }: Problem): string {
  const parts = [
    'realm="Countersign"',
    code === 'invalid_token' && 'error="invalid_token"',
    config.personalAgents?.oauth &&
      `resource_metadata="${config.console?.origin}${METADATA_PATH}${MCP_PATH}"`,
  ];
  return `Bearer ${parts.filter(Boolean).join(', ')}`;
}

/** Only a browser sends an origin. None but the console's own pages, or those of this same machine, may call. */
function isForeignOrigin({ config }: Gateway, { headers: { origin, host } }: Request): boolean {
  const isLocal =
    /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/.test(host ?? '') && origin === `http://${host}`;
  return origin !== undefined && origin !== config.console?.origin && !isLocal;
}

export function apiRoutes({ gateway: latest, lags, using }: ApiParts): Router {
  const { db, log, stopping } = latest();
  const shared = {
    watch: new OperationWatch(db, log, stopping),
    storeCalls: new PQueue({ concurrency: STORE_CALLS_AT_ONCE }),
  };
  // Requests that arrive together share one question, which is asked only after they have all arrived.
  const refreshes = new Batcher<Request, Gateway>(
    (requests) =>
      latest()
        .refresh()
        .then((gateway) => requests.map(() => gateway)),
    () => false,
  );
  const routes = Router();

  function refuse(response: Response, problem: Problem): void {
    const { status, code, detail, retryAfterSeconds } = problem;
    if (status === 401) response.set('www-authenticate', challenge(latest(), problem));
    if (retryAfterSeconds) response.set('retry-after', String(retryAfterSeconds));
    response
      .status(status)
      .type('application/problem+json')
      .json({ title: STATUS_CODES[status], status, code, detail });
  }

  /** Every request asks Postgres for the holds and the generation, so a suspension counts from the moment it is made. */
  const forCaller =
    (handle: CallerHandler): RequestHandler =>
    async (request, response) => {
      const hungUp = new AbortController();
      response.on('close', () => response.writableEnded || hungUp.abort());
      const gateway = await refreshes.add(request);
      if (lags()) return refuse(response, LAGGING);
      if (isForeignOrigin(gateway, request))
        return refuse(
          response,
          new Problem(403, 'foreign_origin', 'A web page of another site may not call Countersign.'),
        );
      return using(async () => {
        const requester = await admit(gateway, request.headers.authorization);
        const problem =
          requester instanceof Problem
            ? requester
            : await handle(new CallerSession(gateway, requester, shared, hungUp.signal), request, response);
        if (problem) refuse(response, problem);
      });
    };

  routes.use((_request, response, next) => {
    response.set({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
    next();
  });
  for (const endpoint of ENDPOINTS)
    routes[endpoint.method](API_PATH + endpoint.path.replace('{id}', ':id'), forCaller(handlerOf(endpoint)));
  routes.get(`${API_PATH}/openapi.json`, (_request, response) => void response.json(openApiDescription()));
  routes.all(
    MCP_PATH,
    forCaller(async (...exchange) => (await import('../mcp/server.ts')).serveMcp(...exchange)),
  );
  routes.get([METADATA_PATH, METADATA_PATH + MCP_PATH], (_request, response, next) => {
    const metadata = resourceMetadata(latest());
    return metadata ? void response.json(metadata) : next();
  });
  routes.use(API_PATH, (_request, response) =>
    refuse(
      response,
      new Problem(404, 'no_such_route', `There is no such route. ${API_PATH}/openapi.json lists them.`),
    ),
  );
  routes.use(((err, _request, response, next) => {
    if (response.headersSent) return next(err);
    if (err instanceof URIError)
      return refuse(response, new Problem(400, 'invalid_request', 'The address is damaged.'));
    log.error({ err }, 'a caller’s request failed');
    return refuse(response, UNAVAILABLE);
  }) satisfies ErrorRequestHandler);
  return routes;
}
