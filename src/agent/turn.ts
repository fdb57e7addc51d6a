import type { Plan } from '../config/plan.ts';
import { clipped } from '../core/language/text.ts';
import { canonicalJson, type Json, type JsonObject, storedJson } from '../core/value/json.ts';
import type { ReadTool, WriteTool } from '../tools/tool.ts';
import type { BuiltInToolUse } from './built-in-tools.ts';
import { type BadCall, type BuiltInCall, checkCall, type RefusedListCall, type ValidCall } from './call.ts';
import { openingMessages, rulesInView } from './context.ts';
import type { Model, ModelMessage, ModelReply } from './conversation.ts';
import { refusingCutContext } from './cut-context.ts';
import { failed, type ModelFailure } from './failure.ts';
import { GUIDANCE, INSTRUCTIONS_DIGEST } from './instructions.ts';
import * as limits from './limits.ts';
import type { CaseView, RuleDraft, TurnOutcome, TurnTools } from './turn-contract.ts';
import { TurnOffer } from './turn-offer.ts';

type Ending = { kind: 'proposed' } | { kind: 'answered'; text: string } | ModelFailure;

/** For the hold before a call, and for a server that reports no usage. */
const CHARACTERS_PER_TOKEN = 4;
const BAD_CALL_DETAILS = {
  unknown_tool: 'The model kept asking for a tool that is not on offer.',
  malformed: 'The model kept giving values that the tool does not take.',
};
const NOT_PROPOSED = toolError(
  'Nothing was proposed. Look at the other results, then propose all changes again in a reply with only write calls.',
);
const NOTED = JSON.stringify({ noted: 'It goes with whatever you propose in this turn.' });
const NO_MORE_READS = toolError('No more reads are allowed. Go on with what you have, or ask.');
const TOO_LARGE = toolError(
  'The result is too large to show, and none of it is given. Read less, or say so.',
);

function toolError(error: string): string {
  return JSON.stringify({ error });
}

/** One request, from its first model call to a proposal, an answer or a failure. */
export class Turn {
  #steps = 0;
  #tokens = 0;
  #corrections = 0;
  #reads = 0;
  #roomForResults = limits.ALL_READS_CHARACTERS;
  readonly #messages: ModelMessage[];
  readonly #offer: TurnOffer;

  constructor(
    view: CaseView,
    private readonly turnTools: TurnTools,
  ) {
    this.#messages = openingMessages(view);
    this.#offer = new TurnOffer(view, turnTools);
  }

  async take(model: Model, modelName: string): Promise<TurnOutcome> {
    const ending = await this.#converse(refusingCutContext(this.#withinBudget(model)));
    const record = {
      model: modelName,
      instructionsDigest: INSTRUCTIONS_DIGEST,
      toolsOffered: [...this.#offer.offered],
      steps: this.#steps,
      tokens: this.#tokens,
    };
    return { record, ...ending };
  }

  /** Every call of the turn goes through here, so that none is made without tokens held for it. */
  #withinBudget(model: Model): Model {
    const { tokenBudget } = this.turnTools;
    return async (messages, tools) => {
      const asked = estimateTokens([messages, tools]);
      if (tokenBudget && !(await tokenBudget.covers(asked + limits.REPLY_TOKENS)))
        return failed('over_budget', 'The budget of tokens does not cover another call.');
      this.#steps++;
      const reply = await model(messages, tools);
      const used = reply.tokens ?? (reply.kind === 'reply' ? asked + estimateTokens(reply) : 0);
      this.#tokens += used;
      tokenBudget?.spend(used);
      return reply;
    };
  }

  async #converse(model: Model): Promise<Ending> {
    for (;;) {
      const reply = await model(this.#messages, this.#offer.declarations());
      const ending = reply.kind === 'failed' ? reply : await this.#actOn(reply);
      if (ending) return ending;
    }
  }

  /** Undefined means that the model has results to look at. */
  async #actOn(reply: ModelReply): Promise<Ending | undefined> {
    const { text, calls } = reply;
    if (calls.length === 0) return { kind: 'answered', text };

