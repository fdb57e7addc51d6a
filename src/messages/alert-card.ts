import {
  clipped,
  concat,
  exactTimeInWords,
  joined,
  mapStrings,
  phrase,
  type Text,
} from '../core/language/text.ts';
import { shortHash } from '../core/operation/action.ts';
import type { Attempt } from '../core/operation/attempt.ts';
import { carriesMarker } from '../core/operation/evidence.ts';
import { isSensitive, isUnsettled, type Operation } from '../core/operation/operation.ts';
import { isPlan } from '../core/operation/plan-state.ts';
import type { FoundInstead, LookFinding, Looks } from '../core/operation/progress.ts';
import { visible, visibleLine } from '../core/value/visible-text.ts';
import { maskedMessages } from '../tools/sensitive/masked.ts';
import { redactorOf } from '../tools/sensitive/values.ts';
import { changeRows } from './approval-card.ts';
import type { Card, FactRow, Section } from './card.ts';
import { headingOf } from './notes.ts';
import { requesterInWords } from './wording/callers.ts';
import { reasonInWords } from './wording/reasons.ts';
import { statusOf } from './wording/status.ts';

/** The record has them all. */
const ATTEMPTS_SHOWN = 5;
const CAUSE_CHARACTERS = 120;

const MARKER = {
  found: phrase('alert.marker_found'),
  'maybe-older': phrase('alert.marker_maybe_older'),
  'not-found': phrase('alert.marker_not_found'),
  unreadable: phrase('alert.marker_unreadable'),
};
const RECEIPT = {
  applied: phrase('alert.receipt_applied'),
  'never-applied': phrase('alert.receipt_never_applied'),
  open: phrase('alert.receipt_open'),
};
const STATE = {
  seen: phrase('alert.state_seen'),
  'failure-seen': phrase('alert.state_failure_seen'),
  'as-before': phrase('alert.state_as_before'),
  'not-seen': phrase('alert.state_not_seen'),
  unreadable: phrase('alert.state_unreadable'),
};
const OUTCOME = {
  accepted: phrase('alert.outcome_accepted'),
  refused: phrase('alert.outcome_refused'),
  conflict: phrase('alert.outcome_conflict'),
  'not-sent': phrase('alert.outcome_not_sent'),
  unknown: phrase('alert.outcome_unclear'),
};

export function findingInWords({ receipt, marker, state, outOfReach }: LookFinding): Text {
  if (outOfReach) return phrase('alert.out_of_reach');
  const parts = [receipt && RECEIPT[receipt], marker && MARKER[marker], state && STATE[state]].filter(
    Boolean,
  );
  return joined(parts, '; ') || phrase('alert.no_way_to_look');
}

/** A fault's words may be the target's, which may repeat a sensitive value in any form. */
function attemptInWords({ recordedAt, outcome }: Attempt, mayQuote: boolean): Text {
  const answer = outcome ? OUTCOME[outcome.kind] : phrase('alert.no_answer_recorded');
  const cause =
    mayQuote && outcome?.fault && clipped(mapStrings(outcome.fault.message, visibleLine), CAUSE_CHARACTERS);
  return joined([concat`${exactTimeInWords(recordedAt)}: ${answer}`, cause], '. ');
}

function askedNothing(finding: LookFinding): boolean {
  return !Object.values(finding).some(Boolean);
}

function looksInWords({ finding, times, lastAt }: Looks): Text {
  if (askedNothing(finding)) return phrase('alert.no_looks', { finding: findingInWords(finding) });
  return concat`${exactTimeInWords(lastAt)}: ${findingInWords(finding)}${times > 1 ? concat` (${phrase('count.looks', { count: times })})` : ''}`;
}

/** The quotes show a space at either end, which may be the whole difference. */
function differenceInWords({ path, expected, found, wasSent }: FoundInstead): Text {
  const inWords = (text: string | null): Text =>
    text === null
      ? phrase('value.none')
      : phrase('alert.quoted', { text: visible(text).replaceAll('\n', '↵') });
  const values = { field: visibleLine(path.join('.')), expected: inWords(expected), found: inWords(found) };
  return wasSent ? phrase('alert.sent_and_found', values) : phrase('alert.expected_and_found', values);
}

