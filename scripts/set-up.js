import { build } from './dist.js';
import { checkNode, installPackages } from './packages.js';

/** Takes a fresh clone to a built one with a Postgres to run. Each step does nothing when it is already done. */
export async function setUp() {
  checkNode();
  installPackages();
  build();
  // Loaded late, because it finds Postgres with the code that was just built.
  const { installPostgres } = await import('./postgres.js');
  installPostgres();
}
