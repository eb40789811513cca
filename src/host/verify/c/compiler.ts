import { execFile } from 'node:child_process';
import { dirname, isAbsolute, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../../base/limits.ts';
import { findProgram } from '../../find-program.ts';

const TIME_LIMIT_SECONDS = 30;
const SHOWN_ERRORS = 5;

export type Compiler = (args: string[]) => Promise<string>;

function describeFailure(error: Error & { stderr?: string; killed?: boolean }): string {
  if (error.killed) return `the compiler did not finish with it in ${TIME_LIMIT_SECONDS} s`;
  const errors = error.stderr?.match(
    /^.*(\berror\b|undefined|multiple definition|cannot find).*$/gim,
  ) ?? [error.message];
  // The adapter's lines are named after the options that they come from.
  const lines = errors.map((line) => line.replace(/^(--[\w-]+)[:\d]*/, '$1:'));
  return `the routine could not be compiled:\n${[...new Set(lines)].slice(0, SHOWN_ERRORS).join('\n')}`;
}

/** The user's C compiler, run in `folder`. Its failures name `program`. */
export async function compilerIn(folder: string, program: string, signal?: AbortSignal) {
  const names = process.env.CC ? [process.env.CC] : ['cc', 'gcc', 'clang'];
  const path = names
    .map((name) => (isAbsolute(name) ? name : findProgram(name, dirname(resolve(program)))))
    .find(Boolean);
  if (!path) {
    throw new InputError(`no C compiler is on the PATH: tried ${names.join(', ')}`, {
      file: program,
    });
  }
  const compiler: Compiler = async (args) => {
    try {
      const { stdout } = await promisify(execFile)(path, args, {
        cwd: folder,
        signal,
        env: { ...process.env, LC_ALL: 'C' },
        maxBuffer: MAX_INPUT_BYTES,
        timeout: TIME_LIMIT_SECONDS * 1000,
        windowsHide: true,
      });
      return stdout;
    } catch (error) {
      signal?.throwIfAborted();
      throw new InputError(describeFailure(error as Error), { file: program });
    }
  };
  return compiler;
}
