import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import pg from 'pg';
import Postgrator from 'postgrator';
import { Complaint } from '../value/complaint.ts';
import { cannotConnect, CONNECT_LIMIT_MS } from './database.ts';

const PACKAGE_FOLDER = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));

/** One transaction under one lock: processes that start together migrate once, also behind a pooler. */
async function withSchema<Result>(
  databaseUrl: string,
  use: (postgrator: Postgrator, behind: boolean) => Promise<Result>,
): Promise<Result> {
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
      throw new Complaint(
        `The database has schema version ${found}, and this release knows only ${known}. Run the newer release.`,
      );
    }
    const result = await use(postgrator, found < known);
    await client.query('commit');
    return result;
  } finally {
    await client.end();
  }
}

/** Brings the schema up to date, and returns how many migrations that took. */
export function migrate(databaseUrl: string): Promise<number> {
  return withSchema(databaseUrl, async (postgrator) => (await postgrator.migrate()).length);
}

export function isBehind(databaseUrl: string): Promise<boolean> {
  return withSchema(databaseUrl, async (_postgrator, behind) => behind);
}

export async function requireMigrated(databaseUrl: string): Promise<void> {
  if (await isBehind(databaseUrl))
    throw new Complaint(
      'This database is not set up for this release. Check DATABASE_URL, or run "countersign migrate".',
    );
}
