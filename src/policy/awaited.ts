import { escalated } from '../operation/need.ts';
import type { Operation } from '../operation/operation.ts';
import type { Person } from '../value/person.ts';
import { fits, isBarred } from './quorum.ts';

/** The groups from which a card still wants a vote, and the people whose vote it wants under no rule. */
export function awaited({ state, sealed, progress, approvals }: Operation): {
  wanted?: string[];
  notWanted?: string[];
} {
  if (state !== 'AWAITING_APPROVAL' || !sealed) return {};
  const { needs, requester, editors } = sealed.action;
  const barred = { requester, editors: editors.map(({ id }) => id) };
  const named = [requester, ...barred.editors, ...needs.flatMap(({ except = [] }) => except)];
  return {
    wanted: [...new Set(progress.missing?.flatMap(({ from }) => from))].toSorted(),
    notWanted: [
      ...approvals.map(({ person }) => person),
      ...named.filter((id) => needs.every((need) => isBarred(need, { id }, barred))),
    ],
  };
}

/** For a card that wants one of their groups: whether the rule that wants it would take this very person's vote. */
export function awaits({ sealed, progress }: Operation, person: Person, now: number): boolean {
  const { missing = [], deadline = 0 } = progress;
  if (!sealed || deadline <= now) return false;
  const { needs, askedAt, requester, editors } = sealed.action;
  return escalated(needs, now - askedAt).some((need) => {
    const seats = need.seats.filter(({ from }) =>
      missing.some((empty) => empty.from.every((group) => from.includes(group))),
    );
    return fits({ ...need, seats }, person, { requester, editors: editors.map(({ id }) => id) });
  });
}
