import { builtInAdapters } from '../../adapters/built-in.ts';
import { closeTargets, loadConfig } from '../config/load.ts';
import { summarise } from '../config/summary.ts';

/** Prints what the config means. It starts and connects nothing; a ConfigError is the caller's to print. */
export async function check(file: string): Promise<void> {
  const config = await loadConfig(file, { env: process.env, adapters: builtInAdapters });
  await closeTargets(config);
  process.stdout.write(summarise(config));
}
