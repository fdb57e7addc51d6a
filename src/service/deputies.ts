// Naming, ending and listing deputies. Only a person's own message or press in chat leads here, never a model.
import { clipped, joined, phrase, type Text } from '../core/language/text.ts';
import { type Deputyship, type DeputyshipEnd, deputyshipMac } from '../core/operation/deputy.ts';
import type { CaseEvent } from '../core/operation/event.ts';
import { MINUTE } from '../core/value/duration.ts';
import { NOWHERE, type Person, type Place } from '../core/value/person.ts';
import { visibleLine } from '../core/value/visible-text.ts';
import { directCardPlaces, type Gateway, isOps } from '../gateway/index.ts';
import type { Card, Message } from '../messages/card.ts';
import { messageAt } from '../messages/recipe.ts';
import {
  deputiesCard,
  deputyshipInWords,
  MOST_DEPUTIES_LISTED,
  type NamedDeputyship,
} from '../messages/wording/deputies.ts';
import { MOST_IN_LIST, waitingCard } from '../messages/wording/lists.ts';
import { storeDeputyship } from '../store/deputies.ts';
import type { NewMessage } from '../store/messages.ts';
import { periodOf } from './deputy-period.ts';
import { listWaitingFor } from './operations.ts';

/** How often to check whether a deputyship with a later start has begun. The check needs no query until one has. */
export const ANNOUNCE_DEPUTIES_EVERY_MS = MINUTE;
/** The most characters of a typed name that a refusal repeats. */
const QUOTED_CHARACTERS = 80;

/** The arguments of the command that names a deputy, as typed. Without `person`, it is about whoever typed it. */
export interface DeputyArguments {
  readonly person?: string | undefined;
  readonly deputy: string;
  readonly from?: string | undefined;
  readonly until: string;
}

export interface DeputyAuthor {
  readonly by: Person;
  readonly place: Place;
  /** When they said it. A command that is handled late or twice thus never overrides a later one. */
  readonly at: number;
}

export interface DeputyAnswer {
  readonly text: Text;
  readonly isRefusal?: true;
}

const refused = (text: Text): DeputyAnswer => ({ text, isRefusal: true });

/** An account, an address or an id; or the name or first name of exactly one person in the config. */
async function personCalled(
  { config, directory }: Gateway,
  by: Person,
  typed = '',
): Promise<Person | DeputyAnswer> {
  const name = typed.trim().replace(/^(?:@|mailto:)/, '');
  if (/^(?:me|myself|mich|)$/i.test(name)) return by;
  const byAddress = /^\S+[@:_]\S+$/.test(name) && (await directory.whoIs(name));
  if (byAddress) return byAddress;
  const isTyped = (own = ''): boolean => own.localeCompare(name, 'en', { sensitivity: 'base' }) === 0;
  const [found, another] = [...config.people.values()].filter((person) =>
    [person.id, person.name, person.name.split(' ')[0]].some(isTyped),
  );
  if (found && !another) return found;
  const quoted = clipped(visibleLine(name), QUOTED_CHARACTERS);
  return refused(phrase(found ? 'deputy.several_people' : 'deputy.unknown_person', { name: quoted }));
}

/** Whose deputy this is about, if the author may decide that. */
async function absentPerson(
  gateway: Gateway,
  by: Person,
  typed: string | undefined,
): Promise<Person | DeputyAnswer> {
  const person = await personCalled(gateway, by, typed);
  return 'text' in person || person.id === by.id || isOps(gateway, by)
    ? person
    : refused(phrase('deputy.not_yours'));
}

async function withNames({ directory }: Gateway, deputyship: Deputyship): Promise<NamedDeputyship> {
  const nameOf = async (id: string): Promise<string> =>
    (await directory.whoIs(id).catch(() => undefined))?.name ?? id;
  return {
    ...deputyship,
    personName: await nameOf(deputyship.person),
    deputyName: await nameOf(deputyship.deputy),
  };
}

/**
 * Addresses the messages to the person's direct conversation. Returns none for the command's author, who gets an answer
 * instead, and none if the person cannot be reached, so that a deputyship can still be ended.
 */
async function directMessagesTo(
  gateway: Gateway,
  { by, place }: { by?: Person; place: Place },
  id: string,
  ...messages: Message[]
): Promise<NewMessage[]> {
  if (id === by?.id) return [];
  try {
    const person = await gateway.directory.person(id);
    const { cards } = await directCardPlaces(gateway, place, person ? [person] : []);
    return cards.flatMap((card) => messages.map((message) => messageAt(card.place, message)));
  } catch (err) {
    gateway.log.warn({ err }, 'somebody could not be told of a deputy');
    return [];
  }
}

