import { stringify } from 'lossless-json';
import { concat, exactTimeInWords, joined } from '../../../core/language/text.ts';
import type { Operation } from '../../../core/operation/operation.ts';
import { isPlan } from '../../../core/operation/plan-state.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { visible } from '../../../core/value/visible-text.ts';
import { approvalCard } from '../../../messages/approval-card.ts';
import { titleOf } from '../../../messages/notes.ts';
import { requesterInWords } from '../../../messages/wording/callers.ts';
import { counted } from '../../../messages/wording/values.ts';
import { inBatches } from '../../../service/search.ts';
import { seesAsApprover, type Viewer } from '../../../service/visibility.ts';
import { type DecidedOperation, withDecisions } from '../../../store/decisions.ts';
import { idsUnder } from '../../../store/search.ts';
import { timelineOf } from '../timeline/timeline.ts';
import { decisionInWords, type ReportedAttempt, reportedOperation } from './facts.ts';
import { element, factTable, type Markup, pageEnd, pageStart, sectionMarkup } from './markup.ts';

function writeInWords(write: JsonObject | string): Markup {
  return typeof write === 'string'
    ? element('p', write)
    : element('pre', visible(stringify(write, null, 2) ?? ''));
}

function attemptMarkup({ number, recordedAt, answer, key, write }: ReportedAttempt): Markup[] {
  return [
    factTable([
      { label: `Attempt ${number}`, value: exactTimeInWords(recordedAt) },
      { label: 'Answer', value: answer },
      { label: 'Idempotency key', value: key },
    ]),
    writeInWords(write),
  ];
}

async function timelineMarkup(viewer: Viewer, decided: DecidedOperation): Promise<Markup[]> {
  const rows = (await timelineOf(viewer, decided)).map(({ time, title, detail, quote }) => ({
    label: time,
    value: joined([concat`${title}.`, detail, quote && `“${quote}”`], ' '),
  }));
  return [element('h2', 'Timeline'), factTable(rows)];
}

/** `isBrief` leaves out the card and the timeline, for a step whose plan has them on the same page. */
async function operationMarkup(viewer: Viewer, decided: DecidedOperation, isBrief: boolean): Promise<Markup> {
  const { operation, decisions } = decided;
  const { shown, title, status, record, rules, attempts } = reportedOperation(viewer, operation);
  const { id, caseId, tool, target, createdAt, proposal, sealed } = shown;
  const audience = seesAsApprover(viewer, operation) ? 'one-approver' : 'thread';
  const card = sealed && !isBrief ? approvalCard(operation, audience) : undefined;
  const unsent = isPlan(operation)
    ? 'A plan sends nothing itself. Its steps do.'
    : 'No sending is on record.';
  return element(
    'article',
    element('h1', title),
    factTable([
      { label: 'Outcome', value: [status.label, '. ', status.detail] },
      { label: 'Record', value: record },
      { label: 'Asked by', value: [requesterInWords(proposal), ', ', exactTimeInWords(createdAt)] },
      { label: 'Tool', value: isPlan(operation) ? tool : `${tool} in ${target}` },
      { label: 'Operation', value: `${id} in ${caseId}` },
      { label: 'Step of the plan', value: proposal.step?.plan },
      { label: 'Action’s hash', value: sealed?.hash },
    ]),
    element('h2', 'Rules and decisions'),
    factTable([
      { label: 'Approval rules', value: rules },
      ...decisions.map((one) => ({ label: exactTimeInWords(one.at), value: decisionInWords(one) })),
    ]),
    decisions.length === 0 && element('p', 'Nobody has approved or rejected it.'),
    element('h2', 'The request as sent'),
    attempts.length > 0
      ? [
          factTable([{ label: 'Sent as', value: visible(sealed?.action.shown.call ?? '') }]),
          attempts.map(attemptMarkup),
        ]
      : element('p', unsent),
    card && [element('h2', 'Its card'), card.sections.map(sectionMarkup)],
    !isBrief && (await timelineMarkup(viewer, decided)),
  );
}

async function* pageOf(viewer: Viewer, first: Operation, ids: readonly string[]): AsyncGenerator<string> {
  const { db, config } = viewer.gateway;
  const now = exactTimeInWords(db.now());
  yield pageStart(
    titleOf(first),
    concat`Countersign’s record for ${config.tenant}, as ${viewer.person.name} saw it on ${now}.`,
  );
  const printed = new Set<string | undefined>();
  for await (const operations of inBatches(viewer, ids)) {
    for (const decided of await withDecisions(db, operations)) {
      const { id, sealed, proposal } = decided.operation;
      const isBrief = sealed?.action.underPlan !== undefined && printed.has(proposal.step?.plan);
      yield `${(await operationMarkup(viewer, decided, isBrief)).html}\n`;
      printed.add(id);
    }
  }
  // A page that lacks this line has broken off.
  yield pageEnd(`End of the report, which has ${counted(printed.size, 'operation')}.`);
}

/** An operation, a plan with its steps, or all of a case, as one page to print. Nothing, if the viewer may see none of it. */
export async function printablePage(viewer: Viewer, id: string): Promise<AsyncIterable<string> | undefined> {
  const ids = await idsUnder(viewer.gateway.db, id.toLowerCase());
  for await (const [first] of inBatches(viewer, ids)) if (first) return pageOf(viewer, first, ids);
  return undefined;
}
