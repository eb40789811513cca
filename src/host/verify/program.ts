import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { BuiltGame } from '../../machines/built-game.ts';
import { Symbols } from '../../machines/symbols.ts';
import { type DosOptions, mapBeside, readDosProgram } from '../build/dos-program.ts';
import { filesOfGame } from '../build/game-files.ts';
import { readListing } from '../build/listing.ts';
import type { SymbolMap } from '../build/symbol-map.ts';
import { symbolTable } from '../build/symbol-table.ts';

/** The top of the segment is left for the stack. */
export const PROGRAM_END = 0xff00;

/** A flat 16-bit program with a routine to call. It need not be a whole game. */
export interface Program extends SymbolMap {
  name: string;
  image: Uint8Array;
  files: BuiltGame['files'];
  /** Absent where only the binary was given. */
  listing?: string;
}

/** The size of the elements that the source declares at a label, as 2 for `dw`. */
export function elementSizeAt(program: Program, name: string): number | undefined {
  const listed = readListing(program.listing ?? '', [{ path: program.name, text: '' }]);
  return new Symbols(symbolTable(program, listed, program.origin)).label(name)?.elementSize;
}

/** From NASM source, or from a program and its map. */
export async function loadProgram(path: string, options: DosOptions = {}): Promise<Program> {
  const { binary: image, map, listing } = await readDosProgram(path, options);
  const mapPath = options.map ?? mapBeside(path);
  if (!map) {
    const reason = `needs a map of its symbols, and there is no ${mapPath}. Give the .asm instead, or have NASM write one with the line [map all ${basename(mapPath)}]`;
    throw new InputError(reason, { file: path });
  }
  if (!map.symbols.some(({ section }) => section)) {
    const reason = 'lists no labels. NASM writes a map that does for the line [map all game.map]';
    if (listing === undefined) throw new InputError(reason, { file: mapPath });
    throw new InputError('has no labels', { file: path });
  }
  if (map.origin < 0 || map.origin + image.length > PROGRAM_END) {
    const reason = `its ${counted(image.length, 'byte')} do not fit one 64 KiB segment with a stack`;
    throw new InputError(reason, { file: path });
  }
  return { name: path, image, listing, files: filesOfGame(dirname(resolve(path)), image), ...map };
}
