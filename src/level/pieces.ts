import type { Cell } from '../base/geometry.ts';
import type { Piece, PlayfieldRules } from './playfield-rules.ts';

/** The same number for the same blocks, wherever they lie, after `turns` clockwise turns. */
export function shapeOf(blocks: Cell[], turns = 0): number {
  for (let turn = 0; turn < turns % 4; turn++) {
    blocks = blocks.map(({ column, row }) => ({ column: -row, row: column }));
  }
  const left = Math.min(...blocks.map(({ column }) => column));
  const top = Math.min(...blocks.map(({ row }) => row));
  return blocks.reduce(
    (bits, { column, row }) => bits | (1 << ((row - top) * 4 + column - left)),
    0,
  );
}

/** The same number for the same blocks, wherever they lie and however they are turned. */
export function familyOf(blocks: Cell[]): number {
  return Math.min(...[0, 1, 2, 3].map((turns) => shapeOf(blocks, turns)));
}

export function findPiece({ pieces }: PlayfieldRules, name = ''): Piece | undefined {
  return pieces.find((piece) => piece.name.toUpperCase() === name.toUpperCase());
}

/** Names with commas or spaces between them. One-letter names may run together, as in "TJZ". */
export function parseQueue(rules: PlayfieldRules, text = '') {
  const words = text.split(/[\s,;]+/);
  const names = words.flatMap((word) => (findPiece(rules, word) ? [word] : [...word]));
  return {
    pieces: names.flatMap((name) => findPiece(rules, name) ?? []),
    unknown: names.filter((name) => !findPiece(rules, name)),
  };
}
