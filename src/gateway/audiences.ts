import type { Audience } from '../cards/approval-card.ts';
import { type Platform, Undelivered } from '../cards/platform.ts';
import type { Need } from '../operation/need.ts';
import type { Operation } from '../operation/operation.ts';
import type { Refusal } from '../operation/reason.ts';
import { shortfall, votingChannels } from '../policy/quorum.ts';
import type { Person, Place } from '../value/person.ts';
import { channelPlaces, type Gateway } from './gateway.ts';
import { MOST_ASKED_DIRECTLY } from './limits.ts';
import { barredFrom } from './votes.ts';

export interface CardPlace {
  readonly place: Place;
  readonly audience: Audience;
}

function forApprovers(place: Place): CardPlace {
  return { place, audience: 'approvers' };
}

/** Leaves out whoever the bot may not write to. Throws on a passing fault. */
export async function directPlaces(platform: Platform, accounts: readonly string[]): Promise<Place[]> {
  const places = accounts.map((account) =>
    platform.direct(account).catch((error: unknown) => {
      if (error instanceof Undelivered && !error.passing) return [];
      throw error;
    }),
  );
  return (await Promise.all(places)).flat();
}

/** Where cards must go so that the requester and everyone who may approve see one, or why that cannot be. Throws on a passing fault. */
export async function cardPlaces(
  gateway: Gateway,
  operation: Operation,
  needs: readonly Need[],
  voters: readonly Person[],
): Promise<CardPlace[] | Refusal> {
  const { place, requester } = operation.proposal;
  const thread: CardPlace = { place, audience: 'thread' };
  const channels = votingChannels(needs);
  if (channels.length > 0) {
    const places = channels.flatMap((name) => channelPlaces(gateway, name));
    if (places.length > 0) return [thread, ...places.map(forApprovers)];
    const message = `The channel ${channels[0]} has no id on any platform that is set up. Tell an administrator.`;
    return { code: 'undeliverable', message };
  }

  const platform = gateway.courier.platforms.get(place.platform);
  const own = voters.filter(({ id }) => id === requester.id);
  if (!place.direct || !platform || shortfall(needs, own, barredFrom(operation)).length === 0)
    return [thread];

  const others = voters.flatMap(({ id, accounts }) =>
    id === requester.id ? [] : (accounts[place.platform] ?? []),
  );
  const places = others.length > MOST_ASKED_DIRECTLY ? [] : await directPlaces(platform, others);
  if (places.length === 0) {
    const message = 'The approvers cannot see this conversation. Ask again in a channel that they are in.';
    return { code: 'undeliverable', message };
  }
  return [own.length > 0 ? thread : { place, audience: 'requester' }, ...places.map(forApprovers)];
}
