// A timed undo is sent hours after its approval, with nobody looking. The write that it takes back is its grant.
import { type Leaf, leavesOf } from '../../core/expression/leaves.ts';
import { type Path, pathsBelow, reaches } from '../../core/expression/references.ts';
import { isClean } from '../../core/operation/attempt.ts';
import { completedAs, lastRead, type Operation } from '../../core/operation/operation.ts';
import type { BothValues, LaterChange } from '../../core/operation/reason.ts';
import { canonicalJson, type Json } from '../../core/value/json.ts';
import { labelInWords } from '../../messages/wording/values.ts';
import { readOperation } from '../../store/operations.ts';
import { cut } from '../../tools/expose.ts';
import { isToolFailure, type ToolFailure, type WriteTool } from '../../tools/tool.ts';
import type { Gateway } from '../gateway.ts';
import type { AssessedNo, AssessedNotYet } from '../preparing/assess.ts';
import { valueAt } from '../preparing/shown.ts';
import { scopeAfter, sentWrite } from '../scope.ts';
import { storedTool } from '../stored-tool.ts';
import { laterWrites } from './later-writes.ts';
import { timedUndoToCome } from './temporary-changes.ts';

/** What the target shows of a grant. `stands` is absent where that cannot be told. */
interface GrantState {
  readonly stands?: boolean;
  readonly found: readonly Leaf[];
}

/** The fields of the record that `verify` names. */
function verifiedPaths({ picked }: WriteTool): Path[] {
  return pathsBelow(picked.verify, ['after']).filter(({ length }) => length > 0);
}

function sentBy(operation: Operation, tool: WriteTool): readonly Leaf[] {
  return tool.describe(sentWrite(operation)).fields;
}

/** The fields that the grant changed: those which its undo sets back to their earlier value, and those which it verified. */
function changedBy(
  grant: Operation,
  tool: WriteTool,
  undo: Operation,
): Record<'restored' | 'verified', Path[]> {
  const before = (path: Path): string => canonicalJson(valueAt(lastRead(grant).current, path) ?? null);
  const changed = sentBy(grant, tool).flatMap(({ path, value }) =>
    path.length > 0 && canonicalJson(value) !== before(path) ? [path] : [],
  );
  const undoValues = Object.values(undo.proposal.input).map((value) => canonicalJson(value ?? null));
  return {
    restored: changed.filter((path) => undoValues.includes(before(path))),
    verified: changed.filter((path) => reaches(verifiedPaths(tool), path)),
  };
}

/** Targets often sort a list, change the letter case, or give a number as text. */
function looksAlike(one: Json, other: Json): boolean {
  const [first, second] = [one, other].map((value) =>
    [value]
      .flat()
      .map((item) => (typeof item === 'string' ? item : canonicalJson(item)).toLowerCase())
      .toSorted(),
  );
  return first?.join('\n') === second?.join('\n');
}

/**
 * The write's own `verify` says whether it still stands. It can miss a change that the undo would overwrite: where it
 * reads a job or receipt, or asks only that a list include something. There the restored fields are compared as well.
 */
async function stateOf(
  write: Operation,
  tool: WriteTool,
  restored: readonly Path[],
): Promise<GrantState | ToolFailure> {
  const scope = scopeAfter(write);
  const compared = sentBy(write, tool).filter(
    ({ path, value }) =>
      reaches(restored, path) &&
      (tool.verify.needsReply || Array.isArray(value) || !reaches(verifiedPaths(tool), path)),
  );
  if (compared.length > 0) {
    const facts = await tool.read(scope);
    if (isToolFailure(facts)) return facts.passing ? facts : { found: [] };
    const now = (path: Path): Json => valueAt(facts.current, path) ?? null;
    const stands = compared.every(({ path, value }) => looksAlike(value, now(path)));
    if (!stands || tool.verify.needsReply)
      return { stands, found: compared.map(({ path }) => ({ path, value: now(path) })) };
  }
  const sighting = await tool.verify.look(scope);
  if (sighting.kind === 'unreadable') return sighting.passing ? sighting : { found: [] };
  return { stands: sighting.kind === 'seen', found: leavesOf(cut(sighting.after, verifiedPaths(tool)), []) };
}

