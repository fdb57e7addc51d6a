import { handOver } from './run.js';
import { setUp } from './set-up.js';

await setUp();
await handOver(['dist/src/cli/main.js', 'demo', ...process.argv.slice(2)]);
