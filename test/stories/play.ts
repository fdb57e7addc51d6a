import { DAY, HOUR, MINUTE, SECOND } from '../../src/core/value/duration.ts';
import { apiAt } from '../support/callers.ts';
import { FakeSlack, type Said, type SlackMessage } from '../support/slack/fake-slack.ts';
import { type Bot, type Stage, startBot } from './bot.ts';
import { isUnderWay, readCard } from './cards.ts';
import { accountOf, changed, configOf, tokenOf, typed } from './config.ts';
import type { Evidence, Moment, Press, Shown } from './evidence.ts';
import { AMOUNTS, ibanFor, MODES, ROLES, type Calling, type Step, type Story, VALUE_INPUT } from './story.ts';
import { Target } from './target.ts';

/** After each step, work that falls due this soon is done too: above the delay of a redraw, and below a first retry. */
const LINGER_MS = 600;
/** A wait begins with this many of the product's own timers, and then jumps to its end as if no worker had run. */
const TIMERS_PER_WAIT = 2;
/** More rounds of work without a pause than any story needs, so the product is going in circles. */
const MOST_ROUNDS = 200;
/** On the real clock. A story that hangs then fails by itself, and the run goes on. */
const LONGEST_STORY_MS = MINUTE;
/** Lets unknown outcomes reach ops and every wait in a plan end. */
const CLOSING_WAITS = [
  70 * SECOND,
  5 * HOUR,
  5 * HOUR,
  5 * HOUR,
  5 * HOUR,
  5 * HOUR,
  70 * SECOND,
  15 * MINUTE,
];

type Content = Pick<SlackMessage, 'text' | 'buttons'> & { fallback?: string };

/** On a card that masks a value, this button opens a form that shows it whole and takes the vote. */
const REVIEW = 'Review and approve';

const labelsOf = ({ buttons }: Content) => buttons.map(({ label }) => (label === REVIEW ? 'Approve' : label));
const offers = (content: Content, label: string) => labelsOf(content).includes(label);
/** A plan that has stopped, or waits for a step's approval, is in front of a person, but its timed undos still run. */
const hasUndoAhead = (text: string) =>
  /^(?:Stopped|Waiting for a step)/.test(readCard(text)?.status ?? '') && text.includes('Runs by itself');
const ibanIn = (text: string) => text.match(/DE\d{20}/)?.[0];

/** Plays a story as its people would, by what Slack shows them, and notes down the evidence. */
class Play {
  readonly evidence: Evidence;
  readonly #target: Target;
  readonly #noted = new Map<object, Shown>();
  /** How things stood as each process that is still frozen froze. */
  readonly #freezes: (Moment & Pick<Target, 'records'>)[] = [];
  /** What each caller sends, by its request's note. */
  readonly #bodies = new Map<string, object>();
  #lastRequest: Said | undefined;
  #bot!: Bot;
  #order = 0;

  constructor(
    private readonly story: Story,
    private readonly slack: FakeSlack,
  ) {
    this.#target = new Target(story.start, () => this.#moment());
    const setups = [{ at: 0, order: 0, setup: story.setup }];
    const { ledger } = this.#target;
    this.evidence = {
      setups,
      requests: {},
      callers: {},
      answers: [],
      scheduled: {},
      deputyships: [],
      secrets: [],
      shown: [],
      presses: [],
      ledger,
      outside: [],
    };
  }

