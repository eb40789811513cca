import type { Level } from '../level/level.ts';
import { verifyMaze } from './maze/verify-maze.ts';
import { verifyPlayfield } from './playfield/verify-playfield.ts';
import type { VerifyReport } from './report.ts';
import type { Routine } from './routine.ts';

/** Compares a routine's answers with the level's rules at every position, and explains them. */
export function verify(
  level: Level,
  routine: Routine,
  onProgress?: (done: number) => void,
): Promise<VerifyReport> {
  return level.kind === 'maze'
    ? verifyMaze(level, routine, onProgress)
    : verifyPlayfield(level, routine, onProgress);
}
