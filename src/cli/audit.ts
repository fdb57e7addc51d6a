import { existsSync } from 'node:fs';
import cliProgress from 'cli-progress';
import { CheckpointWriter } from '../audit/checkpoint-writer.ts';
import { type CheckpointMark, markAsText, markOf, parseMark } from '../audit/checkpoint.ts';
import { readEntries, type RecordEntry } from '../audit/entries.ts';
import { readExport, readMarks } from '../audit/files.ts';
import { asCsv, asJsonLines } from '../audit/formats.ts';
import { brokenInWords, intactInWords } from '../audit/report.ts';
import { PUBLIC_KEY, signerOf } from '../audit/signing.ts';
import { type VerificationResult, verifyRecord } from '../audit/verify.ts';
import { withoutSensitiveTexts } from '../audit/withheld.ts';
import { readTenant } from '../config/load.ts';
import { UserError } from '../core/value/user-error.ts';
import type { Database } from '../store/database.ts';
import { estimateEvents } from '../store/events.ts';
import { requireBotsKey, withDatabase, withEnvironment } from './database.ts';
import { printAll } from './output.ts';

const STEPS = 1000;

/** Runs the task under a bar on standard error, if that is a terminal. The task tells how far it is, from 0 to 1. */
async function withProgress<Result>(
  label: string,
  task: (onProgress: (share: number) => void) => Promise<Result>,
): Promise<Result> {
  const bar = new cliProgress.SingleBar(
    // With `linewrap` it changes no mode of the terminal, so an interrupt leaves nothing to undo.
    {
      format: `${label} {bar} {percentage}%  {duration_formatted}`,
      clearOnComplete: true,
      linewrap: true,
      barsize: 30,
    },
    cliProgress.Presets.shades_classic,
  );
  bar.start(STEPS, 0);
  try {
    // The total may be an estimate, and a full bar would say that it is over.
    return await task((share) => bar.update(Math.min(Math.floor(share * STEPS), STEPS - 1)));
  } finally {
    bar.stop();
  }
}

/** What is given is never quoted back: it may be the secret key. */
function publicKeyIn(given: string): string {
  const key = given.trim().toLowerCase();
  if (PUBLIC_KEY.test(key)) return key;
  throw new UserError(
    'That is not a public key. Give what "countersign audit key" prints: ed25519: and 64 digits and letters.',
  );
}

async function marksIn(given: string): Promise<CheckpointMark[]> {
  const mark = parseMark(given);
  if (mark) return [mark];
  if (existsSync(given)) return readMarks(given);
  throw new UserError(
    `${given} is neither a file nor a mark. A mark is a number, a hyphen and 64 digits and letters; copy it whole.`,
  );
}

async function* entriesIn(
  db: Database,
  withText: boolean,
  onProgress: (share: number) => void,
): AsyncGenerator<RecordEntry[]> {
  const total = await estimateEvents(db);
  let read = 0;
  for await (const page of readEntries(db, withText)) {
    yield page;
    read += page.filter(({ kind }) => kind === 'event').length;
    onProgress(read / total);
  }
}

function conclude(audit: VerificationResult, marks: readonly CheckpointMark[]): void {
  if (audit.found > 0) throw new UserError(brokenInWords(audit));
  console.log(intactInWords(audit, marks));
}

export async function verify(
  file: string,
  exported: string | undefined,
  options: { publicKey?: string[]; checkpoint?: string[] },
): Promise<void> {
  const publicKeys = (options.publicKey ?? []).map(publicKeyIn);
  const marks = (await Promise.all((options.checkpoint ?? []).map(marksIn))).flat();
  if (exported === undefined) {
    return withDatabase(await readTenant(file, process.env), async (db, keys) => {
      const trust = { publicKeys: [...publicKeys, ...new CheckpointWriter(db, keys).publicKeys], marks };
      conclude(
        await withProgress('Verifying', (tell) => verifyRecord(entriesIn(db, true, tell), trust)),
        marks,
      );
    });
  }

  if (publicKeys.length === 0)
    throw new UserError(
      'Add --public-key with what "countersign audit key" prints. An export cannot vouch for itself.',
    );
  const audit = await withProgress('Verifying', (tell) =>
    verifyRecord(readExport(exported, tell), { publicKeys, marks }),
  );
  if (audit.isArchive && marks.length > 0)
    throw new UserError(
      `${exported} is an export of pruned cases, which has a signature in place of checkpoints. Leave out --checkpoint.`,
    );
  if (audit.found === 0 && !audit.last && !audit.isArchive) {
    throw new UserError(
      `${exported} holds no checkpoint, so anyone could have written it. Run "countersign audit checkpoint", and export again.`,
    );
  }
  conclude(audit, marks);
}

export async function exportRecord(
  file: string,
  { format, withText = false }: { format: 'jsonl' | 'csv'; withText?: boolean },
): Promise<void> {
  await withDatabase(await readTenant(file, process.env), (db) => {
    const print = (onProgress: (share: number) => void): Promise<void> => {
      const entries = entriesIn(db, withText, onProgress);
      return printAll(
        (format === 'csv' ? asCsv : asJsonLines)(
          withText ? withoutSensitiveTexts(db, entries) : entries,
          withText,
        ),
      );
    };
    // A bar would be drawn across the lines.
    return process.stdout.isTTY ? print(() => undefined) : withProgress('Exporting', print);
  });
}

export async function checkpoint(file: string): Promise<void> {
  await withDatabase(await readTenant(file, process.env), async (db, keys) => {
    await requireBotsKey(db, keys);
    const last = await new CheckpointWriter(db, keys).seal();
    if (!last) throw new UserError('The record has no events yet, so there is nothing to seal.');
    console.log(markAsText(markOf(last)));
  });
}

export async function printKey(file: string): Promise<void> {
  const tenant = await readTenant(file, process.env);
  await withEnvironment(async ({ key }) => console.log(signerOf(key, tenant).publicKey));
}
