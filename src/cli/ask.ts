import { inEnglish } from '../core/language/translate.ts';
import { isFinal } from '../core/operation/states.ts';
import { digestOf } from '../core/value/digest.ts';
import { SECOND } from '../core/value/duration.ts';
import { newToken } from '../core/value/id.ts';
import { canonicalJson, isJsonObject, type JsonObject } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { UserError } from '../core/value/user-error.ts';
import {
  type OperationView,
  operationView,
  readView,
  toolsView,
  type ToolView,
} from '../frontends/api/schemas.ts';
import type { InputField } from '../tools/tool.ts';
import { ApiClient, type ApiOptions, ApiRefusal, lineForLog } from './api-client.ts';
import { typedPairs } from './pairs.ts';

/** 1 means that this command asked for nothing. It says nothing of what an earlier one asked for under the same key. */
const EXIT_CODES = { completed: 0, refused: 2, failed: 3, unknown: 4, pending: 5 };
/** How late a line of progress can be. */
const PROGRESS_EVERY_SECONDS = 5;
/** Countersign usually settles a lost reply in far less. After this, the command ends with "unknown". */
const UNKNOWN_PATIENCE_MS = 60 * SECOND;

interface FollowOptions extends ApiOptions {
  readonly wait?: boolean;
  readonly timeout?: number;
  readonly json?: boolean;
}

interface AskOptions extends FollowOptions {
  readonly key?: string;
  readonly reason?: string;
}

function fieldsOf({ inputSchema: { properties, required } }: ToolView): InputField[] {
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, declared]) => {
    const schema = declared as JsonObject;
    const optional = !(Array.isArray(required) && required.includes(name));
    return { name, schema, optional, sensitive: false, type: schema.type as InputField['type'] };
  });
}

/** In CI the key names the run, without its attempt, so a rerun finds the first operation and asks for nothing twice. */
function keyOfRun(request: object): string | undefined {
  const { GITHUB_REPOSITORY_ID, GITHUB_RUN_ID, GITHUB_JOB, CI_PROJECT_ID, CI_PIPELINE_ID, CI_JOB_NAME } =
    process.env;
  const run = GITHUB_RUN_ID
    ? ['github', GITHUB_REPOSITORY_ID, GITHUB_RUN_ID, GITHUB_JOB]
    : CI_PIPELINE_ID && ['gitlab', CI_PROJECT_ID, CI_PIPELINE_ID, CI_JOB_NAME];
  return run ? digestOf([run, request]) : undefined;
}

function progressLine({ id, status, question, editedBy, input }: OperationView): string {
  const asks = question
    ? ` ${question.by} asks: ${question.text} To reply, run: countersign answer ${id} "TEXT"`
    : '';
  const edited = editedBy ? ` Its values are now ${canonicalJson(input)}.` : '';
  return lineForLog(`${id}: ${status}${edited}${asks}`);
}

function hasEnded({ outcome, state, needsAttention }: OperationView, unknownForMs: number): boolean {
  if (outcome !== 'unknown') return outcome !== 'pending';
  return isFinal(state) || (needsAttention && state !== 'EXECUTING') || unknownForMs > UNKNOWN_PATIENCE_MS;
}

function lostTrackOf(id: string): string {
  return `What became of ${id} is not known here. Do not ask again with another key.`;
}

/** For an error that leaves open whether the change was made. */
function endAsUnknown(error: unknown, advice: string): void {
  if (!(error instanceof UserError)) throw error;
  console.error(`${error.message}\n${advice}`);
  process.exitCode = EXIT_CODES.unknown;
}

async function follow(
  client: ApiClient,
  first: OperationView,
  { wait, timeout, json }: FollowOptions,
): Promise<void> {
  const deadline = Date.now() + (timeout ?? Infinity);
  let [view, printed, knownAt] = [first, '', Date.now()];
  for (;;) {
    const line = progressLine(view);
    if (line !== printed) console.error(line);
    printed = line;
    if (view.outcome !== 'unknown') knownAt = Date.now();
    if (!wait || hasEnded(view, Date.now() - knownAt) || Date.now() >= deadline) break;
    const seconds = Math.min(PROGRESS_EVERY_SECONDS, (deadline - Date.now()) / SECOND);
    try {
      view = await client.call(operationView, `/operations/${view.id}?wait=${Math.max(0, seconds)}`);
    } catch (error) {
      return endAsUnknown(error, lostTrackOf(view.id));
    }
  }
  if (view.outcome !== 'completed' || first.joined) console.error(view.next);
  console.log(json ? canonicalJson(view) : view.id);
  process.exitCode = view.outcome === 'pending' && !wait ? 0 : EXIT_CODES[view.outcome];
}

export async function ask(name: string, pairs: readonly string[], options: AskOptions): Promise<void> {
  const client = new ApiClient(options);
  const { tools } = await client.call(toolsView, '/tools');
  const tool = tools.find((each) => each.name === name);
  if (!tool) {
    const names = tools.map((each) => each.name);
    const fix = suggestion(name, names, `You have: ${names.join(', ') || 'none'}.`);
    throw new UserError(`There is no tool \`${name}\` that you may use. ${fix}`);
  }
  const typed = typedPairs({ name, inputs: fieldsOf(tool) }, pairs);
  if ('problems' in typed) throw new UserError(typed.problems.map(inEnglish).join('\n'));
  const request = { tool: name, input: typed.input };
  if (tool.kind === 'read')
    return console.log(canonicalJson((await client.call(readView, '/reads', request)).data as object));

  // Even a key of its own making lets the command retry safely.
  const key = options.key ?? keyOfRun(request) ?? newToken();
  const view = await client
    .call(operationView, '/operations', { ...request, reason: options.reason }, key)
    .catch((error: unknown) => {
      if (error instanceof ApiRefusal) throw error;
      endAsUnknown(
        error,
        `The request may have been stored. To find out, run the same command with --key ${key}`,
      );
    });
  if (!view) return;
  if (view.joined) console.error('This was asked for before, so nothing new was asked for.');
  await follow(client, view, options);
}

export async function wait(id: string, options: FollowOptions): Promise<void> {
  const client = new ApiClient(options);
  const view = await client
    .call(operationView, `/operations/${encodeURIComponent(id)}`)
    .catch((error: unknown) => endAsUnknown(error, lostTrackOf(id)));
  if (view) await follow(client, view, { ...options, wait: true });
}

export async function answerOrCancel(
  id: string,
  answer: string | undefined,
  options: ApiOptions,
): Promise<void> {
  const path = `/operations/${encodeURIComponent(id)}/${answer === undefined ? 'cancel' : 'answer'}`;
  console.error(progressLine(await new ApiClient(options).call(operationView, path, { answer })));
}
