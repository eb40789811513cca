import { attempt, InputError } from '../../base/errors.ts';
import { createLevel } from '../../level/level.ts';
import { isPlain, isRearranged } from '../../level/storage.ts';
import type { Codec, ReadOptions, ReadResult } from '../format.ts';
import { tableGrid, tableOptions } from '../storage/arrangement.ts';
import { filledNotes, suggestionNote } from '../storage/wording.ts';
import { isBinary } from './element-sizes.ts';
import type { Elements } from './elements.ts';
import { findTable } from './find-table.ts';
import { openWrittenRows } from './open-rows.ts';
import { scanFile, type ScannedFile } from './scan.ts';
import { ArrangedRows } from './stored/arranged-rows.ts';
import { StoredRows } from './stored/stored-rows.ts';
import { suggestFor } from './stored/suggest.ts';
import { PlainRows } from './table-rows.ts';
import { elementsOf } from './table.ts';
import { Speller } from './write/speller.ts';
import { textOfPart } from './write/table-text.ts';

/** A table's cells, as the level has them. */
export type LevelRows = PlainRows | StoredRows | ArrangedRows;

export function openRows(scanned: ScannedFile, options: ReadOptions): LevelRows {
  const written = openWrittenRows(scanned, tableOptions(options));
  return isRearranged(options) ? new ArrangedRows(written, options) : written;
}

function hasNames({ starts, count, source }: Elements): boolean {
  // Digits, signs and quotes all come before "?".
  for (let index = 0; index < count; index++)
    if (starts[index] > 0 && source.text.charCodeAt(starts[index]) >= 0x3f) return true;
  return false;
}

/** The value of each name that a table is written in, or could be. */
function namesIn(tableRows: PlainRows | StoredRows): Record<string, number> {
  const text =
    tableRows instanceof StoredRows ? textOfPart(tableRows, tableRows.text.parts[0]) : tableRows;
  return hasNames(text.elements) ? new Speller(text, true).names : {};
}

export function levelOfRows(rows: LevelRows): ReadResult {
  const { table, options, storage } = rows;
  const tableRows = rows instanceof ArrangedRows ? rows.written : rows;
  const { elements } = tableRows;
  const level = { ...createLevel(rows.grid(), options.kind), table: storage };
  const negativeBits = tableRows instanceof PlainRows && tableRows.negatives.bits;
  const notes = [...tableRows.notes(), ...filledNotes(storage, options)];
  if (options.bits === undefined && isBinary(table, elements)) {
    notes.push(
      `${table.label} is written in binary, so each bit may be a tile; --bits 1 reads it so`,
    );
  }
  return {
    level,
    notes,
    chosen: {
      label: table.label,
      ...(storage.empty !== undefined && { empty: storage.empty }),
      ...(negativeBits && { negativeBits }),
    },
    names: namesIn(tableRows),
    ...(tableRows instanceof StoredRows &&
      !tableRows.text.rows && { sizeWith: (grid) => tableRows.sizeWith(tableGrid(grid, options)) }),
    placeOfCell(cell) {
      const { source, start } = rows.textPositionOfCell(cell);
      return source.placeOf(start);
    },
  };
}

/** Says what stored form the table seems to have, if the options give it none and no shape. */
function formNote(scanned: ScannedFile, options: ReadOptions, tableRows: LevelRows | InputError) {
  const { bits, skip, stride, height } = options;
  if (!isPlain(options) || (bits ?? skip ?? stride ?? height) !== undefined) return undefined;
  if (!(tableRows instanceof PlainRows || tableRows instanceof InputError)) return undefined;
  const table =
    tableRows instanceof PlainRows
      ? tableRows.table
      : attempt(() => findTable(scanned, options.label));
  if (table instanceof InputError) return undefined;
  const elements =
    tableRows instanceof PlainRows ? tableRows.elements : elementsOf(table, scanned.source);
  const [best] = suggestFor(table, elements, tableRows);
  return best && suggestionNote(best);
}

export const codec: Codec = {
  async read(file, options) {
    const scanned = await scanFile(file);
    const tableRows = attempt(() => openRows(scanned, options));
    const note = formNote(scanned, options, tableRows);
    if (tableRows instanceof InputError)
      throw note
        ? new InputError(`${tableRows.reason.split(/[;.] /)[0]}, and ${note}`, tableRows.place)
        : tableRows;
    const read = levelOfRows(tableRows);
    return note ? { ...read, notes: [...read.notes, note] } : read;
  },

  async update(file, { grid }, options) {
    const { writeBack } = await import('./write/write-back.ts');
    const written = await writeBack(file, [{ grid, options }]);
    const { width: _width, height: _height, ...unsized } = options;
    return { ...written, options: { ...unsized, ...written.options[0] } };
  },
};
