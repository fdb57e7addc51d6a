import { compileDifferences } from '../core/expression/comparisons.ts';
import { valueOrError, ExpressionError } from '../core/expression/error.ts';
import {
  compileCondition,
  compileExpression,
  type Condition,
  usesOf,
} from '../core/expression/expression.ts';
import { pathsBelow } from '../core/expression/references.ts';
import type { Scope } from '../core/expression/scope.ts';
import type { VerifyConditions } from '../core/operation/attempt.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { digestOf } from '../core/value/digest.ts';
import { canonicalJson, isJsonObject, type Json } from '../core/value/json.ts';
import type { ReadOutcome, WriteOutcome, Writer } from './adapter.ts';
import type { WriteDefinition } from './definition.ts';
import { gather } from './gather.ts';
import {
  type CompileContext,
  compileLookUp,
  compileSearch,
  lasting,
  type LookUp,
  type SuccessfulRead,
  widened,
} from './reading.ts';
import { compileStoredAs, withStoredInputs } from './stored-as.ts';
import {
  type Facts,
  isToolFailure,
  type MarkerSearchResult,
  type ReadBackResult,
  type ToolFailure,
  type WriteTool,
} from './tool.ts';

/** The same shape, with every list empty and every value null. */
function blank(value: Json | undefined): Json {
  if (Array.isArray(value)) return [];
  if (!isJsonObject(value)) return null;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, blank(field)]));
}

const REPLY = ['result', 'response'];

function usesReply({ uses }: Pick<LookUp, 'uses'>): boolean {
  return REPLY.some((name) => uses.has(name));
}

function holdsOf(condition: Condition | undefined, scope: Scope, after: Json | undefined): boolean {
  return after !== undefined && valueOrError(() => condition?.evaluate({ ...scope, after })) === true;
}

/** Whether both have at least one of the fields that name a record, and agree on all that they have. */
function isSameRecord(one: Json | undefined, other: Json, names: readonly string[]): boolean {
  if (!isJsonObject(one) || !isJsonObject(other)) return false;
  const shared = names.filter((name) => Object.hasOwn(one, name) && Object.hasOwn(other, name));
  return shared.length > 0 && shared.every((name) => one[name] === other[name]);
}

