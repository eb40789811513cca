import { InputError } from '../../level/errors.ts';
import type { Level } from '../../level/level.ts';
import type { RoutineNames } from '../../verify/names.ts';
import type { VerifyReport } from '../../verify/report.ts';
import { verify } from '../../verify/verify.ts';
import { type Harness, harnessRoutine } from './harness.ts';
import { loadProgram } from './program.ts';
import { verifyInWorker } from './verify-in-worker.ts';

export interface ProgramFiles {
  /** NASM source, or an assembled program. */
  program: string;
  map?: string;
}

export type Target = Harness | (ProgramFiles & RoutineNames);

export async function runVerify(
  level: Level,
  target: Target,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<VerifyReport> {
  if ('command' in target) return verify(level, harnessRoutine(level, target, signal), onProgress);
  if (level.kind !== 'maze') {
    throw new InputError("a playfield's routine is verified through a harness: use --run");
  }
  const program = await loadProgram(target.program, target.map, signal);
  return verifyInWorker({ level, program, names: target }, onProgress, signal);
}
