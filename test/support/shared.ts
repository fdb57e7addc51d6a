import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, test } from '@jest/globals';

const SHARED = fileURLToPath(new URL('../../../shared', import.meta.url));

/** The path of a file in the folder of reference material that may lie beside the checkout. */
export function sharedFile(name: string) {
  return join(SHARED, name);
}

/** A suite that reads `sharedFile`s. Without the folder it is one skipped test, the only kind that CI allows. */
export function describeWithShared(name: string, suite: () => void) {
  if (existsSync(SHARED)) describe(name, suite);
  else test.skip(`${name} (needs ../shared)`, () => {});
}
