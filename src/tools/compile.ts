import { valueOrError, ExpressionError } from '../core/expression/error.ts';
import { type Path, pathsBelow, reaches } from '../core/expression/references.ts';
import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import { renderWithTimeSlots } from '../core/expression/time-slots.ts';
import { phrase } from '../core/language/text.ts';
import { plainId, typedId } from '../core/operation/record.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { canonicalJson, isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import { suggestion } from '../core/value/nearest.ts';
import type { Writer } from './adapter.ts';
import { readDefinition, type ReadDefinition, writeDefinition, type WriteDefinition } from './definition.ts';
import { compileReconcile, compileTrace, compileVerify, withDefinition } from './evidence.ts';
import { compileExpose, exposedPaths } from './expose.ts';
import { gather } from './gather.ts';
import { compileInput } from './input.ts';
import { compileOutput } from './output.ts';
import {
  compileAlreadyDone,
  compileReliesOn,
  compileRequire,
  compileResource,
  compileVersion,
} from './preconditions.ts';
import { compileLink, compileReport, compileRows, compileTitle } from './presentation.ts';
import {
  ABSENT,
  type CompileContext,
  compileOwnRead,
  compileRelated,
  fitForWrite,
  lasting,
  type ReadCheck,
  type SuccessfulRead,
  widened,
} from './reading.ts';
import { checkSecretIsNotUsed, compileReveal } from './reveal.ts';
import { compileSchedule } from './schedule.ts';
import { compileSending } from './sending.ts';
import { TargetCallGuard } from './target-call-guard.ts';
import {
  isToolFailure,
  type NamedTarget,
  type ReadTool,
  type RenderedWrite,
  type Tool,
  type WriteTool,
} from './tool.ts';
import { compileUndo } from './undo.ts';
import { FROM_CONNECTOR, versionOf } from './version.ts';

type Base = Omit<Pick<ReadTool, keyof Tool>, 'kind' | 'read'>;

/** OpenAI's limit for the name of a function. One bad name would fail every request to the model. */
const MAX_NAME_CHARACTERS = 64;
const NOTHING_READ: SuccessfulRead = { kind: 'read', value: null };

function inputsIn(paths: readonly Path[]): string[] {
  return [...new Set(pathsBelow(paths, ['input']).flatMap((path) => path.slice(0, 1)))];
}

/**
 * The target's own name for a record: its `id`, or else the field that repeats the name by which it was asked for.
 * A read in code may give another record, such as the parent, so its `id` counts only beside such a field.
 */
function ownIdOf(record: Json, typed: string, inCode: boolean): string | undefined {
  if (!isJsonObject(record)) return undefined;
  const asked = plainId(typed);
  const texts = (values: (Json | undefined)[]): string[] =>
    values.flatMap((value) =>
      ['string', 'number', 'bigint'].includes(typeof value) ? `${value as string}` : [],
    );
  const repeated = (): string | undefined =>
    texts(Object.values(record)).find((text) => plainId(text) === asked);
  return inCode && repeated() === undefined ? undefined : (texts([record.id])[0] ?? repeated());
}

/**
 * Which fields of its own record a write replaces: all that it sends, if it goes to that record, and otherwise those
 * that `verify` reads back from there. A write in code shows that it goes there by sending the record's version.
 */
function fieldsReplacedBy(
  { read = null, write, verify }: WriteDefinition,
  writer: Writer,
  ofVerify: readonly Path[],
  inCode: boolean,
): WriteTool['replaces'] {
  if (inCode ? write.condition === 'version' : writer.updates?.(read)) return () => true;
  const readsOwnBack = canonicalJson(verify.read ?? read) === canonicalJson(read);
  const verified = readsOwnBack ? pathsBelow(ofVerify, ['after']).filter(({ length }) => length > 0) : [];
  return (path) => reaches(verified, path);
}

export function checkName(name: string, configPath: ConfigPath): void {
  if (name.startsWith('countersign_'))
    configPath.fail('Names that begin with `countersign_` belong to the agent’s own tools. Rename it.');
  const valid = name.replaceAll(/[^\w-]/g, '_').slice(0, MAX_NAME_CHARACTERS) || 'tool';
  if (valid === name) return;
  configPath.fail(
    `A tool's name has letters, digits, _ and - only, and at most ${MAX_NAME_CHARACTERS} of them. Rename it to \`${valid}\`.`,
  );
}