export function compileVerify(
  { verify, missing }: WriteDefinition,
  own: LookUp | undefined,
  setting: CompileContext,
): WriteTool['verify'] {
  const configPath: ConfigPath = setting.configPath.at('verify');
  const answered = widened(setting.vocabulary, 'response', 'result', 'sentAt');
  const vocabulary = widened(answered, 'after');
  const [lookUp, asSent, failedAsSent, asStored] = gather([
    () =>
      verify.read === undefined
        ? (own ?? configPath.fail('This tool has no `read` of its own, so `verify` needs one.'))
        : compileLookUp(verify.read, verify.missing ?? missing, ['after'], {
            ...setting,
            configPath: configPath.at('read'),
            vocabulary: answered,
          }),
    () => compileCondition(verify.that, vocabulary, configPath.at('that')),
    () =>
      verify.failed === undefined
        ? undefined
        : compileCondition(verify.failed, vocabulary, configPath.at('failed')),
    () => compileStoredAs(verify.storedAs, vocabulary, configPath.at('storedAs')),
  ]);
  const onStored = (condition: Condition): Condition => ({
    ...condition,
    evaluate: (scope) => condition.evaluate(asStored(scope)),
  });
  const [that, failed] = [onStored(asSent), failedAsSent && onStored(failedAsSent)];
  const holdsOnlyAsStored = (scope: Scope, after: Json | undefined): boolean =>
    Object.keys(verify.storedAs).length > 0 && holdsOf(that, scope, after) && !holdsOf(asSent, scope, after);
  if (verify.read === undefined && verify.missing) {
    configPath.at('missing').fail('`verify` has no `read` of its own here. Move `missing` up to the tool.');
  }
  if (!that.uses.has('after')) {
    configPath
      .at('that')
      .fail('A write is done only when the target shows it. Use `after`, which is what was read back.');
  }
  const uses = usesOf([lookUp, that, failed]);
  const ofReply = REPLY.filter((name) => uses.has(name));
  // A read in code has no expressions to tell which part it uses.
  for (const name of ofReply)
    if (!vocabulary.picked?.some(([first]) => first === name)) vocabulary.picked?.push([name]);
  // A read that the reply addresses may lead back to the tool's own record, as when a job is run again.
  const mayBeOwn = own !== undefined && usesReply(lookUp);
  const naming = [
    'id',
    ...pathsBelow(vocabulary.picked ?? [], ['result']).flatMap((path) => path.slice(0, 1)),
  ];
  if (lookUp === own || mayBeOwn) {
    const judged = pathsBelow([...that.footprint, ...(failed?.footprint ?? [])], ['after']);
    const paths = mayBeOwn ? [...judged, ...naming.map((name) => [name])] : judged;
    vocabulary.footprint?.push(...paths.map((path) => ['current', ...path]));
  }

  function sighting(
    scope: Scope,
    { value: after, partial }: SuccessfulRead,
    before: VerifyConditions,
  ): ReadBackResult {
    const fails = valueOrError(() => failed?.evaluate({ ...scope, after }) ?? false);
    if (fails instanceof ExpressionError) return { kind: 'not-seen', after };
    const holds = valueOrError(() => that.evaluate({ ...scope, after }));
    const earlier =
      lookUp === own || (mayBeOwn && isSameRecord(scope.current, after, naming)) ? scope.current : undefined;
    const held = before.that ?? holdsOf(that, scope, earlier);
    const hadFailed = before.failed ?? holdsOf(failed, scope, earlier);

    // What would hold of a blank reply too rests on what this one lacks, as "it is gone" does.
    const deciding = fails && !hadFailed ? failed : holds === true ? that : undefined;
    if (partial !== undefined && holdsOf(deciding, scope, blank(after)))
      return { kind: 'unreadable', ...lasting('partial_reply', partial) };
    const ended = partial === undefined && ((held && holds === false) || (hadFailed && !fails));
    const stillHolding = ended ? { that: held && holds !== false, failed: hadFailed && fails } : undefined;
    const kind = (): Exclude<ReadBackResult['kind'], 'unreadable'> => {
      if (fails && !hadFailed) return 'failure-seen';
      if (holds === true && !held) return 'seen';
      if (fails) return 'failure-seen-before';
      return holds === true ? 'seen-before' : 'not-seen';
    };
    const onlyAsStored = (kind() === 'seen-before' && holdsOnlyAsStored(scope, after)) || undefined;
    return { kind: kind(), after, stillHolding, onlyAsStored };
  }

  return {
    withinMs: verify.within,
    needsReply: ofReply.length > 0,
    canFail: failed !== undefined,
    cannotShow: (scope) => lookUp === own && holdsOnlyAsStored(scope, scope.current),
    differences(scope) {
      // Compiled only here, since few writes ever differ.
      const differences = compileDifferences(verify.that, vocabulary, configPath.at('that'));
      const ofInput = differences(scope);
      // A value that differs only as declared is not the cause, unless there is no other.
      const ofStored = differences(asStored(scope));
      return (ofStored.length > 0 ? ofStored : ofInput).map((difference) => ({
        ...difference,
        wasSent:
          difference.madeFrom.some(([name]) => name === 'input') &&
          ofInput.some(({ expected }) => canonicalJson(expected) === canonicalJson(difference.expected)),
      }));
    },
    async before(scope) {
      const [canTellThat, canTellFailed] = [that, failed].map(
        (condition) => condition !== undefined && !usesReply(condition) && !usesReply(lookUp),
      );
      if (!canTellThat && !canTellFailed) return {};
      const reading: Pick<Partial<SuccessfulRead>, 'value' | 'partial'> | ToolFailure =
        lookUp === own ? { value: scope.current } : await lookUp.read(scope);
      // A failure may be there that could not be read just now.
      if (isToolFailure(reading))
        return reading.passing
          ? { failed: canTellFailed || undefined, unread: canTellThat || undefined }
          : {};
      const { value, partial } = reading;
      if (value === undefined) return {};
      const holds = holdsOf(that, scope, value);
      return {
        // It may be in the part that is missing, and would later pass for this write's doing.
        that: canTellThat && (holds || partial === undefined) ? holds : undefined,
        failed: canTellFailed ? holdsOf(failed, scope, value) : undefined,
        reply: value,
      };
    },
    async look(scope, before = { that: false, failed: false }) {
      const reading = await lookUp.read(scope);
      return isToolFailure(reading) ? { kind: 'unreadable', ...reading } : sighting(scope, reading, before);
    },
  };
}

