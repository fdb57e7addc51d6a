import { createHmac } from 'node:crypto';
import type { Config } from '../config/config.ts';
import { ConfigError } from '../config/error.ts';
import { withoutExcerpts } from '../config/report.ts';
import { credentialsOf } from '../config/secrets.ts';
import type { ConfigWatch, LoadedFile } from '../config/watch.ts';
import type { Text } from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import { newToken } from '../core/value/id.ts';
import { canonicalJson } from '../core/value/json.ts';
import { type Gateway, opsPlaces, type RulesInForceTracker } from '../gateway/index.ts';
import { messageAt } from '../messages/recipe.ts';
import * as wording from '../messages/wording/config-changes.ts';
import { reportConfig } from '../store/config-changes.ts';
import { SecretRemover } from '../tools/secret-remover.ts';

/** What the server and the platforms' connections were built from. */
function fixedAtStart({ server, platforms }: Config): Map<string, unknown> {
  return new Map([
    ['server', server],
    ...[...platforms].map(([{ name }, settings]) => [name, settings] as const),
  ]);
}

/** A config that was read from the files, and may replace the running one. */
interface Candidate extends LoadedFile {
  /** The changed settings that take effect only after a restart. */
  readonly restart: readonly string[];
  /** How many explicit reload requests, such as a SIGHUP, were waiting when it was read. */
  readonly requestCount: number;
}

function needingRestart(running: Config, next: Config): string[] {
  const both = [running, next].map(fixedAtStart);
  return [...new Set(both.flatMap((sections) => [...sections.keys()]))].flatMap((section) => {
    const [before, after] = both.map(
      (sections) => sections.get(section) as Record<string, unknown> | undefined,
    );
    if (!before || !after) return before === after ? [] : [section];
    return Object.keys(before)
      .filter((key) => canonicalJson([before[key]]) !== canonicalJson([after[key]]))
      .map((key) => `${section}.${key}`);
  });
}

/**
 * Puts the config file in force as it changes. A process offers a config only when its own file has changed, and only
 * in place of the one that it runs, so processes whose files differ for a while do not keep replacing each other's config.
 */
export class Reloader {
  private latest: Candidate | undefined;
  /** The latest, until it has been put in force or refused. */
  private pending: Candidate | undefined;
  /**
   * The latest, if another process's config was in force. It is tried again once this process's running config is
   * back in force.
   */
  private waiting: Candidate | undefined;

  constructor(
    private readonly watch: ConfigWatch,
    private readonly rulesInForce: RulesInForceTracker,
    private readonly gateway: () => Gateway,
  ) {}

  /** Reads the files if they have changed, and puts them in force once they have stopped changing. */
  async poll(): Promise<void> {
    const { watch } = this;
    if ((await watch.poll()) || watch.reloadRequests.length > (this.pending?.requestCount ?? 0))
      return this.read();
    if (this.waiting && !this.rulesInForce.lag)
      [this.pending, this.waiting] = [{ ...this.waiting, requestCount: 0 }, undefined];
    if (!this.pending || !watch.hasStoppedChanging) return;
    const refusal = await this.tryToPutInForce(this.pending);
    for (const tell of watch.reloadRequests.splice(0, this.pending.requestCount)) tell(refusal);
    this.pending = undefined;
  }

  private async read(): Promise<void> {
    this.waiting = undefined;
    const running = this.rulesInForce.current.config;
    if (this.latest?.config === running) this.watch.sources = this.latest.sources;
    const loaded = { requestCount: this.watch.reloadRequests.length, ...(await this.watch.read()) };
    const { config: next } = loaded;
    if (next instanceof Error) {
      this.pending = { ...loaded, restart: [] };
      return this.rulesInForce.offer(undefined);
    }
    const { server, platforms } = running;
    const config = { ...next, server, platforms };
    this.latest = this.pending = { ...loaded, config, restart: needingRestart(running, next) };
    this.rulesInForce.offer(config);
  }

  /** Returns why the config is not in force, if it is not. */
  private async tryToPutInForce(candidate: Candidate): Promise<string | undefined> {
    const { config, cutShort, restart } = candidate;
    const source = [...candidate.sources.values()].join('\0');
    const wasRequested = candidate.requestCount > 0;
    const { watch, rulesInForce } = this;
    await rulesInForce.refresh();
    const { log, config: running } = this.gateway();
    if (config instanceof Error) return this.refuse(source, this.explain(config));
    if (config.tenant !== running.tenant) return this.refuse(source, wording.otherTenant(watch.file));
    // A file that looks half-written is refused, unless somebody asked for this reload or another process has put it
    // in force.
    if (cutShort && !wasRequested && running !== config)
      return this.refuse(source, wording.cutShort(cutShort));

    const inForce = await rulesInForce.putInForce(config, {
      cause: 'reload',
      replaces: wasRequested ? undefined : running.digest,
      // The same text may mean new credentials, in the files that it names.
      news: this.reportIdOf('reloaded', wasRequested ? newToken() : source),
      needsRestart: restart,
      note: restart.length > 0 ? wording.restartNote(watch.file, restart) : undefined,
    });
    if (!inForce) {
      this.waiting = candidate;
      log.warn({ why: rulesInForce.lag }, 'another config or key has come into force, so this one waits');
      return rulesInForce.lag ?? 'Another config has come into force.';
    }
    log.info({ config: config.digest, needsRestart: restart }, 'the config was reloaded');
    return undefined;
  }

  private explain(error: Error): string {
    const { config } = this.gateway();
    const said =
      error instanceof ConfigError
        ? withoutExcerpts(error)
        : `${this.watch.file} could not be loaded (${(error as NodeJS.ErrnoException).code ?? error.name}). Run countersign check to see why.`;
    // The loader hides the credentials that it finds in the new file. A credential of the running config may stand
    // elsewhere in that file.
    return new SecretRemover(credentialsOf(config, this.gateway().key)).text(said);
  }

  private async refuse(source: string, cause: Text): Promise<string> {
    const why = inEnglish(cause);
    const gateway = this.gateway();
    await reportConfig(gateway.db, {
      news: this.reportIdOf('refused', source),
      event: { type: 'config_refused', text: why },
      messages: opsPlaces(gateway).map((place) => messageAt(place, wording.refusedConfigNote(cause))),
    });
    gateway.log.error({ why }, 'the new config was not put in force');
    return why;
  }

  /**
   * Lets several processes report one outcome only once. It is an HMAC, since a password in the text could be
   * guessed from a plain digest.
   */
  private reportIdOf(outcome: string, source: string): string {
    return createHmac('sha256', this.gateway().key).update(`${outcome} ${source}`).digest('hex');
  }
}
