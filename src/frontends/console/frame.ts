import { topicsFor } from '../../agent/business-rules/rights.ts';
import { EVERYONE } from '../../core/value/person.ts';
import { stopCard } from '../../messages/wording/holds.ts';
import { listWaitingFor } from '../../service/operations.ts';
import { seesEveryCase } from '../../service/visibility.ts';
import { readUnknowns } from '../../store/search.ts';
import type { PageFrame } from './page-protocol.ts';
import { CARDS_PER_PAGE } from './screens/queues.ts';
import type { ConsoleViewer } from './viewer.ts';

function badge(count: number, most: number = Infinity): string | undefined {
  if (count === 0) return undefined;
  return count > most ? `${most}+` : String(count);
}

/** What stands around every screen. The menu has only what the person may open. */
export async function frameOf(viewer: ConsoleViewer): Promise<PageFrame> {
  const { gateway, person, cast } = viewer;
  const { config, db, holds } = gateway;
  const [waiting, unknowns] = await Promise.all([
    listWaitingFor(viewer, CARDS_PER_PAGE),
    seesEveryCase(viewer) && readUnknowns(db, '', 0),
  ]);
  const links = [
    { path: '/console', label: 'Inbox', count: badge(waiting.length, CARDS_PER_PAGE) },
    unknowns && { path: '/console/reconciliation', label: 'Reconciliation', count: badge(unknowns.count) },
    { path: '/console/upcoming', label: 'Upcoming' },
    { path: '/console/search', label: 'Cases' },
    seesEveryCase(viewer) && { path: '/console/overview', label: 'Overview' },
    topicsFor(config, person, true).length > 0 && { path: '/console/rules', label: 'Business rules' },
    { path: '/console/holds', label: 'Stops and freezes' },
    { path: '/console/passkeys', label: 'Passkeys' },
    config.personalAgents !== undefined && { path: '/console/agents', label: 'Agents' },
  ];
  return {
    tenant: config.tenant,
    viewer: { name: person.name, groups: person.groups.filter((group) => group !== EVERYONE) },
    links: links.filter((link) => link !== false),
    stops: holds.filter(({ kind }) => kind !== 'person').map((hold) => stopCard(hold).title),
    cast,
  };
}
