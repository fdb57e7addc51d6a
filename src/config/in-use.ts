import type { Log } from '../telemetry/log.ts';
import type { Config } from './config.ts';
import { closeTargets } from './load.ts';

/** Counts who uses each config, and closes its targets when the last of them lets go. */
export class ConfigsInUse {
  private readonly users = new Map<Config, number>();

  constructor(private readonly log: Log) {}

  take(config: Config): void {
    this.users.set(config, (this.users.get(config) ?? 0) + 1);
  }

  release(config: Config): void {
    const left = (this.users.get(config) ?? 0) - 1;
    if (left > 0) this.users.set(config, left);
    else if (this.users.delete(config))
      closeTargets(config).catch((err: unknown) => this.log.warn({ err }, 'an old target did not close'));
  }

  async closeAll(): Promise<void> {
    const configs = [...this.users.keys()];
    this.users.clear();
    await Promise.all(configs.map(closeTargets));
  }
}
