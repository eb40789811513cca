import type { Grid } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { clamp } from '../level/numbers.ts';
import type { WallPieces } from '../level/wall-pieces.ts';

/** A shape is the set of a wall cell's neighbours that are corridor: one bit each, clockwise. */
const SIDES = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];
export const SIDE_COLUMN = [0, 1, 1, 1, 0, -1, -1, -1];
export const SIDE_ROW = [-1, -1, 0, 1, 1, 1, 0, -1];

const STRAIGHT_SIDES = 0b01010101;

const DEFAULT_WALL_PIECES: WallPieces = {
  SE: 0x01,
  SW: 0x02,
  NW: 0x03,
  NE: 0x04,
  'N+W': 0x05,
  'N+E': 0x06,
  'S+W': 0x07,
  'E+S': 0x08,
  S: 0x09,
  N: 0x0a,
  E: 0x0b,
  W: 0x0c,
  inside: 0x0f,
};

/** The shape of a cell. Past the grid's edge, the edge is taken to go on. */
export function shapeAt(
  { width, height }: Grid,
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
function simplified(shape: number): number {
  const straight = shape & STRAIGHT_SIDES;
  return shape & ~((straight << 1) | (straight >> 1) | (straight << 7));
}

export function shapeName(shape: number): string {
  return SIDES.filter((_, side) => shape & (1 << side)).join('+') || 'inside';
}

function namedShape(name: string): number {
  const sides = name.split('+');
  return simplified(SIDES.reduce((shape, side, bit) => shape | (+sides.includes(side) << bit), 0));
}

function bitCount(bits: number): number {
  return bits === 0 ? 0 : (bits & 1) + bitCount(bits >> 1);
}

export interface WallSet {
  /** The piece for each shape that has one. Shape 0 is the inside of a thick wall. */
  pieces: Map<number, number>;
  /** For each byte that is a piece, every side on which it may have corridor. */
  faces: Map<number, number>;
  /** For all 256 shapes: the piece, or the one most like it. */
  nearest: Uint8Array;
  corridor: number;
}

const sets = new WeakMap<WallPieces, WallSet>();

function buildSet({ corridor = 0, ...named }: WallPieces): WallSet {
  const pieces = new Map(Object.entries(named).map(([name, byte]) => [namedShape(name), byte]));
  const edges = [...pieces].filter(([shape]) => shape !== 0);
  const faces = new Map<number, number>();
  for (const [shape, byte] of edges) faces.set(byte, (faces.get(byte) ?? 0) | shape);
  const nearest = new Uint8Array(256).map((_, raw) => {
    const shape = simplified(raw);
    const unlike = (other: number) =>
      bitCount(shape ^ other) + 4 * bitCount((shape ^ other) & STRAIGHT_SIDES);
    return pieces.get(shape) ?? edges.toSorted(([a], [b]) => unlike(a) - unlike(b))[0]?.[1] ?? 1;
  });
  return { pieces, faces, nearest, corridor };
}

export function wallSetOf({ wallPieces = DEFAULT_WALL_PIECES }: Level): WallSet {
  if (!sets.has(wallPieces)) sets.set(wallPieces, buildSet(wallPieces));
  return sets.get(wallPieces)!;
}

export type Turn = 'flipX' | 'flipY' | 'clockwise';

const TURNED_SIDE: Record<Turn, (side: number) => number> = {
  flipX: (side) => (8 - side) % 8,
  flipY: (side) => (12 - side) % 8,
  clockwise: (side) => (side + 2) % 8,
};

/** What each byte becomes when a picture is turned: a wall piece its turned twin. */
export function turnedBytes(level: Level, turn: Turn): Uint8Array {
  const turned = new Uint8Array(256).map((_, byte) => byte);
  if (level.kind !== 'maze') return turned;
  const { pieces } = wallSetOf(level);
  // Backwards, so that the first shape listed for a byte decides.
  for (const [shape, byte] of [...pieces].reverse()) {
    const twin = SIDES.reduce(
      (sum, _, side) => sum | (((shape >> side) & 1) << TURNED_SIDE[turn](side)),
      0,
    );
    if (shape !== 0) turned[byte] = pieces.get(twin) ?? byte;
  }
  return turned;
}
