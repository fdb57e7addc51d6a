import type { KnownBlock, PlainTextElement, RichTextElement } from '@slack/web-api';
import { pieces } from '../pieces.ts';

// In rich text a link or mention is an element of its own, so nothing inside a `text` element can be one.

export type Run = RichTextElement;

export interface Paragraph {
  readonly type: 'rich_text_section' | 'rich_text_quote';
  readonly elements: Run[];
}

/** Characters in one block. Even if JSON spells each with six, the block still fits in a message. */
export const BLOCK_CHARACTERS = 2000;

export const plain = (text: string): Run => ({ type: 'text', text });
export const bold = (text: string): Run => ({ type: 'text', text, style: { bold: true } });
export const italic = (text: string): Run => ({ type: 'text', text, style: { italic: true } });
export const code = (text: string): Run => ({ type: 'text', text, style: { code: true } });
export const emoji = (name: string): Run => ({ type: 'emoji', name });
export const line = (...elements: Run[]): Paragraph => ({ type: 'rich_text_section', elements });
export const quote = (...elements: Run[]): Paragraph => ({ type: 'rich_text_quote', elements });
export const label = (text: string): PlainTextElement => ({ type: 'plain_text', text, emoji: false });

/** Slack does not say what `plain_text` makes of angle brackets and entities, so it is given none. */
export function suitsLabel(text: string, limit: number): boolean {
  return text.length <= limit && text.trim() !== '' && !/[<>\n]|&#?\w+;/.test(text);
}

/** For the top-level `text`, which Slack reads as markup. */
export function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/**
 * The paragraphs, one under another, in as many blocks as they need. Only a paragraph that is longer than
 * a block is split. Empty text, which Slack refuses, is left out.
 */
export function richText(paragraphs: readonly Paragraph[]): KnownBlock[] {
  const blocks: Paragraph[][] = [];
  let block: Paragraph[] = [];
  let room = -1;

  for (const { type, elements } of paragraphs.flatMap(fitted)) {
    const length = lengthOf(elements);
    if (length > room) {
      blocks.push((block = []));
      room = BLOCK_CHARACTERS;
    }
    room -= length + 1;

    // Sections that follow one another may be shown side by side, so lines share one and carry their breaks.
    const last = block.at(-1);
    if (last?.type === 'rich_text_section' && type === last.type) append(last, [plain('\n'), ...elements]);
    else block.push(append({ type, elements: [] }, elements));
  }
  return blocks.map((elements) => ({ type: 'rich_text', elements }));
}

function fitted({ type, elements }: Paragraph): Paragraph[] {
  const parts: Paragraph[] = [];
  let part: Run[] = [];
  let room = -1;
  for (const run of elements.flatMap(split)) {
    const length = lengthOf([run]);
    if (length > room) {
      parts.push({ type, elements: (part = []) });
      room = BLOCK_CHARACTERS;
    }
    room -= length;
    part.push(run);
  }
  return parts;
}

function split(run: Run): Run[] {
  return run.type === 'text' ? pieces(run.text, BLOCK_CHARACTERS).map((text) => ({ ...run, text })) : [run];
}

function lengthOf(runs: readonly Run[]): number {
  return runs.reduce((sum, run) => sum + (run.type === 'text' ? run.text.length : 0), 0);
}

/** Plain runs are merged, since each one's JSON counts towards the size of the message. */
function append(paragraph: Paragraph, runs: readonly Run[]): Paragraph {
  const { elements } = paragraph;
  for (const run of runs) {
    const last = elements.at(-1);
    if (last?.type === 'text' && run.type === 'text' && !last.style && !run.style) {
      elements[elements.length - 1] = plain(last.text + run.text);
    } else elements.push(run);
  }
  return paragraph;
}
