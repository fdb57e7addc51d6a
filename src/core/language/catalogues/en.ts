/** The catalogue that every other follows. Its codes and parameters are checked by the compiler wherever they are used. */
export const ENGLISH = {
  name: 'English',
  formats: 'en-GB',
  messages: {
    'agent_token.command': 'For Claude Code, run this',
    'agent_token.copied': 'I have copied it',
    'agent_token.days': 'Days that it lasts',
    'agent_token.days_needed': 'Give a whole number of days, from 1 to {days}.',
    'agent_token.is_revoked':
      'The token is revoked. What it had asked for is withdrawn, unless it was already being sent.',
    'agent_token.issued': 'Your token',
    'agent_token.issued_intro':
      'Copy it now, since it is not shown again. An MCP client connects to {url} and sends it as a bearer token.',
    'agent_token.make': 'Make the token',
    'agent_token.name': 'The agent’s name',
    'agent_token.name_hint': 'Approvers see it on each card, such as “Claude Code”.',
    'agent_token.name_needed': 'Give the agent a name of up to {characters} characters.',
    'agent_token.new': 'New token',
    'agent_token.new_intro':
      'Whoever has the token can read what you may read, and ask for changes in your name.',
    'agent_token.revoke': 'Revoke',
    'agent_token.revoke_intro': 'It stops working at once, and its open requests are withdrawn.',
    'agent_token.revoke_title': 'Revoke this token?',
    'agent_token.token': 'Token',
    'agent_token.too_many': 'You already have {most} tokens. Revoke one first.',
    'alert.asked_by': 'Asked by',
    'alert.attempts': 'Attempts',
    'alert.blocked': 'Blocked',
    'alert.blocked_changes': 'Every other change to {record} in {target}',
    'alert.check_again': 'Check again',
    'alert.differences': 'What differs',
    'alert.evidence': 'Evidence',
    'alert.expected_and_found': '{field}: expected {expected}, found {found}',
    'alert.intended_change': 'What was meant for {target}',
    'alert.it_was_applied': 'It was applied',
    'alert.it_was_not_applied': 'It was not applied',
    'alert.looks': 'Looks',
    'alert.marker_found': 'a record with the marker exists',
    'alert.marker_maybe_older': 'a matching record exists, but it may be older than this request',
    'alert.marker_not_found': 'no record has the marker',
    'alert.marker_unreadable': 'the search for the marker failed',
    'alert.next_look': 'Next look',
    'alert.no_answer_recorded': 'no answer recorded',
    'alert.no_looks': 'None: {finding}',
    'alert.no_way_to_look': 'this tool has no way of looking',
    'alert.none_on_record': 'None on record',
    'alert.not_applied_warning':
      '“It was not applied” frees the record for new requests. If it was applied after all, asking again does it twice.',
    'alert.out_of_reach': 'Countersign cannot look: it does not have the tool or the address that was used',
    'alert.outcome_accepted': 'accepted',
    'alert.outcome_conflict': 'in conflict',
    'alert.outcome_not_sent': 'not sent',
    'alert.outcome_refused': 'refused',
    'alert.outcome_unclear': 'no clear answer',
    'alert.outcome_unknown': 'Outcome unknown',
    'alert.please_check': 'Please check in {target} whether it was applied.',
    'alert.please_check_steps': 'Please check whether its steps were applied.',
    'alert.quoted': '“{text}”',
    'alert.receipt_applied': 'the target says that it was applied',
    'alert.receipt_never_applied': 'the target says that it was never applied',
    'alert.receipt_open': 'the target cannot say what became of it',
    'alert.runbook': 'Runbook',
    'alert.search_for': 'Search for',
    'alert.search_key': 'idempotency key {key}',
    'alert.search_marker': 'marker {id}',
    'alert.sent_and_found': '{field}: sent {expected}, found {found}',
    'alert.state_as_before': 'the record shows the result that it already had before the write',
    'alert.state_failure_seen': 'the record shows a failure',
    'alert.state_not_seen': 'the record does not show the result',
    'alert.state_seen': 'the record shows the result',
    'alert.state_unreadable': 'the record could not be read',
    'alert.this_record': 'this record',

    'audit.checkpoint':
      'The audit record is sealed up to {time}. There is nothing to do, but keep this message: it shows later that nothing was cut.',
    'audit.checkpoint_lost':
      'The audit record has lost a checkpoint that it had a moment ago. Either the database was restored or has failed over, or somebody cut the record. After a restore, stop Countersign and run "countersign recover".',
    'audit.erased': 'Its details have been erased.',
    'audit.erased_seen_in_place': 'Seen in place, author not proven. {erased}',
    'audit.erased_settled_by_hand': 'Settled by hand, not confirmed by Countersign. {erased}',

    'business_rule.about': 'About',
    'business_rule.all_of': 'All of {topic}',
    'business_rule.already_known': 'That is a business rule already ({id}), so there is no new card.',
    'business_rule.already_proposed':
      'That business rule is already waiting to be confirmed, so there is no new card.',
    'business_rule.bad_fact': 'A business rule takes 1 to {characters} characters. State one fact, briefly.',
    'business_rule.bad_subjects':
      'A business rule is about at most {most} names or ids, each with a letter or digit and at most {characters} characters.',
    'business_rule.card_heading': 'The assistant will use this in later requests',
    'business_rule.change_effect': 'Waiting requests that rest on it go back for approval.',
    'business_rule.changed_meanwhile':
      'Someone else changed that business rule just now, so nothing was recorded. Look at it again.',
    'business_rule.citation': '{fact}{was}\n{scope}, confirmed by {confirmedBy}.',
    'business_rule.citations_heading': 'Business rules that the assistant was given',
    'business_rule.confidential':
      'I was shown something confidential for this request, so I propose no business rule from it. State the fact in a channel, in a message of its own.',
    'business_rule.confirm': 'Confirm',
    'business_rule.confirm_intro': 'To decline it, use its card.',
    'business_rule.confirmed': 'Confirmed',
    'business_rule.confirmed_detail':
      'By {by}, to hold until {time}. To see how it stands now, send: rule {rule}',
    'business_rule.correct_title': 'Correct a business rule',
    'business_rule.corrected': 'Corrected',
    'business_rule.corrected_since': 'Corrected since: ',
    'business_rule.decline': 'Decline',
    'business_rule.declined_detail': '{by} declined it.',
    'business_rule.deleted': 'Deleted',
    'business_rule.deleted_since': 'Deleted since: ',
    'business_rule.effect': 'Effect',
    'business_rule.effect_detail': 'It informs proposals. It gives nobody a right and replaces no approval.',
    'business_rule.expired': 'That business rule has expired. Renew {id} first, then correct it.',
    'business_rule.expired_on': 'Expired on {until}',
    'business_rule.expired_since': 'Expired since: ',
    'business_rule.fact': 'Fact',
    'business_rule.footnote': '{id} · wording {hash}',
    'business_rule.form_about': 'About, one name or id a line',
    'business_rule.form_correct': 'Correct this rule',
    'business_rule.form_delete': 'Delete this rule',
    'business_rule.form_delete_submit': 'Delete',
    'business_rule.form_fact': 'Rule',
    'business_rule.hidden_character': 'The text holds the invisible character {character}. Type it afresh.',
    'business_rule.history_line': '{time}: {verb} by {name}.{wording}',
    'business_rule.holds_for': 'Holds for',
    'business_rule.holds_until': 'Holds until {until}',
    'business_rule.is_deleted':
      'That business rule has been deleted, and cannot be changed. It can be proposed anew.',
    'business_rule.it_comes_from': 'It comes from {caseId}.',
    'business_rule.keep_title': 'Keep a business rule',
    'business_rule.newest_only': 'These are the newest {most}. To find others, send: rules about NAME',
    'business_rule.no_confirmer':
      'Nobody in {groups} can be asked from here to confirm that business rule, so it was not kept. Ask again in a channel that they are in, or tell an administrator.',
    'business_rule.no_rules': 'No business rule was found.',
    'business_rule.not_a_confirmer':
      'Only people in {groups} can confirm, correct or delete this business rule. Ask one of them.',
    'business_rule.not_kept': 'Not kept',
    'business_rule.not_open':
      'This proposal has been decided already, or is not the one on this card. Nothing was changed.',
    'business_rule.outdated':
      'This proposal is out of date, so it was not kept. If it is still true, ask for it again.',
    'business_rule.outdated_detail': 'It was out of date before it was confirmed.',
    'business_rule.renewed': 'Renewed',
    'business_rule.summary': '{scope}: {fact}\nConfirmed by {confirmedBy}. {end}. {id}',
    'business_rule.the_assistant_saw': ' The assistant saw: {fact}',
    'business_rule.unchanged': 'That is its wording already, so nothing was changed.',
    'business_rule.unknown_rule':
      'There is no such business rule, or it is not for you to see here. Check the id. A confidential one is shown only in a direct message.',
    'business_rule.usage_change':
      'rule correct ID: NEW WORDING, rule renew ID, rule delete ID\n   For those who confirm such rules.',
    'business_rule.usage_list': 'rules [all] [about WORDS]\n   Lists the business rules that I go by.',
    'business_rule.usage_show': 'rule ID\n   Shows one with its history.',
    'business_rule.waiting_detail':
      'Needs 1 person from {confirmers}, by {time}. Until then the assistant does not use it.',
    'business_rule.waiting_for_confirmation': 'Waiting for confirmation',
    'business_rule.wording_not_shown': 'Its wording is not shown here.',
    'business_rule.wrote': '{name} wrote',

    'caller.agent_of': '{name}, an agent acting for {person}',
    'caller.claims': 'Its token says',
    'caller.owned_by': '{name}, a program that {owner} is responsible for',
    'caller.reason': 'The reason that {name} gave (not checked)',
    'caller.started_by': 'Started by',
    'caller.starter_unknown': 'Not known. If it was you, leave the decision to somebody else.',
    'card.also_given': 'Also given with the request',
    'card.answer': 'Answer',
    'card.answer_by': '{requester} answers',
    'card.approve': 'Approve',
    'card.approve_with_passkey': 'Approve with your passkey',
    'card.approved_by': 'Approved by',
    'card.approvers': 'Approvers',
    'card.ask_a_question': 'Ask a question',
    'card.ask_again': 'Ask again',
    'card.asked_for': '{requester} asked for',
    'card.can_be_undone': 'Can be reversed by another request',
    'card.cancel': 'Cancel',
    'card.cannot_be_undone': 'Cannot be undone from here',
    'card.change_in': 'Change in {target}',
    'card.changed_fields': 'Changed in the record since the last card: {fields}.',
    'card.changed_since_last_card': 'Changed since the last card',
    'card.covers': 'Covers',
    'card.decided_in': 'Decided in',
    'card.derived_from': 'Worked out from {fields}',
    'card.edit': 'Edit',
    'card.edited_by': 'Edited by',
    'card.edited_by_person': 'Edited by {by}',
    'card.escalated': 'Passed on to {to} on {time}',
    'card.escalation': 'Escalation',
    'card.exactly_what_is_sent': 'Exactly what is sent',
    'card.expires': 'Expires',
    'card.footnote': '{id} · action {hash}',
    'card.give_a_reason': 'Give a reason',
    'card.last_check': 'Last check',
    'card.last_check_not_enforced':
      'Made just before sending. If someone changes the record in {target} in that same second, it is not noticed',
    'card.last_reminder': 'Last reminder',
    'card.may_not_approve': 'May not approve',
    'card.model_reason': 'The assistant’s reason (not checked)',
    'card.new_id': 'New id in {target}',
    'card.no_words': '(no words)',
    'card.nobody_yet': 'Nobody yet',
    'card.not_yet': '(not yet)',
    'card.open_record': 'Open the record in {target}',
    'card.open_result': 'Open the result in {target}',
    'card.overrides_outside_change':
      'The record has been changed since the request that this undoes. This undo overrides that change.',
    'card.overrides_request':
      'A later request ({by}) has changed the same thing. This undo overrides that change.',
    'card.passkey': 'Passkey',
    'card.passkey_needed': 'Needed for each approval',
    'card.question_by': '{name} asks',
    'card.questions': 'Questions',
    'card.record_had': 'When this card was made, the record had: {found}',
    'card.reject': 'Reject',
    'card.rejected_before': '{rejectedBy} has rejected the same change before, in this conversation.',
    'card.replaced': 'Replaced',
    'card.replaced_detail': 'This had to be asked anew. A newer card shows where it stands.',
    'card.replaced_on': 'Since {time}, a newer card shows where it stands.',
    'card.request_words': '{requester} asked',
    'card.review_and_approve': 'Review and approve',
    'card.risk_detail': ' (not checked): {risk}',
    'card.risk_flagged': 'The assistant flagged a risk{why}',
    'card.running_total': 'Running total',
    'card.running_total_line': '{label}: {total} with this one (requests counted: {count})',
    'card.scheduled_for': 'Scheduled for',
    'card.sent_as': 'Sent as',
    'card.then': 'then {approvers}',
    'card.undo': 'Undo',
    'card.will_escalate': 'Goes to {to} too on {time}',
    'card.with_a_passkey': ', with a passkey',

    'command.bad_operation_id': 'An operation id is op_ and 16 letters or digits. Copy it from the card.',
    'command.bad_value': 'The value of {name} {problem}',
    'command.given_twice':
      '{name} is given twice. Give it once, and put quotes around a value that holds "=".',
    'command.no_tool': 'No tool is named. Write run TOOL name=value, or help to list the tools.',
    'command.unclosed_quote':
      'starts with a quote but does not end with one. Put quotes around the whole value.',
    'command.unnamed_value': 'The first value after {tool} has no name. Write each one as name=value.',
    'command.value_missing': 'is missing. Write it after the "=", or leave the name out.',

    'config.added': 'Added: {entries}',
    'config.allows_more':
      'Its own config may allow more, in {entries}. Start a process with the newer config. To go back to the older one instead, restart this process or send it SIGHUP.',
    'config.by_fallback':
      'No process had the newer one any more, so those that remained have gone back to their own.',
    'config.by_reload': 'A process reloaded its file.',
    'config.by_start': 'A process started with it.',
    'config.changed': 'Changed: {entries}',
    'config.fallback_count':
      'That has happened {count} times within an hour. Look for a process that keeps starting and ending.',
    'config.key_replaced':
      'A process has started with another COUNTERSIGN_KEY. Open approvals will be asked for again.',
    'config.key_rotated':
      'A process has started with another COUNTERSIGN_KEY. What the last one signed still counts.',
    'config.key_second': 'A process has started with COUNTERSIGN_SECOND_KEY set, changed or removed.',
    'config.new': 'A new config is in force.',
    'config.nobody_decides':
      'Countersign is deciding nothing: no process has the config and key in force. One on {host} is running, but will not take over by itself. {obstacle}',
    'config.obstacle_keys':
      'Its key has been replaced. Restart it with the keys of the process that started last.',
    'config.obstacle_unknown':
      'It cannot tell whether its own config allows more. Start a process with the config that you want.',
    'config.older': 'An older config is in force again. It had been replaced on {time}.',
    'config.process_lags':
      'A process on {host} has decided nothing for over five minutes, because its config or key is not the one in force. Give it the same as the others, or stop it.',
    'config.removed': 'Removed: {entries}',
    'config.waiting_goes_on': 'Requests and approved changes that are waiting go on afterwards.',

    'count.days': '{count, plural, one {{count} day} other {{count} days}}',
    'count.hours': '{count, plural, one {{count} hour} other {{count} hours}}',
    'count.looks': '{count, plural, one {{count} look} other {{count} looks}}',
    'count.messages': '{count, plural, one {{count} message} other {{count} messages}}',
    'count.minutes': '{count, plural, one {{count} minute} other {{count} minutes}}',
    'count.more_unknown_outcomes':
      '{count, plural, one {{count} more unknown outcome} other {{count} more unknown outcomes}}',
    'count.operations': '{count, plural, one {{count} operation} other {{count} operations}}',
    'count.pages': '{count, plural, one {{count} page} other {{count} pages}}',
    'count.people': '{count, plural, one {{count} person} other {{count} people}}',
    'count.requests': '{count, plural, one {{count} request} other {{count} requests}}',
    'count.seconds': '{count, plural, one {{count} second} other {{count} seconds}}',

    'deputy.asked_before_rollback':
      'The database has been restored since you sent this, so nobody was named. Send it again if it still holds.',
    'deputy.away_too':
      '{deputy} is away for some of that time too, and their own deputy will not get these votes.',
    'deputy.count': '{count, plural, one {# deputy} other {# deputies}}',
    'deputy.day_passed': 'The last day, {day}, is in the past or before the first. Nobody was named.',
    'deputy.end': 'End',
    'deputy.ended': '{deputy} no longer stands in for {person}.',
    'deputy.form_deputy': 'Who stands in',
    'deputy.form_from': 'First day, if not today',
    'deputy.form_person': 'Who is away, if not you',
    'deputy.form_title': 'Name a deputy',
    'deputy.form_until': 'Last day',
    'deputy.how_to_end': 'To end it early, send “deputy off”.',
    'deputy.how_to_see': 'During that time you get the new cards, and “waiting for me” lists the open ones.',
    'deputy.list_title': 'Deputies',
    'deputy.lost':
      '{deputy} no longer stands in, because the database was restored. Name them again if it still holds.',
    'deputy.more': '{count} more are not shown.',
    'deputy.named_by': '{by} arranged that.',
    'deputy.needs_last_day':
      'Nobody was named, because a deputy needs a last day. Say, for example, “I am away until Friday, Noah stands in”.',
    'deputy.no_rights': '{name} has no rights in Countersign at the moment, so nobody was named.',
    'deputy.none': 'Nobody stands in for {person}.',
    'deputy.none_listed': 'No deputies',
    'deputy.not_told': 'I could not write to {deputy}, so please tell them yourself.',
    'deputy.not_yours': 'Only the person who is away, or ops, can name or end a deputy.',
    'deputy.not_yourself': 'You cannot make yourself somebody’s deputy. Ask them, or somebody else in ops.',
    'deputy.same_person': 'Nobody can stand in for themselves. Name somebody else.',
    'deputy.scope':
      'A deputy decides the requests that ask for the absent person by name, unless their rule forbids it.',
    'deputy.several_people':
      'Several people are called “{name}”. Mention the one you mean, or give their email address.',
    'deputy.stands_in': '{deputy} stands in for {person} until {until}.',
    'deputy.too_far':
      'I read the last day as {day}, but it may be at most {days} days ahead. Nobody was named.',
    'deputy.unclear_day':
      'I cannot tell which day “{text}” is, so nobody was named. Write it as Friday, the 20th, 20 January or 2027-01-20.',
    'deputy.unknown_person': 'I do not know who “{name}” is. Mention them, or give their email address.',
    'deputy.voter': '{name}, standing in for {people}',
    'deputy.votes_void':
      'Their approvals as a deputy no longer count for anything that has not been sent yet.',
    'deputy.will_stand_in': '{deputy} stands in for {person} from {from} until {until}.',
    'document.account_not_printed':
      'The e-invoice’s data asks for payment to an account ending in {ending}, which its printed pages do not show. Confirm the account with the supplier before paying.',
    'document.ambiguous_value':
      '{cell} could have {readings}. I left such values as they are. Say which is meant.',
    'document.amount_not_printed':
      'The e-invoice’s data gives the amount {amount}, which its printed pages do not show. Ask the supplier which is right.',
    'document.any_file': 'Any file attached here',
    'document.attach_a_part': 'Attach only the part that matters.',
    'document.blank_pages': 'Page {pages} is blank or a scan. Anything scanned there was not read.',
    'document.broken_quotes':
      'A quotation mark in line {line} is not closed properly, so I cannot tell the cells apart. Correct it, or export the file again.',
    'document.cell': '“{value}” in row {row}, under “{column}”,',
    'document.day_or_month_first': 'the day or the month first',
    'document.file': 'File {digest}',
    'document.files_hidden':
      'Teams does not show me files that are attached here. If you sent one, send it to me in a personal chat, or type the details.',
    'document.forbidden': 'I am not allowed to fetch this. For an administrator: {fix}',
    'document.forwarded_message_from': 'Forwarded message from {author}',
    'document.heading': 'Documents that the assistant read',
    'document.hidden_columns':
      'I left out {count, plural, one {a hidden column} other {# hidden columns}}. To include what is hidden, unhide it and attach the file again.',
    'document.hidden_rows':
      'I left out {count, plural, one {a row that is} other {# rows that are}} hidden or filtered out. To include what is hidden, unhide it and attach the file again.',
    'document.hidden_sheets':
      'I left out {count, plural, one {a hidden sheet} other {# hidden sheets}}. To include what is hidden, unhide it and attach the file again.',
    'document.hidden_text': 'This document has hidden text, which I left out.',
    'document.illegible':
      'Parts of the picture could not be made out. Type any value from there that matters, or attach a sharper picture.',
    'document.in_sheet': 'Sheet “{sheet}”: {what}',
    'document.merged_cell':
      'A cell in row {row} is merged with the rows below it. I read its value for the first of them only.',
    'document.no_room':
      'There is no room to read this beside the other documents. Ask about it by its file name, in a message of its own.',
    'document.not_calculated':
      'A formula in row {row} was saved without its result. Open the workbook, save it, and attach it again.',
    'document.overprinted':
      'On page {pages}, text is printed over other text, so the page may show something else than I read. Check it against the original.',
    'document.partly_unclear': '{name} (parts of it were unclear: compare the values)',
    'document.pasted_cells': 'Pasted cells',
    'document.ragged_row':
      'Row {row} has more cells than the header, so its values may be in the wrong columns. Check it.',
    'document.rounded_value':
      'A cell in row {row} displays {displayed} but holds {value}. I read such numbers unrounded.',
    'document.seen_as_picture': 'read from a picture, wholly or in part: compare the values',
    'document.seen_in_part': 'long, so it saw only excerpts',
    'document.thousands_or_decimals': 'thousands or decimals',
    'document.too_large': 'This file is over the {limit} MB that I read of its kind. {split}',
    'document.too_long': 'This file holds more than the {limit} characters that I read. {split}',
    'document.too_many_cells': 'This table has more than the {limit} cells that I read. {split}',
    'document.too_many_files': 'I read {limit} files from one message. Attach this one to another.',
    'document.too_many_inside': 'This file has more than {limit} other files inside it. {split}',
    'document.too_many_pages': 'This PDF has more than the {limit} pages that I read. {split}',
    'document.too_many_pictures': 'I read up to {limit} pictures or scanned pages for one request. {split}',
    'document.tracked_changes': 'This document has tracked changes. I read it as if they were all accepted.',
    'document.unclear_separator':
      'More than one character could be what separates the columns, so I left the file as it is. Say which it is.',
    'document.unread_cannot_see':
      'The model that I use cannot see pictures or scans. Attach a file that has text in it, or type the details.',
    'document.unread_damaged':
      'This file is damaged, or is not of the kind that its name says. Export it again and attach the new copy.',
    'document.unread_elsewhere':
      'This file is kept outside this chat, where I do not fetch from. Download it and attach the copy.',
    'document.unread_empty': 'This file is empty. Check it, and attach it again.',
    'document.unread_encrypted':
      'This file needs a password. Attach a copy without one, and do not post the password.',
    'document.unread_encrypted_email':
      'This email is encrypted or sealed. Open it, and attach its files or a PDF of it.',
    'document.unread_gone': 'This file has been deleted, or its link has run out. Attach it again.',
    'document.unread_not_shared':
      'This file was posted where I cannot see it. Download it and attach the copy.',
    'document.unread_not_utf8':
      'This is not text in UTF-8. Save it again as “CSV UTF-8”, or as text with the encoding UTF-8.',
    'document.unread_old_word':
      'I cannot read this format. Save the document as .docx or PDF and attach that.',
    'document.unread_outdated':
      'An earlier version of me read this table, and may have changed its numbers and dates. Attach it again.',
    'document.unread_outlook_message':
      'I cannot read Outlook’s .msg format. Save the email as .eml or PDF, or attach its files themselves.',
    'document.unread_picture':
      'I read pictures as JPEG, PNG, WebP, GIF or TIFF. Save this one as JPEG, or attach a screenshot of it.',
    'document.unread_picture_failed':
      'The model did not manage to read this picture or scan. Attach it again in a moment, or type the details.',
    'document.unread_picture_over_budget':
      'Today’s budget for the model does not cover reading this picture or scan. Attach it again tomorrow, or use the form.',
    'document.unread_pictures_off':
      'Reading pictures and scans is turned off here. Attach a file that has text in it, or type the details.',
    'document.unread_scan':
      'This PDF is a scan, which an earlier version of me could not read. Attach it again.',
    'document.unread_too_complex':
      'This file takes more time or memory to read than I allow. Save the pages or rows that matter as a new file and attach that.',
    'document.unread_unavailable': 'I could not download this just now. Attach it again in a moment.',
    'document.unread_unreadable_part':
      'I cannot read this part of the message. If it matters, type the details.',
    'document.unread_unsupported':
      'I cannot read this kind of file. Save it as PDF, .docx, .xlsx, CSV or text and attach that.',

    'document.unread_workbook': 'I cannot read a workbook in this format. Save it as .xlsx and attach that.',
    'form.applied_intro': 'This marks the change as completed, on your word.',
    'form.ask': 'Ask',
    'form.ask_for_approval': 'Ask for approval',
    'form.choice_intro': 'The next step says what your choice does.',
    'form.choice_label': 'What do you need?',
    'form.edit_intro':
      'Your edit is checked like a new request and gets a new card. All approvals start again, and you cannot give one yourself.',
    'form.edit_may_lack_approvers':
      'Without your vote, rule {rule} needs more approvers from {from} than there are. So your edit is taken only if that rule no longer applies after it.',
    'form.empty_clears': 'Leave it empty to clear it.',
    'form.empty_means_me': 'Leave it empty for yourself.',
    'form.example': 'For example {example}.',
    'form.fill_in': 'Fill in a form',
    'form.look_it_up': 'Look it up',
    'form.needs_sensitive_value_earlier':
      'This needs a sensitive value from earlier, which I am not shown. Give it again in the form.',
    'form.new_request': 'New request',
    'form.next': 'Next',
    'form.no_list': 'The list cannot be read now. Type the exact value.',
    'form.no_list_use_typed': 'The list cannot be read now. Use “{typed}”',
    'form.offer': 'Ask for a change, or look something up.',
    'form.only_you_see_it': 'Only you see the form.',
    'form.private_values_held_back':
      'I have not asked for {tool}, because its {fields} would put something from a private look-up on a card that others see. If you want that, ask for it yourself:\n{values}',
    'form.question': 'Question',
    'form.question_intro':
      '{requester} is asked in the thread of the request. The card stays open, and shows the answer.',
    'form.quotes_clear': 'Type "" to clear it.',
    'form.reason': 'Reason',
    'form.rejection_intro': 'Your rejection is recorded. If you like, tell the person who asked why.',
    'form.request_words': 'Filled in the form for {tool}.',
    'form.review_intro':
      'These are the full values, which are masked for others. You approve after the last page.',
    'form.review_last_intro':
      'These are the full values, which are masked for others. To reject or ask a question, go back to the card.',
    'form.save': 'Save',
    'form.send': 'Send',
    'form.sensitive_fields': '\nWhat you give for {fields} is not shown in the thread.',
    'form.settle': 'Settle',
    'form.settlement_note': 'What did you check, and what did you see?',
    'form.taken': 'Your request is in. The answer follows in this conversation.',

    'form.time_of_day': 'Time',
    'form.time_zone': 'Time zone: {timeZone}.',
    'help.cancel': 'cancel [ID]\n   Withdraws your request, if it has not been sent yet.',
    'help.deputy':
      'deputy NAME until DAY\n   Lets somebody decide what is asked of you by name. “deputy off” ends that, and “deputies” lists them.',
    'help.form': 'form [TOOL]\n   A form to fill in, in place of a command.',
    'help.intro': 'I understand these commands:',
    'help.intro_with_model': 'Tell me in your own words what you need, or use a command:',
    'help.matches': 'These mention “{word}”:',
    'help.my_requests': 'my requests\n   What you have asked for, in a direct message.',
    'help.quotes': 'A value with an “=” in it goes in quotes.',
    'help.status': 'status [ID]\n   Where the requests in this conversation stand.',
    'help.stop':
      'stop all|target NAME|tool NAME[: reason]\n   Refuses new changes and holds approved ones, until you send the same with “resume”.',
    'help.tool': 'help TOOL\n   How to ask for one of these: {names}',
    'help.upcoming': 'upcoming\n   The approved changes that wait for their time, in a direct message.',
    'help.waiting_for_me': 'waiting for me\n   All that waits for you, in a direct message.',
    'help.word':
      'help WORD\n   Finds tools by a word in their name or description. Not listed here: {unnamed}.',

    'history.approval_void': '{by} approved this card. That no longer counts.',
    'history.cancelled': 'Cancelled by {by}.',
    'history.edited': 'Last edited by {by}.',
    'history.heading': 'History',
    'history.rejected': 'Rejected by {by}.',
    'history.resumed': 'Resumed by {by}.',
    'history.settled': 'Settled by {by}.',
    'history.stopped': 'Stopped by {by}.',
    'history.undo_asked': '{by} asked to undo it ({id}).',
    'history.undo_not_done': 'That request ended without undoing all of it. Its card says why.',
    'history.undone': 'The undo was carried out. Its own card says who approved it.',

    'input.above': 'above {above}',
    'input.ambiguous_comma':
      'has a comma that may or may not part two numbers. Write the list as [19.99, 5].',
    'input.ambiguous_date':
      'can be read with the day or the month first. Write the month’s name, or start with the year, as in 2027-01-31.',
    'input.ambiguous_number':
      'can be read in two ways. Write {whole} for thousands, or {decimal} for decimals.',
    'input.ambiguous_whole_number':
      'takes a whole number, and its point or comma can be read in two ways. For thousands, write {whole}.',
    'input.at_least': 'at least {minimum}',
    'input.at_least_characters': 'at least {minLength} characters',
    'input.at_least_items': 'at least {minItems} items',
    'input.at_most': 'at most {maximum}',
    'input.at_most_characters': 'at most {maxLength} characters',
    'input.at_most_items': 'at most {maxItems} items',
    'input.below': 'below {below}',
    'input.clocks_change':
      'is skipped or comes twice on that night, because the clocks change. Choose another time, or add the offset, as in 02:30+01:00.',
    'input.did_you_mean': 'Did you mean `{name}`?',
    'input.format_base64': 'text in Base64',
    'input.format_date': 'a date with its year',
    'input.format_date_time': 'a date and time with the offset from UTC',
    'input.format_duration': 'a length of time as ISO 8601 writes it',
    'input.format_e164': 'a phone number with its country code',
    'input.format_email': 'an email address',
    'input.format_hostname': 'a host name',
    'input.format_iban': 'an IBAN',
    'input.format_ipv4': 'an IPv4 address',
    'input.format_ipv6': 'an IPv6 address',
    'input.format_time': 'a time of day with the offset from UTC',
    'input.format_uri': 'a full web address',
    'input.format_uuid': 'a UUID',
    'input.given_twice': '{name} is given twice. Give it once.',
    'input.has_no_field': 'has no field `{name}`. {advice}',
    'input.hidden_character':
      'holds a character that an approver could not see ({character}). Type it again without.',
    'input.in_steps_of': 'in steps of {multipleOf}',
    'input.items_need_commas':
      'has a space that may or may not part two numbers. Put commas between them, as in 101, 102.',
    'input.its_fields_are': 'Its fields are {names}.',
    'input.known_here': '{advice} Known here: {names}.',
    'input.leave_it_out': 'Leave it out.',
    'input.missing': 'is missing. It takes {takes}.',
    'input.must_be': 'must be {takes}.',
    'input.no_item_twice': 'no item twice',
    'input.no_such_day':
      'names a day that the calendar does not have. Write the day before the month, as in 31.01.2027.',
    'input.no_such_field': '{tool} has no field called {name}. {advice}',
    'input.no_time_of_day': 'needs a time of day too, as in Friday 17:00.',
    'input.not_a_number': 'takes a number, such as 1234.50 or 1,234.50.',
    'input.not_a_whole_number': 'takes a whole number, such as 1234.',
    'input.not_json': 'is not valid JSON. Write it like {example}, with each name once.',
    'input.not_yes_or_no': 'takes yes or no.',
    'input.one_of': 'one of: {choices}',
    'input.several_people':
      'could mean several people called {name}. Mention the one you mean, or give their email address.',
    'input.such_as': '{takes}, such as {example}',
    'input.takes_no_values': 'It takes no values.',
    'input.too_many_digits': 'has more digits than can be sent without rounding. Write it with at most 15.',
    'input.type_array': 'a list',
    'input.type_boolean': 'true or false',
    'input.type_integer': 'a whole number',
    'input.type_number': 'a number',
    'input.type_object': 'a set of named fields',
    'input.type_person': 'a person: a mention, an email address or “me”',
    'input.type_string': 'text',
    'input.unclear_day': 'does not name exactly one day. Write the date, as in 31 January 17:00.',
    'input.unclear_hour': 'does not name exactly one time of day. Write it as in 17:00, 05:00 or 5pm.',
    'input.unknown_person':
      'must be a colleague, and I know none as “{name}”. Mention them with @, give their email address, or say “me”.',
    'input.unknown_unit':
      'is given in {unit}, and I cannot tell whether this field counts in that. Write the number with no unit, as the field counts it.',
    'input.wrong_check_digits':
      'is not a valid IBAN: its check digits do not fit, so a character is wrong, missing or out of place. Compare it with the original.',

    'list.answered_privately': 'I have answered you in a direct message.',
    'list.as_of': 'As of {time}',
    'list.asked': 'Asked {time}',
    'list.asked_and_needs': '{requester} asked. It needs {approvers}.',
    'list.asked_by': '{requester} asked.',
    'list.card_sent': 'The card is in your direct conversation with me.',
    'list.decided_elsewhere': 'It can only be decided on its card in {channels}.',
    'list.expires': 'Expires {time}',
    'list.how_to_cancel': 'To call one off, send “cancel” and its id.',
    'list.more_requests':
      'Open ones come first. For one that is not here, send “status” and the id from its card.',
    'list.more_waiting': 'More are waiting, and move up as these are decided.',
    'list.my_requests': 'My requests',
    'list.no_direct_message':
      'This is for your eyes only, and I cannot write to you directly. Open a direct conversation with me, and ask there.',
    'list.no_requests': 'You have not asked for anything yet',
    'list.nothing_upcoming': 'Nothing is scheduled',
    'list.nothing_waiting': 'Nothing is waiting for you',
    'list.plan_has_stopped': 'The plan has stopped. Choose on its card what happens next.',
    'list.question': '{name} asks you: {text}',
    'list.rule_to_confirm': '{requester} proposes: {fact}',
    'list.show_the_card': 'Show the card',
    'list.the_next': 'The next {count}',
    'list.the_oldest': 'The first {count}',
    'list.timed_undo_failed': 'Its timed undo has failed. Choose on its card what happens next.',
    'list.unknown_outcome':
      'The outcome has been unknown since {time}. Check in {target} whether it was applied.',
    'list.upcoming': 'Upcoming changes',
    'list.waiting_for_me': 'Waiting for me',
    'list.waits_for_details': 'The plan is waiting for your details, until {time}.',

    'locks.roll_back_yourself_select': 'To roll it back yourself: select pg_terminate_backend({pid})',
    'locks.work_waiting_transaction_postgres':
      'Work is waiting, and a transaction in Postgres ({session}) has held locks in {tables} for over a minute. Ask its owner to commit or roll back. The work then goes on by itself.',

    'message.unknown': '(This text comes from a newer version of Countersign.)',

    'note.a_message': 'A message',
    'note.answer': '{requester} has answered the question about “{title}”:\n{answer}',
    'note.edit_refused': 'Your edit of “{title}” was not taken, and the request stands as it was.\n{why}',
    'note.escalated': 'Passed on to {to}, as it has waited too long: {title}\n{needs}',
    'note.how_to_answer': 'Press Answer on the card{orReply}. {id}',
    'note.next_stage': 'Ready for the next approval: {title}\n{needs}',
    'note.not_posted': '{message} could not be posted in {platform} channel {channel}. {cause}',
    'note.not_sent_to_people': '{message} could not be sent to {names}. {cause}',
    'note.or_mention_me': ', or mention me here with your answer',
    'note.or_reply_here': ', or reply here',
    'note.question': '{name} has a question about “{title}”:\n{text}',
    'note.reminder': 'Still waiting for approval: {title}\n{needs}',
    'note.still_needs': 'It needs {approvers}, and expires {time}. Its card has the buttons.',
    'note.still_unknown':
      'Still unknown since {time}: {title}\nIts card above has the evidence and the buttons.',
    'note.the_card_for': 'The card for “{title}”',

    'note.window_missed':
      'A scheduled change missed its window, and will not be sent late: {title}. {requester} asked for it, and has been told.',
    'notice.budget_detail':
      'Requests in plain language are being turned away. Forms, typed commands and approvals still work. The budget starts afresh at midnight UTC, or raise model.budget.tenant.',
    'notice.budget_title': 'Today’s budget for the language model has run out',
    'notice.closed': 'Closed',
    'notice.closed_on': 'Since {time}, this is over or has a newer card.',
    'notice.closes_by_itself': 'This card closes by itself.',
    'notice.last_said': 'Until then, this card said',
    'notice.messages': 'Messages',
    'notice.messages_undelivered': '{messages} not delivered{error}.',
    'notice.nothing_to_do': 'Nothing to do here.',
    'notice.notice_to_ops': 'Notice to ops',
    'notice.out_of_budget': 'Out of budget',
    'notice.overdue': 'Overdue',
    'notice.overdue_detail': 'This has waited for more than {minutes}. Nothing is lost.',
    'notice.requests_and_operations': '{requests} and {operations}',
    'notice.show_next': 'Show the next one',
    'notice.target_down':
      '{operations} cannot go on. Check that it is up, and if it is, look for errors in the log. They continue by themselves.',
    'notice.the_latest': 'The latest {count}',
    'notice.unknown_outcomes_command':
      'All of them: countersign operations list --state RECONCILIATION_REQUIRED',
    'notice.unknown_outcomes_detail':
      'The oldest is from {time}. Countersign keeps checking each one, and holds other changes to the same records.',
    'notice.unknown_outcomes_title': '{outcomes} in {target}',
    'notice.work_is_overdue': 'Work is overdue',
    'notice.workers': 'Workers',
    'notice.workers_behind': '{waiting} not picked up. Check that a worker is running and /readyz is fine.',

    'passkey.enrolled':
      '{name} has enrolled a passkey, and can now approve with it. If that was somebody else, remove it under Passkeys in the console and suspend the account.',
    'passkey.is_removed': 'Passkey {name} is removed.',
    'passkey.name': 'Passkey {passkey}',
    'passkey.remove': 'Remove',
    'passkey.remove_intro':
      'It can no longer approve, and its approvals that are not used yet stop counting. Ops is told.',
    'passkey.remove_title': 'Remove passkey',
    'passkey.removed':
      '{name} has removed a passkey of {owner}. Approvals that it gave, and that are not used yet, no longer count.',
    'pattern.any_text': 'any text',
    'pattern.between': '{min} to {max} {characters}',
    'pattern.capital_letters': '{count, plural, one {capital letter} other {capital letters}}',
    'pattern.characters': '{count, plural, one {character} other {characters}}',
    'pattern.digits': '{count, plural, one {digit} other {digits}}',
    'pattern.except': '{characters} other than {others}',
    'pattern.fixed_form': 'in a fixed form',
    'pattern.letters': '{count, plural, one {letter} other {letters}}',
    'pattern.optionally': 'optionally {part}',
    'pattern.or_more': '{min} or more {characters}',
    'pattern.quoted': '“{text}”',
    'pattern.small_letters': '{count, plural, one {small letter} other {small letters}}',
    'pattern.then': '{before}, then {after}',
    'pattern.up_to': 'up to {max} {characters}',

    'plan.all_undone': 'All that it had changed is undone.',
    'plan.answer_by_mention': 'mention me here with {values}',
    'plan.answer_by_reply': 'reply here with {values}',
    'plan.ask_title': 'Wait for {name}',
    'plan.ask_title_several': 'Wait for {names} and {last}',
    'plan.bad_wait': '“{given}” is not a length of time above zero.',
    'plan.batch_empty': 'The list is empty, so there is nothing to do.',
    'plan.batch_title': '{label}, {items} items',
    'plan.batch_title_one': '{label}, 1 item',
    'plan.batch_too_long': 'A batch has at most {most} items, and this has {items}. Ask for it in parts.',
    'plan.being_cancelled': 'Being cancelled',
    'plan.cancelling': 'No further step starts. One that is being sent is seen through.',
    'plan.choose_next': 'Choose on the plan’s card what happens next.',
    'plan.count_done': 'done',
    'plan.count_failed': 'not done',
    'plan.count_needless': 'not needed',
    'plan.count_open': 'under way',
    'plan.count_skipped': 'left out',
    'plan.count_todo': 'to do',
    'plan.count_undone': 'undone',
    'plan.covers':
      'Each step as shown, if it starts within {duration} of your approval and its facts still hold. Otherwise it gets its own card.{timed}',
    'plan.covers_timed_undo':
      ' The timed undo runs however late, unless somebody has changed what it would take back.',
    'plan.details_deadline': '{position} They can be given until {time}.',
    'plan.details_form_intro': '{title}. What is done with them is approved on a card of its own.',
    'plan.details_note': '“{title}” is waiting for details: {step}\n{howToAnswer}',
    'plan.done': 'Done',
    'plan.done_and_changed_since': 'Done, and changed by others since',
    'plan.done_except': 'Every step is done, apart from {leftOut} left out.',
    'plan.done_not_in_place': 'Done, but no longer in place',
    'plan.every_step_done': 'Every step is done.',
    'plan.failed_steps': 'Not done: {titles}.',
    'plan.give_the_details': 'Give the details',
    'plan.how_to_give_details': 'Press “Give the details” on the plan’s card, or {typed}',
    'plan.how_to_give_sensitive_details':
      'Press “Give the details” on the plan’s card, which keeps them out of this thread, or {typed}',
    'plan.in_effect': 'In effect',
    'plan.input_corrected':
      'Thank you, the plan goes on with these details. Any card with earlier ones is cancelled, and its approvals no longer count.',
    'plan.input_not_corrected': 'Nothing was changed. Send the details again.',
    'plan.input_taken': 'Thank you, I have the details. The plan goes on.',
    'plan.item_already_done': '✓ Already so, with nothing to change.',
    'plan.item_awaiting_approval': '◷ Waiting for approval on its own card',
    'plan.item_awaiting_details': '◷ Waiting for the details',
    'plan.item_checked_again': 'It is checked again when its time comes.',
    'plan.item_done': '✓ Done',
    'plan.item_done_on_own_card': '✓ Done, as approved on its own card ({id})',
    'plan.item_failed': '✕ Not done',
    'plan.item_not_needed': '– Not needed',
    'plan.item_not_started': '○ Not started',
    'plan.item_running': '▸ Running',
    'plan.item_skipped': '– Left out',
    'plan.item_undone': '↩ Undone',
    'plan.item_unknown': '? Outcome unknown, being checked',
    'plan.item_waiting': '◷ Waiting',
    'plan.items_on_pages': 'Every item is listed in the {pages} posted with this card.',
    'plan.last_looked': 'Last checked on {time}.',
    'plan.later_items': 'Turned up after the approval, each with its own card: {titles}',
    'plan.leave_as_it_is': 'Leave as it is',
    'plan.left_standing': 'Left standing',
    'plan.left_standing_steps': 'Left standing: {titles}.',
    'plan.left_standing_warning': 'Cannot be undone, and is left standing: {titles}.',
    'plan.list_empty': 'The list is empty.',
    'plan.list_read':
      'The list is read again when its time comes. An item that is new by then gets its own card.',
    'plan.list_unread': 'Its list cannot be read yet, so each item gets its own card.',
    'plan.no_details_from_file':
      'I do not take a plan’s details from an attachment, so the plan is still waiting for them.',
    'plan.no_reversal': 'What reverses the step could not be worked out from its result.',
    'plan.not_a_list': 'Its `forEach` gives no list. Tell an administrator.',
    'plan.not_possible_yet': 'Not possible yet',
    'plan.on_hold': 'On hold',
    'plan.page': 'Page {number} of {pages}',
    'plan.page_items': 'Step {step}, items {from} to {to}',
    'plan.partly_done': 'Partly done',
    'plan.partly_undone': 'Partly undone',
    'plan.paused': 'Paused: a step’s outcome is unknown',
    'plan.paused_detail': 'Nothing further is started or undone until it is known.',
    'plan.position': 'Step {step} of {steps}.',
    'plan.reconfigured':
      'This plan has been changed in the configuration since. This run keeps the steps that were approved.',
    'plan.repeated_item': 'It is on the list more than once, and is done only once.',
    'plan.repeats_sensitive_value':
      '`{input}` would repeat a sensitive value in the open. An administrator can mark that input as sensitive.',
    'plan.restored': 'This is a plan. It does not go on after a restore.',
    'plan.restored_steps':
      'These steps may have run since the backup, so check each at its target: {titles}.',
    'plan.restored_timed_undo': 'Its timed undo will not run, so make sure of it by hand: {titles}.',
    'plan.result_from_step': '‹the result from step {step}›',
    'plan.step_asks': 'Waits until the person who asked gives this.',
    'plan.step_cannot_be_undone': '⚠ Cannot be undone.',
    'plan.step_checks': 'A check, which changes nothing.',
    'plan.step_outlasts_approval':
      'Will be asked for again on its own card: the waits before it take {waits}, and an approval lasts {lasts}.',
    'plan.step_own_card': 'Gets its own card when its time comes.',
    'plan.step_starts': '{position} It starts on {time}.',
    'plan.step_timed_undo': 'Runs by itself after {duration}, or sooner if the plan is cancelled.',
    'plan.step_waits': 'Starts after a wait of {duration}.',
    'plan.step_when': 'Runs only if: {when}',
    'plan.step_words': 'Step {position} of {steps} in the plan “{title}” ({id})',
    'plan.steps': 'Steps',
    'plan.still_waits_for_details':
      'The plan is still waiting for its details. To end it instead, send “cancel”.',
    'plan.try_again': 'Try again',
    'plan.undo_asked':
      'The undo is being checked. It gets a card of its own in the thread, and needs approval.',
    'plan.undo_asked_for': 'Undo asked for',
    'plan.undo_has_own_card': 'It has its own card ({id}).',
    'plan.undo_time': 'It is undone on {time}.',
    'plan.undo_title': 'Undo: {title}',
    'plan.undo_words': 'Undo “{title}” ({id})',
    'plan.undone': 'Undone',
    'plan.value_from_step': '‹{path} from step {step}›',
    'plan.values_not_derived': 'Its values could not be worked out from the earlier steps: {cause}',
    'plan.waiting': 'Waiting',
    'plan.waiting_for_details': 'Waiting for details',
    'plan.waiting_for_step_approval': 'Waiting for a step’s approval',
    'plan.which_plan':
      'Two plans here are waiting for such details. Press “Give the details” on the one that you mean.',
    'plan.which_to_correct':
      'Two plans here were given such details. Cancel the card that shows the wrong ones, and then press “Try again” on its plan.',
    'plan.window_out_of_order':
      'Its time would be over before the steps before it have run. Choose a later time for it.',
    'plan.withdrawn_by': '{name} ended it.',

    'press.absent_person_barred':
      'The person for whom you stand in may not decide this, so you may not do it for them.',
    'press.absent_person_voted':
      'The person for whom you stand in has already approved this, and you two count as one.',
    'press.agent_token_gone': 'That token has expired, was revoked, or is not yours.',
    'press.already_undoing': 'Its undo has been asked for already ({id}).\n{status}',
    'press.already_voted': 'Your approval is already counted. It needs someone else as well.',
    'press.asked_again': 'Asked again. A new card follows in the thread.',
    'press.being_edited':
      'An edit of this request is being checked, so nothing was recorded. Look at the card again in a moment.',
    'press.cannot_undo':
      'What would reverse this cannot be worked out, or is no longer set up. Ask for the reverse change yourself.',
    'press.checking_again': 'Checking again now. The card will show what is found.',
    'press.choose_what_to_stop': 'Choose what to stop from the list. Nothing was changed.',
    'press.contended': 'This is changing too quickly just now, and nothing was recorded. Please try again.',
    'press.details_lack_approvers':
      'Whoever gives these details cannot approve what is done with them, and without you rule {rule} needs more approvers from {from} than there are. Ask {requester} to give them.',
    'press.details_used':
      'A step has already used the earlier details, or is doing so, and I cannot replace them. Ask for the correction as a new request.',
    'press.due_after_deputyship':
      'This is scheduled for after your last day as a deputy, when your approval would no longer count. The person for whom you stand in must approve it, or name you for longer.',
    'press.edit_lacks_approvers':
      'Whoever edits a request cannot approve it, and without you rule {rule} needs more approvers from {from} than there are. Ask {requester} to make the change: press “Ask a question”, or reject it with a reason.',
    'press.edit_noted': 'Your edit is being checked. A new card follows.',
    'press.evidence_changed': 'There is new evidence since this card was drawn. Read it again, then decide.',
    'press.excepted': 'Rule {rule} bars you from deciding this one. Another approver has to.',
    'press.lacks_named_approver':
      'Whoever gives a value may not approve it, and rule {rule} would then find nobody who may. Ask {requester} to give it.',
    'press.lagging':
      'Countersign is changing to a new configuration, and recorded nothing. Please try again in a moment.',
    'press.members_only': 'Only members of {channels} can decide this. That is set by {rules}.',
    'press.membership_unknown':
      'Only members of {channels} can decide this, and the chat platform could not be asked whether you are one. {fault}',
    'press.no_deputies': 'Its rule takes no deputy’s vote, so it waits for the person whom it names.',
    'press.no_question': 'No question is open on this request.',
    'press.no_rights_bot': 'Bots cannot ask for or decide changes.',
    'press.no_rights_deactivated':
      'One of your accounts is deactivated, so you cannot ask for or decide changes.',
    'press.no_rights_guest': 'Guest accounts cannot ask for or decide changes.',
    'press.no_rights_outsider': 'People from other organisations cannot ask for or decide changes here.',
    'press.no_rights_suspended': 'Your rights in Countersign are suspended. Ask an administrator.',
    'press.no_rights_unknown':
      'One of your accounts is not known to its platform. Ask an administrator to check your entry in Countersign.',
    'press.no_rights_unlisted': 'You are not set up in Countersign. Ask an administrator to add you.',
    'press.no_rights_untied':
      'This account could not be tied to one person, so it cannot ask for or decide changes. Ask an administrator to add it to your entry in Countersign.',
    'press.no_tools': 'No rule allows you to ask for anything yet. An administrator can change that.',
    'press.not_a_resolver': 'Only people in {groups} can settle an unknown outcome.',
    'press.not_an_approver':
      'Only people in {groups} can approve or reject this, so your press changed nothing. That is set by {rules}; if it is urgent, tell one of them.',
    'press.not_asked': 'This is for {groups} to decide ({rules}).',
    'press.not_your_turn':
      'It is not your turn yet: {approvers} must approve first. You will be asked after that.',
    'press.not_yours_to_answer': 'Only the person who asked for the change can answer here.',
    'press.not_yours_to_cancel': 'Only the person who asked, or ops, can cancel this.',
    'press.not_yours_to_explain': 'Only the person who rejected this can add a reason, and only once.',
    'press.not_yours_to_repeat':
      'Only the person who asked can ask again from this card. You can make a request of your own.',
    'press.not_yours_to_see': 'Only the person who asked for this can see it.',
    'press.not_yours_to_steer': 'Only the person who asked for this plan, or ops, can do that.',
    'press.not_yours_to_stop':
      'Only people in {groups} can stop or resume changes. If it is urgent, tell one of them.',
    'press.note_needed': 'Say what you checked, so that the record shows why.',
    'press.note_too_long': 'A note can have at most {characters} characters. Please shorten it.',
    'press.nothing_edited': 'These are the values that it has already. Change one, or close the form.',
    'press.nothing_folded': 'Nothing is left in this summary.',
    'press.own_caller': 'You own or started the program that asked for this, so somebody else has to decide.',
    'press.own_edit': 'You edited this request, so someone else has to approve it.',
    'press.own_outcome': 'You asked for this change, so someone else must declare it not applied.',
    'press.own_request':
      'You cannot approve or reject your own request. Until it is sent, you can withdraw it with Cancel.',
    'press.pages_missing':
      'Some pages of this plan have not been posted here yet, and an approver must see every item. Try again once they are all there.',
    'press.passkey_gone': 'That passkey is gone already, or is not yours to remove.',
    'press.passkey_needed':
      'This is approved with a passkey, so nothing was recorded. Follow the link on its card to the console.',
    'press.passkey_refused':
      'Your passkey’s answer was not made for this change, or was used before or too late. Nothing was recorded. Please try again.',
    'press.possible_double':
      'Countersign cannot tell you from {name}, because one of you is known only in Slack and the other only in Teams. Your approval was not counted. Another approver can give it, or an administrator can list you both under “people” in the config.',
    'press.same_details': 'The plan has those details already, so nothing was changed.',
    'press.secret_gone': 'It can no longer be shown. If you still need one, ask again.',
    'press.secret_seen': 'It was shown once, and then deleted. If you still need one, ask again.',
    'press.stale_hash':
      'This card is out of date, so nothing was changed. Please use the newest card for this request.',
    'press.step_not_editable':
      'This is a step of a plan, and cannot be edited by itself. Reject or cancel it, then ask for the plan with other values.',
    'press.text_needed': 'Write something first, or close the form.',
    'press.timed_undo_stays': 'The timed undo was a condition of the approval, so only ops can call it off.',
    'press.too_early': 'The request may still be on its way. Look again after {time}.',
    'press.too_late': 'That came too late and changed nothing.\n{status}{by}',
    'press.too_late_approved_by': ' Approved by {names}.',
    'press.unknown_button': 'This button is not one that Countersign knows. Nothing was changed.',
    'press.unknown_operation':
      'This Countersign has no such operation. Check the id. An old one may have been pruned, and a card may also belong to another installation.',
    'press.wrong_channel':
      'A vote does not count in this place. Use the card in the channel that the rule names.',
    'press.wrong_place': 'This can only be decided on its card in {channels}. That is set by {rules}.',

    'reason.already_done': 'It was already so, and nothing was changed.',
    'reason.already_done_for_now':
      'It was already so, and nothing was changed. But it is only temporary: {plan} undoes it on {time}. If you need it for longer, ask again then.',
    'reason.approval_lapsed': 'The earlier approval expired before it could be used, so it needs a new one.',
    'reason.approvers_changed': 'Somebody who was asked to approve it is no longer responsible for it.',
    'reason.as_before': 'It was taken by {target}, which so far shows only what it showed before.',
    'reason.cancelled': '{by} withdrew it.',
    'reason.condition_not_met': 'Its condition does not hold.',
    'reason.conflict':
      'The record moved in {target} at the last moment, and nothing was changed. It is being checked again.',
    'reason.conflict_unchanged':
      'The record has not changed, yet {target} says that it has. A proxy may be altering its version tags; tell an administrator.',
    'reason.denied': '{message} (Rule {rule}.) If that seems wrong, ask an administrator.',
    'reason.directory_down': 'The directory of people is not answering.',
    'reason.directory_refused':
      'The company directory would not say who is who, so the answer is no. Tell an administrator.{quote}',
    'reason.duplicate_applied':
      'An earlier request of this kind for the same record ({id}) has turned out to be applied. Approve this one only if both are wanted.',
    'reason.edited': '{by} edited it, so it needs new approvals.',
    'reason.facts_changed': 'The record changed in {target} after it was shown, so it needs a new approval.',
    'reason.failure_seen': 'It was taken by {target}, which then reported that it had failed.',
    'reason.frozen': 'The change freeze {rule} is in force{until}.{message}',
    'reason.frozen_until': ' until {until}',
    'reason.grant_changed':
      'The record in {target} is no longer as the plan left it, so the timed undo was not sent.',
    'reason.grant_changed_by':
      'A later request ({by}) has changed the same thing, so the timed undo was not sent.',
    'reason.grant_unchecked':
      'This is a timed undo. Countersign could not check that it takes back only what the plan did, so check that before you approve.',
    'reason.in_place_before':
      'It was accepted by {target}, which shows the result but already did so before this was sent.',
    'reason.later_grant':
      'A later request ({by}) has changed the same thing for a limited time. This timed undo waits until that is taken back.',
    'reason.no_allow_rule': 'No rule allows anyone to ask for this. An administrator can add one.',
    'reason.no_answer': 'There is no answer from {target} just now.',
    'reason.no_approval_rule':
      'No rule says who must approve this, so it cannot be done. An administrator can add one.',
    'reason.no_longer_listed': 'It is no longer on the list.',
    'reason.no_quorum':
      'Rule {rule} needs more approvers from {from} than there are besides you. Let someone else ask for it, or ask an administrator to add approvers.',
    'reason.nobody_named':
      'Rule {rule} asks a particular person, such as a manager or an owner. None is on record who is active here and may approve this request. Ask an administrator to correct that.',
    'reason.not_allowed':
      'Only people in {groups} may ask for this ({rules}). Ask one of them, or an administrator to add you.',
    'reason.not_allowed_here':
      'Your rights do not cover this record ({rules}). Ask someone who is responsible for it.',
    'reason.not_answered': 'Nobody gave the details in time.',
    'reason.not_for_agents':
      'Under {rules}, people confirm their own requests, and that does not cover an agent or a pipeline. Ask in chat, or have an administrator add a rule for agents.',
    'reason.not_seen': 'It was taken by {target}, but the result has not shown there yet.',
    'reason.nothing_to_undo': 'The step that it would undo changed nothing.',
    'reason.plan_paused': 'Another item’s outcome is unknown. This one is sent once that is settled.',
    'reason.plan_unfinished': 'The plan ended with steps not done.',
    'reason.plan_withdrawn': 'Its plan was cancelled first.',
    'reason.proven_absent':
      'It never took effect in {target}, and may not be sent again. Ask again if it is still wanted.',
    'reason.rate_limited': 'It is waiting for its turn under the rate limit of {target}.',
    'reason.record_held': 'Another change to the same record ({by}) is running. This one waits for it.',
    'reason.record_held_by_unknown':
      'The outcome of an earlier change to the same record ({by}) is unknown. This one waits until that is settled.',
    'reason.refusal_in_doubt': 'It was refused by {target}, but may have been applied all the same.{quote}',
    'reason.rejected': '{by} turned it down{note}',
    'reason.requester_gone':
      'The person who asked can no longer use Countersign. If it is still wanted, someone else has to ask for it.',
    'reason.restored':
      'Countersign’s database may have been restored from a backup or have lost entries, so this may have run, or been withdrawn, in the meantime.',
    'reason.rule_changed':
      'A business rule that the assistant was given has changed or ended, so it needs a new approval. Check that the values still fit.',
    'reason.rule_error':
      'Rule {rule} could not be checked, so the answer is no. Tell an administrator.{quote}',
    'reason.scheduled':
      'It is approved, and will be checked again and sent on {time}. Until then it can be cancelled.',
    'reason.seen_in_place':
      'Seen in place, author not proven: {target} shows the result, but never confirmed that this request made it.',
    'reason.send_window_missed': 'Countersign was held up just before sending.',
    'reason.settled_by_hand': 'Settled by hand by {by}, not confirmed by Countersign{note}',
    'reason.stopped': '{changes} have been stopped by {by}{note}',
    'reason.target_refused': 'It was refused by {target}.{quote}',
    'reason.too_large': 'An approver must see all of it, and it does not fit on a card. {message}',
    'reason.too_many_conflicts':
      'The record kept changing in {target} just as this was sent. Ask again when it is quieter.',
    'reason.tool_changed': 'The way this change is made was reconfigured, so it needs a new approval.',
    'reason.tool_removed':
      'This kind of change has been taken out of the configuration. If it is still needed, tell an administrator.',
    'reason.unavailable': '{cause} Countersign keeps trying, so there is no need to ask again.',
    'reason.unclear_reply': 'It was sent to {target}, but no clear answer came back.{quote}',
    'reason.undeliverable':
      'Approval could not be requested, because the card could not be posted. {message}',
    'reason.undo_changed':
      'What its timed undo would do, or who must approve that, has changed, so it needs a new approval.',
    'reason.unreachable_channel':
      'The channel {channel} has no id on any platform that is set up. Tell an administrator.',
    'reason.unreachable_directly':
      'The approvers are too many to be asked one by one, or cannot be written to. Tell an administrator.',
    'reason.unreachable_here':
      'The approvers cannot see this conversation. Ask again in a channel that they are in.',
    'reason.unreadable':
      'The record could not be read from {target}.{quote} Check what you asked for; if it is right, tell an administrator.',
    'reason.votes_insufficient': 'The earlier approvals no longer meet the rules, so it needs new ones.',
    'reason.window_changed': 'The time of sending has changed since it was approved.',
    'reason.window_missed':
      'It could not be sent before its window closed on {time}, and it will not be sent late.',
    'reason.window_passed':
      'That time has passed: it would have had to be sent by {time}. Choose a later one.',
    'reason.window_too_late':
      'That is too far ahead. It may be sent until {time}, but an approval under the rule {rule} lasts only {duration}. Choose an earlier time, or ask nearer to it.',
    'reason.worker_lost': 'Countersign was interrupted while sending it to {target}.',

    'reload.half_written':
      '{file} was written in place and lacks what it used to end with, so it may be half-written. If it is whole, end it with a line of three dots (...), or send Countersign SIGHUP.',
    'reload.needs_restart':
      '{file} was reloaded, except for what needs a restart: {settings}. Until then Countersign goes on with the old values of these.',
    'reload.other_tenant':
      '{file} names another `tenant`, and that needs a restart. Restart Countersign, or put the old name back.',
    'reload.refused': 'The new config was not put in force, and the old one still is.\n\n{why}',
    'reload.refused_footnote':
      'It is tried again when the file changes. To check it first: countersign check',

    'repeat.advice': 'Approve this one only if it is wanted as well.',
    'repeat.already_rejected':
      'That change was rejected here, so there is no new card. To ask for it all the same, use a button below.\n\n{operations}',
    'repeat.asked_again_unedited':
      'Asked again, with the values that you first asked for and without the later edit. A new card follows in the thread, and you can edit it there.',
    'repeat.done': 'An equal request ({id}) was carried out recently.',
    'repeat.further': 'Further equal requests: {count}.',
    'repeat.open': 'An equal request ({id}) was open when this card was made.',
    'repeat.unknown':
      'An equal request ({id}) was sent, and its outcome was unknown when this card was made.',

    'reply.already_asked':
      'That has already been asked for here, so there is no new card.{again}\n\n{operations}',
    'reply.answer_in_words': 'Answer in words, with a link if you have one.',
    'reply.answer_passed_on':
      'I have passed that on to {name} as your answer. The request is unchanged: to correct a value, reply with name=value, and to withdraw it, send “cancel”.',
    'reply.budget_in_use':
      'Other requests are using what is left of today’s budget for the language model. Please try again in a few minutes.',
    'reply.company_over_budget':
      'The company’s daily budget for the language model does not cover this. It starts afresh at midnight UTC, or an administrator can raise model.budget.tenant.',
    'reply.did_you_mean': 'Did you mean {suggestion}?',
    'reply.earlier_still_open': 'What you asked for earlier is still open. To cancel that too, send:',
    'reply.file_not_passed_on':
      'An attachment does not go with an answer, so {name} sees it only in this conversation.',
    'reply.help_hint': 'Send “help” to see what you can ask for.',
    'reply.if_new_request': 'If that was a new request, I have not started it. Send it once more.',
    'reply.last_follow_up':
      'This is as far as I go by myself on one request. Once it is decided, mention me to go on.',
    'reply.latest_only':
      'These are the latest {most}. For an earlier one, send “status” and the id from its card.\n\n{lines}',
    'reply.mention_hint': 'To reply, mention me: Teams shows me no other messages here.',
    'reply.mention_to_repeat': ' To ask for it once more, mention me.',
    'reply.model_context_cut':
      'The language model’s server dropped part of this conversation, so I did not use its answer. Ask in a new thread with less, or ask an administrator to raise the model’s context size.',
    'reply.model_cut_off':
      'The language model’s answer was cut off, so I did not use it. Try asking for less at once.',
    'reply.model_empty': 'The language model gave no answer. Please try again.',
    'reply.model_filtered': 'The language model’s content filter stopped this. Try other words.',
    'reply.model_malformed': 'The language model’s answer was not usable. Please try again in other words.',
    'reply.model_over_budget': 'Today’s budget for the language model does not cover this.',
    'reply.model_refused': 'The language model declined this request.',
    'reply.model_rejected':
      'The language model’s server turned my request down. Please tell an administrator.',
    'reply.model_too_many_steps':
      'I looked up as much as I may for one message without getting there. Please be more specific.',
    'reply.model_too_many_tokens':
      'This needs more of the language model than one message may use. Please ask for less at once.',
    'reply.model_too_many_writes':
      'That is more changes than one message may ask for. Please ask for fewer at once.',
    'reply.model_unknown_tool':
      'The language model asked for a tool that does not exist or is not open to you.',
    'reply.model_unreachable': 'I cannot reach the language model just now.',
    'reply.no_model':
      'No language model is set up, so I only understand typed commands. Send “help” to see them.',
    'reply.no_model_for_files':
      'I have not read your attachment, because no language model is set up. Only what you type in a command or a form counts.',
    'reply.not_followed_up':
      'I meant to go on from here, but could not use the language model. The cards above show where things stand. Mention me to go on.',
    'reply.not_handled':
      'Something went wrong on my side, and nothing was changed. Please ask again, or tell an administrator.',
    'reply.nothing_here':
      'Nothing has been asked for in this conversation. For a request made elsewhere, send “status” and the id from its card.',
    'reply.nothing_proposed': 'Written by the assistant. This answer changed nothing.',
    'reply.nothing_to_cancel': 'You have nothing in this conversation that can still be cancelled.',
    'reply.person_over_budget':
      'Your daily budget for the language model does not cover this. It starts afresh at midnight UTC, or an administrator can raise model.budget.person.',
    'reply.question_still_open':
      'An approver’s question is still open, and I have not taken this as its answer. To answer it, press Answer on the card.',
    'reply.still_working':
      'I am still working on an earlier message in this conversation. Its sender can stop that with “cancel”.',
    'reply.stopped_working':
      'Cancelled. I have stopped working on what you last wrote, and nothing more will come of it.',
    'reply.too_long':
      'That message is longer than the {characters} characters that I read. Please send it in shorter parts.',
    'reply.unclear_correction':
      'I could not tell whether that is a correction, so I have changed nothing and passed nothing on. To correct a value, send only name=value.',
    'reply.unknown_tool': 'There is no tool called “{name}”. {hint}',
    'reply.usage': '{problem}\nIt goes like this: {usage}',
    'reply.which_to_answer':
      'Several requests here have an open question. Press Answer on the card that you mean.',
    'reply.which_to_cancel': 'Which one? Send one of these:',
    'reply.which_to_edit':
      'Several requests here have such a field, so nothing was changed. Press Edit on the card that you mean, or cancel it and ask again.',
    'reply.without_model':
      'Nothing was changed. A form still works, and so do typed commands: send “help” to see them.',
    'reply.working_note': 'Working on it…',
    'reply.working_status': 'is working on it…',

    'request_limit.per_hour': '{most} an hour',
    'request_limit.per_minute': '{most} a minute',
    'request_limit.per_second': '{most} a second',
    'request_limit.reached':
      'You have reached the limit on requests ({limit}), so this one was not handled. Please send it again from {time}. Until then your further messages are not handled either, and get no answer. Your earlier requests go on, and you can still approve, reject and cancel on cards.',
    'request_limit.reached_for_ops':
      '{name} has reached the limit on requests ({limit}). Their further requests are recorded but not handled until {time}. If this is real work, raise requestLimit in the config. If not, check the account.',

    'reveal.button': 'Show once',
    'reveal.copied': 'I have copied it',
    'reveal.copy_now': '{label}: copy it now. It cannot be shown again.',
    'reveal.expired': '{label}: deleted, since nobody looked at it in time. Ask again if you still need one.',
    'reveal.lost':
      '{label}: it was made, but did not reach Countersign and cannot be shown. Another takes a new request and a new approval.',
    'reveal.no_reply': '{label}: if one was made, it was lost with the reply.',
    'reveal.offer':
      '{label}: it is shown only to you and only once, and is then deleted here. Be ready to copy it.',
    'reveal.reply_not_quoted': 'The reply is not quoted, since it may hold a secret.',
    'reveal.seen': '{label}: shown to {requester} on {time}, and deleted here.',
    'reveal.show_now': 'Show it now',
    'reveal.terms': 'Shown only to {requester}, once',
    'reveal.waiting': '{label}: {requester} can see it once, until {time}.',
    'rollback.cause_lost':
      'Countersign’s database has lost its latest entries, as after a failover or a restore from a backup.',
    'rollback.cause_restored':
      'Countersign’s database was restored from a backup. All changes stay stopped until you resume them.',
    'rollback.cause_unproven':
      'Countersign’s database was restarted or replaced, and nothing proves that it still has its latest entries.',
    'rollback.in_force': 'In force now: {holds}.',
    'rollback.may_be_undone':
      'Countersign’s database may have lost entries while this plan was open, so a step that reads as done may have been undone.',
    'rollback.not_resumed':
      'Nothing was resumed, because Countersign’s database may have been restored since you sent this. Send it again if it is still wanted.',
    'rollback.nothing_in_force': 'Nothing is stopped, and nobody is suspended.',
    'rollback.open_work':
      'Whatever was open may have run or been withdrawn since. Countersign looks for each change first, and asks for a new approval of what it does not find. Timed undos go on.',
    'rollback.please_check':
      'Check that no recent stop, suspension or removal of a passkey is missing. Take back by hand any temporary access from a plan that Countersign no longer shows as running.',
    'rollback.stopped': '{changes} are stopped',
    'rollback.suspended': '{name} is suspended',

    'shortcut.intro': 'I read this message with your request, and answer by direct message.',
    'shortcut.not_taken':
      'I could not confirm that your request was recorded. Look in your direct messages from me before you ask again.',
    'shortcut.not_taken_in_teams':
      'I could not confirm that your request was recorded. Open your own chat with Countersign, adding the app if Teams asks, and look there before you ask again.',
    'shortcut.question': 'What should I do about it?',
    'shortcut.taken': 'Your request is in. I answer by direct message.',
    'slack.a_channel': 'the channel',
    'slack.cannot_edit':
      'The message in {where} was deleted or can no longer be edited ({code}). It has to be posted anew.',
    'slack.channel_not_found':
      'Slack cannot find {where}. Check its id under channels in the config and, if it is private, invite the bot with /invite @Countersign.',
    'slack.close': 'Close',
    'slack.command_without_form': 'The form could not be opened. Please send the command again.',
    'slack.content_kind': 'Content of the kind “{kind}”',
    'slack.files_scope_fix':
      'give the Slack app the scope files:read, and install it to the workspace again.',
    'slack.forwarded_message': 'Forwarded message',
    'slack.history_scope_fix':
      'give the Slack app the scopes channels:history and groups:history, and install it to the workspace again.',
    'slack.invalid_blocks':
      'Slack would not take the layout of the message (invalid_blocks). This is a fault in Countersign: please report it.',
    'slack.is_archived':
      'Somebody has archived {where}. Unarchive it, or name another under channels in the config.',
    'slack.may_not_post': 'The bot may not post in {where} ({code}). Ask a Slack admin to allow it.',
    'slack.misdirected':
      'This is for another installation of Countersign: the bot token here belongs to a different Slack workspace. Give each installation its own Slack app.',
    'slack.missing_scope': 'The Slack app lacks a scope. Give it those in manifest.yml, then reinstall it.',
    'slack.no_form': 'Slack would not open the form. Please press the button again.',
    'slack.not_accepted': 'This was not accepted.',
    'slack.not_in_channel': 'The bot is not in {where}. Invite it there with /invite @Countersign.',
    'slack.not_recorded':
      'Countersign could not confirm that this was recorded. Please press the button again: a second press never counts twice.',
    'slack.picture': 'Picture',
    'slack.recorded_but_no_form':
      'Your decision is recorded, but Slack would not open the form that follows it.',
    'slack.refused':
      "Slack refused the call ({code}). Ask whoever runs Countersign to look that code up in Slack's API reference.",
    'slack.smaller_parts': 'Ask for it in smaller parts.',
    'slack.the_channel': 'the channel {channel}',
    'slack.too_long': 'The message is too long for Slack. Ask for it in smaller parts.',
    'slack.too_many_blocks': 'This card takes {count} blocks, and Slack has room for {room}. {advice}',
    'slack.too_many_buttons':
      'Slack shows at most {buttons} buttons of {characters} characters each. Use fewer or shorter ones.',
    'slack.too_many_characters':
      'With its layout this card takes {needed} characters, and Slack has room for {room}. {advice}',
    'slack.video': 'Video',

    'source.from_a_file': 'from a file',
    'source.from_forwarded_message': 'from a forwarded message by {by}',
    'source.from_person': 'from {by}, not the requester',
    'source.from_record_text': 'from free text in {target}',
    'source.from_someone_else': 'from someone other than the requester',
    'source.from_the_file': 'from the file “{name}”',
    'source.from_the_table': 'from {table}, {column}',
    'source.heading': 'Where values came from',
    'source.missing': '{fields}: no source found. The assistant may have worked this out or made it up.',
    'source.read_from_a_picture': 'read from a picture',
    'source.read_from_the_picture': 'read from a picture in “{name}”',

    'status.applied_after_all': 'Applied after all',
    'status.applied_after_all_detail':
      'This was recorded as not applied, but {target} has since shown that it was. Do not ask for it again.',
    'status.applied_after_all_in_place':
      'Seen in place, author not proven: this was recorded as not applied, but {target} now shows the result. Somebody else may have made it. Do not ask for it again.',
    'status.applied_twice': 'May have been applied twice',
    'status.applied_twice_detail':
      'It was sent again after it seemed lost, and {target} has since accepted both.',
    'status.approved_on_hold': 'Approved, on hold',
    'status.approved_starting': 'Approved, starting',
    'status.approved_waiting': 'Approved, waiting',
    'status.ask_again_afterwards': 'Nothing was changed. Ask again afterwards.',
    'status.ask_again_if_wanted': 'Nothing was changed; ask again if it is still wanted.',
    'status.ask_again_with_new_time': 'If it is still wanted, ask again with a new time.',
    'status.being_edited': 'Being edited',
    'status.being_edited_detail': 'An edit by {by} is being checked.',
    'status.cancelled': 'Cancelled',
    'status.checking_detail': 'It was taken by {target}, and is done once the result shows there.',
    'status.checking_the_result': 'Checking the result',
    'status.completed': 'Completed',
    'status.completed_detail': 'The result was read back from {target}.',
    'status.do_not_ask_again': 'Please do not ask for it again.',
    'status.expired': 'Expired',
    'status.expired_detail': 'It was not approved in time.',
    'status.expired_unchecked': 'The checks could not be made in time, so nobody was asked to approve it.',
    'status.failed': 'Failed',
    'status.missed': 'Missed',
    'status.needs': 'Needs',
    'status.needs_ops': 'It needs a look from ops.',
    'status.next_ask_again': 'Ask again if it is still wanted.',
    'status.next_check_target': 'Check in {target} what it has left behind before you ask again.',
    'status.next_correct_it': 'Correct the request and ask again, or ask whoever looks after {target}.',
    'status.not_applied_after_all': 'Not applied after all',
    'status.not_applied_after_all_detail':
      'This was recorded as completed, but a late answer from {target} shows that this request changed nothing.',
    'status.not_ready': 'Not ready for approval yet',
    'status.nothing_changed': 'Nothing was changed.',
    'status.on_hold_detail': 'It goes on afterwards, if its approval has not expired.',
    'status.ops_told': 'Ops has been told.',
    'status.people_from': '{people} from {groups}',
    'status.refused': 'Refused',
    'status.rejected': 'Rejected',
    'status.running': 'Running',
    'status.running_detail': 'It is being sent to {target}.',
    'status.scheduled': 'Scheduled',
    'status.still_needs': 'Still needs',
    'status.undo_open': 'The change was made. {by} has asked to undo it, on a card of its own ({id}).',
    'status.undone_detail': 'The change was made, and was undone on {time} at the request of {by}.',
    'status.unknown': 'Outcome unknown, being checked',
    'status.waiting_for_approval': 'Waiting for approval',
    'status.was_applied': 'It was applied.',
    'status.was_not_applied': 'It was not applied.',
    'status.was_unknown': 'Its outcome was unknown for a while, and Countersign settled that by itself.',

    'stop.all_changes': 'All changes',
    'stop.already': 'already',
    'stop.an_administrator': 'an administrator',
    'stop.another_stands': 'Another stop still stands. To lift it too: {command}',
    'stop.card_detail': 'By {by}, since {time}. New requests are refused, and approved ones are held.',
    'stop.card_title': '{changes} are stopped',
    'stop.changes_by': 'Changes by {subject}',
    'stop.changes_in': 'Changes in {subject}',
    'stop.confirmation': '{changes} are {when} stopped. {effect}',
    'stop.delayed':
      'I could not check your rights, so this stop did not take effect at once. I keep trying, and will say here when it has. An administrator can stop at once with the command “countersign stop”.',
    'stop.did_you_mean': ' Did you mean {near}?',
    'stop.effect':
      'New requests are refused, and approved ones are held. A write that has already left cannot be called back. To go on: {command}',
    'stop.form_intro':
      'New requests are refused at once, and approved ones are held. A write that has already left cannot be called back.',
    'stop.form_scope': 'What to stop',
    'stop.form_submit': 'Stop',
    'stop.form_title': 'Stop changes',
    'stop.known_here': ' Known here: {known}',
    'stop.lifted': 'Resumed',
    'stop.near_miss':
      'That did not throw the stop switch. To stop every change that Countersign makes, send “stop all”, or “stop all: your reason”. To stop some, send “stop target NAME” or “stop tool NAME”.',
    'stop.not_resumed': 'I could not confirm that changes were resumed. Please send that again.',
    'stop.now': 'now',
    'stop.or_send': 'Or send: {command}',
    'stop.past_title': '{changes} were stopped',
    'stop.resume': 'Resume',
    'stop.resumed': '{changes} can go ahead again. What was held goes on, if it is still approved.',
    'stop.stopped': 'Stopped',
    'stop.target': 'target',
    'stop.unknown_subject': 'There is no {kind} called “{subject}”, so nothing was changed.{hint}',
    'stop.was_not_stopped': '{changes} were not stopped by a switch of their own.',
    'stop.write_tool': 'write tool',

    'table.bad_row': 'Row {row}: {problems}',
    'table.bad_rows':
      'The values in {rows} do not fit. Correct the file, or tell me to leave those rows out.',
    'table.cell_in_doubt': 'Values under “{column}”, such as the one in row {row}, could have {readings}.',
    'table.column': 'column “{column}”',
    'table.compare_values': '{doubt} Compare them with the file.',
    'table.edited': 'The list was copied from the table and has been edited since.',
    'table.file': '“{name}”',
    'table.left_out_empty': 'Left out as empty: {rows}.',
    'table.left_out_repeats':
      '{count, plural, one {{count} repeated row counts} other {{count} repeated rows count}} only once.',
    'table.left_out_totals': 'Left out as totals: {rows}.',
    'table.mixed_currencies':
      'The column “{column}” has amounts in {currencies}. Ask for one currency at a time.',
    'table.no_rows': 'None of the rows asked for has a value in {columns}.',
    'table.only_where': 'Only rows with “{value}” under “{column}” count.',
    'table.other_currency':
      'The column “{column}” has amounts in {given}, and this request takes {wanted}. I convert no currencies.',
    'table.ragged_rows':
      'There are more cells than headings in {rows}, so values may be in the wrong columns. Correct the file, or tell me to leave those rows out.',
    'table.refused': 'I did not propose the list from {table}. {why}',
    'table.rows': '{count, plural, one {row {rows}} other {rows {rows}}}',
    'table.rows_label': 'Rows',
    'table.say_which': '{doubt} Say which is meant.',
    'table.sheet': '“{name}”, sheet “{sheet}”',
    'table.taken': '{count} of {all} copied from the table, not typed by the assistant: {rows}.',
    'table.too_many_rows':
      'It has {count} items, and one request takes up to {most}. Ask for it in parts, such as rows {first} to {last} first.',
    'table.unusable_cell': '“{column}” is struck out or has not been calculated.',

    'target.answered': 'The target answered {status}',
    'target.call_broke_off': 'The call broke off: {cause}',
    'target.check_error': 'A check could not be made: {message}',
    'target.check_failed': 'It does not pass the check {check}.',
    'target.connection_broke': 'The connection broke before the whole reply had come ({cause}).',
    'target.dry_run_failed': 'The dry run did not pass.',
    'target.error_inside_success': 'The target answered {status} but reported an error',
    'target.no_record_to_version': 'The record does not exist, so there is no version of it to change.',
    'target.no_stated_type': 'of no stated type',
    'target.no_time_of_sending':
      'The time of sending cannot be told: `at` gives no single date with a time of day.',
    'target.no_version': 'The record has no version: {message}',
    'target.no_version_tag': 'The target gave no version tag. Use another `condition`.',
    'target.not_json':
      'The target answered {status}, but its reply ({type}) is not JSON. A proxy or a sign-in page may have answered instead.',
    'target.postgres_connection_failed': 'The connection to the database failed ({cause}).{fix}',
    'target.postgres_error': 'Postgres answered: {message}.{fix}',
    'target.redirected':
      'The target answered {status}, a redirect, which is never followed. Check its `baseUrl` and the path',
    'target.related_read': 'A related record could not be read from {target}: {message}',
    'target.reply_fits_rule': "The reply fits the tool's `{rule}` rule.",
    'target.reply_fits_several_rules': 'The reply fits {rules} at once.',
    'target.reply_not_accepted': "The reply does not fit the tool's `accepted` rule.",
    'target.reply_not_in_schema': "The reply does not fit the tool's output schema: {problem}",
    'target.reply_rule_error': "The tool's rules could not judge the reply: {message}",
    'target.stored_as_it_is':
      'The record already holds this value in the spelling that the target would give it, so no change could be seen.',
    'target.timeout': 'The target {what} within {seconds} s.',
    'target.timeout_answering': 'did not finish answering',
    'target.timeout_connecting': 'could not be reached',
    'target.unauthorized': 'The target answered 401, so check its `auth`',
    'target.undecodable':
      'The reply is not valid text in the charset that it declares, or in UTF-8 if it declares none. Have the target declare the right one and not compress, or set `charset` on an HTTP target.',
    'target.unfollowed_pages':
      'The reply seems to have more pages (see its `{sign}`), but `pages` does not lead to them. Set its `next`, `cursor` or `number`.',
    'target.unreachable': 'The target could not be reached ({cause}).{fix}',
    'target.unread_pages':
      'The reply seems to have more pages (see its `{sign}`), which were not read. Declare `pages` on this read: `first` if one page is enough, or `none` if the reply is always whole.',

    'teams.a_card': 'a card',
    'teams.an_unknown_author': 'an unknown author',
    'teams.app_not_in_team':
      'The Countersign app is not in that team or chat ({code}). Add it there in Teams, and to a private or shared channel itself. For a channel, also check its id under channels in the config.',
    'teams.app_not_installed':
      'That person does not have the Countersign app in Teams ({code}). They can add it under Apps, or a Teams admin can install it for everyone with an app setup policy.',
    'teams.attachment': 'Attachment',
    'teams.back_to_card': 'Back to the card',
    'teams.bot_blocked':
      'The bot has been blocked or removed in that chat ({code}). Unblock it, or add the Countersign app again.',
    'teams.card_not_loaded': 'The card could not be loaded. Please press the button again.',
    'teams.channel_files_fix':
      'Set teams.channelFiles to true, and grant the app the Microsoft Graph permissions ChannelMessage.Read.All and Files.Read.All.',
    'teams.edit_expected':
      'Teams has yet to update this card, which would close the form while you type. Press the button in a moment.',
    'teams.fill_this_in': 'Fill this in.',
    'teams.loop_component': 'Loop component',
    'teams.lost_card': 'This copy of the card is no longer kept up to date. Use the newest one.',
    'teams.may_not_post':
      'The bot may not post there ({code}). Ask a Teams admin to allow the Countersign app.',
    'teams.message_not_found':
      'Teams cannot find the message or its conversation ({code}). It has to be posted anew.',
    'teams.only_you_see': 'Only you see this',
    'teams.only_you_see_form': 'Only you see this form.',
    'teams.pasted_picture': 'Pasted picture',
    'teams.permissions_fix':
      'grant the app the Microsoft Graph permissions ChannelMessage.Read.All and Files.Read.All, or turn teams.channelFiles off.',
    'teams.recorded': 'Recorded.',
    'teams.refused':
      'Teams refused the call ({code}). Ask whoever runs Countersign to look that code up in the Teams bot reference.',
    'teams.too_large': 'The message is too large for Teams. Ask for it in smaller parts.',
    'teams.too_many_characters':
      'With its layout this card takes {needed} characters, and Teams has room for {room}. Ask for it in smaller parts.',
    'teams.unreadable': 'Countersign cannot read this button, so nothing was changed. Use the newest card.',

    'thread.more_files':
      'I read the attachments of only {read} messages in this thread. Attach again any other that matters.',
    'thread.too_long':
      'This thread is too long to read whole. Of the messages that were not written to me, I read {read}. Repeat or forward anything else that matters.',
    'thread.unread_for_now':
      'I could not read the other messages in this thread just now. Ask again in a minute, or put the details in your message.',
    'thread.unreadable':
      'I cannot read the other messages in this thread, so put the details in your message. For an administrator: {message}',

    'timed_undo.blocked':
      'A timed undo is blocked, so what it should take back still stands: {titles}, in “{title}”.\n{why}\nClear the cause, or make the change by hand. The plan’s card is in the thread of {requester}’s request.',
    'timed_undo.blocked_by_later_change':
      'A timed undo in “{title}” is blocked, because it would also take back a later change.',
    'timed_undo.others_too': 'The same goes for {titles}.',
    'timed_undo.record_has': 'The record now has: {found}',
    'timed_undo.what_to_do':
      'Check the record in {target}. If it is right, press “Leave as it is” on the plan’s card, in the thread of {requester}’s request. If not, ask for the change that is needed.',
    'timed_undo.would_send': 'The undo would send: {undo}',

    'value.after_sending': '{duration} after it is sent',
    'value.as_written': '{value} (as written, not in your number format)',
    'value.at_sending': 'the time when it is sent',
    'value.before_sending': '{duration} before it is sent',
    'value.blank': '(blank)',
    'value.direct_messages': 'a direct message to each approver',
    'value.empty': '(empty)',
    'value.inactive_person': '{person}, whose account is not active',
    'value.more': '{count} more',
    'value.no': 'no',
    'value.none': '(none)',
    'value.rules': '{count, plural, one {rule} other {rules}} {names}',
    'value.window': '{time}, or up to {duration} later',
    'value.yes': 'yes',
  },
} as const;
