import { retold, t } from '../../language/translate.ts';
import type { BusinessRule, RuleVersion, Wording } from '../../operation/business-rule.ts';
import { rebuffInWords } from './answers.ts';
import { either, timeInWords } from './values.ts';

/** Why a rule was not shown, proposed or changed. */
export type RuleRefusal =
  | { readonly code: 'not_a_confirmer' | 'no_confirmer'; readonly groups: readonly string[] }
  | { readonly code: 'hidden_character'; readonly character: string }
  | { readonly code: 'bad_fact'; readonly characters: number }
  | { readonly code: 'bad_subjects'; readonly most: number; readonly characters: number }
  | { readonly code: 'expired' | 'already_known'; readonly id: string }
  | {
      readonly code:
        | 'unknown_rule'
        | 'deleted'
        | 'unchanged'
        | 'changed_meanwhile'
        | 'lagging'
        | 'already_proposed'
        | 'confidential'
        | 'not_open'
        | 'outdated';
    };

export function ruleRefusalInWords(refusal: RuleRefusal): string {
  switch (refusal.code) {
    case 'not_a_confirmer':
      return t`Only people in ${either(refusal.groups)} can confirm, correct or delete this business rule. Ask one of them.`;
    case 'no_confirmer':
      return t`Nobody in ${either(refusal.groups)} can be asked from here to confirm that business rule, so it was not kept. Ask again in a channel that they are in, or tell an administrator.`;
    case 'hidden_character':
      return t`The text holds the invisible character ${refusal.character}. Type it afresh.`;
    case 'bad_fact':
      return t`A business rule takes 1 to ${refusal.characters} characters. State one fact, briefly.`;
    case 'bad_subjects':
      return t`A business rule is about at most ${refusal.most} names or ids, each with a letter or digit and at most ${refusal.characters} characters.`;
    case 'expired':
      return t`That business rule has expired. Renew ${refusal.id} first, then correct it.`;
    case 'already_known':
      return t`That is a business rule already (${refusal.id}), so there is no new card.`;
    case 'already_proposed':
      return t`That business rule is already waiting to be confirmed, so there is no new card.`;
    case 'confidential':
      return t`I was shown something confidential for this request, so I propose no business rule from it. State the fact in a channel, in a message of its own.`;
    case 'unknown_rule':
      return t`There is no such business rule, or it is not for you to see here. Check the id. A confidential one is shown only in a direct message.`;
    case 'deleted':
      return t`That business rule has been deleted, and cannot be changed. It can be proposed anew.`;
    case 'unchanged':
      return t`That is its wording already, so nothing was changed.`;
    case 'changed_meanwhile':
      return t`Someone else changed that business rule just now, so nothing was recorded. Look at it again.`;
    case 'lagging':
      return rebuffInWords({ code: 'lagging' });
    case 'not_open':
      return t`This proposal has been decided already, or is not the one on this card. Nothing was changed.`;
    case 'outdated':
      return t`This proposal is out of date, so it was not kept. If it is still true, ask for it again.`;
  }
}

export function scopeInWords(topic: string, { about }: Pick<Wording, 'about'>): string {
  return about.length > 0 ? `${about.join(', ')} (${topic})` : t`All of ${topic}`;
}

export function ruleInWords(rule: BusinessRule): string {
  const until = timeInWords(rule.expiresAt);
  const end = { in_force: t`Holds until ${until}`, expired: t`Expired on ${until}`, deleted: t`Deleted` }[
    rule.state
  ];
  return t`${scopeInWords(rule.topic, rule)}: ${rule.fact}\nConfirmed by ${rule.confirmedBy.name}. ${end}. ${rule.id}`;
}

const VERBS = { confirmed: 'Confirmed', corrected: 'Corrected', renewed: 'Renewed', deleted: 'Deleted' };

export function historyInWords(rule: BusinessRule, history: readonly RuleVersion[]): string {
  const lines = history.map((version) => {
    const { verb, by, at, fact } = version;
    const worded = verb === 'confirmed' || verb === 'corrected';
    return t`${timeInWords(at)}: ${retold(VERBS[verb])} by ${by.name}.${worded ? ` ${scopeInWords(rule.topic, version)}: ${fact}` : ''}`;
  });
  return [ruleInWords(rule), '', t`It comes from ${rule.caseId}.`, ...lines].join('\n');
}

export function changeInWords(rule: BusinessRule, history: readonly RuleVersion[]): string {
  const verb = history.at(-1)?.verb ?? 'confirmed';
  const effect = verb === 'renewed' ? '' : t` Waiting requests that rest on it go back for approval.`;
  return `${retold(VERBS[verb])}.${effect}\n\n${ruleInWords(rule)}`;
}

export const NO_RULES = 'No business rule was found.';

export function listInWords(rules: readonly BusinessRule[], most: number): string {
  const more =
    rules.length > most ? [t`These are the newest ${most}. To find others, send: rules about NAME`] : [];
  return [...rules.slice(0, most).map(ruleInWords), ...more].join('\n\n') || retold(NO_RULES);
}

export function ruleUsage(): string {
  return [
    t`rules [all] [about WORDS]\n   Lists the business rules that I go by.`,
    t`rule ID\n   Shows one with its history.`,
    t`rule correct ID: NEW WORDING, rule renew ID, rule delete ID\n   For those who confirm such rules.`,
  ].join('\n\n');
}
