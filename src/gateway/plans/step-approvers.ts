// Finds the people whom the rules of a plan's steps name, so that the plan's card asks them.
import type { Scope } from '../../core/expression/scope.ts';
import type { Fault } from '../../core/operation/attempt.ts';
import type { Need } from '../../core/operation/need.ts';
import type { NamedPerson, Reason } from '../../core/operation/reason.ts';
import type { ActionAuthors } from '../../policy/approvers.ts';
import { canTellPeople, namingRuleOf } from '../../policy/named-approvers.ts';
import type { Gateway } from '../gateway.ts';
import { askForApprovers } from '../preparing/assess.ts';
import type { PreviewedItem } from './step-preview.ts';

const UNDO_UNKNOWN =
  'Its `people` for a timed undo cannot be known when the plan is approved. Put the write and its undo under one rule.';

/** The needs whose people cannot be told from this scope. */
function untoldAmong(
  { config }: Gateway,
  tool: string,
  { needs, scope, unknown = [] }: Pick<PreviewedItem, 'needs' | 'scope' | 'unknown'>,
): Need[] {
  return needs.filter((need) => {
    const rule = namingRuleOf(config.policy.rulesFor(tool), need);
    return rule && !canTellPeople(rule, scope, unknown);
  });
}

/**
 * The items of one step with their named approvers. People who cannot be told yet are found when the step runs, and
 * are asked then unless they have approved the plan. A timed undo asks nobody later, so it takes the people whom the
 * same rule named for the write that it takes back, which is in `undone`.
 */
export async function withStepApprovers(
  gateway: Gateway,
  tool: string,
  items: readonly PreviewedItem[],
  authors: ActionAuthors,
  {
    asked,
    undone,
  }: { readonly asked: readonly Need[]; readonly undone: readonly PreviewedItem[] | undefined },
): Promise<PreviewedItem[] | { readonly fault: Fault }> {
  const result: PreviewedItem[] = [];
  for (const [at, previewed] of items.entries()) {
    const untold = untoldAmong(gateway, tool, previewed);
    const told = previewed.needs.filter((need) => !untold.includes(need));
    const named = await askForApprovers(gateway, tool, told, previewed.scope, authors);
    if (named.kind === 'not-yet') return named;
    let refusal: Reason | undefined = named.kind === 'no' ? named.refusal : previewed.refusal;
    const needs = named.kind === 'answer' ? named.answer : [];
    for (const need of undone ? untold : []) {
      const same = undone?.[at]?.needs.find(({ rule }) => rule === need.rule);
      if (same) needs.push({ ...need, seats: same.seats });
      else if (!previewed.item.notNeeded)
        refusal ??= { code: 'rule_error', rule: need.rule, message: UNDO_UNKNOWN };
    }
    const mayAskLater = !undone || previewed.item.notNeeded !== undefined;
    const needsOwnCard = mayAskLater && untold.some((need) => !asked.some(({ rule }) => rule === need.rule));
    result.push(
      needsOwnCard
        ? { ...previewed, item: { ...previewed.item, cover: 'own' }, needs: [], refusal }
        : { ...previewed, needs, refusal },
    );
  }
  return result;
}

/**
 * The needs for starting a plan whose every write gets its own card. Where a rule's people cannot be told yet, the
 * requester confirms the start, which writes nothing. A listed caller cannot vote, so ops confirms for it.
 */
export async function withStartApprovers(
  gateway: Gateway,
  tool: string,
  { needs, scope }: { readonly needs: readonly Need[]; readonly scope: Scope },
  requester: NamedPerson,
  authors: ActionAuthors,
): ReturnType<typeof askForApprovers> {
  const unknown = gateway.config.tools.get(tool)?.inputs.map(({ name }) => name) ?? [];
  const untold = untoldAmong(gateway, tool, { needs, scope, unknown });
  const told = needs.filter((need) => !untold.includes(need));
  const named = await askForApprovers(gateway, tool, told, scope, authors);
  if (named.kind !== 'answer') return named;
  const seats =
    authors.caller?.kind === 'listed'
      ? [{ from: gateway.config.reconciliation?.resolvers ?? [], count: 1 }]
      : [{ from: [], people: [requester], count: 1 }];
  const confirmed = untold.map(({ rule, expiresMs }) => ({
    rule,
    seats,
    expiresMs,
    requesterMayApprove: true,
    ...(authors.caller && { coversAgents: true as const }),
  }));
  return { kind: 'answer', answer: [...named.answer, ...confirmed] };
}
