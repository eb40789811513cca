import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../base/limits.ts';
import type { Build } from '../../formats/source/build.ts';
import { decodeText } from '../../formats/text.ts';
import { findProgram } from '../find-program.ts';
import { withSlashes } from '../paths.ts';
import { readInput } from '../read-input.ts';
import { prerequisitesOf } from './make-rule.ts';

const TIME_LIMIT_SECONDS = 20;
const SHOWN_ERRORS = 5;
const ERROR = /^(?:(.+?):(\d+): )?.*?\b(?:error|fatal|panic): (.*?)\r?$/gm;
const INCLUDED = /^[^;\n]*?(?:%\s*include|\bincbin)\b\s*(?:(["'`])(.*?)\1)?/gim;

/** Directives and names that NASM does not know and the 6502's assemblers do. */
const FOR_6502 =
  /^\s*(?:\w+:\s*)?(?:\.(?:segment|proc|byte|res|org)\b|(?:lda|ldx|sta)\s+[#$\w(])/im;

/** A path that nasm has printed. */
const pathFrom = (source: string, name: string) => withSlashes(resolve(dirname(source), name));

/** Games are assembled from their source's folder, or from the project's. */
function includeFolders(source: string, { includeDirs = [] }: Build): string[] {
  return [...includeDirs, join(dirname(source), '..'), '.'].map((folder) => resolve(folder));
}

async function failure(source: string, error: Error & { stderr?: Buffer; killed?: boolean }) {
  const refuse = (reason: string) => new InputError(reason, { file: source });
  if (error.killed) return refuse(`nasm did not finish with it in ${TIME_LIMIT_SECONDS} s`);
  if (FOR_6502.test(decodeText((await readInput(source)).bytes))) {
    return refuse('is source for a 6502, as for ca65, and not for NASM');
  }
  const [first, ...others] = String(error.stderr).matchAll(ERROR);
  if (!first) return refuse(`nasm could not assemble it: ${error.message}`);
  const [, file, line, reason] = first;
  const lines = [reason, ...others.slice(0, SHOWN_ERRORS - 1).map(([all]) => all.trim())];
  if (!file) return refuse(lines.join('\n'));
  return new InputError(lines.join('\n'), { file: pathFrom(source, file), line: Number(line) });
}

/** Runs the user's nasm in the source's folder, and returns what it prints. */
async function nasm(source: string, build: Build, args: string[], signal?: AbortSignal) {
  const cwd = dirname(resolve(source));
  const program = findProgram('nasm', cwd);
  if (!program) {
    const reason = 'nasm is not on the PATH. Install it, or give the assembled .com and its .map';
    throw new InputError(reason, { file: source });
  }
  const flags = [
    ...includeFolders(source, build).flatMap((folder) => ['-I', folder + sep]),
    ...(build.defines ?? []).map((define) => `-D${define}`),
    ...(build.undefines ?? []).map((name) => `-U${name}`),
  ];
  const name = basename(source).replace(/^[-@]/, './$&');
  try {
    const { stdout } = await promisify(execFile)(program, ['-fbin', ...args, ...flags, name], {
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
    throw await failure(source, error as Error);
  }
}

/** The files to watch even while a source does not build: itself, and all that it names. */
export async function filesOfSource(source: string, build: Build = {}): Promise<string[]> {
  const ruleOf = (...flags: string[]) => nasm(source, build, ['-M', '-MT', 'all', ...flags]);
  // With -MG it lists a file that is missing, but no longer looks in the -I folders.
  const rule = String(
    await ruleOf()
      .catch(() => ruleOf('-MG'))
      .catch(() => ''),
  );
  const paths = prerequisitesOf(rule).map((name) => pathFrom(source, name));
  return [...new Set([withSlashes(resolve(source)), ...paths])];
}

/** From the listing, since `-MD` leaves includes out in NASM 2.16 and `-M` is a second run. */
async function inputsOf(source: string, build: Build, listing: string): Promise<string[]> {
  const folders = [dirname(source), ...includeFolders(source, build)];
  const names = [...listing.matchAll(INCLUDED)].map(([, , name]) => name);
  const found = names.flatMap(
    (name) => (name && folders.map((folder) => resolve(folder, name)).find(existsSync)) || [],
  );
  const computed = names.every(Boolean) ? [] : await filesOfSource(source, build);
  return [...new Set([resolve(source), ...found, ...computed].map(withSlashes))];
}

/** Writes nothing beside the source: the first map directive wins, so its own makes no file. */
export async function assemble(source: string, build: Build = {}, signal?: AbortSignal) {
  const scratch = mkdtempSync(join(tmpdir(), 'tileprobe-nasm-'));
  const [program, list] = [join(scratch, 'program'), join(scratch, 'listing')];
  try {
    const args = ['--before', '[map all stdout]', '-o', program, '-l', list];
    const map = { name: source, bytes: await nasm(source, build, args, signal) };
    const listing = decodeText((await readInput(list)).bytes);
    const inputs = await inputsOf(source, build, listing);
    return { image: (await readInput(program)).bytes, map, listing, inputs };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
