import { basename, dirname } from 'node:path';
import { InputError } from '../../level/errors.ts';
import type { Level } from '../../level/level.ts';
import { isSource } from '../../verify/names.ts';
import type { VerifyReport } from '../../verify/report.ts';
import type { Access } from '../access.ts';
import { withSlashes } from '../paths.ts';
import type { Harness } from './harness.ts';
import type { ProgramFiles, Target } from './run-verify.ts';
import type { MapSymbol } from './symbol-map.ts';

export interface VerifyService {
  symbols(files: ProgramFiles): Promise<MapSymbol[]>;
  /** The files whose change calls for another run. */
  sources(files: ProgramFiles): Promise<string[]>;
  /** A harness runs in the folder of `levelPath`, once the user has agreed to its command. */
  run(
    request: { level: Level; target: Target; levelPath?: string },
    onProgress: (done: number) => void,
    signal: AbortSignal,
  ): Promise<VerifyReport>;
}

export function createVerifyService(access: Access): VerifyService {
  const agreed = new Set<string>();

  async function checkFiles({ program, map }: ProgramFiles): Promise<ProgramFiles> {
    const { mapBeside } = await import('./program.ts');
    const path = access.check(program, 'read');
    if (isSource(path)) return { program: path, map: undefined };
    if (map) return { program: path, map: access.check(map, 'read') };
    return { program: path, map: await access.named(path, basename(mapBeside(path)), 'read') };
  }

  async function checkHarness({ command }: Harness, levelPath?: string): Promise<Harness> {
    const folder = levelPath ? dirname(access.check(levelPath, 'read')) : process.cwd();
    const key = JSON.stringify([folder, command]);
    const question = {
      title: 'Run this command?',
      detail: `${command}\n\nIt runs in ${folder}, and can do all that you can.`,
      action: 'Run',
    };
    if (!agreed.has(key) && !(await access.confirm(question))) {
      throw new InputError('the command was not run');
    }
    agreed.add(key);
    return { command, folder };
  }

  return {
    async symbols(chosen) {
      const { loadProgram } = await import('./program.ts');
      const { program, map } = await checkFiles(chosen);
      return (await loadProgram(program, map)).symbols;
    },
    async sources(chosen) {
      const { filesOfSource } = await import('./nasm.ts');
      const { program, map } = await checkFiles(chosen);
      return (map ? [program, map] : await filesOfSource(program)).map(withSlashes);
    },
    async run({ level, target, levelPath }, onProgress, signal) {
      const { runVerify } = await import('./run-verify.ts');
      const checked =
        'command' in target
          ? await checkHarness(target, levelPath)
          : { ...target, ...(await checkFiles(target)) };
      return runVerify(level, checked, onProgress, signal);
    },
  };
}
