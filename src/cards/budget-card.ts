import type { Card } from './card.ts';

export function budgetCard(): Card {
  return {
    kind: 'card',
    title: 'Today’s budget for the language model has run out',
    status: {
      label: 'Out of budget',
      tone: 'unknown',
      detail:
        'Requests in plain language are being turned away. Forms, typed commands and approvals still work. The budget starts afresh at midnight UTC, or raise model.budget.tenant.',
    },
    sections: [],
    buttons: [],
    footnote: 'This card closes by itself.',
  };
}
