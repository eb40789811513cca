import { InputError } from '../../level/errors.ts';
import { type Grid, rowOf } from '../../level/grid.ts';
import { createLevel } from '../../level/level.ts';
import { MAX_SIDE } from '../../level/limits.ts';
import { counted } from '../../level/numbers.ts';
import type { Codec, InputFile, ReadOptions } from '../format.ts';
import { cellsFromTable, elementAt, layoutOf, shapeFor } from '../table.ts';
import { encodeText, quoted } from '../text.ts';
import { asUtf8, readable, SourceText } from './syntax/source-text.ts';

/** Unicode has a visible sign for each control character, such as ␊ for 0x0A. */
const CONTROL_SIGNS = 0x2400;
/** With room for blank lines around the picture. */
const MOST_LINES = 16 * MAX_SIDE;

function characterFor(byte: number, isUtf8: boolean): string {
  if (byte < 0x20 && !isUtf8)
    throw new InputError(`the byte ${byte} has no character in this file's encoding`);
  return String.fromCharCode(byte < 0x20 ? CONTROL_SIGNS + byte : byte);
}

function byteFor(code: number): number {
  return code >= CONTROL_SIGNS && code < CONTROL_SIGNS + 0x20 ? code - CONTROL_SIGNS : code;
}

/** Spaces are cells, but not those that only make some rows longer than the rest. */
function withoutStraySpaces(rows: string[]): string[] {
  const drawn = rows.filter((row) => row.trim() !== '');
  const width = drawn.reduce((least, row) => Math.min(least, row.length), Infinity);
  return drawn.every((row) => row.slice(width).trim() === '')
    ? rows.map((row) => row.slice(0, width))
    : rows;
}

function readPicture({ name, bytes }: InputFile, options: ReadOptions) {
  const source = new SourceText(name, bytes);
  const body = source.text.slice(source.start);
  const lines = (source.isUtf8 ? readable(body) : body).split(/(?<=\n|\r(?!\n))/, MOST_LINES);
  if (lines.length === MOST_LINES) throw new InputError(`a picture has at most ${MAX_SIDE} rows`);
  const rows = withoutStraySpaces(lines.map((line) => line.replace(/\r?\n?$/, '')));
  const width = rows.find((row) => row.trim() !== '')?.length;
  if (width === undefined) throw new InputError('there is no picture in this file');
  // A line of spaces is a row only if it is as long as one. Ctrl+Z ends a DOS file.
  const isRow = (row: string) => row.length === width || (row.trim() !== '' && row !== '\x1a');
  const [first, end] = [rows.findIndex(isRow), rows.findLastIndex(isRow) + 1];
  const values = new Uint8Array(body.length);
  let count = 0;
  for (let line = first; line < end && line - first < (options.height ?? Infinity); line++) {
    const row = rows[line];
    if (row.length !== width) {
      const reason = `this row has ${counted(row.length, 'character')}, but line ${first + 1} has ${width}`;
      throw new InputError(reason, { line: line + 1, column: Math.min(width, row.length) + 1 });
    }
    for (let column = 0; column < width; column++) {
      const byte = (values[count++] = byteFor(row.charCodeAt(column)));
      if (byte > 0 && byte <= 0xff) continue;
      if (row[column] === characterFor(0, true)) continue;
      const reason =
        byte === 0
          ? 'this is not text'
          : `${quoted(String.fromCodePoint(row.codePointAt(column)!))} does not fit a byte`;
      throw new InputError(reason, { line: line + 1, column: column + 1 });
    }
  }
  const isSaid =
    options.stride !== undefined || (end - first === 1 && options.height !== undefined);
  const shape = shapeFor(
    count,
    { ...options, bits: 8, width: options.width ?? (isSaid ? undefined : width) },
    'character',
  );
  const placeOf = (column: number, row: number) => {
    const index = elementAt(shape, column, row);
    return { line: first + Math.floor(index / width), column: index % width };
  };
  return {
    source,
    lines,
    first,
    end,
    shape,
    placeOf,
    grid: cellsFromTable(values, shape),
    isWhole: count === shape.width * shape.height,
  };
}

function drawRows(grid: Grid, isUtf8: boolean): string[] {
  return Array.from({ length: grid.height }, (_, row) =>
    Array.from(rowOf(grid, row), (byte) => characterFor(byte, isUtf8)).join(''),
  );
}

/** A character a cell and a line a row. */
export const codec: Codec = {
  read(file, options) {
    const { grid, shape, placeOf, lines, first } = readPicture(file, options);
    const isNumbers = /^\s*\d+(?:[,;\t ] ?\d+)+[,;]?\s*$/.test(lines[first].slice(0, 200));
    const endsInSpaces = grid.cells.every(
      (byte, index) => byte === 0x20 || (index + 1) % grid.width > 0,
    );
    return {
      level: { ...createLevel(grid, options.kind), table: layoutOf(shape) },
      notes: [
        ...(isNumbers
          ? ['each character is read as a cell; for rows of numbers, add --from csv']
          : []),
        ...(endsInSpaces
          ? [
              `every line ends in a space, which is read as a cell; if it is none, add --width ${grid.width - 1} --stride ${shape.stride ?? grid.width}`,
            ]
          : []),
      ],
      placeOfCell(cell) {
        const { line, column } = placeOf(cell.column, cell.row);
        return { line: line + 1, column: column + 1 };
      },
    };
  },

  write({ grid }) {
    const hasControls = grid.cells.some((byte) => byte < 0x20);
    return {
      bytes: encodeText(`${drawRows(grid, true).join('\n')}\n`),
      notes: hasControls
        ? ['bytes below 0x20 have no character, and are written as the signs ␀ to ␟']
        : [],
    };
  },

  update(file, { grid }, options) {
    const {
      source,
      lines,
      first,
      end,
      shape,
      placeOf,
      grid: old,
      isWhole,
    } = readPicture(file, options);
    if (grid.width === shape.width && grid.height === shape.height) {
      const changed = new Map<number, string[]>();
      grid.cells.forEach((byte, index) => {
        if (byte === old.cells[index]) return;
        const { line, column } = placeOf(index % grid.width, Math.floor(index / grid.width));
        if (!changed.has(line)) changed.set(line, [...lines[line]]);
        changed.get(line)![column] = characterFor(byte, source.isUtf8);
      });
      for (const [line, characters] of changed) lines[line] = characters.join('');
    } else if (isWhole && end - first === shape.height) {
      const ending = /\r?\n?$/.exec(lines[end - 1])![0];
      lines.splice(first, end - first, drawRows(grid, source.isUtf8).join(source.newline) + ending);
    } else {
      throw new InputError('only a part of this picture was read, so it cannot be resized');
    }
    const text = source.isUtf8 ? asUtf8(lines.join('')) : lines.join('');
    return { bytes: source.encode(source.text.slice(0, source.start) + text), notes: [] };
  },
};
