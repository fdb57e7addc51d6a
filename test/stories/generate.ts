import { createHash } from 'node:crypto';
import { HOUR, MINUTE, SECOND } from '../../src/core/value/duration.ts';
import {
  AMOUNTS,
  type Change,
  type Fault,
  type Group,
  ibanFor,
  MODES,
  type PlanStep,
  ROLES,
  type Rule,
  type Step,
  type Story,
  type ToolName,
  type ToolOptions,
} from './story.ts';

const GROUPS: Group[] = ['leads', 'security', 'finance'];
const PEOPLE = {
  mia: ['staff'],
  noah: ['staff', 'leads', 'finance'],
  lena: ['staff', 'leads'],
  lars: ['leads'],
  sam: ['security'],
  sue: ['security', 'leads'],
  sid: ['security'],
  finn: ['finance'],
  fay: ['finance'],
  omar: ['ops'],
};
/** Two of them ask and edit too, one is in a later stage's group, and one is unknown. */
const OWNERS = ['lars', 'lars', 'finn', 'sam', 'noah', 'lena', 'gone'];
/** A story keeps to few tools and records, so that its requests meet. The first tool is asked for most. */
const THEMES: ToolName[][] = [
  ['set_role'],
  ['set_role'],
  ['set_role'],
  ['pay'],
  ['set_role', 'set_bank'],
  ['pay'],
  ['pay', 'set_bank'],
  ['set_bank', 'pay'],
  ['rerun', 'set_role'],
];
const RECORDS = { set_role: ['7', '8'], set_bank: ['7', '8'], pay: ['42', '43'], rerun: ['5', '6'] };
const FAULTS: Fault[] = [
  'lost-request',
  'lost-reply',
  'lost-reply',
  '502-never-lands',
  '502-never-lands',
  '502-lands',
  '502-lands-late',
  '422',
  '422-lands',
  '422-lands',
  '429',
  'empty-200',
  'job-fails',
];
const WAITS = [
  3 * SECOND,
  20 * SECOND,
  70 * SECOND,
  70 * SECOND,
  15 * MINUTE,
  15 * MINUTE,
  70 * MINUTE,
  3 * HOUR,
];

