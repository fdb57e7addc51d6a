// How `countersign ask` reaches a running Countersign. It needs no config and no database.
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fetch } from 'undici';
import { z } from 'zod';
import { isSafeAddress } from '../config/fields.ts';
import { backOff, MINUTE, SECOND } from '../core/value/duration.ts';
import { canonicalJson, parseJson } from '../core/value/json.ts';
import { outbound } from '../core/value/outbound.ts';
import { UserError } from '../core/value/user-error.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import { problemView } from '../frontends/api/schemas.ts';

const CALL_LIMIT_MS = 30 * SECOND;
/** Outlasts a restart or a failover. */
const RETRY_FOR_MS = 5 * MINUTE;
/** Until the server has answered once, a failure is more likely a wrong address. */
const FIRST_RETRY_FOR_MS = 5 * SECOND;
const LONGEST_PAUSE_MS = 5 * SECOND;
/** GitHub's tokens last five minutes. */
const GITHUB_TOKEN_KEPT_MS = MINUTE;

export interface ApiOptions {
  readonly url?: string;
  readonly audience?: string;
}

/** Countersign answered, and changed nothing. */
export class ApiRefusal extends UserError {}

/** A CI runner obeys some lines of a log, such as those that begin with `::` or hold `##[`. Nobody's text may form one. */
export function lineForLog(text: string): string {
  return visibleLine(text).replaceAll('##[', '## [');
}

async function send(
  url: string | URL,
  init: Parameters<typeof fetch>[1],
): Promise<{ status: number; text: string }> {
  const limits = {
    dispatcher: outbound,
    redirect: 'manual',
    signal: AbortSignal.timeout(CALL_LIMIT_MS),
  } as const;
  const response = await fetch(url, { ...init, ...limits });
  return { status: response.status, text: await response.text() };
}

function parsed<Answer>(schema: z.ZodType<Answer>, text: string): Answer | undefined {
  try {
    return schema.parse(parseJson(text));
  } catch {
    return undefined;
  }
}

export class ApiClient {
  private readonly origin: string;
  private hasAnswered = false;
  private fromGitHub: { token: string; at: number } | undefined;

  constructor(private readonly options: ApiOptions) {
    const url = options.url ?? process.env.COUNTERSIGN_URL;
    if (!url) throw new UserError('Say where Countersign is: set COUNTERSIGN_URL, or give --url.');
    if (!isSafeAddress(url))
      throw new UserError(
        `Your token would cross the network unencrypted to ${url}. Give an address that begins with https://.`,
      );
    this.origin = url.replace(/\/+$/, '');
  }

  /** With a body it is a POST. Each call is repeated until Countersign answers, so one that asks for a change needs its key. */
  async call<Answer>(schema: z.ZodType<Answer>, path: string, body?: object, key?: string): Promise<Answer> {
    const giveUpAt = Date.now() + (this.hasAnswered ? RETRY_FOR_MS : FIRST_RETRY_FOR_MS);
    for (let tries = 0; ; tries++) {
      const { status, text } = await this.tryOnce(path, body, key).catch((error: Error) => {
        if (error instanceof UserError) throw error;
        return { status: 0, text: (error.cause as Error | undefined)?.message || error.message };
      });
      const answer = status < 300 && status > 0 ? parsed(schema, text) : undefined;
      this.hasAnswered ||= answer !== undefined;
      if (answer) return answer;
      const problem = parsed(problemView, text);
      const detail = problem && lineForLog(problem.detail);
      if (status > 0 && status < 500) {
        const why =
          detail ??
          `${this.origin} answered ${status}, and is not Countersign’s API. Check the address, and that the config has \`callers\` or \`personalAgents\`.`;
        // Only a refusal of the first try proves that nothing was stored.
        throw status >= 300 && tries === 0 ? new ApiRefusal(why) : new UserError(why);
      }
      if (Date.now() >= giveUpAt || problem?.status === 502)
        throw new UserError(detail ?? `Cannot reach Countersign at ${this.origin}: ${status || text}.`);
      await sleep(backOff(tries, LONGEST_PAUSE_MS));
    }
  }

  private async tryOnce(
    path: string,
    body: object | undefined,
    key: string | undefined,
  ): ReturnType<typeof send> {
    const headers = {
      authorization: `Bearer ${await this.token()}`,
      'content-type': 'application/json',
      // A header carries only ASCII.
      ...(key !== undefined && { 'idempotency-key': key.replaceAll(/[^ -~]+/g, encodeURIComponent) }),
    };
    return send(`${this.origin}/api/v1${path}`, {
      headers,
      ...(body && { method: 'POST', body: canonicalJson(body) }),
    });
  }

  /** Asked for each call, since a pod's token is replaced and a job's expires while an approver thinks. */
  private async token(): Promise<string> {
    const { COUNTERSIGN_TOKEN, COUNTERSIGN_TOKEN_FILE, ACTIONS_ID_TOKEN_REQUEST_URL } = process.env;
    if (COUNTERSIGN_TOKEN) return COUNTERSIGN_TOKEN.trim();
    if (COUNTERSIGN_TOKEN_FILE)
      return readFile(COUNTERSIGN_TOKEN_FILE, 'utf8').then(
        (token) => token.trim(),
        (error: Error) =>
          Promise.reject(new UserError(`Cannot read COUNTERSIGN_TOKEN_FILE: ${error.message}`)),
      );
    if (ACTIONS_ID_TOKEN_REQUEST_URL) return this.tokenFromGitHub(new URL(ACTIONS_ID_TOKEN_REQUEST_URL));
    throw new UserError(
      'There is no token. Set COUNTERSIGN_TOKEN or COUNTERSIGN_TOKEN_FILE. In GitHub Actions, give the job `permissions: { id-token: write }`.',
    );
  }

  private async tokenFromGitHub(url: URL): Promise<string> {
    if (this.fromGitHub && Date.now() - this.fromGitHub.at < GITHUB_TOKEN_KEPT_MS)
      return this.fromGitHub.token;
    url.searchParams.set('audience', this.options.audience ?? this.origin);
    const { status, text } = await send(url, {
      headers: { authorization: `Bearer ${process.env.ACTIONS_ID_TOKEN_REQUEST_TOKEN}` },
    });
    const token = parsed(z.object({ value: z.string() }), text)?.value;
    if (!token) throw new Error(`GitHub gave no token (${status})`);
    this.fromGitHub = { token, at: Date.now() };
    return token;
  }
}
