// The pages compile this file too, so it imports nothing of Node's.
export const LANGUAGES = ['en', 'de'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Whom a text is being written for. */
export interface Reader {
  readonly language: Language;
  readonly timeZone: string;
}
