import type { Kind, Level } from '../level/level.ts';
import { verifyMaze } from './maze/verify-maze.ts';
import { verifyPlayfield } from './playfield/verify-playfield.ts';
import type { VerifyReport } from './report.ts';
import type { Routine } from './routine.ts';

interface Verifier {
  verify(
    level: Level,
    routine: Routine,
    onProgress?: (done: number) => void,
  ): Promise<VerifyReport>;
}

const VERIFIERS: Record<Kind, Verifier> = {
  maze: { verify: verifyMaze },
  playfield: { verify: verifyPlayfield },
};

/** Compares a routine's answers with the level's rules at every position, and explains them. */
export const verify: Verifier['verify'] = (level, routine, onProgress) =>
  VERIFIERS[level.kind].verify(level, routine, onProgress);
