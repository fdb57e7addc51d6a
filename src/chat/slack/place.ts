import type { Place } from '../../value/person.ts';

/** The id of a conversation between the bot and one person starts with D. */
export function placeAt(channel: string, thread?: string): Place {
  return { platform: 'slack', channel, thread, ...(channel.startsWith('D') && { direct: true }) };
}
