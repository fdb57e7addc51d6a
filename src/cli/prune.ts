import { resolve } from 'node:path';
import type { PruningResult, ReasonToStay } from '../audit/prune.ts';
import { period } from '../config/audit.ts';
import type { PruneSettings } from '../config/config.ts';
import { UserError } from '../core/value/user-error.ts';
import { prune as pruneOldCases } from '../gateway/index.ts';
import { counted } from '../messages/wording/values.ts';
import { requireBotsKey } from './database.ts';
import { HINDRANCES } from './erase.ts';
import { withGateway } from './gateway.ts';

interface PruneOptions {
  readonly after?: string;
  readonly exportTo?: string;
  readonly withText?: boolean;
  readonly yes?: boolean;
}

const REASONS: Record<ReasonToStay, string> = {
  recent: 'something has happened in it since',
  ...HINDRANCES,
  undo: 'an Undo button rests on it, until "erase" or `retention` has erased the change that can be undone',
  compared: 'open work will be compared with a change in it',
  total: 'a change in it still counts in a running total',
  repeat: 'a change in it is recent enough to be named on the card of an equal request',
  rule: 'a business rule of it is proposed, in use, or ended only lately',
  busy: 'it was in use just then',
  unsealed: 'no checkpoint covers all of it',
  damaged: 'its record does not verify',
};

/** The options, with the config's settings for whatever they leave out. */
function settingsOf(
  { after, exportTo, withText }: PruneOptions,
  own: PruneSettings | undefined,
): PruneSettings {
  const given = after === undefined ? undefined : period.safeParse(after);
  if (given?.error) throw new UserError(`--after: ${given.error.issues[0]?.message}`);
  const afterMs = given?.data ?? own?.afterMs;
  if (afterMs === undefined)
    throw new UserError(
      'Say how long a case must have been quiet: add --after, such as --after 400d, or set prune.after in the config.',
    );
  if (exportTo?.trim() === '') throw new UserError('--export-to is empty. Give a folder.');
  const folder = exportTo === undefined ? own?.archive?.folder : resolve(exportTo);
  if (folder !== undefined)
    return { afterMs, archive: { folder, withText: withText ?? own?.archive?.withText ?? false } };
  if (withText)
    throw new UserError('Nothing is exported. Add --export-to with a folder, or leave out --with-text.');
  return { afterMs, archive: undefined };
}

function inWords(
  { cases, operations, events, files, kept }: PruningResult,
  { archive }: PruneSettings,
  done: boolean,
): string[] {
  const lines = [
    `${done ? 'Pruned' : 'Would prune'} ${counted(cases, 'case')}, with ${counted(operations, 'operation')} and ${counted(events, 'event')}.`,
  ];
  const text = archive?.withText
    ? 'with what people wrote'
    : 'without what people wrote (--with-text adds that)';
  if (archive && files > 0)
    lines.push(`Exported them to ${counted(files, 'file')} in ${archive.folder}, ${text}.`);
  if (!done && cases > 0)
    lines.push(
      archive
        ? `Would first export them to ${archive.folder}, ${text}.`
        : 'Would export nothing. Add --export-to to keep a copy.',
    );
  for (const [reason, why] of Object.entries(REASONS)) {
    const { count = 0, examples = [] } = kept.get(reason as ReasonToStay) ?? {};
    const named = `${examples.join(', ')}${count > examples.length ? ', …' : ''}`;
    if (count > 0)
      lines.push(`${done ? 'Kept' : 'Would keep'} ${counted(count, 'old case')}: ${why} (${named}).`);
  }
  return lines;
}

export async function prune(file: string, options: PruneOptions): Promise<void> {
  const { yes = false } = options;
  await withGateway(file, async (gateway) => {
    const settings = settingsOf(options, gateway.config.prune);
    if (yes) await requireBotsKey(gateway.db, gateway);
    const result = await pruneOldCases(gateway, settings, { isDryRun: !yes, mustStop: () => false });
    console.log(inWords(result, settings, yes).join('\n'));
    if (!yes) console.log('Nothing was changed. Add --yes to prune; it cannot be undone.');
    if (result.isOutdated)
      throw new UserError(
        'Another config came into force, so pruning has stopped. Run this again with that config.',
      );
    if (result.kept.has('damaged'))
      throw new UserError(
        'Some old cases do not verify, and stay as evidence. Run "countersign audit verify".',
      );
  });
}
