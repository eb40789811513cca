import { type Cell, sameCell } from '../../src/base/geometry.ts';
import { clamp } from '../../src/base/numbers.ts';
import type { Grid } from '../../src/level/grid.ts';
import { activeDoc, useDocuments } from '../state/documents.ts';
import { usePointer } from '../state/pointer.ts';

const STEPS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -10],
  PageDown: [0, 10],
};

function onGrid({ width, height }: Grid, { column, row }: Cell): Cell {
  return { column: clamp(column, 0, width - 1), row: clamp(row, 0, height - 1) };
}

/** After a change of tab, a resize or a reload, the cursor is on the nearest cell. */
export function keepCursorOnGrid(): void {
  useDocuments.subscribe(() => {
    const [grid, { cursor }] = [activeDoc()?.level.grid, usePointer.getState()];
    const nearest = grid ? onGrid(grid, cursor) : cursor;
    if (!sameCell(nearest, cursor)) usePointer.setState({ cursor: nearest });
  });
}

/** Where a key takes the cursor, if it is one that moves it. */
export function movedCursor(
  { key, ctrlKey, metaKey, altKey }: Pick<KeyboardEvent, 'key' | `${'ctrl' | 'meta' | 'alt'}Key`>,
  grid: Grid,
): Cell | undefined {
  const step = STEPS[key];
  if (!step || ctrlKey || metaKey || altKey) return undefined;
  const { column, row } = usePointer.getState().cursor;
  return onGrid(grid, { column: column + step[0], row: row + step[1] });
}
