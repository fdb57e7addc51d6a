import { firstPage, prepareSearch } from '../../../service/search.ts';
import { seesEveryCase } from '../../../service/visibility.ts';
import { rowsFor } from '../cards.ts';
import type { SearchFilter } from '../page-protocol.ts';
import { gapsInWords, searchOf, STATE_CHOICES } from '../search-form.ts';
import type { ConsoleViewer, PageQuery, ScreenOf } from '../viewer.ts';

const ROWS_PER_PAGE = 25;

function filtersOf(
  { gateway }: ConsoleViewer,
  { person = '', tool = '', resource = '', state = '', dates = '', from = '', to = '' }: PageQuery,
): SearchFilter[] {
  const any = { value: '', label: 'Any' };
  const writers = [...gateway.config.tools.values()]
    .filter(({ kind }) => kind === 'write')
    .map(({ name }) => name);
  const tools = [...new Set([...writers, ...gateway.config.plans.keys(), tool])].filter(Boolean).toSorted();
  return [
    { name: 'resource', label: 'Record', value: resource, hint: 'A name or any id' },
    { name: 'person', label: 'Asked or decided by', value: person, hint: 'Name or email' },
    {
      name: 'tool',
      label: 'Tool',
      value: tool,
      choices: [any, ...tools.map((name) => ({ value: name, label: name }))],
    },
    {
      name: 'state',
      label: 'State',
      value: state,
      choices: [any, ...[...STATE_CHOICES].map(([value, { label }]) => ({ value, label }))],
    },
    {
      name: 'dates',
      label: 'Dates',
      value: dates,
      choices: [
        { value: '', label: 'When it was asked' },
        { value: 'decided', label: 'When it was decided' },
      ],
    },
    { name: 'from', label: 'From (UTC)', value: from, type: 'date' },
    { name: 'to', label: 'To (UTC)', value: to, type: 'date' },
  ];
}

export const searchScreen: ScreenOf = async (viewer, query) => {
  const filters = filtersOf(viewer, query);
  const screen = {
    kind: 'results',
    title: 'Cases',
    intro: seesEveryCase(viewer)
      ? 'Every change that was asked for, newest first.'
      : 'What you asked for, and what is yours to approve. Newest first.',
    filters,
  } as const;
  const search = searchOf(query);
  if (typeof search === 'string')
    return { ...screen, rows: [], empty: search, downloads: [], next: undefined };

  const prepared = await prepareSearch(viewer, search);
  const { found, next } = await firstPage(prepared, ROWS_PER_PAGE);
  const asked = Object.fromEntries(filters.map(({ name, value }) => [name, value]));
  const nothing = query.resource
    ? 'No case matches. A record is found by whole words of its name, or by a whole id.'
    : 'No case matches.';
  const downloads = [
    { label: 'Download as CSV', path: '/console/search.csv', query: asked },
    {
      label: 'CSV with semicolons',
      path: '/console/search.csv',
      query: { ...asked, separator: 'semicolon' },
    },
  ];
  return {
    ...screen,
    rows: await rowsFor(viewer, found),
    empty: next ? 'None among the latest. Older cases may match.' : nothing,
    warning: gapsInWords(prepared),
    downloads: found.length > 0 || next ? downloads : [],
    next: next ? { ...asked, before: next } : undefined,
  };
};
