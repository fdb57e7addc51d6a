import type { Doubt } from '../value/document.ts';
import { type Kind, KINDS } from './notation.ts';

/** No amount or date is longer, and no pattern is run over anything that is. */
const VALUE_CHARACTERS = 64;

export interface Row {
  /** As a spreadsheet counts, from 1 and with the empty rows. */
  readonly number: number;
  readonly cells: string[];
}

interface Cell {
  readonly row: Row;
  readonly value: string;
  /** By each of the kind's notations. */
  readonly readings: readonly (string | undefined)[];
}

interface Column {
  readonly at: number;
  readonly cells: readonly Cell[];
  /** The notations that some value can only be read by. */
  readonly proven: readonly number[];
}

function columnOf(kind: Kind, rows: readonly Row[], at: number): Column | undefined {
  const cells: Cell[] = [];
  const proven = new Set<number>();
  let others = 0;
  let meant = false;
  for (const row of rows) {
    const value = row.cells[at] ?? '';
    if (!/\d/.test(value)) continue;
    const readings = value.length > VALUE_CHARACTERS ? [] : kind.notations.map((read) => read(value));
    const [first, second] = readings;
    if (first === undefined && second === undefined) others++;
    else {
      cells.push({ row, value, readings });
      if (kind.mayBeName(value)) continue;
      meant = true;
      if (first === undefined || second === undefined) proven.add(first === undefined ? 1 : 0);
    }
  }
  return meant && cells.length > others ? { at, cells, proven: [...proven] } : undefined;
}

/**
 * Rewrites numbers with a decimal point and no grouping, and dates as year-month-day. A value that has two readings
 * follows its column, or else the rest of the table. Where neither settles it, it stays, and is a doubt.
 */
export function normaliseColumns(header: readonly string[], rows: readonly Row[]): Doubt[] {
  return KINDS.flatMap((kind) => {
    const columns = header.flatMap((_name, at) => columnOf(kind, rows, at) ?? []);
    const inTable = [...new Set(columns.flatMap(({ proven }) => proven))];
    return columns.flatMap(({ at, cells, proven }) => {
      const [notation, rival] = proven.length > 0 ? proven : inTable;
      let doubt: Doubt | undefined;
      for (const { row, value, readings } of cells) {
        const [first = readings[1], second = first] = readings;
        const settled = notation === undefined || rival !== undefined ? undefined : readings[notation];
        const plain = first === second ? first : settled;
        if (plain !== undefined) row.cells[at] = plain;
        else doubt ??= { code: kind.code, row: row.number, column: header[at] ?? '', value };
      }
      return doubt ?? [];
    });
  });
}