/**
 * What ops can search the target for. Only what the target was given: a search for anything else finds nothing, and
 * suggests that nothing happened.
 */
function searchTerms(operation: Operation): Text {
  const last = operation.attempts.at(-1);
  return joined(
    [
      carriesMarker(operation) && phrase('alert.search_marker', { id: operation.id }),
      last?.sending.keyed && phrase('alert.search_key', { key: last.key }),
    ].filter(Boolean),
    '\n',
  );
}

function evidence(operation: Operation, open: boolean): FactRow[] {
  const { attempts, progress, proposal, sealed } = operation;
  const action = sealed?.action.shown.masked ? undefined : sealed?.action;
  const { looks = [], foundInstead = [], nextLookAt } = progress;
  const canLook = !looks.slice(-1).some(({ finding }) => askedNothing(finding));
  const rows: [Text, Text | false | undefined][] = [
    [phrase('alert.asked_by'), requesterInWords(proposal)],
    [phrase('card.sent_as'), action && visible(action.shown.call)],
    [
      phrase('alert.attempts'),
      joined(
        attempts.slice(-ATTEMPTS_SHOWN).map((attempt) => attemptInWords(attempt, !isSensitive(operation))),
        '\n',
      ) || phrase('alert.none_on_record'),
    ],
    [phrase('alert.search_for'), searchTerms(operation)],
    [phrase('alert.looks'), joined(looks.map(looksInWords), '\n')],
    [phrase('alert.differences'), joined(foundInstead.map(differenceInWords), '\n')],
    [phrase('alert.next_look'), open && canLook && nextLookAt !== undefined && exactTimeInWords(nextLookAt)],
    [
      phrase('alert.blocked'),
      open &&
        sealed &&
        !isPlan(operation) &&
        phrase('alert.blocked_changes', {
          record: action ? visible(action.resource) : phrase('alert.this_record'),
          target: operation.target,
        }),
    ],
  ];
  return rows.flatMap(([label, value]) => (value ? [{ label, value }] : []));
}

/** What ops needs to settle an unknown outcome. It shows the ending once there is one. */
export function alertCard(operation: Operation): Card {
  const { target, progress, sealed } = operation;
  const open = isUnsettled(operation);
  const shown = sealed?.action.shown;
  const rows = shown?.masked?.rows ?? (shown?.fields.length ? shown.fields : shown?.rows) ?? [];

  const sections: Section[] = [];
  if (rows.length > 0)
    sections.push({
      kind: 'changes',
      heading: phrase('alert.intended_change', { target }),
      rows: changeRows(rows),
    });
  sections.push({ kind: 'facts', heading: phrase('alert.evidence'), rows: evidence(operation, open) });
  if (open && progress.runbook)
    sections.push({
      kind: 'quote',
      heading: phrase('alert.runbook'),
      text: progress.runbook,
    });
  if (shown?.link && !shown.masked)
    sections.push({ kind: 'link', label: phrase('card.open_record', { target }), url: shown.link });
  if (open) sections.push({ kind: 'warning', text: phrase('alert.not_applied_warning') });

  const why = progress.reason && reasonInWords(progress.reason, target, isSensitive(operation));
  const whatToCheck = isPlan(operation)
    ? phrase('alert.please_check_steps')
    : phrase('alert.please_check', { target });
  return maskedMessages(redactorOf(operation), {
    kind: 'card',
    title: headingOf(operation),
    status: open
      ? {
          label: phrase('alert.outcome_unknown'),
          tone: 'unknown',
          detail: joined([why, whatToCheck], ' '),
        }
      : statusOf(operation),
    sections,
    buttons: [],
    footnote: sealed
      ? phrase('card.footnote', { id: operation.id, hash: shortHash(sealed.hash) })
      : operation.id,
  });
}
