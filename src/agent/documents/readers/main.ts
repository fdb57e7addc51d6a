// The program that `readInChildProcess` starts. It takes one job from its parent and sends back what it read.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Reading, UnreadReason } from '../../../core/value/document.ts';
import { withinLimits } from '../limits.ts';
import type { PreparedPictures } from './picture.ts';

type ReaderResult = Reading | PreparedPictures | UnreadReason;
type Reader = (bytes: Uint8Array) => ReaderResult | Promise<ReaderResult>;

interface ReaderOptions {
  /** Which pages of a PDF to draw. */
  readonly pages?: readonly number[] | undefined;
}

/** Each is loaded only when it is needed, since loading takes longer than reading most files. */
const READERS = {
  pdf: async () => (await import('./pdf.ts')).readPdf,
  workbook: async () => (await import('./workbook.ts')).readWorkbook,
  word: async () => (await import('./word.ts')).readWord,
  email: async () => (await import('./email.ts')).readEmail,
  xml: async () => (await import('./xml.ts')).readXml,
  table: async () => (await import('../table.ts')).readTable,
  text: async () => (await import('../text.ts')).readText,
  async pictures({ pages }: ReaderOptions) {
    const { preparePicture, preparePages } = await import('./picture.ts');
    return (bytes: Uint8Array) => (pages ? preparePages(bytes, pages) : preparePicture(bytes));
  },
} satisfies Record<string, (options: ReaderOptions) => Promise<Reader>>;

/** The readers that give text. */
export type ReaderName = Exclude<keyof typeof READERS, 'pictures'>;

export interface ReaderLimits {
  readonly ms: number;
  readonly memoryBytes: number;
}

export interface ReaderJob extends ReaderOptions {
  readonly reader: keyof typeof READERS;
  readonly bytes: Uint8Array;
  readonly limits: ReaderLimits;
}

/** Parsing never yields, so the watch is kept by a thread of its own. It holds even if the parent has died. */
function endPast(limits: ReaderLimits): void {
  new Worker(
    `const { memoryBytes, ms } = require('node:worker_threads').workerData;
     setInterval(() => {
       if (process.memoryUsage.rss() > memoryBytes || process.uptime() * 1000 > ms) process.kill(process.pid, 'SIGKILL');
     }, 10);`,
    { eval: true, workerData: limits },
  ).unref();
}

async function resultOf({ reader, bytes, pages }: ReaderJob): Promise<ReaderResult> {
  // Loaded first, so that a broken installation is not blamed on the file.
  const read: Reader = await READERS[reader]({ pages });
  try {
    const result = await read(bytes);
    return 'pictures' in result ? result : withinLimits(result);
  } catch {
    return { code: 'damaged' };
  }
}

const [job] = (await once(process, 'message')) as [ReaderJob];
// The parent ends this process once it has the whole result. Without a parent, there is nobody to read for.
process.once('disconnect', () => process.exit());
endPast(job.limits);
process.send?.(await resultOf(job));
