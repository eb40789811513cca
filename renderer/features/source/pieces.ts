import { createGrid, type Grid } from '../../../src/level/grid.ts';
import {
  createPiece,
  DEFAULT_PLAYFIELD_RULES,
  type Piece,
  ROTATIONS,
} from '../../../src/level/playfield-rules.ts';
import { blocksOf, shapeOf } from '../../../src/playfield/shapes.ts';
import type { Entry } from './preview.ts';

const CLASSIC = DEFAULT_PLAYFIELD_RULES;

/** A game may give each piece a table of its own. */
export function masksOf(entry: Entry, entries: Entry[]): number[][] {
  const single = entries.filter(
    ({ pieces, scanned }) => pieces?.length === 1 && scanned === entry.scanned,
  );
  return single.includes(entry) ? single.flatMap(({ pieces }) => pieces!) : entry.pieces!;
}

/** Pieces that have a classic shape take its letter and its colour. */
export function piecesFrom(masks: number[][]): Piece[] {
  const taken = new Set<number>();
  return masks.map((rotations, index) => {
    const shapes = ROTATIONS.map((turns) => shapeOf(blocksOf(CLASSIC, rotations[0]), turns));
    const classic = CLASSIC.pieces.findIndex(
      (piece, at) =>
        !taken.has(at) && shapes.includes(shapeOf(blocksOf(CLASSIC, Number(piece.masks[0])))),
    );
    taken.add(classic);
    return classic < 0
      ? createPiece(`P${index + 1}`, rotations, 1 + (index % CLASSIC.pieces.length))
      : createPiece(CLASSIC.pieces[classic].name, rotations, classic + 1);
  });
}

/** A column for each piece, with its rotations from the top down. */
export function drawMasks(masks: number[][]): Grid {
  const grid = createGrid(
    5 * masks.length + 1,
    5 * Math.max(...masks.map(({ length }) => length)) + 1,
  );
  masks.forEach((rotations, piece) =>
    rotations.forEach((mask, rotation) => {
      for (const { column, row } of blocksOf(CLASSIC, mask)) {
        grid.cells[(5 * rotation + 1 + row) * grid.width + 5 * piece + 1 + column] = piece + 1;
      }
    }),
  );
  return grid;
}
