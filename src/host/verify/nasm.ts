import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../level/errors.ts';
import { MAX_INPUT_BYTES } from '../../level/limits.ts';
import { codeOf } from '../file-errors.ts';
import { readInput } from '../read-input.ts';

const TIME_LIMIT_SECONDS = 20;
const SHOWN_ERRORS = 5;

function failure(source: string, error: unknown): InputError {
  const { stderr = '', killed, message } = error as Error & { stderr?: string; killed?: boolean };
  const errors = stderr.split(/\r?\n/).filter((line) => /\b(error|fatal)\b/.test(line));
  let reason = `nasm could not assemble it:\n${errors.slice(0, SHOWN_ERRORS).join('\n') || message}`;
  if (killed) reason = `nasm did not finish with it in ${TIME_LIMIT_SECONDS} s`;
  if (codeOf(error) === 'ENOENT') {
    reason = 'nasm is not on the PATH. Install it, or give the assembled .com and its .map';
  }
  return new InputError(reason, { file: source });
}

/** The files after the colon of a make rule, in which a space within a name is escaped. */
function prerequisitesOf(rule: string): string[] {
  const names = rule.slice(rule.indexOf(':') + 1).match(/(?:\\ |\S)+/g) ?? [];
  return names.filter((name) => name !== '\\').map((name) => name.replace(/\\([ #])/g, '$1'));
}

/** Assembles with the user's nasm, and writes nothing beside the source. */
export async function assemble(source: string, signal?: AbortSignal) {
  const cwd = dirname(resolve(source));
  const scratch = await mkdtemp(join(tmpdir(), 'tileprobe-nasm-'));
  const [program, rule] = [join(scratch, 'program.com'), join(scratch, 'program.d')];
  // The first map directive wins, so one in the source writes no file.
  const args = [
    '-f',
    'bin',
    '--before',
    '[map all stdout]',
    '-o',
    program,
    '-MD',
    rule,
    '-MT',
    'a',
  ];
  // Games are assembled from their source's folder, or from the project's.
  for (const folder of [dirname(cwd), process.cwd()]) args.push('-I', folder + sep);
  try {
    const name = basename(source).replace(/^[-@]/, './$&');
    const { stdout } = await promisify(execFile)('nasm', [...args, name], {
      cwd,
      signal,
      encoding: 'buffer',
      maxBuffer: MAX_INPUT_BYTES,
      timeout: TIME_LIMIT_SECONDS * 1000,
      windowsHide: true,
    }).catch((error: Error & { stderr?: Buffer }) => {
      signal?.throwIfAborted();
      throw failure(source, Object.assign(error, { stderr: String(error.stderr ?? '') }));
    });
    const included = prerequisitesOf(await readFile(rule, 'utf8'));
    return {
      image: (await readInput(program)).bytes,
      map: { name: source, bytes: stdout },
      files: [...new Set([name, ...included].map((each) => resolve(cwd, each)))],
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
