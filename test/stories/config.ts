import { type Change, type PlanStep, type Rule, type Setup, type ToolName, VALUE_INPUT } from './story.ts';

export const accountOf = (person: string) => `U0${person.toUpperCase()}`;
export const tokenOf = (owner: string) => `the-token-of-the-caller-of-${owner}`;

const TEXT = { type: 'string' };
const MOMENT = { ...TEXT, format: 'date-time', optional: true };
const READ = 'GET /records/{{ input.id }}';
const seconds = (ms: number | undefined) => ms && `${ms / 1000}s`;
export const typed = (tool: ToolName, value: string) => (tool === 'pay' ? Number(value) : value);
const valueType = (tool: ToolName) =>
  tool === 'pay' ? { type: 'integer' } : { ...TEXT, sensitive: tool === 'set_bank' || undefined };

const PEOPLE = { manager: 'requester.manager', owner: 'current.owner' };
const EQUAL = 'found.items.filter(one, one.amount == input.amount)';
const MARKER = {
  read: 'GET /payments?ref={{ operation.id }}',
  applied: 'size(found.items) > 0',
  result: 'found.items[0]',
};
const RECONCILE = {
  marker: MARKER,
  'marker-settles': { ...MARKER, settleAfter: '10m' },
  search: { read: 'GET /payments?id={{ input.id }}', applied: `size(${EQUAL}) > 0`, result: `${EQUAL}[0]` },
};
const PARTICULARS = {
  set_role: {
    verify: { that: 'after.role == input.role' },
    undo: {
      tool: 'set_role',
      with: { id: '{{ input.id }}', role: '{{ current.role }}', note: '{{ input.note }}u' },
    },
  },
  pay: { verify: { read: 'GET /payments/{{ result.id }}', that: 'after.amount == input.amount' } },
  set_bank: {
    require: [{ that: 'current.iban != input.iban', otherwise: 'It is {{ input.iban }} already.' }],
    verify: { that: 'after.iban == input.iban' },
  },
  rerun: { verify: { that: 'after.status == "succeeded"', failed: 'after.status == "failed"' } },
};

/**
 * Every write carries a `note`, such as `r2s1u` for the undo of step 1 of request 2, and its operation's id in a header.
 * The title repeats what is sent, so a card and a ledger can be laid side by side.
 */
function toolOf(setup: Setup, tool: ToolName) {
  const { means, reads, etag, reliesOn, wording, revision, schedules } = setup.tools[tool]!;
  const input = VALUE_INPUT[tool];
  const tier = reads && reliesOn.includes('tier') ? ' ({{ current.tier }})' : '';
  return {
    description: `Changes a record, as worded for the ${wording + 1}. time.`,
    title: `${wording % 2 ? 'Please' : 'Do'} ${tool} ${'{{ input.note }}'} on {{ input.id }}${tier}`,
    target: 'office',
    input: { id: TEXT, [input]: valueType(tool), note: TEXT, ...(schedules && { later: MOMENT }) },
    at: schedules ? '{{ input.later }}' : undefined,
    resource: 'records/{{ input.id }}',
    ...(reads && { read: READ, reliesOn: ['id', ...reliesOn].map((field) => `current.${field}`) }),
    write: {
      request: `POST /records/{{ input.id }}/${tool}`,
      headers: { 'X-Ref': '{{ operation.id }}', 'X-Revision': `v${revision}` },
      body: { [input]: `{{ input.${input} }}`, note: '{{ input.note }}' },
      condition: etag ? 'etag' : 'none',
      idempotency: means === 'key' ? { header: 'Idempotency-Key', window: '24h' } : undefined,
    },
    reconcile: RECONCILE[means as 'marker'],
    ...PARTICULARS[tool],
  };
}

