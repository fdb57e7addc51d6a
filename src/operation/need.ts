/** What one matching approval rule asks for. */
export interface Need {
  readonly rule: string;
  /** Each entry is filled by `count` people from any of its groups, and nobody fills two entries. */
  readonly seats: readonly Seats[];
  /** The channel that is the only place to vote. */
  readonly channel?: string | undefined;
  readonly expiresMs: number;
  readonly requesterMayApprove: boolean;
}

export interface Seats {
  readonly from: readonly string[];
  readonly count: number;
}

export function groupsOf(needs: readonly Need[]): string[] {
  return [...new Set(needs.flatMap(({ seats }) => seats.flatMap(({ from }) => from)))];
}
