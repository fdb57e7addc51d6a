import { anyRuleChanged, citedNow } from '../../agent/business-rules/citations.ts';
import { operationPage } from '../../config/console.ts';
import { type Action, resourceKey, seal, type SealedAction } from '../../core/operation/action.ts';
import type { KeptFacts } from '../../core/operation/attempt.ts';
import { isSensitive, type Operation, sealedOf, sourcesOf } from '../../core/operation/operation.ts';
import { hasOwnCard } from '../../core/operation/plan-state.ts';
import type { ReplacedCard } from '../../core/operation/progress.ts';
import type { Refusal, RevisionReason } from '../../core/operation/reason.ts';
import { cardDeadline } from '../../core/operation/scheduling.ts';
import { newToken } from '../../core/value/id.ts';
import { isJsonObject } from '../../core/value/json.ts';
import { publicHeading } from '../../messages/notes.ts';
import { draw, withPages } from '../../messages/recipe.ts';
import { authorsOf } from '../../policy/approvers.ts';
import { shortfall } from '../../policy/quorum.ts';
import { openNeeds } from '../../policy/stages.ts';
import { asksForPasskey } from '../../policy/vote-conditions.ts';
import { redactorOf, shownText } from '../../tools/sensitive/values.ts';
import { isToolFailure } from '../../tools/tool.ts';
import { lackOfApprovers } from '../authority/enough-approvers.ts';
import { laterChangeBefore } from '../authority/grant.ts';
import { differenceFromMandate, mandateOf } from '../authority/mandate.ts';
import { supportingVotesOf } from '../authority/supporting-votes.ts';
import { approversOf, stillWanted } from '../authority/votes.ts';
import type { Gateway } from '../gateway.ts';
import { OperationChange } from '../operation-change.ts';
import { missedWindow, whyNotSchedulable } from '../schedule.ts';
import { waitOut } from '../waiting.ts';
import { askDirectory } from './assess.ts';
import type { Candidate } from './assessor.ts';
import { type CardPlace, cardPlaces, unreachedMessages } from './card-places.ts';
import { keptFacts } from './kept-facts.ts';
import { nextCardDeadline } from './reminders.ts';
import { concealEchoes } from './repeated-secrets.ts';
import { equalRequests, repeatsFrom } from './repeats.ts';
import { shownOf, unpairedPredecessors } from './shown.ts';
import { filledWrite } from './version-slots.ts';

export type DraftAction = Omit<
  Action,
  'tenant' | 'operation' | 'revision' | 'requester' | 'caller' | 'salt' | 'askedAt'
>;

/** Why the approvers could not be shown all of it, if there is a reason. */
function whyCardsDoNotFit(
  gateway: Gateway,
  operation: Operation,
  cards: readonly CardPlace[],
): Refusal | undefined {
  const { revision } = sealedOf(operation).action;
  for (const { place, audience, notify } of cards) {
    // Whoever votes on a masked card is shown the whole one too.
    const audiences = isSensitive(operation) ? [audience, 'one-approver' as const] : [audience];
    for (const recipe of audiences.flatMap((each) =>
      withPages({ kind: 'card', audience: each, revision, notify }, operation),
    )) {
      for (const language of gateway.config.languages.inUse) {
        const drawn = draw(recipe, operation, gateway.messageSender.buttonsOn, {
          language,
          timeZone: gateway.config.timeZone,
        });
        const message =
          drawn.kind === 'card' && gateway.messageSender.platforms.get(place.platform)?.whyTooLarge(drawn);
        if (message) return { code: 'too_large', message };
      }
    }
  }
  return undefined;
}

/** Where the cards go, or why nobody could approve. Throws if the directory cannot be asked. */
async function findApprovers(
  gateway: Gateway,
  operation: Operation,
  { needs, editors }: DraftAction,
): ReturnType<typeof cardPlaces> {
  const authors = authorsOf(operation, editors);
  const approvers = await approversOf(gateway, needs, authors);
  const refusal =
    shortfall(needs, approvers, authors).length > 0 && (await lackOfApprovers(gateway, needs, authors));
  if (refusal) return { cards: [], unreached: [], refusal };
  const first = openNeeds(needs);
  const asked = first.length < needs.length ? await approversOf(gateway, first, authors) : approvers;
  return cardPlaces(gateway, operation, needs, asked);
}