/** What a policy's `when` may name for this tool. */
export function vocabularyOf({ definition, inputs }: Pick<Tool, 'definition' | 'inputs'>): Vocabulary {
  const related = isJsonObject(definition.related) ? Object.keys(definition.related) : [];
  return {
    names: [
      'input',
      'requester',
      ...(definition.read === undefined ? [] : (['current'] as const)),
      ...(related.length === 0 ? [] : (['related'] as const)),
    ],
    inputs: Object.fromEntries(inputs.map(({ name, type, optional }) => [name, { type, optional }])),
    related,
  };
}

function readTool(base: Base, definition: ReadDefinition, given: CompileContext): ReadTool {
  const setting = {
    ...given,
    vocabulary: { ...given.vocabulary, footprint: exposedPaths(definition.expose) },
  };
  const [own, withRelated, misfit, expose] = gather([
    () => compileOwnRead(definition, setting),
    () => compileRelated(definition, setting),
    () => compileOutput(definition.output, setting.configPath.at('output')),
    () => compileExpose(definition.expose, setting.configPath.at('expose')),
  ]);
  const readWith =
    (judged: ReadCheck, onlyShown: boolean): ReadTool['read'] =>
    async (scope, alsoUsed) => {
      const purpose = { alsoUsed, onlyShown };
      const reading = judged((await own?.read(scope, purpose)) ?? NOTHING_READ);
      if (isToolFailure(reading)) return reading;
      const fault = reading === ABSENT ? undefined : misfit(reading.value);
      return fault ? { failure: fault, passing: false } : withRelated(scope, reading.value, judged, purpose);
    };
  return {
    ...base,
    kind: 'read',
    private: definition.private,
    expose,
    read: readWith((reading) => reading, true),
    readForWrite: readWith(fitForWrite, false),
  };
}

function timedWrite(writer: Writer, scope: Scope): Pick<RenderedWrite, 'write' | 'timeSlots'> {
  const { value, slots } = renderWithTimeSlots((timed) => writer.render(timed), scope);
  return { write: value, timeSlots: slots.length > 0 ? slots : undefined };
}

