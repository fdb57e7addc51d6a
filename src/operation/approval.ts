import { createHmac, timingSafeEqual } from 'node:crypto';
import { canonicalJson } from '../value/json.ts';

/** One person's recorded yes to one action. The action's hash covers the tenant, the operation and the revision. */
export interface Vote {
  readonly actionHash: string;
  readonly person: string;
  readonly name: string;
  readonly platform: string;
  /** The config's name for the channel where it was cast, if the rules named one. */
  readonly channel: string | null;
  readonly givenAt: number;
  readonly expiresAt: number;
}

export interface Approval extends Vote {
  readonly mac: string;
}

export type Objection = 'forged' | 'action_changed' | 'approval_expired';

/** The name is left out, so that it can be erased. */
function macOf(vote: Vote, key: string): Buffer {
  const { actionHash, person, platform, channel, givenAt, expiresAt } = vote;
  return createHmac('sha256', key)
    .update(canonicalJson(['approval', actionHash, person, platform, channel, givenAt, expiresAt]))
    .digest();
}

export function sign(vote: Vote, key: string): Approval {
  return { ...vote, mac: macOf(vote, key).toString('hex') };
}

/** Why this approval may not be used now, if there is a reason. */
export function objectionTo(
  approval: Approval,
  actionHash: string,
  keys: readonly string[],
  now: number,
): Objection | undefined {
  const given = Buffer.from(approval.mac, 'hex');
  const signed = keys.some((key) => {
    const expected = macOf(approval, key);
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
  if (!signed) return 'forged';
  if (approval.actionHash !== actionHash) return 'action_changed';
  if (approval.expiresAt <= now) return 'approval_expired';
  return undefined;
}
