import type { Note } from '../card.ts';
import { timeInWords } from './values.ts';

export function checkpointNote(mark: string, at: number): Note {
  return {
    kind: 'note',
    text: `The audit record is sealed up to ${timeInWords(at)}. There is nothing to do, but keep this message: it shows later that nothing was cut.`,
    footnote: `countersign audit verify --checkpoint ${mark}`,
  };
}

export function lostCheckpointNote(mark: string): Note {
  return {
    kind: 'note',
    text: 'The audit record has lost a checkpoint that it had a moment ago. Either the database was restored or has failed over, or somebody cut the record. After a restore, stop Countersign and run "countersign recover".',
    footnote: `countersign audit verify --checkpoint ${mark}`,
  };
}
