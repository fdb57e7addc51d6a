import type { Extract, Unread } from '../value/document.ts';
import { canonicalJson, parseOwn } from '../value/json.ts';
import type { Request } from './cases.ts';
import type { Database } from './database.ts';

export interface ExtractKey {
  readonly digest: string;
  readonly extractor: string;
}

/** A file that was posted in a case. */
export type Filed = { readonly name: string } & (ExtractKey | { readonly unread: Unread });

export type Listed = Filed & { readonly requestId: string; readonly characters: number };

export async function hasExtract(db: Database, { digest, extractor }: ExtractKey): Promise<boolean> {
  const rows = await db.query(
    'select from countersign.extracts where tenant = $1 and digest = $2 and extractor = $3',
    digest,
    extractor,
  );
  return rows.length > 0;
}

export async function keepExtract(
  db: Database,
  { digest, extractor }: ExtractKey,
  extract: Extract,
  characters: number,
): Promise<void> {
  await db.query(
    `insert into countersign.extracts (tenant, digest, extractor, characters, content)
     values ($1, $2, $3, $4, $5) on conflict do nothing`,
    digest,
    extractor,
    characters,
    canonicalJson(extract),
  );
}

/** All of a request's files or none, and only once. The way to fetch them goes, since it may be a signed address. */
export async function fileDocuments(db: Database, request: Request, files: readonly Filed[]): Promise<void> {
  const rows = files.map((file, position) => ({
    ...file,
    position,
    name: canonicalJson(file.name),
    unread: 'unread' in file ? canonicalJson(file.unread) : null,
  }));
  await db.query(
    `with taken as (
       update countersign.requests set attached = null
       where tenant = $1 and case_id = $2 and key = $3 and attached is not null returning case_id, id)
     insert into countersign.documents (tenant, case_id, request_id, position, name, digest, extractor, unread)
     select $1, case_id, id, position, name, digest, extractor, unread
     from taken, json_to_recordset($4) as files (position integer, name text, digest text, extractor text, unread text)
     order by position`,
    request.caseId,
    request.key,
    JSON.stringify(rows),
  );
}

/** A case's latest files, newest first, without their content. */
export async function listDocuments(db: Database, caseId: string, limit: number): Promise<Listed[]> {
  type Row = ExtractKey & { name: string; unread: string | null; requestId: string; characters: number };
  const rows = await db.query<Row>(
    `select name, digest, extractor, unread, request_id as "requestId", coalesce(characters, 0) as characters
     from countersign.documents left join countersign.extracts using (tenant, digest, extractor)
     where tenant = $1 and case_id = $2 order by arrival desc limit $3`,
    caseId,
    limit,
  );
  return rows.map(({ name, unread, digest, extractor, ...row }) => ({
    ...row,
    name: parseOwn(name),
    ...(unread === null ? { digest, extractor } : { unread: parseOwn<Unread>(unread) }),
  }));
}

/** Finds nothing unless the file was posted in this case. */
export async function readExtract(
  db: Database,
  caseId: string,
  { digest, extractor }: ExtractKey,
): Promise<Extract | undefined> {
  const [row] = await db.query<{ content: string }>(
    `select content from countersign.documents join countersign.extracts using (tenant, digest, extractor)
     where tenant = $1 and case_id = $2 and digest = $3 and extractor = $4 limit 1`,
    caseId,
    digest,
    extractor,
  );
  return row && parseOwn(row.content);
}
