import { mayHaveRunUnrecorded } from '../../core/operation/evidence.ts';
import type { Operation } from '../../core/operation/operation.ts';
import { isPlan } from '../../core/operation/plan-state.ts';
import type { Halt } from '../../core/operation/reason.ts';
import { checkGrantStillStands } from '../authority/grant.ts';
import { requesterOfTimedUndo } from '../authority/mandate.ts';
import type { Gateway } from '../gateway.ts';
import { haltOf } from '../holds.ts';
import { OperationChange } from '../operation-change.ts';
import { askForPlan } from '../plans/ask.ts';
import { wait, waitOut } from '../waiting.ts';
import { askForCandidate } from './ask.ts';
import { assess } from './assess.ts';
import { assessorOf } from './assessor.ts';
import { endUnsent } from './end-unsent.ts';
import { beginValidation, newOperation, type OperationRequest } from './new-operation.ts';
import { concealEchoesInReason } from './repeated-secrets.ts';

async function checkWrite(
  gateway: Gateway,
  change: OperationChange,
  freeze: Halt | undefined,
): Promise<OperationChange> {
  const { operation } = change;
  const assessed = await assess(assessorOf(gateway), operation, {
    requester: requesterOfTimedUndo(gateway, operation),
  });
  // It comes first, since a changed record often fails the tool's own checks too, which then say less.
  const grant = assessed.kind === 'not-yet' ? undefined : await checkGrantStillStands(gateway, operation);
  if (grant?.kind === 'not-yet') return grant.halt ? wait(change, grant.halt) : waitOut(change, grant.fault);
  if (assessed.kind === 'no' && assessed.refusal.code === 'already_done')
    return endUnsent(change, assessed.refusal);
  if (grant?.kind === 'no') return change.refuse(grant.refusal);
  if (assessed.kind === 'no') return change.refuse(assessed.refusal);
  if (assessed.kind === 'not-yet') return waitOut(change, assessed.fault);
  const isForLater = (assessed.content.window?.from ?? 0) > change.now;
  return freeze && !isForLater ? change.refuse(freeze) : askForCandidate(gateway, change, assessed);
}

function canBeScheduled({ config }: Gateway, { tool: name }: Operation): boolean {
  const tool = config.tools.get(name);
  const parts = tool?.kind === 'write' ? [tool] : (config.plans.get(name)?.steps ?? []);
  return parts.some((part) => 'schedule' in part && part.schedule !== undefined);
}

/** Takes an operation that is VALIDATING to its card, to a refusal, or to another try later. */
export async function checkNewOperation(gateway: Gateway, change: OperationChange): Promise<OperationChange> {
  const { operation } = change;
  // A step is no new request, nor is what starts over after a rollback. A halt holds them later, and does not turn them away.
  const halt =
    operation.proposal.step || mayHaveRunUnrecorded(operation) ? undefined : haltOf(gateway, operation);
  // A freeze is judged for the time of sending, which only the checks can tell.
  if (halt && !(halt.code === 'frozen' && canBeScheduled(gateway, operation))) return change.refuse(halt);
  await (isPlan(operation) ? askForPlan(gateway, change) : checkWrite(gateway, change, halt));
  const firstWait = change.operation.state === 'VALIDATING' && change.before.progress.reason === undefined;
  return firstWait ? change.tellRequester() : change;
}

/** Makes an operation and takes it as far as it can go. The caller commits it, with the turn that it came from. */
export async function propose(
  gateway: Gateway,
  operationRequest: OperationRequest,
): Promise<OperationChange> {
  const { tool } = operationRequest;
  const now = gateway.db.now();
  const change = beginValidation(newOperation(operationRequest, now), now, tool.version);
  // The request may have been handled before, in commits that are lost. A worker looks for its effect first.
  const { rolledBackAt } = gateway.db;
  if ((operationRequest.request.receivedAt ?? Infinity) < rolledBackAt) return change.note({ rolledBackAt });
  // Only a stored operation can reserve its place in a running total, so a worker makes its checks a moment later.
  // The same goes for a plan, which may have hundreds of records to read.
  if (tool.kind !== 'plan' && !gateway.config.history.has(tool.name))
    await concealEchoesInReason(gateway, await checkNewOperation(gateway, change));
  return change;
}
