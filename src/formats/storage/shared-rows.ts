import { InputError, type Place } from '../../base/errors.ts';
import { boundsOf, cropGrid, type Grid, rowOf } from '../../level/grid.ts';

/** What to do when a row is painted that several pointers share. */
export const SHARED_ROW_CHOICES = ['all', 'own'] as const;
export type SharedRows = (typeof SHARED_ROW_CHOICES)[number];

/** Only the user can say whether the other rows should change too. */
export class SharedRowsError extends InputError {
  constructor(row: number, others: string, place?: Place) {
    super(
      `row ${row} is stored once for itself and for ${others}; --shared-rows all changes them ` +
        'all, and --shared-rows own gives it a row of its own',
      place,
    );
  }
}

export function rowsNamed(rows: number[]): string {
  const more = rows.length > 8 ? ` and ${rows.length - 8} more` : '';
  return `${rows.length > 1 ? 'rows' : 'row'} ${rows.slice(0, 8).join(', ')}${more}`;
}

/** The rows that lie at each start. */
export function groupRows(starts: number[]): number[][] {
  const groups = new Map<number, number[]>();
  starts.forEach((start, row) => groups.get(start)?.push(row) ?? groups.set(start, [row]));
  return [...groups.values()];
}

export function isSameRow(grid: Grid, row: number, other: Grid, otherRow = row): boolean {
  const cells = rowOf(other, otherRow);
  return grid.width === other.width && rowOf(grid, row).every((cell, at) => cell === cells[at]);
}

/** `grid` with what was painted in any row of a group painted in them all. */
export function paintSharers(old: Grid, grid: Grid, groups: number[][]): Grid {
  const painted = cropGrid(grid, boundsOf(grid));
  for (const rows of groups) {
    const was = rowOf(old, rows[0]);
    for (let column = 0; rows.length > 1 && column < grid.width; column++) {
      const cellOf = (row: number) => grid.cells[row * grid.width + column];
      const changed = rows.filter((row) => cellOf(row) !== was[column]);
      if (changed.length === 0) continue;
      const rival = changed.find((row) => cellOf(row) !== cellOf(changed[0]));
      if (rival !== undefined) {
        throw new InputError(
          `rows ${changed[0]} and ${rival} are stored as one, and are painted differently in column ${column}`,
        );
      }
      for (const row of rows) painted.cells[row * grid.width + column] = cellOf(changed[0]);
    }
  }
  return painted;
}
