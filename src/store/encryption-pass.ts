import type { Log } from '../core/telemetry/log.ts';
import { HOUR } from '../core/value/duration.ts';
import { parseOwn } from '../core/value/json.ts';
import { ENCRYPTED_COLUMNS, type EncryptedColumn } from '../tools/sensitive/encryption-columns.ts';
import { DamagedValue, PREFIX } from '../tools/sensitive/encryption.ts';
import { type Database, only } from './database.ts';

/** Keeps a statement's row locks to some milliseconds. */
const ROWS_PER_BATCH = 200;
/** A file's text may have megabytes. */
const EXTRACTS_PER_BATCH = 10;
/** By then the processes that were being replaced are gone, so a second pass finds all that they stored meanwhile. */
const SECOND_PASS_AFTER_MS = HOUR;

const COLUMNS = Object.keys(ENCRYPTED_COLUMNS) as EncryptedColumn[];

interface Position {
  /** Null once the pass has ended. */
  readonly column: EncryptedColumn | null;
  /** The primary key of the last row that is done. */
  readonly after: readonly (string | number)[] | null;
}

interface Row {
  readonly primaryKey: NonNullable<Position['after']>;
  /** Together these name one version of the row, so that a value which has changed meanwhile is not overwritten. */
  readonly ctid: string;
  readonly xmin: string;
  /** Null if it can stay as it is. */
  readonly stored: string | null;
}

/** The names in this statement come from `ENCRYPTED_COLUMNS` alone. */
function readBatch(
  db: Database,
  keyIds: readonly string[],
  column: EncryptedColumn,
  after: Position['after'],
): Promise<Row[]> {
  const [[table, name], key] = [column.split('.'), ENCRYPTED_COLUMNS[column]];
  const isPlainPicture = column === 'messages.body' ? 'operation_id is not null' : 'false';
  return db.query(
    `select json_build_array(${key}) as "primaryKey", ctid::text, xmin::text,
       case when tenant = $1 and not (${isPlainPicture} or ${name} like any($2)) then ${name} end as stored
     from countersign.${table} where ${after ? `(${key}) > (${after.map((_, at) => `$${at + 4}`).join()})` : 'true'}
     order by ${key} limit $3`,
    keyIds.map((id) => `${PREFIX}${id}:%`),
    table === 'extracts' ? EXTRACTS_PER_BATCH : ROWS_PER_BATCH,
    ...(after ?? []),
  );
}

/**
 * Encrypts some rows of a column with the present key. Returns false if a row was locked or has changed since it was
 * read.
 */
async function encryptBatch(db: Database, column: EncryptedColumn, rows: Row[], log: Log): Promise<boolean> {
  const changes = rows.flatMap(({ primaryKey, ctid, xmin, stored }) => {
    if (stored === null) return [];
    try {
      const value = db.cipher.encrypt(column, db.cipher.decrypt(column, stored));
      return { primaryKey, at: ctid, version: xmin, value };
    } catch (error) {
      if (!(error instanceof DamagedValue || error instanceof SyntaxError)) throw error;
      log.warn({ column, primaryKey }, 'a stored value is damaged, and was left as it is');
      return [];
    }
  });
  if (changes.length === 0) return true;
  const { replaced } = only(
    await db.query<{ replaced: number }>(
      'select countersign.replace_encrypted($1, $2, $3) as replaced',
      column,
      JSON.stringify(changes),
    ),
  );
  return replaced === changes.length;
}

/** Where the pass for these data keys stands. Begins the first, and in time the second. */
async function positionOf(db: Database, keyIds: readonly string[]): Promise<Position> {
  const [row] = await db.query<{ position: string; isSecondDue: boolean }>(
    `select position, second_at <= countersign.now() as "isSecondDue" from countersign.encryption_passes
     where tenant = $1 and key_ids = $2`,
    keyIds,
  );
  const stored = row && parseOwn<Position>(row.position);
  if (stored && !(stored.column === null && row.isSecondDue)) return stored;
  const first = { column: only(COLUMNS), after: null };
  await db.query(
    `insert into countersign.encryption_passes (tenant, key_ids, position, second_at)
     values ($1, $2, $3, countersign.in_ms($4))
     on conflict (tenant, key_ids) do update set position = excluded.position, second_at = null where $5`,
    keyIds,
    JSON.stringify(first),
    SECOND_PASS_AFTER_MS,
    row !== undefined,
  );
  return first;
}

/**
 * Encrypts every stored value that is in plain text or under another data key than these. It goes on from where any process
 * left off, and any number may run it at once. Returns false if it was stopped or met a busy row, and must be called again.
 */
export async function encryptStoredValues(
  db: Database,
  keyIds: readonly string[],
  signal: AbortSignal,
  log: Log,
): Promise<boolean> {
  let { column, after } = await positionOf(db, keyIds);
  let worked = false;
  while (column !== null) {
    if (signal.aborted) return false;
    const rows = await readBatch(db, keyIds, column, after);
    if (!(await encryptBatch(db, column, rows, log))) return false;
    worked ||= rows.some(({ stored }) => stored !== null);
    after = rows.at(-1)?.primaryKey ?? null;
    if (after === null) column = COLUMNS[COLUMNS.indexOf(column) + 1] ?? null;
    if (rows.length === 0 && column !== null) continue;
    await db.query(
      'update countersign.encryption_passes set position = $3 where tenant = $1 and key_ids = $2',
      keyIds,
      JSON.stringify({ column, after }),
    );
  }
  if (worked) log.info('All stored text is now encrypted under the present key.');
  return true;
}
