import { type Row, shortHash } from '../operation/action.ts';
import { type Operation, publicTitle, sealedOf } from '../operation/operation.ts';
import { canMove } from '../operation/states.ts';
import { votingChannels } from '../policy/quorum.ts';
import { visible } from '../value/visible-text.ts';
import type { Button, Card, ChangeRow, FactRow, Section } from './card.ts';
import { seatsInWords, statusOf } from './wording/status.ts';
import { all, either, timeInWords, valueInWords } from './wording/values.ts';

/**
 * The thread's card is also the one to vote on, unless a rule names a channel for that. `requester` takes its
 * place in a direct message, which no approver sees.
 */
export type Audience = 'thread' | 'requester' | 'approvers';

export function takesVotes(operation: Operation, audience: Audience): boolean {
  if (audience === 'requester') return false;
  return audience === 'approvers' || votingChannels(sealedOf(operation).action.needs).length === 0;
}

export function changeRows(rows: readonly Row[]): ChangeRow[] {
  return rows.map(({ label, from, to }) => ({
    label,
    from: from === undefined ? undefined : valueInWords(from),
    to: valueInWords(to),
  }));
}

function whatMoved({ state, progress: { reason } }: Operation): Section[] {
  if (state !== 'AWAITING_APPROVAL' || reason?.code !== 'facts_changed') return [];
  const sections: Section[] = [];
  if (reason.rows.length > 0) {
    sections.push({ kind: 'changes', heading: 'Changed since the last card', rows: changeRows(reason.rows) });
  }
  if (reason.fields.length > 0) {
    sections.push({
      kind: 'warning',
      text: `Changed in the record since the last card: ${all(reason.fields)}.`,
    });
  }
  return sections;
}

function theChange(operation: Operation): Section[] {
  const { proposal, target } = operation;
  const { rows, fields } = sealedOf(operation).action.shown;
  const sections = whatMoved(operation);
  if (rows.length > 0)
    sections.push({ kind: 'changes', heading: `Change in ${target}`, rows: changeRows(rows) });
  if (fields.length > 0)
    sections.push({ kind: 'changes', heading: 'Exactly what is sent', rows: changeRows(fields) });
  sections.push({
    kind: 'quote',
    heading: `${proposal.requester.name} asked`,
    text: visible(proposal.words),
  });
  if (proposal.modelReason) {
    sections.push({
      kind: 'quote',
      heading: 'The assistant’s reason (not checked)',
      text: visible(proposal.modelReason),
    });
  }
  return sections;
}

function theTerms(operation: Operation, audience: Audience, masked: boolean): FactRow[] {
  const { state, approvals, progress, target } = operation;
  const { needs, shown } = sealedOf(operation).action;
  const open = state === 'AWAITING_APPROVAL';
  const channels = votingChannels(needs).map((name) => `#${name}`);
  const rows: [string, string | false | undefined][] = [
    ['Approvers', needs.map(({ rule, seats }) => `${seatsInWords(seats)} (rule ${rule})`).join('\n')],
    [
      'Decided in',
      !takesVotes(operation, audience) && (either(channels) || 'A direct message to each approver'),
    ],
    [
      'Approved by',
      approvals.map(({ name, givenAt }) => `${name}, ${timeInWords(givenAt)}`).join('\n') ||
        (open && 'Nobody yet'),
    ],
    ['Expires', open && progress.deadline !== undefined && timeInWords(progress.deadline)],
    ['Undo', shown.undoable ? 'Can be reversed by another request' : 'Cannot be undone from here'],
    [
      'Last check',
      open &&
        !shown.enforced &&
        `Countersign re-reads the record just before sending, but ${target} does not stop a change made in that instant`,
    ],
    ['Sent as', !masked && visible(shown.call)],
  ];
  return rows.flatMap(([label, value]) => (value ? [{ label, value }] : []));
}

function buttons(operation: Operation, audience: Audience): Button[] {
  const handle = { id: operation.id, hash: sealedOf(operation).hash };
  const voting = takesVotes(operation, audience);
  // An approved operation that is about to run has no use for buttons; one that has to wait has.
  const waits = operation.state !== 'APPROVED' || operation.progress.reason !== undefined;
  const offered: [boolean, Button][] = [
    [
      voting && canMove(operation.state, 'approve'),
      { ...handle, verb: 'approve', label: 'Approve', style: 'primary' },
    ],
    [
      voting && waits && canMove(operation.state, 'reject'),
      { ...handle, verb: 'reject', label: 'Reject', style: 'danger' },
    ],
    [
      audience !== 'approvers' && waits && canMove(operation.state, 'cancel'),
      { ...handle, verb: 'cancel', label: 'Cancel' },
    ],
  ];
  return offered.flatMap(([shown, button]) => (shown ? [button] : []));
}

/** The operation's latest revision, drawn from its hashed action. */
export function approvalCard(operation: Operation, audience: Audience): Card {
  const { hash, action } = sealedOf(operation);
  const { title, link } = action.shown;
  const masked = audience === 'approvers' ? undefined : action.shown.masked;
  const sections: Section[] = masked
    ? [
        {
          kind: 'changes',
          heading: `${operation.proposal.requester.name} asked for`,
          rows: changeRows(masked.rows),
        },
      ]
    : theChange(operation);
  sections.push({ kind: 'facts', rows: theTerms(operation, audience, masked !== undefined) });
  if (link && !masked)
    sections.push({ kind: 'link', label: `Open the record in ${operation.target}`, url: link });
  return {
    kind: 'card',
    title: visible(masked?.title ?? title),
    status: statusOf(operation, audience === 'approvers'),
    sections,
    buttons: buttons(operation, audience),
    footnote: `${operation.id} · action ${shortHash(hash)}`,
  };
}

/** What the card of an earlier revision becomes. */
export function replacedCard(operation: Operation): Card {
  return {
    kind: 'card',
    title: visible(publicTitle(operation)),
    status: {
      label: 'Replaced',
      tone: 'closed',
      detail: 'This had to be asked anew. A newer card shows where it stands.',
    },
    sections: [],
    buttons: [],
    footnote: operation.id,
  };
}
