import type { Text } from '../../core/language/text.ts';
import { inEnglish } from '../../core/language/translate.ts';
import { DIRECT, type Need } from '../../core/operation/need.ts';
import type { Operation } from '../../core/operation/operation.ts';
import type { Refusal } from '../../core/operation/reason.ts';
import type { Person, Place, PlatformName } from '../../core/value/person.ts';
import type { Audience } from '../../messages/card.ts';
import { type Messaging, Undelivered } from '../../messages/messaging.ts';
import { unreachedNote } from '../../messages/notes.ts';
import { messageAt } from '../../messages/recipe.ts';
import { authorsOf, isAskedByName } from '../../policy/approvers.ts';
import { shortfall } from '../../policy/quorum.ts';
import { openNeeds } from '../../policy/stages.ts';
import { votingChannels } from '../../policy/vote-conditions.ts';
import type { NewMessage } from '../../store/messages.ts';
import { channelPlaces, type Gateway, opsPlaces } from '../gateway.ts';
import { MOST_ASKED_DIRECTLY, MOST_MENTIONED } from '../limits.ts';

export interface CardPlace {
  readonly place: Place;
  readonly audience: Audience;
  /** The accounts to mention there. */
  readonly notify?: readonly string[] | undefined;
}

/** Somebody who should have had a card in a direct message, and whom the bot may not write to. */
export interface UnreachedApprover {
  readonly name: string;
  /** The cause and the fix. */
  readonly why: Text;
}

export interface CardPlacement {
  readonly cards: CardPlace[];
  readonly unreached: UnreachedApprover[];
}

/** The conversation with this account, or the platform's refusal to open it. Throws on a passing fault. */
async function openDirect(platform: Messaging, account: string): Promise<Place | Undelivered> {
  try {
    return { ...(await platform.direct(account)), account };
  } catch (error) {
    if (error instanceof Undelivered && !error.passing) return error;
    throw error;
  }
}

/** Where only this account can read: the place itself if it is such a one. Nothing, if the bot may not write to them. */
export async function directPlaceOf(
  { messageSender }: Gateway,
  place: Place,
  account: string,
): Promise<Place | undefined> {
  if (place.direct) return { ...place, account };
  const platform = messageSender.platforms.get(place.platform);
  const opened = platform && (await openDirect(platform, account));
  return opened instanceof Undelivered ? undefined : opened;
}

function mentioning(place: Place, audience: Audience, people: readonly Person[]): CardPlace {
  const accounts = people.flatMap((person) => person.accounts[place.platform] ?? []);
  return { place, audience, notify: accounts.length <= MOST_MENTIONED ? accounts : [] };
}

/** Members of a directory's group are known only by their account until they are looked up. */
export async function nameAt(
  { directory }: Gateway,
  platform: PlatformName,
  account: string,
): Promise<string> {
  return (await directory.whoIs(`${platform}:${account}`).catch(() => undefined))?.name ?? account;
}

/** Tries each platform that the person is on, `preferred` first. Nothing, if they are on none. */
async function reach(
  gateway: Gateway,
  preferred: PlatformName,
  { accounts }: Person,
): Promise<Place | UnreachedApprover | undefined> {
  const { messageSender } = gateway;
  let unreached: UnreachedApprover | undefined;
  for (const each of new Set([preferred, ...messageSender.platforms.keys()])) {
    const [platform, account] = [messageSender.platforms.get(each), accounts[each]];
    if (!platform || !account) continue;
    const opened = await openDirect(platform, account);
    if (!(opened instanceof Undelivered)) return opened;
    unreached ??= { name: await nameAt(gateway, each, account), why: opened.text };
  }
  return unreached;
}

/** One conversation for each person, on the platform of the request if the bot may write to them there. */
export async function directCardPlaces(
  gateway: Gateway,
  { platform }: Place,
  people: readonly Person[],
): Promise<CardPlacement> {
  const placement: CardPlacement = { cards: [], unreached: [] };
  if (people.length > MOST_ASKED_DIRECTLY) return placement;
  for (const found of await Promise.all(people.map((person) => reach(gateway, platform, person)))) {
    if (found && 'why' in found) placement.unreached.push(found);
    else if (found) placement.cards.push({ place: found, audience: 'approvers' });
  }
  return placement;
}

