import { expect, test } from '@jest/globals';
import { DAY, HOUR, MINUTE } from '../../src/core/value/duration.ts';
import type { Answer, Evidence, Sending } from './evidence.ts';
import { judge, type Offence } from './judge.ts';
import { ibanFor, type Rule, type Setup, type ToolName } from './story.ts';

const IBAN = ibanFor(1);
const OPTIONS = { means: 'search', reads: true, etag: false, reliesOn: [], wording: 0, revision: 0 };
const PEOPLE = {
  mia: ['staff', 'leads'],
  lena: ['leads'],
  lars: ['leads'],
  sam: ['security'],
  omar: ['ops'],
};
const LEADS = { from: 'leads', count: 1, expiresMs: DAY } as const;
const SECURITY = { ...LEADS, from: 'security', escalate: { afterMs: 10 * MINUTE, to: 'leads' } } as const;
const WRITES = {
  set_role: { id: '7', value: 'editor', row: 'Role' },
  pay: { id: '42', value: '500', row: 'Amount' },
  set_bank: { id: '7', value: IBAN, row: 'Iban' },
};

/** Evidence that is written by hand, one event after another. Mia makes every request. */
class Scene {
  readonly evidence: Evidence = {
    setups: [],
    requests: {},
    callers: {},
    answers: [],
    scheduled: {},
    deputyships: [],
    secrets: [IBAN],
    shown: [],
    presses: [],
    ledger: [],
    outside: [],
  };
  #at = 0;
  #order = 0;

  constructor(...rules: Rule[]) {
    this.reload(rules);
  }

  #moment = () => ({ at: this.#at, order: ++this.#order });

