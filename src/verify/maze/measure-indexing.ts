import { intersect } from '../../level/geometry.ts';
import { type Maze, rowLength } from '../../level/level.ts';
import type { Direction } from '../../level/maze-rules.ts';
import type { Routine, Table } from '../routine.ts';
import { type Indexing, positionsOf, trialOf } from './model.ts';

/**
 * Walks right and down from near the top left, and finds the first cell that the routine reads at
 * each position. How often that changes is the size of a tile, and by how much is the step.
 */
export async function measureIndexing(
  level: Maze,
  routine: Routine,
  direction: Direction,
  withWallAt: (cell: number) => Table,
): Promise<Indexing | undefined> {
  const { grid, rules } = level;
  const [width, height] = rules.tileSize;
  const all = positionsOf(level);
  const start = { x: all.x + width, y: all.y + height, width: 1, height: 1 };
  const across = intersect(all, { ...start, width: 6 * Math.max(width, 4) });
  const down = intersect(all, { ...start, height: 6 * Math.max(height, 4) });
  if (!across || !down) return undefined;

  const length = Math.min(grid.cells.length, Math.max(1024, 16 * grid.width));
  const tables = Array.from({ length }, (_, cell) => withWallAt(cell));
  const answers = await routine.ask(
    tables.flatMap((table) =>
      [across, down].map((line) => trialOf(level, direction, line, table, 'a table with one wall')),
    ),
  );

  const [x, y] = [0, 1].map((side) => {
    const offsets = Array.from(answers[side].collides, (_, position) => {
      const cell = tables.findIndex((_table, at) => answers[2 * at + side].collides[position]);
      return cell < 0
        ? NaN
        : Math.floor(cell / grid.width) * rowLength(level) + (cell % grid.width);
    });
    const [first, second] = [...offsets.keys()].filter((at) => offsets[at] > offsets[at - 1]);
    return second && { tile: second - first, step: offsets[second] - offsets[first] };
  });
  return x && y && x.step > 0 && y.step > 0
    ? { tile: [x.tile, y.tile], step: [x.step, y.step] }
    : undefined;
}
