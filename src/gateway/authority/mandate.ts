import type { Action, ActionContent } from '../../core/operation/action.ts';
import type { Operation } from '../../core/operation/operation.ts';
import { hasOwnCard } from '../../core/operation/plan-state.ts';
import type { Mandate, StepOfPlan } from '../../core/operation/plan.ts';
import type { RevisionReason } from '../../core/operation/reason.ts';
import { isSigned, signature } from '../../core/operation/signature.ts';
import { digestOf, digestOfText } from '../../core/value/digest.ts';
import { canonicalJson } from '../../core/value/json.ts';
import { type Keys, keysOf } from '../../core/value/keys.ts';
import { mapPeople } from '../../core/value/person-input.ts';
import type { Person } from '../../core/value/person.ts';

function stepStatement(
  { id, tool, proposal }: Operation,
  step: Omit<StepOfPlan, 'mac'>,
): [string, ...unknown[]] {
  return [
    'step',
    id,
    tool,
    proposal.requester.id,
    proposal.email,
    proposal.groups,
    { ...step, mac: undefined },
    ...(proposal.caller ? [proposal.caller] : []),
  ];
}

export function asStep(key: string, operation: Operation, step: Omit<StepOfPlan, 'mac'>): Operation {
  const mac = signature(key, stepStatement(operation, step));
  return { ...operation, proposal: { ...operation.proposal, step: { ...step, mac } } };
}

function genuineStep(keys: Keys, operation: Operation): StepOfPlan | undefined {
  const { step } = operation.proposal;
  return step && isSigned(keysOf(keys), stepStatement(operation, step), step.mac) ? step : undefined;
}

/** A timed undo goes by its requester as they were when they asked. */
export function requesterOfTimedUndo(keys: Keys, operation: Operation): Person | undefined {
  const { requester, email, groups, caller } = operation.proposal;
  const step = genuineStep(keys, operation);
  return step?.lasting
    ? { ...requester, ...step.requesterDetails, email, groups, caller, accounts: {} }
    : undefined;
}

/** The mandate of a step that has never had a card of its own. */
export function mandateOf(keys: Keys, operation: Operation): Mandate | undefined {
  return hasOwnCard(operation) ? undefined : genuineStep(keys, operation)?.mandate;
}

export function toolAndTargetDigest(tool: string, version: string, address: string): string {
  return digestOf([tool, version, address]);
}

/**
 * A digest of what an action does. It leaves out the operation's id, so that a step which is tried again under a new
 * one is still the same step.
 */
export function actionContentDigest(operationId: string, content: ActionContent): string {
  const { tool, target, resource, input, write, versionAt, precondition, timeSlots } = content;
  const parts = [tool, target, resource, input, write, versionAt, precondition];
  const text = canonicalJson(timeSlots ? [...parts, timeSlots] : parts);
  return digestOfText(text.replaceAll(operationId, '\0'));
}

/** Why this is not the action that the plan's approvers agreed to, if there is a reason. */
export function differenceFromMandate(
  mandate: Mandate | undefined,
  action: Action,
): RevisionReason | undefined {
  const { tool, target, input, precondition } = action;
  if (!mandate) return { code: 'votes_insufficient' };
  if (mandate.means !== toolAndTargetDigest(tool.name, tool.version, target.address))
    return { code: 'tool_changed' };
  if (canonicalJson(mandate.window ?? null) !== canonicalJson(action.window ?? null))
    return { code: 'window_changed' };
  const same =
    mandate.input === digestOf(mapPeople(input, (person) => person['@text'] ?? person)) &&
    (mandate.precondition === undefined || mandate.precondition === digestOf(precondition)) &&
    (mandate.substance === undefined || mandate.substance === actionContentDigest(action.operation, action));
  return same ? undefined : { code: 'facts_changed', rows: [], fields: [] };
}
