import type { Rect } from '../../base/geometry.ts';
import type { Cells } from '../../level/grid.ts';
import { type Maze, rowLength } from '../../level/level.ts';
import type { Direction, Offset } from '../../level/maze-rules.ts';
import { speedAlong, STEP_X, STEP_Y, wayOf } from '../../maze/directions.ts';
import { NONE, Surface } from '../../maze/surface.ts';
import type { TableContents, Trial } from '../routine.ts';

/** tileAbsPos = floor(x / tile[0]) * step[0] + floor(y / tile[1]) * step[1] */
export interface Indexing {
  tile: [number, number];
  step: [number, number];
}

/** What a routine was seen to do in one direction. */
export interface ProbeModel {
  indexing: Indexing;
  /** The fewest that give its answers. */
  probes: Offset[];
  /** The rules' probes that it certainly does not make. */
  missing: Offset[];
  /** Its probes run off an edge at which the rules' probes wrap round. */
  ignoresWrap?: boolean;
}

export const Prediction = { open: 0, wall: 1, outside: 2 } as const;

export function indexingOf(level: Maze): Indexing {
  return { tile: level.rules.tileSize, step: [1, rowLength(level)] };
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Every position at which the whole sprite is on the maze. */
export function positionsOf({ grid, rules }: Maze): Rect {
  const { origin, tileSize, spriteSize } = rules;
  const width = grid.width * tileSize[0] - spriteSize[0] + 1;
  const height = grid.height * tileSize[1] - spriteSize[1] + 1;
  return { x: origin[0], y: origin[1], width, height };
}

export function velocityOf({ rules }: Maze, direction: Direction): Offset {
  const way = wayOf(direction);
  const speed = speedAlong(rules, way);
  return [STEP_X[way] * speed, STEP_Y[way] * speed];
}

export function trialOf(
  level: Maze,
  direction: Direction,
  area: Rect,
  table: TableContents,
  tableName: string,
): Trial {
  const what = `moving ${direction} on ${tableName}`;
  return { table, area, given: velocityOf(level, direction), what };
}

/** A byte that the routine takes for a wall, and one that it does not. */
export interface TrialBytes {
  wall: number;
  open: number;
}

export function loneWallTrial(
  level: Maze,
  direction: Direction,
  area: Rect,
  cell: number,
  { wall, open }: TrialBytes,
): Trial {
  const table = { fill: open, except: { cell, byte: wall } };
  return trialOf(level, direction, area, table, 'a table with one wall');
}

export function surfaceOf(level: Maze, cells = level.grid.cells): Surface {
  return new Surface(
    { ...level, grid: { ...level.grid, cells } },
    { ...level.rules, reads: 'tiles' },
  );
}

/** What a routine that follows the model answers on a table of `cells`. */
export function predictor(level: Maze, model: ProbeModel, walls: Uint8Array, cells?: Cells) {
  const surface = surfaceOf(level, cells);
  const { tile, step } = model.indexing;
  const term = (axis: Surface['x'], pixel: number, side: 0 | 1) =>
    Math.floor(
      surface.word((model.ignoresWrap ? pixel : axis.wrap(pixel)) - axis.origin) / tile[side],
    ) * step[side];
  return (x: number, y: number): number => {
    let prediction: number = Prediction.open;
    for (const probe of model.probes) {
      if (surface.isOffLimits(surface.x.wrap(x + probe[0]), surface.y.wrap(y + probe[1]))) {
        if (surface.wallOutside) return Prediction.wall;
        continue;
      }
      const offset = term(surface.x, x + probe[0], 0) + term(surface.y, y + probe[1], 1);
      const byte = surface.valueAt(surface.word(offset));
      if (byte === NONE) prediction = Prediction.outside;
      else if (walls[byte]) return Prediction.wall;
    }
    return prediction;
  };
}
