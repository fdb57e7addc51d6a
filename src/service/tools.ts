import { offeredBy, type ToolOrPlan } from '../config/config.ts';
import type { Caller } from '../core/value/caller.ts';
import { nearest } from '../core/value/nearest.ts';
import type { Person } from '../core/value/person.ts';
import { type Gateway, lackBeforeAsking } from '../gateway/index.ts';
import type { PressRefusal } from '../messages/wording/press-refusals.ts';

/** A secret is shown only to a person in chat, and what a `private` tool reads never reaches a person's model. */
function suitsCaller(tool: ToolOrPlan, caller: Caller): boolean {
  const parts = tool.kind === 'plan' ? tool.parts : [tool];
  return caller.kind === 'listed'
    ? !parts.some((part) => part.kind === 'write' && part.reveal)
    : !(tool.kind === 'read' && tool.private);
}

export function isOfferedTo({ config }: Pick<Gateway, 'config'>, person: Person, tool: ToolOrPlan): boolean {
  return (
    !config.policy.refusalBeforeRead(tool, person) && (!person.caller || suitsCaller(tool, person.caller))
  );
}

/** The tools that this person may ask for, as far as that can be told without reading. */
export function toolsFor(gateway: Pick<Gateway, 'config'>, person: Person): ToolOrPlan[] {
  return offeredBy(gateway.config).filter((tool) => isOfferedTo(gateway, person, tool));
}

/** The tool that was named in whatever letter case. */
export function toolNamed({ config }: Gateway, name: string): ToolOrPlan | undefined {
  const tools = offeredBy(config);
  return (
    tools.find((each) => each.name === name) ??
    tools.find((each) => each.name.toLowerCase() === name.toLowerCase())
  );
}

/** The tool, or the answer that there is none. */
export function findTool(
  gateway: Gateway,
  person: Person,
  name: string,
): ToolOrPlan | { readonly refusal: PressRefusal } {
  const tool = toolNamed(gateway, name);
  if (tool) return tool;
  const open = toolsFor(gateway, person).map((each) => each.name);
  return { refusal: { code: 'unknown_tool', name, nearest: nearest(name, open) } };
}

/** The tool, or why this person cannot have it. */
export function allowedTool(
  gateway: Gateway,
  person: Person,
  name: string,
): ToolOrPlan | { readonly refusal: PressRefusal } {
  const tool = findTool(gateway, person, name);
  if ('refusal' in tool) return tool;
  const policyRefusal = gateway.config.policy.refusalBeforeRead(tool, person);
  return policyRefusal ? { refusal: { code: 'not_allowed', policyRefusal } } : tool;
}

/** The tool, or why its form would be filled in for nothing. */
export async function toolForForm(
  gateway: Gateway,
  person: Person,
  name: string,
): Promise<ToolOrPlan | { readonly refusal: PressRefusal }> {
  const tool = allowedTool(gateway, person, name);
  const refusal = 'refusal' in tool ? undefined : await lackBeforeAsking(gateway, tool, person);
  return refusal ? { refusal } : tool;
}
