import {
  clipped,
  concat,
  joined,
  phrase,
  sentence,
  type Text,
  timeInWords,
} from '../../core/language/text.ts';
import type { Operation } from '../../core/operation/operation.ts';
import {
  countLeftOut,
  hasUndoable,
  type PlannedStep,
  type PlanRun,
  standingIn,
  wasChangedSince,
} from '../../core/operation/plan.ts';
import type { Reason } from '../../core/operation/reason.ts';
import type { Card } from '../card.ts';
import { someOf } from './plans.ts';
import { MAY_HAVE_RUN, reasonInWords } from './reasons.ts';

type Status = Card['status'];

/** For what the steps' tools say with `done`. The checklist has each of them. */
const REPORTS_CHARACTERS = 400;

/** The reasons with which a step stands still. A conflict or a turn under a rate limit is part of running. */
const WAITS = new Set<Reason['code']>([
  'stopped',
  'frozen',
  'unavailable',
  'unreadable',
  'resource_held',
  'later_grant',
  'scheduled',
]);

/** Fit for any channel. */
export function titleAt(
  steps: readonly PlannedStep[],
  run: PlanRun | undefined,
  step: number,
  item: number,
): Text {
  const planned = steps[step]?.items[item];
  return run?.entries[step]?.[item]?.title ?? (planned?.masked ?? planned)?.title ?? '';
}

function whatFailed(steps: readonly PlannedStep[], run: PlanRun): Text {
  const failed = run.entries.flatMap((row, step) =>
    row.flatMap(({ status, reason }, item) => (status === 'failed' ? { step, item, reason } : [])),
  );
  const [first] = failed;
  if (!first) return '';
  const step = steps[first.step];
  const discreet = step?.items[first.item]?.masked !== undefined;
  const why =
    failed.length === 1 && first.reason ? reasonInWords(first.reason, step?.target ?? '', discreet) : '';
  const titles = someOf(failed.map((each) => titleAt(steps, run, each.step, each.item)));
  return joined([phrase('plan.failed_steps', { titles }), why || undefined], ' ');
}

function whatStands(steps: readonly PlannedStep[], run: PlanRun, undoes: boolean, rolledBack: boolean): Text {
  const standing = standingIn(steps, run).map(({ step, item }) => {
    const fate = wasChangedSince(run, { step, item })
      ? 'changed'
      : run.entries[step]?.[item]?.notInPlace
        ? 'gone'
        : 'stands';
    return { fate, title: titleAt(steps, run, step, item) };
  });
  const labels = {
    stands: undoes ? phrase('plan.done') : phrase('plan.left_standing'),
    changed: phrase('plan.done_and_changed_since'),
    gone: phrase('plan.done_not_in_place'),
  };
  const groups = Object.entries(labels).flatMap(([fate, label]) => {
    const titles = standing.filter((write) => write.fate === fate).map(({ title }) => title);
    return titles.length > 0 ? concat`${label}: ${someOf(titles)}.` : [];
  });
  if (groups.length > 0 && run.lookedAt !== undefined)
    groups.push(phrase('plan.last_looked', { time: timeInWords(run.lookedAt) }));
  const entries = run.entries.flat();
  // A step that reads as not done may have run in commits that are lost.
  if (rolledBack && entries.some(({ status }) => !['done', 'undone', 'skipped'].includes(status)))
    groups.push(MAY_HAVE_RUN);
  if (groups.length > 0) return joined(groups, ' ');
  return entries.some(({ status }) => status === 'undone')
    ? phrase('plan.all_undone')
    : phrase('status.nothing_changed');
}

/** Why the plan cannot go on, if all that it has begun is waiting. */
function heldUp(steps: readonly PlannedStep[], run: PlanRun, position: Text): Status | undefined {
  const begun = run.entries.flatMap((row, step) =>
    row.flatMap(({ status, reason }, item) =>
      status === 'open' || (status === 'todo' && reason) ? { step, item, reason } : [],
    ),
  );
  const [first] = begun;
  if (!first?.reason || begun.some(({ reason }) => !reason || !WAITS.has(reason.code))) return undefined;
  const { code } = first.reason;
  const step = steps[first.step];
  const why = reasonInWords(first.reason, step?.target ?? '', step?.items[first.item]?.masked !== undefined);
  return {
    label: code === 'stopped' || code === 'frozen' ? phrase('plan.on_hold') : phrase('plan.waiting'),
    tone: 'waiting',
    detail: joined([position || undefined, why], ' '),
  };
}

