// Who may see what. Every front end asks here.
import { isSensitive, type Operation } from '../core/operation/operation.ts';
import { canMove } from '../core/operation/states.ts';
import { belongsTo, type Person } from '../core/value/person.ts';
import { type Gateway, isOps, isRequester } from '../gateway/index.ts';
import type { Membership } from '../identity/membership.ts';
import { escalated, groupsOf, isApprover } from '../policy/approvers.ts';
import { rulesOfKind } from '../policy/rule.ts';
import { asksForPasskey, votingChannels } from '../policy/vote-conditions.ts';

/** A known person who is looking at something. */
export interface Viewer {
  readonly gateway: Gateway;
  readonly person: Person;
  /** The case of the conversation in which they ask. Its cards are in front of them anyway. */
  readonly caseId?: string;
  /** Set for whoever has the command line. They hold the database's address, and so see every case. */
  readonly isAdministrator?: true;
}

/** Ops and auditors see every case. */
export function seesEveryCase({ gateway, person, isAdministrator }: Viewer): boolean {
  return (
    isAdministrator ?? (isOps(gateway, person) || belongsTo(person, gateway.config.console?.auditors ?? []))
  );
}

export function seesAsApprover({ gateway, person }: Viewer, operation: Operation): boolean {
  return isApprover(operation, person, gateway.db.now());
}

export function maySee(viewer: Viewer, operation: Operation): boolean {
  const { requester, caller } = operation.proposal;
  const { id, caller: asking } = viewer.person;
  // A person's agent sees neither what they asked for in chat nor what they may approve. Erasure removes `caller`.
  if (asking) return requester.id === id && (caller !== undefined || asking.kind === 'listed');
  return (
    operation.caseId === viewer.caseId ||
    isRequester(operation, viewer.person) ||
    seesEveryCase(viewer) ||
    seesAsApprover(viewer, operation)
  );
}

/** Whether what people wrote about the operation must be kept from this person, since it may repeat a sensitive input. */
export function mustMask(viewer: Viewer, operation: Operation): boolean {
  return isSensitive(operation) && !seesAsApprover(viewer, operation);
}

/**
 * Which of the rules' channels the person is in. That counts as voting there only where a rule sends approvers to the
 * console for a passkey, so the console is no way round a rule's channel.
 */
export async function membershipFor(viewer: Viewer, operation: Operation): Promise<Membership | undefined> {
  const needs = operation.sealed?.action.needs ?? [];
  if (!asksForPasskey(needs) || !canMove(operation.state, 'reject') || !seesAsApprover(viewer, operation))
    return undefined;
  return viewer.gateway.directory.membership(viewer.person, votingChannels(needs));
}

/** The tools and plans for which some rule names one of the person's groups as approvers, or could name the person. */
export function toolsApprovedBy({ gateway: { config }, person }: Viewer): string[] {
  const tools = [...config.tools.keys()].filter((tool) => {
    const rules = rulesOfKind(config.policy.rulesFor(tool), 'approval');
    const needs = rules.map(({ need }) => need);
    return rules.some(({ people }) => people) || belongsTo(person, groupsOf(escalated(needs, Infinity)));
  });
  const plans = [...config.plans.values()].filter(({ parts }) =>
    parts.some(({ name }) => tools.includes(name)),
  );
  return [...tools, ...plans.map(({ name }) => name)];
}
