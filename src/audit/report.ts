import { exactTimeInWords } from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import { counted } from '../messages/wording/values.ts';
import { markAsText } from './checkpoint.ts';
import type { RecordFinding, VerificationResult } from './verify.ts';

function findingInWords(finding: RecordFinding): string {
  switch (finding.what) {
    case 'missing':
      return `${finding.caseId}: event ${finding.seq} is missing.`;
    case 'altered':
      return `${finding.caseId}: event ${finding.seq} was altered or moved.`;
    case 'text_altered':
      return `${finding.caseId}: event ${finding.seq} has personal text that was altered.`;
    case 'text_removed':
      return `${finding.caseId}: event ${finding.seq} has lost its personal text, and no erasure is on record.`;
    case 'erasure_forged':
      return `${finding.caseId}: event ${finding.seq} claims an erasure that Countersign did not sign.`;
    case 'unknown_eraser':
      return `${finding.caseId}: event ${finding.seq} claims an erasure, under a key that nothing here vouches for.`;
    case 'pruning_forged':
      return `${finding.caseId}: event ${finding.seq} claims a pruning that Countersign did not sign.`;
    case 'unknown_pruner':
      return `${finding.caseId}: event ${finding.seq} claims a pruning, under a key that nothing here vouches for.`;
    case 'archive_altered':
      return 'These are not the cases that were signed when they were exported. One was added, removed, cut or made anew.';
    case 'unknown_archiver':
      return `This export of pruned cases is signed by another key. Add it with --public-key only if you know from elsewhere that it was yours: ${finding.key}`;
    case 'rebuilt':
      return `${finding.caseId}: the chain up to event ${finding.seq} is not the one that was sealed. It was made anew.`;
    case 'cut':
      return `${finding.caseId}: sealed events from ${finding.seq} on were cut off.`;
    case 'deleted':
      return `${finding.caseId}: the whole case was deleted.`;
    case 'never_sealed':
      return `${finding.caseId}: event ${finding.seq} is older than the last checkpoint, yet none covers it. It was added afterwards, or kept from being sealed.`;
    case 'disordered':
      return `${finding.caseId}: the case is out of order, or comes twice.`;
    case 'unfinished':
      return 'The export breaks off before its last line. If it was not cut on purpose, export again.';
    case 'forged':
      return `Checkpoint ${finding.number} does not match its signature.`;
    case 'unlinked':
      return `Checkpoint ${finding.number} does not follow from the one before it. An earlier one was removed or replaced.`;
    case 'gone':
      return `Checkpoint ${finding.number} is missing, though its seals are there.`;
    case 'other_seals':
      return `Checkpoint ${finding.number} (${inEnglish(exactTimeInWords(finding.at))}) signed other chains than these. A case that it sealed was deleted, cut or made anew, together with its seal.`;
    case 'unknown_key':
      return `Checkpoint ${finding.number} is signed by a key that nothing here vouches for. Add it with --public-key only if you know from elsewhere that it was yours: ${finding.key}`;
    case 'mark_beyond':
      return `Checkpoint ${finding.number}, which you kept, is not in the record. The end of the record was cut off.`;
    case 'mark_differs':
      return `Checkpoint ${finding.number} is not the one that you kept. The record was cut off before it, and has gone on differently.`;
  }
}

function asRestore({ findings, restoredAt }: VerificationResult): string[] {
  if (!findings.every(({ what }) => what === 'mark_beyond' || what === 'mark_differs')) return [];
  return [
    'A database that was restored from a backup looks exactly like this: sound in itself, but without what came after the backup. So does an export that is older than the checkpoint.',
    restoredAt === undefined
      ? 'No restore is on record: "countersign recover" has never run here.'
      : `A restore is on record: "countersign recover" ran on ${inEnglish(exactTimeInWords(restoredAt))}. Marks from between the backup and then no longer apply.`,
  ];
}

export function brokenInWords(audit: VerificationResult): string {
  const { findings, found, cases } = audit;
  return [
    ...findings.map((finding) => visibleLine(findingInWords(finding))),
    ...(found > findings.length ? [`And ${found - findings.length} more.`] : []),
    `The record does not verify: ${counted(found, 'finding')} in ${counted(cases, 'case')}.`,
    ...asRestore(audit),
  ].join('\n');
}

/** The report on a record that verified. It also says what the check does not prove. */
export function intactInWords(
  { cases, events, unsealed, withheld, pruned, isArchive, last }: VerificationResult,
  marks: readonly { number: number }[],
): string {
  const lines = [`The chains hold: ${counted(events, 'event')} in ${counted(cases, 'case')}.`];
  if (withheld > 0)
    lines.push(
      `Left out of the export as sensitive, and so not checked: ${counted(withheld, 'text')}. That mark is not signed, so whoever had the file could have hidden any text with it.`,
    );
  if (pruned.cases > 0)
    lines.push(
      `Pruned, each with a signed event in its place: ${counted(pruned.cases, 'case')}, with ${counted(pruned.operations, 'operation')}. The latest of them ended on ${inEnglish(exactTimeInWords(pruned.lastAt))}.`,
    );
  if (isArchive)
    return `${lines.join('\n')}\nThese are the cases that were signed and exported for pruning, each of them whole.`;
  if (last?.at === undefined) {
    return `${lines.join('\n')}\nThere is no checkpoint, so this does not show a deleted case, a cut tail or a chain that was made anew.`;
  }
  lines.push(
    `They are sealed up to ${inEnglish(exactTimeInWords(last.at))}, by checkpoint ${markAsText(last.mark)}`,
  );
  if (unsealed > 0) lines.push(`Newer than that, and not sealed yet: ${counted(unsealed, 'event')}.`);
  const kept = marks.reduce((most, { number }) => Math.max(most, number), 0);
  lines.push(
    kept > 0
      ? `Nothing was cut up to checkpoint ${kept}, which you kept.`
      : 'This does not show an end that was cut off together with its checkpoints. For that, add --checkpoint with a mark from the ops channel, or with the file of checkpoints.',
  );
  return lines.join('\n');
}