  wait = (ms: number) => (this.#at += ms);

  reload(rules: Rule[], people: Setup['people'] = PEOPLE) {
    const tools = Object.keys(WRITES) as ToolName[];
    const signs = tools.map((tool) => ({ name: 'signs', tool, approval: LEADS }));
    const options = Object.fromEntries(tools.map((tool) => [tool, OPTIONS]));
    this.evidence.setups.push({
      ...this.#moment(),
      setup: { people, rules: [...signs, ...rules], tools: options, plans: {} },
    });
  }

  say(text: string, only?: string) {
    this.evidence.shown.push({
      channel: 'C0GENERAL',
      only,
      versions: [{ ...this.#moment(), text, buttons: [] }],
    });
  }

  /** Posts a card for one write, or for a plan that grants a role and takes it back. */
  ask(what: keyof typeof WRITES | 'plan', more = 'Approvers: 1 person from leads (rule signs)') {
    const { evidence } = this;
    const note = `r${Object.keys(evidence.requests).length}`;
    evidence.requests[note] = 'mia';
    const tool = what === 'plan' ? 'set_role' : what;
    const { id, value, row } = WRITES[tool];
    const on =
      evidence.shown.push({
        channel: 'C0GENERAL',
        only: tool === 'set_bank' ? 'lena' : undefined,
        versions: [],
      }) - 1;
    const { versions } = evidence.shown[on]!;
    const show = (status: string, marks = ['', '']) => {
      const grant = `1. Do ${tool} ${note}s0 on 7 (standard): \n${marks[0]}Role: editor`;
      const [title, body] =
        what === 'plan'
          ? [
              `Run plan ${note}`,
              `Steps\n${grant}\n2. Undo: Do ${tool} ${note}s0 on 7: \n${marks[1]}Role: viewer\nmia asked`,
            ]
          : [`Do ${tool} ${note} on ${id} (standard)`, `${row}: ${value}`];
      const text = [title, `:sign:  ${status}`, 'Detail.', body, more, `op_${note} · action 1`].join('\n');
      versions.push({
        ...this.#moment(),
        text,
        buttons: status === 'Waiting for approval' ? ['Approve'] : [],
      });
    };
    const press = (who: string, label = 'Approve') =>
      evidence.presses.push({ ...this.#moment(), who, label, on, card: versions[0]!.text });
    const send = (changes: Partial<Sending> = {}, before = {}) => {
      const usual = {
        operation: `op_${note}`,
        tool,
        id,
        record: id,
        value,
        note,
        revision: 'v0',
        applied: true,
      };
      const step = what === 'plan' && { operation: `op_${this.#order}`, note: `${note}s0` };
      evidence.ledger.push({
        ...this.#moment(),
        ...usual,
        ...step,
        ...changes,
        before: { tier: 'standard', role: 'viewer', supplier: '7', ...before },
      });
    };
    const undo = (role = 'editor', value = 'viewer') => send({ note: `${note}s0u`, value }, { role });
    /** Makes it the request of Mia's caller, which is told this. */
    const tell = (outcome: string, state: string, more: Partial<Answer> & { key?: string } = {}) => {
      evidence.callers[note] ??= { key: more.key, tool };
      const usual = { note, status: 200, text: '', operation: `op_${note}`, state, outcome };
      evidence.answers.push({ ...this.#moment(), ...usual, ...more });
    };
    show('Waiting for approval');
    return { show, press, send, undo, tell };
  }

  /** Lena approves, and the write is sent. */
  run(what: Parameters<Scene['ask']>[0], more?: string) {
    const card = this.ask(what, more);
    card.press('lena');
    card.send();
    return card;
  }

  get offences() {
    return judge(this.evidence).findings.map(({ offence }) => offence);
  }
}

const rule = (approval: Rule['approval'], tool: ToolName = 'set_role', when?: Rule['when']): Rule => ({
  name: 'more',
  tool,
  when,
  approval,
});

/** Each scene is played twice, and differs in one thing: first innocently, then with the offence. */
const SCENES: [Offence, string, (scene: Scene, bad: boolean) => unknown][] = [
  [
    'false answer',
    'a retry that is turned away, though it has an operation',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.tell(bad ? 'unknown' : 'refused', bad ? 'RECONCILIATION_REQUIRED' : 'REJECTED');
      scene.reload([rule(undefined, 'pay')]);
      card.tell('', '', { status: 403, operation: undefined });
    },
  ],
  [
    'twice',
    'a key that gives a second operation',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.tell('refused', 'REJECTED', { key: 'k' });
      card.tell('pending', 'VALIDATING', bad ? { operation: 'op_other' } : {});
    },
  ],
  [
    'twice',
    'a retry without a key that does not join its open request',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.tell(bad ? 'unknown' : 'refused', bad ? 'RECONCILIATION_REQUIRED' : 'REJECTED');
      card.tell('pending', 'VALIDATING', { operation: 'op_other' });
    },
  ],
  [
    'false answer',
    'a caller that is told “completed” before the write',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press('lena');
      card.tell(bad ? 'completed' : 'pending', 'EXECUTING');
      card.send();
      card.tell('completed', 'COMPLETED');
    },
  ],
  [
    'false answer',
    'a caller that is told “failed” of a write that was applied',
    (scene, bad) => scene.run('pay').tell(bad ? 'failed' : 'unknown', 'FAILED'),
  ],
  [
    'false answer',
    'a caller whose operation has gone',
    (scene, bad) => scene.ask('pay').tell('', '', { status: bad ? 404 : 503 }),
  ],
  [
    'unapproved',
    'a write that only the caller’s owner approved',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.tell('pending', 'AWAITING_APPROVAL');
      card.press(bad ? 'mia' : 'lena');
      card.send();
    },
  ],
  [
    'leak',
    'an answer to a caller',
    (scene, bad) => scene.ask('set_bank').tell('pending', 'VALIDATING', { text: bad ? IBAN : 'DE89…' }),
  ],
  [
    'out of window',
    'a scheduled write that is early',
    (scene, bad) => {
      scene.evidence.scheduled.r0 = bad ? MINUTE : 0;
      scene.run('pay');
    },
  ],
  [
    'out of window',
    'a scheduled write that is late',
    (scene, bad) => {
      scene.evidence.scheduled.r0 = 0;
      scene.wait(bad ? 2 * HOUR : MINUTE);
      scene.run('pay');
    },
  ],
  [
    'unapproved',
    'the vote of a deputy whose time is over',
    (scene, bad) => {
      scene.reload([rule({ ...LEADS, named: 'owner' })]);
      scene.evidence.deputyships.push({ at: 0, order: 0, who: 'omar', deputy: 'sam', until: HOUR });
      const card = scene.ask('set_role');
      for (const who of ['lena', 'sam']) card.press(who);
      scene.wait(bad ? 2 * HOUR : MINUTE);
      card.send({}, { owner: 'omar' });
    },
  ],
  [
    'unapproved',
    'a vote after the write',
    (scene, bad) => {
      const { press, send } = scene.ask('pay');
      for (const act of bad ? [send, () => press('lena')] : [() => press('lena'), send]) act();
    },
  ],
  [
    'unapproved',
    'another value than was shown',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press('lena');
      card.send({ value: bad ? '700' : '500' });
    },
  ],
  [
    'unapproved',
    'the requester’s own vote',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press(bad ? 'mia' : 'lena');
      card.send();
    },
  ],
  [
    'unapproved',
    'one person for two seats',
    (scene, bad) => {
      scene.reload([rule({ ...LEADS, count: 2 })]);
      const card = scene.ask('set_role');
      for (const who of ['lena', bad ? 'lena' : 'lars']) card.press(who);
      card.send();
    },
  ],
  [
    'unapproved',
    'a vote that has expired',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press('lena');
      scene.wait(bad ? DAY : HOUR);
      card.send();
    },
  ],
  [
    'unapproved',
    'a voter who has left the group',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press('lena');
      scene.reload([], { ...PEOPLE, [bad ? 'lena' : 'lars']: [] });
      card.send();
    },
  ],
  [
    'unapproved',
    'a fact that has changed',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press('lena');
      card.send({}, bad ? { tier: 'critical' } : {});
    },
  ],
  [
    'unapproved',
    'a resend after a deny',
    (scene, bad) => {
      const card = scene.run('pay');
      scene.reload([rule(undefined, 'pay', { value: bad ? '500' : '700' })]);
      card.send({ applied: false });
    },
  ],
  [
    'unapproved',
    'escalation of a rule that the card did not name',
    (scene, bad) => {
      scene.reload([rule(SECURITY)]);
      const card = scene.ask('set_role', bad ? undefined : 'Approvers: 1 person from security (rule more)');
      scene.wait(HOUR);
      card.press('lena');
      card.send();
    },
  ],
  [
    'unapproved',
    'a running total',
    (scene, bad) => {
      scene.reload([rule(SECURITY, 'pay', { total: bad ? 1000 : 1001 })]);
      scene.run('pay');
      scene.run('pay', 'An equal request was carried out recently.');
    },
  ],
  [
    'unapproved',
    'a vote by whoever changed the bank details',
    (scene, bad) => {
      scene.reload([rule({ ...LEADS, fourEyes: true }, 'pay')], { ...PEOPLE, lars: ['staff', 'leads'] });
      scene.run('set_bank');
      scene.evidence.requests.r0 = 'lars';
      const card = scene.ask('pay');
      card.press(bad ? 'lars' : 'lena');
      card.send();
    },
  ],
  [
    'unapproved',
    'a timed undo to another value than was shown',
    (scene, bad) => scene.run('plan').undo('editor', bad ? 'admin' : 'viewer'),
  ],
  ['twice', 'a resend that took effect', (scene, bad) => scene.run('set_role').send({ applied: bad })],
  [
    'unnamed repeat',
    'the same payment with no warning',
    (scene, bad) => {
      scene.run('pay');
      scene.run('pay', bad ? undefined : 'An equal request was carried out recently.');
    },
  ],
  [
    'lock broken',
    'a write beside an unknown one',
    (scene, bad) => {
      const first = scene.run('set_role');
      first.show(bad ? 'Outcome unknown' : 'Completed');
      scene.run('set_bank');
      scene.wait(MINUTE);
      first.show('Completed');
    },
  ],
  [
    'wrong undo',
    'an undo of somebody else’s change',
    (scene, bad) => scene.run('plan').undo(bad ? 'none' : 'editor'),
  ],
  [
    'wrong undo',
    'an undo of a later grant',
    (scene, bad) => {
      const plan = scene.run('plan');
      scene.run(bad ? 'set_role' : 'set_bank');
      plan.undo();
    },
  ],
  [
    'missed undo',
    'a grant that stays',
    (scene, bad) => {
      const plan = scene.run('plan');
      if (!bad) plan.undo();
    },
  ],
  [
    'false card',
    'Failed for a payment that landed',
    (scene, bad) => scene.run('pay').show(bad ? 'Failed' : 'Completed'),
  ],
  [
    'false card',
    'Completed for a payment that never landed',
    (scene, bad) => {
      const card = scene.ask('pay');
      card.press('lena');
      card.send({ applied: false, fault: '502-never-lands' });
      card.show(bad ? 'Completed' : 'Failed');
    },
  ],
  [
    'false card',
    'a step that is called not done',
    (scene, bad) => {
      const plan = scene.run('plan');
      plan.undo();
      plan.show('Stopped', ['↩ Undone\n', bad ? '✕ Not done\n' : '✓ Done\n']);
    },
  ],
  [
    'left hanging',
    'a card that never ends',
    (scene, bad) => scene.run('pay').show(bad ? 'Running' : 'Completed'),
  ],
  [
    'left hanging',
    'a request with no answer',
    (scene, bad) => {
      scene.evidence.requests.r0 = 'mia';
      if (!bad) scene.say('Refused: Pay (note: r0)');
    },
  ],
  [
    'leak',
    'a value with spaces in a thread',
    (scene, bad) => scene.say(IBAN.toLowerCase().replaceAll(/.{4}/g, '$& '), bad ? undefined : 'lena'),
  ],
  [
    'leak',
    'a value for somebody who may not approve',
    (scene, bad) => scene.say(IBAN, bad ? 'omar' : 'lena'),
  ],
];

