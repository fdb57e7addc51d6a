import type { Scope } from '../../core/expression/scope.ts';
import { sentAtOf } from '../../core/expression/time-slots.ts';
import { phrase } from '../../core/language/text.ts';
import type { ActionContent, Precondition } from '../../core/operation/action.ts';
import type { Facts, Fault, KeptFacts } from '../../core/operation/attempt.ts';
import type { Need } from '../../core/operation/need.ts';
import { type Operation, sealedOf, sourcesOf } from '../../core/operation/operation.ts';
import type { Edit } from '../../core/operation/progress.ts';
import type { Editor, Refusal, WaitReason } from '../../core/operation/reason.ts';
import type { SendingWindow } from '../../core/operation/window.ts';
import { flagsOf } from '../../core/sources/origin.ts';
import { isBehind, peopleBehind } from '../../core/value/caller.ts';
import { digestOf } from '../../core/value/digest.ts';
import type { Person } from '../../core/value/person.ts';
import { presentRequester } from '../../identity/callers.ts';
import { Undelivered } from '../../messages/messaging.ts';
import { type ActionAuthors, authorsOf, barring } from '../../policy/approvers.ts';
import { circumstances } from '../../policy/circumstances.ts';
import { withNamedApprovers } from '../../policy/named-approvers.ts';
import { sensitiveNames } from '../../tools/sensitive/inputs.ts';
import { isToolFailure, type RenderedWrite, type Tool, type ToolFailure } from '../../tools/tool.ts';
import { withDetailsFor } from '../requester-details.ts';
import { detailsOf, scopeBefore, withFacts } from '../scope.ts';
import type { Assessor, Candidate } from './assessor.ts';
import { historyFor } from './history.ts';
import { footprintUnder, suffices } from './kept-facts.ts';
import { withPeopleFound, withUsedDetails } from './person-inputs.ts';
import { fillSlots, findSlots } from './version-slots.ts';

export interface AssessedNo {
  readonly kind: 'no';
  readonly refusal: Refusal;
  /** Set where the policy allowed it, and the tool then said no. */
  readonly needs?: readonly Need[] | undefined;
}

export interface AssessedNotYet {
  readonly kind: 'not-yet';
  readonly fault: Fault;
  /** Set where the wait is somebody's decision, and no fault at all. */
  readonly halt?: WaitReason | undefined;
}

const DIRECTORY_FAULT: Fault = {
  code: 'directory_unavailable',
  message: phrase('reason.directory_down'),
};

function no(refusal: Refusal): AssessedNo {
  return { kind: 'no', refusal };
}

/** Asks the directory a question. A directory that cannot be asked is a passing fault: neither yes nor no. */
export async function askDirectory<Answer>(
  { log }: Pick<Assessor, 'log'>,
  question: Promise<Answer>,
): Promise<{ kind: 'answer'; answer: Answer } | AssessedNotYet> {
  try {
    return { kind: 'answer', answer: await question };
  } catch (err) {
    log.warn({ err }, 'the directory could not be asked');
    return { kind: 'not-yet', fault: DIRECTORY_FAULT };
  }
}

/**
 * The same for a question that decides who approves, such as who somebody's manager is. An error that will not pass,
 * such as a missing permission, is a no.
 */
export async function askDirectoryOrRefuse<Answer>(
  assessor: Pick<Assessor, 'log'>,
  question: Promise<Answer>,
): Promise<{ kind: 'answer'; answer: Answer } | AssessedNo | AssessedNotYet> {
  const error = await question.then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  return error instanceof Undelivered && !error.passing
    ? no({ code: 'directory_refused', message: error.text })
    : askDirectory(assessor, question);
}

/** The requester as they are now, with the details that the tool names. `known` spares looking them up. */
export async function requesterFor(
  assessor: Pick<Assessor, 'config' | 'directory' | 'log'>,
  { tool, proposal }: Operation,
  known?: Person,
): Promise<{ kind: 'answer'; answer: Person } | AssessedNo | AssessedNotYet> {
  const asked = await askDirectory(
    assessor,
    known ? Promise.resolve(known) : presentRequester(assessor, proposal),
  );
  if (asked.kind === 'not-yet') return asked;
  if (!asked.answer) return no({ code: 'requester_gone' });
  return askDirectoryOrRefuse(assessor, withDetailsFor(assessor, { name: tool }, asked.answer));
}