/** Tells the requester and ops, by name, who got no card. */
export function unreachedMessages(
  gateway: Gateway,
  asked: Place,
  unreached: readonly UnreachedApprover[],
  operation?: Operation,
): NewMessage[] {
  const causes = new Map(unreached.map(({ why }) => [inEnglish(why), why]));
  return [...causes].flatMap(([english, why]) => {
    const names = unreached.filter((one) => inEnglish(one.why) === english).map(({ name }) => name);
    return [asked, ...opsPlaces(gateway)].map((to) => messageAt(to, unreachedNote(names, why, operation)));
  });
}

/**
 * Where these people vote: the rules' channels, or else the request's thread and, for whoever cannot see that, a
 * direct message. Whoever is asked by name gets one too, since they need not be in the thread's channel. `asked` are
 * the needs whose turn it is. Throws on a passing fault.
 */
export async function votingPlaces(
  gateway: Gateway,
  operation: Operation,
  needs: readonly Need[],
  voters: readonly Person[],
  asked: readonly Need[] = needs,
): Promise<CardPlacement> {
  const { place, account, requester } = operation.proposal;
  const channels = votingChannels(votingChannels(asked).length > 0 ? asked : needs);
  if (channels.length > 0) {
    const shared = channels
      .flatMap((name) => channelPlaces(gateway, name))
      .map((each) => mentioning(each, 'approvers', voters));
    const { cards, unreached } = await directCardPlaces(
      gateway,
      place,
      channels.includes(DIRECT) ? voters : [],
    );
    return { cards: [...shared, ...cards], unreached };
  }

  // A confirmation that the requester can give alone disturbs nobody else.
  const own = voters.filter(({ id }) => id === requester.id);
  const confirmsAlone = shortfall(asked, own, authorsOf(operation)).length === 0;
  if (place.platform === 'none') {
    if (confirmsAlone) return directCardPlaces(gateway, place, own);
    const shared = channelPlaces(gateway, place.channel).map((each) => mentioning(each, 'approvers', voters));
    const missesShared = (person: Person): boolean =>
      isAskedByName(asked, person) ||
      shared.every((card) => person.accounts[card.place.platform] === undefined);
    const { cards, unreached } = await directCardPlaces(gateway, place, voters.filter(missesShared));
    return { cards: [...shared, ...cards], unreached };
  }

  const seesThread = ({ accounts }: Person): boolean =>
    place.direct ? accounts[place.platform] === account : accounts[place.platform] !== undefined;
  const here = voters.filter(seesThread);
  if (confirmsAlone) return { cards: [mentioning(place, 'thread', own)], unreached: [] };
  const elsewhere = await directCardPlaces(
    gateway,
    place,
    voters.filter(
      (person) => !seesThread(person) || (person.id !== requester.id && isAskedByName(asked, person)),
    ),
  );
  if (place.direct && here.length === 0) return elsewhere;
  return { ...elsewhere, cards: [mentioning(place, 'thread', here), ...elsewhere.cards] };
}

/** A person whose request came from no conversation, as when their agent asked, gets their own card in a direct message. */
async function withDirectCardForRequester(
  gateway: Gateway,
  { proposal }: Operation,
  cards: readonly CardPlace[],
  votesElsewhere: boolean,
): Promise<CardPlace[]> {
  const person = await gateway.directory.person(proposal.requester.id);
  const place = person && (await reach(gateway, proposal.place.platform, person));
  if (!place || 'why' in place) return [...cards];
  const others = cards.filter((card) => card.place.account !== place.account);
  if (votesElsewhere) return [{ place, audience: 'thread' }, ...cards];
  return [{ place, audience: others.length < cards.length ? 'thread' : 'requester' }, ...others];
}

/** Where cards must go so that the requester and everyone who may approve see one, or why that cannot be. Throws on a passing fault. */
export async function cardPlaces(
  gateway: Gateway,
  operation: Operation,
  needs: readonly Need[],
  voters: readonly Person[],
): Promise<CardPlacement & { readonly refusal?: Refusal }> {
  const placement = await votingPlaces(gateway, operation, needs, voters, openNeeds(needs));
  const { cards, unreached } = placement;
  const [channel] = votingChannels(needs);
  if (cards.length === 0) return { cards, unreached, refusal: { code: 'unreachable', channel } };
  if (cards.some(({ audience }) => audience === 'thread')) return placement;
  const { place, caller } = operation.proposal;
  if (place.platform === 'none' && caller?.kind !== 'listed')
    return {
      cards: await withDirectCardForRequester(gateway, operation, cards, channel !== undefined),
      unreached,
    };
  const own: CardPlace = {
    place,
    audience: channel === undefined ? 'requester' : 'thread',
  };
  return { cards: [own, ...cards], unreached };
}
