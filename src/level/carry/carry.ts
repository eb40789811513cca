import type { Start } from '../cases.ts';
import type { Cell } from '../../base/geometry.ts';
import type { Grid } from '../grid.ts';
import type { Level, Maze, Playfield } from '../level.ts';
import type { Offset } from '../maze-rules.ts';
import { noteShift } from './shift.ts';
import * as maze from './maze.ts';
import * as playfield from './playfield.ts';

/** A start on `before` as it is on `after`, where its cells have moved or its mover is renamed. */
export function carriedStart(start: Start, before: Level, after: Level): Start {
  return before.kind === 'maze'
    ? maze.carryStart(start, before, after as Maze)
    : playfield.carryStart(start, before, after as Playfield);
}

/** The level's cases, once a change has renamed its pieces or actors, or moved its cells. */
export function carriedCases(before: Level, after: Level): Level['cases'] {
  return before.cases.map((saved) => {
    const carried =
      before.kind === 'maze'
        ? maze.carryCase(saved, before, after as Maze)
        : playfield.carryCase(saved, before, after as Playfield);
    // Its result is known by the case itself.
    return JSON.stringify(carried) === JSON.stringify(saved) ? saved : carried;
  });
}

/** The level's lists of objects, after such a change. Nothing, if it has none. */
export function carriedObjects(before: Level, after: Level): Pick<Level, 'objects'> {
  const objects = before.kind === 'maze' ? maze.carryObjects(before, after as Maze) : undefined;
  return objects?.some((list, index) => list !== before.objects![index]) ? { objects } : {};
}

function movedRules(level: Level, { column, row }: Cell): Level['rules'] {
  if (level.kind === 'playfield') {
    const [x, y] = level.rules.spawn;
    return { ...level.rules, spawn: [x + column, y] };
  }
  const { start, actors, tileSize } = level.rules;
  const move = ([x, y]: Offset): Offset => [x + column * tileSize[0], y + row * tileSize[1]];
  return {
    ...level.rules,
    start: move(start),
    actors: actors.map((actor) => ({ ...actor, start: move(actor.start) })),
  };
}

/** All that stands on the cells, once `grid` holds them moved `by` so many. */
export function carriedAlong(level: Level, grid: Grid, by: Cell): Partial<Level> {
  noteShift(level.grid, grid, by);
  const after = { ...level, grid, rules: movedRules(level, by) } as Level;
  return {
    rules: after.rules,
    cases: carriedCases(level, after),
    ...carriedObjects(level, after),
  } as Partial<Level>;
}
