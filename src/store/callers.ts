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

/** Opens a case for a caller's request with its first commit, unless there is a reason not to. */
export async function storeCallerRequest(
  db: Database,
  { key, asksFor, ...request }: CallerRequest,
  change: Commit,
): Promise<NotStored | undefined> {
  const keyHash = key === undefined ? undefined : hashOfKey(request.account, key);
  const inputHashes =
    asksFor === undefined
      ? undefined
      : db.cipher
          .digestsUnderEachKey([`${request.account} ${asksFor}`, `${asksFor} ${request.account}`])
          .map((halves) => halves.join(''));
  // Equal requests have one subject, so a batch runs them one after the other. Unequal ones with the same key break the
  // key's constraint together, and are then run singly.
  const subject = { subject: inputHashes?.at(-1) ?? change.caseId, caseId: change.caseId };
  const [notStored] = await db.run(
    submitCommand(subject, { ...commitRow(db, change), asked: { ...request, keyHash, inputHashes } }),
  );
  if (!notStored) for (const observe of db.observers) observe(change, db.now());
  return notStored;
}

export async function operationIdOfKey(
  db: Database,
  account: string,
  key: string,
): Promise<string | undefined> {
  const [row] = await db.query<{ id: string }>(
    'select operation_id as id from countersign.caller_keys where tenant = $1 and key_hash = $2',
    hashOfKey(account, key),
  );
  return row?.id;
}

/** The present version of each of these operations that still exists. */
export async function readVersions(db: Database, ids: readonly string[]): Promise<Map<string, number>> {
  const rows = await db.query<{ id: string; version: number }>(
    'select id, version from countersign.operations where id = any($2) and (tenant = $1) is true',
    ids,
  );
  return new Map(rows.map(({ id, version }) => [id, version]));
}
