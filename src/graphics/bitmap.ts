/** Full-colour pixels, each red, green, blue and alpha in memory order, as in ImageData. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint32Array<ArrayBuffer>;
}

export function createBitmap(width: number, height: number): Bitmap {
  return { width, height, pixels: new Uint32Array(width * height) };
}

/** A clear bitmap, in the memory of `old` if that is the right size. */
export function clearedBitmap(old: Bitmap, width: number, height: number): Bitmap {
  if (old.width !== width || old.height !== height) return createBitmap(width, height);
  old.pixels.fill(0);
  return old;
}

export function rgba(red: number, green: number, blue: number, alpha = 255): number {
  return ((alpha << 24) | (blue << 16) | (green << 8) | red) >>> 0;
}

/** From "#rrggbb" or "#rrggbbaa". */
export function packColour(colour: string): number {
  const channel = (index: number) =>
    parseInt(colour.slice(1 + index * 2, 3 + index * 2) || 'ff', 16);
  return rgba(channel(0), channel(1), channel(2), channel(3));
}
