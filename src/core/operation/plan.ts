import type { Text } from '../language/text.ts';
import type { Json, JsonObject } from '../value/json.ts';
import type { PersonDetails } from '../value/person.ts';
import type { Report } from './attempt.ts';
import type { Need } from './need.ts';
import type { Editor, LaterChange, NamedPerson, Reason, ValueRow } from './reason.ts';
import type { State } from './states.ts';
import type { SendingWindow } from './window.ts';

/** Stands where an operation has its target. Plans share a lane under this name. */
export const PLANS = 'plans';

/**
 * How far a plan's approval reaches for one write.
 * - `exact`: it was read and rendered for the card, and only that action is covered.
 * - `follows`: it builds on earlier steps, and is covered on the record as they leave it.
 * - `lasting`: a timed undo, covered with the values shown, whatever becomes of the people and the approval's expiry.
 * - `own`: it gets its own card.
 */
export type ApprovalCover = 'exact' | 'follows' | 'lasting' | 'own';

/** One write or read of a step. A step has one, unless it is a batch. */
export interface PlannedItem {
  readonly title: Text;
  /** As on an operation's own card. */
  readonly record?: string | undefined;
  readonly overrides?: LaterChange | undefined;
  readonly rows: readonly ValueRow[];
  /** For a tool with sensitive inputs: all that may appear outside the approvers' channel. */
  readonly masked?: { readonly title: Text; readonly rows: readonly ValueRow[] } | undefined;
  readonly cover: ApprovalCover;
  /** With `exact`, the digest of the action's content. With `follows`, that of the relied-on facts, if they exist yet. */
  readonly digest?: string | undefined;
  /** Set where its tool's own `at` schedules it. */
  readonly window?: SendingWindow | undefined;
  /** Why it is left out. */
  readonly skipped?: Reason | undefined;
  /** Why it had nothing to do when the card was made. It is judged again when its time comes. */
  readonly notNeeded?: Reason | undefined;
  /** In a list from a read: what tells it from the other items. */
  readonly key?: string | undefined;
}

export interface PlannedStep {
  readonly id: string;
  readonly kind: 'read' | 'write' | 'undo' | 'ask';
  readonly title: Text;
  readonly target: string;
  /** The digest of its tool's version and its target's address. */
  readonly means?: string | undefined;
  readonly batch: boolean;
  /** Set where its items come from a read. `unread` means that the card could not show them. */
  readonly list?: 'read' | 'unread' | undefined;
  /** Its `when`, where earlier steps decide that. */
  readonly when?: string | undefined;
  readonly undoable: boolean;
  /** The wait before it or, for a timed undo, since the step that it undoes. */
  readonly afterMs: number;
  /** Set where the step has `at`. */
  readonly window?: SendingWindow | undefined;
  /** The rows that all its items have in common. */
  readonly rows: readonly ValueRow[];
  readonly items: readonly PlannedItem[];
}

/** What a plan's approvers see, and the templates that its steps are derived from. Part of the hashed action. */
export interface PlanOutline {
  readonly definition: JsonObject;
  readonly steps: readonly PlannedStep[];
  /** Shows that what the card claims was made from this definition and input. */
  readonly mac: string;
}

export interface Reversal {
  readonly tool: string;
  readonly input: JsonObject;
}

/** What a plan that undoes another is made of. */
export interface PlanUndo {
  readonly plan: string;
  /** In the order in which they run. `step` and `items` are positions in the plan that is undone. */
  readonly steps: readonly {
    readonly step: number;
    readonly tool: string;
    readonly items: readonly {
      readonly item: number;
      readonly input: JsonObject;
      /** The write that it takes back. Version 0.1.0 did not store it. */
      readonly undoes?: string | undefined;
    }[];
  }[];
  /** The titles of what cannot be undone. */
  readonly standing: readonly Text[];
}

/** Where one item stands. */
export interface PlanItemState {
  readonly status: 'todo' | 'open' | 'done' | 'failed' | 'skipped' | 'undone';
  readonly tries?: number | undefined;
  readonly title?: Text | undefined;
  readonly record?: string | undefined;
  /** Its latest operation, as last seen. */
  readonly operation?: { readonly id: string; readonly version: number; readonly state: State } | undefined;
  readonly reason?: Reason | undefined;
  /** Since when it has been kept from going on. */
  readonly blockedAt?: number | undefined;
  /** The plan's approval no longer covers it, as when it has had a card of its own or may have been sent. */
  readonly spent?: true | undefined;
  /** Its latest operation has a card of its own, whose values may differ from those on the plan's. */
  readonly ownCard?: true | undefined;
  /** What an approver has asked on that card, until it is answered. */
  readonly question?: { readonly by: NamedPerson; readonly text: string } | undefined;
  readonly doneAt?: number | undefined;
  readonly undo?: Reversal | undefined;
  readonly report?: Report | undefined;
  /** It is done, and the target no longer showed its result when the plan last looked. */
  readonly notInPlace?: true | undefined;
}

