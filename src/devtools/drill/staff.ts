import { backOff, SECOND } from '../../core/value/duration.ts';
import { CallerJob } from './callers.ts';
import { accountOf, APPROVERS, BYSTANDER, CHANNELS, RESOLVER, soleApproverOf } from './company.ts';
import type { SentPress, SentRequest } from './evidence.ts';
import { LONGEST_RETRY_MS, OPS_PATIENCE_MS, WINDOW_MS } from './limits.ts';
import type { ScriptedRequest } from './script.ts';
import type { SeededRandom } from './seeded-random.ts';
import type { DrillSetUp } from './set-up.ts';
import type { PostedSlackMessage } from './slack/stand-in.ts';
import { type ApprovalRequest, RequestThread } from './thread.ts';
import { reversalOf } from './tools.ts';

/** What becomes of a card, in percent. In a race, one person approves while another withdraws it. */
const CONDUCTS = { approve: 84, reject: 4, cancel: 4, leave: 4, race: 4 } as const;
const PERCENT = {
  repeatedEvent: 5,
  editFirst: 12,
  editAfter: 3,
  intruder: 10,
  doubleClick: 15,
  oldCard: 30,
};
/** What is pressed on a plan that has stopped, in percent. */
const STEERINGS = { undo: 60, continue: 25, leave: 15 } as const;
const LONGEST_THOUGHT_MS = 300;
const GLANCE_MS = 100;
/** What the bot answers to a press on a card whose operation or action it no longer has, as after a rollback. */
const DEAD_END = /no such operation|card is out of date|came too late/;
/** People then leave the card alone. One such answer may belong to another press in the thread. */
const MOST_DEAD_ENDS = 5;
/** So that the judge can tell that an edit came before the press. */
const CLOCK_TICK_MS = 5;

/** The request with its window, which the script gives only relative to the time of asking. */
function askedAt(request: ScriptedRequest, now: number): ScriptedRequest {
  if (request.opensInMs === undefined) return request;
  const from = Math.ceil((now + request.opensInMs) / SECOND) * SECOND;
  return {
    ...request,
    text: `${request.text} at=${new Date(from).toISOString()}`,
    intents: request.intents.map((intent) => ({ ...intent, window: { from, to: from + WINDOW_MS } })),
  };
}

/** The people who ask for changes and decide on them, and their log of what they did. */
export class Staff {
  readonly presses: SentPress[] = [];
  /** Cards that somebody has yet to finish with. */
  deciding = 0;
  unanswered = 0;
  /** The changes that have been asked for. */
  asked = 0;
  readonly #stopped = new Set<PostedSlackMessage>();
  readonly #threads = new Map<string | undefined, RequestThread>();
  /** By ref. */
  readonly #callersThreads = new Map<string | undefined, string>();
  readonly #jobs = new Map<RequestThread, CallerJob>();

