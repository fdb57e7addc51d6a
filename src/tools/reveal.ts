// A write can create a secret, such as a token. `reveal` takes it out of the reply before anything else sees that reply.
import { valueOrError, ExpressionError } from '../core/expression/error.ts';
import { pickedBy } from '../core/expression/picked.ts';
import { type Path, pathsBelow } from '../core/expression/references.ts';
import { compileText } from '../core/expression/template.ts';
import { phrase } from '../core/language/text.ts';
import type { WriteOutcome } from '../core/operation/attempt.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import type { Json, JsonObject } from '../core/value/json.ts';
import type { WriteDefinition } from './definition.ts';
import { cut } from './expose.ts';
import type { CompileContext } from './reading.ts';
import { SecretRemover } from './secret-remover.ts';
import { textsIn } from './sensitive/inputs.ts';
import type { Reveal } from './tool.ts';

/** Room for a private key, within what a form shows on every platform. A longer value counts as lost. */
const MOST_CHARACTERS = 8000;

export function compileReveal({ reveal }: WriteDefinition, context: CompileContext): Reveal | undefined {
  if (!reveal) return undefined;
  const configPath = context.configPath.at('reveal', 'value');
  const vocabulary = { names: ['result'] } as const;
  const template = compileText(reveal.value, vocabulary, configPath);
  const paths = pathsBelow(pickedBy(reveal.value, vocabulary, configPath), ['result']);
  if (paths.length === 0) configPath.fail('Take the secret from the reply, such as "{{ result.token }}".');
  // `cut` keeps only what lies at these paths.
  const partsOf = (result: Json | undefined): string[] => textsIn(cut(result, paths));
  return {
    label: reveal.label,
    withinMs: reveal.within,
    paths,
    secretIn(result) {
      const value = valueOrError(() => template.render({ input: {}, result }));
      if (value instanceof ExpressionError || value === '' || value.length > MOST_CHARACTERS)
        return undefined;
      return { value, parts: partsOf(result) };
    },
    removedFrom: (result) => new SecretRemover(partsOf(result)).value(result),
  };
}

/** Throws ConfigMistakes if one of these paths of `result` names the secret, which no expression can see. */
export function checkSecretIsNotUsed(
  reveal: Reveal | undefined,
  picked: readonly Path[],
  configPath: ConfigPath,
): void {
  const named = reveal?.paths.find((secret) =>
    picked.some((path) => secret.every((field, at) => path[at] === field)),
  );
  if (named)
    configPath.fail(
      `\`${['result', ...named].join('.')}\` is revealed to the requester alone, so no other expression can use it. Use another field, such as the token's id.`,
    );
}

/**
 * The outcome without the secret. An unclear reply may hold the secret anywhere, so a fault's message that could
 * quote it is replaced.
 */
export function withoutSecret(reveal: Reveal, outcome: WriteOutcome): WriteOutcome {
  const { kind, response, fault, receipt } = outcome;
  const parts = textsIn(cut(response?.['body'], reveal.paths));
  const remover = new SecretRemover(parts);
  const couldLeakSecret = parts.length > 0 || (kind === 'unknown' && response !== undefined);
  return {
    kind,
    response: response && (remover.value(response) as JsonObject),
    receipt: receipt && (remover.value(receipt) as JsonObject),
    fault: fault && couldLeakSecret ? { ...fault, message: phrase('reveal.reply_not_quoted') } : fault,
  };
}
