import { exactTimeInWords } from '../../../core/language/text.ts';
import { type Json, type JsonObject, parseOwn } from '../../../core/value/json.ts';
import type { Gateway } from '../../../gateway/index.ts';
import { valueInWords } from '../../../messages/wording/values.ts';
import type { StoredEvent } from '../../../store/events.ts';
import type { TimelineEntry } from '../page-protocol.ts';
import type { EventSentence } from './sentences.ts';

/** What is hashed of an event. */
export interface EventBody {
  readonly type: string;
  readonly details: JsonObject;
  /** The digest of its personal text, which outlives the text. */
  readonly text?: string;
}

export function bodyOf({ body }: StoredEvent): EventBody {
  return { details: {}, ...parseOwn<Omit<EventBody, 'details'>>(body) };
}

/** An event's personal text. Nothing, if it has none or that was erased. */
export function textOf({ text }: StoredEvent): Json | undefined {
  return text ? parseOwn<Json>(text.content) : undefined;
}

/** A person's name as the directory has it now, or else their id. */
export async function nameOfPerson({ directory }: Gateway, id: string): Promise<string> {
  return (await directory.whoIs(id).catch(() => undefined))?.name ?? id;
}

/** The details by which an entry is matched with an export or with a target's own log. Its words tell of the others. */
const EVIDENCE = {
  person: 'Person’s id',
  account: 'Chat account',
  action: 'Action’s hash',
  revision: 'Revision',
  plan: 'Plan',
  planAction: 'Plan’s hash',
  by: 'Undo',
  key: 'Idempotency key',
  toolVersion: 'Tool’s version',
  evidence: 'Evidence’s hash',
  expiresAt: 'Expires',
};

export function entryOf(
  event: StoredEvent,
  details: JsonObject,
  { by, did, ...wording }: EventSentence,
): TimelineEntry {
  const evidence = Object.entries(EVIDENCE).flatMap(([name, label]) => {
    const value = details[name];
    if (value === undefined) return [];
    return { label, value: name === 'expiresAt' ? exactTimeInWords(Number(value)) : valueInWords(value) };
  });
  return {
    ...wording,
    title: `${by} ${did}`,
    time: exactTimeInWords(event.at),
    gap: undefined,
    record: [
      { label: 'Event', value: String(event.seq) },
      ...evidence,
      { label: 'Event’s hash', value: event.hash },
    ],
  };
}