function sealNext({ db }: Gateway, operation: Operation, draft: DraftAction, askedAt: number): SealedAction {
  const { id, proposal, sealed: last } = operation;
  return seal({
    ...draft,
    tenant: db.tenant,
    operation: id,
    revision: (last?.action.revision ?? 0) + 1,
    askedAt,
    requester: proposal.requester.id,
    caller: proposal.caller,
    sources: sourcesOf(operation, draft.input),
    salt: last?.action.salt ?? newToken(),
  });
}

/** Keeps what the card of the present action is to say once it has been replaced. */
function noteReplacedCard(change: OperationChange, why: RevisionReason | undefined): OperationChange {
  const { operation, now } = change;
  if (!hasOwnCard(operation)) return change;
  const card: ReplacedCard = {
    revision: sealedOf(operation).action.revision,
    title: publicHeading(operation),
    at: now,
    why: why && 'rows' in why ? { ...why, rows: [] } : why,
  };
  const approvals = operation.approvals.map(({ name, givenAt }) => ({
    revision: card.revision,
    name,
    givenAt,
  }));
  return change
    .note({ replaced: [...(operation.progress.replaced ?? []), card] })
    .set({ earlierApprovals: [...(operation.earlierApprovals ?? []), ...approvals] });
}

/** Gives an operation its action. No vote is carried over. */
function prepared(
  change: OperationChange,
  sealed: SealedAction,
  facts: KeptFacts,
  why: RevisionReason | undefined,
): OperationChange {
  const { revision, tool, target, resource } = sealed.action;
  return noteReplacedCard(change, why)
    .conceal(revision > 1 ? redactorOf(change.operation).values : [])
    .move(change.operation.state === 'VALIDATING' ? 'prepare' : 'revise', why, {
      action: sealed.hash,
      revision,
      tool: tool.name,
      toolVersion: tool.version,
    })
    .set({
      sealed: { ...sealed, facts },
      approvals: [],
      target: target.name,
      resourceKey: resourceKey(resource),
    });
}

/** Seals an action that nobody is asked to approve, so that there is something to look for. A step keeps its mandate. */
export function sealUnasked(
  gateway: Gateway,
  change: OperationChange,
  candidate: Candidate,
): OperationChange {
  const { operation, now } = change;
  const { tool, content, rendered, needs, editors, facts } = candidate;
  const shown = shownOf(tool, rendered, content.input, facts);
  const draft = { ...content, needs, editors, shown, underPlan: mandateOf(gateway, operation)?.planHash };
  const sealed = sealNext(gateway, operation, draft, now);
  return prepared(change, sealed, keptFacts(gateway, operation, candidate), undefined);
}

/** Lets a step rest on its plan's approvals where they cover it, and otherwise gives it a card of its own. */
async function coverOrAsk(
  gateway: Gateway,
  change: OperationChange,
  draft: DraftAction,
  facts: KeptFacts,
  why: RevisionReason | undefined,
): Promise<OperationChange> {
  const { operation, now } = change;
  const mandate = why?.code === 'edited' ? undefined : mandateOf(gateway, operation);
  const missed = mandate && missedWindow(draft.window, now);
  if (missed) return change.refuse(missed);
  if (!mandate) return askFor(gateway, change, draft, facts, why);
  const { planHash, editors, askedAt } = mandate;
  const { citations } = operation.proposal;
  if (await anyRuleChanged(gateway, citations))
    return askFor(gateway, change, { ...draft, editors }, facts, { code: 'rule_changed' });
  const sealed = sealNext(gateway, operation, { ...draft, editors, citations, underPlan: planHash }, askedAt);
  const asked = await askDirectory(
    gateway,
    supportingVotesOf(gateway, { ...operation, sealed: { ...sealed, facts } }),
  );
  if (asked.kind === 'not-yet') return waitOut(change, asked.fault);
  if (asked.answer.until(draft.needs, now) === undefined) {
    const short = { code: asked.answer.hasLapsed(now) ? 'approval_lapsed' : 'votes_insufficient' } as const;
    return askFor(
      gateway,
      change,
      { ...draft, editors },
      facts,
      why ?? differenceFromMandate(mandate, sealed.action) ?? short,
    );
  }
  return prepared(change, sealed, facts, why)
    .move('cover', undefined, { plan: operation.proposal.step?.plan, planAction: planHash })
    .set({ dueAt: now });
}

