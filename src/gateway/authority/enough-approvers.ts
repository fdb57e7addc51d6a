// Tells whether there can be enough approvers, also before a request has all its values.
import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import type { Path } from '../../core/expression/references.ts';
import type { Need } from '../../core/operation/need.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Refusal } from '../../core/operation/reason.ts';
import { within } from '../../core/value/deadline.ts';
import { SECOND } from '../../core/value/duration.ts';
import type { JsonObject } from '../../core/value/json.ts';
import { EVERYONE, type Person } from '../../core/value/person.ts';
import { presentRequester } from '../../identity/callers.ts';
import { type ActionAuthors, approverNames, authorsOf, escalated } from '../../policy/approvers.ts';
import { needOf } from '../../policy/engine.ts';
import { namingRuleOf, withNamedApprovers } from '../../policy/named-approvers.ts';
import type { RequestedTool } from '../../policy/policy.ts';
import { shortfall } from '../../policy/quorum.ts';
import { peopleExpressions, rulesOfKind } from '../../policy/rule.ts';
import type { Gateway } from '../gateway.ts';
import { withDetailsFor } from '../requester-details.ts';
import { requesterScope } from '../scope.ts';
import { approversOf } from './votes.ts';

export type NoQuorum = Extract<Refusal, { code: 'no_quorum' }>;

/** Slack opens a form only within 3 s of the press. */
const BEFORE_FORM_MS = SECOND;

/** The first need that nobody could meet, even after escalation. Throws if the directory cannot be asked. */
export async function lackOfApprovers(
  gateway: Gateway,
  needs: readonly Need[],
  authors: ActionAuthors,
): Promise<NoQuorum | undefined> {
  const widest = escalated(needs, Infinity);
  // Nobody knows how many `everyone` is.
  const unfillable = shortfall(widest, await approversOf(gateway, widest, authors), authors).find(
    ({ from }) => !from.includes(EVERYONE),
  );
  return unfillable && { code: 'no_quorum', rule: unfillable.rule, from: approverNames([unfillable]) };
}

/**
 * The lack of approvers that a write is sure to meet, whatever its record and its other inputs turn out to be. A rule
 * that may or may not match counts only if every rule that could match lacks them. Throws if the directory cannot be asked.
 */
export async function certainLackForWrite(
  gateway: Gateway,
  tool: string,
  knownInput: JsonObject,
  authors: ActionAuthors,
): Promise<NoQuorum | undefined> {
  const rules = rulesOfKind(gateway.config.policy.rulesFor(tool), 'approval');
  const asker = { requester: { id: authors.requester }, caller: authors.caller };
  const requester = rules.length > 0 && (await presentRequester(gateway, asker));
  if (!requester) return undefined;
  const scope = {
    input: knownInput,
    ...requesterScope(await withDetailsFor(gateway, { name: tool }, requester)),
  };
  const isKnown = ([name, field = '']: Path): boolean =>
    name === 'requester' || name === 'caller' || (name === 'input' && Object.hasOwn(knownInput, field));

  const possible = rules.flatMap((rule) => {
    const { when, except } = rule;
    const matches =
      !when || (when.footprint.every(isKnown) ? valueOrError(() => when.evaluate(scope)) : undefined);
    const need = except?.footprint.every(isKnown) ? valueOrError(() => needOf(rule, scope)) : rule.need;
    return matches === false
      ? []
      : { isCertain: matches === true, need: need instanceof ExpressionError ? rule.need : need };
  });
  const lackFor = async (needs: readonly Need[]): Promise<NoQuorum | undefined> => {
    const knowable = needs.filter((need) => {
      const rule = namingRuleOf(rules, need);
      return !rule || peopleExpressions(rule).every(({ footprint }) => footprint.every(isKnown));
    });
    const named = await withNamedApprovers(gateway.directory, rules, knowable, scope, authors);
    return Array.isArray(named) && named.length > 0 ? lackOfApprovers(gateway, named, authors) : undefined;
  };
  const certain = possible.filter(({ isCertain }) => isCertain).map(({ need }) => need);
  if (certain.length > 0) return lackFor(certain);
  const lacks = await Promise.all(possible.map(({ need }) => lackFor([need])));
  return lacks.every(Boolean) ? lacks[0] : undefined;
}

/** The same for a tool, or for every tool of a plan, whatever the input. */
export async function certainLackFor(
  gateway: Gateway,
  tool: RequestedTool,
  authors: ActionAuthors,
): Promise<NoQuorum | undefined> {
  const writes = (tool.parts ?? [tool]).filter(
    ({ name }) => gateway.config.tools.get(name)?.kind === 'write',
  );
  const lacks = await Promise.all(writes.map(({ name }) => certainLackForWrite(gateway, name, {}, authors)));
  return lacks.find(Boolean);
}

/**
 * For a check that only spares somebody a form. If the directory is slow or down, nothing is certain and the form
 * opens. What it sends is checked in full later.
 */
export function ifKnownInTime<Answer>({ log }: Gateway, check: Promise<Answer>): Promise<Answer | undefined> {
  return within(BEFORE_FORM_MS, check).catch((err: unknown) => {
    log.warn({ err }, 'the directory could not be asked');
    return undefined;
  });
}

/** The lack of approvers that any request of this person for this tool would meet, as far as is known at once. */
export function lackBeforeAsking(
  gateway: Gateway,
  tool: RequestedTool,
  { id }: Person,
): Promise<NoQuorum | undefined> {
  return ifKnownInTime(gateway, certainLackFor(gateway, tool, { requester: id, editors: [] }));
}

/** Who would have written the operation's action once this person has given it a value. */
export function authorsWith(operation: Operation, { id, accounts }: Person): ActionAuthors {
  const authors = authorsOf(operation);
  return { ...authors, editors: [...authors.editors, id, ...Object.values(accounts)] };
}
