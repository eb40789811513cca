import { InputError } from '../base/errors.ts';
import type { Cell, Point } from '../base/geometry.ts';
import { findPiece } from '../level/pieces.ts';
import {
  GARBAGE_SPRITE,
  type Piece,
  type PlayfieldRules,
  type Turn,
} from '../level/playfield-rules.ts';
import { cellsOf } from './masks.ts';

/** A piece somewhere on the field. */
export interface Pose extends Point {
  piece: Piece;
  rotation: number;
}

export function pieceMaskOf({ piece, rotation }: Pick<Pose, 'piece' | 'rotation'>): number {
  return Number(piece.masks[rotation % piece.masks.length]);
}

export function pieceNamed(rules: PlayfieldRules, name: string): Piece {
  const piece = findPiece(rules, name);
  if (piece) return piece;
  const names = rules.pieces.map((known) => known.name).join(', ');
  throw new InputError(`there is no piece "${name}"; the pieces are ${names}`);
}

export function maskOf(rules: PlayfieldRules, name: string, rotation: number): number {
  return pieceMaskOf({ piece: pieceNamed(rules, name), rotation });
}

export function pieceCells(rules: PlayfieldRules, pose: Pose): Cell[] {
  return cellsOf(rules, pose, pieceMaskOf(pose));
}

export function spriteIdsOf({ sprites }: Piece, rotation: number): number[] {
  return sprites?.[rotation % sprites.length] ?? [GARBAGE_SPRITE];
}

/** `block` counts the piece's blocks in scan order. */
export function spriteIdOf(piece: Piece, rotation: number, block: number): number {
  const ids = spriteIdsOf(piece, rotation);
  return ids[block % ids.length];
}

export function spawnPose({ spawn: [x, y] }: PlayfieldRules, piece: Piece): Pose {
  return { piece, x, y, rotation: 0 };
}

/** The offsets that a turn tries, beginning with none. */
export function turnOffsets(rules: PlayfieldRules, piece: Piece, from: number, to: number) {
  const table = piece.kicks === undefined ? undefined : rules.kicks[piece.kicks];
  const kicks = table?.[`${from}>${to}` as Turn] ?? [];
  return [[0, 0], ...kicks];
}