    const checked = calls.map((call) => checkCall(call, this.turnTools.tools, this.#offer));
    const valid = checked.filter((call) => 'tool' in call);
    const bad = checked.find((call) => 'error' in call);
    const uses = checked.flatMap((call) => ('use' in call ? call.use : []));
    const notes = uses.filter((use) => use.builtIn === 'countersign_note');
    const drafts = uses.filter((use) => use.builtIn === 'countersign_propose_rule');
    for (const note of notes) this.#offer.note(note);
    const refused = checked.filter((call) => 'refusal' in call);
    const proposes =
      valid.length + drafts.length + refused.length > 0 && notes.length + drafts.length === uses.length;
    if (!bad && proposes && valid.every(isWrite)) return this.#propose(valid, drafts, refused, text);

    if (bad && ++this.#corrections > limits.MOST_CORRECTIONS)
      return failed(bad.failure, BAD_CALL_DETAILS[bad.failure]);
    if (this.#steps >= limits.MOST_STEPS) {
      return failed(
        'too_many_steps',
        `The model was not done after ${limits.MOST_STEPS} steps. Ask for less at once.`,
      );
    }
    if (this.#tokens >= limits.MOST_TOKENS) {
      return failed('too_many_tokens', 'The request used up its tokens. Ask for less at once.');
    }
    const results = await Promise.all(
      checked.map(async (one) => ({
        kind: 'result' as const,
        callId: one.call.id,
        text: await this.#resultOf(one),
      })),
    );
    this.#messages.push({ ...reply, calls: checked.map(({ call }) => call) }, ...results);
    return undefined;
  }

  async #propose(
    writes: readonly WriteCall[],
    drafts: readonly RuleDraft[],
    refused: readonly RefusedListCall[],
    text: string,
  ): Promise<Ending> {
    const distinct = new Map(writes.map((write) => [canonicalJson([write.tool.name, write.input]), write]));
    const count = distinct.size + drafts.length + refused.length;
    if (count > limits.MOST_WRITES) {
      return failed(
        'too_many_writes',
        `That is ${count} changes. Ask for at most ${limits.MOST_WRITES} at once.`,
      );
    }
    const reason = clipped(text, limits.REASON_CHARACTERS) || undefined;
    const { risk, hearBack } = this.#offer.remarks;
    const remarks = { risk: risk && clipped(risk, limits.REASON_CHARACTERS), hearBack };
    for (const { tool, input, list } of distinct.values())
      await this.turnTools.propose(tool, input, reason, remarks, list);
    for (const { refusal } of refused) this.turnTools.documents?.refuseList(refusal);
    for (const draft of drafts) await this.turnTools.rules?.propose(draft);
    return { kind: 'proposed' };
  }

  async #resultOf(checked: ValidCall | BuiltInCall | RefusedListCall | BadCall): Promise<string> {
    if ('error' in checked) return toolError(checked.error);
    if ('use' in checked) return this.#runBuiltIn(checked.use);
    return 'tool' in checked && checked.tool.kind === 'read'
      ? this.#read(checked.tool, checked.input)
      : NOT_PROPOSED;
  }

  async #runBuiltIn(use: BuiltInToolUse): Promise<string> {
    if (use.builtIn === 'countersign_note') return NOTED;
    if (use.builtIn === 'countersign_propose_rule') return NOT_PROPOSED;
    if (++this.#reads > limits.MOST_READS) return NO_MORE_READS;
    if (use.builtIn === 'countersign_find_tools') return JSON.stringify(this.#offer.findTools(use.words));
    if (use.builtIn === 'countersign_search_case')
      return this.#admit(await this.#offer.searchCase(use.words));
    const rows = this.#offer.readDocument(use);
    return typeof rows === 'string' ? toolError(rows) : this.#admit(rows);
  }

  async #read(tool: ReadTool, input: JsonObject): Promise<string> {
    if (++this.#reads > limits.MOST_READS) return NO_MORE_READS;
    const result = await this.turnTools.read(tool, input);
    if ('refusal' in result) return toolError(result.refusal);
    return this.#admit(result.data);
  }

  /** A result, with the business rules that it calls up. */
  async #admit(data: Json | object): Promise<string> {
    // Part of a list would pass for the whole of it, so a result is never cut.
    const text = canonicalJson({ untrusted_data: data });
    if (text.length > Math.min(limits.READ_CHARACTERS, this.#roomForResults)) return TOO_LARGE;
    this.#roomForResults -= text.length;
    const recalled = await this.turnTools.rules?.recall(text.replaceAll(/\\[nrt]/g, ' '));
    const rules = recalled && rulesInView(recalled);
    return rules
      ? canonicalJson({ untrusted_data: data, business_rules: rules, guidance: GUIDANCE.business_rules })
      : text;
  }
}

type WriteCall = ValidCall & { readonly tool: WriteTool | Plan };

function isWrite(call: ValidCall): call is WriteCall {
  return call.tool.kind !== 'read';
}

function estimateTokens(exchange: object): number {
  return Math.ceil(storedJson(exchange).length / CHARACTERS_PER_TOKEN);
}
