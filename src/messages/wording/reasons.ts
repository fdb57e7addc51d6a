import {
  amountsInWords,
  clipped,
  concat,
  either,
  joined,
  mapStrings,
  phrase,
  sentence,
  spanInWords,
  type Text,
  timeInWords,
} from '../../core/language/text.ts';
import { DIRECT } from '../../core/operation/need.ts';
import type { Reason } from '../../core/operation/reason.ts';
import { visible } from '../../core/value/visible-text.ts';
import { voterInWords } from './deputies.ts';
import { erasedInWords } from './audit.ts';
import { holdAuthorInWords, stoppedInWords } from './holds.ts';
import { rulesInWords, titleInWords } from './values.ts';

/** Keeps a status line within what a card may grow by. */
const REMARK_CHARACTERS = 600;

export const MAY_HAVE_RUN = phrase('reason.restored');

function remark(text: Text): Text {
  return sentence(clipped(mapStrings(text, visible), REMARK_CHARACTERS));
}

/**
 * Why something is as it is, and what to do next. With `discreet`, others' words are left out,
 * since they may repeat a sensitive input.
 */
export function reasonInWords(reason: Reason, target: string, discreet: boolean = false): Text {
  const quoted = (message: Text): Text => (discreet ? '' : concat` ${remark(message)}`);
  switch (reason.code) {
    case 'not_allowed':
      return reason.groups.length === 0
        ? phrase('reason.no_allow_rule')
        : phrase('reason.not_allowed', { groups: either(reason.groups), rules: rulesInWords(reason.rules) });
    case 'not_allowed_here':
    case 'not_for_agents':
      return phrase(`reason.${reason.code}`, { rules: rulesInWords(reason.rules) });
    case 'denied':
      return phrase('reason.denied', { message: remark(reason.message), rule: reason.rule });
    case 'rule_error':
      return phrase('reason.rule_error', { rule: reason.rule, quote: quoted(reason.message) });
    case 'directory_refused':
      return phrase('reason.directory_refused', { quote: quoted(reason.message) });
    case 'already_done':
      return reason.timedUndo
        ? phrase('reason.already_done_for_now', {
            plan: reason.timedUndo.plan,
            time: timeInWords(reason.timedUndo.until),
          })
        : phrase('reason.already_done');
    case 'invalid_input':
      return remark(joined(reason.problems.map(sentence), ' '));
    case 'check_failed':
      return remark(amountsInWords(reason.message));
    case 'unreadable':
      return phrase('reason.unreadable', { target, quote: quoted(reason.message) });
    case 'too_large':
      return phrase('reason.too_large', { message: remark(amountsInWords(reason.message)) });
    case 'undeliverable':
      return phrase('reason.undeliverable', { message: remark(amountsInWords(reason.message)) });
    case 'unreachable':
      if (reason.channel === undefined) return phrase('reason.unreachable_here');
      return reason.channel === DIRECT
        ? phrase('reason.unreachable_directly')
        : phrase('reason.unreachable_channel', { channel: reason.channel });
    case 'stopped':
      return phrase('reason.stopped', {
        changes: stoppedInWords(reason.on),
        by: holdAuthorInWords(reason.by),
        note: reason.note ? concat`: ${remark(reason.note)}` : '.',
      });
    case 'frozen':
      return phrase('reason.frozen', {
        rule: reason.rule,
        until: reason.until ? phrase('reason.frozen_until', { until: reason.until }) : '',
        message: reason.message ? concat` ${remark(reason.message)}` : '',
      });
    case 'no_quorum':
      if (reason.from.length === 0) return phrase('reason.nobody_named', { rule: reason.rule });
      return phrase('reason.no_quorum', { rule: reason.rule, from: either(reason.from) });
    case 'window_passed':
    case 'window_missed':
      return phrase(`reason.${reason.code}`, { time: timeInWords(reason.until) });
    case 'window_too_late':
      return phrase('reason.window_too_late', {
        time: timeInWords(reason.until),
        rule: reason.rule,
        duration: spanInWords(reason.expiresMs),
      });
    case 'scheduled':
      return phrase('reason.scheduled', { time: timeInWords(reason.from) });
    case 'grant_changed':
      return reason.by === undefined
        ? phrase('reason.grant_changed', { target })
        : phrase('reason.grant_changed_by', { by: reason.by });
    case 'step_refused':
      return concat`${clipped(mapStrings(titleInWords(reason.step), visible), REMARK_CHARACTERS)}: ${reasonInWords(reason.cause, reason.target, discreet)}`;

    case 'edited':
      return phrase('reason.edited', { by: reason.by.name });
    case 'twin_applied':
      return phrase('reason.duplicate_applied', { id: reason.twin });

    case 'unavailable':
      return phrase('reason.unavailable', {
        cause: discreet ? phrase('reason.no_answer', { target }) : remark(reason.message),
      });
    case 'resource_held':
      return reason.unknown
        ? phrase('reason.record_held_by_unknown', { by: reason.by })
        : phrase('reason.record_held', { by: reason.by });
    case 'later_grant':
      return phrase('reason.later_grant', { by: reason.by });

    case 'unclear_reply':
      return phrase('reason.unclear_reply', { target, quote: quoted(reason.message) });
    case 'refusal_in_doubt':
      return phrase('reason.refusal_in_doubt', { target, quote: quoted(reason.message) });
    case 'restored':
      return MAY_HAVE_RUN;

    case 'erased':
      return erasedInWords(reason.was.code);
    case 'rejected':
      return phrase('reason.rejected', {
        by: voterInWords(reason.by.name, reason.standsInFor),
        note: reason.note ? concat`: ${remark(reason.note)}` : '.',
      });
    case 'cancelled':
      return phrase('reason.cancelled', { by: reason.by.name });
    case 'settled_by_hand':
      return phrase('reason.settled_by_hand', {
        by: reason.by.name,
        note: discreet ? '.' : concat`: ${remark(reason.note)}`,
      });
    case 'target_refused':
      return phrase('reason.target_refused', { target, quote: quoted(reason.message) });
    default:
      return phrase(`reason.${reason.code}`, { target });
  }
}
