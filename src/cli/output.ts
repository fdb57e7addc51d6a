import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Prints as fast as the reader takes it, so memory stays flat however much there is. */
export async function printAll(chunks: AsyncIterable<string>): Promise<void> {
  await pipeline(Readable.from(chunks, { objectMode: false }), process.stdout, { end: false }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    },
  );
}

export function table(rows: readonly (readonly string[])[]): string {
  const widths =
    rows[0]?.map((_cell, column) =>
      rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
    ) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
