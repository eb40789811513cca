import * as v from 'valibot';

const ArtSourceSchema = v.strictObject({ path: v.string() });

/** Where the game's own pictures are. */
export const ArtSchema = v.strictObject({
  tiles: v.optional(ArtSourceSchema),
  sprite: v.optional(ArtSourceSchema),
});

export type Art = v.InferOutput<typeof ArtSchema>;

/** Equal pictures one under another, as palette indexes. A tile sheet holds 256. */
export interface Sheet {
  width: number;
  height: number;
  pixels: Uint8Array;
  /** 256 colours, each red, green, blue and alpha in memory order. */
  palette: Uint32Array;
}

/** What the art files held when they were last read. It is never saved. */
export interface LoadedArt {
  tiles?: Sheet;
  sprite?: Sheet;
}
