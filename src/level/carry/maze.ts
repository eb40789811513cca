import { renamed } from './renames.ts';
import type { SavedCase, Start } from '../cases.ts';
import type { Maze } from '../level.ts';
import { movedTo, positionOf } from '../object-places.ts';
import { refitted } from '../refit.ts';
import { shiftBetween } from './shift.ts';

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
  const [were, now] = [before, after].map(({ rules }) => [
    rules.player,
    ...rules.actors.map(({ name }) => name),
  ]);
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
