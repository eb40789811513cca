import type { ListingLine } from '../debug/engine.ts';
import { byteAt } from '../level/grid.ts';
import { type Maze, rowLength } from '../level/level.ts';
import type { Direction } from '../level/maze-rules.ts';
import { wayOf } from './directions.ts';
import { listingOf } from './listing.ts';
import { Mover } from './mover.ts';
import { type MazeStep, MazeTracer, type ProbeReading } from './tracer.ts';

export interface ProbeResult {
  /** As the game's words hold them: -2 is 65534. */
  x: number;
  y: number;
  /** Null past a bounds check. Where probes read pixels, this and `byte` are those of the tile drawn there, if one is. */
  tileAbsPos: number | null;
  byte: number | null;
  wall: boolean;
  screenOffset?: number | null;
  colour?: number | null;
}

export interface MazeProbe {
  collides: boolean;
  /** Only the probes that were made, in order. */
  probes: ProbeResult[];
  steps: MazeStep[];
  listing: ListingLine[];
}

function resultOf({ level, surface }: Mover, probe: ProbeReading): ProbeResult {
  const { offset = null, value = null, cell } = probe;
  const [x, y, wall] = [surface.word(probe.x), surface.word(probe.y), probe.status === 'wall'];
  if (!surface.readsPixels) return { x, y, tileAbsPos: offset, byte: value, wall };
  const tileAbsPos = cell ? cell.row * rowLength(level) + cell.column : null;
  const byte = (cell && byteAt(level.grid, cell)) ?? null;
  return { x, y, tileAbsPos, byte, wall, screenOffset: offset, colour: value };
}

/** One `isColliding` with `x, y` as the next position. */
export function probeMaze(
  level: Maze,
  x: number,
  y: number,
  direction?: Direction,
  actor?: string,
): MazeProbe {
  const mover = new Mover(level, actor);
  const [position, facing] = [mover.settle(x, y), wayOf(direction)];
  const detail = { actor: mover.actor, position, facing, probes: [] };
  const routine = listingOf(mover);
  const tracer = new MazeTracer(mover, routine, detail);
  const collides = tracer.testCollision(mover.probes[facing], position, 0);
  const made = tracer.detail.probes.filter(({ status }) => status !== 'skipped');
  const probes = made.map((probe) => resultOf(mover, probe));
  return { collides, probes, steps: tracer.steps, listing: routine.listing };
}

/** The same answer as `probeMaze`, quickly. It sees cells that are painted after it was made. */
export function collisionTest(level: Maze, actor?: string) {
  const mover = new Mover(level, actor);
  return (x: number, y: number, direction?: Direction): boolean =>
    mover.collides(mover.probes[wayOf(direction)], x, y);
}
