import type { Engine } from '../debug/engine.ts';
import type { Outcome } from '../level/cases.ts';
import type { Playfield } from '../level/level.ts';
import { findPiece } from '../level/pieces.ts';
import type { PlayfieldRules } from '../level/playfield-rules.ts';
import { checkPlayfield } from './check.ts';
import { doesCollide } from './collide.ts';
import { createSetup, type PlayfieldState, playFrame, spawnStart } from './frame.ts';
import { playfieldListing, playfieldVariables } from './listing.ts';
import { MOVE_NAMES, poseValues } from './moves.ts';
import { type PlayfieldDetail, PlayfieldTracer } from './tracer.ts';

const BREAK_EVENTS = [
  { id: 'collision', label: 'A collision' },
  { id: 'kick', label: 'A kick' },
  { id: 'lock', label: 'A lock' },
  { id: 'vanish', label: 'A block that vanishes' },
  { id: 'clear', label: 'A cleared row' },
  { id: 'game-over', label: 'Game over' },
];

function outcomeOf(rules: PlayfieldRules, { board, pose }: PlayfieldState): Outcome {
  const { field, lastLock: last, ...score } = board;
  const { piece, x, y, rotation } = pose;
  const lastLock = last && `${last.piece.name} at ${last.x},${last.y} rotation ${last.rotation}`;
  const collides = doesCollide(field, rules, pose);
  return { piece: piece.name, x, y, rotation, collides, ...score, lastLock: lastLock ?? 'none' };
}

export const playfieldEngine: Engine<Playfield, PlayfieldState, PlayfieldDetail> = {
  // A field is usually drawn for one piece, and its first case says which.
  defaultStart: ({ rules, cases }) =>
    spawnStart(rules, findPiece(rules, cases[0]?.start.piece) ?? rules.pieces[0]),

  simulate(level, start) {
    const setup = createSetup(level, start);
    const variables = playfieldVariables(level);
    const zeros = Object.fromEntries(variables.map(({ name }) => [name, 0]));
    return {
      listing: playfieldListing(level),
      variables,
      breakEvents: BREAK_EVENTS,
      unitName: 'cell',
      moves: MOVE_NAMES,
      initial: setup.initial,
      valuesAt: ({ pose }) => ({ ...zeros, ...poseValues(pose) }),
      advance: (state, move) => playFrame(setup, state, move),
      trace(state, move) {
        const tracer = new PlayfieldTracer(level, state.board.field, state.pose);
        const next = playFrame(setup, state, move, tracer);
        return { steps: tracer.steps, next };
      },
      coast: ({ board }) => (board.gameOver ? undefined : 'D'),
      outcome: (state) => outcomeOf(level.rules, state),
    };
  },

  check: checkPlayfield,
};
