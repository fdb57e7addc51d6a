export const TITLES = {
  'Undo: {0}': 'Rücknahme: {0}',
  'Wait for {0}': 'Warten auf {0}',
  '‹{0} from step {1}›': '‹{0} aus Schritt {1}›',
  '{0}, {1} items': '{0}, {1} Positionen',
  'Wait for {0} and {1}': 'Warten auf {0} und {1}',
  '‹the result from step {0}›': '‹das Ergebnis aus Schritt {0}›',
  '{0}, 1 item': '{0}, 1 Position',
};
