import * as v from 'valibot';
import { MAX_VALUE } from '../base/limits.ts';
import { clamp } from '../base/numbers.ts';
import { integer } from '../base/schema.ts';
import type { Grid } from './grid.ts';

/** A shape is the set of a wall cell's neighbours that are corridor: one bit each, clockwise. */
const SIDES = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
export const SIDE_COLUMN = [0, 1, 1, 1, 0, -1, -1, -1];
export const SIDE_ROW = [-1, -1, 0, 1, 1, 1, 0, -1];

export const STRAIGHT_SIDES = 0b01010101;

/** The shape of a cell. Past the grid's edge, the edge is taken to go on. */
export function shapeAt(
  { width, height }: Pick<Grid, 'width' | 'height'>,
  column: number,
  row: number,
  isCorridor: (column: number, row: number) => boolean,
): number {
  let shape = 0;
  for (let side = 0; side < 8; side++) {
    const across = clamp(column + SIDE_COLUMN[side], 0, width - 1);
    if (isCorridor(across, clamp(row + SIDE_ROW[side], 0, height - 1))) shape |= 1 << side;
  }
  return simplified(shape);
}

/** A diagonal counts only where neither side next to it is open: 47 shapes are left of 256. */
export function simplified(shape: number): number {
  const straight = shape & STRAIGHT_SIDES;
  return shape & ~((straight << 1) | (straight >> 1) | (straight << 7));
}

export function shapeName(shape: number): string {
  return SIDES.filter((_, side) => shape & (1 << side)).join('+') || 'inside';
}

export function namedShape(name: string): number {
  const sides = name.split('+');
  return simplified(SIDES.reduce((shape, side, bit) => shape | (+sides.includes(side) << bit), 0));
}

export type Transform = 'flipX' | 'flipY' | 'clockwise';

const TRANSFORMED_SIDE: Record<Transform, (side: number) => number> = {
  flipX: (side) => (8 - side) % 8,
  flipY: (side) => (12 - side) % 8,
  clockwise: (side) => (side + 2) % 8,
};

export function transformedShape(shape: number, transform: Transform): number {
  return SIDES.reduce(
    (sum, _, side) => sum | (((shape >> side) & 1) << TRANSFORMED_SIDE[transform](side)),
    0,
  );
}

const SIDE = '(N|NE|E|SE|S|SW|W|NW)';

/**
 * The value that the wall brush paints for each shape of wall, named by the sides on which corridor
 * lies: "S", "N+W", "SE", or "inside" for none. "corridor" is the value that it carves with.
 */
export const WallPiecesSchema = v.record(
  v.pipe(
    v.string(),
    v.regex(
      new RegExp(`^(corridor|inside|${SIDE}(\\+${SIDE})*)$`),
      'a piece is named like "S" or "N+W"',
    ),
  ),
  integer(0, MAX_VALUE),
);

export type WallPieces = v.InferOutput<typeof WallPiecesSchema>;
