import { plainSpaces } from '../spaces.ts';

const MARKUP = /<([^<>|]*)(?:\|([^<>]*))?>/g;
const MENTION = /<@([^<>|]+)(?:\|[^<>]*)?>/g;
const ENTITIES: Readonly<Record<string, string>> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

export interface Typed {
  readonly text: string;
  readonly mentionsBot: boolean;
  readonly opensWithMention: boolean;
}

/** Undoes what Slack's composer and servers did to a message, and takes out the bot's own mention. */
export function asTyped(markup: string, botUserId: string): Typed {
  const visible = plainSpaces(markup).trim();
  const parts: string[] = [];
  let end = 0;
  for (const { 0: mention, 1: account, index } of visible.matchAll(MENTION)) {
    if (account !== botUserId) continue;
    parts.push(visible.slice(end, index));
    end = index + mention.length;
    // The comma or colon of "@Countersign, please" belongs to the address, as does the space after it.
    if (index === 0 && /[,:]/.test(visible.charAt(end))) end += 1;
    if (visible[end] === ' ' && visible[index - 1] === ' ') end += 1;
  }
  // Entities come last and in one pass, so that typed angle brackets and a typed "&amp;" stay as they are.
  const text = [...parts, visible.slice(end)]
    .join('')
    .replace(MARKUP, (_, target: string, name: string | undefined) => unwrapped(target, name))
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity)
    .trim();
  return { text, mentionsBot: parts.length > 0, opensWithMention: /^<(?:@|!subteam\^)/.test(visible) };
}

function unwrapped(target: string, name: string | undefined): string {
  // People and groups stay as ids: anyone can take a display name.
  if (target.startsWith('@')) return target;
  if (target.startsWith('!subteam^')) return `@${target.slice('!subteam^'.length)}`;
  if (target.startsWith('!date^')) return name ?? '';
  if (target.startsWith('!')) return `@${target.slice(1)}`;
  if (target.startsWith('#')) return name ? `#${name}` : target;

  const address = target.replace(/^(?:mailto|tel):/, '');
  if (!name) return address;
  const addedBySlack = name === target || name === address || name === target.replace(/^https?:\/\//, '');
  return addedBySlack ? name : `${name} (${address})`;
}
