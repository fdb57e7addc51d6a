import type { Rate } from '../core/value/duration.ts';
import type { WallClock } from '../core/value/local-time.ts';
import type { Person, PlatformName } from '../core/value/person.ts';
import type { Freeze } from '../policy/freeze.ts';
import type { Policy } from '../policy/policy.ts';
import type { Tally } from '../policy/tally.ts';
import type { NamedTarget, Tool } from '../tools/tool.ts';
import type { CallerEntry, PersonalAgentSettings } from './callers.ts';
import type { ConsoleSettings } from './console.ts';
import type { Languages } from './directory.ts';
import type { Plan } from './plan.ts';
import type { PlatformSettings } from './platforms.ts';

export interface ModelSettings {
  readonly name: string;
  readonly baseUrl: string;
  readonly apiKey: string;
  /** Absent where neither the config nor the address says which the server wants. */
  readonly api?: 'responses' | 'chat' | undefined;
  /** Further fields of each request. */
  readonly options?: Readonly<Record<string, unknown>> | undefined;
  /** False keeps pictures and scanned pages from the model. */
  readonly pictures?: boolean | undefined;
  readonly timeoutMs: number;
  /** Tokens a day. */
  readonly budget: { readonly perPerson: number; readonly perTenant: number };
}

/** One field of business rules: what they bear on, who confirms them and who sees them. */
export interface Topic {
  readonly name: string;
  readonly tools: readonly string[];
  readonly confirm: readonly string[];
  /** Set on a confidential topic. Otherwise whoever may ask for one of its tools sees its rules. */
  readonly see: readonly string[] | undefined;
  /** How long a rule lasts, unless less is asked for. */
  readonly days: number;
}

export interface AuditSettings {
  /** How long an event may wait for its checkpoint. */
  readonly sealWithinMs: number;
  /** A key of `channels`. Absent for the channel of `reconciliation`. */
  readonly channel: string | undefined;
  /** Absent if checkpoints are not posted. */
  readonly postEveryMs: number | undefined;
  readonly file: string | undefined;
}

/** How long after its last event a case keeps its personal text. Absent means for ever. */
export interface Retention {
  /** For a case in which no change was asked for. */
  readonly conversationsMs: number | undefined;
  readonly operationsMs: number | undefined;
}

/** Where cases are exported before they are pruned. */
export interface ArchiveSettings {
  readonly folder: string;
  readonly withText: boolean;
}

export interface PruneSettings {
  /** How long after its last event a case is removed. */
  readonly afterMs: number;
  readonly archive: ArchiveSettings | undefined;
}

/** countersign.yml, checked and compiled. */
export interface Config {
  readonly file: string;
  readonly tenant: string;
  /** Covers all that bears on a decision, and no secret. Processes with equal digests decide alike. */
  readonly digest: string;
  readonly server: { readonly port: number; readonly host: string | undefined };
  readonly model: ModelSettings | undefined;
  readonly platforms: PlatformSettings;
  readonly console: ConsoleSettings | undefined;
  readonly channels: ReadonlyMap<string, Readonly<Partial<Record<PlatformName, string>>>>;
  readonly people: ReadonlyMap<string, Person>;
  /** The groups whose members come from the platforms' directories, with their ids there. */
  readonly groups: Config['channels'];
  /** Whether somebody whom `people` does not list can have rights, through such a group or `everyone`. */
  readonly admitsUnlisted: boolean;
  readonly callers: ReadonlyMap<string, CallerEntry>;
  readonly personalAgents: PersonalAgentSettings | undefined;
  readonly timeZone: string;
  readonly languages: Languages;
  readonly clock: WallClock;
  /** For each account. */
  readonly requestLimit: Rate;
  /** By tool. */
  readonly history: ReadonlyMap<string, readonly Tally[]>;
  readonly freezes: readonly Freeze[];
  readonly topics: ReadonlyMap<string, Topic>;
  /** `channel` is a key of `channels`; `resolvers` are groups. Required once there is a write tool. */
  readonly reconciliation: { readonly channel: string; readonly resolvers: readonly string[] } | undefined;
  readonly audit: AuditSettings;
  readonly retention: Retention;
  /** Absent if workers prune nothing. */
  readonly prune: PruneSettings | undefined;
  readonly targets: ReadonlyMap<string, NamedTarget>;
  readonly tools: ReadonlyMap<string, Tool>;
  readonly plans: ReadonlyMap<string, Plan>;
  readonly policy: Policy;
}

/** Whatever can be asked for by name. */
export type ToolOrPlan = Tool | Plan;

export function offeredBy({ tools, plans }: Config): ToolOrPlan[] {
  return [...tools.values(), ...plans.values()];
}
