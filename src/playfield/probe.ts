import type { Playfield } from '../level/level.ts';
import { maskText } from '../level/playfield-rules.ts';
import { tellTest } from './collide.ts';
import { fieldOf } from './field.ts';
import { PlayfieldTracer } from './tracer.ts';

/** One call of doesCollide, with its steps. Their lines are those of `playfieldListing`. */
export function probePlayfield(level: Playfield, x: number, y: number, pieceMask: number) {
  const field = fieldOf(level.grid, level.rules);
  const pose = { piece: { name: '', masks: [maskText(pieceMask)] }, x, y, rotation: 0 };
  const tracer = new PlayfieldTracer(level, field, pose);
  const fieldMask = tellTest(field, level.rules, pose, tracer);
  const overlap = fieldMask & pieceMask;
  return { collides: overlap !== 0, fieldMask, pieceMask, overlap, steps: tracer.steps };
}
