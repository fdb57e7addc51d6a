import { fail } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Scope } from '../../core/expression/scope.ts';
import { fillTimeSlots, sentAtOf } from '../../core/expression/time-slots.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { ConfigPath } from '../../core/value/config-path.ts';
import { digestOfText } from '../../core/value/digest.ts';
import { SECOND } from '../../core/value/duration.ts';
import { newId } from '../../core/value/id.ts';
import { canonicalJson, type JsonObject, parseOwn } from '../../core/value/json.ts';
import { fillSlots, findSlots } from '../../gateway/index.ts';
import type { Target, WriteOutcome } from '../../tools/adapter.ts';
import { compileTool } from '../../tools/compile.ts';
import type { DefinedTool } from '../../tools/extension/define.ts';
import { adapterOf } from '../../tools/extension/target.ts';
import { compileDefinedTool } from '../../tools/extension/tool.ts';
import { expandReadyTool } from '../../tools/ready.ts';
import {
  isToolFailure,
  type MarkerSearchResult,
  type ReadBackResult,
  type ToolFailure,
  type WriteTool,
} from '../../tools/tool.ts';
import type { System } from './harness.ts';

/** As for a target in the config. */
const DEFAULT_TIMEOUT_MS = 10 * SECOND;
/** Between looks for a result that is on its way. */
const POLL_EVERY_MS = 50;
const TARGET = 'system';

function sound<Value>(value: Value | ToolFailure, step: string): Value {
  return isToolFailure(value)
    ? fail(`The tool could not ${step}: ${inEnglish(value.failure.message)}`)
    : value;
}

function isDefined(tool: System['tool']): tool is DefinedTool {
  return tool.kind === 'countersign.tool';
}

function toolOf({ tool: declared }: System, connection: Target, timeoutMs: number): WriteTool {
  const target = {
    name: TARGET,
    addressDigest: digestOfText(connection.address),
    timeoutMs,
    concurrency: 1,
    spacingMs: undefined,
    connection,
  };
  const [targets, configPath] = [new Map([[TARGET, target]]), new ConfigPath(['tool'])];
  const tool = isDefined(declared)
    ? compileDefinedTool('write', { defined: declared, digest: '' }, target, configPath)
    : compileTool(
        'write',
        expandReadyTool({ ...declared, target: TARGET }, targets, configPath),
        targets,
        configPath,
      );
  return tool.kind === 'write' ? tool : fail('The tool only reads. Give the harness one that writes.');
}

/** One write, taken through the same steps as in the gateway, up to the moment before it is sent. */
export class TrialWrite {
  private sent = false;
  private receipt: JsonObject | undefined;

  private constructor(
    readonly tool: WriteTool,
    readonly write: JsonObject,
    private scope: Scope,
    private readonly key: string,
  ) {}

  static async run(system: System, check: (trial: TrialWrite) => Promise<void>): Promise<void> {
    const { adapter: given, settings, timeoutMs = DEFAULT_TIMEOUT_MS } = system;
    const adapter = 'open' in given ? given : adapterOf({ defined: given, digest: '' });
    const connection = adapter.open(settings, {
      configPath: new ConfigPath(['settings']),
      timeoutMs,
      folder: '.',
    });
    try {
      await check(await TrialWrite.prepare(toolOf(system, connection, timeoutMs), system.input));
    } finally {
      await connection.close();
    }
  }

  private static async prepare(tool: WriteTool, given: JsonObject): Promise<TrialWrite> {
    const validated = tool.validate(given);
    if ('problems' in validated)
      fail(`The input does not fit the tool: ${validated.problems.map(inEnglish).join(' ')}`);
    const id = newId('op');
    const requester = { id: 'requester', email: null, groups: [] };
    const unread = { input: validated.input, requester, operation: { id } };
    const { current, related, version } = sound(await tool.read(unread), 'read the record');
    const scope = { ...unread, current, related, sentAt: sentAtOf(Date.now()) };
    const rendered = sound(tool.render(scope), 'render its write');
    const write = fillTimeSlots(rendered.write, rendered.timeSlots, scope.sentAt);
    // Through text, as in the database, so that nothing survives by identity.
    const stored = parseOwn<JsonObject>(canonicalJson(fillSlots(write, findSlots(write), version)));
    return new TrialWrite(tool, stored, scope, digestOfText(id).slice(0, 32));
  }

  /** Every call sends the same bytes under the same key. */
  async send(): Promise<WriteOutcome> {
    if (this.sent)
      sound(await this.tool.redefine({ current: null, related: {} }, this.scope), 'check its definition');
    this.sent = true;
    const outcome = await this.tool.send(this.write, this.key, this.scope);
    this.receipt = outcome.receipt;
    return this.noted(outcome);
  }

  /** Undefined where the last sending left no receipt. */
  async trace(): Promise<WriteOutcome['kind'] | undefined> {
    return this.receipt && this.noted(await this.tool.trace(this.receipt, this.scope)).kind;
  }

  private noted(outcome: WriteOutcome): WriteOutcome {
    const { kind, response } = outcome;
    if (kind === 'accepted') this.scope = { ...this.scope, response, result: response?.body };
    return outcome;
  }

  /** Undefined where the tool has no `reconcile`. */
  async search(): Promise<MarkerSearchResult['kind'] | undefined> {
    const search = await this.tool.reconcile?.look(this.scope);
    if (search?.kind === 'found') this.scope = { result: search.result, ...this.scope };
    return search?.kind;
  }

  /** Undefined where `verify` needs a reply that has not come. */
  async sighting(): Promise<ReadBackResult['kind'] | undefined> {
    const { verify } = this.tool;
    if (verify.needsReply && !('result' in this.scope)) return undefined;
    return (await verify.look(this.scope)).kind;
  }

  /** Asks until the answer is the wanted one or the tool's `verify.within` is over, and gives the last answer. */
  async awaited<Answer>(wanted: Answer, ask: () => Promise<Answer>): Promise<Answer> {
    const deadline = performance.now() + this.tool.verify.withinMs;
    for (;;) {
      const answer = await ask();
      if (answer === wanted || answer === undefined || performance.now() >= deadline) return answer;
      await sleep(POLL_EVERY_MS);
    }
  }
}
