import { InputError } from '../level/errors.ts';
import { createLevel } from '../level/level.ts';
import { counted } from '../level/numbers.ts';
import type { CellBits } from '../level/table-layout.ts';
import type { Codec, ReadOptions } from './format.ts';
import { layoutNotes } from './sizes.ts';
import {
  cellsFromTable,
  cellsIntoTable,
  elementAt,
  elementsNeeded,
  layoutOf,
  shapeFor,
  tableOf,
} from './table.ts';

const UNITS: Partial<Record<CellBits, string>> = { 16: 'word', 32: 'double word' };

/** Typed arrays are little-endian on every machine that Electron runs on. */
function elementsOf(bytes: Uint8Array, bits: CellBits) {
  if (bits <= 8) return bytes;
  if (bytes.length % (bits / 8) !== 0) {
    throw new InputError(`${counted(bytes.length, 'byte')} are not whole ${UNITS[bits]}s`);
  }
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  const View = bits === 16 ? Uint16Array : Uint32Array;
  return new View(aligned.buffer as ArrayBuffer, aligned.byteOffset, bytes.length / (bits / 8));
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function openTable(bytes: Uint8Array, options: ReadOptions) {
  if (bytes.length === 0) throw new InputError('the file is empty');
  const { bits = 8 } = options;
  const unit = UNITS[bits] ?? 'byte';
  const elements = elementsOf(bytes, bits);
  const shape = shapeFor(elements.length, options, unit);
  const extra = Math.max(0, elements.length - elementAt(shape, 0, shape.height));
  const cells = `${shape.width}x${shape.height} cells`;
  if (extra > 0 && options.skip === undefined && options.stride === undefined) {
    throw new InputError(
      `${counted(elements.length, unit)} are ${extra} more than ${cells}; ` +
        'if the table is only the start of the file, add --skip 0',
    );
  }
  const notes = extra > 0 ? [`${counted(extra, unit)} after the ${cells} left unread`] : [];
  return { elements, shape, notes, extra };
}

export const codec: Codec = {
  read({ bytes }, options) {
    const { elements, shape, notes } = openTable(bytes, options);
    const level = createLevel(cellsFromTable(elements, shape), options.kind);
    return { level: { ...level, table: layoutOf(shape) }, notes };
  },

  write(level, options) {
    const { bits = level.table.bits, stride } = options;
    const { cells } = tableOf(level.grid, { bits, stride });
    const elements = new (bits === 32 ? Uint32Array : bits === 16 ? Uint16Array : Uint8Array)(
      cells,
    );
    return { bytes: bytesOf(elements), notes: layoutNotes(level, options) };
  },

  checkReplace({ bytes }, level, options) {
    const { grid, table } = level;
    const shape = { ...table, width: grid.width, height: grid.height };
    const mayBeItsOrigin = bytes.length >= elementsNeeded(shape) * Math.max(1, table.bits / 8);
    if (options.force || !mayBeItsOrigin || layoutNotes(level, options).length === 0) return;
    throw new InputError(
      "replacing this file would lose the bytes before and between the level's rows; " +
        '--cells-only keeps them, and --force replaces it even so',
    );
  },

  update(file, level, options) {
    const { elements, shape, extra } = openTable(new Uint8Array(file.bytes), options);
    const { grid } = level;
    if (grid.width === shape.width && grid.height === shape.height) {
      cellsIntoTable(elements, grid, shape);
      return { bytes: bytesOf(elements), notes: [] };
    }
    if (shape.skip || shape.stride || extra > 0) {
      throw new InputError(
        `the table is ${shape.width}x${shape.height} cells among other bytes, which a new size ` +
          'would move or contradict: export to another file',
      );
    }
    return codec.write!(level, { name: file.name, bits: shape.bits });
  },
};
