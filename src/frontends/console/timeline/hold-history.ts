import { inEnglish } from '../../../core/language/translate.ts';
import { visible } from '../../../core/value/visible-text.ts';
import type { Gateway } from '../../../gateway/index.ts';
import { stoppedInWords } from '../../../messages/wording/holds.ts';
import type { HoldOn } from '../../../policy/hold.ts';
import { seesEveryCase, type Viewer } from '../../../service/visibility.ts';
import { readHoldEvents, type StoredEvent } from '../../../store/events.ts';
import { tenantCase } from '../../../store/holds.ts';
import type { TimelineEntry } from '../page-protocol.ts';
import { COUNTERSIGN, withPlace } from './sentences.ts';
import { bodyOf, entryOf, nameOfPerson, textOf } from './entry.ts';

const ENTRIES_PER_PAGE = 25;

async function whatWasDone(gateway: Gateway, on: HoldOn, isPlaced: boolean): Promise<string> {
  if (on.kind === 'person') {
    const name = await nameOfPerson(gateway, on.subject);
    return isPlaced ? `suspended ${name}` : `gave ${name} their rights back`;
  }
  const changes = inEnglish(stoppedInWords(on)).replace(/^./, (letter) => letter.toLowerCase());
  return `${isPlaced ? 'stopped' : 'resumed'} ${changes}`;
}

async function holdEntry(gateway: Gateway, event: StoredEvent): Promise<TimelineEntry> {
  const [{ type, details }, note] = [bodyOf(event), textOf(event)];
  const { person, platform, kind, subject } = details;
  const isPlaced = type === 'hold_placed';
  const unnamed = platform === 'rollback' ? COUNTERSIGN : 'An administrator';
  return entryOf(event, details, {
    by: typeof person === 'string' ? await nameOfPerson(gateway, person) : unnamed,
    did: withPlace(await whatWasDone(gateway, { kind, subject } as HoldOn, isPlaced), details),
    tone: isPlaced ? 'bad' : 'good',
    quote: typeof note === 'string' ? visible(note) : undefined,
  });
}

/**
 * One page of who placed and lifted holds, newest first, with the `before` of the next. Only ops and auditors see
 * suspensions.
 */
export async function holdHistory(
  viewer: Viewer,
  before: number | undefined,
): Promise<{ entries: TimelineEntry[]; next: number | undefined }> {
  const { gateway } = viewer;
  const wanted = { before, limit: ENTRIES_PER_PAGE + 1, withSuspensions: seesEveryCase(viewer) };
  const events = await readHoldEvents(gateway.db, tenantCase(gateway.db), wanted);
  const shown = events.slice(0, ENTRIES_PER_PAGE);
  return {
    entries: await Promise.all(shown.map((event) => holdEntry(gateway, event))),
    next: events.length > shown.length ? shown.at(-1)?.seq : undefined,
  };
}
