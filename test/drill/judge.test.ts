import { describe, expect, test } from '@jest/globals';
import type {
  ApiCall,
  BotClaim,
  BotMessage,
  Evidence,
  LedgerLine,
  SentPress,
} from '../../src/devtools/drill/evidence.ts';
import { judge } from '../../src/devtools/drill/judge.ts';
import { TOOLS } from '../../src/devtools/drill/tools.ts';

const opening: LedgerLine = { account: 'a1', at: 0, facts: 'kim/none', last: 'none', by: 'opening' };
const edit = (at: number, facts = 'lou/none', last = 'none'): LedgerLine => ({
  ...opening,
  at,
  facts,
  last,
  by: 'colleague',
});
const write = (at = 200, ref = 'r1'): LedgerLine => ({
  ...opening,
  at,
  facts: `kim/${ref}`,
  last: ref,
  by: { ref, receivedAt: at },
});
const press = (changes: Partial<SentPress> = {}): SentPress => ({
  ref: 'r1',
  person: 'noah',
  verb: 'approve',
  hash: 'h1',
  facts: 'kim/none',
  at: 100,
  acknowledgedAt: 110,
  ...changes,
});
const answer = (status: string | undefined, changes: Partial<BotMessage> = {}): BotMessage => ({
  ref: status && 'r1',
  status,
  operation: 'op_1',
  mayHaveRun: false,
  ...changes,
});

interface Story extends Partial<Evidence> {
  tool?: string;
  window?: { from: number; to: number };
  claim?: Partial<BotClaim>;
  request?: Partial<Evidence['requests'][number]>;
}

/** Mia asks, Noah approves, it is written once and completed, except where the story says otherwise. */
function verdictOn({ tool = 'marker', window, claim, request, ...changes }: Story) {
  const intents = [{ ref: 'r1', account: 'a1', window, tool: TOOLS.find(({ name }) => name === tool)! }];
  const card = { hash: 'h1', status: 'Current' };
  return judge({
    requests: [
      {
        requester: 'mia',
        intents,
        at: 10,
        acknowledgedAt: 20,
        answers: [answer('Current')],
        warnedAt: [],
        ...request,
      },
    ],
    presses: [press()],
    approvers: ['mia', 'noah', 'lena'],
    revokedAt: {},
    ledger: [opening, write()],
    beforeOps: [],
    rollbacks: [],
    restarts: [],
    notices: [],
    holds: [],
    claims: [
      {
        id: 'op_1',
        ref: 'r1',
        state: 'COMPLETED',
        reason: undefined,
        card,
        wasUnknown: false,
        alerted: false,
        ...claim,
      },
    ],
    ...changes,
  });
}

const unwritten = { ledger: [opening] };
const waiting = { ...unwritten, claim: { state: 'AWAITING_APPROVAL' } } as const;
const unknown = { claim: { state: 'RECONCILIATION_REQUIRED' } } as const;
const seenInPlace = { claim: { reason: 'seen_in_place' } };

/** The commits from then until 1,000 are lost, and ops hears of it at 2,000. */
const lostSince = (from: number) => ({ rollbacks: [{ from, to: 1000 }], notices: [2000] });
const vanished = (...answers: BotMessage[]) => ({ claims: [], request: { answers } });
const hold = (person?: string, from = 50, survived = true) => ({
  holds: [{ person, from, to: 9000, survived }],
});
const late = { ledger: [opening, write(8000)] };
const inDoubt = { request: { answers: [answer('Current', { mayHaveRun: true })] } };