/** Once this returns true, no process can record a vote or an attempt that rests on the person's earlier deputy. */
async function store(
  gateway: Gateway,
  row: Deputyship | DeputyshipEnd,
  event: CaseEvent,
  messages: readonly NewMessage[],
): Promise<boolean> {
  const { db, key } = gateway;
  // `counted` makes sure that Countersign notices if a rollback loses this commit.
  const stored = await db.counted(() =>
    storeDeputyship(db, { ...row, mac: deputyshipMac(key, db.tenant, row) }, event, messages),
  );
  await gateway.refresh();
  return stored;
}

/** The person's deputyship that has begun or will begin, read afresh. */
async function deputyshipOf(gateway: Gateway, id: string): Promise<NamedDeputyship | undefined> {
  const found = (await gateway.refresh()).directory.deputies.standing().find(({ person }) => person === id);
  return found && withNames(gateway, found);
}

/**
 * Says who the person's deputy is now. It answers a command that was carried out before, or that a later one has
 * overtaken.
 */
async function currentDeputyAnswer(
  gateway: Gateway,
  { id, name }: Pick<Person, 'id' | 'name'>,
): Promise<DeputyAnswer> {
  const deputyship = await deputyshipOf(gateway, id);
  return { text: deputyship ? deputyshipInWords(deputyship) : phrase('deputy.none', { person: name }) };
}

function endedInWords({ deputyName, personName }: NamedDeputyship): Text {
  return phrase('deputy.ended', { deputy: deputyName, person: personName });
}

/** A card that lists the operations which wait for the person by name, and which the deputy could decide. */
async function openCardsFor(gateway: Gateway, deputy: Person, person: Person): Promise<Card[]> {
  const viewer = { gateway, person: { ...deputy, groups: [], standsInFor: [person] } };
  const operations = await listWaitingFor(viewer, MOST_IN_LIST);
  const tasks = operations.map((operation) => ({ kind: 'vote', operation }) as const);
  return tasks.length > 0 ? [waitingCard(tasks, gateway.db.now())] : [];
}

function whyNotDeputy(by: Person, person: Person, deputy: Person): Text | undefined {
  if (deputy.id === person.id) return phrase('deputy.same_person');
  // Otherwise one member of ops could take anybody's votes.
  return deputy.id === by.id ? phrase('deputy.not_yourself') : undefined;
}

/** Names a deputy in place of any earlier one, and tells those whom it concerns. Throws if the directory cannot be asked. */
export async function nameDeputy(
  gateway: Gateway,
  author: DeputyAuthor,
  typed: DeputyArguments,
): Promise<DeputyAnswer> {
  const { directory, db } = gateway;
  const { by, at } = author;
  if (at < db.rolledBackAt) return refused(phrase('deputy.asked_before_rollback'));
  const absent = await absentPerson(gateway, by, typed.person);
  if ('text' in absent) return absent;
  const chosen = await personCalled(gateway, by, typed.deputy);
  if ('text' in chosen) return chosen;
  const [person, deputy] = await Promise.all([absent, chosen].map(({ id }) => directory.person(id)));
  if (!person || !deputy)
    return refused(phrase('deputy.no_rights', { name: (person ? chosen : absent).name }));
  const whyNot = whyNotDeputy(by, person, deputy);
  if (whyNot) return refused(whyNot);
  const period = await periodOf(gateway, author, person, typed);
  if ('problem' in period) return refused(period.problem);

  const deputyship = { ...period, person: person.id, deputy: deputy.id, namedBy: by.id, namedAt: at };
  const arrangement = deputyshipInWords({ ...deputyship, personName: person.name, deputyName: deputy.name });
  const noteWith = (hint: Text): Message => ({
    kind: 'note',
    text: joined(
      [arrangement, phrase('deputy.named_by', { by: by.name }), phrase('deputy.scope'), hint],
      ' ',
    ),
  });
  const earlier = await deputyshipOf(gateway, person.id);
  const replaced = earlier?.deputy === deputy.id ? undefined : earlier;
  const open = period.startsAt === null ? await openCardsFor(gateway, deputy, person) : [];
  const toDeputy = await directMessagesTo(
    gateway,
    author,
    deputy.id,
    noteWith(phrase('deputy.how_to_see')),
    ...open,
  );
  const messages = [
    ...toDeputy,
    ...(await directMessagesTo(gateway, author, person.id, noteWith(phrase('deputy.how_to_end')))),
    ...(replaced
      ? await directMessagesTo(gateway, author, replaced.deputy, {
          kind: 'note',
          text: endedInWords(replaced),
        })
      : []),
  ];
  const details = {
    person: by.id,
    platform: author.place.platform,
    subject: person.id,
    deputy: deputy.id,
    ...period,
  };
  if (!(await store(gateway, deputyship, { type: 'deputy_named', details }, messages)))
    return currentDeputyAnswer(gateway, person);

  const isAwayToo = directory.deputies
    .standing()
    .some(
      (own) =>
        own.person === deputy.id &&
        (own.startsAt ?? 0) < period.endsAt &&
        own.endsAt > (period.startsAt ?? 0),
    );
  const lines = [
    arrangement,
    phrase('deputy.scope'),
    replaced && endedInWords(replaced),
    isAwayToo && phrase('deputy.away_too', { deputy: deputy.name }),
    toDeputy.length === 0 && phrase('deputy.not_told', { deputy: deputy.name }),
    person.id === by.id && phrase('deputy.how_to_end'),
  ];
  return { text: joined(lines, ' ') };
}

