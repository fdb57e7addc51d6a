import { constants, loadavg } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { cleanUp } from './cleanup.ts';
import { expectEachWrittenOnce } from './contender.ts';
import { asJson, asText, type Result } from './report.ts';
import type { Run, Scenario } from './scenario.ts';
import { api, waitingCallers } from './scenarios/api.ts';
import { audit } from './scenarios/audit.ts';
import { awaiting } from './scenarios/awaiting.ts';
import { burst } from './scenarios/burst.ts';
import { click } from './scenarios/click.ts';
import { consolePages } from './scenarios/console.ts';
import { documents } from './scenarios/documents.ts';
import { largeConfig } from './scenarios/large-config.ts';
import { longCase } from './scenarios/long-case.ts';
import { openapi } from './scenarios/openapi.ts';
import { profileOn } from './scenarios/profile.ts';
import { slowModel } from './scenarios/slow-model.ts';
import { start } from './scenarios/start.ts';
import { stored } from './scenarios/stored.ts';
import { teams } from './scenarios/teams.ts';
import { cpu, postgres, redis } from './scenarios/throughput.ts';
import { year } from './scenarios/year.ts';
import { written } from './scenarios/written.ts';

const BY_DEFAULT = { redis, postgres, cpu, click };
const ALL = {
  ...BY_DEFAULT,
  api,
  'waiting-callers': waitingCallers,
  audit,
  burst,
  awaiting,
  stored,
  year,
  written,
  console: consolePages,
  'slow-model': slowModel,
  'long-case': longCase,
  start,
  documents,
  teams,
  'large-config': largeConfig,
  openapi,
};
const SCENARIOS: Record<string, Scenario> = {
  ...ALL,
  'profile-redis': profileOn('redis'),
  'profile-postgres': profileOn('postgres'),
};

function positive(text: string): number {
  const value = Number(text);
  if (Number.isFinite(value) && value > 0) return value;
  throw new InvalidArgumentError('It must be a number above zero, such as 0.1.');
}

const program = new Command('npm run bench --')
  .description('Measures the built product beside DBOS. See docs/performance.md.')
  .addArgument(
    new Argument('[scenario...]', 'what to run')
      .choices(['all', ...Object.keys(SCENARIOS)])
      .default(Object.keys(BY_DEFAULT)),
  )
  .option('--scale <factor>', 'multiplies every size', positive, 1)
  .option('--json', 'print JSON in place of the table')
  .parse();
if (process.platform !== 'linux')
  program.error('The benchmark reads CPU times from /proc, so it needs Linux.');

const { scale, json } = program.opts<{ scale: number; json?: true }>();
const names = new Set(
  (program.processedArgs[0] as string[]).flatMap((name) => (name === 'all' ? Object.keys(ALL) : name)),
);
const run: Run = { sized: (count) => Math.ceil(count * scale) };
const loadAverage = loadavg()[0]!;

// Postgres runs in a session of its own, out of the signal's reach.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => void cleanUp().finally(() => process.exit(128 + constants.signals[signal])));
}

const results: Result[] = [];
for (const name of names) {
  const scenario = SCENARIOS[name]!;
  console.error(`Running ${name}…`);
  try {
    results.push({ scenario: name, method: scenario.method(run), figures: await scenario.measure(run) });
    expectEachWrittenOnce();
  } finally {
    await cleanUp();
  }
}
console.log((json ? asJson : asText)({ scale, loadAverage, results }));
