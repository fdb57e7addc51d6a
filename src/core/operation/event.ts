import type { Json } from '../value/json.ts';

/** What an event can tell of. A name that a release has recorded keeps its meaning. */
export type EventKind =
  // A request
  | 'request'
  | 'turn'
  | 'answer'
  | 'private_answer'
  | 'read'
  | 'documents'
  | 'picture'
  | 'thread'
  | 'invalid_input'
  | 'sensitive_request'
  | 'message_deleted'
  | 'model_call'
  // An operation
  | 'transition'
  | 'policy'
  | 'waiting'
  | 'reminder'
  | 'escalation'
  | 'next_stage'
  | 'other_fields_moved'
  | 'attempt'
  | 'reply'
  | 'read_back'
  | 'look'
  | 'alert'
  | 'contradiction'
  | 'suspect'
  // A press
  | 'approval'
  | 'rejection_reason'
  | 'question'
  | 'question_answered'
  | 'edit'
  | 'edit_refused'
  | 'asked_again'
  | 'card_shown'
  | 'secret_shown'
  | 'check_again'
  | 'undo_asked'
  | 'refused_press'
  // A plan
  | 'input_asked'
  | 'input_given'
  | 'list_read'
  | 'step_skipped'
  | 'step_failed'
  | 'plan_stopped'
  | 'plan_continued'
  | 'plan_closed'
  | 'plan_withdrawn'
  | 'plan_reconfigured'
  | 'plan_untrusted'
  // A business rule
  | 'rule_proposed'
  | 'rule_declined'
  | 'rule_outdated'
  | 'rule_confirmed'
  | 'rule_corrected'
  | 'rule_renewed'
  | 'rule_deleted'
  // The company as a whole
  | 'hold_placed'
  | 'hold_lifted'
  | 'deputy_named'
  | 'deputy_began'
  | 'deputy_ended'
  | 'signed_in'
  | 'agent_token_issued'
  | 'agent_token_revoked'
  | 'passkey_enrolled'
  | 'passkey_removed'
  | 'config_started'
  | 'config_reloaded'
  | 'config_refused'
  | 'config_fell_back'
  | 'rollback'
  | 'restored'
  | 'database_vouched_for'
  | 'checkpoint_lost'
  | 'erased'
  | 'pruned';

/** One entry of a case's record. */
export interface CaseEvent {
  readonly type: EventKind;
  /** The request that it goes back to, if it belongs to a conversation. */
  readonly request?: string | undefined;
  readonly operation?: string | undefined;
  /** Ids, codes, timings and digests. They are kept for ever, so nothing personal belongs here. */
  readonly details?: Readonly<Record<string, Json | readonly string[] | undefined>> | undefined;
  /** Anything personal. It is stored apart, and the event holds its salted digest. */
  readonly text?: Json | object | undefined;
}
