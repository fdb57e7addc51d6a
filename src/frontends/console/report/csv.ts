import { BYTE_ORDER_MARK, type CsvSeparator, csvRow } from '../../../audit/csv.ts';
import { clipped, type Text } from '../../../core/language/text.ts';
import { inEnglish } from '../../../core/language/translate.ts';
import { canonicalJson } from '../../../core/value/json.ts';
import { changeRows } from '../../../messages/approval-card.ts';
import { requesterInWords } from '../../../messages/wording/callers.ts';
import { labelInWords } from '../../../messages/wording/values.ts';
import { everyMatch, type PreparedSearch } from '../../../service/search.ts';
import { type Decision, withDecisions } from '../../../store/decisions.ts';
import { gapsInWords } from '../search-form.ts';
import { deciderInWords, type ReportedOperation, reportedOperation } from './facts.ts';

/** Excel's cells hold 32,767 characters, and it spills the rest into new rows. This leaves room for formulas' marks. */
const CELL_CHARACTERS = 30_000;
const CUT = ' (cut here; the printable page has it whole)';

/** In a form that a spreadsheet takes as a time in every language. */
function time(ms: number | undefined): string | undefined {
  return ms === undefined ? undefined : new Date(ms).toISOString().slice(0, 19).replace('T', ' ');
}

function deciders(decisions: readonly Decision[], verdict: Decision['verdict']): string {
  return decisions.flatMap((one) => (one.verdict === verdict ? deciderInWords(one) : [])).join('\n');
}

/** The rows of its card or, if it never had one, its input. */
function values({ shown: { sealed, proposal } }: ReportedOperation): string {
  const { rows = [], fields = [], inputs = [] } = sealed?.action.shown ?? {};
  const input =
    sealed?.action.input ?? (proposal.sensitive && !proposal.sensitiveInputs ? {} : proposal.input);
  const given = Object.entries(input).map(([name, to = null]) => ({ label: labelInWords([name]), to }));
  return changeRows(rows.length + fields.length > 0 ? [...rows, ...fields, ...inputs] : given)
    .map(({ label, from, to }) => {
      const was = from === undefined ? '' : `${inEnglish(from)} → `;
      return `${inEnglish(label)}: ${was}${inEnglish(to)}`;
    })
    .join('\n');
}

function requestAsSent({ attempts }: ReportedOperation): string | undefined {
  const write = attempts.at(-1)?.write;
  return typeof write === 'object' ? canonicalJson(write) : write;
}

type CellOf = (reported: ReportedOperation, decisions: readonly Decision[]) => Text | number | undefined;

const COLUMNS: Readonly<Record<string, CellOf>> = {
  Change: ({ title }) => title,
  Record: ({ record }) => record,
  State: ({ status }) => status.label,
  'Asked by': ({ shown }) => requesterInWords(shown.proposal),
  'Asked (UTC)': ({ shown }) => time(shown.createdAt),
  'Approved by': (_, decisions) => deciders(decisions, 'approved'),
  'Rejected by': (_, decisions) => deciders(decisions, 'rejected'),
  'Decided (UTC)': (_, decisions) => time(decisions.at(-1)?.at),
  Rules: ({ rules }) => rules,
  Values: values,
  'Sent (UTC)': ({ attempts }) => time(attempts.at(-1)?.recordedAt),
  Attempts: ({ attempts }) => attempts.length,
  'Request as sent': requestAsSent,
  Answer: ({ attempts }) => attempts.at(-1)?.answer,
  Outcome: ({ status }) => status.detail,
  Tool: ({ shown }) => shown.tool,
  Target: ({ shown }) => shown.target,
  Operation: ({ shown }) => shown.id,
  Plan: ({ shown }, decisions) => shown.proposal.step?.plan ?? decisions.find(({ plan }) => plan)?.plan,
  Case: ({ shown }) => shown.caseId,
  'Action’s hash': ({ shown }) => shown.sealed?.hash,
};

function cellInWords(cell: ReturnType<CellOf>): string | number | undefined {
  if (cell === undefined || typeof cell === 'number') return cell;
  const text = inEnglish(cell);
  return text.length > CELL_CHARACTERS ? clipped(text, CELL_CHARACTERS) + CUT : text;
}

/** A row for every operation that the search finds, as its viewer may see it. Memory stays flat however many there are. */
export async function* searchAsCsv(search: PreparedSearch, separator: CsvSeparator): AsyncGenerator<string> {
  const { viewer } = search;
  const gaps = gapsInWords(search);
  const headings = Object.keys(COLUMNS);
  yield BYTE_ORDER_MARK + csvRow(headings, separator);
  // A file is passed on without the page that warned of this, so its first row says it.
  if (gaps)
    yield csvRow(
      headings.map((_, at) => (at === 0 ? `This list may be incomplete. ${gaps}` : undefined)),
      separator,
    );
  for await (const operations of everyMatch(search)) {
    const rows = (await withDecisions(viewer.gateway.db, operations)).map(({ operation, decisions }) => {
      const reported = reportedOperation(viewer, operation);
      return Object.values(COLUMNS).map((cellOf) => cellInWords(cellOf(reported, decisions)));
    });
    yield rows.map((cells) => csvRow(cells, separator)).join('');
  }
}
