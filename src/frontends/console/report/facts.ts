// What a report says of one operation. The list of cases, the CSV file and the printable page all take it from here.
import { concat, joined, type Text } from '../../../core/language/text.ts';
import type { Attempt, OutcomeKind } from '../../../core/operation/attempt.ts';
import { isErased, type Operation } from '../../../core/operation/operation.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { visibleLine } from '../../../core/value/visible-text.ts';
import type { Card } from '../../../messages/card.ts';
import { titleOf } from '../../../messages/notes.ts';
import { ERASED } from '../../../messages/wording/audit.ts';
import { seatsInWords, statusOf } from '../../../messages/wording/status.ts';
import { mustMask, type Viewer } from '../../../service/visibility.ts';
import type { Decision } from '../../../store/decisions.ts';
import { maskedOperation } from '../../../tools/sensitive/masked.ts';
import { publicRecordOf } from '../../../tools/sensitive/search-words.ts';

const ANSWERS: Record<OutcomeKind, string> = {
  accepted: 'Accepted',
  refused: 'Not taken',
  conflict: 'Conflict',
  'not-sent': 'Did not arrive',
  unknown: 'No clear answer',
};

const SET_ASIDE: Record<NonNullable<Decision['setAside']>, string> = {
  replaced: 'for an earlier version',
  voided: 'void since a rollback of the database',
};

export interface ReportedAttempt extends Pick<Attempt, 'number' | 'recordedAt'> {
  /** The idempotency key, where the target was given one. */
  readonly key: string | undefined;
  /** The stored write, exactly as it was handed to the target's adapter, or else why it is not shown. */
  readonly write: JsonObject | string;
  readonly answer: string;
}

export interface ReportedOperation {
  /** Masked, unless the viewer may see its sensitive values. */
  readonly shown: Operation;
  readonly title: Text;
  readonly status: Card['status'];
  /** Its name and ids, as far as they are known. */
  readonly record: string;
  /** A line for each approval rule, with the votes that it takes. */
  readonly rules: Text;
  readonly attempts: readonly ReportedAttempt[];
}

function recordInWords(operation: Operation, isMasked: boolean): string {
  const { name, resource: publicPath, ownId, newId } = publicRecordOf(operation);
  const { action } = operation.sealed ?? {};
  // The action's own path may hold a sensitive value, and a plan (which has an outline) is about no single record.
  const path = isMasked || action?.outline ? publicPath : action?.resource;
  const ids = [ownId, newId].map((id) => id && !path?.split('/').includes(id) && `id ${id}`);
  return visibleLine([name, path, ...ids].filter(Boolean).join(' · '));
}

function reportedAttempt(
  { sending, outcome, ...attempt }: Attempt,
  whyHidden: string | false,
): ReportedAttempt {
  const status = outcome?.response?.['status'];
  const answer = outcome ? ANSWERS[outcome.kind] : 'No answer on record';
  return {
    ...attempt,
    key: sending.keyed ? attempt.key : undefined,
    write: whyHidden || sending.write,
    answer: typeof status === 'number' ? `${answer}, with status ${status}` : answer,
  };
}

export function reportedOperation(viewer: Viewer, operation: Operation): ReportedOperation {
  const isMasked = mustMask(viewer, operation);
  const shown = isMasked ? maskedOperation(operation) : operation;
  // A template may have disguised a sensitive value, so the write is left out whole.
  const whyHidden = isErased(operation)
    ? ERASED
    : isMasked && 'Masked, since it holds a sensitive value. Its approvers can see it.';
  const needs = operation.sealed?.action.needs ?? [];
  return {
    shown,
    title: titleOf(operation),
    status: statusOf(shown, !isMasked),
    record: recordInWords(operation, isMasked),
    rules: joined(
      needs.map(({ rule, seats }) => concat`${rule}: ${seatsInWords(seats)}`),
      '\n',
    ),
    attempts: operation.attempts.map((attempt) => reportedAttempt(attempt, whyHidden)),
  };
}

/** Who decided, and what is particular about their vote. */
export function deciderInWords({ by, standsInFor, plan, withPasskey, setAside }: Decision): string {
  const remarks = [
    standsInFor && `standing in for ${standsInFor.map(({ name }) => name).join(' and ')}`,
    plan && 'with the plan',
    withPasskey && 'by passkey',
    setAside && SET_ASIDE[setAside],
  ];
  const remark = remarks.filter(Boolean).join(', ');
  return remark ? `${by.name} (${remark})` : by.name;
}

export function decisionInWords(decision: Decision): string {
  return `${decision.verdict === 'approved' ? 'Approved' : 'Rejected'} by ${deciderInWords(decision)}`;
}
