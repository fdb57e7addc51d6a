import type { Scope } from '../expression/scope.ts';
import type { Operation } from '../operation/operation.ts';
import type { Denial } from '../operation/reason.ts';
import { entriesFor, historyOfOne } from '../policy/tally.ts';
import { tally } from '../store/tallies.ts';
import type { JsonObject } from '../value/json.ts';
import type { Gateway } from './gateway.ts';

/** Reserves the operation's place in its tool's tallies, and returns the rules' `history`. */
export async function historyFor(
  { config, db }: Gateway,
  operation: Operation,
  editors: readonly string[],
  scope: Scope,
): Promise<{ history: JsonObject | undefined } | { denial: Denial }> {
  const tallies = config.history.get(operation.tool);
  if (!tallies) return { history: undefined };
  const entries = entriesFor(tallies, scope);
  if (!Array.isArray(entries)) return { denial: entries };
  // Only a rehearsal gets here without having been stored, and it reserves nothing.
  if (operation.version === 0) return { history: historyOfOne(entries) };
  return { history: await tally(db, operation.id, [operation.proposal.requester.id, ...editors], entries) };
}
