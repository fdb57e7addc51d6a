// The routes of the HTTP API. The server and the OpenAPI description are both made from this table.
import { z } from 'zod';
import type { CallerSession, Wait } from './caller-session.ts';
import { callerTask, isOver } from './operation-view.ts';
import * as schemas from './schemas.ts';

export const API_PATH = '/api/v1';
export const KEY_HEADER = 'Idempotency-Key';

export interface Endpoint<Parameters extends z.ZodObject = z.ZodObject, Body extends z.ZodType = z.ZodType> {
  readonly name: string;
  readonly summary: string;
  readonly method: 'get' | 'post';
  /** With `{id}` for an operation's id. */
  readonly path: string;
  /** `id` is in the path, the key is a header, and any other is in the query. */
  readonly parameters: Parameters;
  readonly body?: Body;
  readonly status: 200 | 202;
  readonly answer: z.ZodType;
  /** Returns the answer, or a `Problem`. */
  handle(
    session: CallerSession,
    parameters: z.infer<Parameters>,
    body: z.infer<Body>,
  ): Promise<object> | object;
}

function endpoint<Parameters extends z.ZodObject, Body extends z.ZodType>(
  row: Endpoint<Parameters, Body>,
): Endpoint {
  return row;
}

const id = z.string().describe('The operation’s id.');
const wait = schemas.waitSeconds.optional();

/** Something that was wanted of the caller before the wait began does not end it, or a polling loop would spin. */
function untilOverOrAsked(seconds: number = 0): Wait {
  return {
    seconds,
    until(start) {
      const wasAsked = callerTask(start) !== undefined;
      return (operation) => isOver(operation) || (!wasAsked && callerTask(operation) !== undefined);
    },
  };
}

export const ENDPOINTS: readonly Endpoint[] = [
  endpoint({
    name: 'listTools',
    summary: 'List the tools and plans that you may ask for.',
    method: 'get',
    path: '/tools',
    parameters: z.object({}),
    status: 200,
    answer: schemas.toolsView,
    handle: (session) => ({ tools: session.tools() }),
  }),
  endpoint({
    name: 'read',
    summary: 'Run a tool that only reads.',
    method: 'post',
    path: '/reads',
    parameters: z.object({}),
    body: schemas.readRequest,
    status: 200,
    answer: schemas.readView,
    handle: (session, _parameters, body) => session.read(body),
  }),
  endpoint({
    name: 'askForOperation',
    summary: 'Ask for a change. It is made only after a person has approved it.',
    method: 'post',
    path: '/operations',
    parameters: z.object({ [KEY_HEADER]: schemas.requestKey.optional(), wait }),
    body: schemas.operationRequest,
    status: 202,
    answer: schemas.operationView,
    handle: (session, given, body) =>
      session.ask({ ...body, key: given[KEY_HEADER] }, untilOverOrAsked(given.wait)),
  }),
  endpoint({
    name: 'getOperation',
    summary:
      'Get an operation, at once or when it has ended. A new question from an approver also ends the wait.',
    method: 'get',
    path: '/operations/{id}',
    parameters: z.object({ id, wait }),
    status: 200,
    answer: schemas.operationView,
    handle: (session, given) => session.status(given.id, untilOverOrAsked(given.wait)),
  }),
  endpoint({
    name: 'answerOperation',
    summary: 'Answer an approver’s question, or give a plan the details that it waits for.',
    method: 'post',
    path: '/operations/{id}/answer',
    parameters: z.object({ id }),
    body: schemas.answerRequest,
    status: 200,
    answer: schemas.operationView,
    handle: (session, given, body) => session.answer(given.id, body),
  }),
  endpoint({
    name: 'cancelOperation',
    summary: 'Withdraw an operation that has not been sent.',
    method: 'post',
    path: '/operations/{id}/cancel',
    parameters: z.object({ id }),
    status: 200,
    answer: schemas.operationView,
    handle: (session, given) => session.cancel(given.id),
  }),
];
