import { type Operation, publicTitle } from '../operation/operation.ts';
import type { Backlog, Unknowns } from '../store/due.ts';
import { digestOfText } from '../value/digest.ts';
import { visible } from '../value/visible-text.ts';
import type { Card, FactRow } from './card.ts';
import { clipped, counted, timeInWords } from './wording/values.ts';

/** Stands for the unknown outcomes on one target that have no card of their own. */
export function summaryCard({ target, count, since }: Unknowns, latest: readonly Operation[]): Card {
  const rows = latest.map((operation) => ({
    label: operation.id,
    value: clipped(visible(publicTitle(operation)), 120),
  }));
  const handle = { id: target, hash: digestOfText(target) };
  return {
    kind: 'card',
    title: `${counted(count, 'more unknown outcome')} in ${target}`,
    status: {
      label: 'Outcome unknown',
      tone: 'unknown',
      detail: `The oldest is from ${timeInWords(since)}. Countersign keeps checking each one, and holds other changes to the same records.`,
    },
    sections: [
      { kind: 'facts', heading: count > rows.length ? `The latest ${rows.length}` : undefined, rows },
    ],
    buttons: [{ ...handle, verb: 'unfold', label: 'Show the next one', style: 'primary' }],
    footnote: 'All of them: countersign operations list --state RECONCILIATION_REQUIRED',
  };
}

/** Nothing, if nothing is late. */
export function backlogCard(backlog: Backlog, minutes: number): Card | undefined {
  const { requests, operations, messages, messageError, targets } = backlog;
  const rows: FactRow[] = targets.map(({ target, count }) => ({
    label: target,
    value: `${counted(count, 'operation')} cannot go on. Check that it is up, and if it is, look for errors in the log. They continue by themselves.`,
  }));
  if (requests + operations > 0) {
    const waiting = `${counted(requests, 'request')} and ${counted(operations, 'operation')}`;
    rows.push({
      label: 'Workers',
      value: `${waiting} not picked up. Check that a worker is running and /readyz is fine.`,
    });
  }
  if (messages > 0) {
    rows.push({
      label: 'Messages',
      value: `${counted(messages, 'message')} not delivered${messageError ? ` (${messageError})` : ''}.`,
    });
  }
  if (rows.length === 0) return undefined;
  return {
    kind: 'card',
    title: 'Work is overdue',
    status: {
      label: 'Overdue',
      tone: 'unknown',
      detail: `This has waited for more than ${counted(minutes, 'minute')}. Nothing is lost.`,
    },
    sections: [{ kind: 'facts', rows }],
    buttons: [],
    footnote: 'This card closes by itself.',
  };
}

export const CLOSED_NOTICE: Card = {
  kind: 'card',
  title: 'Notice to ops',
  status: {
    label: 'Closed',
    tone: 'closed',
    detail: 'What this card reported is over, or has moved to a newer card.',
  },
  sections: [],
  buttons: [],
  footnote: 'Nothing to do here.',
};