function planOf(name: string, steps: PlanStep[]) {
  const { tool: first } = steps[0]!;
  const lists = steps.flatMap(({ ids }, at) =>
    ids.length > 1 ? [[`ids${at}`, { type: 'array', items: TEXT, default: ids }]] : [],
  );
  return {
    description: 'Changes several things.',
    title: `Run ${name} {{ input.note }}`,
    input: { [VALUE_INPUT[first]]: valueType(first), note: TEXT, ...Object.fromEntries(lists) },
    steps: steps.flatMap(({ tool, ids, value, afterMs, undoAfterMs }, at) => [
      {
        id: `s${at}`,
        tool,
        after: seconds(afterMs),
        forEach: ids.length > 1 ? `input.ids${at}` : undefined,
        with: {
          id: ids.length > 1 ? '{{ item }}' : ids[0],
          [VALUE_INPUT[tool]]: value ? typed(tool, value) : `{{ input.${VALUE_INPUT[tool]} }}`,
          note: `{{ input.note }}s${at}`,
        },
      },
      ...(undoAfterMs ? [{ id: `u${at}`, undo: `s${at}`, after: seconds(undoAfterMs) }] : []),
    ]),
  };
}

function conditionOf({ tool, when }: Rule) {
  if (!when) return undefined;
  if ('total' in when) return `history.paid.total >= ${when.total}`;
  if ('value' in when) return `input.${VALUE_INPUT[tool]} == ${JSON.stringify(typed(tool, when.value))}`;
  return 'tier' in when ? `current.tier == "${when.tier}"` : `current.role == "${when.role}"`;
}

function ruleOf(rule: Rule, sensitive: boolean) {
  const { name, tool, approval } = rule;
  const common = { name, tools: [tool], when: conditionOf(rule) };
  if (!approval) return { ...common, deny: 'That is not allowed.' };
  const { from, count, expiresMs, escalate, fourEyes, named, after } = approval;
  return {
    ...common,
    approval: {
      ...(named ? { people: PEOPLE[named], otherwise: [from] } : { from: [from] }),
      after,
      count,
      expires: seconds(expiresMs),
      in: sensitive ? 'approvals' : undefined,
      escalate: escalate && { after: seconds(escalate.afterMs), to: [escalate.to] },
      except: fourEyes ? 'history.bank_changes.people' : undefined,
    },
  };
}

/** The config file of a setup, without the tenant and the addresses. */
export function configOf(setup: Setup) {
  const tools = Object.keys(setup.tools) as ToolName[];
  const { pay, set_bank: setBank } = setup.tools;
  const per = { set_bank: 'input.id', pay: 'current.supplier' };
  return {
    format: 1,
    channels: { approvals: { slack: 'C0APPROVALS' }, ops: { slack: 'C0OPS' } },
    reconciliation: { channel: 'ops', resolvers: ['ops'] },
    people: Object.fromEntries(
      Object.entries(setup.people).map(([name, groups]) => [
        name,
        { name, slack: accountOf(name), groups: ['people', ...groups], manager: setup.managers?.[name] },
      ]),
    ),
    callers: Object.fromEntries(
      (setup.owners ?? []).map((owner, at) => [
        `program${at}`,
        { owner, groups: ['programs'], channel: 'approvals', token: tokenOf(owner) },
      ]),
    ),
    tools: Object.fromEntries(tools.map((tool) => [tool, toolOf(setup, tool)])),
    plans: Object.fromEntries(
      Object.entries(setup.plans).map(([name, steps]) => [name, planOf(name, steps)]),
    ),
    history: {
      paid: pay && { tools: ['pay'], per: 'input.id', sum: 'input.amount', within: '90d' },
      bank_changes: pay?.reads && setBank ? { tools: ['set_bank'], per, within: '90d' } : undefined,
    },
    policy: [
      { name: 'staff-ask', tools, allow: setup.owners?.length ? ['staff', 'programs'] : ['staff'] },
      ...setup.rules.map((rule) => ruleOf(rule, rule.tool === 'set_bank')),
    ],
  };
}

export function changed(setup: Setup, change: Change): Setup {
  const next = structuredClone(setup);
  const without = (name: string) => next.rules.filter((rule) => rule.name !== name);
  if ('put' in change) next.rules = [...without(change.put.name), change.put];
  else if ('drop' in change) next.rules = without(change.drop);
  else if ('reports' in change) next.managers = { ...next.managers, [change.reports]: change.to };
  else if ('reword' in change) next.tools[change.reword]!.wording += 1;
  else if ('revise' in change) next.tools[change.revise]!.revision += 1;
  else {
    const groups = next.people[change.toggle]!;
    const others = groups.filter((group) => group !== change.group);
    next.people[change.toggle] = others.length < groups.length ? others : [...groups, change.group];
  }
  return next;
}
