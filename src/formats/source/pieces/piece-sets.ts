import type { Cell } from '../../../base/geometry.ts';
import { familyOf, shapeOf } from '../../../level/pieces.ts';
import type { Elements } from '../elements.ts';
import { elementsOf, type Table } from '../table.ts';
import { ENCODINGS, MAX_VALUES, type PieceEncoding, type PieceShape } from './piece-blocks.ts';
import { pieceMasksIn } from './piece-masks.ts';

export interface PieceSet {
  /** The 16-bit masks of each piece, in order of rotation. */
  pieces: number[][];
  /** What the tables of the set have in common, where it is in several. */
  label?: string;
  /** For masks made from blocks, whose top left is bit 15: the cell that is the source's 0,0. */
  windowOrigin?: [number, number];
  /** The value of each piece's blocks, where the source tells them apart. */
  sprites?: number[];
}

/** Fewer different pieces than this are more likely something else. */
const FEWEST_PIECES = 3;
const MAX_TABLES = 64;
/** A game may keep widths, colours or pointers between the tables of its pieces. */
const MAX_BETWEEN = 3;

const familiesIn = (shapes: PieceShape[]) => new Set(shapes.map(({ cells }) => familyOf(cells)));

function read(encoding: PieceEncoding, elements: Elements): PieceShape[] | undefined {
  const { error, count } = elements;
  const shapes = error || count < 4 || count > MAX_VALUES ? undefined : encoding.read(elements);
  return shapes?.length ? shapes : undefined;
}

/** The shapes of one table and, unless it holds a whole set, of those that carry it on. */
function gather(encoding: PieceEncoding, own: Elements, later: () => Table[]) {
  const shapes = read(encoding, own) ?? [];
  const members: Table[] = [];
  if (shapes.length === 0 || familiesIn(shapes).size >= FEWEST_PIECES) return { shapes, members };
  let between = 0;
  for (const table of later()) {
    const more =
      table.items <= MAX_VALUES && read(encoding, elementsOf(table, own.source, MAX_VALUES));
    if (!more && ++between > MAX_BETWEEN) break;
    if (!more) continue;
    // A piece that comes round again begins another set.
    const family = familyOf(more[0].cells);
    if (family !== familyOf(shapes.at(-1)!.cells) && familiesIn(shapes).has(family)) break;
    between = 0;
    shapes.push(...more);
    members.push(table);
  }
  return { shapes, members };
}

/** Up to four shapes in a row that are turns of each other make a piece. */
function byPiece(shapes: PieceShape[]): PieceShape[][] {
  const pieces: PieceShape[][] = [];
  for (const shape of shapes) {
    const last = pieces.at(-1);
    if (last && last.length < 4 && familyOf(last[0].cells) === familyOf(shape.cells))
      last.push(shape);
    else pieces.push([shape]);
  }
  return pieces;
}

function swapped(shape: PieceShape): PieceShape {
  return { ...shape, cells: shape.cells.map(({ column, row }) => ({ column: row, row: column })) };
}

/** Nothing says whether x or y comes first, but pieces mostly spawn flat and turn clockwise. */
function likelihood(shapes: PieceShape[]): number {
  const spread = (cells: Cell[], side: keyof Cell) => new Set(cells.map((cell) => cell[side])).size;
  return byPiece(shapes).reduce((score, [{ cells }, second]) => {
    const isFlat = spread(cells, 'column') > spread(cells, 'row');
    const isClockwise = second !== undefined && shapeOf(second.cells) === shapeOf(cells, 1);
    return score + Number(isFlat) + Number(isClockwise);
  }, 0);
}

/** A piece of a 5x5 table that reaches past the window is moved into it whole. */
function masksOf(rotations: PieceShape[], [left, top]: number[]): number[] {
  const into = (cells: Cell[], side: keyof Cell, origin: number) => {
    const along = cells.map((cell) => cell[side] + origin);
    return origin - Math.min(0, ...along) - Math.max(0, Math.max(...along) - 3);
  };
  return rotations.map(({ cells }) => {
    const [across, down] = [into(cells, 'column', left), into(cells, 'row', top)];
    return cells.reduce(
      (mask, { column, row }) => mask | (0x8000 >> ((row + down) * 4 + column + across)),
      0,
    );
  });
}

function setOf(shapes: PieceShape[]): PieceSet {
  const pieces = byPiece(shapes);
  const [left, top] = (['column', 'row'] as const).map((side) =>
    Math.min(3, Math.max(0, ...shapes.flatMap(({ cells }) => cells.map((cell) => -cell[side])))),
  );
  const sprites = pieces.flatMap(([{ sprite }]) =>
    sprite === undefined || sprite < 0 ? [] : sprite,
  );
  return {
    pieces: pieces.map((rotations) => masksOf(rotations, [left, top])),
    windowOrigin: [left, top],
    ...(sprites.length === pieces.length && new Set(sprites).size > 1 && { sprites }),
  };
}

/**
 * The pieces that begin at `table`: as 16-bit masks, as a value for each cell, or as the
 * coordinates of each block. Those of `tables` that carry the same set on are added to `parts`.
 */
export function pieceSetIn(
  table: Table,
  own: Elements,
  parts: Set<Table>,
  tables: Table[],
): PieceSet | undefined {
  const masks = pieceMasksIn(table, own, parts);
  if (masks) return { pieces: masks };
  const later = () => {
    const first = tables.indexOf(table) + 1;
    const near = tables.slice(first, first + MAX_TABLES);
    return near.filter(({ isUnlisted, at }) => !isUnlisted && at.source === table.at.source);
  };
  const [best] = ENCODINGS.map((encoding) => ({ encoding, ...gather(encoding, own, later) })).sort(
    (a, b) => b.shapes.length - a.shapes.length,
  );
  if (familiesIn(best.shapes).size < FEWEST_PIECES) return undefined;
  for (const member of best.members) parts.add(member);
  const other = best.shapes.map(swapped);
  const isSwapped = best.encoding.maySwap && likelihood(other) > likelihood(best.shapes);
  return {
    ...setOf(isSwapped ? other : best.shapes),
    label: table.label.replace(/(\[\d+\])+(#\d+)?$/, ''),
  };
}
