import type { Text } from '../language/text.ts';
import { sourcesWithin, type ValueSource } from '../sources/origin.ts';
import type { Caller } from '../value/caller.ts';
import type { SourceDocument } from '../value/document.ts';
import { isJsonObject, type Json, type JsonObject } from '../value/json.ts';
import type { Place } from '../value/person.ts';
import type { SealedAction } from './action.ts';
import type { Approval, EarlierApproval } from './approval.ts';
import { type Attempt, type KeptFacts, withOutcome } from './attempt.ts';
import type { Citation } from './business-rule.ts';
import type { PlanUndo, StepOfPlan } from './plan.ts';
import type { Progress, Question, UndoRequest } from './progress.ts';
import type { NamedPerson, Reason, Rejection } from './reason.ts';
import { isFinal, type State } from './states.ts';

/** What a turn of the agent adds to a proposal. None of it can allow anything. */
export interface Advice {
  /** The model's warning. Empty where its words may not be shown. */
  readonly risk?: string | undefined;
  readonly hearBack?: FollowUpRequest | undefined;
  /** The business rules that were in context, as the model saw them. */
  readonly citations?: readonly Citation[] | undefined;
  /** Where the proposed values stand, as far as a card points it out. Absent where no model proposed them. */
  readonly sources?: readonly ValueSource[] | undefined;
  /** Who turned the same change down earlier in the case. */
  readonly rejectedBy?: string | undefined;
}

/** What was asked for. It never changes. */
export interface Proposal extends Advice {
  readonly requester: NamedPerson;
  readonly email: string | null;
  readonly groups: readonly string[];
  /** The program that asked, if it came through the HTTP API or MCP. */
  readonly caller?: Caller | undefined;
  /** The requester's account on the platform of `place`. */
  readonly account: string;
  readonly place: Place;
  readonly words: Text;
  readonly modelReason?: string | undefined;
  readonly documents?: readonly SourceDocument[] | undefined;
  readonly input: JsonObject;
  readonly sensitive: boolean;
  /** Their names. Version 0.1.0 did not store them. */
  readonly sensitiveInputs?: readonly string[] | undefined;
  /** Stands in until there is an action. Sensitive inputs are masked in it. */
  readonly title: Text;
  /** The write that it takes back, where a person has asked for that. */
  readonly undoes?: string | undefined;
  /** Set on a plan. */
  readonly plan?: { readonly undoes?: PlanUndo | undefined } | undefined;
  /** Set on a step of a plan. */
  readonly step?: StepOfPlan | undefined;
}

/** One governed write, as stored. Times are the database's, in milliseconds. */
export interface Operation {
  readonly id: string;
  readonly caseId: string;
  readonly requestId: string;
  readonly tool: string;
  readonly target: string;
  readonly state: State;
  /** Raised by every change. Zero until it is first stored. */
  readonly version: number;
  readonly createdAt: number;
  readonly proposal: Proposal;
  readonly progress: Progress;
  /** The latest revision, and what is kept of the read that it was made from. Absent until the checks have passed once. */
  readonly sealed: (SealedAction & { readonly facts: KeptFacts }) | undefined;
  /** Those given for the latest revision. */
  readonly approvals: readonly Approval[];
  /** They are not copied into `progress`, where an erasure could not take out just one person's name. */
  readonly earlierApprovals?: readonly EarlierApproval[] | undefined;
  readonly attempts: readonly Attempt[];
  readonly resourceKey: string | null;
  readonly dueAt: number | null;
  /** Since when its outcome has been unknown. It stays set through resends, until the end. */
  readonly doubtedAt: number | null;
  /** Since when a passing fault has kept it from going on. */
  readonly heldUpAt: number | null;
  /** How ops has been told of it. */
  readonly alert: 'card' | 'summary' | null;
}

/** The operation's action. Call it only in the states in which the database requires one. */
export function sealedOf(operation: Operation): NonNullable<Operation['sealed']> {
  if (!operation.sealed) throw new Error(`${operation.id} is ${operation.state} without an action`);
  return operation.sealed;
}

/** The sources for an action with this input. Each revision takes them from the last, so that the hash covers them. */
export function sourcesOf({ sealed, proposal }: Operation, input: JsonObject): ValueSource[] | undefined {
  return sourcesWithin(sealed ? sealed.action.sources : proposal.sources, input);
}

/** The read on which it was last sent or, failing that, approved. */
export function lastRead(operation: Operation): KeptFacts {
  return operation.attempts.at(-1)?.sending.facts ?? sealedOf(operation).facts;
}

/** What is kept of the write's reply, or of what was found in place of a lost one. */
export function resultOf({ attempts, progress }: Operation): Json | undefined {
  if (progress.found) return progress.found.result;
  return withOutcome(attempts, 'accepted').at(-1)?.outcome?.response?.['body'];
}

/**
 * The id of the record that a completed operation made. It is kept only if the tool names `result.id`, as one does that
 * reads the new record back or undoes it.
 */
export function newRecordId(operation: Operation): string | undefined {
  if (operation.state !== 'COMPLETED' || wasAlreadyDone(operation)) return undefined;
  const [id, readId] = [resultOf(operation), lastRead(operation).current].map((record) =>
    isJsonObject(record) ? record['id'] : undefined,
  );
  return id === undefined || id === readId || typeof id === 'object' ? undefined : String(id);
}

/**
 * Whether the operation's personal text has been erased. It then has the usual shape, with ids for names and nothing
 * for values.
 */
export function isErased({ state, progress }: Pick<Operation, 'state' | 'progress'>): boolean {
  return progress.reason?.code === 'erased' && isFinal(state);
}

/** Whether it completed for this reason, even if its text has been erased since. */
export function completedAs({ state, progress: { reason } }: Operation, code: Reason['code']): boolean {
  return state === 'COMPLETED' && (reason?.code === 'erased' ? reason.was : reason)?.code === code;
}

/** Whether it completed without a write, since its result was in place. It then has nothing to undo, and may have no action. */
export function wasAlreadyDone(operation: Operation): boolean {
  return completedAs(operation, 'already_done');
}

/** Whether some of it is for its approvers' eyes alone. */
export function isSensitive({ proposal, sealed, progress }: Operation): boolean {
  // What a running plan is told belongs to the steps that use it, which have cards of their own.
  const conceals = progress.concealed !== undefined && !progress.run;
  return proposal.sensitive || sealed?.action.shown.masked !== undefined || conceals;
}

export function openQuestion({ state, progress }: Operation): Question | undefined {
  return state === 'AWAITING_APPROVAL'
    ? progress.questions?.find(({ answer }) => answer === undefined)
    : undefined;
}

/** The rejection, if whoever rejected has given no reason for it yet. */
export function unexplainedRejection({ progress: { reason } }: Operation): Rejection | undefined {
  return reason?.code === 'rejected' && !reason.note ? reason : undefined;
}

/** The request that has undone the operation, or still may. */
export function standingUndo({ progress }: Operation): UndoRequest | undefined {
  return progress.undos?.findLast(({ outcome }) => outcome !== 'not-done');
}

/** Whether ops has something to decide. They have not while new evidence is being followed up. */
export function isUnsettled({ doubtedAt, state }: Operation): boolean {
  return doubtedAt !== null && state !== 'VERIFYING';
}

/** The model's request to be asked again. */
export interface FollowUpRequest {
  readonly on: 'trouble' | 'any_outcome';
  /** The key of the request that a person made. */
  readonly origin: string;
}
