import { readTenant } from '../config/load.ts';
import { NEUTRAL_LOCALE } from '../core/language/languages.ts';
import { inEnglish, translateAll } from '../core/language/translate.ts';
import { shortHash } from '../core/operation/action.ts';
import { evidenceHash } from '../core/operation/evidence.ts';
import type { Operation } from '../core/operation/operation.ts';
import type { State } from '../core/operation/states.ts';
import { canonicalJson, type JsonObject, parseOwn } from '../core/value/json.ts';
import { UserError } from '../core/value/user-error.ts';
import { alertCard } from '../messages/alert-card.ts';
import { approvalCard } from '../messages/approval-card.ts';
import { titleOf } from '../messages/notes.ts';
import { cardAsText } from '../messages/plain-text.ts';
import { operationLines } from '../messages/wording/replies.ts';
import { getOperation, listVisible } from '../service/operations.ts';
import type { Database } from '../store/database.ts';
import { readEvents } from '../store/events.ts';
import { eachOperation } from '../store/operations.ts';
import { maskedOperation, publicTitle } from '../tools/sensitive/masked.ts';
import { withDatabase } from './database.ts';
import { printAll, table } from './output.ts';

const LISTED_BY_DEFAULT = 50;

function iso(ms: number): string {
  return new Date(ms).toISOString();
}

function summary(operation: Operation): object {
  const { id, tool, target, state, sealed, proposal, progress, createdAt } = operation;
  return {
    id,
    tool,
    target,
    state,
    actionHash: sealed?.hash ?? null,
    title: inEnglish(publicTitle(operation)),
    requester: proposal.requester.id,
    reason: progress.reason?.code ?? null,
    contradiction: progress.contradiction ?? null,
    createdAt: iso(createdAt),
  };
}

/** The masked action, with its titles and rows in English. Its input and write are data, and are never read as phrases. */
function shownAction(operation: Operation): object | null {
  const action = maskedOperation(operation).sealed?.action;
  if (!action) return null;
  const { shown, outline } = action;
  return { ...action, ...translateAll({ shown, outline }, NEUTRAL_LOCALE, ['from', 'to']) };
}

async function* jsonArray(
  operations: AsyncIterable<Operation> | Iterable<Operation>,
): AsyncGenerator<string> {
  let opening = '[';
  for await (const operation of operations) {
    yield `${opening}\n${canonicalJson(summary(operation))}`;
    opening = ',';
  }
  yield opening === '[' ? '[]\n' : '\n]\n';
}

export async function list(
  file: string,
  options: { state?: State; limit?: number; json?: boolean },
): Promise<void> {
  const states = options.state && [options.state];
  await withDatabase(await readTenant(file, process.env), async (db) => {
    if (options.json && options.limit === undefined)
      return printAll(jsonArray(eachOperation(db, { states })));
    const limit = options.limit ?? LISTED_BY_DEFAULT;
    const operations = await listVisible({ db }, { states, limit });
    if (options.json) return printAll(jsonArray(operations));
    if (operations.length === 0) return console.log('There are none.');

    const rows = operations.map((operation) => [
      operation.id,
      operation.state + (operation.progress.contradiction ? ` (${operation.progress.contradiction})` : ''),
      iso(operation.createdAt).slice(0, 16).replace('T', ' '),
      operation.proposal.requester.id,
      inEnglish(titleOf(operation)).replaceAll(/\s+/g, ' '),
    ]);
    console.log(table([['ID', 'STATE', 'ASKED (UTC)', 'BY', 'WHAT'], ...rows]));
    if (operations.length === limit) console.log(`These are the newest ${limit}. Raise --limit for more.`);
  });
}

export async function findOperation(db: Database, id: string): Promise<Operation> {
  const operation = await getOperation({ db }, id);
  if (!operation)
    throw new UserError(
      `There is no operation ${id}. "countersign operations list" shows the ids. An old one may have been pruned.`,
    );
  return operation;
}

interface ListedEvent {
  readonly at: string;
  readonly type: string;
  readonly details: JsonObject;
}

/** Its own events, and those of the request that it came from. */
async function eventsOf(db: Database, operation: Operation): Promise<ListedEvent[]> {
  const events: ListedEvent[] = [];
  for await (const { at, body } of readEvents(db, operation.caseId, operation)) {
    const { type, details = {} } = parseOwn<{ type: string; details?: JsonObject }>(body);
    events.push({ at: iso(at), type, details });
  }
  return events;
}

function inWords(operation: Operation, events: readonly ListedEvent[]): string {
  const rows = events.map(({ at, type, details: { from, to, move: _move, ...details } }) => [
    at.slice(0, 19).replace('T', ' '),
    typeof from === 'string' && typeof to === 'string' ? `${from} → ${to}` : type,
    Object.entries(details)
      .map(
        ([name, value]) =>
          `${name}=${canonicalJson(value ?? null)
            .replaceAll('"', '')
            .replace(/^(\w{8})\w{56}$/, '$1')}`,
      )
      .join(' '),
  ]);
  const unknown = operation.doubtedAt !== null;
  const card = operation.sealed
    ? cardAsText(approvalCard(operation, 'thread'))
    : inEnglish(operationLines([operation]));
  const resolve = `countersign operations resolve ${operation.id} applied|not-applied --as YOU --evidence ${shortHash(evidenceHash(operation))} --note "…"`;
  return [
    unknown ? cardAsText(alertCard(operation)) : card,
    table(rows),
    ...(unknown ? [`To settle it:\n  ${resolve}`] : []),
  ].join('\n\n');
}

export async function show(file: string, id: string, options: { json?: boolean }): Promise<void> {
  await withDatabase(await readTenant(file, process.env), async (db) => {
    const operation = await findOperation(db, id);
    const events = await eventsOf(db, operation);
    if (!options.json) return console.log(inWords(operation, events));
    const { approvals, attempts, progress } = operation;
    console.log(
      canonicalJson({
        ...summary(operation),
        action: shownAction(operation),
        approvals: approvals.map(({ person, standsInFor, platform, givenAt, expiresAt }) => ({
          person,
          standsInFor: standsInFor ?? undefined,
          platform,
          givenAt: iso(givenAt),
          expiresAt: iso(expiresAt),
        })),
        attempts: attempts.map(({ number, key, recordedAt, outcome }) => ({
          number,
          key,
          at: iso(recordedAt),
          outcome: outcome?.kind ?? null,
          error: outcome?.fault?.code ?? null,
        })),
        looks: progress.looks ?? [],
        evidence: shortHash(evidenceHash(operation)),
        events,
      }),
    );
  });
}
