import { builtInAdapters } from '../../adapters/built-in.ts';
import type { Config } from '../config/config.ts';
import { loadConfig } from '../config/load.ts';

export function readConfig(file: string): Promise<Config> {
  return loadConfig(file, { env: process.env, adapters: builtInAdapters });
}
