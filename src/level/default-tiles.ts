import { type Grid, hasCell } from './grid.ts';
import { namedShape, SIDE_COLUMN, SIDE_ROW, type WallPieces } from './wall-shapes.ts';

/** The values of the default set that are not pieces of wall. 0x10 is a door only if `tiles` says so. */
export const DEFAULT_TILES = {
  empty: 0x00,
  pellet: 0x0d,
  powerPellet: 0x0e,
  inside: 0x0f,
  door: 0x10,
};

/** Each piece: the sides on which corridor lies, and those by which its line leaves the tile. */
const PIECES: [value: number, open: string, ends: string][] = [
  [0x01, 'SE', 'E+S'],
  [0x02, 'SW', 'S+W'],
  [0x03, 'NW', 'N+W'],
  [0x04, 'NE', 'N+E'],
  [0x05, 'N+W', 'E+S'],
  [0x06, 'N+E', 'S+W'],
  [0x07, 'S+W', 'N+E'],
  [0x08, 'E+S', 'N+W'],
  [0x09, 'S', 'E+W'],
  [0x0a, 'N', 'E+W'],
  [0x0b, 'E', 'N+S'],
  [0x0c, 'W', 'N+S'],
];

export const DEFAULT_WALL_PIECES: WallPieces = {
  ...Object.fromEntries(PIECES.map(([value, open]) => [open, value])),
  inside: DEFAULT_TILES.inside,
};

export const DEFAULT_PIECE_VALUES = PIECES.map(([value]) => value);

export const DEFAULT_TILE_NAMES = {
  maze: [
    'empty',
    ...['SE', 'SW', 'NW', 'NE'].map((side) => `outer corner, open ${side}`),
    ...['NW', 'NE', 'SW', 'SE'].map((side) => `inner corner, open ${side}`),
    ...['below', 'above', 'right', 'left'].map((side) => `wall, open ${side}`),
    'pellet',
    'power pellet',
    'empty',
  ],
  playfield: [
    'empty',
    ...[...'TJZOSLI'].map((piece) => `${piece} block`),
    'garbage',
    ...['left end', 'middle, flat', 'right end', 'top end', 'middle, upright', 'bottom end'].map(
      (part) => `I, ${part}`,
    ),
  ],
};

const SIDES_OF = new Map(
  PIECES.map(([value, open, ends]) => [value, { open: namedShape(open), ends: namedShape(ends) }]),
);

/** So many cells with something in them are enough to judge a level by. */
const SAMPLE = 4096;

/**
 * Whether the cells are drawn with the default tiles: whether their walls join up as those pieces
 * do. Undefined where the cells say nothing either way, as in a blank level.
 */
export function joinsAsDefault(grid: Grid): boolean | undefined {
  const { width, cells } = grid;
  const pieces = new Set<number>();
  let [seen, foreign, joins, clashes] = [0, 0, 0, 0];
  for (let index = 0; index < cells.length && seen < SAMPLE; index++) {
    if (cells[index] === DEFAULT_TILES.empty) continue;
    seen++;
    if (cells[index] > DEFAULT_TILES.inside) foreign++;
    const own = SIDES_OF.get(cells[index]);
    if (!own) continue;
    pieces.add(cells[index]);
    for (let side = 0; side < 8; side += 2) {
      const column = (index % width) + SIDE_COLUMN[side];
      const row = Math.floor(index / width) + SIDE_ROW[side];
      const next = hasCell(grid, column, row) && SIDES_OF.get(cells[row * width + column]);
      if (!next) continue;
      const meets = own.ends & (1 << side);
      if (meets && next.ends & (1 << (side ^ 4))) joins++;
      else if (meets || own.open & (1 << side)) clashes++;
    }
  }
  if (joins + clashes === 0) return foreign > seen / 2 ? false : undefined;
  // One or two values that serve for every wall join up along one axis by chance.
  return joins > 2 * clashes && (clashes === 0 || pieces.size > 2);
}
