import { createRequire } from 'node:module';
import { extname } from 'node:path';
import type { Extract, Reading, UnreadReason } from '../../core/value/document.ts';
import { parseOwn } from '../../core/value/json.ts';
import { readInChildProcess } from './child-process.ts';
import { FILE_BYTES, SMALL_TEXT_BYTES, TEXT_BYTES, withinLimits } from './limits.ts';
import { PictureReader } from './picture-reader.ts';
import type { ReaderName } from './readers/main.ts';
import { readText } from './text.ts';

export interface Extractor {
  /** Part of the cache's key. Raise its number whenever the same file would come out differently. */
  readonly version: string;
  readonly mostBytes: number;
  /** Set where the whole file is for a model to read. */
  readonly isPicture?: true;
  read(bytes: Uint8Array): Promise<Reading | UnreadReason>;
}

const pinned: Record<string, string> = createRequire(import.meta.url)(
  'countersign/package.json',
).dependencies;

function inOwnProcess(reader: ReaderName, revision: number, ...libraries: string[]): Extractor {
  return {
    version: [`${reader} ${revision}`, ...libraries.map((name) => `${name} ${pinned[name]}`)].join(', '),
    mostBytes: FILE_BYTES,
    read: (bytes) => readInChildProcess(reader, bytes),
  };
}

function forText(large: Extractor, readSmall: Extractor['read']): Extractor {
  return {
    version: large.version,
    mostBytes: TEXT_BYTES,
    read: (bytes) => (bytes.length > SMALL_TEXT_BYTES ? large.read(bytes) : readSmall(bytes)),
  };
}

const table = forText(inOwnProcess('table', 5, 'papaparse'), async (bytes) =>
  (await import('./table.ts')).readTable(bytes),
);
const text = forText(inOwnProcess('text', 1), async (bytes) => readText(bytes));

const picture: Extractor = {
  version: 'picture 1',
  mostBytes: FILE_BYTES,
  isPicture: true,
  read: async () => ({ text: '', doubts: [] }),
};

/** These two read JSON that Countersign itself made of a part of a message. */
export const pastedCells: Extractor = {
  version: `cells 1, ${table.version}`,
  mostBytes: TEXT_BYTES,
  read: async (bytes) => (await import('./table.ts')).readCells(parseOwn(Buffer.from(bytes).toString())),
};
export const forwardedMessage: Extractor = {
  version: 'forwarded 1',
  mostBytes: TEXT_BYTES,
  read: async (bytes) => parseOwn<Extract>(Buffer.from(bytes).toString()),
};

const BY_ENDING: readonly [RegExp, Extractor | UnreadReason][] = [
  [/^\.pdf$/, inOwnProcess('pdf', 3, 'unpdf', '@xmldom/xmldom')],
  [/^\.xls[xm]$/, inOwnProcess('workbook', 2, 'hucre', 'numfmt')],
  [/^\.doc[xm]$/, inOwnProcess('word', 1, 'mammoth', 'htmlparser2')],
  [/^\.eml$/, inOwnProcess('email', 2, 'postal-mime', 'htmlparser2')],
  [/^\.xml$/, inOwnProcess('xml', 1, '@xmldom/xmldom', 'unpdf')],
  [/^\.[ct]sv$/, table],
  // A snippet in Slack has no ending.
  [/^(\.(txt|text|md|log|json|ya?ml))?$/, text],
  [/^\.(xlsb?|ods|numbers)$/, { code: 'workbook' }],
  [/^\.(doc|odt|rtf|pages)$/, { code: 'old_word' }],
  [/^\.msg$/, { code: 'outlook_message' }],
  [/^\.(png|jpe?g|jfif|gif|webp|tiff?)$/, picture],
  [/^\.(hei[cf]|avif|bmp)$/, { code: 'picture' }],
];

/** Told by the name, so that what cannot be read is never downloaded. */
export function extractorFor(name: string): Extractor | UnreadReason {
  const ending = extname(name.trim()).toLowerCase();
  return BY_ENDING.find(([endings]) => endings.test(ending))?.[1] ?? { code: 'unsupported' };
}

export function charactersIn({ text, title = '' }: Extract): number {
  return text.length + title.length;
}

/** A PDF whose scanned pages cannot be read still gives its other pages, and keeps its `scannedPages`. */
async function withPictures(
  reading: Reading,
  bytes: Uint8Array,
  pictureReader: PictureReader,
): Promise<Reading | UnreadReason> {
  const result = await pictureReader.complete(reading, bytes);
  if (!('code' in result) || reading.text === '') return result;
  const doubts = reading.doubts.map((doubt) =>
    doubt.code === 'blank_pages' ? { ...doubt, why: result } : doubt,
  );
  return { ...reading, doubts };
}

export async function extract(
  extractor: Extractor,
  bytes: Uint8Array,
  pictureReader = new PictureReader(),
): Promise<Reading | UnreadReason> {
  if (bytes.length > extractor.mostBytes) return { code: 'too_large', limit: extractor.mostBytes };
  if (bytes.length === 0) return { code: 'empty' };
  const read = withinLimits(await extractor.read(bytes));
  if ('code' in read) return read;
  const result =
    extractor.isPicture || read.scannedPages ? await withPictures(read, bytes, pictureReader) : read;
  return 'code' in result || result.text !== '' ? result : { code: 'empty' };
}
