import { type Path, reaches } from '../core/expression/references.ts';
import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import { phrase, type Text } from '../core/language/text.ts';
import type { ConfigPath } from '../core/value/config-path.ts';
import { isJsonObject, type Json, type JsonObject } from '../core/value/json.ts';
import type { ReadOutcome, Target } from './adapter.ts';
import { type ReadDefinition, readDefinition, type WriteDefinition } from './definition.ts';
import { gather } from './gather.ts';
import type { TargetCallGuard } from './target-call-guard.ts';
import { type Facts, isToolFailure, type ToolFailure } from './tool.ts';

/** What each part of a tool is compiled with. */
export interface CompileContext {
  readonly configPath: ConfigPath;
  readonly target: Target;
  readonly callGuard: TargetCallGuard;
  /** The same two for any target of the config. An unknown name is a mistake at this path. */
  otherTarget(name: string, configPath: ConfigPath): Pick<CompileContext, 'target' | 'callGuard'>;
  /** What can be named once the record and its related ones are read. */
  readonly vocabulary: Vocabulary;
}

export type SuccessfulRead = Extract<ReadOutcome, { kind: 'read' }>;

/** What a reading is for, beside the tool's own expressions. */
export interface ReadPurpose {
  readonly alsoUsed?: readonly Path[] | undefined;
  /** No write rests on it. */
  readonly onlyShown?: boolean;
}

export interface LookUp {
  readonly uses: ReadonlySet<string>;
  readonly opaque: boolean;
  read(scope: Scope, purpose?: ReadPurpose): Promise<SuccessfulRead | ToolFailure>;
}

export const ABSENT: SuccessfulRead = {
  kind: 'read',
  value: null,
  tag: { unusable: phrase('target.no_record_to_version') },
};

/** A failure that asking again will not cure. */
export function lasting(code: string, message: Text): ToolFailure {
  return { failure: { code, message }, passing: false };
}

export function widened(vocabulary: Vocabulary, ...names: Vocabulary['names']): Vocabulary {
  return { ...vocabulary, names: [...vocabulary.names, ...names] };
}

/** Marks the reading as cut if one of its cut parts is used. `name` is how expressions name the reading. */
function asUsed(
  reading: SuccessfulRead,
  name: Path,
  { footprint = [name] }: Vocabulary,
  purpose: ReadPurpose = {},
): SuccessfulRead {
  const cut = reading.cutParts?.find(
    ({ path, asAsked }) =>
      !(asAsked && purpose.onlyShown) &&
      reaches([...footprint, ...(purpose.alsoUsed ?? [])], [...name, ...path]),
  );
  return cut
    ? { ...reading, partial: reading.partial ?? cut.partial, cutShort: reading.cutShort ?? cut.cutShort }
    : reading;
}

/** A look-up that may give only some of the records, which is enough to find one. */
export function compileSearch(
  declared: Json,
  missing: readonly number[],
  name: Path,
  setting: CompileContext,
): LookUp {
  const { target, callGuard, configPath, vocabulary } = setting;
  const reader = target.reader(declared, { configPath, vocabulary });
  return {
    uses: reader.uses,
    opaque: reader.opaque ?? false,
    async read(scope, purpose) {
      const outcome = await callGuard.read(() => reader.read(scope), scope);
      if (outcome.kind === 'read') return asUsed(outcome, name, vocabulary, purpose);
      const { status, passing, fault } = outcome;
      return !passing && status !== undefined && missing.includes(status)
        ? ABSENT
        : { failure: fault, passing };
    },
  };
}

/** On half a list, "there is no such record" and "it is gone" would both hold by mistake. */
export function compileLookUp(
  declared: Json,
  missing: readonly number[],
  name: Path,
  setting: CompileContext,
): LookUp {
  const search = compileSearch(declared, missing, name, setting);
  return {
    ...search,
    async read(scope, purpose) {
      const reading = await search.read(scope, purpose);
      return !isToolFailure(reading) && reading.cutShort
        ? { failure: reading.cutShort, passing: false }
        : reading;
    },
  };
}

/** Lets a reading pass, or turns it into the failure that it is for the purpose at hand. */
export type ReadCheck = (reading: SuccessfulRead | ToolFailure) => SuccessfulRead | ToolFailure;

/**
 * Turns a read that reports errors into a failure, where a write would rest on it. A check that something is absent
 * would pass on the part that failed.
 */
export function fitForWrite(reading: SuccessfulRead | ToolFailure): SuccessfulRead | ToolFailure {
  if (isToolFailure(reading) || !reading.reportsErrors) return reading;
  return lasting(
    'partial_reply',
    "The reply reports errors, so it may leave records out. If those fields are the record's own, set `errorsAreData: true` on this read.",
  );
}

export function compileOwnRead(
  { read, missing }: ReadDefinition | WriteDefinition,
  setting: CompileContext,
): LookUp | undefined {
  if (read === undefined) return undefined;
  const names = setting.vocabulary.names.filter((name) => name !== 'current' && name !== 'related');
  return compileLookUp(read, missing, ['current'], {
    ...setting,
    configPath: setting.configPath.at('read'),
    vocabulary: { ...setting.vocabulary, names },
  });
}

/** A related read without its `target` and `missing`, which are for Countersign and not for the adapter. */
function splitRelated(declared: Json = null): { read: Json; target?: string; missing?: Json | undefined } {
  if (!isJsonObject(declared)) return { read: declared };
  const { missing, ...named } = declared;
  const { target, ...read } = named;
  return typeof target === 'string' ? { read, target, missing } : { read: named, missing };
}

/** People are told of a failed read under the name of the tool's own target, so another target must be named. */
function atTarget({ failure, passing }: ToolFailure, target: string): ToolFailure {
  const message = phrase('target.related_read', { target, message: failure.message });
  return { failure: { ...failure, message }, passing };
}

/** The targets that a tool's related reads name. */
export function relatedTargets({ related }: JsonObject): string[] {
  return Object.values(isJsonObject(related) ? related : {}).flatMap(
    (each) => splitRelated(each).target ?? [],
  );
}

/** Reads the related records in their order, so that each may use those before it. */
export function compileRelated(
  { related }: ReadDefinition | WriteDefinition,
  setting: CompileContext,
): (scope: Scope, current: Json, judged: ReadCheck, purpose: ReadPurpose) => Promise<Facts | ToolFailure> {
  const names = Object.keys(related);
  const lookUps = gather(
    names.map((name, index) => () => {
      const { read, target, missing } = splitRelated(related[name]);
      const configPath = setting.configPath.at('related', name);
      const statuses = configPath.at('missing').parse(readDefinition.shape.missing, missing);
      const lookUp = compileLookUp(read, statuses, ['related', name], {
        ...setting,
        ...(target !== undefined && setting.otherTarget(target, configPath.at('target'))),
        configPath,
        vocabulary: { ...setting.vocabulary, related: names.slice(0, index) },
      });
      return { name, target, lookUp };
    }),
  );
  return async (scope, current, judged, purpose) => {
    let facts: Facts = { current, related: {} };
    for (const { name, target, lookUp } of lookUps) {
      const reading = judged(await lookUp.read({ ...scope, ...facts }, purpose));
      if (isToolFailure(reading)) return target === undefined ? reading : atTarget(reading, target);
      // A new object each time: expressions remember a record by its identity.
      facts = { current, related: { ...facts.related, [name]: reading.value } };
    }
    return facts;
  };
}
