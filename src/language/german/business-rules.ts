export const BUSINESS_RULES = {
  'Waiting for confirmation': 'Wartet auf Bestätigung',
  'Needs 1 person from {0}, by {1}. Until then the assistant does not use it.':
    'Benötigt 1 Person aus {0}, bis {1}. Vorher verwendet der Assistent die Regel nicht.',
  Confirmed: 'Bestätigt',
  'By {0}, to hold until {1}. To see how it stands now, send: rule {2}':
    'Von {0}, gültig bis {1}. Den aktuellen Stand sehen Sie mit: rule {2}',
  'Not kept': 'Nicht übernommen',
  '{0} declined it.': '{0} hat sie abgelehnt.',
  'It was out of date before it was confirmed.': 'Sie war schon vor der Bestätigung überholt.',
  Fact: 'Sachverhalt',
  About: 'Betrifft',
  'Holds for': 'Gilt für',
  day: 'Tag',
  days: 'Tage',
  'Correct a business rule': 'Geschäftsregel korrigieren',
  'Keep a business rule': 'Geschäftsregel übernehmen',
  'The assistant will use this in later requests': 'Der Assistent verwendet dies bei künftigen Anträgen',
  '{0} wrote': '{0} schrieb',
  Effect: 'Wirkung',
  'It informs proposals. It gives nobody a right and replaces no approval.':
    'Die Regel fließt in Vorschläge ein. Sie verleiht keine Rechte und ersetzt keine Freigabe.',
  Confirm: 'Bestätigen',
  Decline: 'Ablehnen',
  '{0} · wording {1}': '{0} · Wortlaut {1}',
  ' The assistant saw: {0}': ' Dem Assistenten lag vor: {0}',
  'Corrected since: ': 'Inzwischen korrigiert: ',
  'Expired since: ': 'Inzwischen abgelaufen: ',
  'Deleted since: ': 'Inzwischen gelöscht: ',
  '{0}{1}\n{2}, confirmed by {3}.': '{0}{1}\n{2}, bestätigt von {3}.',
  'Its wording is not shown here.': 'Der Wortlaut wird hier nicht angezeigt.',
  'Business rules that the assistant was given': 'Geschäftsregeln, die dem Assistenten vorlagen',
  'Only people in {0} can confirm, correct or delete this business rule. Ask one of them.':
    'Nur Personen aus {0} können diese Geschäftsregel bestätigen, korrigieren oder löschen. Wenden Sie sich an eine von ihnen.',
  'Nobody in {0} can be asked from here to confirm that business rule, so it was not kept. Ask again in a channel that they are in, or tell an administrator.':
    'Von hier aus ist niemand aus {0} für die Bestätigung erreichbar, daher wurde die Geschäftsregel nicht übernommen. Fragen Sie in einem Kanal dieser Personen erneut oder informieren Sie die Administration.',
  'The text holds the invisible character {0}. Type it afresh.':
    'Der Text enthält das unsichtbare Zeichen {0}. Tippen Sie ihn neu ein.',
  'A business rule takes 1 to {0} characters. State one fact, briefly.':
    'Eine Geschäftsregel hat 1 bis {0} Zeichen. Nennen Sie kurz einen einzelnen Sachverhalt.',
  'A business rule is about at most {0} names or ids, each with a letter or digit and at most {1} characters.':
    'Eine Geschäftsregel betrifft höchstens {0} Namen oder IDs, jeweils mit einem Buchstaben oder einer Ziffer und höchstens {1} Zeichen.',
  'That business rule has expired. Renew {0} first, then correct it.':
    'Diese Geschäftsregel ist abgelaufen. Verlängern Sie {0} zuerst und korrigieren Sie sie dann.',
  'That is a business rule already ({0}), so there is no new card.':
    'Das ist bereits eine Geschäftsregel ({0}), daher gibt es keine neue Karte.',
  'That business rule is already waiting to be confirmed, so there is no new card.':
    'Diese Geschäftsregel wartet bereits auf Bestätigung, daher gibt es keine neue Karte.',
  'I was shown something confidential for this request, so I propose no business rule from it. State the fact in a channel, in a message of its own.':
    'Für diese Anfrage lag mir Vertrauliches vor, daher schlage ich daraus keine Geschäftsregel vor. Nennen Sie den Sachverhalt in einem Kanal in einer eigenen Nachricht.',
  'There is no such business rule, or it is not for you to see here. Check the id. A confidential one is shown only in a direct message.':
    'Diese Geschäftsregel gibt es nicht, oder Sie dürfen sie hier nicht sehen. Prüfen Sie die ID. Vertrauliche Regeln erscheinen nur in einer Direktnachricht.',
  'That business rule has been deleted, and cannot be changed. It can be proposed anew.':
    'Diese Geschäftsregel wurde gelöscht und lässt sich nicht ändern. Sie kann neu vorgeschlagen werden.',
  'That is its wording already, so nothing was changed.':
    'So lautet sie bereits, daher wurde nichts geändert.',
  'Someone else changed that business rule just now, so nothing was recorded. Look at it again.':
    'Jemand anderes hat diese Geschäftsregel soeben geändert, daher wurde nichts erfasst. Sehen Sie sie sich noch einmal an.',
  'This proposal has been decided already, or is not the one on this card. Nothing was changed.':
    'Dieser Vorschlag ist bereits entschieden oder nicht der auf dieser Karte. Es wurde nichts geändert.',
  'This proposal is out of date, so it was not kept. If it is still true, ask for it again.':
    'Dieser Vorschlag ist überholt und wurde nicht übernommen. Falls er noch zutrifft, reichen Sie ihn erneut ein.',
  'All of {0}': 'Gesamter Bereich {0}',
  'Holds until {0}': 'Gültig bis {0}',
  'Expired on {0}': 'Abgelaufen am {0}',
  Deleted: 'Gelöscht',
  '{0}: {1}\nConfirmed by {2}. {3}. {4}': '{0}: {1}\nBestätigt von {2}. {3}. {4}',
  Corrected: 'Korrigiert',
  Renewed: 'Verlängert',
  '{0}: {1} by {2}.{3}': '{0}: {1} von {2}.{3}',
  'It comes from {0}.': 'Sie stammt aus {0}.',
  ' Waiting requests that rest on it go back for approval.':
    ' Offene Anträge, die darauf beruhen, müssen erneut freigegeben werden.',
  'No business rule was found.': 'Es wurde keine Geschäftsregel gefunden.',
  'These are the newest {0}. To find others, send: rules about NAME':
    'Dies sind die neuesten {0}. Weitere finden Sie mit: rules about NAME',
  'rules [all] [about WORDS]\n   Lists the business rules that I go by.':
    'rules [all] [about WÖRTER]\n   Listet die Geschäftsregeln auf, nach denen ich mich richte.',
  'rule ID\n   Shows one with its history.': 'rule ID\n   Zeigt eine Regel mit ihrem Verlauf.',
  'rule correct ID: NEW WORDING, rule renew ID, rule delete ID\n   For those who confirm such rules.':
    'rule correct ID: NEUER WORTLAUT, rule renew ID, rule delete ID\n   Korrigieren, verlängern, löschen: für alle, die solche Regeln bestätigen.',
};
