import { all, amountsInWords, clipped, mapStrings, phrase, type Text } from '../core/language/text.ts';
import { shortHash, type ValueRow } from '../core/operation/action.ts';
import { type Operation, type Proposal, sealedOf } from '../core/operation/operation.ts';
import { canMove } from '../core/operation/states.ts';
import { visible } from '../core/value/visible-text.ts';
import { votingChannels } from '../policy/vote-conditions.ts';
import { maskedOperation, publicTitle } from '../tools/sensitive/masked.ts';
import type { Audience, Card, ChangeRow, Section } from './card.ts';
import { checklist } from './plan-card.ts';
import { laterChangeInWords, pagesOf } from './plan-items.ts';
import { citedSections } from './rule-card.ts';
import { approvalTerms } from './terms.ts';
import { missingSources, outsideSources } from './value-sources.ts';
import { callerSection } from './wording/callers.ts';
import { sourcesSection } from './wording/documents.ts';
import { historySection, replacementInWords, voidedApprovals } from './wording/history.ts';
import { repeatsSection } from './wording/repeats.ts';
import { statusOf } from './wording/status.ts';
import { titleInWords, valueInWords, withRecord } from './wording/values.ts';

/** A request that lists hundreds of items would crowd out the plan, which shows each of them anyway. */
const PLAN_WORDS_CHARACTERS = 600;

/** What an approver should know of how the assistant came to propose this. */
function cautions({ risk, rejectedBy }: Proposal, masked: boolean): Section[] {
  const why = risk && !masked ? phrase('card.risk_detail', { risk: visible(risk) }) : '.';
  return [
    risk !== undefined && phrase('card.risk_flagged', { why }),
    rejectedBy !== undefined && phrase('card.rejected_before', { rejectedBy }),
  ].flatMap((text) => (text ? { kind: 'warning', text } : []));
}

export function takesVotes(operation: Operation, audience: Audience): boolean {
  if (audience === 'requester') return false;
  return audience !== 'thread' || votingChannels(sealedOf(operation).action.needs).length === 0;
}

/** What is sent is shown as it is sent. Only rows that a tool has `declared` for people have their amounts rewritten. */
export function changeRows(rows: readonly ValueRow[], declared: boolean = false): ChangeRow[] {
  const inWords = (value: ValueRow['from']): Text =>
    declared ? amountsInWords(valueInWords(value)) : valueInWords(value);
  return rows.map(({ label, derived, from, fromText, to, text }) => ({
    label: derived ? phrase('card.derived_from', { fields: label }) : label,
    from: from === undefined ? undefined : (fromText ?? inWords(from)),
    to: text ?? inWords(to),
  }));
}

function whatMoved({ state, progress: { reason } }: Operation): Section[] {
  if (state !== 'AWAITING_APPROVAL') return [];
  if (reason?.code === 'edited')
    return [
      {
        kind: 'changes',
        heading: phrase('card.edited_by_person', { by: reason.by.name }),
        rows: changeRows(reason.rows),
      },
    ];
  if (reason?.code !== 'facts_changed') return [];
  const sections: Section[] = [];
  if (reason.rows.length > 0) {
    sections.push({
      kind: 'changes',
      heading: phrase('card.changed_since_last_card'),
      rows: changeRows(reason.rows),
    });
  }
  if (reason.fields.length > 0) {
    sections.push({
      kind: 'warning',
      text: phrase('card.changed_fields', { fields: all(reason.fields) }),
    });
  }
  return sections;
}

/** The sections of a card that show what will change. `steps` are a plan's, in place of the rows of one write. */
function theChange(operation: Operation, steps: readonly Section[]): Section[] {
  const { proposal, target } = operation;
  const { shown, outline, sources } = sealedOf(operation).action;
  const { rows, fields, inputs } = shown;
  const words = mapStrings(proposal.words, visible);
  const sections = [...repeatsSection(operation), ...whatMoved(operation), ...steps];
  if (rows.length > 0)
    sections.push({
      kind: 'changes',
      heading: phrase('card.change_in', { target }),
      rows: changeRows(rows, shown.declared),
    });
  if (fields.length > 0)
    sections.push({
      kind: 'changes',
      heading: phrase('card.exactly_what_is_sent'),
      rows: changeRows(fields),
    });
  if (inputs)
    sections.push({ kind: 'changes', heading: phrase('card.also_given'), rows: changeRows(inputs) });
  sections.push(...outsideSources(sources, false));
  if (words || !proposal.caller)
    sections.push({
      kind: 'quote',
      heading: proposal.caller
        ? phrase('caller.reason', { name: visible(proposal.caller.name) })
        : phrase('card.request_words', { requester: proposal.requester.name }),
      text: (outline ? clipped(words, PLAN_WORDS_CHARACTERS) : words) || phrase('card.no_words'),
    });
  if (proposal.modelReason) {
    sections.push({
      kind: 'quote',
      heading: phrase('card.model_reason'),
      text: visible(proposal.modelReason),
    });
  }
  return [...sections, ...sourcesSection(proposal.documents)];
}

