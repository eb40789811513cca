import { type Cell, sameCell } from '../../../base/geometry.ts';
import type { Elements } from '../elements.ts';
import { rowsOf } from '../rows.ts';

/** One rotation of one piece. `sprite` is the value that its blocks have, where the table says. */
export interface PieceShape {
  cells: Cell[];
  sprite?: number;
}

/** One way in which games list blocks. Undefined if the table does not hold pieces in that way. */
export interface PieceEncoding {
  read(elements: Elements): PieceShape[] | undefined;
  /** Its numbers could as well be row first. */
  maySwap?: boolean;
}

/** Seven pieces in four rotations of 5x5, with room to spare. */
export const MAX_VALUES = 1024;
const BLANKS = [0, ...[...'. 0'].map((character) => character.charCodeAt(0))];

/** Four blocks, each beside another. */
export function isTetromino(cells: Cell[]): boolean {
  if (cells.length !== 4) return false;
  let sides = 0;
  for (let one = 1; one < 4; one++) {
    for (let other = 0; other < one; other++) {
      const [a, b] = [cells[one], cells[other]];
      if (sameCell(a, b)) return false;
      if (Math.abs(a.column - b.column) + Math.abs(a.row - b.row) === 1) sides++;
    }
  }
  return sides >= 3;
}

/** Cuts the values into shapes of `length` each. One that is blank, or all in one place, is padding. */
function shapesIn(
  { values, count }: Elements,
  length: number,
  blocksOf: (part: number[]) => PieceShape,
) {
  if (count % length !== 0) return undefined;
  const shapes: PieceShape[] = [];
  for (let first = 0; first < count; first += length) {
    const part = Array.from(values.subarray(first, first + length));
    const blocks = blocksOf(part);
    if (blocks.cells.every((cell) => sameCell(cell, blocks.cells[0]))) continue;
    if (!isTetromino(blocks.cells)) return undefined;
    shapes.push(blocks);
  }
  return shapes;
}

function drawnBlocks(part: number[], width: number, isText: boolean): PieceShape {
  const commonest = () => (part.length > 8 ? part.toSorted((a, b) => a - b)[part.length >> 1] : 0);
  const blank = BLANKS.find((value) => part.includes(value)) ?? commonest();
  const slots = part.map((_, slot) => slot).filter((slot) => part[slot] !== blank);
  const cells = slots.map((slot) => ({ column: slot % width, row: Math.floor(slot / width) }));
  return { cells, sprite: isText ? undefined : part[slots[0]] };
}

/** A value for each cell of a square, or of the rows that one piece is written in. */
function readDrawn(elements: Elements): PieceShape[] | undefined {
  const isText = elements.notations.some(({ quoting }) => quoting);
  const rows = rowsOf(elements);
  const width = rows[0].length;
  const isOnePiece = rows.length <= 5 && rows.every(({ length }) => length === width);
  const sizes = [4, 5, 3].map((side) => [side, side * side]);
  if (isOnePiece && width <= 5) sizes.unshift([width, elements.count]);
  for (const [side, length] of sizes) {
    const shapes = shapesIn(elements, length, (part) => drawnBlocks(part, side, isText));
    if (shapes?.length) return shapes;
  }
  // A line for each piece may leave out the blanks at its end.
  const shapes: PieceShape[] = [];
  let first = 0;
  for (const { length } of rows) {
    const line = elements.values.subarray(first, (first += length));
    const blocks = length <= 16 && drawnBlocks(Array.from(line), 4, isText);
    if (!blocks || !isTetromino(blocks.cells)) return undefined;
    shapes.push(blocks);
  }
  return shapes;
}

/** `fields` says where a block's x, y and any sprite are among its numbers. */
function coordinates(...[x, y, sprite]: [number, number, number?]): PieceEncoding {
  const each = sprite === undefined ? 2 : 3;
  const signed = (value: number) => (value > 0x7f && value <= 0xff ? value - 0x100 : value);
  const blocksOf = (part: number[]): PieceShape => ({
    cells: [0, 1, 2, 3].map((block) => ({
      column: signed(part[block * each + x]),
      row: signed(part[block * each + y]),
    })),
    sprite: sprite === undefined ? undefined : part[sprite],
  });
  return { read: (elements) => shapesIn(elements, 4 * each, blocksOf), maySwap: true };
}

export const ENCODINGS: PieceEncoding[] = [
  { read: readDrawn },
  coordinates(0, 1),
  coordinates(0, 1, 2),
  coordinates(0, 2, 1),
  coordinates(1, 2, 0),
];
