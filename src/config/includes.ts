// Which files a config's `include` names, and what they may hold.
import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { glob } from 'glob';
import { z } from 'zod';
import { ConfigPath } from '../core/value/config-path.ts';
import { isJsonObject, type Json } from '../core/value/json.ts';
import { text } from './fields.ts';
import type { MistakeList } from './mistake-list.ts';

/** Each is looked at twice a second, and no company has this many teams. */
const MOST_FILES = 1000;
const INCLUDE = new ConfigPath(['include']);

/** The sections to which an included file can add entries. Every other setting has its one place in the main file. */
export const INCLUDABLE_SECTIONS: Readonly<Record<string, 'named' | 'listed'>> = {
  channels: 'named',
  people: 'named',
  groups: 'named',
  callers: 'named',
  targets: 'named',
  tools: 'named',
  plans: 'named',
  history: 'named',
  businessRules: 'named',
  policy: 'listed',
  freezes: 'listed',
};

export const includeSetting = z.array(text, 'List the files, as in `include: [teams/*.yml]`.');

export function includePatterns(root: Json, mistakeList: MistakeList): string[] {
  const declared = (isJsonObject(root) && root.include) || [];
  return mistakeList.attempt(() => INCLUDE.parse(includeSetting, declared)) ?? [];
}

/** In the order of the patterns and then of their names, each once, and never the main file itself. */
export async function includedFiles(
  main: string,
  patterns: readonly string[],
  mistakeList: MistakeList,
): Promise<string[]> {
  if (patterns.length === 0) return [];
  const folder = dirname(main);
  const resolved = (file: string): Promise<string> => realpath(file).catch(() => file);
  const seen = new Set([await resolved(main)]);
  const files: string[] = [];
  for (const [at, pattern] of patterns.entries()) {
    const found = await glob(pattern, { cwd: folder, nodir: true });
    // A folder that was not mounted must not silently take its rules with it.
    if (found.length === 0) {
      mistakeList.add(INCLUDE.at(at), `No file matches this. A path starts from the config's folder.`);
    }
    if (files.length + found.length > MOST_FILES) {
      mistakeList.add(
        INCLUDE.at(at),
        `A config may include ${MOST_FILES} files at most. Narrow this pattern.`,
      );
      return [];
    }
    for (const name of found.toSorted()) {
      const file = isAbsolute(name) ? name : join(folder, name);
      const real = await resolved(file);
      if (!seen.has(real)) files.push(file);
      seen.add(real);
    }
  }
  return files;
}
