import type { CaseEvent } from '../core/operation/event.ts';
import type { Reason } from '../core/operation/reason.ts';
import type { Json, JsonObject } from '../core/value/json.ts';
import { withPeopleNamed } from '../core/value/person-input.ts';
import type { Person, Place } from '../core/value/person.ts';
import { circumstances } from '../policy/circumstances.ts';
import { maskedInput } from '../tools/sensitive/inputs.ts';
import { isToolFailure, type ReadTool } from '../tools/tool.ts';
import type { Gateway } from './gateway.ts';
import { askDirectoryOrRefuse } from './preparing/assess.ts';
import type { Assessor } from './preparing/assessor.ts';
import { withPeopleFound } from './preparing/person-inputs.ts';
import { withDetailsFor } from './requester-details.ts';
import { requesterScope, withFacts } from './scope.ts';

export type ReadResult =
  | { readonly data: Json; readonly rules: readonly string[] }
  | { readonly reason: Reason; readonly passing?: boolean };

export async function readAs(
  assessor: Pick<Assessor, 'config' | 'db' | 'directory' | 'log'>,
  place: Place,
  person: Person,
  tool: ReadTool,
  given: JsonObject,
  plan?: string,
): Promise<ReadResult> {
  const { config } = assessor;
  const policyRefusal = config.policy.refusalBeforeRead(tool, person);
  if (policyRefusal) return { reason: policyRefusal };
  const asked = await askDirectoryOrRefuse(
    assessor,
    Promise.all([
      withDetailsFor(assessor, tool, person),
      withPeopleFound(assessor, tool, tool.validate(given), { me: person }),
    ]),
  );
  if (asked.kind === 'no') return { reason: asked.refusal };
  if (asked.kind === 'not-yet')
    return { reason: { code: 'unreadable', message: asked.fault.message }, passing: true };
  const [requester, validated] = asked.answer;
  if ('problems' in validated) return { reason: { code: 'invalid_input', problems: validated.problems } };

  const scope = { input: validated.input, ...requesterScope(requester) };
  const usedByRules = config.policy.rulesFor(tool.name).flatMap(({ when }) => when?.footprint ?? []);
  const facts = await tool.read(scope, usedByRules);
  if (isToolFailure(facts))
    return { reason: { code: 'unreadable', message: facts.failure.message }, passing: facts.passing };
  const decision = config.policy.decide(tool, person, {
    ...withFacts(scope, facts),
    ...circumstances(config, place, assessor.db.now(), plan),
  });
  return decision.allowed
    ? { data: tool.expose(facts.current), rules: decision.rules }
    : { reason: decision.policyRefusal };
}

/** A read on somebody's behalf, cut down to the exposed fields, and the event that records it with its policy decision. */
export async function read(
  gateway: Gateway,
  place: Place,
  person: Person,
  tool: ReadTool,
  input: JsonObject,
  plan?: string,
): Promise<{ reading: ReadResult; event: Omit<CaseEvent, 'request'> }> {
  const startedAt = gateway.db.now();
  const reading = await readAs(gateway, place, person, tool, input, plan);
  const outcome =
    'data' in reading
      ? { allowed: true, rules: reading.rules }
      : {
          allowed: false,
          reason: reading.reason.code,
          rule: 'rule' in reading.reason ? reading.reason.rule : undefined,
        };
  const details = {
    ...outcome,
    tool: tool.name,
    toolVersion: tool.version,
    person: person.id,
    ms: gateway.db.now() - startedAt,
  };
  return { reading, event: { type: 'read', details, text: withPeopleNamed(maskedInput(tool, input)) } };
}