function bothValues(grant: Operation, undo: Operation, found: readonly Leaf[]): BothValues {
  if (grant.proposal.sensitive || undo.proposal.sensitive) return { found: [], undo: [] };
  const [record = [], input = []] = [found, leavesOf(undo.proposal.input, [])].map((leaves) =>
    leaves.flatMap(({ path, value }) => (path.length > 0 ? { label: labelInWords(path), to: value } : [])),
  );
  return { found: record, undo: input };
}

/** What has become of a write that is to be undone. */
interface Aftermath {
  readonly later: readonly Operation[];
  /** The last of the later writes that the write's own plan did not make. */
  readonly other: Operation | undefined;
  readonly stands: boolean | undefined;
  readonly values: BothValues;
}

/** A failure is always a passing one. */
async function aftermathOf(
  gateway: Gateway,
  grant: Operation,
  tool: WriteTool,
  undo: Operation,
): Promise<Aftermath | ToolFailure> {
  const { restored, verified } = changedBy(grant, tool, undo);
  const later = await laterWrites(gateway, grant, tool, undo, [...restored, ...verified]);
  // The plan's approvers saw its own later steps beside the undo, so it takes back what the last of them left.
  const plan = grant.proposal.step?.plan;
  const own = later.filter(({ proposal }) => plan !== undefined && proposal.step?.plan === plan);
  const last = own.at(-1) ?? grant;
  const lastTool = await storedTool(gateway, last);
  const state: GrantState | ToolFailure = lastTool ? await stateOf(last, lastTool, restored) : { found: [] };
  if (isToolFailure(state)) return state;
  const other = later.findLast((write) => !own.includes(write));
  return { later, other, stands: state.stands, values: bothValues(last, undo, state.found) };
}

/**
 * The later change that an undo which a person has asked for would override, if there is one. People may want that, so
 * its card only says so. A failure is always a passing one.
 */
export async function laterChangeBefore(
  gateway: Gateway,
  undo: Operation,
): Promise<LaterChange | ToolFailure | undefined> {
  const { undoes, step } = undo.proposal;
  const write = undoes === undefined ? undefined : await readOperation(gateway.db, undoes);
  const tool = write && (await storedTool(gateway, write));
  if (!write || !tool) return undefined;
  const aftermath = await aftermathOf(gateway, write, tool, undo);
  if (isToolFailure(aftermath)) return aftermath;
  const { other, stands, values } = aftermath;
  // An earlier step of the same undo has overridden whatever there was.
  if (step && other?.proposal.step?.plan === step.plan) return undefined;
  return other || stands === false ? { by: other?.id, found: values.found } : undefined;
}

/**
 * Why a timed undo may not be sent now, if there is a reason: its grant no longer stands, or a later write rests on
 * it. Nothing for any other operation.
 */
export async function checkGrantStillStands(
  gateway: Gateway,
  undo: Operation,
): Promise<AssessedNo | AssessedNotYet | { readonly kind: 'unchecked' } | undefined> {
  const { step } = undo.proposal;
  if (step?.grant === undefined) return undefined;
  const grant = await readOperation(gateway.db, step.grant);
  const tool = grant && (await storedTool(gateway, grant));
  if (!grant || !tool) return { kind: 'unchecked' };

  const aftermath = await aftermathOf(gateway, grant, tool, undo);
  if (isToolFailure(aftermath)) return { kind: 'not-yet', fault: aftermath.failure };
  const { later, other, stands, values } = aftermath;
  // Going first would leave that undo to restore this grant, for good.
  for (const write of later.toReversed()) {
    if (await timedUndoToCome(gateway, write)) {
      const halt = { code: 'later_grant', by: write.id, ...values } as const;
      return { kind: 'not-yet', halt, fault: { code: halt.code, message: '' } };
    }
    if (write === other) break;
  }
  if (other || stands === false)
    return { kind: 'no', refusal: { code: 'grant_changed', grant: grant.id, by: other?.id, ...values } };
  // The target refused the grant and yet showed its result. Somebody else may have made that, and meant it to last.
  const mayBeAnothers = completedAs(grant, 'seen_in_place') && isClean(grant.attempts);
  return stands && !mayBeAnothers ? undefined : { kind: 'unchecked' };
}
