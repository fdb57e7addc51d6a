import { compileTool } from '../tools/compile.ts';
import { expandReadyTool } from '../tools/ready.ts';
import type { NamedTarget, Tool } from '../tools/tool.ts';
import { isJsonObject } from '../value/json.ts';
import { suggestion } from '../value/nearest.ts';
import { Site } from '../value/site.ts';
import { soundOnes, type Declared, type Findings } from './findings.ts';

/** Those in `leaking` are left uncompiled, because a complaint about one could quote a piece of its credential. */
export function compileTools(
  entries: ReadonlyMap<string, unknown>,
  targets: Declared<NamedTarget>,
  leaking: ReadonlySet<unknown>,
  findings: Findings,
): Declared<Tool> {
  const open = soundOnes(targets);
  const tools = findings.each('tools', entries, (name, definition, site) => {
    if (leaking.has(name)) return undefined;
    if (!isJsonObject(definition))
      return site.fail('A tool is a set of keys. Indent its `description`, `target` and the rest under it.');
    const { target } = definition;
    if (typeof target === 'string' && !open.has(target)) {
      // Only its adapter can check a tool, so one on a target with a mistake waits until that is mended.
      if (targets.has(target)) return undefined;
      const fix = suggestion(target, targets.keys(), 'Declare it under `targets`.');
      site.at('target').fail(`There is no target \`${target}\`. ${fix}`);
    }
    return compileTool(name, expandReadyTool(definition, open, site, entries), open, site);
  });
  for (const tool of soundOnes(tools).values()) checkUndo(tool, tools, findings);
  return tools;
}

function checkUndo({ name, definition }: Tool, tools: Declared<Tool>, findings: Findings): void {
  const undo = isJsonObject(definition.undo) ? definition.undo.tool : undefined;
  if (typeof undo !== 'string') return;
  const site = new Site(['tools', name, 'undo', 'tool']);
  if (!tools.has(undo)) {
    findings.add(
      site,
      `There is no tool \`${undo}\`. ${suggestion(undo, tools.keys(), 'Declare it, or remove `undo`.')}`,
    );
  } else if (tools.get(undo)?.kind === 'read') {
    findings.add(
      site,
      `\`${undo}\` only reads, so it cannot undo anything. Name a write tool, or remove \`undo\`.`,
    );
  }
}
