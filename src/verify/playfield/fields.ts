import { intersect, type Rect } from '../../base/geometry.ts';
import type { Grid } from '../../level/grid.ts';
import type { Playfield } from '../../level/level.ts';
import { ROTATIONS } from '../../level/playfield-rules.ts';
import { pieceMaskOf } from '../../playfield/pieces.ts';
import { randomTable } from '../random-table.ts';
import { type Routine, valuesToTry } from '../routine.ts';

/** Fewer fields are made up for a large playfield, so that they hold about this many cells. */
const RANDOM_CELLS = 2400;
const DENSITIES = [15, 35, 8, 60];

export interface PieceTurn {
  name: string;
  rotation: number;
  mask: number;
  /** What a harness is told: the piece's place in the set, the rotation and the mask. */
  given: number[];
}

export function pieceTurnsOf({ rules }: Playfield): PieceTurn[] {
  return rules.pieces.flatMap((piece, index) =>
    ROTATIONS.map((rotation) => {
      const mask = pieceMaskOf({ piece, rotation });
      return { name: piece.name, rotation, mask, given: [index, rotation, mask] };
    }),
  );
}

/** Every position whose window touches the field, and one more on each side, that the routine can hold. */
export function placesOf({ grid, rules }: Playfield, { positions }: Routine): Rect {
  const [x, y] = rules.windowOrigin;
  const all = { x: x - 4, y: y - 4, width: grid.width + 5, height: grid.height + 5 };
  return (positions && intersect(all, positions)) ?? all;
}

/** The level, an empty field, and seeded random ones that hold every byte. */
export function trialFields({ grid, rules: { empty } }: Playfield): Grid[] {
  const size = grid.cells.length;
  const solid = valuesToTry(grid).filter((value) => value !== empty);
  const count = Math.min(12, Math.ceil(RANDOM_CELLS / size));
  const random = Array.from({ length: count }, (_, seed) =>
    randomTable(seed, size, DENSITIES[seed % DENSITIES.length], { solid, open: [empty] }),
  );
  return [grid.cells, grid.cells.map(() => empty), ...random].map((cells) => ({ ...grid, cells }));
}
