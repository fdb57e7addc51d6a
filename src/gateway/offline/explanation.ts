import type { Config } from '../../config/config.ts';
import { valueOrError, ExpressionError } from '../../core/expression/error.ts';
import type { Scope } from '../../core/expression/scope.ts';
import { sentAtOf } from '../../core/expression/time-slots.ts';
import { inEnglish } from '../../core/language/translate.ts';
import type { Need } from '../../core/operation/need.ts';
import type { Refusal } from '../../core/operation/reason.ts';
import type { SendingWindow } from '../../core/operation/window.ts';
import { isJsonObject, type JsonObject } from '../../core/value/json.ts';
import { type LocalTime, momentsShowing } from '../../core/value/local-time.ts';
import { belongsTo, type Person, type Place } from '../../core/value/person.ts';
import { UserError } from '../../core/value/user-error.ts';
import { escalated, listedApprovers, mayVote } from '../../policy/approvers.ts';
import { flagCombinations } from '../../policy/caution.ts';
import { circumstances } from '../../policy/circumstances.ts';
import { type Freeze, freezeOn } from '../../policy/freeze.ts';
import { withNamedApprovers } from '../../policy/named-approvers.ts';
import type { Rule } from '../../policy/rule.ts';
import { entriesFor, historyOfOne } from '../../policy/tally.ts';
import { isToolFailure, type Tool } from '../../tools/tool.ts';
import { frozenBy } from '../holds.ts';
import { findPeople } from '../preparing/person-inputs.ts';
import { whyWindowDoesNotFit } from '../schedule.ts';
import { requesterScope } from '../scope.ts';
import { lackOfQuorum, offlineAssessor } from './request-preview.ts';

/** A request, with all that a rule can look at. */
export interface Situation extends Pick<Scope, 'input' | 'current' | 'related' | 'sources'> {
  readonly person: Person;
  readonly tool: Tool;
  readonly place: Place;
  /** The plan that it is a step of. */
  readonly plan?: string | undefined;
  /** Without it, freezes are ignored, and a rule that uses the time gives an error. */
  readonly time: LocalTime | undefined;
  /** Laid over the history of a request that is the first of its kind. */
  readonly history: Readonly<Record<string, JsonObject>>;
}

export interface RuleFinding {
  readonly rule: Rule;
  readonly outcome: 'matches' | 'does-not-match' | 'other-groups' | ExpressionError;
}

export interface Explanation {
  /** Each on its own, also those that the decision did not get to. */
  readonly rules: readonly RuleFinding[];
  readonly freezes: readonly { readonly freeze: Freeze; readonly holds: boolean }[];
  /** Set if the request is scheduled. Rules and freezes are then judged for its start. */
  readonly window: SendingWindow | undefined;
  readonly history: JsonObject;
  readonly refusal: Refusal | undefined;
  /** The names of the rules that let it through. */
  readonly matched: readonly string[];
  /** With those among the config's people who could approve under each, at first and after escalation. */
  readonly needs: readonly { need: Need; people: readonly Person[]; later: readonly Person[] }[];
}

function findingOn(rule: Rule, person: Person, scope: Scope): RuleFinding {
  if (rule.kind === 'allow' && !belongsTo(person, rule.groups)) return { rule, outcome: 'other-groups' };
  const holds = valueOrError(() => flagCombinations(scope).some((each) => rule.when?.evaluate(each) ?? true));
  if (holds instanceof ExpressionError) return { rule, outcome: holds };
  return { rule, outcome: holds ? 'matches' : 'does-not-match' };
}

function freezesOn({ freezes }: Config, { tool, time }: Situation): Explanation['freezes'] {
  if (tool.kind === 'read' || !time) return [];
  return freezes
    .filter(({ tools }) => tools?.includes(tool.name) ?? true)
    .map((freeze) => ({ freeze, holds: freezeOn([freeze], tool.name, time) !== undefined }));
}

function momentOfLocalTime({ date, clock }: LocalTime, timeZone: string): number | undefined {
  return momentsShowing(Date.parse(`${date}T${clock}Z`), timeZone)[0];
}

/** The policy's decision, by the functions that make it for a real request and in their order. It reaches nothing. */
export async function explain(config: Config, situation: Situation): Promise<Explanation> {
  const { person, tool, place, current, related } = situation;
  const { channel, plan } = circumstances(config, place, 0, situation.plan);
  const assessor = offlineAssessor(config);
  const requester = requesterScope(await assessor.directory.withDetails(person));
  const found = await findPeople(assessor, tool, situation.input, { me: person });
  if ('problems' in found) throw new UserError(found.problems.map(inEnglish).join(' '));
  const { input } = found;
  const read: Scope = { input, ...requester, current, related };
  const scheduled = tool.kind === 'write' ? tool.schedule?.(read, config.timeZone) : undefined;
  const window = isToolFailure(scheduled) ? undefined : scheduled;
  const askedAt = situation.time && momentOfLocalTime(situation.time, config.timeZone);
  const sendsAt = window ? Math.max(window.from, askedAt ?? 0) : askedAt;
  const time = window && sendsAt === window.from ? config.clock(sendsAt) : situation.time;
  const known: Scope = {
    ...read,
    channel,
    plan,
    time,
    sentAt: sendsAt === undefined ? undefined : sentAtOf(sendsAt),
  };
  const entries = entriesFor(config.history.get(tool.name) ?? [], known);
  const history = Object.fromEntries(
    Object.entries(historyOfOne(Array.isArray(entries) ? entries : [])).map(([name, first]) => [
      name,
      { ...(isJsonObject(first) && first), ...situation.history[name] },
    ]),
  );
  const scope = { ...known, history, sources: situation.sources };
  const decision = config.policy.decide(tool, person, scope);
  const authors = { requester: person.id, editors: [], caller: person.caller };
  const rules = config.policy.rulesFor(tool.name);
  const named = decision.allowed
    ? await withNamedApprovers(assessor.directory, rules, decision.needs, scope, authors)
    : decision.policyRefusal;
  const needs = Array.isArray(named) ? named : [];

  const freezes = freezesOn(config, { ...situation, time });
  const freeze = freezes.find(({ holds }) => holds)?.freeze;
  const refusal =
    (freeze && frozenBy(freeze, config)) ??
    config.policy.refusalBeforeRead(tool, person) ??
    (Array.isArray(entries) ? undefined : entries) ??
    (Array.isArray(named) ? undefined : named) ??
    (isToolFailure(scheduled)
      ? ({ code: 'check_failed', message: scheduled.failure.message } as const)
      : undefined) ??
    (window && askedAt !== undefined ? whyWindowDoesNotFit(window, needs, askedAt) : undefined) ??
    (tool.kind === 'write' ? await lackOfQuorum(assessor, needs, authors) : undefined);

  const members = await listedApprovers(assessor.directory, escalated(needs, Infinity), authors);
  const fitting = (need: Need): Person[] => members.filter((member) => mayVote(need, member, authors));
  return {
    rules: rules.map((rule) => findingOn(rule, person, scope)),
    freezes,
    window,
    history,
    refusal,
    matched: decision.allowed ? decision.rules : [],
    needs: needs.map((need) => {
      const people = fitting(need);
      const widest = escalated([need], Infinity).flatMap(fitting);
      return { need, people, later: widest.filter((member) => !people.includes(member)) };
    }),
  };
}
