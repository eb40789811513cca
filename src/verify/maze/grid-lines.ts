import type { Rect } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import { type Direction, DIRECTIONS, type Offset, probesFor } from '../../level/maze-rules.ts';
import { valueFlags } from '../../level/value-set.ts';
import { Axis } from '../../maze/axis.ts';
import { eachPosition, type Routine, sizeOf, type Trial, valuesToTry } from '../routine.ts';
import { positionsOf, trialOf } from './model.ts';

/** The side that stays the same in a move: 1, for y, in one to the left or right. */
const acrossOf = (direction: Direction) => (direction === 'left' || direction === 'right' ? 1 : 0);

/** The rows and columns of positions that a sprite keeps to, where it may only turn on the grid. */
export class GridLines {
  private readonly axes: Axis[];
  private readonly start: Offset;

  constructor(level: Maze) {
    this.axes = [new Axis(level, level.rules, 'x'), new Axis(level, level.rules, 'y')];
    this.start = level.rules.start;
  }

  /** Whether a sprite can be moving this way here. */
  hold(x: number, y: number, direction: Direction): boolean {
    const side = acrossOf(direction);
    const across = side === 0 ? x : y;
    return this.axes[side].misalignment(across) === 0 || across === this.start[side];
  }

  /** The line at or before a coordinate. */
  lineOf(side: number, coordinate: number): number {
    return coordinate - this.axes[side].misalignment(coordinate);
  }

  /** The probe on a line that reads the same tile as this one does from there. */
  probeOnLine(probe: Offset, direction: Direction): Offset {
    const side = acrossOf(direction);
    const { origin, tile } = this.axes[side];
    const line = this.lineOf(side, origin);
    const moved = Math.floor((line + probe[side] - origin) / tile) * tile + origin - line;
    return probe.with(side, moved) as Offset;
  }
}

export function gridLinesOf(level: Maze): GridLines | undefined {
  return level.rules.alignedTurns === false ? undefined : new GridLines(level);
}

/** Whether, where there are no walls, it collides off the lines and not on them. */
export async function refusesOffGrid(
  level: Maze,
  routine: Routine,
  lines: GridLines,
  direction: Direction,
) {
  const walls = valueFlags(level.rules.walls, level.grid);
  const fill = valuesToTry(level.grid).find((value) => !walls[value]) ?? 0;
  const all = positionsOf(level);
  const [x, y] = [
    lines.lineOf(0, all.x + (all.width >> 1)),
    lines.lineOf(1, all.y + (all.height >> 1)),
  ];
  const trial = trialOf(
    level,
    direction,
    { x, y, width: 2, height: 2 },
    { fill },
    'an empty table',
  );
  const [{ collides }] = await routine.ask([trial]);
  return !collides[0] && collides[3] === 1;
}

/** The routine, asked about each position from the line that the position follows. */
export function fromTheLines(routine: Routine, lines: GridLines): Routine {
  const sideOf = ({ given: [dx] }: Trial) => (dx === 0 ? 0 : 1);
  const onLine = (trial: Trial, x: number, y: number) =>
    sideOf(trial) === 0 ? [lines.lineOf(0, x), y] : [x, lines.lineOf(1, y)];
  function widened(trial: Trial): Rect {
    const { area } = trial;
    const [x, y] = onLine(trial, area.x, area.y);
    return { x, y, width: area.width + area.x - x, height: area.height + area.y - y };
  }
  async function ask(trials: Trial[]) {
    const asked = trials.map((trial) => ({ ...trial, area: widened(trial) }));
    return (await routine.ask(asked)).map((answers, at) => {
      const { area } = asked[at];
      const collides = new Uint8Array(sizeOf(trials[at].area));
      eachPosition(trials[at].area, (x, y, index) => {
        const [lineX, lineY] = onLine(trials[at], x, y);
        collides[index] = answers.collides[(lineY - area.y) * area.width + lineX - area.x];
      });
      return { collides };
    });
  }
  return { ...routine, ask };
}

/** The level with the probes that its own are to `fromTheLines`. */
export function withProbesOnLines(level: Maze, lines: GridLines): Maze {
  const [left, right, up, down] = DIRECTIONS.map((direction) => {
    const moved = probesFor(level.rules.probes, direction).map((probe) =>
      lines.probeOnLine(probe, direction),
    );
    return [...new Map(moved.map((probe) => [String(probe), probe])).values()];
  });
  return { ...level, rules: { ...level.rules, probes: { left, right, up, down } } };
}