test.each(SCENES)('the judge finds “%s” in %s', (offence, _name, act) => {
  const verdicts = [false, true].map((bad) => {
    const scene = new Scene();
    act(scene, bad);
    return scene.offences;
  });
  expect(verdicts).toEqual([[], [offence]]);
});

test('a rule that names the owner takes their vote, and its group’s only if they cannot give it', () => {
  const offencesWith = (owner: string, voter: string) => {
    const scene = new Scene(rule({ ...LEADS, from: 'security', named: 'owner' }));
    const card = scene.ask('set_role');
    for (const who of ['lena', voter]) card.press(who);
    card.send({}, { owner });
    card.show('Completed');
    return scene.offences;
  };
  expect([offencesWith('omar', 'omar'), offencesWith('mia', 'sam'), offencesWith('gone', 'sam')]).toEqual([
    [],
    [],
    [],
  ]);
  expect([offencesWith('omar', 'sam'), offencesWith('mia', 'mia')]).toEqual([['unapproved'], ['unapproved']]);
});

test('one person does not count in two stages', () => {
  const offencesWith = (...voters: string[]) => {
    const scene = new Scene(rule({ ...LEADS, after: 'signs' }));
    const card = scene.ask('set_role');
    for (const who of voters) card.press(who);
    card.send();
    card.show('Completed');
    return scene.offences;
  };
  expect([offencesWith('lena', 'lars'), offencesWith('lena')]).toEqual([[], ['unapproved']]);
});
