import type { Tiles } from './tiles.ts';
import { type Transform, transformedShape } from './wall-shapes.ts';

/** What each value becomes in a flip or a rotation. A value that is not listed stays as it is. */
export type Twins = ReadonlyMap<number, number>;

function statedTwins(pieces: Map<number, number>, tiles: Tiles, transform: Transform): Twins {
  const twins = new Map<number, number>();
  for (const [shape, value] of pieces) {
    if (shape !== 0 && !twins.has(value))
      twins.set(value, pieces.get(transformedShape(shape, transform)) ?? value);
  }
  if (transform === 'clockwise') return twins;
  for (const [key, { [transform]: twin }] of Object.entries(tiles)) {
    if (twin !== undefined) twins.set(Number(key), twin).set(twin, Number(key));
  }
  return twins;
}

/**
 * The twins that follow from the pieces' shapes and from what the level says. Only those are kept
 * that are `alike` and that lead back: two flips, or four quarter turns, must restore a picture.
 */
export function twinsOf(
  pieces: Map<number, number>,
  tiles: Tiles,
  transform: Transform,
  alike: (value: number, twin: number) => boolean,
): Twins {
  const stated = statedTwins(pieces, tiles, transform);
  const leadsBack = (value: number) => {
    let at: number | undefined = value;
    for (let count = transform === 'clockwise' ? 4 : 2; count > 0; count--) {
      at = stated.get(at);
      if (at === undefined || !alike(value, at)) return false;
    }
    return at === value;
  };
  return new Map([...stated].filter(([value, twin]) => value !== twin && leadsBack(value)));
}
