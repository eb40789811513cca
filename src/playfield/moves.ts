import { maskText, type PlayfieldRules } from '../level/playfield-rules.ts';
import { doesCollide } from './collide.ts';
import type { Field } from './field.ts';
import { cellOf } from './masks.ts';
import { pieceMaskOf, type Pose, turnOffsets } from './pieces.ts';
import type { PlayfieldTracer } from './tracer.ts';

/** The moves that take a piece one step. */
export const NUDGES = {
  C: { name: 'turn clockwise', across: 0, down: 0, turn: 1 },
  A: { name: 'turn anticlockwise', across: 0, down: 0, turn: 3 },
  L: { name: 'left', across: -1, down: 0, turn: 0 },
  R: { name: 'right', across: 1, down: 0, turn: 0 },
  D: { name: 'soft drop', across: 0, down: 1, turn: 0 },
};
export type Nudge = keyof typeof NUDGES;

export const MOVE_NAMES: Record<string, string> = {
  ...Object.fromEntries(Object.entries(NUDGES).map(([letter, { name }]) => [letter, name])),
  H: 'hard drop',
  '.': 'no move',
};

export function poseValues(pose: Pose): Record<string, number> {
  return { x: pose.x, y: pose.y, currentRotation: pose.rotation, pieceMask: pieceMaskOf(pose) };
}

/** Where a move would put the piece, in the order tried. Only a turn has more than one. */
function attemptsOf(rules: PlayfieldRules, pose: Pose, nudge: Nudge): Pose[] {
  const { across, down, turn } = NUDGES[nudge];
  const { piece, x, y } = pose;
  const rotation = (pose.rotation + turn) % 4;
  const offsets = turn ? turnOffsets(rules, piece, pose.rotation, rotation) : [[across, down]];
  return offsets.map(([dx, dy]) => ({ piece, x: x + dx, y: y + dy, rotation }));
}

function tellAttempt(from: Pose, attempts: Pose[], number: number, tracer: PlayfieldTracer): void {
  const pose = attempts[number];
  const writes = poseValues(pose);
  const detail = { pose, phase: 'move', kick: undefined } as const;
  if (number === 0) {
    const turned = `rotation ${pose.rotation}, mask ${maskText(writes.pieceMask)}`;
    const note = `Try ${pose.rotation === from.rotation ? `${pose.x}, ${pose.y}` : turned}.`;
    tracer.tell('move', { writes, note }, detail);
  } else {
    const kick = { number, count: attempts.length - 1, offset: [pose.x - from.x, pose.y - from.y] };
    const note = `Kick ${number} of ${kick.count} moves it by ${kick.offset.join(', ')}.`;
    tracer.tell('kick', { writes, note, events: ['kick'] }, { ...detail, kick });
  }
  tracer.tell('test', {});
}

/** The piece after the move, or nothing if the move collides and is undone. */
export function tryMove(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  nudge: Nudge,
  tracer?: PlayfieldTracer,
): Pose | undefined {
  const attempts = attemptsOf(rules, pose, nudge);
  const moved = attempts.find((attempt, number) => {
    if (tracer) tellAttempt(pose, attempts, number, tracer);
    return !doesCollide(field, rules, attempt, tracer);
  });
  // The detail keeps the test that failed, which is what explains the undo.
  if (!moved && tracer) {
    const note = `The ${attempts.length > 1 ? 'turn and all its kicks collide' : 'move collides'}, so it is undone.`;
    tracer.tell('undo', { writes: poseValues(pose), note }, { restored: pose });
  }
  return moved;
}

/** Where a hard drop ends. */
export function dropPiece(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  tracer?: PlayfieldTracer,
): Pose {
  // A mask with no blocks never collides, so its fall has to be ended below the floor.
  while (cellOf(rules, pose, 0).row < field.height) {
    const lower = tryMove(field, rules, pose, 'D', tracer);
    if (!lower) break;
    pose = lower;
  }
  return pose;
}
