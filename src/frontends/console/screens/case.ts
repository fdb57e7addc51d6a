import { followerOf } from '../../../core/operation/plan-state.ts';
import { getOperation, listVisible } from '../../../service/operations.ts';
import { seesEveryCase } from '../../../service/visibility.ts';
import { only } from '../../../store/database.ts';
import { withDecisions } from '../../../store/decisions.ts';
import { alertFor, cardFor, rowsFor } from '../cards.ts';
import { reportedOperation } from '../report/facts.ts';
import { timelineOf } from '../timeline/timeline.ts';
import { notice, type ScreenOf } from '../viewer.ts';

const OTHERS_SHOWN = 20;

export const NO_SUCH_CASE =
  'There is no such case, or it is not yours to see. Check the address, and who you are signed in as. An old case may have been pruned.';

export const caseScreen: ScreenOf = async (viewer, { id = '' }) => {
  const operation = await getOperation(viewer, id);
  if (!operation) return notice(404, 'No such case', NO_SUCH_CASE);
  const [timeline, inCase] = await Promise.all([
    withDecisions(viewer.gateway.db, [operation]).then((decided) => timelineOf(viewer, only(decided))),
    listVisible(viewer, { caseId: operation.caseId, limit: OTHERS_SHOWN + 1 }),
  ]);
  const alerts =
    operation.doubtedAt !== null && seesEveryCase(viewer)
      ? [{ id: 'alert', card: await alertFor(viewer, operation) }]
      : [];
  const plan = followerOf(operation);
  const more = plan ? { label: 'Open its plan', path: `/console/operations/${plan}` } : undefined;
  const { title, record } = reportedOperation(viewer, operation);
  return {
    kind: 'case',
    title,
    intro: [`${operation.tool} in ${operation.target}`, record, operation.caseId].filter(Boolean).join(' · '),
    cards: [...alerts, { id: operation.id, card: await cardFor(viewer, operation), more }],
    timeline,
    others: await rowsFor(
      viewer,
      inCase.filter((other) => other.id !== operation.id),
    ),
    downloads: [{ label: 'Printable page', path: `/console/operations/${operation.id}/print` }],
  };
};
