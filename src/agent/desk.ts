import type { DocumentView } from '../documents/shelf.ts';
import type { ReadTool, Tool, WriteTool } from '../tools/tool.ts';
import type { Json, JsonObject } from '../value/json.ts';

/** All that a turn can do. Nothing here reaches a write, and nothing here takes an identity. */
export interface Desk {
  /** The tools that this requester may ask for. */
  readonly tools: readonly Tool[];
  /** Takes validated input. */
  read(tool: ReadTool, input: JsonObject): Promise<{ readonly data: Json } | { readonly refusal: string }>;
  /** Takes validated input. The requester is shown the card or the refusal by code, when the turn is committed. */
  propose(tool: WriteTool, input: JsonObject, reason: string | undefined): Promise<void>;
}

/** The part of a case that a turn is built from. */
export interface CaseView {
  /** The latest entries before this request, oldest first. */
  readonly history: readonly {
    readonly from: 'person' | 'bot';
    readonly name?: string;
    readonly text: string;
  }[];
  /** The case's latest operations, oldest first, with their status in words. */
  readonly operations: readonly {
    readonly id: string;
    readonly tool: string;
    readonly title: string;
    readonly status: string;
  }[];
  /** The files that were posted in this case, oldest first. */
  readonly documents?: readonly DocumentView[] | undefined;
  readonly request: { readonly name: string; readonly text: string };
  readonly now: Date;
}

/** For the audit trail: ids, codes, counts and digests, and no personal text. */
export interface TurnRecord {
  readonly model: string;
  readonly instructionsDigest: string;
  readonly toolsOffered: readonly string[];
  readonly steps: number;
  readonly tokens: number;
}

export type TurnFailure =
  | 'unreachable'
  | 'rejected'
  | 'filtered'
  | 'refused'
  | 'cut_off'
  | 'empty'
  | 'malformed'
  | 'unknown_tool'
  | 'too_many_steps'
  | 'too_many_tokens'
  | 'too_many_writes';

export type TurnOutcome = { readonly record: TurnRecord } & (
  | { readonly kind: 'proposed' }
  | { readonly kind: 'answered'; readonly text: string }
  /** Nothing was proposed. `detail` is a short cause, free of secrets, that the requester may be shown. */
  | {
      readonly kind: 'failed';
      readonly failure: TurnFailure;
      readonly passing: boolean;
      readonly detail?: string | undefined;
      readonly retryAfterMs?: number | undefined;
    }
);

export interface Agent {
  turn(view: CaseView, desk: Desk): Promise<TurnOutcome>;
}
