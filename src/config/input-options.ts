import { ConfigPath } from '../core/value/config-path.ts';
import type { Json } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { fieldAt, type InputOptions } from '../tools/input-options.ts';
import type { Tool } from '../tools/tool.ts';
import type { DeclaredEntries, MistakeList } from './mistake-list.ts';
import type { Plan } from './plan.ts';
import { toolNamed } from './tools.ts';

/** The `options` of every input of these tools and plans, each with its place in the config. */
export function declaredOptions(
  tools: Iterable<Tool | undefined>,
  plans: Iterable<Plan>,
): { options: InputOptions; path: (string | number)[] }[] {
  const forms = [
    ...[...tools].flatMap((tool) =>
      tool ? { inputs: tool.inputs, path: ['tools', tool.name, 'input'] } : [],
    ),
    ...[...plans].flatMap(({ name, inputs, steps }) => [
      { inputs, path: ['plans', name, 'input'] },
      ...steps.flatMap((step, at) =>
        step.kind === 'ask' ? { inputs: step.form.inputs, path: ['plans', name, 'steps', at, 'ask'] } : [],
      ),
    ]),
  ];
  return forms.flatMap(({ inputs, path }) =>
    inputs.flatMap(({ name, options }) => (options ? { options, path: [...path, name, 'options'] } : [])),
  );
}

/** Throws ConfigMistakes unless this tool can feed the list. */
function checkOptions(options: InputOptions, tool: Tool, configPath: ConfigPath): void {
  const { search, items, value, label = [] } = options;
  if (tool.kind !== 'read')
    return configPath.at('tool').fail(`\`${tool.name}\` writes. Name a tool that only reads.`);
  const texts = tool.inputs.flatMap(({ name, type }) => (type === 'string' ? name : []));
  if (search !== undefined && !texts.includes(search))
    configPath
      .at('search')
      .fail(
        `\`${tool.name}\` has no text input \`${search}\`. ${suggestion(search, texts, 'Add it, or leave `search` out.')}`,
      );
  const lacking = tool.inputs.find(({ name, optional }) => !optional && name !== search);
  if (lacking)
    configPath.fail(
      `\`${tool.name}\` needs \`${lacking.name}\`, which a list cannot give. Name it as \`search\`, or give it a \`default\`.`,
    );
  for (const field of [value, label].flat()) {
    const path = [items, field].filter((part) => part !== undefined).join('.');
    if (path === '')
      configPath.fail('`options` needs `value`: the field of an item that becomes the input, such as id.');
    const sample = path.split('.').reduceRight<Json>((inner, key) => ({ [key]: inner }), true);
    if (fieldAt(tool.expose(sample), path) !== true)
      configPath.fail(`\`${tool.name}\` does not expose \`${path}\`. Add that to its \`expose\`.`);
  }
}

export function checkInputOptions(
  tools: DeclaredEntries<Tool>,
  plans: ReadonlyMap<string, Plan>,
  mistakeList: MistakeList,
): void {
  for (const { options, path } of declaredOptions(tools.values(), plans.values()))
    mistakeList.attempt(() => {
      const configPath = new ConfigPath(path);
      const tool = toolNamed(options.tool, tools, configPath.at('tool'));
      if (tool) checkOptions(options, tool, configPath);
    });
}
