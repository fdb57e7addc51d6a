import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import Postgrator from 'postgrator';
import { digestOfText } from '../core/value/digest.ts';
import { PACKAGE_FOLDER } from '../core/value/package-folder.ts';
import { UserError } from '../core/value/user-error.ts';
import { cannotConnect, CONNECT_LIMIT_MS } from './database.ts';

const FUNCTIONS_FOLDER = join(PACKAGE_FOLDER, 'migrations', 'functions');

/** The definitions of all SQL functions, as one script. */
async function readFunctions(): Promise<string> {
  const names = (await readdir(FUNCTIONS_FOLDER)).filter((name) => name.endsWith('.sql')).toSorted();
  const files = await Promise.all(names.map((name) => readFile(join(FUNCTIONS_FOLDER, name), 'utf8')));
  return files.join('\n').replaceAll('\r\n', '\n');
}

async function hasFunctions(client: pg.Client, functions: string): Promise<boolean> {
  const { rows } = await client.query('select from countersign.applied_functions where digest = $1', [
    digestOfText(functions),
  ]);
  return rows.length > 0;
}

async function applyFunctions(client: pg.Client, functions: string): Promise<void> {
  // A function may call one that is defined after it.
  await client.query(
    `set local check_function_bodies = off; ${functions}; delete from countersign.applied_functions`,
  );
  await client.query('insert into countersign.applied_functions values ($1)', [digestOfText(functions)]);
}

interface Schema {
  /** Whether a migration is missing, or the functions are not those of this release. */
  readonly isBehind: boolean;
  /** Returns how many migrations it applied. */
  readonly update: () => Promise<number>;
}

/** One transaction under one lock: processes that start together migrate once, also behind a pooler. */
async function withSchema<Result>(
  databaseUrl: string,
  use: (schema: Schema) => Promise<Result>,
): Promise<Result> {
  const functions = await readFunctions();
  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: CONNECT_LIMIT_MS });
  // A broken connection also fails the query in progress, which is where it is reported.
  client.on('error', () => undefined);
  await client.connect().catch(cannotConnect);
  try {
    const postgrator = new Postgrator({
      driver: 'pg',
      migrationPattern: `${PACKAGE_FOLDER.replaceAll(/[*?[\]{}()]/g, '\\$&')}/migrations/*.sql`,
      schemaTable: 'countersign.migrations',
      newline: 'LF',
      execQuery: (sql) => client.query(sql),
    });
    // The timeout frees the lock if this process freezes while it holds it.
    await client.query(`begin; set local idle_in_transaction_session_timeout = '10s';
      select pg_advisory_xact_lock(hashtextextended('countersign.migrations', 0))`);
    const [found, known] = [await postgrator.getDatabaseVersion(), await postgrator.getMaxVersion()];
    if (found > known) {
      throw new UserError(
        `The database has schema version ${found}, and this release knows only ${known}. Run the newer release.`,
      );
    }
    const update = async (): Promise<number> => {
      const applied = await postgrator.migrate();
      await applyFunctions(client, functions);
      return applied.length;
    };
    const result = await use({ isBehind: found < known || !(await hasFunctions(client, functions)), update });
    await client.query('commit');
    return result;
  } finally {
    await client.end();
  }
}

/** Brings the schema up to date, and returns how many migrations that took. */
export function migrate(databaseUrl: string): Promise<number> {
  return withSchema(databaseUrl, async (schema) => (schema.isBehind ? schema.update() : 0));
}

export function isBehind(databaseUrl: string): Promise<boolean> {
  return withSchema(databaseUrl, async (schema) => schema.isBehind);
}

export async function requireMigrated(databaseUrl: string): Promise<void> {
  if (await isBehind(databaseUrl))
    throw new UserError(
      'This database is not set up for this release. Check DATABASE_URL, or run "countersign migrate".',
    );
}
