import {
  contains,
  grown,
  intersect,
  type Point,
  type Rect,
  rectBetween,
  samePoint,
  union,
} from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import type { Offset } from '../../level/maze-rules.ts';
import { oppositeOf, speedAlong } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import type { Sandbox } from './sandbox.ts';
import { advanced, type Move } from './controller.ts';
import { areaOfCell, cellOfIndex } from './placing.ts';
import { cut } from './screens.ts';
import { ruledMove } from './move-tester.ts';
import { commonest, commonestIn, groupsOf, range, spread } from '../counting.ts';
import type { MoveRunner } from './move-runner.ts';

export interface Pickups {
  values: number[];
  /** What one leaves. */
  empty?: number;
  probe?: Offset;
}

/** The cells that the game changes in a move on ground that is all of one value. */
function takenIn(sandbox: Sandbox, from: Point, value: number) {
  const { source, placed, runner } = sandbox;
  const [way] = runner.controller.ways;
  const patches = [{ area: sandbox.around(from), value }];
  // What the game takes at the place that it has just been put at is not this move's.
  const to = sandbox.move({ from, heading: way, key: way }, patches);
  const after = source.grids();
  source.lay(patches);
  const [laid] = source.grids();
  const taken = after.flatMap(({ cells }) =>
    [...cells.keys()]
      .filter((at) => laid.cells[at] === value && cells[at] !== value)
      .map((at) => ({ area: areaOfCell(placed, cellOfIndex(laid, at)), left: cells[at] }))
      .filter(({ area }) => intersect(area, patches[0].area)),
  );
  return { to, taken };
}

/** The values that the game replaces in its table when the player is on them. */
export function pickupsInTable(sandbox: Sandbox, values: number[]): Pickups {
  const { home, placed, runner } = sandbox;
  const [speed] = runner.controller.speeds;
  const [way] = runner.controller.ways;
  // A game may only take one where the player is in line with the tiles.
  const line = (value: number, most: number) =>
    range(Math.ceil(placed.tileSize[0] / speed))
      .slice(0, most)
      .map((index) => takenIn(sandbox, advanced(home, oppositeOf(way), index * speed), value));
  const isEager = values.some((value) => line(value, 1)[0].taken.length > 0);
  const found = values.flatMap((value) => {
    const taken = line(value, isEager ? 1 : Infinity).flatMap((each) => each.taken);
    return taken.length > 0 ? { value, left: taken[0].left } : [];
  });
  if (found.length === 0) return { values: [] };
  return {
    values: found.map(({ value }) => value),
    empty: commonest(found.map(({ left }) => left)),
    probe: probeOf(sandbox, found[0].value),
  };
}

/** The sprite pixel that is in the foremost cell taken, wherever the player is. */
function probeOf(sandbox: Sandbox, value: number): Offset | undefined {
  const { home, placed, runner } = sandbox;
  const step = [sandbox.finestStep(0), sandbox.finestStep(1)];
  const count = Math.ceil(Math.max(...placed.tileSize.map((tile, axis) => tile / step[axis])));
  const [speed] = runner.controller.speeds;
  const reach = grown(sandbox.body, speed < placed.tileSize[0] ? speed : 0);
  const boxes = range(count).flatMap((index) => {
    const from = { x: home.x + index * step[0], y: home.y + index * step[1] };
    const { to, taken } = takenIn(sandbox, from, value);
    if (!to) return [];
    // The game may also take one where the player really was.
    const cells = taken.map(({ area }) => ({ ...area, x: area.x - to.x, y: area.y - to.y }));
    return cells.filter((cell) => intersect(cell, reach)).sort((a, b) => a.x - b.x)[0] ?? [];
  });
  const common = boxes.reduce<Rect | undefined>((all, box) => all && intersect(all, box), boxes[0]);
  return common && [common.x + (common.width >> 1), common.y + (common.height >> 1)];
}

/** Takes the player over a cell, and on until it is clear of it. False if it never is. */
function passOver(
  runner: MoveRunner,
  mover: Mover,
  entry: Move,
  cell: Rect,
  known: Set<string>,
): boolean {
  const { controller } = runner;
  const { spriteSize, speed, tileSize } = mover.rules;
  const covers = ({ x, y }: Point) =>
    intersect(cell, { x, y, width: spriteSize[0], height: spriteSize[1] });
  let [{ from }, heading] = [entry, entry.key];
  // A game may take it as soon as the sprite's edge comes to it.
  for (let back = from; covers(from) && known.has(`${back.x},${back.y}`);) {
    [from, back] = [back, advanced(back, heading, -speedAlong(mover.rules, heading))];
  }
  let at = runner.move({ from, heading, key: heading });
  for (let left = (4 * (spriteSize[0] + tileSize[0])) / speed; at && left > 0; left--) {
    if (!covers(at) && !covers(from) && !samePoint(from, at)) return true;
    const here = (from = at);
    const isOpen = (key: number) =>
      !samePoint(here, ruledMove(mover, { from: here, heading: key, key }));
    heading = [heading, heading ^ 2, heading ^ 3].find(isOpen) ?? oppositeOf(heading);
    at = controller.step(heading, undefined, controller.period + 1);
  }
  return false;
}

/** The values whose pictures are gone from the screen once the player has been over them. */
export function pickupsOnScreen(
  runner: MoveRunner,
  maze: Maze,
  moves: Move[],
  pictures: Map<number, Uint8Array>,
): Pickups {
  const mover = new Mover(maze);
  const { grid, rules } = maze;
  const cellAt = ({ x, y }: Point) => mover.pickupCell(x, y);
  const known = new Set(moves.map(({ from }) => `${from.x},${from.y}`));
  const entries = moves.filter(
    ({ from, to, key }) =>
      samePoint(to, advanced(from, key, speedAlong(rules, key))) && cellAt(from) !== cellAt(to),
  );
  const byValue = groupsOf(entries, ({ to }) => grid.cells[cellAt(to)]);
  const values = byValue.flatMap((all) => {
    const value = grid.cells[cellAt(all[0].to)];
    const picture = pictures.get(value);
    if (!picture || mover.surface.tilesWithWall()[value]) return [];
    const floor = picture[0] === picture.at(-1) ? picture[0] : commonestIn(picture);
    const marks = [...picture.keys()].filter((at) => picture[at] !== floor);
    const isTaken = (entry: Move) => {
      const cell = areaOfCell({ grid, ...rules }, cellOfIndex(grid, cellAt(entry.to)));
      if (!passOver(runner, mover, entry, cell, known)) return false;
      const now = cut(runner.controller.driver.machine.screen(), cell);
      return marks.filter((at) => now[at] === picture[at]).length * 2 < marks.length;
    };
    return marks.length > 0 && spread(all, 3).some(isTaken) ? value : [];
  });
  return { values };
}

/** Without the values that lie wholly outside the part of the level that is played, as a score does. */
export function withinPlay(maze: Maze, moves: Move[], values: number[]): number[] {
  const { grid } = maze;
  const mover = new Mover(maze);
  const cells = moves.map(({ from }) => mover.cellOf(from));
  const played = grown(cells.map((cell) => rectBetween(cell, cell)).reduce(union), 1);
  const isPlayed = (at: number) => contains(played, at % grid.width, Math.floor(at / grid.width));
  return values.filter((value) => grid.cells.some((each, at) => each === value && isPlayed(at)));
}
