import { isJsonObject, type Json } from '../value/json.ts';
import type { Site } from '../value/site.ts';
import { running } from './environment.ts';
import { type Path, pathsIn, referencesIn } from './references.ts';
import type { Vocabulary } from './scope.ts';
import { parseTemplate } from './template.ts';

/** What a template picks from `input` and from `steps`. Undefined stands for the whole of either. */
export interface Names {
  readonly input: readonly (string | undefined)[];
  readonly steps: readonly (string | undefined)[];
  readonly paths: readonly Path[];
  /** The source of each of its expressions. */
  readonly sources: readonly string[];
}

function sourcesIn(declared: Json | undefined, vocabulary: Vocabulary, site: Site): string[] {
  if (typeof declared === 'string')
    return parseTemplate(declared, vocabulary, site).flatMap((part) =>
      typeof part === 'string' ? [] : part.source,
    );
  const inner = Array.isArray(declared) ? declared : isJsonObject(declared) ? Object.values(declared) : [];
  return inner.flatMap((value) => sourcesIn(value, vocabulary, site));
}

export function namesIn(declared: Json, vocabulary: Vocabulary, site: Site): Names {
  const sources = sourcesIn(declared, vocabulary, site);
  const trees = sources.map((source) => running.parse(source).ast);
  const references = trees.flatMap(referencesIn);
  const from = (owner: string): (string | undefined)[] =>
    references.filter(({ name }) => name === owner).map(({ field }) => field);
  return { input: from('input'), steps: from('steps'), paths: trees.flatMap(pathsIn), sources };
}
