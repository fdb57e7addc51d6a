import { fork } from 'node:child_process';
import { join } from 'node:path';
import PQueue from 'p-queue';
import type { Reading, UnreadReason } from '../../core/value/document.ts';
import { PACKAGE_FOLDER } from '../../core/value/package-folder.ts';
import { MEGABYTE, PICTURES_MS, READER_MEMORY_BYTES, READER_MS, READERS_AT_ONCE } from './limits.ts';
import type { ReaderJob, ReaderLimits, ReaderName } from './readers/main.ts';
import type { PreparedPictures } from './readers/picture.ts';

/** Always the built program, since Node cannot start TypeScript. */
const PROGRAM = join(PACKAGE_FOLDER, 'dist/src/agent/documents/readers/main.js');
/** The part of the memory limit that the heap may take. Without a limit, V8 lets garbage grow past the whole. */
const HEAP_SHARE = 0.7;

const processes = new PQueue({ concurrency: READERS_AT_ONCE });

function run<Result>(job: ReaderJob): Promise<Result | UnreadReason> {
  return new Promise((resolve, reject) => {
    const child = fork(PROGRAM, {
      env: {},
      execArgv: [`--max-old-space-size=${Math.floor((job.limits.memoryBytes * HEAP_SHARE) / MEGABYTE)}`],
      stdio: 'ignore',
      serialization: 'advanced',
      timeout: job.limits.ms,
      killSignal: 'SIGKILL',
    });
    child.once('error', reject);
    child.once('message', (result: Result | UnreadReason) => {
      resolve(result);
      child.kill('SIGKILL');
    });
    child.once('exit', (code, signal) => {
      // Out of time or memory, by our limits or by V8's, which ends with either of the last two signals.
      if (signal === 'SIGKILL' || signal === 'SIGABRT' || signal === 'SIGTRAP')
        resolve({ code: 'too_complex' });
      else reject(new Error(`The ${job.reader} reader ended with ${signal ?? code}.`));
    });
    // A process that was ended takes no more input. Its end is what is reported.
    child.send(job, () => undefined);
  });
}

/**
 * Reads a file in a process of its own, which can be ended whatever it is doing, and is given none of our
 * environment's secrets.
 */
export function readInChildProcess(
  reader: ReaderName,
  bytes: Uint8Array,
  { ms = READER_MS, memoryBytes = READER_MEMORY_BYTES }: Partial<ReaderLimits> = {},
): Promise<Reading | UnreadReason> {
  return processes.add(() => run<Reading>({ reader, bytes, limits: { ms, memoryBytes } }));
}

/** The same for a picture file or, with `pages`, those pages of a PDF. */
export function prepareInChildProcess(
  bytes: Uint8Array,
  pages?: readonly number[],
): Promise<PreparedPictures | UnreadReason> {
  const limits = { ms: PICTURES_MS, memoryBytes: READER_MEMORY_BYTES };
  return processes.add(() => run<PreparedPictures>({ reader: 'pictures', bytes, pages, limits }));
}
