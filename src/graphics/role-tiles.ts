import type { Role } from '../level/tile-set.ts';
import { packColour } from './bitmap.ts';
import { block, BLOCK_PALETTE, PIECE_TONES } from './block-tiles.ts';
import { disc, door, jutting, PELLET, WALL_BANDS } from './maze-tiles.ts';
import { shaded, type Shader, type Size } from './sheet.ts';
import { E, JOINED, N, NE, NW, S, SE, SW, type TileSheet, tileSheet, W } from './tile-sheet.ts';
import { VGA_PALETTE } from './vga-palette.ts';

/** What the pictures depend on. It holds no level, so that a kept sheet keeps no cells alive. */
export interface Meanings {
  walls: Uint8Array;
  pickups: Uint8Array;
  empty: number;
  pellet: number | undefined;
  doors: number[];
}

export function roleIn({ walls, pickups }: Meanings, value: number): Role {
  return walls[value] ? 'wall' : pickups[value] ? 'pickup' : 'open';
}

/** Mode 13h leaves its last eight colours black. */
const WALL_BODY = 0xf8;
const GROUND_TINTS = ['#241a2e', '#14262a', '#2a2016', '#182618', '#2c171d', '#20222c', '#262614'];
const PALETTE = VGA_PALETTE.slice();
PALETTE.set(['#0b1560', ...GROUND_TINTS].map(packColour), WALL_BODY);

const ALONE = N | E | S | W;

/** A rounded block with a bright rim, which runs on through the sides that `shape` leaves out. */
function joinedWall([width, height]: Size, shape: number): Shader {
  const side = Math.min(width, height);
  const gap = side < 6 ? 0 : Math.round(side / 8);
  const rim = Math.max(1, Math.round(side / 10));
  const rounded = jutting(gap && side / 2 - gap);
  return (x, y) => {
    const [isWest, isNorth] = [2 * x + 1 < width, 2 * y + 1 < height];
    const across = isWest ? x + 0.5 : width - x - 0.5;
    const down = isNorth ? y + 0.5 : height - y - 0.5;
    const corner = isNorth ? (isWest ? NW : NE) : isWest ? SW : SE;
    const behind = (open: number, distance: number) => (shape & open ? distance - gap : Infinity);
    const depth =
      shape & corner
        ? Math.hypot(across, down) - gap
        : rounded(behind(isWest ? W : E, across), behind(isNorth ? N : S, down));
    // A tile of a few pixels has room for the rim alone.
    return depth < 0 ? 0 : depth < rim || side < 4 ? WALL_BANDS[0] : WALL_BODY;
  };
}

/** Wall in every pixel, in the colours that probes take for wall by default. */
function wholeWall([width, height]: Size): Shader {
  return (x, y) => WALL_BANDS[Math.sign(Math.min(x, y, width - 1 - x, height - 1 - y))];
}

/** A maze whose values have roles but no pictures. Open values other than `empty` are tinted. */
export function mazeByRole(size: Size, meanings: Meanings, joined: boolean): TileSheet {
  const { walls, pickups, empty, pellet, doors } = meanings;
  const draw = (shader: Shader) => shaded(size, shader);
  const wall = draw(joined ? joinedWall(size, ALONE) : wholeWall(size));
  const [small, large] = [0.25, 0.7].map((share) => draw(disc(size, share, PELLET)));
  const tints = GROUND_TINTS.map((_, tint) => draw(() => WALL_BODY + 1 + tint));
  function picture(number: number): Uint8Array {
    if (number >= JOINED) return draw(joinedWall(size, number - JOINED));
    if (doors.includes(number)) return draw(door(size));
    if (walls[number]) return wall;
    if (pickups[number]) return number === pellet ? small : large;
    return number === empty ? draw(() => 0) : tints[number % tints.length];
  }
  const joins = walls.slice();
  for (const value of doors) joins[value] = 0;
  return tileSheet(size, PALETTE, picture, joined ? joins : undefined);
}

/** A playfield in which every value but `empty` is a block. */
export function playfieldByRole(size: Size, { empty }: Meanings): TileSheet {
  const blocks = Array.from({ length: PIECE_TONES }, (_, tone) => shaded(size, block(size, tone)));
  return tileSheet(size, BLOCK_PALETTE, (value) =>
    value === empty ? shaded(size, () => 0) : blocks[(value + PIECE_TONES - 1) % PIECE_TONES],
  );
}
