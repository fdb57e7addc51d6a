import { DIRECT } from '../../operation/need.ts';
import type { Reason } from '../../operation/reason.ts';
import { visible } from '../../value/visible-text.ts';
import { stoppedInWords } from './holds.ts';
import { erasedInWords } from './record.ts';
import { clipped, either, rulesInWords, sentence } from './values.ts';

/** Keeps a status line within what a card may grow by. */
const REMARK_CHARACTERS = 600;

function remark(text: string): string {
  return sentence(clipped(visible(text), REMARK_CHARACTERS));
}

/**
 * Why something is as it is, and what to do next. With `discreet`, others' words are left out,
 * since they may repeat a sensitive input.
 */
export function reasonInWords(reason: Reason, target: string, discreet: boolean = false): string {
  const quoted = (message: string): string => (discreet ? '' : ` ${remark(message)}`);
  switch (reason.code) {
    case 'not_allowed':
      return reason.groups.length === 0
        ? 'No rule allows anyone to ask for this. An administrator can add one.'
        : `Only people in ${either(reason.groups)} may ask for this (${rulesInWords(reason.rules)}). Ask one of them, or an administrator to add you.`;
    case 'not_allowed_here':
      return `Your rights do not cover this record (${rulesInWords(reason.rules)}). Ask someone who is responsible for it.`;
    case 'denied':
      return `${remark(reason.message)} (Rule ${reason.rule}.) If that seems wrong, ask an administrator.`;
    case 'no_approval_rule':
      return 'No rule says who must approve this, so it cannot be done. An administrator can add one.';
    case 'rule_error':
      return `Rule ${reason.rule} could not be checked, so the answer is no. Tell an administrator.${quoted(reason.message)}`;
    case 'invalid_input':
      return remark(reason.problems.map(sentence).join(' '));
    case 'check_failed':
      return remark(reason.message);
    case 'unreadable':
      return `The record could not be read from ${target}.${quoted(reason.message)} Check what you asked for; if it is right, tell an administrator.`;
    case 'too_large':
      return `An approver must see all of it, and it does not fit on a card. ${remark(reason.message)}`;
    case 'undeliverable':
      return `Approval could not be requested, because the card could not be posted. ${remark(reason.message)}`;
    case 'unreachable':
      if (reason.channel === undefined)
        return 'The approvers cannot see this conversation. Ask again in a channel that they are in.';
      return reason.channel === DIRECT
        ? 'The approvers are too many to be asked one by one, or cannot be written to. Tell an administrator.'
        : `The channel ${reason.channel} has no id on any platform that is set up. Tell an administrator.`;
    case 'stopped':
      return `${stoppedInWords(reason.on)} have been stopped by ${reason.by}${reason.note ? `: ${remark(reason.note)}` : '.'}`;
    case 'frozen':
      return `The change freeze ${reason.rule} is in force${reason.until ? ` until ${reason.until}` : ''}.${reason.message ? ` ${remark(reason.message)}` : ''}`;
    case 'no_quorum':
      return `Rule ${reason.rule} needs more approvers from ${either(reason.from)} than there are besides you. Let someone else ask for it, or ask an administrator to add approvers.`;
    case 'requester_gone':
      return 'The person who asked can no longer use Countersign. If it is still wanted, someone else has to ask for it.';
    case 'tool_removed':
      return 'This kind of change has been taken out of the configuration. If it is still needed, tell an administrator.';
    case 'plan_withdrawn':
      return 'Its plan was cancelled first.';
    case 'not_answered':
      return 'Nobody gave the details in time.';
    case 'plan_unfinished':
      return 'The plan ended with steps not done.';
    case 'step_refused':
      return `${remark(reason.step).replace(/\.$/, '')}: ${reasonInWords(reason.cause, reason.target, discreet)}`;
    case 'conflict_unchanged':
      return `The record has not changed, yet ${target} says that it has. A proxy may be altering its version tags; tell an administrator.`;

    case 'facts_changed':
      return `The record changed in ${target} after it was shown, so it needs a new approval.`;
    case 'edited':
      return `${reason.by.name} edited it, so it needs new approvals.`;
    case 'twin_applied':
      return `An earlier request of this kind for the same record (${reason.twin}) has turned out to be applied. Approve this one only if both are wanted.`;
    case 'tool_changed':
      return 'The way this change is made was reconfigured, so it needs a new approval.';
    case 'rule_changed':
      return 'A business rule that the assistant was given has changed or ended, so it needs a new approval. Check that the values still fit.';
    case 'approval_lapsed':
      return 'The earlier approval expired before it could be used, so it needs a new one.';
    case 'votes_insufficient':
      return 'The earlier approvals no longer meet the rules, so it needs new ones.';

    case 'unavailable':
      return `${quoted(reason.message).trim() || `There is no answer from ${target} just now.`} Countersign keeps trying, so there is no need to ask again.`;
    case 'resource_held':
      return reason.unknown
        ? `The outcome of an earlier change to the same record (${reason.by}) is unknown. This one waits until that is settled.`
        : `Another change to the same record (${reason.by}) is running. This one waits for it.`;
    case 'conflict':
      return `The record moved in ${target} at the last moment, and nothing was changed. It is being checked again.`;
    case 'rate_limited':
      return `It is waiting for its turn under the rate limit of ${target}.`;

    case 'unclear_reply':
      return `It was sent to ${target}, but no clear answer came back.${quoted(reason.message)}`;
    case 'worker_lost':
      return `Countersign was interrupted while sending it to ${target}.`;
    case 'not_seen':
      return `It was taken by ${target}, but the result has not shown there yet.`;
    case 'restored':
      return 'Countersign’s database was restored from a backup, so this may have run, or been withdrawn, in the meantime.';

    case 'erased':
      return erasedInWords(reason.was.code);
    case 'rejected':
      return `${reason.by.name} turned it down${reason.note ? `: ${remark(reason.note)}` : '.'}`;
    case 'cancelled':
      return `${reason.by.name} withdrew it.`;
    case 'settled_by_hand':
      return `Settled by hand by ${reason.by.name}, not confirmed by Countersign${discreet ? '.' : `: ${remark(reason.note)}`}`;
    case 'target_refused':
      return `It was refused by ${target}.${quoted(reason.message)}`;
    case 'seen_in_place':
      return `Seen in place, author not proven: ${target} shows the result, but never confirmed that this request made it.`;
    case 'failure_seen':
      return `It was taken by ${target}, which then reported that it had failed.`;
    case 'proven_absent':
      return `It never took effect in ${target}, and may not be sent again. Ask again if it is still wanted.`;
    case 'too_many_conflicts':
      return `The record kept changing in ${target} just as this was sent. Ask again when it is quieter.`;
  }
}
