import { t } from '../language/translate.ts';
import type { Proposal } from '../operation/operation.ts';
import { visible } from '../value/visible-text.ts';
import type { Section } from './card.ts';

/** What an approver should know of how the assistant came to propose this. */
export function cautions({ risk, rejectedBy }: Proposal, masked: boolean): Section[] {
  const why = risk && !masked ? t` (not checked): ${visible(risk)}` : '.';
  return [
    risk !== undefined && t`The assistant flagged a risk${why}`,
    rejectedBy !== undefined && t`${rejectedBy} has rejected the same change before, in this conversation.`,
  ].flatMap((text) => (text ? { kind: 'warning', text } : []));
}
