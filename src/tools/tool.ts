import type { Difference } from '../core/expression/comparisons.ts';
import type { Path } from '../core/expression/references.ts';
import type { InputType, Scope } from '../core/expression/scope.ts';
import type { Template } from '../core/expression/template.ts';
import type { TimeSlot } from '../core/expression/time-slots.ts';
import type { Text } from '../core/language/text.ts';
import type { ValueRow } from '../core/operation/action.ts';
import type { Facts, Report, VerifyConditions } from '../core/operation/attempt.ts';
import type { SendingWindow } from '../core/operation/window.ts';
import type { Json, JsonObject } from '../core/value/json.ts';
import type { Fault, Target, WriteCondition, WriteDescription, WriteOutcome } from './adapter.ts';
import type { InputOptions } from './input-options.ts';

/** A target as the config names it. */
export interface NamedTarget {
  readonly name: string;
  readonly addressDigest: string;
  readonly timeoutMs: number;
  /** How many operations one worker process runs against it at once. */
  readonly concurrency: number;
  /** The least time between the starts of two operations, over all workers. */
  readonly spacingMs: number | undefined;
  readonly connection: Target;
}

export interface InputField {
  readonly name: string;
  readonly type: InputType;
  readonly optional: boolean;
  readonly sensitive: boolean;
  /** Set on a text that may be empty whatever its schema says, so that a write can clear it. */
  readonly clearable?: boolean | undefined;
  /** Set on a person or a list of people. Their `schema` is that of the text which names them. */
  readonly person?: { readonly benefits: boolean } | undefined;
  readonly options?: InputOptions | undefined;
  /** Plain JSON Schema, without our own keys. */
  readonly schema: JsonObject;
}

export type { Facts };

/** A step that could not be done. Tools return these and throw only on a bug. */
export interface ToolFailure {
  readonly failure: Fault;
  readonly passing: boolean;
}

interface AnyTool {
  readonly name: string;
  readonly description: string;
  /** As declared; `compileTool` makes the same tool from it again. */
  readonly definition: JsonObject;
  /** A digest of the definition; see `versionOf`. */
  readonly version: string;
  readonly target: NamedTarget;
  readonly inputs: readonly InputField[];
  /** Each problem is a sentence that names the field and what it takes. */
  validate(input: JsonObject): { readonly input: JsonObject } | { readonly problems: readonly Text[] };
  /**
   * Reads the record, then each related one. A write tool without a `read` has `current: null`.
   * `alsoUsed` is what the rules see of them: a list in a record must be whole only where something uses it.
   */
  read(scope: Scope, alsoUsed?: readonly Path[]): Promise<Facts | ToolFailure>;
}

export interface ReadTool extends AnyTool {
  readonly kind: 'read';
  /** What it reads is shown to the requester alone. */
  readonly private: boolean;
  /** As `read`, where a write rests on it: a reply that reports errors is a failure. */
  readForWrite(scope: Scope, alsoUsed?: readonly Path[]): Promise<Facts | ToolFailure>;
  /** The record cut down to the fields that the model and the requester may see. */
  expose(current: Json): Json;
}

export interface RenderedWrite {
  /** Holds `VERSION_SLOT` wherever the version goes. */
  readonly write: JsonObject;
  /** Where in `write` the time of sending goes. */
  readonly timeSlots?: readonly TimeSlot[] | undefined;
  /** The `reliesOn` values by their source text, if the tool declares any. */
  readonly reliedOn: JsonObject | undefined;
  readonly title: string;
  /** The declared `show` rows. */
  readonly rows: readonly ValueRow[] | undefined;
  /** Always http or https. */
  readonly link: string | undefined;
}

export type ReadBackResult =
  | {
      /** `seen-before` and `failure-seen-before` have held since before the write. */
      readonly kind: 'seen' | 'failure-seen' | 'seen-before' | 'failure-seen-before' | 'not-seen';
      readonly after: Json;
      /** Set on `seen-before` if it holds only through `storedAs`, so that the target may have ignored the write. */
      readonly onlyAsStored?: true | undefined;
      /** Set where something that held before the write holds no longer. */
      readonly stillHolding?: VerifyConditions | undefined;
    }
  | ({ readonly kind: 'unreadable' } & ToolFailure);

export type MarkerSearchResult =
  | { readonly kind: 'found'; readonly result: Json; readonly reply?: Json }
  | { readonly kind: 'not-found' }
  | ({ readonly kind: 'unreadable' } & ToolFailure);

/** The window that `at` gives. Nothing, if it rests on an input that was left out: the write is then sent at once. */
export type Schedule = (scope: Scope, timeZone: string) => SendingWindow | ToolFailure | undefined;

/** What a reply held for the requester. */
export interface MintedSecret {
  readonly value: string;
  /** The texts of the reply that it was made from. They are removed from all else that the target says. */
  readonly parts: readonly string[];
}

export interface Reveal {
  readonly label: string;
  /** How long the requester has to look at it. */
  readonly withinMs: number;
  /** The fields of `result` that it is made from. */
  readonly paths: readonly Path[];
  secretIn(result: Json | undefined): MintedSecret | undefined;
  /** A copy of a result in which none of those fields can be read, wherever the result repeats them. */
  removedFrom(result: Json): Json;
}

