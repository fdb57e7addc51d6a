import type { TimeSlot } from '../expression/time-slots.ts';
import type { Text } from '../language/text.ts';
import type { ValueSource } from '../sources/origin.ts';
import type { Caller } from '../value/caller.ts';
import type { KeyPath } from '../value/config-path.ts';
import { digestOf, digestOfText } from '../value/digest.ts';
import { canonicalJson, type Json, type JsonObject, parseOwn } from '../value/json.ts';
import type { PersonDetails } from '../value/person.ts';
import type { Citation } from './business-rule.ts';
import type { Need } from './need.ts';
import type { PlanOutline } from './plan.ts';
import type { Editor, LaterChange, ValueRow } from './reason.ts';
import type { SendingWindow } from './window.ts';

export type { ValueRow };

export type Precondition =
  /** The tool's `reliesOn` values. Anything else may move. */
  | { readonly kind: 'values'; readonly values: JsonObject }
  | { readonly kind: 'version'; readonly version: Json; readonly relatedDigest: string }
  | { readonly kind: 'read'; readonly digest: string };

/** What the approvers saw. It is hashed with the rest, so a card cannot say one thing while another is sent. */
export interface ShownOnCard {
  readonly title: Text;
  /** The name of the record that was read, where the title lacks it. It is for people, and never reaches the model. */
  readonly record?: string | undefined;
  readonly rows: readonly ValueRow[];
  /** The inputs that nothing else on the card shows. */
  readonly inputs?: readonly ValueRow[] | undefined;
  /** Set on an undo that would also take back a later change. */
  readonly overrides?: LaterChange | undefined;
  readonly call: string;
  /** The write's own fields, where `rows` are the tool's `show` rows. */
  readonly fields: readonly ValueRow[];
  /** Set where `rows` are the tool's `show` rows. */
  readonly declared?: true | undefined;
  readonly link?: string | undefined;
  /** The label of the secret that the requester will be shown. */
  readonly reveals?: string | undefined;
  readonly undoable: boolean;
  /** The running totals that the rules saw, this operation included. */
  readonly totals?:
    readonly { readonly name: string; readonly total: Json; readonly count: Json }[] | undefined;
  /** Whether the target itself refuses the write if the record has moved. */
  readonly enforced: boolean;
  /** For a tool with sensitive inputs: all that may appear outside the approvers' channel. */
  readonly masked?: { readonly title: Text; readonly rows: readonly ValueRow[] } | undefined;
}

/** What will be done. Two actions with equal content differ only in how they were shown and asked for. */
export interface ActionContent {
  readonly tool: {
    readonly name: string;
    readonly version: string;
    readonly definition?: string | undefined;
  };
  readonly target: { readonly name: string; readonly address: string };
  readonly resource: string;
  readonly input: JsonObject;
  readonly write: JsonObject;
  /** Where in `write` the version that is read just before sending goes. */
  readonly versionAt: readonly KeyPath[];
  /** Where in `write` the time of sending goes, and with which offsets. */
  readonly timeSlots?: readonly TimeSlot[] | undefined;
  /** Set if it is scheduled. A plan has one if nothing but reads comes before its first scheduled step. */
  readonly window?: SendingWindow | undefined;
  readonly precondition: Precondition;
  /** Kept so that expressions see after the write what they saw before it. */
  readonly requesterDetails?: PersonDetails | undefined;
}

/** An equal request, and where it stood when approval was asked for. */
export interface Repeat {
  readonly id: string;
  readonly status: 'open' | 'unknown' | 'done';
}

export interface Repeats {
  readonly named: readonly Repeat[];
  /** How many others there are. */
  readonly more: number;
}

export interface Action extends ActionContent {
  readonly tenant: string;
  readonly operation: string;
  readonly revision: number;
  readonly requester: string;
  readonly caller?: Caller | undefined;
  /** Keeps the hash, which outlives personal text in the record, from being a way to guess that text. */
  readonly salt: string;
  readonly needs: readonly Need[];
  /** From when the expiry, reminders and escalations count. */
  readonly askedAt: number;
  /** Whoever has edited this or an earlier revision. */
  readonly editors: readonly Editor[];
  readonly shown: ShownOnCard;
  /** The operation's page in the console, where a rule asks for a passkey. */
  readonly approveAt?: string | undefined;
  /** The business rules that were in the model's context, as they stood when approval was asked for. */
  readonly citations?: readonly Citation[] | undefined;
  /** The values of `input` that a model took from a file or from someone else, or that stand nowhere. */
  readonly sources?: readonly ValueSource[] | undefined;
  readonly repeats?: Repeats | undefined;
  /** Set on a plan's own action. */
  readonly outline?: PlanOutline | undefined;
  /** Set on a step that rests on its plan's approvals: the hash of the plan's action. */
  readonly underPlan?: string | undefined;
}

export interface SealedAction {
  readonly action: Action;
  /** Canonical JSON: what is stored, hashed, shown and executed. */
  readonly text: string;
  readonly hash: string;
}

export function seal(action: Action): SealedAction {
  const text = canonicalJson(action);
  return { action, text, hash: digestOfText(text) };
}

/** Parses a stored action. The hash is computed and never read, so an edited text matches no approval. */
export function unseal(text: string): SealedAction {
  return { action: parseOwn<Action>(text), text, hash: digestOfText(text) };
}

export function differs(
  one: ActionContent,
  other: ActionContent,
  ...parts: (keyof ActionContent)[]
): boolean {
  return parts.some((part) => canonicalJson(one[part] ?? null) !== canonicalJson(other[part] ?? null));
}

/** Derived and not drawn, so that it is the same after a restore. A target may have stored a conflict under the last key. */
export function idempotencyKey(actionHash: string, cleanConflicts: number): string {
  return digestOf([actionHash, cleanConflicts]).slice(0, 32);
}

/** A digest of the name as it was typed, whatever the letter case. Locks go by `recordKey`, which matches more. */
export function resourceKey(resource: string): string {
  return digestOfText(resource.normalize('NFKC').toLowerCase()).slice(0, 32);
}

export function shortHash(hash: string): string {
  return hash.slice(0, 8);
}
