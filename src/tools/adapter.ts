import type { ZodObject } from 'zod';
import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import type { Text } from '../core/language/text.ts';
import type { Fault, WriteOutcome } from '../core/operation/attempt.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import type { Json, JsonObject } from '../core/value/json.ts';

export type { Fault, OutcomeKind, WriteOutcome } from '../core/operation/attempt.ts';

/** The code of the fault with which a target refuses a write only to say "slow down". The write is then sent later. */
export const RATE_LIMITED = 'rate_limited';

/** The code for one kind of target. It reports facts; the gateway owns order, retries and every verdict. */
export interface Adapter {
  /** Checks the adapter's own keys of a target. It opens no connection. */
  open(settings: JsonObject, context: TargetContext): Target;
  /** The schemas that `open` checks its keys with, one for each form that a target may take. For editors. */
  keys?(folder: string): readonly ZodObject[];
}

export interface TargetContext {
  readonly configPath: ConfigPath;
  /** No read or write may take longer, connecting and the whole reply included. */
  readonly timeoutMs: number;
  /** The config file's folder, against which relative paths are resolved. */
  readonly folder: string;
}

export interface Target {
  /** Which system this is, without secrets. An approval is bound to its digest. */
  readonly address: string;
  /** Whole tool definitions, without `target`, that a config takes with `use`. An `undo` names another of them. */
  readonly readyTools?: Readonly<Record<string, JsonObject>>;
  /** Every credential in use now. They are removed from all that the target answers. */
  secrets(): readonly string[];
  /** Compiles a `read`, `related.NAME`, `verify.read` or `reconcile.read`. */
  reader(declared: Json, context: CallContext): Reader;
  /** Compiles the adapter's own keys of `write`. */
  writer(declared: JsonObject, context: WriteContext): Writer;
  /** Tries the settings, changing nothing. `reached` is an answer that does not show the credentials to be good. */
  probe?(): Promise<'admitted' | 'reached' | Fault>;
  close(): Promise<void>;
}

export interface CallContext {
  readonly configPath: ConfigPath;
  readonly vocabulary: Vocabulary;
}

export type WriteCondition = 'etag' | 'version' | 'absent' | 'none';

export interface WriteContext extends CallContext {
  readonly condition: WriteCondition;
  /** `write.idempotency` without its `window`. An adapter that cannot send a key must refuse it. */
  readonly idempotency: JsonObject | undefined;
}

export interface Reader {
  /** The names of the scope that this read uses. */
  readonly uses: ReadonlySet<string>;
  /** It is code, so `uses` says only what it is given. */
  readonly opaque?: boolean | undefined;
  read(scope: Scope): Promise<ReadOutcome>;
}

export interface CutPart {
  /** The fields that lead to it, such as `lines` in an invoice. */
  readonly path: readonly string[];
  readonly partial: string;
  readonly cutShort?: Fault | undefined;
  /** It is only as long as the read asked for, which is enough where no write rests on it. */
  readonly asAsked?: boolean | undefined;
}

export type ReadOutcome =
  | {
      readonly kind: 'read';
      readonly value: Json;
      /** The target's own version tag, fit for a conditional write; or why there is none. */
      readonly tag?: string | { readonly unusable: Text } | undefined;
      /** Why the reply may leave something out, if it says so. What it lacks is then not proven absent. */
      readonly partial?: string | undefined;
      /** The reply says that something failed. No write is checked or approved on it. */
      readonly reportsErrors?: boolean | undefined;
      /** Why records that the tool asked for are left out. Only a search for a marker can use the rest. */
      readonly cutShort?: Fault | undefined;
      /** Parts of the reply that go on. Each counts as `partial` and `cutShort` only where something uses it. */
      readonly cutParts?: readonly CutPart[] | undefined;
    }
  | {
      readonly kind: 'failed';
      readonly fault: Fault;
      /** Whether asking again later may help. */
      readonly passing: boolean;
      /** Matched against the tool's `missing` list. */
      readonly status?: number | undefined;
    };

export interface Writer {
  /** The whole write, without secrets. `VERSION_SLOT` stands wherever the version goes. */
  render(scope: Scope): JsonObject;
  /** Everything in a rendered write, for the approver. */
  describe(write: JsonObject): WriteDescription;
  /** Whether the write sets fields of the very record that this declared read gives. A card then shows their old values. */
  updates?(read: Json): boolean;
  /** The write as it would leave, with `[secret]` for each credential. Without this, it is shown as JSON. */
  transcribe?(write: JsonObject, idempotencyKey: string): string;
  /** Sends once: no retries and no redirects. Whatever it throws counts as `unknown`. `definition` is the digest of the one that was approved. */
  send(write: JsonObject, idempotencyKey: string, definition?: string): Promise<WriteOutcome>;
  /**
   * The outcome, as the target knows it now, of the sending that gave this receipt. It changes nothing. A receipt is
   * stored, so a reply belongs under its key `response`, which is cut down like any reply.
   */
  trace?(receipt: JsonObject): Promise<WriteOutcome>;
  /** What the call means at the target now, where that can change without the config. An approval is bound to it. */
  definition?(): Promise<ReadOutcome>;
  /** Asks the target what it would answer, changing nothing. It runs before each card, and so without approval. */
  dryRun?(write: JsonObject): Promise<WriteOutcome>;
}

export interface WriteDescription {
  /** Such as `PATCH /resources/res_184`. */
  readonly call: string;
  /** Each value that `call` does not show. `path` is where it lies in the record, as far as that is known. */
  readonly fields: readonly { readonly path: readonly string[]; readonly value: Json }[];
}
