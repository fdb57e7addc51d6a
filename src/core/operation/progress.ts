import type { Text } from '../language/text.ts';
import type { Json, JsonObject } from '../value/json.ts';
import type { Place } from '../value/person.ts';
import type { Report, VerifyConditions } from './attempt.ts';
import type { Seats } from './need.ts';
import type { PlanRun } from './plan.ts';
import type { NamedPerson, Reason, RevisionReason } from './reason.ts';

/** What one round of asking the target showed. A part is absent where that question was not asked. */
export interface LookFinding {
  readonly receipt?: 'applied' | 'never-applied' | 'open' | undefined;
  /** `maybe-older` and `as-before` mean that it shows, but may have done so before the write. */
  readonly marker?: 'found' | 'maybe-older' | 'not-found' | 'unreadable' | undefined;
  readonly state?: 'seen' | 'failure-seen' | 'as-before' | 'not-seen' | 'unreadable' | undefined;
  /** The tool's target is gone from the config, or has another address. */
  readonly outOfReach?: true | undefined;
}

/** Consecutive looks with the same finding. */
export interface Looks {
  readonly finding: LookFinding;
  readonly times: number;
  readonly lastAt: number;
}

/** A field that the last look found with another value than `verify` expects. Null stands for no value. */
export interface FoundInstead {
  readonly path: readonly string[];
  readonly expected: string | null;
  readonly found: string | null;
  /** Whether the expected value is the one that was sent. */
  readonly wasSent: boolean;
}

export type Contradiction = 'applied_after_all' | 'never_applied' | 'applied_twice';

/** An approver, and where they can be answered. */
interface Sayer {
  readonly by: NamedPerson;
  readonly place: Place;
  readonly account: string;
}

export interface Question extends Sayer {
  readonly text: string;
  readonly answer?: string | undefined;
}

export interface Edit extends Sayer {
  readonly input: JsonObject;
}

/** What the card of an earlier action still shows. All of it is fit for any channel. */
export interface ReplacedCard {
  readonly revision: number;
  readonly title: Text;
  /** When and why it was replaced. */
  readonly at: number;
  readonly why: RevisionReason | undefined;
}

/** A request to undo an operation, as last seen. */
export interface UndoRequest {
  readonly id: string;
  readonly version: number;
  readonly by: NamedPerson;
  readonly askedAt: number;
  /** `done` means that it took the operation back. */
  readonly outcome: 'open' | 'done' | 'not-done';
  readonly endedAt?: number | undefined;
}

/** A secret that the write minted, for its requester to see once. */
export interface KeptSecret {
  /** Absent once it has been shown, or its time is up. */
  readonly encrypted: string | undefined;
  readonly keptAt: number;
  /** How long the requester has, from the completion. */
  readonly withinMs: number;
  readonly until: number;
  readonly seenAt?: number | undefined;
}

/** What any phase may note. */
interface CommonProgress {
  readonly reason?: Reason | undefined;
  /** When waiting for approval, or for the result to show, ends. */
  readonly deadline?: number | undefined;
  /** Fruitless tries in a row, for backing off. */
  readonly tries?: number | undefined;
  /** Sensitive values beside those of its input: of earlier revisions, a plan's steps and answers, or its case. */
  readonly concealed?: readonly string[] | undefined;
}

/** From the card until the votes are complete. */
interface ApprovalProgress {
  /** The votes that are still wanted. */
  readonly missing?: readonly Seats[] | undefined;
  /** The rules with `after` whose turn has come, and those of them whose approvers have yet to be told. */
  readonly stages?: { readonly open: readonly string[]; readonly untold: readonly string[] } | undefined;
  /** Reminders and escalations are done up to this time. */
  readonly nudgedAt?: number | undefined;
  readonly questions?: readonly Question[] | undefined;
  /** Saved, and not yet checked. */
  readonly edit?: Edit | undefined;
  readonly replaced?: readonly ReplacedCard[] | undefined;
}

/** From the approval until the result is read back. */
interface SendingProgress {
  /** Its turn under the target's rate limit. */
  readonly turnAt?: number | undefined;
  /** An accepting reply has been followed up, so it is no longer new evidence. */
  readonly replyVerified?: boolean | undefined;
  /** What of `verify` has held without a break since before the write. Set once a look has seen such a break. */
  readonly stillHolding?: VerifyConditions | undefined;
  /** What was read back, kept only where the tool's `undo` names it. */
  readonly after?: Json | undefined;
  readonly report?: Report | undefined;
  readonly secret?: KeptSecret | undefined;
}

/** While the outcome is unknown. */
interface ReconcilingProgress {
  /** The end of the pause that the target asked for, while the outcome is unknown. */
  readonly pausedUntil?: number | undefined;
  /** What the look-up by marker found. */
  readonly found?: { readonly result: Json } | undefined;
  readonly looks?: readonly Looks[] | undefined;
  /** Apart from `looks`, which are stored in plain text and outlast an erasure. */
  readonly foundInstead?: readonly FoundInstead[] | undefined;
  readonly nextLookAt?: number | undefined;
  readonly runbook?: Text | undefined;
  readonly remindAt?: number | undefined;
}

/** Once it has ended. */
interface EndedProgress {
  readonly askedAgain?: boolean | undefined;
  /** The latest request to undo it. */
  readonly undoneBy?: string | undefined;
  /** The last few such requests, oldest first. Version 0.1.0 did not store them. */
  readonly undos?: readonly UndoRequest[] | undefined;
  /** When a person rejected, cancelled or settled it. */
  readonly endedByPersonAt?: number | undefined;
  /** Until when a settled outcome is still checked against the target. */
  readonly watchUntil?: number | undefined;
  readonly contradiction?: Contradiction | undefined;
}

/** After the database has gone back in time. */
interface RollbackProgress {
  /** The rollback of the database in whose lost commits it may have run or been withdrawn. Its cards say so from then on. */
  readonly rolledBackAt?: number | undefined;
  /** The last moment at which a send that the restored database has forgotten could still be in flight. */
  readonly restoreQuietAt?: number | undefined;
  /** The action that it had then, and the digest of its write. While the write is the same, so is the idempotency key. */
  readonly keyedAs?: { readonly hash: string; readonly write: string } | undefined;
  /** Its checks have failed since, as its own effect would make them. So it gets no new card. */
  readonly failedChecks?: true | undefined;
}

/** For a plan and its steps. */
interface PlanProgress {
  /** On a plan, from its start. */
  readonly run?: PlanRun | undefined;
  /** When a step of a plan completed, which the plan may learn much later. */
  readonly completedAt?: number | undefined;
  /** On a completed step, the signature of its result. */
  readonly attested?: string | undefined;
}

/** An operation's working notes, which only the gateway writes. They are stored as one flat object. */
export interface Progress
  extends
    CommonProgress,
    ApprovalProgress,
    SendingProgress,
    ReconcilingProgress,
    EndedProgress,
    RollbackProgress,
    PlanProgress {}
