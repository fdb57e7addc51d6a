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
      return `Only people in ${either(refusal.groups)} can confirm, correct or delete this business rule. Ask one of them.`;
    case 'no_confirmer':
      return `Nobody in ${either(refusal.groups)} can be asked from here to confirm that business rule, so it was not kept. Ask again in a channel that they are in, or tell an administrator.`;
    case 'hidden_character':
      return `The text holds the invisible character ${refusal.character}. Type it afresh.`;
    case 'bad_fact':
      return `A business rule takes 1 to ${refusal.characters} characters. State one fact, briefly.`;
    case 'bad_subjects':
      return `A business rule is about at most ${refusal.most} names or ids, each with a letter or digit and at most ${refusal.characters} characters.`;
    case 'expired':
      return `That business rule has expired. Renew ${refusal.id} first, then correct it.`;
    case 'already_known':
      return `That is a business rule already (${refusal.id}), so there is no new card.`;
    case 'already_proposed':
      return 'That business rule is already waiting to be confirmed, so there is no new card.';
    case 'confidential':
      return 'I was shown something confidential for this request, so I propose no business rule from it. State the fact in a channel, in a message of its own.';
    case 'unknown_rule':
      return 'There is no such business rule, or it is not for you to see here. Check the id. A confidential one is shown only in a direct message.';
    case 'deleted':
      return 'That business rule has been deleted, and cannot be changed. It can be proposed anew.';
    case 'unchanged':
      return 'That is its wording already, so nothing was changed.';
    case 'changed_meanwhile':
      return 'Someone else changed that business rule just now, so nothing was recorded. Look at it again.';
    case 'lagging':
      return rebuffInWords({ code: 'lagging' });
    case 'not_open':
      return 'This proposal has been decided already, or is not the one on this card. Nothing was changed.';
    case 'outdated':
      return 'This proposal is out of date, so it was not kept. If it is still true, ask for it again.';
  }
}

export function scopeInWords(topic: string, { about }: Pick<Wording, 'about'>): string {
  return about.length > 0 ? `${about.join(', ')} (${topic})` : `All of ${topic}`;
}

export function ruleInWords(rule: BusinessRule): string {
  const until = timeInWords(rule.expiresAt);
  const end = { in_force: `Holds until ${until}`, expired: `Expired on ${until}`, deleted: 'Deleted' }[
    rule.state
  ];
  return `${scopeInWords(rule.topic, rule)}: ${rule.fact}\nConfirmed by ${rule.confirmedBy.name}. ${end}. ${rule.id}`;
}

const VERBS = { confirmed: 'Confirmed', corrected: 'Corrected', renewed: 'Renewed', deleted: 'Deleted' };

export function historyInWords(rule: BusinessRule, history: readonly RuleVersion[]): string {
  const lines = history.map((version) => {
    const { verb, by, at, fact } = version;
    const worded = verb === 'confirmed' || verb === 'corrected';
    return `${timeInWords(at)}: ${VERBS[verb]} by ${by.name}.${worded ? ` ${scopeInWords(rule.topic, version)}: ${fact}` : ''}`;
  });
  return [ruleInWords(rule), '', `It comes from ${rule.caseId}.`, ...lines].join('\n');
}

export function changeInWords(rule: BusinessRule, history: readonly RuleVersion[]): string {
  const verb = history.at(-1)?.verb ?? 'confirmed';
  const effect = verb === 'renewed' ? '' : ' Waiting requests that rest on it go back for approval.';
  return `${VERBS[verb]}.${effect}\n\n${ruleInWords(rule)}`;
}

export const NO_RULES = 'No business rule was found.';

export function listInWords(rules: readonly BusinessRule[], most: number): string {
  const more =
    rules.length > most ? [`These are the newest ${most}. To find others, send: rules about NAME`] : [];
  return [...rules.slice(0, most).map(ruleInWords), ...more].join('\n\n') || NO_RULES;
}

export const RULE_USAGE = [
  'rules [all] [about WORDS]\n   Lists the business rules that I go by.',
  'rule ID\n   Shows one with its history.',
  'rule correct ID: NEW WORDING, rule renew ID, rule delete ID\n   For those who confirm such rules.',
].join('\n\n');
