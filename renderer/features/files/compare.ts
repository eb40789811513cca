import type { Grid } from '../../../src/level/grid.ts';
import type { Level } from '../../../src/level/level.ts';

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export function sameCells(a: Grid, b: Grid): boolean {
  return a.width === b.width && sameBytes(a.cells, b.cells);
}

/** All of a level that a bare table cannot hold, in a form that can be compared. */
export function settingsText(level: Level): string {
  return JSON.stringify({ ...level, grid: undefined, table: undefined, loadedArt: undefined });
}
