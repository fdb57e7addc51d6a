import type { CaseEvent } from '../core/operation/event.ts';
import type { EncryptedColumn } from '../tools/sensitive/encryption-columns.ts';
import { type Database, only } from './database.ts';
import { eventRows } from './events.ts';
import { tenantCase } from './holds.ts';
import { pages } from './pages.ts';

/** All their text is in memory at once, with that of their files. */
const CASES_SEARCHED_AT_ONCE = 50;

/** All by which one person is known. */
export interface Identity {
  readonly ids: readonly string[];
  /** As `platform:account`. */
  readonly accounts: readonly string[];
  readonly names: readonly string[];
  readonly emails: readonly string[];
}

export interface ErasureSearch extends Identity {
  /** For stored JSON, once it is decrypted. */
  readonly pattern: RegExp | undefined;
  readonly cases: readonly string[];
}

export type ErasureRefusal = 'open' | 'watched' | 'answering';

export interface CaseToErase {
  readonly id: string;
  /** `name` where the person only approved or confirmed what others wrote. */
  readonly extent: 'whole' | 'name' | null;
  readonly operations: number;
  readonly hindrance: ErasureRefusal | null;
}

export interface Erasure {
  /** Records that the texts with these digests were taken. */
  readonly eventFor: (caseId: string, digests: string[]) => CaseEvent;
  /** Stands where text was. */
  readonly blank: string;
}

/** Adds what the record knows, since someone who has left is in neither the config nor the directory. */
export async function widenIdentity(
  db: Database,
  { ids, accounts, names, emails }: Identity,
): Promise<Identity> {
  return only(
    await db.query<Identity>(
      `with aliased as (select id, email from countersign.aliases where tenant = $1 and (id = any($2) or email = any($5))),
       asked as (
         select distinct requester as id, p #>> '{requester,name}' as name, lower(p ->> 'email') as email,
           (p #>> '{place,platform}') || ':' || nullif(p ->> 'account', '') as account
         from (
           select requester, countersign.readable(proposal) as p
           from countersign.operations o join countersign.proposals on operation_id = o.id
           where o.tenant = $1 and (requester = any($2::text[] || array(select id from aliased))
             or lower(substring(proposal from '"email":"([^"]*)","groups"')) = any($5)) offset 0) own),
       known as (select unnest($2::text[]) as id union select id from aliased union select id from asked)
       select array(table known) as ids,
         array(select unnest($3::text[]) union select account from asked where account is not null) as accounts,
         array(select unnest($4::text[]) union select name from asked
           union select name from countersign.approvals where tenant = $1 and person in (table known)
           except table known) as names,
         array(select unnest($5::text[]) union select email from aliased
           union select email from asked where email is not null) as emails`,
      ids,
      accounts,
      names,
      emails,
    ),
  );
}

function mentions(
  db: Database,
  pattern: RegExp | undefined,
  column: EncryptedColumn,
  stored: string,
): boolean {
  return pattern?.test(db.cipher.decryptUnlessDamaged(column, stored)) ?? false;
}

/** Reads and decrypts every stored text, since Postgres cannot search them. */
async function casesMentioning(db: Database, pattern: RegExp): Promise<string[]> {
  const found = new Set<string>();
  let last: string | undefined = '';
  while (last !== undefined) {
    const page: { id: string }[] = await db.query(
      'select id from countersign.cases where tenant = $1 and id > $2 order by id limit $3',
      last,
      CASES_SEARCHED_AT_ONCE,
    );
    const texts = await db.query<{ id: string; content: string; place: EncryptedColumn }>(
      `select case_id as id, content, place from countersign.personal_texts
       where $1::text is not null and case_id = any($2) and content is not null`,
      page.map(({ id }) => id),
    );
    for (const { id, content, place } of texts)
      if (!found.has(id) && mentions(db, pattern, place, content)) found.add(id);
    last = page[CASES_SEARCHED_AT_ONCE - 1]?.id;
  }
  return [...found];
}

/** Every case, with how much of it the search covers. */
export async function* searchCases(
  db: Database,
  { ids, accounts, pattern, cases }: ErasureSearch,
): AsyncGenerator<CaseToErase[]> {
  const mentioning = pattern ? await casesMentioning(db, pattern) : [];
  yield* pages<CaseToErase>((last, limit) =>
    db.query(
      `select id, extent,
         case when extent = 'whole' then (select count(*)::integer from countersign.operations where case_id = k.id) else 0 end as operations,
         case when extent is not null then countersign.objection_to_erasing(id) end as hindrance
       from (
         select id, case
           when (select true from countersign.texts where case_id = c.id limit 1) and (
             id = any($7)
             or (select true from countersign.requests where case_id = c.id and c.platform || ':' || account = any($5) limit 1)
             or (select true from countersign.events where case_id = c.id and body ~ '"text":"|"type":"turn"'
               and substring(body from '"person":"([^"]*)"') = any($4) limit 1))
             or id = any($6)
           then 'whole'
           when (select true from countersign.operations o join countersign.approvals on operation_id = o.id
               where case_id = c.id and person = any($4) and name <> person limit 1)
             or (select true from countersign.business_rules r join countersign.business_rule_versions on rule_id = r.id
               where case_id = c.id and person = any($4) and name <> to_json(person)::text limit 1)
           then 'name' end as extent
         from countersign.cases c where tenant = $1 and id > $2 order by id limit $3) k
       order by id`,
      last?.id ?? '',
      limit,
      ids,
      accounts,
      mentioning,
      cases,
    ),
  );
}

