import * as v from 'valibot';
import { MAX_VALUE } from '../base/limits.ts';
import { integer } from '../base/schema.ts';

/** A value as `hex` writes it, so that each has one key. */
export const ValueKey = v.pipe(
  v.string(),
  v.regex(/^0x([1-9A-F][\dA-F]?)?[\dA-F]{2}$/, 'a tile is named by its value, as in "0x0D"'),
);

/** Whether the values mean what they do in the default tiles, or are the game's own. */
export const TILE_SET_CHOICES = ['default', 'own'] as const;
export type TileSetChoice = (typeof TILE_SET_CHOICES)[number];

const Twin = v.optional(integer(0, MAX_VALUE));

/** What the level says of its values, keyed as "0x09". */
export const TilesSchema = v.record(
  ValueKey,
  v.strictObject({
    name: v.optional(v.string()),
    /** A default picture that has no byte of its own. */
    picture: v.optional(v.picklist(['door'])),
    /** The value that shows this one flipped. It holds both ways. */
    flipX: Twin,
    flipY: Twin,
  }),
);

export type Tiles = v.InferOutput<typeof TilesSchema>;
