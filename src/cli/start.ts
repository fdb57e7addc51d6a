import { type Role, startApp } from '../app.ts';
import { ConfigWatch } from '../config/watch.ts';
import { createLog } from '../telemetry/log.ts';
import { startTracing } from '../telemetry/tracing.ts';
import { Complaint } from '../value/complaint.ts';
import { readConfig } from './config.ts';
import { withEnvironment } from './database.ts';
import { untilSignalled } from './signals.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

function logLevel(): string {
  const level = process.env['COUNTERSIGN_LOG_LEVEL']?.trim().toLowerCase() || 'info';
  if (LOG_LEVELS.includes(level)) return level;
  throw new Complaint(`COUNTERSIGN_LOG_LEVEL is "${level}". Set it to one of ${LOG_LEVELS.join(', ')}.`);
}

export async function start(file: string, role: Role): Promise<void> {
  const signalled = untilSignalled();
  const watch = await ConfigWatch.begin(file, readConfig);
  process.on('SIGHUP', () => (watch.insisted = true));
  const config = await readConfig(file);
  const log = createLog(logLevel());
  const tracing = await startTracing(log);
  await withEnvironment(async (environment) => {
    const app = await startApp({
      config,
      watch,
      environment,
      log,
      role,
      trace: tracing?.observe,
      metricsToken: process.env['COUNTERSIGN_METRICS_TOKEN'],
    });
    log.info(
      { role, url: app.url, tenant: config.tenant, queue: environment.redisUrl ? 'redis' : 'postgres' },
      'ready',
    );
    await signalled;
    log.info('stopping');
    await app.stop();
    await tracing?.stop();
  });
}
