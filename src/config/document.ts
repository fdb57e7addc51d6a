import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  type Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import type { KeyPath, Mistake } from '../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import type { ConfigError } from './error.ts';
import { parseYaml } from './parse-yaml.ts';
import { lineAt, type LocatedMistake, reportMistakes } from './report.ts';
import { readSource } from './source.ts';
import { type EnvironmentVariables, expand, type Variable } from './variables.ts';
import { explainSyntax, trapIn, trapInKey } from './yaml-traps.ts';

/** In levels. A request body deep inside a tool needs about fifteen. */
const MAX_DEPTH = 64;
/** In characters, once every alias is written out: four times the largest file. */
const MAX_EXPANDED = 20_000_000;
/** What a value counts for beyond its text, so that an alias bomb of empty lists ends too. */
const VALUE_WEIGHT = 20;

/**
 * The file as plain values, with the environment filled in and the place of each value kept. The library's own
 * conversion keeps no places, and finds duplicate keys and anchors in quadratic time.
 */
export class ConfigDocument {
  readonly value: Json;
  /** What YAML or the environment got wrong. Each leaves a stand-in value, so that the rest can be checked. */
  flaws: (LocatedMistake & Mistake & { readonly unset?: string })[] = [];
  readonly variables: (Variable & { readonly path: KeyPath })[] = [];
  readonly #offsets = new Map<Json | undefined, Map<string | number, number>>();
  readonly #anchored = new Map<Alias, ParsedNode | undefined>();

  /**
   * From the file, unless its text is given. Without `env`, a variable stays as it is written. Throws a ConfigError
   * where the text is not YAML at all.
   */
  static async read(
    file: string,
    env: EnvironmentVariables | undefined,
    text?: string,
  ): Promise<ConfigDocument> {
    const source = text ?? (await readSource(file));
    return new ConfigDocument(file, source, env, await parseYaml(source));
  }

  private constructor(
    readonly file: string,
    readonly source: string,
    private readonly env: EnvironmentVariables | undefined,
    parsed: Document.Parsed,
    /** What is left of `MAX_EXPANDED`, which the files of one config share. */
    private readonly room = { left: MAX_EXPANDED },
  ) {
    // After its first error the parser is out of step, and the others are mostly echoes.
    const [error] = parsed.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
    if (error) this.#stop(error.pos[0], explainSyntax(error, lineAt(source, error.pos[0])));
    this.#linkAliases(parsed);
    this.value = this.#convert(parsed.contents, []);
  }

  /** A further file of the same config. */
  async readAnother(file: string): Promise<ConfigDocument> {
    const source = await readSource(file);
    return new ConfigDocument(file, source, this.env, await parseYaml(source), this.room);
  }

  /** Stops counting the variables that are not set in these sections as flaws, and returns them. */
  forgetUnset(sections: readonly string[]): { name: string; path: KeyPath }[] {
    const found = new Set(
      this.flaws.filter(({ unset, path }) => unset && sections.includes(String(path[0]))),
    );
    this.flaws = this.flaws.filter((flaw) => !found.has(flaw));
    return [...found].map(({ unset = '', path }) => ({ name: unset, path }));
  }

