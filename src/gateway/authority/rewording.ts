import type { Action } from '../../core/operation/action.ts';
import type { Mandate } from '../../core/operation/plan.ts';
import { readToolDefinitions } from '../../store/tenant.ts';
import { behaviourOf, versionOf } from '../../tools/version.ts';
import type { Gateway } from '../gateway.ts';
import { toolAndTargetDigest } from './mandate.ts';

/** The action's digest of tool and address, if its tool differs from the approved one in wording alone. */
export async function toolDigestIfReworded(
  { db }: Gateway,
  mandate: Mandate,
  { tool, target }: Action,
): Promise<string | undefined> {
  const meansOf = (version: string): string => toolAndTargetDigest(tool.name, version, target.address);
  if (meansOf(tool.version) === mandate.means) return undefined;
  // A version is a digest of its definition, so a stored one whose behaviour was altered matches none.
  const definitions = await readToolDefinitions(db, tool.name);
  const approved = definitions.find((each) => meansOf(versionOf(each)) === mandate.means);
  const present = definitions.find((each) => versionOf(each) === tool.version);
  return approved && present && behaviourOf(approved) === behaviourOf(present)
    ? meansOf(tool.version)
    : undefined;
}
