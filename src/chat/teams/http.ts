import { type ErrorRequestHandler, json, type RequestHandler, Router } from 'express';
import type { Reception } from './reception.ts';

/** A message is at most about 100 KB, and comes twice: as text and as HTML. */
const BODY_LIMIT_KB = 1024;

export function messagesRoute(reception: Reception): RequestHandler {
  const take: RequestHandler = async (request, response) => {
    const { status, body } = await reception.take(request.body, request.headers.authorization ?? '');
    response.status(status);
    if (typeof body === 'object') response.json(body);
    else response.type('text').send(body);
  };
  // The parser's error quotes the body, so it must not reach the log.
  const unreadable: ErrorRequestHandler = (
    { status = 400 }: { status?: number },
    _request,
    response,
    _next,
  ) => {
    response
      .status(status)
      .type('text')
      .send(`Send an activity as JSON in UTF-8, of at most ${BODY_LIMIT_KB} kB.`);
  };
  return Router().post('/api/messages', json({ limit: `${BODY_LIMIT_KB}kb` }), unreadable, take);
}
