import { resourceKey } from '../core/operation/action.ts';
import type { Operation } from '../core/operation/operation.ts';
import { isFinal } from '../core/operation/states.ts';
import { wordsOf } from '../core/value/words.ts';
import { readPrunedPeriod } from '../store/pruning.ts';
import { lacksWords, wordQuery } from '../store/search-words.ts';
import {
  idsOnResource,
  idsUnder,
  type OperationQuery,
  type RecordMatch,
  searchOperations,
} from '../store/search.ts';
import { readingsOf, wordsOfSameRecord } from '../tools/sensitive/search-words.ts';
import { getOperations } from './operations.ts';
import { mustMask, seesEveryCase, toolsApprovedBy, type Viewer } from './visibility.ts';

/** An approver's rights are told from each operation itself. This many are looked at before the page offers to go on. */
const MOST_SIFTED = 100;
/** A search reads this many matches to learn which records they are about. Words that match more name no one record. */
export const MOST_FOLLOWED = 300;
/** A download asks for many ids at once, since a search by words finds all its matches each time. */
const IDS_PER_SEARCH = 20_000;
/** Few enough that other requests are served in between. */
const OPERATIONS_PER_READ = 100;
const OWN_ID = /^(?:op|case)_[a-z0-9]{16}$/i;

/** Everyone whose name has these words. Anything else is taken as an id or an address, which may be a former employee's. */
async function peopleCalled({ gateway: { config, directory } }: Viewer, typed: string): Promise<string[]> {
  const known = await directory.whoIs(typed);
  if (known) return [known.id];
  const wanted = wordsOf(typed);
  const named = [...config.people.values()].filter(({ id, name }) => {
    const words = wordsOf(`${id} ${name}`);
    return wanted.length > 0 && wanted.every((word) => words.includes(word));
  });
  return named.length > 0 ? named.map(({ id }) => id) : [typed];
}

export interface OperationSearch extends Omit<OperationQuery, 'requester' | 'decider' | 'tools' | 'record'> {
  /** The name, id or address of somebody who asked for it, approved it or rejected it. */
  readonly person?: string | undefined;
  readonly tool?: string | undefined;
  /** A record's name or id, or the id of an operation or a case. */
  readonly record?: string | undefined;
}

/**
 * Why a search by record may have missed something. `not_ready`: older operations have no search words yet.
 * `too_common`: the words match too many operations for their records' other operations to be added.
 */
export type SearchGap = 'not_ready' | 'too_common';

/** A search, made ready for one viewer. */
export interface PreparedSearch {
  readonly viewer: Viewer;
  /** Together they cover what is asked for and may be seen. */
  readonly queries: readonly OperationQuery[];
  readonly gap: SearchGap | undefined;
  /** Set if a pruned operation might have matched: the time of the last event that was pruned. */
  readonly prunedUntil: number | undefined;
}

/** The query, cut down to what the viewer may be able to see. Whether they may is told from each operation. */
function withinSight(viewer: Viewer, query: OperationQuery): OperationQuery[] {
  const me = viewer.person.id;
  if ((query.requester ?? query.decider) === me || seesEveryCase(viewer)) return [query];
  const approved = toolsApprovedBy(viewer).filter((name) => query.tools?.includes(name) ?? true);
  const own = query.requester === undefined ? [{ ...query, requester: me }] : [];
  return approved.length > 0 ? [...own, { ...query, tools: approved }] : own;
}

/**
 * What has the typed words, and everything else on the same records. Only operations that the viewer may see lead to
 * others, and the other filters play no part, so that last week's change is found by the name given last year.
 */
