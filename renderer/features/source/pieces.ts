import { counted } from '../../../src/base/words.ts';
import type { PieceSet } from '../../../src/formats/source/pieces/piece-sets.ts';
import { createGrid, type Grid } from '../../../src/level/grid.ts';
import { createPlayfield, DEFAULT_SIZE } from '../../../src/level/level.ts';
import { familyOf } from '../../../src/level/pieces.ts';
import {
  createPiece,
  DEFAULT_PLAYFIELD_RULES,
  type Piece,
  type PlayfieldRules,
} from '../../../src/level/playfield-rules.ts';
import { blocksOf } from '../../../src/playfield/shapes.ts';
import { activeDoc, addDocument } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { notify } from '../../ui/notices.ts';
import type { ListedTable } from './preview.ts';

const CLASSIC = DEFAULT_PLAYFIELD_RULES;

/** A game may give each piece a table of its own. */
export function masksOf(entry: ListedTable, entries: ListedTable[]): number[][] {
  const single = entries.filter(
    ({ pieces, scanned }) => pieces?.length === 1 && scanned === entry.scanned,
  );
  return single.includes(entry) ? single.flatMap(({ pieces }) => pieces!) : entry.pieces!;
}

/** Pieces that have a classic shape take its letter and, if they have none, its colour. */
export function piecesFrom(masks: number[][], sprites?: number[]): Piece[] {
  const taken = new Set<number>();
  return masks.map((rotations, index) => {
    const family = familyOf(blocksOf(CLASSIC, rotations[0]));
    const classic = CLASSIC.pieces.findIndex(
      (piece, at) =>
        !taken.has(at) && family === familyOf(blocksOf(CLASSIC, Number(piece.masks[0]))),
    );
    taken.add(classic);
    return classic < 0
      ? createPiece(
          `P${index + 1}`,
          rotations,
          sprites?.[index] ?? 1 + (index % CLASSIC.pieces.length),
        )
      : createPiece(CLASSIC.pieces[classic].name, rotations, sprites?.[index] ?? classic + 1);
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

export interface PickedPieces extends Pick<PieceSet, 'windowOrigin'> {
  pieces: Piece[];
  label: string;
}

/** Puts them into the playfield in hand, or else into a new one. */
export function takePieces({ pieces, label, windowOrigin }: PickedPieces): void {
  const doc = activeDoc();
  const level = doc?.level.kind === 'playfield' ? doc.level : undefined;
  const grid = level?.grid ?? createGrid(...DEFAULT_SIZE.playfield);
  const rules: Partial<PlayfieldRules> = { pieces };
  if (windowOrigin) {
    const rows = pieces.map(({ masks }) => blocksOf(CLASSIC, Number(masks[0]))[0].row);
    const belowCeiling = level?.rules.ceiling
      ? Math.max(0, windowOrigin[1] - Math.min(...rows))
      : 0;
    const spawn = [Math.max(0, (grid.width - 4) >> 1) + windowOrigin[0], belowCeiling];
    Object.assign(rules, { windowOrigin, spawn, bitOrder: 'high-first' });
  }
  if (level) changeLevel(doc!, 'Take pieces', { rules: { ...level.rules, ...rules } });
  else addDocument(label, createPlayfield(grid, rules), { dirty: true });
  notify(`Took ${counted(pieces.length, 'piece')} from ${label}.`);
}
