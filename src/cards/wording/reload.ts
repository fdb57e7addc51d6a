import { retoldProblem, t } from '../../language/translate.ts';
import { visible } from '../../value/visible-text.ts';
import type { Note } from '../card.ts';
import { all, clipped } from './values.ts';

/** The first dozen mistakes or so. `countersign check` lists them all. */
const MISTAKES_CHARACTERS = 2500;

export function refusedConfigNote(why: string): Note {
  return {
    kind: 'note',
    text: t`The new config was not put in force, and the old one still is.\n\n${clipped(visible(retoldProblem(why)), MISTAKES_CHARACTERS)}`,
    footnote: t`It is tried again when the file changes. To check it first: countersign check`,
  };
}

export function otherTenant(file: string): string {
  return `${file} names another \`tenant\`, and that needs a restart. Restart Countersign, or put the old name back.`;
}

export function cutShort(file: string): string {
  return `${file} was written in place and lacks what it used to end with, so it may be half-written. If it is whole, end it with a line of three dots (...), or send Countersign SIGHUP.`;
}

export function restartNote(file: string, settings: readonly string[]): Note {
  return {
    kind: 'note',
    text: t`${file} was reloaded, except for what needs a restart: ${all(settings)}. Until then Countersign goes on with the old values of these.`,
  };
}
