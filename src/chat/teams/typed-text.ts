import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';
import { plainSpaces } from '../spaces.ts';
import type { Activity } from './activity.ts';

/** Words, or the name that a mention shows. */
type Piece = string | { readonly label: string };
type Entity = Activity['entities'][number];

const AT = /<at(?: [^<>]*)?>([^<]*)<\/at>/;
const BLOCKS = new Set(['p', 'div', 'li', 'tr', 'pre', 'blockquote', 'codeblock', 'h1', 'h2', 'h3']);

/**
 * Undoes what Teams did to a message, and takes out the bot's own mention. Other people become `@` and their
 * id, which `accounts` may improve on: anyone can take a display name.
 */
export function asTyped(activity: Activity, accounts: ReadonlyMap<string, string>): string {
  const html = activity.attachments?.find(({ contentType }) => contentType === 'text/html')?.content;
  // Only the HTML tells a typed "<" or "&amp;" from markup.
  const pieces = typeof html === 'string' && html !== '' ? fromHtml(html) : fromText(activity.text ?? '');
  const unused = [...activity.entities];
  const bot = activity.recipient.id;
  const parts: string[] = [];
  let last: Entity | undefined;
  let between = '';
  const keepBetween = (): void => {
    // The comma or colon of "@Countersign, please" belongs to the address, as does the space after it.
    parts.push(last?.mentioned.id === bot ? between.replace(/^[,:]? ?/, '') : between);
  };
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      between += plainSpaces(piece);
      continue;
    }
    // Teams makes a mention of each word of a name, with or without an entity for each.
    const before = between.trim() === '' ? last : undefined;
    const entity = take(unused, piece.label) ?? (before && shows(before, piece.label) ? before : undefined);
    const { id, aadObjectId } = entity?.mentioned ?? {};
    if (id === undefined || id !== before?.mentioned.id) {
      keepBetween();
      if (id === undefined) parts.push(`@${piece.label}`);
      else if (id !== bot) parts.push(`@${aadObjectId ?? accounts.get(id) ?? id}`);
    }
    last = entity;
    between = '';
  }
  keepBetween();
  return parts.join('').replaceAll('\r\n', '\n').trim();
}

function shows({ text, mentioned }: Entity, label: string): boolean {
  return (
    decodeHTMLStrict(AT.exec(text ?? '')?.[1] ?? '') === label || ` ${mentioned.name} `.includes(` ${label} `)
  );
}

/** The entities come in the order of the mentions, which settles it where names are alike or `text` is missing. */
function take(unused: Entity[], label: string): Entity | undefined {
  const at = unused.findIndex((entity) => shows(entity, label));
  const nameless = unused.findIndex(({ text, mentioned }) => !text && !mentioned.name);
  const index = at === -1 ? nameless : at;
  return index === -1 ? undefined : unused.splice(index, 1)[0];
}

/** Entities are decoded last and once, so that a typed "<at>" stays as it is. */
function fromText(text: string): Piece[] {
  return text
    .split(AT)
    .map((part, at) => (at % 2 === 0 ? decodeHTMLStrict(part) : { label: decodeHTMLStrict(part) }));
}

function fromHtml(html: string): Piece[] {
  const pieces: Piece[] = [];
  /** For each open element: its attributes, and where its content begins. */
  const open: { readonly attributes: Record<string, string>; readonly start: number }[] = [];
  let inCode = 0;
  const endLine = (): void => {
    if (pieces.at(-1) !== '\n') pieces.push('\n');
  };
  const wordsFrom = (start: number): string =>
    pieces
      .splice(start)
      .map((piece) => (typeof piece === 'string' ? piece : piece.label))
      .join('');

  new Parser(
    {
      onopentag(tag, attributes) {
        if (BLOCKS.has(tag)) endLine();
        if (tag === 'pre' || tag === 'code') inCode += 1;
        open.push({ attributes, start: pieces.length });
      },
      ontext(text) {
        // Line ends between tags only lay out the HTML.
        if (inCode > 0 || !/^\s*\n\s*$/.test(text)) pieces.push(text);
      },
      onclosetag(tag) {
        const { attributes = {}, start = 0 } = open.pop() ?? {};
        const { itemtype = '', href, alt = '' } = attributes;
        if (tag === 'pre' || tag === 'code') inCode -= 1;
        if (tag === 'at' || itemtype.endsWith('/Mention')) pieces.push({ label: wordsFrom(start) });
        // Someone else's words, which the sender did not type.
        else if (itemtype.endsWith('/Reply')) pieces.splice(start);
        else if (tag === 'a' && href) pieces.push(linked(wordsFrom(start), href));
        else if (tag === 'emoji' || itemtype.endsWith('/Emoji')) pieces.push(alt);
        else if (tag === 'br') pieces.push('\n');
        else if (tag === 'td' || tag === 'th') pieces.push('\t');
        else if (BLOCKS.has(tag)) endLine();
      },
    },
    { recognizeSelfClosing: true },
  ).end(html);
  return pieces;
}

/** Where a link's label and destination really differ, both stay visible. */
function linked(label: string, href: string): string {
  const bare = (url: string): string =>
    url
      .replace(/^(?:mailto:|tel:|https?:\/\/)/i, '')
      .replace(/\/$/, '')
      .toLowerCase();
  return bare(label) === bare(href) ? label : `${label} (${href.replace(/^(?:mailto|tel):/, '')})`;
}
