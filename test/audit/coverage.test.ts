import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { query, scratchDatabase } from '../support/database.ts';

/** These are found by the person's id, or belong to no case, so `personal_texts` has no line for them. */
const NOT_SEARCHED = [
  'aliases.email',
  'approvals.name',
  'business_rule_versions.name',
  'business_rules.cue',
  'holds.aliases',
  'holds.note',
  'holds.placed_by',
];

/** A later migration has moved these to a column that is marked too. */
const MOVED = ['operations.proposal'];

function markedIn(sql: string) {
  let table = '';
  return sql.split('\n').flatMap((line) => {
    table = /(?:create|alter) table countersign\.(\w+)/.exec(line)?.[1] ?? table;
    if (!/--\s*personal\b/.test(line)) return [];
    return `${table}.${/add column (\w+)/.exec(line)?.[1] ?? /\w+/.exec(line)![0]}`;
  });
}

function isErasedBy(source: string, marked: string) {
  const [table, column] = marked.split('.');
  const erasing = String.raw`delete from countersign\.${table}\b|update countersign\.${table}\b[^;]*(\bset|,)\s+${column} =`;
  return new RegExp(erasing).test(source);
}

test('every column that a migration marks as personal is searched and erased', async () => {
  const database = await scratchDatabase();
  const [{ source, searched }] = await query(
    database.url,
    `select (select string_agg(prosrc, ';') from pg_proc where proname like 'erase\\_%') as source,
       array(select table_name || '.' || column_name from information_schema.view_column_usage
         where view_name = 'personal_texts') as searched`,
  ).finally(() => database.drop());
  const marked = readdirSync('migrations')
    .filter((name) => name.endsWith('.sql'))
    .flatMap((name) => markedIn(readFileSync(`migrations/${name}`, 'utf8')))
    .filter((column) => !MOVED.includes(column));

  expect(marked).toEqual(expect.arrayContaining(['requests.wish', ...NOT_SEARCHED]));
  expect(isErasedBy(source, 'requests.account')).toBe(false);
  expect({
    'add these to an erase_ function': marked.filter((column) => !isErasedBy(source, column)),
    'add these to the view personal_texts': marked.filter(
      (column) => ![...searched, ...NOT_SEARCHED].includes(column),
    ),
  }).toEqual({ 'add these to an erase_ function': [], 'add these to the view personal_texts': [] });
});
