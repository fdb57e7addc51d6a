import { eraseFound, type ErasureResult } from '../audit/erase.ts';
import { patternFor } from '../audit/mentions.ts';
import { all } from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import { UserError } from '../core/value/user-error.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import type { Gateway } from '../gateway/index.ts';
import { namesOf } from '../identity/directory.ts';
import { counted } from '../messages/wording/values.ts';
import { type ErasureRefusal, type Identity, widenIdentity } from '../store/erasure.ts';
import { requireBotsKey } from './database.ts';
import { whoIs, withGateway } from './gateway.ts';
import { findOperation } from './operations.ts';

/** Anything shorter is in nearly every conversation. */
const SHORTEST_MENTION_CHARACTERS = 3;
/** Longer than any name, address or number, and within what Postgres compiles. */
const LONGEST_MENTION_CHARACTERS = 200;
const KEPT_LISTED = 20;

const NOBODY: Identity = { ids: [], accounts: [], names: [], emails: [] };

export const HINDRANCES: Record<ErasureRefusal, string> = {
  open: 'an operation is still open',
  watched: 'an outcome is still being watched',
  answering: 'a message is still being answered or delivered',
};

async function identityOf(gateway: Gateway, who: string): Promise<Identity> {
  const { db, holds } = gateway;
  const person = await whoIs(gateway, who);
  const given = person ? namesOf(person) : [who, who.toLowerCase()];
  const hold = holds.find(({ aliases }) => aliases.some((alias) => given.includes(alias)));
  const known = [...given, ...(hold?.aliases ?? [])];
  return widenIdentity(db, {
    // Before the config listed them, they went by an account.
    ids: [person?.id ?? who, ...known.filter((name) => !name.includes('@'))],
    accounts: known.filter((name) => name.includes(':')),
    names: person ? [person.name] : [],
    emails: known.filter((name) => name.includes('@')).map((email) => email.toLowerCase()),
  });
}

function inWords({ cases, operations, names, kept, rules }: ErasureResult, done: boolean): string[] {
  const [erased, stays] = done ? ['Erased', 'Kept'] : ['Would erase', 'Would keep'];
  return [
    `${erased} the text of ${counted(cases, 'conversation')}, with ${counted(operations, 'operation')}.`,
    ...(names > 0 ? [`${erased} only their name from ${counted(names, 'other conversation')}.`] : []),
    ...kept.slice(0, KEPT_LISTED).map(({ id, hindrance }) => `${stays} ${id}: ${HINDRANCES[hindrance]}.`),
    ...(kept.length > KEPT_LISTED ? [`${stays} ${kept.length - KEPT_LISTED} more.`] : []),
    ...rules.map(
      (id) => `${stays} the wording of business rule ${id}, which is in use. Correct or delete it.`,
    ),
  ];
}

export async function erase(
  file: string,
  who: string | undefined,
  {
    mentioning = [],
    operation = [],
    yes = false,
  }: { mentioning?: string[]; operation?: string[]; yes?: boolean },
): Promise<void> {
  if (!who?.trim() && mentioning.length + operation.length === 0)
    throw new UserError('Say what to erase: a person, --mentioning TEXT or --operation ID.');
  if (
    mentioning.some(
      (text) => text.trim().length < SHORTEST_MENTION_CHARACTERS || text.length > LONGEST_MENTION_CHARACTERS,
    )
  ) {
    throw new UserError(
      `--mentioning takes ${SHORTEST_MENTION_CHARACTERS} to ${LONGEST_MENTION_CHARACTERS} characters. Put a name of several words in quotes.`,
    );
  }
  await withGateway(
    file,
    async (gateway) => {
      if (yes) await requireBotsKey(gateway.db, gateway);
      const identity = who ? await identityOf(gateway, who.trim()) : NOBODY;
      const texts = [...identity.emails, ...mentioning];
      const cases = await Promise.all(
        operation.map(async (id) => (await findOperation(gateway.db, id)).caseId),
      );
      const sought = [...new Set([...identity.ids, ...identity.names, ...texts, ...cases])];
      console.log(visibleLine(`Looking for ${inEnglish(all(sought.map((text) => `“${text}”`)))}.`));

      const erased = await eraseFound(
        gateway.db,
        gateway.key,
        { ...identity, cases, pattern: patternFor(texts, identity.names) },
        !yes,
      );
      console.log(inWords(erased, yes).join('\n'));
      if (!yes) return console.log('Nothing was changed. Add --yes to erase; it cannot be undone.');
      const { holds } = await gateway.refresh();
      const held = holds.some(({ aliases }) => aliases.some((alias) => identity.emails.includes(alias)));
      if (held) console.log('Kept their address in their suspension, which knows them by nothing else.');
      if (held || erased.kept.length + erased.rules.length > 0)
        throw new UserError('Not everything could be erased yet. Run this again when the above has ended.');
    },
    { mayLag: true },
  );
}
