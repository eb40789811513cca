import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { decodeText } from '../../formats/text.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { readDebugFile } from '../../machines/nes/debug-file.ts';
import { NO_SYMBOLS } from '../../machines/symbols.ts';
import { isInside, withSlashes } from '../paths.ts';
import { readInput } from '../read-input.ts';

function debugFileBeside(path: string): string | undefined {
  const names = [path.replace(/\.nes$/i, '.dbg'), `${path}.dbg`, join(dirname(path), 'dbg.txt')];
  return names.find(existsSync);
}

/** A .nes file, with the symbols and sources that ld65's debug file names, if there is one. */
export async function loadNesGame(file: string, debugFile?: string): Promise<BuiltGame> {
  const path = withSlashes(resolve(file));
  const { bytes: binary } = await readInput(file);
  const game: BuiltGame = {
    machine: 'nes',
    path,
    binary,
    symbols: NO_SYMBOLS,
    sources: [],
    files: [],
    inputs: [path],
  };
  const name = debugFile ?? debugFileBeside(path);
  if (!name) return game;

  // Its paths count from where the assembler ran, which is often above a folder for the output.
  const home = dirname(resolve(name));
  const folders = [home, dirname(home)];
  const pathOf = (named: string) => {
    const found = folders.map((folder) => resolve(folder, withSlashes(named))).find(existsSync);
    // cc65's own macro files are no part of the game.
    return found && isInside(folders[1], found) ? withSlashes(found) : undefined;
  };
  const text = decodeText((await readInput(name)).bytes);
  const table = readDebugFile({ name, text }, binary, pathOf);
  const code = table.lines.filter((line) => line.code);
  const paths = new Set(
    [...code, ...table.lines, ...code.flatMap(({ macro }) => macro ?? [])].map((line) => line.file),
  );
  const sources = await Promise.all(
    [...paths].map(async (each) => ({
      path: each,
      text: decodeText((await readInput(each)).bytes),
    })),
  );
  return { ...game, symbols: table, sources, inputs: [path, withSlashes(resolve(name)), ...paths] };
}