export function compileReconcile(
  { reconcile, read, missing, verify }: WriteDefinition,
  setting: CompileContext,
): WriteTool['reconcile'] {
  if (reconcile === undefined) return undefined;
  const configPath = setting.configPath.at('reconcile');
  // Neither `result` nor `response` can be named here: this runs because the reply was lost.
  const vocabulary = widened(setting.vocabulary, 'found');
  const [lookUp, applied, result] = gather([
    () =>
      compileSearch(reconcile.read, reconcile.missing ?? missing, ['found'], {
        ...setting,
        configPath: configPath.at('read'),
      }),
    () => compileCondition(reconcile.applied, vocabulary, configPath.at('applied')),
    () => compileExpression(reconcile.result, vocabulary, configPath.at('result')),
  ]);
  const uses = usesOf([lookUp, applied]);
  if (!uses.has('operation') && !uses.has('input')) {
    configPath.fail(
      "This would take anyone's record for ours. Use operation.id or an input in `read` or `applied`.",
    );
  }
  if (!applied.uses.has('found'))
    configPath.at('applied').fail('This must judge what the read gave. Use `found`.');

  function search(scope: Scope, reading: SuccessfulRead | ToolFailure): MarkerSearchResult {
    if (isToolFailure(reading)) return { kind: 'unreadable', ...reading };
    const looked = { ...scope, found: reading.value };
    const judged = valueOrError((): MarkerSearchResult => {
      if (applied.evaluate(looked))
        return { kind: 'found', result: result.evaluate(looked), reply: reading.value };
      if (reading.cutShort) return { kind: 'unreadable', failure: reading.cutShort, passing: false };
      if (reading.partial === undefined) return { kind: 'not-found' };
      return { kind: 'unreadable', ...lasting('partial_reply', reading.partial) };
    });
    return judged instanceof ExpressionError
      ? { kind: 'unreadable', ...lasting('expression', judged.message) }
      : judged;
  }

  const marker = lookUp.opaque ? 'unknown' : uses.has('operation') ? 'used' : 'unused';
  const isOwnRead = canonicalJson(reconcile.read) === canonicalJson(read ?? null);
  const asStored = withStoredInputs(verify.storedAs);
  /** Tries the inputs as they were sent, and then as they are stored. A write that is missed may be sent again. */
  async function look(scope: Scope, known?: SuccessfulRead): Promise<MarkerSearchResult> {
    const asSent = search(scope, known ?? (await lookUp.read(scope)));
    const stored = asStored(scope);
    if (asSent.kind !== 'not-found' || canonicalJson(stored.input) === canonicalJson(scope.input))
      return asSent;
    return search(stored, await lookUp.read(stored));
  }
  return {
    settleAfterMs: reconcile.settleAfter,
    marker,
    async before(scope) {
      if (marker === 'used') return undefined;
      return look(scope, isOwnRead ? { kind: 'read', value: scope.current ?? null } : undefined);
    },
    look,
  };
}

const NO_RECEIPTS: WriteOutcome = {
  kind: 'unknown',
  fault: { code: 'no_trace', message: 'The adapter gave a receipt, but has no `trace` to ask about it.' },
};

export function compileTrace(writer: Writer, { callGuard }: CompileContext): WriteTool['trace'] {
  return (receipt, scope) => callGuard.send(async () => writer.trace?.(receipt) ?? NO_RECEIPTS, scope);
}

/** Adds what the target itself says that the call means, so that a change there needs a new approval. */
export async function withDefinition(
  facts: Facts,
  writer: Writer,
  scope: Scope,
  { callGuard }: CompileContext,
): Promise<Facts | ToolFailure> {
  const define = writer.definition?.bind(writer);
  if (!define) return facts;
  let definition: string | undefined;
  const read = async (): Promise<ReadOutcome> => {
    const given = await define();
    // Before secrets are removed, so that the adapter arrives at the same digest when it sends.
    if (given.kind === 'read') definition = digestOf(given.value);
    return given;
  };
  const outcome = await callGuard.read(read, scope);
  return outcome.kind === 'read'
    ? { ...facts, definition }
    : { failure: outcome.fault, passing: outcome.passing };
}