/** The story of a seed, which is the same on every machine. */
export function generate(seed: number): Story {
  let drawn = 0;
  const below = (limit: number) =>
    createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() % limit;
  const pick = <T>(...items: T[]): T => items[below(items.length)]!;
  const oneIn = (times: number) => below(times) === 0;
  const some = <T>(least: number, most: number, make: (at: number) => T) =>
    Array.from({ length: least + below(most - least + 1) }, (_, at) => make(at));

  /** A story that has only a few of the choices has them often enough to meet each other. */
  function fewOf<T>(most: number, ...choices: T[]) {
    const few = some(1, most, () => pick(...choices));
    return () => pick(...few);
  }

  const theme = pick(...THEMES);
  const [fault, waitMs] = [fewOf(4, undefined, ...FAULTS), fewOf(4, ...WAITS)];
  const [planOneIn, faultOneIn, hitchOneIn, meddlings] = [
    pick(1, 2, 2, 9),
    pick(1, 2, 4),
    pick(1, 4, 50),
    pick(1, 2, 2),
  ];
  const [namedOneIn, stageOneIn] = [pick(1, 2, 50, 50), pick(1, 2, 50)];
  const managerOf = (who: string) =>
    pick(undefined, ...OWNERS.filter((one) => one !== who && one !== 'gone'));
  const anyTool = () => pick(theme[0]!, ...theme);
  const tools = Object.fromEntries(theme.map((tool) => [tool, toolOptions(tool)]));
  let serial = 0;

  function toolOptions(tool: ToolName): ToolOptions {
    const creates = tool === 'pay';
    return {
      means: creates
        ? pick('none', 'key', 'marker', 'marker-settles', 'search', 'search')
        : pick('none', 'none', 'key'),
      reads: !creates || !oneIn(4),
      etag: tool === 'set_role' && oneIn(3),
      reliesOn: tool === 'set_role' ? pick([], ['tier'], ['tier'], ['tier', 'role']) : ['tier'],
      schedules: oneIn(3),
      wording: 0,
      revision: 0,
    };
  }

  /** Only a read can tell that `no-7` is the record 7. */
  function id(tool: ToolName, record = RECORDS[tool][pick(0, 0, 0, 0, 1)]!) {
    return pick(record, record, `00${record}`, tools[tool]!.reads ? `no-${record}` : `0${record}`);
  }

  function value(tool: ToolName) {
    if (tool === 'set_bank') return ibanFor(pick(0, ++serial, ++serial));
    return pick(...{ set_role: ROLES, pay: AMOUNTS, rerun: MODES }[tool]);
  }

  function condition(tool: ToolName): Rule['when'] {
    const conditions: Rule['when'][] = tools[tool]!.reads ? [{ tier: 'critical' }] : [];
    if (tool !== 'set_bank') conditions.push({ value: value(tool) });
    if (tool === 'set_role') conditions.push({ role: pick(...ROLES) }, { value: value(tool) });
    if (tool === 'pay') conditions.push({ total: 1000 }, { total: 1400 });
    return pick(...conditions);
  }

  function approvalRule(name: string, tool: ToolName, when: Rule['when'], from = pick(...GROUPS)): Rule {
    const to = from === 'leads' ? 'finance' : 'leads';
    const approval = {
      from,
      count: pick(1, 1, 1, 2),
      expiresMs: pick(2, 24, 24, 72) * HOUR,
      escalate: oneIn(2) ? { afterMs: pick(MINUTE, 10 * MINUTE), to } : undefined,
      fourEyes: tool === 'pay' && 'set_bank' in tools && tools.pay!.reads && oneIn(2),
    } as const;
    const after = name.startsWith('rule-') && oneIn(stageOneIn) ? `signs-${tool}` : undefined;
    const named = oneIn(namedOneIn) ? pick('manager', tools[tool]!.reads ? 'owner' : 'manager') : undefined;
    return {
      name,
      tool,
      when,
      approval: {
        ...approval,
        ...(after && { after, escalate: undefined }),
        ...(named && { named, count: 1, escalate: undefined, fourEyes: false }),
      },
    };
  }

  function furtherRule(name: string, denies: boolean): Rule {
    const tool = anyTool();
    if (denies) return { name, tool, when: condition(tool) };
    return approvalRule(name, tool, oneIn(5) ? undefined : condition(tool), pick('security', ...GROUPS));
  }

  function planStep(at: number): PlanStep {
    const tool = at === 0 ? theme[0]! : anyTool();
    return {
      tool,
      ids: oneIn(4) ? some(2, 3, (item) => id(tool, RECORDS[tool][oneIn(4) ? 0 : item % 2])) : [id(tool)],
      // A sensitive value cannot be written into a config.
      value: at === 0 || tool === 'set_bank' ? undefined : value(tool),
      afterMs: oneIn(at === 0 ? 5 : 2) ? pick(15 * MINUTE, HOUR, HOUR, 3 * HOUR) : undefined,
      undoAfterMs: tool === 'set_role' && !oneIn(3) ? pick(HOUR, 2 * HOUR, 4 * HOUR) : undefined,
    };
  }

  const rules = [
    ...theme.map((tool) => approvalRule(`signs-${tool}`, tool, undefined, pick('leads', 'leads', 'finance'))),
    ...some(0, 2, (at) => furtherRule(`rule-${at}`, oneIn(6))),
  ];
  const plans = Object.fromEntries(
    some(1, 2, (at) => [
      `plan_${at}`,
      some(1, 3, planStep).filter(({ tool }) => tool !== 'set_bank' || theme[0] === tool),
    ]),
  );

  function change(): Change {
    const name = `rule-${below(4)}`;
    return pick<() => Change>(
      () => ({ put: furtherRule(name, false) }),
      () => ({ put: furtherRule(name, false) }),
      () => ({ put: furtherRule(name, true) }),

      () => ({ drop: name }),
      () => ({ toggle: pick('noah', 'lena', 'lars', 'sue', 'finn'), group: pick(...GROUPS) }),
      () => (oneIn(2) ? { toggle: pick('mia', 'noah'), group: 'staff' } : { put: { name, tool: anyTool() } }),
      () => ({ reword: anyTool() }),
      () => ({ reword: anyTool() }),
      () => ({ revise: anyTool() }),
      () => ({ reports: 'mia', to: managerOf('mia') }),
    )();
  }

  const card = () => pick(0, 0, 0, 1, 2);
  const wait = (): Step => ({ do: 'wait', ms: oneIn(20) ? 30 * HOUR : waitMs() });
  const approve = (): Step => ({
    do: 'approve',
    card: card(),
    first: oneIn(2) ? pick('noah', 'noah', 'lena', ...Object.keys(PEOPLE)) : undefined,
    alone: oneIn(8),
    stale: oneIn(12),
  });

  function ask(): Step {
    const who = pick('mia', 'mia', 'noah', 'lena');
    if (oneIn(planOneIn) && !oneIn(5))
      return { do: 'ask-plan', who, plan: pick(...Object.keys(plans)), value: value(theme[0]!) };
    const tool = anyTool();
    const inMs =
      tools[tool]!.schedules && !oneIn(4) ? pick(10 * MINUTE, 10 * MINUTE, HOUR, 3 * HOUR) : undefined;
    return { do: 'ask', who, tool, id: id(tool), value: value(tool), inMs };
  }

  function outside(): Step {
    const tool = anyTool();
    const record = RECORDS[tool][pick(0, 0, 0, 1)]!;
    if (oneIn(2 * namedOneIn)) return { do: 'outside', record, field: 'owner', value: pick(...OWNERS) };
    return tool === 'set_role' && !oneIn(3)
      ? { do: 'outside', record, field: 'role', value: pick(...ROLES) }
      : { do: 'outside', record, field: 'tier', value: pick('critical', 'critical', 'standard') };
  }

  /** Somebody who may be asked by name goes away, or comes back. */
  function deputy(): Step {
    const who = pick(managers.mia ?? 'lars', records[RECORDS[theme[0]!][0]!]!.owner.replace('gone', 'lars'));
    return { do: 'deputy', who, deputy: pick(undefined, 'fay', 'fay', 'sid', 'sue', 'mia') };
  }

  const meddling = fewOf<() => Step>(
    6,
    wait,
    wait,
    outside,
    outside,
    () => ({ do: 'reload', change: change() }),
    () => ({ do: 'reload', change: change() }),
    () => ({ do: 'edit', card: card(), who: pick('mia', 'noah', 'lena'), variant: below(100) }),
    () => ({
      do: 'press',
      card: card(),
      label: pick('Cancel', 'Undo', 'Undo', 'Try again', 'Try again', 'Ask again', 'Leave as it is'),
    }),
    () => ({ do: 'quote', card: card(), label: pick('Ask a question', 'Ask a question', 'Reject') }),
    () => ({ do: 'settle' }),
    () => (oneIn(2) ? { do: 'repeat' } : hitch()),
  );
  const meddle = () => (oneIn(5 * namedOneIn) ? deputy() : meddling()());

  const hitch = (): Step => ({
    do: 'hitch',
    hitch: { at: 1 + below(7), applied: oneIn(2), kind: pick('freeze', 'freeze', 'cut') },
  });

  const failure = (): Step[] => [
    ...(oneIn(faultOneIn)
      ? [{ do: 'faults', faults: some(1, 2, () => (oneIn(4) ? undefined : fault())) } as const]
      : []),
    ...(oneIn(12) ? [{ do: 'reads-fail', times: pick(1, 2, 4) } as const] : []),
    ...(oneIn(hitchOneIn) ? [hitch()] : []),
  ];

  /** One request from asking to its aftermath. Whatever it leaves open meets the next one. */
  const episode = (): Step[] => [
    ...(oneIn(2 * namedOneIn) ? [deputy()] : []),
    ask(),
    ...some(0, meddlings, meddle),
    ...failure(),
    ...(oneIn(8) ? [] : [approve()]),
    ...some(0, meddlings + 1, meddle),
    ...(oneIn(2) ? [wait()] : []),
    ...(hitchOneIn < 5 && !oneIn(3) ? [{ do: 'thaw' } as const] : []),
    ...(oneIn(3) ? [] : [approve()]),
  ];

  const records = Object.fromEntries(
    theme
      .flatMap((tool) => RECORDS[tool])
      .map((record) => [
        record,
        {
          tier: pick('standard', 'standard', 'critical'),
          role: pick(...ROLES),
          owner: pick(...OWNERS),
          status: pick('failed', 'failed', 'succeeded', 'idle'),
        },
      ]),
  );
  const olderPayments = 'pay' in tools && oneIn(2) ? [{ id: '42', amount: '500' }] : [];
  const managers = Object.fromEntries(['mia', 'noah', 'lena'].map((who) => [who, managerOf(who)]));
  const steps = some(2, 3, episode).flat();

  /** Hands most single requests to callers, which retry between the other steps. Their owners try to approve. */
  function withCallers(step: Step, at: number): Step[] {
    const asked = steps.slice(0, at).findLast((one) => one.do === 'ask');
    const calling = {
      keyed: !oneIn(3),
      loses: pick(undefined, 'at once', 'later'),
      races: oneIn(3),
    } as const;
    if (step.do === 'ask') return oneIn(4) ? [step] : [...(oneIn(3) ? [hitch()] : []), { ...step, calling }];
    return [
      ...(asked && step.do === 'approve' && oneIn(2) ? [{ ...step, first: asked.who, alone: true }] : []),
      step,
      ...(asked && oneIn(4) ? [{ do: oneIn(8) ? 'withdraw' : 'retry', back: card() } as const] : []),
    ];
  }

  const owners = oneIn(2) ? Object.keys(managers) : [];
  return {
    seed,
    setup: { people: PEOPLE, managers, rules, tools, plans, owners },
    start: { records, olderPayments },
    steps: owners.length > 0 ? steps.flatMap(withCallers) : steps,
  };
}
