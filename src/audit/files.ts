import { open } from 'node:fs/promises';
import { z } from 'zod';
import { UserError } from '../core/value/user-error.ts';
import { type CheckpointMark, markOf, openCheckpoint, parseOrNothing } from './checkpoint.ts';
import type { RecordEntry } from './entries.ts';
import { PUBLIC_KEY } from './signing.ts';

const ENTRIES_PER_PAGE = 2000;

const head = { caseId: z.string(), seq: z.int(), hash: z.string() };
const text = z.strictObject({ digest: z.string(), salt: z.string(), content: z.string() });
const signed = z.strictObject({ number: z.int(), body: z.string(), signature: z.string() });
/** Strict, or a line could carry a field that a reader believes and no hash covers. */
const entry: z.ZodType<RecordEntry> = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('start'),
    format: z.literal(1),
    tenant: z.string(),
    withText: z.boolean(),
  }),
  z.strictObject({
    kind: z.literal('event'),
    ...head,
    at: z.int(),
    body: z.string(),
    text: text.nullable(),
    withheld: z.literal(true).optional(),
  }),
  z.strictObject({ kind: z.literal('seal'), ...head, checkpoint: z.int() }),
  signed.extend({ kind: z.literal('checkpoint') }),
  z.strictObject({ kind: z.literal('archive'), key: z.string().regex(PUBLIC_KEY), signature: z.string() }),
  z.strictObject({ kind: z.literal('end') }),
]);

interface Line {
  readonly number: number;
  /** Undefined if it is no JSON. */
  readonly value: unknown;
  /** How much of the file has been read, from 0 to 1. */
  readonly share: number;
}

async function* jsonLines(file: string): AsyncGenerator<Line> {
  try {
    const handle = await open(file);
    const { size } = await handle.stat();
    let [number, read] = [0, 0];
    for await (const line of handle.readLines()) {
      number++;
      read += line.length + 1;
      // Trimming also takes a byte order mark.
      const trimmed = line.trim();
      if (trimmed) yield { number, value: parseOrNothing(trimmed), share: read / size };
    }
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${(error as Error).message}. Check the path.`, {
      cause: error,
    });
  }
}

export async function* readExport(
  file: string,
  onProgress: (share: number) => void,
): AsyncGenerator<RecordEntry[]> {
  let page: RecordEntry[] = [];
  let started = false;
  for await (const { number, value, share } of jsonLines(file)) {
    const { data } = entry.safeParse(value);
    if (!started && data?.kind !== 'start') {
      throw new UserError(
        `${file} does not begin as an export does. Give what "countersign audit export" printed, as JSON Lines in UTF-8; CSV cannot be verified.`,
      );
    }
    if (!data || (started && data.kind === 'start'))
      throw new UserError(`${file}:${number} is no entry of an export. The file was edited, or cut short.`);
    started = true;
    if (page.push(data) < ENTRIES_PER_PAGE) continue;
    yield page;
    page = [];
    onProgress(share);
  }
  yield page;
}

/** The marks in a file of checkpoints. One that the next line follows from is left out, since that line stands for it. */
export async function readMarks(file: string): Promise<CheckpointMark[]> {
  const marks = new Map<string, CheckpointMark>();
  for await (const { number, value } of jsonLines(file)) {
    const { data } = signed.safeParse(value);
    const checkpoint = data && openCheckpoint(data);
    if (!data || !checkpoint)
      throw new UserError(
        `${file}:${number} is no signed checkpoint. Give the file that audit.file names in the config.`,
      );
    const mark = markOf(data);
    marks.delete(checkpoint.previous);
    marks.set(mark.digest, mark);
  }
  if (marks.size === 0)
    throw new UserError(`${file} is empty. Give a copy that holds checkpoints, or a mark.`);
  return [...marks.values()];
}