async function recordMatch(viewer: Viewer, typed: string): Promise<{ match: RecordMatch; gap?: SearchGap }> {
  const { db } = viewer.gateway;
  if (OWN_ID.test(typed))
    return { match: { words: undefined, ids: await idsUnder(db, typed.toLowerCase()) } };

  // A resource may be made of a sensitive input. Then it has no words, and only its approvers find it, by its whole name.
  const exact = await getOperations(viewer, await idsOnResource(db, resourceKey(typed), MOST_FOLLOWED));
  const ids = exact.filter((operation) => !mustMask(viewer, operation)).map(({ id }) => id);
  const readings = readingsOf(typed);
  const direct = { words: wordQuery(db, readings) || undefined, ids };
  const found = await searchOperations(db, withinSight(viewer, { record: direct }), MOST_FOLLOWED + 1);
  const isTooCommon = found.length > MOST_FOLLOWED;
  const followed = isTooCommon ? [] : await getOperations(viewer, found);
  const records = [...new Set(followed.flatMap(wordsOfSameRecord))].map((word) => [word]);
  const match = { words: wordQuery(db, [...readings, ...records]) || undefined, ids };
  if (await lacksWords(db)) return { match, gap: 'not_ready' };
  return isTooCommon ? { match, gap: 'too_common' } : { match };
}

async function prunedWithin({ gateway }: Viewer, query: OperationQuery): Promise<number | undefined> {
  const { from = '', decidedFrom = 0, states } = query;
  const period = states?.some(isFinal) === false ? undefined : await readPrunedPeriod(gateway.db);
  return period && from <= period.lastOperation && decidedFrom <= period.lastEventAt
    ? period.lastEventAt
    : undefined;
}

export async function prepareSearch(
  viewer: Viewer,
  { person, tool, record, ...rest }: OperationSearch,
): Promise<PreparedSearch> {
  const { match, gap } = record ? await recordMatch(viewer, record) : {};
  const asked: OperationQuery = { ...rest, tools: tool ? [tool] : undefined, record: match };
  const roles: OperationQuery[] = person
    ? (await peopleCalled(viewer, person)).flatMap((id) => [{ requester: id }, { decider: id }])
    : [{}];
  // A case is pruned whole, so one that is found by its own id lacks nothing.
  const isWhole = OWN_ID.test(record ?? '') && match?.ids.length !== 0;
  const prunedUntil = isWhole ? undefined : await prunedWithin(viewer, asked);
  return {
    viewer,
    gap,
    prunedUntil,
    queries: roles.flatMap((role) => withinSight(viewer, { ...asked, ...role })),
  };
}

export interface SearchPage {
  readonly found: Operation[];
  /** The `before` of the next page, if there may be one. */
  readonly next?: string | undefined;
}

/** One page of the operations that match and that the viewer may see, newest first. */
export async function firstPage({ viewer, queries }: PreparedSearch, pageSize: number): Promise<SearchPage> {
  const allVisible =
    seesEveryCase(viewer) || queries.every(({ requester }) => requester === viewer.person.id);
  const most = allVisible ? pageSize : MOST_SIFTED;
  const ids = await searchOperations(viewer.gateway.db, queries, most + 1);

  const found: Operation[] = [];
  for (let at = 0; at < most && found.length < pageSize; at += pageSize)
    found.push(...(await getOperations(viewer, ids.slice(at, at + pageSize))));
  const last = found[pageSize - 1]?.id ?? ids[most - 1];
  return { found: found.slice(0, pageSize), next: last === ids.at(-1) ? undefined : last };
}

/** The operations with these ids that the viewer may see, a few at a time. */
export async function* inBatches(viewer: Viewer, ids: readonly string[]): AsyncGenerator<Operation[]> {
  for (let at = 0; at < ids.length; at += OPERATIONS_PER_READ)
    yield await getOperations(viewer, ids.slice(at, at + OPERATIONS_PER_READ));
}

/** All the operations that match and that the viewer may see, newest first and a few at a time. */
export async function* everyMatch({ viewer, queries }: PreparedSearch): AsyncGenerator<Operation[]> {
  let before: string | undefined;
  do {
    const older = queries.map((query) => ({ ...query, before: before ?? query.before }));
    const ids = await searchOperations(viewer.gateway.db, older, IDS_PER_SEARCH);
    yield* inBatches(viewer, ids);
    before = ids[IDS_PER_SEARCH - 1];
  } while (before);
}
