import { AsyncLocalStorage } from 'node:async_hooks';
import type { Reader } from './languages.ts';

export { type Language, LANGUAGES, type Reader } from './languages.ts';

/** The command line, logs, and whatever is hashed or stored for several readers. */
export const NEUTRAL: Reader = { language: 'en', timeZone: 'UTC' };

const awaited = new AsyncLocalStorage<Reader>();
let immediate: Reader | undefined;

export function reader(): Reader {
  return immediate ?? awaited.getStore() ?? NEUTRAL;
}

/** For text that is made at once. It costs two assignments. */
export function writtenFor<Result>(whom: Reader, write: () => Result): Result {
  const outer = immediate;
  immediate = whom;
  try {
    return write();
  } finally {
    immediate = outer;
  }
}

/** For work that awaits. Node tracks promises only from the first `run` on, so English in UTC never pays for that. */
export function attending<Result>(whom: Reader, work: () => Promise<Result>): Promise<Result> {
  const { language, timeZone } = reader();
  return whom.language === language && whom.timeZone === timeZone ? work() : awaited.run(whom, work);
}
