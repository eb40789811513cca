import { readdirSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Build } from '../formats/source/build.ts';
import { decodeText } from '../formats/text.ts';
import { buildGame } from './build/build-game.ts';
import { readIfPresent, readInput } from './read-input.ts';

/** A game by its root source or binary, or by a file that is part of its source. */
export type GameRequest = Omit<Build, 'root'> &
  ({ root: string } | { part: string }) & {
    /** A line for the shell, which makes the binary. It is run only once the user has agreed. */
    command?: string;
  };

const ORIGIN = /^[ \t]*\[?org\b/im;

const NOT_NASM = /\.(c|h|cc|cpp|ino|a65|65s)$/i;
const CA65 = /^[ \t]*\.(segment|proc|include)\b/im;

async function sourceOf(part: string): Promise<string> {
  const { includersOf } = await import('../formats/source/includers.ts');
  const { SourceFiles } = await import('../formats/source/syntax/files.ts');
  const files = new SourceFiles(await readInput(part));
  const sources = [...((await includersOf(files)) ?? []), files.own];
  // What includes a whole program is a variant or a test of it.
  return resolve((sources.find(({ text }) => ORIGIN.test(text)) ?? sources[0]).name);
}

/** What to build or load. For a game in C or ca65, that is the .nes beside its source. */
export async function rootOf(request: GameRequest): Promise<string> {
  const root = 'root' in request ? resolve(request.root) : await sourceOf(request.part);
  const isAssembly = /\.(s|asm|inc)$/i.test(root);
  const isCa65 = isAssembly && CA65.test(decodeText(readIfPresent(root) ?? new Uint8Array()));
  if (!isCa65 && !NOT_NASM.test(root)) return root;
  const binaries = readdirSync(dirname(root)).filter((name) => /\.nes$/i.test(name));
  const own = `${basename(root, extname(root))}.nes`;
  const name = binaries.length === 1 ? binaries[0] : binaries.find((each) => each === own);
  if (name ?? request.command) return join(dirname(root), name ?? own);
  const reason =
    'it is not NASM source. Give the .nes that is built from it, or a command that builds one';
  throw new InputError(reason, { file: root });
}

/** Builds `root` as the request says, running its command if it has one. */
export function buildRoot(root: string, request: GameRequest, signal?: AbortSignal) {
  const { command: line, ...flags } = request;
  const command = line ? { line, folder: dirname(root) } : undefined;
  return buildGame(root, { ...flags, command, signal });
}
