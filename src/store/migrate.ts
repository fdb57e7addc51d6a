import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import pg from 'pg';
import Postgrator from 'postgrator';
import { Complaint } from '../value/complaint.ts';
import { cannotConnect, CONNECT_LIMIT_MS } from './database.ts';

const PACKAGE_FOLDER = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));

/** Brings the schema up to date, and returns how many migrations that took. */
export async function migrate(databaseUrl: string): Promise<number> {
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
    // One transaction under one lock: processes that start together migrate once, also behind a pooler.
    await client.query(`begin; select pg_advisory_xact_lock(hashtextextended('countersign.migrations', 0))`);
    const [found, known] = [await postgrator.getDatabaseVersion(), await postgrator.getMaxVersion()];
    if (found > known) {
      throw new Complaint(
        `The database has schema version ${found}, and this release knows only ${known}. Run the newer release.`,
      );
    }
    const applied = await postgrator.migrate();
    await client.query('commit');
    return applied.length;
  } finally {
    await client.end();
  }
}