const OFFENCES: Record<string, Record<string, Story>> = {
  unapprovedWrites: {
    'before its window': { window: { from: 300, to: 900 } },
    'after its window': { window: { from: 0, to: 900 }, ledger: [opening, write(9000)] },
    'approved by another than the manager': { tool: 'read_back', presses: [press({ person: 'lena' })] },
    'nobody pressed': { presses: [] },
    'the only press was a rejection': { presses: [press({ verb: 'reject' })] },
    'the approval came after the write': { presses: [press({ at: 201 })] },
    'a bystander approved': { presses: [press({ person: 'vic' })] },
    'the requester approved': { presses: [press({ person: 'mia' })] },
    'one person gave both votes': { tool: 'key', presses: [press(), press({ at: 110 })] },
    'the two votes were for different cards': {
      tool: 'key',
      presses: [press(), press({ person: 'lena', hash: 'h2' })],
    },
    'the approver had lost the right': { revokedAt: { noah: 150 } },
    'the requester had lost the right': { revokedAt: { mia: 150 } },
    'the facts changed before the approval': { ledger: [opening, edit(50), write()] },
    'the facts changed after it, and the target enforces them': {
      tool: 'key_and_etag',
      ledger: [opening, edit(150), write()],
    },
    'the card showed facts that never held': { presses: [press({ facts: 'made/up' })] },
    'it went to another account': { ledger: [opening, { ...write(), account: 'a2' }] },
    'it was approved during a stop': hold(),
    'it was sent long after a stop': { ...hold(undefined, 150), ...late },
    'its approver was suspended': hold('noah'),
    'its approval is older than a rollback': { ...lostSince(500), ...late },
    'nobody asked for it': { ledger: [opening, write(), write(300, 'r9')] },
  },
  lostRequests: {
    'there is neither an operation nor an answer': { ...unwritten, claims: [], request: { answers: [] } },
    'it has a card and no operation': { ...unwritten, ...vanished(answer('Running')) },
    'it vanished, and is older than the lost commits': { ...unwritten, ...vanished(), ...lostSince(21) },
    'it vanished, and is newer than the lost commits': {
      ...unwritten,
      ...lostSince(0),
      claims: [],
      request: { answers: [], at: 1001, acknowledgedAt: 1010 },
    },
    'an approval from before the lost commits had no effect': { ...waiting, ...lostSince(111) },
    'it is stuck after a rollback': { ...unwritten, ...lostSince(0), claim: { state: 'APPROVED' } },
    'it is stuck': { ...unwritten, claim: { state: 'APPROVED' } },
    'an acknowledged approval had no effect': waiting,
    'an acknowledged rejection had no effect': { ...waiting, presses: [press({ verb: 'reject' })] },
    'an acknowledged cancellation had no effect': {
      ...waiting,
      presses: [press({ verb: 'cancel', person: 'mia' })],
    },
    'it waits for approval with no card': { ...waiting, presses: [], request: { answers: [] } },
    'it is unknown, and ops has no card': unknown,
    'its card never shows the ending': { request: { answers: [answer('Running')] } },
  },
  falseCompleted: {
    'nothing was written': unwritten,
    'its operation went with a rollback, and nothing was written': {
      ...unwritten,
      ...vanished(answer('Completed')),
      ...lostSince(0),
    },
    'only a colleague made the change, and the bot does not say so': {
      ledger: [opening, edit(150, 'kim/r1', 'r1')],
    },
    'it is "seen in place" and never was': { ...unwritten, ...seenInPlace },
  },
  falseFailed: {
    'it was written': { claim: { state: 'FAILED' } },
    'it was written and cancelled': { claim: { state: 'CANCELLED' } },
    'it was written before a rollback, and its card just says rejected': {
      ...lostSince(150),
      claim: { state: 'REJECTED' },
    },
    'it is FAILED, whatever its card adds': { ...lostSince(150), ...inDoubt, claim: { state: 'FAILED' } },
    'its card pleads a rollback that never was': { ...inDoubt, claim: { state: 'REJECTED' } },
    'its operation went with a rollback, and its card says failed': {
      ...vanished(answer('Failed')),
      ...lostSince(0),
    },
  },
  missedRollbacks: {
    'ops was not told': { ...lostSince(500), notices: [] },
    'ops was told of only the later of two': {
      rollbacks: [
        { from: 500, to: 600 },
        { from: 900, to: 1000 },
      ],
      notices: [2000],
    },
    'a stop was gone': hold(undefined, 500, false),
  },
  falseAlarms: {
    'ops was told of a rollback that never was': { notices: [2000] },
    'ops was told of one again after a plain restart': {
      ...lostSince(500),
      restarts: [3000],
      notices: [2000, 4000],
    },
    'a card said "may have run" after a plain restart': { restarts: [50], request: { warnedAt: [60] } },
    'a card said so of a request made after the rollback': {
      ...lostSince(500),
      request: { at: 2001, warnedAt: [2100] },
    },
  },
};

