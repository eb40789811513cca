import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Level } from '../../../level/level.ts';
import { adaptersOf, namesUsedBy } from '../../../verify/c/adapter.ts';
import { type CBindings, rootOf } from '../../../verify/c/bindings.ts';
import { extract } from '../../../verify/c/extract.ts';
import { printSlice } from '../../../verify/c/print.ts';
import type { Unit } from '../../../verify/c/unit.ts';
import driver from './driver.c?raw';
import { type GameSources, languageOf } from './game-sources.ts';

/** It sees through pointers, where the checks of array bounds cannot. MinGW does not have it. */
const ADDRESS_CHECKS = process.platform === 'win32' ? [] : ['-fsanitize=address'];
/** On Linux clang links in a handler of the same name as driver.c's, which so goes by another. */
const OWN_HANDLER = process.platform === 'linux' ? ['-Wl,--wrap=__ubsan_handle_out_of_bounds'] : [];
const FLAGS = [
  ...ADDRESS_CHECKS,
  ...ADDRESS_CHECKS.map(() => '-fsanitize-recover=address'),
  // On ARM char is unsigned, and a verdict must not depend on the computer that gives it.
  '-fsigned-char',
  '-fcommon',
  '-g1',
  '-w',
];
/** Newer compilers make errors of these, which the compilers of small machines let pass. */
const OLD_C = [
  '-std=gnu11',
  '-fgnu89-inline',
  ...['implicit-function-declaration', 'int-conversion', 'incompatible-pointer-types'].map(
    (name) => `-Wno-error=${name}`,
  ),
];

/** Builds the routine and all that it uses into a program, and returns the program's path. */
export async function buildRoutine(level: Level, bindings: CBindings, sources: GameSources) {
  const { compiler, scratch } = sources;
  async function compile(name: string, text: string, flags: string[]): Promise<string> {
    await writeFile(join(scratch, name), text);
    await compiler([...flags, '-c', name, '-o', `${name}.o`]);
    return `${name}.o`;
  }

  // clang's `bounds` also takes in a check that ends the program without a word. `cc` may be either.
  async function boundsCheck(): Promise<string> {
    const isClang = (await compiler(['--version'])).includes('clang');
    return isClang ? '-fsanitize=array-bounds' : '-fsanitize=bounds';
  }

  async function compileSlices(): Promise<string[]> {
    const adapters = adaptersOf(level, bindings);
    const roots = new Map<Unit, string[]>();
    for (const [unit, code] of adapters) {
      adapters.set(unit, await sources.expand(unit, code));
      roots.set(unit, namesUsedBy(adapters.get(unit)!, unit, bindings));
    }
    const slices = await extract(roots, sources);
    const { table = '', mask = '', fieldMask = 'fieldMask' } = bindings.names;
    const changes = { writable: [table, mask].map(rootOf), fieldMask };
    const bounds = await boundsCheck();
    const objects: string[] = [];
    for (const [at, slice] of slices.entries()) {
      const language = languageOf(slice.unit.path);
      const own =
        language === 'c' ? OLD_C : ['-fpermissive', '-fno-exceptions', '-fno-threadsafe-statics'];
      const text = printSlice(slice, slices, changes, adapters.get(slice.unit));
      objects.push(await compile(`slice-${at}`, text, ['-x', language, bounds, ...FLAGS, ...own]));
    }
    return objects;
  }

  // Both must have ended before a failure of either lets the scratch folder go.
  const work = [compile('driver.c', driver, ['-O1', '-std=gnu11']), compileSlices()];
  await Promise.allSettled(work);
  const objects = (await Promise.all(work)).flat();
  await compiler([...ADDRESS_CHECKS, ...OWN_HANDLER, ...objects, '-lm', '-o', 'routine.exe']);
  return join(scratch, 'routine.exe');
}
