import * as v from 'valibot';
import { MAX_VALUE } from '../base/limits.ts';
import { integer } from '../base/schema.ts';

const SIDE = '(N|NE|E|SE|S|SW|W|NW)';

/**
 * The byte that the wall brush paints for each shape of wall, named by the sides on which corridor
 * lies: "S", "N+W", "SE", or "inside" for none. "corridor" is the byte that it carves with.
 */
export const WallPiecesSchema = v.record(
  v.pipe(
    v.string(),
    v.regex(
      new RegExp(`^(corridor|inside|${SIDE}(\\+${SIDE})*)$`),
      'a piece is named like "S" or "N+W"',
    ),
  ),
  integer(0, MAX_VALUE),
);

export type WallPieces = v.InferOutput<typeof WallPiecesSchema>;
