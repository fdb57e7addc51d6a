import { HOUR, SECOND } from '../../src/core/value/duration.ts';
import type { SampleCall } from '../../src/devtools/demo/samples/call.ts';
import { Gate, type SampleFault } from '../../src/devtools/demo/samples/fault.ts';
import { createInbox } from '../../src/frontends/chat/create-inbox.ts';
import { handleNextRequest } from '../../src/frontends/chat/handle-request.ts';
import { advance } from '../../src/gateway/advance.ts';
import type { Card } from '../../src/messages/card.ts';
import type { Work } from '../../src/store/database.ts';
import { readDue } from '../../src/store/due.ts';
import { listOperations } from '../../src/store/operations.ts';
import { account } from '../support/company.ts';
import type { Actor, Hitch } from './actor.ts';
import type { Step, WriteFault } from './steps.ts';
import type { World } from './world.ts';

/** How things stood at one step. */
export interface Moment {
  now: number;
  rights: Record<string, boolean>;
  owner: string;
}

export interface Pressed {
  id: string;
  who: string;
  verb: string;
  title: string;
  from: number;
  /** The step at which it was answered. Both stay open for a press whose answer was lost. */
  until: number;
  accepted?: boolean;
}

export interface Sent {
  id: string;
  call: SampleCall;
  /** The steps at which the sending job began, and at which the write arrived. */
  from: number;
  at: number;
  /** The record's owner when the write took effect. */
  appliedFor?: string;
}

/** Plays steps against a world, and keeps what people and targets saw, for judging. */
export class Story {
  readonly asked: { thread: string; value: string; acknowledged: boolean }[] = [];
  readonly moments: Moment[] = [];
  readonly presses: Pressed[] = [];
  readonly sent: Sent[] = [];
  readonly target;
  readonly #began = new Map<Actor, number>();
  /** Writes that are still on their way inside the target. */
  readonly #landing: (() => Promise<unknown>)[] = [];
  #fault: WriteFault | undefined;

  constructor(
    readonly world: World,
    readonly tool: string,
  ) {
    this.target = /key|read_back/.test(tool) ? world.inventory : world.erp;
    this.target.writes.each = (call) => {
      const at = this.moments.length - 1;
      this.sent.push({
        id: call.body.externalRef as string,
        call,
        from: this.#began.get(world.acting!) ?? at,
        at,
      });
      const fault = this.#fault;
      this.#fault = undefined;
      return fault && this.#inflict(fault);
    };
  }

  operations() {
    return listOperations(this.world.db, { limit: 100 });
  }

  /** The cards in a thread, or in the ops channel, each with all its versions. */
  cards(thread: string | undefined) {
    const posted = this.world.chat.filter((one) => one.thread === thread && one.versions[0]!.kind === 'card');
    return posted.map(({ versions }) => versions as Card[]);
  }

  effectsOf(id: string) {
    return this.target.ledger.filter(({ body }) => body.externalRef === id);
  }

