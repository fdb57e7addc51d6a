import { approvalCard } from '../cards/approval-card.ts';
import type { Card } from '../cards/card.ts';
import type { Config } from '../config/config.ts';
import { Directory } from '../identity/directory.ts';
import { Lookups } from '../identity/lookups.ts';
import { idempotencyKey, seal } from '../operation/action.ts';
import { groupsOf } from '../operation/need.ts';
import type { Operation } from '../operation/operation.ts';
import { shortestExpiry, shortfall } from '../policy/quorum.ts';
import { historyOfOne } from '../policy/tally.ts';
import { createLog } from '../telemetry/log.ts';
import { newToken } from '../value/id.ts';
import type { JsonObject } from '../value/json.ts';
import { assess, type Assessor, type No, type NotYet } from './assess.ts';
import { newOperation, type Wish } from './prepare.ts';
import { shownOf } from './shown.ts';
import { fillSlots } from './version-slots.ts';
import { barredFrom, stillWanted } from './votes.ts';

export interface Rehearsal {
  readonly kind: 'rehearsal';
  readonly card: Card;
  /** With the version that was just read. */
  readonly write: JsonObject;
  readonly key: string;
}

/** What a request would come to, as far as the approvers' card. It reads the target; it stores and sends nothing. */
export async function rehearse(
  assessor: Assessor,
  wish: Wish,
  now: number,
): Promise<Rehearsal | No | NotYet> {
  const created = newOperation(wish, now);
  const candidate = await assess(assessor, created);
  if (candidate.kind !== 'candidate') return candidate;
  const { tool, substance, rendered, needs, facts } = candidate;
  const [unfillable] = shortfall(
    needs,
    await assessor.directory.members(groupsOf(needs)),
    barredFrom(created),
  );
  if (unfillable)
    return { kind: 'no', refusal: { code: 'no_quorum', rule: unfillable.rule, from: unfillable.from } };

  const sealed = seal({
    ...substance,
    needs,
    shown: shownOf(tool, rendered, substance.input, facts),
    tenant: assessor.config.tenant,
    operation: created.id,
    revision: 1,
    requester: wish.requester.id,
    askedAt: now,
    editors: [],
    salt: newToken(),
  });
  const asking: Operation = {
    ...created,
    state: 'AWAITING_APPROVAL',
    sealed: { ...sealed, facts },
    progress: { deadline: now + shortestExpiry(needs), missing: stillWanted(created, needs, []) },
  };
  return {
    kind: 'rehearsal',
    card: approvalCard(asking, 'approvers'),
    write: fillSlots(substance.write, substance.versionAt, facts.version),
    key: idempotencyKey(sealed.hash, 0),
  };
}

/** Knows only the config: nobody's directory groups, and no earlier operation. */
export function offline(config: Config): Assessor {
  return {
    config,
    directory: new Directory(config, new Map(), new Lookups(Date.now), new Set()),
    log: createLog('warn'),
    now: Date.now,
    tally: (_operation, _people, entries) => Promise.resolve(historyOfOne(entries)),
  };
}
