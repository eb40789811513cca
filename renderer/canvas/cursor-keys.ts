import type { Cell } from '../../src/level/geometry.ts';
import type { Grid } from '../../src/level/grid.ts';
import { clamp } from '../../src/level/numbers.ts';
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

/** Where a key takes the cursor, if it is one that moves it. */
export function movedCursor(
  { key, ctrlKey, metaKey, altKey }: Pick<KeyboardEvent, 'key' | `${'ctrl' | 'meta' | 'alt'}Key`>,
  { width, height }: Grid,
): Cell | undefined {
  const step = STEPS[key];
  if (!step || ctrlKey || metaKey || altKey) return undefined;
  const { column, row } = usePointer.getState().cursor;
  return {
    column: clamp(column + step[0], 0, width - 1),
    row: clamp(row + step[1], 0, height - 1),
  };
}
