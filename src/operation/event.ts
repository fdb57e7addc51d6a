import type { Json } from '../value/json.ts';

/** One entry of a case's record. */
export interface CaseEvent {
  readonly type: string;
  /** The request that it goes back to, if it belongs to a conversation. */
  readonly request?: string | undefined;
  readonly operation?: string | undefined;
  /** Ids, codes, timings and digests. They are kept for ever, so nothing personal belongs here. */
  readonly details?: Readonly<Record<string, Json | readonly string[] | undefined>> | undefined;
  /** Anything personal. It is stored apart, and the event holds its salted digest. */
  readonly text?: Json | object | undefined;
}
