import { attempt, InputError } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import { counted } from '../../base/words.ts';
import { checkGridSize, type Grid, rowOf } from '../../level/grid.ts';
import { createLevel } from '../../level/level.ts';
import type { Codec, InputFile, ReadOptions } from '../format.ts';
import { asUtf8, readable, SourceText } from '../source/syntax/source-text.ts';
import { filledNotes } from '../storage/wording.ts';
import { cellsFromTable, elementAt, layoutOf, shapeFor } from '../table-shape.ts';
import { checkNoColourCodes, encodeText, quoted } from '../text.ts';
import {
  checkShortRows,
  isDrawn,
  type PictureLines,
  picturesIn,
  withoutStraySpaces,
} from './find-pictures.ts';

/** Unicode has a visible sign for each control character, such as ␊ for 0x0A. */
const CONTROL_SIGNS = 0x2400;
/** With room for blank lines around the picture. */
const MAX_LINES = 16 * MAX_SIDE;

function characterFor(byte: number, isUtf8: boolean): string {
  if (byte > 0xff) throw new InputError(`${byte} does not fit a byte, so it has no character`);
  if (byte < 0x20 && !isUtf8)
    throw new InputError(`the byte ${byte} has no character in this file's encoding`);
  return String.fromCharCode(byte < 0x20 ? CONTROL_SIGNS + byte : byte);
}

function byteFor(code: number): number {
  return code >= CONTROL_SIGNS && code < CONTROL_SIGNS + 0x20 ? code - CONTROL_SIGNS : code;
}

const SPACE = 0x20;

function linesOf({ name, bytes }: InputFile) {
  const source = new SourceText(name, bytes);
  const body = source.text.slice(source.start);
  const text = source.isUtf8 ? readable(body) : body;
  checkNoColourCodes(text);
  const lines = text.split(/(?<=\n|\r(?!\n))/, MAX_LINES);
  if (lines.length === MAX_LINES) throw new InputError(`a picture has at most ${MAX_SIDE} rows`);
  const rows = lines.map((line) => line.replace(/\r?\n?$/, ''));
  return { source, lines, rows, blocks: picturesIn(rows) };
}

/** The pictures of a file. In a set, each goes by its number. */
export function listPictures(file: InputFile) {
  const { rows, blocks } = linesOf(file);
  return blocks.map(({ first, end, width }, index, all) => ({
    isDrawn: isDrawn(rows, all[index]),
    label: all.length > 1 ? String(index + 1) : 'picture',
    line: first + 1,
    width,
    height: end - first,
  }));
}

function choosePicture(
  blocks: PictureLines[],
  label = blocks.length === 1 ? '1' : undefined,
): PictureLines {
  const block =
    blocks.length === 1 && !/^\d+$/.test(label!) ? blocks[0] : blocks[Number(label) - 1];
  if (block) return block;
  const problem = label === undefined ? '' : `there is no picture ${quoted(label)}: `;
  throw new InputError(
    `${problem}this file has ${counted(blocks.length, 'picture')}; --label chooses one by its number`,
  );
}

function readPicture(file: InputFile, options: ReadOptions) {
  const { source, lines, rows: all, blocks } = linesOf(file);
  const block = choosePicture(blocks, options.label);
  const { first } = block;
  const end = Math.min(
    block.end,
    first + (block.end - first > 1 ? (options.height ?? Infinity) : 1),
  );
  const rows = withoutStraySpaces(all.slice(first, end));
  const longest = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const filledTo = (options.empty !== undefined && options.width) || 0;
  const isRagged = rows.some(({ length }) => length < Math.max(longest, filledTo));
  if (isRagged && options.empty === undefined)
    checkShortRows(all, { ...block, end }, blocks.length > 1);
  const empty = options.empty ?? SPACE;
  // Spaces that fill a row need not be typed, so those that are do not make it wider.
  const drawn = (row: string) => (empty === SPACE ? row.trimEnd() : row).length;
  const width =
    isRagged && !options.stride
      ? rows.reduce((most, row) => Math.max(most, drawn(row)), options.width ?? 0)
      : longest;
  if (rows.length > 1) checkGridSize(Math.min(width, options.width ?? width), rows.length);
  const values = new Uint8Array(width * rows.length).fill(empty);
  rows.forEach((row, index) => {
    for (let column = 0; column < Math.min(width, row.length); column++) {
      const byte = (values[index * width + column] = byteFor(row.charCodeAt(column)));
      if (byte > 0 && byte <= 0xff) continue;
      if (row[column] === characterFor(0, true)) continue;
      const reason =
        byte === 0
          ? 'this is not text'
          : `${quoted(String.fromCodePoint(row.codePointAt(column)!))} does not fit a byte`;
      throw new InputError(reason, { line: first + index + 1, column: column + 1 });
    }
  });
  if (isRagged && !options.stride && width > (options.width ?? width))
    throw new InputError(`its longest row has ${width} characters, not ${options.width}`);
  const isSaid =
    options.stride !== undefined || (rows.length === 1 && options.height !== undefined);
  const shape = shapeFor(
    values.length,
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
    end: block.end,
    shape,
    placeOf,
    /** What fills the short rows, if there are any. */
    empty: isRagged ? empty : undefined,
    isInSet: blocks.length > 1,
    grid: cellsFromTable(values, shape),
    isWhole: values.length === shape.width * shape.height,
  };
}

