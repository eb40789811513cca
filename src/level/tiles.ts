import * as v from 'valibot';

export const ByteKey = v.pipe(
  v.string(),
  v.regex(/^0x[\dA-F]{2}$/, 'a tile is named by its byte, as in "0x0D"'),
);

/** What the level says of its bytes, keyed as "0x09". */
export const TilesSchema = v.record(
  ByteKey,
  v.strictObject({
    name: v.optional(v.string()),
    /** A default picture that has no byte of its own. */
    picture: v.optional(v.picklist(['door'])),
  }),
);

export type Tiles = v.InferOutput<typeof TilesSchema>;