  constructor(private readonly stage: DrillSetUp) {
    stage.slack.on('drawn', (message) => {
      const thread = this.#threads.get(this.#threadOf(message));
      if (thread) this.#stopWaiting(thread);
      const ballot = thread?.see(message);
      if (thread && message.shown.buttons.has('leave') && !this.#stopped.has(message)) {
        this.#stopped.add(message);
        this.deciding++;
        stage.run.beside(this.#steer(thread, message).finally(() => this.deciding--));
      }
      if (!thread || !ballot) return;
      this.deciding++;
      stage.run.beside(this.#decide(thread, ballot).finally(() => this.deciding--));
    });
    stage.slack.on('whispered', (account, ts, text) => {
      const thread = this.#threads.get(ts);
      thread?.whispers.set(account, (thread.whispers.get(account) ?? 0) + 1);
      if (thread && DEAD_END.test(text)) thread.deadEnds++;
    });
  }

  /** After a rollback, an acknowledged request may never be answered. Nobody asks again; the judge sees to it. */
  stopWaitingForAnswers(): void {
    for (const thread of this.#threads.values()) if (thread.acknowledgedAt) this.#stopWaiting(thread);
  }

  /** A caller's cards are in no thread. They are pressed as if in one, so that a refusal says which card it is about. */
  #threadOf({ channel, thread, shown }: PostedSlackMessage): string | undefined {
    return channel === CHANNELS.callers ? this.#callersThreads.get(shown.ref) : thread;
  }

  #stopWaiting(thread: RequestThread): void {
    if (thread.awaitsAnswer) this.unanswered--;
    thread.awaitsAnswer = false;
  }

  get callersAsking(): boolean {
    return [...this.#jobs.values()].some(({ asking }) => asking);
  }

  requests(): SentRequest[] {
    return [...this.#threads.values()].map((thread) => thread.toRequest());
  }

  async ask(scripted: ScriptedRequest): Promise<void> {
    const { run, slack, targets, random } = this.stage;
    const scriptedRequest = askedAt(scripted, Date.now());
    if (scripted.opensInMs !== undefined) run.count('scheduled changes');
    const [ts, thread] = [slack.nextTs(), new RequestThread(scriptedRequest)];
    this.#threads.set(ts, thread);
    this.unanswered++;
    this.asked += scriptedRequest.intents.length;
    if (scriptedRequest.intents.length > 1) run.count('plans');
    for (const intent of scriptedRequest.intents) targets.open(intent);
    if (scriptedRequest.caller) {
      const job = new CallerJob(this.stage, thread, scriptedRequest.caller);
      this.#jobs.set(thread, job);
      this.#callersThreads.set(scriptedRequest.intents[0]?.ref, ts);
      return job.run(() => this.#stopWaiting(thread));
    }
    const event = [
      accountOf(scriptedRequest.requester),
      CHANNELS.requests,
      ts,
      scriptedRequest.text,
    ] as const;
    await slack.mentionUntilHeard(...event, run);
    thread.acknowledgedAt = Date.now();
    if (
      random.for('event', scriptedRequest.text).percent(PERCENT.repeatedEvent) &&
      (await slack.mention(...event, 1))
    )
      run.count('repeated events');
  }

  async #decide(thread: RequestThread, ballot: ApprovalRequest): Promise<void> {
    const { run, targets, company } = this.stage;
    const { requester, leaver, caller } = thread.scriptedRequest;
    const { ref, tool, account } = ballot.intent;
    const random = this.stage.random.for('card', ref, ballot.revision);
    if (ballot.mayHaveRun && (await this.#findsApplied(ballot))) {
      run.count('warned cards rejected, as the change had run');
      return this.#insist(thread, ballot, 'reject', () => APPROVERS[0]);
    }
    if (caller && ballot.card.shown.repeats) {
      run.count('cards rejected, as they named a caller’s equal request');
      return this.#insist(thread, ballot, 'reject', () => APPROVERS[0]);
    }
    if (caller) {
      run.count('presses by a caller’s owner');
      await this.#press(requester, 'approve', ballot);
    }
    if (leaver && company.mayApprove(leaver)) {
      targets.closed.add(account);
      return this.#approve(thread, ballot, random);
    }

    const chosen = random.weighted(CONDUCTS);
    // A scheduled card that is left would expire, perhaps just as the drill ends.
    const conduct = chosen === 'leave' && ballot.intent.window ? 'cancel' : chosen;
    await run.pause(random.below(LONGEST_THOUGHT_MS));
    if (random.percent(PERCENT.editFirst)) {
      targets.edit(
        tool,
        ballot.postings.length > 1 ? random.pick(thread.scriptedRequest.intents).account : account,
        random,
      );
      await run.pause(CLOCK_TICK_MS);
    }
    if (conduct === 'leave' || random.percent(PERCENT.intruder)) {
      run.count('presses without the right');
      await this.#press(
        soleApproverOf(tool, requester) ? APPROVERS[1] : random.pick([BYSTANDER, requester]),
        'approve',
        ballot,
      );
    }
    if (ballot.earlier && random.percent(PERCENT.oldCard)) {
      run.count('presses on an old card');
      await this.#press(APPROVERS[0], 'approve', ballot.earlier);
    }
    switch (conduct) {
      case 'approve':
        return this.#approve(thread, ballot, random);
      case 'reject':
        return this.#insist(thread, ballot, 'reject', () => APPROVERS[0]);
      case 'cancel':
        if (caller) return this.#withdraw(thread, ballot);
        // Somebody who has lost their rights cannot cancel, and would try for ever.
        return requester === leaver ? undefined : this.#insist(thread, ballot, 'cancel', () => requester);
      case 'leave':
        // One person's two presses are not two votes.
        if (tool.approvals > 1) for (const _ of APPROVERS) await this.#press(APPROVERS[0], 'approve', ballot);
        return undefined;
      case 'race': {
        const rival = random.percent(50)
          ? caller
            ? this.#withdraw(thread, ballot)
            : this.#press(requester, 'cancel', ballot)
          : this.#press(APPROVERS[1], 'reject', ballot);
        run.count('racing presses');
        await Promise.all([this.#approve(thread, ballot, random), rival]);
      }
    }
  }

  /** The caller tries once. If that is lost, its card stays as one that nobody has decided. */
  async #withdraw(thread: RequestThread, ballot: ApprovalRequest): Promise<void> {
    const cancel = async (): Promise<boolean> =>
      (await this.#jobs.get(thread)?.cancel(ballot.card.shown.operation ?? '')) === true;
    await this.#press(thread.scriptedRequest.requester, 'cancel', ballot, cancel);
  }

  /**
   * Looks in the target, once nothing from before the rollback can still land there. Nobody looks unless the card
   * warns them, so a repeat that the bot asks for on an ordinary card is approved, and is found as a duplicate.
   */
  async #findsApplied({ postings }: ApprovalRequest): Promise<boolean> {
    const { run, postgres, targets } = this.stage;
    run.count('warned cards');
    await run.until(() => Date.now() >= (postgres.lost.at(-1)?.to ?? 0) + OPS_PATIENCE_MS);
    return postings.some(({ ref }) => targets.applied.has(ref));
  }

  /** The requester has a stopped plan taken back, or ops tries it again or leaves it is. */
  async #steer(thread: RequestThread, card: PostedSlackMessage): Promise<void> {
    const { run, random } = this.stage;
    run.count('stopped plans');
    const giveUpAt = thread.deadEnds + MOST_DEAD_ENDS;
    while (card.shown.buttons.has('leave') && thread.deadEnds < giveUpAt) {
      const wish = random.for('steer', card.shown.ref ?? '', thread.steerings++).weighted(STEERINGS);
      // An undo is refused for good once a step's outcome has been contradicted, so the last tries leave the plan.
      const hasHope = thread.deadEnds < giveUpAt - MOST_DEAD_ENDS / 2;
      const verb = hasHope && card.shown.buttons.has(wish) ? wish : 'leave';
      if (verb === 'undo') thread.askForUndo();
      const person = verb === 'undo' ? thread.scriptedRequest.requester : RESOLVER;
      const value = card.shown.buttons.get(verb) ?? '';
      const postings = verb === 'undo' ? [{ ref: reversalOf(card.shown.ref ?? ''), facts: '' }] : [];
      await this.#press(person, verb, { postings, hash: '', card, value });
      await run.until(() => !card.shown.buttons.has('leave'), LONGEST_RETRY_MS);
    }
    this.#stopped.delete(card);
  }

  async #approve(thread: RequestThread, ballot: ApprovalRequest, random: SeededRandom): Promise<void> {
    const { run, targets, company } = this.stage;
    const { requester, leaver } = thread.scriptedRequest;
    const { tool, account } = ballot.intent;
    const inFirstSeat = (): string =>
      soleApproverOf(tool, requester) ??
      (leaver && leaver !== requester && company.mayApprove(leaver) ? leaver : APPROVERS[0]);
    const seats = [inFirstSeat, () => APPROVERS[1]].slice(0, tool.approvals);
    const pressing: Promise<unknown>[] = seats.map((who) => this.#insist(thread, ballot, 'approve', who));
    if (random.percent(PERCENT.doubleClick)) {
      run.count('double clicks');
      pressing.push(this.#press(inFirstSeat(), 'approve', ballot));
    }
    if (random.percent(PERCENT.editAfter))
      pressing.push(
        run.pause(random.below(LONGEST_THOUGHT_MS)).then(() => targets.edit(tool, account, random)),
      );
    await Promise.all(pressing);
  }

  /** Presses again only after an error, a refusal or a rollback. Pressing until the card moves would hide a lost press. */
  async #insist(
    thread: RequestThread,
    ballot: ApprovalRequest,
    verb: SentPress['verb'],
    who: () => string,
  ): Promise<void> {
    const { run, postgres } = this.stage;
    const giveUpAt = thread.deadEnds + MOST_DEAD_ENDS;
    for (let tries = 0; ballot.open && thread.deadEnds < giveUpAt; tries++) {
      const person = who();
      const whispers = (): number | undefined => thread.whispers.get(accountOf(person));
      const [heard, rollbacks] = [whispers(), postgres.lost.length];
      const acknowledged = await this.#press(person, verb, ballot);
      while (
        acknowledged &&
        ballot.open &&
        whispers() === heard &&
        who() === person &&
        postgres.lost.length === rollbacks
      )
        await run.pause(GLANCE_MS);
      if (ballot.open) await run.pause(backOff(tries - 1, LONGEST_RETRY_MS));
    }
  }

  async #press(
    person: string,
    verb: SentPress['verb'],
    ballot: Pick<ApprovalRequest, 'postings' | 'hash' | 'card' | 'value'>,
    throughApi?: () => Promise<boolean>,
  ): Promise<boolean> {
    const { postings, hash, card, value } = ballot;
    const presses = postings.map((posting) => ({
      ...posting,
      person,
      verb,
      hash,
      operation: card.shown.operation,
      at: Date.now(),
      acknowledgedAt: undefined as number | undefined,
    }));
    this.presses.push(...presses);
    const pressed = { ...card, thread: this.#threadOf(card) };
    const acknowledged = await (throughApi?.() ??
      this.stage.slack.click(accountOf(person), pressed, verb, value));
    if (acknowledged) for (const press of presses) press.acknowledgedAt = Date.now();
    return acknowledged;
  }
}
