import { digestOf } from '../core/value/digest.ts';
import type { Rate } from '../core/value/duration.ts';
import { defineCommand } from './commands.ts';
import { type Commit, commitRow, type CommitRow } from './commit.ts';
import type { Database } from './database.ts';

export interface CallerRequest {
  readonly requestId: string;
  /** The requester's id. */
  readonly account: string;
  readonly limit: Rate;
  readonly key?: string | undefined;
  /** The tool and its input, in one canonical text. Absent for a read, which nothing joins. */
  readonly asksFor?: string | undefined;
}

/** Why a caller's request was not stored: it repeats an operation, or came over the limit. */
export type NotStored = { readonly earlier: string } | { readonly limitedUntil: number };

interface AskedRow extends Pick<CallerRequest, 'requestId' | 'account' | 'limit'> {
  readonly keyHash: string | undefined;
  /** One for each data key, the newest last. */
  readonly inputHashes: readonly string[] | undefined;
}

const submitCommand = defineCommand<CommitRow & { readonly asked: AskedRow }, NotStored>('submit');

function hashOfKey(account: string, key: string): string {
  return digestOf([account, key]).slice(0, 32);
}

function hashesOfInput({ cipher }: Database, account: string, asksFor: string): string[] {
  return cipher
    .digestsUnderEachKey([`${account} ${asksFor}`, `${asksFor} ${account}`])
    .map((halves) => halves.join(''));
}

/** Opens a case for a caller's request with its first commit, unless there is a reason not to. */
export async function storeCallerRequest(
  db: Database,
  { key, asksFor, ...request }: CallerRequest,
  change: Commit,
): Promise<NotStored | undefined> {
  const keyHash = key === undefined ? undefined : hashOfKey(request.account, key);
  const inputHashes = asksFor === undefined ? undefined : hashesOfInput(db, request.account, asksFor);
  // Equal requests have one subject, so a batch runs them one after the other. Unequal ones with the same key break the
  // key's constraint together, and are then run singly.
  const subject = { subject: inputHashes?.at(-1) ?? change.caseId, caseId: change.caseId };
  const [notStored] = await db.run(
    submitCommand(subject, { ...commitRow(db, change), asked: { ...request, keyHash, inputHashes } }),
  );
  if (!notStored) for (const observe of db.observers) observe(change, db.now());
  return notStored;
}

/** The operation that a request would join, found without storing anything. */
export async function earlierOperationId(
  db: Database,
  { account, key, asksFor }: Pick<CallerRequest, 'account' | 'key'> & { readonly asksFor: string },
): Promise<string | undefined> {
  const [row] = await db.query<{ id: string | null }>(
    'select countersign.earlier_operation($1, $2) as id',
    JSON.stringify(
      key === undefined
        ? { inputHashes: hashesOfInput(db, account, asksFor) }
        : { keyHash: hashOfKey(account, key) },
    ),
  );
  return row?.id ?? undefined;
}

/** Those of the operations that have a later version than the given one, or no longer exist. */
export async function idsChangedSince(
  db: Database,
  ids: readonly string[],
  versions: readonly number[],
): Promise<string[]> {
  const rows = await db.query<{ id: string }>(
    `select id from unnest($2::text[], $3::integer[]) seen (id, version)
     where (select o.version <= seen.version from countersign.operations o where o.id = seen.id and (tenant = $1) is true) is not true`,
    ids,
    versions,
  );
  return rows.map(({ id }) => id);
}
