import type { Text } from '../language/text.ts';
import type { Json } from '../value/json.ts';

export interface ValueRow {
  readonly label: string;
  readonly from?: Json | undefined;
  readonly to: Json;
  /** Shown in place of `to`, where Countersign has put the value into words. */
  readonly text?: Text | undefined;
  /** The same for `from`. */
  readonly fromText?: Text | undefined;
  /** The value is worked out from the fields that `label` names, and is none of them. */
  readonly derived?: true | undefined;
}

/** What has happened to a record since the write that an undo takes back. */
export interface LaterChange {
  /** The later operation, if it was one of ours. */
  readonly by?: string | undefined;
  /** What the record has now. Empty where a tool is sensitive. */
  readonly found: readonly ValueRow[];
}

export interface NamedPerson {
  readonly id: string;
  readonly name: string;
}

export type PolicyRefusal =
  /** `groups` are those that some `allow` rule names for the tool. */
  | { readonly code: 'not_allowed'; readonly groups: readonly string[]; readonly rules: readonly string[] }
  /** The person's groups have `allow` rules for the tool, but their `when` does not hold here. */
  | { readonly code: 'not_allowed_here'; readonly rules: readonly string[] }
  | { readonly code: 'denied'; readonly rule: string; readonly message: string }
  | { readonly code: 'no_approval_rule' }
  /** A caller asked, and each rule that matches is for a requester's own confirmation. */
  | { readonly code: 'not_for_agents'; readonly rules: readonly string[] }
  | { readonly code: 'rule_error'; readonly rule: string; readonly message: string };

const POLICY_REFUSALS: readonly PolicyRefusal['code'][] = [
  'not_allowed',
  'not_allowed_here',
  'denied',
  'no_approval_rule',
  'not_for_agents',
  'rule_error',
];

/** Whether it was the policy that said no. */
export function isPolicyRefusal({ code }: Refusal): boolean {
  return POLICY_REFUSALS.some((policyRefusal) => policyRefusal === code);
}

/** It turns new requests away, and holds approved ones. */
export type Halt =
  | {
      readonly code: 'stopped';
      readonly on: { readonly kind: 'all' | 'target' | 'tool' | 'person'; readonly subject: string };
      readonly by: string;
      readonly note: string;
    }
  | {
      readonly code: 'frozen';
      readonly rule: string;
      readonly message?: string | undefined;
      readonly until?: string | undefined;
    };

/** What a record holds, beside the input of a timed undo that was not sent. Both are empty where a tool is sensitive. */
export interface BothValues {
  readonly found: readonly ValueRow[];
  readonly undo: readonly ValueRow[];
}

/** A running plan will take back one of its changes at `until`. */
export interface TimedUndoToCome {
  readonly plan: string;
  readonly until: number;
}

/** Why nothing was sent, or ever will be. */
export type Refusal =
  | { readonly code: 'directory_refused'; readonly message: Text }
  | PolicyRefusal
  | Halt
  /** No card can get to the approvers, in the rule's channel if it names one. */
  | { readonly code: 'unreachable'; readonly channel: string | undefined }
  | { readonly code: 'invalid_input'; readonly problems: readonly Text[] }
  | { readonly code: 'check_failed' | 'unreadable' | 'too_large' | 'undeliverable'; readonly message: Text }
  | { readonly code: 'no_quorum'; readonly rule: string; readonly from: readonly string[] }
  | {
      readonly code:
        'requester_gone' | 'tool_removed' | 'conflict_unchanged' | 'plan_withdrawn' | 'not_answered';
    }
  /** Its window had closed when approval was to be asked for, or closed before the approved write could be sent. */
  | { readonly code: 'window_passed' | 'window_missed'; readonly until: number }
  /** An approval under this rule would lapse before the window closes. */
  | {
      readonly code: 'window_too_late';
      readonly until: number;
      readonly rule: string;
      readonly expiresMs: number;
    }
  /** There is nothing to send: `alreadyDone` holds, `when` does not, an item has left its list, or no grant was made. */
  | { readonly code: 'already_done'; readonly timedUndo?: TimedUndoToCome | undefined }
  | { readonly code: 'condition_not_met' | 'no_longer_listed' | 'nothing_to_undo' }
  /** A timed undo would take back more than its grant. `by` is the later operation, if it was one of ours. */
  | ({
      readonly code: 'grant_changed';
      readonly grant: string;
      readonly by?: string | undefined;
    } & BothValues)
  /** A plan is refused for what one of its steps met. */
  | { readonly code: 'step_refused'; readonly step: Text; readonly target: string; readonly cause: Reason };

/** Why the approvers are asked again. */
export type RevisionReason =
  /** `rows` hold both versions of what a card may show. Other fields are only named. */
  | { readonly code: 'facts_changed'; readonly rows: readonly ValueRow[]; readonly fields: readonly string[] }
  | { readonly code: 'edited'; readonly by: NamedPerson; readonly rows: readonly ValueRow[] }
  | { readonly code: 'window_changed' | 'undo_changed' | 'grant_unchecked' | 'approvers_changed' }
  | { readonly code: 'twin_applied'; readonly twin: string }
  | { readonly code: 'tool_changed' | 'rule_changed' | 'approval_lapsed' | 'votes_insufficient' };

export type WaitReason =
  | Halt
  | { readonly code: 'unavailable'; readonly message: Text }
  | { readonly code: 'scheduled'; readonly from: number }
  /** A timed undo waits for that of a later grant. */
  | ({ readonly code: 'later_grant'; readonly by: string } & BothValues)
  | { readonly code: 'resource_held'; readonly by: string; readonly unknown: boolean }
  | { readonly code: 'conflict' | 'rate_limited' | 'plan_paused' };

export type DoubtReason =
  | { readonly code: 'unclear_reply' | 'refusal_in_doubt'; readonly message: Text }
  | { readonly code: 'worker_lost' | 'not_seen' | 'as_before' | 'restored' };

export interface Rejection {
  readonly code: 'rejected';
  readonly by: NamedPerson;
  /** Those for whom they did it as a deputy. */
  readonly standsInFor?: readonly NamedPerson[] | undefined;
  readonly note?: string | undefined;
}

export type EndReason =
  /** Takes the place of whatever reason there was, and keeps its code. */
  | { readonly code: 'erased'; readonly was: { readonly code?: string } }
  | Rejection
  | { readonly code: 'cancelled'; readonly by: NamedPerson }
  | { readonly code: 'settled_by_hand'; readonly by: NamedPerson; readonly note: string }
  | { readonly code: 'target_refused'; readonly message: Text }
  | {
      readonly code:
        | 'seen_in_place'
        | 'in_place_before'
        | 'failure_seen'
        | 'proven_absent'
        | 'too_many_conflicts'
        | 'plan_unfinished';
    };

/** Why an operation is in its state. The code goes into the record; the rest may be personal text. */
export type Reason = Refusal | RevisionReason | WaitReason | DoubtReason | EndReason;

const FAILURES = new Set<string>([
  'target_refused',
  'failure_seen',
  'proven_absent',
  'settled_by_hand',
  'plan_unfinished',
] satisfies EndReason['code'][]);

/** Whether an operation that is FAILED for this reason was tried and did not succeed. Otherwise Countersign refused it. */
export function isFailure(reason: Reason | undefined): boolean {
  const code = reason?.code === 'erased' ? reason.was.code : reason?.code;
  return !code || FAILURES.has(code);
}

export interface Editor extends NamedPerson {
  readonly account: string;
}
