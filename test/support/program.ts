import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from '@jest/globals';
import { pathFolders } from '../../src/runtime/embedded-postgres/install.ts';

/** A suite that needs `program`, and is given its path. Without it the suite is one skipped test, which CI refuses. */
export function describeWithProgram(
  program: string,
  name: string,
  suite: (path: string) => void,
  isFit = (_path: string) => true,
) {
  const path = pathFolders()
    .map((folder) => join(folder, program))
    .find((candidate) => existsSync(candidate) && isFit(candidate));
  if (path) describe(name, () => suite(path));
  else test.skip(`${name} (needs ${program})`, () => {});
}
