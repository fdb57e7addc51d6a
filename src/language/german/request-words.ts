export const REQUEST_WORDS = {
  'Undo “{0}” ({1})': '„{0}“ rückgängig machen ({1})',
  'Step {0} of {1} in the plan “{2}” ({3})': 'Schritt {0} von {1} im Plan „{2}“ ({3})',
  'Filled in the form for {0}.': 'Formular für {0} ausgefüllt.',
};
