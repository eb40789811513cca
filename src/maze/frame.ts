import type { Point } from '../base/geometry.ts';
import type { Start } from '../level/cases.ts';
import { type CellSet, includesCell, withCell } from './cell-set.ts';
import { oppositeOf, type Way, wayOf, wayOfMove } from './directions.ts';
import type { Mover } from './mover.ts';

export interface MazeState extends Point {
  /** The way of the last move that was made. Any other way is a turn. */
  heading: Way | undefined;
  /** False while both velocities are 0. */
  moving: boolean;
  /** A buffered turn that is still waiting. */
  wanted: Way | undefined;
  /** Whether the last frame ended at a wall. */
  collided: boolean;
  eaten: CellSet;
  pickups: number;
}

/** `state`, with the pickups that its position is on taken. */
export function takePickups(mover: Mover, state: MazeState): MazeState {
  let { eaten, pickups } = state;
  mover.forPickupCells(state.x, state.y, (cell) => {
    if (!mover.holdsPickup(cell) || includesCell(eaten, cell)) return;
    eaten = withCell(eaten, cell);
    pickups++;
  });
  return pickups === state.pickups ? state : { ...state, eaten, pickups };
}

export function stateAt(mover: Mover, { x, y, moving }: Start): MazeState {
  const heading = moving && wayOf(moving);
  const motion = { heading, moving: moving !== undefined, wanted: undefined, collided: false };
  return takePickups(mover, { ...mover.settle(x, y), ...motion, eaten: undefined, pickups: 0 });
}

export function velocityWay({ moving, heading }: MazeState): Way | undefined {
  return moving ? heading : undefined;
}

/** How many pixels off the grid the sprite is, where `way` would turn it back and that matters. */
export function offGridReversal(mover: Mover, state: MazeState, way: Way): number {
  const isReversal = velocityWay(state) === oppositeOf(way);
  return isReversal ? mover.reversalMisalignment(state.x, state.y, way) : 0;
}

function mayTurn(mover: Mover, state: MazeState, way: Way): boolean {
  if (mover.misalignment(state.x, state.y, way) || offGridReversal(mover, state, way)) return false;
  const next = mover.ahead(state, way);
  return !mover.collides(mover.turnProbes[way], next.x, next.y);
}

/** One frame without its steps. `traceFrame` must end in the same state. */
export function advanceFrame(mover: Mover, state: MazeState, move: string): MazeState {
  const key = wayOfMove(move) ?? state.wanted;
  const isTurn = mover.checksTurns && key !== undefined && key !== state.heading;
  const refused = isTurn && !mayTurn(mover, state, key);
  const way = refused || key === undefined ? velocityWay(state) : key;
  const wanted = refused && mover.rules.bufferedTurn ? key : undefined;
  const next = mover.ahead(state, way);
  const collided = mover.collides(mover.probes[way ?? state.heading ?? wayOf()], next.x, next.y);
  if (collided || way === undefined) return { ...state, moving: false, wanted, collided };
  const { x, y } = mover.land(next, way);
  return takePickups(mover, { ...state, x, y, heading: way, moving: true, wanted, collided });
}
