import { Agent, request } from 'undici';
import { MINUTE } from '../src/core/value/duration.ts';
import { LONGEST_WAIT_SECONDS } from '../src/frontends/api/schemas.ts';
import type { SlackMessage } from '../test/support/slack/fake-slack.ts';
import { afterScenario } from './cleanup.ts';
import { type Contender, type Engine, enter } from './contender.ts';

const TOKEN = 'the-benchmark-caller-0123456789abcdef';
const CARDS = { channel: 'C0APPROVALS', timeoutMs: 3 * MINUTE };

/** A pipeline that asks one bot for changes through its HTTP API, and the person who approves them in Slack. */
export class Pipeline {
  readonly #dispatcher = new Agent();

  static async enter(engine: Engine): Promise<Pipeline> {
    const contender = await enter(engine, {
      env: { CALLER_TOKEN: TOKEN, CALLER_CHANNEL: CARDS.channel },
      config(config) {
        config.channels.approvals = { slack: CARDS.channel };
        config.callers = { pipeline: { owner: 'mia', groups: ['ci'], channel: 'approvals', token: TOKEN } };
        config.policy.push({ name: 'ci-asks', tools: ['set_resource_status'], allow: ['ci'] });
      },
    });
    return new Pipeline(contender);
  }

  private constructor(readonly contender: Contender) {
    afterScenario(() => this.#dispatcher.destroy());
  }

  /** Asks with the resource as its key, so asking again is a retry. Returns the outcome that it is told. */
  async ask(id: string, waitSeconds = LONGEST_WAIT_SECONDS): Promise<string> {
    const input = { id, status: 'inactive', reason: `maintenance of ${id} today` };
    const { statusCode, body } = await request(
      `${this.contender.url()}/api/v1/operations?wait=${waitSeconds}`,
      {
        method: 'POST',
        headers: {
          authorization: `Bearer ${TOKEN}`,
          'content-type': 'application/json',
          'idempotency-key': id,
        },
        body: JSON.stringify({ tool: 'set_resource_status', input }),
        dispatcher: this.#dispatcher,
      },
    );
    const text = await body.text();
    if (statusCode !== 202) throw new Error(`The request for ${id} was answered with ${statusCode}. ${text}`);
    return JSON.parse(text).outcome;
  }

  async askUntilCompleted(id: string): Promise<void> {
    let outcome = 'pending';
    while (outcome === 'pending') outcome = await this.ask(id);
    if (outcome !== 'completed') throw new Error(`The request for ${id} ended as ${outcome}.`);
  }

  /** Call it before asking. All cards share one channel, so it skips the older ones without reading them. */
  nextCardOf(id: string): Promise<SlackMessage> {
    const { slack } = this.contender.office;
    const [since, words] = [slack.messages.at(-1)?.ts ?? '', `of ${id} today`];
    return slack.waitForMessage(({ ts, text }) => ts > since && text.includes(words), CARDS);
  }

  /** Returns once the card says that it is completed. */
  async approve(card: SlackMessage): Promise<void> {
    const { slack } = this.contender.office;
    const { status } = await slack.click('U0NOAH', card, 'Approve');
    if (status !== 200) throw new Error(`A click was answered with ${status || 'no reply'}.`);
    await slack.waitForMessage((message) => message === card && message.text.includes('Completed'), CARDS);
  }

  async operate(): Promise<void> {
    const id = this.contender.office.nextResource();
    const approving = this.nextCardOf(id).then((card) => this.approve(card));
    await Promise.all([approving, this.askUntilCompleted(id)]);
  }
}
