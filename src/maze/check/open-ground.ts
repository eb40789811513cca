import type { Point } from '../../base/geometry.ts';
import type { Axis } from '../axis.ts';
import { STEP_X, STEP_Y } from '../directions.ts';
import type { AxisPositions } from './axis-positions.ts';
import { Frontier } from './frontier.ts';
import type { Graph } from './graph.ts';

/** The first and last pixel that a probe can be on, from the start of a tile's worth of positions. */
function reachOf({ offsets, axis }: AxisPositions): [number, number] {
  return [Math.min(...offsets), Math.max(...offsets) + axis.tile - 1];
}

/** Whether a move that ends in a tile's worth of positions, from `first` on, may jump. */
function mayJump(axis: Axis, first: number): boolean {
  const last = first + axis.tile - 1;
  const isWithin = axis.jumps.some(({ limit }) => limit >= first && limit <= last);
  return isWithin || axis.jumpAt(first) !== undefined;
}

/**
 * Whether open ground alone, joined to `from`, holds more than `most` positions. It floods blocks of
 * a tile's worth of positions from which no probe can see a wall, so it is far quicker than a search.
 */
export function hasMoreOpenGround(graph: Graph, from: Point, most: number): boolean {
  const { mover, columns, rows } = graph;
  const { surface, rules } = mover;
  const { x: across, y: down } = surface;
  const movesFreely = rules.alignedTurns === false && !surface.readsPixels;
  const fitsWord = [across, down].every((axis) => axis.origin + axis.span <= axis.wordSize / 2);
  const inBlock = Math.floor(across.tile / columns.speed) * Math.floor(down.tile / rows.speed);
  const { width, height, cells } = mover.level.grid;
  if (!movesFreely || !fitsWord || inBlock * cells.length <= most) return false;

  const [[left, right], [top, bottom]] = [reachOf(columns), reachOf(rows)];
  const isOpen = (column: number, row: number) => {
    const [x, y] = [across.origin + column * across.tile, down.origin + row * down.tile];
    if (!across.holds(x + left) || !across.holds(x + right)) return false;
    if (!down.holds(y + top) || !down.holds(y + bottom)) return false;
    if (mayJump(across, x) || mayJump(down, y)) return false;
    for (let dy = top; dy < bottom + down.tile; dy += down.tile) {
      for (let dx = left; dx < right + across.tile; dx += across.tile) {
        if (surface.seesWall(x + Math.min(dx, right), y + Math.min(dy, bottom))) return false;
      }
    }
    return true;
  };

  const seen = new Uint8Array(cells.length);
  const frontier = new Frontier();
  let positions = 0;
  const offer = (column: number, row: number) => {
    if (positions > most || column < 0 || row < 0 || column >= width || row >= height) return;
    if (seen[row * width + column]++ > 0 || !isOpen(column, row)) return;
    positions += inBlock;
    frontier.push(column, row, 0);
  };
  if (across.holds(from.x) && down.holds(from.y)) {
    offer(across.tilesIn(from.x - across.origin), down.tilesIn(from.y - down.origin));
  }
  frontier.drain({
    visit(column, row) {
      for (let way = 0; way < 4; way++) offer(column + STEP_X[way], row + STEP_Y[way]);
    },
  });
  return positions > most;
}
