import { type Rect, union } from '../../base/geometry.ts';
import { best } from '../../base/numbers.ts';
import { pictureCount, pixelsOf } from '../../graphics/sheet.ts';
import type { Sheet, TilePictures } from '../../level/art.ts';
import { countBytes } from '../../level/grid.ts';
import type { Maze } from '../../level/level.ts';
import { ownTileSet } from '../../level/tile-roles.ts';
import type { Role } from '../../level/tile-set.ts';

/** A disc fills about three quarters of its box, and a crossing of thin walls far less. */
const DOT_FULLNESS = 0.55;

function groundColour(sheet: Sheet, uses: ArrayLike<number>): number {
  const areas = new Float64Array(256);
  for (let tile = 0; tile < pictureCount(sheet); tile++) {
    // A tile that no cell uses still counts a little, in case the level is empty.
    for (const colour of pixelsOf(sheet, tile)) areas[colour] += uses[tile] + 1;
  }
  // Walls may cover more than the ground does, but they are seldom black.
  const black = areas.findIndex((area, colour) => area > 0 && !(sheet.palette[colour] & 0xffffff));
  const most = Math.max(...areas);
  return black >= 0 && areas[black] * 8 >= most ? black : areas.indexOf(most);
}

function roleOf(sheet: Sheet, tile: number, ground: number): Role {
  const pixels = pixelsOf(sheet, tile);
  let box: Rect | undefined;
  let inked = 0;
  for (const [at, colour] of pixels.entries()) {
    if (colour === ground) continue;
    box = union(box, { x: at % sheet.width, y: Math.floor(at / sheet.width), width: 1, height: 1 });
    inked++;
  }
  if (!box) return 'open';
  const isDot =
    [0, sheet.width - 1, -sheet.width, -1].every((corner) => pixels.at(corner) === ground) &&
    Math.abs(box.width - box.height) <= 1 &&
    Math.abs(2 * box.x + box.width - sheet.width) <= 1 &&
    Math.abs(2 * box.y + box.height - sheet.height) <= 1 &&
    inked >= box.width * box.height * DOT_FULLNESS;
  return isDot ? 'pickup' : 'wall';
}

/** Bare ground is open, a dot in the middle is a pickup, and anything else is a wall. */
export function guessRoles(sheet: Sheet, uses: ArrayLike<number>): Role[] {
  const ground = groundColour(sheet, uses);
  return Array.from({ length: pictureCount(sheet) }, (_, tile) => roleOf(sheet, tile, ground));
}

/** The maze, with the walls and pickups that these pictures suggest. */
export function withGuessedRoles(maze: Maze, tiles: TilePictures): Maze {
  const counts = countBytes(maze.grid);
  const guessed = guessRoles(
    tiles,
    tiles.bytes.map((value) => counts[value] ?? 0),
  );
  const roles = new Map(tiles.bytes.map((value, index) => [value, guessed[index]]));
  const open = [...roles.keys()].filter((value) => roles.get(value) === 'open');
  return {
    ...maze,
    ...ownTileSet(
      maze,
      roles,
      best(open, (value) => counts[value]),
    ),
  };
}
