import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { ConfigError } from './error.ts';

/** In bytes. 500 tools, 2,000 rules and 5,000 people take about a fifth of it. */
export const MAX_FILE_BYTES = 5 * 1024 * 1024;

const UNREADABLE: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file. Name the config with --config FILE.',
  EISDIR: 'This is a folder. Name the config file in it with --config FILE.',
  EACCES: 'This user may not read the file. Change its permissions, or run as its owner.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'The file is not UTF-8 text. Save it again as UTF-8.',
};

/** The file's text, with `\n` for every line end, and accents composed as a target's data has them. */
export async function readSource(file: string): Promise<string> {
  try {
    const bytes = await buffer(createReadStream(file, { end: MAX_FILE_BYTES }));
    if (bytes.length > MAX_FILE_BYTES) {
      throw new ConfigError(
        `${file}: The file is over ${MAX_FILE_BYTES / 1024 ** 2} MB, the most that a config may be. Check that it is the right file.`,
      );
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replaceAll(/\r\n?/g, '\n').normalize();
  } catch (error) {
    const cause = UNREADABLE[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause === undefined ? error : new ConfigError(`${file}: ${cause}`);
  }
}
