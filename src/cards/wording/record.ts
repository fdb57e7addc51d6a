import { t } from '../../language/translate.ts';
import type { Note } from '../card.ts';
import { timeInWords } from './values.ts';

export function checkpointNote(mark: string, at: number): Note {
  return {
    kind: 'note',
    text: t`The audit record is sealed up to ${timeInWords(at)}. There is nothing to do, but keep this message: it shows later that nothing was cut.`,
    footnote: `countersign audit verify --checkpoint ${mark}`,
  };
}

export function lostCheckpointNote(mark: string): Note {
  return {
    kind: 'note',
    text: t`The audit record has lost a checkpoint that it had a moment ago. Either the database was restored or has failed over, or somebody cut the record. After a restore, stop Countersign and run "countersign recover".`,
    footnote: `countersign audit verify --checkpoint ${mark}`,
  };
}

/** Stands where personal text was. */
export const ERASED = '(erased)';

/** An outcome that was never read back must go on saying so. */
export function erasedInWords(was: string | undefined): string {
  const erased = t`Its details have been erased.`;
  if (was === 'settled_by_hand') return t`Settled by hand, not confirmed by Countersign. ${erased}`;
  return was === 'seen_in_place' ? t`Seen in place, author not proven. ${erased}` : erased;
}