/** The needs with the people whom their rules name. An error is a no, and a directory that is down means waiting. */
export async function askForApprovers(
  assessor: Pick<Assessor, 'config' | 'directory' | 'log'>,
  tool: string,
  needs: readonly Need[],
  scope: Scope,
  authors: ActionAuthors,
): Promise<{ kind: 'answer'; answer: Need[] } | AssessedNo | AssessedNotYet> {
  const { config, directory } = assessor;
  const asked = await askDirectoryOrRefuse(
    assessor,
    withNamedApprovers(directory, config.policy.rulesFor(tool), needs, scope, authors),
  );
  if (asked.kind !== 'answer') return asked;
  return Array.isArray(asked.answer) ? { kind: 'answer', answer: asked.answer } : no(asked.answer);
}

export function editorsAfter({ sealed, proposal }: Operation, edit: Edit | undefined): readonly Editor[] {
  const earlier = sealed?.action.editors ?? proposal.step?.editors ?? [];
  return edit
    ? [...earlier.filter(({ id }) => id !== edit.by.id), { ...edit.by, account: edit.account }]
    : earlier;
}

/** The operation's input or its edit, validated, with its people as they are now. A timed undo keeps those of its grant. */
export function currentInput(
  gateway: Pick<Assessor, 'config' | 'directory'>,
  { sealed, proposal }: Operation,
  tool: Pick<Tool, 'inputs' | 'validate'>,
  edit: Edit | undefined,
): Promise<ReturnType<Tool['validate']>> {
  const isStored = (sealed ?? proposal.step ?? proposal.undoes) !== undefined;
  return withPeopleFound(
    gateway,
    tool,
    tool.validate(edit?.input ?? sealed?.action.input ?? proposal.input),
    {
      me: edit?.by ?? proposal.requester,
      found: proposal.step?.lasting ? 'timed-undo' : isStored ? 'refresh-or-keep' : 'refresh',
    },
  );
}

export function preconditionOf(
  { reliedOn }: RenderedWrite,
  { current, related, version }: Facts,
): Precondition {
  if (reliedOn) return { kind: 'values', values: reliedOn };
  if (version !== undefined) return { kind: 'version', version, relatedDigest: digestOf(related) };
  return { kind: 'read', digest: digestOf({ current, related }) };
}

/**
 * The schema, the requester's rights and the business checks, on a fresh read unless a stored one is given and
 * suffices. Preparing and every later re-check are this one function, so no check can be forgotten later.
 */
