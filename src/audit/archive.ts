// An archive is an export of the cases that are about to be pruned. A checkpoint covers other cases too, so an archive
// ends with a signature of its own in place of checkpoints.
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { newToken } from '../core/value/id.ts';
import { UserError } from '../core/value/user-error.ts';
import type { ArchiveSettings } from '../config/config.ts';
import { archiveStatement, withSeal } from './checkpoint.ts';
import type { EventEntry, RecordEntry } from './entries.ts';
import { readExport } from './files.ts';
import { asJsonLines } from './formats.ts';
import type { RecordSigner } from './signing.ts';
import { verifyRecord } from './verify.ts';

/** An archive may hold personal text, so only its owner may read it. */
const FILE_MODE = 0o600;

type Chains = readonly (readonly EventEntry[])[];

async function* entriesOf(
  tenant: string,
  signer: RecordSigner,
  withText: boolean,
  chains: Chains,
): AsyncGenerator<readonly RecordEntry[]> {
  const start = { kind: 'start', format: 1, tenant, withText } as const;
  yield [start];
  yield* chains;
  const heads = chains.flatMap((events) => events.slice(-1)).reduce(withSeal, '');
  const signature = signer.sign(archiveStatement(start, heads));
  yield [{ kind: 'archive', key: signer.publicKey, signature }, { kind: 'end' }];
}

/** A new name is durable only once its folder has been flushed. Windows has no way to do that, and needs none. */
async function flushFolders(folder: string, upTo: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
  if (folder !== upTo) await flushFolders(dirname(folder), upTo);
}

/** Writes the chains to a new file. When this returns, the file is on disk, and has been read back and verified. */
export async function writeArchive(
  tenant: string,
  signer: RecordSigner,
  { folder: given, withText }: ArchiveSettings,
  chains: Chains,
): Promise<void> {
  const folder = resolve(given);
  // An interrupted run exports the same cases again, and must not replace a file.
  const file = join(folder, `${chains[0]?.[0]?.caseId}-${newToken().slice(0, 8)}.jsonl`);
  const partial = `${file}.partial`;
  try {
    const created = await mkdir(folder, { recursive: true });
    const lines = asJsonLines(entriesOf(tenant, signer, withText, chains));
    await writeFile(partial, lines, { flag: 'wx', mode: FILE_MODE, flush: true });
    const trust = { publicKeys: [signer.publicKey], marks: [] };
    const { found } = await verifyRecord(
      readExport(partial, () => undefined),
      trust,
    );
    if (found > 0) throw new Error('what was written does not verify');
    await rename(partial, file);
    await flushFolders(folder, created === undefined ? folder : dirname(created));
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw new UserError(
      `Cannot export to ${folder}: ${(error as Error).message}. No case was pruned without its export. Give a folder that can be written to and has room.`,
      { cause: error },
    );
  }
}
