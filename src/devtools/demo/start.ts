import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Config, ModelSettings } from '../../config/config.ts';
import type { ConsoleSettings } from '../../config/console.ts';
import { loadConfig } from '../../config/load.ts';
import { ConfigWatch } from '../../config/watch.ts';
import type { Log } from '../../core/telemetry/log.ts';
import { newToken } from '../../core/value/id.ts';
import { UserError } from '../../core/value/user-error.ts';
import { startApp } from '../../runtime/app.ts';
import { BUILT_IN } from '../../runtime/built-in.ts';
import { inStateFolder } from '../../runtime/embedded-postgres/state-folder.ts';
import { openEnvironment, stateFolder } from '../../runtime/environment.ts';
import { asAnyone, connectDemoChat } from './chat.ts';
import { KeptFile } from './kept-file.ts';
import { LocalModelOffer } from './local-model/offer.ts';
import { freePortFrom, LOOPBACK, loopbackOnly } from './loopback.ts';
import { type DemoSystem, SYSTEMS } from './systems.ts';

const COMPANY = fileURLToPath(new URL('company.yml', import.meta.url));

/** The port is added once it is known. */
const CONSOLE: ConsoleSettings = { origin: 'http://localhost', auditors: [], signIn: undefined };

/** Not in the sample company's file, where a `console` section would need an identity provider. */
const SAMPLE_AUDITORS = ['audit'];

export interface DemoOptions {
  readonly port?: number | undefined;
  /** A config file in place of the sample company's. */
  readonly config?: string | undefined;
}

export interface Demo {
  readonly url: string;
  readonly folder: string;
  readonly model: string | undefined;
  /** The token that the demo made, if a caller of its config has it. */
  readonly callerToken: string | undefined;
  stop(): Promise<void>;
}

function isRunning(pid: number): boolean {
  try {
    // In a container, the process that was killed may well have had our own id.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Keeps a second demo from overwriting this one's files. Returns what gives the folder up. */
function claimFolder(folder: string): () => void {
  const file = join(folder, 'demo.pid');
  if (existsSync(file)) {
    const pid = Number(readFileSync(file, 'utf8'));
    if (isRunning(pid)) {
      throw new UserError(
        `The demo is already running, as process ${pid}. Stop it, or set COUNTERSIGN_STATE_DIR to another folder for a second one. If that process is not the demo, delete ${file}.`,
      );
    }
    rmSync(file);
  }
  writeFileSync(file, String(process.pid), { flag: 'wx' });
  return () => rmSync(file, { force: true });
}

/** Made at the first start and then kept, so that a connected MCP client still works after a restart. */
function keptCallerToken(folder: string): string {
  const file = new KeptFile<{ token: string }>(join(folder, 'caller.json'));
  const token = file.read()?.token ?? newToken();
  file.write({ token });
  return token;
}

/** What `company.yml`, or a copy of it, gives as the model's key when none is set. Nothing is then sent to the model. */
const NO_KEY = 'unset';

async function companyConfig(file: string | undefined, env: NodeJS.ProcessEnv): Promise<Config> {
  const config = await loadConfig(file ?? COMPANY, {
    env,
    ...BUILT_IN,
    defaultConsole: file === undefined ? { ...CONSOLE, auditors: SAMPLE_AUDITORS } : CONSOLE,
  });
  const keyless = config.model?.apiKey === NO_KEY || (file === undefined && !env.OPENAI_API_KEY?.trim());
  return { ...config, platforms: new Map(), model: keyless ? undefined : config.model };
}

export async function startDemo(options: DemoOptions, env: NodeJS.ProcessEnv, log: Log): Promise<Demo> {
  const folder = join(stateFolder(env), 'demo');
  const closers: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    while (closers.length > 0) await closers.pop()?.();
  };

  try {
    const systems: DemoSystem[] = [];
    await inStateFolder(folder, async () => {
      closers.push(claimFolder(folder));
      for (const open of SYSTEMS) {
        const system = await open(folder);
        systems.push(system);
        closers.push(() => system.stop());
      }
    });

    const token = keptCallerToken(folder);
    const variables = Object.assign(
      {},
      env,
      { DEMO_CALLER_TOKEN: token },
      ...systems.map((system) => system.variables),
    );
    let localModel: ModelSettings | undefined;
    const watch = await ConfigWatch.begin(options.config ?? COMPANY, async () =>
      forDemo(await companyConfig(options.config, variables)),
    );
    const company = await companyConfig(options.config, variables);
    const useModel = async (model: ModelSettings): Promise<void> => {
      localModel = model;
      const refusal = await watch.reload();
      if (refusal === undefined) return;
      localModel = undefined;
      throw new UserError(refusal);
    };
    const offer = company.model ? undefined : new LocalModelOffer(join(stateFolder(env), 'model'), useModel);
    const connection = connectDemoChat(company, systems, offer, folder, log);

    // Anyone here can act as anyone, so none of the user's own database, queue or key may be within reach.
    const environment = await openEnvironment({}, { stateDir: folder });
    closers.push(() => environment.close());

    const server = { host: LOOPBACK, port: await freePortFrom(options.port ?? company.server.port) };
    const site = {
      ...CONSOLE,
      auditors: company.console?.auditors ?? [],
      origin: `${CONSOLE.origin}:${server.port}`,
    };
    const forDemo = (loaded: Config): Config => ({
      ...loaded,
      server,
      console: site,
      model: localModel ?? loaded.model,
    });
    const config = forDemo(company);
    const app = await startApp({
      config,
      watch,
      environment,
      log,
      role: 'all',
      connections: [connection],
      guard: loopbackOnly,
      authentication: asAnyone,
    });
    closers.push(
      () => app.stop(),
      () => offer?.stop(),
    );
    const callerToken = [...config.callers.values()].find((caller) => caller.token === token)?.token;
    return { url: app.url, folder, model: config.model?.name, callerToken, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