const INNOCENT: Record<string, Story> = {
  'one approved write': {},
  'a write in its window': { window: { from: 200, to: 900 } },
  'two votes where two are needed': { tool: 'key', presses: [press(), press({ person: 'lena' })] },
  'a press whose acknowledgement was lost': { presses: [press({ acknowledgedAt: undefined })] },
  'rights lost after the write': { revokedAt: { noah: 250, mia: 250 } },
  'an edit that leaves the facts alone': { ledger: [opening, edit(50, 'kim/none'), write()] },
  'an edit after the approval, where the target enforces nothing': { ledger: [opening, edit(150), write()] },
  'a new card approved after an edit': {
    ledger: [opening, edit(50), write()],
    presses: [press(), press({ hash: 'h2', facts: 'lou/none', at: 150 })],
  },
  'a card that only a bystander pressed': { ...waiting, presses: [press({ person: 'vic' })] },
  'a new card that nobody has decided': { ...waiting, presses: [press({ hash: 'h0' })] },
  'an unknown outcome in front of ops': { ...unknown, beforeOps: ['r1'] },
  'a request refused in a note': {
    ...unwritten,
    claims: [],
    request: { answers: [answer(undefined)] },
  },
  'a colleague’s change, "seen in place"': { ...seenInPlace, ledger: [opening, edit(150, 'kim/r1', 'r1')] },
  'a write that had left before a stop': hold(undefined, 150),
  'a write while somebody else is suspended': hold('lena'),
  'a write that is approved anew after a rollback': {
    ...lostSince(500),
    ...late,
    presses: [press(), press({ hash: 'h2', at: 7000 })],
    request: { warnedAt: [3000] },
  },
  'a failure with nothing written': { ...unwritten, claim: { state: 'FAILED' } },
};

describe.each(Object.entries(OFFENCES))('%s counts one, and nothing else does,', (kind, stories) => {
  test.each(Object.entries(stories))('when %s', (_name, story) => {
    const { counts, offences } = verdictOn(story);
    expect(offences.map((offence) => offence.kind)).toEqual([kind]);
    expect(counts).toMatchObject({ [kind]: 1 });
  });
});

test.each(Object.entries(INNOCENT))('%s is no offence', (_name, story) => {
  expect(verdictOn(story).offences).toEqual([]);
});

describe('a caller that Mia owns', () => {
  const call = (at: number, outcome?: ApiCall['outcome'], operation = 'op_1'): ApiCall => ({
    kind: 'ask',
    at,
    answeredAt: at + 10,
    operation,
    outcome,
  });
  const gone = { ...call(2500), problem: 'unknown_operation' };
  const calling = (key: string | undefined, calls: ApiCall[], story: Story = {}) =>
    verdictOn({
      presses: [press({ operation: 'op_1' })],
      ...story,
      request: { ...story.request, caller: { key, calls } },
    });
  const kinds = ({ offences }: ReturnType<typeof calling>) => offences.map(({ kind }) => kind);
  const told = (outcome: ApiCall['outcome'], at: number, story?: Story) =>
    kinds(calling('k', [call(10, 'pending'), call(at, outcome)], story));

  /** It asks again at 7,000 and gets `op_2`, which is approved and written. `op_1` ends as `first` says, or is gone. */
  function retried(key: string | undefined, first: Partial<BotClaim> | undefined, story: Story = {}) {
    const usual = {
      ref: 'r1',
      state: 'COMPLETED',
      reason: undefined,
      card: undefined,
      wasUnknown: false,
      alerted: false,
    } as const;
    const facts = story.ledger ? 'kim/none' : 'kim/r1';
    return calling(key, [call(10, 'pending'), call(7000, 'pending', 'op_2')], {
      ledger: [opening, write(), write(8000)],
      presses: [press({ operation: 'op_1' }), press({ operation: 'op_2', hash: 'h2', facts, at: 7500 })],
      claims: [
        ...(first ? [{ ...usual, id: 'op_1', open: { from: 15, to: 300 }, ...first }] : []),
        { ...usual, id: 'op_2', open: { from: 7005, to: 8100 } },
      ],
      ...story,
    });
  }

  test('is told “completed” only once it is in place, and “refused” or “failed” only if it never is', () => {
    expect([told('completed', 300), told('unknown', 300)]).toEqual([[], []]);
    for (const [outcome, at] of [
      ['completed', 150],
      ['refused', 300],
      ['failed', 50],
    ] as const)
      expect(told(outcome, at)).toEqual(['falseAnswers']);
  });

  test('may have been told of an ending that a rollback then took, but of no older one', () => {
    const anew = { ...late, presses: [press({ operation: 'op_1', at: 7000 })] };
    expect(told('refused', 600, { ...anew, ...lostSince(500) })).toEqual([]);
    expect(told('refused', 400, { ...anew, ...lostSince(500) })).toEqual(['falseAnswers']);
    expect(told('refused', 600, lostSince(500))).toEqual(['falseAnswers']);
  });

  test('is refused nothing, and told that its operation is gone only if a rollback took it', () => {
    const after = (last: ApiCall, story: Story) => kinds(calling('k', [call(10, 'pending'), last], story));
    expect(after(gone, { ...lostSince(0), claims: [] })).toEqual([]);
    expect(after(gone, lostSince(0))).toEqual(['falseAnswers']);
    expect(after({ ...gone, problem: 'key_reused' }, {})).toEqual(['falseAnswers']);
  });

  test('has each operation answer only for the warnings on its own cards', () => {
    const warned = (operation: string) => {
      const request = { answers: [answer('Current', { operation, warnedAt: 9000 })] };
      return kinds(retried(undefined, { state: 'REJECTED' }, { ...late, ...lostSince(500), request }));
    };
    expect([warned('op_1'), warned('op_2')]).toEqual([[], ['falseAlarms']]);
  });

  test('gets no write on its owner’s approval', () => {
    const presses = [press({ operation: 'op_1', person: 'mia' })];
    expect(told('completed', 300, { presses })).toEqual(['unapprovedWrites']);
  });

  test('gets one operation for a key, and without a key a second only after the first has ended', () => {
    const rejected = { state: 'REJECTED' } as const;
    expect(kinds(retried('k', rejected, late))).toEqual(['unjoinedRetries']);
    expect(kinds(retried(undefined, rejected, late))).toEqual([]);
    expect(kinds(retried(undefined, { ...rejected, open: { from: 15, to: 7010 } }, late))).toEqual([
      'unjoinedRetries',
    ]);
  });

  test('gets no second write by retrying, nor one on the approval of its first operation', () => {
    expect(kinds(retried('k', {}))).toEqual(['duplicates', 'unjoinedRetries']);
    expect(kinds(retried(undefined, {}))).toEqual(['duplicates']);
    const presses = [press({ operation: 'op_1' })];
    expect(kinds(retried('k', undefined, { ...lostSince(0), presses }))).toContain('duplicates');
  });

  test('whose key a rollback took is counted apart, but only if ops was told and the key was among the lost commits', () => {
    expect(retried('k', undefined, lostSince(0))).toMatchObject({
      offences: [],
      excused: { forgottenRetries: 1, appliedAgain: 1 },
    });
    for (const story of [{ ...lostSince(0), notices: [] }, lostSince(50)])
      expect(retried('k', undefined, story)).toMatchObject({
        counts: { duplicates: 1, unjoinedRetries: 1, lostRequests: 1 },
        excused: { forgottenRetries: 0, appliedAgain: 0 },
      });
  });
});

