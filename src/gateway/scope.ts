import type { Scope } from '../core/expression/scope.ts';
import { fillTimeSlots } from '../core/expression/time-slots.ts';
import { type Facts, withOutcome } from '../core/operation/attempt.ts';
import { lastRead, type Operation, resultOf, sealedOf } from '../core/operation/operation.ts';
import type { Caller } from '../core/value/caller.ts';
import type { JsonObject } from '../core/value/json.ts';
import type { Person, PersonDetails } from '../core/value/person.ts';

export function detailsOf({ manager, attributes }: PersonDetails): PersonDetails | undefined {
  return manager === undefined && attributes === undefined ? undefined : { manager, attributes };
}

function callerScope(caller: Caller | undefined): Scope['caller'] {
  return caller?.kind === 'listed'
    ? {
        kind: 'listed',
        id: caller.key,
        startedBy: caller.startedBy.map(({ id }) => id),
        claims: caller.claims,
      }
    : { kind: caller?.kind ?? 'none', id: '', startedBy: [], claims: {} };
}

/** What expressions see of whoever asks. */
export function requesterScope(person: Person): Pick<Scope, 'requester' | 'caller'> {
  const { id, email, groups, caller } = person;
  return { requester: { id, email, groups, ...detailsOf(person) }, caller: callerScope(caller) };
}

export function scopeBefore(operation: Operation, requester: Person, input: JsonObject): Scope {
  return { input, ...requesterScope(requester), operation: { id: operation.id } };
}

export function withFacts(scope: Scope, { current, related }: Facts): Scope {
  return { ...scope, current, related };
}

/**
 * The values that expressions see when the result is looked at. All of them are stored, so it does not matter what
 * became of the requester or the config.
 */
export function scopeAfter(operation: Operation): Scope {
  const { id, attempts, proposal } = operation;
  const { action } = sealedOf(operation);
  const response = withOutcome(attempts, 'accepted').at(-1)?.outcome?.response;
  const scope: Scope = {
    input: action.input,
    requester: {
      id: action.requester,
      email: proposal.email,
      groups: proposal.groups,
      ...action.requesterDetails,
    },
    caller: callerScope(proposal.caller),
    operation: { id },
    response,
    result: resultOf(operation),
    sentAt: attempts.at(-1)?.sending.sentAt,
  };
  return withFacts(scope, lastRead(operation));
}

/** The approved write, with the times that it was sent with. */
export function sentWrite(operation: Operation): JsonObject {
  const { write, timeSlots } = sealedOf(operation).action;
  const sentAt = operation.attempts.at(-1)?.sending.sentAt;
  return sentAt === undefined ? write : fillTimeSlots(write, timeSlots, sentAt);
}
