import { type Cell, type Point, type Rect, samePoint } from '../../base/geometry.ts';
import { clamp } from '../../base/numbers.ts';
import type { Finding } from '../../debug/finding.ts';
import { byteAt, copyGrid, type Grid, rowOf } from '../../level/grid.ts';
import { advanceFrame, stateAt } from '../frame.ts';
import { Mover } from '../mover.ts';
import { NONE } from '../surface.ts';
import type { Graph, Move } from './graph.ts';
import type { Search } from './search.ts';
import { hitBoxAt, WallTiles } from './wall-tiles.ts';

const HOLE_KINDS = ['row-wrap', 'outside-table', 'escape'];

/** A run of open cells in the maze's edge. */
interface Hole {
  finding: Finding;
  cells: Rect;
  /** The wall beside it, which would close it. */
  wall: number;
}

function isOffMaze(mover: Mover, position: Point): boolean {
  const { surface } = mover;
  const { x, y } = mover.middleOf(position);
  return surface.indexUnder(surface.x.wrap(x), surface.y.wrap(y)) === NONE;
}

/** For a move that is made off the maze: the step over its edge that led there, if one did. */
export function stepOffMaze(graph: Graph, move: Move): Move | undefined {
  const { mover } = graph;
  let step: Move | undefined = move;
  while (step && isOffMaze(mover, step)) step = graph.arrivalAt(step);
  return step && isOffMaze(mover, mover.ahead(step, step.way)) ? step : undefined;
}

/** Undefined where the finding's cell is no gap between walls of the edge. */
function holeAt(grid: Grid, hasWall: Uint8Array, finding: Finding): Hole | undefined {
  const { column, row } = finding;
  const isInRow = row === 0 || row === grid.height - 1;
  if (!isInRow && column !== 0 && column !== grid.width - 1) return undefined;
  const along = (at: number) => byteAt(grid, isInRow ? { column: at, row } : { column, row: at });
  const isOpen = (at: number) => hasWall[along(at) ?? NONE] === 0;
  let first = isInRow ? column : row;
  let end = first;
  while (isOpen(end)) end++;
  if (end === first) return undefined;
  while (isOpen(first - 1)) first--;
  const wall = along(first - 1) ?? along(end);
  const cells = isInRow
    ? { x: first, y: row, width: end - first, height: 1 }
    : { x: column, y: first, width: 1, height: end - first };
  return wall === undefined ? undefined : { finding, cells, wall };
}

function closed(grid: Grid, holes: Hole[]): Grid {
  const copy = copyGrid(grid);
  for (const { cells, wall } of holes) {
    for (let row = cells.y; row < cells.y + cells.height; row++)
      rowOf(copy, row).fill(wall, cells.x, cells.x + cells.width);
  }
  return copy;
}

function distanceTo({ x, y, width, height }: Rect, { column, row }: Cell): number {
  return Math.hypot(column - clamp(column, x, x + width - 1), row - clamp(row, y, y + height - 1));
}

/**
 * Tells which of the holes among `findings` some moves depend on: it plays them in the maze with
 * its holes closed as well, and looks where the two runs part.
 */
export function holeFinder(
  { mover, clips, start }: Search,
  findings: Finding[],
): (moves: string) => Finding | undefined {
  const { level, actor } = mover;
  const holes = findings
    .filter(({ kind, moves }) => moves && HOLE_KINDS.includes(kind))
    .flatMap((finding) => holeAt(level.grid, clips.tiles.hasWall, finding) ?? []);
  if (holes.length === 0 || findings.length === 1) return () => undefined;
  const mended = new Mover({ ...level, grid: closed(level.grid, holes) }, actor);
  // A sprite that starts in a hole would be stuck there, and all would seem to depend on it.
  if (new WallTiles(mended).firstIn(hitBoxAt(mover, start))) return () => undefined;

  return (moves) => {
    let state = stateAt(mover, start);
    for (const move of moves) {
      const [next, instead] = [mover, mended].map((each) => advanceFrame(each, state, move));
      if (!samePoint(next, instead)) {
        const distances = holes.map(({ cells }) => distanceTo(cells, mover.cellOf(next)));
        return holes[distances.indexOf(Math.min(...distances))].finding;
      }
      state = next;
    }
    return undefined;
  };
}
