import {
  contains,
  grown,
  intersect,
  type Point,
  type Rect,
  rectBetween,
  union,
} from '../../base/geometry.ts';
import { countBytes } from '../../level/grid.ts';
import type { Maze } from '../../level/level.ts';
import type { Offset } from '../../level/maze-rules.ts';
import { oppositeOf } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import { commonest, range } from '../counting.ts';
import { advanced, type PlayedMove } from './controller.ts';
import { areaOfCell, cellOfIndex } from './placing.ts';
import type { Sandbox } from './sandbox.ts';

export interface Pickups {
  values: number[];
  /** What one leaves. */
  empty?: number;
  probe?: Offset;
  /** Values on which something is taken that not all of their cells have. */
  untabled?: number[];
}

/** The cells that the game changes in a move on floor that is all of one value. */
function takenIn(sandbox: Sandbox, from: Point, value: number) {
  const { source, placed, runner } = sandbox;
  const [way] = runner.controller.ways;
  const patches = [{ area: sandbox.around(from), value }];
  // A first move brings all that the game knows of the player up to date.
  sandbox.move({
    from: advanced(from, way, -runner.controller.speedOf(way)),
    heading: way,
    key: way,
  });
  const to = sandbox.goOn(way, value);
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
export function pickupsInTable(sandbox: Sandbox, values: number[], walls: number[]): Pickups {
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
  // A game may keep its player in the table, and so replace every cell that it steps on.
  const counts = countBytes(placed.grid);
  const marker = found.find(
    ({ value }) => counts[value] === 1 && found.some(({ left }) => left === value),
  );
  if (marker) {
    const others = found.filter(({ value }) => value !== marker.value && value !== marker.left);
    return { values: others.map(({ value }) => value), empty: marker.left };
  }
  return {
    values: found.map(({ value }) => value),
    // In a map of just the pickups, an eaten one looks like a wall.
    empty: commonest(found.map(({ left }) => left).filter((left) => !walls.includes(left))),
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
    const cells = taken.map(({ area }) => ({ ...area, x: area.x - to.x, y: area.y - to.y }));
    return cells.filter((cell) => intersect(cell, reach)).sort((a, b) => a.x - b.x)[0] ?? [];
  });
  const common = boxes.reduce<Rect | undefined>((all, box) => all && intersect(all, box), boxes[0]);
  return common && [common.x + (common.width >> 1), common.y + (common.height >> 1)];
}

/** Without the values that lie wholly outside the part of the level that is played, as a score does. */
export function withinPlay(maze: Maze, moves: PlayedMove[], values: number[]): number[] {
  const { grid } = maze;
  const mover = new Mover(maze);
  const cells = moves.map(({ from }) => mover.cellOf(from));
  const played = grown(cells.map((cell) => rectBetween(cell, cell)).reduce(union), 1);
  const isPlayed = (at: number) => contains(played, at % grid.width, Math.floor(at / grid.width));
  return values.filter((value) => grid.cells.some((each, at) => each === value && isPlayed(at)));
}
