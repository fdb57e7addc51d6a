import { retoldProblem, t } from '../../language/translate.ts';
import type { Hold, HoldOn } from '../../policy/hold.ts';
import { digestOfText } from '../../value/digest.ts';
import { visible } from '../../value/visible-text.ts';
import type { Card } from '../card.ts';
import { clipped, timeInWords } from './values.ts';

export function stoppedInWords({ kind, subject }: HoldOn): string {
  if (kind === 'all') return t`All changes`;
  return kind === 'target' ? t`Changes in ${subject}` : t`Changes by ${subject}`;
}

function resumeCommand({ kind, subject }: HoldOn): string {
  return `resume ${kind} ${subject}`.trim();
}

export function switchInWords(on: HoldOn, stop: boolean, changed: boolean): string {
  const what = stoppedInWords(on);
  if (!stop)
    return changed
      ? t`${what} are no longer stopped. What was held goes on, if it is still approved.`
      : t`${what} were not stopped by a switch of their own.`;
  const rest = t`New requests are refused, and approved ones are held. A write that has already left cannot be called back. To go on: ${resumeCommand(on)}`;
  return t`${what} are ${changed ? t`now` : t`already`} stopped. ${rest}`;
}

export function unknownSubject({ kind, subject }: HoldOn, suggestion: string | undefined): string {
  return t`There is no ${kind === 'tool' ? t`write tool` : t`target`} called “${clipped(visible(subject), 80)}”, so nothing was changed.${suggestion ? t` Did you mean ${suggestion}?` : ''}`;
}

/** Stands in the ops channel for as long as the switch is thrown. */
export function stopCard(hold: Hold): Card {
  const id = `${hold.kind}:${hold.subject}`;
  return {
    kind: 'card',
    title: t`${stoppedInWords(hold)} are stopped`,
    status: {
      label: t`Stopped`,
      tone: 'bad',
      detail: t`By ${retoldProblem(hold.by)}, since ${timeInWords(hold.at)}. New requests are refused, and approved ones are held.`,
    },
    sections: hold.note ? [{ kind: 'quote', heading: t`Reason`, text: visible(hold.note) }] : [],
    buttons: [{ verb: 'resume', id, hash: holdHash(hold), label: t`Resume`, style: 'primary' }],
    footnote: t`Or send: ${resumeCommand(hold)}`,
  };
}

/** So that the button of an earlier stop cannot lift a later one. */
export function holdHash({ kind, subject, at }: Hold): string {
  return digestOfText(`${kind} ${subject} ${at}`);
}
