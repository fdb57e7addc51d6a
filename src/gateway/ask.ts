import { approvalCard } from '../cards/approval-card.ts';
import { type Action, resourceKey, seal } from '../operation/action.ts';
import type { Facts } from '../operation/attempt.ts';
import { type Operation, sealedOf } from '../operation/operation.ts';
import type { Refusal, Revision } from '../operation/reason.ts';
import { shortestExpiry, shortfall } from '../policy/quorum.ts';
import { newToken } from '../value/id.ts';
import { askDirectory, type Candidate } from './assess.ts';
import { type CardPlace, cardPlaces } from './audiences.ts';
import { Change } from './change.ts';
import type { Gateway } from './gateway.ts';
import { shownOf } from './shown.ts';
import { fillSlots } from './version-slots.ts';
import { approversOf, barredFrom, stillWanted } from './votes.ts';
import { waitOut } from './waiting.ts';

type Draft = Omit<Action, 'tenant' | 'operation' | 'revision' | 'requester' | 'salt'>;

/** Why the approvers could not be shown all of it, if there is a reason. */
function objectionToCards(
  gateway: Gateway,
  operation: Operation,
  cards: readonly CardPlace[],
): Refusal | undefined {
  for (const { place, audience } of cards) {
    const message = gateway.courier.platforms
      .get(place.platform)
      ?.objection(approvalCard(operation, audience));
    if (message) return { code: 'too_large', message };
  }
  return undefined;
}

/** Seals the next revision and asks for its approval. No vote is carried over. */
async function askFor(
  gateway: Gateway,
  change: Change,
  draft: Draft,
  facts: Facts,
  why: Revision | undefined,
): Promise<Change> {
  const { id, proposal, sealed: last } = change.operation;
  const asked = await askDirectory(gateway, approversOf(gateway, change.operation, draft.needs));
  if (asked.kind === 'not-yet') return waitOut(change, asked.fault);
  const [unfillable] = shortfall(draft.needs, asked.answer, barredFrom(change.operation));
  if (unfillable) return change.refuse({ code: 'no_quorum', rule: unfillable.rule, from: unfillable.from });
  const placed = await askDirectory(
    gateway,
    cardPlaces(gateway, change.operation, draft.needs, asked.answer),
  );
  if (placed.kind === 'not-yet') return waitOut(change, placed.fault);
  const cards = placed.answer;
  if (!Array.isArray(cards)) return change.refuse(cards);

  const revision = (last?.action.revision ?? 0) + 1;
  const sealed = seal({
    ...draft,
    tenant: gateway.db.tenant,
    operation: id,
    revision,
    requester: proposal.requester.id,
    salt: last?.action.salt ?? newToken(),
  });
  const deadline = change.now + shortestExpiry(draft.needs);
  const apply = (next: Change): Change =>
    next
      .move(why ? 'revise' : 'prepare', why, {
        action: sealed.hash,
        revision,
        tool: draft.tool.name,
        toolVersion: draft.tool.version,
      })
      .set({
        sealed: { ...sealed, facts },
        approvals: [],
        target: draft.target.name,
        resourceKey: resourceKey(draft.resource),
        dueAt: deadline,
      })
      .move('ask', undefined, { rules: draft.needs.map(({ rule }) => rule), expiresAt: deadline })
      .note({ reason: why, deadline, missing: stillWanted(next.operation, draft.needs, []) });

  // Tried on a copy first, so that an action which cannot be shown is never stored.
  const objection = objectionToCards(
    gateway,
    apply(new Change(change.operation, change.now)).operation,
    cards,
  );
  if (objection) return change.refuse(objection);
  apply(change);
  for (const { place, audience } of cards) {
    change.picture(place, { kind: 'card', audience, revision });
  }
  return change;
}

export async function askForCandidate(
  gateway: Gateway,
  change: Change,
  candidate: Candidate,
  why?: Revision,
): Promise<Change> {
  const { tool, substance, rendered, needs, facts, rules, scope } = candidate;
  // Nobody is asked to approve what the target would refuse.
  const balked = await tool.dryRun(fillSlots(substance.write, substance.versionAt, facts.version), scope);
  if (balked?.passing) return waitOut(change, balked.trouble);
  if (balked) return change.refuse({ code: 'check_failed', message: balked.trouble.message });
  change.record('policy', { allowed: true, rules });
  return askFor(
    gateway,
    change,
    { ...substance, needs, shown: shownOf(tool, rendered, substance.input, facts) },
    facts,
    why,
  );
}

/** Asks for the same action anew, without reading the target, which may be why the approvals went unused. */
export function askAgain(gateway: Gateway, change: Change, why: Revision): Promise<Change> {
  const { action, facts } = sealedOf(change.operation);
  return askFor(gateway, change, action, facts, why);
}
