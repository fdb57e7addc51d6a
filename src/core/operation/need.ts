import type { NamedPerson } from './reason.ts';

/** What one matching approval rule asks for. It is frozen into the action, so the action's hash covers it. */
export interface Need {
  readonly rule: string;
  /** Every entry must be filled, and nobody fills two of them. */
  readonly seats: readonly Seats[];
  /** The rule that must be met, by other people, before this one's approvers are asked. It need not have matched. */
  readonly after?: string | undefined;
  /** The channel that is the only place to vote. */
  readonly channel?: string | undefined;
  /** Votes are cast in the console, each with a passkey. With `channel`, only by its members. */
  readonly stepUp?: 'passkey' | undefined;
  /** How long an approval lasts once it is given. */
  readonly expiresMs: number;
  /** How long the card waits for votes. Without it, the card waits for as long as an approval lasts. */
  readonly waitMs?: number | undefined;
  readonly requesterMayApprove: boolean;
  /** Set where `requesterMayApprove` also holds for what a caller asks. */
  readonly coversAgents?: true | undefined;
  /** Set where those who are asked by name must vote themselves. */
  readonly noDeputies?: true | undefined;
  /** People who may not approve under this rule, whatever their groups. */
  readonly except?: readonly string[] | undefined;
  /** How often approvers are reminded. By default they are reminded once, when half of the wait is over. */
  readonly remindMs?: number | undefined;
  /** After this long without a quorum, these groups may fill any seat too. */
  readonly escalation?: { readonly afterMs: number; readonly to: readonly string[] } | undefined;
}

/** A number of votes, each from a member of one of the groups in `from` or from one of `people`. */
export interface Seats {
  readonly from: readonly string[];
  /** Those whom the rule's `people` gave. In a rule as the config has it, the list is still empty. */
  readonly people?: readonly NamedPerson[] | undefined;
  readonly count: number;
}

/** These people, by the names that the needs have for them. Once those are erased, an id stands for its name. */
export function peopleNamedIn(
  needs: readonly Need[],
  ids: readonly string[] | null | undefined,
): NamedPerson[] {
  const named = needs.flatMap(({ seats }) => seats.flatMap(({ people = [] }) => people));
  return (ids ?? []).map((id) => named.find((person) => person.id === id) ?? { id, name: id });
}

/** As a rule's `in`: each approver's own conversation with the bot. */
export const DIRECT = 'dm';

/** The shortest of the durations. With none it is 0, so that nothing waits or lasts for ever. */
function shortest(durations: readonly number[]): number {
  return durations.length === 0 ? 0 : Math.min(...durations);
}

export function cardWaitMs(needs: readonly Need[]): number {
  return shortest(needs.map(({ waitMs, expiresMs }) => waitMs ?? expiresMs));
}

export function approvalLifetimeMs(needs: readonly Need[]): number {
  return shortest(needs.map(({ expiresMs }) => expiresMs));
}
