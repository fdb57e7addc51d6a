import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Agent } from 'undici';
import { newToken } from '../../core/value/id.ts';
import { BotProcess, runCommand } from './bot-process.ts';
import { Company } from './company.ts';
import { ScratchPostgres } from './postgres.ts';
import { type ScratchRedis, startRedis } from './redis.ts';
import type { DrillRun } from './run.ts';
import type { SeededRandom } from './seeded-random.ts';
import { SlackStandIn } from './slack/stand-in.ts';
import { Targets } from './targets.ts';

/** So that one is usually at work while one is frozen and one is starting. */
const WORKERS = 3;

export type Queue = 'redis' | 'postgres';

/** The bot, and everything around it. */
export interface DrillSetUp {
  readonly run: DrillRun;
  readonly random: SeededRandom;
  readonly company: Company;
  readonly slack: SlackStandIn;
  /** For the callers' requests. */
  readonly dispatcher: Agent;
  readonly targets: Targets;
  readonly postgres: ScratchPostgres;
  readonly key: string;
  readonly redis: ScratchRedis | undefined;
  readonly processes: readonly BotProcess[];
  readonly command: (...args: string[]) => Promise<string>;
}

interface Setting {
  readonly run: DrillRun;
  readonly random: SeededRandom;
  readonly folder: string;
  readonly command: string;
  readonly queue: Queue;
  readonly leavers: readonly string[];
}

/** Starts everything but the bot. Each part adds to `closers` as it starts, so a failed start is undone too. */
export async function setUpDrill(setting: Setting, closers: (() => Promise<void>)[]): Promise<DrillSetUp> {
  const { run, random, folder, command, queue, leavers } = setting;
  const postgres = await ScratchPostgres.start(folder);
  closers.push(() => postgres.stop());
  const redis = queue === 'redis' ? await startRedis() : undefined;
  if (redis) closers.push(() => redis.stop());
  const slack = await new SlackStandIn().on('error', (error) => run.end(error)).start();
  closers.push(() => slack.stop());
  const dispatcher = new Agent();
  closers.push(() => dispatcher.destroy());
  const targets = new Targets(run, random.for('targets'));
  closers.push(() => targets.stop());
  await targets.start();

  const company = new Company(join(folder, 'countersign.yml'), { slack, targets: targets.samples }, leavers);
  await company.writeConfig();
  const key = newToken();
  // The database of a failed drill is kept, and can be read only with this.
  await writeFile(join(folder, 'key'), key, { mode: 0o600 });
  const launch = {
    command,
    config: company.file,
    env: {
      DATABASE_URL: postgres.url,
      REDIS_URL: redis?.url,
      COUNTERSIGN_KEY: key,
      // Starting processes is most of a drill's cost, and Node 22 and later can keep what they compile.
      NODE_COMPILE_CACHE: join(folder, 'compiled'),
    },
  };
  const web = new BotProcess('web', 'web', launch, run);
  // Slack knows only the first. Callers use both, and race on them.
  const secondWeb = new BotProcess('web2', 'web', launch, run);
  const workers = Array.from(
    { length: WORKERS },
    (_, n) => new BotProcess(`worker${n + 1}`, 'worker', launch, run),
  );
  slack.appUrl = () => web.url;
  targets.justThawed = (caller) => workers.some(({ name, justThawed }) => name === caller && justThawed);
  return {
    run,
    random,
    company,
    slack,
    dispatcher,
    targets,
    postgres,
    key,
    redis,
    processes: [...workers, web, secondWeb],
    command: (...args) => runCommand(launch, args),
  };
}
