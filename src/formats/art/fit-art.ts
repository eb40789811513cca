import { type Art, blockOf } from '../../level/art.ts';
import { cellSize, type Level } from '../../level/level.ts';
import { MAZE_LIMITS } from '../../level/maze-rules.ts';
import { withStartInCorridor } from '../../level/propose/find-start.ts';

/** What consoles have, and so what the tiles of a metatile are unless they say otherwise. */
const CONSOLE_TILE: [number, number] = [8, 8];

/** The size of one picture of the tile art. */
export function pictureSizeOf(
  level: Level,
  { tiles, metatiles }: Art = level.art,
): [number, number] {
  return tiles?.size ?? (metatiles ? CONSOLE_TILE : [...cellSize(level)]);
}

/** The tile size at which that art is drawn pixel for pixel. */
export function cellSizeFor(level: Level, art: Art = level.art): [number, number] {
  const [size, block] = [pictureSizeOf(level, art), blockOf(art.metatiles)];
  const along = (axis: number) => Math.min(size[axis] * block[axis], MAZE_LIMITS.tile);
  return [along(0), along(1)];
}

/** Once the game has said which values are walls, they are its own, and may cover the start. */
export function withNewWalls<L extends Level>(level: L): L {
  return withStartInCorridor({ ...level, tileSet: 'own' });
}
