import { type Role, startApp } from '../app.ts';
import { createLog } from '../telemetry/log.ts';
import { readConfig } from './config.ts';
import { withEnvironment } from './database.ts';
import { untilSignalled } from './signals.ts';

export async function start(file: string, role: Role): Promise<void> {
  const signalled = untilSignalled();
  const config = await readConfig(file);
  const log = createLog(process.env['COUNTERSIGN_LOG_LEVEL']);
  await withEnvironment(async (environment) => {
    const app = await startApp({
      config,
      environment,
      log,
      role,
      metricsToken: process.env['COUNTERSIGN_METRICS_TOKEN'],
    });
    log.info(
      { role, url: app.url, tenant: config.tenant, queue: environment.redisUrl ? 'redis' : 'postgres' },
      'ready',
    );
    await signalled;
    log.info('stopping');
    await app.stop();
  });
}
