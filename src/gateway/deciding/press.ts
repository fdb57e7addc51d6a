import type { Text } from '../../core/language/text.ts';
import type { Assertion } from '../../core/operation/approval.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { NamedPerson } from '../../core/operation/reason.ts';
import { isBehind } from '../../core/value/caller.ts';
import { belongsTo, type Person, type Place } from '../../core/value/person.ts';
import type { Membership } from '../../identity/membership.ts';
import type { ButtonHandle, Form } from '../../messages/card.ts';
import type { PressRefusal } from '../../messages/wording/press-refusals.ts';
import type { Gateway } from '../gateway.ts';
import { NOTE_CHARACTERS } from '../limits.ts';
import type { OperationChange } from '../operation-change.ts';

/** A known person's press or command, about one operation. */
export interface Press {
  readonly person: Person;
  readonly verb: string;
  readonly id: string;
  /** Of what the person had in front of them. A typed command has none, and so can never approve. */
  readonly hash: string | undefined;
  /** Absent on the command line and in the console. */
  readonly place: Place | undefined;
  /** The message whose button was pressed. */
  readonly ref?: string | undefined;
  readonly via?: 'console' | 'api' | undefined;
  /** In the console, where a rule has sent the person there: which of the rules' channels they are in. */
  readonly membership?: Membership | undefined;
  /** With a challenge that has been spent on it. */
  readonly assertion?: Assertion | undefined;
  /** Present once a form has been submitted. */
  readonly values?: Readonly<Record<string, string>> | undefined;
}

export type PressResult =
  | { readonly kind: 'refused'; readonly refusal: PressRefusal }
  /** Nothing is recorded until the form comes back. */
  | { readonly kind: 'asks'; readonly form: Form }
  | { readonly kind: 'decided'; readonly text?: Text | undefined; readonly form?: Form | undefined };

/** Works a decision into the change, which is committed only if the verdict is `decided`. */
export type PressHandler = (
  gateway: Gateway,
  change: OperationChange,
  press: Press,
) => PressResult | Promise<PressResult>;

/** Why this person may not press a button, if there is a reason. */
export type PressCheck = (
  gateway: Gateway,
  change: OperationChange,
  press: Press,
) => PressRefusal | undefined;

export const DECIDED: PressResult = { kind: 'decided' };

export function refusedPress(refusal: PressRefusal): PressResult {
  return { kind: 'refused', refusal };
}

export function named({ id, name }: Person): NamedPerson {
  return { id, name };
}

export function whoAndWhere({ person, place, via }: Pick<Press, 'person' | 'place' | 'via'>): {
  person: string;
  platform: string;
} {
  return { person: person.id, platform: place?.platform ?? via ?? 'cli' };
}

/** A token never counts as ops, whatever its groups. */
export function isOps({ config }: Gateway, person: Person): boolean {
  return !person.caller && belongsTo(person, config.reconciliation?.resolvers ?? []);
}

/** The requester or, for a listed caller's request, somebody behind that caller. */
export function isRequester({ proposal }: Operation, person: Person): boolean {
  return person.id === proposal.requester.id || isBehind(proposal.caller, person);
}

export function isRequesterOrOps(gateway: Gateway, operation: Operation, person: Person): boolean {
  return isRequester(operation, person) || isOps(gateway, person);
}

export function refusalUnlessOps(
  gateway: Gateway,
  person: Person,
  code: 'not_a_resolver' | 'not_yours_to_stop',
): PressRefusal | undefined {
  return isOps(gateway, person)
    ? undefined
    : { code, groups: gateway.config.reconciliation?.resolvers ?? [] };
}

/** What a form carries, so that submitting it is a second press of the same button. */
export function handleOf({ verb, id, hash = '' }: Press): ButtonHandle {
  return { verb, id, hash };
}

export function noteOf({ values }: Press): string | PressRefusal {
  const note = values?.['note']?.trim() ?? '';
  return note.length > NOTE_CHARACTERS ? { code: 'note_too_long', characters: NOTE_CHARACTERS } : note;
}

/** The account under which this person asks at a place. Outside chat, that is their id. */
export function accountAt({ id, accounts }: Person, { platform }: Place): string | undefined {
  return platform === 'none' ? id : accounts[platform];
}
