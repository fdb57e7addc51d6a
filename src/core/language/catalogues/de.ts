import type { Catalogue } from '../catalogue.ts';

export const GERMAN: Catalogue = {
  name: 'German, formal (Sie)',
  formats: 'de-DE',
  messages: {
    'agent_token.command': 'Für Claude Code führen Sie dies aus',
    'agent_token.copied': 'Ich habe es kopiert',
    'agent_token.days': 'Gültigkeit in Tagen',
    'agent_token.days_needed': 'Geben Sie eine ganze Zahl von Tagen an, von 1 bis {days}.',
    'agent_token.is_revoked':
      'Das Token ist widerrufen. Was damit beantragt wurde, ist zurückgezogen, sofern es nicht schon gesendet wurde.',
    'agent_token.issued': 'Ihr Token',
    'agent_token.issued_intro':
      'Kopieren Sie es jetzt, denn es wird nicht noch einmal angezeigt. Ein MCP-Client verbindet sich mit {url} und sendet es als Bearer-Token.',
    'agent_token.make': 'Token erstellen',
    'agent_token.name': 'Name des Agenten',
    'agent_token.name_hint': 'Freigebende sehen ihn auf jeder Karte, etwa „Claude Code“.',
    'agent_token.name_needed': 'Geben Sie dem Agenten einen Namen mit bis zu {characters} Zeichen.',
    'agent_token.new': 'Neues Token',
    'agent_token.new_intro':
      'Wer das Token hat, kann lesen, was Sie lesen dürfen, und in Ihrem Namen Änderungen beantragen.',
    'agent_token.revoke': 'Widerrufen',
    'agent_token.revoke_intro':
      'Es funktioniert sofort nicht mehr, und seine offenen Anträge werden zurückgezogen.',
    'agent_token.revoke_title': 'Token widerrufen?',
    'agent_token.token': 'Token',
    'agent_token.too_many': 'Sie haben bereits {most} Tokens. Widerrufen Sie zuerst eines.',
    'alert.asked_by': 'Beantragt von',
    'alert.attempts': 'Versuche',
    'alert.blocked': 'Gesperrt',
    'alert.blocked_changes': 'Jede weitere Änderung an {record} in {target}',
    'alert.check_again': 'Erneut prüfen',
    'alert.differences': 'Abweichungen',
    'alert.evidence': 'Nachweise',
    'alert.expected_and_found': '{field}: erwartet {expected}, gefunden {found}',
    'alert.intended_change': 'Was für {target} vorgesehen war',
    'alert.it_was_applied': 'Wurde ausgeführt',
    'alert.it_was_not_applied': 'Wurde nicht ausgeführt',
    'alert.looks': 'Nachprüfungen',
    'alert.marker_found': 'ein Datensatz mit der Kennung ist vorhanden',
    'alert.marker_maybe_older':
      'es gibt einen passenden Datensatz, der aber älter als dieser Antrag sein kann',
    'alert.marker_not_found': 'kein Datensatz trägt die Kennung',
    'alert.marker_unreadable': 'die Suche nach der Kennung ist fehlgeschlagen',
    'alert.next_look': 'Nächste Nachprüfung',
    'alert.no_answer_recorded': 'keine Antwort erfasst',
    'alert.no_looks': 'Keine: {finding}',
    'alert.no_way_to_look': 'dieses Werkzeug kann nicht nachsehen',
    'alert.none_on_record': 'Keine erfasst',
    'alert.not_applied_warning':
      '„Wurde nicht ausgeführt“ hebt die Sperre des Datensatzes für neue Anträge auf. Wurde die Änderung doch ausgeführt, führt ein neuer Antrag sie doppelt aus.',
    'alert.out_of_reach': 'Countersign kann nicht nachsehen: Das verwendete Werkzeug oder die Adresse fehlt',
    'alert.outcome_accepted': 'angenommen',
    'alert.outcome_conflict': 'Konflikt',
    'alert.outcome_not_sent': 'nicht gesendet',
    'alert.outcome_refused': 'abgewiesen',
    'alert.outcome_unclear': 'keine eindeutige Antwort',
    'alert.outcome_unknown': 'Ergebnis unbekannt',
    'alert.please_check': 'Bitte prüfen Sie in {target}, ob die Änderung ausgeführt wurde.',
    'alert.please_check_steps': 'Bitte prüfen Sie, ob die Schritte ausgeführt wurden.',
    'alert.quoted': '„{text}“',
    'alert.receipt_applied': 'laut Zielsystem wurde es ausgeführt',
    'alert.receipt_never_applied': 'laut Zielsystem wurde es nie ausgeführt',
    'alert.receipt_open': 'das Zielsystem kann nicht sagen, was daraus wurde',
    'alert.runbook': 'Anleitung',
    'alert.search_for': 'Suchen nach',
    'alert.search_key': 'Idempotenzschlüssel {key}',
    'alert.search_marker': 'Kennung {id}',
    'alert.sent_and_found': '{field}: gesendet {expected}, gefunden {found}',
    'alert.state_as_before': 'der Datensatz zeigt das Ergebnis, das er schon vor dem Senden hatte',
    'alert.state_failure_seen': 'der Datensatz zeigt einen Fehlschlag',
    'alert.state_not_seen': 'der Datensatz zeigt das Ergebnis nicht',
    'alert.state_seen': 'der Datensatz zeigt das Ergebnis',
    'alert.state_unreadable': 'der Datensatz konnte nicht gelesen werden',
    'alert.this_record': 'diesem Datensatz',

    'audit.checkpoint':
      'Das Prüfprotokoll ist bis {time} versiegelt. Es ist nichts zu tun, aber bewahren Sie diese Nachricht auf: Sie belegt später, dass nichts entfernt wurde.',
    'audit.checkpoint_lost':
      'Dem Prüfprotokoll fehlt ein Prüfpunkt, der eben noch vorhanden war. Entweder wurde die Datenbank wiederhergestellt oder umgeschaltet, oder jemand hat das Protokoll gekürzt. Stoppen Sie Countersign nach einer Wiederherstellung und führen Sie "countersign recover" aus.',
    'audit.erased': 'Die Einzelheiten wurden gelöscht.',
    'audit.erased_seen_in_place': 'Ergebnis vorhanden, Urheber nicht belegt. {erased}',
    'audit.erased_settled_by_hand': 'Manuell geklärt, nicht von Countersign bestätigt. {erased}',

    'business_rule.about': 'Betrifft',
    'business_rule.all_of': 'Gesamter Bereich {topic}',
    'business_rule.already_known':
      'Das ist bereits eine Geschäftsregel ({id}), daher gibt es keine neue Karte.',
    'business_rule.already_proposed':
      'Diese Geschäftsregel wartet bereits auf Bestätigung, daher gibt es keine neue Karte.',
    'business_rule.bad_fact':
      'Eine Geschäftsregel hat 1 bis {characters} Zeichen. Nennen Sie kurz einen einzelnen Sachverhalt.',
    'business_rule.bad_subjects':
      'Eine Geschäftsregel betrifft höchstens {most} Namen oder IDs, jeweils mit einem Buchstaben oder einer Ziffer und höchstens {characters} Zeichen.',
    'business_rule.card_heading': 'Der Assistent verwendet dies bei künftigen Anträgen',
    'business_rule.change_effect': 'Offene Anträge, die darauf beruhen, müssen erneut freigegeben werden.',
    'business_rule.changed_meanwhile':
      'Jemand anderes hat diese Geschäftsregel soeben geändert, daher wurde nichts erfasst. Sehen Sie sie sich noch einmal an.',
    'business_rule.citation': '{fact}{was}\n{scope}, bestätigt von {confirmedBy}.',
    'business_rule.citations_heading': 'Geschäftsregeln, die dem Assistenten vorlagen',
    'business_rule.confidential':
      'Für diese Anfrage lag mir Vertrauliches vor, daher schlage ich daraus keine Geschäftsregel vor. Nennen Sie den Sachverhalt in einem Kanal in einer eigenen Nachricht.',
    'business_rule.confirm': 'Bestätigen',
    'business_rule.confirm_intro': 'Ablehnen können Sie die Regel auf ihrer Karte.',
    'business_rule.confirmed': 'Bestätigt',
    'business_rule.confirmed_detail':
      'Von {by}, gültig bis {time}. Den aktuellen Stand sehen Sie mit: rule {rule}',
    'business_rule.correct_title': 'Geschäftsregel korrigieren',
    'business_rule.corrected': 'Korrigiert',
    'business_rule.corrected_since': 'Inzwischen korrigiert: ',
    'business_rule.decline': 'Ablehnen',
    'business_rule.declined_detail': '{by} hat sie abgelehnt.',
    'business_rule.deleted': 'Gelöscht',
    'business_rule.deleted_since': 'Inzwischen gelöscht: ',
    'business_rule.effect': 'Wirkung',
    'business_rule.effect_detail':
      'Die Regel fließt in Vorschläge ein. Sie verleiht keine Rechte und ersetzt keine Freigabe.',
    'business_rule.expired':
      'Diese Geschäftsregel ist abgelaufen. Verlängern Sie {id} zuerst und korrigieren Sie sie dann.',
    'business_rule.expired_on': 'Abgelaufen am {until}',
    'business_rule.expired_since': 'Inzwischen abgelaufen: ',
    'business_rule.fact': 'Sachverhalt',
    'business_rule.footnote': '{id} · Wortlaut {hash}',
    'business_rule.form_about': 'Betrifft (ein Name oder eine ID je Zeile)',
    'business_rule.form_correct': 'Regel korrigieren',
    'business_rule.form_delete': 'Regel löschen',
    'business_rule.form_delete_submit': 'Löschen',
    'business_rule.form_fact': 'Regel',
    'business_rule.hidden_character':
      'Der Text enthält das unsichtbare Zeichen {character}. Tippen Sie ihn neu ein.',
    'business_rule.history_line': '{time}: {verb} von {name}.{wording}',
    'business_rule.holds_for': 'Gilt für',
    'business_rule.holds_until': 'Gültig bis {until}',
    'business_rule.is_deleted':
      'Diese Geschäftsregel wurde gelöscht und lässt sich nicht ändern. Sie kann neu vorgeschlagen werden.',
    'business_rule.it_comes_from': 'Sie stammt aus {caseId}.',
    'business_rule.keep_title': 'Geschäftsregel übernehmen',
    'business_rule.newest_only': 'Dies sind die neuesten {most}. Weitere finden Sie mit: rules about NAME',
    'business_rule.no_confirmer':
      'Von hier aus ist niemand aus {groups} für die Bestätigung erreichbar, daher wurde die Geschäftsregel nicht übernommen. Fragen Sie in einem Kanal dieser Personen erneut oder informieren Sie die Administration.',
    'business_rule.no_rules': 'Es wurde keine Geschäftsregel gefunden.',
    'business_rule.not_a_confirmer':
      'Nur Personen aus {groups} können diese Geschäftsregel bestätigen, korrigieren oder löschen. Wenden Sie sich an eine von ihnen.',
    'business_rule.not_kept': 'Nicht übernommen',
    'business_rule.not_open':
      'Dieser Vorschlag ist bereits entschieden oder nicht der auf dieser Karte. Es wurde nichts geändert.',
    'business_rule.outdated':
      'Dieser Vorschlag ist überholt und wurde nicht übernommen. Falls er noch zutrifft, reichen Sie ihn erneut ein.',
    'business_rule.outdated_detail': 'Sie war schon vor der Bestätigung überholt.',
    'business_rule.renewed': 'Verlängert',
    'business_rule.summary': '{scope}: {fact}\nBestätigt von {confirmedBy}. {end}. {id}',
    'business_rule.the_assistant_saw': ' Dem Assistenten lag vor: {fact}',
    'business_rule.unchanged': 'So lautet sie bereits, daher wurde nichts geändert.',
    'business_rule.unknown_rule':
      'Diese Geschäftsregel gibt es nicht, oder Sie dürfen sie hier nicht sehen. Prüfen Sie die ID. Vertrauliche Regeln erscheinen nur in einer Direktnachricht.',
    'business_rule.usage_change':
      'rule correct ID: NEUER WORTLAUT, rule renew ID, rule delete ID\n   Korrigieren, verlängern, löschen: für alle, die solche Regeln bestätigen.',
    'business_rule.usage_list':
      'rules [all] [about WÖRTER]\n   Listet die Geschäftsregeln auf, nach denen ich mich richte.',
    'business_rule.usage_show': 'rule ID\n   Zeigt eine Regel mit ihrem Verlauf.',
    'business_rule.waiting_detail':
      'Benötigt 1 Person aus {confirmers}, bis {time}. Vorher verwendet der Assistent die Regel nicht.',
    'business_rule.waiting_for_confirmation': 'Wartet auf Bestätigung',
    'business_rule.wording_not_shown': 'Der Wortlaut wird hier nicht angezeigt.',
    'business_rule.wrote': '{name} schrieb',

    'caller.agent_of': '{name}, ein Agent im Auftrag von {person}',
    'caller.claims': 'Laut seinem Token',
    'caller.owned_by': '{name}, ein Programm, für das {owner} verantwortlich ist',
    'caller.reason': 'Begründung von {name} (ungeprüft)',
    'caller.started_by': 'Gestartet von',
    'caller.starter_unknown':
      'Nicht bekannt. Wenn Sie es waren, überlassen Sie die Entscheidung jemand anderem.',
    'card.also_given': 'Weitere Angaben im Antrag',
    'card.answer': 'Antworten',
    'card.answer_by': '{requester} antwortet',
    'card.approve': 'Freigeben',
    'card.approve_with_passkey': 'Mit Ihrem Passkey freigeben',
    'card.approved_by': 'Freigegeben von',
    'card.approvers': 'Erforderlich',
    'card.ask_a_question': 'Rückfrage stellen',
    'card.ask_again': 'Erneut beantragen',
    'card.asked_for': '{requester} hat beantragt',
    'card.can_be_undone': 'Mit einem weiteren Antrag möglich',
    'card.cancel': 'Zurückziehen',
    'card.cannot_be_undone': 'Von hier aus nicht möglich',
    'card.change_in': 'Änderung in {target}',
    'card.changed_fields': 'Seit der letzten Karte im Datensatz geändert: {fields}.',
    'card.changed_since_last_card': 'Seit der letzten Karte geändert',
    'card.covers': 'Umfasst',
    'card.decided_in': 'Entscheidung in',
    'card.derived_from': 'Abgeleitet aus {fields}',
    'card.edit': 'Bearbeiten',
    'card.edited_by': 'Bearbeitet von',
    'card.edited_by_person': 'Bearbeitet von {by}',
    'card.escalated': 'Am {time} an {to} weitergeleitet',
    'card.escalation': 'Eskalation',
    'card.exactly_what_is_sent': 'Was genau gesendet wird',
    'card.expires': 'Läuft ab',
    'card.footnote': '{id} · Aktion {hash}',
    'card.give_a_reason': 'Grund angeben',
    'card.last_check': 'Letzte Prüfung',
    'card.last_check_not_enforced':
      'Erfolgt unmittelbar vor dem Senden. Ändert jemand den Datensatz in {target} in derselben Sekunde, bleibt das unbemerkt',
    'card.last_reminder': 'Letzte Erinnerung',
    'card.may_not_approve': 'Von der Freigabe ausgeschlossen',
    'card.model_reason': 'Begründung des Assistenten (ungeprüft)',
    'card.new_id': 'Neue ID in {target}',
    'card.no_words': '(kein Text)',
    'card.nobody_yet': 'Bisher niemandem',
    'card.not_yet': '(steht aus)',
    'card.open_record': 'Datensatz in {target} öffnen',
    'card.open_result': 'Ergebnis in {target} öffnen',
    'card.overrides_outside_change':
      'Der Datensatz wurde seit dem ursprünglichen Antrag geändert. Diese Rücknahme überschreibt die Änderung.',
    'card.overrides_request':
      'Ein späterer Antrag ({by}) hat dasselbe geändert. Diese Rücknahme überschreibt die Änderung.',
    'card.passkey': 'Passkey',
    'card.passkey_needed': 'Für jede Freigabe erforderlich',
    'card.question_by': '{name} fragt',
    'card.questions': 'Rückfragen',
    'card.record_had': 'Stand des Datensatzes beim Erstellen dieser Karte: {found}',
    'card.reject': 'Ablehnen',
    'card.rejected_before':
      '{rejectedBy} hat dieselbe Änderung in dieser Unterhaltung schon einmal abgelehnt.',
    'card.replaced': 'Ersetzt',
    'card.replaced_detail': 'Die Freigabe musste neu angefragt werden. Eine neuere Karte zeigt den Stand.',
    'card.replaced_on': 'Seit {time} zeigt eine neuere Karte den Stand.',
    'card.request_words': 'Antrag von {requester}',
    'card.review_and_approve': 'Prüfen und freigeben',
    'card.risk_detail': ' (ungeprüft): {risk}',
    'card.risk_flagged': 'Der Assistent weist auf ein Risiko hin{why}',
    'card.running_total': 'Laufende Summe',
    'card.running_total_line': '{label}: {total} einschließlich dieses Antrags (gezählte Anträge: {count})',
    'card.scheduled_for': 'Geplant für',
    'card.sent_as': 'Aufruf',
    'card.then': 'danach {approvers}',
    'card.undo': 'Rückgängig machen',
    'card.will_escalate': 'Geht am {time} auch an {to}',
    'card.with_a_passkey': ', mit Passkey',

    'command.bad_operation_id':
      'Eine Vorgangs-ID besteht aus op_ und 16 Buchstaben oder Ziffern. Kopieren Sie sie von der Karte.',
    'command.bad_value': 'Der Wert von {name} {problem}',
    'command.given_twice':
      '{name} ist doppelt angegeben. Geben Sie es nur einmal an, und setzen Sie einen Wert mit "=" in Anführungszeichen.',
    'command.no_tool':
      'Es ist kein Werkzeug genannt. Schreiben Sie run WERKZEUG name=wert, oder „Hilfe“ für eine Liste der Werkzeuge.',
    'command.unclosed_quote':
      'beginnt mit einem Anführungszeichen, endet aber ohne. Setzen Sie den ganzen Wert in Anführungszeichen.',
    'command.unnamed_value':
      'Der erste Wert nach {tool} hat keinen Namen. Schreiben Sie jeden als name=wert.',
    'command.value_missing': 'fehlt. Schreiben Sie ihn hinter das "=" oder lassen Sie den Namen weg.',

    'config.added': 'Hinzugefügt: {entries}',
    'config.allows_more':
      'Seine eigene Konfiguration erlaubt womöglich mehr, und zwar in {entries}. Starten Sie einen Prozess mit der neueren. Um stattdessen zur älteren zurückzukehren, starten Sie diesen Prozess neu oder senden Sie ihm SIGHUP.',
    'config.by_fallback':
      'Kein Prozess hatte die neuere mehr, daher sind die verbliebenen zu ihrer eigenen zurückgekehrt.',
    'config.by_reload': 'Ein Prozess hat seine Datei neu geladen.',
    'config.by_start': 'Ein Prozess wurde mit ihr gestartet.',
    'config.changed': 'Geändert: {entries}',
    'config.fallback_count':
      'Das ist innerhalb einer Stunde {count}-mal geschehen. Suchen Sie nach einem Prozess, der immer wieder startet und endet.',
    'config.key_replaced':
      'Ein Prozess wurde mit einem anderen COUNTERSIGN_KEY gestartet. Offene Freigaben werden erneut eingeholt.',
    'config.key_rotated':
      'Ein Prozess wurde mit einem anderen COUNTERSIGN_KEY gestartet. Was der bisherige signiert hat, gilt weiter.',
    'config.key_second':
      'Ein Prozess wurde gestartet, bei dem COUNTERSIGN_SECOND_KEY gesetzt, geändert oder entfernt wurde.',
    'config.new': 'Eine neue Konfiguration ist in Kraft.',
    'config.nobody_decides':
      'Countersign entscheidet nichts: Kein Prozess hat die geltende Konfiguration und den geltenden Schlüssel. Einer läuft auf {host}, übernimmt aber nicht von selbst. {obstacle}',
    'config.obstacle_keys':
      'Sein Schlüssel wurde ersetzt. Starten Sie ihn mit den Schlüsseln des zuletzt gestarteten Prozesses neu.',
    'config.obstacle_unknown':
      'Er kann nicht feststellen, ob seine eigene Konfiguration mehr erlaubt. Starten Sie einen Prozess mit der gewünschten Konfiguration.',
    'config.older': 'Eine ältere Konfiguration ist wieder in Kraft. Sie war am {time} ersetzt worden.',
    'config.process_lags':
      'Ein Prozess auf {host} entscheidet seit über fünf Minuten nichts, weil seine Konfiguration oder sein Schlüssel nicht in Kraft ist. Richten Sie ihn ein wie die anderen, oder beenden Sie ihn.',
    'config.removed': 'Entfernt: {entries}',
    'config.waiting_goes_on': 'Wartende Anfragen und freigegebene Änderungen laufen danach weiter.',

    'count.days': '{count, plural, one {{count} Tag} other {{count} Tage}}',
    'count.hours': '{count, plural, one {{count} Stunde} other {{count} Stunden}}',
    'count.looks': '{count, plural, one {{count} Nachprüfung} other {{count} Nachprüfungen}}',
    'count.messages': '{count, plural, one {{count} Nachricht} other {{count} Nachrichten}}',
    'count.minutes': '{count, plural, one {{count} Minute} other {{count} Minuten}}',
    'count.more_unknown_outcomes':
      '{count, plural, one {{count} weiteres unbekanntes Ergebnis} other {{count} weitere unbekannte Ergebnisse}}',
    'count.operations': '{count, plural, one {{count} Vorgang} other {{count} Vorgänge}}',
    'count.pages': '{count, plural, one {{count} Seite} other {{count} Seiten}}',
    'count.people': '{count, plural, one {{count} Person} other {{count} Personen}}',
    'count.requests': '{count, plural, one {{count} Antrag} other {{count} Anträge}}',
    'count.seconds': '{count, plural, one {{count} Sekunde} other {{count} Sekunden}}',

    'deputy.asked_before_rollback':
      'Die Datenbank wurde seit Ihrer Nachricht wiederhergestellt, daher wurde niemand benannt. Senden Sie sie erneut, wenn sie noch gilt.',
    'deputy.away_too':
      '{deputy} ist in dieser Zeit zum Teil selbst abwesend, und diese Freigaben gehen nicht an die nächste Vertretung weiter.',
    'deputy.count': '{count, plural, one {# Vertretung} other {# Vertretungen}}',
    'deputy.day_passed':
      'Der letzte Tag, {day}, liegt in der Vergangenheit oder vor dem ersten. Niemand wurde benannt.',
    'deputy.end': 'Beenden',
    'deputy.ended': '{deputy} vertritt {person} nicht mehr.',
    'deputy.form_deputy': 'Wer vertritt',
    'deputy.form_from': 'Erster Tag, falls nicht heute',
    'deputy.form_person': 'Wer ist abwesend, falls nicht Sie',
    'deputy.form_title': 'Vertretung benennen',
    'deputy.form_until': 'Letzter Tag',
    'deputy.how_to_end': 'Um sie früher zu beenden, senden Sie „Vertretung beenden“.',
    'deputy.how_to_see':
      'In dieser Zeit erhalten Sie die neuen Karten, und „wartet auf mich“ zeigt die offenen.',
    'deputy.list_title': 'Vertretungen',
    'deputy.lost':
      '{deputy} vertritt nicht mehr, weil die Datenbank wiederhergestellt wurde. Benennen Sie die Vertretung erneut, wenn sie noch gilt.',
    'deputy.more': '{count} weitere werden nicht angezeigt.',
    'deputy.named_by': '{by} hat das festgelegt.',
    'deputy.needs_last_day':
      'Niemand wurde benannt, denn eine Vertretung braucht einen letzten Tag. Schreiben Sie etwa „Noah vertritt mich bis Freitag“.',
    'deputy.no_rights': '{name} hat derzeit keine Rechte in Countersign, daher wurde niemand benannt.',
    'deputy.none': 'Niemand vertritt {person}.',
    'deputy.none_listed': 'Keine Vertretungen',
    'deputy.not_told': 'Ich konnte {deputy} nicht schreiben. Bitte geben Sie selbst Bescheid.',
    'deputy.not_yours': 'Nur die abwesende Person oder Ops kann eine Vertretung benennen oder beenden.',
    'deputy.not_yourself':
      'Sie können sich nicht selbst zur Vertretung machen. Bitten Sie die Person oder jemand anderen aus Ops darum.',
    'deputy.same_person': 'Niemand kann sich selbst vertreten. Nennen Sie jemand anderen.',
    'deputy.scope':
      'Eine Vertretung entscheidet Anträge, die namentlich bei der abwesenden Person liegen, sofern die Regel das nicht verbietet.',
    'deputy.several_people':
      'Mehrere Personen heißen „{name}“. Erwähnen Sie die gemeinte Person, oder nennen Sie ihre E-Mail-Adresse.',
    'deputy.stands_in': '{deputy} vertritt {person} bis {until}.',
    'deputy.too_far':
      'Ich lese den letzten Tag als {day}, er darf aber höchstens {days} Tage in der Zukunft liegen. Niemand wurde benannt.',
    'deputy.unclear_day':
      'Ich erkenne in „{text}“ keinen eindeutigen Tag, daher wurde niemand benannt. Schreiben Sie etwa Freitag, 20. Januar oder 2027-01-20.',
    'deputy.unknown_person':
      'Ich weiß nicht, wer „{name}“ ist. Erwähnen Sie die Person, oder nennen Sie ihre E-Mail-Adresse.',
    'deputy.voter': '{name} in Vertretung für {people}',
    'deputy.votes_void':
      'Freigaben in Vertretung zählen nicht mehr für Änderungen, die noch nicht gesendet sind.',
    'deputy.will_stand_in': '{deputy} vertritt {person} von {from} bis {until}.',
    'document.account_not_printed':
      'Die Daten der E-Rechnung nennen ein Konto mit der Endung {ending}, das auf den gedruckten Seiten nicht steht. Lassen Sie sich das Konto vor der Zahlung vom Lieferanten bestätigen.',
    'document.ambiguous_value':
      '{cell} ist mehrdeutig: {readings}. Solche Werte habe ich unverändert gelassen. Bitte sagen Sie, was gemeint ist.',
    'document.amount_not_printed':
      'Die Daten der E-Rechnung nennen den Betrag {amount}, der auf den gedruckten Seiten nicht steht. Fragen Sie den Lieferanten, was gilt.',
    'document.any_file': 'Hier angehängte Dateien',
    'document.attach_a_part': 'Hängen Sie nur den relevanten Teil an.',
    'document.blank_pages':
      'Seite {pages} ist leer oder gescannt. Was dort gescannt ist, wurde nicht gelesen.',
    'document.broken_quotes':
      'In Zeile {line} ist ein Anführungszeichen nicht richtig geschlossen, daher kann ich die Zellen nicht trennen. Korrigieren Sie es oder exportieren Sie die Datei erneut.',
    'document.cell': '„{value}“ in Zeile {row}, Spalte „{column}“,',
    'document.day_or_month_first': 'Tag oder Monat zuerst',
    'document.file': 'Datei {digest}',
    'document.files_hidden':
      'Teams zeigt mir hier angehängte Dateien nicht. Falls Sie eine gesendet haben, schicken Sie sie mir im persönlichen Chat oder tippen Sie die Angaben ein.',
    'document.forbidden': 'Ich darf diese Datei nicht abrufen. Für die Administration: {fix}',
    'document.forwarded_message_from': 'Weitergeleitete Nachricht von {author}',
    'document.heading': 'Dokumente, die der Assistent gelesen hat',
    'document.hidden_columns':
      '{count, plural, one {Eine ausgeblendete Spalte} other {# ausgeblendete Spalten}} habe ich ausgelassen. Blenden Sie ein, was ich lesen soll, und hängen Sie die Datei erneut an.',
    'document.hidden_rows':
      '{count, plural, one {Eine ausgeblendete oder weggefilterte Zeile} other {# ausgeblendete oder weggefilterte Zeilen}} habe ich ausgelassen. Blenden Sie ein, was ich lesen soll, und hängen Sie die Datei erneut an.',
    'document.hidden_sheets':
      '{count, plural, one {Ein ausgeblendetes Blatt} other {# ausgeblendete Blätter}} habe ich ausgelassen. Blenden Sie ein, was ich lesen soll, und hängen Sie die Datei erneut an.',
    'document.hidden_text': 'Dieses Dokument enthält ausgeblendeten Text, den ich ausgelassen habe.',
    'document.illegible':
      'Teile des Bildes waren nicht zu entziffern. Tippen Sie wichtige Werte von dort ein oder hängen Sie ein schärferes Bild an.',
    'document.in_sheet': 'Blatt „{sheet}“: {what}',
    'document.merged_cell':
      'Eine Zelle in Zeile {row} ist mit den Zeilen darunter verbunden. Ihren Wert habe ich nur für die erste davon gelesen.',
    'document.no_room':
      'Neben den anderen Dokumenten ist für dieses kein Platz. Fragen Sie in einer eigenen Nachricht mit dem Dateinamen danach.',
    'document.not_calculated':
      'Eine Formel in Zeile {row} wurde ohne Ergebnis gespeichert. Öffnen und speichern Sie die Arbeitsmappe, und hängen Sie sie erneut an.',
    'document.overprinted':
      'Auf Seite {pages} ist Text über anderen Text gedruckt. Die Seite zeigt daher womöglich etwas anderes, als ich gelesen habe. Gleichen Sie sie mit dem Original ab.',
    'document.partly_unclear': '{name} (teilweise unklar: Bitte gleichen Sie die Werte ab)',
    'document.pasted_cells': 'Eingefügte Zellen',
    'document.ragged_row':
      'Zeile {row} hat mehr Zellen als die Kopfzeile. Ihre Werte stehen womöglich in den falschen Spalten. Bitte prüfen Sie das.',
    'document.rounded_value':
      'Eine Zelle in Zeile {row} zeigt {displayed} an, enthält aber {value}. Solche Zahlen habe ich ungerundet gelesen.',
    'document.seen_as_picture':
      'ganz oder teilweise aus einem Bild abgelesen: Bitte gleichen Sie die Werte ab',
    'document.seen_in_part': 'lang, daher nur in Auszügen gelesen',
    'document.thousands_or_decimals': 'Tausender oder Nachkommastellen',
    'document.too_large':
      'Diese Datei ist größer als die {limit} MB, die ich bei dieser Dateiart lese. {split}',
    'document.too_long': 'Diese Datei enthält mehr als die {limit} Zeichen, die ich lese. {split}',
    'document.too_many_cells': 'Diese Tabelle hat mehr als die {limit} Zellen, die ich lese. {split}',
    'document.too_many_files': 'Ich lese {limit} Dateien pro Nachricht. Hängen Sie diese an eine weitere an.',
    'document.too_many_inside': 'Diese Datei enthält mehr als {limit} weitere Dateien. {split}',
    'document.too_many_pages': 'Dieses PDF hat mehr als die {limit} Seiten, die ich lese. {split}',
    'document.too_many_pictures': 'Ich lese pro Anfrage bis zu {limit} Bilder oder gescannte Seiten. {split}',
    'document.tracked_changes':
      'Dieses Dokument enthält nachverfolgte Änderungen. Ich habe es so gelesen, als wären alle angenommen.',
    'document.unclear_separator':
      'Als Spaltentrenner kommen mehrere Zeichen infrage, daher habe ich die Datei unverändert gelassen. Bitte nennen Sie das richtige.',
    'document.unread_cannot_see':
      'Das Modell, das ich nutze, kann keine Bilder oder Scans lesen. Hängen Sie eine Datei mit Text an oder tippen Sie die Angaben ein.',
    'document.unread_damaged':
      'Diese Datei ist beschädigt oder hat ein anderes Format, als ihr Name angibt. Exportieren Sie sie erneut und hängen Sie die neue Kopie an.',
    'document.unread_elsewhere':
      'Diese Datei liegt außerhalb dieses Chats, und von dort rufe ich nichts ab. Laden Sie sie herunter und hängen Sie die Kopie an.',
    'document.unread_empty': 'Diese Datei ist leer. Prüfen Sie sie und hängen Sie sie erneut an.',
    'document.unread_encrypted':
      'Diese Datei verlangt ein Passwort. Hängen Sie eine Kopie ohne Passwort an, und schreiben Sie das Passwort nicht in den Chat.',
    'document.unread_encrypted_email':
      'Diese E-Mail ist verschlüsselt oder versiegelt. Öffnen Sie sie, und hängen Sie ihre Anhänge oder ein PDF davon an.',
    'document.unread_gone':
      'Diese Datei wurde gelöscht, oder ihr Link ist abgelaufen. Hängen Sie sie erneut an.',
    'document.unread_not_shared':
      'Diese Datei wurde dort geteilt, wo ich sie nicht sehe. Laden Sie sie herunter und hängen Sie die Kopie an.',
    'document.unread_not_utf8':
      'Dies ist kein Text in UTF-8. Speichern Sie die Datei als „CSV UTF-8“ oder als Text mit der Codierung UTF-8.',
    'document.unread_old_word':
      'Dieses Format kann ich nicht lesen. Speichern Sie das Dokument als .docx oder PDF und hängen Sie es so an.',
    'document.unread_outdated':
      'Diese Tabelle hat eine frühere Version von mir gelesen und dabei womöglich Zahlen und Datumsangaben verändert. Hängen Sie sie erneut an.',
    'document.unread_outlook_message':
      'Das Outlook-Format .msg kann ich nicht lesen. Speichern Sie die E-Mail als .eml oder PDF, oder hängen Sie ihre Anhänge direkt an.',
    'document.unread_picture':
      'Bilder lese ich als JPEG, PNG, WebP, GIF oder TIFF. Speichern Sie dieses als JPEG oder hängen Sie einen Screenshot davon an.',
    'document.unread_picture_failed':
      'Das Modell konnte dieses Bild oder diesen Scan nicht lesen. Hängen Sie die Datei gleich noch einmal an oder tippen Sie die Angaben ein.',
    'document.unread_picture_over_budget':
      'Das heutige Budget für das Modell reicht nicht, um dieses Bild oder diesen Scan zu lesen. Hängen Sie die Datei morgen erneut an oder nutzen Sie das Formular.',
    'document.unread_pictures_off':
      'Das Lesen von Bildern und Scans ist hier ausgeschaltet. Hängen Sie eine Datei mit Text an oder tippen Sie die Angaben ein.',
    'document.unread_scan':
      'Dieses PDF ist ein Scan, den eine frühere Version von mir nicht lesen konnte. Hängen Sie es erneut an.',
    'document.unread_too_complex':
      'Diese Datei braucht zum Lesen zu viel Zeit oder Speicher. Speichern Sie die relevanten Seiten oder Zeilen als neue Datei und hängen Sie diese an.',
    'document.unread_unavailable':
      'Ich konnte die Datei gerade nicht herunterladen. Hängen Sie sie gleich noch einmal an.',
    'document.unread_unreadable_part':
      'Diesen Teil der Nachricht kann ich nicht lesen. Falls er wichtig ist, tippen Sie die Angaben bitte ein.',
    'document.unread_unsupported':
      'Diese Art von Datei kann ich nicht lesen. Speichern Sie sie als PDF, .docx, .xlsx, CSV oder Text und hängen Sie sie so an.',

    'document.unread_workbook':
      'Arbeitsmappen in diesem Format kann ich nicht lesen. Speichern Sie die Mappe als .xlsx und hängen Sie sie so an.',
    'form.applied_intro': 'Damit gilt die Änderung aufgrund Ihrer Angabe als abgeschlossen.',
    'form.ask': 'Fragen',
    'form.ask_for_approval': 'Freigabe beantragen',
    'form.choice_intro': 'Im nächsten Schritt steht, was Ihre Auswahl bewirkt.',
    'form.choice_label': 'Was benötigen Sie?',
    'form.edit_intro':
      'Ihre Bearbeitung wird wie ein neuer Antrag geprüft und erhält eine neue Karte. Alle Freigaben beginnen von vorn, und Sie selbst können keine erteilen.',
    'form.edit_may_lack_approvers':
      'Wer einen Antrag bearbeitet, kann ihn nicht freigeben, und ohne Sie gibt es in {from} zu wenige Freigebende für Regel {rule}. Ihre Änderung wird daher nur übernommen, wenn diese Regel danach nicht mehr gilt.',
    'form.empty_clears': 'Zum Löschen leer lassen.',
    'form.empty_means_me': 'Lassen Sie das Feld leer, wenn es für Sie selbst ist.',
    'form.example': 'Zum Beispiel {example}.',
    'form.fill_in': 'Formular ausfüllen',
    'form.look_it_up': 'Nachschlagen',
    'form.needs_sensitive_value_earlier':
      'Dafür wird ein vertraulicher Wert von vorhin gebraucht, den ich nicht sehe. Geben Sie ihn im Formular erneut ein.',
    'form.new_request': 'Neuer Antrag',
    'form.next': 'Weiter',
    'form.no_list': 'Die Liste ist gerade nicht lesbar. Tippen Sie den genauen Wert.',
    'form.no_list_use_typed': 'Liste gerade nicht lesbar. „{typed}“ verwenden',
    'form.offer': 'Beantragen Sie eine Änderung oder schlagen Sie etwas nach.',
    'form.only_you_see_it': 'Nur Sie sehen das Formular.',
    'form.private_values_held_back':
      'Ich habe {tool} nicht beantragt, weil über {fields} etwas aus einer vertraulichen Abfrage auf eine Karte käme, die andere sehen. Wenn Sie das möchten, beantragen Sie es selbst:\n{values}',
    'form.question': 'Frage',
    'form.question_intro':
      '{requester} wird im Thread des Antrags gefragt. Die Karte bleibt offen und zeigt die Antwort.',
    'form.quotes_clear': 'Zum Löschen "" eingeben.',
    'form.reason': 'Grund',
    'form.rejection_intro':
      'Ihre Ablehnung ist erfasst. Wenn Sie möchten, nennen Sie der antragstellenden Person den Grund.',
    'form.request_words': 'Formular für {tool} ausgefüllt.',
    'form.review_intro':
      'Dies sind die vollständigen Werte, die für andere verdeckt sind. Die Freigabe folgt nach der letzten Seite.',
    'form.review_last_intro':
      'Dies sind die vollständigen Werte, die für andere verdeckt sind. Ablehnen oder rückfragen können Sie auf der Karte.',
    'form.save': 'Speichern',
    'form.send': 'Senden',
    'form.sensitive_fields': '\nIhre Angaben zu {fields} erscheinen nicht im Thread.',
    'form.settle': 'Abschließen',
    'form.settlement_note': 'Was haben Sie geprüft, und was haben Sie festgestellt?',
    'form.taken': 'Ihr Antrag ist eingegangen. Die Antwort folgt in dieser Unterhaltung.',

    'form.time_of_day': 'Uhrzeit',
    'form.time_zone': 'Zeitzone: {timeZone}.',
    'help.cancel': 'cancel [ID]\n   Zieht Ihren Antrag zurück, solange er nicht gesendet ist.',
    'help.deputy':
      'Vertretung NAME bis TAG\n   Lässt jemanden entscheiden, was namentlich bei Ihnen liegt. „Vertretung beenden“ beendet das, „Vertretungen“ zeigt alle.',
    'help.form': 'form [WERKZEUG]\n   Ein Formular zum Ausfüllen statt eines Befehls.',
    'help.intro': 'Ich verstehe diese Befehle:',
    'help.intro_with_model':
      'Sagen Sie mir in eigenen Worten, was Sie brauchen, oder verwenden Sie einen Befehl:',
    'help.matches': 'In diesen kommt „{word}“ vor:',
    'help.my_requests': 'meine Anträge\n   Was Sie beantragt haben, als Direktnachricht.',
    'help.quotes': 'Ein Wert, der „=“ enthält, gehört in Anführungszeichen.',
    'help.status': 'status [ID]\n   Der Stand der Anträge in dieser Unterhaltung.',
    'help.stop':
      'stop all|target NAME|tool NAME[: Grund]\n   Weist neue Änderungen ab und hält freigegebene zurück, bis Sie dasselbe mit „resume“ senden.',
    'help.tool': 'help WERKZEUG\n   So beantragen Sie eines von diesen: {names}',
    'help.upcoming':
      'geplant\n   Die freigegebenen Änderungen, die auf ihren Termin warten, als Direktnachricht.',
    'help.waiting_for_me': 'wartet auf mich\n   Alles, was auf Sie wartet, als Direktnachricht.',
    'help.word':
      'help WORT\n   Findet Werkzeuge nach einem Wort in Name oder Beschreibung. Hier nicht aufgeführt: {unnamed}.',

    'history.approval_void': '{by} hat diese Karte freigegeben. Das zählt nicht mehr.',
    'history.cancelled': 'Zurückgezogen von {by}.',
    'history.edited': 'Zuletzt bearbeitet von {by}.',
    'history.heading': 'Verlauf',
    'history.rejected': 'Abgelehnt von {by}.',
    'history.resumed': 'Fortgesetzt von {by}.',
    'history.settled': 'Geklärt von {by}.',
    'history.stopped': 'Gestoppt von {by}.',
    'history.undo_asked': '{by} hat die Rücknahme beantragt ({id}).',
    'history.undo_not_done': 'Dieser Antrag endete ohne vollständige Rücknahme. Den Grund nennt seine Karte.',
    'history.undone': 'Die Rücknahme wurde ausgeführt. Wer sie freigegeben hat, steht auf ihrer Karte.',

    'input.above': 'über {above}',
    'input.ambiguous_comma':
      'enthält ein Komma, das zwei Zahlen trennen könnte oder auch nicht. Schreiben Sie die Liste als [19.99, 5].',
    'input.ambiguous_date':
      'lässt sich mit dem Tag oder mit dem Monat zuerst lesen. Schreiben Sie den Monat aus, oder schreiben Sie es wie 31.01.2027.',
    'input.ambiguous_number':
      'lässt sich auf zwei Arten lesen. Schreiben Sie {whole} für Tausender oder {decimal} für Nachkommastellen.',
    'input.ambiguous_whole_number':
      'erwartet eine ganze Zahl, und Punkt oder Komma lassen sich hier auf zwei Arten lesen. Für Tausender schreiben Sie {whole}.',
    'input.at_least': 'mindestens {minimum}',
    'input.at_least_characters': 'mindestens {minLength} Zeichen',
    'input.at_least_items': 'mindestens {minItems} Einträge',
    'input.at_most': 'höchstens {maximum}',
    'input.at_most_characters': 'höchstens {maxLength} Zeichen',
    'input.at_most_items': 'höchstens {maxItems} Einträge',
    'input.below': 'unter {below}',
    'input.clocks_change':
      'gibt es in dieser Nacht wegen der Zeitumstellung gar nicht oder zweimal. Wählen Sie eine andere Uhrzeit, oder nennen Sie den Abstand zu UTC, etwa 02:30+01:00.',
    'input.did_you_mean': 'Meinten Sie `{name}`?',
    'input.format_base64': 'Text in Base64',
    'input.format_date': 'ein Datum mit Jahr',
    'input.format_date_time': 'ein Datum mit Uhrzeit und Abstand zu UTC',
    'input.format_duration': 'eine Dauer nach ISO 8601',
    'input.format_e164': 'eine Telefonnummer mit Ländervorwahl',
    'input.format_email': 'eine E-Mail-Adresse',
    'input.format_hostname': 'ein Hostname',
    'input.format_iban': 'eine IBAN',
    'input.format_ipv4': 'eine IPv4-Adresse',
    'input.format_ipv6': 'eine IPv6-Adresse',
    'input.format_time': 'eine Uhrzeit mit Abstand zu UTC',
    'input.format_uri': 'eine vollständige Webadresse',
    'input.format_uuid': 'eine UUID',
    'input.given_twice': '{name} ist doppelt angegeben. Geben Sie es nur einmal an.',
    'input.has_no_field': 'hat kein Feld `{name}`. {advice}',
    'input.hidden_character':
      'enthält ein Zeichen, das bei der Freigabe nicht zu sehen wäre ({character}). Tippen Sie den Wert ohne dieses Zeichen neu ein.',
    'input.in_steps_of': 'in Schritten von {multipleOf}',
    'input.items_need_commas':
      'enthält ein Leerzeichen, das zwei Zahlen trennen könnte oder auch nicht. Setzen Sie Kommas dazwischen, etwa 101, 102.',
    'input.its_fields_are': 'Die Felder heißen {names}.',
    'input.known_here': '{advice} Bekannt sind: {names}.',
    'input.leave_it_out': 'Lassen Sie es weg.',
    'input.missing': 'fehlt. Erwartet wird {takes}.',
    'input.must_be': 'passt nicht. Erwartet wird {takes}.',
    'input.no_item_twice': 'kein Eintrag doppelt',
    'input.no_such_day':
      'nennt einen Tag, den es im Kalender nicht gibt. Schreiben Sie den Tag vor dem Monat, etwa 31.01.2027.',
    'input.no_such_field': '{tool} hat kein Feld namens {name}. {advice}',
    'input.no_time_of_day': 'braucht auch eine Uhrzeit, etwa Freitag 17:00.',
    'input.not_a_number': 'erwartet eine Zahl, etwa 1234,50 oder 1.234,50.',
    'input.not_a_whole_number': 'erwartet eine ganze Zahl, etwa 1234.',
    'input.not_json': 'ist kein gültiges JSON. Schreiben Sie es wie {example}, jeden Namen nur einmal.',
    'input.not_yes_or_no': 'erwartet ja oder nein.',
    'input.one_of': 'einer dieser Werte: {choices}',
    'input.several_people':
      'passt auf mehrere Personen namens {name}. Erwähnen Sie die gemeinte Person oder geben Sie ihre E-Mail-Adresse an.',
    'input.such_as': '{takes}, etwa {example}',
    'input.takes_no_values': 'Es nimmt keine Werte an.',
    'input.too_many_digits':
      'hat mehr Ziffern, als sich ohne Rundung senden lassen. Verwenden Sie höchstens 15.',
    'input.type_array': 'eine Liste',
    'input.type_boolean': 'ja oder nein',
    'input.type_integer': 'eine ganze Zahl',
    'input.type_number': 'eine Zahl',
    'input.type_object': 'eine Gruppe benannter Felder',
    'input.type_person': 'eine Person: eine Erwähnung, eine E-Mail-Adresse oder „ich“',
    'input.type_string': 'Text',
    'input.unclear_day': 'nennt keinen eindeutigen Tag. Schreiben Sie das Datum, etwa 31.01.2027 17:00.',
    'input.unclear_hour': 'nennt keine eindeutige Uhrzeit. Schreiben Sie sie wie 17:00 oder 05:00.',
    'input.unknown_person':
      'muss jemand aus dem Unternehmen sein, und als „{name}“ kenne ich niemanden. Erwähnen Sie die Person mit @, geben Sie ihre E-Mail-Adresse an oder schreiben Sie „ich“.',
    'input.unknown_unit':
      'ist in {unit} angegeben, und ich kann nicht erkennen, ob das die Einheit dieses Feldes ist. Rechnen Sie den Wert bei Bedarf um, und schreiben Sie nur die Zahl.',
    'input.wrong_check_digits':
      'ist keine gültige IBAN: Die Prüfziffern passen nicht, also ist ein Zeichen falsch, fehlt oder ist vertauscht. Vergleichen Sie sie mit dem Original.',

    'list.answered_privately': 'Ich habe Ihnen per Direktnachricht geantwortet.',
    'list.as_of': 'Stand: {time}',
    'list.asked': 'Beantragt am {time}',
    'list.asked_and_needs': 'Beantragt von {requester}. Benötigt {approvers}.',
    'list.asked_by': 'Beantragt von {requester}.',
    'list.card_sent': 'Die Karte finden Sie in Ihrer direkten Unterhaltung mit mir.',
    'list.decided_elsewhere': 'Dies kann nur auf der Karte in {channels} entschieden werden.',
    'list.expires': 'Läuft ab am {time}',
    'list.how_to_cancel': 'Um eine Änderung abzusagen, senden Sie „cancel“ und ihre ID.',
    'list.more_requests':
      'Offene stehen oben. Fehlt ein Antrag, senden Sie „status“ und die ID von seiner Karte.',
    'list.more_waiting': 'Weitere warten und rücken nach, sobald diese entschieden sind.',
    'list.my_requests': 'Meine Anträge',
    'list.no_direct_message':
      'Dies ist nur für Sie bestimmt, und ich kann Ihnen nicht direkt schreiben. Öffnen Sie eine direkte Unterhaltung mit mir und fragen Sie dort.',
    'list.no_requests': 'Sie haben noch nichts beantragt',
    'list.nothing_upcoming': 'Nichts ist geplant',
    'list.nothing_waiting': 'Nichts wartet auf Sie',
    'list.plan_has_stopped': 'Der Plan ist angehalten. Wählen Sie auf seiner Karte, wie es weitergeht.',
    'list.question': '{name} fragt Sie: {text}',
    'list.rule_to_confirm': '{requester} schlägt vor: {fact}',
    'list.show_the_card': 'Karte anzeigen',
    'list.the_next': 'Die nächsten {count}',
    'list.the_oldest': 'Die ersten {count}',
    'list.timed_undo_failed':
      'Die zeitgesteuerte Rücknahme ist fehlgeschlagen. Wählen Sie auf der Karte, wie es weitergeht.',
    'list.unknown_outcome':
      'Das Ergebnis ist seit {time} unbekannt. Prüfen Sie in {target}, ob die Änderung ausgeführt wurde.',
    'list.upcoming': 'Geplante Änderungen',
    'list.waiting_for_me': 'Wartet auf mich',
    'list.waits_for_details': 'Der Plan wartet auf Ihre Angaben, bis {time}.',

    'locks.roll_back_yourself_select': 'So rollen Sie sie selbst zurück: select pg_terminate_backend({pid})',
    'locks.work_waiting_transaction_postgres':
      'Arbeit wartet, und eine Transaktion in Postgres ({session}) hält seit über einer Minute Sperren in {tables}. Wer sie geöffnet hat, sollte sie abschließen oder zurückrollen. Danach geht die Arbeit von selbst weiter.',

    'message.unknown': '(Dieser Text stammt aus einer neueren Version von Countersign.)',

    'note.a_message': 'Eine Nachricht',
    'note.answer': '{requester} hat die Rückfrage zu „{title}“ beantwortet:\n{answer}',
    'note.edit_refused':
      'Ihre Bearbeitung von „{title}“ wurde nicht übernommen. Der Antrag bleibt, wie er war.\n{why}',
    'note.escalated': 'Wegen langer Wartezeit an {to} weitergeleitet: {title}\n{needs}',
    'note.how_to_answer': 'Wählen Sie auf der Karte „Antworten“{orReply}. {id}',
    'note.next_stage': 'Bereit für die nächste Freigabe: {title}\n{needs}',
    'note.not_posted': '{message} konnte im {platform}-Kanal {channel} nicht zugestellt werden. {cause}',
    'note.not_sent_to_people': '{message} konnte nicht an {names} gesendet werden. {cause}',
    'note.or_mention_me': ' oder erwähnen Sie mich hier mit Ihrer Antwort',
    'note.or_reply_here': ' oder antworten Sie hier',
    'note.question': '{name} hat eine Rückfrage zu „{title}“:\n{text}',
    'note.reminder': 'Wartet weiterhin auf Freigabe: {title}\n{needs}',
    'note.still_needs':
      'Der Antrag benötigt {approvers} und läuft am {time} ab. Entscheiden können Sie auf seiner Karte.',
    'note.still_unknown':
      'Seit {time} weiterhin unbekannt: {title}\nDie Karte oben enthält die Nachweise und die Schaltflächen.',
    'note.the_card_for': 'Die Karte zu „{title}“',

    'note.window_missed':
      'Eine geplante Änderung hat ihr Zeitfenster verpasst und wird nicht verspätet gesendet: {title}. {requester} hat sie beantragt und ist informiert.',
    'notice.budget_detail':
      'Frei formulierte Anfragen werden abgewiesen. Formulare, Befehle und Freigaben funktionieren weiterhin. Das Budget beginnt um Mitternacht UTC neu, oder Sie erhöhen model.budget.tenant.',
    'notice.budget_title': 'Das heutige Budget für das Sprachmodell ist aufgebraucht',
    'notice.closed': 'Geschlossen',
    'notice.closed_on': 'Seit {time} ist diese Meldung erledigt oder durch eine neuere Karte ersetzt.',
    'notice.closes_by_itself': 'Diese Karte schließt sich von selbst.',
    'notice.last_said': 'Bis dahin meldete diese Karte',
    'notice.messages': 'Nachrichten',
    'notice.messages_undelivered': '{messages} nicht zugestellt{error}.',
    'notice.nothing_to_do': 'Hier ist nichts zu tun.',
    'notice.notice_to_ops': 'Hinweis an das Betriebsteam',
    'notice.out_of_budget': 'Budget aufgebraucht',
    'notice.overdue': 'Überfällig',
    'notice.overdue_detail': 'Dies wartet schon länger als {minutes}. Es geht nichts verloren.',
    'notice.requests_and_operations': '{requests} und {operations}',
    'notice.show_next': 'Nächstes anzeigen',
    'notice.target_down':
      'Es stockt: {operations}. Prüfen Sie, ob das System läuft, und suchen Sie dann im Log nach Fehlern. Danach geht es von selbst weiter.',
    'notice.the_latest': 'Die neuesten {count}',
    'notice.unknown_outcomes_command':
      'Alle anzeigen: countersign operations list --state RECONCILIATION_REQUIRED',
    'notice.unknown_outcomes_detail':
      'Das älteste stammt vom {time}. Countersign prüft jedes weiter und hält andere Änderungen an denselben Datensätzen zurück.',
    'notice.unknown_outcomes_title': '{outcomes} in {target}',
    'notice.work_is_overdue': 'Die Verarbeitung ist überfällig',
    'notice.workers': 'Worker',
    'notice.workers_behind':
      '{waiting} nicht abgeholt. Prüfen Sie, ob ein Worker läuft und /readyz in Ordnung ist.',

    'passkey.enrolled':
      '{name} hat einen Passkey registriert und kann damit nun freigeben. Falls das jemand anderes war, entfernen Sie ihn in der Konsole unter Passkeys und sperren Sie das Konto.',
    'passkey.is_removed': 'Der Passkey {name} ist entfernt.',
    'passkey.name': 'Passkey {passkey}',
    'passkey.remove': 'Entfernen',
    'passkey.remove_intro':
      'Er kann dann nichts mehr freigeben, und seine noch nicht genutzten Freigaben zählen nicht mehr. Das Betriebsteam wird informiert.',
    'passkey.remove_title': 'Passkey entfernen',
    'passkey.removed':
      '{name} hat einen Passkey von {owner} entfernt. Damit erteilte, noch ungenutzte Freigaben zählen nicht mehr.',
    'pattern.any_text': 'beliebiger Text',
    'pattern.between': '{min} bis {max} {characters}',
    'pattern.capital_letters': '{count, plural, one {Großbuchstabe} other {Großbuchstaben}}',
    'pattern.characters': '{count, plural, one {Zeichen} other {Zeichen}}',
    'pattern.digits': '{count, plural, one {Ziffer} other {Ziffern}}',
    'pattern.except': '{characters} außer {others}',
    'pattern.fixed_form': 'in einer festen Form',
    'pattern.letters': '{count, plural, one {Buchstabe} other {Buchstaben}}',
    'pattern.optionally': 'optional {part}',
    'pattern.or_more': '{min} oder mehr {characters}',
    'pattern.quoted': '„{text}“',
    'pattern.small_letters': '{count, plural, one {Kleinbuchstabe} other {Kleinbuchstaben}}',
    'pattern.then': '{before}, dann {after}',
    'pattern.up_to': 'bis zu {max} {characters}',

    'plan.all_undone': 'Alle Änderungen sind rückgängig gemacht.',
    'plan.answer_by_mention': 'erwähnen Sie mich hier mit {values}',
    'plan.answer_by_reply': 'antworten Sie hier mit {values}',
    'plan.ask_title': 'Warten auf {name}',
    'plan.ask_title_several': 'Warten auf {names} und {last}',
    'plan.bad_wait': '„{given}“ ist keine Dauer größer als null.',
    'plan.batch_empty': 'Die Liste ist leer, daher ist nichts zu tun.',
    'plan.batch_title': '{label}, {items} Positionen',
    'plan.batch_title_one': '{label}, 1 Position',
    'plan.batch_too_long':
      'Ein Stapel hat höchstens {most} Positionen, dieser hat {items}. Beantragen Sie ihn in Teilen.',
    'plan.being_cancelled': 'Wird zurückgezogen',
    'plan.cancelling': 'Es beginnt kein weiterer Schritt. Was gerade gesendet wird, wird zu Ende geführt.',
    'plan.choose_next': 'Wählen Sie auf der Karte des Plans, wie es weitergeht.',
    'plan.count_done': 'erledigt',
    'plan.count_failed': 'nicht erledigt',
    'plan.count_needless': 'nicht nötig',
    'plan.count_open': 'in Arbeit',
    'plan.count_skipped': 'ausgelassen',
    'plan.count_todo': 'offen',
    'plan.count_undone': 'rückgängig gemacht',
    'plan.covers':
      'Jeden Schritt wie gezeigt, wenn er spätestens {duration} nach Ihrer Freigabe beginnt und seine Grundlagen noch gelten. Andernfalls erhält er eine eigene Karte.{timed}',
    'plan.covers_timed_undo':
      ' Die zeitgesteuerte Rücknahme erfolgt auch danach noch, es sei denn, jemand hat inzwischen geändert, was sie zurücknehmen würde.',
    'plan.details_deadline': '{position} Die Angaben sind bis {time} möglich.',
    'plan.details_form_intro': '{title}. Was damit geschieht, wird auf einer eigenen Karte freigegeben.',
    'plan.details_note': '„{title}“ wartet auf Angaben: {step}\n{howToAnswer}',
    'plan.done': 'Erledigt',
    'plan.done_and_changed_since': 'Erledigt und seither von anderen geändert',
    'plan.done_except': 'Alle Schritte sind erledigt, bis auf {leftOut} ausgelassene Position(en).',
    'plan.done_not_in_place': 'Erledigt, besteht aber nicht mehr',
    'plan.every_step_done': 'Alle Schritte sind erledigt.',
    'plan.failed_steps': 'Nicht erledigt: {titles}.',
    'plan.give_the_details': 'Angaben machen',
    'plan.how_to_give_details': 'Wählen Sie auf der Karte des Plans „Angaben machen“ oder {typed}',
    'plan.how_to_give_sensitive_details':
      'Wählen Sie auf der Karte des Plans „Angaben machen“, damit sie nicht in diesem Thread erscheinen, oder {typed}',
    'plan.in_effect': 'In Kraft',
    'plan.input_corrected':
      'Danke, der Plan geht mit diesen Angaben weiter. Karten mit früheren Angaben sind zurückgezogen, und ihre Freigaben zählen nicht mehr.',
    'plan.input_not_corrected': 'Es wurde nichts geändert. Senden Sie die Angaben noch einmal.',
    'plan.input_taken': 'Vielen Dank, die Angaben liegen vor. Der Plan läuft weiter.',
    'plan.item_already_done': '✓ Ist bereits so, keine Änderung nötig.',
    'plan.item_awaiting_approval': '◷ Wartet auf Freigabe auf eigener Karte',
    'plan.item_awaiting_details': '◷ Wartet auf die Angaben',
    'plan.item_checked_again': 'Zu gegebener Zeit wird erneut geprüft.',
    'plan.item_done': '✓ Erledigt',
    'plan.item_done_on_own_card': '✓ Erledigt, wie auf der eigenen Karte freigegeben ({id})',
    'plan.item_failed': '✕ Nicht erledigt',
    'plan.item_not_needed': '– Nicht nötig',
    'plan.item_not_started': '○ Nicht begonnen',
    'plan.item_running': '▸ Läuft',
    'plan.item_skipped': '– Ausgelassen',
    'plan.item_undone': '↩ Rückgängig gemacht',
    'plan.item_unknown': '? Ergebnis unbekannt, wird geprüft',
    'plan.item_waiting': '◷ Wartet',
    'plan.items_on_pages': 'Alle Positionen stehen auf {pages} bei dieser Karte.',
    'plan.last_looked': 'Zuletzt geprüft am {time}.',
    'plan.later_items': 'Nach der Freigabe hinzugekommen, jeweils mit eigener Karte: {titles}',
    'plan.leave_as_it_is': 'So belassen',
    'plan.left_standing': 'Bleibt bestehen',
    'plan.left_standing_steps': 'Bleibt bestehen: {titles}.',
    'plan.left_standing_warning': 'Lässt sich nicht rückgängig machen und bleibt bestehen: {titles}.',
    'plan.list_empty': 'Die Liste ist leer.',
    'plan.list_read':
      'Die Liste wird zu gegebener Zeit neu gelesen. Was bis dahin hinzukommt, erhält eine eigene Karte.',
    'plan.list_unread':
      'Die Liste lässt sich noch nicht lesen, daher erhält jede Position eine eigene Karte.',
    'plan.no_details_from_file':
      'Angaben für einen Plan entnehme ich keinem Anhang. Der Plan wartet also weiter darauf.',
    'plan.no_reversal': 'Aus dem Ergebnis des Schritts ließ sich seine Rücknahme nicht ermitteln.',
    'plan.not_a_list': 'Sein `forEach` ergibt keine Liste. Informieren Sie die Administration.',
    'plan.not_possible_yet': 'Noch nicht möglich',
    'plan.on_hold': 'Zurückgehalten',
    'plan.page': 'Seite {number} von {pages}',
    'plan.page_items': 'Schritt {step}, Positionen {from} bis {to}',
    'plan.partly_done': 'Teilweise erledigt',
    'plan.partly_undone': 'Teilweise rückgängig gemacht',
    'plan.paused': 'Pausiert: Ergebnis eines Schritts unbekannt',
    'plan.paused_detail': 'Bis zur Klärung wird nichts weiter gestartet oder rückgängig gemacht.',
    'plan.position': 'Schritt {step} von {steps}.',
    'plan.reconfigured':
      'Dieser Plan wurde inzwischen in der Konfiguration geändert. Für diesen Lauf gelten die freigegebenen Schritte.',
    'plan.repeated_item': 'Die Position steht mehrfach auf der Liste und wird nur einmal ausgeführt.',
    'plan.repeats_sensitive_value':
      '`{input}` würde einen vertraulichen Wert offen wiederholen. Die Administration kann diese Eingabe als vertraulich kennzeichnen.',
    'plan.restored': 'Dies ist ein Plan. Nach einer Wiederherstellung läuft er nicht weiter.',
    'plan.restored_steps':
      'Diese Schritte könnten seit der Sicherung gelaufen sein. Prüfen Sie jeden in seinem Zielsystem: {titles}.',
    'plan.restored_timed_undo':
      'Die zeitgesteuerte Rücknahme läuft nicht. Stellen Sie sie von Hand sicher: {titles}.',
    'plan.result_from_step': '‹das Ergebnis aus Schritt {step}›',
    'plan.step_asks': 'Wartet, bis die antragstellende Person dies angibt.',
    'plan.step_cannot_be_undone': '⚠ Lässt sich nicht rückgängig machen.',
    'plan.step_checks': 'Eine Prüfung, die nichts ändert.',
    'plan.step_outlasts_approval':
      'Wird auf einer eigenen Karte erneut zur Freigabe vorgelegt: Die Wartezeiten davor betragen {waits}, und eine Freigabe gilt {lasts}.',
    'plan.step_own_card': 'Erhält zu gegebener Zeit eine eigene Karte.',
    'plan.step_starts': '{position} Er beginnt am {time}.',
    'plan.step_timed_undo':
      'Läuft {duration} später von selbst, oder früher, wenn der Plan zurückgezogen wird.',
    'plan.step_waits': 'Wartezeit vor dem Start: {duration}.',
    'plan.step_when': 'Läuft nur, wenn gilt: {when}',
    'plan.step_words': 'Schritt {position} von {steps} im Plan „{title}“ ({id})',
    'plan.steps': 'Schritte',
    'plan.still_waits_for_details':
      'Der Plan wartet weiter auf seine Angaben. Um ihn stattdessen zu beenden, senden Sie „cancel“.',
    'plan.try_again': 'Erneut versuchen',
    'plan.undo_asked':
      'Die Rücknahme wird geprüft. Sie erhält im Thread eine eigene Karte und muss freigegeben werden.',
    'plan.undo_asked_for': 'Rücknahme beantragt',
    'plan.undo_has_own_card': 'Sie hat eine eigene Karte ({id}).',
    'plan.undo_time': 'Die Rücknahme erfolgt am {time}.',
    'plan.undo_title': 'Rücknahme: {title}',
    'plan.undo_words': '„{title}“ rückgängig machen ({id})',
    'plan.undone': 'Rückgängig gemacht',
    'plan.value_from_step': '‹{path} aus Schritt {step}›',
    'plan.values_not_derived': 'Die Werte ließen sich aus den vorherigen Schritten nicht ermitteln: {cause}',
    'plan.waiting': 'Wartet',
    'plan.waiting_for_details': 'Wartet auf Angaben',
    'plan.waiting_for_step_approval': 'Wartet auf die Freigabe eines Schritts',
    'plan.which_plan':
      'Hier warten zwei Pläne auf solche Angaben. Wählen Sie beim gemeinten Plan „Angaben machen“.',
    'plan.which_to_correct':
      'Zwei Pläne hier haben solche Angaben erhalten. Ziehen Sie die Karte mit den falschen zurück, und wählen Sie dann bei ihrem Plan „Erneut versuchen“.',
    'plan.window_out_of_order':
      'Sein Zeitfenster wäre vorbei, bevor die Schritte davor gelaufen sind. Wählen Sie dafür einen späteren Zeitpunkt.',
    'plan.withdrawn_by': '{name} hat den Plan beendet.',

    'press.absent_person_barred':
      'Die Person, die Sie vertreten, darf dies nicht entscheiden, daher dürfen Sie es auch nicht für sie tun.',
    'press.absent_person_voted':
      'Die Person, die Sie vertreten, hat dies schon freigegeben, und Sie beide zählen als eine Stimme.',
    'press.agent_token_gone': 'Dieses Token ist abgelaufen, wurde widerrufen oder gehört nicht Ihnen.',
    'press.already_undoing': 'Die Rücknahme ist bereits beantragt ({id}).\n{status}',
    'press.already_voted': 'Ihre Freigabe ist bereits gezählt. Es fehlt noch eine weitere Person.',
    'press.asked_again': 'Erneut beantragt. Eine neue Karte folgt im Thread.',
    'press.being_edited':
      'Eine Bearbeitung dieses Antrags wird gerade geprüft, daher wurde nichts erfasst. Sehen Sie gleich noch einmal auf die Karte.',
    'press.cannot_undo':
      'Die Rücknahme lässt sich nicht ermitteln oder ist nicht mehr eingerichtet. Beantragen Sie die gegenläufige Änderung selbst.',
    'press.checking_again': 'Die Prüfung läuft erneut. Die Karte zeigt dann den Befund.',
    'press.choose_what_to_stop':
      'Wählen Sie aus der Liste, was gestoppt werden soll. Es wurde nichts geändert.',
    'press.contended':
      'Hier ändert sich gerade zu viel auf einmal, und es wurde nichts erfasst. Bitte versuchen Sie es noch einmal.',
    'press.details_lack_approvers':
      'Wer diese Angaben macht, kann nicht freigeben, was damit geschieht, und ohne Sie gibt es in {from} zu wenige Freigebende für Regel {rule}. Bitten Sie {requester} um die Angaben.',
    'press.details_used':
      'Ein Schritt hat die früheren Angaben bereits verwendet oder tut das gerade, daher kann ich sie nicht ersetzen. Beantragen Sie die Korrektur neu.',
    'press.due_after_deputyship':
      'Dies ist für die Zeit nach Ihrer Vertretung geplant, dann zählt Ihre Freigabe nicht mehr. Die vertretene Person muss es selbst freigeben oder Ihre Vertretung verlängern.',
    'press.edit_lacks_approvers':
      'Wer einen Antrag bearbeitet, kann ihn nicht freigeben, und ohne Sie gibt es in {from} zu wenige Freigebende für Regel {rule}. Bitten Sie {requester} um die Änderung: Stellen Sie eine Rückfrage, oder lehnen Sie mit Begründung ab.',
    'press.edit_noted': 'Ihre Bearbeitung wird geprüft. Eine neue Karte folgt.',
    'press.evidence_changed':
      'Seit dieser Karte gibt es neue Nachweise. Lesen Sie sie noch einmal und entscheiden Sie dann.',
    'press.excepted':
      'Regel {rule} schließt Sie von dieser Entscheidung aus. Eine andere berechtigte Person muss entscheiden.',
    'press.lacks_named_approver':
      'Wer einen Wert angibt, darf ihn nicht freigeben, und Regel {rule} fände dann niemanden mehr dafür. Bitten Sie {requester}, ihn anzugeben.',
    'press.lagging':
      'Countersign wechselt gerade auf eine neue Konfiguration und hat nichts erfasst. Bitte versuchen Sie es gleich noch einmal.',
    'press.members_only': 'Dies können nur Mitglieder von {channels} entscheiden. Grundlage: {rules}.',
    'press.membership_unknown':
      'Dies können nur Mitglieder von {channels} entscheiden, und bei der Chat-Plattform ließ sich nicht erfragen, ob Sie dazugehören. {fault}',
    'press.no_deputies':
      'Die Regel lässt keine Vertretung zu, daher wartet der Antrag auf die genannte Person.',
    'press.no_question': 'Zu diesem Antrag ist keine Rückfrage offen.',
    'press.no_rights_bot': 'Bots können Änderungen weder beantragen noch entscheiden.',
    'press.no_rights_deactivated':
      'Eines Ihrer Konten ist deaktiviert. Sie können daher Änderungen weder beantragen noch entscheiden.',
    'press.no_rights_guest': 'Gastkonten können Änderungen weder beantragen noch entscheiden.',
    'press.no_rights_outsider':
      'Personen aus anderen Organisationen können hier Änderungen weder beantragen noch entscheiden.',
    'press.no_rights_suspended':
      'Ihre Rechte in Countersign sind ausgesetzt. Wenden Sie sich an die Administration.',
    'press.no_rights_unknown':
      'Eines Ihrer Konten ist seiner Plattform nicht bekannt. Bitten Sie die Administration, Ihren Eintrag in Countersign zu prüfen.',
    'press.no_rights_unlisted':
      'Sie sind in Countersign nicht eingerichtet. Bitten Sie die Administration, Sie hinzuzufügen.',
    'press.no_rights_untied':
      'Dieses Konto ließ sich keiner Person eindeutig zuordnen und kann daher Änderungen weder beantragen noch entscheiden. Bitten Sie die Administration, es in Ihrem Eintrag in Countersign zu ergänzen.',
    'press.no_tools':
      'Noch erlaubt Ihnen keine Regel, etwas zu beantragen. Die Administration kann das ändern.',
    'press.not_a_resolver': 'Nur Personen aus {groups} können ein unbekanntes Ergebnis klären.',
    'press.not_an_approver':
      'Nur Personen aus {groups} können dies freigeben oder ablehnen. Ihr Klick hat daher nichts geändert. Grundlage: {rules}. Wenn es eilt, sprechen Sie eine dieser Personen an.',
    'press.not_asked': 'Die Entscheidung liegt bei {groups} ({rules}).',
    'press.not_your_turn':
      'Sie sind noch nicht an der Reihe. Zuerst steht diese Freigabe aus: {approvers}. Danach werden Sie gefragt.',
    'press.not_yours_to_answer': 'Hier kann nur antworten, wer die Änderung beantragt hat.',
    'press.not_yours_to_cancel': 'Zurückziehen kann nur, wer den Antrag gestellt hat, oder das Betriebsteam.',
    'press.not_yours_to_explain': 'Eine Begründung kann nur ergänzen, wer abgelehnt hat, und nur einmal.',
    'press.not_yours_to_repeat':
      'Über diese Karte kann nur erneut beantragen, wer den Antrag gestellt hat. Sie können einen eigenen Antrag stellen.',
    'press.not_yours_to_see': 'Das kann nur die Person sehen, die es beantragt hat.',
    'press.not_yours_to_steer': 'Das kann nur, wer diesen Plan beantragt hat, oder das Betriebsteam.',
    'press.not_yours_to_stop':
      'Nur Personen aus {groups} können Änderungen stoppen oder fortsetzen. Wenn es eilt, sprechen Sie eine dieser Personen an.',
    'press.note_needed': 'Geben Sie an, was Sie geprüft haben, damit das Protokoll den Grund enthält.',
    'press.note_too_long': 'Eine Notiz darf höchstens {characters} Zeichen haben. Bitte kürzen Sie sie.',
    'press.nothing_edited':
      'Diese Werte sind bereits eingetragen. Ändern Sie einen davon oder schließen Sie das Formular.',
    'press.nothing_folded': 'In dieser Übersicht ist nichts mehr offen.',
    'press.own_caller':
      'Sie verantworten das Programm, das dies beantragt hat, oder haben es gestartet. Daher muss jemand anderes entscheiden.',
    'press.own_edit': 'Sie haben diesen Antrag bearbeitet, daher muss ihn jemand anderes freigeben.',
    'press.own_outcome':
      'Sie haben diese Änderung beantragt, daher muss jemand anderes sie für nicht ausgeführt erklären.',
    'press.own_request':
      'Ihren eigenen Antrag können Sie weder freigeben noch ablehnen. Solange er nicht gesendet ist, können Sie „Zurückziehen“ wählen.',
    'press.pages_missing':
      'Einige Seiten dieses Plans sind hier noch nicht erschienen, und wer freigibt, muss jede Position sehen. Versuchen Sie es erneut, sobald alle da sind.',
    'press.passkey_gone': 'Dieser Passkey ist bereits entfernt, oder Sie dürfen ihn nicht entfernen.',
    'press.passkey_needed':
      'Dies wird mit einem Passkey freigegeben, daher wurde nichts erfasst. Folgen Sie dem Link auf der Karte zur Konsole.',
    'press.passkey_refused':
      'Die Antwort Ihres Passkeys galt nicht dieser Änderung, wurde schon verwendet oder kam zu spät. Es wurde nichts erfasst. Bitte versuchen Sie es noch einmal.',
    'press.possible_double':
      'Countersign kann Sie nicht von {name} unterscheiden, weil eines der Konten nur in Slack und das andere nur in Teams bekannt ist. Ihre Freigabe wurde nicht gezählt. Eine andere berechtigte Person kann sie erteilen, oder die Administration trägt Sie beide unter „people“ in der Konfiguration ein.',
    'press.same_details': 'Der Plan hat diese Angaben bereits. Es wurde nichts geändert.',
    'press.secret_gone': 'Es kann nicht mehr angezeigt werden. Stellen Sie bei Bedarf einen neuen Antrag.',
    'press.secret_seen':
      'Es wurde einmal angezeigt und dann gelöscht. Stellen Sie bei Bedarf einen neuen Antrag.',
    'press.stale_hash':
      'Diese Karte ist veraltet, daher wurde nichts geändert. Bitte verwenden Sie die neueste Karte zu diesem Antrag.',
    'press.step_not_editable':
      'Dies ist ein Schritt eines Plans und lässt sich nicht einzeln bearbeiten. Lehnen Sie ihn ab oder ziehen Sie ihn zurück, und beantragen Sie den Plan dann mit anderen Werten.',
    'press.text_needed': 'Geben Sie zuerst etwas ein oder schließen Sie das Formular.',
    'press.timed_undo_stays':
      'Die zeitgesteuerte Rücknahme war Bedingung der Freigabe. Nur das Betriebsteam kann sie absagen.',
    'press.too_early':
      'Die Anfrage ist möglicherweise noch unterwegs. Sehen Sie nach dem {time} erneut nach.',
    'press.too_late': 'Das kam zu spät und hat nichts geändert.\n{status}{by}',
    'press.too_late_approved_by': ' Freigegeben von {names}.',
    'press.unknown_button': 'Countersign kennt diese Schaltfläche nicht. Es wurde nichts geändert.',
    'press.unknown_operation':
      'Dieses Countersign kennt keinen solchen Vorgang. Prüfen Sie die ID. Ein alter Vorgang kann gelöscht worden sein, und die Karte kann auch zu einer anderen Installation gehören.',
    'press.wrong_channel':
      'An dieser Stelle zählt eine Stimme nicht. Verwenden Sie die Karte in dem Kanal, den die Regel nennt.',
    'press.wrong_place': 'Dies kann nur auf der Karte in {channels} entschieden werden. Grundlage: {rules}.',

    'reason.already_done': 'Das war bereits so, und es wurde nichts geändert.',
    'reason.already_done_for_now':
      'Das war bereits so, und es wurde nichts geändert. Es ist aber befristet: {plan} macht es am {time} rückgängig. Wird es länger gebraucht, ist danach ein neuer Antrag nötig.',
    'reason.approval_lapsed': 'Die frühere Freigabe ist ungenutzt abgelaufen, daher ist eine neue nötig.',
    'reason.approvers_changed': 'Eine Person, die um Freigabe gebeten wurde, ist dafür nicht mehr zuständig.',
    'reason.as_before':
      '{target} hat die Änderung angenommen, zeigt bisher aber nur, was schon vorher zu sehen war.',
    'reason.cancelled': '{by} hat den Antrag zurückgezogen.',
    'reason.condition_not_met': 'Die Bedingung dafür trifft nicht zu.',
    'reason.conflict':
      'Der Datensatz wurde in {target} im letzten Moment verändert, daher wurde nichts ausgeführt. Er wird erneut geprüft.',
    'reason.conflict_unchanged':
      'Der Datensatz ist unverändert, doch {target} meldet eine Änderung. Möglicherweise verändert ein Proxy die Versionskennungen; informieren Sie die Administration.',
    'reason.denied':
      '{message} (Regel {rule}.) Falls Ihnen das falsch erscheint, wenden Sie sich an die Administration.',
    'reason.directory_down': 'Das Personenverzeichnis antwortet nicht.',
    'reason.directory_refused':
      'Das Firmenverzeichnis hat die Auskunft verweigert, daher wird der Antrag abgewiesen. Informieren Sie die Administration.{quote}',
    'reason.duplicate_applied':
      'Ein früherer Antrag dieser Art zum selben Datensatz ({id}) wurde doch ausgeführt. Geben Sie diesen nur frei, wenn beide gewollt sind.',
    'reason.edited': '{by} hat den Antrag bearbeitet, daher sind neue Freigaben nötig.',
    'reason.facts_changed':
      'Der Datensatz hat sich nach der Anzeige in {target} geändert, daher ist eine neue Freigabe nötig.',
    'reason.failure_seen': '{target} hat die Änderung angenommen und danach als fehlgeschlagen gemeldet.',
    'reason.frozen': 'Die Änderungssperre {rule} gilt{until}.{message}',
    'reason.frozen_until': ' bis {until}',
    'reason.grant_changed':
      'Der Datensatz in {target} ist nicht mehr so, wie der Plan ihn hinterlassen hat. Daher wurde die zeitgesteuerte Rücknahme nicht gesendet.',
    'reason.grant_changed_by':
      'Ein späterer Antrag ({by}) hat dasselbe geändert. Daher wurde die zeitgesteuerte Rücknahme nicht gesendet.',
    'reason.grant_unchecked':
      'Dies ist eine zeitgesteuerte Rücknahme. Countersign konnte nicht prüfen, ob sie nur zurücknimmt, was der Plan getan hat. Prüfen Sie das vor der Freigabe.',
    'reason.in_place_before':
      '{target} hat die Änderung angenommen und zeigt das Ergebnis, tat das aber schon vor dem Senden.',
    'reason.later_grant':
      'Ein späterer Antrag ({by}) hat dasselbe befristet geändert. Diese zeitgesteuerte Rücknahme wartet, bis das zurückgenommen ist.',
    'reason.no_allow_rule':
      'Keine Regel erlaubt es, dies zu beantragen. Die Administration kann eine anlegen.',
    'reason.no_answer': '{target} antwortet gerade nicht.',
    'reason.no_approval_rule':
      'Keine Regel legt fest, wer dies freigeben muss, daher ist es nicht möglich. Die Administration kann eine anlegen.',
    'reason.no_longer_listed': 'Es steht nicht mehr auf der Liste.',
    'reason.no_quorum':
      'Regel {rule} verlangt mehr Freigebende aus {from}, als es außer Ihnen gibt. Lassen Sie jemand anderen den Antrag stellen, oder bitten Sie die Administration um weitere Freigebende.',
    'reason.nobody_named':
      'Regel {rule} verlangt eine bestimmte Person, etwa die Führungskraft oder die verantwortliche Person. Es ist niemand hinterlegt, der hier aktiv ist und diesen Antrag freigeben darf. Bitten Sie die Administration, das zu korrigieren.',
    'reason.not_allowed':
      'Nur Personen aus {groups} dürfen dies beantragen ({rules}). Wenden Sie sich an eine von ihnen, oder lassen Sie sich von der Administration hinzufügen.',
    'reason.not_allowed_here':
      'Ihre Rechte gelten nicht für diesen Datensatz ({rules}). Wenden Sie sich an eine dafür zuständige Person.',
    'reason.not_answered': 'Niemand hat die Angaben rechtzeitig gemacht.',
    'reason.not_for_agents':
      'Nach {rules} bestätigen Personen ihre eigenen Anträge. Für Agenten und Pipelines gilt das nicht. Fragen Sie im Chat an, oder lassen Sie die Administration eine Regel für Agenten anlegen.',
    'reason.not_seen':
      '{target} hat die Änderung angenommen, das Ergebnis ist dort aber noch nicht sichtbar.',
    'reason.nothing_to_undo': 'Der Schritt, den dies zurücknehmen würde, hat nichts geändert.',
    'reason.plan_paused':
      'Der Ausgang einer anderen Position ist unbekannt. Diese wird gesendet, sobald das geklärt ist.',
    'reason.plan_unfinished': 'Der Plan endete mit unerledigten Schritten.',
    'reason.plan_withdrawn': 'Der zugehörige Plan wurde vorher zurückgezogen.',
    'reason.proven_absent':
      'Die Änderung wurde in {target} nie wirksam und darf nicht erneut gesendet werden. Stellen Sie bei Bedarf einen neuen Antrag.',
    'reason.rate_limited':
      'Die Änderung wartet wegen des Anfragelimits von {target}, bis sie an der Reihe ist.',
    'reason.record_held':
      'Eine andere Änderung am selben Datensatz ({by}) läuft gerade. Diese wartet darauf.',
    'reason.record_held_by_unknown':
      'Das Ergebnis einer früheren Änderung am selben Datensatz ({by}) ist unbekannt. Diese wartet bis zur Klärung.',
    'reason.refusal_in_doubt':
      '{target} hat die Änderung abgewiesen, sie kann aber trotzdem ausgeführt worden sein.{quote}',
    'reason.rejected': '{by} hat den Antrag abgelehnt{note}',
    'reason.requester_gone':
      'Die antragstellende Person kann Countersign nicht mehr nutzen. Falls noch Bedarf besteht, muss jemand anderes den Antrag stellen.',
    'reason.restored':
      'Die Datenbank von Countersign wurde womöglich aus einer Sicherung wiederhergestellt oder hat Einträge verloren. Dies könnte daher inzwischen ausgeführt oder zurückgezogen worden sein.',
    'reason.rule_changed':
      'Eine Geschäftsregel, die dem Assistenten vorlag, hat sich geändert oder gilt nicht mehr. Daher ist eine neue Freigabe nötig. Prüfen Sie, ob die Werte noch passen.',
    'reason.rule_error':
      'Regel {rule} ließ sich nicht prüfen, daher wird der Antrag abgewiesen. Informieren Sie die Administration.{quote}',
    'reason.scheduled':
      'Der Antrag ist freigegeben und wird am {time} erneut geprüft und gesendet. Bis dahin lässt er sich zurückziehen.',
    'reason.seen_in_place':
      'Ergebnis vorhanden, Urheber nicht belegt: {target} zeigt das Ergebnis, hat aber nie bestätigt, dass es von diesem Antrag stammt.',
    'reason.send_window_missed': 'Countersign wurde unmittelbar vor dem Senden aufgehalten.',
    'reason.settled_by_hand': 'Von {by} manuell geklärt, nicht von Countersign bestätigt{note}',
    'reason.stopped': '{changes} wurden gestoppt von {by}{note}',
    'reason.target_refused': '{target} hat die Änderung abgewiesen.{quote}',
    'reason.too_large': 'Wer freigibt, muss alles sehen, und es passt nicht auf eine Karte. {message}',
    'reason.too_many_conflicts':
      'Der Datensatz hat sich in {target} immer wieder genau beim Senden geändert. Stellen Sie den Antrag erneut, wenn es ruhiger ist.',
    'reason.tool_changed':
      'Die Ausführung dieser Änderung wurde neu konfiguriert, daher ist eine neue Freigabe nötig.',
    'reason.tool_removed':
      'Diese Art von Änderung wurde aus der Konfiguration entfernt. Falls sie noch gebraucht wird, informieren Sie die Administration.',
    'reason.unavailable': '{cause} Countersign versucht es weiter, ein neuer Antrag ist nicht nötig.',
    'reason.unclear_reply':
      'Die Änderung wurde an {target} gesendet, aber es kam keine eindeutige Antwort.{quote}',
    'reason.undeliverable':
      'Die Freigabe konnte nicht angefragt werden, weil sich die Karte nicht zustellen ließ. {message}',
    'reason.undo_changed':
      'Was die zeitgesteuerte Rücknahme tun würde oder wer sie freigeben muss, hat sich geändert. Daher ist eine neue Freigabe nötig.',
    'reason.unreachable_channel':
      'Der Kanal {channel} hat auf keiner eingerichteten Plattform eine ID. Informieren Sie die Administration.',
    'reason.unreachable_directly':
      'Die Freigebenden sind zu viele, um sie einzeln zu fragen, oder nicht erreichbar. Informieren Sie die Administration.',
    'reason.unreachable_here':
      'Die Freigebenden können diese Unterhaltung nicht sehen. Stellen Sie den Antrag in einem ihrer Kanäle erneut.',
    'reason.unreadable':
      'Der Datensatz konnte nicht aus {target} gelesen werden.{quote} Prüfen Sie Ihre Angaben; wenn sie stimmen, informieren Sie die Administration.',
    'reason.votes_insufficient':
      'Die früheren Freigaben genügen den Regeln nicht mehr, daher sind neue nötig.',
    'reason.window_changed': 'Der Zeitpunkt des Sendens hat sich seit der Freigabe geändert.',
    'reason.window_missed':
      'Die Änderung ließ sich nicht senden, bevor ihr Zeitfenster am {time} endete, und wird nicht verspätet gesendet.',
    'reason.window_passed':
      'Dieser Zeitpunkt ist vorbei: Die Änderung hätte bis {time} gesendet werden müssen. Wählen Sie einen späteren.',
    'reason.window_too_late':
      'Das liegt zu weit in der Zukunft. Gesendet würde bis {time}, aber eine Freigabe nach der Regel {rule} gilt nur {duration}. Wählen Sie einen früheren Zeitpunkt, oder stellen Sie den Antrag später.',
    'reason.worker_lost': 'Countersign wurde beim Senden an {target} unterbrochen.',

    'reload.half_written':
      '{file} wurde direkt überschrieben, und das bisherige Ende fehlt. Die Datei ist womöglich unvollständig. Ist sie vollständig, beenden Sie sie mit einer Zeile aus drei Punkten (...) oder senden Sie Countersign SIGHUP.',
    'reload.needs_restart':
      '{file} wurde neu geladen, bis auf das, was einen Neustart erfordert: {settings}. Bis dahin gelten dafür die alten Werte.',
    'reload.other_tenant':
      '{file} nennt einen anderen `tenant`, und das erfordert einen Neustart. Starten Sie Countersign neu oder tragen Sie den alten Namen wieder ein.',
    'reload.refused': 'Die neue Konfiguration wurde nicht übernommen, die alte gilt weiter.\n\n{why}',
    'reload.refused_footnote':
      'Sobald sich die Datei ändert, folgt ein neuer Versuch. Vorab prüfen: countersign check',

    'repeat.advice': 'Geben Sie diesen nur frei, wenn er zusätzlich gewollt ist.',
    'repeat.already_rejected':
      'Diese Änderung wurde hier abgelehnt, daher gibt es keine neue Karte. Um sie dennoch zu beantragen, nutzen Sie eine der Schaltflächen unten.\n\n{operations}',
    'repeat.asked_again_unedited':
      'Erneut beantragt, mit Ihren ursprünglichen Werten und ohne die spätere Bearbeitung. Eine neue Karte folgt im Thread, dort können Sie den Antrag bearbeiten.',
    'repeat.done': 'Ein gleicher Antrag ({id}) wurde vor Kurzem ausgeführt.',
    'repeat.further': 'Weitere gleiche Anträge: {count}.',
    'repeat.open': 'Ein gleicher Antrag ({id}) war offen, als diese Karte entstand.',
    'repeat.unknown':
      'Ein gleicher Antrag ({id}) wurde gesendet, und sein Ausgang war unbekannt, als diese Karte entstand.',

    'reply.already_asked':
      'Das wurde hier bereits beantragt, daher gibt es keine neue Karte.{again}\n\n{operations}',
    'reply.answer_in_words': 'Antworten Sie in Worten, gern mit einem Link.',
    'reply.answer_passed_on':
      'Ich habe das als Ihre Antwort an {name} weitergegeben. Der Antrag ist unverändert: Einen Wert korrigieren Sie mit name=wert, und mit „cancel“ ziehen Sie ihn zurück.',
    'reply.budget_in_use':
      'Andere Anfragen belegen gerade den Rest des heutigen Budgets für das Sprachmodell. Bitte versuchen Sie es in einigen Minuten erneut.',
    'reply.company_over_budget':
      'Das Tagesbudget des Unternehmens für das Sprachmodell reicht dafür nicht. Es beginnt um Mitternacht UTC neu, oder die Administration erhöht model.budget.tenant.',
    'reply.did_you_mean': 'Meinten Sie {suggestion}?',
    'reply.earlier_still_open':
      'Was Sie zuvor beantragt haben, ist noch offen. Um auch das zurückzuziehen, senden Sie:',
    'reply.file_not_passed_on':
      'Ein Anhang wird mit einer Antwort nicht weitergegeben. {name} sieht ihn nur in dieser Unterhaltung.',
    'reply.help_hint': 'Mit „Hilfe“ sehen Sie, was Sie beantragen können.',
    'reply.if_new_request':
      'Falls das ein neuer Antrag sein sollte: Er ist noch nicht gestellt. Senden Sie ihn noch einmal.',
    'reply.last_follow_up':
      'Weiter gehe ich bei einer Anfrage nicht von selbst. Erwähnen Sie mich nach der Entscheidung, um fortzufahren.',
    'reply.latest_only':
      'Dies sind die letzten {most}. Für einen früheren Antrag senden Sie „status“ und die ID von seiner Karte.\n\n{lines}',
    'reply.mention_hint':
      'Erwähnen Sie mich in Ihrer Antwort: Andere Nachrichten zeigt mir Teams hier nicht.',
    'reply.mention_to_repeat': ' Erwähnen Sie mich, um es noch einmal zu beantragen.',
    'reply.model_context_cut':
      'Der Server des Sprachmodells hat einen Teil dieses Gesprächs weggelassen, daher habe ich die Antwort nicht verwendet. Fragen Sie in einem neuen Thread mit weniger Text, oder bitten Sie die Administration, den Kontext des Modells zu vergrößern.',
    'reply.model_cut_off':
      'Die Antwort des Sprachmodells wurde abgeschnitten, daher habe ich sie nicht verwendet. Fragen Sie nach weniger auf einmal.',
    'reply.model_empty': 'Das Sprachmodell hat nicht geantwortet. Bitte versuchen Sie es noch einmal.',
    'reply.model_filtered':
      'Der Inhaltsfilter des Sprachmodells hat dies gestoppt. Versuchen Sie es mit anderen Worten.',
    'reply.model_malformed':
      'Die Antwort des Sprachmodells war unbrauchbar. Bitte versuchen Sie es mit anderen Worten.',
    'reply.model_over_budget': 'Das heutige Budget für das Sprachmodell reicht dafür nicht.',
    'reply.model_refused': 'Das Sprachmodell hat diese Anfrage abgelehnt.',
    'reply.model_rejected':
      'Der Server des Sprachmodells hat meine Anfrage abgewiesen. Bitte informieren Sie die Administration.',
    'reply.model_too_many_steps':
      'Ich habe so viel nachgeschlagen, wie ich pro Nachricht darf, ohne ans Ziel zu kommen. Bitte machen Sie genauere Angaben.',
    'reply.model_too_many_tokens':
      'Dies beansprucht das Sprachmodell stärker, als eine Nachricht darf. Bitte fragen Sie nach weniger auf einmal.',
    'reply.model_too_many_writes':
      'Das sind mehr Änderungen, als eine Nachricht beantragen darf. Bitte beantragen Sie weniger auf einmal.',
    'reply.model_unknown_tool':
      'Das Sprachmodell hat ein Werkzeug verlangt, das es nicht gibt oder das Ihnen nicht offensteht.',
    'reply.model_unreachable': 'Ich erreiche das Sprachmodell gerade nicht.',
    'reply.no_model':
      'Es ist kein Sprachmodell eingerichtet, daher verstehe ich nur Befehle. Mit „Hilfe“ sehen Sie alle.',
    'reply.no_model_for_files':
      'Ihren Anhang habe ich nicht gelesen, weil kein Sprachmodell eingerichtet ist. Es zählt nur, was Sie in einem Befehl oder Formular eingeben.',
    'reply.not_followed_up':
      'Ich wollte hier weitermachen, konnte das Sprachmodell aber nicht nutzen. Die Karten oben zeigen den Stand. Erwähnen Sie mich, um fortzufahren.',
    'reply.not_handled':
      'Bei mir ist etwas schiefgegangen, und es wurde nichts geändert. Bitte fragen Sie erneut oder informieren Sie die Administration.',
    'reply.nothing_here':
      'In dieser Unterhaltung wurde nichts beantragt. Für einen Antrag von anderswo senden Sie „status“ und die ID von seiner Karte.',
    'reply.nothing_proposed': 'Vom Assistenten verfasst. Diese Antwort hat nichts geändert.',
    'reply.nothing_to_cancel': 'Sie haben in dieser Unterhaltung nichts, was sich noch zurückziehen lässt.',
    'reply.person_over_budget':
      'Ihr Tagesbudget für das Sprachmodell reicht dafür nicht. Es beginnt um Mitternacht UTC neu, oder die Administration erhöht model.budget.person.',
    'reply.question_still_open':
      'Eine Rückfrage ist noch offen, und diese Nachricht habe ich nicht als Antwort darauf gewertet. Um zu antworten, wählen Sie auf der Karte „Antworten“.',
    'reply.still_working':
      'Ich arbeite noch an einer früheren Nachricht in dieser Unterhaltung. Wer sie geschrieben hat, kann das mit „cancel“ beenden.',
    'reply.stopped_working':
      'Zurückgezogen. Ich arbeite nicht weiter an dem, was Sie zuletzt geschrieben haben, und es folgt nichts mehr daraus.',
    'reply.too_long':
      'Diese Nachricht ist länger als die {characters} Zeichen, die ich lese. Bitte senden Sie sie in kürzeren Teilen.',
    'reply.unclear_correction':
      'Ich konnte nicht erkennen, ob das eine Korrektur ist, und habe daher nichts geändert oder weitergegeben. Um einen Wert zu korrigieren, senden Sie nur name=wert.',
    'reply.unknown_tool': 'Es gibt kein Werkzeug namens „{name}“. {hint}',
    'reply.usage': '{problem}\nSo geht es: {usage}',
    'reply.which_to_answer':
      'Hier haben mehrere Anträge eine offene Rückfrage. Wählen Sie auf der gemeinten Karte „Antworten“.',
    'reply.which_to_cancel': 'Welchen Antrag meinen Sie? Senden Sie eine dieser Zeilen:',
    'reply.which_to_edit':
      'Hier haben mehrere Anträge ein solches Feld, daher wurde nichts geändert. Wählen Sie auf der gemeinten Karte „Bearbeiten“, oder ziehen Sie den Antrag zurück und stellen Sie ihn neu.',
    'reply.without_model':
      'Es wurde nichts geändert. Formulare und Befehle funktionieren weiterhin: Mit „Hilfe“ sehen Sie alle.',
    'reply.working_note': 'Ich arbeite daran …',
    'reply.working_status': 'arbeitet daran …',

    'request_limit.per_hour': '{most} pro Stunde',
    'request_limit.per_minute': '{most} pro Minute',
    'request_limit.per_second': '{most} pro Sekunde',
    'request_limit.reached':
      'Sie haben die Obergrenze für Anfragen erreicht ({limit}), daher wurde diese nicht bearbeitet. Bitte senden Sie sie ab {time} erneut. Bis dahin werden auch Ihre weiteren Nachrichten weder bearbeitet noch beantwortet. Ihre früheren Anfragen laufen weiter, und auf den Karten können Sie weiterhin freigeben, ablehnen und zurückziehen.',
    'request_limit.reached_for_ops':
      '{name} hat die Obergrenze für Anfragen erreicht ({limit}). Weitere Anfragen werden bis {time} protokolliert, aber nicht bearbeitet. Ist das echte Arbeit, erhöhen Sie requestLimit in der Konfiguration. Wenn nicht, prüfen Sie das Konto.',

    'reveal.button': 'Einmal anzeigen',
    'reveal.copied': 'Ich habe es kopiert',
    'reveal.copy_now': '{label}: Bitte jetzt kopieren. Eine zweite Anzeige ist nicht möglich.',
    'reveal.expired':
      '{label}: gelöscht, da nicht rechtzeitig abgerufen. Stellen Sie bei Bedarf einen neuen Antrag.',
    'reveal.lost':
      '{label}: wurde erzeugt, kam aber nicht bei Countersign an und kann nicht angezeigt werden. Ein Ersatz braucht einen neuen Antrag und eine neue Freigabe.',
    'reveal.no_reply': '{label}: Falls erzeugt, ging der Wert mit der Antwort verloren.',
    'reveal.offer':
      '{label}: wird nur Ihnen und nur einmal angezeigt und danach hier gelöscht. Halten Sie sich zum Kopieren bereit.',
    'reveal.reply_not_quoted': 'Die Antwort wird nicht zitiert, da sie ein Geheimnis enthalten kann.',
    'reveal.seen': '{label}: am {time} von {requester} abgerufen und hier gelöscht.',
    'reveal.show_now': 'Jetzt anzeigen',
    'reveal.terms': 'Wird nur {requester} angezeigt, ein einziges Mal',
    'reveal.waiting': '{label}: {requester} kann den Wert bis {time} einmal abrufen.',
    'rollback.cause_lost':
      'Der Datenbank von Countersign fehlen die neuesten Einträge, wie nach einer Umschaltung oder einer Wiederherstellung aus einer Sicherung.',
    'rollback.cause_restored':
      'Die Datenbank von Countersign wurde aus einer Sicherung wiederhergestellt. Alle Änderungen bleiben gestoppt, bis Sie sie wieder freigeben.',
    'rollback.cause_unproven':
      'Die Datenbank von Countersign wurde neu gestartet oder ersetzt, und nichts belegt, dass sie ihre neuesten Einträge noch hat.',
    'rollback.in_force': 'Derzeit gilt: {holds}.',
    'rollback.may_be_undone':
      'Die Datenbank von Countersign hat vielleicht Einträge verloren, während dieser Plan offen war. Ein Schritt, der als erledigt gilt, kann daher rückgängig gemacht worden sein.',
    'rollback.not_resumed':
      'Es wurde nichts wieder freigegeben, denn die Datenbank von Countersign wurde seit Ihrer Nachricht womöglich wiederhergestellt. Senden Sie sie erneut, falls das noch gewünscht ist.',
    'rollback.nothing_in_force': 'Nichts ist gestoppt, und niemand ist gesperrt.',
    'rollback.open_work':
      'Was offen war, könnte inzwischen ausgeführt oder zurückgezogen worden sein. Countersign sucht zuerst nach jeder Änderung und bittet für alles, was es nicht findet, um eine neue Freigabe. Befristete Rücknahmen laufen weiter.',
    'rollback.please_check':
      'Prüfen Sie, ob ein kürzlicher Stopp, eine Sperre oder das Entfernen eines Passkeys fehlt. Nehmen Sie befristete Zugriffe von Hand zurück, wenn Countersign ihren Plan nicht mehr als laufend zeigt.',
    'rollback.stopped': '{changes} sind gestoppt',
    'rollback.suspended': '{name} ist gesperrt',

    'shortcut.intro':
      'Ich lese diese Nachricht zusammen mit Ihrem Anliegen und antworte per Direktnachricht.',
    'shortcut.not_taken':
      'Ich konnte nicht bestätigen, dass Ihr Anliegen gespeichert wurde. Sehen Sie in meinen Direktnachrichten nach, bevor Sie erneut fragen.',
    'shortcut.not_taken_in_teams':
      'Ich konnte nicht bestätigen, dass Ihr Anliegen gespeichert wurde. Öffnen Sie Ihren eigenen Chat mit Countersign, fügen Sie die App bei Bedarf hinzu und sehen Sie dort nach, bevor Sie erneut fragen.',
    'shortcut.question': 'Was soll ich damit tun?',
    'shortcut.taken': 'Ihr Anliegen ist eingegangen. Ich antworte per Direktnachricht.',
    'slack.a_channel': 'Kanal',
    'slack.cannot_edit':
      'Die Nachricht im {where} wurde gelöscht oder lässt sich nicht mehr bearbeiten ({code}). Sie muss neu gesendet werden.',
    'slack.channel_not_found':
      'Slack findet den {where} nicht. Prüfen Sie seine ID unter channels in der Konfiguration, und laden Sie den Bot bei einem privaten Kanal mit /invite @Countersign ein.',
    'slack.close': 'Schließen',
    'slack.command_without_form':
      'Das Formular ließ sich nicht öffnen. Bitte senden Sie den Befehl noch einmal.',
    'slack.content_kind': 'Inhalt der Art „{kind}“',
    'slack.files_scope_fix':
      'Geben Sie der Slack-App den Scope files:read und installieren Sie sie erneut im Workspace.',
    'slack.forwarded_message': 'Weitergeleitete Nachricht',
    'slack.history_scope_fix':
      'Geben Sie der Slack-App die Scopes channels:history und groups:history und installieren Sie sie erneut im Workspace.',
    'slack.invalid_blocks':
      'Slack hat das Layout der Nachricht nicht angenommen (invalid_blocks). Das ist ein Fehler in Countersign: Bitte melden Sie ihn.',
    'slack.is_archived':
      'Der {where} wurde archiviert. Stellen Sie ihn wieder her oder tragen Sie unter channels in der Konfiguration einen anderen ein.',
    'slack.may_not_post':
      'Der Bot darf im {where} nicht schreiben ({code}). Bitten Sie die Slack-Administration, es zu erlauben.',
    'slack.misdirected':
      'Dies gilt einer anderen Installation von Countersign: Das Bot-Token hier gehört zu einem anderen Slack-Workspace. Geben Sie jeder Installation eine eigene Slack-App.',
    'slack.missing_scope':
      'Der Slack-App fehlt ein Scope. Geben Sie ihr die aus manifest.yml und installieren Sie sie neu.',
    'slack.no_form': 'Slack hat das Formular nicht geöffnet. Bitte klicken Sie noch einmal.',
    'slack.not_accepted': 'Dies wurde nicht angenommen.',
    'slack.not_in_channel': 'Der Bot ist nicht im {where}. Laden Sie ihn dort mit /invite @Countersign ein.',
    'slack.not_recorded':
      'Countersign konnte nicht bestätigen, dass dies erfasst wurde. Bitte klicken Sie noch einmal: Ein zweiter Klick zählt nie doppelt.',
    'slack.picture': 'Bild',
    'slack.recorded_but_no_form':
      'Ihre Entscheidung ist erfasst, aber Slack hat das anschließende Formular nicht geöffnet.',
    'slack.refused':
      'Slack hat den Aufruf abgewiesen ({code}). Bitten Sie das Betriebsteam, diesen Code in der API-Referenz von Slack nachzuschlagen.',
    'slack.smaller_parts': 'Beantragen Sie es in kleineren Teilen.',
    'slack.the_channel': 'Kanal {channel}',
    'slack.too_long': 'Die Nachricht ist für Slack zu lang. Beantragen Sie es in kleineren Teilen.',
    'slack.too_many_blocks': 'Diese Karte braucht {count} Blöcke, Slack hat Platz für {room}. {advice}',
    'slack.too_many_buttons':
      'Slack zeigt höchstens {buttons} Schaltflächen mit je {characters} Zeichen. Verwenden Sie weniger oder kürzere.',
    'slack.too_many_characters':
      'Mit Layout braucht diese Karte {needed} Zeichen, Slack hat Platz für {room}. {advice}',
    'slack.video': 'Video',

    'source.from_a_file': 'aus einer Datei',
    'source.from_forwarded_message': 'aus einer weitergeleiteten Nachricht von {by}',
    'source.from_person': 'von {by}, nicht von der anfragenden Person',
    'source.from_record_text': 'aus Freitext in {target}',
    'source.from_someone_else': 'nicht von der anfragenden Person',
    'source.from_the_file': 'aus der Datei „{name}“',
    'source.from_the_table': 'aus {table}, {column}',
    'source.heading': 'Woher Werte stammen',
    'source.missing':
      '{fields}: keine Quelle gefunden. Der Assistent hat dies womöglich abgeleitet oder erfunden.',
    'source.read_from_a_picture': 'aus einem Bild abgelesen',
    'source.read_from_the_picture': 'aus einem Bild in „{name}“ abgelesen',

    'status.applied_after_all': 'Doch ausgeführt',
    'status.applied_after_all_detail':
      'Dies war als nicht ausgeführt erfasst, doch {target} zeigt inzwischen, dass es ausgeführt wurde. Beantragen Sie es nicht erneut.',
    'status.applied_after_all_in_place':
      'Ergebnis vorhanden, Urheber nicht belegt: Dies war als nicht ausgeführt erfasst, doch {target} zeigt inzwischen das Ergebnis. Es kann auch von jemand anderem stammen. Beantragen Sie es nicht erneut.',
    'status.applied_twice': 'Möglicherweise doppelt ausgeführt',
    'status.applied_twice_detail':
      'Die Änderung schien verloren und wurde erneut gesendet. {target} hat inzwischen beide angenommen.',
    'status.approved_on_hold': 'Freigegeben, zurückgehalten',
    'status.approved_starting': 'Freigegeben, startet',
    'status.approved_waiting': 'Freigegeben, wartet',
    'status.ask_again_afterwards': 'Es wurde nichts geändert. Stellen Sie den Antrag danach erneut.',
    'status.ask_again_if_wanted': 'Es wurde nichts geändert; stellen Sie bei Bedarf einen neuen Antrag.',
    'status.ask_again_with_new_time':
      'Wird sie noch gebraucht, beantragen Sie sie mit einem neuen Zeitpunkt.',
    'status.being_edited': 'In Bearbeitung',
    'status.being_edited_detail': 'Eine Bearbeitung von {by} wird geprüft.',
    'status.cancelled': 'Zurückgezogen',
    'status.checking_detail':
      '{target} hat die Änderung angenommen. Sie ist abgeschlossen, sobald das Ergebnis dort sichtbar ist.',
    'status.checking_the_result': 'Ergebnis wird geprüft',
    'status.completed': 'Abgeschlossen',
    'status.completed_detail': 'Das Ergebnis wurde in {target} nachgeprüft.',
    'status.do_not_ask_again': 'Bitte beantragen Sie dies nicht erneut.',
    'status.expired': 'Abgelaufen',
    'status.expired_detail': 'Der Antrag wurde nicht rechtzeitig freigegeben.',
    'status.expired_unchecked':
      'Die Prüfungen waren nicht rechtzeitig möglich, daher wurde niemand um Freigabe gebeten.',
    'status.failed': 'Fehlgeschlagen',
    'status.missed': 'Verpasst',
    'status.needs': 'Benötigt',
    'status.needs_ops': 'Das Betriebsteam muss es sich ansehen.',
    'status.next_ask_again': 'Stellen Sie bei Bedarf einen neuen Antrag.',
    'status.next_check_target':
      'Prüfen Sie vor einem neuen Antrag in {target}, was davon zurückgeblieben ist.',
    'status.next_correct_it':
      'Korrigieren Sie den Antrag und stellen Sie ihn erneut, oder wenden Sie sich an die Verantwortlichen für {target}.',
    'status.not_applied_after_all': 'Doch nicht ausgeführt',
    'status.not_applied_after_all_detail':
      'Dies war als abgeschlossen erfasst, doch eine späte Antwort von {target} zeigt, dass dieser Antrag nichts geändert hat.',
    'status.not_ready': 'Noch nicht bereit zur Freigabe',
    'status.nothing_changed': 'Es wurde nichts geändert.',
    'status.on_hold_detail': 'Danach geht es weiter, sofern die Freigabe nicht abgelaufen ist.',
    'status.ops_told': 'Das Betriebsteam ist informiert.',
    'status.people_from': '{people} aus {groups}',
    'status.refused': 'Abgewiesen',
    'status.rejected': 'Abgelehnt',
    'status.running': 'Läuft',
    'status.running_detail': 'Die Änderung wird an {target} gesendet.',
    'status.scheduled': 'Geplant',
    'status.still_needs': 'Benötigt noch',
    'status.undo_open':
      'Die Änderung wurde ausgeführt. {by} hat auf einer eigenen Karte ihre Rücknahme beantragt ({id}).',
    'status.undone_detail':
      'Die Änderung wurde ausgeführt und am {time} auf Antrag von {by} rückgängig gemacht.',
    'status.unknown': 'Ergebnis unbekannt, wird geprüft',
    'status.waiting_for_approval': 'Wartet auf Freigabe',
    'status.was_applied': 'Die Änderung wurde ausgeführt.',
    'status.was_not_applied': 'Die Änderung wurde nicht ausgeführt.',
    'status.was_unknown': 'Es war zeitweise unbekannt; Countersign hat das selbst geklärt.',

    'stop.all_changes': 'Alle Änderungen',
    'stop.already': 'bereits',
    'stop.an_administrator': 'der Administration',
    'stop.another_stands': 'Ein anderer Stopp gilt weiter. Um auch ihn aufzuheben: {command}',
    'stop.card_detail': 'Von {by}, seit {time}. Neue Anträge werden abgewiesen, freigegebene zurückgehalten.',
    'stop.card_title': '{changes} sind gestoppt',
    'stop.changes_by': 'Änderungen durch {subject}',
    'stop.changes_in': 'Änderungen in {subject}',
    'stop.confirmation': '{changes} sind {when} gestoppt. {effect}',
    'stop.delayed':
      'Ich konnte Ihre Rechte nicht prüfen, daher hat dieser Stopp nicht sofort gewirkt. Ich versuche es weiter und melde hier, sobald er gilt. Die Administration kann mit dem Befehl „countersign stop“ sofort stoppen.',
    'stop.did_you_mean': ' Meinten Sie {near}?',
    'stop.effect':
      'Neue Anträge werden abgewiesen, freigegebene zurückgehalten. Bereits Gesendetes lässt sich nicht zurückholen. Zum Fortsetzen: {command}',
    'stop.form_intro':
      'Neue Anträge werden sofort abgewiesen, freigegebene werden angehalten. Was bereits gesendet ist, lässt sich nicht zurückholen.',
    'stop.form_scope': 'Was gestoppt werden soll',
    'stop.form_submit': 'Stoppen',
    'stop.form_title': 'Änderungen stoppen',
    'stop.known_here': ' Bekannt sind: {known}',
    'stop.lifted': 'Fortgesetzt',
    'stop.near_miss':
      'Damit wurde nichts gestoppt. Um alle Änderungen durch Countersign zu stoppen, senden Sie „stop all“ oder „stop all: Ihr Grund“. Um nur einige zu stoppen, senden Sie „stop target NAME“ oder „stop tool NAME“.',
    'stop.not_resumed':
      'Ich konnte nicht bestätigen, dass Änderungen wieder möglich sind. Bitte senden Sie das noch einmal.',
    'stop.now': 'jetzt',
    'stop.or_send': 'Oder senden Sie: {command}',
    'stop.past_title': '{changes} waren gestoppt',
    'stop.resume': 'Fortsetzen',
    'stop.resumed':
      '{changes} sind wieder möglich. Zurückgehaltenes läuft weiter, sofern die Freigabe noch gilt.',
    'stop.stopped': 'Gestoppt',
    'stop.target': 'Zielsystem',
    'stop.unknown_subject': 'Es gibt kein {kind} namens „{subject}“, daher wurde nichts geändert.{hint}',
    'stop.was_not_stopped': '{changes} waren nicht durch einen eigenen Schalter gestoppt.',
    'stop.write_tool': 'schreibendes Werkzeug',

    'table.bad_row': 'Zeile {row}: {problems}',
    'table.bad_rows':
      'Die Werte in {rows} passen nicht. Korrigieren Sie die Datei oder sagen Sie mir, dass ich diese Zeilen auslassen soll.',
    'table.cell_in_doubt':
      'Werte in der Spalte „{column}“, etwa der in Zeile {row}, sind mehrdeutig: {readings}.',
    'table.column': 'Spalte „{column}“',
    'table.compare_values': '{doubt} Bitte gleichen Sie sie mit der Datei ab.',
    'table.edited': 'Die Liste wurde aus der Tabelle übernommen und danach bearbeitet.',
    'table.file': '„{name}“',
    'table.left_out_empty': 'Ausgelassen, weil leer: {rows}.',
    'table.left_out_repeats':
      '{count, plural, one {{count} wiederholte Zeile zählt} other {{count} wiederholte Zeilen zählen}} nur einmal.',
    'table.left_out_totals': 'Ausgelassen, weil Summe: {rows}.',
    'table.mixed_currencies':
      'Die Spalte „{column}“ enthält Beträge in {currencies}. Bitte fragen Sie für jede Währung einzeln an.',
    'table.no_rows': 'Keine der gewünschten Zeilen hat einen Wert in {columns}.',
    'table.only_where': 'Es zählen nur Zeilen mit „{value}“ in der Spalte „{column}“.',
    'table.other_currency':
      'Die Spalte „{column}“ enthält Beträge in {given}, diese Anfrage erwartet aber {wanted}. Währungen rechne ich nicht um.',
    'table.ragged_rows':
      'In {rows} gibt es mehr Zellen als Überschriften, daher stehen Werte womöglich in den falschen Spalten. Korrigieren Sie die Datei oder sagen Sie mir, dass ich diese Zeilen auslassen soll.',
    'table.refused': 'Die Liste aus {table} habe ich nicht vorgeschlagen. {why}',
    'table.rows': '{count, plural, one {Zeile {rows}} other {Zeilen {rows}}}',
    'table.rows_label': 'Zeilen',
    'table.say_which': '{doubt} Bitte sagen Sie, was gemeint ist.',
    'table.sheet': '„{name}“, Blatt „{sheet}“',
    'table.taken': '{count} von {all} aus der Tabelle übernommen, nicht vom Assistenten abgetippt: {rows}.',
    'table.too_many_rows':
      'Sie hat {count} Einträge, eine Anfrage fasst aber höchstens {most}. Bitte fragen Sie in Teilen an, etwa zuerst die Zeilen {first} bis {last}.',
    'table.unusable_cell': '„{column}“ ist durchgestrichen oder wurde nicht berechnet.',

    'target.answered': 'Das Zielsystem antwortete mit {status}',
    'target.call_broke_off': 'Der Aufruf wurde abgebrochen: {cause}',
    'target.check_error': 'Eine Prüfung war nicht möglich: {message}',
    'target.check_failed': 'Die Prüfung {check} ist nicht bestanden.',
    'target.connection_broke': 'Die Verbindung brach ab, bevor die Antwort vollständig war ({cause}).',
    'target.dry_run_failed': 'Der Probelauf ist nicht bestanden.',
    'target.error_inside_success': 'Das Zielsystem antwortete mit {status}, meldete aber einen Fehler',
    'target.no_record_to_version':
      'Der Datensatz existiert nicht, daher gibt es keine Version, die sich ändern ließe.',
    'target.no_stated_type': 'ohne Typangabe',
    'target.no_time_of_sending':
      'Der Zeitpunkt des Sendens ist unklar: `at` ergibt kein eindeutiges Datum mit Uhrzeit.',
    'target.no_version': 'Der Datensatz hat keine Version: {message}',
    'target.no_version_tag':
      'Das Zielsystem hat keine Versionskennung geliefert. Verwenden Sie eine andere `condition`.',
    'target.not_json':
      'Das Zielsystem antwortete mit {status}, aber die Antwort ({type}) ist kein JSON. Möglicherweise hat ein Proxy oder eine Anmeldeseite geantwortet.',
    'target.postgres_connection_failed': 'Die Verbindung zur Datenbank ist fehlgeschlagen ({cause}).{fix}',
    'target.postgres_error': 'Postgres antwortete: {message}.{fix}',
    'target.redirected':
      'Das Zielsystem antwortete mit {status}, einer Weiterleitung, der nie gefolgt wird. Prüfen Sie seine `baseUrl` und den Pfad',
    'target.related_read': 'Ein zugehöriger Datensatz ließ sich nicht aus {target} lesen: {message}',
    'target.reply_fits_rule': 'Die Antwort passt zur Regel `{rule}` des Werkzeugs.',
    'target.reply_fits_several_rules': 'Die Antwort passt zugleich zu {rules}.',
    'target.reply_not_accepted': 'Die Antwort passt nicht zur Regel `accepted` des Werkzeugs.',
    'target.reply_not_in_schema': 'Die Antwort passt nicht zum Ausgabeschema des Werkzeugs: {problem}',
    'target.reply_rule_error': 'Die Regeln des Werkzeugs konnten die Antwort nicht beurteilen: {message}',
    'target.stored_as_it_is':
      'Der Datensatz enthält diesen Wert bereits in der Schreibweise, die das Zielsystem ihm gäbe. Eine Änderung wäre nicht zu erkennen.',
    'target.timeout': 'Das Zielsystem {what} (Zeitlimit: {seconds} s).',
    'target.timeout_answering': 'hat nicht vollständig geantwortet',
    'target.timeout_connecting': 'war nicht erreichbar',
    'target.unauthorized': 'Das Zielsystem antwortete mit 401. Prüfen Sie seine `auth`',
    'target.undecodable':
      'Die Antwort ist kein gültiger Text im angegebenen Zeichensatz oder, ohne Angabe, in UTF-8. Das Zielsystem muss den richtigen angeben und darf nicht komprimieren; bei einem HTTP-Ziel hilft auch `charset`.',
    'target.unfollowed_pages':
      'Die Antwort hat offenbar weitere Seiten (siehe `{sign}`), aber `pages` führt nicht zu ihnen. Setzen Sie dort `next`, `cursor` oder `number`.',
    'target.unreachable': 'Das Zielsystem war nicht erreichbar ({cause}).{fix}',
    'target.unread_pages':
      'Die Antwort hat offenbar weitere Seiten (siehe `{sign}`), die nicht gelesen wurden. Geben Sie bei diesem Lesezugriff `pages` an: `first`, wenn eine Seite genügt, oder `none`, wenn die Antwort immer vollständig ist.',

    'teams.a_card': 'einer Karte',
    'teams.an_unknown_author': 'unbekannt',
    'teams.app_not_in_team':
      'Die Countersign-App ist nicht in diesem Team oder Chat ({code}). Fügen Sie sie dort in Teams hinzu, bei einem privaten oder geteilten Kanal im Kanal selbst. Prüfen Sie bei einem Kanal auch seine ID unter channels in der Konfiguration.',
    'teams.app_not_installed':
      'Diese Person hat die Countersign-App in Teams nicht ({code}). Sie kann sie unter „Apps“ hinzufügen, oder die Teams-Administration installiert sie mit einer App-Setuprichtlinie für alle.',
    'teams.attachment': 'Anhang',
    'teams.back_to_card': 'Zurück zur Karte',
    'teams.bot_blocked':
      'Der Bot wurde in diesem Chat blockiert oder entfernt ({code}). Heben Sie die Blockierung auf oder fügen Sie die Countersign-App erneut hinzu.',
    'teams.card_not_loaded': 'Die Karte konnte nicht geladen werden. Bitte klicken Sie noch einmal.',
    'teams.channel_files_fix':
      'Setzen Sie teams.channelFiles auf true, und erteilen Sie der App die Microsoft-Graph-Berechtigungen ChannelMessage.Read.All und Files.Read.All.',
    'teams.edit_expected':
      'Teams muss diese Karte noch aktualisieren, und das würde das Formular während der Eingabe schließen. Wählen Sie die Schaltfläche in einem Moment.',
    'teams.fill_this_in': 'Bitte ausfüllen.',
    'teams.loop_component': 'Loop-Komponente',
    'teams.lost_card': 'Diese Kopie der Karte wird nicht mehr aktualisiert. Verwenden Sie die neueste.',
    'teams.may_not_post':
      'Der Bot darf dort nicht schreiben ({code}). Bitten Sie die Teams-Administration, die Countersign-App zuzulassen.',
    'teams.message_not_found':
      'Teams findet die Nachricht oder ihre Unterhaltung nicht ({code}). Sie muss neu gesendet werden.',
    'teams.only_you_see': 'Nur für Sie sichtbar',
    'teams.only_you_see_form': 'Nur Sie sehen dieses Formular.',
    'teams.pasted_picture': 'Eingefügtes Bild',
    'teams.permissions_fix':
      'Erteilen Sie der App die Microsoft-Graph-Berechtigungen ChannelMessage.Read.All und Files.Read.All, oder schalten Sie teams.channelFiles aus.',
    'teams.recorded': 'Erfasst.',
    'teams.refused':
      'Teams hat den Aufruf abgewiesen ({code}). Bitten Sie das Betriebsteam, diesen Code in der Bot-Referenz von Teams nachzuschlagen.',
    'teams.too_large': 'Die Nachricht ist für Teams zu groß. Beantragen Sie es in kleineren Teilen.',
    'teams.too_many_characters':
      'Mit Layout braucht diese Karte {needed} Zeichen, Teams hat Platz für {room}. Beantragen Sie es in kleineren Teilen.',
    'teams.unreadable':
      'Countersign kann diese Schaltfläche nicht lesen, daher wurde nichts geändert. Verwenden Sie die neueste Karte.',

    'thread.more_files':
      'Ich habe nur die Anhänge von {read} Nachrichten in diesem Thread gelesen. Hängen Sie weitere bitte erneut an, falls sie wichtig sind.',
    'thread.too_long':
      'Dieser Thread ist zu lang, um ihn ganz zu lesen. Von den Nachrichten, die nicht an mich gingen, habe ich {read} gelesen. Bitte wiederholen Sie, was sonst noch wichtig ist, oder leiten Sie es weiter.',
    'thread.unread_for_now':
      'Ich konnte die anderen Nachrichten in diesem Thread gerade nicht lesen. Fragen Sie in einer Minute erneut oder schreiben Sie die Angaben in Ihre Nachricht.',
    'thread.unreadable':
      'Ich kann die anderen Nachrichten in diesem Thread nicht lesen. Schreiben Sie die Angaben daher in Ihre Nachricht. Für die Administration: {message}',

    'timed_undo.blocked':
      'Eine zeitgesteuerte Rücknahme ist blockiert. Daher besteht weiter, was sie zurücknehmen sollte: {titles}, in „{title}“.\n{why}\nBeheben Sie die Ursache oder nehmen Sie die Änderung von Hand vor. Die Karte des Plans steht im Thread des Antrags von {requester}.',
    'timed_undo.blocked_by_later_change':
      'Eine zeitgesteuerte Rücknahme in „{title}“ ist blockiert, weil sie auch eine spätere Änderung zurücknehmen würde.',
    'timed_undo.others_too': 'Dasselbe gilt für {titles}.',
    'timed_undo.record_has': 'Der Datensatz enthält jetzt: {found}',
    'timed_undo.what_to_do':
      'Prüfen Sie den Datensatz in {target}. Stimmt er, wählen Sie „So belassen“ auf der Karte des Plans im Thread des Antrags von {requester}. Andernfalls beantragen Sie die nötige Änderung.',
    'timed_undo.would_send': 'Die Rücknahme würde senden: {undo}',

    'value.after_sending': '{duration} nach dem Senden',
    'value.as_written': '{value} (Originalschreibweise, nicht ins deutsche Zahlenformat übertragen)',
    'value.at_sending': 'der Zeitpunkt des Sendens',
    'value.before_sending': '{duration} vor dem Senden',
    'value.blank': '(leer)',
    'value.direct_messages': 'einer Direktnachricht an jede freigebende Person',
    'value.empty': '(keine Einträge)',
    'value.inactive_person': '{person}, Konto nicht aktiv',
    'value.more': '{count} weitere',
    'value.no': 'nein',
    'value.none': '(kein Wert)',
    'value.rules': '{count, plural, one {Regel} other {Regeln}} {names}',
    'value.window': '{time} oder bis zu {duration} später',
    'value.yes': 'ja',
  },
};
