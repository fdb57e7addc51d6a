import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { SECOND } from '../core/value/duration.ts';
import type { Config } from './config.ts';
import { connectorFile, isOwnConnector } from './connectors/connector.ts';
import { connectorEntries } from './connectors/index.ts';
import { looksCutShort } from './cut-short.ts';
import { ConfigDocument } from './document.ts';
import { includedFiles, includePatterns } from './includes.ts';
import { MistakeList } from './mistake-list.ts';
import { readSource } from './source.ts';
import type { EnvironmentVariables } from './variables.ts';

/** The paths are polled, because that also sees through renames, swapped links and network file systems. */
export const POLL_EVERY_MS = SECOND / 2;
/**
 * How long the files must stay unchanged. It is several polls, so that every process has read them before one puts
 * them in force.
 */
const UNCHANGED_FOR_MS = 1.5 * SECOND;

interface Stamp {
  readonly exists: boolean;
  /** The same while the file is written in place. */
  readonly inode: string;
  readonly version: string;
  /** Its last change kept the inode. */
  readonly inPlace: boolean;
}

interface NamedFiles {
  readonly patterns: readonly string[];
  readonly connectors: readonly string[];
}

const NO_FILES: NamedFiles = { patterns: [], connectors: [] };

/** The text of the main file, of each included one and of the company's own connectors, by path. */
export type ConfigSources = ReadonlyMap<string, string>;

/** The files at one moment, and what came of loading them. */
export interface LoadedFile {
  readonly sources: ConfigSources;
  readonly config: Config | Error;
  /** A file that looks half-written: it was overwritten in place, and the end of its earlier text is missing. */
  readonly cutShort: string | undefined;
}

async function stampOf(file: string, last: Stamp | undefined): Promise<Stamp> {
  const stats = await stat(file, { bigint: true }).catch(() => undefined);
  const inode = `${stats?.dev} ${stats?.ino}`;
  const version = `${inode} ${stats?.size} ${stats?.mtimeNs} ${stats?.ctimeNs}`;
  return version === last?.version
    ? last
    : { exists: stats !== undefined, inode, version, inPlace: inode === last?.inode };
}

/** Follows the config file, those that it includes and the company's own connectors, as they change, appear and go. */
export class ConfigWatch {
  /** A callback for each `reload()` that waits for its result. It gets the reason if the reload is refused. */
  readonly reloadRequests: ((refusal: string | undefined) => void)[] = [];
  /** The texts of the config in force. */
  sources: ConfigSources = new Map();
  private changedAt = -Infinity;
  private stamps = new Map<string, Stamp>();
  /** By file of the config: the other files that it names. */
  private named = new Map<string, NamedFiles>();

  private constructor(
    readonly file: string,
    private readonly load: (file: string) => Promise<Config>,
    private readonly env: EnvironmentVariables,
  ) {}

  /** To be called before the first load, so that a change during start-up is seen as one. */
  static async begin(
    file: string,
    load: (file: string) => Promise<Config>,
    env: EnvironmentVariables = process.env,
  ): Promise<ConfigWatch> {
    const watch = new ConfigWatch(file, load, env);
    await watch.restamp();
    watch.sources = await watch.readSources();
    return watch;
  }

  /** Asks for the files to be loaded and put in force, changed or not. Returns why that was refused, if it was. */
  reload(): Promise<string | undefined> {
    return new Promise((resolve) => this.reloadRequests.push(resolve));
  }

  get hasStoppedChanging(): boolean {
    return performance.now() - this.changedAt >= UNCHANGED_FOR_MS;
  }

  /** Whether a file has changed, appeared or gone since the last poll. */
  async poll(): Promise<boolean> {
    const hasChanged = await this.restamp();
    if (hasChanged) this.changedAt = performance.now();
    return hasChanged;
  }

  /** Loads the files. Close the result's targets when done, and use it only if the next poll finds no change. */
  async read(): Promise<LoadedFile> {
    let sources: ConfigSources = new Map();
    try {
      sources = await this.readSources();
      return { sources, cutShort: await this.firstCutShort(sources), config: await this.load(this.file) };
    } catch (error) {
      return { sources, config: error as Error, cutShort: undefined };
    }
  }

  private async restamp(): Promise<boolean> {
    const { file: main, stamps: before } = this;
    const [stamps, named] = [new Map<string, Stamp>(), new Map<string, NamedFiles>()];
    const stampAll = async (files: readonly string[]): Promise<void> => {
      const found = files.map(async (file) => [file, await stampOf(file, before.get(file))] as const);
      for (const [file, stamp] of await Promise.all(found)) stamps.set(file, stamp);
    };
    const follow = async (files: readonly string[]): Promise<void> => {
      await stampAll(files);
      for (const file of files) {
        const changed = stamps.get(file) === before.get(file) ? undefined : await this.filesNamedIn(file);
        named.set(file, changed ?? this.named.get(file) ?? NO_FILES);
      }
    };
    await follow([main]);
    await follow(await includedFiles(main, named.get(main)?.patterns ?? [], new MistakeList()));
    await stampAll([...named.values()].flatMap(({ connectors }) => connectors));
    [this.stamps, this.named] = [stamps, named];
    return stamps.size !== before.size || [...stamps].some(([file, stamp]) => stamp !== before.get(file));
  }

  /** Nothing while the file cannot be parsed. What it named before then stays, and loading it says what is wrong. */
  private async filesNamedIn(file: string): Promise<NamedFiles | undefined> {
    try {
      const source = await readSource(file);
      if (!/include|connector/.test(source)) return NO_FILES;
      const { value } = await ConfigDocument.read(file, this.env, source);
      return {
        patterns: includePatterns(value, new MistakeList()),
        connectors: connectorEntries(value).flatMap(([, { connector }]) =>
          typeof connector === 'string' && isOwnConnector(connector)
            ? connectorFile(connector, dirname(file))
            : [],
        ),
      };
    } catch {
      return undefined;
    }
  }

  private async readSources(): Promise<ConfigSources> {
    const sources = new Map<string, string>();
    // A connector that is missing is left to the loader, which reports it at the target that names it.
    for (const [file, { exists }] of this.stamps)
      if (exists || this.named.has(file)) sources.set(file, await readSource(file));
    return sources;
  }

  private async firstCutShort(sources: ConfigSources): Promise<string | undefined> {
    for (const [file, source] of sources) {
      const before = this.sources.get(file) ?? source;
      if (before !== source && this.stamps.get(file)?.inPlace && (await looksCutShort(before, source)))
        return file;
    }
    return undefined;
  }
}
