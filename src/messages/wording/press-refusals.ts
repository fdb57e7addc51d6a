// The words for a refused press, and the two forms that ask for a note after a press.
import { either, exactTimeInWords, joined, phrase, sentence, type Text } from '../../core/language/text.ts';
import type { Seats } from '../../core/operation/need.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { PolicyRefusal } from '../../core/operation/reason.ts';
import type { NoRights } from '../../core/value/person.ts';
import type { VoteRefusalCode } from '../../policy/vote-conditions.ts';
import type { ButtonHandle, Form } from '../card.ts';
import { type RuleRefusal, ruleRefusalInWords } from './business-rules.ts';
import { reasonInWords } from './reasons.ts';
import { unknownTool } from './replies.ts';
import { seatsInWords, statusInWords } from './status.ts';
import { channelsInWords, rulesInWords } from './values.ts';

/** Why a press or command changed nothing. */
export type PressRefusal =
  | {
      readonly code: 'no_rights';
      readonly why: NoRights;
    }
  | {
      readonly code: 'not_a_resolver' | 'not_yours_to_stop';
      readonly groups: readonly string[];
    }
  | {
      readonly code: 'not_an_approver' | 'not_asked';
      readonly groups: readonly string[];
      readonly rules: readonly string[];
    }
  | {
      readonly code: 'wrong_place';
      readonly channels: readonly string[];
      readonly rules: readonly string[];
      /**
       * Set for a press in the console, where being a member of one of the channels is enough. `fault` says why that
       * could not be checked.
       */
      readonly membership?: { readonly fault?: Text | undefined } | undefined;
    }
  | { readonly code: 'not_your_turn'; readonly missing: readonly Seats[] }
  | { readonly code: 'possible_double'; readonly name: string }
  | { readonly code: 'business_rule'; readonly refusal: RuleRefusal }
  | { readonly code: 'unknown_tool'; readonly name: string; readonly nearest: string | undefined }
  | { readonly code: 'excepted'; readonly rule: string }
  | { readonly code: 'no_quorum'; readonly rule: string; readonly from: readonly string[] }
  /** There would be too few approvers if this person gave a value. */
  | {
      readonly code: 'edit_lacks_approvers' | 'details_lack_approvers';
      readonly rule: string;
      readonly from: readonly string[];
      readonly requester: string;
    }
  | { readonly code: 'invalid_form'; readonly problems: readonly Text[] }
  | { readonly code: 'too_late' | 'already_undoing'; readonly operation: Operation }
  | { readonly code: 'not_allowed'; readonly policyRefusal: PolicyRefusal }
  | { readonly code: 'too_early'; readonly until: number }
  | { readonly code: 'note_too_long'; readonly characters: number }
  | {
      readonly code:
        | 'unknown_operation'
        | 'unknown_button'
        | 'stale_hash'
        | 'own_request'
        | 'own_caller'
        | 'own_edit'
        | 'being_edited'
        | 'nothing_edited'
        | 'step_not_editable'
        | 'details_used'
        | 'same_details'
        | 'text_needed'
        | 'no_question'
        | 'not_yours_to_answer'
        | 'not_yours_to_repeat'
        | 'not_yours_to_see'
        | 'secret_seen'
        | 'secret_gone'
        | 'already_voted'
        | 'no_deputies'
        | 'due_after_deputyship'
        | 'absent_person_barred'
        | 'absent_person_voted'
        | VoteRefusalCode
        | 'no_tools'
        | 'choose_what_to_stop'
        | 'agent_token_gone'
        | 'passkey_gone'
        | 'passkey_refused'
        | 'not_yours_to_cancel'
        | 'not_yours_to_explain'
        | 'own_outcome'
        | 'evidence_changed'
        | 'note_needed'
        // This process does not have the config in force yet.
        | 'lagging'
        // Other work on the operation kept the press from being committed.
        | 'contended'
        | 'cannot_undo'
        // Only a plan's requester, or ops, decides how it goes on.
        | 'not_yours_to_steer'
        | 'timed_undo_stays'
        | 'pages_missing'
        // The summary that was pressed has no entries left.
        | 'nothing_folded';
    };

