import type { Config } from '../config/config.ts';
import type { Database } from '../store/database.ts';
import type { Log } from '../telemetry/log.ts';
import type { Door } from './door.ts';

/** The platforms that the config names. An SDK is loaded only if it is used. */
export async function doorsOf({ slack, teams }: Config, db: Database, log: Log): Promise<Door[]> {
  return [
    ...(slack ? [(await import('./slack/door.ts')).slackDoor(slack, log)] : []),
    ...(teams ? [(await import('./teams/door.ts')).teamsDoor(teams, db, log)] : []),
  ];
}
