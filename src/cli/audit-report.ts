import { UserError } from '../core/value/user-error.ts';
import { searchAsCsv } from '../frontends/console/report/csv.ts';
import { printablePage } from '../frontends/console/report/printable.ts';
import { GAPS, gapsInWords, searchOf } from '../frontends/console/search-form.ts';
import type { Gateway } from '../gateway/index.ts';
import { ADMINISTRATOR } from '../messages/wording/holds.ts';
import { prepareSearch } from '../service/search.ts';
import type { Viewer } from '../service/visibility.ts';
import { withGateway } from './gateway.ts';
import { printAll } from './output.ts';

interface ReportOptions extends Partial<Record<'person' | 'tool' | 'state' | 'from' | 'to', string>> {
  readonly decided?: boolean;
  readonly semicolons?: boolean;
  readonly format: 'csv' | 'html';
}

/** They see what an auditor sees. They are in no group, so no rule takes their vote and sensitive values stay masked. */
function administrator(gateway: Gateway): Viewer {
  const person = { id: '', name: ADMINISTRATOR, email: null, groups: [], accounts: {} };
  return { gateway, person, isAdministrator: true };
}

export async function report(file: string, words: string[], options: ReportOptions): Promise<void> {
  const { format, decided, semicolons, ...filters } = options;
  const record = words.join(' ').trim();
  const search = searchOf({ ...filters, resource: record, dates: decided ? 'decided' : 'asked' });
  if (typeof search === 'string') throw new UserError(search);
  if (format === 'html' && (record === '' || Object.keys(filters).length > 0))
    throw new UserError(
      'A printable page is of one case. Give the id of an operation or a case, and no filter.',
    );

  const print = async (gateway: Gateway): Promise<void> => {
    const viewer = administrator(gateway);
    if (format === 'html') {
      const page = await printablePage(viewer, record);
      if (page) return printAll(page);
      throw new UserError(
        `There is no operation or case ${record}. An old one may have been pruned. Leave out --format to list what matches, with the ids.`,
      );
    }
    const prepared = await prepareSearch(viewer, search);
    if (prepared.gap === 'not_ready')
      throw new UserError(`${GAPS.not_ready} Countersign must be running for that.`);
    const gaps = gapsInWords(prepared);
    if (gaps) console.error(gaps);
    return printAll(searchAsCsv(prepared, semicolons ? ';' : ','));
  };
  // It decides nothing, so any config that names the people will do.
  await withGateway(file, print, { mayLag: true });
}
