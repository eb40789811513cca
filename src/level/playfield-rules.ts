import * as v from 'valibot';
import { MAX_SIDE, MAX_VALUE } from '../base/limits.ts';
import { hex } from '../base/numbers.ts';
import { integer, pair } from '../base/schema.ts';
import { CellValueSchema } from './value-set.ts';

/** The side of a cell, in level pixels. */
export const PLAYFIELD_CELL = 8;

export const ROTATIONS = [0, 1, 2, 3];

/** The sprite ID of a block that belongs to no piece, or to one that names no sprites. */
export const GARBAGE_SPRITE = 8;

/** From one rotation to the next, clockwise and anticlockwise. */
export const TURNS = ['0>1', '1>2', '2>3', '3>0', '1>0', '2>1', '3>2', '0>3'] as const;
export type Turn = (typeof TURNS)[number];

export const MAX_KICK = 4;
export const MAX_PIECES = 64;

function upTo<Item extends v.GenericSchema>(count: number, item: Item) {
  return v.pipe(v.array(item), v.minLength(1), v.maxLength(count));
}

const Mask = v.pipe(
  v.string('a mask is a string, as in "0x0072"'),
  v.regex(/^0[xX][\dA-Fa-f]{1,4}$/, 'a mask is "0x0000" to "0xFFFF"'),
);

export const PieceNameSchema = v.pipe(
  v.string(),
  v.regex(/^\w{1,16}$/, 'a piece is named by 1 to 16 letters or digits'),
);
export const SpriteIdsSchema = upTo(16, integer(0, MAX_VALUE));

const PieceSchema = v.strictObject({
  name: PieceNameSchema,
  /** Clockwise from rotation 0. A shorter list repeats. */
  masks: upTo(4, Mask),
  /** For each rotation, the sprite ID of each block in scan order. Shorter lists repeat. */
  sprites: v.optional(upTo(4, SpriteIdsSchema)),
  /** The name of one of the rules' kick tables. */
  kicks: v.optional(v.string()),
});

/** The offsets tried in order when a plain turn collides. y grows downwards. */
export const KicksSchema = v.pipe(v.array(pair(-MAX_KICK, MAX_KICK)), v.maxLength(16));
const KickTableSchema = v.record(v.picklist(TURNS), KicksSchema);

export const PlayfieldRulesSchema = v.strictObject({
  pieces: v.pipe(
    upTo(MAX_PIECES, PieceSchema),
    v.check(
      (pieces) => new Set(pieces.map(({ name }) => name.toUpperCase())).size === pieces.length,
      'two pieces have the same name',
    ),
  ),
  kicks: v.record(v.string(), KickTableSchema),
  /** Whether the window's top left cell is bit 15 or bit 0. */
  bitOrder: v.picklist(['high-first', 'low-first']),
  /** The column and row of the 4x4 window that the piece's x, y names. */
  windowOrigin: pair(0, 3),
  spawn: pair(-MAX_SIDE, MAX_SIDE),
  /** The value of a cell that holds no block. */
  empty: CellValueSchema,
  /** Whether all that lies above row 0 is solid. */
  ceiling: v.boolean(),
});

export type Piece = v.InferOutput<typeof PieceSchema>;
export type KickTable = v.InferOutput<typeof KickTableSchema>;
export type PlayfieldRules = v.InferOutput<typeof PlayfieldRulesSchema>;

export function maskText(mask: number): string {
  return hex(mask, 4);
}

/** A piece whose blocks all have one sprite ID. */
export function createPiece(name: string, masks: number[], sprite: number): Piece {
  return { name, masks: masks.map(maskText), sprites: [[sprite]] };
}

export const DEFAULT_PLAYFIELD_RULES: PlayfieldRules = {
  pieces: [
    createPiece('T', [0x0072, 0x0262, 0x0270, 0x0232], 1),
    createPiece('J', [0x0071, 0x0226, 0x0470, 0x0322], 2),
    createPiece('Z', [0x0063, 0x0132], 3),
    createPiece('O', [0x0066], 4),
    createPiece('S', [0x0036, 0x0231], 5),
    createPiece('L', [0x0074, 0x0622, 0x0170, 0x0223], 6),
    {
      ...createPiece('I', [0x00f0, 0x2222], 7),
      sprites: [
        [9, 10, 10, 11],
        [12, 13, 13, 14],
      ],
    },
  ],
  kicks: {},
  bitOrder: 'high-first',
  windowOrigin: [2, 2],
  spawn: [5, 0],
  empty: 0,
  ceiling: false,
};
