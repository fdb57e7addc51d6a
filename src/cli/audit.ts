import { type Break, verifyChains } from '../audit/chain.ts';
import { counted } from '../cards/wording/values.ts';
import { readTenant } from '../config/load.ts';
import { readEvents, type StoredEvent } from '../store/events.ts';
import { Complaint } from '../value/complaint.ts';
import { withDatabase } from './database.ts';
import { printAll } from './output.ts';

const BREAKS: Record<Break['what'], string> = {
  missing: 'is missing',
  altered: 'was altered or moved',
  text_altered: 'has personal text that was altered',
};

export async function verify(file: string): Promise<void> {
  await withDatabase(await readTenant(file, process.env), async (db) => {
    const { cases, events, breaks } = await verifyChains(readEvents(db));
    if (breaks.length > 0) {
      const lines = breaks.map(({ caseId, seq, what }) => `${caseId}: event ${seq} ${BREAKS[what]}.`);
      throw new Complaint(
        [...lines, `The record is broken in ${counted(breaks.length, 'case')} of ${cases}.`].join('\n'),
      );
    }
    console.log(`The chains hold: ${counted(events, 'event')} in ${counted(cases, 'case')}.`);
    console.log('This does not show events cut from the end of a case, or a chain that was made anew.');
  });
}

async function* lines(events: AsyncIterable<StoredEvent>, withText: boolean): AsyncGenerator<string> {
  for await (const { text, ...event } of events)
    yield `${JSON.stringify(withText ? { ...event, text } : event)}\n`;
}

export async function exportEvents(
  file: string,
  { withText = false }: { withText?: boolean },
): Promise<void> {
  await withDatabase(await readTenant(file, process.env), (db) => printAll(lines(readEvents(db), withText)));
}
