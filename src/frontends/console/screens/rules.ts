import { manageRules, type RuleAnswer, type RuleRequest } from '../../../agent/business-rules/manage.ts';
import { mayConfirm } from '../../../agent/business-rules/rights.ts';
import { concat, timeInWords, phrase } from '../../../core/language/text.ts';
import type { BusinessRule } from '../../../core/operation/business-rule.ts';
import type { Button, Card } from '../../../messages/card.ts';
import { scopeInWords } from '../../../messages/wording/business-rules.ts';
import { withPlace } from '../timeline/sentences.ts';
import { type ConsoleViewer, notice, type ScreenOf } from '../viewer.ts';
import { CARDS_PER_PAGE } from './queues.ts';

const STATUS = {
  in_force: { label: 'In force', tone: 'good' },
  expired: { label: 'Expired', tone: 'waiting' },
  deleted: { label: 'Deleted', tone: 'closed' },
} as const;
const INTRO = 'Confirmed facts that the assistant may use. They expire, and never give anyone a right.';

function manage({ gateway, person }: ConsoleViewer, request: RuleRequest): Promise<RuleAnswer> {
  return manageRules(gateway, { person, platform: 'console', alone: true }, request);
}

function ruleCard({ gateway, person }: ConsoleViewer, rule: BusinessRule): Card {
  const { id, state, fact, confirmedBy, confirmedAt, expiresAt } = rule;
  const topic = gateway.config.topics.get(rule.topic);
  const handle = { id, hash: String(rule.version) };
  const buttons: Button[] = [
    ...(state === 'in_force' ? [{ ...handle, verb: 'correct-rule', label: 'Correct' }] : []),
    { ...handle, verb: 'renew-rule', label: 'Renew' },
    { ...handle, verb: 'delete-rule', label: 'Delete', style: 'danger' },
  ];
  const rows = [
    { label: 'Confirmed by', value: concat`${confirmedBy.name}, ${timeInWords(confirmedAt)}` },
    ...(state === 'deleted'
      ? []
      : [{ label: state === 'expired' ? 'Expired' : 'Holds until', value: timeInWords(expiresAt) }]),
  ];
  return {
    kind: 'card',
    title: scopeInWords(rule.topic, rule),
    status: STATUS[state],
    sections: [
      { kind: 'quote', heading: 'Rule', text: fact },
      { kind: 'facts', rows },
    ],
    buttons: topic && mayConfirm(topic, person) && state !== 'deleted' ? buttons : [],
    footnote: id,
  };
}

export const rulesScreen: ScreenOf = async (viewer, { search, show, before }) => {
  const answer = await manage(viewer, {
    verb: 'list',
    search,
    all: show === 'all',
    before,
    limit: CARDS_PER_PAGE + 1,
  });
  const rules = answer.kind === 'listed' ? answer.rules : [];
  const last = rules.length > CARDS_PER_PAGE ? rules[CARDS_PER_PAGE - 1] : undefined;
  const choices = [
    { value: '', label: 'In force' },
    { value: 'all', label: 'Expired and deleted too' },
  ];
  return {
    kind: 'cards',
    title: 'Business rules',
    intro: INTRO,
    filters: [
      { name: 'search', label: 'Words', value: search ?? '', hint: 'A name or a phrase' },
      { name: 'show', label: 'Show', value: show ?? '', choices },
    ],
    cards: rules.slice(0, CARDS_PER_PAGE).map((rule) => ({
      id: rule.id,
      card: ruleCard(viewer, rule),
      more: { label: 'History', path: `/console/rules/${rule.id}` },
    })),
    empty: phrase('business_rule.no_rules'),
    next: last && { search: search ?? '', show: show ?? '', before: last.id },
  };
};

export const ruleScreen: ScreenOf = async (viewer, { id = '' }) => {
  const answer = await manage(viewer, { verb: 'show', id });
  if (answer.kind !== 'shown')
    return notice(
      404,
      'No such business rule',
      'There is no such business rule, or it is not yours to see. Check the address.',
    );
  const { rule, history } = answer;
  return {
    kind: 'case',
    title: 'Business rule',
    intro: INTRO,
    cards: [{ id: rule.id, card: ruleCard(viewer, rule) }],
    timeline: history.map(({ verb, by, at, fact, version, platform }) => ({
      time: timeInWords(at),
      gap: undefined,
      title: `${by.name} ${withPlace(`${verb} it`, { platform })}`,
      tone: verb === 'deleted' ? 'bad' : 'good',
      quote: verb === 'confirmed' || verb === 'corrected' ? fact : undefined,
      record: [{ label: 'Version', value: String(version) }],
    })),
    others: [],
    downloads: [],
  };
};
