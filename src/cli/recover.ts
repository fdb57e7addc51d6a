import { counted } from '../cards/wording/values.ts';
import { recover } from '../gateway/recover.ts';
import { readConfig } from './config.ts';
import { withDatabase } from './database.ts';

export async function recoverDatabase(file: string): Promise<void> {
  const config = await readConfig(file);
  await withDatabase(config.tenant, async (db) => {
    const { operations, requests } = await recover(db, config.targets);
    console.log(
      [
        `${counted(operations, 'open operation')} made look-only, with all approvals voided.`,
        `${counted(requests, 'unanswered request')} closed; the people who asked will be told.`,
        'You can start Countersign now. It settles what the targets show, and hands the rest to ops.',
      ].join('\n'),
    );
  });
}
