import type { Cell } from '../../base/geometry.ts';
import type { SavedCase, Start } from '../cases.ts';
import { moverNames } from '../kinds.ts';
import type { Maze } from '../level.ts';
import type { Offset } from '../maze-rules.ts';
import { movedTo, positionOf } from '../object-places.ts';
import { refitted } from '../refit.ts';
import { renamed, shiftBetween } from './shift.ts';

/** How far a resize has moved the cells, in pixels. */
function pixelsMoved(before: Maze, after: Maze): [number, number] {
  const { column, row } = shiftBetween(before.grid, after.grid);
  return [column * after.rules.tileSize[0], row * after.rules.tileSize[1]];
}

/** The start at the same place among tiles of another size. */
function refittedStart(start: Start, before: Maze, { rules }: Maze): Start {
  if (String(before.rules.tileSize) === String(rules.tileSize)) return start;
  const cases = [{ name: '', start, moves: '', expect: {} }];
  return refitted({ ...before, cases }, rules).cases[0].start;
}

export function carryStart(old: Start, before: Maze, after: Maze): Start {
  const start = refittedStart(old, before, after);
  const [across, down] = pixelsMoved(before, after);
  const [were, now] = [before, after].map(moverNames);
  const actor = start.actor && { actor: renamed(start.actor, were, now) };
  return { ...start, x: start.x + across, y: start.y + down, ...actor };
}

/** Objects stay on their cells, and a start's link with an actor that is renamed. */
export function carryObjects(before: Maze, after: Maze): Maze['objects'] {
  const [across, down] = pixelsMoved(before, after);
  return before.objects?.map((list) => {
    const actor = list.actor && carryStart({ x: 0, y: 0, actor: list.actor }, before, after).actor;
    if (actor) return actor === list.actor ? list : { ...list, actor };
    if (before.grid === after.grid) return list;
    const records = list.records?.map((record) => {
      const { x, y } = positionOf(before, list, record);
      return movedTo(after, list, record, { x: x + across, y: y + down });
    });
    return { ...list, records };
  });
}

export function carryCase(saved: SavedCase, before: Maze, after: Maze): SavedCase {
  const [across, down] = pixelsMoved(before, after);
  const expect = { ...saved.expect };
  if (typeof expect.x === 'number') expect.x += across;
  if (typeof expect.y === 'number') expect.y += down;
  return { ...saved, start: carryStart(saved.start, before, after), expect };
}

export function shiftRules(level: Maze, { column, row }: Cell): Maze {
  const { start, actors, tunnels, tileSize } = level.rules;
  const by = { x: column * tileSize[0], y: row * tileSize[1] };
  const shifted = ([x, y]: Offset): Offset => [x + by.x, y + by.y];
  const rules = {
    ...level.rules,
    start: shifted(start),
    actors: actors.map((actor) => ({ ...actor, start: shifted(actor.start) })),
    tunnels: tunnels.map((jump) => ({
      ...jump,
      limit: jump.limit + by[jump.axis],
      to: jump.to + by[jump.axis],
    })),
  };
  return { ...level, rules };
}
