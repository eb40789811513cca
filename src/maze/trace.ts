import { hex } from '../base/numbers.ts';
import { counted } from '../base/words.ts';
import { DIRECTIONS } from '../level/maze-rules.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { includesCell } from './cell-set.ts';
import { isSideways, type Way, wayOf, wayOfMove } from './directions.ts';
import { type MazeState, offGridReversal, takePickups, velocityWay } from './frame.ts';
import type { MazeListing } from './listing.ts';
import type { Mover } from './mover.ts';
import { type MazeDetail, type MazeStep, MazeTracer } from './tracer.ts';
import { cellText, pointText } from './wording.ts';

export function velocityWords({ surface, velocityX, velocityY }: Mover, way: Way | undefined) {
  const word = (byWay: number[]) => surface.word(way === undefined ? 0 : byWay[way]);
  return { velocityX: word(velocityX), velocityY: word(velocityY) };
}

/** What there is to show of a state before any statement has run. */
function detailAtRest(actor: string, { x, y, heading, eaten }: MazeState): MazeDetail {
  return { actor, position: { x, y }, facing: heading, probes: [], eaten };
}

function tellTurn(tracer: MazeTracer, state: MazeState, way: Way): boolean {
  const { mover } = tracer;
  const refusal = mover.rules.bufferedTurn ? 'the turn waits' : 'the key is dropped';
  if (mover.rules.alignedTurns !== false) {
    const along = offGridReversal(mover, state, way);
    const off = along || mover.misalignment(state.x, state.y, way);
    const line = `the grid's ${isSideways(way) === !along ? 'row' : 'column'}`;
    const note = off ? `${counted(off, 'pixel')} past ${line}, so ${refusal}.` : `On ${line}.`;
    tracer.tell('aligned', 1, { note });
    if (off) return false;
  }
  if (mover.turnProbes[way].length === 0) return true;
  const next = mover.ahead(state, way);
  tracer.show({ next, turning: true });
  tracer.tell('turnNext', 1, { writes: tracer.words(tracer.names.next, next) });
  tracer.tell('turnTest', 1);
  const blocked = tracer.testCollision(mover.turnProbes[way], next, 2);
  const refused = { writes: { isCollid: 0 }, note: `A wall is in the way, so ${refusal}.` };
  tracer.tell('turnRefused', 1, blocked ? refused : { note: 'The turn is free.' });
  return !blocked;
}

/** Returns whether the key set the velocity. */
function tellKey(tracer: MazeTracer, state: MazeState, key: Way | undefined): boolean {
  const { mover } = tracer;
  if (key === undefined) {
    tracer.tell('key', 0, { note: 'No key, so the velocity stays as it is.' });
    return false;
  }
  const note = `Going ${DIRECTIONS[key]} at ${counted(mover.speeds[key], 'pixel')} a frame.`;
  const isTurn = mover.checksTurns && key !== state.heading;
  if (isTurn) {
    tracer.tell('key', 0, { note: `A turn ${DIRECTIONS[key]} is asked for.` });
    if (!tellTurn(tracer, state, key)) return false;
  }
  tracer.show({ facing: key });
  tracer.tell(isTurn ? 'turn' : 'key', Number(isTurn), { writes: velocityWords(mover, key), note });
  return true;
}

function tellMove(tracer: MazeTracer, state: MazeState, way: Way): MazeState {
  const { mover } = tracer;
  const next = mover.ahead(state, way);
  tracer.show({ position: next });
  const writes = tracer.words(tracer.names.position, next);
  tracer.tell('move', 0, { writes, note: `No wall: moved to ${pointText(next)}.` });

  const axis = isSideways(way) ? 'x' : 'y';
  const jump = mover.surface[axis].jumpAt(next[axis]);
  const position = mover.land(next, way);
  if (jump) {
    tracer.show({ position });
    tracer.tell(`jump${mover.rules.tunnels.indexOf(jump)}`, 0, {
      writes: tracer.words(tracer.names.position, position),
      events: ['tunnel'],
      note: `Through the tunnel, from ${pointText(next)} to ${pointText(position)}.`,
    });
  }
  const moved = takePickups(mover, { ...state, ...position, heading: way, moving: true });
  if (moved.pickups > state.pickups) {
    const taken = new Set<string>();
    mover.forPickupCells(moved.x, moved.y, (cell) => {
      if (mover.holdsPickup(cell) && !includesCell(state.eaten, cell))
        taken.add(cellText(mover.surface.cellOf(cell)));
    });
    const note = `Took the pickup at ${[...taken].join(' and at ')}, which leaves ${hex(tileSetOf(mover.level).empty)}.`;
    tracer.show({ eaten: moved.eaten });
    tracer.tell('pickup', 0, { events: ['pickup'], note });
  }
  return moved;
}

/** One frame, statement by statement. */
export function traceFrame(
  mover: Mover,
  routine: MazeListing,
  before: MazeState,
  move: string,
): { steps: MazeStep[]; next: MazeState } {
  const tracer = new MazeTracer(mover, routine, detailAtRest(mover.actor, before));
  const key = wayOfMove(move) ?? before.wanted;
  const taken = tellKey(tracer, before, key);
  const way = taken ? key : velocityWay(before);
  const wanted = !taken && mover.rules.bufferedTurn ? key : undefined;

  const next = mover.ahead(before, way);
  const [nextX, nextY] = Object.entries(tracer.words(tracer.names.next, next));
  tracer.show({ next: { x: next.x, y: before.y }, probes: [], turning: false });
  tracer.tell('nextX', 0, { writes: Object.fromEntries([nextX]) });
  tracer.show({ next });
  tracer.tell('nextY', 0, {
    writes: Object.fromEntries([nextY]),
    note: `Next is ${pointText(next)}.`,
  });
  tracer.tell('test', 0);
  const collided = tracer.testCollision(mover.probes[way ?? before.heading ?? wayOf()], next, 1);
  const state = { ...before, moving: false, wanted, collided };

  tracer.tell('stop', 0, { note: `isCollid is ${Number(collided)}.` });
  if (collided) {
    const index = tracer.detail.probes.findIndex(({ status }) => status === 'wall');
    const note = `Stopped at ${pointText(before)}, because ${routine.names.unit}${index} found a wall.`;
    tracer.tell('halt', 1, { writes: velocityWords(mover, undefined), note });
    tracer.tell('reset', 1, { writes: { isCollid: 0 }, note });
  } else if (way === undefined) tracer.tell('move', 0, { note: 'Standing still.' });
  else return { next: tellMove(tracer, state, way), steps: tracer.steps };
  return { next: state, steps: tracer.steps };
}
