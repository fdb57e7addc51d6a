import type { Button, Card, Form } from '../../cards/card.ts';
import {
  changeInWords,
  NO_RULES,
  ruleRefusalInWords,
  scopeInWords,
} from '../../cards/wording/business-rules.ts';
import { labelInWords, timeInWords } from '../../cards/wording/values.ts';
import type { Answer } from '../../inbox/inbox.ts';
import type { BusinessRule } from '../../operation/business-rule.ts';
import { manageRules, type RuleAnswer, type RuleChange, type RuleRequest } from '../../rules/manage.ts';
import { mayConfirm } from '../../rules/rights.ts';
import { notice, type ScreenOf, type Visit } from '../visit.ts';
import type { Pressed } from '../wire.ts';
import { CARDS_PER_PAGE } from './queues.ts';

const STATUS = {
  in_force: { label: 'In force', tone: 'good' },
  expired: { label: 'Expired', tone: 'waiting' },
  deleted: { label: 'Deleted', tone: 'closed' },
} as const;
const INTRO = 'Confirmed facts that the assistant may use. They expire, and never give anyone a right.';

function manage({ gateway, person }: Visit, request: RuleRequest): Promise<RuleAnswer> {
  return manageRules(gateway, { person, platform: 'console', alone: true }, request);
}

function ruleCard({ gateway, person }: Visit, rule: BusinessRule): Card {
  const { id, state, fact, confirmedBy, confirmedAt, expiresAt } = rule;
  const topic = gateway.config.topics.get(rule.topic);
  const handle = { id, hash: String(rule.version) };
  const buttons: Button[] = [
    ...(state === 'in_force' ? [{ ...handle, verb: 'correct-rule', label: 'Correct' }] : []),
    { ...handle, verb: 'renew-rule', label: 'Renew' },
    { ...handle, verb: 'delete-rule', label: 'Delete', style: 'danger' },
  ];
  const rows = [
    { label: 'Confirmed by', value: `${confirmedBy.name}, ${timeInWords(confirmedAt)}` },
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

export const rulesScreen: ScreenOf = async (visit, { search, show, before }) => {
  const answer = await manage(visit, {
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
      card: ruleCard(visit, rule),
      more: { label: 'History', path: `/console/rules/${rule.id}` },
    })),
    empty: NO_RULES,
    next: last && { search: search ?? '', show: show ?? '', before: last.id },
  };
};

export const ruleScreen: ScreenOf = async (visit, { id = '' }) => {
  const answer = await manage(visit, { verb: 'show', id });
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
    cards: [{ id: rule.id, card: ruleCard(visit, rule) }],
    timeline: history.map(({ verb, by, at, fact, version, platform }) => ({
      time: timeInWords(at),
      gap: undefined,
      title: `${labelInWords([verb])} by ${by.name}`,
      tone: verb === 'deleted' ? 'bad' : 'good',
      quote: verb === 'confirmed' || verb === 'corrected' ? fact : undefined,
      record: [
        { label: 'Version', value: String(version) },
        { label: 'Platform', value: platform },
      ],
    })),
    others: [],
  };
};

function formFor(
  verb: 'correct' | 'delete',
  { about, fact }: BusinessRule,
): Omit<Form, 'verb' | 'id' | 'hash'> {
  const intro = 'Waiting requests that rest on it go back for approval.';
  if (verb === 'delete')
    return { title: 'Delete this rule', intro: `“${fact}”\n\n${intro}`, fields: [], submit: 'Delete' };
  const fields = [
    { name: 'fact', label: 'Rule', optional: false, multiline: true, value: fact },
    {
      name: 'about',
      label: 'About, one name or id a line',
      optional: true,
      multiline: true,
      value: about.join('\n'),
    },
  ];
  return { title: 'Correct this rule', intro, fields, submit: 'Save' };
}

export async function pressRule(
  visit: Visit,
  verb: RuleChange['verb'],
  { values, ...handle }: Pressed,
): Promise<Answer> {
  const { id } = handle;
  const { fact = '', about = '' } = values ?? {};
  const change = {
    verb,
    id,
    version: Number(handle.hash),
    fact,
    about: about.split('\n').filter((line) => line.trim()),
  };
  const answer = await manage(visit, values || verb === 'renew' ? change : { verb: 'show', id });
  if (answer.kind === 'refused') return { accepted: false, text: ruleRefusalInWords(answer.refusal) };
  if (answer.kind === 'listed') throw new Error('one rule was asked for, and a list came back');
  return answer.kind === 'shown' && verb !== 'renew'
    ? { accepted: true, form: { ...handle, ...formFor(verb, answer.rule) } }
    : { accepted: true, text: changeInWords(answer.rule, answer.history).split('\n')[0] };
}
