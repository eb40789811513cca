import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import type { Kind, Level } from '../../level/level.ts';
import { isC, isSource } from '../../verify/names.ts';
import type { VerifyReport } from '../../verify/report.ts';
import type { Access } from '../access.ts';
import type { MapSymbol } from '../build/symbol-map.ts';
import { withSlashes } from '../paths.ts';
import type { CChoices, CTarget } from './c/verify-c.ts';
import type { Harness } from './harness.ts';
import type { OwnGame, ProgramFiles, VerifyTarget } from './run-verify.ts';

export interface VerifyService {
  symbols(files: ProgramFiles & Pick<CTarget, 'build'>): Promise<MapSymbol[]>;
  /** What a C file offers. It is only preprocessed, so nothing of it runs. */
  choices(kind: Kind, target: CTarget): Promise<CChoices>;
  /** The files whose change calls for another run. */
  sources(files: ProgramFiles & CTarget): Promise<string[]>;
  /** A harness runs in the folder of `levelPath`, and it or a C routine only once the user has agreed. */
  run(
    request: { level: Level; target: VerifyTarget | OwnGame; levelPath?: string },
    onProgress: (done: number) => void,
    signal: AbortSignal,
  ): Promise<VerifyReport>;
}

export function createVerifyService(access: Access): VerifyService {
  async function checkFiles({ program, map }: ProgramFiles): Promise<ProgramFiles> {
    const { mapBeside } = await import('../build/dos-program.ts');
    const path = access.check(program, 'read');
    if (isSource(path)) return { program: path, map: undefined };
    if (map) return { program: path, map: access.check(map, 'read') };
    return { program: path, map: await access.named(path, basename(mapBeside(path)), 'read') };
  }

  async function agree(key: unknown, title: string, detail: string): Promise<void> {
    if (!(await access.confirmOnce(key, { title, detail, action: 'Run' }))) {
      throw new InputError('you did not allow it to run');
    }
  }

  async function checkHarness({ command }: Harness, levelPath?: string): Promise<Harness> {
    const folder = levelPath ? dirname(access.check(levelPath, 'read')) : process.cwd();
    const detail = `${command}\n\nIt runs in ${folder}, and can do all that you can.`;
    await agree([folder, command], 'Run this command?', detail);
    return { command, folder };
  }

  /** Include folders that are typed in the window count from the program's. */
  function checkC(target: CTarget): CTarget {
    const program = access.check(target.program, 'read');
    const includeDirs = target.build?.includeDirs?.map((each) => resolve(dirname(program), each));
    return { ...target, program, build: { ...target.build, includeDirs } };
  }

  async function checkTarget(target: VerifyTarget, levelPath?: string): Promise<VerifyTarget> {
    if ('command' in target) return checkHarness(target, levelPath);
    if (!isC(target.program)) return { ...target, ...(await checkFiles(target)) };
    const checked = checkC(target);
    const detail = `${target.routine ?? 'The routine'} is compiled from ${checked.program}, and run on this computer now and after each change. It can do all that you can.`;
    await agree(checked, 'Run this C code?', detail);
    return checked;
  }

  async function choices(kind: Kind, target: CTarget): Promise<CChoices> {
    return (await import('./c/verify-c.ts')).choicesFor(kind, checkC(target));
  }

  return {
    async symbols(chosen) {
      const { loadProgram } = await import('./program.ts');
      const { program, map } = await checkFiles(chosen);
      return (await loadProgram(program, { ...chosen.build, map })).symbols;
    },
    choices,
    async sources(chosen) {
      if (isC(chosen.program)) return (await choices('maze', chosen)).files.map(withSlashes);
      const { filesOfSource } = await import('../build/nasm.ts');
      const { program, map } = await checkFiles(chosen);
      return (map ? [program, map] : await filesOfSource(program, chosen.build)).map(withSlashes);
    },
    async run({ level, target, levelPath }, onProgress, signal) {
      const { runVerify } = await import('./run-verify.ts');
      const checked = 'built' in target ? target : await checkTarget(target, levelPath);
      return runVerify(level, checked, onProgress, signal);
    },
  };
}
