import { DAY, HOUR, MINUTE, SECOND } from '../core/value/duration.ts';
import { isJsonObject } from '../core/value/json.ts';
import { type Rule, type RuleOf, rulesOfKind } from '../policy/rule.ts';
import { conditionsOf } from '../policy/vote-conditions.ts';
import type { WriteCondition } from '../tools/adapter.ts';
import type { Tool, WriteTool } from '../tools/tool.ts';
import { approverWarnings } from './approver-warnings.ts';
import type { Config } from './config.ts';
import type { Plan, PlanStep } from './plan.ts';

const UNITS = [
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
  ['s', SECOND],
] as const;
const LABEL_WIDTH = 14;

const CONDITIONS: Readonly<Record<WriteCondition, string>> = {
  etag: 'enforced by the target, on its ETag',
  version: 'enforced by the target, on the version sent with the write',
  absent: 'enforced by the target, which refuses if the record exists',
  none: 'not enforced by the target: a change between the last check and the write goes unnoticed',
};

/** The gateway says what follows a lost reply, since it is the one to do it. */
type Outlook = (tool: WriteTool, config: Config) => string[];

/** What a config comes to, for the person who must answer for it. */
export function summarise(config: Config, afterLostReply: Outlook): string {
  const tools = [...config.tools.values()];
  const rules = new Set(tools.flatMap(({ name }) => config.policy.rulesFor(name).map((rule) => rule.name)));

  const counts = [
    count(config.people.size, 'person', 'people'),
    count(config.targets.size, 'target'),
    count(tools.length, 'tool'),
    count(rules.size, 'rule'),
  ];
  const head = [
    `${config.file} is valid. No target, platform or model was contacted.`,
    ...rows('Tenant', [`${config.tenant}: ${counts.join(', ')}`]),
    ...rows('Chat', config.platforms.size === 0 ? ['not configured'] : []),
    ...[...config.platforms].flatMap(([{ section }, settings]) =>
      section ? rows(section.title, [section.summary(settings)]) : [],
    ),
    ...rows('Console', config.console ? [`${config.console.origin}/console`] : []),
    ...rows('Callers', [
      ...[...config.callers].map(
        ([key, { owner, groups }]) => `${key}, in ${groups.join(' and ')}, owned by ${owner}`,
      ),
      ...(config.personalAgents ? ['people’s own agents'] : []),
    ]),
    ...rows('Model', [config.model?.name ?? 'none, so only typed commands are understood']),
  ];
  const caveat = tools.some(({ kind }) => kind === 'write')
    ? [
        [
          'Conditions and key windows are as declared. Only the target’s documentation says whether it honours them.',
        ],
      ]
    : [];
  const blocks = [
    head,
    ...tools.map((tool) => describe(tool, config, afterLostReply)),
    ...[...config.plans.values()].map((plan) => describePlan(plan, config)),
    ...caveat,
  ];
  return `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function describe(tool: Tool, config: Config, afterLostReply: Outlook): string[] {
  const rules = config.policy.rulesFor(tool.name);
  const askers = rulesOfKind(rules, 'allow').map((rule) => ruled(rule.groups.join(' or '), rule));
  const lines = [
    `${tool.name} (${tool.kind === 'write' ? 'writes to' : 'reads from'} ${tool.target.name})`,
    ...rows('May ask', askers.length > 0 ? askers : ['nobody: no allow rule names it']),
    ...rows(
      'Denied',
      rulesOfKind(rules, 'deny').map((rule) => ruled(rule.when ? '' : 'always', rule)),
    ),
  ];
  if (tool.kind === 'read') return lines;

  const approvals = rulesOfKind(rules, 'approval');
  const gap = approvals.every((rule) => rule.when)
    ? ['a request that meets no approval rule is refused']
    : [];
  return [
    ...lines,
    ...rows('Refused', standingRefusals(tool)),
    ...rows('Must approve', [...approvals.map((rule) => ruled(approvers(rule), rule)), ...gap]),
    ...rows('Warning', approverWarnings(approvals, tool)),
    ...rows('Lost reply', afterLostReply(tool, config)),
    ...rows('Condition', [CONDITIONS[tool.condition]]),
  ];
}

function describePlan({ name, steps, parts }: Plan, config: Config): string[] {
  return [
    `${name} (a plan)`,
    ...rows('May ask', [`whoever may ask for ${parts.map((part) => part.name).join(' and ')}`]),
    ...rows(
      'Steps',
      steps.map((step) => `${step.id}: ${describeStep(step, steps, config)}`),
    ),
  ];
}

function describeStep(step: PlanStep, steps: readonly PlanStep[], { tools }: Config): string {
  if (step.kind === 'undo') return `undoes ${steps[step.of]?.id} on time, whatever became of the requester`;
  if (step.kind === 'ask')
    return `waits up to ${span(step.withinMs)} for ${step.form.inputs.map(({ name }) => name).join(', ')}`;
  const tool = tools.get(step.tool);
  if (tool?.kind !== 'write')
    return `reads ${step.tool}${step.check ? `, and needs ${step.check.that.source}` : ''}`;
  return [
    step.forEach ? `${step.tool} for each item` : step.tool,
    ...(steps.some(({ id, kind }) => kind === 'ask' && step.uses.includes(id))
      ? ['on a card of its own']
      : []),
    ...(tool.undoable ? [] : ['cannot be undone']),
  ].join(', ');
}

/** Who fills a rule's seats, as the config says it. */
export function declaredSeats({ need, people }: RuleOf<'approval'>): string {
  const entries = need.seats.map(({ from, count: votes }, at) => {
    const { expression, otherwise = [] } = people?.[at] ?? {};
    const sources = [...from, ...(expression ? [expression.source.replaceAll(/\s+/g, ' ')] : [])];
    return `${votes} from ${sources.join(' or ')}${otherwise.length > 0 ? ` (otherwise ${otherwise.join(' or ')})` : ''}`;
  });
  return entries.join(' and ') + (need.after === undefined ? '' : `, after ${need.after}`);
}

function approvers(rule: RuleOf<'approval'>): string {
  const { need, except } = rule;
  const { expiresMs, requesterMayApprove, escalation } = need;
  return [
    declaredSeats(rule),
    ...(escalation ? [`after ${span(escalation.afterMs)} also from ${escalation.to.join(' or ')}`] : []),
    ...(except ? [`except ${except.source}`] : []),
    ...(requesterMayApprove ? ['the requester included'] : []),
    ...(need.coversAgents ? ['also for what their agent asks'] : []),
    ...(need.noDeputies ? ['no deputies'] : []),
    ...conditionsOf([need]).map((condition) => condition.summary(need)),
    `within ${span(expiresMs)}`,
  ].join(', ');
}

/** The messages of a tool's `require` checks that can never hold. An imported tool has one until it is finished. */
function standingRefusals({ definition: { require } }: Tool): string[] {
  return (Array.isArray(require) ? require : [])
    .filter(isJsonObject)
    .flatMap(({ that, otherwise }) =>
      that === 'false' && typeof otherwise === 'string' ? [`always: ${otherwise}`] : [],
    );
}

function ruled(what: string, { name, when }: Rule): string {
  const condition = when && `when ${when.source.replaceAll(/\s+/g, ' ')}`;
  return `${[what, condition].filter(Boolean).join(', ')} [${name}]`;
}

function rows(label: string, texts: readonly string[]): string[] {
  return texts.map((text, at) => `  ${(at === 0 ? label : '').padEnd(LABEL_WIDTH)}${text}`);
}

function count(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

/** A duration as the config would write it. */
export function span(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms % size === 0) ?? ['ms', 1];
  return `${ms / size}${unit}`;
}