  get #setup() {
    return this.evidence.setups.at(-1)!.setup;
  }

  async run(stage: Stage) {
    await this.#target.start();
    try {
      this.#bot = await startBot(stage, this.slack, this.#target.url, configOf(this.#setup), () =>
        this.#freezes.push({ ...this.#moment(), records: structuredClone(this.#target.records) }),
      );
      for (const step of this.story.steps) {
        await this.#take(step);
        await this.#poll();
      }
      await this.#close();
      await this.#poll();
      return this.#bot.errors;
    } finally {
      await this.#bot?.stop();
      this.#target.stop();
    }
  }

  /** Without further faults, lets everything come to its end or to a person. */
  async #close() {
    Object.assign(this.#target, { faults: [], failingReads: 0 });
    this.#bot.expect(undefined);
    await this.#wait(MINUTE);
    // Whoever is still frozen has been as good as killed, and now wakes very late.
    while (this.#freezes.length > 0) await this.#thaw();
    for (const ms of [...CLOSING_WAITS, ...CLOSING_WAITS, ...CLOSING_WAITS]) {
      await this.#settleUnknowns();
      if (!this.slack.messages.some(({ text }) => isUnderWay(readCard(text)) || hasUndoAhead(text))) return;
      // One plan may be waiting for a step of another. Its requester withdraws it, unless it is an undo, which is approved.
      for (const card of this.slack.messages.filter(
        (one) => offers(one, 'Cancel') && readCard(one.text)?.kind === 'single',
      ))
        if (offers(card, 'Approve') && readCard(card.text)!.items[0]!.note?.endsWith('u'))
          await this.#approve(card);
        else if (!isUnderWay(readCard(card.text))) await this.#press(this.#requesterOf(card), 'Cancel', card);
      await this.#wait(ms);
    }
  }

  async #thaw() {
    const freeze = this.#freezes.shift();
    if (!freeze) return;
    const { ledger, presses } = this.evidence;
    const sent = ledger.length;
    await this.#bot.thaw();
    const { records, ...moment } = freeze;
    for (const sending of ledger.slice(sent))
      sending.frozen = { ...moment, before: records[sending.record]! };
    // A vote that was frozen lasts from when it is recorded.
    for (const press of presses.filter(({ order }) => order === freeze.order - 1)) press.at = this.#bot.now();
    await this.#work();
  }

  async #take(step: Step): Promise<unknown> {
    switch (step.do) {
      case 'ask':
        if (step.calling) return this.#askAsCaller(step, step.calling);
        return this.#ask(
          step.who,
          `${step.tool} id=${step.id} ${VALUE_INPUT[step.tool]}=${step.value}`,
          step.inMs,
        );
      case 'retry':
      case 'withdraw': {
        const notes = [...this.#bodies.keys()];
        const note = notes.at(-1 - (step.back % notes.length));
        if (!note) return undefined;
        await (step.do === 'retry' ? this.#send(note) : this.#withdraw(note));
        return this.#work();
      }
      case 'deputy':
        return this.#nameDeputy(step);
      case 'ask-plan':
        return this.#ask(
          step.who,
          `${step.plan} ${VALUE_INPUT[this.#setup.plans[step.plan]![0]!.tool]}=${step.value}`,
        );
      case 'approve': {
        const card = this.#cardWith('Approve', step.card, step.stale);
        return card && this.#approve(card, step);
      }
      case 'press': {
        const card = this.#cardWith(step.label, step.card);
        return card && this.#press(this.#requesterOf(card), step.label, card);
      }
      case 'edit':
        return this.#edit(step);
      case 'quote': {
        const card = this.#cardWith(step.label, step.card);
        const who = card && this.#askedBy(card)[0];
        if (!who) return undefined;
        const iban = ibanIn((await this.#review(who, card))?.text ?? card.text) ?? 'it';
        const note = `Is ${iban.toLowerCase().replaceAll(/.{4}/g, '$& ')} right?`;
        return this.#fillIn(who, step.label, card, () => ({ note }));
      }
      case 'settle':
        return this.#settleUnknowns();
      case 'reload': {
        const setup = changed(this.#setup, step.change);
        await this.#bot.reload(configOf(setup));
        this.evidence.setups.push({ ...this.#moment(), setup });
        return this.#work();
      }
      case 'wait':
        return this.#wait(step.ms);
      case 'outside': {
        const record = this.#target.records[step.record]!;
        this.evidence.outside.push({ ...this.#moment(), ...step, was: record[step.field] });
        return Object.assign(record, { [step.field]: step.value });
      }
      case 'faults':
        return Object.assign(this.#target, { faults: [...step.faults] });
      case 'reads-fail':
        return Object.assign(this.#target, { failingReads: step.times });
      case 'hitch':
        return this.#bot.expect(step.hitch);
      case 'thaw':
        return this.#thaw();
      case 'repeat':
        await this.#lastRequest?.retry();
        await this.#bot.repeatJobs();
        return this.#work();
    }
  }

  /** Notes down a new request. Returns its note and, if it is scheduled, its time. */
  #begin(who: string, words: string, inMs: number | undefined) {
    const { requests, secrets, scheduled } = this.evidence;
    const note = `r${Object.keys(requests).length}`;
    requests[note] = who;
    if (inMs) scheduled[note] = Math.ceil((this.#bot.now() + inMs) / MINUTE) * MINUTE;
    if (ibanIn(words)) secrets.push(ibanIn(words)!);
    return { note, later: inMs ? new Date(scheduled[note]!).toISOString() : undefined };
  }

  async #askAsCaller({ who, tool, id, value, inMs }: Step & { do: 'ask' }, { keyed, loses, races }: Calling) {
    const { requests, callers } = this.evidence;
    // Each caller counts its own keys up, so the callers use the same keys for different requests.
    const key = `run-${Object.keys(callers).filter((note) => requests[note] === who).length}`;
    const { note, later } = this.#begin(who, value, inMs);
    callers[note] = { key: keyed ? key : undefined, tool };
    this.#bodies.set(note, { tool, input: { id, [VALUE_INPUT[tool]]: typed(tool, value), later, note } });
    await this.#send(note, races ? 2 : 1);
    if (loses === 'later') await this.#work();
    // A try that was cut or frozen is repeated too.
    if (loses || this.#operationsOf(note).length === 0) await this.#send(note);
    if (this.#operationsOf(note).length === 0) await this.#send(note);
    await this.#work();
  }

  async #send(note: string, copies = 1) {
    const { key } = this.evidence.callers[note]!;
    const send = () =>
      this.#call(note, '/operations', this.#bodies.get(note), key ? { 'idempotency-key': key } : {});
    await this.#poll();
    const sendAll = () => this.#bot.follow(() => Promise.all(Array.from({ length: copies }, send)));
    // Which of two racing requests a hitch met would be left to chance.
    await (copies > 1 ? this.#bot.withoutHitch(sendAll) : sendAll());
  }

  async #withdraw(note: string) {
    const operation = this.#operationsOf(note).at(-1);
    if (operation) await this.#bot.follow(() => this.#call(note, `/operations/${operation}/cancel`, {}));
  }

  /** Each caller asks how its operations stand. */
  #poll() {
    return this.#bot.withoutHitch(async () => {
      for (const note of this.#bodies.keys())
        for (const operation of this.#operationsOf(note)) await this.#call(note, `/operations/${operation}`);
    });
  }

  #operationsOf(note: string) {
    return [...new Set(this.evidence.answers.flatMap((one) => (one.note === note && one.operation) || []))];
  }

  async #call(note: string, path: string, body?: object, headers = {}) {
    const { requests, answers } = this.evidence;
    const api = apiAt(() => this.#bot.url, tokenOf(requests[note]!));
    const { status, text, body: told } = await api.call(path, body, headers);
    if (status < 300 && answers.findLast((one) => one.operation === told.id)?.text === text) return;
    answers.push({
      ...this.#moment(),
      note,
      status,
      text,
      operation: told.id,
      state: told.state,
      outcome: told.outcome,
    });
  }

  async #ask(who: string, words: string, inMs?: number) {
    const { note, later } = this.#begin(who, words, inMs);
    const said = (this.#lastRequest = await this.slack.mention(
      accountOf(who),
      `run ${words}${later ? ` later=${later}` : ''} note=${note}`,
    ));
    // Slack repeats an event whose acknowledgement it missed.
    if (said.status !== 200) await said.retry();
    await this.#work();
  }

  async #nameDeputy({ who, deputy }: Step & { do: 'deputy' }) {
    const { deputyships } = this.evidence;
    const earlier = deputyships.filter((one) => one.who === who);
    const today = new Date(this.#bot.now()).toISOString().slice(0, 10);
    if (deputy) deputyships.push({ ...this.#moment(), who, deputy, until: Date.parse(today) + DAY });
    const { thread } = await this.slack.mention(
      accountOf(who),
      deputy ? `deputy ${deputy} until ${today}` : 'deputy off',
    );
    await this.#work();
    if (this.slack.messagesIn(thread).some(({ text }) => text.includes(`stands in for ${who}`)))
      for (const one of earlier) one.endedAt ??= this.#moment().order;
  }

  async #approve(card: SlackMessage, { first, alone, stale }: Partial<Step & { do: 'approve' }> = {}) {
    const pressed = new Set<string>();
    let who = first ?? this.#askedBy(card)[0] ?? (stale ? 'lars' : undefined);
    while (who) {
      pressed.add(who);
      await this.#vote(who, card);
      who =
        alone || !offers(card, 'Approve') ? undefined : this.#askedBy(card).find((one) => !pressed.has(one));
    }
  }

  async #edit({ card: back, who, variant }: Step & { do: 'edit' }) {
    const card = this.#cardWith('Edit', back);
    if (!card) return;
    const iban = ibanFor(100 + variant);
    this.evidence.secrets.push(iban);
    const values = { Role: ROLES, Amount: AMOUNTS, Mode: MODES, Iban: [iban] };
    await this.#fillIn(variant % 2 ? who : this.#requesterOf(card), 'Edit', card, (form) => {
      const [label, choices] = Object.entries(values).find(([name]) => form.split('\n').includes(name))!;
      return { [label]: choices[Math.floor(variant / 2) % choices.length]! };
    });
  }

  async #settleUnknowns() {
    for (const alert of this.slack.messages.filter((message) => offers(message, 'It was applied'))) {
      // Ops is right: it lets what is on its way land, and then reads the target's own books.
      this.#target.catchUp(Infinity);
      const operation = alert.text.match(/op_\w{16}/g)!.at(-1);
      const applied = this.#target.ledger.some((one) => one.operation === operation && one.applied);
      await this.#fillIn('omar', applied ? 'It was applied' : 'It was not applied', alert, () => ({
        note: 'I looked.',
      }));
    }
  }

  #cardWith(label: string, back: number, ever = false) {
    const cards = this.slack.messages.filter((message) =>
      [message, ...(ever ? message.history : [])].some((version) => offers(version, label)),
    );
    return cards.at(-1 - (back % cards.length));
  }

  #requesterOf({ text }: Content) {
    return this.evidence.requests[text.match(/\br\d+/)?.[0] ?? ''] ?? 'mia';
  }

  /** The people, and the members of the groups, that the card's status line still asks for, apart from its requester. Deputies come first. */
  #askedBy(card: Content) {
    const groups = card.text.match(/(?:Needs|Still needs) .*/)?.[0].split(/\W+/) ?? [];
    const deputies = this.evidence.deputyships.filter(({ who, endedAt }) => !endedAt && groups.includes(who));
    const others = Object.entries(this.#setup.people)
      .filter(
        ([who, own]) =>
          who !== this.#requesterOf(card) && [who, ...own].some((name) => groups.includes(name)),
      )
      .map(([who]) => who);
    return [...deputies.map(({ deputy }) => deputy), ...others];
  }

  /** The card as it last offered the button, which a screen that has not caught up may still show. */
  #pressOn(who: string, label: string, card: SlackMessage) {
    const { text } = [...card.history, card].findLast((version) => offers(version, label))!;
    return {
      ...this.#moment(),
      who,
      label,
      on: this.evidence.shown.indexOf(this.#noted.get(card)!),
      card: text,
    };
  }

  /** Presses a button, and returns the form that it opens. */
  async #click(who: string, label: string, card: SlackMessage) {
    const forms = this.slack.modals(accountOf(who));
    const opened = forms.length;
    await this.slack.click(accountOf(who), card, label);
    return forms.at(opened);
  }

  #isMasked(card: SlackMessage) {
    return [...card.history, card].some(({ buttons }) => buttons.some(({ label }) => label === REVIEW));
  }

  async #review(who: string, card: SlackMessage) {
    return this.#isMasked(card) ? this.#click(who, REVIEW, card) : undefined;
  }

  async #vote(who: string, card: SlackMessage) {
    if (!this.#isMasked(card)) return this.#press(who, 'Approve', card);
    const form = await this.#review(who, card);
    if (form) {
      // Its first line introduces the card.
      this.evidence.presses.push({
        ...this.#pressOn(who, 'Approve', card),
        card: form.text.replace(/.*\n/, ''),
      });
      await this.slack.submit(form);
    }
    return this.#work();
  }

  async #press(who: string, label: string, card: SlackMessage) {
    const press: Press = this.#pressOn(who, label, card);
    this.evidence.presses.push(press);
    const told = this.slack.ephemerals(accountOf(who));
    const before = told.length;
    const { status } = await this.slack.click(accountOf(who), card, label);
    press.taken = status === 200 && told.length === before;
    await this.#work();
  }

  /** Presses a button and, if that opens a form, submits it. */
  async #fillIn(
    who: string,
    label: string,
    card: SlackMessage,
    entries: (form: string) => Record<string, string>,
  ) {
    const press = this.#pressOn(who, label, card);
    const form = await this.#click(who, label, card);
    if (form) await this.slack.submit(form, entries(form.text));
    if (form && !form.open) this.evidence.presses.push({ ...press, taken: true });
    await this.#work();
  }

  async #wait(ms: number) {
    const end = this.#bot.now() + ms;
    for (let timers = 0; timers < TIMERS_PER_WAIT; timers += 1) {
      const next = await this.#bot.nextDueAt();
      if (next >= end) break;
      await this.#work(next);
    }
    await this.#work(end);
  }

  /** Moves the clock, and does all that is due then or a moment later. */
  async #work(from = this.#bot.now()) {
    this.#noteShown();
    let at = from;
    for (let rounds = 0; rounds < MOST_ROUNDS; rounds += 1) {
      // No two rounds have the same time, as on a real clock.
      await this.#bot.setClock(Math.max(at, this.#bot.now() + 1));
      this.#target.catchUp(this.#bot.now());
      await this.#bot.work();
      this.#noteShown();
      at = await this.#bot.nextDueAt();
      if (at > this.#bot.now() + LINGER_MS) return;
    }
    throw new Error('The product never came to rest.');
  }

  #moment(): Moment {
    return { at: this.#bot.now(), order: ++this.#order };
  }

  /** Takes down whatever Slack has received since the last call. */
  #noteShown() {
    const note = (key: object, place: Omit<Shown, 'versions'>, versions: Content[]) => {
      if (!this.#noted.has(key))
        this.evidence.shown.push(this.#noted.set(key, { ...place, versions: [] }).get(key)!);
      const noted = this.#noted.get(key)!.versions;
      for (const version of versions.slice(noted.length))
        noted.push({
          ...this.#moment(),
          text: version.text,
          fallback: version.fallback,
          buttons: labelsOf(version),
        });
    };
    const people = Object.keys(this.#setup.people);
    for (const message of this.slack.messages) {
      const only = people.find((who) => message.channel === `D${accountOf(who).slice(1)}`);
      note(message, { channel: message.channel, only }, [...message.history, message]);
    }
    for (const only of people) {
      for (const told of this.slack.ephemerals(accountOf(only)))
        note(told, { channel: told.channel, only }, [told]);
      for (const form of this.slack.modals(accountOf(only)))
        note(form.view, { channel: 'form', only }, [{ text: JSON.stringify(form.view.blocks), buttons: [] }]);
    }
  }
}

/** The evidence of a story, and whatever went wrong outside the judge's sight: an exception or a logged error. */
export async function play(stage: Stage, story: Story) {
  const slack = await FakeSlack.start();
  const playing = new Play(story, slack);
  let timer: NodeJS.Timeout | undefined;
  const errors = await Promise.race([
    playing.run(stage).catch((error: Error) => [error.stack ?? error.message]),
    new Promise<string[]>((resolve) => {
      timer = setTimeout(resolve, LONGEST_STORY_MS, ['The story hangs.']);
    }),
  ]);
  clearTimeout(timer);
  await slack.stop();
  return { evidence: playing.evidence, errors };
}
