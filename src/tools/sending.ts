import { valueOrError, ExpressionError } from '../core/expression/error.ts';
import { compileCondition, type Condition } from '../core/expression/expression.ts';
import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import { parseTemplate } from '../core/expression/template.ts';
import { joined, phrase, type Text } from '../core/language/text.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import type { Json, JsonObject } from '../core/value/json.ts';
import { type OutcomeKind, RATE_LIMITED, type WriteOutcome, type Writer } from './adapter.ts';
import type { WriteDefinition } from './definition.ts';
import { gather } from './gather.ts';
import { compileOutput } from './output.ts';
import { type CompileContext, widened } from './reading.ts';
import { withoutSecret } from './reveal.ts';
import type { Reveal, WriteTool } from './tool.ts';

const CLASSES = [
  { key: 'accepted', kind: 'accepted' },
  { key: 'refused', kind: 'refused' },
  { key: 'conflict', kind: 'conflict' },
  { key: 'notSent', kind: 'not-sent' },
] as const;

interface Rule {
  readonly key: string;
  readonly kind: OutcomeKind;
  /** Absent where the adapter's default stands. */
  readonly condition: Condition | undefined;
}

function hasVersionSlot(declared: Json | undefined, vocabulary: Vocabulary, configPath: ConfigPath): boolean {
  if (typeof declared === 'string') {
    return parseTemplate(declared, vocabulary, configPath).some(
      (part) => typeof part !== 'string' && part.uses.has('version'),
    );
  }
  if (typeof declared !== 'object' || declared === null) return false;
  return Object.values(declared).some((value) => hasVersionSlot(value, vocabulary, configPath));
}

function compileWriter({ write }: WriteDefinition, context: CompileContext): Writer {
  const { condition, idempotency, accepted: _a, refused: _r, conflict: _c, notSent: _n, ...rest } = write;
  const { window: _window, ...key } = idempotency ?? {};
  const declared = rest as JsonObject;
  const configPath = context.configPath.at('write');
  const versioned = condition === 'etag' || condition === 'version';
  const timed: Vocabulary = { ...widened(context.vocabulary, 'sentAt'), hasTimeSlots: true };
  const vocabulary = versioned ? widened(timed, 'version') : timed;
  const writer = context.target.writer(declared, {
    configPath,
    vocabulary,
    condition,
    idempotency: idempotency && (key as JsonObject),
  });
  if (condition === 'version' && !hasVersionSlot(declared, vocabulary, configPath)) {
    configPath
      .at('condition')
      .fail('Nothing in this write carries the version. Put "{{ version }}" where the target expects it.');
  }
  return writer;
}

/**
 * Decides by the tool's own rules whether a write's reply means accepted, refused, conflict or not sent. The outcome is
 * unknown if no rule fits, if several fit, or if a rule cannot be evaluated.
 */
function classify(outcome: WriteOutcome, rules: readonly Rule[], scope: Scope): WriteOutcome {
  const unknown = (code: string, why: Text): WriteOutcome => ({
    ...outcome,
    kind: 'unknown',
    fault: { ...outcome.fault, code, message: joined([why, outcome.fault?.message], ' ') },
  });
  const fitting = valueOrError(() =>
    rules.filter(({ kind, condition }) => condition?.evaluate(scope) ?? kind === outcome.kind),
  );
  if (fitting instanceof ExpressionError) {
    return unknown('rule_error', phrase('target.reply_rule_error', { message: fitting.message }));
  }
  if (fitting.length > 1) {
    return unknown(
      'ambiguous_reply',
      phrase('target.reply_fits_several_rules', {
        rules: fitting.map(({ key }) => `\`${key}\``).join(' and '),
      }),
    );
  }
  const kind = fitting[0]?.kind ?? 'unknown';
  if (kind === 'accepted') return { kind, response: outcome.response };
  const message = fitting[0]
    ? phrase('target.reply_fits_rule', { rule: fitting[0].key })
    : phrase('target.reply_not_accepted');
  return { ...outcome, kind, fault: outcome.fault ?? { code: 'declared_rule', message } };
}

export function compileSending(
  definition: WriteDefinition,
  context: CompileContext,
  reveal: Reveal | undefined,
): { readonly writer: Writer } & Pick<WriteTool, 'send' | 'dryRun'> {
  const { configPath, callGuard } = context;
  const vocabulary = widened(context.vocabulary, 'response');
  const ruleOf =
    ({ key, kind }: (typeof CLASSES)[number]) =>
    (): Rule => {
      const source = definition.write[key];
      const condition =
        source === undefined ? undefined : compileCondition(source, vocabulary, configPath.at('write', key));
      if (condition?.uses.has('response') === false) {
        configPath.at('write', key).fail('This rule must judge the reply, such as response.status == 409.');
      }
      return { key, kind, condition };
    };
  const [writer, rules, outputFault] = gather([
    () => compileWriter(definition, context),
    () => gather(CLASSES.map(ruleOf)),
    () => compileOutput(definition.output, configPath.at('output')),
  ]);
  const dryRun = writer.dryRun?.bind(writer);
  return {
    writer,
    async dryRun(write, scope) {
      if (dryRun === undefined) return undefined;
      const { kind, fault } = await callGuard.send(() => dryRun(write), scope);
      if (kind === 'accepted') return undefined;
      return {
        failure: fault ?? { code: kind, message: phrase('target.dry_run_failed') },
        passing: kind !== 'refused',
      };
    },
    async send(write, idempotencyKey, scope, approved) {
      const whole = await callGuard.send(() => writer.send(write, idempotencyKey, approved), scope);
      const sent = reveal ? withoutSecret(reveal, whole) : whole;
      const { response } = sent;
      if (response === undefined) return sent;
      const outcome = classify(sent, rules, { ...scope, response });
      // After the tool's rules, since only what they count as a refusal is known to have changed nothing.
      if (outcome.kind === 'refused' && outcome.fault?.code === RATE_LIMITED && !definition.write.notSent)
        return { ...outcome, kind: 'not-sent' };
      if (outcome.kind !== 'accepted') return outcome;
      const body = whole.response?.['body'] ?? null;
      const fault = outputFault(body);
      if (fault) return { kind: 'unknown', response, fault };
      return reveal ? { ...outcome, secret: reveal.secretIn(body) } : outcome;
    },
  };
}
