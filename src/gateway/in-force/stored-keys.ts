import type { Config } from '../../config/config.ts';
import { type Operation, sealedOf } from '../../core/operation/operation.ts';
import { recordKey, recordKeysOf } from '../../core/operation/record.ts';
import { digestOf } from '../../core/value/digest.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { circumstances } from '../../policy/circumstances.ts';
import { entriesFor, type Tally } from '../../policy/tally.ts';
import type { Database } from '../../store/database.ts';
import {
  addPastEntries,
  addRecordKeys,
  countedHistories,
  idsOfTools,
  idsWithoutKeys,
  openIdsOfTools,
  type PastEntry,
  setCountedHistories,
  storedDefinitions,
} from '../../store/records.ts';
import { readOperations } from '../../store/search.ts';
import { storedPeopleBehind, storedPerson } from '../preparing/history.ts';
import { RECENTLY_MS } from '../preparing/repeats.ts';
import { scopeAfter } from '../scope.ts';

/** Keeps each statement short, and the rows that it locks few. */
const OPERATIONS_PER_STATEMENT = 200;

type Definitions = readonly { readonly name: string; readonly definition: JsonObject }[];

/**
 * Reads the operations that have a record, a page at a time. An operation without an action has no record yet, and an
 * erased one no longer.
 */
async function* inPages(db: Database, ids: readonly string[]): AsyncGenerator<Operation[]> {
  for (let at = 0; at < ids.length; at += OPERATIONS_PER_STATEMENT) {
    const page = await readOperations(db, ids.slice(at, at + OPERATIONS_PER_STATEMENT));
    yield page.filter(({ sealed, resourceKey }) => sealed && resourceKey !== null);
  }
}

/** Where a tool's `resource` has been reworded, its open operations lock the record under the new name too. */
async function keyOperations(db: Database, { tools }: Config, stored: Definitions): Promise<void> {
  const reworded = stored.flatMap(({ name, definition }) =>
    tools.has(name) && tools.get(name)?.definition.resource !== definition.resource ? name : [],
  );
  const ids = await idsWithoutKeys(db, db.now() - RECENTLY_MS);
  const open = reworded.length > 0 ? await openIdsOfTools(db, reworded) : [];
  for await (const page of inPages(db, [...new Set([...ids, ...open])])) {
    const keys = page.map((operation) => {
      const { action, facts } = sealedOf(operation);
      const own = recordKeysOf(action, facts.ownId);
      const tool = tools.get(operation.tool);
      const now = tool?.kind === 'write' ? tool.resource(action.input) : undefined;
      const renamed = typeof now === 'string' && now !== action.resource ? recordKey(now) : undefined;
      return {
        ...own,
        aliasKey: own.aliasKey ?? renamed,
        id: operation.id,
        resourceKey: operation.resourceKey,
      };
    });
    await addRecordKeys(db, keys);
  }
}

/** The names under which the tool has run: its own, and those of tools that are gone and made the same write. */
function namesOf(name: string, { tools }: Config, stored: Definitions): string[] {
  const write = digestOf(tools.get(name)?.definition.write ?? null);
  const former = stored.filter(
    (other) => !tools.has(other.name) && digestOf(other.definition.write ?? null) === write,
  );
  return [name, ...former.map((other) => other.name)];
}

/**
 * The entries that an earlier operation adds to a running total. There are none if the entry names a field that was
 * not stored at the time.
 */
function pastEntries(config: Config, tally: Tally, operation: Operation): PastEntry[] {
  const { action, facts } = sealedOf(operation);
  const { place, account, requester, caller, step } = operation.proposal;
  const accounts = { [place.platform]: account };
  const scope = {
    ...scopeAfter(operation),
    ...circumstances(config, place, Math.max(action.askedAt, action.window?.from ?? 0), step?.planName),
  };
  const entries = entriesFor([tally], scope, accounts, { resource: action.resource, ownId: facts.ownId });
  const people = [
    storedPerson({ id: requester.id, accounts }),
    ...storedPeopleBehind(config, caller),
    ...action.editors.map(({ id }) => storedPerson({ id, accounts: {} })),
  ];
  return Array.isArray(entries)
    ? entries.map((entry) => ({ ...entry, operation: operation.id, people }))
    : [];
}

/** Counts earlier operations into each `history` entry that is new or has changed, so that no renaming empties a total. */
async function countHistories(db: Database, config: Config, stored: Definitions): Promise<void> {
  const counting = [...config.history].flatMap(([tool, tallies]) =>
    tallies.filter(({ counts }) => counts).map((tally) => ({ tool, tally })),
  );
  const counted = await countedHistories(db);
  const digests = new Map<string, string>();
  for (const { tool, tally } of counting) {
    const name = `${tally.name} ${tool}`;
    const digest = digestOf([tally.per?.source ?? null, tally.sum?.source ?? null, tally.withinMs]);
    digests.set(name, digest);
    if (counted.get(name) === digest) continue;
    const ids = await idsOfTools(db, namesOf(tool, config, stored), db.now() - tally.withinMs);
    for await (const page of inPages(db, ids)) {
      await addPastEntries(
        db,
        page.flatMap((operation) => pastEntries(config, tally, operation)),
      );
    }
  }
  if (digests.size + counted.size > 0) await setCountedHistories(db, digests);
}

/**
 * Lets locks and running totals reach what was stored under an earlier release or config. It runs before a config comes
 * into force. It only adds, so it is safe to repeat, and harmless if that config is then not used.
 */
export async function updateStoredKeys(db: Database, config: Config): Promise<void> {
  const stored = await storedDefinitions(db);
  await keyOperations(db, config, stored);
  await countHistories(db, config, stored);
}
