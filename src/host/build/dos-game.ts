import { dirname, extname, join, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import { decodeText } from '../../formats/text.ts';
import type { BuiltGame, SourceFile } from '../../machines/built-game.ts';
import { BOOT_START, COM_START, SECTOR_SIZE } from '../../machines/dos/layout.ts';
import { NO_SYMBOLS } from '../../machines/symbols.ts';
import { withSlashes } from '../paths.ts';
import { readIfPresent } from '../read-input.ts';
import { type DosOptions, type DosProgram, readDosProgram } from './dos-program.ts';
import { filesOfGame } from './game-files.ts';
import { readListing } from './listing.ts';
import { COM_ORIGIN } from './symbol-map.ts';
import { symbolTable } from './symbol-table.ts';

export type { DosOptions };

/** A segment, less DOS's prefix and the word on the stack. */
const LARGEST_COM = 0xfefe;

function isBootSector(path: string, { binary, map }: DosProgram): boolean {
  if (map?.origin === BOOT_START || map?.origin === COM_ORIGIN) return map.origin === BOOT_START;
  const signed = binary[SECTOR_SIZE - 2] === 0x55 && binary[SECTOR_SIZE - 1] === 0xaa;
  return signed && extname(path).toLowerCase() !== '.com';
}

function checkCom(path: string, { binary, map }: DosProgram): void {
  const refuse = (reason: string) => new InputError(reason, { file: path });
  if (map && map.origin !== 0 && map.origin !== COM_ORIGIN) {
    throw refuse(
      `has org ${hex(map.origin)}, so it is neither a .com program nor a boot sector. If a boot sector loads it, give the disk image`,
    );
  }
  if (binary.length > LARGEST_COM) {
    throw refuse(
      `its ${counted(binary.length, 'byte')} do not fit one 64 KiB segment with a stack`,
    );
  }
}

/** Those of the inputs that are text: the rest came in by `incbin`. */
function sourcesAmong(inputs: string[]): SourceFile[] {
  return inputs.flatMap((path, index) => {
    const bytes = readIfPresent(path) ?? new Uint8Array();
    return index > 0 && bytes.includes(0) ? [] : [{ path, text: decodeText(bytes) }];
  });
}

/** From NASM source, a .com program or a disk image. */
export async function loadDosGame(path: string, options: DosOptions = {}): Promise<BuiltGame> {
  const program = await readDosProgram(path, options);
  const { binary, map, listing, inputs } = program;
  const bootSector = isBootSector(path, program);
  if (!bootSector) checkCom(path, program);
  const sources = listing === undefined ? [] : sourcesAmong(inputs);
  const listed = listing === undefined ? [] : readListing(listing, sources);
  const folder = dirname(resolve(path));
  const files = bootSector ? [] : filesOfGame(folder, binary);
  const opened = files.map((file) => withSlashes(join(folder, file.path)));
  return {
    machine: 'dos',
    path: inputs[0],
    binary,
    bootSector,
    symbols: map ? symbolTable(map, listed, bootSector ? BOOT_START : COM_START) : NO_SYMBOLS,
    sources,
    files,
    inputs: [...new Set([...inputs, ...opened])],
  };
}
