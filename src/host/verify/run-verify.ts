import { InputError } from '../../base/errors.ts';
import type { Level } from '../../level/level.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { isC } from '../../verify/names.ts';
import type { VerifyReport } from '../../verify/report.ts';
import { verify } from '../../verify/verify.ts';
import type { CTarget } from './c/verify-c.ts';
import { type Harness, harnessRoutine } from './harness.ts';
import { loadProgram } from './program.ts';

export interface ProgramFiles {
  /** C or NASM source, or an assembled program. */
  program: string;
  map?: string;
}

/** The level's own game, which it says how to play. */
export interface Adopted {
  built: BuiltGame;
}

export type VerifyTarget = Harness | (ProgramFiles & CTarget);

export async function runVerify(
  level: Level,
  target: VerifyTarget | Adopted,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<VerifyReport> {
  if ('command' in target) return verify(level, harnessRoutine(level, target, signal), onProgress);
  if ('program' in target && isC(target.program)) {
    return (await import('./c/verify-c.ts')).verifyC(level, target, onProgress, signal);
  }
  if (level.kind !== 'maze') {
    throw new InputError(
      "a playfield's routine is verified from C source, or through a harness: use --run",
    );
  }
  if ('built' in target) {
    return (await import('./verify-in-worker.ts')).verifyInWorker(
      { level, ...target },
      onProgress,
      signal,
    );
  }
  const program = await loadProgram(target.program, { ...target.build, map: target.map, signal });
  const job = { level, program, names: target };
  // A thread takes time to start, and is only of use to a caller that may cancel.
  if (signal)
    return (await import('./verify-in-worker.ts')).verifyInWorker(job, onProgress, signal);
  return (await import('./verify-program.ts')).verifyProgram(job, onProgress);
}
