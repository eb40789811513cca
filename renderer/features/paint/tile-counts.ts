import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Rect } from '../../../src/base/geometry.ts';
import { boundsOf, countBytes, type Grid, valueCount } from '../../../src/level/grid.ts';
import { afterNextFrame } from '../../canvas/redraw.ts';
import { activeDoc, useDocuments } from '../../state/documents.ts';
import { onCellsChanged } from '../../state/edits.ts';

const LEAST_ROWS_IN_BAND = 16;
const CELLS_COUNTED_AT_ONCE = 128 * 1024;
const PAUSE_MS = 150;
const SLICE_MS = 3;

/** How many cells of the level in hand hold each value, and the values that any cell holds. */
export const useTileCounts = create<{ counts: Uint32Array; used: number[] }>(() => ({
  counts: new Uint32Array(),
  used: [],
}));

let counted: Grid | undefined;
let bands: Uint32Array[] = [];
let totals = new Uint32Array();
const stale = new Set<number>();
let cancel: (() => void) | undefined;

/** Enough that a band's counts take less memory than its cells, even for 16-bit values. */
function rowsInBand(grid: Grid): number {
  return Math.max(LEAST_ROWS_IN_BAND, Math.ceil((4 * valueCount(grid)) / grid.width));
}

function publish(): void {
  const used: number[] = [];
  for (let value = 0; value < totals.length; value++) if (totals[value] > 0) used.push(value);
  const before = useTileCounts.getState().used;
  useTileCounts.setState({ counts: totals.slice(), used: shallow(used, before) ? before : used });
}

/** Only the bands of rows that changed are counted again, a little at a time between frames. */
function countSome(): void {
  const { width, cells } = counted!;
  const length = rowsInBand(counted!) * width;
  const deadline = performance.now() + SLICE_MS;
  for (const band of stale) {
    if (performance.now() > deadline) return void (cancel = afterNextFrame(countSome));
    const counts = countBytes({ cells: cells.subarray(band * length, (band + 1) * length) });
    const before = bands[band];
    for (let value = 0; value < counts.length; value++)
      totals[value] += counts[value] - (before ? before[value] : 0);
    bands[band] = counts;
    stale.delete(band);
  }
  publish();
}

function recount({ y, height }: Rect): void {
  const rows = rowsInBand(counted!);
  for (let band = Math.floor(y / rows); band * rows < y + height; band++) stale.add(band);
  // Counted at once, a small edit is shown in the same frame. A large one waits for a pause.
  cancel?.();
  const workInBand = Math.min(rows, counted!.height) * counted!.width + valueCount(counted!);
  if (stale.size * workInBand <= CELLS_COUNTED_AT_ONCE) countSome();
  else cancel = afterNextFrame(countSome, PAUSE_MS);
}

export function keepTileCounts(): void {
  onCellsChanged(({ level }, area) => level.grid === counted && recount(area));
  useDocuments.subscribe(() => {
    const grid = activeDoc()?.level.grid;
    if (!grid || grid === counted) return;
    [counted, bands, totals] = [grid, [], new Uint32Array(valueCount(grid))];
    stale.clear();
    recount(boundsOf(grid));
  });
}