function theQuestions({ progress: { questions = [] }, proposal }: Operation): Section[] {
  const rows = questions.flatMap(({ by, text, answer }) => [
    { label: phrase('card.question_by', { name: by.name }), value: visible(text) },
    {
      label: phrase('card.answer_by', { requester: proposal.requester.name }),
      value: answer === undefined ? phrase('card.not_yet') : visible(answer),
    },
  ]);
  return rows.length > 0 ? [{ kind: 'facts', heading: phrase('card.questions'), rows }] : [];
}

/** The link that a write's result gave. A plan shows that of its last step which gave one. */
function resultLinkOf(operation: Operation): Section | undefined {
  const { progress, target } = operation;
  const steps = sealedOf(operation).action.outline?.steps ?? [];
  const ofSteps = steps.map((step, at) => ({ ...step, ...progress.run?.entries[at]?.[0]?.report }));
  const last = [{ target, ...progress.report }, ...ofSteps.filter(({ batch }) => !batch)].findLast(
    ({ link }) => link,
  );
  return last?.link === undefined
    ? undefined
    : { kind: 'link', label: phrase('card.open_result', { target: last.target }), url: last.link };
}

/** The operation's latest revision, drawn from its hashed action, without buttons. `paged` leaves a long batch to its pages. */
export function approvalCard(whole: Operation, audience: Audience, paged: boolean = false): Card {
  const operation = audience === 'one-approver' ? whole : maskedOperation(whole);
  const { hash, action } = sealedOf(operation);
  const { link, overrides } = action.shown;
  const masked = audience === 'one-approver' ? undefined : action.shown.masked;
  const steps = checklist(
    operation,
    audience,
    paged ? pagesOf(sealedOf(whole).action.outline?.steps ?? []) : [],
  );
  const sections: Section[] = masked
    ? action.outline
      ? steps
      : [
          {
            kind: 'changes',
            heading: phrase('card.asked_for', { requester: operation.proposal.requester.name }),
            rows: changeRows(masked.rows),
          },
        ]
    : theChange(operation, steps);
  const terms = approvalTerms(operation, {
    takesVotes: takesVotes(operation, audience),
    masked: masked !== undefined,
  });
  if (action.shown.reveals !== undefined)
    terms.push({
      label: action.shown.reveals,
      value: phrase('reveal.terms', { requester: operation.proposal.requester.name }),
    });
  sections.unshift(
    ...cautions(operation.proposal, masked !== undefined),
    ...(overrides ? [{ kind: 'warning', text: laterChangeInWords(overrides) } as const] : []),
    ...missingSources(action.sources, masked !== undefined),
    ...callerSection(action.caller, operation.proposal.requester),
  );
  if (masked) sections.push(...outsideSources(action.sources, true));
  sections.push(...citedSections(action.citations, masked !== undefined));
  sections.push(...theQuestions(operation), ...historySection(operation), { kind: 'facts', rows: terms });
  const resultLink = resultLinkOf(operation);
  if (resultLink) sections.push(resultLink);
  else if (link && !masked)
    sections.push({
      kind: 'link',
      label: phrase('card.open_record', { target: operation.target }),
      url: link,
    });
  if (action.approveAt && takesVotes(operation, audience) && canMove(operation.state, 'approve'))
    sections.push({ kind: 'link', label: phrase('card.approve_with_passkey'), url: action.approveAt });
  return {
    kind: 'card',
    title: titleInWords(masked?.title ?? withRecord(action.shown)),
    status: statusOf(operation, audience === 'one-approver'),
    sections,
    buttons: [],
    footnote: phrase('card.footnote', { id: operation.id, hash: shortHash(hash) }),
  };
}

/** What the card of an earlier revision becomes. Version 0.1.0 kept nothing of such a card. */
export function replacedCard(operation: Operation, revision: number): Card {
  const kept = maskedOperation(operation).progress.replaced?.find((card) => card.revision === revision);
  return {
    kind: 'card',
    title: titleInWords(kept?.title ?? publicTitle(operation)),
    status: {
      label: phrase('card.replaced'),
      tone: 'closed',
      detail: kept ? replacementInWords(kept, operation.target) : phrase('card.replaced_detail'),
    },
    sections: voidedApprovals(operation, revision),
    buttons: [],
    footnote: operation.id,
  };
}
