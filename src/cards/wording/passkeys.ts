import { t } from '../../language/translate.ts';
import type { Person, Place } from '../../value/person.ts';
import type { Note } from '../card.ts';

/** The person is mentioned, since only they know whether it was them. */
export function enrolledNote({ name, accounts }: Person, passkey: string, { platform }: Place): Note {
  return {
    kind: 'note',
    text: t`${name} has enrolled a passkey, and can now approve with it. If that was somebody else, remove it under Passkeys in the console and suspend the account.`,
    footnote: t`Passkey ${passkey}`,
    notify: [accounts[platform] ?? []].flat(),
  };
}

export function removedNote(owner: string, passkey: string, by: Person): Note {
  return {
    kind: 'note',
    text: t`${by.name} has removed a passkey of ${owner}. Approvals that it gave, and that are not used yet, no longer count.`,
    footnote: t`Passkey ${passkey}`,
  };
}
