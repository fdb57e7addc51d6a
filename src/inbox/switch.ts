import { rebuffInWords } from '../cards/wording/answers.ts';
import { holdHash, switchInWords, unknownSubject } from '../cards/wording/holds.ts';
import { isResolver, rebuffed, type Verdict } from '../gateway/decision.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { type Hand, subjectsOf, switchHold } from '../gateway/holds.ts';
import type { HoldOn } from '../policy/hold.ts';
import { nearest } from '../value/nearest.ts';
import type { Person } from '../value/person.ts';
import type { Reply } from './reply.ts';

export interface Switching extends HoldOn {
  readonly stop: boolean;
}

/** Throws or lifts the stop switch that was named in whatever letter case, and says what came of it. */
export async function operateSwitch(
  gateway: Gateway,
  { stop, ...typed }: Switching,
  hand: Hand,
): Promise<{ done: boolean; text: string }> {
  const subjects = subjectsOf(gateway, typed.kind);
  const subject =
    subjects.find((name) => name === typed.subject) ??
    subjects.find((name) => name.toLowerCase() === typed.subject.toLowerCase());
  if (subject === undefined)
    return { done: false, text: unknownSubject(typed, nearest(typed.subject, subjects)) };
  const on = { kind: typed.kind, subject };
  return { done: true, text: switchInWords(on, stop, await switchHold(gateway, on, stop, hand)) };
}

export function notForThem({ config }: Gateway): { code: 'not_yours_to_stop'; groups: readonly string[] } {
  return { code: 'not_yours_to_stop', groups: config.reconciliation?.resolvers ?? [] };
}

export async function obeySwitch(
  reply: Reply,
  person: Person,
  switching: Switching,
  note: string,
): Promise<void> {
  const { gateway, request } = reply;
  if (!isResolver(gateway, person)) return reply.say(rebuffInWords(notForThem(gateway)));
  const { text } = await operateSwitch(gateway, switching, {
    person,
    platform: request.place.platform,
    note,
  });
  // The switch has raised the generation, and all that is left to commit is this answer.
  reply.generation = undefined;
  reply.say(text);
}

/** The button on the card that stands in the ops channel while a switch is thrown. */
export async function pressResume(
  gateway: Gateway,
  person: Person,
  hash: string,
  platform: string,
): Promise<Verdict> {
  if (!isResolver(gateway, person)) return rebuffed(notForThem(gateway));
  const hold = (await gateway.refresh()).holds.find(
    (each) => each.kind !== 'person' && holdHash(each) === hash,
  );
  if (!hold) return rebuffed({ code: 'stale_hash' });
  const { text } = await operateSwitch(
    gateway,
    { kind: hold.kind, subject: hold.subject, stop: false },
    { person, platform },
  );
  return { kind: 'decided', text };
}
