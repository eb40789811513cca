import { getBOMEncoding, isomorphicDecode, isomorphicEncode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../base/errors.ts';
import { type Grid, rowOf } from '../../level/grid.ts';
import type { Level } from '../../level/level.ts';
import { EMPTY } from '../empty-cells.ts';
import type { InputFile, ReadOptions, WriteResult } from '../format.ts';
import { elementAt } from '../table-shape.ts';
import { decodeText, encodeText } from '../text.ts';
import { openCsv } from './read.ts';
import { BLANK, type CsvTable, isCleared, writtenFields } from './rows.ts';

type Opened = ReturnType<typeof openCsv>;
/** The text of a field that holds `value`, in place of `old`. */
type Spell = (value: number, old?: string) => string;

const NUMBER = /^(\s*"?\s*)(0x|\$)?([\da-f]+?)(h|[.,]00?)?(\s*"?\s*)$/i;

/** `value` with the quotes, spaces, radix and padding of the field `like`. */
function spellLike(value: number, like: string, isLowerCase: boolean): string | undefined {
  const match = NUMBER.exec(like);
  if (!match) return undefined;
  const [, open, prefix = '', old, suffix = '', close] = match;
  const isHex = prefix !== '' || /h/i.test(suffix);
  if (!isHex && /\D/.test(old)) return undefined;
  const padded = isHex ? old.replace(/^0(?=[a-f].$)/i, '') : old.startsWith('0') ? old : '';
  const digits = value.toString(isHex ? 16 : 10).padStart(padded.length, '0');
  const guard = isHex && !prefix && /^[a-f]/.test(digits) ? '0' : '';
  return open + prefix + guard + (isLowerCase ? digits : digits.toUpperCase()) + suffix + close;
}

function spellerFor({ rows, delimiter, indent }: CsvTable, empty: number | undefined): Spell {
  const holder = (field: number) => rows.find(({ fields }) => fields.includes(field, indent));
  const written = (field: number) => {
    const row = holder(field);
    return row && writtenFields(row.text, delimiter)[row.fields.indexOf(field, indent)];
  };
  const asEmpty = written(EMPTY) ?? (empty === undefined ? undefined : written(BLANK));
  const sample = rows
    .slice(0, 64)
    .flatMap(({ text }) => writtenFields(text.slice(0, 1024), delimiter));
  const usual = sample.find((field) => NUMBER.test(field))?.trim() ?? '0';
  const isLowerCase = sample.some((field) => /[a-f]/.test(field));
  return (value, old = '') => {
    const inPlace = (text: string) => old.replace(/\S(?:.*\S)?|$/, () => text.trim());
    if (value === empty && asEmpty !== undefined) return inPlace(asEmpty);
    return (
      spellLike(value, old, isLowerCase) ??
      inPlace(spellLike(value, usual, isLowerCase) ?? String(value))
    );
  };
}

/** The new text of each row that has a painted cell, by its index. */
function paintedRows({ table, shape, level, empty }: Opened, grid: Grid, spell: Spell) {
  const { rows, delimiter, indent, length } = table;
  const painted = new Map<number, string[]>();
  for (let cell = 0; cell < grid.cells.length; cell++) {
    if (grid.cells[cell] === level.grid.cells[cell]) continue;
    const index = elementAt(shape, cell % grid.width, Math.floor(cell / grid.width));
    const row = Math.floor(index / length);
    if (!painted.has(row)) {
      const old = writtenFields(rows[row].text, delimiter);
      const cleared = () =>
        Array.from({ length: Math.max(old.length, indent + length) }, (_, field) =>
          field < indent || field >= indent + length ? '' : spell(empty!),
        );
      painted.set(row, isCleared(rows[row]) ? cleared() : old);
    }
    const fields = painted.get(row)!;
    fields[indent + (index % length)] = spell(grid.cells[cell], fields[indent + (index % length)]);
  }
  return new Map([...painted].map(([row, fields]) => [row, fields.join(delimiter)]));
}

/** Every row at a new size. A cell that is where it was keeps its text, and so its flips. */
function resizedRows({ table, shape, level }: Opened, grid: Grid, spell: Spell): string[] {
  const { rows, delimiter, indent, length } = table;
  if (shape.skip || shape.stride)
    throw new InputError(
      'a new size would move the numbers around its rows: export to another file',
    );
  return Array.from({ length: grid.height }, (_, row) => {
    const isOld = shape.width === length && rows[row] && !isCleared(rows[row]);
    const old = isOld ? writtenFields(rows[row].text, delimiter).slice(indent) : [];
    const was = isOld ? rowOf(level.grid, row) : [];
    return Array.from(rowOf(grid, row), (value, column) =>
      value === was[column] ? old[column] : spell(value, old[column]),
    ).join(delimiter);
  });
}

/** Keeps the title, the separator, the line endings and the spelling of the cells. */
export function updateCsv(file: InputFile, { grid }: Level, options: ReadOptions): WriteResult {
  const opened = openCsv(file, options);
  const { table, shape } = opened;
  const { rows } = table;
  // Blanks that are only a cleared row are no way to write a single cell.
  const blanksAreCells = options.empty !== undefined;
  const hasMinusOne = rows.some(({ fields }) => fields.includes(EMPTY));
  const spell = spellerFor(table, blanksAreCells || hasMinusOne ? opened.empty : undefined);
  // Byte for character, so that a title in any encoding that keeps ASCII survives.
  const isUtf16 = getBOMEncoding(file.bytes)?.startsWith('utf-16');
  const text = isUtf16 ? `\uFEFF${decodeText(file.bytes)}` : isomorphicDecode(file.bytes);
  const mark = /^(\uFEFF|ï»¿)?/.exec(text)![0];
  const pieces = text.slice(mark.length).split(/(\r\n?|\n)/);
  const pieceOf = (row: number) => (rows[row].line - 1) * 2;
  const asWritten = (row: string) => (isUtf16 ? row : isomorphicDecode(encodeText(row)));
  const resized = grid.width !== shape.width || grid.height !== shape.height;
  if (resized) {
    const fresh = asWritten(resizedRows(opened, grid, spell).join(pieces[1] ?? '\n'));
    pieces.splice(pieceOf(0), pieceOf(rows.length - 1) - pieceOf(0) + 1, fresh);
  } else {
    for (const [row, line] of paintedRows(opened, grid, spell))
      pieces[pieceOf(row)] = asWritten(line);
  }
  const updated = mark + pieces.join('');
  const bytes = updated === text ? file.bytes : (isUtf16 ? encodeText : isomorphicEncode)(updated);
  return { bytes, notes: [], resized };
}
