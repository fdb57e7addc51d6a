// A search as people write it, in the console's form or on the command line.
import { z } from 'zod';
import { OPEN_STATES, type State } from '../../core/operation/states.ts';
import { DAY } from '../../core/value/duration.ts';
import { idsFrom } from '../../core/value/id.ts';
import {
  MOST_FOLLOWED,
  type OperationSearch,
  type PreparedSearch,
  type SearchGap,
} from '../../service/search.ts';
import type { PageQuery } from './viewer.ts';

/** Far above any name or id. */
const RECORD_CHARACTERS = 500;

export const STATE_CHOICES = new Map<string, { label: string; states: readonly State[] }>([
  ['open', { label: 'Not ended', states: OPEN_STATES }],
  ['waiting', { label: 'Waiting for approval', states: ['AWAITING_APPROVAL'] }],
  ['running', { label: 'Approved or running', states: ['APPROVED', 'EXECUTING', 'VERIFYING'] }],
  ['unknown', { label: 'Outcome unknown', states: ['RECONCILIATION_REQUIRED'] }],
  ['completed', { label: 'Completed', states: ['COMPLETED'] }],
  ['failed', { label: 'Failed or refused', states: ['FAILED'] }],
  ['rejected', { label: 'Rejected', states: ['REJECTED'] }],
  ['cancelled', { label: 'Cancelled', states: ['CANCELLED'] }],
  ['expired', { label: 'Expired', states: ['EXPIRED'] }],
]);

export const GAPS: Record<SearchGap, string> = {
  not_ready:
    'Older cases are still being made searchable, after an upgrade or a change of the key. Search by record again in a few minutes.',
  too_common: `More than ${MOST_FOLLOWED} changes have these words. They are all listed, but other changes to their records are not. Search for a fuller name or an id.`,
};

/** Why the search may have missed something, if there is a reason. */
export function gapsInWords({ gap, prunedUntil }: PreparedSearch): string | undefined {
  const day = prunedUntil === undefined ? undefined : new Date(prunedUntil).toISOString().slice(0, 10);
  const pruned =
    day && `Cases that ended on or before ${day} (UTC) may have been pruned, and are then not listed.`;
  return [gap && GAPS[gap], pruned].filter(Boolean).join(' ') || undefined;
}

/** What the filters ask for, or what is wrong with them. */
export function searchOf(query: PageQuery): OperationSearch | string {
  const { person, tool, resource: record, state, dates = 'asked', from, to, before } = query;
  if (![from, to].every((day) => z.iso.date().optional().safeParse(day).success))
    return 'Write a date as 2027-01-31.';
  if (from && to && to < from) return 'The second date is before the first. Change one of them.';
  if (state && !STATE_CHOICES.has(state))
    return `There is no such state. Choose one of ${[...STATE_CHOICES.keys()].join(', ')}.`;
  if (dates !== 'asked' && dates !== 'decided')
    return 'The dates are those of asking or of deciding. Choose one.';
  if (record && record.length > RECORD_CHARACTERS)
    return `A name or id has at most ${RECORD_CHARACTERS} characters. Shorten it.`;

  const search = { person, tool, record, before, states: STATE_CHOICES.get(state ?? '')?.states };
  const [start, end] = [from ? Date.parse(from) : undefined, to ? Date.parse(to) + DAY : undefined];
  if (dates === 'decided') return { ...search, decidedFrom: start, decidedBefore: end };
  const [first, last] = [start, end].map((ms) => (ms === undefined ? undefined : idsFrom('op', ms)));
  return { ...search, from: first, before: [last, before].filter((id) => id !== undefined).toSorted()[0] };
}
