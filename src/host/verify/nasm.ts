import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../level/errors.ts';
import { MAX_INPUT_BYTES } from '../../level/limits.ts';
import { codeOf } from '../file-errors.ts';
import { readInput } from '../read-input.ts';

const TIME_LIMIT_SECONDS = 20;
const SHOWN_ERRORS = 5;

function describeFailure(error: Error & { stderr?: Buffer; killed?: boolean }): string {
  if (codeOf(error) === 'ENOENT') {
    return 'nasm is not on the PATH. Install it, or give the assembled .com and its .map';
  }
  if (error.killed) return `nasm did not finish with it in ${TIME_LIMIT_SECONDS} s`;
  const errors = String(error.stderr).match(/^.*\b(error|fatal)\b.*$/gm) ?? [error.message];
  return `nasm could not assemble it:\n${errors.slice(0, SHOWN_ERRORS).join('\n')}`;
}

/** Runs the user's nasm in the source's folder, and returns what it prints. */
async function nasm(source: string, args: string[], signal?: AbortSignal): Promise<Buffer> {
  const cwd = dirname(resolve(source));
  // Games are assembled from their source's folder, or from the project's.
  const includes = [dirname(cwd), process.cwd()].flatMap((folder) => ['-I', folder + sep]);
  const name = basename(source).replace(/^[-@]/, './$&');
  try {
    const { stdout } = await promisify(execFile)('nasm', ['-fbin', ...args, ...includes, name], {
      cwd,
      signal,
      encoding: 'buffer',
      maxBuffer: MAX_INPUT_BYTES,
      timeout: TIME_LIMIT_SECONDS * 1000,
      windowsHide: true,
    });
    return stdout;
  } catch (error) {
    signal?.throwIfAborted();
    throw new InputError(describeFailure(error as Error), { file: source });
  }
}

/** Writes nothing beside the source: the first map directive wins, so its own makes no file. */
export async function assemble(source: string, signal?: AbortSignal) {
  const scratch = await mkdtemp(join(tmpdir(), 'tileprobe-nasm-'));
  const program = join(scratch, 'program.com');
  try {
    const bytes = await nasm(source, ['--before', '[map all stdout]', '-o', program], signal);
    return { image: (await readInput(program)).bytes, map: { name: source, bytes } };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** The source and all that it includes, from a make rule in which a name's spaces are escaped. */
export async function filesOfSource(source: string): Promise<string[]> {
  const rule = String(await nasm(source, ['-M', '-MT', 'all']));
  const names = rule.slice(rule.indexOf(':') + 1).match(/(?:\\ |\S)+/g) ?? [];
  return names
    .filter((name) => name !== '\\')
    .map((name) => resolve(dirname(source), name.replace(/\\([ #])/g, '$1')));
}