function drawRows(grid: Grid, isUtf8: boolean): string[] {
  return Array.from({ length: grid.height }, (_, row) =>
    Array.from(rowOf(grid, row), (byte) => characterFor(byte, isUtf8)).join(''),
  );
}

/** What reads `grid` back from a file that it was written to. */
function optionsFor(file: InputFile, grid: Grid, options: ReadOptions): ReadOptions {
  // The longest row may now end in spaces, and no longer show the width.
  for (const width of [options.width && grid.width, grid.width]) {
    const sized = { ...options, width, height: options.height && grid.height };
    const read = attempt(() => readPicture(file, sized).grid);
    if (read instanceof InputError || read.width !== grid.width || read.height !== grid.height)
      continue;
    if (read.cells.every((byte, index) => byte === grid.cells[index])) return sized;
  }
  throw new InputError('these cells would not read back: a row is blank, or looks like a title');
}

/** Whether writing over the file loses only cells: no caption, and no short rows. */
function isBarePicture(file: InputFile): boolean {
  const picture = attempt(() => readPicture(file, {}));
  if (picture instanceof InputError) return false;
  const { grid, empty, lines } = picture;
  // Any one line is a picture one cell high.
  return (
    grid.height > 1 &&
    empty === undefined &&
    lines
      .join('')
      .trim()
      .split(/\r\n?|\n/).length <= grid.height
  );
}

/** A character a cell and a line a row. */
export const codec: Codec = {
  read(file, options) {
    const { grid, shape, placeOf, lines, first, empty } = readPicture(file, options);
    const isNumbers = /^\s*\d+(?:[,;\t ] ?\d+)+[,;]?\s*$/.test(lines[first].slice(0, 200));
    const endsInSpaces =
      empty === undefined &&
      grid.cells.every((byte, index) => byte === 0x20 || (index + 1) % grid.width > 0);
    return {
      level: { ...createLevel(grid, options.kind), table: layoutOf(shape) },
      chosen: empty === undefined ? {} : { empty },
      notes: [
        ...filledNotes({ bits: 8, empty }, options),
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

  /** A .txt is more often somebody's notes than a picture. */
  checkReplace(file, _level, { force }) {
    if (force || isBarePicture(file)) return;
    throw new InputError(
      'this text is not just a picture: choose another name; --force replaces it even so',
    );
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
      empty,
      isInSet,
    } = readPicture(file, options);
    const resized = grid.width !== shape.width || grid.height !== shape.height;
    const fill = characterFor(empty ?? SPACE, true);
    const endingOf = (line: number) => /\r?\n?$/.exec(lines[line])![0];
    if (!resized) {
      const changed = new Map<number, string[]>();
      grid.cells.forEach((byte, index) => {
        if (byte === old.cells[index]) return;
        const { line, column } = placeOf(index % grid.width, Math.floor(index / grid.width));
        if (!changed.has(line)) changed.set(line, [...lines[line].replace(/\r?\n?$/, '')]);
        const characters = changed.get(line)!;
        while (characters.length < column) characters.push(fill);
        characters[column] = characterFor(byte, source.isUtf8);
      });
      for (const [line, characters] of changed) lines[line] = characters.join('') + endingOf(line);
    } else if (isWhole && end - first === shape.height) {
      lines.splice(
        first,
        end - first,
        drawRows(grid, source.isUtf8).join(source.newline) + endingOf(end - 1),
      );
    } else {
      throw new InputError('only a part of this picture was read, so it cannot be resized');
    }
    const text = source.isUtf8 ? asUtf8(lines.join('')) : lines.join('');
    const bytes = source.encode(source.text.slice(0, source.start) + text);
    if (empty === undefined && !isInSet && !resized) return { bytes, notes: [] };
    return {
      bytes,
      notes: [],
      resized,
      options: optionsFor({ ...file, bytes }, grid, { ...options, empty: empty ?? options.empty }),
    };
  },
};
