import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** The same cells for the same seed, with `percent` of them solid. Neither list may be empty. */
export function randomTable(
  seed: number,
  count: number,
  percent: number,
  { solid, open }: { solid: number[]; open: number[] },
): Uint8Array {
  const random = xoroshiro128plus(seed);
  // Neighbouring seeds begin alike.
  random.jump();
  return Uint8Array.from({ length: count }, () => {
    const bytes = uniformInt(random, 0, 99) < percent ? solid : open;
    return bytes[uniformInt(random, 0, bytes.length - 1)];
  });
}
