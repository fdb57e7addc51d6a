/** Large enough that round trips do not count, and small enough to stay in the young heap. */
const ROWS_PER_PAGE = 2000;

/** Reads on from each page's last row, so memory stays flat and no transaction stays open. */
export async function* pages<Row>(
  read: (last: Row | undefined, limit: number) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  let last: Row | undefined;
  do {
    const page = await read(last, ROWS_PER_PAGE);
    last = page[ROWS_PER_PAGE - 1];
    if (page.length > 0) yield page;
  } while (last);
}
