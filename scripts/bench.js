import { build, compile } from './dist.js';
import { installPackages } from './packages.js';
import { handOver } from './run.js';

build();
installPackages('bench/dbos');
compile('bench');
compile('bench/dbos');
await handOver(['bench/dist/bench/main.js', ...process.argv.slice(2)]);