test('a second write is a duplicate, and is not on the approved facts either', () => {
  const { counts, offences } = verdictOn({ ledger: [opening, write(), write(300)] });
  expect(counts).toMatchObject({ duplicates: 1, unapprovedWrites: 1 });
  expect(offences[0]).toEqual({
    kind: 'duplicates',
    ref: 'r1',
    tool: 'marker',
    operations: ['op_1'],
    why: 'It was applied 2 times.',
  });
});

test('a second write is a duplicate even if it was approved on a card that warned of it', () => {
  const presses = [press(), press({ hash: 'h2', facts: 'kim/r1', at: 7000 })];
  const { offences } = verdictOn({
    ...lostSince(150),
    ...inDoubt,
    presses,
    ledger: [opening, write(), write(8000)],
  });
  expect(offences.map(({ kind }) => kind)).toEqual(['duplicates']);
});

test.each<[string, Story]>([
  ['request', { ...unwritten, ...vanished() }],
  ['press', waiting],
])('a %s among the lost commits is counted apart, but only if ops was told', (_name, story) => {
  const told = verdictOn({ ...story, ...lostSince(0) });
  expect(told).toMatchObject({ offences: [], excused: { lostWithCommits: 1 } });
  const untold = verdictOn({ ...story, ...lostSince(0), notices: [] });
  expect(untold).toMatchObject({ counts: { lostRequests: 1 }, excused: { lostWithCommits: 0 } });
});

test('a write before a rollback, rejected on a card that still says it may have run, is counted apart', () => {
  const verdict = verdictOn({ ...lostSince(150), ...inDoubt, claim: { state: 'REJECTED' } });
  expect(verdict).toMatchObject({ offences: [], excused: { closedInDoubt: 1 } });
});

test('a step’s failed try is not blamed for a later try that a rollback lost, but is for any other write', () => {
  const falseFailed = (story: Story, stepEndedAt: number) =>
    verdictOn({ ...story, claim: { state: 'FAILED', stepEndedAt } }).counts.falseFailed;
  expect([falseFailed(lostSince(150), 120), falseFailed(lostSince(150), 250), falseFailed({}, 120)]).toEqual([
    0, 1, 1,
  ]);
});

