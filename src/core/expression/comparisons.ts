import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import { ConfigMistakes, type ConfigPath } from '../value/config-path.ts';
import { canonicalJson, isJsonObject, type Json } from '../value/json.ts';
import { running } from './environment.ts';
import { ExpressionError } from './error.ts';
import { compileExpression } from './expression.ts';
import { type Path, pathAt, pathsBelow, pathsIn } from './references.ts';
import type { Scope, Vocabulary } from './scope.ts';
import { type Mismatch, mismatches } from './shows.ts';

/** A mismatch, whose path starts below `after`. */
export interface Difference extends Mismatch {
  /** What the expected value is made from. It is empty for a literal. */
  readonly madeFrom: readonly Path[];
}

const COMPARING = ['shows', 'showsInAnyOrder'];

/** The two sides of each `==` and `shows` that the condition joins with `&&` and `||`. */
function pairsIn(node: ASTNode): { sides: readonly ASTNode[]; by: string }[] {
  if (node.op === '&&' || node.op === '||') return node.args.flatMap(pairsIn);
  if (node.op === '==') return [{ sides: node.args, by: '==' }];
  return node.op === 'call' && COMPARING.includes(node.args[0])
    ? [{ sides: node.args[1], by: node.args[0] }]
    : [];
}

/** The found value without the fields that were not sent, which may hold secrets. */
function sentFieldsOf(found: Json, sent: readonly Json[]): Json {
  const peers = sent.flat();
  if (Array.isArray(found)) return found.map((item) => sentFieldsOf(item, peers));
  if (!isJsonObject(found)) return found;
  return Object.fromEntries(
    Object.entries(found).flatMap(([name, field = null]) => {
      const ofField = peers.flatMap((peer) =>
        isJsonObject(peer) && Object.hasOwn(peer, name) ? [peer[name] ?? null] : [],
      );
      return ofField.length > 0 ? [[name, sentFieldsOf(field, ofField)]] : [];
    }),
  );
}

/**
 * Tells where a valid condition compares a field of `after` with something else, and finds the two unequal. A side
 * that cannot be worked out, such as an input that was not given, makes no difference.
 */
export function compileDifferences(
  source: string,
  vocabulary: Vocabulary,
  configPath: ConfigPath,
): (scope: Scope) => Difference[] {
  const { picked: _picked, footprint: _footprint, ...plain } = vocabulary;
  const comparisons = pairsIn(running.parse(source).ast).flatMap(({ sides, by }) => {
    const read = sides.find((side) => pathAt(side)?.[0] === 'after');
    const other = sides.find((side) => pathsBelow(pathsIn(side), ['after']).length === 0);
    const path = (read && pathAt(read)?.slice(1)) ?? [];
    // All of `after` may hold secrets that no expression names.
    if (!read || !other || (by === '==' && path.length === 0)) return [];
    return [{ sides: [read, other], by, path, madeFrom: pathsIn(other) }];
  });
  function valueOf(side: ASTNode, scope: Scope): Json | undefined {
    try {
      return compileExpression(serialize(side), plain, configPath).evaluate(scope);
    } catch (error) {
      if (error instanceof ExpressionError || error instanceof ConfigMistakes) return undefined;
      throw error;
    }
  }

  return (scope) =>
    comparisons.flatMap(({ sides, by, path, madeFrom }) => {
      const [found = null, expected] = sides.map((side) => valueOf(side, scope));
      if (expected === undefined) return [];
      if (by === '==')
        return canonicalJson(found) === canonicalJson(expected) ? [] : [{ path, expected, found, madeFrom }];
      return mismatches(found, expected, by !== 'shows', path).map((mismatch) => ({
        ...mismatch,
        found: sentFieldsOf(mismatch.found, [mismatch.expected]),
        madeFrom,
      }));
    });
}
