import { extname, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { Build } from '../../formats/source/build.ts';
import { isSource } from '../../verify/names.ts';
import { withSlashes } from '../paths.ts';
import { readIfPresent, readInput } from '../read-input.ts';
import { assemble } from './nasm.ts';
import { readSymbolMap, type SymbolMap } from './symbol-map.ts';

export interface DosOptions extends Build {
  /** For a binary: its map, if that is not the one beside it. */
  map?: string;
  signal?: AbortSignal;
}

/** A flat 16-bit program, and what nasm said of it. */
export interface DosProgram {
  binary: Uint8Array;
  map?: SymbolMap;
  listing?: string;
  /** The source or the binary first. */
  inputs: string[];
}

/** GAME.MAP for GAME.COM, and game.map for game.com. */
export function mapBeside(path: string): string {
  const extension = extname(path);
  return (
    path.slice(0, path.length - extension.length) + (/[A-Z]/.test(extension) ? '.MAP' : '.map')
  );
}

async function fromSource(path: string, options: DosOptions): Promise<DosProgram> {
  const { image, map, listing, inputs } = await assemble(path, options, options.signal);
  return { binary: image, map: readSymbolMap(map), listing, inputs };
}

async function fromBinary(path: string, binary: Uint8Array, given?: string): Promise<DosProgram> {
  const name = given ?? mapBeside(path);
  const bytes = given ? (await readInput(given)).bytes : readIfPresent(name);
  const map = bytes && readSymbolMap({ name, bytes });
  if (map?.fileSize !== undefined && map.fileSize !== binary.length) {
    const reason = `is the map of a program of ${counted(map.fileSize, 'byte')}, but ${path} has ${counted(binary.length, 'byte')}. Assemble both again`;
    throw new InputError(reason, { file: name });
  }
  return { binary, map, inputs: [path, name].map((each) => withSlashes(resolve(each))) };
}

/** From NASM source, which the user's nasm assembles, or from a binary and any map of it. */
export async function readDosProgram(path: string, options: DosOptions): Promise<DosProgram> {
  const { bytes } = await readInput(path);
  const program = await (isSource(path)
    ? fromSource(path, options)
    : fromBinary(path, bytes, options.map));
  const { binary } = program;
  if (binary.length === 0) throw new InputError('is empty', { file: path });
  if (binary[0] === 0x4d && binary[1] === 0x5a) {
    throw new InputError('is an .exe. Give a flat program, as nasm -f bin makes', { file: path });
  }
  return program;
}
