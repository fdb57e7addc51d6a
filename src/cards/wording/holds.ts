import type { Hold, HoldOn } from '../../policy/hold.ts';
import { digestOfText } from '../../value/digest.ts';
import { visible } from '../../value/visible-text.ts';
import type { Card } from '../card.ts';
import { clipped, timeInWords } from './values.ts';

export function stoppedInWords({ kind, subject }: HoldOn): string {
  if (kind === 'all') return 'All changes';
  return kind === 'target' ? `Changes in ${subject}` : `Changes by ${subject}`;
}

function resumeCommand({ kind, subject }: HoldOn): string {
  return `resume ${kind} ${subject}`.trim();
}

export function switchInWords(on: HoldOn, stop: boolean, changed: boolean): string {
  const what = stoppedInWords(on);
  if (!stop)
    return changed
      ? `${what} are no longer stopped. What was held goes on, if it is still approved.`
      : `${what} were not stopped by a switch of their own.`;
  const rest = `New requests are refused, and approved ones are held. A write that has already left cannot be called back. To go on: ${resumeCommand(on)}`;
  return `${what} are ${changed ? 'now' : 'already'} stopped. ${rest}`;
}

export function unknownSubject({ kind, subject }: HoldOn, suggestion: string | undefined): string {
  return `There is no ${kind === 'tool' ? 'write tool' : kind} called “${clipped(visible(subject), 80)}”, so nothing was changed.${suggestion ? ` Did you mean ${suggestion}?` : ''}`;
}

/** Stands in the ops channel for as long as the switch is thrown. */
export function stopCard(hold: Hold): Card {
  const id = `${hold.kind}:${hold.subject}`;
  return {
    kind: 'card',
    title: `${stoppedInWords(hold)} are stopped`,
    status: {
      label: 'Stopped',
      tone: 'bad',
      detail: `By ${hold.by}, since ${timeInWords(hold.at)}. New requests are refused, and approved ones are held.`,
    },
    sections: hold.note ? [{ kind: 'quote', heading: 'Reason', text: visible(hold.note) }] : [],
    buttons: [{ verb: 'resume', id, hash: holdHash(hold), label: 'Resume', style: 'primary' }],
    footnote: `Or send: ${resumeCommand(hold)}`,
  };
}

/** So that the button of an earlier stop cannot lift a later one. */
export function holdHash({ kind, subject, at }: Hold): string {
  return digestOfText(`${kind} ${subject} ${at}`);
}
