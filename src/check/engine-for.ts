import type { Engine } from '../debug/engine.ts';
import type { Level } from '../level/level.ts';
import { mazeEngine } from '../maze/engine.ts';
import { playfieldEngine } from '../playfield/engine.ts';

export function engineFor(level: Level): Engine {
  return level.kind === 'maze' ? mazeEngine : playfieldEngine;
}
