import { MAX_SIDE } from '../base/limits.ts';
import { clamp } from '../base/numbers.ts';
import type { Start } from '../level/cases.ts';
import type { Playfield } from '../level/level.ts';
import { parseQueue } from '../level/pieces.ts';
import type { Piece, PlayfieldRules } from '../level/playfield-rules.ts';
import { doesCollide } from './collide.ts';
import { type Field, fieldOf } from './field.ts';
import { clearRows, lockPiece } from './lock.ts';
import { dropPiece, type Nudge, NUDGES, poseValues, tryMove } from './moves.ts';
import { pieceNamed, type Pose, spawnPose } from './pieces.ts';
import type { PlayfieldTracer } from './tracer.ts';

/** What only a lock changes. Every state between two locks shares one. */
export interface Board {
  field: Field;
  piecesLocked: number;
  rowsCleared: number;
  blocksLost: number;
  lastLock?: Pose;
  gameOver: boolean;
}

export interface PlayfieldState {
  board: Board;
  pose: Pose;
}

/** What stays the same throughout one run. */
export interface Setup {
  rules: PlayfieldRules;
  /** The pieces that follow the first. It repeats. */
  queue: Piece[];
  initial: PlayfieldState;
}

export function spawnStart({ spawn: [x, y] }: PlayfieldRules, piece: Piece): Start {
  return { x, y, piece: piece.name, rotation: 0 };
}

export function createSetup({ grid, rules }: Playfield, start: Start): Setup {
  const { pieces, spawn } = rules;
  const piece = start.piece === undefined ? pieces[0] : pieceNamed(rules, start.piece);
  // A hard drop tests every row on its way, so it must not begin a billion rows up.
  const y = clamp(start.y, -MAX_SIDE, 2 * MAX_SIDE);
  const pose = { piece, x: start.x, y, rotation: start.rotation ?? 0 };
  const field = fieldOf(grid, rules);
  const atSpawn = pose.x === spawn[0] && y === spawn[1] && pose.rotation === 0;
  const gameOver = atSpawn && doesCollide(field, rules, pose);
  const board = { field, piecesLocked: 0, rowsCleared: 0, blocksLost: 0, gameOver };

  const typed = parseQueue(rules, start.queue).pieces;
  const after = pieces.indexOf(piece) + 1;
  const queue = typed.length > 0 ? typed : [...pieces.slice(after), ...pieces.slice(0, after)];
  return { rules, queue, initial: { board, pose } };
}

/** The piece that comes `ahead` places after the next one. */
export function queued({ queue }: Setup, board: Board, ahead = 0): Piece {
  return queue[(board.piecesLocked + ahead) % queue.length];
}

function testSpawn(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  tracer?: PlayfieldTracer,
): boolean {
  tracer?.tell('gameOver', {});
  const blocked = doesCollide(field, rules, pose, tracer);
  const note = `The ${pose.piece.name} piece collides where it spawns: game over.`;
  if (blocked) tracer?.tell('gameOver', { note, events: ['game-over'] });
  return blocked;
}

function land(
  setup: Setup,
  board: Board,
  lastLock: Pose,
  tracer?: PlayfieldTracer,
): PlayfieldState {
  const { rules } = setup;
  tracer?.tell(
    'lock',
    { note: `The piece locks at ${lastLock.x}, ${lastLock.y}.`, events: ['lock'] },
    { pose: lastLock, phase: 'lock', done: 0, restored: undefined },
  );
  const { field: locked, lost } = lockPiece(board.field, rules, lastLock, tracer);
  tracer?.tell(
    'clear',
    { note: 'Only the four rows of the window are scanned.' },
    { phase: 'clear', cursor: undefined },
  );
  const { field, cleared } = clearRows(locked, rules, lastLock, tracer);
  const pose = spawnPose(rules, queued(setup, board));
  tracer?.tell(
    'spawn',
    { writes: poseValues(pose), note: `The next piece is ${pose.piece.name}.` },
    { pose, phase: 'move', row: undefined, cursor: undefined },
  );
  return {
    pose,
    board: {
      field,
      piecesLocked: board.piecesLocked + 1,
      rowsCleared: board.rowsCleared + cleared,
      blocksLost: board.blocksLost + lost,
      lastLock,
      gameOver: testSpawn(field, rules, pose, tracer),
    },
  };
}

/** One frame. With a tracer it also records every statement. */
export function playFrame(
  setup: Setup,
  state: PlayfieldState,
  move: string,
  tracer?: PlayfieldTracer,
): PlayfieldState {
  const { rules } = setup;
  const { board, pose } = state;
  const { field } = board;
  if (board.gameOver) {
    if (tracer) testSpawn(field, rules, pose, tracer);
    return state;
  }
  if (move === 'H') return land(setup, board, dropPiece(field, rules, pose, tracer), tracer);
  if (move in NUDGES) {
    const moved = tryMove(field, rules, pose, move as Nudge, tracer);
    if (moved) return { board, pose: moved };
    return move === 'D' ? land(setup, board, pose, tracer) : state;
  }
  if (tracer) {
    tracer.tell('test', { note: 'With no move, the piece is tested where it is.' });
    doesCollide(field, rules, pose, tracer);
  }
  return state;
}