  async play(step: Step) {
    const { world } = this;
    const { owner } = world.inventory.records.get('res_184')!;
    this.moments.push({ now: world.db.now(), rights: { ...world.rights, noah: true }, owner });
    await this.#take(step);
    for (const actor of world.actors)
      if (!this.#began.has(actor)) this.#began.set(actor, this.moments.length - 1);
    for (const { receivedAt, body } of this.target.ledger) {
      const sent = this.sent.find(({ call }) => call.receivedAt === receivedAt && call.body === body)!;
      sent.appliedFor ??= owner;
    }
  }

  /** Without further faults, does all that is due for a few hours. Whoever is frozen stays so. */
  async calmDown() {
    for (const ms of [15 * SECOND, 40 * SECOND, HOUR, HOUR, HOUR]) {
      await this.play({ do: 'wait', ms });
      const due = await readDue(this.world.db);
      if (due.length === 0 && ms === HOUR) break;
      for (const on of this.asked.keys()) if (due.length > 0) await this.play({ do: 'work', on });
    }
    await this.#deliver();
  }

  async #take(step: Step) {
    const { world } = this;
    const pick = <T>(items: T[]) => items[('on' in step ? step.on : 0) % items.length];
    const request = pick(this.asked)!;
    switch (step.do) {
      case 'ask':
        this.asked.push({ thread: `t${this.asked.length}`, value: step.value, acknowledged: false });
        return this.#receive(this.asked.at(-1)!, step.hitch);
      case 'redeliver':
        return this.#receive(request, undefined);
      case 'press': {
        await this.#deliver();
        const offered = this.cards(request.thread)
          .flat()
          .filter(({ buttons }) => buttons.length > 0);
        const card = step.oldCard ? offered[0] : offered.at(-1);
        return card && this.#press(card, step.who, step.verb, step.hitch);
      }
      case 'settle': {
        // Ops is right: it lets what is on its way land, and then reads the target's own books.
        await this.#land();
        await this.#deliver();
        const card = pick(
          this.cards(undefined)
            .map((versions) => versions.at(-1)!)
            .filter(({ buttons }) => buttons.length > 0),
        );
        return (
          card &&
          this.#press(
            card,
            'omar',
            this.effectsOf(card.buttons[0]!.id).length > 0 ? 'applied' : 'not-applied',
            undefined,
          )
        );
      }
      case 'work': {
        // Whether or not anything is due, so most of these are duplicate jobs.
        const work = await this.#workFor(request.thread);
        if (!work) return;
        this.#fault = step.fault;
        if (step.readFails) this.target.reads.next({ kind: 'answer', status: 503 });
        await world.act(step.hitch, (gateway) =>
          work.kind === 'command' ? handleNextRequest(gateway, undefined, work) : advance(gateway, work),
        );
        if (!world.acting!.resume) this.#fault = undefined;
        return this.target.reads.clear();
      }
      case 'thaw': {
        const actor = pick(world.resting());
        return actor && world.thaw(actor);
      }
      case 'edit':
        return world.inventory.records.edit('res_184', { [step.field]: `edit-${this.moments.length}` });
      case 'toggle-right':
        world.rights[step.who] = !world.rights[step.who];
        return world.deploy();
      case 'wait':
        // The operator's word on settleAfter holds: no write is on its way for that long.
        if (step.ms >= HOUR) await this.#land();
        return world.skip(step.ms);
    }
  }

  #receive(request: Story['asked'][number], hitch: Hitch | undefined) {
    const place = { platform: 'slack', channel: 'C0GENERAL', thread: request.thread } as const;
    const text = `run ${this.tool} value=${request.value}`;
    return this.world.act(hitch, async (gateway) => {
      await createInbox(() => gateway).receive({
        place,
        text,
        key: 'first',
        account: account('mia'),
        outsider: false,
        addressed: true,
      });
      request.acknowledged = true;
      const work = await this.#workFor(request.thread);
      if (work?.kind === 'command') await handleNextRequest(gateway, undefined, work);
    });
  }

  #press({ buttons: [button], title }: Card, who: string, verb: string, hitch: Hitch | undefined) {
    const pressed: Pressed = {
      id: button!.id,
      who,
      verb,
      title,
      from: this.moments.length - 1,
      until: Infinity,
    };
    this.presses.push(pressed);
    const place = { platform: 'slack', channel: 'C0GENERAL' } as const;
    return this.world.act(hitch, async (gateway) => {
      const press = {
        ...button!,
        verb,
        place,
        account: account(who),
        outsider: false,
        values: { note: 'Checked.' },
      };
      pressed.accepted = (await createInbox(() => gateway).press(press)).accepted;
      pressed.until = this.moments.length - 1;
    });
  }

  async #workFor(thread: string): Promise<Work | undefined> {
    const [work] = await this.world.db.query<Work>(
      `select case when o.id is null then 'command' else 'operation' end as kind, coalesce(o.id, c.id) as id,
         c.id as "caseId", o.target, 0 as "dueAt"
       from countersign.cases c left join countersign.operations o on o.case_id = c.id where c.tenant = $1 and thread = $2`,
      thread,
    );
    return work;
  }

  async #deliver() {
    for (const work of await readDue(this.world.db)) {
      if (work.kind === 'message') await this.world.gateway().messageSender.deliver(work);
    }
  }

  async #land() {
    for (const land of this.#landing.splice(0)) await land();
  }

  #inflict(fault: WriteFault): SampleFault {
    const actor = this.world.acting!;
    const wait = new Gate();
    switch (fault) {
      case 'drop-request':
      case 'drop-reply':
        return { kind: fault };
      case 'apply-late':
        this.#landing.push(() => new Promise((landed) => setImmediate(landed, wait.release())));
        return { kind: fault, wait };
      case 'hold-before':
      case 'hold-after':
        if (fault === 'hold-before')
          this.#landing.push(async () => actor.resume === wait.release && this.world.thaw(actor));
        actor.rest(wait.release);
        return { kind: fault, wait };
      case '500-after':
        return { kind: 'answer-after', status: 500 };
      case 'empty-200':
        return { kind: 'answer', status: 200, body: {} };
      default:
        return { kind: 'answer', status: Number.parseInt(fault) };
    }
  }
}
