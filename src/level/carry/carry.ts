import type { Cell } from '../../base/geometry.ts';
import type { SavedCase, Start } from '../cases.ts';
import type { Grid } from '../grid.ts';
import type { Kind, Level } from '../level.ts';
import * as maze from './maze.ts';
import * as playfield from './playfield.ts';
import { noteShift } from './shift.ts';

/** How each kind keeps what stands on its cells in place. `after` is of the same kind as `before`. */
interface Carrier<L extends Level = Level> {
  carryStart(start: Start, before: L, after: L): Start;
  carryCase(saved: SavedCase, before: L, after: L): SavedCase;
  carryObjects(before: L, after: L): Level['objects'];
  /** The level with the places in its rules moved by so many cells. */
  shiftRules(level: L, by: Cell): L;
}

const CARRIERS: Record<Kind, Carrier> = { maze, playfield };

/** A start on `before` as it is on `after`, where its cells have moved or its mover is renamed. */
export function carriedStart(start: Start, before: Level, after: Level): Start {
  return CARRIERS[before.kind].carryStart(start, before, after);
}

/** The level's cases, once a change has renamed its pieces or actors, or moved its cells. */
export function carriedCases(before: Level, after: Level): Level['cases'] {
  return before.cases.map((saved) => {
    const carried = CARRIERS[before.kind].carryCase(saved, before, after);
    // Results are cached by case, so one that has not changed stays the same object.
    return JSON.stringify(carried) === JSON.stringify(saved) ? saved : carried;
  });
}

/** The level's lists of objects, after such a change. Nothing, if it has none. */
export function carriedObjects(before: Level, after: Level): Pick<Level, 'objects'> {
  const objects = CARRIERS[before.kind].carryObjects(before, after);
  return objects?.some((list, index) => list !== before.objects![index]) ? { objects } : {};
}

/** All that stands on the cells, once `grid` holds them moved `by` so many. */
export function carriedAlong(level: Level, grid: Grid, by: Cell): Partial<Level> {
  noteShift(level.grid, grid, by);
  const after = CARRIERS[level.kind].shiftRules({ ...level, grid }, by);
  return {
    rules: after.rules,
    cases: carriedCases(level, after),
    ...carriedObjects(level, after),
  } as Partial<Level>;
}