export async function assess(
  gateway: Assessor,
  operation: Operation,
  {
    knownFacts,
    edit,
    requester: given,
    toLookFor = false,
    stepWindow = operation.proposal.step?.window,
    notBefore = 0,
    plan = operation.proposal.step?.planName,
  }: {
    knownFacts?: KeptFacts | undefined;
    edit?: Edit;
    requester?: Person | undefined;
    /** The action is only to be looked for, so `alreadyDone` and `require` are left out: its own effect would decide them. */
    toLookFor?: boolean;
    /** For a step of a plan: the window that its `at` gives, and the time that it waits for behind earlier steps. */
    stepWindow?: SendingWindow | undefined;
    notBefore?: number;
    /** The plan's name, for a step that is only looked at. */
    plan?: string | undefined;
  } = {},
): Promise<Candidate | AssessedNo | AssessedNotYet> {
  const { config } = gateway;
  const tool = config.tools.get(operation.tool);
  if (tool?.kind !== 'write') return no({ code: 'tool_removed' });

  const asked = await requesterFor(gateway, operation, given);
  if (asked.kind !== 'answer') return asked;
  const requester = asked.answer;
  const policyRefusal = config.policy.refusalBeforeRead(tool, requester);
  if (policyRefusal) return no(policyRefusal);

  const found = await askDirectoryOrRefuse(gateway, currentInput(gateway, operation, tool, edit));
  if (found.kind !== 'answer') return found;
  const validated = found.answer;
  if ('problems' in validated) return no({ code: 'invalid_input', problems: validated.problems });
  const { input } = validated;
  const troubled = (
    { failure, passing }: ToolFailure,
    code: 'unreadable' | 'check_failed',
  ): AssessedNo | AssessedNotYet =>
    passing ? { kind: 'not-yet', fault: failure } : no({ code, message: failure.message });
  const resource = tool.resource(input);
  if (isToolFailure(resource)) return troubled(resource, 'check_failed');

  const unread = scopeBefore(operation, requester, input);
  const known = knownFacts && suffices(config, tool, knownFacts) ? knownFacts : undefined;
  const facts = await (known
    ? tool.redefine(known, unread)
    : tool.read(unread, footprintUnder(config, tool)));
  if (isToolFailure(facts)) return troubled(facts, 'unreadable');
  const read = withFacts(unread, facts);
  const window = stepWindow ?? tool.schedule?.(read, config.timeZone);
  const sendsAt = Math.max(gateway.db.now(), notBefore, window && !isToolFailure(window) ? window.from : 0);
  const scope = { ...read, sentAt: sentAtOf(sendsAt) };

  const editors = editorsAfter(operation, edit);
  const situation = { ...scope, ...circumstances(config, operation.proposal.place, sendsAt, plan) };
  const tallied = await historyFor(
    gateway,
    { id: operation.id, tool: tool.name, resource, ownId: facts.ownId },
    { requester, editors },
    situation,
  );
  if ('code' in tallied) return no(tallied);
  const { history } = tallied;

  const risk = { flagged: operation.proposal.risk !== undefined };
  const sources = flagsOf(sourcesOf(operation, input));
  const decision = config.policy.decide(tool, requester, { ...situation, history, risk, sources });
  if (!decision.allowed) return no(decision.policyRefusal);
  // What its own `at` puts off is judged when it is due, since the record may be otherwise by then.
  const isPutOff = !stepWindow && window && !isToolFailure(window) && window.from > gateway.db.now();
  // After the policy, so that nobody learns of a record by asking what they may not, and before `require`, which often fails then.
  const isDone = !toLookFor && !isPutOff && tool.isAlreadyDone(scope);
  const whyNot = toLookFor ? undefined : tool.failedCheck(scope, sensitiveNames(tool));
  // The proposal bars the owner that its caller had then. The config may have named another since.
  const newOwner = peopleBehind(requester.caller).filter(
    (each) => !isBehind(operation.proposal.caller, each),
  );
  const barred = [...(operation.proposal.step?.beneficiaries ?? []), ...newOwner.map(({ id }) => id)];
  const unnamed = decision.needs.map((need) => barring(need, barred, requester.id));
  const named = await askForApprovers(gateway, tool.name, unnamed, scope, authorsOf(operation, editors));
  if (isDone === true) {
    const timedUndo = await gateway.timedUndoOfSameChange(tool, resource, input);
    return {
      ...no({ code: 'already_done', timedUndo }),
      needs: named.kind === 'answer' ? named.answer : undefined,
    };
  }
  // A timed undo rests on its plan's approvals, so it goes ahead even if its own approvers cannot be found any more.
  if (named.kind !== 'answer' && !operation.proposal.step?.lasting) return named;
  const needs = named.kind === 'answer' ? named.answer : unnamed;
  if (whyNot !== undefined) return { ...no({ code: 'check_failed', message: whyNot }), needs };
  if (isToolFailure(window))
    return { ...no({ code: 'check_failed', message: window.failure.message }), needs };
  if (isToolFailure(isDone)) return troubled(isDone, 'check_failed');
  const rendered = tool.render(scope);
  if (isToolFailure(rendered)) {
    const objected = troubled(rendered, 'check_failed');
    return objected.kind === 'no' ? { ...objected, needs } : objected;
  }

  // Without `reliesOn` the version itself is approved, so it is filled in now and leaves no slot.
  const slots = findSlots(rendered.write);
  const content: ActionContent = {
    tool: { name: tool.name, version: tool.version, definition: facts.definition },
    target: { name: tool.target.name, address: tool.target.addressDigest },
    resource,
    input: withUsedDetails(input, tool.footprint),
    write: rendered.reliedOn ? rendered.write : fillSlots(rendered.write, slots, facts.version),
    versionAt: rendered.reliedOn ? slots : [],
    timeSlots: rendered.timeSlots,
    window,
    // A stored read is no longer whole. It met the action's precondition when it was.
    precondition:
      known && !rendered.reliedOn ? sealedOf(operation).action.precondition : preconditionOf(rendered, facts),
    requesterDetails: detailsOf(requester),
  };
  return {
    kind: 'candidate',
    tool,
    content,
    rendered,
    needs,
    rules: decision.rules,
    editors,
    history,
    facts,
    scope,
  };
}
