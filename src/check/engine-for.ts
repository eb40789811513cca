import type { Engine } from '../debug/engine.ts';
import type { Kind, Level } from '../level/level.ts';
import { mazeEngine } from '../maze/engine.ts';
import { playfieldEngine } from '../playfield/engine.ts';

const ENGINES: Record<Kind, Engine> = { maze: mazeEngine, playfield: playfieldEngine };

export function engineFor(level: Level): Engine {
  return ENGINES[level.kind];
}
