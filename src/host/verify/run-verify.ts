import { InputError } from '../../base/errors.ts';
import type { Level } from '../../level/level.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { isC } from '../../verify/names.ts';
import type { VerifyReport } from '../../verify/report.ts';
import { verify } from '../../verify/verify.ts';
import type { CTarget } from './c/verify-c.ts';
import { type Harness, harnessRoutine } from './harness.ts';
import { loadProgram } from './program.ts';
import type { VerifyJob } from './worker.ts';

export interface ProgramFiles {
  /** C or NASM source, or an assembled program. */
  program: string;
  map?: string;
}

/** The level's own game, which it says how to play. */
export interface OwnGame {
  built: BuiltGame;
}

export type VerifyTarget = Harness | (ProgramFiles & CTarget);

export async function runVerify(
  level: Level,
  target: VerifyTarget | OwnGame,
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
  const inWorker = async (job: VerifyJob) =>
    (await import('../worker-job.ts')).runInWorker<VerifyReport>(
      'verify-worker',
      job,
      onProgress,
      signal,
    );
  if ('built' in target) return inWorker({ level, ...target });
  const program = await loadProgram(target.program, { ...target.build, map: target.map, signal });
  const job = { level, program, names: target };
  // A thread takes time to start, and is only of use to a caller that may cancel.
  if (signal) return inWorker(job);
  return (await import('./verify-program.ts')).verifyProgram(job, onProgress);
}
