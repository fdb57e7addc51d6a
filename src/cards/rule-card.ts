import { t } from '../language/translate.ts';
import { shortHash } from '../operation/action.ts';
import { type Citation, hashOfProposal, type RuleProposal } from '../operation/business-rule.ts';
import { visible } from '../value/visible-text.ts';
import type { Card, Section } from './card.ts';
import { scopeInWords } from './wording/business-rules.ts';
import { counted, either, timeInWords } from './wording/values.ts';

export type RuleOutcome = { readonly by: string } & (
  | { readonly kind: 'confirmed'; readonly rule: string; readonly expiresAt: number }
  | { readonly kind: 'declined' | 'outdated' }
);

function statusOf({ confirmers, deadline }: RuleProposal, outcome: RuleOutcome | undefined): Card['status'] {
  switch (outcome?.kind) {
    case undefined:
      return {
        label: t`Waiting for confirmation`,
        tone: 'waiting',
        detail: t`Needs 1 person from ${either(confirmers)}, by ${timeInWords(deadline)}. Until then the assistant does not use it.`,
      };
    case 'confirmed':
      return {
        label: t`Confirmed`,
        tone: 'good',
        detail: t`By ${outcome.by}, to hold until ${timeInWords(outcome.expiresAt)}. To see how it stands now, send: rule ${outcome.rule}`,
      };
    case 'declined':
      return { label: t`Not kept`, tone: 'closed', detail: t`${outcome.by} declined it.` };
    case 'outdated':
      return { label: t`Not kept`, tone: 'closed', detail: t`It was out of date before it was confirmed.` };
  }
}

/** The exact wording that a person is asked to confirm. */
export function ruleCard(proposal: RuleProposal, outcome?: RuleOutcome): Card {
  const { id, topic, fact, days, replaces, requester, words } = proposal;
  const hash = hashOfProposal(proposal);
  const rows = [
    { label: t`Fact`, from: replaces?.fact, to: fact },
    { label: t`About`, from: replaces && scopeInWords(topic, replaces), to: scopeInWords(topic, proposal) },
    { label: t`Holds for`, to: counted(days, t`day`, t`days`) },
  ];
  return {
    kind: 'card',
    title: replaces ? t`Correct a business rule` : t`Keep a business rule`,
    status: statusOf(proposal, outcome),
    sections: [
      { kind: 'changes', heading: t`The assistant will use this in later requests`, rows },
      { kind: 'quote', heading: t`${requester.name} wrote`, text: visible(words) },
      {
        kind: 'facts',
        rows: [
          {
            label: t`Effect`,
            value: t`It informs proposals. It gives nobody a right and replaces no approval.`,
          },
        ],
      },
    ],
    buttons: outcome
      ? []
      : [
          { id, hash, verb: 'confirm-rule', label: t`Confirm`, style: 'primary' },
          { id, hash, verb: 'decline-rule', label: t`Decline` },
        ],
    footnote: t`${id} · wording ${shortHash(hash)}`,
  };
}

function citationInWords({ id, topic, state, shown, corrected }: Citation, masked: boolean): string {
  const was = corrected?.was && !masked ? t` The assistant saw: ${corrected.was.fact}` : '';
  const news = {
    in_force: corrected && t`Corrected since: `,
    expired: t`Expired since: `,
    deleted: t`Deleted since: `,
  };
  const wording =
    shown && !masked
      ? t`${shown.fact}${was}\n${scopeInWords(topic, shown)}, confirmed by ${shown.confirmedBy}.`
      : t`Its wording is not shown here.`;
  return `${news[state] ?? ''}${wording} ${id}`;
}

/** For an approval card. A rule may repeat a sensitive input, so a masked card only names it. */
export function citedSections(citations: readonly Citation[] | undefined, masked: boolean): Section[] {
  if (!citations) return [];
  const text = citations.map((citation) => citationInWords(citation, masked)).join('\n\n');
  return [{ kind: 'quote', heading: t`Business rules that the assistant was given`, text }];
}