export interface WriteTool extends AnyTool {
  readonly kind: 'write';
  readonly condition: WriteCondition;
  /** How long the target honours an idempotency key, if it does. */
  readonly keyWindowMs: number | undefined;
  readonly undoable: boolean;
  /** The tool that reverses it, and that tool's input. */
  readonly undo:
    | {
        readonly tool: string;
        readonly input: Template<JsonObject>;
        readonly pickings: readonly PickedInput[];
      }
    | undefined;
  readonly runbook: string | undefined;
  readonly reveal: Reveal | undefined;
  /** Renders `done` or `failed`, and a `link` that rests on the write. Absent where the tool has none of them. */
  readonly report: ((scope: Scope, ending: 'done' | 'failed' | undefined) => Report) | undefined;
  /** All that its expressions, or its code, can see of the scope. */
  readonly footprint: readonly Path[];
  readonly picked: {
    /** What these three pick, and so what has to be kept of `result`, `response` and `after`. */
    readonly verify: readonly Path[];
    readonly undo: readonly Path[];
    readonly report: readonly Path[];
    /** The fields of its own record that an approval rests on. Without `reliesOn`, that is the whole. */
    readonly reliedOn: readonly Path[];
  };
  /** The name of the record that it locks, in lower case. It rests on the input alone. */
  resource(input: JsonObject): string | ToolFailure;
  /** Two requests that agree on these inputs are on one record: those of `resource` and `read`, or else all. */
  readonly namedBy: readonly string[];
  /** The `otherwise` of the first `require` that does not hold, or why one could not be evaluated. The `sensitive` inputs are masked in it. */
  failedCheck(scope: Scope, sensitive?: readonly string[]): Text | undefined;
  /** Whether `alreadyDone` holds. A failure means that it could not be evaluated. */
  isAlreadyDone(scope: Scope): boolean | ToolFailure;
  render(scope: Scope): RenderedWrite | ToolFailure;
  /** Set if it has `at`. */
  readonly schedule: Schedule | undefined;
  /** Whether any of its expressions uses `sentAt`. */
  readonly usesSentAt: boolean;
  /** The title alone, or the tool's name in words where the scope does not suffice for it. */
  title(scope: Scope): string;
  describe(write: JsonObject): WriteDescription;
  /** Whether the written field at this path is known to replace the same field of `current`, which may be a parent. */
  replaces(path: Path): boolean;
  /** Whether the write, the title or a `show` row is made from this input. */
  rendersInput(name: string): boolean;
  /** The write as it would leave, where the adapter can tell. */
  transcribe(write: JsonObject, idempotencyKey: string): string | undefined;
  /** Never throws. The tool's overrides and `output` schema are already applied, and secrets removed. */
  send(
    write: JsonObject,
    idempotencyKey: string,
    scope: Scope,
    definition?: string,
  ): Promise<WriteOutcome & { readonly secret?: MintedSecret | undefined }>;
  /** Whether the target can be asked by receipt what became of an attempt. */
  readonly traceable: boolean;
  /** Earlier facts with the target's definition of the call as it is now, which our own write cannot have changed. */
  redefine(facts: Facts, scope: Scope): Promise<Facts | ToolFailure>;
  /** Never throws. Unknown where the adapter takes no receipts. */
  trace(receipt: JsonObject, scope: Scope): Promise<WriteOutcome>;
  /** Why the target would not take this write, where it can be asked beforehand. */
  dryRun(write: JsonObject, scope: Scope): Promise<ToolFailure | undefined>;
  readonly verify: {
    readonly withinMs: number;
    /** Whether its read or conditions use `result` or `response`. */
    readonly needsReply: boolean;
    /** Whether it has `failed`, so that a write which the target accepted can still fail. */
    readonly canFail: boolean;
    /** What holds before the write, and in which reply. It is judged on `scope.current` if it uses the tool's own read. */
    before(
      scope: Scope,
    ): Promise<VerifyConditions & { readonly reply?: Json | undefined; readonly unread?: true | undefined }>;
    /** Whether `scope.current` differs from the input only by what `storedAs` removes, so that no look could see the write. */
    cannotShow(scope: Scope): boolean;
    /** Where `scope.after` is not as `that` expects it. `wasSent` says that the expected value is an input as it was given. */
    differences(scope: Scope): (Difference & { readonly wasSent: boolean })[];
    /** What `before` leaves open is judged on `scope.current`, if the same record is read back. */
    look(scope: Scope, before?: VerifyConditions): Promise<ReadBackResult>;
  };
  readonly reconcile:
    | {
        readonly settleAfterMs: number | undefined;
        /** Whether it looks for `operation.id`, which no older record can hold. Of code, nobody can tell. */
        readonly marker: 'used' | 'unused' | 'unknown';
        /** The search before the write. It is not made for a marker, and is judged on `scope.current` if it is the tool's own read. */
        before(scope: Scope): Promise<MarkerSearchResult | undefined>;
        /** `not-found` only where `applied` evaluated to false on a whole read. */
        look(scope: Scope): Promise<MarkerSearchResult>;
      }
    | undefined;
}

export type Tool = ReadTool | WriteTool;

export function isToolFailure(value: unknown): value is ToolFailure {
  return typeof value === 'object' && value !== null && 'failure' in value && 'passing' in value;
}

/** One input of a later call, and what its template picks. */
export interface PickedInput {
  readonly name: string;
  readonly paths: readonly Path[];
}
