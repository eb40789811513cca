import type { Point, Rect } from '../base/geometry.ts';
import { type Cells, countBytes, createCells, type Grid } from '../level/grid.ts';
import type { Direction } from '../level/maze-rules.ts';

/** The level's cells or made-up ones: all of them, or one byte with at most one exception. */
export type TableContents = Cells | { fill: number; except?: { cell: number; byte: number } };

/** One call of the routine at each position of `area`, row by row. */
export interface Trial {
  table: TableContents;
  area: Rect;
  /** What else each call is given: a velocity's x and y, or a piece, a rotation and a mask. */
  given: number[];
  /** For messages, as in "moving right on the level". */
  what: string;
}

export interface Answers {
  /** 1 or 0 for each position of a trial. */
  collides: Uint8Array;
  /** Where a playfield's harness reports them. */
  fieldMasks?: Uint16Array;
}

/** The user's own collision test, wherever it runs. */
export interface Routine {
  /** Throws an `InputError` if the routine gives no answer. */
  ask(trials: Trial[], onProgress?: (done: number) => void): Promise<Answers[]>;
  /** The directions that a maze's routine can be told. All four if left out. */
  directions?: Direction[];
  /** It is told no direction, so one sweep holds its answers for all. */
  isUndirected?: boolean;
  /** The positions that its x and y can hold, where that is known. */
  positions?: Rect;
  /** Whether it may be taking x and y as the position before the move. */
  mayAddVelocity?: boolean;
  /** What to try when its answers are the same on every table, or the reverse of the rules. */
  hints?: { ignoresTable: string; inverted: string };
}

/** Every byte, and each wider value that the level holds. */
export function valuesToTry(grid: Grid): number[] {
  const counts = countBytes(grid);
  return [...counts.keys()].filter((value) => value < 256 || counts[value] > 0);
}

export function sizeOf({ width, height }: Rect): number {
  return width * height;
}

export function callsIn(trials: Trial[]): number {
  return trials.reduce((sum, { area }) => sum + sizeOf(area), 0);
}

export function eachPosition(area: Rect, visit: (x: number, y: number, index: number) => void) {
  for (let index = 0, y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) visit(x, y, index++);
  }
}

export function positionAt(area: Rect, index: number): Point {
  return { x: area.x + (index % area.width), y: area.y + Math.floor(index / area.width) };
}

/** "at 69,36, moving right on the level" */
export function describeCall({ area, what }: Trial, index: number): string {
  const { x, y } = positionAt(area, index);
  return `at ${x},${y}, ${what}`;
}

export function cellsOfTable(table: TableContents, count: number): Cells {
  if (ArrayBuffer.isView(table)) return table;
  const cells = createCells(count, Math.max(table.fill, table.except?.byte ?? 0) + 1).fill(
    table.fill,
  );
  if (table.except) cells[table.except.cell] = table.except.byte;
  return cells;
}