function underWay(steps: readonly PlannedStep[], run: PlanRun): Status {
  const open = run.entries.flat().filter(({ status }) => status === 'open');
  const next = steps[run.at];
  const position = next ? phrase('plan.position', { step: run.at + 1, steps: steps.length }) : '';
  if (open.some(({ operation }) => operation?.state === 'RECONCILIATION_REQUIRED')) {
    const detail = phrase('plan.paused_detail');
    return { label: phrase('plan.paused'), tone: 'unknown', detail };
  }
  if (open.some(({ operation }) => operation?.state === 'AWAITING_APPROVAL'))
    return { label: phrase('plan.waiting_for_step_approval'), tone: 'waiting', detail: position };
  if (run.askingUntil !== undefined) {
    const detail = phrase('plan.details_deadline', { position, time: timeInWords(run.askingUntil) });
    return { label: phrase('plan.waiting_for_details'), tone: 'waiting', detail };
  }
  const held = heldUp(steps, run, position);
  if (held) return held;
  if (open.length > 0)
    return {
      label: run.withdrawnBy ? phrase('plan.being_cancelled') : phrase('status.running'),
      tone: 'working',
      detail: position,
    };
  if (next?.window)
    return {
      label: phrase('status.scheduled'),
      tone: 'waiting',
      detail: phrase('plan.step_starts', { position, time: timeInWords(next.window.from) }),
    };
  if (next && next.afterMs > 0)
    return {
      label: phrase('plan.waiting'),
      tone: 'waiting',
      detail: phrase('plan.step_starts', { position, time: timeInWords(run.since + next.afterMs) }),
    };
  return next
    ? { label: phrase('status.running'), tone: 'working', detail: position }
    : {
        label: phrase('plan.in_effect'),
        tone: 'waiting',
        detail: run.undoAt ? phrase('plan.undo_time', { time: timeInWords(run.undoAt) }) : '',
      };
}

/** The status of a plan that has begun. Until then, and after a restore, a plan reads like any operation. */
export function planStatus({
  state,
  progress: { run, restoreQuietAt, rolledBackAt },
  sealed,
  proposal,
}: Operation): Status | undefined {
  const steps = sealed?.action.outline?.steps;
  if (!run || !steps || restoreQuietAt !== undefined) return undefined;
  const undoes = proposal.plan?.undoes;
  const status = (label: Text, tone: Status['tone'], ...details: (Text | false | undefined)[]): Status => ({
    label,
    tone,
    detail: joined(details.filter(Boolean), ' '),
  });
  if (run.undoing)
    return status(
      phrase('plan.undo_asked_for'),
      'waiting',
      phrase('plan.undo_has_own_card', { id: run.undoing.id }),
    );

  const withdrawn = run.withdrawnBy && phrase('plan.withdrawn_by', { name: run.withdrawnBy.name });
  const story = [
    whatFailed(steps, run),
    whatStands(steps, run, undoes !== undefined, rolledBackAt !== undefined),
  ];
  if (state === 'EXECUTING') {
    if (run.stoppedAt === undefined) return underWay(steps, run);
    const choices = phrase('plan.choose_next');
    return status(phrase('stop.stopped'), 'bad', withdrawn, ...story, choices);
  }
  if (run.reversed)
    return status(
      hasUndoable(steps, run) ? phrase('plan.partly_undone') : phrase('plan.undone'),
      'closed',
      story[1],
    );
  if (state === 'CANCELLED') return status(phrase('status.cancelled'), 'closed', withdrawn, story[1]);
  if (state === 'FAILED')
    return status(
      standingIn(steps, run).length > 0 ? phrase('plan.partly_done') : phrase('status.failed'),
      'bad',
      withdrawn,
      ...story,
    );
  const leftOut = countLeftOut(steps, run);
  const reports = run.entries.flatMap((row, at) => (!steps[at]?.batch && row[0]?.report?.text) || []);
  return status(
    phrase('status.completed'),
    'good',
    reports.length > 0 && clipped(joined(reports.map(sentence), ' '), REPORTS_CHARACTERS),
    leftOut > 0 ? phrase('plan.done_except', { leftOut }) : phrase('plan.every_step_done'),
    undoes &&
      undoes.standing.length > 0 &&
      phrase('plan.left_standing_steps', { titles: someOf(undoes.standing) }),
    sealed.action.askedAt < (rolledBackAt ?? 0) &&
      hasUndoable(steps, run) &&
      phrase('rollback.may_be_undone'),
  );
}
