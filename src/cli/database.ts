import { counted } from '../cards/wording/values.ts';
import { Database } from '../store/database.ts';
import { type Environment, openEnvironment } from '../store/environment.ts';
import { migrate, requireMigrated } from '../store/migrate.ts';
import { createLog } from '../telemetry/log.ts';

export async function withEnvironment(use: (environment: Environment) => Promise<void>): Promise<void> {
  const environment = await openEnvironment(process.env);
  try {
    await use(environment);
  } finally {
    await environment.close();
  }
}

/** For the commands that work beside the bot. They never migrate: a running older release may need the old schema. */
export function withDatabase(
  tenant: string,
  use: (db: Database, environment: Environment) => Promise<void>,
): Promise<void> {
  return withEnvironment(async (environment) => {
    await requireMigrated(environment.databaseUrl);
    const db = new Database(environment.databaseUrl, tenant, createLog('warn'));
    try {
      await use(db, environment);
    } finally {
      await db.close();
    }
  });
}

export function migrateDatabase(): Promise<void> {
  return withEnvironment(async ({ databaseUrl }) => {
    const applied = await migrate(databaseUrl);
    console.log(applied === 0 ? 'The database is up to date.' : `Applied ${counted(applied, 'migration')}.`);
  });
}
