import { t } from '../language/translate.ts';
import type { Card } from './card.ts';

export function budgetCard(): Card {
  return {
    kind: 'card',
    title: t`Today’s budget for the language model has run out`,
    status: {
      label: t`Out of budget`,
      tone: 'unknown',
      detail: t`Requests in plain language are being turned away. Forms, typed commands and approvals still work. The budget starts afresh at midnight UTC, or raise model.budget.tenant.`,
    },
    sections: [],
    buttons: [],
    footnote: t`This card closes by itself.`,
  };
}
