import type { Config } from '../../config/config.ts';
import { idempotencyKey, seal } from '../../core/operation/action.ts';
import { NOTHING_KEPT } from '../../core/operation/attempt.ts';
import type { Need } from '../../core/operation/need.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Refusal } from '../../core/operation/reason.ts';
import { cardDeadline } from '../../core/operation/scheduling.ts';
import { createLog } from '../../core/telemetry/log.ts';
import { newToken } from '../../core/value/id.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { EVERYONE, type Person } from '../../core/value/person.ts';
import { DirectoryCache } from '../../identity/directory-cache.ts';
import { Directory } from '../../identity/directory.ts';
import { approvalCard } from '../../messages/approval-card.ts';
import type { Card } from '../../messages/card.ts';
import {
  type ActionAuthors,
  approverNames,
  authorsOf,
  escalated,
  listedApprovers,
} from '../../policy/approvers.ts';
import { shortfall } from '../../policy/quorum.ts';
import { openNeeds } from '../../policy/stages.ts';
import { historyOfOne } from '../../policy/tally.ts';
import { stillWanted } from '../authority/votes.ts';
import { assess, type AssessedNo, type AssessedNotYet } from '../preparing/assess.ts';
import type { Assessor } from '../preparing/assessor.ts';
import { newOperation, type OperationRequest } from '../preparing/new-operation.ts';
import { shownOf } from '../preparing/shown.ts';
import { filledWrite } from '../preparing/version-slots.ts';
import { whyWindowDoesNotFit } from '../schedule.ts';

export interface RequestPreview {
  readonly kind: 'rehearsal';
  readonly card: Card;
  /** With the version that was just read. */
  readonly write: JsonObject;
  readonly key: string;
}

/**
 * The refusal for a request that cannot get enough approvers. As far as the config tells: a group that comes from a
 * directory is taken to have enough members.
 */
export async function lackOfQuorum(
  { config, directory }: Assessor,
  needs: readonly Need[],
  authors: ActionAuthors,
): Promise<Refusal | undefined> {
  const widest = escalated(needs, Infinity);
  const unfillable = shortfall(widest, await listedApprovers(directory, widest, authors), authors).find(
    ({ from }) => !from.some((group) => group === EVERYONE || config.groups.has(group)),
  );
  return unfillable && { code: 'no_quorum', rule: unfillable.rule, from: approverNames([unfillable]) };
}

/** What a request would come to, as far as the approvers' card. It reads the target; it stores and sends nothing. */
export async function previewRequest(
  assessor: Assessor,
  operationRequest: OperationRequest,
  now: number,
): Promise<RequestPreview | AssessedNo | AssessedNotYet> {
  const created = newOperation(operationRequest, now);
  const candidate = await assess(assessor, created);
  if (candidate.kind !== 'candidate') return candidate;
  const { tool, content, rendered, needs, facts } = candidate;
  const refusal =
    (content.window && whyWindowDoesNotFit(content.window, needs, now)) ??
    (await lackOfQuorum(assessor, needs, authorsOf(created)));
  if (refusal) return { kind: 'no', refusal };

  const sealed = seal({
    ...content,
    needs,
    shown: shownOf(tool, rendered, content.input, facts),
    tenant: assessor.config.tenant,
    operation: created.id,
    revision: 1,
    requester: operationRequest.requester.id,
    askedAt: now,
    editors: [],
    salt: newToken(),
  });
  const asking: Operation = {
    ...created,
    state: 'AWAITING_APPROVAL',
    sealed: { ...sealed, facts: NOTHING_KEPT },
    progress: { deadline: cardDeadline(sealed.action), missing: stillWanted(created, openNeeds(needs), []) },
  };
  return {
    kind: 'rehearsal',
    card: approvalCard(asking, 'one-approver'),
    write: filledWrite(content, facts.version, candidate.scope.sentAt),
    key: idempotencyKey(sealed.hash, 0),
  };
}

/** With no platform to ask, an email address that the config does not list is taken for a colleague's. */
class OfflineDirectory extends Directory {
  override async whoIs(name: string): Promise<Person | undefined> {
    const email = name.toLowerCase();
    const unlisted = email.includes('@')
      ? { id: email, name: email, email, groups: [], accounts: {} }
      : undefined;
    return (await super.whoIs(name)) ?? unlisted;
  }
}

/** Knows only the config: nobody's directory groups, and no earlier operation. */
export function offlineAssessor(config: Config): Assessor {
  return {
    config,
    directory: new OfflineDirectory(config, new Map(), new DirectoryCache(Date.now), new Set()),
    log: createLog('warn'),
    db: { now: Date.now },
    tally: (_operation, _people, entries) => Promise.resolve(historyOfOne(entries)),
    timedUndoOfSameChange: () => Promise.resolve(undefined),
  };
}
