import type PQueue from 'p-queue';
import { schemaOfInputs } from '../../agent/offer.ts';
import type { Operation } from '../../core/operation/operation.ts';
import { isBehind } from '../../core/value/caller.ts';
import { SECOND } from '../../core/value/duration.ts';
import { asText, type Json, type JsonObject } from '../../core/value/json.ts';
import type { Gateway } from '../../gateway/index.ts';
import {
  askAsCaller,
  type CallerWish,
  type CallingRequester,
  readAsCaller,
} from '../../service/caller-requests.ts';
import { decide } from '../../service/decide.ts';
import type { OperationWatch } from '../../service/operation-watch.ts';
import { getOperation } from '../../service/operations.ts';
import { toolsFor } from '../../service/tools.ts';
import { questionForCaller, viewOf } from './operation-view.ts';
import { NO_SUCH_OPERATION, OTHER_STARTER, Problem, problemOf, problemOfPress } from './problem.ts';
import { LONGEST_WAIT_SECONDS, type OperationView, type ToolView } from './schemas.ts';

const OPERATION_ID = /^op_[0-9a-z]{16}$/;
/** Long enough for a plan to notice that a question on one of its steps has been answered. */
const PLAN_NOTICES_SECONDS = 3;

export interface Wait {
  readonly seconds: number;
  /** Given the operation as it is when the wait begins, says which version of it ends the wait. */
  readonly until: (start: Operation) => (operation: Operation) => boolean;
}

/** What all of a process's sessions use together. */
export interface SharedBySessions {
  readonly watch: OperationWatch;
  /** Lets only so many store or read an operation at once, so that a burst of callers takes little memory. */
  readonly storeCalls: PQueue;
}

/** All that a known caller can do, for the length of one HTTP request. The HTTP API and MCP both work through it. */
export class CallerSession {
  constructor(
    readonly gateway: Gateway,
    readonly requester: CallingRequester,
    private readonly shared: SharedBySessions,
    /** Aborted when the caller hangs up. That ends a wait, and withdraws nothing. */
    private readonly hungUp: AbortSignal,
  ) {}

  tools(): ToolView[] {
    return toolsFor(this.gateway, this.requester).map((tool) => ({
      name: tool.name,
      kind: tool.kind,
      description: tool.description,
      inputSchema: schemaOfInputs(tool),
    }));
  }

  async ask(wish: CallerWish, wait?: Wait): Promise<OperationView | Problem> {
    const asked = await this.shared.storeCalls.add(() => askAsCaller(this.gateway, this.requester, wish));
    if ('refusal' in asked) return problemOf(asked.refusal, this.gateway.db.now());
    return this.viewAfter(asked.operation, wait, asked.joined);
  }

  async read(wish: CallerWish): Promise<{ readonly data: Json } | Problem> {
    const read = await readAsCaller(this.gateway, this.requester, wish);
    return 'refusal' in read ? problemOf(read.refusal, this.gateway.db.now()) : read;
  }

  /** A plan's steps are not shown, since their inputs can come from a record or from what somebody else gave. */
  async operation(id: string): Promise<Operation | undefined> {
    if (!OPERATION_ID.test(id)) return undefined;
    const operation = await this.shared.storeCalls.add(() =>
      getOperation({ gateway: this.gateway, person: this.requester }, id),
    );
    return operation?.proposal.step ? undefined : operation;
  }

  async status(id: string, wait?: Wait): Promise<OperationView | Problem> {
    const operation = await this.operation(id);
    return operation ? this.viewAfter(operation, wait) : NO_SUCH_OPERATION;
  }

  /** It is safe to repeat. */
  async cancel(id: string): Promise<OperationView | Problem> {
    const before = await this.status(id);
    if (before instanceof Problem || before.state === 'CANCELLED') return before;
    return (await this.press('cancel', id)) ?? this.status(id);
  }

  async answer(
    id: string,
    given: { answer?: string; details?: JsonObject },
  ): Promise<OperationView | Problem> {
    const { answer, details } = given;
    if ((answer === undefined) === (details === undefined))
      return new Problem(422, 'invalid_request', 'Give either `answer` or `details`.');
    const operation = await this.operation(id);
    if (!operation) return NO_SUCH_OPERATION;
    if (details) {
      const { caller } = this.requester;
      if (
        caller.kind === 'listed' &&
        !caller.startedBy.every((one) => isBehind(operation.proposal.caller, one))
      )
        return OTHER_STARTER;
      const typed = Object.entries(details).map(([name, value]) => [name, asText(value ?? '')]);
      return (await this.press('provide', id, Object.fromEntries(typed))) ?? this.status(id);
    }
    const question = questionForCaller(operation);
    const problem = await this.press('answer', question?.on ?? id, { note: answer ?? '' });
    const until = (each: Operation): boolean => questionForCaller(each)?.text !== question?.text;
    return problem ?? this.status(id, { seconds: PLAN_NOTICES_SECONDS, until: () => until });
  }

  private async press(
    verb: string,
    id: string,
    values?: Record<string, string>,
  ): Promise<Problem | undefined> {
    const press = { person: this.requester, verb, id, values, hash: undefined, place: undefined };
    const result = await decide(this.gateway, { ...press, via: 'api' });
    return result.kind === 'refused' ? problemOfPress(result.refusal) : undefined;
  }

  /** The operation itself is let go of while the caller waits, since a thousand of them may be waiting. */
  private viewAfter(
    start: Operation,
    wait: Wait | undefined,
    joined?: OperationView['joined'],
  ): Promise<OperationView> | OperationView {
    const view = { ...viewOf(start, this.gateway.db.now()), joined };
    const isEnough = wait?.seconds ? wait.until(start) : undefined;
    if (!wait || !isEnough || isEnough(start)) return view;
    const ms = Math.min(wait.seconds, LONGEST_WAIT_SECONDS) * SECOND;
    return this.viewWhen(this.shared.watch.until(start, isEnough, ms, this.hungUp), view);
  }

  private async viewWhen(
    waiting: Promise<Operation | undefined>,
    earlier: OperationView,
  ): Promise<OperationView> {
    const operation = (await waiting) ?? (await this.operation(earlier.id));
    return operation ? { ...viewOf(operation, this.gateway.db.now()), joined: earlier.joined } : earlier;
  }
}
