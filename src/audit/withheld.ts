import type { Database } from '../store/database.ts';
import type { StoredEvent } from '../store/events.ts';
import { eachOperation } from '../store/operations.ts';
import { readSensitiveRequests } from '../store/sensitive-lookups.ts';
import { Redactor } from '../tools/sensitive/redactor.ts';
import { sensitiveValuesOf } from '../tools/sensitive/values.ts';
import { isOfType } from './chain.ts';
import type { RecordEntry } from './entries.ts';

const REQUEST_ID = /"request":"(req_\w+)"/;

/**
 * The record as it is exported. A masked text would not match its digest, so one with a sensitive value is left out
 * and marked. Give `onlyCase` if the pages are of one case.
 */
export async function* withoutSensitiveTexts(
  db: Database,
  pages: AsyncIterable<RecordEntry[]> | Iterable<RecordEntry[]>,
  onlyCase?: string,
): AsyncGenerator<RecordEntry[]> {
  const requests = await readSensitiveRequests(db, onlyCase);
  const valuesByCase = new Map<string, string[]>();
  for await (const operation of eachOperation(db, { caseId: onlyCase })) {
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
  for await (const page of pages)
    yield page.map((entry) =>
      entry.kind === 'event' && isSensitive(entry) ? { ...entry, text: null, withheld: true } : entry,
    );
}