export function pressRefusalInWords(refusal: PressRefusal): Text {
  switch (refusal.code) {
    case 'no_rights':
      return phrase(`press.no_rights_${refusal.why}`);
    case 'not_your_turn':
      return phrase('press.not_your_turn', { approvers: seatsInWords(refusal.missing) });
    case 'not_an_approver':
    case 'not_asked':
      return phrase(`press.${refusal.code}`, {
        groups: either(refusal.groups),
        rules: rulesInWords(refusal.rules),
      });
    case 'not_a_resolver':
      return phrase('press.not_a_resolver', { groups: either(refusal.groups) });
    case 'not_yours_to_stop':
      return phrase('press.not_yours_to_stop', { groups: either(refusal.groups) });
    case 'business_rule':
      return ruleRefusalInWords(refusal.refusal);
    case 'excepted':
      return phrase('press.excepted', { rule: refusal.rule });
    case 'no_quorum':
      return reasonInWords(refusal, '');
    case 'edit_lacks_approvers':
    case 'details_lack_approvers': {
      const { code, rule, from, requester } = refusal;
      if (from.length === 0) return phrase('press.lacks_named_approver', { rule, requester });
      return phrase(`press.${code}`, { rule, from: either(from), requester });
    }
    case 'invalid_form':
      return joined(refusal.problems.map(sentence), ' ');
    case 'wrong_place': {
      const [channels, rules] = [channelsInWords(refusal.channels), rulesInWords(refusal.rules)];
      if (!refusal.membership) return phrase('press.wrong_place', { channels, rules });
      const { fault } = refusal.membership;
      return fault === undefined
        ? phrase('press.members_only', { channels, rules })
        : phrase('press.membership_unknown', { channels, fault });
    }
    case 'possible_double':
      return phrase('press.possible_double', { name: refusal.name });
    case 'too_late': {
      const { approvals, state } = refusal.operation;
      const decided = state !== 'REJECTED' && approvals.length > 0;
      const by = decided
        ? phrase('press.too_late_approved_by', { names: approvals.map(({ name }) => name).join(', ') })
        : '';
      return phrase('press.too_late', { status: statusInWords(refusal.operation), by });
    }
    case 'too_early':
      return phrase('press.too_early', { time: exactTimeInWords(refusal.until) });
    case 'note_too_long':
      return phrase('press.note_too_long', { characters: refusal.characters });
    case 'already_undoing':
      return phrase('press.already_undoing', {
        id: refusal.operation.id,
        status: statusInWords(refusal.operation),
      });
    case 'not_allowed':
      return reasonInWords(refusal.policyRefusal, '');
    case 'unknown_tool':
      return unknownTool(refusal.name, refusal.nearest);
    default:
      return phrase(`press.${refusal.code}`);
  }
}

/** Asks why somebody rejected an operation. */
export function reasonForm(handle: ButtonHandle): Form {
  return {
    ...handle,
    title: phrase('status.rejected'),
    intro: phrase('form.rejection_intro'),
    fields: [{ name: 'note', label: phrase('form.reason'), optional: true, multiline: true }],
    submit: phrase('form.send'),
  };
}

/** Asks for the note with which an unknown outcome is settled by hand. */
export function settlementForm(handle: ButtonHandle, applied: boolean): Form {
  return {
    ...handle,
    title: applied ? phrase('alert.it_was_applied') : phrase('alert.it_was_not_applied'),
    intro: applied ? phrase('form.applied_intro') : phrase('alert.not_applied_warning'),
    fields: [{ name: 'note', label: phrase('form.settlement_note'), optional: false, multiline: true }],
    submit: phrase('form.settle'),
  };
}