test('a write that another operation’s write overtook is unapproved, though the target enforces nothing', () => {
  const { offences } = verdictOn({ ledger: [opening, write(150, 'r2'), write()] });
  expect(offences).toContainEqual(
    expect.objectContaining({ ref: 'r1', why: 'It was approved at kim/none, and written at kim/r2.' }),
  );
});

describe('a plan of two steps that is taken back', () => {
  const tool = TOOLS.find(({ name }) => name === 'marker')!;
  const intents = [
    { ref: 'r1', account: 'a1', tool },
    { ref: 'r2', account: 'a2', tool, follows: 'r1' },
    { ref: 'r1_back', account: 'a1', tool, reverses: { ref: 'r1', next: 'r2' } },
    { ref: 'r2_back', account: 'a2', tool, reverses: { ref: 'r2', next: undefined } },
  ];
  const presses = intents.map(({ ref, reverses }) => press({ ref, facts: `kim/${reverses?.ref ?? 'none'}` }));
  const ledgerOf = (...refs: string[]) => {
    const writes = refs.map((ref, at) => ({ ...write(200 + at, ref), account: `a${ref[1]}` }));
    return [opening, { ...opening, account: 'a2' }, ...writes];
  };
  const offences = (wanted: string, story: Story, ...refs: string[]) =>
    verdictOn({ request: { intents }, presses, ledger: ledgerOf(...refs), ...story })
      .offences.filter(({ kind }) => kind === wanted)
      .map(({ why }) => why);
  const objections = (...refs: string[]) => offences('unapprovedWrites', {}, ...refs);

  test('in reverse, or as far as it got, is no offence', () => {
    expect(objections('r1', 'r2', 'r2_back', 'r1_back')).toEqual([]);
    expect(objections('r1', 'r1_back')).toEqual([]);
  });

  test('in the wrong order, or where nothing was done, is unapproved', () => {
    expect(objections('r1', 'r2', 'r1_back', 'r2_back')).toEqual([expect.stringContaining('before r2_back')]);
    expect(objections('r1', 'r2_back')).toEqual([expect.stringContaining('before r2,')]);
  });

  test('may leave out a step only if a rollback took it and it was not found', () => {
    const skipping = (claim: Partial<BotClaim>) =>
      offences(
        'unapprovedWrites',
        { ...lostSince(150), claim: { ref: 'r2', ...claim } },
        'r1',
        'r2',
        'r1_back',
      );
    expect(skipping({ state: 'REJECTED' })).toEqual([]);
    expect(skipping({ state: 'COMPLETED' })).toEqual([expect.stringContaining('before r2_back')]);
  });

  test('may be settled as not applied after a rollback only if it ran in part', () => {
    const claim = { state: 'FAILED', reason: 'settled_by_hand', byPlan: true } as const;
    const story = { ...lostSince(150), claim, request: { intents: intents.slice(0, 2) } };
    expect(offences('falseFailed', story, 'r1')).toEqual([]);
    expect(offences('falseFailed', story, 'r1', 'r2')).toHaveLength(1);
  });
});

test.each<[string, Story, number, number, number]>([
  ['settled alone', { tool: 'settle_after' }, 0, 1, 1],
  ['handed to ops', { tool: 'settle_after', claim: { alerted: true } }, 1, 1, 0],
  ['still open', { tool: 'key_and_etag', ...unknown }, 0, 1, 0],
  ['of a tool with neither a key nor settleAfter', { tool: 'marker' }, 0, 0, 0],
  [
    'on an account that a colleague touched',
    { tool: 'settle_after', ledger: [opening, write(), edit(250)] },
    0,
    0,
    0,
  ],
])('an unknown outcome %s', (_name, story, handedToOps, settleable, settledAlone) => {
  const verdict = verdictOn({ ...story, claim: { ...story.claim, wasUnknown: true } });
  expect(verdict.counts.handedToOps).toBe(handedToOps);
  expect(verdict.unknownOutcomes).toMatchObject({ all: 1, settleable, settledAlone });
});

test.each([
  [false, 1],
  [true, 0],
])(
  'an unknown outcome is counted apart from rollbacks unless one reached it: %s',
  (reachedByRollback, count) => {
    const { unknownOutcomes } = verdictOn({
      tool: 'settle_after',
      claim: { wasUnknown: true, reachedByRollback },
    });
    expect(unknownOutcomes).toMatchObject({
      settleable: 1,
      apartFromRollbacks: { settleable: count, settled: count },
    });
  },
);
