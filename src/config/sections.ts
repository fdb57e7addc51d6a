import { z } from 'zod';
import type { Adapter } from '../tools/adapter.ts';
import { readDefinition, writeDefinition } from '../tools/definition.ts';
import { MODULE_PATH } from '../tools/extension/modules.ts';
import { ownKeys, personKeys } from '../tools/input.ts';
import { additions } from '../tools/ready.ts';
import { BY_TYPE } from '../tools/schema-keywords.ts';
import { approvalEntry } from './approval.ts';
import { auditSettings, pruneSettings, retentionSettings } from './audit.ts';
import { callerEntry, personalAgentsEntry } from './callers.ts';
import { consoleSettings } from './console.ts';
import { directorySchemas } from './directory.ts';
import { freezeEntry } from './freezes.ts';
import { historyEntry } from './history.ts';
import { includeSetting } from './includes.ts';
import { modelSettings } from './model.ts';
import { askEntry, callEntry, planEntry, undoEntry } from './plan.ts';
import { type PlatformConfig, platformSchemas } from './platforms.ts';
import { ruleEntry } from './rules.ts';
import * as settings from './settings.ts';
import { generic } from './targets.ts';
import { inCode } from './tools.ts';
import { topicEntry } from './topics.ts';

/** Paths in the config are resolved against a folder, which makes no difference to a shape. */
const ANY_FOLDER = '.';

function named(entry: z.ZodType): z.ZodType {
  return z.record(z.string(), entry);
}

function target(adapters: ReadonlyMap<string, Adapter>): z.ZodType {
  const builtIn = [...adapters].flatMap(([kind, adapter]) =>
    (adapter.keys?.(ANY_FOLDER) ?? [z.looseObject({})]).map((keys) =>
      keys.extend({ ...generic.shape, adapter: z.literal(kind) }),
    ),
  );
  return z.union([
    ...builtIn,
    generic.extend({ adapter: z.string().regex(MODULE_PATH) }),
    generic.omit({ adapter: true }).extend({ connector: z.string() }),
  ]);
}

function inputs(): z.ZodType {
  const field = z.union(
    [...Object.values(BY_TYPE), personKeys].map((keys) =>
      (keys as z.ZodType as z.ZodObject).extend(ownKeys.shape),
    ),
  );
  return named(field);
}

function plan(): z.ZodType {
  const step = z.union([callEntry, askEntry.extend({ ask: inputs() }), undoEntry]);
  return planEntry.extend({ input: inputs().optional(), steps: z.array(step) });
}

function tool(): z.ZodType {
  const input = inputs().optional();
  return z.union([writeDefinition.extend({ input }), readDefinition.extend({ input }), additions, inCode]);
}

/** The loader's own schemas, put together for an editor. The loader applies them one by one, for its messages. */
export function sectionSchemas(
  adapters: ReadonlyMap<string, Adapter>,
  platforms: readonly PlatformConfig[],
): Record<string, z.ZodType> {
  const entries = directorySchemas(platforms);
  const approval = z.union([approvalEntry, z.array(approvalEntry).min(1)]).optional();
  return {
    include: includeSetting,
    server: settings.server,
    model: modelSettings,
    ...platformSchemas(platforms),
    console: consoleSettings,
    channels: named(entries.channel),
    people: named(entries.person),
    groups: named(entries.group),
    callers: named(callerEntry(ANY_FOLDER)),
    personalAgents: personalAgentsEntry,
    language: settings.language,
    timeZone: settings.timeZone,
    requestLimit: settings.requestLimit,
    reconciliation: settings.reconciliation,
    targets: named(target(adapters)),
    tools: named(tool()),
    plans: named(plan()),
    policy: z.array(ruleEntry.extend({ approval })),
    history: named(historyEntry),
    freezes: z.array(freezeEntry),
    businessRules: named(topicEntry),
    audit: auditSettings(ANY_FOLDER),
    retention: retentionSettings,
    prune: pruneSettings(ANY_FOLDER),
  };
}
