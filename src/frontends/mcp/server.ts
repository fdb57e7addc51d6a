import { createRequire } from 'node:module';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { declaresTasksExtension, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import type { Request, Response } from 'express';
import type { JsonObject } from '../../core/value/json.ts';
import { readBody } from '../api/body.ts';
import type { CallerSession } from '../api/caller-session.ts';
import { Problem, UNAVAILABLE } from '../api/problem.ts';
import { errorResult } from './results.ts';
import { taskStoreFor } from './tasks.ts';
import { callTool, listTools } from './tools.ts';

const { version } = createRequire(import.meta.url)('countersign/package.json') as { version: string };

const INSTRUCTIONS =
  'Countersign makes changes in company systems after a person has approved them. A tool that changes something only asks for the change, and gives you an operation. Follow that with countersign_status until it has ended, and report a change as made only once it is COMPLETED. If its outcome is unknown, do not ask again.';

function serverFor(session: CallerSession): McpServer {
  const tasks = new TasksExtension(taskStoreFor(session));
  const mcp = new McpServer(
    { name: 'countersign', version },
    { instructions: INSTRUCTIONS, extensions: [tasks] },
  );
  // The two handlers are set directly, since registering each of some hundred tools would be repeated on every request.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: listTools(session) }));
  mcp.server.setRequestHandler('tools/call', async ({ params: { name, arguments: given = {} } }, context) => {
    const result = await callTool(session, name, given as JsonObject, async (id) => {
      const task = declaresTasksExtension(context) ? await tasks.store.get(id) : undefined;
      return task?.status === 'working' ? tasks.create(context, { context: { task } }) : undefined;
    }).catch((err: unknown) => {
      session.gateway.log.error({ err }, 'a caller’s request failed');
      return errorResult(UNAVAILABLE.detail);
    });
    if (!result)
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${name} that you may use.`);
    return result;
  });
  return mcp;
}

/** Serves one request in either version of the protocol. Nothing is kept between requests, so any process can take the next. */
export async function serveMcp(
  session: CallerSession,
  request: Request,
  response: Response,
): Promise<Problem | undefined> {
  const body = request.method === 'POST' ? await readBody(request, response) : undefined;
  if (body instanceof Problem) return body;
  const onerror = (err: Error): void => session.gateway.log.debug({ err }, 'an MCP request was refused');
  const handler = createMcpHandler(() => serverFor(session), { onerror });
  await toNodeHandler(handler, { onerror })(request, response, body?.json);
  return undefined;
}
