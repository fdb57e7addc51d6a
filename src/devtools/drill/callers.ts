import { request } from 'undici';
import { z } from 'zod';
import { backOff, SECOND } from '../../core/value/duration.ts';
import { operationView, problemView } from '../../frontends/api/schemas.ts';
import type { BotProcess } from './bot-process.ts';
import type { ApiCall } from './evidence.ts';
import { LONGEST_RETRY_MS, OPS_PATIENCE_MS } from './limits.ts';
import type { ScriptedCaller } from './script.ts';
import type { SeededRandom } from './seeded-random.ts';
import type { DrillSetUp } from './set-up.ts';
import type { RequestThread } from './thread.ts';

const PERCENT = { race: 30, lostAnswer: 40, hangUp: 50, rerun: 50 };
/** A caller that hangs up does so within this long, which is before, during or after its request's commit. */
const LONGEST_HANG_UP_MS = 30;
/** Long enough for some operations to end before their caller asks again. */
const LONGEST_PAUSE_AFTER_LOSS_MS = 3 * SECOND;
const WAIT_SECONDS = 5;
/** Beyond any wait that it asked for. A frozen process takes longer, and may then still commit the request. */
const ANSWER_WITHIN_MS = 3 * SECOND;

const answer = z.union([operationView.pick({ id: true, outcome: true }), problemView.pick({ code: true })]);

interface Sending {
  readonly path: string;
  readonly body?: object;
  readonly to?: BotProcess;
  readonly withinMs?: number;
}

/** One caller's work on one change, through the HTTP API. It notes each call in the request's thread. */
export class CallerJob {
  /** Whether it is asking, or will ask again without anything else having to happen. */
  asking = true;
  readonly #random: SeededRandom;
  readonly #webs: readonly BotProcess[];

  constructor(
    private readonly stage: DrillSetUp,
    private readonly thread: RequestThread,
    private readonly caller: ScriptedCaller,
  ) {
    this.#random = stage.random.for('caller', caller.name, thread.scriptedRequest.intents[0]?.ref ?? '');
    this.#webs = stage.processes.filter(({ role }) => role === 'web');
  }

  /** Asks, and waits for the end. A job with a key may then be run again, as a pipeline is, whatever it was told. */
  async run(onAnswer: () => void): Promise<void> {
    const { run, postgres } = this.stage;
    const [random, { key }] = [this.#random, this.caller];
    const isRerun = key !== undefined && random.percent(PERCENT.rerun);
    run.count(`callers ${key ? 'with' : 'without'} a key`);
    const id = await this.#askUntilAnswered();
    onAnswer();
    const wasKnown = await this.#follow(id);
    if (!isRerun) return;
    this.asking = true;
    run.count('reruns by callers');
    if (!wasKnown) await run.until(() => Date.now() >= (postgres.lost.at(-1)?.to ?? 0) + OPS_PATIENCE_MS);
    await this.#follow(await this.#askUntilAnswered());
  }

  /** Whether the bot took it. */
  async cancel(id: string): Promise<boolean> {
    const call = await this.#send('cancel', id, { path: `/operations/${id}/cancel`, body: {} });
    return call.outcome !== undefined;
  }

  /** Returns the operation's id. Nothing, if the request was refused outright. */
  async #askUntilAnswered(): Promise<string | undefined> {
    const [{ run }, random] = [this.stage, this.#random];
    if (random.percent(PERCENT.lostAnswer)) {
      run.count('answers that a caller lost');
      await this.#ask(random.percent(PERCENT.hangUp) ? { withinMs: random.below(LONGEST_HANG_UP_MS) } : {});
      await run.pause(random.below(LONGEST_PAUSE_AFTER_LOSS_MS));
    }
    const races = random.percent(PERCENT.race);
    if (races) run.count('callers racing on two processes');
    for (let tries = 0; ; tries++) {
      const calls = await Promise.all(races ? this.#webs.map((to) => this.#ask({ to })) : [this.#ask({})]);
      const answered = calls.find(({ answeredAt }) => answeredAt !== undefined);
      if (answered) return answered.operation;
      run.count('retries by callers');
      await run.pause(backOff(tries - 1, LONGEST_RETRY_MS));
    }
  }

  #ask(how: Pick<Sending, 'to' | 'withinMs'>): Promise<ApiCall> {
    const [intent] = this.thread.scriptedRequest.intents;
    const at = intent?.window && new Date(intent.window.from).toISOString();
    const body = { tool: intent?.tool.name, input: { account: intent?.account, ref: intent?.ref, at } };
    return this.#send('ask', undefined, { path: '/operations', body, ...how });
  }

  /** Waits for the operation's end, and returns whether the bot knew it until then. */
  async #follow(id: string | undefined): Promise<boolean> {
    const { run } = this.stage;
    this.asking = false;
    if (!id) return false;
    const path = `/operations/${id}?wait=${WAIT_SECONDS}`;
    for (let failures = 0; ;) {
      const call = await this.#send('wait', id, { path, withinMs: WAIT_SECONDS * SECOND + ANSWER_WITHIN_MS });
      if (call.problem) return false;
      if (call.outcome && call.outcome !== 'pending' && call.outcome !== 'unknown') return true;
      failures = call.outcome ? 0 : failures + 1;
      // An ended operation whose outcome is unknown is answered at once, every time.
      await run.pause(failures > 0 ? backOff(failures - 2, LONGEST_RETRY_MS) : SECOND);
    }
  }

  async #send(kind: ApiCall['kind'], id: string | undefined, sending: Sending): Promise<ApiCall> {
    const at = Date.now();
    const told = await this.#exchange(sending).catch(() => undefined);
    const parsed = told === undefined ? undefined : answer.parse(JSON.parse(told));
    const call: ApiCall = {
      kind,
      at,
      operation: id,
      ...(parsed && { answeredAt: Date.now() }),
      ...(parsed &&
        ('id' in parsed ? { operation: parsed.id, outcome: parsed.outcome } : { problem: parsed.code })),
    };
    this.thread.calls.push(call);
    return call;
  }

  /** The body of the answer. Nothing, if the caller is to try again. */
  async #exchange({ path, body, to, withinMs = ANSWER_WITHIN_MS }: Sending): Promise<string | undefined> {
    const { url } = to ?? this.#random.pick(this.#webs);
    if (!url) return undefined;
    const response = await request(`${url}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${this.stage.company.tokenOf(this.caller.name)}`,
        'idempotency-key': this.caller.key,
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(withinMs),
      dispatcher: this.stage.dispatcher,
    });
    const text = await response.body.text();
    return response.statusCode < 500 ? text : undefined;
  }
}
