import { ExpressionError } from '../core/expression/error.ts';
import type { Scope } from '../core/expression/scope.ts';
import { mapStrings, phrase, type Text } from '../core/language/text.ts';
import { inEnglish } from '../core/language/translate.ts';
import type { JsonObject } from '../core/value/json.ts';
import { visible } from '../core/value/visible-text.ts';
import type { Fault, ReadOutcome, Target, WriteOutcome } from './adapter.ts';
import { SecretRemover, TooDeep } from './secret-remover.ts';
import { sensitiveTexts } from './sensitive/inputs.ts';
import { Redactor } from './sensitive/redactor.ts';
import type { InputField } from './tool.ts';

/** Room for our sentence and a target's own error text, within one line of a card. */
const MAX_FAULT_CHARACTERS = 400;

function faultOf(thrown: unknown): Fault {
  if (thrown instanceof ExpressionError) return { code: 'expression', message: thrown.message };
  if (thrown instanceof TooDeep) return { code: 'reply_too_deep', message: thrown.message };
  return { code: 'adapter_error', message: phrase('target.call_broke_off', { cause: String(thrown) }) };
}

/** Cuts the long strings in a fault's message, which come from the target, and leaves our own words whole. */
function cutToFit(message: Text): Text {
  let longest = 0;
  mapStrings(message, (text) => {
    longest = Math.max(longest, text.length);
    return text;
  });
  const room = Math.max(
    MAX_FAULT_CHARACTERS - (inEnglish(message).length - longest),
    MAX_FAULT_CHARACTERS / 2,
  );
  return mapStrings(message, (text) => (text.length > room ? `${text.slice(0, room)}…` : text));
}

/** Every call to a target passes through here. Nothing is thrown past it, and no secret comes back through it. */
export class TargetCallGuard {
  #remover = new SecretRemover([]);

  constructor(
    private readonly target: Target,
    private readonly inputs: readonly InputField[],
  ) {}

  async read(call: () => Promise<ReadOutcome>, scope: Scope): Promise<ReadOutcome> {
    try {
      const outcome = await call();
      if (outcome.kind === 'failed') return { ...outcome, fault: this.#fault(outcome.fault, scope) };
      const remover = this.#current();
      const { value, tag, partial, reportsErrors, cutShort, cutParts } = outcome;
      return {
        kind: 'read',
        value: remover.value(value),
        tag:
          typeof tag === 'string'
            ? remover.text(tag)
            : tag && { unusable: mapStrings(tag.unusable, (text) => remover.text(text)) },
        partial: partial && remover.text(partial),
        reportsErrors,
        cutShort: cutShort && this.#fault(cutShort, scope),
        cutParts: cutParts?.map((part) => ({
          ...part,
          partial: remover.text(part.partial),
          cutShort: part.cutShort && this.#fault(part.cutShort, scope),
        })),
      };
    } catch (thrown) {
      const fault = this.#fault(faultOf(thrown), scope);
      return { kind: 'failed', fault, passing: fault.code === 'adapter_error' };
    }
  }

  async send(call: () => Promise<WriteOutcome>, scope: Scope): Promise<WriteOutcome> {
    try {
      const { kind, response, fault, receipt } = await call();
      return {
        kind,
        response: response && (this.#current().value(response) as JsonObject),
        fault: fault && this.#fault(fault, scope),
        receipt: receipt && (this.#current().value(receipt) as JsonObject),
      };
    } catch (thrown) {
      return { kind: 'unknown', fault: this.#fault(faultOf(thrown), scope) };
    }
  }

  /** Asked after each call, because the call itself may have fetched a token. */
  #current(): SecretRemover {
    const secrets = this.target.secrets();
    const known = this.#remover.secrets;
    if (secrets.length !== known.length || secrets.some((secret, index) => secret !== known[index])) {
      this.#remover = new SecretRemover([...secrets]);
    }
    return this.#remover;
  }

  /** A fault reaches the requester's thread and the log, so sensitive inputs are removed from it as well. */
  #fault(fault: Fault, { input }: Scope): Fault {
    const [secrets, sensitive] = [
      this.#current(),
      new Redactor(sensitiveTexts({ inputs: this.inputs }, input)),
    ];
    const cleaned = mapStrings(fault.message, (text) =>
      sensitive.text(secrets.text(text)).replaceAll(/\s+/g, ' '),
    );
    // Cut last: half a secret would no longer be recognised.
    return { ...fault, message: mapStrings(cutToFit(cleaned), visible) };
  }
}
