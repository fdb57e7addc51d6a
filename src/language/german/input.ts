export const INPUT = {
  'has more digits than can be sent without rounding. Write it with at most 15.':
    'hat mehr Ziffern, als sich ohne Rundung senden lassen. Verwenden Sie höchstens 15.',
  'Its fields are {0}.': 'Die Felder heißen {0}.',
  'It takes no values.': 'Es nimmt keine Werte an.',
  '{0} has no field called {1}. {2}': '{0} hat kein Feld namens {1}. {2}',
  '{0} is given twice. Give it once.': '{0} ist doppelt angegeben. Geben Sie es nur einmal an.',
  'takes a whole number. Write only digits, such as 1234.':
    'erwartet eine ganze Zahl. Schreiben Sie nur Ziffern, etwa 1234.',
  'takes yes or no.': 'erwartet ja oder nein.',
  'can be read in two ways. Write {0} for thousands, or {1} for decimals.':
    'lässt sich auf zwei Arten lesen. Schreiben Sie {0} für Tausender oder {1} für Nachkommastellen.',
  'takes a number. Write it with no unit and no thousands separator, such as 1234.50.':
    'erwartet eine Zahl. Schreiben Sie sie ohne Einheit und ohne Tausenderpunkt, etwa 1234,50.',
  'has a comma that may or may not part two numbers. Write the list as [19.99, 5].':
    'enthält ein Komma, das zwei Zahlen trennen könnte oder auch nicht. Schreiben Sie die Liste als [19.99, 5].',
  'is not valid JSON. Write it like {0}, with each name once.':
    'ist kein gültiges JSON. Schreiben Sie es wie {0}, jeden Namen nur einmal.',
  'holds a character that an approver could not see ({0}). Type it again without.':
    'enthält ein Zeichen, das bei der Freigabe nicht zu sehen wäre ({0}). Tippen Sie den Wert ohne dieses Zeichen neu ein.',
  'has no field `{0}`. {1}': 'hat kein Feld `{0}`. {1}',
  'An operation id is op_ and 16 letters or digits. Copy it from the card.':
    'Eine Vorgangs-ID besteht aus op_ und 16 Buchstaben oder Ziffern. Kopieren Sie sie von der Karte.',
  'No tool is named. Write run TOOL name=value, or help to list the tools.':
    'Es ist kein Werkzeug genannt. Schreiben Sie run WERKZEUG name=wert, oder „Hilfe“ für eine Liste der Werkzeuge.',
  '{0} is given twice. Give it once, and put quotes around a value that holds "=".':
    '{0} ist doppelt angegeben. Geben Sie es nur einmal an, und setzen Sie einen Wert mit "=" in Anführungszeichen.',
  'The value of {0} {1}': 'Der Wert von {0} {1}',
  'The first value after {0} has no name. Write each one as name=value.':
    'Der erste Wert nach {0} hat keinen Namen. Schreiben Sie jeden als name=wert.',
  'is missing. Write it after the "=", or leave the name out.':
    'fehlt. Schreiben Sie ihn hinter das "=" oder lassen Sie den Namen weg.',
  'starts with a quote but does not end with one. Put quotes around the whole value.':
    'beginnt mit einem Anführungszeichen, endet aber ohne. Setzen Sie den ganzen Wert in Anführungszeichen.',
  'is missing. It takes {0}.': 'fehlt. Erwartet wird {0}.',
  'must be {0}.': 'passt nicht. Erwartet wird {0}.',
  'one of: {0}': 'einer dieser Werte: {0}',
  text: 'Text',
  'a whole number': 'eine ganze Zahl',
  'a number': 'eine Zahl',
  'true or false': 'ja oder nein',
  'a list': 'eine Liste',
  'a set of named fields': 'eine Gruppe benannter Felder',
  'at least {0} characters': 'mindestens {0} Zeichen',
  'at most {0} characters': 'höchstens {0} Zeichen',
  'matching {0}': 'nach dem Muster {0}',
  'in {0} format': 'im Format {0}',
  'at least {0}': 'mindestens {0}',
  'at most {0}': 'höchstens {0}',
  'above {0}': 'über {0}',
  'below {0}': 'unter {0}',
  'in steps of {0}': 'in Schritten von {0}',
  'at least {0} items': 'mindestens {0} Einträge',
  'at most {0} items': 'höchstens {0} Einträge',
  'no item twice': 'kein Eintrag doppelt',
  'Did you mean `{0}`?': 'Meinten Sie `{0}`?',
  '{0} Known here: {1}.': '{0} Bekannt sind: {1}.',
  'Leave it out.': 'Lassen Sie es weg.',
};