  lineOf(path: KeyPath): number {
    return this.source.slice(0, this.#offsetOf(path)).split('\n').length;
  }

  /** Leaves a section out, together with its flaws. */
  drop(section: string): void {
    if (isJsonObject(this.value)) delete this.value[section];
    this.flaws = this.flaws.filter(({ path }) => path[0] !== section);
  }

  /** Puts another value in the place of one entry of a section, and forgets that entry's flaws. */
  replace(section: string, name: string, value: Json): void {
    const entries = isJsonObject(this.value) && this.value[section];
    if (isJsonObject(entries)) entries[name] = value;
    this.flaws = this.flaws.filter(({ path }) => path[0] !== section || path[1] !== name);
  }

  /** Throws if the file has flaws or there are `mistakes`, leaving out those that only follow from a flaw. */
  assertSound(mistakes: readonly Mistake[], secrets: readonly string[], flaws = this.flaws): void {
    const error = this.reportOf(mistakes, secrets, flaws, this.variables);
    if (error) throw error;
  }

  /** What `assertSound` would throw. It repeats the value of none of the `variables`. */
  reportOf(
    mistakes: readonly Mistake[],
    secrets: readonly string[],
    flaws: ConfigDocument['flaws'],
    variables: readonly Variable[],
  ): ConfigError | undefined {
    const flawed = new Set(flaws.map(({ path }) => path.join('\n')));
    const own = mistakes
      .filter(({ path }) => !path.some((_, at) => flawed.has(path.slice(0, at + 1).join('\n'))))
      .map(({ path, message }) => ({ offset: this.#offsetOf(path), message }));
    if (flaws.length + own.length === 0) return undefined;
    return reportMistakes({ file: this.file, source: this.source, variables }, [...flaws, ...own], secrets);
  }

  /** Where a path leads, or its nearest parent that exists. */
  #offsetOf(path: KeyPath): number {
    let value: Json | undefined = this.value;
    let offset = 0;
    for (const key of path) {
      const found = this.#offsets.get(value)?.get(key);
      if (found === undefined) break;
      offset = found;
      value = (value as JsonObject)[key];
    }
    return offset;
  }

  #linkAliases(parsed: Document.Parsed): void {
    const anchors = new Map<string, ParsedNode>();
    visit(parsed, {
      Node: (_, node, ancestors) => {
        const offset = node.range?.[0] ?? 0;
        if (ancestors.length > 2 * MAX_DEPTH) this.#tooDeep(offset);
        if (isAlias(node)) this.#anchored.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node as ParsedNode);
      },
    });
  }

  #convert(node: ParsedNode | null, path: KeyPath, depth = 0): Json {
    if (node === null) return null;
    const offset = node.range[0];
    if (depth > MAX_DEPTH) this.#tooDeep(offset);
    this.room.left -= VALUE_WEIGHT + (isScalar(node) ? node.source.length : 0);
    if (this.room.left < 0)
      this.#stop(
        offset,
        this.#anchored.size > 0
          ? 'Aliases repeat this more often than any config needs. Nest fewer aliases in aliases.'
          : 'With this file, the included ones are larger than any config needs. Include fewer.',
      );

    const trap = trapIn(node, path.at(-1), this.source);
    if (trap !== undefined) return this.#flaw(offset, path, trap);
    if (isScalar(node)) return this.#scalar(node, path);
    if (isSeq(node)) return this.#list(node, path, depth + 1);
    if (isMap(node)) return this.#keys(node, path, depth + 1);
    const anchored = this.#anchored.get(node);
    if (anchored) return this.#convert(anchored, path, depth);
    return this.#flaw(
      offset,
      path,
      'YAML takes a leading * for an alias, and no such anchor comes before it. Add the anchor, or put the value in quotes.',
    );
  }

  #scalar({ value, range }: Scalar.Parsed, path: KeyPath): Json {
    if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
    if (typeof value !== 'string' || !value.includes('${') || !this.env) return value as Json;
    const { text, variables, problems } = expand(value, this.env);
    for (const variable of variables) this.variables.push({ ...variable, path });
    for (const problem of problems) this.flaws.push({ ...problem, offset: range[0], path });
    return text;
  }

  #list(node: YAMLSeq.Parsed, path: KeyPath, depth: number): Json[] {
    const items = node.items as ParsedNode[];
    const list = items.map((item, at) => this.#convert(item, [...path, at], depth));
    this.#offsets.set(list, new Map(items.map((item, at) => [at, item.range[0]])));
    return list;
  }

  #keys(node: YAMLMap.Parsed, path: KeyPath, depth: number): JsonObject {
    const object: JsonObject = {};
    const offsets = new Map<string | number, number>();
    const written = new Set<string>();
    this.#offsets.set(object, offsets);
    for (const { key, value } of node.items) {
      const offset = key.range[0];
      const name = isScalar(key) ? key.source : '';
      const trap = written.has(name)
        ? 'This key appears twice, and one would be lost. Rename or remove one.'
        : trapInKey(name);
      written.add(name);
      if (name === '')
        this.#flaw(offset, path, 'A key must be a word or text in quotes. Write `key: value`.');
      else if (trap !== undefined) this.#flaw(offset, [...path, name], trap);
      else if (name === '<<') this.#merge(object, this.#convert(value, path, depth), offset, path);
      else {
        object[name] = this.#convert(value, [...path, name], depth);
        offsets.set(name, offset);
      }
    }
    return object;
  }

  /** `<<: *anchor`. Keys that are written out win, and so does the earlier of two anchors. */
  #merge(object: JsonObject, merged: Json, offset: number, path: KeyPath): void {
    for (const from of [merged].flat()) {
      if (!isJsonObject(from)) {
        this.#flaw(offset, path, '`<<` takes an alias of a set of keys. Write `<<: *name`.');
        continue;
      }
      for (const [key, at] of this.#offsets.get(from) ?? []) {
        if (Object.hasOwn(object, key)) continue;
        object[key] = from[key];
        this.#offsets.get(object)?.set(key, at);
      }
    }
  }

  #flaw(offset: number, path: KeyPath, message: string): null {
    this.flaws.push({ offset, path, message });
    return null;
  }

  #tooDeep(offset: number): never {
    this.#stop(
      offset,
      `This is nested more than ${MAX_DEPTH} levels deep, or an alias contains itself. Flatten it.`,
    );
  }

  #stop(offset: number, message: string): never {
    throw reportMistakes(this, [{ offset, message }], []);
  }
}
