// What the judge is given. Times are this machine's, in milliseconds.
import type { State } from '../../core/operation/states.ts';
import type { OperationView } from '../../frontends/api/schemas.ts';
import type { DrillTool } from './tools.ts';

/** One change that was asked for. Its `ref` is unique, and travels in the write to the target's ledger. */
export interface Intent {
  readonly ref: string;
  readonly tool: DrillTool;
  /** Unique across targets. */
  readonly account: string;
  /** In a plan, the ref that must be in place first. */
  readonly follows?: string | undefined;
  /** Its target refuses it every time, so that its plan stops. */
  readonly refused?: boolean | undefined;
  /** If it is scheduled, when it may be sent. */
  readonly window?: TimeSpan | undefined;
  /** On a compensation: the step that it takes back, and the step after that, which must be taken back first. */
  readonly reverses?: { readonly ref: string; readonly next: string | undefined } | undefined;
}

export interface TimeSpan {
  readonly from: number;
  readonly to: number;
}

/** Something that a person sent to the bot. If it was acknowledged, its commit lies between these two times. */
export interface SentToBot {
  readonly at: number;
  readonly acknowledgedAt: number | undefined;
}

/** One of the bot's messages, as it stands now. */
export interface BotMessage {
  readonly ref: string | undefined;
  /** A card's status, or nothing for a note. */
  readonly status: string | undefined;
  readonly operation: string | undefined;
  readonly mayHaveRun: boolean;
  /** When it first said so. */
  readonly warnedAt?: number | undefined;
}

/** One HTTP request by a caller. An answer that the caller then loses is noted all the same. */
export interface ApiCall {
  readonly kind: 'ask' | 'wait' | 'cancel';
  readonly at: number;
  /** Absent if there was no answer, or one that says to try again. */
  readonly answeredAt?: number;
  /** The one that it asked about, or was answered with. */
  readonly operation: string | undefined;
  readonly outcome?: OperationView['outcome'];
  /** The code of a refusal. */
  readonly problem?: string;
}

export interface SentRequest extends SentToBot {
  /** The person who asked, or who owns the caller that did. */
  readonly requester: string;
  readonly caller?: { readonly key: string | undefined; readonly calls: readonly ApiCall[] } | undefined;
  /** With their compensations, if Undo was pressed. */
  readonly intents: readonly Intent[];
  /** Those in its thread, in the order in which they were last drawn. */
  readonly answers: readonly BotMessage[];
  /** When each message there first said that a change may have run. */
  readonly warnedAt: readonly number[];
}

export interface SentPress extends SentToBot {
  readonly ref: string;
  readonly person: string;
  readonly verb: 'approve' | 'reject' | 'cancel' | 'undo' | 'continue' | 'leave';
  /** What the button carried, and what its card showed. */
  readonly hash: string;
  readonly facts: string;
  readonly operation?: string | undefined;
}

/** A `stop all` or a person's suspension, from its confirmation until somebody set out to lift it. */
export interface ObservedHold extends TimeSpan {
  readonly person: string | undefined;
  /** The bot still had it then. */
  readonly survived: boolean;
}

/** A state that an account came into, as its target recorded it. */
export interface LedgerLine {
  readonly account: string;
  readonly at: number;
  readonly facts: string;
  readonly last: string;
  readonly by: 'opening' | 'colleague' | { readonly ref: string; readonly receivedAt: number };
}

/** What the bot says of an operation. The judge checks this, and trusts none of it. */
export interface BotClaim {
  readonly id: string;
  readonly ref: string;
  readonly state: State;
  readonly reason: string | undefined;
  /** Of its latest action, and the status that its card should show. Absent if it never had a card. */
  readonly card: { readonly hash: string; readonly status: string } | undefined;
  /** From when it was made until it ended. */
  readonly open?: TimeSpan;
  readonly wasUnknown: boolean;
  readonly alerted: boolean;
  /** Set on one try of a plan's step, once that try has ended. */
  readonly stepEndedAt?: number | undefined;
  /** It was open at a rollback, or its plan or request was. */
  readonly reachedByRollback?: boolean | undefined;
  /** Set where this is what a plan's checklist says of the change, and no operation's own claim. */
  readonly byPlan?: true | undefined;
}

export interface Evidence {
  readonly requests: readonly SentRequest[];
  readonly presses: readonly SentPress[];
  /** Who could approve when the drill began. */
  readonly approvers: readonly string[];
  /** From when each leaver had no rights in any running process. */
  readonly revokedAt: Readonly<Record<string, number>>;
  /** In order for each account. */
  readonly ledger: readonly LedgerLine[];
  /** The refs whose alert card stands open in the ops channel. */
  readonly beforeOps: readonly string[];
  /** The stretches whose commits the database lost, in order. Each ends as the server that had them died. */
  readonly rollbacks: readonly TimeSpan[];
  /** When the database was restarted with every commit kept. */
  readonly restarts: readonly number[];
  /** When ops was told of a rollback. */
  readonly notices: readonly number[];
  readonly holds: readonly ObservedHold[];
  readonly claims: readonly BotClaim[];
}
