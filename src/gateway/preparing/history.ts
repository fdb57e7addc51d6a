import type { Scope } from '../../core/expression/scope.ts';
import type { Editor, PolicyRefusal } from '../../core/operation/reason.ts';
import { type Caller, peopleBehind } from '../../core/value/caller.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { accountNames, type Person, PLATFORMS } from '../../core/value/person.ts';
import { entriesFor, mergeAccountEntries } from '../../policy/tally.ts';
import type { Assessor } from './assessor.ts';

interface Authors {
  readonly requester: Person;
  readonly editors: readonly Editor[];
}

/**
 * A person as a running total stores them. A person is stored as their id and their accounts, a line each, so that
 * they are known under a later id too.
 */
export function storedPerson({ id, accounts }: Pick<Person, 'id' | 'accounts'>): string {
  return [id, ...accountNames(accounts).toSorted()].join('\n');
}

export function storedPeopleBehind({ people }: Assessor['config'], caller: Caller | undefined): string[] {
  return peopleBehind(caller).map(({ id }) => storedPerson(people.get(id) ?? { id, accounts: {} }));
}

function storedEditor({ directory }: Assessor, { id, account }: Editor): string {
  const listed = PLATFORMS.map((platform) => directory.listedAs(platform, account)).find(Boolean);
  return storedPerson(listed ?? { id, accounts: {} });
}

/**
 * The id by which a stored person goes now. It asks no platform, so whoever the config does not list goes by an
 * account, which `except` knows too.
 */
function presentId({ config, directory }: Assessor, requester: Person, person: string): string {
  const names = person.split('\n');
  const [id = '', account = id] = names;
  if (accountNames(requester.accounts).some((own) => names.includes(own))) return requester.id;
  const listed = names.map((name) => directory.listedUnder(name)).find(Boolean);
  return listed?.id ?? (config.people.has(id) ? id : account);
}

/** Reserves the operation's place in its tool's running totals, and returns the rules' `history`. */
export async function historyFor(
  assessor: Assessor,
  operation: {
    readonly id: string;
    readonly tool: string;
    readonly resource: string;
    readonly ownId: string | undefined;
  },
  { requester, editors }: Authors,
  scope: Scope,
): Promise<{ history: JsonObject | undefined } | PolicyRefusal> {
  const entries = entriesFor(
    assessor.config.history.get(operation.tool) ?? [],
    scope,
    requester.accounts,
    operation,
  );
  if (!Array.isArray(entries)) return entries;
  if (entries.length === 0) return { history: undefined };
  const people = [
    storedPerson(requester),
    ...storedPeopleBehind(assessor.config, requester.caller),
    ...editors.map((editor) => storedEditor(assessor, editor)),
  ];
  const standings = await assessor.tally(operation.id, people, entries);
  return { history: mergeAccountEntries(standings, (person) => presentId(assessor, requester, person)) };
}
