import { best } from '../../base/numbers.ts';
import type { Level, Maze } from '../level.ts';
import type { Offset } from '../maze-rules.ts';
import { tileSetOf } from '../tile-set.ts';
import { type Area, areasOf, enclosure, type Sample, sampleOf } from './areas.ts';

/** The open ground that the game is played on: where the pickups are, or else most room. */
export function playedArea(maze: Maze, sample: Sample): Area {
  const { walls, pickups } = tileSetOf(maze);
  const areas = areasOf(sample, (value) => (walls[value] ? undefined : 0));
  const room = (area: Area) => area.length * (enclosure(sample, area) + 0.1);
  const taken = (area: Area) => area.filter((at) => pickups[sample.cells[at]]).length;
  return best(areas, (area) => taken(area) * sample.cells.length * 2 + room(area)) ?? [];
}

/** The position at which the hit box's top left is that of a cell. */
export function positionIn({ rules }: Maze, column: number, row: number): Offset {
  const along = (axis: 0 | 1, cell: number) =>
    rules.origin[axis] + cell * rules.tileSize[axis] - rules.hitBox[axis];
  return [along(0, column), along(1, row)];
}

/** Whether the hit box lies wholly on `ground` at a position. */
function standsOn({ rules }: Maze, sample: Sample, ground: Set<number>, position: Offset): boolean {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const first = position[axis] + rules.hitBox[axis] - rules.origin[axis];
    return [first, first + rules.hitBox[axis + 2] - 1].map((pixel) =>
      Math.floor(pixel / rules.tileSize[axis]),
    );
  });
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (column < 0 || column >= sample.width || !ground.has(row * sample.width + column))
        return false;
    }
  }
  return true;
}

/** Bare ground below the middle, where such games put the player, and clear of a ghosts' pen. */
export function findStart(maze: Maze, sample: Sample, area: Area): Offset {
  const { width, height, cells } = sample;
  const { empty } = tileSetOf(maze);
  const ground = new Set(area);
  const positionOf = (at: number) => positionIn(maze, at % width, Math.floor(at / width));
  const merit = (at: number) =>
    (standsOn(maze, sample, ground, positionOf(at)) ? cells.length : 0) +
    (cells[at] === empty ? 1.5 : 0) -
    Math.hypot((at % width) - (width - 1) / 2, Math.floor(at / width) - (height - 1) * 0.75);
  return positionOf(best(area, merit) ?? 0);
}

/** For a level whose start nobody chose: moves it, unless it is in a corridor as it is. */
export function withStartInCorridor<L extends Level>(level: L): L {
  if (level.kind !== 'maze') return level;
  const sample = sampleOf(level.grid);
  const area = playedArea(level, sample);
  if (standsOn(level, sample, new Set(area), level.rules.start)) return level;
  return { ...level, rules: { ...level.rules, start: findStart(level, sample, area) } };
}
