// The tools that an MCP client is offered: the config's, and three for following an operation.
import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { isJsonObject, type JsonObject } from '../../core/value/json.ts';
import type { CallerSession, Wait } from '../api/caller-session.ts';
import { jsonSchemaOf } from '../api/openapi.ts';
import { isOver, needsAttention } from '../api/operation-view.ts';
import { Problem } from '../api/problem.ts';
import * as schemas from '../api/schemas.ts';
import { errorResult, operationResult, plainJson, readResult } from './results.ts';

/** Long enough for the checks to refuse it or to post its card. */
const UNTIL_CHECKED: Wait = {
  seconds: 3,
  until:
    () =>
    ({ state }) =>
      state !== 'VALIDATING',
};
/** Leaves room within the 60 s that clients allow a call. */
const DEFAULT_STATUS_WAIT_SECONDS = 45;

const id = z.string().describe('The operation’s id, which begins with op_.');
/** Taken beside a write's own inputs. A tool that has an input of the same name keeps that. */
const requestArguments = z.object({
  requestKey: schemas.requestKey.optional(),
  requestReason: schemas.requestReason.optional(),
});

interface OwnTool<Arguments extends z.ZodObject = z.ZodObject> extends Omit<Tool, 'inputSchema'> {
  readonly arguments: Arguments;
  call(session: CallerSession, given: z.infer<Arguments>): Promise<CallToolResult>;
}

function ownTool<Arguments extends z.ZodObject>(tool: OwnTool<Arguments>): OwnTool {
  return tool;
}

const OWN_TOOLS: readonly OwnTool[] = [
  ownTool({
    name: 'countersign_status',
    description:
      'Waits for an operation that you asked for, and says where it stands. Approvers may take minutes or hours, so call it again while the operation is not done.',
    annotations: { readOnlyHint: true, openWorldHint: false },
    arguments: z.strictObject({ id, wait: schemas.waitSeconds.default(DEFAULT_STATUS_WAIT_SECONDS) }),
    call: async (session, given) =>
      operationResult(
        await session.status(given.id, {
          seconds: given.wait,
          until: () => (each) => isOver(each) || needsAttention(each),
        }),
      ),
  }),
  ownTool({
    name: 'countersign_answer',
    description:
      'Answers an approver’s question about your operation, or gives a plan the details that it waits for.',
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
    arguments: schemas.answerRequest.extend({ id }),
    call: async (session, given) => operationResult(await session.answer(given.id, given)),
  }),
  ownTool({
    name: 'countersign_cancel',
    description: 'Withdraws an operation of yours that has not been sent yet.',
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    arguments: z.strictObject({ id }),
    async call(session, given) {
      const view = await session.cancel(given.id);
      return { ...operationResult(view), isError: view instanceof Problem };
    },
  }),
];

function propertiesOf({ properties }: JsonObject): JsonObject {
  return isJsonObject(properties) ? properties : {};
}

/** A write is described by what it does once it is approved. Its key is optional, so it is not called idempotent. */
function offered({ name, kind, description, inputSchema }: schemas.ToolView): object {
  if (kind === 'read')
    return { name, description, inputSchema, annotations: { readOnlyHint: true, openWorldHint: true } };
  const own = propertiesOf(inputSchema);
  return {
    name,
    description: `${description} A person must approve it first. You get an operation’s id at once, and the change is not made until that has completed.`,
    inputSchema: {
      ...inputSchema,
      properties: { ...own, ...jsonSchemaOf(requestArguments).properties, ...own },
    },
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  };
}

export function listTools(session: CallerSession): Tool[] {
  const ofConfig = session.tools().filter(({ name }) => !OWN_TOOLS.some((own) => own.name === name));
  const own = OWN_TOOLS.map(({ name, description, annotations, arguments: schema }) => ({
    name,
    description,
    annotations,
    inputSchema: jsonSchemaOf(schema),
  }));
  return plainJson([...ofConfig.map(offered), ...own]) as Tool[];
}

/** Nothing, if there is no such tool for this caller. `asTask` may answer for an operation that is under way. */
export async function callTool(
  session: CallerSession,
  name: string,
  given: JsonObject,
  asTask: (id: string) => Promise<CallToolResult | undefined>,
): Promise<CallToolResult | undefined> {
  const own = OWN_TOOLS.find((tool) => tool.name === name);
  if (own) {
    const { data, error } = own.arguments.safeParse(given);
    return error ? errorResult(z.prettifyError(error)) : own.call(session, data);
  }
  const { tools, plans } = session.gateway.config;
  const tool = tools.get(name) ?? plans.get(name);
  const isOurs = ([argument]: [string, unknown]): boolean =>
    Object.hasOwn(requestArguments.shape, argument) && !tool?.inputs.some((input) => input.name === argument);
  const input = Object.fromEntries(Object.entries(given).filter((entry) => !isOurs(entry)));
  // Models send null or nothing between quotes for an optional argument that they mean to leave out.
  const ours = Object.entries(given).filter((entry) => isOurs(entry) && entry[1] !== null && entry[1] !== '');
  const { data, error } = requestArguments.safeParse(Object.fromEntries(ours));
  if (error) return errorResult(z.prettifyError(error));

  const answer =
    tool?.kind === 'read'
      ? await session.read({ tool: name, input })
      : await session.ask(
          { tool: name, input, key: data.requestKey, reason: data.requestReason },
          UNTIL_CHECKED,
        );
  if (answer instanceof Problem)
    return answer.code === 'tool_not_offered' ? undefined : errorResult(answer.detail);
  return 'data' in answer ? readResult(answer) : ((await asTask(answer.id)) ?? operationResult(answer));
}
