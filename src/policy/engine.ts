import { valueOrError, ExpressionError } from '../core/expression/error.ts';
import type { Scope } from '../core/expression/scope.ts';
import type { Need } from '../core/operation/need.ts';
import type { PolicyRefusal } from '../core/operation/reason.ts';
import { beneficiariesIn } from '../core/value/person-input.ts';
import { belongsTo, type Person } from '../core/value/person.ts';
import type { Tool } from '../tools/tool.ts';
import { barring } from './approvers.ts';
import { flagCombinations } from './caution.ts';
import type { Policy, PolicyDecision } from './policy.ts';
import { byName, type Rule, type RuleOf, rulesOfKind } from './rule.ts';

/** The rules that name one tool, each list sorted by name. */
interface ToolRules {
  readonly all: readonly Rule[];
  readonly allows: readonly RuleOf<'allow'>[];
  readonly denies: readonly RuleOf<'deny'>[];
  readonly approvals: readonly RuleOf<'approval'>[];
  readonly askers: readonly string[];
  readonly outright: RuleOf<'deny'> | undefined;
}

const NO_RULES = sortOut([]);

export function createPolicy(rules: readonly Rule[]): Policy {
  const named = new Map<string, Rule[]>();
  for (const rule of rules.toSorted(byName)) {
    if (!named.has(rule.tool)) named.set(rule.tool, []);
    named.get(rule.tool)?.push(rule);
  }
  const byTool = new Map([...named].map(([tool, own]) => [tool, sortOut(own)]));
  const rulesOf = (tool: string): ToolRules => byTool.get(tool) ?? NO_RULES;
  return {
    refusalBeforeRead: ({ name, parts }, person) =>
      parts
        ? parts.map((part) => refusalBeforeRead(rulesOf(part.name), person)).find(Boolean)
        : refusalBeforeRead(rulesOf(name), person),
    decide: (tool, person, scope) => decideWithCaution(rulesOf(tool.name), tool.kind, person, scope),
    rulesFor: (tool) => rulesOf(tool).all,
  };
}

function sortOut(all: readonly Rule[]): ToolRules {
  const allows = rulesOfKind(all, 'allow');
  const denies = rulesOfKind(all, 'deny');
  return {
    all,
    allows,
    denies,
    approvals: rulesOfKind(all, 'approval'),
    askers: [...new Set(allows.flatMap((rule) => rule.groups))].toSorted(),
    outright: denies.find((rule) => rule.when === undefined),
  };
}

function refusalBeforeRead(rules: ToolRules, person: Person): PolicyRefusal | undefined {
  if (!belongsTo(person, rules.askers))
    return { code: 'not_allowed', groups: rules.askers, rules: rules.allows.map(({ name }) => name) };
  return rules.outright && deniedBy(rules.outright);
}

/** What holds without a flag holds with it, so however a rule is written a flag can only add. */
function decideWithCaution(
  rules: ToolRules,
  kind: Tool['kind'],
  person: Person,
  scope: Scope,
): PolicyDecision {
  const [plain, ...flagged] = flagCombinations(scope);
  return flagged.reduce(
    (before, each): PolicyDecision => {
      if (!before.allowed) return before;
      const wary = decide(rules, kind, person, each);
      if (!wary.allowed) return wary;
      return {
        allowed: true,
        rules: [...new Set([...before.rules, ...wary.rules])].toSorted(),
        needs: [...before.needs, ...wary.needs.filter(({ rule }) => !before.rules.includes(rule))],
      };
    },
    decide(rules, kind, person, plain),
  );
}

function decide(rules: ToolRules, kind: Tool['kind'], person: Person, scope: Scope): PolicyDecision {
  const earlyRefusal = refusalBeforeRead(rules, person);
  if (earlyRefusal) return refuse(earlyRefusal);

  // Allow comes before deny, so that a deny's message tells nothing about a record to someone with no right to it.
  const own = rules.allows.filter((rule) => belongsTo(person, rule.groups));
  const allows = match(own, scope);
  if (allows.error) return refuse(allows.error);
  if (allows.matching.length === 0) {
    return refuse({ code: 'not_allowed_here', rules: own.map((rule) => rule.name) });
  }

  const denies = match(rules.denies, scope);
  if (denies.matching[0]) return refuse(deniedBy(denies.matching[0]));
  if (denies.error) return refuse(denies.error);

  const approvals = match(kind === 'write' ? rules.approvals : [], scope);
  if (approvals.error) return refuse(approvals.error);
  if (kind === 'write' && approvals.matching.length === 0) return refuse({ code: 'no_approval_rule' });
  const isForPeopleOnly = ({ need }: RuleOf<'approval'>): boolean =>
    need.requesterMayApprove && !need.coversAgents;
  if (kind === 'write' && person.caller && approvals.matching.every(isForPeopleOnly))
    return refuse({ code: 'not_for_agents', rules: approvals.matching.map(({ name }) => name) });

  const needs: Need[] = [];
  for (const rule of approvals.matching) {
    const need = valueOrError(() => needOf(rule, scope));
    if (need instanceof ExpressionError)
      return refuse({ code: 'rule_error', rule: rule.name, message: need.message });
    needs.push(need);
  }
  return {
    allowed: true,
    rules: [...allows.matching, ...approvals.matching].map((rule) => rule.name).toSorted(),
    needs,
  };
}

/** Whoever benefits from a request cannot approve it. */
export function needOf(rule: RuleOf<'approval'>, scope: Scope): Need {
  return barring(declaredNeed(rule, scope), beneficiariesIn(scope.input), scope.requester?.id);
}

function declaredNeed({ need, except }: RuleOf<'approval'>, scope: Scope): Need {
  if (!except) return need;
  const ids = [except.evaluate(scope)].flat();
  if (ids.every((id) => typeof id === 'string')) return { ...need, except: ids };
  throw new ExpressionError('Its `except` gives neither the id of a person nor a list of them.');
}

/**
 * The rules that match, and the first error that one gave. Every rule is evaluated, so that an error cannot hide
 * behind a rule that happens to come first.
 */
function match<R extends Rule>(
  rules: readonly R[],
  scope: Scope,
): { matching: R[]; error: PolicyRefusal | undefined } {
  const matching: R[] = [];
  let error: PolicyRefusal | undefined;
  for (const rule of rules) {
    try {
      if (rule.when?.evaluate(scope) ?? true) matching.push(rule);
    } catch (thrown) {
      if (!(thrown instanceof ExpressionError)) throw thrown;
      error ??= { code: 'rule_error', rule: rule.name, message: thrown.message };
    }
  }
  return { matching, error };
}

function deniedBy(rule: RuleOf<'deny'>): PolicyRefusal {
  return { code: 'denied', rule: rule.name, message: rule.message };
}

function refuse(policyRefusal: PolicyRefusal): PolicyDecision {
  return { allowed: false, policyRefusal };
}
