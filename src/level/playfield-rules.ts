import * as v from 'valibot';
import { hex } from './numbers.ts';
import { pair } from './schema.ts';

const Mask = v.pipe(v.string(), v.regex(/^0x[\dA-Fa-f]{1,4}$/, 'a mask is 0x0000 to 0xFFFF'));

const PieceSchema = v.strictObject({
  name: v.string(),
  /** Clockwise from rotation 0. A shorter list repeats. */
  masks: v.pipe(v.array(Mask), v.minLength(1), v.maxLength(4)),
});

export const PlayfieldRulesSchema = v.strictObject({
  pieces: v.pipe(v.array(PieceSchema), v.minLength(1)),
  spawn: pair(-4096, 4096),
});

export type Piece = v.InferOutput<typeof PieceSchema>;
export type PlayfieldRules = v.InferOutput<typeof PlayfieldRulesSchema>;

export const DEFAULT_PLAYFIELD_RULES: PlayfieldRules = {
  pieces: Object.entries({
    T: [0x0072, 0x0262, 0x0270, 0x0232],
    J: [0x0071, 0x0226, 0x0470, 0x0322],
    Z: [0x0063, 0x0132],
    O: [0x0066],
    S: [0x0036, 0x0231],
    L: [0x0074, 0x0622, 0x0170, 0x0223],
    I: [0x00f0, 0x2222],
  }).map(([name, masks]) => ({ name, masks: masks.map((mask) => hex(mask, 4)) })),
  spawn: [5, 0],
};