function writeTool(base: Base, definition: WriteDefinition, given: CompileContext): WriteTool {
  const footprint: Path[] = [];
  const setting = { ...given, vocabulary: { ...given.vocabulary, footprint } };
  const { configPath, vocabulary } = setting;
  const picked: Record<keyof WriteTool['picked'], Path[]> = {
    verify: [],
    undo: [],
    report: [],
    reliedOn: [],
  };
  const noting = (into: Path[]): CompileContext => ({
    ...setting,
    vocabulary: { ...vocabulary, picked: into },
  });
  const [ofRead, ofResource, ofCard]: [Path[], Path[], Path[]] = [[], [], []];
  const own = compileOwnRead(definition, noting(ofRead));
  const reveal = compileReveal(definition, setting);
  const [
    withRelated,
    withVersion,
    resource,
    failedCheck,
    reliedOn,
    title,
    rows,
    isAlreadyDone,
    report,
    sending,
    verify,
    reconcile,
    undo,
    schedule,
  ] = gather([
    () => compileRelated(definition, setting),
    () => compileVersion(definition, setting),
    () => compileResource(definition, noting(ofResource)),
    () => compileRequire(definition, setting),
    () => compileReliesOn(definition, noting(picked.reliedOn)),
    () => compileTitle(base.name, definition.title, noting(ofCard).vocabulary, configPath.at('title')),
    () => compileRows(definition.show, noting(ofCard).vocabulary, configPath.at('show')),
    () => compileAlreadyDone(definition, setting),
    () => compileReport(definition, noting(picked.report)),
    () => compileSending(definition, noting(ofCard), reveal),
    () => compileVerify(definition, own, noting(picked.verify)),
    () => compileReconcile(definition, setting),
    () => compileUndo(definition, noting(picked.undo)),
    () => compileSchedule(definition, base.inputs, vocabulary, configPath),
  ]);
  const usesSentAt = reaches(footprint, ['sentAt']);
  const link = compileLink(definition.link, widened(vocabulary, 'result', 'after'), configPath.at('link'));
  const named = [...picked.verify, ...picked.undo, ...picked.report, ...ofCard];
  const ofResult = [...pathsBelow(named, ['result']), ...pathsBelow(named, ['response', 'body'])];
  checkSecretIsNotUsed(reveal, ofResult, configPath.at('reveal'));
  const [naming, readBy] = [inputsIn(ofResource), inputsIn(ofRead)];
  // A read that needs less than the resource does gives something else, such as its parent.
  const readsResource = naming.length > 0 && (own?.opaque || naming.every((name) => readBy.includes(name)));
  return {
    ...base,
    kind: 'write',
    condition: definition.write.condition,
    keyWindowMs: definition.write.idempotency?.window,
    undoable: undo !== undefined,
    undo,
    runbook: definition.runbook,
    reveal,
    report,
    footprint,
    picked: { ...picked, reliedOn: definition.reliesOn ? pathsBelow(picked.reliedOn, ['current']) : [[]] },
    resource,
    namedBy: readBy.length > 0 ? [...naming, ...readBy] : base.inputs.map(({ name }) => name),
    failedCheck: (scope, sensitive) =>
      failedCheck(scope, sensitive) ??
      (verify.cannotShow(scope) ? phrase('target.stored_as_it_is') : undefined),
    isAlreadyDone,
    title,
    schedule,
    usesSentAt,
    send: sending.send,
    traceable: sending.writer.trace !== undefined,
    redefine: (facts, scope) => withDefinition(facts, sending.writer, scope, setting),
    trace: compileTrace(sending.writer, setting),
    dryRun: sending.dryRun,
    verify,
    reconcile,
    describe: (write) => sending.writer.describe(write),
    replaces: fieldsReplacedBy(definition, sending.writer, picked.verify, own?.opaque === true),
    // Nobody can tell which inputs a write in code uses.
    rendersInput: (name) => 'code' in definition.write || reaches(ofCard, ['input', name]),
    transcribe: (write, idempotencyKey) => sending.writer.transcribe?.(write, idempotencyKey),
    async read(scope, alsoUsed) {
      const reading = fitForWrite((await own?.read(scope, { alsoUsed })) ?? NOTHING_READ);
      if (isToolFailure(reading)) return reading;
      const related = await withRelated(scope, reading.value, fitForWrite, { alsoUsed });
      const facts = isToolFailure(related)
        ? related
        : await withDefinition(related, sending.writer, scope, setting);
      if (isToolFailure(facts)) return facts;
      // A missing record has no version either, but the tool's own check says so in better words.
      const known = { ...scope, ...facts };
      if (reading === ABSENT && (isAlreadyDone(known) === true || failedCheck(known) !== undefined))
        return facts;
      const name = readsResource ? resource(scope.input) : undefined;
      const ownId =
        typeof name === 'string'
          ? ownIdOf(reading.value, typedId(name, scope.input), own?.opaque === true)
          : undefined;
      return withVersion(scope, { ...facts, ownId }, reading.tag);
    },
    render(scope) {
      const rendered = valueOrError(() => ({
        ...(usesSentAt ? timedWrite(sending.writer, scope) : { write: sending.writer.render(scope) }),
        reliedOn: reliedOn(scope),
        title: title(scope),
        rows: rows(scope),
        link: link(scope),
      }));
      return rendered instanceof ExpressionError ? lasting('expression', rendered.message) : rendered;
    },
  };
}

/**
 * Compiles a tool's definition, or throws ConfigMistakes. It calls no target, so it serves for a stored definition as
 * well as for the config.
 */
export function compileTool(
  name: string,
  definition: JsonObject,
  targets: ReadonlyMap<string, NamedTarget>,
  configPath: ConfigPath,
): Tool {
  const writes = 'write' in definition || 'verify' in definition;
  const { [FROM_CONNECTOR]: _mark, ...written } = definition;
  const [declared] = gather([
    () =>
      configPath.parse<ReadDefinition | WriteDefinition>(writes ? writeDefinition : readDefinition, written),
    () => checkName(name, configPath),
  ]);
  const targetNamed = (wanted: string, at: ConfigPath): NamedTarget =>
    targets.get(wanted) ??
    at.fail(
      `There is no target \`${wanted}\`. ${suggestion(wanted, targets.keys(), 'Add it under `targets`.')}`,
    );
  const [target, input] = gather([
    () => targetNamed(declared.target, configPath.at('target')),
    () => compileInput(declared.input, configPath.at('input')),
  ]);
  const base = {
    name,
    description: declared.description,
    definition,
    version: versionOf(definition),
    target,
    ...input,
  };
  const guarded = ({ connection }: NamedTarget): Pick<CompileContext, 'target' | 'callGuard'> => ({
    target: connection,
    callGuard: new TargetCallGuard(connection, input.inputs),
  });
  const setting = {
    configPath,
    ...guarded(target),
    otherTarget: (other: string, at: ConfigPath) => guarded(targetNamed(other, at)),
  };
  const vocabulary = vocabularyOf(base);
  return 'write' in declared
    ? writeTool(base, declared, { ...setting, vocabulary: widened(vocabulary, 'operation') })
    : readTool(base, declared, { ...setting, vocabulary });
}
