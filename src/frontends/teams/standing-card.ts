import { setTimeout as sleep } from 'node:timers/promises';
import type { Locale } from '../../core/language/languages.ts';
import type { Translated } from '../../core/language/text.ts';
import { parseOwn } from '../../core/value/json.ts';
import type { Message } from '../../messages/card.ts';
import { draw } from '../../messages/recipe.ts';
import { buttonsOn } from '../../service/offered-buttons.ts';
import type { Database } from '../../store/database.ts';
import { readOperation } from '../../store/operations.ts';
import { messageInTeams } from '../../store/teams.ts';
import type { ChatPress } from '../chat/inbox.ts';

const POLL_EVERY_MS = 40;

export interface StandingCard {
  readonly message: Translated<Message>;
  /** An edit is still on its way, and will replace whatever one person is shown there. */
  readonly editExpected: boolean;
}

/**
 * What everyone sees in the place of a posted message. An edit wipes what one person is shown there, and an
 * answer that overtakes an edit would be stale, so this waits until `latest` for the edits that are due.
 */
export async function standingCard(
  db: Database,
  { ref = '', place }: Pick<ChatPress, 'ref' | 'place'>,
  latest: number,
  locale: Locale,
): Promise<StandingCard | undefined> {
  let message = await messageInTeams(db, ref);
  while (message?.redrawing && performance.now() < latest) {
    await sleep(POLL_EVERY_MS);
    message = await messageInTeams(db, ref);
  }
  if (!message) return undefined;
  const operation = message.operationId === null ? undefined : await readOperation(db, message.operationId);
  return {
    message: draw(parseOwn(message.body), operation, buttonsOn, locale, place),
    editExpected: message.editExpected,
  };
}
