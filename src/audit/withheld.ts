import type { Operation } from '../core/operation/operation.ts';
import type { Database } from '../store/database.ts';
import type { StoredEvent } from '../store/events.ts';
import { eachOperation } from '../store/operations.ts';
import { readSensitiveRequests } from '../store/sensitive-lookups.ts';
import { Redactor } from '../tools/sensitive/redactor.ts';
import { sensitiveValuesOf } from '../tools/sensitive/values.ts';
import { isOfType } from './chain.ts';
import type { EventEntry, RecordEntry } from './entries.ts';

const REQUEST_ID = /"request":"(req_\w+)"/;

/** Gives an event as it is exported. A masked text would not match its digest, so a sensitive one is left out and marked. */
export type Withholder = (entry: EventEntry) => EventEntry;

/** Learns what is sensitive in these operations, and in the requests of these cases or else of all. */
export async function readWithholder(
  db: Database,
  operations: AsyncIterable<Operation>,
  onlyCases?: readonly string[],
): Promise<Withholder> {
  const requests = await readSensitiveRequests(db, onlyCases);
  const valuesByCase = new Map<string, string[]>();
  for await (const operation of operations) {
    const values = sensitiveValuesOf(operation);
    if (values.length > 0)
      valuesByCase.set(operation.caseId, [...(valuesByCase.get(operation.caseId) ?? []), ...values]);
  }

  let current = { caseId: '', redactor: new Redactor([]) };
  const isSensitive = (event: StoredEvent): boolean => {
    const { caseId, body, text } = event;
    if (!text) return false;
    if (current.caseId !== caseId)
      current = { caseId, redactor: new Redactor(valuesByCase.get(caseId) ?? []) };
    if (isOfType(event, 'request') && requests.has(REQUEST_ID.exec(body)?.[1] ?? '')) return true;
    return current.redactor.text(text.content) !== text.content;
  };
  return (entry) => (isSensitive(entry) ? { ...entry, text: null, withheld: true } : entry);
}

export async function* withoutSensitiveTexts(
  db: Database,
  pages: AsyncIterable<RecordEntry[]>,
): AsyncGenerator<RecordEntry[]> {
  const withhold = await readWithholder(db, eachOperation(db, {}));
  for await (const page of pages)
    yield page.map((entry) => (entry.kind === 'event' ? withhold(entry) : entry));
}
