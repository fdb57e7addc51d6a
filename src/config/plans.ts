import { pathsBelow, reaches } from '../core/expression/references.ts';
import { PLANS } from '../core/operation/plan.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { isJsonObject } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { gather } from '../tools/gather.ts';
import { checkSecretIsNotUsed } from '../tools/reveal.ts';
import type { Tool } from '../tools/tool.ts';
import { type DeclaredEntries, type MistakeList, validEntries } from './mistake-list.ts';
import {
  asPlan,
  type CallStep,
  type CompiledPlan,
  compilePlan,
  type Plan,
  type StepInputField,
} from './plan.ts';
import { toolNamed } from './tools.ts';

/** The sensitive input or answer that may flow into this value, if one may. */
function sensitiveIn(
  { paths }: Pick<StepInputField, 'paths'>,
  { inputs, steps }: CompiledPlan,
): string | undefined {
  const given = inputs.filter(({ name }) => reaches(paths, ['input', name]));
  const answers = steps.flatMap((step) =>
    step.kind === 'ask'
      ? step.form.inputs.filter(({ name }) => reaches(paths, ['steps', step.id, name]))
      : [],
  );
  return [...given, ...answers].find(({ sensitive }) => sensitive)?.name;
}

/** Checks that each step whose value an expression names has such a value to give. */
function checkStepsNamed(
  { paths }: Pick<StepInputField, 'paths'>,
  { steps }: CompiledPlan,
  tools: DeclaredEntries<Tool>,
  configPath: ConfigPath,
): void {
  for (const other of steps.filter(({ id }) => reaches(paths, ['steps', id]))) {
    if (other.kind === 'undo' || (other.kind === 'call' && other.forEach))
      configPath.fail(`\`${other.id}\` is a batch or an undo, and so has no result to use.`);
    const tool = other.kind === 'call' ? tools.get(other.tool) : undefined;
    if (tool?.kind === 'write')
      checkSecretIsNotUsed(tool.reveal, pathsBelow(paths, ['steps', other.id, 'result']), configPath);
  }
}

function checkFields(
  step: CallStep,
  tool: Tool,
  compiled: CompiledPlan,
  tools: DeclaredEntries<Tool>,
  configPath: ConfigPath,
): void {
  const names = tool.inputs.map(({ name }) => name);
  const listed = step.forEach && sensitiveIn(step.forEach, compiled);
  if (listed)
    configPath.at('forEach').fail(`\`${listed}\` is sensitive, and a batch lists every item in the thread.`);
  const unread = compiled.steps.find(
    (other) =>
      step.listedBy.includes(other.id) && (other.kind !== 'call' || tools.get(other.tool)?.kind === 'write'),
  );
  if (unread)
    configPath
      .at('forEach')
      .fail(
        `\`${unread.id}\` is no read, so the card could not show its items. Take the list from the input or from a read.`,
      );
  for (const field of step.fields) {
    const at: ConfigPath = configPath.at('with', field.name);
    const input =
      tool.inputs.find(({ name }) => name === field.name) ??
      at.fail(
        `\`${tool.name}\` has no input \`${field.name}\`. ${suggestion(field.name, names, 'Remove it.')}`,
      );
    const secret = !input.sensitive && sensitiveIn(field, compiled);
    if (secret) {
      at.fail(
        `\`${secret}\` is sensitive, and would be shown in the thread. Add \`sensitive: true\` to \`${field.name}\` of \`${tool.name}\`.`,
      );
    }
    checkStepsNamed(field, compiled, tools, at);
  }
  const lacking = tool.inputs.find(
    ({ name, optional }) => !optional && !step.fields.some((field) => field.name === name),
  );
  if (lacking) configPath.fail(`\`${tool.name}\` needs \`${lacking.name}\`. Add it under \`with\`.`);
}

/** The tool that a step calls. Nothing for an `ask`, and for a tool that has a mistake of its own. */
function partOf(
  compiled: CompiledPlan,
  at: number,
  tools: DeclaredEntries<Tool>,
  configPath: ConfigPath,
): Tool | undefined {
  const step = compiled.steps[at];
  if (step?.when) checkStepsNamed(step.when, compiled, tools, configPath.at('when'));
  if (step?.kind === 'undo') {
    const undone = compiled.steps[step.of];
    const tool = undone?.kind === 'call' ? tools.get(undone.tool) : undefined;
    if (undone?.kind === 'call' && !tool) return undefined;
    if (tool?.kind !== 'write' || !tool.undo)
      configPath
        .at('undo')
        .fail(`\`${undone?.id}\` cannot be undone. Name a step whose tool declares \`undo\`.`);
    if (undone?.kind === 'call' && undone.listedBy.length > 0)
      configPath
        .at('undo')
        .fail(
          `\`${undone.id}\` takes its list from a read, and an item that turned up later would have no approved undo. Give the list as an input.`,
        );
    if (compiled.steps.slice(0, at).some((other) => other.kind === 'undo' && other.of === step.of))
      configPath.at('undo').fail('An earlier step undoes this already. Remove one of them.');
    return tool?.kind === 'write' ? tools.get(tool.undo?.tool ?? '') : undefined;
  }
  if (step?.kind !== 'call') return undefined;
  const tool = toolNamed(step.tool, tools, configPath.at('tool'));
  if (!tool) return undefined;
  if (tool.kind === 'write' && step.check)
    configPath
      .at('that')
      .fail(`\`${tool.name}\` writes, and only a read takes \`that\`. Put it under the tool's \`require\`.`);
  if (tool.kind === 'read' && step.forEach)
    configPath.at('forEach').fail(`\`${tool.name}\` only reads, and only a write takes \`forEach\`.`);
  const passedOn =
    compiled.steps.some(({ uses }) => uses.includes(step.id)) || step.check?.otherwise.uses.has('result');
  if (tool.kind === 'read' && tool.private && passedOn)
    configPath.fail(
      `\`${tool.name}\` is private, and a plan would show its result in the thread. Use it only in \`that\`.`,
    );
  checkFields(step, tool, compiled, tools, configPath);
  return tool;
}

/** The `plans` section, checked against the tools. Those in `leaking` are left uncompiled, as such tools are. */
export function readPlans(
  entries: ReadonlyMap<string, unknown>,
  tools: DeclaredEntries<Tool>,
  targets: ReadonlyMap<string, unknown>,
  leaking: ReadonlySet<unknown>,
  mistakeList: MistakeList,
): Map<string, Plan> {
  const plans = mistakeList.each('plans', entries, (name, definition, configPath: ConfigPath) => {
    if (leaking.has(name)) return undefined;
    if (!isJsonObject(definition))
      configPath.fail('A plan is a set of keys. Indent its `description`, `input` and `steps` under it.');
    if ([...tools.keys()].some((tool) => tool.toLowerCase() === name.toLowerCase()))
      configPath.fail('A tool has this name too, and both are asked for by name. Rename one.');
    if (targets.has(PLANS))
      configPath.fail(`Plans run under the name \`${PLANS}\`. Rename the target that has it.`);
    const compiled = compilePlan(name, definition, configPath);
    const parts = gather(
      compiled.steps.map((_, at) => () => partOf(compiled, at, tools, configPath.at('steps', at))),
    );
    const writes = compiled.steps.some(
      (step) => step.kind === 'call' && tools.get(step.tool)?.kind !== 'read',
    );
    if (!writes)
      configPath.at('steps').fail('No step writes, so there would be nothing to approve. Add one that does.');
    return asPlan(compiled, [...new Set(parts.filter((part) => part !== undefined))]);
  });
  return validEntries(plans);
}