/** How far an approved plan has got. */
export interface PlanRun {
  /** By step, then by item. Items that a read gave only after the approval come behind those of the card. */
  readonly entries: readonly (readonly PlanItemState[])[];
  /** What templates see as `steps`: only what a later step names. */
  readonly values: JsonObject;
  /** By step id: the items of a list from a read, in the order of `entries`, once the step has begun. */
  readonly lists?: Readonly<Record<string, Json[] | undefined>> | undefined;
  /** Who gave each step's details, where that was not the requester. */
  readonly givers?: Readonly<Record<string, Editor | undefined>> | undefined;
  /** The step that is next or under way, and since when. */
  readonly at: number;
  readonly since: number;
  /** While it waits for a person's input. */
  readonly askingUntil?: number | undefined;
  /** While it waits to be continued, undone or closed. */
  readonly stoppedAt?: number | undefined;
  readonly withdrawnBy?: NamedPerson | undefined;
  /** When it last read back what it has left standing. */
  readonly lookedAt?: number | undefined;
  /** Somebody chose to leave it as it is. */
  readonly closed?: true | undefined;
  /** An Undo has taken some of it back. */
  readonly reversed?: true | undefined;
  /** When its next timed undo is due. */
  readonly undoAt?: number | undefined;
  /** The plan that is undoing this one, as last seen. */
  readonly undoing?: { readonly id: string; readonly version: number } | undefined;
  readonly reconfigured?: true | undefined;
  /** Something that it rests on was not signed by this key, so every further step gets its own card. */
  readonly untrusted?: true | undefined;
  /** When ops was last told of blocked timed undos, and how bad it was. */
  readonly alerted?: { readonly at: number; readonly weight: number } | undefined;
  readonly mac?: string | undefined;
}

/** What lets one step rest on its plan's approvals. Code derives it from the plan's hashed action. */
export interface Mandate {
  readonly planHash: string;
  readonly needs: readonly Need[];
  readonly askedAt: number;
  /** When the plan's card stopped waiting, and so escalating. Version 0.1.0 did not store it. */
  readonly waitedUntil?: number | undefined;
  readonly editors: readonly Editor[];
  readonly means: string;
  readonly input: string;
  /** Digests that the step must match, where it is bound to them. */
  readonly substance?: string | undefined;
  readonly precondition?: string | undefined;
  /** The window that the plan's card showed for it. */
  readonly window?: SendingWindow | undefined;
}

/** What makes an operation a step. */
export interface StepOfPlan {
  readonly plan: string;
  readonly planName: string;
  readonly batch: boolean;
  readonly lasting: boolean;
  /** From the step's `at`. It takes the place of its tool's. */
  readonly window?: SendingWindow | undefined;
  /** On a timed undo: the operation that it takes back. */
  readonly grant?: string | undefined;
  /** On a timed undo: the requester's, as the plan's action has them. */
  readonly requesterDetails?: PersonDetails | undefined;
  /** Who had a hand in its values, beside the requester. They are barred from a card of its own. */
  readonly editors: readonly Editor[];
  readonly mandate: Mandate | undefined;
  readonly mac: string;
  /** Who benefits from its plan, and so cannot approve a card of its own either. */
  readonly beneficiaries?: readonly string[] | undefined;
  /** The fields of its result that later steps use or rely on. */
  readonly passesOn: readonly (readonly string[])[];
}

/** Whether something was skipped because there was nothing to do, and not because it was refused. */
export function isNeedless(reason: Reason | undefined): boolean {
  return ['already_done', 'condition_not_met', 'no_longer_listed', 'nothing_to_undo'].includes(
    reason?.code ?? '',
  );
}

/** How many items were skipped because they were refused. */
export function countLeftOut(steps: readonly PlannedStep[], { entries }: PlanRun): number {
  return entries.flatMap((row, at) =>
    row.filter(
      ({ status, reason }, item) =>
        status === 'skipped' && !isNeedless(steps[at]?.items[item]?.skipped ?? reason),
    ),
  ).length;
}

/** Whether the plan stands still before or at this step. A timed undo holds up no other. */
export function waits({ kind, afterMs, window, items }: PlannedStep): boolean {
  const isScheduled = window !== undefined || items.some((item) => item.window);
  return kind === 'ask' || (kind !== 'undo' && (afterMs > 0 || isScheduled));
}

/** Whether the card counts on this item being sent. */
export function isExpected({ skipped, notNeeded }: PlannedItem): boolean {
  return !skipped && !notNeeded;
}

/** The operations that a plan is waiting for, each with the version that it has seen. */
export function awaitedBy({ entries, undoing }: PlanRun): Record<string, number> {
  const open = entries.flat().flatMap(({ status, operation }) => (status === 'open' && operation) || []);
  return Object.fromEntries([...open, ...(undoing ? [undoing] : [])].map(({ id, version }) => [id, version]));
}

/** The writes that are done and not undone, by position. */
export function standingIn(
  steps: readonly PlannedStep[],
  { entries }: PlanRun,
): { step: number; item: number }[] {
  return entries.flatMap((row, step) =>
    steps[step]?.kind === 'write'
      ? row.flatMap(({ status }, item) => (status === 'done' ? { step, item } : []))
      : [],
  );
}

/** Whether the timed undo of this write found that the record has been changed since. */
export function wasChangedSince({ entries }: PlanRun, write: { step: number; item: number }): boolean {
  const id = entries[write.step]?.[write.item]?.operation?.id;
  return entries.some((row) => {
    const reason = row[write.item]?.reason;
    return reason?.code === 'grant_changed' && reason.grant === id;
  });
}

/** Whether an Undo would have anything to do. */
export function hasUndoable(steps: readonly PlannedStep[], run: PlanRun): boolean {
  return standingIn(steps, run).some(({ step, item }) => run.entries[step]?.[item]?.undo !== undefined);
}