/**
 * Sends the open cards to the deputies whose first day has come. Each is stored again as begun, a millisecond after its
 * naming, so only one process tells them, and any later command about this deputyship still overrides it.
 */
export async function announceBegunDeputies(gateway: Gateway): Promise<void> {
  const { directory } = gateway;
  for (const named of directory.deputies.inForce().filter(({ startsAt }) => startsAt !== null)) {
    const [person, deputy] = await Promise.all(
      [named.person, named.deputy].map((id) => directory.person(id)),
    );
    if (!person || !deputy) continue;
    const begun = { ...named, startsAt: null, namedAt: named.namedAt + 1 };
    const text = deputyshipInWords({ ...begun, personName: person.name, deputyName: deputy.name });
    const open = await openCardsFor(gateway, deputy, person);
    const messages = await directMessagesTo(
      gateway,
      { place: NOWHERE },
      deputy.id,
      { kind: 'note', text },
      ...open,
    );
    await store(
      gateway,
      begun,
      { type: 'deputy_began', details: { subject: person.id, deputy: deputy.id } },
      messages,
    );
  }
}

/** Ends the deputyship of the person who is named, or of the author. */
export async function endDeputyship(
  gateway: Gateway,
  author: DeputyAuthor,
  typed?: string,
): Promise<DeputyAnswer> {
  const person = await absentPerson(gateway, author.by, typed);
  return 'text' in person ? person : endDeputyshipOf(gateway, author, person);
}

/** Call it only after checking that the author is that person, or in ops. */
export async function endDeputyshipOf(
  gateway: Gateway,
  author: DeputyAuthor,
  person: Pick<Person, 'id' | 'name'>,
): Promise<DeputyAnswer> {
  const deputyship = await deputyshipOf(gateway, person.id);
  if (!deputyship) return { text: phrase('deputy.none', { person: person.name }) };
  const text = endedInWords(deputyship);
  const told = await Promise.all(
    [deputyship.deputy, person.id].map((id) => directMessagesTo(gateway, author, id, { kind: 'note', text })),
  );
  // An ending wins over whatever stands, since it only takes a right away.
  const namedAt = Math.max(author.at, deputyship.namedAt + 1);
  const end = {
    person: person.id,
    deputy: null,
    startsAt: null,
    endsAt: null,
    namedBy: author.by.id,
    namedAt,
  };
  const details = { person: author.by.id, platform: author.place.platform, subject: person.id };
  if (!(await store(gateway, end, { type: 'deputy_ended', details }, told.flat())))
    return currentDeputyAnswer(gateway, person);
  return { text: joined([text, phrase('deputy.votes_void')], ' ') };
}

/** Ops sees every deputyship, and anybody else those that they are part of. Their own come first. */
export async function deputiesCardFor(gateway: Gateway, viewer: Person): Promise<Card> {
  const { deputies } = gateway.directory;
  const lost = deputies.lost();
  const isOwn = ({ person, deputy }: Deputyship): boolean => [person, deputy].includes(viewer.id);
  const seen = [...deputies.standing(), ...lost]
    .filter((one) => isOwn(one) || isOps(gateway, viewer))
    .toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)) || b.namedAt - a.namedAt);
  const listed = await Promise.all(
    seen.slice(0, MOST_DEPUTIES_LISTED).map(async (one) => ({
      ...(await withNames(gateway, one)),
      isLost: lost.includes(one),
      mayEnd: one.person === viewer.id || isOps(gateway, viewer),
    })),
  );
  return deputiesCard(listed, seen.length, gateway.db.now());
}
