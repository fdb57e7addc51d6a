// What the console sends as a file or a page of its own, and not as a screen.
import { prepareSearch } from '../../service/search.ts';
import { searchAsCsv } from './report/csv.ts';
import { PAGE_POLICY } from './report/markup.ts';
import { printablePage } from './report/printable.ts';
import { NO_SUCH_CASE } from './screens/case.ts';
import { GAPS, gapsInWords, searchOf } from './search-form.ts';
import { type ConsoleViewer, HttpRefusal, type PageQuery } from './viewer.ts';

export interface ConsoleDownload {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: AsyncIterable<string>;
}

export type DownloadOf = (viewer: ConsoleViewer, query: PageQuery) => Promise<ConsoleDownload | HttpRefusal>;

export const searchDownload: DownloadOf = async (viewer, query) => {
  const search = searchOf({ ...query, before: undefined });
  if (typeof search === 'string') return new HttpRefusal(400, search);
  const prepared = await prepareSearch(viewer, search);
  // That passes in minutes, so the whole file is worth waiting for.
  if (prepared.gap === 'not_ready') return new HttpRefusal(503, GAPS.not_ready);
  const today = new Date(viewer.gateway.db.now()).toISOString().slice(0, 10);
  return {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="countersign-cases-${today}${gapsInWords(prepared) ? '-incomplete' : ''}.csv"`,
    },
    body: searchAsCsv(prepared, query.separator === 'semicolon' ? ';' : ','),
  };
};

export const printableDownload: DownloadOf = async (viewer, { id = '' }) => {
  const body = await printablePage(viewer, id);
  if (!body) return new HttpRefusal(404, NO_SUCH_CASE);
  const policy = `${PAGE_POLICY}; frame-ancestors 'none'`;
  return { headers: { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy }, body };
};
