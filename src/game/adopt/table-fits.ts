// Which way a table's rows lie on the screen, from where its changed bytes showed.
import { type Rect, rectBetween, union } from '../../base/geometry.ts';
import type { ReadOptions } from '../../formats/format.ts';
import type { StoredBytes } from '../../formats/storage/bytes.ts';
import { type Axes, hasAxis } from '../../level/storage.ts';
import { type Change, type Showing, SIDE } from './byte-changes.ts';
import { type CellOnScreen, type Fit, fitAxis } from './placing.ts';
import type { Candidate } from './table-candidates.ts';
import { mapped, unitOfRow } from './table-forms.ts';

type Axis = 'x' | 'y';

/** How one of a table's axes lies. If it is flipped, the origins are those of its far edge. */
export interface AxisFit extends Fit {
  isFlipped: boolean;
}

export interface TableFit {
  /** Of the table's own rows. */
  form: ReadOptions;
  stored: StoredBytes;
  byColumns: boolean;
  /** By the screen's axes. */
  x: AxisFit;
  y: AxisFit;
  mirrorAt: Showing['mirrorAt'];
  /** How many changes showed where it says. */
  explained: number;
}

/** The share of a tile's side that at least one change covers. */
const LEAST_FILLED = 0.4;

export const axesOf = (x: unknown, y: unknown): Axes | undefined =>
  x && y ? 'both' : x ? 'x' : y ? 'y' : undefined;

/** The cells of the table that a change is to, or all those of its run. */
function cellsChanged(candidate: Candidate, stored: StoredBytes, { offset, byte }: Change) {
  const { bits, lowBitsFirst, packed, skip = 0 } = stored.storage;
  const { size, cells: count } = unitOfRow(candidate, bits);
  const { elementSize = 1 } = candidate.declared;
  const mask = (candidate.bytes[offset] ^ byte) << (8 * ((offset - skip * elementSize) % size));
  const isChanged = ({ column }: { column: number }) => {
    const place = lowBitsFirst ? column % count : count - 1 - (column % count);
    return (mask >>> (place * bits)) & ((1 << bits) - 1);
  };
  const cells = stored.cellsAt(offset).filter((cell) => bits >= 8 || packed || isChanged(cell));
  return cells.reduce<Rect | undefined>(
    (all, cell) => union(all, rectBetween(cell, cell)),
    undefined,
  );
}

/** The forms under which at least `fewest` changes showed in their cells, and how each then lies. */
export function fitsOf(
  candidate: Candidate,
  forms: Iterable<ReadOptions>,
  showings: Showing[],
  fewest: number,
  given: ReadOptions,
): TableFit[] {
  // Forms of one row length agree on the rows, whatever the size of their cells.
  const known = new Map<string, Fit>();
  const axisFits = (seen: { cells: Rect; pixels: Rect }[], own: Axis, axis: Axis, tile?: number) =>
    (given.flip ? [hasAxis(given.flip, axis)] : [false, true]).flatMap(
      (isFlipped): AxisFit | [] => {
        const along = seen.map(({ cells, pixels }): CellOnScreen => ({
          cell: isFlipped ? -cells[own] - cells[SIDE[own]] : cells[own],
          cells: cells[SIDE[own]],
          pixel: pixels[axis],
          pixels: pixels[SIDE[axis]],
        }));
        const key = `${tile} ${along.map(Object.values)}`;
        if (!known.has(key)) known.set(key, fitAxis(along, tile));
        const fit = known.get(key)!;
        return fit.explained >= fewest ? { ...fit, isFlipped } : [];
      },
    );
  const fits: TableFit[] = [];
  for (const form of forms) {
    const stored = mapped(candidate, form);
    if (!stored) continue;
    for (const { changes, mirrorAt } of showings) {
      if (given.mirror && given.mirror !== axesOf(mirrorAt.x, mirrorAt.y)) continue;
      const seen = changes.flatMap((change) => {
        const cells = cellsChanged(candidate, stored, change);
        return cells ? { cells, pixels: change.pixels } : [];
      });
      for (const byColumns of given.byColumns ? [true] : [false, true]) {
        for (const rows of axisFits(seen, 'y', byColumns ? 'x' : 'y')) {
          for (const columns of axisFits(seen, 'x', byColumns ? 'y' : 'x', rows.tile)) {
            const [x, y] = byColumns ? [rows, columns] : [columns, rows];
            // Large enough tiles would hold any change.
            const fills = ({ pixels }: Change) =>
              Math.max(pixels.width / x.tile, pixels.height / y.tile) >= LEAST_FILLED;
            if (!changes.some(fills)) continue;
            const explained = Math.min(x.explained, y.explained);
            fits.push({ form, stored, byColumns, x, y, mirrorAt, explained });
          }
        }
      }
    }
  }
  return fits;
}
