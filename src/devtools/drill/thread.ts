import { shortHash } from '../../core/operation/action.ts';
import { fromButtonValue } from '../../frontends/slack/handle.ts';
import type { ApiCall, Intent, SentRequest } from './evidence.ts';
import type { ScriptedRequest } from './script.ts';
import type { PostedSlackMessage } from './slack/stand-in.ts';
import { type Posting, reversalOf } from './tools.ts';

/** One action put up for approval, as its card first showed it. */
export interface ApprovalRequest {
  readonly intent: Intent;
  readonly hash: string;
  /** One, or each step of a plan. */
  readonly postings: readonly Posting[];
  /** What its buttons carry. */
  readonly value: string;
  readonly card: PostedSlackMessage;
  /** The request for approval that this one replaces. */
  readonly earlier: ApprovalRequest | undefined;
  readonly revision: number;
  readonly mayHaveRun: boolean;
  /** Until the thread shows that it was decided or replaced. */
  open: boolean;
}

/** One request's thread, as the people in it see it. A caller's request has only its cards. */
export class RequestThread {
  readonly at = Date.now();
  acknowledgedAt: number | undefined;
  /** Until its first answer, or until the database may have lost it. */
  awaitsAnswer = true;
  /** How often a press here was answered with the news that its card is a thing of the past. */
  deadEnds = 0;
  /** How often somebody has chosen what becomes of its stopped plan. */
  steerings = 0;
  /** How often each account has been told something in private here, which is how a press is refused. */
  readonly whispers = new Map<string, number>();
  /** If a caller asked, its HTTP requests in the order in which they ended. */
  readonly calls: ApiCall[] = [];
  /** In the order in which they were last drawn. */
  readonly #messages = new Set<PostedSlackMessage>();
  readonly #warnedAt = new Map<PostedSlackMessage, number>();
  readonly #ballots: ApprovalRequest[] = [];

  /** What takes back each step of its plan. Empty until the requester has pressed Undo. */
  #reversals: readonly Intent[] = [];

  constructor(readonly scriptedRequest: ScriptedRequest) {}

  askForUndo(): void {
    if (this.#reversals.length > 0) return;
    this.#reversals = this.scriptedRequest.intents.map(({ ref, tool, account }, at, steps) => ({
      ref: reversalOf(ref),
      tool,
      account,
      reverses: { ref, next: steps[at + 1]?.ref },
    }));
  }

  /** Returns the request for approval that the message opens, if any. A card that was posted twice opens one. */
  see(card: PostedSlackMessage): ApprovalRequest | undefined {
    this.#messages.delete(card);
    this.#messages.add(card);
    const { ref, postings, action, buttons, mayHaveRun } = card.shown;
    if (mayHaveRun) this.#warnedAt.set(card, this.#warnedAt.get(card) ?? Date.now());
    const value = buttons.get('approve');
    if (value === undefined) {
      for (const ballot of this.#ballots)
        if (ballot.card === card || shortHash(ballot.hash) === action) ballot.open = false;
      return undefined;
    }
    const { hash } = fromButtonValue.parse(value);
    const intent = [...this.scriptedRequest.intents, ...this.#reversals].find((one) => one.ref === ref);
    if (!intent || this.#ballots.some((ballot) => ballot.hash === hash)) return undefined;
    const earlier = this.#ballots.findLast((ballot) => ballot.intent === intent);
    if (earlier) earlier.open = false;
    const ballot = {
      intent,
      hash,
      postings,
      value,
      card,
      earlier,
      revision: (earlier?.revision ?? 0) + 1,
      mayHaveRun,
      open: true,
    };
    this.#ballots.push(ballot);
    return ballot;
  }

  toRequest(): SentRequest {
    const { requester, caller } = this.scriptedRequest;
    const intents = [...this.scriptedRequest.intents, ...this.#reversals];
    const answers = [...this.#messages].map((message) => {
      const { ref, status, operation, mayHaveRun } = message.shown;
      return { ref, status, operation, mayHaveRun, warnedAt: this.#warnedAt.get(message) };
    });
    const { at, acknowledgedAt } = this;
    return {
      requester,
      caller: caller && { key: caller.key, calls: this.calls },
      intents,
      at,
      acknowledgedAt,
      answers,
      warnedAt: [...this.#warnedAt.values()],
    };
  }
}
