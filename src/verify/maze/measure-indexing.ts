import { intersect, type Rect } from '../../base/geometry.ts';
import { type Maze, rowLength } from '../../level/level.ts';
import type { Direction } from '../../level/maze-rules.ts';
import type { Answers, Routine } from '../routine.ts';
import { type Indexing, loneWallTrial, positionsOf, type TrialBytes, trialOf } from './model.ts';

/** The first cells of the table are searched in this many runs, and then cell by cell. */
const RUNS = 32;

/** For each position of a line, the first of the trials in which it collided, or -1. */
function firstHits(answers: Answers[]): number[] {
  return Array.from(answers[0]?.collides ?? [], (_, position) =>
    answers.findIndex(({ collides }) => collides[position]),
  );
}

/** The first cell that the routine reads at each position of a line, where that is an early one. */
async function firstCellsRead(
  level: Maze,
  routine: Routine,
  direction: Direction,
  line: Rect,
  bytes: TrialBytes,
) {
  const { cells, width } = level.grid;
  const runLength = Math.ceil(Math.min(cells.length, Math.max(1024, 16 * width)) / RUNS);
  const runs = Array.from({ length: RUNS }, (_, run) => {
    const table = level.grid.cells.map(() => bytes.open);
    table.fill(bytes.wall, run * runLength, (run + 1) * runLength);
    return trialOf(level, direction, line, table, 'a table with one run of walls');
  });
  const suspects = [...new Set(firstHits(await routine.ask(runs)))]
    .sort((a, b) => a - b)
    .flatMap((run) => Array.from({ length: runLength }, (_, at) => run * runLength + at))
    .filter((cell) => cell >= 0 && cell < cells.length);
  const trials = suspects.map((cell) => loneWallTrial(level, direction, line, cell, bytes));
  return trials.length > 0 ? firstHits(await routine.ask(trials)).map((at) => suspects[at]) : [];
}

/**
 * Walks right and down from near the top left. How often the first cell that the routine reads
 * changes is the size of a tile, and by how much is the step.
 */
export async function measureIndexing(
  level: Maze,
  routine: Routine,
  direction: Direction,
  bytes: TrialBytes,
): Promise<Indexing | undefined> {
  const { grid, rules } = level;
  const all = positionsOf(level);
  const start = { x: all.x + rules.tileSize[0], y: all.y + rules.tileSize[1], width: 1, height: 1 };
  const indexing: Indexing = { tile: [0, 0], step: [0, 0] };
  for (const [side, length] of ['width', 'height'].entries()) {
    const line = intersect(all, { ...start, [length]: 6 * Math.max(rules.tileSize[side], 4) });
    const cells = line ? await firstCellsRead(level, routine, direction, line, bytes) : [];
    const offsets = cells.map(
      (cell) => Math.floor(cell / grid.width) * rowLength(level) + (cell % grid.width),
    );
    const [first, second] = [...offsets.keys()].filter((at) => offsets[at] > offsets[at - 1]);
    if (!(offsets[second] > offsets[first])) return undefined;
    indexing.tile[side] = second - first;
    indexing.step[side] = offsets[second] - offsets[first];
  }
  return indexing;
}
