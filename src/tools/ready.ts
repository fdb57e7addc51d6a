import { z } from 'zod';
import type { ConfigPath } from '../core/value/config-path.ts';
import { anyJson, block } from '../core/value/declared.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import { narrowedInputs } from './narrowing.ts';
import type { NamedTarget } from './tool.ts';

/** What a ready tool's guarantees rest on. */
const FIXED = ['read', 'missing', 'output', 'resource', 'version', 'write', 'reconcile'];

const list = z.array(anyJson).optional();
/** Loose, because any other key replaces the ready tool's own, and is checked with the whole definition. */
export const additions = z.looseObject({
  use: z.string({ error: '`use` takes the name of a tool that comes with the target.' }),
  input: block.optional(),
  related: block.optional(),
  require: list,
  reliesOn: list,
  verify: z.strictObject({ within: anyJson }).optional(),
});

function objectAt(definition: JsonObject, key: string): JsonObject {
  const value = definition[key];
  return isJsonObject(value) ? value : {};
}

/** The config's entries come first, so that a mistake in one is reported at its own line. */
function joined(added: readonly Json[], own: Json | undefined): Json[] {
  return [...added, ...(Array.isArray(own) ? own : [])];
}

/**
 * An `undo` or `options` of a ready tool, which names another ready tool, with the name that the config gives that one.
 * Nothing, if the config does not take it.
 */
function withConfigName(
  reference: JsonObject,
  declared: JsonObject,
  tools: ReadonlyMap<string, unknown>,
): JsonObject | undefined {
  const fitting = [...tools].filter(
    ([, tool]) =>
      isJsonObject(tool) && tool.target === declared.target && reference.tool && tool.use === reference.tool,
  );
  const [name] = fitting.find(([, tool]) => tool === declared) ?? fitting[0] ?? [];
  return name === undefined ? undefined : { ...reference, tool: name };
}

/** A ready tool's inputs. One whose list comes from a tool that the config does not take is typed instead. */
function inputsOf(ready: JsonObject, declared: JsonObject, tools: ReadonlyMap<string, unknown>): JsonObject {
  const inputs = Object.entries(objectAt(ready, 'input')).map(([name, input]) => {
    if (!isJsonObject(input) || !isJsonObject(input.options)) return [name, input];
    const { options: _options, ...rest } = input;
    const options = withConfigName(input.options, declared, tools);
    return [name, { ...rest, ...(options && { options }) }];
  });
  return Object.fromEntries(inputs) as JsonObject;
}

/**
 * The whole definition that a tool with `use` stands for; any other is returned as it is. It is the whole one that
 * is hashed and stored, so an upgrade that changes what a ready tool does voids its open approvals.
 */
export function expandReadyTool(
  declared: JsonObject,
  targets: ReadonlyMap<string, NamedTarget>,
  configPath: ConfigPath,
  declaredTools: ReadonlyMap<string, unknown> = new Map(),
): JsonObject {
  if (declared.use === undefined) return declared;
  const { use, input, related, require, reliesOn, verify, ...replacing } = configPath.parse(
    additions,
    declared,
  );
  const target =
    (typeof declared.target === 'string' ? targets.get(declared.target) : undefined) ??
    configPath.fail('A tool with `use` needs a `target`: the one under `targets` that it comes with.');
  const offered = new Map(Object.entries(target.connection.readyTools ?? {}));
  const ready =
    offered.get(use) ??
    configPath
      .at('use')
      .fail(
        `The target \`${target.name}\` has no ready tool \`${use}\`. ${suggestion(use, offered.keys(), 'Remove `use` and write the tool out.')}`,
      );
  const fixed = FIXED.find((key) => key in declared);
  if (fixed !== undefined) {
    configPath
      .at(fixed)
      .fail(
        `A ready tool's \`${fixed}\` cannot be changed. Remove it, or remove \`use\` and write the tool out.`,
      );
  }
  const taken = Object.keys(objectAt(ready, 'related')).find((name) => related && name in related);
  if (taken !== undefined)
    configPath.at('related', taken).fail('The ready tool has a read of this name. Choose another.');

  const { undo: _undo, ...own } = ready;
  const undo = withConfigName(objectAt(ready, 'undo'), declared, declaredTools);
  const inputs = inputsOf(ready, declared, declaredTools);
  return {
    ...own,
    ...(undo && { undo }),
    ...(ready.input !== undefined && { input: inputs }),
    ...(replacing as JsonObject),
    ...(input && { input: narrowedInputs(inputs, input, configPath.at('input')) }),
    ...(related && { related: { ...related, ...objectAt(ready, 'related') } }),
    ...(require && { require: joined(require, ready.require) }),
    // Without a `reliesOn` of its own, the tool relies on the whole read already, and a list would loosen that.
    ...(reliesOn && (ready.reliesOn || !ready.write) && { reliesOn: joined(reliesOn, ready.reliesOn) }),
    ...(verify && { verify: { ...objectAt(ready, 'verify'), ...verify } }),
  };
}