/** Seals the next revision and asks for its approval. */
export async function askFor(
  gateway: Gateway,
  change: OperationChange,
  draft: DraftAction,
  facts: KeptFacts,
  why: RevisionReason | undefined,
): Promise<OperationChange> {
  const misfit = whyNotSchedulable(gateway, change, draft);
  if (misfit) return change.refuse(misfit);
  const placed = await askDirectory(gateway, findApprovers(gateway, change.operation, draft));
  if (placed.kind === 'not-yet') return waitOut(change, placed.fault);
  const { cards, unreached, refusal } = placed.answer;
  const { id, proposal, sealed: last } = change.operation;
  const namingUnreached = (done: OperationChange): OperationChange => {
    done.messages.push(...unreachedMessages(gateway, proposal.place, unreached, done.operation));
    return done;
  };
  if (refusal) return namingUnreached(change.refuse(refusal));

  await concealEchoes(gateway, change, () => shownText(draft));
  const site = asksForPasskey(draft.needs) ? gateway.config.console : undefined;
  const citations = await citedNow(gateway, last?.action.citations ?? proposal.citations);
  const equal = await equalRequests(gateway.db, { id, action: draft, ownId: facts.ownId });
  // A plan's draft has those of its steps.
  const repeats = draft.outline ? repeatsFrom(equal, draft.repeats) : repeatsFrom(equal);
  const sealed = sealNext(
    gateway,
    change.operation,
    { ...draft, approveAt: site && operationPage(site, id), citations, repeats, underPlan: undefined },
    change.now,
  );
  const { revision } = sealed.action;
  const deadline = cardDeadline(sealed.action);
  const apply = (next: OperationChange): OperationChange =>
    prepared(next, sealed, facts, why)
      .set({ dueAt: nextCardDeadline(sealed.action, change.now) })
      .move('ask', undefined, { rules: draft.needs.map(({ rule }) => rule), expiresAt: deadline })
      .note({
        reason: why,
        deadline,
        nudgedAt: undefined,
        stages: undefined,
        missing: stillWanted(next.operation, openNeeds(draft.needs), []),
      });

  // Tried on a copy first, so that an action which cannot be shown is never stored.
  const whyNot = whyCardsDoNotFit(
    gateway,
    apply(new OperationChange(change.operation, change.now)).operation,
    cards,
  );
  if (whyNot) return change.refuse(whyNot);
  apply(change);
  for (const { place, audience, notify } of cards) {
    change.postCard(place, { kind: 'card', audience, revision, notify });
  }
  return namingUnreached(change);
}

export async function askForCandidate(
  gateway: Gateway,
  change: OperationChange,
  candidate: Candidate,
  why?: RevisionReason,
): Promise<OperationChange> {
  const { tool, content, rendered, needs, facts, rules, scope, editors, history } = candidate;
  // Nobody is asked to approve what the target would refuse.
  const balked = await tool.dryRun(filledWrite(content, facts.version, scope.sentAt), scope);
  if (balked?.passing) return waitOut(change, balked.failure);
  if (balked)
    return change.refuse({
      code: 'check_failed',
      message: balked.failure.message,
    });
  const overrides = await laterChangeBefore(gateway, change.operation);
  if (isToolFailure(overrides)) return waitOut(change, overrides.failure);
  change.conceal(unpairedPredecessors(candidate)).record('policy', { allowed: true, rules });
  const totals = gateway.config.history.get(tool.name)?.flatMap(({ name, counts }) => {
    const tally = history?.[name];
    return counts && isJsonObject(tally)
      ? { name, total: tally.total ?? null, count: tally.count ?? null }
      : [];
  });
  return coverOrAsk(
    gateway,
    change,
    {
      ...content,
      needs,
      editors,
      shown: { ...shownOf(tool, rendered, content.input, facts), totals, overrides },
    },
    keptFacts(gateway, change.operation, candidate),
    why,
  );
}

/** Asks for the same action anew, without reading the target, which may be why the approvals went unused. */
export function askAgain(
  gateway: Gateway,
  change: OperationChange,
  why: RevisionReason,
): Promise<OperationChange> {
  const { action, facts } = sealedOf(change.operation);
  return askFor(gateway, change, action, facts, why);
}
