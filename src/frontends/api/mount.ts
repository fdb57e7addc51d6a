import type { RequestHandler } from 'express';
import type { ApiParts } from './routes.ts';

const PATHS = /^\/(?:api\/v1\/|mcp\/?(?:$|\?)|\.well-known\/oauth-protected-resource)/;

/** The HTTP API and MCP. They do not exist unless the config lets somebody call, and are loaded only once somebody does. */
export function apiRoute(parts: ApiParts): RequestHandler {
  let routes: Promise<RequestHandler> | undefined;
  return async (request, response, next) => {
    const { callers, personalAgents } = parts.gateway().config;
    if ((callers.size === 0 && !personalAgents) || !PATHS.test(request.url)) return next();
    routes ??= import('./routes.ts').then(({ apiRoutes }) => apiRoutes(parts));
    await (
      await routes
    )(request, response, next);
  };
}
