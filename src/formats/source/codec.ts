import { attempt, InputError } from '../../base/errors.ts';
import { createLevel } from '../../level/level.ts';
import { isPlain, isRearranged } from '../../level/storage.ts';
import type { Codec, ReadOptions, ReadResult } from '../format.ts';
import { tableGrid, tableOptions } from '../storage/arrangement.ts';
import { filledNotes, suggestionNote } from '../storage/wording.ts';
import { findTable } from './find-table.ts';
import { isBinary } from './list-tables.ts';
import { openRows as openWrittenRows } from './open-rows.ts';
import { scanFile, type ScannedFile } from './scan.ts';
import { ArrangedRows } from './stored/arranged-rows.ts';
import { StoredRows } from './stored/stored-rows.ts';
import { suggestFor } from './stored/suggest.ts';
import { elementsOf } from './table.ts';
import { PlainRows } from './table-rows.ts';
import { Speller } from './write/speller.ts';
import { textOfPart } from './write/table-text.ts';

/** A table's cells, as the level has them. */
export type LevelRows = PlainRows | StoredRows | ArrangedRows;

export function openRows(scanned: ScannedFile, options: ReadOptions): LevelRows {
  const written = openWrittenRows(scanned, tableOptions(options));
  return isRearranged(options) ? new ArrangedRows(written, options) : written;
}

/** The value of each name that a table is written in, or could be. */
function namesIn(view: PlainRows | StoredRows): Record<string, number> {
  const text = view instanceof StoredRows ? textOfPart(view, view.text.parts[0]) : view;
  const { starts, count, source } = text.elements;
  const isName = (start: number) => start > 0 && source.text.charCodeAt(start) >= 0x3f;
  return starts.subarray(0, count).some(isName) ? new Speller(text, true).names : {};
}

export function levelOfRows(rows: LevelRows): ReadResult {
  const { table, options, storage } = rows;
  const view = rows instanceof ArrangedRows ? rows.written : rows;
  const { elements } = view;
  const level = { ...createLevel(rows.grid(), options.kind), table: storage };
  const negativeBits = view instanceof PlainRows && view.negatives.bits;
  const notes = [...view.notes(), ...filledNotes(storage, options)];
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
    names: namesIn(view),
    ...(view instanceof StoredRows &&
      !view.text.rows && { sizeWith: (grid) => view.sizeWith(tableGrid(grid, options)) }),
    placeOfCell(cell) {
      const { source, start } = rows.textPositionOfCell(cell);
      return source.placeOf(start);
    },
  };
}

/** Says what stored form the table seems to have, if the options give it none and no shape. */
function formNote(scanned: ScannedFile, options: ReadOptions, view: LevelRows | InputError) {
  const { bits, skip, stride, height } = options;
  if (!isPlain(options) || (bits ?? skip ?? stride ?? height) !== undefined) return undefined;
  if (!(view instanceof PlainRows || view instanceof InputError)) return undefined;
  const table =
    view instanceof PlainRows ? view.table : attempt(() => findTable(scanned, options.label));
  if (table instanceof InputError) return undefined;
  const elements = view instanceof PlainRows ? view.elements : elementsOf(table, scanned.source);
  const [best] = suggestFor(table, elements, view);
  return best && suggestionNote(best);
}

export const codec: Codec = {
  async read(file, options) {
    const scanned = await scanFile(file);
    const view = attempt(() => openRows(scanned, options));
    const note = formNote(scanned, options, view);
    if (view instanceof InputError)
      throw note
        ? new InputError(`${view.reason.split(/[;.] /)[0]}, and ${note}`, view.place)
        : view;
    const read = levelOfRows(view);
    return note ? { ...read, notes: [...read.notes, note] } : read;
  },

  async update(file, { grid }, options) {
    const { writeBack } = await import('./write/write-back.ts');
    const written = await writeBack(file, [{ grid, options }]);
    const { width: _width, height: _height, ...unsized } = options;
    return { ...written, options: { ...unsized, ...written.options[0] } };
  },
};
