import type { Scope, Vocabulary } from '../core/expression/scope.ts';
import { sentAtOf } from '../core/expression/time-slots.ts';
import type { WallClock } from '../core/value/local-time.ts';
import type { Place, PlatformName } from '../core/value/person.ts';
import type { Tally } from './tally.ts';

type Channels = ReadonlyMap<string, Readonly<Partial<Record<PlatformName, string>>>>;

/** What a rule may name beyond what its tool may. */
export function ruleVocabulary(own: Vocabulary, tallies: readonly Tally[] = []): Vocabulary {
  const history = tallies.map(({ name }) => name);
  return {
    ...own,
    names: [
      ...own.names,
      'caller',
      'channel',
      'plan',
      'time',
      'sentAt',
      ...(history.length > 0 ? (['history'] as const) : []),
    ],
    history,
  };
}

/** Where and in which plan it was asked for, and the time for which it is judged: that of the sending. */
export function circumstances(
  { channels, clock }: { readonly channels: Channels; readonly clock: WallClock },
  { platform, channel: id, direct }: Place,
  at: number,
  plan = '',
): Pick<Scope, 'channel' | 'plan' | 'time' | 'sentAt'> {
  const name = [...channels].find(([, ids]) => ids[platform] === id)?.[0] ?? '';
  return {
    channel: { id, name, platform, direct: direct === true },
    plan,
    time: clock(at),
    sentAt: sentAtOf(at),
  };
}