interface Aged {
  readonly id: string;
  readonly expired: boolean | null;
  /** It was opened within the shorter period. */
  readonly young: boolean;
}

/** Every case, with whether it has text that is past its period. A period that is absent never ends. */
export function ageCases(
  db: Database,
  conversationsMs: number | undefined,
  operationsMs: number | undefined,
  blank: string,
): AsyncGenerator<Aged[]> {
  return pages<Aged>((last, limit) =>
    db.query(
      `select id, young, not young
         and ((select true from countersign.texts where case_id = k.id limit 1)
           or (select true from countersign.business_rules r join countersign.business_rule_versions on rule_id = r.id
             where case_id = k.id and not countersign.rule_is_needed(r) and strpos(wording, $6) = 0 limit 1))
         and (select at from countersign.events where case_id = k.id order by seq desc limit 1) < countersign.in_ms(
           -case when (select true from countersign.operations where case_id = k.id limit 1) then $5::float8 else $4::float8 end)
         as expired
       from (
         select id, created_at > countersign.in_ms(-least($4::float8, $5::float8)) as young
         from countersign.cases where tenant = $1 and id > $2 order by id limit $3) k
       order by id`,
      last?.id ?? '',
      limit,
      conversationsMs,
      operationsMs,
      blank,
    ),
  );
}

function argumentOf(
  db: Database,
  { eventFor, blank }: Erasure,
  caseId: string,
  texts: readonly { digest: string }[],
  more: object,
): string {
  const digests = texts.map(({ digest }) => digest);
  return JSON.stringify({
    ...eventRows(db, [eventFor(caseId, digests)]),
    caseId,
    digests,
    blank,
    ...more,
  });
}

/**
 * Erases a case's personal text. With `people`, only their names go. Returns why nothing was erased, if there is a
 * reason.
 */
export async function eraseCase(
  db: Database,
  id: string,
  erasure: Erasure,
  people?: readonly string[],
): Promise<ErasureRefusal | null> {
  const texts = await db.query<{ digest: string }>(
    'select digest from countersign.texts where tenant = $1 and case_id = $2',
    id,
  );
  const rows = await db.query<{ hindrance: ErasureRefusal | null }>(
    'select countersign.erase_case($1, $2, $3) as hindrance',
    id,
    argumentOf(db, erasure, id, texts, { people }),
  );
  return only(rows).hindrance;
}

/** The text that belongs to no conversation, such as the note on a stop switch. */
export async function eraseLooseText(
  db: Database,
  erasure: Erasure,
  which:
    | { olderThanMs: number | undefined }
    | { people: readonly string[]; names: readonly string[]; pattern: RegExp | undefined },
): Promise<void> {
  const caseId = tenantCase(db);
  const pattern = 'pattern' in which ? which.pattern : undefined;
  const texts = await db.query<{ digest: string; content: string; isChosen: boolean | null }>(
    `select digest, content, at < countersign.in_ms(-(c ->> 'olderThanMs')::float8)
       or c -> 'people' ?| array[body::jsonb #>> '{details,person}', body::jsonb #>> '{details,subject}'] as "isChosen"
     from countersign.texts t, countersign.events e, cast($3 as jsonb) c
     where t.tenant = $1 and t.case_id = $2 and e.case_id = $2 and digest = body::jsonb ->> 'text'`,
    caseId,
    JSON.stringify(which),
  );
  const chosen = texts.filter(
    ({ content, isChosen }) => isChosen || mentions(db, pattern, 'texts.content', content),
  );
  const placed = await db.query<{ hold: string; placedBy: string; note: string }>(
    `select kind || ' ' || subject as hold, placed_by as "placedBy", note from countersign.holds where tenant = $1`,
  );
  const holds = placed
    .filter(({ placedBy, note }) => pattern?.test(placedBy) || mentions(db, pattern, 'holds.note', note))
    .map(({ hold }) => hold);
  await db.query(
    'select countersign.erase_loose_text($1, $2)',
    argumentOf(db, erasure, caseId, chosen, { ...which, holds }),
  );
}

export async function eraseAliases(db: Database, ids: readonly string[]): Promise<void> {
  await db.query('select countersign.erase_aliases($1, $2)', ids);
}

/** The business rules that match and are still in use, whose wording no erasure takes. */
export async function rulesMatching(db: Database, pattern: RegExp | undefined): Promise<string[]> {
  if (!pattern) return [];
  const rows = await db.query<{ id: string; wording: string }>(
    `select id, wording from countersign.business_rules r join countersign.business_rule_versions v on rule_id = id
     where r.tenant = $1 and v.version = r.version and countersign.rule_is_needed(r) order by id`,
  );
  return rows
    .filter(({ wording }) => mentions(db, pattern, 'business_rule_versions.wording', wording))
    .map(({ id }) => id);
}
