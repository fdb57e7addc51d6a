import { handOver } from './run.js';
import { setUp } from './set-up.js';

await setUp();
await handOver([
  '--experimental-vm-modules',
  '--disable-warning=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
  ...process.argv.slice(2),
]);
