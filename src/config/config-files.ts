import { dirname, isAbsolute, relative, resolve } from 'node:path';
import type { KeyPath, Mistake } from '../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import { nearest } from '../core/value/nearest.ts';
import { MODULE_PATH, namesModule } from '../tools/extension/modules.ts';
import { IN_CONNECTOR } from './connectors/connector-target.ts';
import { ConfigDocument } from './document.ts';
import { ConfigError } from './error.ts';
import { INCLUDABLE_SECTIONS, includedFiles, includePatterns } from './includes.ts';
import { MistakeList } from './mistake-list.ts';
import type { EnvironmentVariables } from './variables.ts';

const SECTIONS = Object.keys(INCLUDABLE_SECTIONS);

/** Where an included entry was written: its file, and its name or position there. */
interface EntryOrigin {
  readonly document: ConfigDocument;
  readonly key: string | number;
}

/** The main file and those that it includes, as one set of settings. Each mistake is traced back to its own file. */
export class ConfigFiles {
  readonly root: JsonObject;
  readonly documents: ConfigDocument[];
  /** By the section and the entry's name or position in `root`. */
  readonly #origins = new Map<string, EntryOrigin>();

  /** The files of the connectors that targets name, by path. */
  readonly #connectors = new Map<unknown, ConfigDocument>();

  private constructor(readonly main: ConfigDocument) {
    this.root = main.value as JsonObject;
    this.documents = [main];
  }

  /** Reads the main file alone. */
  static async open(file: string, env: EnvironmentVariables): Promise<ConfigFiles> {
    const main = await ConfigDocument.read(file, env);
    if (isJsonObject(main.value)) return new ConfigFiles(main);
    main.assertSound([], []);
    throw new ConfigError(
      `${file}: The file holds no settings. A config begins with the lines \`format: 1\` and \`tenant: NAME\`.`,
    );
  }

  /** Adds the entries of the included files. Throws if one cannot be found or does not fit, since much would seem missing. */
  async readIncluded(): Promise<void> {
    const { main } = this;
    const mistakeList = new MistakeList();
    const files = await includedFiles(main.file, includePatterns(this.root, mistakeList), mistakeList);
    if (mistakeList.mistakes.length > 0)
      main.assertSound(
        mistakeList.mistakes,
        [],
        main.flaws.filter(({ path }) => path[0] === 'include'),
      );
    for (const file of files) {
      const document = await main.readAnother(file);
      this.documents.push(document);
      const mistakes = this.#add(document);
      if (mistakes.length > 0)
        document.assertSound(
          mistakes,
          [],
          document.flaws.filter(({ unset }) => !unset),
        );
    }
  }

  /** Lets mistakes be reported in a connector's file. */
  addConnector(document: ConfigDocument): void {
    this.#connectors.set(document.file, document);
  }

  /** The folder from which the paths in this entry start. */
  folderOf(section: string, name: string): string {
    return dirname(resolve(this.#originOf([section, name]).document.file));
  }

  /** Puts another value in the place of one entry of a section, and forgets that entry's flaws. */
  replace(section: string, name: string, value: Json): void {
    this.#originOf([section, name]).document.replace(section, name, value);
    (this.root[section] as JsonObject)[name] = value;
  }

  /** Throws if a file has flaws or there are `mistakes`, with a report for each such file. */
  assertSound(mistakes: readonly Mistake[], secrets: readonly string[]): void {
    const byDocument = new Map(
      [...this.documents, ...this.#connectors.values()].map((document): [ConfigDocument, Mistake[]] => [
        document,
        [],
      ]),
    );
    for (const { path, message } of mistakes) {
      const origin = this.#originOf(path);
      byDocument.get(origin.document)?.push({ path: origin.path, message });
    }
    const variables = this.documents.flatMap((document) => document.variables);
    const reports = [...byDocument].flatMap(
      ([document, own]) => document.reportOf(own, secrets, document.flaws, variables)?.message ?? [],
    );
    if (reports.length > 0) throw new ConfigError(reports.join('\n\n'));
  }

  #originOf(path: KeyPath): { document: ConfigDocument; path: KeyPath } {
    const connector = path[0] === IN_CONNECTOR && this.#connectors.get(path[1]);
    if (connector) return { document: connector, path: path.slice(2) };
    const origin = this.#origins.get(path.slice(0, 2).join('\n'));
    return origin
      ? { document: origin.document, path: path.with(1, origin.key) }
      : { document: this.main, path };
  }

  #add(document: ConfigDocument): Mistake[] {
    const sections = document.value ?? {};
    if (!isJsonObject(sections))
      return [
        {
          path: [],
          message: 'An included file holds sections. Put these entries under one, such as `tools:`.',
        },
      ];
    return Object.entries(sections).flatMap(([section, entries]): Mistake[] => {
      const refused = (message: string): Mistake[] => [{ path: [section], message }];
      if (!SECTIONS.includes(section)) {
        const meant = nearest(section, SECTIONS);
        const fix = meant ? `Did you mean \`${meant}\`?` : `Put anything else in ${this.main.file}.`;
        return refused(`An included file may have only these sections: ${SECTIONS.join(', ')}. ${fix}`);
      }
      if (entries === null || entries === undefined) return [];
      if (INCLUDABLE_SECTIONS[section] === 'listed') {
        if (!Array.isArray(entries))
          return refused(`\`${section}\` is a list. Begin each entry with a dash.`);
        this.#addListed(document, section, entries);
        return [];
      }
      return isJsonObject(entries)
        ? this.#addNamed(document, section, entries)
        : refused(`\`${section}\` is a set of keys. Write each entry as \`NAME: …\`.`);
    });
  }

  #addListed(document: ConfigDocument, section: string, entries: readonly Json[]): void {
    const all = (this.root[section] ??= []);
    // The main file's own section is misshapen, which the loader reports.
    if (!Array.isArray(all)) return;
    for (const [key, entry] of entries.entries()) {
      this.#origins.set(`${section}\n${all.length}`, { document, key });
      all.push(entry);
    }
  }

  #addNamed(document: ConfigDocument, section: string, entries: JsonObject): Mistake[] {
    const all = (this.root[section] ??= {});
    if (!isJsonObject(all)) return [];
    return Object.entries(entries).flatMap(([key, entry]) => {
      const path = [section, key];
      if (Object.hasOwn(all, key)) {
        const message = `\`${key}\` is also declared at ${this.#placeOf(path)}. Rename or remove one.`;
        return { path, message };
      }
      this.#origins.set(path.join('\n'), { document, key });
      all[key] = this.#withModulePath(document, section, entry);
      return [];
    });
  }

  /** The file and line of a path, as `FILE:LINE`. */
  #placeOf(path: KeyPath): string {
    const origin = this.#originOf(path);
    return `${origin.document.file}:${origin.document.lineOf(origin.path)}`;
  }

  /** Rewrites the path of an entry's code to start from the main file's folder, as it would be written there. */
  #withModulePath({ file }: ConfigDocument, section: string, entry: Json | undefined): Json | undefined {
    const key = { targets: 'adapter', tools: 'code' }[section];
    const written = key && isJsonObject(entry) ? entry[key] : undefined;
    if (!key || !namesModule(written) || isAbsolute(written)) return entry;
    const path = relative(dirname(this.main.file), resolve(dirname(file), written));
    return { ...(entry as JsonObject), [key]: MODULE_PATH.test(path) ? path : `./${path}` };
  }
}
