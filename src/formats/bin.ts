import { joinBytes } from '../base/bytes.ts';
import { attempt, InputError } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import { createLevel, type Level } from '../level/level.ts';
import { isPlain } from '../level/storage.ts';
import { emptyFor } from './empty-cells.ts';
import type { Codec, ReadOptions, WriteOptions } from './format.ts';
import { exportStorage, storageNotes } from './sizes.ts';
import { bytesFor, elementSize, mapBytes, unitOf } from './storage/bytes.ts';
import { filledNotes } from './storage/wording.ts';

/** The table in a raw file, and the bytes after it. */
function openRaw(bytes: Uint8Array, options: ReadOptions) {
  if (bytes.length === 0) throw new InputError('the file is empty');
  const { bits = 8, skip, stride, trailer } = options;
  const [unit, size] = [unitOf(bits), elementSize(bits)];
  if (bytes.length % size !== 0)
    throw new InputError(`${counted(bytes.length, 'byte')} are not whole ${unit}s`);
  const table = mapBytes(bytes, { ...options, empty: emptyFor(options) });
  const rest = bytes.subarray(table.byteLength);
  const cells = `${table.width}x${table.height} cells`;
  if (rest.length > 0 && isPlain(options) && (skip ?? stride ?? trailer) === undefined) {
    throw new InputError(
      `${counted(bytes.length / size, unit)} are ${rest.length / size} more than ${cells}; ` +
        'if the table is only the start of the file, add --skip 0',
    );
  }
  const unread = `${counted(rest.length / size, unit)} after the ${cells} left unread`;
  return { table, rest, notes: rest.length > 0 ? [unread] : [] };
}

/** Whether `bytes` could be the file that the level was read from. */
function mayBeOrigin(bytes: Uint8Array, { table, grid: { width, height } }: Level): boolean {
  return !(attempt(() => mapBytes(bytes, { ...table, width, height })) instanceof InputError);
}

function freshBytes(level: Level, options: WriteOptions): Uint8Array {
  if (options.rowPointers) throw new InputError('row pointers need labels, which only source has');
  return bytesFor(level.grid, exportStorage(level, options));
}

export const codec: Codec = {
  read({ bytes }, options) {
    const { table, rest, notes } = openRaw(bytes, options);
    const storage = { ...table.storage, ...(rest.length > 0 && { trailer: rest.length }) };
    return {
      level: { ...createLevel(table.grid(), options.kind), table: storage },
      notes: [...notes, ...filledNotes(storage, options)],
      ...(!isPlain(storage) && {
        sizeWith: (grid) =>
          table.bytesWith(grid).length - (storage.skip ?? 0) * elementSize(storage.bits),
      }),
      chosen: storage.empty === undefined ? {} : { empty: storage.empty },
    };
  },

  write(level, options, replaced) {
    const [bytes, notes] = [freshBytes(level, options), storageNotes(level, options)];
    const { trailer } = level.table;
    if (!trailer || options.force || replaced?.bytes.length !== bytes.length + trailer)
      return { bytes, notes };
    notes.push(`the ${counted(trailer, 'byte')} after the cells stay as they were`);
    return { bytes: joinBytes([bytes, replaced.bytes.subarray(bytes.length)]), notes };
  },

  checkReplace({ bytes }, level, options) {
    if (options.force) return;
    const { trailer = 0 } = level.table;
    const differs = storageNotes(level, options).length > 0;
    if (!differs && !trailer) return;
    const extra = bytes.length - freshBytes(level, options).length;
    if (extra === 0 || (differs ? !mayBeOrigin(bytes, level) : extra === trailer)) return;
    const loss = !differs
      ? "the bytes after the level's rows"
      : isPlain(level.table)
        ? "the bytes before and between the level's rows"
        : 'the form that the game reads the level in';
    throw new InputError(
      `replacing this file would lose ${loss}; --cells-only keeps them, and --force replaces it even so`,
    );
  },

  update(file, { grid }, options) {
    const { table, rest } = openRaw(file.bytes, options);
    const { width, height } = grid;
    const resized = width !== table.width || height !== table.height;
    const notes = resized
      ? [`it was ${table.width}x${table.height} and is now ${width}x${height}`]
      : [];
    const now = resized ? { ...options, width, height: options.height && height } : options;
    if (isPlain(options) && resized) {
      if (!options.skip && !options.stride && rest.length === 0)
        return { bytes: bytesFor(grid, table.storage), notes, resized, options: now };
      throw new InputError(
        `the table is ${table.width}x${table.height} cells among other bytes, which a new size ` +
          'would move or contradict: export to another file',
      );
    }
    const bytes = table.bytesWith(grid, notes);
    const moves = rest.length > 0 && bytes.length !== table.byteLength;
    if (moves && options.skip) {
      throw new InputError(
        `the table would take ${counted(bytes.length - options.skip, 'byte')} in place of ` +
          `${table.byteLength - options.skip}, and move the rest of the file: export to another file`,
      );
    }
    if (moves) notes.push(`the ${counted(rest.length, 'byte')} after the table moved with its end`);
    return { bytes: joinBytes([bytes, rest]), notes, resized, options: now };
  },
};
