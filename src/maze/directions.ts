import { type Direction, DIRECTIONS, type MazeRules } from '../level/maze-rules.ts';

/** A direction as its place in `DIRECTIONS`, which is what the fast paths count with. */
export type Way = number;

export const STEP_X = [-1, 1, 0, 0];
export const STEP_Y = [0, 0, -1, 1];
export const LETTERS = 'LRUD';

/** Whose probes apply where no direction is given, and before the first move. */
const DEFAULT_DIRECTION = 'right';

export function wayOf(direction: Direction = DEFAULT_DIRECTION): Way {
  return DIRECTIONS.indexOf(direction);
}

export function isSideways(way: Way): boolean {
  return way < 2;
}

export function oppositeOf(way: Way): Way {
  return way ^ 1;
}

/** Pixels a frame. */
export function speedAlong({ speed, verticalSpeed = speed }: MazeRules, way: Way): number {
  return isSideways(way) ? speed : verticalSpeed;
}

/** Undefined for ".", a frame without input. */
export function wayOfMove(move: string): Way | undefined {
  const way = LETTERS.indexOf(move);
  return way < 0 ? undefined : way;
}
