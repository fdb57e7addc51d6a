import { clipped, concat, joined, phrase, type Text } from '../../core/language/text.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { BothValues, Reason, ValueRow } from '../../core/operation/reason.ts';
import { publicTitle } from '../../tools/sensitive/masked.ts';
import type { Note } from '../card.ts';
import { rowInWords } from '../plan-items.ts';
import { someOf } from './plans.ts';
import { reasonInWords } from './reasons.ts';
import { titleInWords } from './values.ts';

/** Three records with values of this length fit in one message on every platform. The rest are named. */
const MOST_RECORDS = 3;
const VALUES_CHARACTERS = 250;

/** A record that was changed again after the temporary change that a timed undo was to take back. */
export interface ChangedRecord {
  /** The undo's title. */
  readonly title: Text;
  readonly target: string;
  /** Why the undo was not sent, with what the record holds and what the undo would have sent. */
  readonly reason: Extract<Reason, BothValues>;
}

function rowsInWords(rows: readonly ValueRow[]): Text {
  return clipped(joined(rows.map(rowInWords), ' · '), VALUES_CHARACTERS);
}

function recordInWords({ title, target, reason }: ChangedRecord): (Text | false)[] {
  return [
    concat`${someOf([title])}: ${reasonInWords(reason, target)}`,
    reason.found.length > 0 && phrase('timed_undo.record_has', { found: rowsInWords(reason.found) }),
    reason.undo.length > 0 && phrase('timed_undo.would_send', { undo: rowsInWords(reason.undo) }),
  ];
}

/** Shows ops what each record holds, beside what its timed undo would have made of it. */
export function changedRecordsNote(plan: Operation, records: readonly ChangedRecord[]): Note {
  const rest = records.slice(MOST_RECORDS).map(({ title }) => title);
  const changed = records.find(({ reason }) => reason.code === 'grant_changed');
  const lines = [
    phrase('timed_undo.blocked_by_later_change', { title: titleInWords(publicTitle(plan)) }),
    ...records.slice(0, MOST_RECORDS).flatMap(recordInWords),
    rest.length > 0 && phrase('timed_undo.others_too', { titles: someOf(rest) }),
    changed &&
      phrase('timed_undo.what_to_do', { target: changed.target, requester: plan.proposal.requester.name }),
  ];
  return { kind: 'note', text: joined(lines.filter(Boolean), '\n'), footnote: plan.id };
}
