// All that the judge is given: what people saw and did, what the target received, and the configs in force.
import type { Fault, Setup, ToolName } from './story.ts';

export interface Moment {
  /** The story's clock, in milliseconds. */
  at: number;
  /** Counts up over all that happens, so it orders what has the same time. */
  order: number;
}

export interface Version extends Moment {
  text: string;
  /** What a notification shows of it. */
  fallback?: string | undefined;
  buttons: string[];
}

/** Something that Slack was told to show. */
export interface Shown {
  channel: string;
  /** The one person who can see it, if it is private. */
  only?: string | undefined;
  versions: Version[];
}

export interface Press extends Moment {
  who: string;
  /** `Edit` stands for a form that was submitted and taken. */
  label: string;
  /** Whether it was acknowledged, with no word of refusal. */
  taken?: boolean;
  /** The index of the message in `shown`. */
  on: number;
  /** The card as the person saw it: in the channel, or in the form that shows a masked one whole. */
  card: string;
}

/** One write that reached the target. */
export interface Sending extends Moment {
  operation: string;
  tool: ToolName;
  /** As it was spelled, and the record that it names. */
  id: string;
  record: string;
  value: string;
  note: string;
  /** Of the tool that sent it. */
  revision: string;
  /** The record when the write arrived. */
  before: Record<string, string>;
  fault?: Fault | undefined;
  /** If its worker had been frozen: when that began, and the record then. */
  frozen?: Moment & Pick<Sending, 'before'>;
  /** Whether it took effect. A replay under an idempotency key does not. */
  applied: boolean;
}

/** What the HTTP API said of a request, even if its caller then missed that. */
export interface Answer extends Moment {
  note: string;
  status: number;
  text: string;
  operation?: string;
  state?: string;
  outcome?: string;
}

export interface Evidence {
  setups: (Moment & { setup: Setup })[];
  /** Who typed each request or owns the caller that sent it, by its note. */
  requests: Record<string, string>;
  /** The requests that callers sent, by their notes. */
  callers: Record<string, { key: string | undefined; tool: ToolName }>;
  answers: Answer[];
  /** For when a request was scheduled, by its note. */
  scheduled: Record<string, number>;
  /** Each from its command until the end of its last day, or until the bot confirmed that it had ended. */
  deputyships: (Moment & { who: string; deputy: string; until: number; endedAt?: number })[];
  /** The sensitive values that people typed. */
  secrets: string[];
  shown: Shown[];
  presses: Press[];
  ledger: Sending[];
  /** Changes that others made at the target. */
  outside: (Moment & { record: string; field: string; value: string; was?: string | undefined })[];
}
